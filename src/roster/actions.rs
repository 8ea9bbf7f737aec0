//! The rows of an action list.

use std::collections::HashMap;

use super::cell;
use super::header::Header;
use super::problem::{Findings, Problem};
use crate::roster::Vocabulary;
use crate::rules::model::{ListRow, MAX_ACTION_LEVEL, fold};

/// A column of an action list.
#[derive(Clone, Copy, PartialEq, strum::Display)]
pub enum Part {
    Sphere,
    Level,
    Name,
}

impl Part {
    pub fn read(heading: &str) -> Option<Self> {
        match fold(heading).as_str() {
            "sphere" | "type" | "category" => Some(Self::Sphere),
            "level" => Some(Self::Level),
            "name" | "action" | "endeavor" | "endeavour" => Some(Self::Name),
            _ => None,
        }
    }
}

pub fn read(
    header: &Header,
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Result<Vec<ListRow>, Problem> {
    let columns = header.columns(findings, |heading, findings| {
        let part = Part::read(heading);
        if part.is_none() {
            findings.ignore(heading);
        }
        part
    });
    let place = |wanted: Part| {
        let found = columns
            .iter()
            .find(|(_, part)| *part == wanted)
            .map(|(at, _)| *at);
        found.ok_or_else(|| {
            Problem::row(
                header.row.number,
                format!("An action list needs a {wanted} column."),
            )
        })
    };
    let (sphere_at, level_at, name_at) = (
        place(Part::Sphere)?,
        place(Part::Level)?,
        place(Part::Name)?,
    );

    let mut first_rows = HashMap::new();
    let mut list = Vec::new();
    for row in header.rows(&columns) {
        let sphere = findings.check(header.cell(row, sphere_at, cell::name));
        let level = findings.check(header.cell(row, level_at, |text| {
            cell::number(text, 1..=MAX_ACTION_LEVEL)
        }));
        let name = findings.check(header.cell(row, name_at, cell::name));
        let (Some(typed), Some(level), Some(name)) = (sphere, level, name) else {
            continue;
        };
        let Some(sphere) = vocabulary.sphere(&typed) else {
            let why = format!(
                "This chronicle has no {} \"{typed}\". The row was left out.",
                vocabulary.system.sphere_word()
            );
            findings.warn(Problem::row(row.number, why));
            continue;
        };
        let first = *first_rows
            .entry((sphere, fold(&name)))
            .or_insert(row.number);
        if first != row.number {
            findings.error(Problem::row(
                row.number,
                format!("\"{name}\" is also in row {first}."),
            ));
        }
        list.push(ListRow {
            sphere,
            level,
            name,
        });
    }
    Ok(list)
}
