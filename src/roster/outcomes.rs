//! The queue as a spreadsheet, which comes back with its outcomes.

use std::collections::HashSet;

use strum::{Display, EnumIter, IntoEnumIterator};

use super::findings::Findings;
use super::formula::name_cell;
use super::listing::{Heading, ListedRow, Listing};
use super::problem::{Problem, excerpt};
use super::table::Grid;
use super::{cell, to_csv};
use crate::rules::desk::Written;
use crate::rules::limits::NARRATION;
use crate::rules::model::{Matter, Name, Names, Outcome, Request, RequestId, fold};

const SHEET: &str = "A sheet of outcomes";

#[derive(Clone, Copy, Display, EnumIter, PartialEq)]
enum OutcomeColumn {
    Card,
    Character,
    Sphere,
    Action,
    Result,
    Details,
    Note,
    Outcome,
}

impl Heading for OutcomeColumn {}

/// The cards that wait for an outcome, each with an empty cell for it.
pub fn queue_csv(cards: &[Request], names: Names) -> Vec<u8> {
    let mut rows = vec![
        OutcomeColumn::iter()
            .map(|column| column.to_string())
            .collect(),
    ];
    for card in cards {
        if let Matter::Outcome {
            place,
            action,
            details,
            roll,
            ..
        } = &card.matter
            && let Some(actor) = card.character
        {
            let result = match roll {
                Some(roll) if roll.outcome() == Outcome::Exceptional => "Exceptional success",
                _ => "Success",
            };
            rows.push(vec![
                card.id.0.to_string(),
                name_cell(names.character(actor).as_str()),
                name_cell(names.place(*place).as_str()),
                name_cell(names.action(*action).as_str()),
                result.to_owned(),
                details.clone(),
                card.note.clone().unwrap_or_default(),
                String::new(),
            ]);
        }
    }
    to_csv(rows)
}

/// Whether a table has a column of outcomes beside what they are outcomes of.
pub fn recognises(table: &Grid) -> bool {
    Listing::find(table).is_some_and(|listing| {
        listing.has(OutcomeColumn::Outcome) && listing.has(OutcomeColumn::Card)
    })
}

/// Reads each row that has an outcome. The cards of the others stay in the queue.
pub fn read(tables: &[&Grid], findings: &mut Findings) -> Vec<Written> {
    let mut outcomes = Vec::new();
    let mut seen = HashSet::new();
    for listing in tables.iter().filter_map(|table| Listing::find(table)) {
        listing.check(findings);
        // A number alone could send one player's outcome to another.
        findings.check(listing.require(OutcomeColumn::Character, SHEET));
        for record in listing.records() {
            if record.get(OutcomeColumn::Outcome).is_none() {
                continue;
            }
            let Some(written) = findings.check(written(&record)) else {
                continue;
            };
            if !seen.insert(written.card.0) {
                let why = format!("Card {} has an outcome in an earlier row.", written.card.0);
                findings.error(record.problem(why));
            }
            outcomes.push(written);
        }
    }
    if outcomes.is_empty() && !findings.has_errors() {
        findings.error(Problem::file(
            "This is the queue, but nothing is written in its Outcome column.",
        ));
    }
    outcomes
}

fn written(record: &ListedRow<OutcomeColumn>) -> Result<Written, Problem> {
    let card = record.read(OutcomeColumn::Card, |text| cell::number(text, 1..=u32::MAX))?;
    let actor = record.read(OutcomeColumn::Character, |text| match text {
        "" => Err("The character is missing.".to_owned()),
        name => Ok(Name::new(name)),
    })?;
    let text = record.read(OutcomeColumn::Outcome, |text| {
        if text.chars().count() > NARRATION {
            return Err(format!(
                "\"{}\" is longer than {NARRATION} characters.",
                excerpt(text)
            ));
        }
        Ok(text.to_owned())
    })?;
    Ok(Written {
        card: RequestId(card),
        actor: Some(actor),
        text: (fold(&text) != "routine").then_some(text),
    })
}
