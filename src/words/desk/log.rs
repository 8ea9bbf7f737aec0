//! What a ruling posts in the storytellers' log.

use super::{card, narrators, reopening};
use crate::intent::{CardAction, Via};
use crate::rules::account::new_requests;
use crate::rules::facts::Change;
use crate::rules::ledger::Ruling;
use crate::rules::model::{Kind, Matter, Request, Row, System};
use crate::rules::views::Card;
use crate::words::message::{Message, Post};
use crate::words::text::count;

/// The entry's own post, a card for each new request, and a stamp on each card that the entry
/// answered or reopened.
pub fn posts(ruling: &Ruling, story: &Message) -> Vec<Post> {
    // Players' unspent uses ask nothing of a storyteller.
    if ruling.kind == Kind::Reminder && ruling.game.system() == System::Allies {
        return Vec::new();
    }
    if let Some(stamp) = narrators::take_stamp(ruling) {
        return vec![stamp];
    }
    // What a redo brings back has a card in the log already.
    let is_redo = ruling.kind == Kind::Redo;
    let requests: Vec<_> = new_requests(&ruling.changes).filter(|_| !is_redo).collect();
    let is_one_action = !matches!(ruling.kind, Kind::Close | Kind::Override);

    let mut posts = Vec::new();
    if let [only] = requests[..]
        && is_one_action
    {
        let mut post = story.clone();
        if let Matter::UnderAttack { .. } = only.matter {
            post = post.line(card::DEFEND_AN_NPC);
        }
        posts.push(with_buttons(only, post));
    } else if ruling.kind == Kind::Close {
        posts.push(Post::Message(reopening::with_late_order(
            close_summary(ruling, story, &requests),
            &ruling.game,
        )));
    } else {
        posts.push(Post::Message(story.clone()));
        for request in requests {
            let described = card::describe(&Card::of(&ruling.game, request), ruling.game.names());
            posts.push(with_buttons(request, described));
        }
    }
    posts.extend(
        ruling
            .changes
            .iter()
            .filter_map(|change| stamp(change, is_redo)),
    );
    posts
}

/// A close is one post, however many cards it makes. The first is shown, for Narrate to open.
fn close_summary(ruling: &Ruling, story: &Message, cards: &[&Request]) -> Message {
    let waiting: Vec<_> = cards.iter().filter(|card| card.is_queued()).collect();
    let Some(first) = waiting.first() else {
        return story.clone();
    };
    let described = card::describe(&Card::of(&ruling.game, first), ruling.game.names());
    let narrate = card::button(first, Via::Alone, "Narrate", CardAction::Begin);
    let summary = Message {
        body: format!(
            "📝 **{} to write**, in `/st queue`.",
            count(waiting.len(), "outcome")
        ),
        buttons: vec![narrate],
        ..story.clone()
    };
    summary
        .section(&described.title, [&described.body])
        .paragraph([&story.body])
}

fn with_buttons(request: &Request, message: Message) -> Post {
    let buttons = card::buttons(request, Via::Alone);
    Post::Card(request.id, Message { buttons, ..message })
}

fn stamp(change: &Change, is_redo: bool) -> Option<Post> {
    match (&change.before, &change.after) {
        (Some(Row::Request(was)), None) => Some(card::stamp(was.id, None)),
        (before, Some(Row::Request(is))) if before.is_some() || is_redo => {
            Some(card::stamp(is.id, Some(is)))
        }
        _ => None,
    }
}
