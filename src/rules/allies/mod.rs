//! The Allies system: actions resolve at once, with dice and running timers.

pub(super) mod action;
pub(super) mod attack;
pub(super) mod effect;
mod growth;
pub mod odds;
pub mod plan;
pub mod pool;
pub mod uses;
pub(super) mod witness;
