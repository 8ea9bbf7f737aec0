//! What each house rule means, and what it can be set to.

use crate::rules::rulebook::{HouseRule, Refresh, Rulebook};
use crate::words::text::or;

/// What a rule decides, short enough for a suggestion.
pub fn meaning(rule: HouseRule) -> &'static str {
    match rule {
        HouseRule::Refresh => "When uses return",
        HouseRule::Humanity => "What Humanity caps",
        HouseRule::AttackLimit => "Whose wait an Attack starts",
        HouseRule::DefenseWindow => "Hours to brace before an Attack is rolled",
        HouseRule::Blocks => "How several Blocks count",
        HouseRule::AlliesSeats | HouseRule::InfluenceSeats => "Seats at each level, from level 1",
        HouseRule::UsesPerDot => "Uses for a dot of Standard, Ascendant, Domain and Retainer",
        HouseRule::AlliesGrowth | HouseRule::InfluenceGrowth => {
            "Growth that reaches each level, from level 2"
        }
        HouseRule::BlockDays => "Days that a Block lasts",
        HouseRule::WatchDays => "Days that a Watch lasts",
        HouseRule::FollowDays => "Days that a Follow lasts",
        HouseRule::DefendDays => "Days that a Defend lasts",
        HouseRule::AttackDays => "Days between Attacks on one character's one Type",
        HouseRule::LockoutDays => "Days before buying back into a Type that was lost",
        HouseRule::SecrecyPenalty => "Dice that secrecy costs",
        HouseRule::DefendDice => "Dice for each use of Defend",
        HouseRule::StartingTypes => "Standard Types that a new character may have",
        HouseRule::DotsPerResolve => "Standard dots allowed for each dot of Resolve",
        HouseRule::Again => "The lowest face that rolls again",
        HouseRule::Exceptional => "Successes that are exceptional",
        HouseRule::Book => "Whose Influence rules are played",
        HouseRule::Cycle => "How often orders lock",
        HouseRule::Budget => "What a budget of actions lasts for",
        HouseRule::Close => "Who resolves the orders once they lock",
        HouseRule::AttackLosses => "Levels lost to several attackers",
        HouseRule::Actions => "Actions at each level, from level 1",
        HouseRule::Unused => "What becomes of unspent actions",
        HouseRule::BuyCap => "The highest level that can be bought",
        HouseRule::TotalCap => "The most levels that a character holds in all",
        HouseRule::OrderCap => "The most actions in one order",
        HouseRule::AttackMin => "The least strength of an Attack",
        HouseRule::NpcSeats => "Whether NPCs take seats",
        HouseRule::Outcomes => "When players get what storytellers write",
    }
}

/// Everything that a rule can be set to, to follow "can be".
pub fn allowed(rule: HouseRule) -> String {
    if matches!(rule, HouseRule::Refresh | HouseRule::Cycle) {
        return format!(
            "`monthly`, `weekly`, `fortnightly`, `every 4 weeks` (up to {}), a weekday of each month such as `second Saturday` or `last Friday`, or `manual`",
            Refresh::WEEKS.end()
        );
    }
    let shape = rule.shape();
    let words = shape.words.iter().map(|word| format!("`{word}`"));
    let Some(bounds) = rule.bounds() else {
        return words.collect::<Vec<_>>().join(", ");
    };
    let range = format!("from {} to {}", bounds.start(), bounds.end());
    let numbers = match (shape.numbers, shape.wildcard) {
        (1, _) if rule == HouseRule::DefenseWindow => format!("a number of hours, {range}"),
        (1, _) => format!("a number {range}"),
        (length, None) => format!("a list of {length} numbers, each {range}"),
        (length, Some(wildcard)) => {
            format!("a list of {length}, each `{wildcard}` or a number {range}")
        }
    };
    or(words.chain([numbers]))
}

/// Values worth suggesting: the book's first, then every choice, or those that tables often use.
pub fn examples(rule: HouseRule) -> Vec<String> {
    let usual: &[&str] = match rule {
        HouseRule::DefenseWindow => &["0", "12", "48", "72"],
        HouseRule::Again => &["9", "8"],
        HouseRule::AlliesSeats => &["any,any,any,any,any"],
        HouseRule::Actions => &["1,2,3,4,5,6,7,8,9,10", "1,3,6,10,15,21,28,36,45,55"],
        HouseRule::InfluenceGrowth => &["3,6,9,12,15,18,21,24,27"],
        HouseRule::InfluenceSeats => &[
            "any,any,any,any,any,5,4,3,2,1",
            "any,any,any,any,any,0,0,0,0,0",
            "any,any,any,any,any,any,any,0,0,0",
        ],
        HouseRule::TotalCap => &["5"],
        HouseRule::OrderCap => &["50"],
        _ => &[],
    };
    let standard = rule.standard().to_string();
    let mut examples = rule.shape().words;
    examples.retain(|word| *word != standard);
    examples.insert(0, standard);
    examples.extend(usual.iter().map(|value| (*value).to_owned()));
    examples
}

/// What is wrong with a value that a rule cannot take, and one that it can.
pub fn wrong_value(rule: HouseRule) -> String {
    let verb = if rule.bounds().is_some() {
        "is"
    } else {
        "can be"
    };
    format!(
        "`{rule}` {verb} {}. For example: `{}`.",
        allowed(rule),
        rule.standard()
    )
}

/// When periods end: `each Monday`, `on day 10 of each month`.
pub fn how_often(every: Refresh, rulebook: &Rulebook) -> String {
    let weekday = match rulebook.deadline {
        Some(deadline) => deadline.day.strftime("%A").to_string(),
        None => "Monday".into(),
    };
    match (every, rulebook.deadline) {
        (Refresh::Manual, _) => "when a storyteller says so".into(),
        (Refresh::WEEKLY, _) => format!("each {weekday}"),
        (Refresh::FORTNIGHTLY, _) => format!("every other {weekday}"),
        (Refresh::Weeks(weeks), _) => format!("every {weeks} weeks, on a {weekday}"),
        (Refresh::Nth(..), _) => format!("on the {every} of each month"),
        (Refresh::Monthly, Some(deadline)) if !deadline.is_turn_of_month() => {
            format!("on day {} of each month", deadline.day.day())
        }
        (Refresh::Monthly, _) => "on the 1st of each month".into(),
    }
}

#[cfg(test)]
mod tests {
    use std::fmt::Write;

    use super::*;
    use crate::rules::model::System;

    /// Everything after this line of the page is made from the code.
    const MARK: &str = "<!-- Made by `CATSPAW_BLESS=1 cargo test house_rules_page`. -->\n";

    fn tables() -> String {
        let mut text = String::new();
        for system in [System::Allies, System::Influence] {
            writeln!(
                text,
                "\n## {system}\n\n| Rule | Decides | Default | Can be |\n|---|---|---|---|"
            )
            .unwrap();
            for rule in HouseRule::of(system) {
                let standard = rule.standard();
                writeln!(
                    text,
                    "| `{rule}` | {} | `{standard}` | {} |",
                    meaning(rule),
                    allowed(rule)
                )
                .unwrap();
            }
        }
        text
    }

    #[test]
    fn the_house_rules_page_is_current() {
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/house-rules.md");
        let page = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
        let (prose, written) = page.split_once(MARK).unwrap();
        if std::env::var_os("CATSPAW_BLESS").is_some() {
            return std::fs::write(path, [prose, MARK, &tables()].concat()).unwrap();
        }
        assert!(
            written == tables(),
            "run `CATSPAW_BLESS=1 cargo test house_rules_page`"
        );
    }

    #[test]
    fn every_suggested_value_can_be_set() {
        for rule in HouseRule::of(System::Allies).chain(HouseRule::of(System::Influence)) {
            for value in examples(rule) {
                assert!(rule.read(&value).is_some(), "{rule} {value}");
            }
        }
    }
}
