//! What a ruling posts in the storytellers' log.

use super::{card, narrators, orders, reopening};
use crate::intent::{CardAction, Intent, Via};
use crate::rules::account::new_requests;
use crate::rules::facts::{Account, Change, Event};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Caller, Kind, Matter, OrderState, Request, Row, System};
use crate::rules::views::Card;
use crate::words::message::{Message, Post};
use crate::words::text::count;

/// The entry's own post, a card for each new request, and a stamp on each card that the entry
/// answered or reopened.
pub fn posts(ruling: &Ruling, account: &Account, story: &Message) -> Vec<Post> {
    let mut posts = if is_only_sealed(ruling, account) {
        summing_up(ruling)
    } else {
        of_entry(ruling, story)
    };
    let is_redo = ruling.kind == Kind::Redo;
    posts.extend(
        ruling
            .changes
            .iter()
            .filter_map(|change| stamp(change, is_redo)),
    );
    posts.extend(sightings(ruling));
    posts
}

/// Whether all that it did was to file, change or withdraw sealed orders in their time, with nothing
/// that a storyteller should read before the close.
fn is_only_sealed(ruling: &Ruling, account: &Account) -> bool {
    let game = &ruling.game;
    let is_sealed = |change: &Change| match change.row() {
        Row::Order(order) => matches!(order.state, OrderState::Sealed | OrderState::Withdrawn),
        Row::Request(request) => matches!(request.matter, Matter::Offer { .. }),
        _ => false,
    };
    (ruling.kind.is_move() || ruling.kind == Kind::Order)
        && game.system() == System::Influence
        && account.steps.is_empty()
        && ruling.changes.iter().all(is_sealed)
        && game.month_is_open(Caller::default(), ruling.at).is_ok()
}

/// A post at a cycle's first order, and then at about every half an order for each character.
fn summing_up(ruling: &Ruling) -> Vec<Post> {
    const LEAST_STEP: usize = 10;
    let game = &ruling.game;
    let step = LEAST_STEP.max(game.characters.count() / 2);
    let filed = game
        .orders
        .all()
        .filter(|order| order.period == game.period().number)
        .count();
    let is_new =
        |change: &&Change| change.before.is_none() && matches!(change.row(), Row::Order(_));
    let before = filed - ruling.changes.iter().filter(is_new).count();
    let is_due = before == 0 || before / step < filed / step;
    Vec::from_iter(is_due.then(|| orders::summed_up(game).into()))
}

/// The cards of what NPCs have noticed. Those of a close wait in the queue, as its others do.
fn sightings(ruling: &Ruling) -> Vec<Post> {
    let mut posts = Vec::new();
    for change in ruling
        .off_record
        .iter()
        .filter(|_| ruling.kind != Kind::Close)
    {
        if let (None, Some(Row::Request(card))) = (&change.before, &change.after)
            && matches!(card.matter, Matter::Noticed { .. })
        {
            let described = card::describe(&Card::of(&ruling.game, card), ruling.game.names());
            posts.push(with_buttons(card, described));
        }
    }
    posts
}

fn of_entry(ruling: &Ruling, story: &Message) -> Vec<Post> {
    if let Some(stamp) = narrators::take_stamp(ruling) {
        return vec![stamp];
    }
    // What a redo brings back has a card in the log already.
    let is_redo = ruling.kind == Kind::Redo;
    let requests: Vec<_> = new_requests(&ruling.changes).filter(|_| !is_redo).collect();
    let is_sheet = ruling
        .events
        .iter()
        .any(|event| matches!(event, Event::Titled(_)))
        && ruling.kind == Kind::Order;
    let is_one_action = !is_sheet && !matches!(ruling.kind, Kind::Close | Kind::Override);

    let mut posts = Vec::new();
    if let [only] = requests[..]
        && is_one_action
    {
        let notes = only.character.and_then(|id| ruling.game.notes_on(id));
        let mut post = story.clone().lines(notes.map(card::notes));
        if let Matter::UnderAttack { .. } = only.matter {
            post = post.line(card::DEFEND_AN_NPC);
        }
        posts.push(with_buttons(only, post));
    } else if ruling.kind == Kind::Close {
        posts.push(Post::Message(reopening::with_late_order(
            close_summary(ruling, story, &requests),
            &ruling.game,
        )));
    } else if ruling.kind == Kind::Lock {
        let sum = orders::summed_up(&ruling.game);
        posts.push(
            story
                .clone()
                .main_button("Close", Intent::Close(ruling.game.period().number))
                .followed_by(sum)
                .into(),
        );
    } else {
        posts.push(Post::Message(story.clone()));
        for request in requests {
            let described = card::describe(&Card::of(&ruling.game, request), ruling.game.names());
            posts.push(with_buttons(request, described));
        }
    }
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
            "📝 **{} to write**, from `/desk`.",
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
