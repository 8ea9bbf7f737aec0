//! Influence orders, contacts and reports, in words.

use super::tap::{Draft, Tap};
use crate::intent::Own;
use crate::rules::influence::report::{LevelChange, OrderFinding, Report, Rise};
use crate::rules::influence::view::{AimView, Budget, ContactView, OrderView};
use crate::rules::model::{CharacterId, Meeting, OrderState, Time};
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::{and, clip, count, day, dots, escape, month, relative};

pub fn budget(budget: &Budget) -> String {
    let Budget {
        place, level, left, ..
    } = budget;
    let aid = if budget.aid_left > 0 {
        format!(", and {} of aid", budget.aid_left)
    } else {
        String::new()
    };
    let growth = match (budget.banked, budget.next_costs) {
        (0, _) => String::new(),
        (banked, Some(price)) => format!(" · Growth {banked} of {price}"),
        (banked, None) => format!(" · Growth {banked}"),
    };
    format!(
        "**{place} {level}** {} · {left} of {} left{aid}{growth}",
        dots(*level),
        count(budget.actions(), "action")
    )
}

pub fn aim(order: &OrderView) -> String {
    let effect = order.effect;
    match &order.aim {
        AimView::Act {
            action,
            boost,
            conceal,
            ..
        } => {
            let extras = [("Boost", boost), ("Conceal", conceal)]
                .into_iter()
                .filter(|(_, amount)| **amount > 0);
            let extras = and(extras.map(|(word, amount)| format!("{word} {amount}")));
            if extras.is_empty() {
                action.to_string()
            } else {
                format!("{action}, with {extras}")
            }
        }
        AimView::Block(action) => format!("Block {effect} on “{action}”"),
        AimView::Watch(action) => format!("Watch {effect} on “{action}”"),
        AimView::Guard(None) => format!("Guard {effect}"),
        AimView::Guard(Some(ward)) => format!("Guard {effect} over {ward}"),
        AimView::Trace(contact) => format!("Trace {effect} on contact {contact}"),
        AimView::Attack {
            contact,
            name: None,
        } => format!("Attack {effect} on contact {contact}"),
        AimView::Attack {
            contact,
            name: Some(name),
        } => format!("Attack {effect} on {name}, contact {contact}"),
        AimView::Conceal => format!("Conceal {effect}"),
        AimView::Grow => format!("Grow {effect}"),
        AimView::Gift(to) => format!("Gift of {effect} to {to}, as {} of aid", effect / 2),
        AimView::Assist(to) => format!("{effect} moved to {to}, as {} of aid", effect / 2),
    }
}

/// What an order is and where, without what it costs.
pub fn order(order: &OrderView) -> String {
    let venue = order
        .venue
        .as_ref()
        .map_or_else(String::new, |city| format!(", in {city}"));
    let city = order
        .city
        .as_ref()
        .map_or_else(String::new, |city| format!(", {city}"));
    format!("{} ({}{city}{venue})", aim(order), order.sphere)
}

pub fn price(order: &OrderView) -> String {
    let aid = if order.aid > 0 {
        format!(", {} of them aid", order.aid)
    } else {
        String::new()
    };
    let state = match (order.state, &order.aim) {
        (OrderState::Granted, _) => return "granted by a storyteller".into(),
        (OrderState::Sealed, AimView::Assist(_)) => ", awaiting approval",
        (OrderState::Sealed, _) => "",
        (OrderState::Withdrawn, _) => ", withdrawn",
        (OrderState::Given, _) => ", given",
        (OrderState::Succeeded, _) => ", already a success",
        (OrderState::Blocked, _) => ", already Blocked",
    };
    format!("{}{aid}{state}", count(order.price, "action"))
}

pub fn numbered(it: &OrderView) -> String {
    format!("`{}` {} · {}", it.number, order(it), price(it))
}

pub fn details(order: &OrderView) -> &str {
    if let AimView::Act { details, .. } = &order.aim {
        details
    } else {
        ""
    }
}

pub fn locks(locks: Option<Time>) -> String {
    locks.map_or_else(String::new, |at| format!("Orders lock {}.", relative(at)))
}

/// A contact as its holder knows it.
pub fn contact(contact: &ContactView) -> String {
    let whose = contact
        .name
        .as_ref()
        .map_or("unknown".into(), |name| format!("**{name}**'s"));
    let action = contact
        .action
        .as_ref()
        .map_or_else(String::new, |action| format!("“{action}”"));
    let when = contact.month.strftime("%B");
    let how = match contact.meeting {
        Meeting::Seen { day: seen, .. } => format!("seen trying {action} on {}", day(seen)),
        Meeting::BlockedYou(_) => format!("which Blocked your {action} in {when}"),
        Meeting::YouBlocked(_) => format!("whose {action} you Blocked in {when}"),
        Meeting::GuardedAgainstYou => format!("whose Guard stopped your Attack in {when}"),
        Meeting::YouGuardedAgainst => format!("whose Attack your Guard stopped in {when}"),
        Meeting::AttackedYou => format!("which Attacked you in {when}"),
        Meeting::Granted => format!("met in {when}"),
    };
    format!("{whose} {} influence, {how}", contact.place)
}

pub fn contact_line(it: &ContactView) -> String {
    let next = match (it.rate, it.attackable) {
        (None, _) => "You hold no Influence to pursue it with.",
        (_, true) => "You can Attack it now.",
        (_, false) => "Trace it now, and you can Attack it from the month after.",
    };
    let far = it
        .rate
        .filter(|rate| *rate > 1)
        .map(|rate| format!(" So far from home, each point costs {rate} actions."));
    format!(
        "Contact {}: {}. {next}{}",
        it.number,
        contact(it),
        far.unwrap_or_default()
    )
}

/// Trace or Attack, whichever each contact allows: one button for one contact, a menu for more.
pub fn pursue(message: Message, contacts: &[ContactView], to: CharacterId) -> Message {
    let choice = |it: &ContactView| {
        let (word, tap) = if it.attackable {
            ("Attack", Tap::Attack)
        } else {
            ("Trace", Tap::Trace)
        };
        let note = crate::words::text::plain(&contact(it), &jiff::tz::TimeZone::UTC);
        (
            word,
            Choice::new(
                format!("{word} contact {}", it.number),
                note,
                Draft {
                    number: Some(it.number),
                    ..Draft::of(tap)
                }
                .open(to),
            ),
        )
    };
    let contacts: Vec<_> = contacts.iter().filter(|it| it.rate.is_some()).collect();
    match contacts[..] {
        [only] => {
            let (word, choice) = choice(only);
            message.main_button(word, choice.intent)
        }
        _ => message.menu("Pursue a contact", contacts.iter().map(|it| choice(it).1)),
    }
}

fn outcome((it, finding): &(OrderView, OrderFinding)) -> String {
    let gist = if details(it).is_empty() {
        String::new()
    } else {
        format!(
            " · “{}”",
            escape(&clip(&details(it).replace('\n', " "), 60))
        )
    };
    let what = order(it);
    match finding {
        OrderFinding::Stood => format!("Done: {what}"),
        OrderFinding::Success if matches!(it.aim, AimView::Attack { .. }) => {
            format!("Success: {what}. They lose a level.")
        }
        OrderFinding::Success => format!("Success: {what}{gist}"),
        OrderFinding::Blocked => format!("Blocked: {what}{gist}"),
        OrderFinding::Failure => format!("Failure: {what}"),
        OrderFinding::Named(name) => {
            format!("Success: {what}. It is **{name}**, whom you can now Attack.")
        }
        OrderFinding::Seen(days) if days.is_empty() => format!("{what} noticed nothing."),
        OrderFinding::Seen(days) => {
            format!(
                "{what} noticed {}, on {}.",
                count(days.len(), "attempt"),
                and(days.iter().copied().map(day))
            )
        }
        OrderFinding::Void if matches!(it.aim, AimView::Assist(_)) => {
            format!("Void: {what}. No storyteller approved it in time.")
        }
        OrderFinding::Void => {
            format!("Void: {what}. It was no longer allowed when the month closed.")
        }
    }
}

fn level_change(change: &LevelChange) -> String {
    let LevelChange {
        place, from, to, ..
    } = change;
    match (change.rise, change.attacked) {
        (Rise::Grew, false) => format!("{place} rises from {from} to **{to}**."),
        (Rise::Grew, true) if from == to => {
            format!("{place} grew, but was also Attacked, and stays at **{to}**.")
        }
        (Rise::Grew, true) => {
            format!("{place} grew, but was also Attacked: from {from} to **{to}**.")
        }
        (Rise::None, _) => format!("{place} was Attacked, and falls from {from} to **{to}**."),
        (Rise::Capped, _) => {
            format!(
                "{place} is ready to rise, but your Traits allow no more levels. You keep the Growth."
            )
        }
        (Rise::NoRoom, _) => {
            format!(
                "{place} is ready to rise, but there is no room at the next level. You keep the Growth."
            )
        }
    }
}

pub fn report(report: &Report, to: CharacterId) -> Message {
    let quiet = report.orders.is_empty() && report.contacts.is_empty() && report.levels.is_empty();
    let succeeded = |(it, finding): &(OrderView, OrderFinding)| {
        matches!(
            (&it.aim, finding),
            (AimView::Act { .. }, OrderFinding::Success)
        )
    };
    let named = report
        .orders
        .iter()
        .filter_map(|(it, finding)| match (&it.aim, finding) {
            (AimView::Trace(contact), OrderFinding::Named(name)) => Some((*contact, name)),
            _ => None,
        });
    let message = Message::new(
        Tone::Plain,
        format!("Your report for {}", month(report.month)),
    )
    .line(if quiet {
        "A quiet month: you gave no orders, and nothing came to your notice."
    } else {
        ""
    })
    .lines(report.orders.iter().map(outcome))
    .line(if report.orders.iter().any(succeeded) {
        "A storyteller will write what comes of each endeavor that worked."
    } else {
        ""
    })
    .section("Levels", report.levels.iter().map(level_change))
    .section("New contacts", report.contacts.iter().map(contact_line))
    .section(
        &month(report.next),
        report
            .budgets
            .iter()
            .map(budget)
            .chain([locks(report.locks)]),
    );
    let message = named.take(5).fold(message, |message, (contact, name)| {
        message.button(
            format!("Attack {}", name.as_str()),
            Draft {
                number: Some(contact),
                ..Draft::of(Tap::Attack)
            }
            .open(to),
        )
    });
    pursue(message, &report.contacts, to).button("Orders", Own::Orders { page: 0 }.of(to))
}
