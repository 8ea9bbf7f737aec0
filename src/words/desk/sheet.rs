//! Sheets, in a line.

use itertools::Itertools;

use crate::rules::facts::Account;
use crate::rules::model::{Field, Names, System};
use crate::rules::rulebook::HouseRule;
use crate::words::text::and;

/// `Resolve 2, Allies (Media) 3`, without the blanks and zeros.
pub fn values(values: &[(Field, Option<u32>)], system: System, names: Names) -> String {
    let mut shown = Vec::new();
    for (field, value) in values {
        if let Some(value @ 1..) = value {
            shown.push(format!("{} {value}", names.field(system, *field)));
        }
    }
    shown.join(", ")
}

/// The sheets and house rules that a ruling was made under.
pub fn backdrop(account: &Account, names: Names) -> Option<String> {
    let backdrop = account.backdrop.as_ref()?;
    let system = backdrop.former_system.unwrap_or(account.system);
    let sheets = backdrop.sheets.iter().map(|sheet| {
        let numbers = values(&sheet.values(system), system, names);
        format!("{}: {numbers}", names.character(sheet.of))
    });
    let rulebook = account.rulebook();
    // Every choice, and those numbers that are the chronicle's own.
    let rules = HouseRule::of(system)
        .filter(|rule| rule.bounds().is_none() || !rulebook.is_as_printed(*rule))
        .filter(|rule| !rulebook.does_without(*rule))
        .map(|rule| format!("`{rule}` {}", rulebook.setting(rule)));
    Some(
        sheets
            .chain([format!("House rules: {}", and(rules))])
            .join("\n"),
    )
}
