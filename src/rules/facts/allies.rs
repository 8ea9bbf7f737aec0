//! What an Allies player learns from their own action or Defense, and what paid for it.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::rules::model::{
    Act, ActName, AimName, CharacterId, Gift, MoveKind, Name, Named, Outcome, Pool, Roll, Source,
    SphereId, Time,
};

/// The actor's own account of an action.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Acted {
    pub kind: MoveKind,
    pub sphere: Named<SphereId>,
    pub action: ActName,
    pub target: Option<AimName>,
    pub details: String,
    pub secret: bool,
    /// `None` while an Attack's window is open.
    pub outcome: Option<Outcome>,
    pub finding: Finding,
    pub shown: Shown,
    /// `None` where a storyteller changed the result of what was already paid for.
    pub cost: Option<Cost>,
    /// Whom a Trace named, other than the reader.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub suspects: Vec<Named<CharacterId>>,
    /// Only where it was Blocked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retry: Option<Retry>,
}

/// What it takes to try a Blocked action again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Retry {
    pub act: Act,
    pub target: Option<CharacterId>,
    /// What a Check Type checked.
    pub level: Option<u32>,
    /// What a Trace followed.
    pub lead: Option<u32>,
    /// With `padding`, the least that could get through, as far as the actor knows.
    pub uses: u32,
    pub padding: u32,
    pub source: Option<Source>,
}

/// A21: how a Defense stands, from its owner's side.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Readiness {
    pub pool: Pool,
    /// The braced uses that will be there to spend.
    pub spent: u32,
    /// The uses that could be braced, over all sources.
    pub on_hand: u32,
}

/// A12: the dice are shown only when the pool follows from what the player already knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Shown {
    Nothing,
    Dice(Roll),
    /// The sum with no Block assumed and, for a Trace, without its penalty.
    OwnSide {
        pool: Pool,
        why: Withheld,
    },
}

/// A12: why the dice are not shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Withheld {
    ExtraUses,
    Trace,
    Attack,
}

/// What an action took, and what is left.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cost {
    pub paid: Vec<(Source, u32)>,
    pub purses: Vec<Purse>,
    pub returns: Option<Time>,
}

/// What an action did, or found out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
        /// The level that it leads to.
        level: u32,
        banked: u32,
        needed: u32,
    },
    Declared {
        due: Time,
    },
    Given {
        action: ActName,
        uses: u32,
    },
    Compared {
        #[serde(with = "StoredOrdering")]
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

/// A22: a defender's account of an Attack that is over.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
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
    /// A23: who was responsible, if the Defense found out.
    pub attackers: Vec<Named<CharacterId>>,
    /// What `sphere` names, for a button.
    pub sphere_id: SphereId,
}

/// A2: one source of one character in one Type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Purse {
    pub source: Source,
    pub level: u32,
    pub allowance: u32,
    pub left: u32,
}

/// Uses taken from one source, or from one gift.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    pub source: Source,
    pub uses: u32,
    pub gift: Option<Gift>,
}

/// A running effect, as its owner knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EffectName {
    pub sphere: Name,
    pub effect: EffectView,
}

/// An `Effect`, with names for its ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EffectView {
    Block { act: ActName, strength: u32 },
    Defend { dice: u32 },
    Watch { act: ActName, exceptional: bool },
    Follow { target: Name, exceptional: bool },
}

#[derive(Serialize, Deserialize)]
#[serde(remote = "Ordering")]
enum StoredOrdering {
    Less,
    Equal,
    Greater,
}
