//! Undoing any entry, by putting back each record that it changed. History is never replayed.

use itertools::Itertools;

use super::cast;
use crate::rules::breach::Breach;
use crate::rules::facts::{Event, Kind, Notice, Refusal, Refused, ensure};
use crate::rules::ledger::{Change, Ledger};
use crate::rules::model::{
    Attack, Character, CharacterId, EntryId, Game, Name, Period, PersonId, Row, Spend, Stage,
    System,
};
use crate::rules::player;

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
    /// Those in its changes who have since been erased.
    pub erased: Vec<PersonId>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Told {
    pub character: CharacterId,
    pub title: String,
    /// If not, it is withdrawn.
    pub seen: bool,
}

pub(super) fn undo(ledger: &mut Ledger, entry: EntryId, undoing: Option<&Undoing>) -> Refused {
    let undoing = undoing.ok_or(Refusal::NoSuch {
        noun: "entry",
        number: entry.0,
    })?;
    undoing
        .undone_by
        .map_or(Ok(()), |by| Err(Refusal::AlreadyUndone { by }))?;
    let founds =
        |it: &Change| it.before.is_none() && matches!(it.row(), Row::Sphere(_) | Row::Settings(_));
    let is_setup = undoing.changes.iter().any(founds)
        && undoing
            .changes
            .iter()
            .any(|it| matches!(it.row(), Row::Settings(_)));
    ensure(
        !is_setup && undoing.kind != Kind::Erasure,
        Refusal::CannotUndo,
    )?;
    ensure(
        undoing.kind != Kind::Redo,
        Refusal::UndoTheOriginal(undoing.title.clone()),
    )?;
    ensure(!undoing.changes.is_empty(), Refusal::NothingToChange)?;
    ensure(
        undoing.stood_on.is_empty(),
        Refusal::StoodOn(undoing.stood_on.clone()),
    )?;

    ledger.kind = if undoing.kind == Kind::Undo {
        Kind::Redo
    } else {
        Kind::Undo
    };
    for Change { before, after } in undoing.changes.iter().rev() {
        // Undo itself may have put a hold on a record since, and memory knows of that.
        let current = after
            .as_ref()
            .map(|row| ledger.current(row).unwrap_or_else(|| row.clone()));
        ledger.apply(Change {
            before: current,
            after: before.clone(),
        });
    }
    let keys = |game: &Game| (game.settings().role, game.settings().log);
    ensure(
        ledger.caller.manager || keys(ledger) == keys(ledger.before),
        Refusal::ManagersOnly,
    )?;
    let switched = ledger.system() != ledger.before.system();
    ensure(
        !switched || ledger.characters.count() == 0,
        Refusal::SystemInUse(ledger.before.system()),
    )?;
    undoing
        .changes
        .iter()
        .filter_map(|change| change.before.as_ref())
        .try_for_each(|row| is_unique(ledger, row))?;
    hold_what_is_overdue(ledger);
    undoing
        .erased
        .iter()
        .for_each(|person| player::unlink(ledger, *person));

    undoing
        .characters
        .iter()
        .for_each(|character| ledger.concerns(*character));
    tell_players(ledger, undoing);
    ledger.note(Event::Undid {
        entry,
        title: undoing.title.clone(),
        told: undoing.told.clone(),
    });
    for change in &undoing.changes {
        if let Some(Row::Spend(Spend {
            character,
            sphere,
            source,
            ..
        })) = change.before
        {
            let purse = ledger
                .purses(character, sphere)
                .into_iter()
                .find(|purse| purse.source == source);
            if purse.is_some_and(|purse| ledger.spent(character, sphere, source) > purse.allowance)
            {
                ledger.note(Event::Breach(Breach::Overspent {
                    character,
                    place: ledger.home(sphere),
                }));
            }
        }
    }
    Ok(())
}

/// A name that comes back may have been given to something else since.
fn is_unique(game: &Game, restored: &Row) -> Refused {
    let (name, among): (_, Vec<&Name>) = match restored {
        Row::Character(it) => (
            &it.name,
            game.characters.all().map(|each| &each.name).collect(),
        ),
        Row::City(it) => (&it.name, game.cities.all().map(|each| &each.name).collect()),
        Row::Sphere(it) => (
            &it.name,
            game.spheres_in_play()
                .into_iter()
                .map(|each| &each.name)
                .collect(),
        ),
        Row::ListAction(it) => (
            &it.name,
            game.list(it.sphere)
                .into_iter()
                .map(|each| &each.name)
                .collect(),
        ),
        _ => return Ok(()),
    };
    ensure(
        among
            .iter()
            .filter(|each| each.folded() == name.folded())
            .count()
            <= 1,
        Refusal::NameTaken(name.clone()),
    )
}

/// Whoever read of the entry hears that it no longer holds, and whoever filed an order, that it is gone.
fn tell_players(ledger: &mut Ledger, undoing: &Undoing) {
    let mut seen = undoing
        .told
        .iter()
        .filter(|told| told.seen)
        .into_group_map_by(|told| told.character);
    for change in &undoing.changes {
        let Row::Character(it) = change.row() else {
            continue;
        };
        // One whom a redo brings back was nobody's in between.
        let was = &Character {
            player: it.player.filter(|_| change.after.is_some()),
            ..it.clone()
        };
        let player = ledger.characters.get(&was.id).and_then(|is| is.player);
        if player != was.player {
            seen.remove(&was.id);
            cast::tell_of_handover(ledger, was, player);
        }
    }
    for (character, told) in seen.iter().sorted_by_key(|(character, _)| *character) {
        let titles = told
            .iter()
            .map(|told| told.title.clone())
            .unique()
            .collect();
        if ledger.characters.get(character).is_some() {
            ledger.tell(
                *character,
                if ledger.kind == Kind::Undo {
                    Notice::TakenBack(titles)
                } else {
                    Notice::PutBack
                },
            );
        }
    }
    let reordered = undoing
        .changes
        .iter()
        .filter_map(|change| match change.row() {
            Row::Order(order) if !seen.contains_key(&order.character) => {
                Some((order.character, order.number))
            }
            _ => None,
        });
    for (character, numbers) in reordered.into_group_map().into_iter().sorted() {
        let view = |game: &Game, number: &u32| {
            game.find_order(character, *number)
                .ok()
                .map(|it| game.order_view(&it))
        };
        let (back, gone): (Vec<&u32>, Vec<&u32>) = numbers
            .iter()
            .partition(|number| view(ledger, number).is_some());
        let gone = gone
            .into_iter()
            .filter_map(|number| view(ledger.before, number))
            .collect();
        let back = back
            .into_iter()
            .filter_map(|number| view(ledger, number))
            .collect();
        ledger.tell(character, Notice::Reordered { gone, back });
    }
}

/// What the timer did, it would do again at once. That now waits for a storyteller.
fn hold_what_is_overdue(ledger: &mut Ledger) {
    // In a pause, only what was due before it began can have been the timer's doing.
    let (period, now, clock) = (
        ledger.period(),
        ledger.pause().since.unwrap_or(ledger.now),
        ledger.clock(),
    );
    if period != ledger.before.period() && period.ends.is_some_and(|ends| ends <= now) {
        ledger.put(Period {
            stage: Stage::Waiting,
            ..period
        });
    } else if ledger.system() == System::Influence
        && ledger.next_due().is_some_and(|due| due <= now)
    {
        ledger.put(Period {
            stage: Stage::Reminded,
            ..period
        });
    }
    let overdue = ledger
        .attacks
        .all()
        .filter(|attack| attack.due.is_some_and(|due| due <= clock));
    for attack in overdue.cloned().collect::<Vec<_>>() {
        ledger.put(Attack {
            due: None,
            ..attack
        });
    }
}
