//! `/help`, which starts from where the reader is.

pub mod rulebook;

use itertools::Itertools;

use super::desk::card::Pile;
use super::message::{Choice, MENU, Message, Tone};
use super::player::forms::Form;
use crate::intent::{Desk, Guide, Intent, Own};
use crate::rules::command::{Caller, Command, Personal, Who};
use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{Game, Name, System, fold, nearest};

/// One command, as its own definition describes it.
#[derive(Clone, Debug)]
pub struct Page {
    /// Without its slash.
    pub name: String,
    pub summary: String,
    pub example: String,
    pub options: Vec<Setting>,
    pub system: Option<System>,
    pub storytellers: bool,
}

#[derive(Clone, Debug)]
pub struct Setting {
    pub name: String,
    pub meaning: String,
    pub required: bool,
}

impl Page {
    pub fn applies(&self, game: &Game) -> bool {
        !game.is_set_up() || self.system.is_none_or(|system| system == game.system())
    }
}

pub fn start(game: &Game, caller: Caller) -> Message {
    let help = Message::new(Tone::Plain, "Catspaw")
        .line("I referee this chronicle's downtime politics. Only you can see what I tell you.");
    if !game.is_set_up() {
        return Message::new(Tone::Plain, "Catspaw")
            .line("I referee the secret downtime politics of Vampire chronicles. There is no chronicle here yet.")
            .section(
                "To start one, with Manage Server",
                [
                    "1. Make a role for storytellers, and a private channel that only they and I can see.",
                    "2. Run `/chronicle setup`, choosing **allies** (dice, ruled at once) or **influence** (sealed \
                     orders, ruled monthly).",
                ],
            )
            .button("Storytellers' commands", Guide::Commands { storytellers: true, page: 0 });
    }
    let how = match game.system() {
        System::Allies => {
            "Your Allies give you **uses**, which come back with time. Spend them to act, or to Watch, Block, Trace \
             and Attack others. Results come at once."
        }
        System::Influence => {
            "Your Influence gives you **actions** each month. Spend them on sealed orders, which all resolve when the \
             month closes."
        }
    };
    let waiting = caller
        .person
        .is_some_and(|person| game.waiting(person).next().is_some());
    let help = match game.whose(caller, &Who::Active) {
        Ok(character) => help
            .section(
                &format!("You play {}", game.name(character)),
                [how, "`/me` shows what you have, and every move can be made from it by tapping."],
            )
            .main_button("Home", Own::HOME.of(character)),
        Err(_) if caller.storyteller => help,
        Err(_) if waiting => help.section(
            "Your character is waiting for a storyteller",
            [how, "You will be told when they answer. Then start with `/me`."],
        ),
        Err(_) => help
            .section(
                "You have no character yet",
                [
                    "If the storytellers have your sheet, ask for it with `/character claim`. If not, write one with \
                     `/character create`.",
                    how,
                ],
            )
            .main_button("Claim a character", Guide::Claim { page: 0 })
            .button("Create a character", Form::Create { typed: Vec::new() }),
    };
    let period = if game.system() == System::Allies {
        "`/st board` shows the city."
    } else {
        "`/st close` ends the month; `/st board` shows the city."
    };
    help.when(caller.storyteller, |it| {
        it.section(
            "You are a storyteller",
            [
                &format!("`/st queue` holds what needs you: {} now.", game.queue().count()),
                "`/st audit` shows all that has happened; `/st undo` and `/st set` put mistakes right.",
                period,
                "Give `character` to any player's command to act for anyone.",
            ],
        )
        .main_button("Queue", Desk::Queue { pile: Pile::Everything, after: None })
        .button("Storytellers' commands", Guide::Commands { storytellers: true, page: 0 })
    })
    .button("Commands", Guide::Commands { storytellers: false, page: 0 })
    .button("Rules", Guide::Rules(None))
}

/// Every name that could be typed, as whether a character is played is not a newcomer's to know.
pub fn claim(game: &Game, caller: Caller, page: usize) -> Message {
    let names = game
        .targets(caller)
        .map(|it| &it.name)
        .sorted()
        .collect_vec();
    let choice = |name: &&Name| {
        Choice::new(
            name.as_str(),
            "",
            Command::Personal(Personal::Claim(name.as_str().into())),
        )
    };
    Message::new(Tone::Plain, "Claim a character")
        .line("Pick yours, and a storyteller will confirm it. If they are not here, write a new sheet.")
        .menu("Choose…", names.iter().skip(page * MENU).map(choice))
        .turning(page, names.len().div_ceil(MENU), |page| Guide::Claim { page })
        .button("Create a character", Form::Create { typed: Vec::new() })
}

fn listing<'a>(title: String, pages: impl Iterator<Item = &'a Page> + Clone) -> Message {
    let open = |it: &Page| {
        Choice::new(
            format!("/{}", it.name),
            &it.summary,
            Guide::Help {
                command: Some(it.name.clone()),
            },
        )
    };
    Message::new(Tone::Plain, title)
        .lines(
            pages
                .clone()
                .map(|it| format!("`/{}` {}", it.name, it.summary)),
        )
        .menu("Read about a command…", pages.map(open))
}

pub fn commands(manual: &[Page], game: &Game, storytellers: bool, page: usize) -> Message {
    let listed = manual
        .iter()
        .filter(|it| it.storytellers == storytellers && it.applies(game));
    let listed = listed
        .sorted_by_key(|it| (it.name != "me", it.system.is_none() != storytellers))
        .collect_vec();
    let title = if storytellers {
        "Storytellers' commands"
    } else {
        "Commands"
    };
    listing(
        title.into(),
        listed.iter().copied().skip(page * MENU).take(MENU),
    )
    .turning(page, listed.len().div_ceil(MENU), |page| Guide::Commands {
        storytellers,
        page,
    })
}

pub fn command(manual: &[Page], typed: &str) -> Refused<Message> {
    let wanted = fold(typed.trim().trim_start_matches('/'));
    let family = manual.iter().filter(|page| {
        page.name
            .split_once(' ')
            .is_some_and(|(root, _)| root == wanted)
    });
    if family.clone().next().is_some() {
        return Ok(listing(format!("/{wanted}"), family));
    }
    let Some(page) = manual.iter().find(|page| page.name == wanted) else {
        let names = manual
            .iter()
            .map(|page| Name::new(&page.name))
            .collect_vec();
        return Err(Refusal::unknown(
            Noun::Topic,
            typed,
            nearest(&wanted, &names),
        ));
    };
    let option = |it: &Setting| {
        format!(
            "`{}`{}: {}",
            it.name,
            if it.required { "" } else { " (optional)" },
            it.meaning
        )
    };
    Ok(Message::new(Tone::Plain, format!("/{}", page.name))
        .line(&page.summary)
        .paragraph(page.options.iter().map(option))
        .section("Example", [&page.example])
        .button(
            "All commands",
            Intent::from(Guide::Commands {
                storytellers: page.storytellers,
                page: 0,
            }),
        ))
}
