//! Conversations as storytellers read them: on cards, in the log and in the audit.

use crate::intent::Via;
use crate::rules::facts::Audience;
use crate::rules::ledger::Ruling;
use crate::rules::model::{Conversation, Game, Kind, Names, Request, Row, Speaker, Speech};
use crate::rules::views::Card;
use crate::words::message::{Message, Post, Tone};
use crate::words::player::talk::captioned;
use crate::words::text::{length, moment, person, quote, rich_quote};

/// How much of a conversation its card shows, beyond the newest message.
const SHOWN: usize = 2_000;

/// Whom a conversation is with.
pub fn party(with: Audience, names: Names) -> String {
    match with {
        Audience::Character(character) => names.character(character).to_string(),
        Audience::Person(asker) => person(asker),
    }
}

/// A storyteller's words keep their formatting. A player's stay text.
pub fn quoted(speaker: Speaker, text: &str) -> String {
    match speaker {
        Speaker::Player => quote(text),
        Speaker::Storyteller => rich_quote(text),
    }
}

/// One message, under who wrote it and when.
pub fn speech(speech: &Speech, with: &str) -> String {
    let who = match (speech.speaker, speech.author) {
        (Speaker::Player, _) => format!("**{with}**"),
        (Speaker::Storyteller, Some(author)) => format!("**{}** to {with}", person(author)),
        (Speaker::Storyteller, None) => format!("**A storyteller** to {with}"),
    };
    let words = quoted(speech.speaker, &speech.text);
    format!("{who} · {}\n{words}", moment(speech.at))
}

/// The newest messages that fit on a card, and whose turn it is.
pub fn exchange(conversation: &Conversation, with: Audience, names: Names) -> Vec<String> {
    let with = party(with, names);
    let mut lines = Vec::new();
    let mut used = 0;
    for message in conversation.speeches.iter().rev() {
        let line = speech(message, &with);
        used += length(&line);
        if used > SHOWN && !lines.is_empty() {
            lines.push("Earlier messages are in the audit.".into());
            break;
        }
        lines.push(line);
    }
    lines.reverse();
    if conversation.waits_for_player() {
        lines.push(format!("⏳ Waiting for {with} to reply."));
    }
    lines
}

/// The card of a conversation.
pub fn card(request: &Request, conversation: &Conversation, names: Names) -> Message {
    let with = request.audience();
    let title = format!("Question · {}", party(with, names));
    Message::new(
        Tone::Alert,
        captioned(&title, &conversation.concern.caption),
    )
    .lines(exchange(conversation, with, names))
}

/// The same for the log, with its buttons.
pub fn posted_card(request: &Request, game: &Game) -> Message {
    Message {
        buttons: super::card::buttons(request, Via::Alone),
        ..super::card::describe(&Card::of(game, request), game.names())
    }
}

/// The conversation that a ruling added to, as it now stands.
pub fn continued(ruling: &Ruling) -> Option<(&Request, &Conversation)> {
    if ruling.kind != Kind::Talk {
        return None;
    }
    ruling
        .off_record
        .iter()
        .find_map(|change| match &change.after {
            Some(Row::Request(request)) => Some((request, request.conversation()?)),
            _ => None,
        })
}

/// Takes the buttons off the log's card of each conversation that a ruling ended.
pub fn stamps(ruling: &Ruling) -> Vec<Post> {
    let line = match ruling.caller.person {
        Some(by) if ruling.kind == Kind::Talk && continued(ruling).is_none() => {
            format!("✅ Done by {}.", person(by))
        }
        _ => "✅ Done.".into(),
    };
    let mut stamps = Vec::new();
    for change in &ruling.off_record {
        if let (Some(Row::Request(ended)), None) = (&change.before, &change.after) {
            stamps.push(Post::Stamp {
                request: ended.id,
                line: line.clone(),
                buttons: Vec::new(),
            });
        }
    }
    stamps
}
