//! A player's own requests, while they wait for a storyteller.

use super::{filled, notice};
use crate::intent::{Intent, Own, Who};
use crate::rules::command::{Command, Personal};
use crate::rules::facts::Subject;
use crate::rules::views::{Awaits, RequestView};
use crate::words::message::{Choice, Message, Tone};
use crate::words::terms::capitalised;
use crate::words::text::{escape, label, quote};

/// How many waiting requests `/home` lists.
const LISTED: usize = 10;

/// The lines that `/home` gives to requests and offers.
pub fn list(message: Message, requests: &[RequestView]) -> Message {
    let mut offers = Vec::new();
    let mut asked = Vec::new();
    for request in requests {
        let subject = notice::subject(&request.subject);
        match request.awaits {
            Awaits::Player => offers.push(subject),
            Awaits::Story => asked.push(format!("{subject}: it worked, story to come")),
            Awaits::Decision => asked.push(format!("Your request: {subject}")),
        }
    }
    if asked.len() > LISTED {
        let more = asked.split_off(LISTED).len();
        asked.push(format!("and {more} more"));
    }
    message
        .section("Waiting for you to confirm, in your inbox", offers)
        .section("Waiting for a storyteller", asked)
}

/// The buttons that go with `list`.
pub fn buttons(message: Message, requests: &[RequestView], who: Who) -> Message {
    let see = Intent::Own(who, Own::Requests { page: 0 });
    match undecided(requests)[..] {
        [] => message,
        [only] => message
            .button("My requests", see)
            .button(withdraw_label(only), withdraw(only)),
        _ => message.button("My requests", see),
    }
}

/// Each request in full, with the way to take it back.
pub fn screen(requests: &[RequestView], who: Who, page: usize) -> Message {
    const PER_PAGE: usize = 3;
    let undecided = undecided(requests);
    let pages = undecided.len().div_ceil(PER_PAGE);
    let page = page.min(pages.saturating_sub(1));

    let mut message = Message::new(Tone::Plain, "Waiting for a storyteller").lines(
        undecided
            .is_empty()
            .then_some("None of your requests is waiting for an answer."),
    );
    let mut choices = Vec::new();
    for request in undecided.into_iter().skip(page * PER_PAGE).take(PER_PAGE) {
        let subject = notice::subject(&request.subject);
        message = message.paragraph([format!("**{}**", capitalised(&subject))]);
        if let Some(sheet) = &request.sheet {
            message = message
                .line(escape(&filled::typed(&sheet.values)))
                .lines(sheet.why.as_deref().map(quote));
        }
        message = message.lines(request.details.as_deref().map(quote));
        choices.push(Choice::new(
            format!("Withdraw: {}", label(&subject)),
            "",
            withdraw(request),
        ));
    }
    message
        .menu("Withdraw a request…", choices)
        .turning(page, pages, |page| Intent::Own(who, Own::Requests { page }))
        .button("Home", Intent::Own(who, Own::HOME))
}

fn undecided(requests: &[RequestView]) -> Vec<&RequestView> {
    requests
        .iter()
        .filter(|request| request.awaits == Awaits::Decision)
        .collect()
}

fn withdraw_label(request: &RequestView) -> &'static str {
    match request.subject {
        Subject::Claim(_) => "Withdraw claim",
        _ => "Withdraw request",
    }
}

fn withdraw(request: &RequestView) -> Command {
    Command::Personal(Personal::Withdraw(request.id))
}
