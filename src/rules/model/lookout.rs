//! I12, D3, D4: what a lookout looks for, and what it makes out. `E` stands for an endeavor: its id
//! in the rules, and its name in what a player is told.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::ActionId;

/// What sort of thing an Influence order is.
#[derive(
    Clone, Copy, Debug, Display, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum OrderKind {
    Endeavor,
    Attack,
    Block,
    Watch,
    Follow,
    Trace,
    Guard,
    Conceal,
    Grow,
    Combine,
    Assist,
}

impl OrderKind {
    /// D2, D3: besides endeavors, these can have Stealth, and can be Watched for.
    pub const WATCHABLE: [Self; 5] = [
        Self::Attack,
        Self::Block,
        Self::Grow,
        Self::Watch,
        Self::Follow,
    ];
}

/// What a Watch looks for, or a Block stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Quarry<E = ActionId> {
    Kind(OrderKind),
    #[serde(untagged)]
    Endeavor(E),
}

impl<E> Quarry<E> {
    pub fn endeavor(self) -> Option<E> {
        match self {
            Self::Endeavor(endeavor) => Some(endeavor),
            Self::Kind(_) => None,
        }
    }

    pub fn map<F>(self, name: impl FnOnce(E) -> F) -> Quarry<F> {
        match self {
            Self::Endeavor(endeavor) => Quarry::Endeavor(name(endeavor)),
            Self::Kind(kind) => Quarry::Kind(kind),
        }
    }
}

/// All that a lookout makes out of an order: never an amount, a target, details or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Glimpse<E = ActionId> {
    pub kind: OrderKind,
    pub named: Option<Quarry<E>>,
}

impl<E> Glimpse<E> {
    pub fn map<F>(self, name: impl FnOnce(E) -> F) -> Glimpse<F> {
        Glimpse {
            kind: self.kind,
            named: self.named.map(|named| named.map(name)),
        }
    }
}

/// What an order on a contact found out, besides a name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Insight {
    /// D4: the orders that a Follow saw.
    Orders(Vec<Glimpse>),
    /// D5: whether a Traced Influence's level is higher than the tracer's.
    IsHigher(bool),
}
