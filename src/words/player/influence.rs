//! The phrases that Influence screens and notices share: budgets, orders and contacts.

use itertools::Itertools;

use crate::intent::{Draft, Tap};
use crate::rules::facts::{AimView, Budget, ContactView, OrderView};
use crate::rules::model::{
    CharacterId, Glimpse, Meeting, Name, OrderKind, OrderState, PeriodName, Quarry, Time,
};
use crate::rules::rulebook::{Book, InfluenceNumbers};
use crate::words::message::{Choice, Message, Weight};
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
    match budget.earlier {
        None => {}
        Some(0) => line += " this month",
        Some(earlier) => line += &format!(" this month, after {earlier} in its earlier cycles"),
    }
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

/// `, with Boost 2 and Conceal 1`, if an order has either.
fn extras(order: &OrderView) -> String {
    let amounts = match order.aim {
        AimView::Act { boost, conceal, .. } => {
            [("Boost", boost), (order.book.cover_word(), conceal)]
        }
        _ => [("Boost", 0), (Book::DarkEpics.cover_word(), order.stealth)],
    };
    let spent = amounts.iter().filter(|(_, amount)| *amount > 0);
    match and(spent.map(|(word, amount)| format!("{word} {amount}"))) {
        none if none.is_empty() => none,
        extras => format!(", with {extras}"),
    }
}

/// What a Watch looks for or a Block stops, to follow "on".
pub fn quarry(quarry: &Quarry<Name>) -> String {
    match quarry {
        Quarry::Endeavor(action) => format!("“{action}”"),
        Quarry::Kind(OrderKind::Watch) => "Watches".into(),
        Quarry::Kind(kind) => format!("{kind}s"),
    }
}

/// D3, D4: what a lookout made out of an order.
pub fn glimpse(order: &Glimpse<Name>) -> String {
    let kind = Book::DarkEpics.word(order.kind);
    match (order.kind, &order.named) {
        (OrderKind::Endeavor, Some(named)) => quarry(named),
        (OrderKind::Endeavor, None) => "an endeavor off the list".into(),
        (OrderKind::Attack | OrderKind::Assist, _) => format!("an {kind}"),
        (_, Some(named)) => format!("a {kind} on {}", quarry(named)),
        (_, None) => format!("a {kind}"),
    }
}

/// D4: all that a Follow saw. Doing nothing reads as hiding everything.
pub fn followed(orders: &[Glimpse<Name>]) -> String {
    if orders.is_empty() {
        return "nothing".into();
    }
    let alike = orders.iter().dedup_with_count();
    and(alike.map(|(count, order)| match count {
        1 => glimpse(order),
        _ => format!("{} (×{count})", glimpse(order)),
    }))
}

/// D5: how a Traced Influence's level compares with the reader's.
pub fn measured(is_higher: bool) -> &'static str {
    if is_higher {
        "higher than yours"
    } else {
        "no higher than yours"
    }
}

/// What an order does.
pub fn aim(order: &OrderView) -> String {
    let effect = order.effect;
    let aid = effect / InfluenceNumbers::AID_RATE;
    let guard = order.book.guard_word();
    let what = match &order.aim {
        AimView::Act { action, .. } => action.to_string(),
        AimView::Block(action) => format!("Block {effect} on “{action}”"),
        AimView::Watch(watched) => format!("Watch {effect} on {}", quarry(watched)),
        AimView::Guard(None) => format!("{guard} {effect}"),
        AimView::Guard(Some(ward)) => format!("Guard {effect} over {ward}"),
        AimView::Trace(contact) => format!("Trace {effect} on contact {contact}"),
        AimView::Attack { contact, name } => {
            format!("Attack {effect} on {}", pursued(*contact, name))
        }
        AimView::Follow { contact, name } => {
            format!("Follow {effect} on {}", pursued(*contact, name))
        }
        AimView::Conceal => format!("Conceal {effect}"),
        AimView::Grow => format!("Grow {effect}"),
        AimView::Gift(to) => format!("Gift of {effect} to {to}, as {aid} of aid"),
        AimView::Assist(to) => format!("{effect} moved to {to}, as {aid} of aid"),
    };
    what + &extras(order)
}

fn pursued(contact: u32, name: &Option<Name>) -> String {
    match name {
        Some(name) => format!("{name}, contact {contact}"),
        None => format!("contact {contact}"),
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

pub fn passed(contact: u32, to: &Name) -> String {
    format!("Contact {contact} passed to {to}")
}

/// One line of an order sheet.
pub fn numbered(view: &OrderView) -> String {
    format!("`{}` {} · {}", view.number, order(view), price(view))
}

/// Heads an order sheet that has orders which the close would void.
pub fn unfit(numbers: &[u32]) -> Option<String> {
    let (orders, fit, them) = match numbers {
        [] => return None,
        [_] => ("Order", "fits", "it"),
        _ => ("Orders", "fit", "them"),
    };
    Some(format!(
        "**{orders} {} no longer {fit}**, and will be void unless you withdraw {them} and file again.",
        and(numbers)
    ))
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
        Meeting::Noticed { order, day: seen } if order.kind == OrderKind::Follow => {
            format!("seen Following you on {}", day(seen))
        }
        Meeting::Noticed { order, day: seen } => {
            let named = match order.named {
                Some(Quarry::Kind(kind)) => Some(Quarry::Kind(kind)),
                _ => contact.action.clone().map(Quarry::Endeavor),
            };
            let order = Glimpse {
                kind: order.kind,
                named,
            };
            format!("seen ordering {} on {}", glimpse(&order), day(seen))
        }
        Meeting::Combined => format!("which gave you aid in {when}"),
        Meeting::Passed { .. } => {
            format!("passed on by {} in {when}", contact.giver.iter().join(""))
        }
    };
    format!("{whose} {} influence, {how}", contact.place)
}

/// A contact with its number, and what can be done about it.
pub fn contact_line(view: &ContactView) -> String {
    let next = match view.rate {
        None => "You hold no Influence to pursue it with.",
        Some(_) if view.is_followable() => "You can Attack or Follow it now.",
        Some(_) if view.is_too_new => &format!(
            "You can Trace it from the {} after that.",
            view.month.word()
        ),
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

/// What can be done with a contact, the likeliest first.
pub fn pursuits(view: &ContactView) -> Vec<(&'static str, Tap)> {
    let mut pursuits = Vec::new();
    if view.rate.is_some() && !view.is_too_new {
        pursuits.push(if view.attackable {
            ("Attack", Tap::Attack)
        } else {
            ("Trace", Tap::Trace)
        });
        pursuits.extend(view.is_followable().then_some(("Follow", Tap::Follow)));
    }
    pursuits.extend(view.is_followable().then_some(("Share", Tap::Share)));
    pursuits
}

/// Whatever each contact allows: buttons for one contact, a menu for more.
pub fn pursue(message: Message, contacts: &[ContactView], to: CharacterId) -> Message {
    let open = |tap, view: &ContactView| Draft::pursuing(tap, view.number).open(to);
    let pursuable = contacts
        .iter()
        .filter(|view| !pursuits(view).is_empty())
        .collect_vec();
    if let [only] = pursuable[..] {
        let weights = std::iter::once(Weight::Main).chain(std::iter::repeat(Weight::Plain));
        let buttons = weights.zip(pursuits(only));
        return buttons.fold(message, |message, (weight, (word, tap))| {
            message.weighted(weight, word, open(tap, only))
        });
    }
    let mut choices = Vec::new();
    for view in pursuable {
        for (word, tap) in pursuits(view) {
            let entry = format!("{word} contact {}", view.number);
            choices.push(Choice::new(entry, label(&contact(view)), open(tap, view)));
        }
    }
    message.menu("Pursue a contact", choices)
}
