//! The Allies system: actions resolve at once, with dice and running timers.

pub(super) mod action;
mod aim;
pub(super) mod attack;
mod block;
pub(super) mod brace;
mod caution;
mod clash;
pub(super) mod effect;
mod growth;
mod investigation;
pub mod lapse;
pub mod moment;
pub mod odds;
pub mod plan;
mod pool;
pub(super) mod share;
pub mod uses;
pub(super) mod witness;

use super::model::DAY;

/// G3: a day is 24 hours, whatever the clocks do.
fn seconds_in(days: u32) -> i64 {
    i64::from(days) * DAY
}
pub(super) mod again;
