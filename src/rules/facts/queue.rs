//! The facts of the storytellers' shared work.

use serde::{Deserialize, Serialize};

use super::{OrderView, RequestLine, Subject};
use crate::rules::model::{CharacterId, Name, PersonId, RequestId, System, Time};

/// An entry of the storytellers' shared work, in a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum QueueHeadline {
    Appointed(PersonId),
    Dismissed(PersonId),
    Taken(RequestLine),
    PutBack(RequestLine),
    SentBack(RequestLine),
    /// This many players were reminded.
    Chased(usize),
    FiledMany {
        orders: usize,
        characters: usize,
    },
    /// Many cards were answered at once, and others that were named were left alone.
    AnsweredMany {
        narrated: usize,
        routine: usize,
        left: Vec<RequestId>,
    },
}

/// What a narrator or a player is told of that work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum QueueNotice {
    Appointed {
        /// `None` is all of them.
        spheres: Option<Vec<Name>>,
        waiting: usize,
        /// Those in which they have a stake, and so get no card.
        #[serde(default)]
        held: Vec<Name>,
    },
    /// A player has answered their question.
    Replied,
    Dismissed,
    CardsWait(usize),
    /// A storyteller's reminder of what is left to spend.
    Chased {
        character: CharacterId,
        system: System,
        left: u32,
        ends: Option<Time>,
    },
    /// The orders that a storyteller filed from a paper sheet.
    Receipt {
        character: CharacterId,
        orders: Vec<OrderView>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        requests: Vec<Subject>,
        /// D8: each contact that was passed on, and to whom.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        shares: Vec<(u32, Name)>,
    },
    SentBack {
        subject: Subject,
        reason: String,
        /// In Influence, the actions that come back.
        actions: Option<u32>,
    },
}
