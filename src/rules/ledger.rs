//! The only way that a rule changes anything, so that the journal sees every change.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Deref;

use itertools::Itertools;

use super::facts::{Audience, Change, Delivery, Dispatch, Event, Headline, Notice, Subject};
use super::model::{
    Caller, Chance, CharacterId, EntryId, FormerName, Game, GameTime, Kind, Row, SphereId, Time,
};
use crate::rules::facts::{CorrectionNotice, Extent};
use crate::rules::model::{NoticeKey, Scene};

/// All that one command did. Nothing in it is true until it is committed.
pub struct Ruling {
    /// The game that follows; its newest entry is this one.
    pub game: Game,
    pub at: Time,
    pub caller: Caller,
    pub reason: Option<String>,
    pub kind: Kind,
    /// Who acted, was acted for or was told, the one who acted first.
    pub characters: Vec<CharacterId>,
    /// Whose audit it belongs in: those, and whoever owns a record that it changed or relied on.
    pub concerned: BTreeSet<CharacterId>,
    pub sphere: Option<SphereId>,
    pub changes: Vec<Change>,
    /// Changes that are stored and never journaled, so that no undo meets them: those of
    /// conversations and of the news.
    pub off_record: Vec<Change>,
    /// C3: the marks of records that it only set aside or brought back. Whatever made them is
    /// still the last to have changed them.
    pub carried: BTreeSet<String>,
    pub retractions: Retractions,
    /// The marks of records that it would make no sense without.
    pub relied: BTreeSet<String>,
    /// The names that it ended, by a rename or a removal.
    pub former_names: Vec<FormerName>,
    /// What happened, for the storytellers.
    pub events: Vec<Event>,
    /// What players are told.
    pub dispatches: Vec<Dispatch>,
}

/// What a ruling takes back of what was said before.
#[derive(Default)]
pub struct Retractions {
    /// The entries that it undoes, newest first.
    pub entries: Vec<(EntryId, Extent)>,
    pub notices: Vec<NoticeKey>,
    /// The moves whose result is no longer the one that was told.
    pub results: Vec<Scene>,
}

/// A ruling in the making. It reads as the game with its changes so far.
pub struct Ledger<'a> {
    /// The game as it was when the command came.
    pub before: &'a Game,
    pub now: Time,
    pub caller: Caller,
    pub dice: &'a mut dyn Chance,
    pub reason: Option<String>,
    pub retractions: Retractions,
    carried: BTreeSet<String>,
    kind: Kind,
    is_off_record: bool,
    game: Game,
    characters: Vec<CharacterId>,
    owners_relied_on: BTreeSet<CharacterId>,
    sphere: Option<SphereId>,
    changes: Vec<Change>,
    /// Where each changed record is in `changes`, by its mark.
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
            is_off_record: false,
            reason: None,
            retractions: Retractions::default(),
            carried: BTreeSet::new(),
            game,
            characters: Vec::new(),
            owners_relied_on: BTreeSet::new(),
            sphere: None,
            changes: Vec::new(),
            changed: BTreeMap::new(),
            relied: BTreeSet::new(),
            events: Vec::new(),
            dispatches: Vec::new(),
        }
    }

    /// The number that this ruling will have in the journal.
    pub fn entry(&self) -> EntryId {
        self.game.newest
    }

    /// Now, in game time.
    pub fn clock(&self) -> GameTime {
        self.game.game_time(self.now)
    }

    pub fn new_id(&mut self) -> u32 {
        self.game.serial += 1;
        self.game.serial
    }

    /// Adds a record, or replaces the one with its key.
    pub fn put(&mut self, record: impl Into<Row>) {
        let row = record.into();
        self.apply(Change {
            before: self.game.current(&row),
            after: Some(row),
        });
    }

    /// Removes the record with this one's key, if there is one.
    pub fn remove(&mut self, record: impl Into<Row>) {
        if let Some(before) = self.game.current(&record.into()) {
            self.apply(Change {
                before: Some(before),
                after: None,
            });
        }
    }

    /// Makes a change whose `before` may no longer be in memory.
    pub(super) fn apply(&mut self, change: Change) {
        self.relied.extend(change.row().stands_on());
        match &change.after {
            Some(row) => self.game.insert(row.clone()),
            None => self.game.delete(change.row()),
        }
        let mark = change.row().mark();
        self.carried.remove(&mark);
        let next = self.changes.len();
        let place = *self.changed.entry(mark).or_insert(next);
        match self.changes.get_mut(place) {
            Some(earlier) => earlier.after = change.after,
            None => self.changes.push(change),
        }
    }

    /// C3: sets records aside or brings them back, which is not the same as changing them.
    pub fn carry(&mut self, move_them: impl FnOnce(&mut Self)) {
        let changed_before = self.changes.len();
        let relied = std::mem::take(&mut self.relied);
        let mut carried = std::mem::take(&mut self.carried);
        move_them(self);
        carried.extend(
            self.changes[changed_before..]
                .iter()
                .filter(|change| change.before != change.after)
                .map(|change| change.row().mark()),
        );
        self.relied = relied;
        self.carried = carried;
    }

    pub fn has_carried(&self, row: &Row) -> bool {
        self.carried.contains(&row.mark())
    }

    pub fn changes(&self) -> impl Iterator<Item = &Change> {
        self.changes
            .iter()
            .filter(|change| change.before != change.after)
    }

    /// Says that the ruling turned on this record, so that whatever made it cannot be undone first.
    pub fn rely(&mut self, record: &(impl Clone + Into<Row>)) {
        let row = record.clone().into();
        self.owners_relied_on.extend(row.characters());
        self.relied.insert(row.mark());
    }

    /// Says that the entry is about this character.
    pub fn concerns(&mut self, character: CharacterId) {
        self.characters.push(character);
    }

    /// Says that the entry is about this character, in this sphere.
    pub fn concerns_in(&mut self, character: CharacterId, sphere: SphereId) {
        self.concerns(character);
        self.within(sphere);
    }

    /// Says what the audit files the entry under. Until a rule says, that is Override.
    pub fn file_under(&mut self, kind: impl Into<Kind>) {
        self.kind = kind.into();
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Says what the entry is known by, where its events and changes would not.
    pub fn title(&mut self, headline: impl Into<Headline>) {
        self.note(Event::Titled(headline.into()));
    }

    /// What it changes is no part of play: it is never undone, and stands in the way of no undo.
    pub fn keep_off_record(&mut self) {
        self.is_off_record = true;
    }

    /// Files the entry for the audit under a sphere.
    pub fn within(&mut self, sphere: SphereId) {
        self.sphere = Some(sphere);
    }

    /// Adds to what the storytellers will read.
    pub fn note(&mut self, event: Event) {
        self.events.push(event);
    }

    /// The same, unless it has been noted already.
    pub fn note_once(&mut self, event: Event) {
        if !self.events.contains(&event) {
            self.note(event);
        }
    }

    /// Sends a notice by DM, and keeps it in the inbox.
    pub fn tell(&mut self, to: impl Into<Audience>, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::Mail);
    }

    /// Keeps a notice in the inbox, and sends nothing.
    pub fn file_for(&mut self, to: impl Into<Audience>, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::Inbox);
    }

    /// Answers the command with what was learned or spent, which is also sent and kept.
    pub fn reply(&mut self, to: impl Into<Audience>, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::ReplyAndMail);
    }

    /// Answers the command, and no more.
    pub fn acknowledge(&mut self, to: impl Into<Audience>, notice: Notice) {
        self.deliver(to.into(), notice, Delivery::Reply);
    }

    /// Takes back the answers made so far, for a command that is many at once and has its own.
    pub fn take_answers(&mut self) -> Vec<Dispatch> {
        self.dispatches
            .extract_if(.., |dispatch| dispatch.delivery.is_reply())
            .collect()
    }

    /// Whether a notice that this character has coming already says how their sheet changed.
    pub fn has_told_of_sheet(&self, character: CharacterId) -> bool {
        self.dispatches.iter().any(|dispatch| {
            let tells = matches!(
                dispatch.notice,
                Notice::Approved(Subject::Purchase { .. })
                    | Notice::BoughtLate { .. }
                    | Notice::Defended(_)
                    | Notice::Mended(CorrectionNotice::Attack { .. })
            );
            tells && dispatch.to == character.into()
        })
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

        let is_no_play = self.is_off_record;
        let is_off_record = |change: &mut Change| {
            is_no_play
                || matches!(
                    change.row(),
                    Row::Take(_) | Row::Withholding(_) | Row::RecentTask(_)
                )
                || matches!(change.row(), Row::Request(request) if request.is_off_record())
        };
        let off_record = self.changes.extract_if(.., is_off_record).collect();
        if is_no_play {
            self.relied.clear();
        }
        let mut concerned = self.owners_relied_on;
        concerned.extend(&self.characters);
        let mut former_names = Vec::new();
        for change in &self.changes {
            concerned.extend(change.row().characters());
            former_names.extend(name_ended_by(change, self.game.newest));
        }
        for former in &former_names {
            self.game
                .former_names
                .insert_mut((former.id, former.until), former.name.clone());
        }
        Ruling {
            game: self.game,
            at: self.now,
            caller: self.caller,
            reason: self.reason,
            kind: self.kind,
            characters: self.characters.into_iter().unique().collect(),
            concerned,
            sphere: self.sphere,
            changes: self.changes,
            off_record,
            carried: self.carried,
            retractions: self.retractions,
            relied: self.relied,
            former_names,
            events: self.events,
            dispatches: self.dispatches,
        }
    }
}

fn name_ended_by(change: &Change, entry: EntryId) -> Option<FormerName> {
    let (id, name) = change.before.as_ref()?.named()?;
    let is_kept = change.after.as_ref().and_then(Row::named) == Some((id, name));
    (!is_kept).then(|| FormerName {
        id,
        until: entry,
        name: name.clone(),
    })
}
