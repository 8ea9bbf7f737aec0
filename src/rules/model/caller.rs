//! Who is asking, and what they may ask for.

use super::PersonId;

/// What it takes to ask for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Authority {
    /// Any member of the server.
    Anyone,
    /// G9: one of the chronicle's narrators, or a storyteller.
    Narrator,
    /// The chronicle's storyteller role.
    Storyteller,
    /// Discord's Manage Server permission.
    Manager,
}

/// Who is asking. The default is the timer: nobody, with no authority.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caller {
    pub person: Option<PersonId>,
    granted: u8,
}

impl Caller {
    /// A member with no authority.
    pub fn member(person: PersonId) -> Self {
        Self {
            person: Some(person),
            granted: 0,
        }
    }

    #[must_use]
    pub fn with(self, authority: Authority) -> Self {
        Self {
            granted: self.granted | flag(authority),
            ..self
        }
    }

    /// The same person, acting only as a player.
    #[must_use]
    pub fn as_player(self) -> Self {
        Self { granted: 0, ..self }
    }

    pub fn has(self, authority: Authority) -> bool {
        match authority {
            Authority::Anyone => true,
            Authority::Narrator if self.is_storyteller() => true,
            _ => self.granted & flag(authority) != 0,
        }
    }

    pub fn is_storyteller(self) -> bool {
        self.has(Authority::Storyteller)
    }
}

fn flag(authority: Authority) -> u8 {
    1 << authority as u8
}
