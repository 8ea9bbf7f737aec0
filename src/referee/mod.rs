//! The only way that anything changes: load, rule, commit. It also decides who may see which screen.

mod attend;
mod chronicle;
pub mod clock;
mod desk;
pub mod dice;
mod import;
mod people;
mod player;
mod ruling;
mod suggest;
#[cfg(test)]
mod tests;
mod upkeep;

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use attend::Response;
use chronicle::Chronicle;
use clock::Clock;
use dice::DiceCup;
use tokio::sync::mpsc::UnboundedSender;

use crate::rules::command::Caller;
use crate::rules::facts::Refusal;
use crate::store::outbox::Lane;
use crate::store::people::Person;
use crate::store::{ChronicleId, Store, StoreError};
use crate::words::desk::checkup::ServerState;
use crate::words::help::Page;

pub struct Referee {
    pub store: Store,
    pub clock: Clock,
    dice: DiceCup,
    manual: Vec<Page>,
    /// Tells the courier where there is something to send.
    bell: UnboundedSender<Lane>,
    chronicles: Mutex<HashMap<ChronicleId, Arc<Chronicle>>>,
    servers: Mutex<HashMap<u64, ChronicleId>>,
    people: Mutex<HashMap<u64, Person>>,
}

/// Someone who has asked for something, and where.
#[derive(Clone)]
pub struct Visit {
    /// `None` in a server that has none, and for a command typed in a DM.
    pub chronicle: Option<ChronicleId>,
    pub person: Person,
    pub caller: Caller,
    /// Makes a repeat harmless: no two entries have the same one.
    pub cause: String,
    pub premises: ServerState,
}

/// Why there is no answer of the kind that was asked for.
#[derive(Debug)]
pub enum Unanswered {
    Refused(Refusal),
    AlreadyDone,
    StoreError(StoreError),
}

impl From<Refusal> for Unanswered {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StoreError> for Unanswered {
    fn from(fault: StoreError) -> Self {
        Self::StoreError(fault)
    }
}

type Answered<T> = Result<T, Unanswered>;

impl Referee {
    pub fn new(
        store: Store,
        clock: Clock,
        dice: DiceCup,
        manual: Vec<Page>,
        bell: UnboundedSender<Lane>,
    ) -> Self {
        let (chronicles, servers, people) = Default::default();
        Self {
            store,
            clock,
            dice,
            manual,
            bell,
            chronicles,
            servers,
            people,
        }
    }

    pub fn wake(&self, lane: Lane) {
        // With no courier listening the letter waits in the outbox, which is where the next start looks.
        self.bell.send(lane).ok();
    }
}

/// Every value behind these locks is whole between statements, so a panic elsewhere does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
