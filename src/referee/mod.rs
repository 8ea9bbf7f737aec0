//! The only way that anything changes: names to ids, authority, then load, rule, commit.

mod answer;
mod audit;
mod chronicle;
pub mod clock;
mod desk;
pub mod dice;
mod export;
mod format1;
mod forms;
mod import;
pub mod lookup;
mod mail;
mod people;
mod player;
mod privacy;
mod ruling;
mod suggest;
#[cfg(test)]
mod tests;
mod upkeep;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

pub use answer::Response;
use chronicle::Chronicles;
use clock::Clock;
use dice::DiceCup;
pub use lookup::Lookup;
use tokio::sync::mpsc::UnboundedSender;

use crate::rules::facts::Refusal;
use crate::rules::model::Caller;
use crate::store::outbox::Lane;
use crate::store::people::Person;
use crate::store::{ChronicleId, Store, StoreError};
use crate::words::desk::checkup::ServerState;
use crate::words::help::Page;

/// Runs every chronicle.
pub struct Referee {
    pub store: Store,
    pub clock: Clock,
    dice: DiceCup,
    manual: Vec<Page>,
    /// Tells the courier where there is something to send.
    mail_waiting: UnboundedSender<Lane>,
    chronicles: Mutex<Chronicles>,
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
    pub server: ServerState,
}

/// Why there is no answer of the kind that was asked for.
#[derive(Debug)]
pub enum Unanswered {
    Refused(Refusal),
    AlreadyDone,
    Store(StoreError),
}

impl From<Refusal> for Unanswered {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

impl From<StoreError> for Unanswered {
    fn from(error: StoreError) -> Self {
        Self::Store(error)
    }
}

pub type Answered<T> = Result<T, Unanswered>;

impl Referee {
    pub fn new(
        store: Store,
        clock: Clock,
        dice: DiceCup,
        manual: Vec<Page>,
        mail_waiting: UnboundedSender<Lane>,
    ) -> Self {
        Self {
            store,
            clock,
            dice,
            manual,
            mail_waiting,
            chronicles: Mutex::default(),
            servers: Mutex::default(),
            people: Mutex::default(),
        }
    }

    /// Tells the courier to look at a lane.
    pub fn wake(&self, lane: Lane) {
        // With no courier listening, the letter waits in the outbox for the next start.
        self.mail_waiting.send(lane).ok();
    }
}

/// Every value behind these locks is whole between statements, so a panic does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
