//! The buttons of a shared queue.

use serde::{Deserialize, Serialize};

use super::Intent;
use crate::rules::model::{Authority, RequestId, Time};
use crate::rules::views::{Narrowing, Tray};

/// A screen or a press of the queue, beyond a card's own answers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeamIntent {
    /// `/st queue`, which is the queue to a storyteller and their own cards to a narrator.
    Open(Tray),
    /// Opens the queue at one card.
    Jump(Tray, RequestId),
    List(Tray, usize),
    /// A page of `/st orders`.
    Orders(usize),
    /// With `false`, puts the card back.
    Take(Tray, RequestId, bool),
    SendBack(Tray, RequestId),
    /// A narrator's cards, open at this one or else at the first.
    Assignments(Narrowing, Option<RequestId>),
    Assigned(Narrowing, AssignedPress),
}

/// A button on a narrator's card.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssignedPress {
    pub request: RequestId,
    /// Tells the request from another that had its number before a restore.
    pub made: Time,
    pub chore: NarratorChore,
}

/// G9: all that a narrator can do to a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum NarratorChore {
    Narrate,
    Routine,
    Ask,
    Take,
    PutBack,
    Edit,
}

impl TeamIntent {
    /// What it takes to ask for this.
    pub fn authority(&self) -> Authority {
        match self {
            Self::Open(_) | Self::Assignments(..) | Self::Assigned(..) => Authority::Narrator,
            _ => Authority::Storyteller,
        }
    }
}

impl From<TeamIntent> for Intent {
    fn from(intent: TeamIntent) -> Self {
        Self::Team(intent)
    }
}
