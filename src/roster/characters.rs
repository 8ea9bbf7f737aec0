//! The rows of a roster.

use std::collections::HashMap;

use super::cell;
use super::header::Header;
use super::problem::{Findings, Problem};
use super::table::Row;
use crate::roster::{Column, Unknown, Vocabulary};
use crate::rules::model::{Sheet, Trait, fold};

/// "Bureaucracy" is this like "Bureaucratic"; "Stealth" is less like "Health".
const LIKENESS: f64 = 0.75;

pub fn read(header: &Header, vocabulary: &Vocabulary, findings: &mut Findings) -> Vec<Sheet> {
    let columns = header.columns(findings, |heading, findings| {
        let why = match vocabulary.column(heading) {
            Ok(column) => return Some(column),
            Err(Unknown::Sphere(_)) => Some(format!(
                "This chronicle has no such {}.",
                vocabulary.system.sphere_word()
            )),
            Err(Unknown::City(_)) => Some("This chronicle has no such city.".into()),
            Err(Unknown::Heading) => {
                findings.ignore(heading);
                near_miss(heading, vocabulary).map(|meant| format!("Did you mean \"{meant}\"?"))
            }
        }?;
        findings.warn(
            Problem::row(header.row.number, format!("{why} The column was left out."))
                .under(heading),
        );
        None
    });

    let mut first_rows = HashMap::new();
    let mut sheets = Vec::new();
    let mut rows: Vec<&Row> = header.rows(&columns).collect();
    mind_the_footer(&mut rows, &columns, findings);
    for row in rows {
        let sheet = sheet(header, row, &columns, vocabulary, findings);
        let first = *first_rows.entry(fold(&sheet.name)).or_insert(row.number);
        if first != row.number && !sheet.name.is_empty() {
            findings.error(Problem::row(
                row.number,
                format!("\"{}\" is also in row {first}.", sheet.name),
            ));
        }
        sheets.push(sheet);
    }
    sheets
}

/// The last row may be a sum or a note rather than a character.
fn mind_the_footer(rows: &mut Vec<&Row>, columns: &[(usize, Column)], findings: &mut Findings) {
    let [above @ .., last] = &rows[..] else {
        return;
    };
    let filled = |row: &Row| {
        columns
            .iter()
            .filter(|(at, _)| !row.cell(*at).is_empty())
            .count()
    };
    let name = columns.iter().find(|(_, column)| *column == Column::Name);
    let name = name.map(|(at, _)| fold(last.cell(*at))).unwrap_or_default();
    if above.is_empty() || name.is_empty() {
        return;
    }
    if matches!(name.trim_end_matches(':'), "total" | "totals") {
        findings.warn(Problem::row(
            last.number,
            "This row of totals was left out.",
        ));
        rows.pop();
    } else if filled(last) == 1 && above.iter().all(|row| filled(row) > 1) {
        let why = "This is read as a character with a blank sheet. If it is a note, remove it.";
        findings.warn(Problem::row(last.number, why));
    }
}

fn sheet(
    header: &Header,
    row: &Row,
    columns: &[(usize, Column)],
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Sheet {
    let mut sheet = Sheet::default();
    for &(at, column) in columns {
        findings.check(header.cell(row, at, |text| {
            match column {
                Column::Name => sheet.name = cell::name(text)?,
                Column::Player => sheet.player = cell::player(text)?,
                Column::Standing => sheet.standing = cell::standing(text)?,
                Column::Number(field) => sheet
                    .values
                    .push((field, cell::value(text, field, vocabulary)?)),
            }
            Ok(())
        }));
    }
    sheet.values.sort();
    sheet
}

fn near_miss(heading: &str, vocabulary: &Vocabulary) -> Option<String> {
    let heading = fold(heading);
    let traits = Trait::of(vocabulary.system).map(|each| each.to_string());
    let spheres = vocabulary
        .spheres
        .iter()
        .map(|(_, name)| name.as_str().to_owned());
    traits
        .chain(spheres)
        .find(|word| strsim::normalized_damerau_levenshtein(&heading, &fold(word)) >= LIKENESS)
}
