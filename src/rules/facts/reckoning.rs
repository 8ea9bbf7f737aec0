//! I17: the whole reasoning of a close, for the storytellers.

use serde::{Deserialize, Serialize};

use super::Breach;
use crate::rules::facts::RequestLine;
use crate::rules::model::{
    CharacterId, Contact, MoveResult, Movement, Order, OrderState, PeriodName,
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

impl Order {
    /// How it stands: by a storyteller's word, or else by its close's.
    pub fn result(&self, verdict: Option<&Judgement>) -> MoveResult {
        match (self.state, self.ruled(), verdict) {
            (OrderState::Withdrawn, ..) => MoveResult::Withdrawn,
            (OrderState::SentBack, ..) => MoveResult::SentBack,
            (_, Some(worked), _) => self.result_if(worked),
            (_, _, Some(Judgement::Void(_))) => MoveResult::Void,
            (_, _, Some(Judgement::Stood)) | (OrderState::Given, _, None) => MoveResult::Stood,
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
    pub fn result(&self) -> MoveResult {
        self.order.result(Some(&self.verdict))
    }
}
