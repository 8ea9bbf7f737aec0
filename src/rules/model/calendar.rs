//! Time (G3): the real clock, the game's clock that a pause stops, and the periods that budgets
//! last for.

use std::ops::Add;

use jiff::Timestamp;
use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Game, PeriodName, System};

/// In seconds, as are `DAY` and `WEEK`.
pub const HOUR: i64 = 3_600;
/// G3: always 24 hours, whatever the clocks do.
pub const DAY: i64 = 24 * HOUR;
/// G3: always 168 hours.
pub const WEEK: i64 = 7 * DAY;

/// Seconds since 1970.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Time(pub i64);

/// Real time less all that the chronicle has spent paused. Effects end by this clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct GameTime(pub i64);

impl Add<i64> for Time {
    type Output = Self;
    fn add(self, seconds: i64) -> Self {
        Self(self.0 + seconds)
    }
}

impl Add<i64> for GameTime {
    type Output = Self;
    fn add(self, seconds: i64) -> Self {
        Self(self.0 + seconds)
    }
}

impl Time {
    pub fn timestamp(self) -> Timestamp {
        Timestamp::from_second(self.0).unwrap_or(Timestamp::MAX)
    }

    /// The day that it falls on.
    pub fn date(self, zone: &TimeZone) -> Date {
        zone.to_datetime(self.timestamp()).date()
    }

    /// The last day of something that ends at this time. Midnight ends the day before.
    pub fn last_day(self, zone: &TimeZone) -> Date {
        (self + -1).date(zone)
    }

    /// The first moment of a day.
    pub fn start_of(date: Date, zone: &TimeZone) -> Self {
        Self::local(date.at(0, 0, 0, 0), zone)
    }

    /// When a zone's clocks read so.
    pub fn local(reading: DateTime, zone: &TimeZone) -> Self {
        Self(
            zone.to_timestamp(reading)
                .unwrap_or(Timestamp::MAX)
                .as_second(),
        )
    }
}

/// G3: the time that the chronicle has stood still.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    /// `None` while play goes on.
    pub since: Option<Time>,
    /// Seconds spent in pauses that are over.
    pub total: i64,
    /// When the last pause ended.
    pub resumed: Time,
}

/// An Allies period or an Influence cycle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub number: u32,
    /// What it is called, which is not always a month.
    pub month: PeriodName,
    /// `None` where only a storyteller ends it.
    pub ends: Option<Time>,
    pub stage: Stage,
    /// The end that it had before a pause or an extension moved it.
    #[serde(default)]
    pub planned: Option<Time>,
    /// The first day of its `calendar_month`. An older record does not say.
    #[serde(default)]
    pub belongs_to: Option<Date>,
}

impl Period {
    /// I4: the month of its last minute as first scheduled or, if it opened with no end, of its first.
    pub fn calendar_month(&self) -> Date {
        self.belongs_to.unwrap_or(self.month.day().first_of_month())
    }

    /// When spent uses return by themselves, if they will.
    pub fn returns(&self) -> Option<Time> {
        self.ends.filter(|_| self.stage != Stage::Waiting)
    }
}

/// How far the timer has taken a period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Open,
    Reminded,
    /// Only a storyteller ends it now.
    Waiting,
}

impl Stage {
    /// A period that is already in its last days gets no reminder.
    pub fn with_time_left(now: Time, ends: Time) -> Self {
        if now + REMINDER < ends {
            Self::Open
        } else {
            Self::Reminded
        }
    }
}

/// How long before an Influence month locks its players are reminded.
pub const REMINDER: i64 = 3 * DAY;

impl Game {
    /// G3: months follow the chronicle's time zone.
    pub fn zone(&self) -> TimeZone {
        TimeZone::get(&self.settings().zone).unwrap_or(TimeZone::UTC)
    }

    pub fn pause(&self) -> Pause {
        self.pauses.get(&()).copied().unwrap_or_default()
    }

    pub fn is_paused(&self) -> bool {
        self.pause().since.is_some()
    }

    /// G3: no timer runs in a pause.
    pub fn game_time(&self, now: Time) -> GameTime {
        let pause = self.pause();
        GameTime(pause.since.unwrap_or(now).0 - pause.total)
    }

    /// When a moment of game time comes, if play goes on from `now` with no more pauses.
    pub fn real_time(&self, moment: GameTime, now: Time) -> Time {
        now + (moment.0 - self.game_time(now).0)
    }

    /// The period in play.
    pub fn period(&self) -> Period {
        *self.periods.last().expect("set-up opens the first period")
    }

    /// I5: an Influence month locks at its end. G3: no period ends in a pause.
    pub fn is_locked(&self, now: Time) -> bool {
        let has_ended = self.period().ends.is_some_and(|ends| ends <= now);
        self.system() == System::Influence && has_ended && !self.is_paused()
    }
}
