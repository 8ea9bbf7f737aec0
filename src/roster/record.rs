//! One row of a sheet whose columns are known.

use super::heading::Heading;
use super::problem::{Problem, excerpt};
use super::typed::read_number;

/// Its filled cells, with those that it takes from the rows above.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetRow {
    pub(super) place: Problem,
    pub(super) cells: Vec<(Heading, String)>,
}

impl SheetRow {
    /// The cell in a column, unless it is empty or there is no such column.
    pub fn get(&self, heading: Heading) -> Option<&str> {
        let found = self.cells.iter().find(|(own, _)| *own == heading);
        found.map(|(_, text)| text.as_str())
    }

    pub fn text(&self, heading: Heading) -> &str {
        self.get(heading).unwrap_or_default()
    }

    /// A cell that has been checked to be a number, or empty.
    pub fn amount(&self, heading: Heading) -> u32 {
        read_number(self.text(heading)).flatten().unwrap_or(0)
    }

    /// Reads a cell that must be filled, and places its problem by row and column.
    pub(super) fn read<T>(
        &self,
        heading: Heading,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        let text = self
            .get(heading)
            .ok_or_else(|| "This is missing.".to_owned());
        text.and_then(read)
            .map_err(|why| self.problem_in(heading, why))
    }

    /// Words of at most so many characters, if there are any.
    pub(super) fn prose(&self, heading: Heading, most: usize) -> Result<Option<String>, Problem> {
        match self.get(heading) {
            Some(text) if text.chars().count() > most => {
                let why = format!("\"{}\" is longer than {most} characters.", excerpt(text));
                Err(self.problem_in(heading, why))
            }
            text => Ok(text.map(String::from)),
        }
    }

    /// A problem of this row.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.place.saying(message)
    }

    pub fn problem_in(&self, heading: Heading, message: impl Into<String>) -> Problem {
        self.problem(message).under(&heading.to_string())
    }
}
