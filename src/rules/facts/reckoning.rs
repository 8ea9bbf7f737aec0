//! I17: the whole reasoning of a close, for the storytellers.

use serde::{Deserialize, Serialize};

use super::Breach;
use crate::rules::facts::RequestLine;
use crate::rules::model::{
    CharacterId, Contact, Glimpse, Insight, MoveResult, Movement, Order, OrderState, PeriodName,
};

/// All that a close decided.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Reckoning {
    pub month: PeriodName,
    pub early: bool,
    pub judged: Vec<Judged>,
    pub contacts: Vec<Contact>,
    pub movements: Vec<Movement>,
    pub breaches: Vec<Breach>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unfinished: Vec<Unfinished>,
}

/// Business that a close leaves open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Unfinished {
    Unanswered(RequestLine),
    /// An offer that its player has neither taken up nor dropped.
    Unconfirmed(RequestLine),
    /// The next cycle is far shorter than is usual: so many half days.
    ShortCycle(u32),
}

/// An order, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Judged {
    pub order: Order,
    pub verdict: Judgement,
    /// D3: whose Watches on its kind noticed it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub watchers: Vec<CharacterId>,
    /// D4: whose Follows saw it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub followers: Vec<CharacterId>,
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
        /// D5: or their highest Stealth, if that is more.
        conceal: u32,
        succeeded: bool,
        /// D5: whether their level is higher than the tracer's.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        is_higher: Option<bool>,
    },
    Follow {
        other: CharacterId,
        seen: Vec<Glimpse>,
    },
    Attack {
        victim: CharacterId,
        level: u32,
        guard: u32,
        succeeded: bool,
        /// D6: the Growth that it would empty, with the month's Grow.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        at_stake: Option<u32>,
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

impl Order {
    /// How it stands: by a storyteller's word, or else by its close's.
    pub fn result(&self, verdict: Option<&Judgement>) -> MoveResult {
        match (self.state, self.ruled(), verdict) {
            (OrderState::Withdrawn, ..) => MoveResult::Withdrawn,
            (OrderState::SentBack, ..) => MoveResult::SentBack,
            (_, Some(worked), _) => self.result_if(worked),
            (_, _, Some(Judgement::Void(_))) => MoveResult::Void,
            (_, _, Some(Judgement::Stood | Judgement::Follow { .. }))
            | (OrderState::Given, _, None) => MoveResult::Stood,
            (
                _,
                _,
                Some(
                    Judgement::Endeavor { succeeded, .. }
                    | Judgement::Trace { succeeded, .. }
                    | Judgement::Attack { succeeded, .. },
                ),
            ) => self.result_if(*succeeded),
            (_, _, None) => MoveResult::Sealed,
        }
    }
}

impl Judged {
    pub fn new(order: &Order, verdict: Judgement) -> Self {
        Self {
            order: order.clone(),
            verdict,
            watchers: Vec::new(),
            followers: Vec::new(),
        }
    }

    /// What its owner learns beyond its result, if it stands or succeeds.
    pub fn insight(&self) -> Option<Insight> {
        match &self.verdict {
            Judgement::Follow { seen, .. } => Some(Insight::Orders(seen.clone())),
            Judgement::Trace { is_higher, .. } => is_higher.map(Insight::IsHigher),
            _ => None,
        }
    }

    pub fn result(&self) -> MoveResult {
        self.order.result(Some(&self.verdict))
    }
}
