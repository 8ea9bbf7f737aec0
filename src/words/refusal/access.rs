//! Refusals of who is asking, and of when.

use crate::rules::model::{Name, System};

pub const NO_CHRONICLE: &str =
    "There is no chronicle here yet. Someone with Manage Server starts one from `/help`.";

pub fn other_system(played: System) -> String {
    format!("{} Start from `/home`.", wrong_system(played))
}

pub fn other_desk(played: System) -> String {
    format!(
        "{} `/desk` has all that this one uses.",
        wrong_system(played)
    )
}

fn wrong_system(played: System) -> String {
    let other = match played {
        System::Allies => System::Influence,
        System::Influence => System::Allies,
    };
    format!("This chronicle plays {played}, and that belongs to {other}.")
}

pub const STORYTELLERS_ONLY: &str = "That is for storytellers. `/help` shows what you can do.";

pub const MANAGERS_ONLY: &str = "Setting up a chronicle, or changing its role or log, takes the \
    Manage Server permission.";

pub fn no_character(storyteller: bool) -> String {
    if storyteller {
        return "You have no character of your own. Name one with the `character` option.".into();
    }
    "You have no character here yet. `/home` can claim one, or create one.".into()
}

pub const NO_LONGER_YOURS: &str = "That is not one of your characters. `/home` shows yours.";

pub fn retired(name: &Name) -> String {
    format!("{name} is retired, and takes no more actions.")
}

pub const PAUSED: &str = "The chronicle is paused. Nothing moves until a storyteller resumes it.";
pub const GONE: &str = "That is no longer there. `/home` shows where you stand now.";

pub const YOURSELF: &str = "That needs another character: you cannot aim it at yourself.";

pub const SAME_PLAYER: &str =
    "One player's characters cannot lend to each other, or pass each other leads.";
