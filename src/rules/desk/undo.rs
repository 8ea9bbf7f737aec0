//! Undoing any entry, by putting back each record that it changed. History is never replayed.

use itertools::Itertools;

use crate::rules::allies::records::Attack;
use crate::rules::calendar::{Period, Stage};
use crate::rules::event::{Event, Kind};
use crate::rules::field::System;
use crate::rules::game::Row;
use crate::rules::ids::{CharacterId, EntryId};
use crate::rules::ledger::{Change, Ledger};
use crate::rules::notice::Notice;
use crate::rules::refusal::{Refusal, Refused, ensure};

/// What the journal says of an entry.
#[derive(Clone, Debug, PartialEq)]
pub struct Undoing {
    pub kind: Kind,
    pub title: String,
    pub characters: Vec<CharacterId>,
    pub changes: Vec<Change>,
    pub undone_by: Option<EntryId>,
    /// Later entries that changed what it changed or relied on what it made, newest first.
    pub stood_on: Vec<(EntryId, String)>,
    pub told: Vec<Told>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Told {
    pub character: CharacterId,
    pub title: String,
    /// If not, it is withdrawn.
    pub seen: bool,
}

pub(super) fn undo(ledger: &mut Ledger, entry: EntryId, undoing: Option<&Undoing>) -> Refused {
    let undoing = undoing.ok_or(Refusal::NoSuch { noun: "entry", number: entry.0 })?;
    undoing.undone_by.map_or(Ok(()), |by| Err(Refusal::AlreadyUndone { by }))?;
    let founds = |it: &Change| it.before.is_none() && matches!(it.row(), Row::Sphere(_) | Row::Settings(_));
    let is_setup =
        undoing.changes.iter().any(founds) && undoing.changes.iter().any(|it| matches!(it.row(), Row::Settings(_)));
    ensure(
        !is_setup && undoing.kind != Kind::Erasure && undoing.kind != Kind::Redo && !undoing.changes.is_empty(),
        Refusal::CannotUndo(entry),
    )?;
    ensure(undoing.stood_on.is_empty(), Refusal::StoodOn(undoing.stood_on.clone()))?;

    ledger.kind = if undoing.kind == Kind::Undo { Kind::Redo } else { Kind::Undo };
    for Change { before, after } in undoing.changes.iter().rev() {
        // Undo itself may have put a hold on a record since, and memory knows of that.
        let current = after.as_ref().map(|row| ledger.current(row).unwrap_or_else(|| row.clone()));
        ledger.apply(Change { before: current, after: before.clone() });
    }
    let switched = ledger.system() != ledger.before.system();
    ensure(!switched || ledger.characters.count() == 0, Refusal::SystemInUse(ledger.before.system()))?;
    hold_what_is_overdue(ledger);

    undoing.characters.iter().for_each(|character| ledger.concerns(*character));
    let seen = undoing.told.iter().filter(|told| told.seen).into_group_map_by(|told| told.character);
    for (character, told) in seen.into_iter().sorted_by_key(|(character, _)| *character) {
        if ledger.characters.get(&character).is_some() && ledger.kind == Kind::Undo {
            ledger.tell(character, Notice::TakenBack(told.iter().map(|told| told.title.clone()).unique().collect()));
        }
    }
    ledger.note(Event::Undid { entry, title: undoing.title.clone(), told: undoing.told.clone() });
    Ok(())
}

/// What the timer did, it would do again at once. That now waits for a storyteller.
fn hold_what_is_overdue(ledger: &mut Ledger) {
    let (period, now, clock) = (ledger.period(), ledger.now, ledger.clock());
    if ledger.is_paused() {
        return;
    }
    if period != ledger.before.period() && period.ends.is_some_and(|ends| ends <= now) {
        ledger.put(Period { stage: Stage::Waiting, ..period });
    } else if ledger.system() == System::Influence && ledger.next_due().is_some_and(|due| due <= now) {
        ledger.put(Period { stage: Stage::Reminded, ..period });
    }
    let overdue = ledger.attacks.all().filter(|attack| attack.due.is_some_and(|due| due <= clock));
    for attack in overdue.cloned().collect::<Vec<_>>() {
        ledger.put(Attack { due: None, ..attack });
    }
}
