//! What each reader may look at. A player's screens are made from `Public` and `Dossier` alone.

mod affairs;
mod board;
mod checkup;
#[cfg(test)]
mod contents;
mod dossier;
mod public;
mod queue;
mod quote;

pub use affairs::*;
pub use board::*;
pub use checkup::*;
#[cfg(test)]
pub use contents::*;
pub use dossier::*;
pub use public::*;
pub use queue::*;
pub use quote::*;
