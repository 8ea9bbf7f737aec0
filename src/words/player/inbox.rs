//! `/inbox`, and what a DM says to someone who wants less.

use crate::intent::{Intent, Own};
use crate::rules::command::{Command, Play, Who};
use crate::rules::model::{Game, Name, Time};
use crate::words::message::{Choice, Message, PAGE, Tone};
use crate::words::text::{count, length, moment, plain, some_of};

/// The most messages on a page.
pub const SHOWN: usize = 5;

pub struct Letter<'a> {
    pub at: Time,
    pub unread: bool,
    pub undone: bool,
    pub message: &'a Message,
}

/// As many of the letters as fit, and how many that was. There is an older page if any is left over.
pub fn page(game: &Game, who: &Who, letters: &[Letter], skip: u32) -> (Message, usize) {
    let mut page = Message::new(Tone::Plain, "Inbox");
    let mut shown = 0;
    for Letter {
        at,
        unread,
        undone,
        message,
    } in letters.iter().take(SHOWN)
    {
        let letter = format!(
            "{}**{}** · {}{}\n{}",
            if *unread { "🆕 " } else { "" },
            message.title,
            moment(*at),
            if *undone { " · **since undone**" } else { "" },
            message.body.replace("\n\n", "\n")
        );
        if shown > 0 && length(&page.body) + length(&letter) > PAGE {
            break;
        }
        page = page.paragraph([letter]);
        shown += 1;
    }
    // A notice's own buttons come along, so that closed DMs lose nothing.
    let choices = letters[..shown]
        .iter()
        .filter(|it| !it.undone && !is_closed_offer(game, it.message))
        .flat_map(|Letter { message, .. }| {
            let title = plain(&message.title, &jiff::tz::TimeZone::UTC);
            let buttons = message
                .buttons
                .iter()
                .map(move |it| Choice::new(&it.label, &title, it.intent.clone()));
            buttons.chain(message.menu.iter().flat_map(|menu| menu.choices.clone()))
        });
    let turn = |skip| Intent::Own(who.clone(), Own::Inbox { skip });
    let page = page
        .line(if letters.is_empty() {
            "Nothing yet. Results, reports and storytellers' answers are kept here."
        } else {
            ""
        })
        .menu("Act on a message…", choices)
        .when(skip > 0, |it| it.button("Newest", turn(0)))
        .when(letters.len() > shown, |it| {
            it.button("Older", turn(skip + shown as u32))
        });
    (page, shown)
}

fn is_closed_offer(game: &Game, message: &Message) -> bool {
    message.buttons.iter().any(|button| match button.intent {
        Intent::Do(Command::Play {
            who: Who::Id(character),
            play: Play::DropOffer(offer),
        }) => game.open_offer(character, offer).is_err(),
        _ => false,
    })
}

pub fn knock(about: &str) -> Message {
    Message {
        about: about.into(),
        ..Message::new(Tone::Alert, "You have mail")
    }
    .line("Read it with `/inbox` in the server.")
}

/// `others` are the reader's other characters who have mail.
pub fn reminders(unread: u32, others: &[&Name]) -> Vec<String> {
    let own = format!(
        "📬 You have {} in `/inbox`.",
        count(unread, "unread message")
    );
    let theirs = format!(
        "📬 There is mail for {}: give `/inbox` a `character`.",
        some_of(others, 1)
    );
    (unread > 0)
        .then_some(own)
        .into_iter()
        .chain((!others.is_empty()).then_some(theirs))
        .collect()
}
