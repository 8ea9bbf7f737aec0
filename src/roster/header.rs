//! Finding the row of headings, and walking the rows under it.

use std::collections::BTreeSet;

use super::actions::Part;
use super::problem::{Findings, Problem, excerpt};
use super::table::{Row, Table, letters};
use crate::roster::{Column, Vocabulary};
use crate::rules::model::{MAX_NAME, fold};

/// Titles and notes may come first.
const ROWS_SEARCHED: usize = 20;
/// A measure, a sphere and a city.
const MAX_HEADING: usize = 3 * MAX_NAME;

#[derive(Clone, Copy)]
pub enum Kind {
    Roster,
    ActionList,
}

pub struct Header<'a> {
    pub kind: Kind,
    /// How many of its headings name a column.
    pub known: usize,
    pub row: &'a Row,
    pub body: &'a [Row],
}

impl<'a> Header<'a> {
    /// The row near the top that names the most columns; the first, among equals.
    pub fn find(table: &'a Table, vocabulary: &Vocabulary) -> Option<Self> {
        let rows = table.rows.iter().enumerate().take(ROWS_SEARCHED).rev();
        let candidates = rows.filter_map(|(at, row)| Some((at, recognise(row, vocabulary)?)));
        let (at, (kind, known)) = candidates.max_by_key(|(_, (_, known))| *known)?;
        Some(Self {
            kind,
            known,
            row: &table.rows[at],
            body: &table.rows[at + 1..],
        })
    }

    /// Where each column is. `meaning` gives nothing for a heading that it does not know.
    pub fn columns<C: PartialEq>(
        &self,
        findings: &mut Findings,
        mut meaning: impl FnMut(&str, &mut Findings) -> Option<C>,
    ) -> Vec<(usize, C)> {
        let mut columns: Vec<(usize, C)> = Vec::new();
        for (at, heading) in self
            .row
            .cells
            .iter()
            .enumerate()
            .filter(|(_, heading)| !heading.is_empty())
        {
            if !is_short(heading) {
                findings.ignore(heading);
            } else if let Some(column) = meaning(heading, findings) {
                match columns.iter().find(|(_, earlier)| *earlier == column) {
                    Some((first, _)) => findings.error(self.repeated(*first, at)),
                    None => columns.push((at, column)),
                }
            }
        }
        self.check_unheaded(findings);
        columns
    }

    /// Reads one cell, and places its problem by row and heading.
    pub fn cell<T>(
        &self,
        row: &Row,
        at: usize,
        read: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<T, Problem> {
        read(row.cell(at)).map_err(|why| Problem::row(row.number, why).under(self.row.cell(at)))
    }

    /// The rows that fill one of these columns, less any repeat of the headings.
    pub fn rows<C>(&self, columns: &[(usize, C)]) -> impl Iterator<Item = &'a Row> {
        self.body.iter().filter(|row| {
            let repeat = row.cells.len() > 2 && row.cells == self.row.cells;
            !repeat && columns.iter().any(|(at, _)| !row.cell(*at).is_empty())
        })
    }

    fn repeated(&self, first: usize, second: usize) -> Problem {
        let message = format!(
            "Column {} means the same as column {}, \"{}\". Rename or remove one.",
            letters(second),
            letters(first),
            excerpt(self.row.cell(first)),
        );
        Problem::row(self.row.number, message).under(self.row.cell(second))
    }

    fn check_unheaded(&self, findings: &mut Findings) {
        let mut unheaded = BTreeSet::new();
        for row in self.body {
            if row.separated > self.row.separated && row.cells.len() > self.row.cells.len() {
                let why = "This row has more cells than the headings. Put quotation marks around any that holds a separator.";
                findings.error(Problem::row(row.number, why));
            }
            unheaded.extend(
                (0..row.cells.len())
                    .filter(|&at| self.row.cell(at).is_empty() && !row.cell(at).is_empty()),
            );
        }
        for at in unheaded {
            findings.ignore(&format!("column {} (no heading)", letters(at)));
        }
    }
}

/// What a row would be the headings of, and how many of them are known.
fn recognise(row: &Row, vocabulary: &Vocabulary) -> Option<(Kind, usize)> {
    let headings = || {
        row.cells
            .iter()
            .filter(|cell| !cell.is_empty() && is_short(cell))
    };
    let columns: Vec<Column> = headings()
        .filter_map(|heading| vocabulary.column(heading).ok())
        .collect();
    let parts = headings().filter_map(|heading| Part::read(heading)).count();
    // "Type" and "Name" could head either; a roster has no use for these two.
    let listed = headings().any(|heading| matches!(fold(heading).as_str(), "level" | "sphere"));
    let has_numbers = columns
        .iter()
        .any(|column| matches!(column, Column::Number(_)));
    if !has_numbers && (parts > 2 || parts == 2 && listed) {
        return Some((Kind::ActionList, parts));
    }
    columns
        .contains(&Column::Name)
        .then_some((Kind::Roster, columns.len()))
}

fn is_short(heading: &str) -> bool {
    heading.chars().nth(MAX_HEADING).is_none()
}
