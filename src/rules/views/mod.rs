//! What each reader may look at. A player's screens are made from `Public` and `Dossier` alone.

mod affairs;
mod aftermath;
mod annals;
mod board;
mod cautions;
mod checkup;
#[cfg(test)]
mod contents;
mod digest;
mod dossier;
mod knowledge;
mod narrator;
mod orders;
mod public;
mod queue;
mod quote;
mod war;

pub use affairs::*;
pub use aftermath::*;
pub use annals::*;
pub use board::*;
pub use checkup::*;
#[cfg(test)]
pub use contents::*;
pub use digest::*;
pub use dossier::*;
pub use knowledge::*;
pub use narrator::*;
pub use public::*;
pub use queue::*;
pub use quote::*;
pub use war::*;
