//! I17: the whole reasoning of a close, for the storytellers.

use serde::{Deserialize, Serialize};

use super::Breach;
use crate::rules::model::{CharacterId, Contact, Order, PeriodName, Place};

/// All that a close decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reckoning {
    pub month: PeriodName,
    pub early: bool,
    pub judged: Vec<Judged>,
    pub contacts: Vec<Contact>,
    pub movements: Vec<Movement>,
    pub breaches: Vec<Breach>,
}

/// An order, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub order: Order,
    pub verdict: Judgement,
}

/// What came of an order, with the numbers that decided it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Judgement {
    /// An order with no outcome of its own, such as a Block.
    Stood,
    Endeavor {
        block: u32,
        succeeded: bool,
        noticed: Vec<CharacterId>,
    },
    Trace {
        other: CharacterId,
        conceal: u32,
        succeeded: bool,
    },
    Attack {
        victim: CharacterId,
        level: u32,
        guard: u32,
        succeeded: bool,
    },
    Void(Flaw),
}

/// How an override since the filing made an order illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Flaw {
    Level,
    Budget,
    /// A house rule has changed, and would now refuse it.
    HouseRule,
    /// An assist that no storyteller approved in time.
    Unapproved,
}

/// An Influence that lost a level, or qualified for one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub character: CharacterId,
    pub place: Place,
    pub from: u32,
    pub to: u32,
    pub losses: u32,
    /// Before any price was paid.
    pub banked: u32,
    pub fate: Fate,
}

/// Why an Influence ended where it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Lost,
    /// Paid for a level, whatever it also lost.
    Grew,
    /// I2: the Traits allow no more levels.
    Capped,
    /// I3: the next level is full.
    NoSeat,
    /// Equal banks competed for the last seats.
    Tied,
}
