//! Refusals of who is asking, and of when.

use crate::rules::model::{Name, System};

pub const NO_CHRONICLE: &str = "There is no chronicle here yet. Someone with Manage Server starts \
    one with `/chronicle setup`.";

pub fn other_system(played: System) -> String {
    let command = match played {
        System::Allies => "/allies",
        System::Influence => "/influence",
    };
    format!(
        "{} Use `{command}`, or start from `/me`.",
        wrong_system(played)
    )
}

pub fn other_desk(played: System) -> String {
    let instead = match played {
        System::Allies => "`/st refresh` ends a period",
        System::Influence => "`/st close` resolves the orders",
    };
    format!(
        "{} {instead} here; `/help` lists the rest.",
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
    "You have no character here yet. Use `/character claim` if the storytellers have \
         your sheet, or `/character create` if not."
        .into()
}

pub const NO_LONGER_YOURS: &str = "That is not one of your characters. `/me` shows yours.";

pub fn retired(name: &Name) -> String {
    format!("{name} is retired, and takes no more actions.")
}

pub const PAUSED: &str = "The chronicle is paused. Nothing moves until a storyteller uses \
    `/chronicle resume`.";

pub const GONE: &str = "That is no longer there. `/me` shows where you stand now.";

pub const YOURSELF: &str = "That needs another character: you cannot aim it at yourself.";

pub const SAME_PLAYER: &str =
    "One player's characters cannot lend to each other, or pass each other leads.";
