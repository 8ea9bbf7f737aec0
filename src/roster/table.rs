//! A grid of text, whatever file it came from.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::budget::{Size, check_cell, check_reach};
use super::findings::Findings;
use super::formula::unguard;
use super::private::REMOVED;
use super::problem::excerpt;
use super::stamp::is_moment;
use super::{Problem, cell};

/// How far down the headings may be. Titles and notes can come first.
pub const ROWS_SEARCHED: usize = 20;

/// The rows of a CSV file, or of one tab of a workbook, that hold anything.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Grid {
    /// A CSV file has none.
    pub tab: Option<String>,
    /// Whether the workbook has other tabs, so that a problem must name this one.
    pub is_one_of_many: bool,
    /// Whether its rows are the spreadsheet's columns.
    pub is_sideways: bool,
    pub rows: Vec<GridRow>,
    /// The cells near the top that are merged across columns.
    pub spans: Vec<Span>,
    /// A hidden tab has no rows.
    pub is_hidden: bool,
    /// The numbers of the filled rows that were hidden, filtered or struck out, in order.
    pub hidden_rows: Vec<usize>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GridRow {
    /// As the spreadsheet numbers it.
    pub number: usize,
    /// Trimmed, and ending at the last that is filled.
    pub cells: Vec<String>,
    /// How many cells a CSV line has, empty ones included. Workbooks leave it 0.
    pub separated: usize,
    /// The ditto marks that have been written out, by column.
    #[serde(skip)]
    pub dittos: BTreeMap<usize, String>,
}

/// Cells of one row that are merged into one.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub row: usize,
    pub columns: RangeInclusive<usize>,
}

impl GridRow {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    /// The cells that hold anything, each with its column.
    pub fn filled(&self) -> impl Iterator<Item = (usize, &str)> {
        let cells = self.cells.iter().map(String::as_str).enumerate();
        cells.filter(|(_, cell)| !cell.is_empty())
    }

    pub fn is_all_words(&self) -> bool {
        !self.filled().any(|(_, text)| cell::is_number(text))
    }

    /// Whether a form wrote it, with a time or an address of its own.
    pub fn is_answer(&self) -> bool {
        self.filled()
            .any(|(_, text)| text == REMOVED || is_moment(text))
    }

    /// Whether it can be more of the row of this number.
    pub fn continues(&self, number: usize) -> bool {
        self.number == number + 1 && !self.is_answer()
    }

    /// Its text, if one cell holds all of it.
    pub fn only_cell(&self) -> Option<&str> {
        let mut filled = self.filled();
        let (_, first) = filled.next()?;
        filled.next().is_none().then_some(first)
    }
}

impl Grid {
    /// Records a cell. Rows count from 1 and come in order; columns count from 0.
    pub fn set(
        &mut self,
        number: usize,
        column: usize,
        text: &str,
        size: &mut Size,
    ) -> Result<(), Problem> {
        // Spaces count too: one long string of them can be shared by every cell.
        check_cell(number, text)?;
        size.add_text(text.len())?;
        let text = unguard(text.trim());
        if text.is_empty() {
            return Ok(());
        }
        check_reach(number, column + 1)?;
        if self.rows.last().is_none_or(|row| row.number != number) {
            size.add_row()?;
            self.rows.push(GridRow {
                number,
                ..GridRow::default()
            });
        }
        let last = self.rows.len() - 1;
        let cells = &mut self.rows[last].cells;
        let added = (column + 1).saturating_sub(cells.len());
        size.add_cells(added)?;
        cells.resize(cells.len() + added, String::new());
        cells[column] = text.to_owned();
        Ok(())
    }

    /// Its tab's, if it has one.
    pub fn name(&self) -> &str {
        self.tab.as_deref().unwrap_or_default()
    }

    /// The lone cells above a row of headings, and then its tab's name.
    pub fn titles(&self, headings: &GridRow) -> impl Iterator<Item = &str> {
        let lone = self.above(headings).iter().filter_map(GridRow::only_cell);
        lone.chain(self.tab.as_deref())
    }

    /// How many cells it keeps, the empty ones before a row's last included.
    pub fn cells(&self) -> usize {
        self.rows.iter().map(|row| row.cells.len()).sum()
    }

    /// The columns of its longest row.
    pub fn width(&self) -> usize {
        let widths = self.rows.iter().map(|row| row.cells.len());
        widths.max().unwrap_or(0)
    }

    /// The rows that the headings may be in.
    pub fn top(&self) -> &[GridRow] {
        &self.rows[..self.rows.len().min(ROWS_SEARCHED)]
    }

    /// The rows before this one.
    pub fn above(&self, row: &GridRow) -> &[GridRow] {
        &self.rows[..self.rows.partition_point(|other| other.number < row.number)]
    }

    /// Accounts for what stands over a row of headings.
    pub fn leave_out_above(&self, headings: &GridRow, findings: &mut Findings) {
        for row in self.above(headings) {
            let text = row.filled().map(|(_, text)| excerpt(text)).join(" ");
            findings.leave_out("Above the headings", &text);
        }
    }

    pub fn hidden_tab(name: String) -> Self {
        Self {
            tab: Some(name),
            is_hidden: true,
            ..Self::default()
        }
    }

    /// Takes out the rows that their storyteller does not see, and those with a line through most
    /// of their cells. `struck` has a row's number once for each such cell.
    pub fn hide(&mut self, is_hidden: impl Fn(usize) -> bool, struck: &[usize]) {
        let struck = struck.iter().counts();
        let hidden = self.rows.extract_if(.., |row| {
            let struck = struck.get(&row.number).unwrap_or(&0);
            is_hidden(row.number) || 2 * struck > row.filled().count()
        });
        self.hidden_rows.extend(hidden.map(|row| row.number));
    }

    /// Whether a row that was taken out may have ended what an earlier one began.
    pub fn hides_between(&self, earlier: usize, later: usize) -> bool {
        let next = self.hidden_rows.partition_point(|number| *number < earlier);
        self.hidden_rows
            .get(next)
            .is_some_and(|number| *number < later)
    }

    /// Its name, and every cell.
    pub fn texts(&self) -> impl Iterator<Item = &str> {
        let cells = self.rows.iter().flat_map(|row| &row.cells);
        self.tab.iter().chain(cells).map(String::as_str)
    }

    pub fn texts_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.rows.iter_mut().flat_map(|row| &mut row.cells)
    }

    /// Puts in place of each ditto mark the cell just above it.
    pub fn repeat_dittos(
        &mut self,
        is_ditto: impl Fn(&str) -> bool,
        size: &mut Size,
    ) -> Result<(), Problem> {
        for at in 1..self.rows.len() {
            let [above, row] = self.rows.get_disjoint_mut([at - 1, at]).expect("two rows");
            for (column, text) in row.cells.iter_mut().enumerate() {
                if above.number + 1 == row.number
                    && is_ditto(text)
                    && !above.cell(column).is_empty()
                {
                    size.add_text(above.cell(column).len())?;
                    let mark = std::mem::replace(text, above.cell(column).to_owned());
                    row.dittos.insert(column, mark);
                }
            }
        }
        Ok(())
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
        for column in 0..self.width() {
            for row in &self.rows {
                let set = turned.set(column + 1, row.number - 1, row.cell(column), &mut size);
                set.ok()?;
                if let Some(mark) = row.dittos.get(&column) {
                    let dittos = &mut turned.rows.last_mut()?.dittos;
                    dittos.insert(row.number - 1, mark.clone());
                }
            }
        }
        Some(turned)
    }

    /// A problem of one row, placed as the storyteller's spreadsheet shows it.
    pub fn problem(&self, row: &GridRow, message: impl Into<String>) -> Problem {
        self.problem_at(row.number, message)
    }

    /// `NPCs, Row 3`
    pub fn place(&self, number: usize) -> String {
        self.problem_at(number, "").place()
    }

    fn problem_at(&self, number: usize, message: impl Into<String>) -> Problem {
        let mut problem = Problem::file(message);
        if let Some(tab) = &self.tab
            && self.is_one_of_many
        {
            problem = problem.under(tab);
        }
        if self.is_sideways {
            problem.under(&format!("Column {}", letters(number - 1)))
        } else {
            problem.under(&format!("Row {number}"))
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
    pub fn check_width(&self, row: &GridRow, headings: &GridRow) -> Result<(), Problem> {
        if row.separated > headings.separated && row.cells.len() > headings.cells.len() {
            let why = "This row has more cells than the headings. Put quotation marks around any \
                       that holds a separator.";
            return Err(self.problem(row, why));
        }
        Ok(())
    }
}

/// A column as the spreadsheet letters it: 0 is A and 26 is AA.
fn letters(column: usize) -> String {
    rust_xlsxwriter::utility::column_number_to_name(column as u16)
}
