//! What reading one file may cost. A small file can stand for a vast grid, so whatever is kept is
//! counted first, and whatever is slow looks at the time.

use std::time::{Duration, Instant};

use super::Problem;

/// The largest file that is read.
pub const MAX_BYTES: usize = 10 << 20;
pub const MAX_ROWS: usize = 10_000;
pub const MAX_COLUMNS: usize = 1_000;
/// Over all tabs, as are the next two.
pub const MAX_CELLS: usize = 300_000;
pub const MAX_FILLED_ROWS: usize = 30_000;
const MAX_TEXT: usize = 4 << 20;
/// In characters. No spreadsheet program holds more.
const MAX_CELL: usize = 50_000;

pub fn check_file(bytes: &[u8]) -> Result<(), Problem> {
    if bytes.len() > MAX_BYTES {
        let most = MAX_BYTES >> 20;
        let why = format!("The file is larger than {most} MiB. Import it in parts.");
        return Err(Problem::file(why));
    }
    Ok(())
}

/// Refuses a file that has too many of something, such as "tabs".
pub fn at_most(count: usize, most: usize, things: &str) -> Result<(), Problem> {
    if count > most {
        return Err(Problem::file(format!(
            "The file has more than {most} {things}. Import only what is needed, or in parts."
        )));
    }
    Ok(())
}

/// Refuses a filled cell that lies too far down or across.
pub fn check_reach(row: usize, columns: usize) -> Result<(), Problem> {
    if row > MAX_ROWS {
        let why = format!("Only {MAX_ROWS} rows can be imported.");
        return Err(Problem::row(row, why));
    }
    if columns > MAX_COLUMNS {
        let why = format!("Only {MAX_COLUMNS} columns can be imported.");
        return Err(Problem::row(row, why));
    }
    Ok(())
}

pub fn check_cell(row: usize, text: &str) -> Result<(), Problem> {
    if text.len() > MAX_CELL && text.chars().count() > MAX_CELL {
        let why = format!("A cell is longer than {MAX_CELL} characters.");
        return Err(Problem::row(row, why));
    }
    Ok(())
}

/// How much of a file has been read, over all its tabs.
#[derive(Default)]
pub struct Size {
    rows: usize,
    cells: usize,
    bytes: usize,
}

impl Size {
    pub fn add_row(&mut self) -> Result<(), Problem> {
        self.rows += 1;
        at_most(self.rows, MAX_FILLED_ROWS, "rows over all its tabs")
    }

    pub fn add_cells(&mut self, cells: usize) -> Result<(), Problem> {
        self.cells += cells;
        at_most(self.cells, MAX_CELLS, "cells")
    }

    pub fn add_text(&mut self, bytes: usize) -> Result<(), Problem> {
        self.bytes = self.bytes.saturating_add(bytes);
        at_most(self.bytes.div_ceil(1 << 20), MAX_TEXT >> 20, "MiB of text")
    }
}

/// When the work on a file is given up.
#[derive(Clone, Copy, Debug)]
pub struct TimeLimit(Instant);

impl TimeLimit {
    pub const ALLOWED: Duration = Duration::from_secs(10);

    pub fn after(allowed: Duration) -> Self {
        Self(Instant::now() + allowed)
    }

    pub fn has_passed(self) -> bool {
        Instant::now() >= self.0
    }

    pub fn check(self) -> Result<(), Problem> {
        if self.has_passed() {
            return Err(Self::missed());
        }
        Ok(())
    }

    /// What a storyteller is told.
    pub fn missed() -> Problem {
        Problem::file(format!(
            "The file takes more than {} seconds to read. Import only what is needed, or in parts.",
            Self::ALLOWED.as_secs()
        ))
    }
}
