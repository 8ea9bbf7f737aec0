//! Time (G3): the real clock, the game's clock that a pause stops, and the periods that budgets last for.

use std::ops::Add;

use jiff::civil::{Date, DateTime};
use jiff::tz::TimeZone;
use jiff::{Timestamp, ToSpan};
use serde::{Deserialize, Serialize};

use super::{Game, System};
use crate::rules::rulebook::Refresh;

pub const HOUR: i64 = 3_600;
pub const DAY: i64 = 24 * HOUR;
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

    pub fn date(self, zone: &TimeZone) -> Date {
        zone.to_datetime(self.timestamp()).date()
    }

    pub fn start_of(date: Date, zone: &TimeZone) -> Self {
        Self::local(date.at(0, 0, 0, 0), zone)
    }

    pub fn local(reading: DateTime, zone: &TimeZone) -> Self {
        Self(
            zone.to_timestamp(reading)
                .unwrap_or(Timestamp::MAX)
                .as_second(),
        )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pause {
    pub since: Option<Time>,
    /// Seconds spent in pauses that are over.
    pub total: i64,
    pub resumed: Time,
}

/// An Allies period or an Influence month.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Period {
    pub number: u32,
    /// The first day of the month that it is named after.
    pub month: Date,
    /// `None` under `refresh: manual`.
    pub ends: Option<Time>,
    pub stage: Stage,
}

impl Period {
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

/// How long before an Influence month locks its players are reminded.
pub const REMINDER: i64 = 3 * DAY;

pub fn month_after(month: Date) -> Date {
    month.first_of_month().saturating_add(1.month())
}

impl Game {
    pub fn zone(&self) -> TimeZone {
        TimeZone::get(&self.settings().zone).unwrap_or(TimeZone::UTC)
    }

    pub fn pause(&self) -> Pause {
        self.pauses.get(&()).copied().unwrap_or_default()
    }

    pub fn is_paused(&self) -> bool {
        self.pause().since.is_some()
    }

    pub fn game_time(&self, now: Time) -> GameTime {
        let pause = self.pause();
        GameTime(pause.since.unwrap_or(now).0 - pause.total)
    }

    /// When a moment of game time comes, if play goes on from `now` with no more pauses.
    pub fn real_time(&self, moment: GameTime, now: Time) -> Time {
        now + (moment.0 - self.game_time(now).0)
    }

    pub fn period(&self) -> Period {
        *self.periods.last().expect("set-up opens the first period")
    }

    /// I5: an Influence month locks at its end.
    pub fn is_locked(&self, now: Time) -> bool {
        self.system() == System::Influence
            && self.period().ends.is_some_and(|ends| ends <= now)
            && !self.is_paused()
    }

    /// The period that opens at `now`. An Influence month is `earliest`, or the current one if that is later.
    pub(super) fn period_from(&self, number: u32, earliest: Date, now: Time) -> Period {
        let zone = self.zone();
        let this_month = now.date(&zone).first_of_month();
        if self.system() == System::Allies {
            return Period {
                number,
                month: this_month,
                ends: self.refresh_after(now),
                stage: Stage::Open,
            };
        }
        let month = earliest.max(this_month);
        let ends = Time::start_of(month_after(month), &zone);
        let stage = if now + REMINDER < ends {
            Stage::Open
        } else {
            Stage::Reminded
        };
        Period {
            number,
            month,
            ends: Some(ends),
            stage,
        }
    }

    /// A3: the first refresh strictly after `now`.
    pub(super) fn refresh_after(&self, now: Time) -> Option<Time> {
        let zone = self.zone();
        let monday =
            |day: Date| day.saturating_sub(i64::from(day.weekday().to_monday_zero_offset()).days());
        let today = now.date(&zone);
        let next = match self.house_rules().refresh {
            Refresh::Manual => return None,
            Refresh::Monthly => month_after(today),
            Refresh::Weekly => monday(today).saturating_add(1.week()),
            Refresh::Fortnightly => {
                let weeks = monday(today)
                    .duration_since(monday(self.settings().founded.date(&zone)))
                    .as_secs()
                    / WEEK;
                monday(today).saturating_add((2 - weeks.rem_euclid(2)).weeks())
            }
        };
        Some(Time::start_of(next, &zone))
    }
}
