//! A test for each clause of the rules, named after it. Each calls the rules directly, and reads
//! facts rather than words.

mod allies;
mod calendar;
mod desk;
mod general;
mod influence;
mod months;
mod narrators;
pub(crate) mod random;
mod refusals;
mod rulebooks;
mod sizes;
mod story;
pub(crate) mod table;
pub(crate) mod twins;
mod waiting;
