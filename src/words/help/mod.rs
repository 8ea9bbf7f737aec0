//! `/help`, which starts from where the reader is, and `/rules`.

mod allies;
mod influence;
mod manual;
mod primer;
pub mod rulebook;

use itertools::Itertools;
pub use manual::{Page, Parameter, command, commands};

use super::desk::release;
use super::message::{Message, Tone};
use super::player::waiting;
use crate::intent::{Builder, Desk, Form, Guide, Own, Pile, Who};
use crate::rules::command::{Command, Personal};
use crate::rules::model::{Authority, CharacterId, Named, System};
use crate::rules::views::{Narrowing, Public};
use crate::words::message::Choice;

const PLAYERS_COMMANDS: Guide = Guide::Commands {
    storytellers: false,
};
const STORYTELLERS_COMMANDS: Guide = Guide::Commands { storytellers: true };

/// The first page, which says what this reader should do next.
pub fn start(public: &Public) -> Message {
    if !public.is_set_up() {
        return welcome();
    }
    let help = Message::new(Tone::Plain, "Catspaw")
        .line("I referee this chronicle's downtime politics. Only you can see what I tell you.");
    let mut help = for_a_player(help, public);
    if let Some(queued) = public.queue_length() {
        help = for_a_storyteller(help, public.system(), queued);
    }
    if public.caller().has(Authority::Narrator) && !public.caller().is_storyteller() {
        let job = "You write what comes of other players' successes, from your cards.";
        help = help
            .section("You are a narrator", [job])
            .button("My cards", Desk::Assignments(Narrowing::default(), None));
    }
    let help = release::with_count(help, public.held_count().unwrap_or(0));
    help.button("Commands", PLAYERS_COMMANDS)
        .button("Rules", Guide::Rules(None))
}

/// The first page, where there is no chronicle yet.
fn welcome() -> Message {
    let steps = [
        "1. Make a role for storytellers, and a private channel that only they and I can see.",
        "2. Run `/chronicle setup`, choosing **allies** (dice, ruled at once) or **influence** \
         (sealed orders, ruled together).",
    ];
    Message::new(Tone::Plain, "Catspaw")
        .line(
            "I referee the secret downtime politics of Vampire chronicles. There is no chronicle \
             here yet.",
        )
        .section("To start one, with Manage Server", steps)
        .button("Storytellers' commands", STORYTELLERS_COMMANDS)
}

fn how_to_play(system: System) -> &'static str {
    match system {
        System::Allies => {
            "Your Allies give you **uses**, which come back with time. Spend them to act, or to \
             Watch, Block, Trace and Attack others. Results come at once."
        }
        System::Influence => {
            "Your Influence gives you **actions**. Spend them on sealed orders, which all \
             resolve together at the close; then you have new ones."
        }
    }
}

fn for_a_player(help: Message, public: &Public) -> Message {
    let how = how_to_play(public.system());
    if let Ok(dossier) = public.dossier(None) {
        let next = "`/me` shows what you have, and every move can be made from it by tapping.";
        return help
            .section(&format!("You play {}", dossier.name()), [how, next])
            .main_button("Home", Own::HOME.of(dossier.character()));
    }
    if public.caller().is_storyteller() {
        return help;
    }
    let requests = public.requests();
    if !requests.is_empty() {
        let next = "You will be told when they answer, and `/me` will then show what you can do.";
        let help = help.section("Your character is waiting for a storyteller", [how, next]);
        return waiting::buttons(waiting::list(help, &requests), &requests, Who::Active);
    }
    let next = "If the storytellers have your sheet, ask for it with `/character claim`. If not, \
                write one with `/character create`, or build one by menus.";
    help.section("You have no character yet", [next, how])
        .main_button("Claim a character", Guide::Claim)
        .button("Create a character", Form::Create)
        .button("Build one by menus", Guide::Build(Builder::default()))
}

fn for_a_storyteller(help: Message, system: System, queued: usize) -> Message {
    let overview = match system {
        System::Allies => "`/st board` shows the city.",
        System::Influence => "`/st close` resolves the orders; `/st board` shows the city.",
    };
    let lines = [
        &format!("`/st queue` holds what needs you: {queued} now."),
        "`/st audit` shows all that has happened; `/st undo` and `/st set` put mistakes right.",
        overview,
        "Give `character` to any player's command to act for anyone.",
    ];
    help.section("You are a storyteller", lines)
        .main_button(
            "Queue",
            Desk::Queue {
                tray: Pile::Everything.into(),
                after: None,
            },
        )
        .button("Storytellers' commands", STORYTELLERS_COMMANDS)
}

/// Every name that could be typed, as whether a character is played is not a newcomer's to know.
pub fn claim(public: &Public) -> Message {
    let characters = public
        .targets()
        .sorted_by(|one, other| one.name.cmp(&other.name));
    let choice = |character: &Named<CharacterId>| {
        let claim = Command::Personal(Personal::Claim(character.id));
        Choice::new(character.plain(), "", claim)
    };
    Message::new(Tone::Plain, "Claim a character")
        .line(
            "Pick yours, and a storyteller will confirm it. If they are not here, write a new \
             sheet.",
        )
        .menu("Choose…", characters.as_slice().iter().map(choice))
        .button("Create a character", Form::Create)
        .button("Build one by menus", Guide::Build(Builder::default()))
}
