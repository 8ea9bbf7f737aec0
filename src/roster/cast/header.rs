//! Finding a roster's headings: in one row or stacked in several, and again further down.

use itertools::Itertools;

use super::glossary::{MAX_HEADING, Meaning};
use crate::roster::table::{Grid, GridRow};
use crate::roster::{FileReader, Problem, Unknown, cell};

/// How far from the left a later row of headings is looked for.
const COLUMNS_SEARCHED: usize = 4;
/// How many times a table may give its headings again.
const MAX_BLOCKS: usize = 200;
/// The headings of all those blocks together.
const MAX_HEADINGS: usize = 30_000;

/// A row of headings, and the rows under it as far as the next.
pub struct Block<'a> {
    pub table: &'a Grid,
    /// The row that has the heading of the names.
    pub row: &'a GridRow,
    /// The row just above the headings, which may be a title.
    pub above: Option<&'a GridRow>,
    pub headings: Vec<Headed<'a>>,
    pub body: &'a [GridRow],
}

/// One column's heading.
pub struct Headed<'a> {
    pub column: usize,
    /// The lowest cell of the heading.
    pub own: &'a str,
    /// The cells that its meaning was read from, joined.
    pub text: String,
    /// A heading over it and its neighbours that was not understood.
    pub unread_group: Option<&'a str>,
    pub meaning: Result<Meaning, Unknown>,
}

/// The blocks of a table, in order. It has none if no row near the top heads a roster.
pub fn blocks<'a>(table: &'a Grid, reader: &FileReader) -> Vec<Block<'a>> {
    let Some(first) = first_heading_row(table, reader) else {
        return Vec::new();
    };
    let may_be_headings = |at: &usize| {
        let row = &table.rows[*at];
        let mut cells = row.cells.iter().take(COLUMNS_SEARCHED);
        cells.any(|cell| reader.heads_names(cell)) && row.is_all_words()
    };
    let later = (first + 1..table.rows.len()).filter(may_be_headings);
    let later = later.take(MAX_BLOCKS.min(MAX_HEADINGS / table.width()));
    let mut starts = vec![first];
    starts.extend(later.filter(|at| Block::at(table, *at, table.rows.len(), reader).known() > 0));
    starts.push(table.rows.len());
    let bounds = starts.into_iter().tuple_windows();
    bounds
        .map(|(at, end)| Block::at(table, at, end, reader))
        .collect()
}

/// The first row that heads names and something more. Failing that, the first that heads names;
/// and failing that, one that heads numbers beside a column of names with no heading.
fn first_heading_row(table: &Grid, reader: &FileReader) -> Option<usize> {
    let rows = 0..table.top().len();
    let block = |at: usize| Block::at(table, at, table.rows.len(), reader);
    let has_names = |at: &usize| {
        let mut cells = table.rows[*at].filled();
        cells.any(|(_, cell)| reader.heads_names(cell))
    };
    let named: Vec<usize> = rows.clone().filter(has_names).collect();
    if let Some(at) = named.iter().find(|at| block(**at).known() > 0) {
        return Some(*at);
    }
    let unnamed = rows.into_iter().find(|at| {
        let block = block(*at);
        block.has_numbers() && block.count(|meaning| meaning == Meaning::Name) > 0
    });
    // A title can hold the word too, so the fullest such row is the likeliest.
    let fullest = |at: &usize| table.rows[*at].filled().count();
    unnamed.or_else(|| named.into_iter().rev().max_by_key(fullest))
}

impl<'a> Block<'a> {
    fn at(table: &'a Grid, at: usize, end: usize, reader: &FileReader) -> Self {
        let row = &table.rows[at];
        let above = at.checked_sub(1).map(|at| &table.rows[at]);
        let names = row.filled().find(|(_, cell)| reader.heads_names(cell));
        let names = names.map(|(column, _)| column);

        let mut stack = vec![row];
        if let Some(above) = above
            && above.number + 1 == row.number
            && above.is_all_words()
        {
            stack.insert(0, above);
        }
        let mut body = &table.rows[at + 1..end];
        if let [below, rest @ ..] = body
            && let Some(names) = names
            && continues_headings(row, below, names, reader)
        {
            stack.push(below);
            body = rest;
        }

        let width = stack.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        let stack = Stack {
            table,
            rows: stack,
            names,
        };
        let headings = (0..width).filter_map(|column| stack.heading(column, row, reader));
        let mut block = Self {
            table,
            row,
            above,
            headings: headings.collect(),
            body,
        };
        if names.is_none() {
            block.take_corner_for_names();
        }
        block
    }

    /// In a grid of characters against spheres, the corner is often empty or names the spheres.
    fn take_corner_for_names(&mut self) {
        let starts = self.body.iter().filter_map(|row| row.filled().next());
        let Some(column) = starts.map(|(column, _)| column).min() else {
            return;
        };
        let Some(first) = self.headings.first_mut() else {
            return;
        };
        if first.column > column {
            let names = Headed {
                column,
                own: "Name",
                text: "Name".into(),
                unread_group: None,
                meaning: Ok(Meaning::Name),
            };
            self.headings.insert(0, names);
        } else if first.column == column
            && matches!(first.meaning, Ok(Meaning::Sphere | Meaning::List(_)))
        {
            first.meaning = Ok(Meaning::Name);
        }
    }

    /// How many of its headings have such a meaning.
    pub fn count(&self, test: impl Fn(Meaning) -> bool) -> usize {
        let is_such = |heading: &&Headed| heading.meaning.clone().is_ok_and(&test);
        self.headings.iter().filter(is_such).count()
    }

    /// The highest row that any heading was read from.
    pub fn top_row(&self) -> &'a GridRow {
        let is_read = |text| self.headings.iter().any(|each| each.text.starts_with(text));
        let is_headings = |above: &&'a GridRow| above.filled().any(|(_, text)| is_read(text));
        self.above.filter(is_headings).unwrap_or(self.row)
    }

    /// How many of its columns are known, beside the names.
    fn known(&self) -> usize {
        self.count(|meaning| meaning != Meaning::Name)
    }

    /// Whether any of its columns is one number of a sheet.
    pub fn has_numbers(&self) -> bool {
        self.count(|meaning| matches!(meaning, Meaning::Number(_))) > 0
    }

    /// Whether any of its columns can hold a number of a sheet.
    pub fn has_values(&self) -> bool {
        self.has_numbers() || self.count(|each| each.is_amount() || each.is_list()) > 0
    }

    /// A problem of its headings.
    pub fn problem(&self, why: impl Into<String>) -> Problem {
        self.table.problem(self.row, why)
    }

    /// The filled cells of one column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        cell::column(self.body, column)
    }
}

/// Whether a row holds the lower halves of the headings above it.
fn continues_headings(row: &GridRow, below: &GridRow, names: usize, reader: &FileReader) -> bool {
    let has_no_name = below.cell(names).is_empty() || reader.heads_names(below.cell(names));
    has_no_name
        && below.number == row.number + 1
        && below.is_all_words()
        && below.filled().any(|(_, text)| reader.meaning(text).is_ok())
}

/// Rows of headings, one over another.
struct Stack<'a> {
    table: &'a Grid,
    rows: Vec<&'a GridRow>,
    /// The column of the names.
    names: Option<usize>,
}

impl<'a> Stack<'a> {
    /// Reads a column's cells together; failing that, with fewer of those above.
    fn heading(&self, column: usize, main: &GridRow, reader: &FileReader) -> Option<Headed<'a>> {
        let is_filled = |row: &&GridRow| !row.cell(column).is_empty();
        let lowest = self.rows.iter().rposition(is_filled)?;
        let own = self.rows[lowest].cell(column);
        let above = self.rows[..lowest].iter();
        let groups = above.filter_map(|row| self.group(row, column));
        let cells: Vec<&str> = groups.chain([own]).collect();
        let said = cells.iter().map(|cell| reader.said(cell)).collect_vec();
        // A group is copied for each column under it. Cut here, it is still too long to mean anything.
        let start_of = |cell: &&str| cell[..cell.ceil_char_boundary(MAX_HEADING + 1)].to_owned();

        let readings = (0..cells.len()).map(|skipped| {
            let text = said[skipped..].iter().map(start_of).join(" ");
            Headed {
                column,
                own,
                meaning: reader.meaning(&text),
                text,
                unread_group: skipped.checked_sub(1).map(|at| cells[at]),
            }
        });
        let best = readings.min_by_key(|reading| match reading.meaning {
            Ok(_) => 0,
            Err(Unknown::Sphere(_) | Unknown::City(_)) => 1,
            Err(Unknown::Heading) => 2,
        })?;
        // What stands alone above the headings is a title, unless it is a heading itself.
        let is_title = self.rows[lowest].number < main.number && best.meaning.is_err();
        (!is_title).then_some(best)
    }

    /// The cell of a row that stands over a column. A workbook says how far a merged cell reaches;
    /// in CSV it is taken to reach the next one.
    fn group(&self, row: &'a GridRow, column: usize) -> Option<&'a str> {
        let (start, text) = row.filled().take_while(|(at, _)| *at <= column).last()?;
        if start == column {
            return Some(text);
        }
        if self.names.is_some_and(|names| start <= names) {
            return None;
        }
        let spans = self.table.spans.iter();
        let mut spans = spans.filter(|span| span.row == row.number).peekable();
        let reaches = spans.peek().is_none()
            || spans.any(|span| *span.columns.start() == start && span.columns.contains(&column));
        reaches.then_some(text)
    }
}
