//! Refusals of what a player asks the storytellers for, and of their offers.

use crate::rules::model::{FieldName, Name, System};
use crate::rules::rulebook::{AlliesNumbers, Rulebook, TotalCap};
use crate::words::terms::number;
use crate::words::text::count;

pub const ALREADY_ASKED: &str = "You have already asked for that, and it is waiting for a \
    storyteller. `/home` shows it, and can withdraw it.";

pub const OFFER_CLOSED: &str =
    "That offer has been used, dropped or undone. Nothing more was spent.";

pub fn repriced(level: u32) -> String {
    format!("That action has since become level {level}. **Adjust** shows what it costs now.")
}

pub fn already_yours(name: &Name) -> String {
    format!("{name} is already yours.")
}

pub fn over_cap(system: System, cap: u32, rulebook: &Rulebook) -> String {
    match system {
        System::Allies => format!(
            "That would pass {cap} Standard dots in all, which is the limit (Resolve × {}).",
            rulebook.allies.dots_per_resolve
        ),
        System::Influence if rulebook.influence.total_cap != TotalCap::Traits => {
            format!("That would pass {cap} levels in all, which is the limit.")
        }
        System::Influence => format!(
            "That would pass {cap} levels in all, which is the limit (Physical, Social and \
         Mental Traits added up)."
        ),
    }
}

pub fn top_level(place: &Name, most: u32) -> String {
    format!("{place} cannot be bought above level {most}.")
}

pub fn creation_limit(system: System, rulebook: &Rulebook) -> String {
    let dots = count(AlliesNumbers::STARTING_LEVEL, "dot");
    let limit = match (
        system,
        rulebook.allies.starting_types,
        rulebook.influence.buy_cap,
    ) {
        (System::Allies, 0, _) => "no Standard Allies".into(),
        (System::Allies, 1, _) => format!("at most one Type of Standard Allies, at {dots}"),
        (System::Allies, types, _) => format!(
            "at most {} Types of Standard Allies, each at {dots}",
            number(types)
        ),
        (System::Influence, _, 0) => "no Influence".into(),
        (System::Influence, _, level) => format!("no Influence above level {level}"),
    };
    format!("A new character starts with {limit}.")
}

pub fn not_yours_to_set(field: &FieldName) -> String {
    format!("{field} comes from play, so it cannot be asked for.")
}
