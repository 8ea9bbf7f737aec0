//! A chronicle's house rules as a file: `Rule`, `Value`, `Meaning`.

use strum::{Display, EnumIter};

use super::findings::Findings;
use super::listing::{Heading, ListedRow, Listing};
use super::problem::{Problem, excerpt};
use super::table::Grid;
use crate::rules::model::{Name, System, nearest};
use crate::rules::rulebook::{HouseRule, Setting};

/// A column of a file of house rules.
#[derive(Clone, Copy, Display, EnumIter, PartialEq)]
pub enum RuleColumn {
    Rule,
    Value,
    /// For whoever edits the file. It is never read.
    Meaning,
}

impl Heading for RuleColumn {
    fn also_called(self) -> &'static [&'static str] {
        match self {
            Self::Rule => &["rules", "house rule", "house rules"],
            Self::Value => &["values", "setting"],
            Self::Meaning => &["means"],
        }
    }
}

/// Whether a table has the headings of house rules.
pub fn recognises(table: &Grid) -> bool {
    Listing::find(table)
        .is_some_and(|listing| listing.has(RuleColumn::Rule) && listing.has(RuleColumn::Value))
}

/// Reads the settings of each table. A rule that is left out, or left blank, stays as it is.
pub fn read(tables: &[&Grid], system: System, findings: &mut Findings) -> Vec<Setting> {
    let mut settings: Vec<Setting> = Vec::new();
    for listing in tables.iter().filter_map(|table| Listing::find(table)) {
        listing.check(findings);
        for record in listing
            .records()
            .filter(|record| record.get(RuleColumn::Value).is_some())
        {
            let Some(setting) = findings.check(setting(&record, system)) else {
                continue;
            };
            let rule = setting.rule();
            if settings.iter().any(|earlier| earlier.rule() == rule) {
                findings.error(record.problem(format!("{rule} is there twice. Give it once.")));
            }
            settings.push(setting);
        }
    }
    settings
}

fn setting(record: &ListedRow<RuleColumn>, system: System) -> Result<Setting, Problem> {
    let rule = record.read(RuleColumn::Rule, |name| rule(name, system))?;
    record.read(RuleColumn::Value, |value| {
        rule.read(value).ok_or_else(|| {
            let bounds = match rule.bounds() {
                Some(bounds) => format!(
                    "Its numbers are from {} to {}.",
                    bounds.start(),
                    bounds.end()
                ),
                None => format!("It can be {}.", rule.shape().words.join(", ")),
            };
            format!(
                "{rule} cannot be \"{}\". {bounds} For example: {}",
                excerpt(value),
                rule.standard()
            )
        })
    })
}

fn rule(typed: &str, system: System) -> Result<HouseRule, String> {
    let typed = excerpt(typed);
    if let Some(rule) = HouseRule::named(&typed).find(|rule| rule.applies(system)) {
        return Ok(rule);
    }
    if HouseRule::named(&typed).next().is_some() {
        return Err(format!(
            "\"{typed}\" belongs to the other system, and this chronicle plays {system}."
        ));
    }
    let names: Vec<Name> = HouseRule::of(system)
        .map(|rule| Name::new(&rule.to_string()))
        .collect();
    let mut why = format!("There is no house rule \"{typed}\".");
    if let Some(meant) = nearest(&typed, &names) {
        why += &format!(" Did you mean \"{}\"?", meant.as_str());
    }
    Err(why)
}
