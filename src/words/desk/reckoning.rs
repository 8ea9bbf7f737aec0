//! A month's close for the storytellers: exceptions first, then the whole reasoning.

use itertools::Itertools;

use super::breach::{breach, warning};
use super::card::witnesses;
use crate::rules::facts::{Account, Flaw, Judged, Judgement, Reckoning};
use crate::rules::model::{Contact, Fate, Movement, Names, PeriodName};
use crate::words::message::Message;
use crate::words::player::influence;
use crate::words::text::{and, count};

/// Adds a close to its story. `opens` is the month that follows.
pub fn add(
    mut post: Message,
    closed: &Reckoning,
    opens: PeriodName,
    account: &Account,
    names: Names,
) -> Message {
    let moved: Vec<_> = closed
        .movements
        .iter()
        .filter(|moved| changed_level(moved))
        .collect();
    let stood = closed
        .judged
        .iter()
        .filter(|judged| !is_void(judged))
        .sorted_by_cached_key(|judged| {
            (names.character(judged.order.character), judged.order.number)
        });
    let exceptions = exceptions(closed, account, names);
    let totals = [
        count(closed.judged.len(), "order"),
        count(closed.contacts.len(), "new contact"),
        count(moved.len(), "change") + " of level",
    ];

    if closed.early {
        let early = format!(
            "This is before the {}'s end, so players lose the days that are left.",
            closed.month.word()
        );
        post = post.line(warning(early));
    }
    post = post.line(format!("{}. {} opens next.", and(totals), opens.title()));
    if exceptions.is_empty() {
        post = post.line("No exceptions.");
    }
    post.section("Exceptions", exceptions.iter().map(warning))
        .section("Levels", moved.iter().map(|moved| movement(moved, names)))
        .section("Orders", stood.map(|judged| order(judged, account, names)))
        .section(
            "Contacts",
            closed.contacts.iter().map(|made| contact(made, names)),
        )
}

fn changed_level(movement: &Movement) -> bool {
    matches!(movement.fate, Fate::Lost | Fate::Grew)
}

fn is_void(judged: &Judged) -> bool {
    matches!(judged.verdict, Judgement::Void(_))
}

/// What a storyteller may want to step into: ties, other growth held back, broken limits and
/// void orders.
fn exceptions(closed: &Reckoning, account: &Account, names: Names) -> Vec<String> {
    let rulebook = account.rulebook();
    let held_back = closed
        .movements
        .iter()
        .filter(|stuck| !changed_level(stuck));
    let ties_first = held_back.sorted_by_key(|stuck| stuck.fate != Fate::Tied);
    let void = closed.judged.iter().filter(|judged| is_void(judged));

    let mut lines: Vec<_> = ties_first.map(|stuck| movement(stuck, names)).collect();
    for broken in &closed.breaches {
        lines.push(breach(broken, account.system, &rulebook, names));
    }
    lines.extend(void.map(|judged| order(judged, account, names)));
    lines
}

pub(super) fn contact(contact: &Contact, names: Names) -> String {
    format!(
        "{} {}: {} (it is {})",
        names.character(contact.holder),
        contact.number,
        influence::contact(&names.contact(contact)),
        names.character(contact.other)
    )
}

fn order(judged: &Judged, account: &Account, names: Names) -> String {
    let owner = names.character(judged.order.character);
    let order = influence::order(&account.order_view(&judged.order, names));
    match judgement(&judged.verdict, names) {
        Some(result) => format!("{owner}: {order} → {result}"),
        None => format!("{owner}: {order}"),
    }
}

fn judgement(judgement: &Judgement, names: Names) -> Option<String> {
    let result = |succeeded: &bool| if *succeeded { "Success" } else { "Failure" };
    let words = match judgement {
        Judgement::Stood => return None,
        Judgement::Endeavor {
            block,
            succeeded,
            noticed,
        } => {
            let mut words = String::from(if *succeeded { "Success" } else { "Blocked" });
            if *block > 0 {
                words += &format!(", against a Block of {block}");
            }
            if !noticed.is_empty() {
                words += &format!("; noticed by {}", witnesses(noticed, names));
            }
            words
        }
        Judgement::Trace {
            other,
            conceal,
            succeeded,
        } => format!(
            "{}, against {}'s Conceal of {conceal}",
            result(succeeded),
            names.character(*other)
        ),
        Judgement::Attack {
            victim,
            level,
            guard,
            succeeded,
        } => format!(
            "{}, against {}'s level {level} and Guard of {guard}",
            result(succeeded),
            names.character(*victim)
        ),
        Judgement::Void(Flaw::Level) => "void: illegal at the level now held".into(),
        Judgement::Void(Flaw::Budget) => "void: illegal, as the budget no longer covers it".into(),
        Judgement::Void(Flaw::HouseRule) => "void: illegal since a house rule changed".into(),
        Judgement::Void(Flaw::Unapproved) => "void: the assist was never approved".into(),
    };
    Some(words)
}

fn movement(movement: &Movement, names: Names) -> String {
    let Movement {
        from, to, banked, ..
    } = movement;
    let whose = format!(
        "{}'s {}",
        names.character(movement.character),
        names.place(movement.place)
    );
    let lost = format!("lost {} to Attack", count(movement.losses, "level"));
    let next = from + 1;
    match movement.fate {
        Fate::Lost => format!("{whose}: {from} → {to}, {lost}"),
        Fate::Grew if movement.losses > 0 => {
            format!("{whose}: {from} → {to}, grew with {banked} banked and {lost}")
        }
        Fate::Grew => format!("{whose}: {from} → {to}, grew with {banked} banked"),
        Fate::Capped => {
            format!("{whose} stays {from} with {banked} banked: they may hold no more levels.")
        }
        Fate::NoSeat => format!("{whose} stays {from} with {banked} banked: level {next} is full."),
        Fate::Tied => format!(
            "{whose} is tied at {banked} banked for the last seats at level {next}, which stay \
             empty."
        ),
    }
}
