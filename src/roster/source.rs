//! From a file's bytes to what it holds, before any of it is given a meaning.

use encoding_rs::{Encoding, UTF_8, WINDOWS_1252};
use serde::{Deserialize, Serialize};

use super::cast::Glossary;
use super::table::Grid;
use super::{
    Problem, TimeLimit, Vocabulary, actions, budget, cell, delimited, grapevine, listing, workbook,
};

/// A column under one of these words says how to reach a real person.
const PRIVATE_WORDS: [&str; 9] = [
    "address",
    "email",
    "mail",
    "phone",
    "telephone",
    "tel",
    "mobile",
    "cell",
    "birthday",
];

/// What a file holds. It can be kept while its preview is open: nothing in it says how to reach a
/// player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Upload {
    Tables(Vec<Grid>),
    Grapevine(grapevine::GameFile),
}

impl Upload {
    /// Tells the format from the bytes, and reads it.
    pub fn open(
        file_name: &str,
        bytes: &[u8],
        vocabulary: &Vocabulary,
        deadline: TimeLimit,
    ) -> Result<Self, Problem> {
        budget::check_file(bytes)?;
        if grapevine::is_binary(bytes) {
            return grapevine::read_binary(bytes).map(Self::Grapevine);
        }
        if bytes.starts_with(b"PK\x03\x04") {
            return Ok(Self::of_tables(workbook::read(bytes, deadline)?));
        }
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Problem::file(
                "This is an old xls workbook, or has a password. Save it as plain xlsx or CSV.",
            ));
        }
        let (text, ..) = encoding(bytes).decode(bytes);
        if grapevine::is_xml(file_name, &text) {
            return grapevine::read_xml(&text).map(Self::Grapevine);
        }
        if text.contains('\0') {
            return Err(Problem::file(
                "This is not a spreadsheet that can be read. Save it as xlsx or UTF-8 CSV.",
            ));
        }
        let glossary = Glossary::new(vocabulary, deadline);
        let is_heading = |cell: &str| {
            glossary.is_plain_heading(cell)
                || listing::heading::<actions::ListColumn>(cell).is_some()
        };
        let table = delimited::read(&text, is_heading);
        deadline.check()?;
        Ok(Self::of_tables(vec![table?]))
    }

    /// The row that tells one storyteller's spreadsheet from another: most likely its headings.
    pub fn headings(&self) -> &[String] {
        match self {
            Self::Tables(tables) => tables
                .iter()
                .find_map(Grid::widest_row)
                .map_or(&[], |row| &row.cells),
            Self::Grapevine(_) => &[],
        }
    }

    fn of_tables(mut tables: Vec<Grid>) -> Self {
        tables.retain(|table| !table.rows.is_empty());
        let is_one_of_many = tables.len() > 1;
        for table in &mut tables {
            table.is_one_of_many = is_one_of_many;
            forget_contact_details(table);
        }
        Self::Tables(tables)
    }
}

/// The encoding of text that has no byte order mark. Windows-1252 is what Excel and Grapevine
/// write. A statistical detector takes a roster of its dots for Cyrillic, whatever it is hinted.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    str::from_utf8(bytes).map_or(WINDOWS_1252, |_| UTF_8)
}

/// Empties the cells under a heading such as `Email Address`.
fn forget_contact_details(table: &mut Grid) {
    let Some(headings) = table.widest_row() else {
        return;
    };
    let is_private = |heading: &str| {
        let words = cell::words(heading);
        words
            .iter()
            .any(|word| PRIVATE_WORDS.contains(&word.as_str()))
    };
    // Were this row not the headings, it would hold a number, and "Tap a phone" would be an action.
    if headings.filled().any(|(_, cell)| cell::is_number(cell)) {
        return;
    }
    let private = headings.filled().filter(|(_, heading)| is_private(heading));
    let columns: Vec<usize> = private.map(|(column, _)| column).collect();
    let first = headings.number + 1;
    for row in table.rows.iter_mut().filter(|row| row.number >= first) {
        for column in &columns {
            if let Some(cell) = row.cells.get_mut(*column) {
                cell.clear();
            }
        }
    }
}
