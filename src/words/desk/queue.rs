//! `/st queue`: one card at a time, with the way to any other.

use super::amendment::request_line;
use super::{account, card, checkup};
use crate::intent::{CardAction, Desk, Intent, Via};
use crate::rules;
use crate::rules::desk::{Task, Written};
use crate::rules::facts::Account;
use crate::rules::model::{Matter, Names, Request, RequestId};
use crate::rules::views::{Card, Pile, Queue, Stall, Tray};
use crate::words::message::{Choice, Message, Tone, Weight};
use crate::words::text::{clip, count, label, relative};

/// One card, and whatever else waits for a storyteller.
pub fn queue(queue: &Queue, stalled: &[Stall], names: Names) -> Message {
    let screen = open_card(queue, names).unwrap_or_else(|| empty_tray(queue));
    let stalls = stalled.iter().map(|stall| checkup::stall(stall, names));
    screen.section("Also waiting for you", stalls)
}

/// The next card, if there is one, under a word on what became of the last.
pub fn after(done: &Account, queue: &Queue, names: Names) -> Option<Message> {
    let mut next = open_card(queue, names)?;
    let title = std::mem::replace(&mut next.title, account::title(&done.headline));
    let body = std::mem::take(&mut next.body);
    let next = next.lines(account::warnings(done, names));
    Some(next.paragraph([format!("**Next card** · {title}"), body]))
}

/// The tray's cards, any of which can be opened.
pub fn list(queue: &Queue, names: Names) -> Message {
    if queue.cards.is_empty() {
        return empty_tray(queue);
    }

    let title = format!(
        "{} waiting{}",
        count(queue.cards.len(), "card"),
        within(queue.tray, names)
    );
    let piles = queue
        .sizes
        .iter()
        .filter(|(pile, _)| *pile != Pile::Everything);
    let piles: Vec<_> = piles.map(|(pile, size)| format!("{pile} {size}")).collect();
    let listed = |card| jump(card, queue.tray, names).listed_as(format!("- {}", name(card, names)));
    Message::new(Tone::Plain, title)
        .line(piles.join(" · "))
        .menu("Go to a card…", queue.cards.iter().map(listed))
}

fn name(card: &Request, names: Names) -> String {
    request_line(&rules::account::request_line(card, names))
}

fn jump(card: &Request, tray: Tray, names: Names) -> Choice {
    let note = match &card.matter {
        Matter::Outcome { details, .. } | Matter::OffList { details, .. } => clip(details, 100),
        _ => String::new(),
    };
    // A menu cannot show a mention, so a newcomer's card goes by its subject.
    let shown = match card.person {
        Some(_) => crate::words::player::notice::subject(&names.subject(card)),
        None => name(card, names),
    };
    Choice::new(label(&shown), note, Desk::QueueAt(tray, card.id))
}

/// What a tray is narrowed to, to follow the word "waiting".
fn within(tray: Tray, names: Names) -> String {
    let mut words = String::new();
    if tray.pile != Pile::Everything {
        words += &format!(" in {}", tray.pile);
    }
    if let Some(sphere) = tray.narrowing.sphere {
        words += &format!(" · {}", names.sphere(sphere));
    }
    if let Some(character) = tray.narrowing.character {
        words += &format!(" · {}", names.character(character));
    }
    words
}

fn open_card(queue: &Queue, names: Names) -> Option<Message> {
    let card = queue.card.as_ref()?;
    let tray = queue.tray;
    let waiting = queue.cards.len();
    let footer = format!(
        "{} of {waiting} waiting{}",
        queue.position + 1,
        within(tray, names)
    );
    let mut screen = card::describe(card, names)
        .line(format!("Waiting since {}.", relative(card.request.made)))
        .footer(label(&footer));
    screen.buttons = card::buttons(&card.request, Via::Queue(tray));
    if queue.plain_claims > 0 {
        let label = match queue.plain_claims {
            1 => "Approve all but the doubtful".to_owned(),
            claims => format!("Approve all {claims} claims"),
        };
        screen = screen.button(label, Intent::Preview(Task::ApproveClaims.into()));
    }
    if waiting > 1 {
        let after = Some(card.request.id);
        screen = screen.button("Skip", Desk::Queue { tray, after });
    }
    if card.request.scene().is_some() {
        screen = with_outcome_buttons(screen, card, queue);
    }
    if waiting > 2 {
        screen = screen.button("List", Desk::QueueList(tray));
    }
    let screen = screen.menu("Go to…", destinations(queue, names));
    Some(screen.drawn_by(Desk::QueueAt(tray, card.request.id)))
}

fn with_outcome_buttons(mut screen: Message, card: &Card, queue: &Queue) -> Message {
    let press = |action: CardAction| action.on(card.request.card_key(), Via::Queue(queue.tray));
    screen = screen.button("Take", press(CardAction::Take));
    if card.taker.is_some() {
        screen = screen.button("Put back", press(CardAction::PutBack));
    }
    screen = screen.button("Send back", press(CardAction::SendBack));
    if queue.idle_outcomes.len() < 2 {
        return screen;
    }
    let routine = queue.idle_outcomes.iter().map(|card| Written {
        card: *card,
        actor: None,
        text: None,
        news: None,
    });
    let all = Task::AnswerMany(routine.collect());
    screen.button("Routine for all", Intent::Preview(all.into()))
}

/// The other piles, and then the cards to come.
fn destinations(queue: &Queue, names: Names) -> Vec<Choice> {
    let mut choices = Vec::new();
    // Everything and one other pile would be the same cards.
    if queue.sizes.len() > 2 {
        for &(pile, size) in &queue.sizes {
            let tray = Tray::new(pile, queue.tray.narrowing);
            let only = Desk::Queue { tray, after: None };
            choices.push(Choice::new(
                pile.to_string(),
                format!("{size} waiting"),
                only,
            ));
        }
    }
    let to_come = queue.cards[queue.position + 1..]
        .iter()
        .chain(&queue.cards[..queue.position]);
    choices.extend(to_come.map(|card| jump(card, queue.tray, names)));
    choices
}

fn empty_tray(queue: &Queue) -> Message {
    let screen = Message::new(Tone::Success, "The queue is clear");
    if queue.total == 0 {
        return screen.line("Nothing is waiting for a storyteller.");
    }
    let everything = Desk::Queue {
        tray: Pile::Everything.into(),
        after: None,
    };
    screen
        .line(format!(
            "Nothing of that kind is waiting; {} of other kinds.",
            count(queue.total, "card")
        ))
        .button("Show everything", everything)
}

/// The reply to a card's answer, when no card follows.
pub fn last_of_them(reply: Message) -> Message {
    reply.paragraph(["That was the last of them."])
}

/// G11: adds to the refusal of an approval the way to make it all the same.
pub fn with_break(refusal: Message, request: RequestId) -> Message {
    let answer = crate::rules::desk::Answer::BreakLimit;
    refusal.weighted(
        Weight::Danger,
        "Break the limit",
        Task::Answer { request, answer },
    )
}
