//! The game: a state and a command in, a ruling out. Time and dice are arguments.

pub mod field;
pub mod ids;
pub mod name;
pub mod sheet;
