//! What storytellers read.

mod amendment;
pub mod audit;
mod breach;
pub mod card;
pub mod checkup;
pub mod city;
mod deed;
pub mod hosting;
pub mod import;
mod log;
mod reckoning;
mod sheet;
pub mod story;
mod title;

pub use log::posts;
