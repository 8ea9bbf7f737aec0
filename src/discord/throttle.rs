//! A limit on how fast one player can send commands, far above what a person can tap.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use crate::referee::lock;

pub const PER_MINUTE: u32 = 90;

/// The start of this minute, and what each account has sent in it. The sandbox has none.
pub struct Throttle(Option<Mutex<(Instant, HashMap<u64, u32>)>>);

impl Throttle {
    pub fn new(enforced: bool) -> Self {
        Self(enforced.then(|| Mutex::new((Instant::now(), HashMap::new()))))
    }

    pub fn allows(&self, account: u64, now: Instant) -> bool {
        let Some(minute) = &self.0 else { return true };
        let (began, sent) = &mut *lock(minute);
        if now.duration_since(*began) >= Duration::from_secs(60) {
            (*began, *sent) = (now, HashMap::new());
        }
        let sent = sent.entry(account).or_default();
        *sent += 1;
        *sent <= PER_MINUTE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flood_stops_only_its_sender_and_only_for_the_minute() {
        let (throttle, now) = (Throttle::new(true), Instant::now());
        assert_eq!(
            (0..200).filter(|_| throttle.allows(1, now)).count(),
            PER_MINUTE as usize
        );
        assert!(throttle.allows(2, now));
        assert!(throttle.allows(1, now + Duration::from_secs(60)));
    }
}
