//! The pages of `/rules` for Influence, with the chronicle's own numbers.

use itertools::Itertools;

use super::rulebook::{seat_limits, seats};
use crate::intent::Topic;
use crate::rules::model::City;
use crate::rules::rulebook::{
    AttackLosses, Book, Budgeting, Close, InfluenceNumbers, Reach, Rulebook, TotalCap, Unused,
};
use crate::words::house;
use crate::words::terms::{number, times};
use crate::words::text::{and, count};

/// `None` for a topic that Influence does not have.
pub(super) fn explain(topic: Topic, rulebook: &Rulebook, cities: &[&City]) -> Option<String> {
    let cycle = rulebook.cycle_word();
    if rulebook.book() == Book::DarkEpics
        && let Some(page) = super::dark_epics::explain(topic, rulebook)
    {
        return Some(page);
    }
    let page = match topic {
        Topic::Orders => orders(rulebook),
        Topic::Secrecy => secrecy(cycle),
        Topic::Block => block(cycle),
        Topic::Watch => WATCH.into(),
        Topic::Trace => trace(cycle),
        Topic::Attack => attack(rulebook),
        Topic::Defend => guard(cycle),
        Topic::Growth => growth(rulebook),
        Topic::Combine => combine(&rulebook.influence, cycle),
        Topic::Cities => distance(cities),
        _ => return None,
    };
    Some(page)
}

fn secrecy(cycle: &str) -> String {
    format!(
        "Nobody learns your name without a Trace.\n\
         **Conceal** on an endeavor hides it from any Watch of that size or less.\n\
         A standing **Conceal** order stops any Trace of that size or less on that Influence, that \
         {cycle}."
    )
}

fn block(cycle: &str) -> String {
    format!(
        "A Block stops one endeavor for the {cycle}, for everyone, you \
         included. You need that endeavor's level.\n\
         An attempt gets through if its **Boost** is at least the highest Block. If not, its actions \
         are lost, and each side gets a contact with the other."
    )
}

const WATCH: &str = "A Watch notices each attempt at one endeavor whose Conceal is \
    less than the Watch. You need that endeavor's level.\n\
    You learn how many and on which days, never who, and get a contact from each.";

fn trace(cycle: &str) -> String {
    format!(
        "A **contact** is someone else's Influence that yours has brushed against. \
         It has no name, and never expires.\n\
         A **Trace** that exceeds their standing Conceal names them. From the next {cycle} you can \
         Attack."
    )
}

fn guard(cycle: &str) -> String {
    format!(
        "A **Guard** adds to what an Attack must exceed, for one character's \
         Influence, all {cycle}. It can be yours or a friend's. Only the highest counts."
    )
}

/// The formula, if the table follows one, or else the table.
fn actions_each(numbers: &InfluenceNumbers, cycle: &str) -> String {
    let levels = 1..=InfluenceNumbers::TOP_LEVEL;
    let each = numbers.actions_at(1);
    if !levels
        .clone()
        .all(|level| numbers.actions_at(level) == each * level)
    {
        let top = levels.end();
        return format!(
            "Levels 1 to {top} have {} actions a {cycle}",
            and(numbers.actions)
        );
    }
    match each {
        1 => format!("Each Influence has its level in actions a {cycle}"),
        _ => format!(
            "Each Influence has {} its level in actions a {cycle}",
            times(each)
        ),
    }
}

fn orders(rulebook: &Rulebook) -> String {
    let cycle = rulebook.cycle_word();
    let lasts = match rulebook.influence.budget {
        Budgeting::EachCycle => cycle,
        Budgeting::Monthly => "calendar month",
    };
    let actions = actions_each(&rulebook.influence, lasts);
    let unspent = match rulebook.influence.unused {
        Unused::Lost => "is lost".into(),
        Unused::Kept => format!("is kept for one more {lasts}, and spent first"),
    };
    let locks = house::how_often(rulebook.influence.cycle, rulebook);
    let cap = rulebook.influence.order_cap;
    let when = match rulebook.close {
        Close::Automatic => "at that moment",
        Close::Storyteller => "when a storyteller closes it",
    };
    format!(
        "{actions}, and what is not spent {unspent}. No order takes more than {cap}.\n\
         An endeavor costs its level, and needs that level. There are no dice.\n\
         Orders are sealed, and can be withdrawn until the {cycle} ends, {locks}. They resolve \
         together {when}, and you get a report."
    )
}

pub(super) fn losses(rulebook: &Rulebook) -> &'static str {
    match rulebook.attack_losses {
        AttackLosses::Each => "They lose a level to each attacker who succeeds.",
        AttackLosses::One => "They lose one level, however many succeed.",
    }
}

fn attack(rulebook: &Rulebook) -> String {
    let least = count(rulebook.influence.attack_min, "action");
    let losses = losses(rulebook);
    format!(
        "You can Attack a contact that you have Traced, or that Attacked you. It takes at least \
         {least}, and succeeds if it exceeds their level plus their highest Guard.\n\
         {losses} They get a contact that they can Attack back."
    )
}

/// The formula, if the table follows one, or else the table.
fn growth_prices(numbers: &InfluenceNumbers) -> String {
    let table = (1..)
        .map_while(|level| numbers.growth_from(level))
        .collect_vec();
    let least = numbers.growth_from(1).unwrap_or(0);
    let mut prices = (1_u32..).zip(table.iter().copied());
    if prices.all(|(level, price)| price == least.max(level * level)) {
        return format!("The next level costs your level squared, and at least {least}.");
    }
    format!("Levels 2 to {} cost {}.", table.len() + 1, and(table))
}

fn growth(rulebook: &Rulebook) -> String {
    let numbers = &rulebook.influence;
    let cycle = rulebook.cycle_word();
    let mut page = match numbers.growth_from(1) {
        Some(_) => format!(
            "**Grow** banks actions from {cycle} to {cycle}. {} You rise one level a {cycle} at \
             most.\n",
            growth_prices(numbers)
        ),
        None => "This chronicle has no Grow.\n".into(),
    };
    page += &match numbers.total_cap {
        TotalCap::Traits => "Your levels cannot total more than your Traits.".into(),
        TotalCap::Levels(most) => format!("Your levels cannot total more than {most}."),
        TotalCap::Unlimited => "There is no limit to your levels in all.".into(),
    };
    if let Some(seats) = seats(&numbers.seats) {
        page += &format!(" {} in a city.", seats.sentence);
    }
    if let Some(limits) = seat_limits(&numbers.seats, rulebook) {
        page += &format!(" {limits}");
    }
    if numbers.buy_cap > 0 {
        page += &format!(
            "\nUp to level {} you can also **Buy** with experience.",
            numbers.buy_cap
        );
    }
    page
}

fn combine(numbers: &InfluenceNumbers, cycle: &str) -> String {
    let rate = number(InfluenceNumbers::AID_RATE);
    let weight = match InfluenceNumbers::AID_RATE {
        2 => "double".into(),
        other => times(other),
    };
    let cap = numbers.order_cap;
    let contact = match numbers.book {
        Book::Walker => "",
        Book::DarkEpics => " At the close they get a contact with you.",
    };
    format!(
        "**Combine** gives actions to another character, {rate} for one, as **aid** for this \
         {cycle}. It cannot be taken back.{contact}\n\
         Aid pays for orders through their `aid` option, counts {weight} towards the limit of \
         {cap}, and never adds level.\n\
         **Assist** does the same between your own categories, if a storyteller agrees."
    )
}

fn distance(cities: &[&City]) -> String {
    let limit = |reach: Reach, what: &str| match reach.most {
        Some(most) => format!(" and {what}{most} at most"),
        None => String::new(),
    };
    let near = InfluenceNumbers::OTHER_CITY;
    let far = InfluenceNumbers::OTHER_CONTINENT;
    let cities = cities
        .iter()
        .map(|city| format!("{} ({})", city.name, city.continent))
        .join(", ");
    format!(
        "Influence in each city is separate, and a Block or a Watch works only in its own. \
         An order can take effect elsewhere with `in`: at {} \
         the price{}, or on another continent at {}{}.\n\
         Cities: {cities}.",
        times(near.rate),
        limit(near, "a strength of "),
        times(far.rate),
        limit(far, "")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_page_gives_the_chronicles_own_numbers() {
        let influence = InfluenceNumbers {
            actions: [1, 3, 6, 8, 10, 12, 14, 16, 18, 25],
            growth: Some([2, 4, 6, 8, 10, 12, 14, 16, 18]),
            seats: [None; 10],
            buy_cap: 3,
            order_cap: 20,
            attack_min: 1,
            ..InfluenceNumbers::default()
        };
        let rulebook = Rulebook {
            influence,
            ..Rulebook::default()
        };
        for (topic, words) in [
            (
                Topic::Orders,
                "Levels 1 to 10 have 1, 3, 6, 8, 10, 12, 14, 16, 18 and 25 actions",
            ),
            (Topic::Orders, "more than 20."),
            (Topic::Attack, "at least 1 action,"),
            (Topic::Growth, "Levels 2 to 10 cost 2, 4, 6,"),
            (Topic::Growth, "your Traits.\nUp to level 3 "),
            (Topic::Combine, "the limit of 20,"),
        ] {
            let page = explain(topic, &rulebook, &[]).unwrap();
            assert!(page.contains(words), "{page}");
        }
    }
}
