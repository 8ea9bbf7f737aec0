//! What comes of a storyteller's correction, for the journal and for players.

use serde::{Deserialize, Serialize};

use super::{Headline, OrderFinding, OrderView};
use crate::rules::model::{
    CharacterId, Contact, EntryId, LineFate, MoveResult, Name, Order, Place, Roll, Shift, Time,
};

/// What a correction adds to the storytellers' account, beyond the records that it changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Correction {
    /// The new roll of an action and, for an Attack, of its Defense.
    RolledAgain {
        roll: Roll,
        defense: Option<Roll>,
    },
    /// The later entries that an undo took with it, newest first.
    UndidChain(Vec<(EntryId, Headline)>),
    /// C3: a close was reopened, with so much kept for when it is made again.
    Reopened {
        period: u32,
        cards: usize,
        texts: usize,
        orders: usize,
        shifts: Vec<Shift>,
    },
    ClosedAgain(Box<Differences>),
    /// C1: a line that could not be withdrawn with its result.
    LineStays(LineFate, String),
}

/// C3: how a close differs from the one that it replaces.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Differences {
    /// Each with its former result, unless it is new, and its present one.
    pub orders: Vec<(Order, Option<MoveResult>, MoveResult)>,
    /// Each with the level that it had ended at, and the one that it now does.
    pub levels: Vec<(CharacterId, Place, u32, u32)>,
    /// D4, D5: the orders that have the same result, and find out something else.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub insights: Vec<Order>,
    pub gained: Vec<Contact>,
    pub lost: Vec<Contact>,
    /// The next cycle's orders that no longer fit.
    pub voided: Vec<Order>,
}

/// What a player is told of a correction that touches their own affairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CorrectionNotice {
    /// One of last month's orders has a new result.
    Order {
        order: OrderView,
        finding: OrderFinding,
    },
    /// I15: an Attack on the reader has a new result, which moves their level.
    Attack {
        period: u32,
        place: Name,
        from: u32,
        to: u32,
        /// D6: their Growth before and after, if that moves too.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        growth: Option<(u32, u32)>,
    },
    /// The meeting behind one of the reader's contacts never happened.
    ContactWithdrawn { number: u32 },
    Refunded {
        sphere: Name,
        uses: u32,
        lapses: Option<Time>,
    },
    /// A month whose close was undone takes orders again.
    Reopened { locks: Option<Time> },
    /// C5: the reader's Defense has new dice. A23: they may have found who was responsible.
    DefenseRolledAgain {
        sphere: Name,
        roll: Roll,
        attackers: Vec<Name>,
    },
    /// C3: how many of the reader's orders for the next cycle return after the close.
    OrdersSetAside(usize),
    /// C3: an order that a close, made again, has left no room for.
    NoLongerFits(OrderView),
}
