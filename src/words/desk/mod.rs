//! What storytellers read.

mod amendment;
pub mod audit;
mod breach;
pub mod calendar;
pub mod card;
pub mod checkup;
pub mod city;
pub mod columns;
mod deed;
pub mod digest;
pub mod hosting;
pub mod import;
pub mod import_choices;
mod log;
pub mod mending;
pub mod news;
pub mod orders;
pub mod queue;
pub mod quill;
mod reckoning;
mod sheet;
pub mod story;
pub mod talk;
pub mod team;
mod title;
pub mod way_back;
pub mod writing;

pub use log::posts;
mod doubt;
