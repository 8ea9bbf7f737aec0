//! A table whose columns are known in advance, such as an action list.

use std::fmt::Display;

use strum::IntoEnumIterator;

use super::cell;
use super::findings::Findings;
use super::problem::Problem;
use super::table::{Grid, GridRow};
use crate::rules::model::MAX_NAME;

/// The columns of one kind of sheet. Each is known by the word that it displays.
pub trait Heading: Copy + PartialEq + Display + IntoEnumIterator {
    /// What else people call it, in lower case.
    fn also_called(self) -> &'static [&'static str] {
        &[]
    }
}

/// The column that a cell is the heading of.
pub fn heading<H: Heading>(text: &str) -> Option<H> {
    if text.len() > MAX_NAME {
        return None;
    }
    let text = cell::words(text).join(" ");
    H::iter().find(|column| {
        cell::words(&column.to_string()).join(" ") == text
            || column.also_called().contains(&text.as_str())
    })
}

/// A table, with its row of headings found.
pub struct Listing<'a, H> {
    pub table: &'a Grid,
    headings: &'a GridRow,
    body: &'a [GridRow],
    columns: Vec<(usize, H)>,
}

/// One row under the headings.
pub struct ListedRow<'a, H> {
    listing: &'a Listing<'a, H>,
    pub row: &'a GridRow,
}

impl<'a, H: Heading> Listing<'a, H> {
    /// Finds the row near the top that names the most columns, if it names two or more.
    pub fn find(table: &'a Grid) -> Option<Self> {
        let mut best: Option<Self> = None;
        for (at, row) in table.top().iter().enumerate() {
            let columns: Vec<(usize, H)> = row
                .filled()
                .filter_map(|(column, text)| Some((column, heading(text)?)))
                .collect();
            let to_beat = best.as_ref().map_or(1, |best| best.columns.len());
            if columns.len() > to_beat {
                best = Some(Self {
                    table,
                    headings: row,
                    body: &table.rows[at + 1..],
                    columns,
                });
            }
        }
        best
    }

    /// Where a column is.
    pub fn position(&self, wanted: H) -> Option<usize> {
        let found = self.columns.iter().find(|(_, column)| *column == wanted);
        found.map(|(at, _)| *at)
    }

    pub fn has(&self, column: H) -> bool {
        self.position(column).is_some()
    }

    /// The row of headings.
    pub fn headings(&self) -> &'a GridRow {
        self.headings
    }

    /// Refuses the table if it lacks this column. `kind` is "An action list".
    pub fn require(&self, column: H, kind: &str) -> Result<(), Problem> {
        if self.has(column) {
            return Ok(());
        }
        let why = format!("{kind} needs a {column} column.");
        Err(self.table.problem(self.headings, why))
    }

    /// Reports the columns that are not read or are there twice, and rows that do not fit.
    pub fn check(&self, findings: &mut Findings) {
        for (at, text) in self.headings.filled() {
            match heading::<H>(text).and_then(|column| self.position(column)) {
                None => {
                    findings.ignore(text);
                    findings.doubt(text);
                }
                Some(first) if first != at => {
                    findings.doubt(text);
                    let why = format!(
                        "This means the same as \"{}\". Rename or remove one.",
                        self.headings.cell(first)
                    );
                    findings.error(self.table.problem(self.headings, why).under(text));
                }
                Some(_) => {}
            }
        }
        for row in self.body {
            findings.check(self.table.check_width(row, self.headings));
        }
        if self.records().next().is_none() {
            let why = "There is nothing under the headings.";
            findings.error(self.table.problem(self.headings, why));
        }
    }

    /// The rows that fill a known column, less any repeat of the headings.
    pub fn records(&'a self) -> impl Iterator<Item = ListedRow<'a, H>> {
        let is_record = |row: &&GridRow| {
            let fills_one = self.columns.iter().any(|(at, _)| !row.cell(*at).is_empty());
            fills_one && row.cells != self.headings.cells
        };
        let rows = self.body.iter().filter(is_record);
        rows.map(move |row| ListedRow { listing: self, row })
    }
}

impl<'a, H: Heading> ListedRow<'a, H> {
    /// The cell in a column, unless it is empty or there is no such column.
    pub fn get(&self, column: H) -> Option<&'a str> {
        let text = self.row.cell(self.listing.position(column)?);
        (!text.is_empty()).then_some(text)
    }

    /// Reads a cell, which may be empty, and places its problem by row and heading.
    pub fn read<T>(
        &self,
        column: H,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        read(self.get(column).unwrap_or_default()).map_err(|why| {
            let problem = self.problem(why);
            match self.listing.position(column) {
                Some(at) => problem.under(self.listing.headings.cell(at)),
                None => problem.under(&column.to_string()),
            }
        })
    }

    /// A problem of this row.
    pub fn problem(&self, message: impl Into<String>) -> Problem {
        self.listing.table.problem(self.row, message)
    }
}
