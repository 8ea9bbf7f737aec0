//! What happens by itself: a refresh, the end of a defense window, and a month's reminder, lock
//! and close.

use super::facts::Event;
use super::ledger::{Ledger, Ruling};
use super::model::{Alarm, Caller, Chance, Game, Kind, Period, Stage, System, Time};
use super::rulebook::Close;
use super::{allies, desk, influence};

/// Rules on the first thing that is due by `now`, dated when it fell due.
pub fn ring(game: &Game, now: Time, chance: &mut dyn Chance) -> Option<Ruling> {
    let (due, alarm) = game.next_alarm()?;
    if now < due {
        return None;
    }
    let mut ledger = Ledger::open(game, Caller::default(), due, chance);
    match (alarm, game.system()) {
        (Alarm::WindowEnds(entry), _) => {
            allies::attack::resolve(&mut ledger, game.attacks.get(&entry)?, None);
        }
        (Alarm::Reminder, System::Allies) if game.period().ends.is_some_and(|ends| now < ends) => {
            allies::lapse::remind(&mut ledger);
        }
        // After an outage it is too late to remind anyone, and the refresh comes in its turn.
        (Alarm::Reminder, System::Allies) => {
            ledger.put(Period {
                stage: Stage::Reminded,
                ..game.period()
            });
            ledger.kind = Kind::Reminder;
        }
        (_, System::Allies) => refresh(&mut ledger, now),
        // After an outage it may be too late for a reminder.
        (Alarm::Reminder, System::Influence) if !game.is_locked(now) => {
            influence::sheet::remind(&mut ledger);
        }
        (_, System::Influence) => end_month(&mut ledger, now),
    }
    super::story::follow_up(&mut ledger);
    super::desk::team::follow_up(&mut ledger);
    Some(ledger.close())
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
fn end_month(ledger: &mut Ledger, now: Time) {
    match ledger.rulebook().close {
        Close::Automatic => influence::close::close(ledger, now),
        Close::Storyteller => {
            ledger.kind = Kind::Lock;
            ledger.put(Period {
                stage: Stage::Waiting,
                ..ledger.period()
            });
            ledger.note(Event::Locked);
        }
    }
}
