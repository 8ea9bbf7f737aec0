//! The buttons of a request's card, wherever it is shown.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::Intent;
use crate::rules::model::{Authority, RequestId, Time};
use crate::rules::views::{Narrowing, Tray};

/// One button of one card. The log's cards hold these, and work in every release.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardPress {
    pub request: RequestId,
    /// Tells the request from another that had its number before a restore.
    pub made: Time,
    #[serde(rename = "press")]
    pub action: CardAction,
}

/// All that can be done to a card. The rules say which of these a narrator may do (G9).
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(strum::EnumIter))]
pub enum CardAction {
    Approve,
    Decline,
    Narrate,
    Routine,
    Offer,
    Ask,
    Reply,
    Done,
    /// Opens the entry that a question is about.
    Entry,
    Edit,
    /// On the post of a close: narrates its first card, and goes on through the rest.
    Begin,
    Take,
    PutBack,
    SendBack,
    /// Opens the home screen of the NPC whose card it is.
    ActFor,
}

/// Where a card was pressed, which decides what is shown next.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Via {
    /// In the log, or under a reply.
    Alone,
    /// In `/st queue`, where the tray's next card follows.
    Queue(Tray),
    /// Among a narrator's own cards.
    Assignments(Narrowing),
}

impl CardAction {
    /// This action on a card, which is known by its number and the time that it was made.
    pub fn on(self, (request, made): (RequestId, Time), via: Via) -> Intent {
        let press = CardPress {
            request,
            made,
            action: self,
        };
        Intent::Card(press, via)
    }
}

impl Via {
    pub(super) fn authority(self) -> Authority {
        match self {
            Self::Alone | Self::Queue(_) => Authority::Storyteller,
            Self::Assignments(_) => Authority::Narrator,
        }
    }
}
