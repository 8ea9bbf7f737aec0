//! A grid of text, whatever file it came from, and the limits on its size.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::Problem;
use super::formula::unguard;

pub const MAX_ROWS: usize = 10_000;
pub const MAX_COLUMNS: usize = 1_000;
pub const MAX_CELLS: usize = 1_000_000;
/// What a workbook may hold once it is unzipped.
pub const MAX_UNPACKED: usize = 100 << 20;
/// How far down the headings may be. Titles and notes can come first.
pub const ROWS_SEARCHED: usize = 20;

/// The rows of a CSV file, or of one tab of a workbook, that hold anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Table {
    /// A CSV file has none.
    pub tab: Option<String>,
    /// Whether the workbook has other tabs, so that a problem must name this one.
    pub is_one_of_many: bool,
    /// Whether its rows are the spreadsheet's columns.
    pub is_sideways: bool,
    pub rows: Vec<Row>,
    /// The cells near the top that are merged across columns.
    pub spans: Vec<Span>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Row {
    /// As the spreadsheet numbers it.
    pub number: usize,
    /// Trimmed, and ending at the last that is filled.
    pub cells: Vec<String>,
    /// How many cells a CSV line has, empty ones included. Workbooks leave it 0.
    pub separated: usize,
}

/// Cells of one row that are merged into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub row: usize,
    pub columns: RangeInclusive<usize>,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that hold anything, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.cells.iter().map(String::as_str).enumerate();
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    /// Its text, if one cell holds all of it.
    pub fn only_cell(&self) -> Option<&str> {
        let mut filled = self.filled();
        let (_, first) = filled.next()?;
        filled.next().is_none().then_some(first)
    }
}

impl Table {
    /// Records a cell. Rows count from 1 and come in order; columns count from 0.
    pub fn set(
        &mut self,
        number: usize,
        column: usize,
        text: &str,
        size: &mut Size,
    ) -> Result<(), Problem> {
        let text = unguard(text.trim());
        if text.is_empty() {
            return Ok(());
        }
        Size::reach(number, column + 1)?;
        if self.rows.last().is_none_or(|row| row.number != number) {
            self.rows.push(Row {
                number,
                cells: Vec::new(),
                separated: 0,
            });
        }
        let last = self.rows.len() - 1;
        let cells = &mut self.rows[last].cells;
        let added = (column + 1).saturating_sub(cells.len());
        size.add(added, text.len())?;
        cells.resize(cells.len() + added, String::new());
        cells[column] = text.to_owned();
        Ok(())
    }

    /// The rows that the headings may be in.
    pub fn top(&self) -> &[Row] {
        &self.rows[..self.rows.len().min(ROWS_SEARCHED)]
    }

    /// The row near the top that fills the most cells; the first, among equals.
    pub fn widest_row(&self) -> Option<&Row> {
        let rows = self.top().iter().rev();
        rows.max_by_key(|row| row.filled().count())
    }

    /// The same cells with rows and columns exchanged, unless that is past the limits.
    pub fn turned(&self) -> Option<Self> {
        let mut turned = Self {
            tab: self.tab.clone(),
            is_one_of_many: self.is_one_of_many,
            is_sideways: true,
            ..Self::default()
        };
        let mut size = Size::default();
        let width = self.rows.iter().map(|row| row.cells.len()).max()?;
        for column in 0..width {
            for row in &self.rows {
                let cell = row.cell(column);
                turned
                    .set(column + 1, row.number - 1, cell, &mut size)
                    .ok()?;
            }
        }
        Some(turned)
    }

    /// A problem of one row, placed as the storyteller's spreadsheet shows it.
    pub fn problem(&self, row: &Row, message: impl Into<String>) -> Problem {
        let mut problem = Problem::file(message);
        if let Some(tab) = &self.tab
            && self.is_one_of_many
        {
            problem = problem.under(tab);
        }
        if self.is_sideways {
            problem.under(&format!("Column {}", letters(row.number - 1)))
        } else {
            problem.under(&format!("Row {}", row.number))
        }
    }

    /// What the spreadsheet calls one of its rows: `row 3`.
    pub fn row_name(&self, number: usize) -> String {
        if self.is_sideways {
            format!("column {}", letters(number - 1))
        } else {
            format!("row {number}")
        }
    }

    /// What the spreadsheet calls one of its columns: `column C`.
    pub fn column_name(&self, column: usize) -> String {
        if self.is_sideways {
            format!("row {}", column + 1)
        } else {
            format!("column {}", letters(column))
        }
    }

    /// Refuses a CSV line that an unquoted separator has pushed out of its columns.
    pub fn check_width(&self, row: &Row, headings: &Row) -> Result<(), Problem> {
        if row.separated > headings.separated && row.cells.len() > headings.cells.len() {
            let why = "This row has more cells than the headings. Put quotation marks around any \
                       that holds a separator.";
            return Err(self.problem(row, why));
        }
        Ok(())
    }
}

/// How much of a file has been read, over all its tabs.
#[derive(Default)]
pub struct Size {
    cells: usize,
    bytes: usize,
}

impl Size {
    pub fn add(&mut self, cells: usize, bytes: usize) -> Result<(), Problem> {
        self.cells = self.cells.saturating_add(cells);
        self.bytes = self.bytes.saturating_add(bytes);
        if self.cells > MAX_CELLS {
            return Err(Problem::file(format!(
                "The file has more than {MAX_CELLS} cells. Import it in parts."
            )));
        }
        if self.bytes > MAX_UNPACKED {
            return Err(Problem::file(format!(
                "The file unpacks to more than {} MiB. Save the one tab as CSV.",
                MAX_UNPACKED >> 20
            )));
        }
        Ok(())
    }

    /// Real files hold far more empty cells than filled ones, so four count as one.
    pub fn add_empty(&mut self, cells: usize) -> Result<(), Problem> {
        self.add(cells.div_ceil(4), 0)
    }

    /// Refuses a filled cell that lies too far down or across.
    pub fn reach(row: usize, columns: usize) -> Result<(), Problem> {
        if row > MAX_ROWS {
            return Err(Problem::row(
                row,
                format!("Only {MAX_ROWS} rows can be imported."),
            ));
        }
        if columns > MAX_COLUMNS {
            return Err(Problem::row(
                row,
                format!("Only {MAX_COLUMNS} columns can be imported."),
            ));
        }
        Ok(())
    }
}

/// A column as the spreadsheet letters it: 0 is A and 26 is AA.
fn letters(column: usize) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column as u16)
}
