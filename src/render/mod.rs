//! Words and pictures, as plain messages that know nothing of Discord's API.

mod allies;
pub mod audit;
pub mod board;
pub mod card;
mod changes;
pub mod checkup;
pub mod city;
pub mod forms;
pub mod help;
pub mod home;
pub mod import;
pub mod inbox;
mod influence;
pub mod intent;
pub mod lists;
pub mod message;
pub mod notice;
pub mod odds;
pub mod privacy;
mod reckoning;
pub mod refusal;
pub mod rulebook;
pub mod story;
pub mod suggest;
pub mod tap;
pub mod text;

use crate::rules::calendar::Time;
use crate::rules::command::Asker;
use crate::rules::game::Game;
use crate::rules::ids::CharacterId;

/// One character's affairs, opened by someone who may see them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub game: &'a Game,
    pub asker: Asker,
    pub character: CharacterId,
    pub now: Time,
}

impl View<'_> {
    fn message(&self, title: impl Into<String>) -> message::Message {
        message::Message::new(message::Tone::Plain, title).about(&self.game.name(self.character))
    }
}
