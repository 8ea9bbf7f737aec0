//! What is wrong with a file, and where.

use std::fmt::{self, Display};

use itertools::Itertools;

const MAX_QUOTED: usize = 100;
const MAX_NAMED: usize = 12;

/// Plain text that may quote the file: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// From the widest to the narrowest: a tab, a row, a column.
    place: Vec<String>,
    message: String,
}

impl Problem {
    /// A problem of the file as a whole.
    pub(super) fn file(message: impl Into<String>) -> Self {
        Self {
            place: Vec::new(),
            message: message.into(),
        }
    }

    /// A question of the file that needs only its words.
    pub(super) fn quoting(text: &str) -> Self {
        Self::file(format!("\"{}\"", excerpt(text)))
    }

    /// A problem of one row, as the spreadsheet numbers it.
    pub(super) fn row(number: usize, message: impl Into<String>) -> Self {
        Self::file(message).under(&format!("Row {number}"))
    }

    pub(super) fn damaged(cause: impl Display) -> Self {
        let cause = excerpt(&cause.to_string());
        Self::file(format!("The file is damaged ({cause}). Save it again."))
    }

    /// Another problem of the same place.
    pub(super) fn saying(&self, message: impl Into<String>) -> Self {
        Self {
            place: self.place.clone(),
            message: message.into(),
        }
    }

    /// `Row 3, Level`
    pub fn place(&self) -> String {
        self.place.join(", ")
    }

    pub fn message(&self) -> &str {
        &self.message
    }

    /// Narrows its place.
    pub(super) fn under(mut self, part: &str) -> Self {
        self.place.push(excerpt(part));
        self
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if !self.place.is_empty() {
            write!(f, "{}: ", self.place())?;
        }
        f.write_str(&self.message)
    }
}

/// Enough of a cell to recognise it by, on one line.
pub fn excerpt(cell: &str) -> String {
    let mut chars = cell.chars().map(|c| if c.is_control() { ' ' } else { c });
    let mut start: String = chars.by_ref().take(MAX_QUOTED).collect();
    if chars.next().is_some() {
        start.push('…');
    }
    start
}

/// The first few cells in quotation marks, and a count of the rest.
pub fn quoted(cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let mut cells = cells.into_iter();
    let first = cells.by_ref().take(MAX_NAMED);
    let named = first
        .map(|cell| format!("\"{}\"", excerpt(cell.as_ref())))
        .join(", ");
    match cells.count() {
        0 => named,
        more => format!("{named} and {more} more"),
    }
}
