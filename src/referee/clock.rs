//! What time it is. A host's clock can be wrong, so it is checked against Discord's.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use jiff::{SignedDuration, Timestamp};

use super::lock;
use crate::rules::model::Time;

/// The two clocks disagree when they are further apart than this.
const TOLERANCE: SignedDuration = SignedDuration::from_mins(5);
/// Discord gives its time in whole seconds.
const PRECISION: SignedDuration = SignedDuration::from_secs(1);
/// How long Discord's time is carried forward before it is asked for again.
const SHELF_LIFE: Duration = Duration::from_secs(60);
/// How many interactions the least delay is taken from.
const DELAYS: usize = 256;

/// The system's clock by default. Only the sandbox makes a movable one.
#[derive(Clone, Default)]
pub struct Clock {
    state: Arc<Mutex<ClockState>>,
    /// How long the latest interactions seemed to take to arrive, of those that were in time. The
    /// least of these is how far the date on Discord's responses is from the one in its ids.
    delays: Arc<Mutex<VecDeque<SignedDuration>>>,
}

/// When an interaction came, against when Discord made it.
#[derive(Clone, Copy)]
pub struct Lateness {
    /// `None` if that cannot be told.
    delay: Option<SignedDuration>,
    least_delay: SignedDuration,
}

impl Lateness {
    /// How late it is, to within a second. `None` if that cannot be told.
    pub fn age(self) -> Option<Duration> {
        let age = self.delay? - self.least_delay;
        // Nothing comes from the future, so then it is our idea of the time that is wrong.
        (age > -2 * PRECISION).then(|| age.try_into().unwrap_or_default())
    }
}

#[derive(Clone, Copy, Default)]
enum ClockState {
    /// Discord has not given its time yet.
    #[default]
    Unchecked,
    Checked(Sample),
    Movable(Timestamp),
}

/// The two clocks at one moment. Discord's is never ahead of the truth.
#[derive(Clone, Copy)]
struct Sample {
    host: Timestamp,
    discord: Timestamp,
    taken: Instant,
}

impl Sample {
    /// Carried forward by the monotonic clock, which nobody can set.
    fn discord_now(&self) -> Timestamp {
        self.discord + self.taken.elapsed()
    }

    fn error(&self, host_now: Timestamp) -> Option<SignedDuration> {
        let error = host_now.duration_since(self.discord_now());
        (error.abs() > TOLERANCE).then_some(error)
    }

    fn now(&self, host_now: Timestamp) -> Timestamp {
        match self.error(host_now) {
            Some(_) => self.discord_now(),
            None => host_now,
        }
    }

    /// Whether the host's clock has been set since, or the machine has slept.
    fn is_upset(&self, host_now: Timestamp) -> bool {
        let expected = self.host + self.taken.elapsed();
        host_now.duration_since(expected).abs() > PRECISION
    }
}

impl Clock {
    pub fn movable(start: Timestamp) -> Self {
        Self {
            state: Arc::new(Mutex::new(ClockState::Movable(start))),
            delays: Arc::default(),
        }
    }

    fn state(&self) -> ClockState {
        *lock(&self.state)
    }

    /// The host's time or, while that is wrong, Discord's.
    pub fn now(&self) -> Timestamp {
        match self.state() {
            ClockState::Unchecked => Timestamp::now(),
            ClockState::Checked(reading) => reading.now(Timestamp::now()),
            ClockState::Movable(stopped) => stopped,
        }
    }

    pub fn time(&self) -> Time {
        Time(self.now().as_second())
    }

    /// Moves a movable clock.
    pub fn set(&self, to: Timestamp) {
        if let ClockState::Movable(stopped) = &mut *lock(&self.state) {
            *stopped = to;
        }
    }

    /// How far the host's clock is ahead of Discord's, if they disagree. Timers wait meanwhile.
    pub fn error(&self) -> Option<SignedDuration> {
        match self.state() {
            ClockState::Checked(reading) => reading.error(Timestamp::now()),
            ClockState::Unchecked | ClockState::Movable(_) => None,
        }
    }

    /// Whether it is time to ask Discord again.
    pub fn needs_checking(&self) -> bool {
        match self.state() {
            ClockState::Unchecked => true,
            ClockState::Movable(_) => false,
            ClockState::Checked(reading) => {
                let host_now = Timestamp::now();
                reading.taken.elapsed() > SHELF_LIFE
                    || reading.is_upset(host_now)
                    || reading.error(host_now).is_some()
            }
        }
    }

    /// Takes in the date on a response that has just come.
    pub fn hear_discord(&self, date: Timestamp, round_trip: Duration) {
        let mut state = lock(&self.state);
        let discord = match *state {
            ClockState::Movable(_) => return,
            ClockState::Unchecked => date,
            ClockState::Checked(earlier) => {
                // An earlier reading that fits this one is the more exact.
                let possible = date..date + PRECISION + round_trip;
                let carried = earlier.discord_now();
                if carried.duration_since(date).abs() > 2 * PRECISION {
                    // They were measured against a date that no longer holds.
                    lock(&self.delays).clear();
                }
                if possible.contains(&carried) {
                    carried
                } else {
                    date
                }
            }
        };
        *state = ClockState::Checked(Sample {
            host: Timestamp::now(),
            discord,
            taken: Instant::now(),
        });
    }

    /// Of an interaction that has just come.
    pub fn arrival(&self, made: Timestamp) -> Lateness {
        let discord_now = match self.state() {
            ClockState::Movable(_) => Some(made),
            ClockState::Unchecked => Some(Timestamp::now()),
            ClockState::Checked(reading) if reading.is_upset(Timestamp::now()) => None,
            ClockState::Checked(reading) => Some(reading.discord_now()),
        };
        Lateness {
            delay: discord_now.map(|now| now.duration_since(made)),
            least_delay: lock(&self.delays).iter().copied().min().unwrap_or_default(),
        }
    }

    /// Learns from an interaction that Discord had not failed.
    pub fn was_in_time(&self, arrival: Lateness) {
        let mut delays = lock(&self.delays);
        delays.truncate(DELAYS - 1);
        if let Some(delay) = arrival.delay {
            delays.push_front(delay);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const YEAR: SignedDuration = SignedDuration::from_hours(365 * 24);

    #[test]
    fn a_jump_of_the_hosts_clock_is_noticed_without_asking_discord() {
        let now = Timestamp::now();
        let reading = Sample {
            host: now,
            discord: now,
            taken: Instant::now(),
        };
        for jumped in [now + YEAR, now - YEAR] {
            assert!(reading.error(jumped).is_some() && reading.is_upset(jumped));
            assert!(reading.now(jumped).duration_since(now).abs() < TOLERANCE);
        }
        let drifted = now + SignedDuration::from_mins(2);
        assert_eq!(reading.error(drifted), None);
        assert_eq!(reading.now(drifted), drifted);
    }

    #[test]
    fn an_age_is_told_by_discords_clock() {
        let clock = Clock::default();
        let discord = Timestamp::now() + YEAR;
        clock.hear_discord(discord, Duration::ZERO);
        let age = clock.arrival(discord - SignedDuration::from_secs(8)).age();
        assert!((8..60).contains(&age.unwrap().as_secs()));
        assert_eq!(clock.arrival(discord + YEAR).age(), None);
    }
}
