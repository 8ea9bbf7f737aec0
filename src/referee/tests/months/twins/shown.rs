//! All that the observer can see of what they are sent, as lines of text.

use itertools::Itertools;

use super::super::Table;
use super::super::mailboxes::Arrival;
use crate::intent::{Door, Guide, Privacy, Who};
use crate::referee::Response;
use crate::referee::tests::{Desk, Intent, Own};
use crate::rules::model::Caller;
use crate::rules::tests::twins::Observer;
use crate::rules::views::Pile;
use crate::words::message::Message;
use crate::words::suggest::{Typing, Wanted};

/// Where they start from. Every other screen is reached by its button.
pub fn screens(observer: &Observer) -> Vec<Intent> {
    let mut screens = vec![
        Guide::Help { command: None }.into(),
        Guide::Claim.into(),
        Desk::Cards(Pile::Everything.into()).into(),
        Intent::Own(Who::Active, Own::INBOX),
        Door::Ask.into(),
        Door::Desk.into(),
        Privacy::Explain.into(),
        Privacy::Copy.into(),
    ];
    for character in &observer.characters {
        let own = [
            Own::HOME,
            Own::KNOWN,
            Own::Leads { page: 0 },
            Own::Orders { page: 0 },
            Own::Requests { page: 0 },
        ];
        screens.extend(own.map(|screen| screen.of(*character)));
    }
    screens
}

pub async fn suggestions(table: &Table, caller: Caller) -> String {
    use Wanted::*;
    let visit = table.visit_by(caller).await;
    let mut lines = String::new();
    for wanted in [
        Own, Target, Other, Lead, Traceable, Attackable, Followable, Order,
    ] {
        let typing = Typing {
            wanted,
            text: String::new(),
            options: Default::default(),
        };
        lines += &format!(
            "{:?}\n",
            table.bench.referee.suggest(&visit, typing).await.unwrap()
        );
    }
    lines
}

fn message(message: &Message) -> String {
    let Message {
        tone,
        about,
        title,
        body,
        footer,
        buttons,
        menu,
        files,
        entry: _,
    } = message;
    let mut lines = format!("{tone:?} {about} {title}\n{body}\n{footer}\n");
    for button in buttons {
        lines += &format!("[{}] {:?}\n", button.label, button.weight);
    }
    for choice in menu.iter().flat_map(|menu| &menu.choices) {
        lines += &format!("<{}> {}\n", choice.label, choice.note);
    }
    for file in files {
        lines += &format!("{}\n{}\n", file.name, String::from_utf8_lossy(&file.bytes));
    }
    lines
}

pub fn response(response: &Response) -> String {
    match response {
        Response::Message(reply) => message(reply),
        Response::Server(job) => format!("{job:?}"),
        Response::Form(_, questions, held) => {
            let boxes = Vec::from_iter(
                questions
                    .inputs
                    .iter()
                    .map(|input| (&input.label, &input.hint)),
            );
            format!("{} {boxes:?} {held:?}", questions.title)
        }
    }
}

/// An edit shows even if it changes no word.
pub fn arrival(arrival: &Arrival) -> String {
    let parts = String::from_iter(arrival.parts.iter().map(message));
    match &arrival.replaced {
        Some(former) => format!("In place of {former:?}:\n{parts}"),
        None => parts,
    }
}

pub fn compare(what: &str, [first, second]: [String; 2]) {
    let alike = first
        .lines()
        .zip(second.lines())
        .take_while(|(one, other)| one == other)
        .count();
    let excerpt = |text: &str| {
        text.lines()
            .skip(alike.saturating_sub(3))
            .take(9)
            .join(" ¶ ")
    };
    assert!(
        first == second,
        "the observer can tell the games apart by {what}:\nA: {}\nB: {}",
        excerpt(&first),
        excerpt(&second)
    );
}
