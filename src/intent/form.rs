//! Forms: which there are, and what comes back in one.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{CardPress, Draft, Intent, Via, Who};
use crate::intent::SetupDraft;
use crate::rules::model::{
    ActionId, Authority, CharacterId, Clipping, Concern, EntryId, Field, Level, PassageId,
    PersonId, Scene, SphereId,
};
use crate::rules::rulebook::HouseRule;

/// Words to be written, and what they are for. `words/forms.rs` has what each asks, and
/// `referee/forms.rs` what its answers mean.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Create,
    Change(Who),
    /// A storyteller's form for a whole sheet: a character's, or a new one. Only what differs from
    /// what was `shown` is written, so that it undoes nothing that play did meanwhile.
    Sheet {
        character: Option<CharacterId>,
        shown: Answers,
    },
    Deadline,
    HouseRule(HouseRule),
    /// Where a member is to narrate.
    Narrator(PersonId),
    /// The only form that needs no chronicle.
    Zone(Box<SetupDraft>),
    /// The details of a move that is being tapped.
    Details {
        character: CharacterId,
        draft: Box<Draft>,
    },
    /// A player's question or reply. With no character, it is in their own name.
    Question {
        character: Option<CharacterId>,
        concern: Concern,
    },
    /// The form behind one of a card's buttons.
    Card(CardPress, Via),
    /// A storyteller's question to whoever acted.
    Ask(Scene),
    Narrate(Scene),
    Tell {
        character: CharacterId,
        scene: Option<Scene>,
        lead: Option<EntryId>,
    },
    /// A held text, by its copy for each reader.
    Held(Vec<PassageId>),
    /// One outcome for every success of an action.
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

/// Which box of a form. An answer is found by this, and never by its place.
#[derive(
    Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize,
)]
pub enum Slot {
    Level,
    Name,
    Traits,
    Skills,
    Holdings,
    Notes,
    /// The one box of most forms.
    Text,
    CitySees,
    Why,
    /// No box: whom the form said that it was for, when it was opened.
    Addressee,
}

/// What is in a form's boxes.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Answers(BTreeMap<Slot, String>);

impl Answers {
    /// Of a form with one box.
    pub fn only(text: impl Into<String>) -> Self {
        Self::from_iter([(Slot::Text, text.into())])
    }

    /// `None` if the form had no such box, which is not the same as a box left empty.
    pub fn given(&self, slot: Slot) -> Option<&str> {
        self.0.get(&slot).map(String::as_str)
    }

    pub fn text(&self, slot: Slot) -> &str {
        self.given(slot).unwrap_or_default()
    }

    #[must_use]
    pub fn with(mut self, slot: Slot, text: Option<&str>) -> Self {
        self.0.extend(text.map(|text| (slot, text.to_owned())));
        self
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl FromIterator<(Slot, String)> for Answers {
    fn from_iter<Boxes: IntoIterator<Item = (Slot, String)>>(boxes: Boxes) -> Self {
        Self(BTreeMap::from_iter(boxes))
    }
}

impl Form {
    pub fn sheet_of(character: Option<CharacterId>) -> Self {
        Self::Sheet {
            character,
            shown: Answers::default(),
        }
    }

    /// Opens it with these answers already in its boxes.
    pub fn holding(self, answers: Answers) -> Intent {
        Intent::Form(self, answers)
    }

    /// For a command with a `text` option. One that is left out opens the form.
    pub fn with(self, text: Option<String>) -> Intent {
        match text {
            Some(text) => Intent::Submit(self, Answers::only(text)),
            None => self.into(),
        }
    }

    pub(super) fn authority(&self) -> Authority {
        match self {
            Self::Create | Self::Change(_) | Self::Details { .. } | Self::Question { .. } => {
                Authority::Anyone
            }
            Self::Card(_, via) => via.authority(),
            Self::Zone(_) => Authority::Manager,
            Self::Sheet { .. }
            | Self::Deadline
            | Self::HouseRule(_)
            | Self::Narrator(_)
            | Self::Ask(_)
            | Self::Narrate(_)
            | Self::Held(_)
            | Self::Tell { .. }
            | Self::Answer { .. }
            | Self::Rumour { .. }
            | Self::Explain { .. }
            | Self::News
            | Self::Gazette(_) => Authority::Storyteller,
        }
    }
}

/// What an action is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SceneUse {
    Narrate,
    Ask,
}

impl SceneUse {
    pub fn form(self, scene: Scene) -> Form {
        match self {
            Self::Narrate => Form::Narrate(scene),
            Self::Ask => Form::Ask(scene),
        }
    }

    /// The way to that form from an entry.
    pub fn of(self, entry: EntryId) -> Intent {
        Intent::ChooseScene {
            entry,
            purpose: self,
        }
    }
}

/// A new character's numbers, as far as they have been picked from menus.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Builder {
    pub values: Vec<(Field, u32)>,
    /// Which box of the form is being filled, from 0.
    pub part: usize,
    /// The field whose number is being asked for.
    pub asking: Option<Field>,
}

impl Builder {
    /// The same sheet with one number set. 0 takes it off.
    #[must_use]
    pub fn with(&self, field: Field, value: u32) -> Self {
        let mut values = self.values.clone();
        values.retain(|(other, _)| *other != field);
        if value > 0 {
            values.push((field, value));
        }
        values.sort();
        Self {
            values,
            part: self.part,
            ..Self::default()
        }
    }

    /// A field's number, or 0.
    pub fn value(&self, field: Field) -> u32 {
        let found = self.values.iter().find(|(other, _)| *other == field);
        found.map_or(0, |(_, value)| *value)
    }
}
