//! The only way that a rule changes anything, so that the journal sees every change.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use serde::{Deserialize, Serialize};

use super::command::Caller;
use super::facts::{Audience, Delivery, Dispatch, Event, Kind, Notice, Subject};
use super::model::{
    Chance, CharacterId, EntryId, Game, GameTime, Record, Row, SphereId, Time, mark,
};

/// One record before and after an entry. At least one side is there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    pub before: Option<Row>,
    pub after: Option<Row>,
}

impl Change {
    pub fn row(&self) -> &Row {
        self.after
            .as_ref()
            .or(self.before.as_ref())
            .expect("a change has a side")
    }
}

/// All that one command did. Nothing in it is true until it is committed.
pub struct Ruling {
    /// The game that follows; its newest entry is this one.
    pub game: Game,
    pub at: Time,
    pub caller: Caller,
    pub reason: Option<String>,
    pub kind: Kind,
    /// Whom it is about, the one who acted first.
    pub characters: Vec<CharacterId>,
    pub sphere: Option<SphereId>,
    pub changes: Vec<Change>,
    /// The marks of records that it would make no sense without.
    pub relied: BTreeSet<String>,
    /// The storytellers' account.
    pub events: Vec<Event>,
    pub dispatches: Vec<Dispatch>,
}

pub struct Ledger<'a> {
    /// The game as it was when the command came.
    pub before: &'a Game,
    pub now: Time,
    pub caller: Caller,
    pub dice: &'a mut dyn Chance,
    pub kind: Kind,
    pub reason: Option<String>,
    game: Game,
    characters: Vec<CharacterId>,
    sphere: Option<SphereId>,
    changes: Vec<Change>,
    changed: BTreeMap<String, usize>,
    relied: BTreeSet<String>,
    events: Vec<Event>,
    dispatches: Vec<Dispatch>,
}

impl Deref for Ledger<'_> {
    type Target = Game;
    fn deref(&self) -> &Game {
        &self.game
    }
}

impl<'a> Ledger<'a> {
    pub(super) fn open(
        before: &'a Game,
        caller: Caller,
        now: Time,
        dice: &'a mut dyn Chance,
    ) -> Self {
        let mut game = before.clone();
        game.newest.0 += 1;
        Self {
            before,
            now,
            caller,
            dice,
            kind: Kind::Override,
            reason: None,
            game,
            characters: Vec::new(),
            sphere: None,
            changes: Vec::new(),
            changed: BTreeMap::new(),
            relied: BTreeSet::new(),
            events: Vec::new(),
            dispatches: Vec::new(),
        }
    }

    pub fn entry(&self) -> EntryId {
        self.game.newest
    }

    pub fn clock(&self) -> GameTime {
        self.game.game_time(self.now)
    }

    pub fn new_id(&mut self) -> u32 {
        self.game.serial += 1;
        self.game.serial
    }

    pub fn put(&mut self, record: impl Into<Row>) {
        let row = record.into();
        self.apply(Change {
            before: self.game.current(&row),
            after: Some(row),
        });
    }

    pub fn remove(&mut self, record: impl Into<Row>) {
        if let Some(before) = self.game.current(&record.into()) {
            self.apply(Change {
                before: Some(before),
                after: None,
            });
        }
    }

    pub(super) fn apply(&mut self, change: Change) {
        self.relied.extend(change.row().stands_on());
        match &change.after {
            Some(row) => self.game.insert(row.clone()),
            None => self.game.delete(change.row()),
        }
        let at = *self
            .changed
            .entry(change.row().mark())
            .or_insert(self.changes.len());
        match self.changes.get_mut(at) {
            Some(earlier) => earlier.after = change.after,
            None => self.changes.push(change),
        }
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes
            .iter()
            .filter(|change| change.before != change.after)
    }

    /// Says that the ruling turned on this record, so that whatever made it cannot be undone first.
    pub fn rely(&mut self, record: &impl Record) {
        fn mark_of<R: Record>(record: &R) -> String {
            mark::<R>(&record.key())
        }
        self.relied.insert(mark_of(record));
    }

    /// Files the entry for the audit under a character.
    pub fn concerns(&mut self, character: CharacterId) {
        self.characters.push(character);
    }

    /// Files the entry for the audit under a character and a sphere.
    pub fn concerns_in(&mut self, character: CharacterId, sphere: SphereId) {
        self.concerns(character);
        self.within(sphere);
    }

    pub fn within(&mut self, sphere: SphereId) {
        self.sphere = Some(sphere);
    }

    pub fn note(&mut self, event: Event) {
        self.events.push(event);
    }

    /// Sends a notice by DM, and keeps it in the inbox.
    pub fn tell(&mut self, to: impl Into<Audience>, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::Mail);
    }

    /// Answers the command with what was learned or spent, which is also sent and kept.
    pub fn reply(&mut self, to: CharacterId, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::ReplyAndMail);
    }

    /// Answers the command, and no more.
    pub fn acknowledge(&mut self, to: impl Into<Audience>, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::Reply);
    }

    /// Whether a notice that this character has coming already says how their sheet changed.
    pub fn has_told_of_sheet(&self, character: CharacterId) -> bool {
        let tells = |notice: &Notice| {
            matches!(
                notice,
                Notice::Approved(Subject::Purchase { .. }) | Notice::Defended(_)
            )
        };
        self.dispatches
            .iter()
            .any(|dispatch| dispatch.to == character.into() && tells(&dispatch.notice))
    }

    fn deliver(&mut self, to: Audience, notice: Notice, delivery: Delivery) {
        if let Audience::Character(character) = to {
            self.concerns(character);
        }
        self.dispatches.push(Dispatch {
            to,
            notice,
            delivery,
        });
    }

    pub(super) fn close(mut self) -> Ruling {
        self.changes.retain(|change| change.before != change.after);
        Ruling {
            game: self.game,
            at: self.now,
            caller: self.caller,
            reason: self.reason,
            kind: self.kind,
            characters: itertools::Itertools::unique(self.characters.into_iter()).collect(),
            sphere: self.sphere,
            changes: self.changes,
            relied: self.relied,
            events: self.events,
            dispatches: self.dispatches,
        }
    }
}
