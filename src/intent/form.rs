//! The forms that a player fills in.

use serde::{Deserialize, Serialize};

use super::{Draft, Who};
use crate::rules::model::CharacterId;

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
