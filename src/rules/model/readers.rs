//! G10: who may come to read what a player writes. The rules go by this, and so does every sentence
//! that tells the player.

use super::{PersonId, System};

/// Words that a player writes. Storytellers read them all.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writing {
    /// Of a move, which is `covert` if it is secret or has Conceal.
    Details {
        system: System,
        covert: bool,
    },
    Note,
    /// With the narrator who began the conversation, if one did.
    Question(Option<PersonId>),
}

/// A reader who is another player.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outsider {
    Narrator,
    /// Whoever has an exceptional Watch or Follow.
    Lookout,
}

impl Writing {
    pub fn reaches(self, reader: Outsider) -> bool {
        match (self, reader) {
            // G9
            (Self::Details { covert, .. }, Outsider::Narrator) => !covert,
            (Self::Question(narrator), Outsider::Narrator) => narrator.is_some(),
            // A28, A31
            (Self::Details { system, .. }, Outsider::Lookout) => system == System::Allies,
            (Self::Note, _) | (Self::Question(_), Outsider::Lookout) => false,
        }
    }
}
