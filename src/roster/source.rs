//! From a file's bytes to what it holds, before any of it is given a meaning.

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::table::Grid;
use super::{FileReader, Findings, Problem};
use super::{alphabet, budget, delimited, grapevine, heading, private, workbook};
use crate::rules::model::fold;

/// What a file holds. It can be kept while its preview is open: nothing in it says how to reach a
/// player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Upload {
    content: Opened,
    is_unicode: bool,
    /// Folded. They tell one storyteller's spreadsheet from another.
    pub headings: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Opened {
    Tables(Vec<Grid>),
    Grapevine(grapevine::GameFile),
}

impl Upload {
    /// Tells the format from the bytes, and reads it.
    pub fn open(file_name: &str, bytes: &[u8], reader: &FileReader) -> Result<Self, Problem> {
        budget::check_file(bytes)?;
        let (mut content, is_unicode) = open(file_name, bytes, reader)?;
        let headings = match &mut content {
            Opened::Tables(tables) => first_look(tables, reader)?,
            Opened::Grapevine(_) => Vec::new(),
        };
        Ok(Self {
            content,
            is_unicode,
            headings,
        })
    }

    /// What it holds, in the alphabet of this number unless it is Unicode.
    pub(super) fn decoded(mut self, alphabet: usize, findings: &mut Findings) -> Opened {
        if self.is_unicode {
            return self.content;
        }
        let mut texts = match &mut self.content {
            Opened::Grapevine(file) => file.texts_mut(),
            Opened::Tables(tables) => tables.iter_mut().flat_map(Grid::texts_mut).collect(),
        };
        texts.retain(|text| !text.is_ascii());
        findings.alphabets = alphabet::readings(texts.iter().map(|text| text.as_str()));
        for text in texts {
            *text = alphabet::decoded(text, alphabet);
        }
        self.content
    }
}

/// What the bytes hold, and whether its text is Unicode.
fn open(file_name: &str, bytes: &[u8], reader: &FileReader) -> Result<(Opened, bool), Problem> {
    if grapevine::is_binary(bytes) {
        return Ok((Opened::Grapevine(grapevine::read_binary(bytes)?), false));
    }
    if bytes.starts_with(b"PK\x03\x04") {
        let tables = workbook::read(bytes, reader.deadline)?;
        return Ok((Opened::Tables(tables), true));
    }
    if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
        let why = "This is an old xls workbook, or has a password. Save it as plain xlsx or CSV.";
        return Err(Problem::file(why));
    }
    let (text, used, _) = unicode_or(alphabet::UNDECIDED, bytes).decode(bytes);
    let content = if grapevine::is_xml(file_name, &text) {
        Opened::Grapevine(grapevine::read_xml(&text)?)
    } else if text.contains('\0') {
        return Err(Problem::file(
            "This is not a spreadsheet that can be read: some of it is not text. Save it as xlsx \
             or UTF-8 CSV.",
        ));
    } else {
        let is_heading = |cell: &str| reader.meaning(cell).is_ok() || heading::is_known(cell);
        Opened::Tables(vec![delimited::read(&text, is_heading)?])
    };
    Ok((content, used != alphabet::UNDECIDED))
}

/// Forgets what is private in each table, and gives the first one's headings.
fn first_look(tables: &mut [Grid], reader: &FileReader) -> Result<Vec<String>, Problem> {
    let is_one_of_many = tables.iter().filter(|table| !table.rows.is_empty()).count() > 1;
    let mut headings = Vec::new();
    for table in tables {
        table.is_one_of_many = is_one_of_many;
        let Some(row) = heading::row(table, reader) else {
            continue;
        };
        if headings.is_empty() {
            headings.extend(row.filled().map(|(_, text)| fold(text)));
        }
        // In a file with no headings, "Tap a phone" is an action, and has a number beside it.
        let is_headed = row.is_all_words() || heading::count(row, reader) > 0;
        private::forget(table, if is_headed { row.number } else { 0 });
    }
    reader.deadline.check()?;
    Ok(headings)
}

/// The encoding of text that has no byte order mark.
pub fn unicode_or(other: &'static Encoding, bytes: &[u8]) -> &'static Encoding {
    str::from_utf8(bytes).map_or(other, |_| UTF_8)
}
