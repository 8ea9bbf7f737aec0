//! Words and pictures, as plain messages that know nothing of Discord's API.

pub mod board;
pub mod casebook;
pub mod desk;
pub mod forms;
pub mod help;
pub mod house;
pub mod message;
pub mod player;
pub mod readers;
pub mod refusal;
pub mod suggest;
pub mod terms;
pub mod text;
