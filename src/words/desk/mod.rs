//! What storytellers read.

pub mod audit;
pub mod card;
pub mod changes;
pub mod checkup;
pub mod city;
pub mod import;
pub mod reckoning;
pub mod story;
