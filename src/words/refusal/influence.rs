//! Refusals of Influence orders.

use crate::rules::facts::Foreign;
use crate::rules::model::{Name, OrderKind, PeriodName};
use crate::rules::rulebook::{Book, InfluenceNumbers, Rulebook};
use crate::words::terms::{capitalised, number};
use crate::words::text::{count, month, or};

pub fn month_locked(locked: PeriodName) -> String {
    let locked = locked.title();
    format!("{locked} has ended and is locked. Orders open again when a storyteller closes it.")
}

pub fn other_month(open: PeriodName) -> String {
    format!(
        "That order sheet was another {}'s. `/home` shows {}.",
        open.word(),
        month(open)
    )
}

pub fn no_influence(place: &Name) -> String {
    format!("You have no {place} Influence. `/home` shows what you hold.")
}

pub fn not_enough_actions(place: &Name, needed: u32, left: u32, aid: u32, cycle: &str) -> String {
    let needed = count(needed, &format!("{place} action"));
    let mut words = format!("That takes {needed} and you have {left} left this {cycle}.");
    if aid > 0 {
        words += &format!(" You also have {aid} of aid: use it with `aid`.");
    }
    words + " You can withdraw an order from **Orders**, in `/home`."
}

pub fn not_enough_aid(place: &Name, left: u32) -> String {
    format!("You have {left} of aid left in {place}.")
}

pub fn aid_above_price(price: u32) -> String {
    format!("That order costs only {price}, so `aid` can be {price} at most.")
}

pub fn too_many_actions(total: u32, rulebook: &Rulebook) -> String {
    let most = count(rulebook.influence.order_cap, "action");
    let rate = number(InfluenceNumbers::AID_RATE);
    format!(
        "No order takes more than {most}, and that one would take {total}. Each action of \
         aid counts as {rate}."
    )
}

pub fn too_far(most: u32, effect: u32) -> String {
    format!(
        "That far from home an order's strength is {most} at most, and that one would be \
         {effect}."
    )
}

pub fn odd_gift() -> String {
    let amount = match InfluenceNumbers::AID_RATE {
        2 => "an even number".into(),
        rate => format!("a multiple of {rate}"),
    };
    let rate = capitalised(&number(InfluenceNumbers::AID_RATE));
    format!("{rate} actions make one of aid, so give {amount}.")
}

pub const SAME_CATEGORY: &str = "`from` must be another of your categories.";

pub fn weak_attack(rulebook: &Rulebook) -> String {
    format!(
        "An Attack takes at least {}.",
        count(rulebook.influence.attack_min, "action")
    )
}

pub fn cannot_trace(named: bool) -> String {
    if named {
        "You have already put a name to that contact. You can Attack it.".into()
    } else {
        "That contact came from an Attack on you. You can Attack it back, but not Trace it.".into()
    }
}

pub fn cannot_attack(cycle: &str) -> String {
    format!("You can Attack that contact only from the {cycle} after you Trace it.")
}

pub fn other_book(foreign: Foreign, book: Book) -> String {
    match (foreign, book) {
        (Foreign::Follow, _) => "This chronicle has no Follow.".into(),
        (Foreign::Share, _) => "In this chronicle a contact cannot be passed on.".into(),
        (Foreign::GuardOverAnother, _) => "Defend protects only your own Influence. To help another, give them actions with Combine.".into(),
        (Foreign::Stealth(_), Book::Walker) => "In this chronicle only an endeavor can be hidden, with Conceal.".into(),
        (Foreign::Stealth(kind), _) => format!("{} takes no Stealth.", book.word(kind)),
        (Foreign::WatchOn(_), Book::Walker) => "In this chronicle a Watch names one endeavor.".into(),
        (Foreign::WatchOn(_), _) => format!("A Watch names an endeavor, or {}.", or(OrderKind::WATCHABLE)),
    }
}

pub fn not_traced(cycle: &str) -> String {
    format!(
        "That takes a contact that you have Traced. You can Follow or share it from the {cycle} after."
    )
}

pub fn trace_next(cycle: &str) -> String {
    format!(
        "That contact has only just been passed to you. You can Trace it from the next {cycle}."
    )
}

pub const THEIR_OWN_CONTACT: &str = "That contact is with them. Pass it to someone else.";

pub const CANNOT_WITHDRAW: &str = "That order has already taken effect, and cannot be withdrawn.";

pub fn nothing_to_repeat(cycle: &str) -> String {
    format!(
        "None of last {cycle}'s orders can be filed again: each is \
    already on your sheet, or no longer fits."
    )
}

pub const NOTHING_LEFT: &str = "You have no actions left in any Influence that can grow.";

pub const NO_GROW: &str =
    "This chronicle has no Grow. **Rules**, in `/home`, says how levels rise.";
