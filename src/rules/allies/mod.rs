//! The Allies system: actions resolve at once, with dice and running timers.

pub mod act;
pub(super) mod action;
pub(super) mod attack;
pub mod dice;
pub(super) mod effect;
mod growth;
pub mod odds;
pub mod plan;
pub mod pool;
pub mod records;
pub mod result;
pub mod uses;
pub(super) mod witness;
