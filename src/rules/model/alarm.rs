//! What the timer must do next, and when.

use super::{EntryId, Game, REMINDER, Stage, Time};

/// Something that happens by itself.
///
/// A21: what is due together happens in this order, so Attacks resolve after any refresh, and in
/// the order declared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Alarm {
    PeriodEnds,
    Reminder,
    /// Of the Attack that this entry declared.
    WindowEnds(EntryId),
}

impl Game {
    /// When the timer next has something to do.
    pub fn next_due(&self) -> Option<Time> {
        self.next_alarm().map(|(due, _)| due)
    }

    /// G3: no timer runs in a pause, and what fell due in one happens when play resumes.
    pub fn next_alarm(&self) -> Option<(Time, Alarm)> {
        if !self.is_set_up() || self.is_paused() {
            return None;
        }
        let alarms = [self.period_alarm(), self.window_alarm()];
        let (due, alarm) = alarms.into_iter().flatten().min()?;
        Some((due.max(self.pause().resumed), alarm))
    }

    /// The first defense window to end.
    pub fn window_alarm(&self) -> Option<(Time, Alarm)> {
        let timed = self
            .attacks
            .all()
            .filter_map(|attack| Some((attack.due?, attack.entry)));
        let (due, entry) = timed.min()?;
        Some((Time(due.0 + self.pause().total), Alarm::WindowEnds(entry)))
    }

    /// Whether the period's end has been brought so near that its reminder will never come.
    pub fn skips_reminder_of(&self, before: &Game) -> bool {
        let (Some(was), Some(is)) = (before.periods.last(), self.periods.last()) else {
            return false;
        };
        let has_moved = was.number == is.number && was.ends != is.ends;
        has_moved && was.stage == Stage::Open && is.stage == Stage::Reminded
    }

    fn period_alarm(&self) -> Option<(Time, Alarm)> {
        let period = self.period();
        let ends = period.ends?;
        match period.stage {
            Stage::Waiting => None,
            Stage::Open => Some((ends + -REMINDER, Alarm::Reminder)),
            Stage::Reminded => Some((ends, Alarm::PeriodEnds)),
        }
    }
}
