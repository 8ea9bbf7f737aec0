//! `/help`, which starts from where the reader is, and `/rules`.

mod allies;
mod dark_epics;
mod influence;
mod manual;
mod primer;
pub mod rulebook;

use itertools::Itertools;
pub use manual::{Page, Parameter, command, commands};

use super::message::{Message, Tone};
use super::player::waiting;
use crate::intent::{Builder, Door, Form, Guide, Intent, Own, Who};
use crate::rules::command::{Command, Personal};
use crate::rules::model::{Authority, CharacterId, Named, System};
use crate::rules::views::Public;
use crate::words::desk::setup;
use crate::words::message::Choice;
use crate::words::player::home;
use crate::words::refusal;

const PLAYERS_COMMANDS: Guide = Guide::Commands {
    storytellers: false,
};
const STORYTELLERS_COMMANDS: Guide = Guide::Commands { storytellers: true };

/// The first page, which says what this reader should do next.
pub fn start(public: &Public) -> Message {
    let caller = public.caller();
    if !public.is_set_up() {
        return setup::greeting().button("Storytellers' commands", STORYTELLERS_COMMANDS);
    }
    let help = Message::new(Tone::Plain, "Catspaw")
        .line("I referee this chronicle's downtime politics. Only you can see what I tell you.");
    let mut help = for_a_player(help, public);
    if caller.is_storyteller() {
        let job = "`/desk` shows where the game stands and what waits for you, and leads to everything else.";
        help = help
            .section("You are a storyteller", [job])
            .button("Storytellers' commands", STORYTELLERS_COMMANDS);
    } else if caller.has(Authority::Narrator) {
        let job = "You write what comes of other players' successes, from your cards.";
        help = help.section("You are a narrator", [job]);
    }
    home::with_work(help, caller)
        .button("Commands", PLAYERS_COMMANDS)
        .button("Rules", Guide::Rules(None))
        // `/chronicle` may be hidden from a manager who is no storyteller.
        .when(caller.has(Authority::Manager), |help| {
            help.button("Set up", Door::SetUp)
        })
}

/// The first page in a DM, which belongs to no chronicle.
pub fn in_dm() -> Message {
    Message::new(Tone::Plain, "Catspaw")
        .line("I referee the secret downtime politics of Vampire chronicles.")
        .line("`/home` opens your character here, `/inbox` your mail, and `/ask` writes to the storytellers. `/privacy` says what I keep.")
}

/// For a command typed in a DM, by someone who has no part in any chronicle.
pub fn in_no_chronicle() -> Message {
    refusal::not_done(
        "You have no character yet. Start in your chronicle's server, with `/home` or the players' panel.",
    )
}

/// For one that could be meant for several, each by its server's name.
pub fn which_chronicle(chronicles: Vec<(String, Intent)>) -> Message {
    let choices = chronicles
        .into_iter()
        .map(|(server, intent)| Choice::new(server, "", intent));
    Message::new(Tone::Plain, "Which chronicle?").menu("Pick a server…", choices)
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
    if let Some(dossier) = public
        .dossier(None)
        .ok()
        .filter(|dossier| !dossier.is_retired())
    {
        let next = "`/home` shows what you have, and every move can be made from it by tapping.";
        return help
            .section(&format!("You play {}", dossier.name()), [how, next])
            .main_button("Home", Own::HOME.of(dossier.character()));
    }
    if public.caller().is_storyteller() {
        return help;
    }
    let requests = public.requests();
    if !requests.is_empty() {
        let next = "You will be told when they answer, and `/home` will then show what you can do.";
        let help = help.section("Your character is waiting for a storyteller", [how, next]);
        return waiting::buttons(waiting::list(help, &requests), &requests, Who::Active);
    }
    let next = "If the storytellers have your sheet, claim it. If not, create one in a form, or build one by menus.";
    let heading = if public.own_characters().next().is_some() {
        "You have no character in play"
    } else {
        "You have no character yet"
    };
    home::with_ways_in(help.section(heading, [next, how]))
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
