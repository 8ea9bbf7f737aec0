//! What is asked of the server itself: its roles, its channels and its members.

use serde::{Deserialize, Serialize};

use super::Intent;
use crate::rules::model::{Authority, CharacterId, System};
use crate::rules::rulebook::Book;

/// Work that turns on Discord's roles and channels. The referee only says who may ask for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ServerJob {
    SetUp(Box<SetupDraft>),
    /// Chooses the news channel.
    News(u64),
    /// Posts the players' panel in this channel.
    Panel(u64),
}

/// A set-up, as far as it has been said. What is never said stays as it was.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SetupDraft {
    pub system: Option<System>,
    pub book: Option<Book>,
    /// It was begun when the server had no chronicle.
    pub is_first: bool,
    /// The time zone is still to be asked for.
    pub asks_zone: bool,
    pub zone: Option<String>,
    pub city: Option<String>,
    pub role: Provision,
    pub log: Provision,
}

/// Where the storyteller role, or the log, is to come from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Provision {
    /// The one in use; or else one with the usual name, after asking; or else a new one.
    #[default]
    Usual,
    New,
    /// It is still to be picked.
    ToPick,
    Existing(u64),
}

/// What one of Discord's own menus of members, roles or channels is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Picker {
    Player(CharacterId),
    Narrator,
    News,
    Panel,
    Role(Box<SetupDraft>),
    Log(Box<SetupDraft>),
}

impl ServerJob {
    pub(super) fn authority(&self) -> Authority {
        match self {
            Self::SetUp(_) => Authority::Manager,
            Self::News(_) | Self::Panel(_) => Authority::Storyteller,
        }
    }
}

impl SetupDraft {
    #[must_use]
    pub fn in_zone(&self, zone: &str) -> Self {
        Self {
            asks_zone: false,
            zone: Some(zone.to_owned()),
            ..self.clone()
        }
    }

    #[must_use]
    pub fn with(&self, role: Provision, log: Provision) -> Self {
        Self {
            role,
            log,
            ..self.clone()
        }
    }
}

impl From<SetupDraft> for Intent {
    fn from(draft: SetupDraft) -> Self {
        Self::Server(ServerJob::SetUp(Box::new(draft)))
    }
}
