//! The rows of the queue's spreadsheet, as it comes back with its outcomes.

use std::collections::HashSet;

use super::cell;
use super::findings::Findings;
use super::heading::Heading;
use super::problem::Problem;
use super::record::SheetRow;
use crate::rules::desk::Written;
use crate::rules::limits::{NARRATION, NEWS};
use crate::rules::model::{Name, RequestId};

pub fn read(records: &[SheetRow], findings: &mut Findings) -> Vec<Written> {
    let mut cards = HashSet::new();
    let outcomes = records
        .iter()
        .map(|record| (record, written(record, &mut cards)));
    outcomes
        .filter_map(|(record, read)| findings.accept(record, read))
        .collect()
}

fn written(record: &SheetRow, cards: &mut HashSet<u32>) -> Result<Written, Problem> {
    let card = record.read(Heading::Card, |text| cell::number(text, 1..=u32::MAX))?;
    let actor = record.read(Heading::Character, cell::name)?;
    let is_routine = record.read(
        Heading::Outcome,
        |text| Ok(cell::words(text) == ["routine"]),
    )?;
    let text = record.prose(Heading::Outcome, NARRATION)?;
    let news = record.prose(Heading::CitySees, NEWS)?;
    if !cards.insert(card) {
        return Err(record.problem(format!("Card {card} has an outcome in an earlier row.")));
    }
    Ok(Written {
        card: RequestId(card),
        actor: Some(Name::new(&actor)),
        text: text.filter(|_| !is_routine),
        news,
    })
}
