//! What is wrong with a file, and where.

use std::fmt::{self, Display};

use super::{Contents, Import};

/// More than anyone mends in one sitting. The rest are counted.
const MAX_LISTED: usize = 200;
const MAX_QUOTED: usize = 100;

/// Plain text that may quote the file: escape it before showing it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    /// As the spreadsheet numbers it.
    pub row: Option<usize>,
    pub column: Option<String>,
    pub message: String,
}

impl Problem {
    pub(super) fn file(message: impl Into<String>) -> Self {
        Self {
            row: None,
            column: None,
            message: message.into(),
        }
    }

    pub(super) fn row(row: usize, message: impl Into<String>) -> Self {
        Self {
            row: Some(row),
            ..Self::file(message)
        }
    }

    pub(super) fn damaged(cause: impl Display) -> Self {
        Self::file(format!(
            "The file is damaged ({}). Save it again.",
            excerpt(&cause.to_string())
        ))
    }

    pub(super) fn under(self, column: &str) -> Self {
        Self {
            column: Some(excerpt(column)),
            ..self
        }
    }
}

impl Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.row, &self.column) {
            (Some(row), Some(column)) => write!(f, "Row {row}, {column}: ")?,
            (Some(row), None) => write!(f, "Row {row}: ")?,
            (None, Some(column)) => write!(f, "{column}: ")?,
            (None, None) => {}
        }
        f.write_str(&self.message)
    }
}

/// Enough of a cell to recognise it by, on one line.
pub fn excerpt(cell: &str) -> String {
    let mut chars = cell.chars().map(|c| if c.is_control() { ' ' } else { c });
    let start: String = chars.by_ref().take(MAX_QUOTED).collect();
    if chars.next().is_some() {
        start + "…"
    } else {
        start
    }
}

/// Gathers every problem of a file, so that one round of mending is enough.
#[derive(Default)]
pub struct Findings {
    errors: Listed,
    warnings: Listed,
    ignored: Vec<String>,
}

impl Findings {
    pub fn error(&mut self, problem: Problem) {
        self.errors.push(problem);
    }

    pub fn warn(&mut self, problem: Problem) {
        self.warnings.push(problem);
    }

    pub fn ignore(&mut self, heading: &str) {
        self.ignored.push(excerpt(heading));
    }

    /// The value, or nothing once its problem is recorded.
    pub fn check<T>(&mut self, read: Result<T, Problem>) -> Option<T> {
        read.map_err(|problem| self.error(problem)).ok()
    }

    pub fn conclude(self, contents: Contents) -> Result<Import, Vec<Problem>> {
        if !self.errors.first.is_empty() {
            return Err(self.errors.finish());
        }
        Ok(Import {
            contents,
            ignored: self.ignored,
            warnings: self.warnings.finish(),
        })
    }
}

#[derive(Default)]
struct Listed {
    first: Vec<Problem>,
    more: usize,
}

impl Listed {
    fn push(&mut self, problem: Problem) {
        if self.first.len() < MAX_LISTED {
            self.first.push(problem);
        } else {
            self.more += 1;
        }
    }

    fn finish(mut self) -> Vec<Problem> {
        if self.more > 0 {
            self.first
                .push(Problem::file(format!("And {} more.", self.more)));
        }
        self.first
    }
}
