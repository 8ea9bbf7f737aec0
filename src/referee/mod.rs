//! The only way that anything changes: names to ids, authority, then load, rule, commit.

mod agenda;
mod answer;
mod audit;
mod call;
mod cards;
mod casebook;
mod cast;
mod checkup;
mod chronicle;
pub mod clock;
mod dead_ends;
mod desk;
pub mod dice;
mod digest;
mod export;
mod forms;
mod home;
mod import;
pub mod lookup;
mod mail;
mod moves;
mod orders;
mod paper;
mod people;
mod player;
mod posts;
mod preview;
mod privacy;
mod ruling;
mod scenes;
mod slips;
mod suggest;
#[cfg(test)]
mod tests;
mod upkeep;
pub mod workload;

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub use answer::Response;
pub use call::{Access, Call};
use chronicle::Chronicles;
use clock::Clock;
use dice::DiceCup;
pub use import::Sent;
pub use lookup::Lookup;
use tokio::sync::mpsc::UnboundedSender;
use tokio_util::sync::CancellationToken;

use crate::rules::facts::Refusal;
use crate::rules::model::{Caller, Game};
use crate::rules::rulebook::Book;
use crate::store::outbox::Ticket;
use crate::store::people::Person;
use crate::store::{ChronicleId, Store, StoreError};
use crate::words::desk::checkup::ServerState;
use crate::words::help::Page;

/// Runs every chronicle.
pub struct Referee {
    store: Arc<Store>,
    pub clock: Clock,
    workload: workload::Workload,
    dice: DiceCup,
    manual: Manual,
    /// Tells the courier where there is something to send.
    mail_waiting: UnboundedSender<Ticket>,
    chronicles: Mutex<Chronicles>,
    servers: Mutex<HashMap<u64, ChronicleId>>,
    people: Mutex<HashMap<u64, Person>>,
    suspended: Mutex<HashSet<ChronicleId>>,
    /// Held while people are being erased.
    erasing: tokio::sync::Mutex<()>,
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
    /// Cancelled if Discord has told them that it failed, after which nothing is committed.
    pub expired: CancellationToken,
    /// It came from a button or a menu.
    pub is_press: bool,
    pub is_in_dm: bool,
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
        store: Arc<Store>,
        clock: Clock,
        dice: DiceCup,
        manual: Manual,
        mail_waiting: UnboundedSender<Ticket>,
    ) -> Self {
        Self {
            store,
            clock,
            workload: workload::Workload::default(),
            dice,
            manual,
            mail_waiting,
            chronicles: Mutex::default(),
            servers: Mutex::default(),
            people: Mutex::default(),
            suspended: Mutex::default(),
            erasing: Default::default(),
        }
    }

    /// Tells the courier to look at a lane.
    pub fn wake(&self, ticket: Ticket) {
        // With no courier listening, the letter waits in the outbox for the next start.
        self.mail_waiting.send(ticket).ok();
    }
}

/// Every value behind these locks is whole between statements, so a panic does not spoil it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The pages of `/help`. Some commands and options differ between the Influence books.
#[derive(Default)]
pub struct Manual {
    pub walker: Vec<Page>,
    pub dark_epics: Vec<Page>,
}

impl Manual {
    fn of(&self, game: &Game) -> &[Page] {
        match game.book() {
            Book::DarkEpics => &self.dark_epics,
            Book::Walker => &self.walker,
        }
    }
}
