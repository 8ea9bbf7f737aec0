//! The kinds of entry in the journal, and of move.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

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
        MoveKind::iter().any(|kind| self == kind.into())
    }

    /// Whether `/st undo` can take such an entry back. What was said stays said, whoever was erased
    /// stays erased, and a redo is taken back by undoing the original.
    pub fn can_be_undone(self) -> bool {
        !matches!(self, Self::Talk | Self::News | Self::Erasure | Self::Redo)
    }
}

/// What a move is, whatever it is aimed at.
#[derive(
    Clone,
    Copy,
    Debug,
    Display,
    EnumIter,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
#[strum(serialize_all = "title_case")]
pub enum MoveKind {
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
}

impl From<MoveKind> for Kind {
    fn from(kind: MoveKind) -> Self {
        match kind {
            MoveKind::Action => Self::Action,
            MoveKind::Attack => Self::Attack,
            MoveKind::Block => Self::Block,
            MoveKind::CheckHold => Self::CheckHold,
            MoveKind::CheckType => Self::CheckType,
            MoveKind::Combine => Self::Combine,
            MoveKind::Defend => Self::Defend,
            MoveKind::Follow => Self::Follow,
            MoveKind::Growth => Self::Growth,
            MoveKind::ReadBlock => Self::ReadBlock,
            MoveKind::Trace => Self::Trace,
            MoveKind::Watch => Self::Watch,
        }
    }
}
