//! Rosters and action lists, to and from spreadsheets and Grapevine files.

mod actions;
mod cell;
mod characters;
mod delimited;
mod export;
mod formula;
mod grapevine;
mod header;
mod problem;
mod starter;
mod table;
#[cfg(test)]
mod tests;
mod typed;
mod vocabulary;
mod workbook;

use std::borrow::Cow;

pub use export::{list_csv, roster_csv, template, to_csv};
use header::{Header, Kind};
use problem::Findings;
pub use problem::Problem;
pub use starter::{CONTINENTS, starter, zones};
use table::Table;
pub use typed::read_number;
pub use vocabulary::{Column, Unknown, Vocabulary};

use crate::rules::model::{ListRow, Sheet};

pub const MAX_BYTES: usize = 20 << 20;

#[derive(Debug, PartialEq)]
pub struct Import {
    pub contents: Contents,
    /// The headings of the columns that were not read.
    pub ignored: Vec<String>,
    pub warnings: Vec<Problem>,
}

#[derive(Debug, PartialEq)]
pub enum Contents {
    Roster(Vec<Sheet>),
    ActionList(Vec<ListRow>),
}

/// Reads a whole file, or says everything that is wrong with it.
pub fn read(
    file_name: &str,
    bytes: &[u8],
    vocabulary: &Vocabulary,
) -> Result<Import, Vec<Problem>> {
    let mut findings = Findings::default();
    let contents =
        contents(file_name, bytes, vocabulary, &mut findings).map_err(|fatal| vec![fatal])?;
    findings.conclude(contents)
}

fn contents(
    file_name: &str,
    bytes: &[u8],
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Result<Contents, Problem> {
    if bytes.len() > MAX_BYTES {
        return Err(Problem::file(format!(
            "The file is larger than {} MiB. Import it in parts.",
            MAX_BYTES >> 20
        )));
    }
    let tables = match bytes {
        [b'P', b'K', 3, 4, ..] => workbook::read(bytes)?,
        [4, 0, b'G', b'V', b'B', ..] => return Err(Problem::file(grapevine::BINARY)),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            return Err(Problem::file(
                "This is an old xls workbook, or has a password. Save it as plain xlsx or CSV.",
            ));
        }
        _ => {
            let text = decode(bytes);
            if grapevine::recognises(file_name, &text) {
                return grapevine::read(&text, vocabulary, findings).map(Contents::Roster);
            }
            if text.contains('\0') {
                return Err(Problem::file(
                    "This is not a spreadsheet that can be read. Save it as xlsx or UTF-8 CSV.",
                ));
            }
            vec![delimited::read(&text, vocabulary)?]
        }
    };
    first_with_headings(&tables, vocabulary, findings)
}

fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let label = csv_nose::detect_encoding(bytes).name;
    encoding_rs::Encoding::for_label(label.as_bytes())
        .unwrap_or(encoding_rs::UTF_8)
        .decode(bytes)
        .0
}

fn first_with_headings(
    tables: &[Table],
    vocabulary: &Vocabulary,
    findings: &mut Findings,
) -> Result<Contents, Problem> {
    let mut headed = tables
        .iter()
        .filter_map(|table| Some((&table.tab, Header::find(table, vocabulary)?)));
    let (tab, header) = headed.next().ok_or_else(|| {
        Problem::file(
            "No row of headings was found. A roster needs a Name or Character column; an action list needs Sphere, \
             Level and Name.",
        )
    })?;
    for (other, _) in headed {
        findings.warn(Problem::file(format!(
            "Only the tab \"{tab}\" was read. Import \"{other}\" as a file of its own."
        )));
    }
    if header.body.is_empty() {
        return Err(Problem::row(
            header.row.number,
            "There is nothing under the headings.",
        ));
    }
    Ok(match header.kind {
        Kind::Roster => Contents::Roster(characters::read(&header, vocabulary, findings)),
        Kind::ActionList => Contents::ActionList(actions::read(&header, vocabulary, findings)?),
    })
}
