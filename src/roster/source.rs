//! From a file's bytes to what it holds, before any of it is given a meaning.

use encoding_rs::{Encoding, UTF_8};
use serde::{Deserialize, Serialize};

use super::budget::{self, TimeLimit};
use super::cast::Glossary;
use super::problem::Problem;
use super::table::Grid;
use super::{
    Findings, Vocabulary, alphabet, cell, delimited, grapevine, heading, private, workbook,
};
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
    pub fn open(
        file_name: &str,
        bytes: &[u8],
        vocabulary: &Vocabulary,
        deadline: TimeLimit,
    ) -> Result<Self, Problem> {
        budget::check_file(bytes)?;
        let glossary = Glossary::new(vocabulary, Default::default(), deadline);
        if grapevine::is_binary(bytes) {
            return Ok(Self::of_grapevine(grapevine::read_binary(bytes)?, false));
        }
        if bytes.starts_with(b"PK\x03\x04") {
            return Self::of_tables(workbook::read(bytes, deadline)?, true, &glossary);
        }
        if bytes.starts_with(b"\xd0\xcf\x11\xe0") {
            return Err(Problem::file(
                "This is an old xls workbook, or has a password. Save it as plain xlsx or CSV.",
            ));
        }
        let (text, used, _) = unicode_or(alphabet::UNDECIDED, bytes).decode(bytes);
        let is_unicode = used != alphabet::UNDECIDED;
        if grapevine::is_xml(file_name, &text) {
            return Ok(Self::of_grapevine(grapevine::read_xml(&text)?, is_unicode));
        }
        if text.contains('\0') {
            return Err(Problem::file(
                "This is not a spreadsheet that can be read: some of it is not text. Save it as xlsx or UTF-8 CSV.",
            ));
        }
        let is_heading = |cell: &str| glossary.meaning(cell).is_ok() || heading::is_known(cell);
        Self::of_tables(
            vec![delimited::read(&text, is_heading)?],
            is_unicode,
            &glossary,
        )
    }

    fn of_grapevine(file: grapevine::GameFile, is_unicode: bool) -> Self {
        Self {
            content: Opened::Grapevine(file),
            is_unicode,
            headings: Vec::new(),
        }
    }

    fn of_tables(
        mut tables: Vec<Grid>,
        is_unicode: bool,
        glossary: &Glossary,
    ) -> Result<Self, Problem> {
        let is_one_of_many = tables.iter().filter(|table| !table.rows.is_empty()).count() > 1;
        let mut headings = Vec::new();
        for table in &mut tables {
            table.is_one_of_many = is_one_of_many;
            let Some(row) = heading::row(table, glossary) else {
                continue;
            };
            if headings.is_empty() {
                headings.extend(row.filled().map(|(_, text)| fold(text)));
            }
            // In a file with no headings, "Tap a phone" is an action, and has a number beside it.
            let has_number = row.filled().any(|(_, text)| cell::is_number(text));
            let is_headed = !has_number || heading::count(row, glossary) > 0;
            private::forget(table, if is_headed { row.number } else { 0 });
        }
        glossary.deadline.check()?;
        Ok(Self {
            content: Opened::Tables(tables),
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

/// The encoding of text that has no byte order mark.
pub fn unicode_or(other: &'static Encoding, bytes: &[u8]) -> &'static Encoding {
    str::from_utf8(bytes).map_or(other, |_| UTF_8)
}
