//! What happens by itself: a refresh, the end of a defense window, and a month's reminder, lock
//! and close.

use std::collections::BTreeMap;

use super::facts::Event;
use super::ledger::{Ledger, Ruling};
use super::model::{
    Alarm, Attack, Caller, Chance, EntryId, Game, Kind, Period, Stage, System, Time,
};
use super::rulebook::Close;
use super::{allies, desk, influence};

/// What is known, of a game that was restored from a backup, of the time since.
pub struct Restoration {
    /// The Attacks whose results have been announced, with whether each won. `None` is one that
    /// was announced as undone.
    pub announced: BTreeMap<EntryId, Option<bool>>,
}

/// Rules on the first thing that is due by `now`, dated when it fell due.
pub fn ring(game: &Game, now: Time, chance: &mut dyn Chance) -> Option<Ruling> {
    let (due, alarm) = game.next_alarm().filter(|(due, _)| *due <= now)?;
    Some(sound(game, alarm, due, now, None, chance))
}

/// The same in a restored game, where players may have been told already how something came out.
/// So nothing is decided anew: an Attack takes the result that was announced, and any other Attack,
/// or a close, waits for a storyteller.
pub fn ring_restored(
    game: &Game,
    now: Time,
    restoration: &Restoration,
    chance: &mut dyn Chance,
) -> Option<Ruling> {
    let overdue = game.next_alarm().filter(|(due, _)| *due <= now);
    // A storyteller may have ended a window early, or undone the Attack.
    let is_running = |entry: &&EntryId| {
        game.attacks
            .get(entry)
            .is_some_and(|attack| attack.due.is_some())
    };
    let ended = restoration.announced.keys().find(is_running);
    let (due, alarm) = overdue.or(ended.map(|entry| (now, Alarm::WindowEnds(*entry))))?;
    Some(sound(game, alarm, due, now, Some(restoration), chance))
}

fn sound(
    game: &Game,
    alarm: Alarm,
    due: Time,
    now: Time,
    restoration: Option<&Restoration>,
    chance: &mut dyn Chance,
) -> Ruling {
    let mut ledger = Ledger::open(game, Caller::default(), due, chance);
    match (alarm, game.system()) {
        (Alarm::WindowEnds(entry), _) => end_window(&mut ledger, entry, restoration),
        (Alarm::Reminder, System::Allies) if game.period().ends.is_some_and(|ends| now < ends) => {
            allies::lapse::remind(&mut ledger);
        }
        // After an outage it is too late to remind anyone, and the refresh comes in its turn.
        (Alarm::Reminder, System::Allies) => {
            ledger.put(Period {
                stage: Stage::Reminded,
                ..game.period()
            });
            ledger.file_under(Kind::Reminder);
        }
        (_, System::Allies) => refresh(&mut ledger, now),
        // After an outage it may be too late for a reminder.
        (Alarm::Reminder, System::Influence) if !game.is_locked(now) => {
            influence::sheet::remind(&mut ledger);
        }
        (_, System::Influence) => end_month(&mut ledger, now, restoration.is_some()),
    }
    super::conclude(ledger)
}

fn end_window(ledger: &mut Ledger, entry: EntryId, restoration: Option<&Restoration>) {
    let attack = ledger
        .before
        .attacks
        .get(&entry)
        .expect("an alarm is of an open Attack");
    let announced = restoration.and_then(|known| *known.announced.get(&entry)?);
    if restoration.is_none() || announced.is_some() {
        return allies::attack::resolve(ledger, attack, announced);
    }
    ledger.file_under(Kind::Attack);
    ledger.concerns_in(attack.deed.actor, attack.deed.sphere);
    ledger.put(Attack {
        due: None,
        ..attack.clone()
    });
    ledger.note(Event::AttackHeld(entry));
}

/// After an outage, one refresh stands for all those that nobody could have used. A Defense spends
/// uses, so it stands for none beyond the next of those.
fn refresh(ledger: &mut Ledger, now: Time) {
    let due = ledger.now;
    let opens = match ledger.window_alarm() {
        Some((next_defense, _)) => next_defense.clamp(due, now),
        None => now,
    };
    desk::refresh(ledger, opens);
}

/// I5: at its end a month locks and waits for a storyteller, or by house rule closes at once.
fn end_month(ledger: &mut Ledger, now: Time, was_restored: bool) {
    match ledger.rulebook().close {
        Close::Automatic if !was_restored => influence::close::close(ledger, now),
        Close::Automatic | Close::Storyteller => {
            ledger.file_under(Kind::Lock);
            ledger.put(Period {
                stage: Stage::Waiting,
                ..ledger.period()
            });
            ledger.note(Event::Locked);
        }
    }
}
