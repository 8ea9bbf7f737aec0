//! Undoing any entry, by putting back each record that it changed. History is never replayed.

use std::collections::{BTreeMap, BTreeSet};

use super::cast;
use crate::rules::facts::{
    Breach, Change, Correction, Event, History, Notice, Numbered, Refusal, Refused, StoryRefusal,
    Undoing, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Attack, Authority, Character, CharacterId, EntryId, Game, Kind, Name, Period, REMINDER, Row,
    Spend, Stage,
};

pub(super) fn undo(ledger: &mut Ledger, entry: EntryId, history: &History) -> Refused {
    let Some(undoing) = &history.undoing else {
        return Err(Refusal::NoSuch {
            noun: Numbered::Entry,
            number: entry.0,
        });
    };
    check_undoable(undoing)?;

    ledger.file_under(match undoing.kind {
        Kind::Undo => Kind::Redo,
        _ => Kind::Undo,
    });
    put_back(ledger, &undoing.changes);
    forget_lost_favourites(ledger);
    check_settings(ledger)?;
    for change in &undoing.changes {
        if let Some(restored) = &change.before {
            check_unique(ledger, restored)?;
        }
    }
    hold_overdue_period(ledger);
    hold_overdue_attacks(ledger);
    super::corrections::begin_if_close_undone(ledger, undoing);
    // An erased person stays erased, whatever the old records say.
    for person in &undoing.erased {
        cast::unlink(ledger, *person);
    }

    for character in &undoing.characters {
        ledger.concerns(*character);
    }
    tell_players(ledger, undoing);
    ledger.note(Event::Undid {
        entry,
        of: undoing.headline.clone(),
        told: undoing.told.clone(),
    });
    if !undoing.chain.is_empty() {
        ledger.note(Event::Mended(Correction::UndidChain(undoing.chain.clone())));
    }
    for change in &undoing.changes {
        if let Some(Row::Spend(restored)) = &change.before {
            note_if_overspent(ledger, restored);
        }
    }
    Ok(())
}

/// An entry can be undone once, while no later play stands on it.
fn check_undoable(undoing: &Undoing) -> Refused {
    if let Some(by) = undoing.undone_by {
        return Err(Refusal::AlreadyUndone { by });
    }
    if is_founding(&undoing.changes) || !undoing.kind.can_be_undone() {
        return Err(match undoing.kind {
            Kind::Talk | Kind::News => StoryRefusal::AlreadySaid.into(),
            Kind::Redo => Refusal::UndoTheOriginal(Box::new(undoing.headline.clone())),
            _ => Refusal::CannotUndo,
        });
    }
    ensure(!undoing.changes.is_empty(), Refusal::NothingToChange)?;
    ensure(
        undoing.stood_on.is_empty(),
        Refusal::StoodOn(undoing.stood_on.clone()),
    )
}

/// Whether these are the changes of a set-up that gave a system its first spheres.
fn is_founding(changes: &[Change]) -> bool {
    let sets_up = changes
        .iter()
        .any(|change| matches!(change.row(), Row::Settings(_)));
    let creates = changes.iter().any(|change| {
        change.before.is_none() && matches!(change.row(), Row::Sphere(_) | Row::Settings(_))
    });
    sets_up && creates
}

fn put_back(ledger: &mut Ledger, changes: &[Change]) {
    for change in changes.iter().rev() {
        // An undo may have put a hold on the record since, and memory knows of that. What memory
        // does not hold is as the entry left it.
        let current = change
            .after
            .as_ref()
            .map(|left| ledger.current(left).unwrap_or_else(|| left.clone()));
        ledger.apply(Change {
            before: current,
            after: change.before.clone(),
        });
    }
}

/// Switching makes no entry, so nothing in the journal says that it stood on the character.
fn forget_lost_favourites(ledger: &mut Ledger) {
    for favourite in ledger.before.favourites.all() {
        if ledger.characters.get(&favourite.character).is_none() {
            ledger.remove(favourite.clone());
        }
    }
}

/// An undo does nothing that set-up itself would refuse this caller.
fn check_settings(ledger: &Ledger) -> Refused {
    let old = ledger.before.settings();
    let new = ledger.settings();
    if old.role != new.role || old.log != new.log {
        ensure(ledger.caller.has(Authority::Manager), Refusal::ManagersOnly)?;
    }
    if old.system != new.system {
        ensure(
            ledger.characters.count() == 0,
            Refusal::SystemInUse(old.system),
        )?;
    }
    Ok(())
}

/// A name that comes back may have been given to something else since.
fn check_unique(game: &Game, restored: &Row) -> Refused {
    match restored {
        Row::Character(character) => only_once(
            &character.name,
            game.characters.all().map(|other| &other.name),
        ),
        Row::City(city) => only_once(&city.name, game.cities.all().map(|other| &other.name)),
        Row::Sphere(sphere) => only_once(
            &sphere.name,
            game.spheres_in_play().iter().map(|other| &other.name),
        ),
        Row::ListAction(action) => only_once(
            &action.name,
            game.list(action.sphere).iter().map(|other| &other.name),
        ),
        _ => Ok(()),
    }
}

fn only_once<'a>(name: &Name, among: impl Iterator<Item = &'a Name>) -> Refused {
    let bearers = among.filter(|other| other.is_same(name)).count();
    ensure(bearers <= 1, Refusal::NameTaken(name.clone()))
}

/// What the timer did, it would do again at once. A period whose end is undone now waits for a
/// storyteller, and a reminder is not sent again.
fn hold_overdue_period(ledger: &mut Ledger) {
    // In a pause, only what was due before it began can have been the timer's doing.
    let now = ledger.pause().since.unwrap_or(ledger.now);
    let period = ledger.period();
    let was_restored = period != ledger.before.period();
    let has_ended = period.ends.is_some_and(|ends| ends <= now);
    let is_due =
        period.stage == Stage::Open && period.ends.is_some_and(|ends| ends + -REMINDER <= now);
    if was_restored && has_ended {
        ledger.put(Period {
            stage: Stage::Waiting,
            ..period
        });
    } else if is_due {
        ledger.put(Period {
            stage: Stage::Reminded,
            ..period
        });
    }
}

/// An Attack whose rolls are undone waits for a storyteller too.
fn hold_overdue_attacks(ledger: &mut Ledger) {
    let clock = ledger.clock();
    let overdue: Vec<Attack> = ledger
        .attacks
        .all()
        .filter(|attack| attack.due.is_some_and(|due| due <= clock))
        .cloned()
        .collect();
    for attack in overdue {
        ledger.put(Attack {
            due: None,
            ..attack
        });
    }
}

/// A2: uses that a redo spends again may have been spent on something else meanwhile.
fn note_if_overspent(ledger: &mut Ledger, spend: &Spend) {
    let Spend {
        character,
        sphere,
        source,
        ..
    } = *spend;
    let purses = ledger.purses(character, sphere);
    let Some(purse) = purses.iter().find(|purse| purse.source == source) else {
        return;
    };
    if ledger.spent(character, sphere, source) > purse.allowance {
        let place = ledger.home(sphere);
        ledger.note(Event::Breach(Breach::Overspent { character, place }));
    }
}

/// Whoever read of the entry hears that it no longer holds, and whoever filed an order, that it is
/// gone. Nobody hears of it twice.
fn tell_players(ledger: &mut Ledger, undoing: &Undoing) {
    let handed_over = tell_of_handovers(ledger, &undoing.changes);

    let mut read = BTreeMap::<CharacterId, Vec<Notice>>::new();
    for told in &undoing.told {
        if told.seen && !handed_over.contains(&told.character) {
            read.entry(told.character)
                .or_default()
                .push(told.notice.clone());
        }
    }
    let mut reordered = BTreeMap::<CharacterId, Vec<u32>>::new();
    for change in &undoing.changes {
        if let Row::Order(order) = change.row()
            && !read.contains_key(&order.character)
        {
            reordered
                .entry(order.character)
                .or_default()
                .push(order.number);
        }
    }

    for (character, notices) in read {
        if ledger.characters.get(&character).is_some() {
            let notice = match ledger.kind() {
                Kind::Redo => Notice::PutBack,
                _ => Notice::TakenBack(notices),
            };
            ledger.tell(character, notice);
        }
    }
    for (character, numbers) in reordered {
        tell_of_orders(ledger, character, &numbers);
    }
}

/// Returns the characters who changed hands.
fn tell_of_handovers(ledger: &mut Ledger, changes: &[Change]) -> BTreeSet<CharacterId> {
    let mut handed_over = BTreeSet::new();
    for change in changes {
        let Row::Character(character) = change.row() else {
            continue;
        };
        // One whom a redo brings back was nobody's in between.
        let former = character.player.filter(|_| change.after.is_some());
        let player = ledger
            .characters
            .get(&character.id)
            .and_then(|restored| restored.player);
        if player != former {
            let old = Character {
                player: former,
                ..character.clone()
            };
            cast::tell_of_handover(ledger, &old, player);
            handed_over.insert(character.id);
        }
    }
    handed_over
}

fn tell_of_orders(ledger: &mut Ledger, character: CharacterId, numbers: &[u32]) {
    let mut gone = Vec::new();
    let mut back = Vec::new();
    for &number in numbers {
        if let Ok(order) = ledger.find_order(character, number) {
            back.push(ledger.order_view(&order));
        } else if let Ok(order) = ledger.before.find_order(character, number) {
            gone.push(ledger.before.order_view(&order));
        }
    }
    ledger.tell(character, Notice::Reordered { gone, back });
}
