//! The phrases that Influence screens and notices share: budgets, orders and contacts.

use crate::intent::{Draft, Tap};
use crate::rules::facts::{AimView, Budget, ContactView, OrderView};
use crate::rules::model::{CharacterId, Meeting, Name, OrderState, PeriodName, Time};
use crate::rules::rulebook::InfluenceNumbers;
use crate::words::message::{Choice, Message};
use crate::words::text::{and, count, day, dots, label, moment, month, relative};

/// `**Health 3** ●●●○○ · 4 of 6 actions left`, with any aid and Growth.
pub fn budget(budget: &Budget) -> String {
    let Budget {
        place, level, left, ..
    } = budget;
    let actions = count(budget.actions, "action");
    let mut line = format!(
        "**{place} {level}** {} · {left} of {actions} left",
        dots(*level)
    );
    if let Some(kept @ 1..) = budget.kept {
        line += &format!(", counting {kept} kept from last time");
    }
    if budget.aid_left > 0 {
        line += &format!(", and {} of aid", budget.aid_left);
    }
    if budget.banked > 0 {
        line += &format!(" · Growth {}", budget.banked);
        if let Some(price) = budget.next_costs {
            line += &format!(" of {price}");
        }
    }
    line
}

fn endeavor(action: &Name, boost: u32, conceal: u32) -> String {
    let mut extras = Vec::new();
    if boost > 0 {
        extras.push(format!("Boost {boost}"));
    }
    if conceal > 0 {
        extras.push(format!("Conceal {conceal}"));
    }
    if extras.is_empty() {
        action.to_string()
    } else {
        format!("{action}, with {}", and(extras))
    }
}

/// What an order does.
pub fn aim(order: &OrderView) -> String {
    let effect = order.effect;
    let aid = effect / InfluenceNumbers::AID_RATE;
    match &order.aim {
        AimView::Act {
            action,
            boost,
            conceal,
            ..
        } => endeavor(action, *boost, *conceal),
        AimView::Block(action) => format!("Block {effect} on “{action}”"),
        AimView::Watch(action) => format!("Watch {effect} on “{action}”"),
        AimView::Guard(None) => format!("Guard {effect}"),
        AimView::Guard(Some(ward)) => format!("Guard {effect} over {ward}"),
        AimView::Trace(contact) => format!("Trace {effect} on contact {contact}"),
        AimView::Attack { contact, name } => match name {
            Some(name) => format!("Attack {effect} on {name}, contact {contact}"),
            None => format!("Attack {effect} on contact {contact}"),
        },
        AimView::Conceal => format!("Conceal {effect}"),
        AimView::Grow => format!("Grow {effect}"),
        AimView::Gift(to) => format!("Gift of {effect} to {to}, as {aid} of aid"),
        AimView::Assist(to) => format!("{effect} moved to {to}, as {aid} of aid"),
    }
}

/// What an order is and where, without what it costs.
pub fn order(order: &OrderView) -> String {
    let mut place = order.sphere.to_string();
    if let Some(city) = &order.city {
        place += &format!(", {city}");
    }
    if let Some(venue) = &order.venue {
        place += &format!(", in {venue}");
    }
    format!("{} ({place})", aim(order))
}

/// What an order costs, and what has become of it.
pub fn price(order: &OrderView) -> String {
    let state = match (order.state, &order.aim) {
        (OrderState::Sealed, AimView::Assist(_)) => ", awaiting approval",
        (OrderState::Sealed, _) if order.standing => ", kept",
        (OrderState::Sealed | OrderState::Granted, _) => "",
        (OrderState::Withdrawn, _) => ", withdrawn",
        (OrderState::SentBack, _) => ", sent back",
        (OrderState::Given, _) => ", given",
        (OrderState::Succeeded, _) => ", already a success",
        (OrderState::Blocked, _) => ", already Blocked",
    };
    cost(order) + state
}

/// Its price alone.
pub fn cost(order: &OrderView) -> String {
    let actions = count(order.price, "action");
    match (order.state, order.aid) {
        (OrderState::Granted, _) => "granted by a storyteller".into(),
        (_, 0) => actions,
        (_, aid) => format!("{actions}, {aid} of them aid"),
    }
}

/// One line of an order sheet.
pub fn numbered(view: &OrderView) -> String {
    format!("`{}` {} · {}", view.number, order(view), price(view))
}

/// The player's own words for an endeavor. Empty for any other order.
pub fn details(order: &OrderView) -> &str {
    match &order.aim {
        AimView::Act { details, .. } => details,
        _ => "",
    }
}

/// When orders lock, for a message that is kept, and may be read after they have.
pub fn locks_on(locks: Option<Time>) -> String {
    locks.map_or_else(String::new, |at| format!("Orders lock on {}.", moment(at)))
}

/// When orders lock. Empty if they do not.
pub fn locks(locks: Option<Time>) -> String {
    locks.map_or_else(String::new, |at| format!("Orders lock {}.", relative(at)))
}

/// A contact as its holder knows it.
pub fn contact(contact: &ContactView) -> String {
    let whose = match &contact.name {
        Some(name) => format!("**{name}**'s"),
        None => "unknown".into(),
    };
    let action = contact
        .action
        .as_ref()
        .map_or_else(String::new, |action| format!("“{action}”"));
    let when = match contact.month {
        PeriodName::Month(first) => first.strftime("%B").to_string(),
        cycle => month(cycle),
    };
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

/// A contact with its number, and what can be done about it.
pub fn contact_line(view: &ContactView) -> String {
    let next = match view.rate {
        None => "You hold no Influence to pursue it with.",
        Some(_) if view.attackable => "You can Attack it now.",
        Some(_) => &format!(
            "Trace it now, and you can Attack it from the {} after.",
            view.month.word()
        ),
    };
    let mut line = format!("Contact {}: {}. {next}", view.number, contact(view));
    if let Some(rate @ 2..) = view.rate {
        line += &format!(" So far from home, each point costs {rate} actions.");
    }
    line
}

/// Trace or Attack, whichever each contact allows: one button for one contact, a menu for more.
pub fn pursue(message: Message, contacts: &[ContactView], to: CharacterId) -> Message {
    let word = |view: &ContactView| if view.attackable { "Attack" } else { "Trace" };
    let intent = |view: &ContactView| {
        let tap = if view.attackable {
            Tap::Attack
        } else {
            Tap::Trace
        };
        Draft::pursuing(tap, view.number).open(to)
    };
    let pursuable: Vec<_> = contacts.iter().filter(|view| view.rate.is_some()).collect();
    if let [only] = pursuable[..] {
        return message.main_button(word(only), intent(only));
    }
    let choices = pursuable.into_iter().map(|view| {
        let entry = format!("{} contact {}", word(view), view.number);
        Choice::new(entry, label(&contact(view)), intent(view))
    });
    message.menu("Pursue a contact", choices)
}
