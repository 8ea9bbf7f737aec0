//! A grid of text, whatever file it came from, and the limits on its size.

use super::Problem;
use super::formula::unguard;

pub const MAX_ROWS: usize = 10_000;
pub const MAX_COLUMNS: usize = 1_000;
pub const MAX_CELLS: usize = 1_000_000;
/// What a workbook may hold once it is unzipped.
pub const MAX_UNPACKED: usize = 100 << 20;

/// The rows of a CSV file, or of one tab of a workbook, that hold anything.
#[derive(Default)]
pub struct Table {
    pub tab: String,
    pub rows: Vec<Row>,
}

pub struct Row {
    /// As the spreadsheet numbers it.
    pub number: usize,
    /// Trimmed, and ending at the last that is filled.
    pub cells: Vec<String>,
    /// How many cells a CSV line has, empty ones included. Workbooks leave it 0.
    pub separated: usize,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

impl Table {
    /// Records a cell. Rows count from 1 and columns from 0.
    pub fn set(
        &mut self,
        (number, column): (usize, usize),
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
pub fn letters(column: usize) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column as u16)
}
