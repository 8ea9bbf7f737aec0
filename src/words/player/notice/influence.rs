//! Notices of Influence orders, and the monthly report.

use itertools::Itertools;

use super::{alert, plain};
use crate::intent::{Draft, Own, Tap};
use crate::rules::facts::{
    AimView, Budget, ContactView, LevelChange, OrderFinding, OrderView, Report, Rise,
};
use crate::rules::limits::CONTACTS_FROM_AN_ORDER;
use crate::rules::model::{CharacterId, Name, OrderState, PeriodName, Quarry, Time};
use crate::rules::rulebook::Book;
use crate::words::message::{Message, Tone};
use crate::words::player::influence::{self, contact_line, details, numbered, pursue};
use crate::words::text::{and, clip, count, day, escape, moment, month, quote};

/// How much of an endeavor's details a report repeats.
const GIST: usize = 60;
/// A row of buttons.
const ATTACK_BUTTONS: usize = 5;

pub fn with_orders_button(message: Message, to: CharacterId) -> Message {
    message.main_button("Orders", Own::Orders { page: 0 }.of(to))
}

pub fn filed(
    order: &OrderView,
    added: bool,
    budget: &Budget,
    locks: Option<Time>,
    locked: Option<PeriodName>,
    to: CharacterId,
) -> Message {
    let given = order.state == OrderState::Given;
    let title = if given {
        "Given"
    } else if added {
        "Added to your order"
    } else {
        "Order sealed"
    };
    let next = if given {
        "They have been told. A gift cannot be taken back.".into()
    } else if let Some(cycle) = locked {
        format!(
            "{} is locked, so only a storyteller can take this back before the close.",
            cycle.title()
        )
    } else {
        influence::locks_on(locks) + " Until then you can take it back from **Orders**."
    };
    let message = plain(title)
        .line(numbered(order))
        .line(quote(details(order)))
        .paragraph([influence::budget(budget), next]);
    with_orders_button(message, to)
}

pub fn withdrawn(order: &OrderView, budget: &Budget, to: CharacterId) -> Message {
    let message = plain("Order withdrawn")
        .line(numbered(order))
        .paragraph([influence::budget(budget)]);
    with_orders_button(message, to)
}

pub fn kept(order: &OrderView, to: CharacterId) -> Message {
    let (title, meaning) = if order.standing {
        (
            "Order kept",
            "Each close files it again, while it fits. Withdraw it or stop keeping it from your orders.",
        )
    } else {
        (
            "Order no longer kept",
            "It stands for the coming close, and is not filed again.",
        )
    };
    let message = plain(title)
        .line(numbered(order))
        .line(quote(details(order)))
        .line(meaning);
    with_orders_button(message, to)
}

pub fn filed_many(
    orders: &[OrderView],
    skipped: &[OrderView],
    budgets: &[Budget],
    to: CharacterId,
) -> Message {
    let message = plain(format!("{} sealed", count(orders.len(), "order")))
        .lines(
            orders
                .iter()
                .flat_map(|order| [numbered(order), quote(details(order))]),
        )
        .section(
            "Not repeated, as they no longer fit or are off the list",
            skipped.iter().map(influence::order),
        )
        .paragraph(budgets.iter().map(influence::budget));
    with_orders_button(message, to)
}

pub fn aided(donor: Option<&Name>, place: &Name, aid: u32, usable: bool) -> Message {
    let giver = match donor {
        Some(donor) => format!("{donor} gives"),
        None => "Your connections lend".into(),
    };
    let spending = if usable {
        "Spend it before orders lock, with the `aid` option of an order. It pays for actions, and never \
         adds level."
    } else {
        "You hold no Influence there, so you can spend it only if you gain a level before orders lock."
    };
    let aid = count(aid, "action");
    alert(format!("Aid in {place}"))
        .line(format!("{giver} you {aid} of aid in {place}."))
        .line(spending)
}

pub fn reminder(closing: PeriodName, locks: Time, budgets: &[Budget], to: CharacterId) -> Message {
    let unspent = if budgets.iter().any(|budget| budget.earlier.is_some()) {
        "your actions are for the whole calendar month"
    } else if budgets.iter().any(|budget| budget.kept.is_some()) {
        "actions that you have not spent can be kept for one more cycle only"
    } else {
        "actions that you have not spent are lost"
    };
    let message = alert(format!("{} locks soon", closing.title()))
        .line(format!("Orders lock on {}, and {unspent}.", moment(locks)))
        .paragraph(budgets.iter().map(influence::budget));
    with_orders_button(message, to)
}

pub fn resolved_early(order: &OrderView, succeeded: bool) -> Message {
    let what = influence::order(order);
    let message = if succeeded {
        Message::new(Tone::Success, format!("Success: {what}"))
    } else {
        Message::new(Tone::Blocked, format!("Blocked: {what}"))
    };
    message
        .line("A storyteller resolved this ahead of the close.")
        .line(quote(details(order)))
}

pub fn shared(contact: u32, to: &Name) -> Message {
    plain(influence::passed(contact, to))
        .line("They have it with no name on it, and know that it came from you. Nothing was spent.")
}

pub fn new_contact(contact: &ContactView, to: CharacterId) -> Message {
    let message = alert("A new contact").line(contact_line(contact));
    pursue(message, std::slice::from_ref(contact), to)
}

/// A report on a slip, which has the outcomes beside it, and the next cycle above.
pub fn printed_report(report: &Report, to: CharacterId) -> Message {
    with_news(results(report, to), report)
}

/// What came of each order.
fn results(report: &Report, to: CharacterId) -> Message {
    let mut message = plain(format!("Your report for {}", month(report.month))).lines(report.is_corrected.then_some("**Corrected.** A storyteller has made the close again, and this replaces your earlier report."));
    let has_asked = !report.unanswered.is_empty() || !report.unconfirmed.is_empty();
    if report.orders.is_empty()
        && report.contacts.is_empty()
        && report.levels.is_empty()
        && !has_asked
    {
        message = message.line(format!(
            "A quiet {}: you gave no orders, and nothing came to your notice.",
            report.month.word()
        ));
    }
    for (order, finding) in &report.orders {
        message = message.line(outcome(order, finding));
        if let (AimView::Trace(contact), Some(name)) = (&order.aim, finding.name())
            && message.buttons.len() < ATTACK_BUTTONS
        {
            let open = |tap| Draft::pursuing(tap, *contact).open(to);
            message = message
                .button(format!("Attack {}", name.as_str()), open(Tap::Attack))
                .when(order.book == Book::DarkEpics, |message| {
                    message.button(format!("Follow {}", name.as_str()), open(Tap::Follow))
                });
        }
    }
    message
}

/// What else the close brought, or left open.
fn with_news(message: Message, report: &Report) -> Message {
    message
        .section(
            "Not answered before the close, and still with the storytellers",
            report.unanswered.iter().map(super::subject),
        )
        .section(
            "Offered and not confirmed before the close, and still in your inbox",
            report.unconfirmed.iter().map(super::subject),
        )
        .section("Levels", report.levels.iter().map(level_change))
        .section("New contacts", report.contacts.iter().map(contact_line))
}

pub fn report(report: &Report, to: CharacterId) -> Message {
    let budgets = report.budgets.iter().map(influence::budget);
    let an_endeavor_worked = report.orders.iter().any(|(order, finding)| {
        matches!(
            (&order.aim, finding),
            (AimView::Act { .. }, OrderFinding::Success)
        )
    });
    let promise = "A storyteller will write what comes of each endeavor that worked.";
    let message = results(report, to).lines(an_endeavor_worked.then_some(promise));
    let message = with_news(message, report)
        .section(
            &report.next.title(),
            budgets.chain([influence::locks_on(report.locks)]),
        )
        .section("Kept, and filed again", report.refiled.iter().map(numbered))
        .section(
            "No longer kept, as they do not fit",
            report.dropped.iter().map(influence::order),
        );
    pursue(message, &report.contacts, to).button("Orders", Own::Orders { page: 0 }.of(to))
}

fn outcome(order: &OrderView, finding: &OrderFinding) -> String {
    let what = influence::order(order);
    let gist = match details(order) {
        "" => String::new(),
        details => format!(" · “{}”", escape(&clip(&details.replace('\n', " "), GIST))),
    };
    let noticed = if matches!(order.aim, AimView::Watch(Quarry::Kind(_))) {
        "order"
    } else {
        "attempt"
    };
    match (finding, &order.aim) {
        (OrderFinding::Stood, _) => format!("Done: {what}"),
        (OrderFinding::Success, AimView::Attack { .. }) => match order.book {
            Book::Walker => format!("Success: {what}. They lose a level."),
            Book::DarkEpics => format!("Success: {what}. They lose a level, and any Growth."),
        },
        (OrderFinding::Success, _) => format!("Success: {what}{gist}"),
        (OrderFinding::Blocked, _) => format!("Blocked: {what}{gist}"),
        (OrderFinding::Changed, _) => format!("Since changed: {what}. A later message says how."),
        (OrderFinding::Failure, _) => format!("Failure: {what}"),
        (OrderFinding::Named(_) | OrderFinding::Measured(..), _) => {
            format!("Success: {what}. {}", traced(finding))
        }
        (OrderFinding::Followed(orders), _) => {
            format!("{what} saw {}.", influence::followed(orders))
        }
        (OrderFinding::Seen(days), _) if days.is_empty() => format!("{what} noticed nothing."),
        (OrderFinding::Seen(days), _) => {
            let attempts = count(days.len(), noticed);
            let days = and(days.iter().copied().map(day).dedup());
            format!("{what} noticed {attempts}, on {days}.")
        }
        (OrderFinding::Crowd(days), _) => {
            let attempts: u32 = days.iter().map(|(_, attempts)| attempts).sum();
            let days = and(days
                .iter()
                .map(|(seen, attempts)| format!("{attempts} on {}", day(*seen))));
            format!(
                "{what} noticed {attempts} {noticed}s: {days}. You have contacts with \
                 {CONTACTS_FROM_AN_ORDER} of them, drawn by lot."
            )
        }
        (OrderFinding::Void, AimView::Assist(_)) => {
            format!("Void: {what}. No storyteller approved it in time.")
        }
        (OrderFinding::Void, _) => {
            format!("Void: {what}. It was no longer allowed at the close.")
        }
    }
}

/// What a Trace found. Empty for any other finding.
pub fn traced(finding: &OrderFinding) -> String {
    match finding {
        OrderFinding::Named(name) => format!("It is **{name}**, whom you can now Attack."),
        OrderFinding::Measured(name, is_higher) => format!(
            "It is **{name}**, whose level is {}. You can now Attack or Follow them.",
            influence::measured(*is_higher)
        ),
        _ => String::new(),
    }
}

fn level_change(change: &LevelChange) -> String {
    let LevelChange {
        place, from, to, ..
    } = change;
    let held_back =
        |why: &str| format!("{place} is ready to rise, but {why}. You keep the Growth.");
    match change.rise {
        Rise::Grew if !change.attacked => format!("{place} rises from {from} to **{to}**."),
        Rise::Grew if from == to => {
            format!("{place} grew, but was also Attacked, and stays at **{to}**.")
        }
        Rise::Grew => format!("{place} grew, but was also Attacked: from {from} to **{to}**."),
        Rise::None => format!("{place} was Attacked, and falls from {from} to **{to}**."),
        Rise::Emptied => format!(
            "{place} was Attacked, falls from {from} to **{to}**, and loses all its Growth."
        ),
        Rise::Changed => format!("{place}: a storyteller has since changed this result."),
        Rise::Capped => held_back("you may hold no more levels in all"),
        Rise::NoRoom => held_back("there is no room at the next level"),
    }
}
