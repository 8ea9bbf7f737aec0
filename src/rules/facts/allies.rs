//! What an Allies player learns from their own action or Defense. See `notice` for why these hold no ids.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::rules::allies::pool::Pool;
use crate::rules::allies::uses::{Purse, Source};
use crate::rules::model::{Name, Roll, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Blocked,
    Failure,
    Success,
    Exceptional,
}

impl Outcome {
    pub fn succeeded(self) -> bool {
        self >= Self::Success
    }
}

#[derive(Clone, Debug)]
pub struct Acted {
    pub kind: Kind,
    pub sphere: Name,
    pub action: Name,
    pub target: Option<Name>,
    pub details: String,
    pub secret: bool,
    /// `None` while an Attack's window is open.
    pub outcome: Option<Outcome>,
    pub finding: Finding,
    pub shown: Shown,
    /// `None` where a storyteller changed the result of what was already paid for.
    pub cost: Option<Cost>,
}

/// A12: the dice are shown only when the pool follows from what the player already knows.
#[derive(Clone, Debug)]
pub enum Shown {
    Nothing,
    Dice(Roll),
    /// The sum with no Block assumed and, for a Trace, without its penalty.
    OwnSide {
        pool: Pool,
        why: Withheld,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Withheld {
    ExtraUses,
    Trace,
    Attack,
}

#[derive(Clone, Debug)]
pub struct Cost {
    pub paid: Vec<(Source, u32)>,
    pub purses: Vec<Purse>,
    pub returns: Option<Time>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Finding {
    Nothing,
    Queued,
    /// Only the grade of a success was changed.
    Stands,
    /// The lead to a Block that was hit.
    Lead(u32),
    Blocking {
        strength: u32,
        until: Time,
    },
    Defending {
        dice: u32,
        until: Time,
    },
    Watching {
        until: Time,
    },
    Following {
        until: Time,
    },
    Grown {
        banked: u32,
        needed: u32,
    },
    Declared {
        due: Time,
    },
    Given {
        action: Name,
        uses: u32,
    },
    Compared {
        theirs: Ordering,
        own: u32,
    },
    Level(u32),
    Count {
        level: u32,
        count: usize,
    },
    Holders {
        level: u32,
        names: Vec<Name>,
    },
    Strength(u32),
    Responsible(Vec<Name>),
}

#[derive(Clone, Debug)]
pub struct Defended {
    pub sphere: Name,
    /// `None` where there was nothing left to defend, or a storyteller ruled on it.
    pub roll: Option<Roll>,
    pub braced: u32,
    pub lost: bool,
    pub level: u32,
    pub growth_lost: u32,
    pub locked_until: Option<Time>,
    pub lead: u32,
    /// A23.
    pub attackers: Vec<Name>,
}
