//! The rows of a sheet of rumours.

use strum::{Display, EnumIter};

use super::budget::at_most;
use super::findings::Findings;
use super::listing::{Heading, ListedRow, Listing};
use super::problem::{Problem, excerpt};
use super::table::Grid;
use super::{Vocabulary, cell};
use crate::rules::limits::NARRATION;
use crate::rules::model::{Level, MAX_ACTION_LEVEL, SphereId};
use crate::rules::story::Rumour;

const SHEET: &str = "A sheet of rumours";
/// Each is tried on every character.
const MOST_RUMOURS: usize = 1_000;

#[derive(Clone, Copy, Display, EnumIter, PartialEq)]
enum RumourColumn {
    Sphere,
    Level,
    Rumour,
}

impl Heading for RumourColumn {
    fn also_called(self) -> &'static [&'static str] {
        match self {
            Self::Sphere => &["type", "category", "influence", "allies", "area"],
            Self::Level => &["lvl", "dots", "rating", "min level", "minimum level"],
            Self::Rumour => &["rumor", "rumours", "rumors", "rumour text", "rumor text"],
        }
    }
}

/// Whether a table has a column of rumours.
pub fn recognises(table: &Grid) -> bool {
    Listing::find(table).is_some_and(|listing| listing.has(RumourColumn::Rumour))
}

/// Reads the rumours of each table. A row that cannot be read stops them all, since a rumour
/// cannot be unheard.
pub fn read(tables: &[&Grid], vocabulary: &Vocabulary, findings: &mut Findings) -> Vec<Rumour> {
    let mut rumours = Vec::new();
    for listing in tables.iter().filter_map(|table| Listing::find(table)) {
        listing.check(findings);
        if findings
            .check(listing.require(RumourColumn::Level, SHEET))
            .is_none()
        {
            continue;
        }
        // A sphere may be written once for a block: in a cell, over it, or on its tab.
        let is_sphere = |text: &&str| vocabulary.sphere(text).is_some();
        let mut named = listing.table.tab.as_deref().filter(is_sphere);
        for record in listing.records() {
            let section = record.row.only_cell().filter(is_sphere);
            named = section.or(record.get(RumourColumn::Sphere)).or(named);
            if section.is_none() && record.get(RumourColumn::Rumour).is_some() {
                let sphere = sphere(&record, named, vocabulary);
                rumours.extend(findings.check(sphere.and_then(|sphere| rumour(&record, sphere))));
            }
        }
    }
    findings.check(at_most(rumours.len(), MOST_RUMOURS, "rumours"));
    if rumours.is_empty() && !findings.has_errors() {
        findings.error(Problem::file(
            "This was taken for a sheet of rumours, but it has none.",
        ));
    }
    rumours
}

fn sphere(
    record: &ListedRow<RumourColumn>,
    named: Option<&str>,
    vocabulary: &Vocabulary,
) -> Result<SphereId, Problem> {
    let word = vocabulary.sphere_word();
    let named = named.ok_or_else(|| record.problem(format!("The {word} is missing.")))?;
    vocabulary.sphere(named).ok_or_else(|| {
        record.problem(format!(
            "This chronicle has no {word} \"{}\".",
            excerpt(named)
        ))
    })
}

fn rumour(record: &ListedRow<RumourColumn>, sphere: SphereId) -> Result<Rumour, Problem> {
    let level = record.read(RumourColumn::Level, |text| {
        let number = cell::number(text, 1..=MAX_ACTION_LEVEL)?;
        Level::new(number).map_err(|_| format!("{number} is not a level."))
    })?;
    let text = record.read(RumourColumn::Rumour, |text| {
        if text.chars().count() > NARRATION {
            return Err(format!(
                "\"{}\" is longer than {NARRATION} characters.",
                excerpt(text)
            ));
        }
        Ok(text.to_owned())
    })?;
    Ok(Rumour {
        sphere,
        level,
        text,
    })
}
