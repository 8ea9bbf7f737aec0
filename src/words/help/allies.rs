//! The pages of `/rules` for Allies, with the chronicle's own numbers.

use itertools::Itertools;

use super::rulebook::{seat_limits, seats};
use crate::intent::Topic;
use crate::rules::rulebook::{AlliesNumbers, AttackLimit, Blocks, Humanity, Rulebook};
use crate::words::house;
use crate::words::terms::{capitalised, number, once_in, span};
use crate::words::text::{and, count, or};

/// `None` for a topic that Allies does not have.
pub(super) fn explain(topic: Topic, rulebook: &Rulebook) -> Option<String> {
    let numbers = &rulebook.allies;
    let page = match topic {
        Topic::Uses => uses(rulebook),
        Topic::Rolls => rolls(rulebook),
        Topic::Secrecy => secrecy(numbers),
        Topic::Block => block(rulebook),
        Topic::Watch => watch(numbers),
        Topic::Trace => trace(),
        Topic::Investigation => investigation(),
        Topic::Attack => attack(rulebook),
        Topic::Defend => defend(numbers),
        Topic::Growth => growth(rulebook),
        Topic::Combine => combine(),
        _ => return None,
    };
    Some(page)
}

fn basic_cost() -> String {
    count(AlliesNumbers::BASIC_COST, "use")
}

/// Sources that give alike are named together.
fn uses_per_dot(numbers: &AlliesNumbers) -> String {
    let sources = ["Standard", "Ascendant", "Domain", "Retainer"];
    let giving = |uses: u32| {
        let rates = sources.iter().zip(numbers.uses_per_dot);
        or(rates
            .filter(|(_, rate)| *rate == uses)
            .map(|(source, _)| source))
    };
    let standard = numbers.uses_per_dot[0];
    let mut sentence = format!(
        "Each dot of {} Allies gives {} in its Type",
        giving(standard),
        count(standard, "use")
    );
    for uses in numbers.uses_per_dot.into_iter().unique().skip(1) {
        sentence += &format!("; each dot of {} gives {uses}", giving(uses));
    }
    sentence
}

fn uses(rulebook: &Rulebook) -> String {
    let per_dot = uses_per_dot(&rulebook.allies);
    let when = house::how_often(rulebook.refresh, rulebook);
    format!(
        "Allies come in Types, such as Media. Your **Standard** dots are the ones bought with \
         experience; Ascendant, Domain and Retainer are other sources of the same help.\n\
         {per_dot}.\n\
         An action costs its level in uses, win or lose. One source pays, and its dots are your \
         level for that action.\n\
         Spent uses return {when}. Nothing carries over."
    )
}

fn rolls(rulebook: &Rulebook) -> String {
    let humanity = match rulebook.humanity {
        Humanity::Cap => "Humanity caps the sum, but not the dice from extra uses.",
        Humanity::Strict => "Humanity caps the sum, extra uses included.",
        Humanity::Off => "Humanity plays no part here.",
    };
    let unskilled = AlliesNumbers::UNSKILLED_OTHER;
    let top = AlliesNumbers::TOP_FACE;
    let successes = or(AlliesNumbers::SUCCESS..=top);
    let again = match rulebook.allies.again {
        face if face > top => "no die rolls again".into(),
        8 => format!("an {} rolls again", or(8..=top)),
        face => format!("a {} rolls again", or(face..=top)),
    };
    let exceptional = match rulebook.allies.exceptional {
        1 => "Any success is".into(),
        several => format!("{} successes are", capitalised(&number(several))),
    };
    format!(
        "You roll Manipulation + Persuasion + your level + Status (or Fame, if higher), and a die more for each extra \
         use. {humanity}\n\
         An action above your level costs you its whole level in dice, and having no Persuasion \
         costs {unskilled}.\n\
         Each {successes} is a success, and {again}. {exceptional} exceptional. With no dice left \
         you roll one, and need a {top}.\n\
         You see your dice unless they could give away someone's secret. A move's summary gives \
         your chances."
    )
}

fn secrecy(numbers: &AlliesNumbers) -> String {
    let penalty = match numbers.secrecy_penalty {
        0 => "no dice".into(),
        dice => count(dice, "die"),
    };
    format!(
        "Nobody hears of your actions unless they Watch, Follow or Trace them.\n\
         Acting **secretly** costs {penalty}. An ordinary Watch then sees the action but not you, \
         and only an exceptional Trace finds you. A Follow still sees it.\n\
         Only rolls paid from Standard Allies alone can be secret."
    )
}

fn block(rulebook: &Rulebook) -> String {
    let lasts = span(rulebook.allies.block_days);
    let several = match rulebook.blocks {
        Blocks::Sum => "several Blocks add up",
        Blocks::Highest => "only the highest Block counts",
    };
    format!(
        "A Block stands on one action for {lasts}, and binds everyone, you included. You need \
         that action's level. Its strength is the uses that you put in; {several}.\n\
         Uses pay off a Block first, then the action. If they cannot pay both, they are all lost \
         and you get a lead. If they can, you never learn that it was there.\n\
         Attack, Block, Combine and Defend cannot be Blocked. Read Block measures one."
    )
}

fn watch(numbers: &AlliesNumbers) -> String {
    let watch_lasts = span(numbers.watch_days);
    let follow_lasts = span(numbers.follow_days);
    let cost = basic_cost();
    format!(
        "A **Watch** tells you, for {watch_lasts}, who tries one action. It costs {cost}, and a \
         die for each level of that action.\n\
         A **Follow** tells you, for {follow_lasts}, each action that one character takes in a \
         Type.\n\
         An exceptional success adds targets and details, and a Watch then sees through secrecy. \
         Each report gives you a lead."
    )
}

fn trace() -> String {
    let cost = basic_cost();
    format!(
        "A **lead** is something that you know happened: a report, a Block that you hit, an \
         Attack on you. Leads never expire.\n\
         A **Trace** costs {cost} and names who was responsible. It loses a die for each use \
         behind the action, and needs an exceptional success if that was secret. It undoes nothing."
    )
}

fn investigation() -> String {
    let cost = basic_cost();
    let check_type = count(AlliesNumbers::CHECK_TYPE_COST, "use");
    format!(
        "**Check Hold** ({cost}) compares someone's Standard dots with your level; exceptionally, \
         it gives the number.\n\
         **Check Type** ({check_type}, and a die for each level checked) counts who holds one \
         level; exceptionally, it names them.\n\
         **Read Block** ({cost}) gives the strength of the Block on an action."
    )
}

fn attack(rulebook: &Rulebook) -> String {
    let cost = basic_cost();
    let when = match rulebook.defense_window {
        0 => "at once".into(),
        hours => format!(
            "after {}, so that the target can brace",
            count(hours, "hour")
        ),
    };
    let lockout = match rulebook.allies.lockout_days {
        0 => String::new(),
        days => format!("; at 0 they cannot buy back in for {}", span(days)),
    };
    let limit = match (rulebook.attack_limit, rulebook.allies.attack_days) {
        (_, 0) => "You need not wait between Attacks.".into(),
        (AttackLimit::PerAttacker, days) => {
            format!("You can attack one character's one Type {}.", once_in(days))
        }
        (AttackLimit::PerTarget, days) => {
            let period = match days {
                1 | 7 => span(days),
                _ => format!("in {}", span(days)),
            };
            format!(
                "Only one Attack {period} counts against one character's one Type. A later one, \
                 by anyone, is paid for and fails."
            )
        }
    };
    format!(
        "An Attack costs {cost}. Both sides roll Manipulation or Presence + the Type's Skill + \
         Status, {when}. More successes win, and a tie goes to the defender.\n\
         A defender who loses drops a Standard dot and their Growth{lockout}.\n\
         {limit}"
    )
}

fn defend(numbers: &AlliesNumbers) -> String {
    let dice = count(numbers.defend_dice, "die");
    let lasts = span(numbers.defend_days);
    format!(
        "Your Defense is rolled for free.\n\
         **Defend** gives {dice} a use for {lasts}, against Attacks declared after it. With one \
         in place, an exceptional Defense names the attacker.\n\
         **Brace** gives 1 die a use, is spent only when you are attacked, and can be set after \
         the warning."
    )
}

fn growth(rulebook: &Rulebook) -> String {
    let numbers = &rulebook.allies;
    let levels = 2..=AlliesNumbers::TOP_LEVEL;
    let amount = if numbers.growth.into_iter().eq(levels.clone()) {
        "as many uses as the new level".into()
    } else {
        format!("{} uses for levels {}", and(numbers.growth), and(levels))
    };
    let per_resolve = numbers.dots_per_resolve;
    let buying = format!(
        "To buy a Standard dot, first **Grow** {amount}, then ask to **Buy** it. The first dot \
         needs no Growth. You can buy one dot in a Type each period, and hold Resolve × \
         {per_resolve} in all."
    );
    let room = seats(&numbers.seats).map(|seats| match seats.most {
        1 => format!("{} character.", seats.sentence),
        _ => format!("{} characters.", seats.sentence),
    });
    let blocked = "Growth can be Blocked; `padding` pays your way past.".into();
    [
        Some(buying),
        room,
        seat_limits(&numbers.seats, rulebook),
        Some(blocked),
    ]
    .into_iter()
    .flatten()
    .join("\n")
}

fn combine() -> String {
    "`source:combine` pays from all your sources and gifts together. It cannot be secret.\n\
     The move **Combine** gives uses to another character, for one named action, until the period \
     ends. A gift brings no level, and a Trace names the donors too."
        .into()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_page_gives_the_chronicles_own_numbers() {
        let allies = AlliesNumbers {
            seats: [None, None, None, None, Some(1)],
            uses_per_dot: [3, 2, 3, 1],
            growth: [1, 4, 6, 8],
            block_days: 10,
            watch_days: 1,
            follow_days: 21,
            defend_days: 45,
            attack_days: 14,
            lockout_days: 3,
            secrecy_penalty: 1,
            defend_dice: 3,
            starting_types: 2,
            dots_per_resolve: 4,
            again: 8,
            exceptional: 3,
        };
        let rulebook = Rulebook {
            allies,
            ..Rulebook::default()
        };
        for (topic, words) in [
            (
                Topic::Uses,
                "Standard or Domain Allies gives 3 uses in its Type; each dot of Asc",
            ),
            (
                Topic::Rolls,
                "an 8, 9 or 10 rolls again. Three successes are exceptional.",
            ),
            (Topic::Secrecy, "costs 1 die."),
            (Topic::Block, "for ten days,"),
            (Topic::Watch, "for a day, who"),
            (Topic::Watch, "for three weeks, each"),
            (Topic::Attack, "buy back in for three days."),
            (Topic::Attack, "once every two weeks."),
            (Topic::Defend, "3 dice a use for 45 days"),
            (Topic::Growth, "1, 4, 6 and 8 uses for levels 2, 3, 4 and 5"),
            (
                Topic::Growth,
                "Resolve × 4 in all.\nLevel 5 has room for only 1 character.\n",
            ),
        ] {
            let page = explain(topic, &rulebook).unwrap();
            assert!(page.contains(words), "{page}");
        }
    }
}
