//! A limit on how fast one player can send commands, far above what a person can tap.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::referee::lock;

pub const PER_MINUTE: u32 = 90;

/// The sandbox's allows everything.
pub struct Throttle(Option<Mutex<Minute>>);

/// What each account has sent since the minute began.
struct Minute {
    began: Instant,
    sent: HashMap<u64, u32>,
}

impl Minute {
    fn starting(began: Instant) -> Self {
        Self {
            began,
            sent: HashMap::new(),
        }
    }
}

impl Throttle {
    pub fn new(enforced: bool) -> Self {
        Self(enforced.then(|| Mutex::new(Minute::starting(Instant::now()))))
    }

    /// Counts a command, and says whether it is within the limit.
    pub fn allows(&self, account: u64, now: Instant) -> bool {
        let Some(minute) = &self.0 else { return true };
        let mut minute = lock(minute);
        if now.duration_since(minute.began) >= Duration::from_secs(60) {
            *minute = Minute::starting(now);
        }
        let sent = minute.sent.entry(account).or_default();
        *sent += 1;
        *sent <= PER_MINUTE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_stops_only_its_sender_and_only_for_the_minute() {
        let throttle = Throttle::new(true);
        let now = Instant::now();
        assert_eq!(
            (0..200).filter(|_| throttle.allows(1, now)).count(),
            PER_MINUTE as usize
        );
        assert!(throttle.allows(2, now));
        assert!(throttle.allows(1, now + Duration::from_secs(60)));
    }
}
