//! What storytellers read.

pub mod account;
pub(super) mod amendment;
pub mod audit;
mod breach;
pub mod calendar;
pub mod card;
pub mod checkup;
pub mod choose;
pub mod city;
pub mod columns;
pub mod corrections;
mod deed;
pub mod digest;
pub mod export;
pub mod hosting;
pub mod import;
pub mod import_choices;
mod log;
pub mod narrators;
pub mod news;
pub mod next_steps;
pub mod orders;
pub mod play_changes;
pub mod queue;
mod reckoning;
pub mod release;
pub mod reopening;
mod sheet;
pub mod talk;
mod title;
pub mod writing;

pub use log::posts;
mod doubt;
