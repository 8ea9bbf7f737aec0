//! The forms that a player fills in.

use serde::{Deserialize, Serialize};

use super::{Draft, Who};
use crate::rules::model::{CharacterId, Field};

/// A form. `typed` is what was in its boxes before, so that a refusal loses nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Form {
    Create {
        typed: Vec<String>,
    },
    Change {
        who: Who,
        typed: Vec<String>,
    },
    Details {
        character: CharacterId,
        draft: Box<Draft>,
    },
}

impl Form {
    /// Whose affairs it is about, if they exist yet.
    pub fn who(&self) -> Option<Who> {
        match self {
            Self::Create { .. } => None,
            Self::Change { who, .. } => Some(*who),
            Self::Details { character, .. } => Some(Who::Id(*character)),
        }
    }

    /// The same form, with these answers already in its boxes.
    #[must_use]
    pub fn holding(&self, answers: &[String]) -> Self {
        let mut form = self.clone();
        match &mut form {
            Self::Create { typed } | Self::Change { typed, .. } => *typed = answers.to_vec(),
            Self::Details { draft, .. } => draft.details = answers.first().cloned(),
        }
        form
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
    pub page: usize,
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
