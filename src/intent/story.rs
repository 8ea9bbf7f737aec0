//! What can be asked for of the story.

use serde::{Deserialize, Serialize};

use super::Intent;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::model::{
    ActionId, Authority, CharacterId, Clipping, Concern, EntryId, Level, Scene, SphereId,
};
use crate::rules::story::StoryTask;

/// A form of the story, or a screen that leads to one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoryIntent {
    /// `typed` is what was in its boxes before, so that a refusal loses nothing.
    Write {
        form: StoryForm,
        typed: Vec<String>,
    },
    /// A form with its text given already, as by a command.
    Send {
        form: StoryForm,
        text: String,
    },
    /// The form for an entry's action or, where it holds several orders, a menu of them.
    Choose {
        entry: EntryId,
        purpose: SceneUse,
        page: usize,
    },
    /// A menu of whom else to tell.
    AlsoTell {
        scene: Scene,
        page: usize,
    },
    /// The choice of whether a lead goes with the words.
    OfferLead {
        character: CharacterId,
        deed: EntryId,
    },
    /// A menu of whom to explain a ruling to.
    Explain {
        entry: EntryId,
        readers: Vec<CharacterId>,
        page: usize,
    },
    Gazette,
}

/// What an action is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SceneUse {
    Narrate,
    Ask,
}

/// Words to be written, and what they are for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoryForm {
    /// A player's question or reply. With no character, it is in their own name.
    Question {
        character: Option<CharacterId>,
        concern: Concern,
    },
    /// A storyteller's question to whoever acted.
    Ask(Scene),
    Narrate(Scene),
    Tell {
        character: CharacterId,
        scene: Option<Scene>,
        lead: Option<EntryId>,
    },
    Answer {
        sphere: SphereId,
        action: ActionId,
    },
    Rumour {
        sphere: SphereId,
        level: Level,
    },
    Explain {
        entry: EntryId,
        readers: Vec<CharacterId>,
    },
    News,
    Gazette(Vec<Clipping>),
}

impl StoryIntent {
    /// What it takes to ask for this.
    pub fn authority(&self) -> Authority {
        match self {
            Self::Write { form, .. } | Self::Send { form, .. }
                if matches!(form, StoryForm::Question { .. }) =>
            {
                Authority::Anyone
            }
            _ => Authority::Storyteller,
        }
    }
}

impl StoryForm {
    /// A text that is left out opens the form.
    pub fn with(self, text: Option<String>) -> Intent {
        match text {
            Some(text) => StoryIntent::Send { form: self, text }.into(),
            None => self.into(),
        }
    }
}

impl SceneUse {
    pub fn form(self, scene: Scene) -> StoryForm {
        match self {
            Self::Narrate => StoryForm::Narrate(scene),
            Self::Ask => StoryForm::Ask(scene),
        }
    }

    /// The way to that form from an entry.
    pub fn of(self, entry: EntryId) -> Intent {
        Intent::Story(StoryIntent::Choose {
            entry,
            purpose: self,
            page: 0,
        })
    }
}

impl From<StoryIntent> for Intent {
    fn from(intent: StoryIntent) -> Self {
        Self::Story(intent)
    }
}

impl From<StoryForm> for Intent {
    fn from(form: StoryForm) -> Self {
        Self::Story(StoryIntent::Write {
            form,
            typed: Vec::new(),
        })
    }
}

impl From<StoryTask> for Command {
    fn from(task: StoryTask) -> Self {
        Task::Story(task).into()
    }
}
