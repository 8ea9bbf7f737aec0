//! Words and pictures, as plain messages that know nothing of Discord's API.

pub mod board;
pub mod desk;
pub mod help;
pub mod message;
pub mod player;
pub mod refusal;
pub mod suggest;
pub mod text;

use crate::rules::command::Caller;
use crate::rules::model::{CharacterId, Game, Time};

/// One character's affairs, opened by someone who may see them.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub game: &'a Game,
    pub caller: Caller,
    pub character: CharacterId,
    pub now: Time,
}

impl View<'_> {
    fn message(&self, title: impl Into<String>) -> message::Message {
        message::Message::new(message::Tone::Plain, title).about(&self.game.name(self.character))
    }
}
