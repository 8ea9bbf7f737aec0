//! A chronicle's house rules as a file: `Rule`, `Value`, `Meaning`.

use super::findings::Findings;
use super::heading::Heading;
use super::problem::{Problem, excerpt};
use super::record::SheetRow;
use crate::rules::model::{Name, System, nearest};
use crate::rules::rulebook::{HouseRule, Setting};

/// A rule that is left out, or left blank, stays as it is.
pub fn read(records: &[SheetRow], system: System, findings: &mut Findings) -> Vec<Setting> {
    let mut settings = Vec::new();
    for record in records {
        let read = setting(record, system, &settings);
        settings.extend(findings.accept(record, read));
    }
    settings
}

fn setting(record: &SheetRow, system: System, earlier: &[Setting]) -> Result<Setting, Problem> {
    let rule = record.read(Heading::Rule, |name| rule(name, system))?;
    if earlier.iter().any(|setting| setting.rule() == rule) {
        return Err(record.problem(format!("{rule} is there twice. Give it once.")));
    }
    record.read(Heading::Value, |value| {
        rule.read(value.trim_end_matches('.')).ok_or_else(|| {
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
    let typed = excerpt(typed.trim_end_matches('.'));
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
