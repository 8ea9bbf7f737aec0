//! A narrator's screens (G9). They are made from assignments alone, and show no number of any entry
//! or card.

use crate::intent::{CardAction, CardPress, Desk, Via};
use crate::rules::model::Speaker;
use crate::rules::rulebook::Outcomes;
use crate::rules::views::{Assignment, Narrowing, Writer};
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::{clip, label, quote, rich_quote};

/// How much of a question or a reply is shown, and how many of the newest.
const SPEECH: usize = 500;
const SPEECHES: usize = 4;

/// A narrator's cards, open at one of them.
pub fn desk(cards: &[Assignment], position: usize, narrowing: Narrowing) -> Message {
    let open = |card: &Assignment| Desk::Assignments(narrowing, Some(card.request));
    let Some(card) = cards.get(position) else {
        return Message::new(Tone::Success, "No cards wait for you")
            .line("You will be told by DM when one does.");
    };
    let result = if card.is_exceptional {
        "Exceptional success"
    } else {
        "Success"
    };
    let mut screen = Message::new(Tone::Alert, format!("To narrate: {}", name(card)))
        .line(format!("**{result}**"))
        .line(quote(&card.details))
        .paragraph(exchange(card))
        .footer(format!("{} of {} waiting", position + 1, cards.len()));

    let press =
        |action: CardAction| action.on((card.request, card.made), Via::Assignments(narrowing));
    if card.writer != Writer::Another {
        screen = screen
            .main_button("Narrate", press(CardAction::Narrate))
            .button("Routine", press(CardAction::Routine))
            .button("Ask", press(CardAction::Ask));
    }
    screen = match card.writer {
        Writer::Nobody => screen.button("Take", press(CardAction::Take)),
        Writer::Reader => screen
            .line("✍️ You have taken this card.")
            .button("Put back", press(CardAction::PutBack)),
        Writer::Another => screen.line("✍️ Someone else is writing this."),
    };
    let to_come = cards[position + 1..].iter().chain(&cards[..position]);
    if let Some(next) = to_come.clone().next() {
        screen = screen.button("Skip", open(next));
    }
    let choices =
        to_come.map(|card| Choice::new(label(&name(card)), clip(&card.details, 100), open(card)));
    screen.menu("Go to a card…", choices).drawn_by(open(card))
}

fn name(card: &Assignment) -> String {
    format!("{} · {} · {}", card.actor, card.sphere, card.action)
}

fn exchange(card: &Assignment) -> Vec<String> {
    let mut lines = Vec::new();
    for (speaker, words) in &card.exchange[card.exchange.len().saturating_sub(SPEECHES)..] {
        let words = clip(words, SPEECH);
        lines.push(match speaker {
            Speaker::Storyteller => format!("**You asked**\n{}", rich_quote(&words)),
            Speaker::Player => format!("**{}**\n{}", card.actor, quote(&words)),
        });
    }
    if card.waits_for_player() {
        lines.push(format!("⏳ Waiting for {} to reply.", card.actor));
    }
    lines
}

/// The next screen, under a word on what was just done.
pub fn after(
    done: CardPress,
    narrowing: Narrowing,
    outcomes: Outcomes,
    mut next: Message,
) -> Message {
    let word = match done.action {
        CardAction::Narrate | CardAction::Routine if outcomes == Outcomes::Held => {
            "Held until a storyteller releases it"
        }
        CardAction::Narrate => "Narrated",
        CardAction::Routine => "Marked routine",
        CardAction::Ask => "Your question is sent",
        CardAction::Edit => "Edited",
        _ => return next,
    };
    let title = std::mem::replace(&mut next.title, word.into());
    let body = std::mem::take(&mut next.body);
    let edit = CardAction::Edit.on((done.request, done.made), Via::Assignments(narrowing));
    next.lines([format!("**{title}**"), body])
        .when(done.action != CardAction::Ask, |next| {
            next.button("Edit", edit)
        })
}
