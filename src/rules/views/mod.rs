//! What each reader may look at. A player's screens are made from `Public` and `Dossier` alone.

mod affairs;
mod aftermath;
mod board;
mod cautions;
mod checkup;
#[cfg(test)]
mod contents;
mod dossier;
mod knowledge;
mod orders;
mod public;
mod queue;
mod quote;

pub use affairs::*;
pub use aftermath::*;
pub use board::*;
pub use checkup::*;
#[cfg(test)]
pub use contents::*;
pub use dossier::*;
pub use knowledge::*;
pub use public::*;
pub use queue::*;
pub use quote::*;
