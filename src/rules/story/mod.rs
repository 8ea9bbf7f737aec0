//! The story: outcomes, rumours, conversations and the news. None of it changes a sheet, so all of
//! it goes on through a pause or a locked month.

pub mod gazette;
mod held;
mod note;
pub mod outcome;
mod pieces;
mod rumour;
mod sending;
pub mod talk;
pub mod withdrawal;

pub use held::Held;
pub use note::attach_note;
pub use rumour::hearers;
use serde::{Deserialize, Serialize};

use super::facts::{Refusal, Refused, StoryRefusal};
use super::ledger::Ledger;
use super::model::{
    ActionId, CharacterId, Clipping, Concern, EntryId, Level, Need, Scene, SphereId,
};
use crate::rules::model::PassageId;

/// A storyteller's work on the story.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(StoryKind), derive(strum::EnumIter, PartialOrd, Ord))
)]
pub enum StoryTask {
    /// Writes a scene's outcome, or edits the one that it has.
    Narrate {
        scene: Scene,
        prose: Prose,
    },
    /// Words for one character, perhaps with a lead to the action of this entry.
    Tell {
        character: CharacterId,
        text: String,
        scene: Option<Scene>,
        lead: Option<EntryId>,
    },
    /// One outcome for every success of an action.
    Answer {
        sphere: SphereId,
        action: ActionId,
        text: String,
    },
    Rumours(Vec<Rumour>),
    Release(Held),
    /// Rewrites a held text, for each of its readers.
    EditHeld(Vec<PassageId>, String),
    DropHeld(Vec<PassageId>),
    /// Begins a conversation with a character, or adds to it.
    Ask {
        character: CharacterId,
        concern: Concern,
        text: String,
    },
    /// Says why a ruling was made.
    Explain {
        entry: EntryId,
        readers: Vec<CharacterId>,
        text: String,
    },
    NewsChannel(u64),
    News(String),
    /// Puts one text in place of the clippings that were shown.
    EditGazette {
        shown: Vec<Clipping>,
        text: String,
    },
    /// Posts the clippings that were shown.
    Publish(Vec<Clipping>),
}

/// What the Narrate form holds.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prose {
    /// For the actor.
    pub text: String,
    /// What the city sees, for the gazette. `None` leaves that as it is, and a blank removes it.
    pub news: Option<String>,
}

impl From<&str> for Prose {
    fn from(text: &str) -> Self {
        Self {
            text: text.to_owned(),
            news: None,
        }
    }
}

/// Something that is heard by whoever holds enough of a sphere.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rumour {
    pub sphere: SphereId,
    pub level: Level,
    pub text: String,
}

impl StoryTask {
    /// The history that must be fetched before it can be ruled on.
    pub fn needs(&self) -> Option<Need> {
        match self {
            Self::Narrate { scene, .. } => Some(Need::Scene(*scene)),
            Self::Tell {
                scene: Some(scene), ..
            } => Some(Need::Scene(*scene)),
            Self::Tell { lead, .. } => lead.map(Need::Deed),
            Self::Answer { .. }
            | Self::Rumours(_)
            | Self::Release(_)
            | Self::EditHeld(..)
            | Self::DropHeld(_)
            | Self::Ask { .. }
            | Self::Explain { .. }
            | Self::NewsChannel(_)
            | Self::News(_)
            | Self::EditGazette { .. }
            | Self::Publish(_) => None,
        }
    }
}

impl From<StoryRefusal> for Refusal {
    fn from(why: StoryRefusal) -> Self {
        Self::Story(why)
    }
}

pub(super) fn carry_out(ledger: &mut Ledger, task: &StoryTask) -> Refused {
    match task {
        StoryTask::Narrate { scene, prose } => outcome::narrate(ledger, *scene, prose),
        StoryTask::Tell {
            character,
            text,
            scene,
            lead,
        } => outcome::tell(ledger, *character, text, *scene, *lead),
        StoryTask::Answer {
            sphere,
            action,
            text,
        } => outcome::answer_all(ledger, *sphere, *action, text),
        StoryTask::Rumours(rumours) => rumour::spread(ledger, rumours),
        StoryTask::Release(which) => held::release(ledger, which),
        StoryTask::EditHeld(passages, text) => held::edit(ledger, passages, text),
        StoryTask::DropHeld(passages) => held::drop(ledger, passages),
        StoryTask::Ask {
            character,
            concern,
            text,
        } => talk::ask_character(ledger, *character, concern, text),
        StoryTask::Explain {
            entry,
            readers,
            text,
        } => talk::explain(ledger, *entry, readers, text),
        StoryTask::NewsChannel(channel) => gazette::choose_channel(ledger, *channel),
        StoryTask::News(text) => gazette::post_news(ledger, text),
        StoryTask::EditGazette { shown, text } => gazette::edit(ledger, shown, text),
        StoryTask::Publish(shown) => gazette::publish(ledger, shown),
    }
}

/// What follows in the story from any ruling, whoever made it.
pub(super) fn follow_up(ledger: &mut Ledger) {
    withdrawal::follow_results(ledger);
    outcome::use_stock_answers(ledger);
    talk::end_overtaken(ledger);
}
