//! G3: when periods end, and what they are called.

use jiff::civil::{Date, Weekday};
use jiff::tz::TimeZone;
use jiff::{Span, ToSpan};
use serde::{Deserialize, Serialize};

use super::{DAY, Game, HOUR, Period, Stage, System, Time, WEEK};
use crate::rules::rulebook::{Deadline, Refresh};

/// What a period is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum PeriodName {
    /// A calendar month, by its first day.
    Month(Date),
    /// Any other period, by its last day.
    Ending(Date),
    /// One that has no end yet, by its first day.
    Begun(Date),
}

impl PeriodName {
    /// The day that it is named after.
    pub fn day(self) -> Date {
        match self {
            Self::Month(day) | Self::Ending(day) | Self::Begun(day) => day,
        }
    }
}

/// A month is stored as its bare first day.
impl From<PeriodName> for String {
    fn from(name: PeriodName) -> Self {
        match name {
            PeriodName::Month(day) => day.to_string(),
            PeriodName::Ending(day) => format!("..{day}"),
            PeriodName::Begun(day) => format!("{day}.."),
        }
    }
}

impl TryFrom<String> for PeriodName {
    type Error = jiff::Error;

    fn try_from(stored: String) -> Result<Self, jiff::Error> {
        match stored.split_once("..") {
            None => stored.parse().map(Self::Month),
            Some(("", last)) => last.parse().map(Self::Ending),
            Some((first, _)) => first.parse().map(Self::Begun),
        }
    }
}

/// Why a deadline may not be the one that was meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Surprise {
    /// It is within six hours.
    Soon,
    /// It is beyond two periods.
    Far,
}

impl Deadline {
    /// When the zone's clocks show it.
    pub fn moment(self, zone: &TimeZone) -> Time {
        match self.at {
            Some(at) => Time::local(self.day.to_datetime(at), zone),
            None => Time::start_of(self.day.saturating_add(1.day()), zone),
        }
    }

    /// The first of its series to come after a time. Each is counted from the deadline itself, at
    /// the same local time, so a short month ends on its last day and the next one is long again.
    fn first_after(self, time: Time, step: Span, zone: &TimeZone) -> Option<Time> {
        let days =
            (0..).map_while(|steps| self.day.checked_add(step.checked_mul(steps).ok()?).ok());
        let eve = time.date(zone).saturating_sub(1.day());
        days.filter(|day| *day >= eve)
            .map(|day| Self { day, ..self }.moment(zone))
            .find(|end| *end > time)
    }
}

impl Game {
    /// A3, I5: how often a period ends.
    pub fn cadence(&self) -> Refresh {
        match self.system() {
            System::Allies => self.rulebook().refresh,
            System::Influence => self.rulebook().influence.cycle,
        }
    }

    /// G3: the first end after a time. Ends follow from the deadline. With none set, they fall at
    /// midnight on the 1st, or as a Monday begins, counted in weeks from that of set-up.
    pub fn end_after(&self, time: Time) -> Option<Time> {
        let zone = self.zone();
        let deadline = self.rulebook().deadline;
        let founded = self.settings().founded.min(time).date(&zone);
        let (step, usual_day) = match self.cadence() {
            Refresh::Monthly => (1.month(), founded.first_of_month()),
            Refresh::Weeks(weeks) => (i64::from(weeks).weeks(), monday_of(founded)),
            Refresh::Nth(nth, weekday) => return self.named_day_after(time, nth, weekday),
            Refresh::Manual => return Some(deadline?.moment(&zone)).filter(|end| *end > time),
        };
        let usual = Deadline {
            day: usual_day,
            at: Some(jiff::civil::Time::midnight()),
        };
        deadline.unwrap_or(usual).first_after(time, step, &zone)
    }

    /// A named weekday ends at that day's end, or at the deadline's time of day. A deadline in
    /// the week before one has taken its place.
    fn named_day_after(&self, time: Time, nth: i8, weekday: Weekday) -> Option<Time> {
        let zone = self.zone();
        let deadline = self.rulebook().deadline;
        let passed = deadline.filter(|deadline| deadline.moment(&zone) <= time);
        let is_replaced =
            |day: &Date| passed.is_some_and(|passed| *day < passed.day.saturating_add(1.week()));
        let months = time.date(&zone).first_of_month().series(1.month());
        let days = months.map_while(|month| month.nth_weekday_of_month(nth, weekday).ok());
        let at = deadline.and_then(|deadline| deadline.at);
        days.filter(|day| !is_replaced(day))
            .map(|day| Deadline { day, at }.moment(&zone))
            .find(|end| *end > time)
    }

    /// Where the present period's end stood in the series, before anything moved it.
    pub(in crate::rules) fn planned_end(&self) -> Option<Time> {
        let period = self.period();
        match (self.system(), period.month) {
            // An older period has no note of its extension.
            (System::Influence, PeriodName::Month(first)) => Some(Time::start_of(
                first.saturating_add(1.month()),
                &self.zone(),
            )),
            _ => period.planned.or(period.ends),
        }
    }

    /// The end of the period that would follow this one, if this one were over at `over`.
    ///
    /// A3: uses next return at the next end. I5: a close is its cycle's, however early it comes.
    /// Either way, later ends keep to the series.
    pub fn end_of_next(&self, over: Time) -> Option<Time> {
        match (self.system(), self.planned_end()) {
            (System::Influence, Some(planned)) => self.end_after(planned.max(over)),
            _ => self.end_after(over),
        }
    }

    /// This period's end and those that follow it, as far as the calendar has any.
    pub fn coming_ends(&self, now: Time) -> impl Iterator<Item = Time> {
        let ends = self.period().ends;
        let next = ends.and_then(|ends| self.end_of_next(ends.max(now)));
        ends.into_iter()
            .chain(std::iter::successors(next, |end| self.end_after(*end)))
    }

    /// Whether a deadline is one to ask about. Periods that are not counted in weeks count as months.
    pub fn surprise_in(&self, ends: Time, now: Time) -> Option<Surprise> {
        let period = match self.cadence() {
            Refresh::Weeks(weeks) => i64::from(weeks) * WEEK,
            Refresh::Monthly | Refresh::Nth(..) | Refresh::Manual => 31 * DAY,
        };
        if ends < now + 6 * HOUR {
            Some(Surprise::Soon)
        } else {
            (ends > now + 2 * period).then_some(Surprise::Far)
        }
    }

    /// The period that follows this one, if this one is over at `now`.
    pub(in crate::rules) fn next_period(&self, now: Time) -> Period {
        self.period_until(self.period().number + 1, self.end_of_next(now), now)
    }

    /// A period that is open at `now`, with an end of the series. One that is not a calendar month
    /// is named by its end.
    pub(in crate::rules) fn period_until(
        &self,
        number: u32,
        ends: Option<Time>,
        now: Time,
    ) -> Period {
        let zone = self.zone();
        let month = match ends {
            None => PeriodName::Begun(now.date(&zone)),
            Some(ends) if self.rulebook().keeps_calendar_months(self.cadence()) => {
                PeriodName::Month(ends.last_day(&zone).first_of_month())
            }
            Some(ends) => PeriodName::Ending(ends.last_day(&zone)),
        };
        let last_day = ends.map_or(now.date(&zone), |ends| ends.last_day(&zone));
        let scheduled = self
            .periods
            .get(&number)
            .map(|period| period.calendar_month());
        Period {
            number,
            month,
            belongs_to: scheduled.or(Some(last_day.first_of_month())),
            ends,
            stage: ends.map_or(Stage::Open, |ends| Stage::with_time_left(now, ends)),
            planned: None,
        }
    }
}

/// The Monday that begins a day's week.
fn monday_of(day: Date) -> Date {
    let days_since = i64::from(day.weekday().to_monday_zero_offset());
    day.saturating_sub(days_since.days())
}
