//! What happens by itself: a refresh, the end of a defense window, and a month's reminder, lock and close.

use super::command::Caller;
use super::facts::{Event, Kind};
use super::ledger::{Ledger, Ruling};
use super::model::{Chance, EntryId, Game, Period, REMINDER, Stage, System, Time};
use super::rulebook::Close;
use super::{allies, influence};

/// In the order that they go off when due together (A21).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Alarm {
    PeriodEnds,
    Reminder,
    WindowEnds(EntryId),
}

impl Game {
    fn window_ends(&self) -> Option<(Time, Alarm)> {
        let open = self
            .attacks
            .all()
            .filter_map(|attack| Some((attack.due?, attack.entry)));
        open.min()
            .map(|(due, entry)| (Time(due.0 + self.pause().total), Alarm::WindowEnds(entry)))
    }

    fn next_alarm(&self) -> Option<(Time, Alarm)> {
        if !self.is_set_up() || self.is_paused() {
            return None;
        }
        let period = self.period();
        let turn = period
            .ends
            .and_then(|ends| match (period.stage, self.system()) {
                (Stage::Waiting, _) => None,
                (Stage::Open, System::Influence) => Some((ends + -REMINDER, Alarm::Reminder)),
                _ => Some((ends, Alarm::PeriodEnds)),
            });
        // What fell due in a pause happens when play resumes.
        turn.into_iter()
            .chain(self.window_ends())
            .min()
            .map(|(due, alarm)| (due.max(self.pause().resumed), alarm))
    }

    pub fn next_due(&self) -> Option<Time> {
        self.next_alarm().map(|(due, _)| due)
    }
}

/// Rules on the first thing that is due by `now`, dated when it fell due.
pub fn ring(game: &Game, now: Time, dice: &mut dyn Chance) -> Option<Ruling> {
    let (due, alarm) = game.next_alarm().filter(|(due, _)| *due <= now)?;
    let mut ledger = Ledger::open(game, Caller::default(), due, dice);
    match (alarm, game.system()) {
        (Alarm::WindowEnds(entry), _) => {
            allies::attack::resolve(&mut ledger, game.attacks.get(&entry)?, None)
        }
        // After an outage one refresh stands for all that nobody could have used.
        (_, System::Allies) => refresh(
            &mut ledger,
            game.window_ends()
                .map_or(now, |(next, _)| next.clamp(due, now)),
        ),
        (Alarm::Reminder, _) if !game.is_locked(now) => influence::sheet::remind(&mut ledger),
        _ if game.house_rules().close == Close::Automatic => {
            influence::close::close(&mut ledger, now)
        }
        _ => {
            ledger.kind = Kind::Lock;
            ledger.put(Period {
                stage: Stage::Waiting,
                ..game.period()
            });
            ledger.note(Event::Locked);
        }
    }
    Some(ledger.close())
}

/// A3: spends and gifts belong to their period, so opening the next is all that it takes.
pub(super) fn refresh(ledger: &mut Ledger, from: Time) {
    let ended = ledger.period();
    ledger.kind = Kind::Refresh;
    ledger.put(ledger.period_from(ended.number + 1, ended.month, from));
}
