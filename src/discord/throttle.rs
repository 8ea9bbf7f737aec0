//! Limits on how often one player or one server can do something, far above what a person can tap.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::referee::lock;

pub const PER_MINUTE: u32 = 90;
/// The courier leaves this many of the requests that Discord allows in a second.
const LOOKUPS_PER_SECOND: u32 = 4;

/// One that is not enforced allows everything.
pub struct Throttle {
    most: u32,
    within: Duration,
    window: Option<Mutex<Window>>,
}

/// What each has done since it began.
struct Window {
    began: Instant,
    counts: HashMap<u64, u32>,
}

impl Window {
    fn starting(began: Instant) -> Self {
        Self {
            began,
            counts: HashMap::new(),
        }
    }
}

impl Throttle {
    /// For an account's commands.
    pub fn of_commands(enforced: bool) -> Self {
        Self::new(PER_MINUTE, Duration::from_secs(60), enforced)
    }

    /// For asking Discord after a server's members, where the answer can be done without.
    pub fn of_lookups(enforced: bool) -> Self {
        Self::new(LOOKUPS_PER_SECOND, Duration::from_secs(1), enforced)
    }

    fn new(most: u32, within: Duration, enforced: bool) -> Self {
        let window = enforced.then(|| Mutex::new(Window::starting(Instant::now())));
        Self {
            most,
            within,
            window,
        }
    }

    /// Counts one more, and says whether it is within the limit.
    pub fn allows(&self, whose: u64, now: Instant) -> bool {
        let Some(window) = &self.window else {
            return true;
        };
        let mut window = lock(window);
        if now.duration_since(window.began) >= self.within {
            *window = Window::starting(now);
        }
        let count = window.counts.entry(whose).or_default();
        *count += 1;
        *count <= self.most
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_server_has_a_whole_replys_lookups_each_second() {
        let throttle = Throttle::of_lookups(true);
        let now = Instant::now();
        assert_eq!((0..300).filter(|_| throttle.allows(1, now)).count(), 4);
        assert!(throttle.allows(2, now));
        assert!(throttle.allows(1, now + Duration::from_secs(1)));
    }

    #[test]
    fn a_flood_stops_only_its_sender_and_only_for_the_minute() {
        let throttle = Throttle::of_commands(true);
        let now = Instant::now();
        assert_eq!(
            (0..200).filter(|_| throttle.allows(1, now)).count(),
            PER_MINUTE as usize
        );
        assert!(throttle.allows(2, now));
        assert!(throttle.allows(1, now + Duration::from_secs(60)));
    }
}
