//! What time it is.

use std::sync::{Arc, Mutex};

use jiff::Timestamp;

use super::lock;
use crate::rules::model::Time;

/// The system's clock by default. Only the sandbox makes a movable one.
#[derive(Clone, Default)]
pub struct Clock(Option<Arc<Mutex<Timestamp>>>);

impl Clock {
    pub fn movable(start: Timestamp) -> Self {
        Self(Some(Arc::new(Mutex::new(start))))
    }

    pub fn now(&self) -> Timestamp {
        self.0
            .as_deref()
            .map_or_else(Timestamp::now, |stopped| *lock(stopped))
    }

    pub fn time(&self) -> Time {
        Time(self.now().as_second())
    }

    pub fn set(&self, to: Timestamp) {
        if let Some(stopped) = &self.0 {
            *lock(stopped) = to;
        }
    }
}
