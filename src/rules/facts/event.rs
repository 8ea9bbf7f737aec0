//! The storytellers' account of a ruling. It holds everything, and is never rendered for a player.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString};

use super::Finding;
use crate::rules::allies::uses::Draw;
use crate::rules::breach::Breach;
use crate::rules::desk::undo::Told;
use crate::rules::influence::close::Reckoning;
use crate::rules::model::{Deed, EntryId, Order, Placement, Roll};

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

#[derive(Clone, Debug)]
pub enum Event {
    Acted {
        deed: Deed,
        draws: Vec<Draw>,
        blocks: Vec<Placement>,
        block: u32,
        roll: Option<Roll>,
        finding: Finding,
    },
    /// An Attack's two rolls, or none where a storyteller ruled on it.
    Clashed {
        deed: Deed,
        attack: Option<Roll>,
        defense: Option<Roll>,
        void: bool,
        won: bool,
    },
    Closed(Box<Reckoning>),
    /// An endeavor resolved ahead of the close, against the highest Block filed so far.
    ResolvedEarly {
        order: Order,
        block: u32,
    },
    Locked,
    Breach(Breach),
    Undid {
        entry: EntryId,
        title: String,
        told: Vec<Told>,
    },
}
