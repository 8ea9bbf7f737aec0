//! The kinds of entry in the journal.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

/// What the audit can be filtered by.
#[derive(
    Clone,
    Copy,
    Debug,
    Display,
    EnumIter,
    EnumString,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "title_case")]
pub enum Kind {
    Action,
    Attack,
    Block,
    CheckHold,
    CheckType,
    Combine,
    Defend,
    Follow,
    Growth,
    ReadBlock,
    Trace,
    Watch,
    /// Any other Influence order, or a change to the order sheet.
    Order,
    Request,
    Decision,
    /// An outcome, a rumour or other words of a storyteller's.
    Story,
    /// One message of a conversation.
    Talk,
    News,
    Override,
    Character,
    Erasure,
    Import,
    Setting,
    Refresh,
    Reminder,
    Lock,
    Close,
    Undo,
    /// The undoing of an undo.
    Redo,
}

impl Kind {
    /// Whether it is one of a character's own moves.
    pub fn is_move(self) -> bool {
        self < Self::Order
    }
}
