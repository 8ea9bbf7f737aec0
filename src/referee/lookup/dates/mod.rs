//! Days and times as people type them: one reader, for deadlines and for the audit.
//!
//! The crates that read English dates pick one meaning. A deadline is told to every player, so
//! this gives them all.

mod phrase;
#[cfg(test)]
mod tests;

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;

use self::phrase::{Clock, Day, Phrase};
use super::Lookup;
use super::typed::unquoted;
use crate::intent::{Desk, Intent};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::Time;
use crate::rules::rulebook::Deadline;

/// A day with no year that was less than this many months ago is the one that has passed.
const RECENT_MONTHS: i64 = 3;

/// Which day is meant, where the words fit one in every week, month or year.
#[derive(Clone, Copy, PartialEq)]
enum Facing {
    /// The next to come.
    Ahead,
    /// The latest that has come.
    Back,
    /// The same, but for a date that is soon to come.
    About,
    /// The first since a time.
    From(Time),
}

/// One thing that the words can mean. A time of day starts and ends at once.
#[derive(Clone, Copy, PartialEq)]
struct Reading {
    starts: Time,
    ends: Deadline,
}

/// When, and where, something was typed.
struct Reader {
    now: Time,
    zone: TimeZone,
}

impl Lookup<'_> {
    /// What comes of typing when a period is to end. It is asked about if it could be two times, or
    /// is a surprise.
    pub fn deadline(&self, typed: &str, reason: Option<String>) -> Refused<Intent> {
        let game = self.desk.ok_or(Refusal::StorytellersOnly)?;
        let reader = self.reader();
        let readings = reader.deadlines(typed)?;
        let [deadline] = readings[..] else {
            return Ok(Desk::WhichDeadline { readings, reason }.into());
        };
        let command = Command::Desk {
            task: Task::Deadline(deadline),
            reason,
        };
        Ok(
            match game.surprise_in(deadline.moment(&reader.zone), reader.now) {
                Some(_) => Intent::Preview(command),
                None => Intent::Do(command),
            },
        )
    }

    /// The start of a past day or month, a time, or a span back from now.
    pub fn since(&self, typed: &str) -> Refused<Time> {
        self.reader().since(typed)
    }

    /// The same for an end, which follows its start if there is one.
    pub fn until(&self, typed: &str, since: Option<Time>) -> Refused<Time> {
        self.reader().until(typed, since)
    }

    fn reader(&self) -> Reader {
        Reader {
            now: self.public.now(),
            zone: self.public.zone(),
        }
    }
}

impl Reader {
    /// Never none. A reading that has passed is given only if all have.
    fn deadlines(&self, typed: &str) -> Refused<Vec<Deadline>> {
        let mut deadlines = self
            .readings(typed, Facing::Ahead)?
            .iter()
            .map(|reading| reading.ends)
            .collect_vec();
        let is_to_come = |deadline: &Deadline| deadline.moment(&self.zone) > self.now;
        if !deadlines.iter().any(is_to_come) {
            return Ok(deadlines.split_off(deadlines.len() - 1));
        }
        deadlines.retain(is_to_come);
        Ok(deadlines)
    }

    fn since(&self, typed: &str) -> Refused<Time> {
        Ok(self.one_day(typed, Facing::Back)?[0].starts)
    }

    fn until(&self, typed: &str, since: Option<Time>) -> Refused<Time> {
        let readings = self.one_day(typed, since.map_or(Facing::About, Facing::From))?;
        Ok(readings[readings.len() - 1].ends.moment(&self.zone))
    }

    /// Readings of one day. A search can take the widest of two hours, but not of two days.
    fn one_day(&self, typed: &str, facing: Facing) -> Refused<Vec<Reading>> {
        let readings = self.readings(typed, facing)?;
        let [first, last] =
            [readings[0], readings[readings.len() - 1]].map(|reading| reading.ends.day);
        if first != last {
            return Err(Refusal::AmbiguousDate(first, last));
        }
        Ok(readings)
    }

    /// Everything that the words can mean, the earliest first. Never none.
    fn readings(&self, typed: &str, facing: Facing) -> Refused<Vec<Reading>> {
        let typed = unquoted(typed).trim();
        let direction = if facing == Facing::Ahead { 1 } else { -1 };
        if let Some(moment) = phrase::moment(
            typed,
            &self.now.timestamp().to_zoned_datetime(self.zone.clone()),
            direction,
        ) {
            return Ok(vec![self.at(moment)]);
        }
        let phrase = Phrase::read(typed).ok_or(Refusal::BadDate)?;
        let zones = if phrase.zones.is_empty() {
            std::slice::from_ref(&self.zone)
        } else {
            &phrase.zones
        };
        let mut readings = Vec::new();
        for (zone, clock) in zones.iter().cartesian_product(&phrase.clocks) {
            for (first, last) in self.days(&phrase, *clock, zone, facing)? {
                readings.push(self.reading(first, last, *clock, zone));
            }
        }
        readings.sort_by_key(|reading| reading.starts);
        readings.dedup();
        if readings.is_empty() {
            return Err(Refusal::BadDate);
        }
        Ok(readings)
    }

    fn at(&self, moment: Time) -> Reading {
        let local = self.zone.to_datetime(moment.timestamp());
        Reading {
            starts: moment,
            ends: Deadline {
                day: local.date(),
                at: Some(local.time()),
            },
        }
    }

    /// Some days and a time in any zone, by the chronicle's clocks.
    fn reading(&self, first: Date, last: Date, clock: Clock, zone: &TimeZone) -> Reading {
        let whole_days = Deadline {
            day: last,
            at: None,
        };
        let ends = match clock {
            Clock::AllDay | Clock::Midnight => whole_days,
            Clock::At(at) => Deadline {
                day: last,
                at: Some(at),
            },
            Clock::SmallHours(at) => Deadline {
                day: last.saturating_add(1.day()),
                at: Some(at),
            },
        };
        let moment = ends.moment(zone);
        Reading {
            starts: if clock == Clock::AllDay {
                Time::start_of(first, zone)
            } else {
                moment
            },
            ends: if moment == ends.moment(&self.zone) {
                ends
            } else {
                self.at(moment).ends
            },
        }
    }

    /// The first and the last day of each thing that a phrase can mean.
    fn days(
        &self,
        phrase: &Phrase,
        clock: Clock,
        zone: &TimeZone,
        facing: Facing,
    ) -> Refused<Vec<(Date, Date)>> {
        let today = self.now.date(zone);
        let is_to_come = |day: &Date| {
            self.reading(*day, *day, clock, zone)
                .ends
                .moment(&self.zone)
                > self.now
        };
        let nearest = |fits: &dyn Fn(&Date) -> bool| match facing {
            Facing::Ahead => today
                .series(1.day())
                .take(400)
                .filter(is_to_come)
                .find(fits),
            Facing::Back | Facing::About => today.series(-1.day()).take(400).find(fits),
            Facing::From(since) => since.date(zone).series(1.day()).take(400).find(fits),
        };
        // The year within which a date that has none falls.
        let year_begins = match facing {
            Facing::Ahead => today.saturating_sub(RECENT_MONTHS.months()),
            Facing::Back => today.saturating_sub(1.year()).saturating_add(1.day()),
            Facing::About => today.saturating_sub((12 - RECENT_MONTHS).months()),
            Facing::From(since) => since.date(zone),
        };
        let in_that_year = |month: i8, day: i8| {
            let years = year_begins.year()..=year_begins.year() + 1;
            years
                .filter_map(|year| Date::new(year, month, day).ok())
                .find(|day| *day >= year_begins)
        };

        let days = match phrase.day {
            Day::Unsaid => Vec::from_iter(nearest(&|day| {
                phrase
                    .weekday
                    .is_none_or(|weekday| day.weekday() == weekday)
            })),
            Day::Next(weekday) => next(weekday, today),
            Day::Last(weekday) => Vec::from_iter(today.nth_weekday(-1, weekday).ok()),
            Day::Nth { nth, month } => Vec::from_iter(nearest(&|day| {
                let in_its_month = day.nth_weekday_of_month(nth, day.weekday());
                phrase.weekday == Some(day.weekday())
                    && in_its_month.ok() == Some(*day)
                    && month.is_none_or(|month| month == day.month())
            })),
            // A deadline is no whole month.
            Day::MonthsAway(_) if facing == Facing::Ahead => Vec::new(),
            Day::MonthsAway(months) => {
                let day = today.saturating_add(months.months());
                return Ok(vec![(day.first_of_month(), day.last_of_month())]);
            }
            Day::After(days) => vec![today.saturating_add(days.days())],
            Day::OfMonth(number) => Vec::from_iter(nearest(&|day| day.day() == number)),
            Day::Dates(ref dates) => {
                let dates = dates.iter().filter_map(|&(year, month, day)| match year {
                    Some(year) => Date::new(year, month, day).ok(),
                    None => in_that_year(month, day),
                });
                dates.collect()
            }
            Day::Month {
                year,
                month,
                is_end,
            } => {
                let month = month.unwrap_or(today.month());
                let first = match (year, facing) {
                    (Some(year), _) => Date::new(year, month, 1).ok(),
                    (None, Facing::From(_)) if month == year_begins.month() => {
                        Some(year_begins.first_of_month())
                    }
                    (None, _) => in_that_year(month, 1),
                };
                // A deadline is no whole month.
                let first = first.filter(|_| is_end || facing != Facing::Ahead);
                let whole = first.map(|first| {
                    (
                        if is_end { first.last_of_month() } else { first },
                        first.last_of_month(),
                    )
                });
                return Ok(Vec::from_iter(whole));
            }
        };
        let fitting = days.iter().filter(|day| {
            phrase
                .weekday
                .is_none_or(|weekday| day.weekday() == weekday)
        });
        let fitting = fitting.map(|day| (*day, *day)).collect_vec();
        match days.first() {
            Some(day) if fitting.is_empty() => Err(Refusal::WrongWeekday(*day)),
            _ => Ok(fitting),
        }
    }
}

/// "Next Friday" is never today. While this week has a Friday to come, people mean either.
fn next(weekday: Weekday, today: Date) -> Vec<Date> {
    let is_this_week = weekday.to_monday_zero_offset() > today.weekday().to_monday_zero_offset();
    let weeks = if is_this_week { 1..=2 } else { 1..=1 };
    weeks
        .filter_map(|nth| today.nth_weekday(nth, weekday).ok())
        .collect()
}
