//! The commands, as their own definitions describe them.

use itertools::Itertools;

use crate::intent::Guide;
use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{Authority, Name, System, fold, nearest};
use crate::words::message::{Choice, Message, Tone};

/// One command.
#[derive(Clone, Debug, PartialEq)]
pub struct Page {
    /// Without its slash.
    pub name: String,
    pub summary: String,
    pub example: String,
    pub options: Vec<Parameter>,
    /// `None` if both systems have it.
    pub system: Option<System>,
    pub authority: Authority,
    /// Whether it also works in the bot's DM.
    pub is_anywhere: bool,
}

/// One option of a command.
#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: String,
    pub meaning: String,
    pub required: bool,
}

impl Page {
    /// Whether it is of use in a chronicle of this system. Before set-up, everything may be.
    pub fn applies(&self, played: Option<System>) -> bool {
        played.is_none() || self.system.is_none() || self.system == played
    }

    fn is_for_storytellers(&self) -> bool {
        self.authority != Authority::Anyone
    }

    fn is_under(&self, root: &str) -> bool {
        self.name
            .split_once(' ')
            .is_some_and(|(first, _)| first == root)
    }
}

fn listing(title: &str, pages: &[&Page]) -> Message {
    let choices = pages.iter().map(|page| {
        let command = Some(page.name.clone());
        Choice::new(
            format!("/{}", page.name),
            &page.summary,
            Guide::Help { command },
        )
        .listed_as(format!("`/{}` {}", page.name, page.summary))
    });
    Message::new(Tone::Plain, title).menu("Read about a command…", choices)
}

/// The players' commands, or the storytellers'.
pub fn commands(
    manual: &[Page],
    played: Option<System>,
    storytellers: bool,
    in_dm: bool,
) -> Message {
    // A player wants `/home` and then their system's moves; a storyteller, the general ones first.
    let order = |command: &&Page| {
        (
            command.name != "home" && command.name != "desk",
            command.system.is_none() != storytellers,
        )
    };
    let listed = manual
        .iter()
        .filter(|command| command.is_for_storytellers() == storytellers && command.applies(played))
        .filter(|command| command.is_anywhere || !in_dm)
        .sorted_by_key(order);

    let title = if storytellers {
        "Storytellers' commands"
    } else {
        "Commands"
    };
    listing(title, listed.as_slice())
}

/// The page of one command, or the list of a family such as `/allies`.
pub fn command(manual: &[Page], typed: &str) -> Refused<Message> {
    let wanted = fold(typed.trim().trim_start_matches('/'));
    let family = manual
        .iter()
        .filter(|page| page.is_under(&wanted))
        .collect_vec();
    if !family.is_empty() {
        return Ok(listing(&format!("/{wanted}"), &family));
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
    let all = Guide::Commands {
        storytellers: page.is_for_storytellers(),
    };
    Ok(Message::new(Tone::Plain, format!("/{}", page.name))
        .line(&page.summary)
        .paragraph(page.options.iter().map(parameter))
        .section("Example", [&page.example])
        .button("All commands", all))
}

fn parameter(
    Parameter {
        name,
        meaning,
        required,
    }: &Parameter,
) -> String {
    let optional = if *required { "" } else { " (optional)" };
    format!("`{name}`{optional}: {meaning}")
}
