//! Finding a roster's headings: in one row or stacked in several, and again further down.

use itertools::Itertools;

use super::glossary::{Glossary, MAX_HEADING, Meaning};
use crate::roster::table::{Grid, GridRow};
use crate::roster::{Unknown, cell};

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
pub fn blocks<'a>(table: &'a Grid, glossary: &Glossary) -> Vec<Block<'a>> {
    let Some(first) = first_heading_row(table, glossary) else {
        return Vec::new();
    };
    let may_be_headings = |at: &usize| {
        let row = &table.rows[*at];
        let mut cells = row.cells.iter().take(COLUMNS_SEARCHED);
        cells.any(|cell| glossary.heads_names(cell)) && is_all_words(row)
    };
    let mut starts = vec![first];
    for at in (first + 1..table.rows.len())
        .filter(may_be_headings)
        .take(MAX_BLOCKS.min(MAX_HEADINGS / table.width()))
    {
        if Block::at(table, at, table.rows.len(), glossary).known() > 0 {
            starts.push(at);
        }
    }
    starts.push(table.rows.len());
    let bounds = starts.into_iter().tuple_windows();
    bounds
        .map(|(at, end)| Block::at(table, at, end, glossary))
        .collect()
}

/// The first row that heads names and something more. Failing that, the first that heads names;
/// and failing that, one that heads numbers beside a column of names with no heading.
fn first_heading_row(table: &Grid, glossary: &Glossary) -> Option<usize> {
    let rows = 0..table.top().len();
    let block = |at: usize| Block::at(table, at, table.rows.len(), glossary);
    let has_names = |at: &usize| {
        let mut cells = table.rows[*at].filled();
        cells.any(|(_, cell)| glossary.heads_names(cell))
    };
    let named: Vec<usize> = rows.clone().filter(has_names).collect();
    if let Some(at) = named.iter().find(|at| block(**at).known() > 0) {
        return Some(*at);
    }
    let unnamed = rows.into_iter().find(|at| {
        let block = block(*at);
        block.numbers() > 0 && block.meanings().contains(&Meaning::Name)
    });
    // A title can hold the word too, so the fullest such row is the likeliest.
    let fullest = |at: &usize| table.rows[*at].filled().count();
    unnamed.or_else(|| named.into_iter().rev().max_by_key(fullest))
}

impl<'a> Block<'a> {
    fn at(table: &'a Grid, at: usize, end: usize, glossary: &Glossary) -> Self {
        let row = &table.rows[at];
        let above = at.checked_sub(1).map(|at| &table.rows[at]);
        let names = row.filled().find(|(_, cell)| glossary.heads_names(cell));
        let names = names.map(|(column, _)| column);

        let mut stack = vec![row];
        if let Some(above) = above
            && above.number + 1 == row.number
            && is_all_words(above)
        {
            stack.insert(0, above);
        }
        let mut body = &table.rows[at + 1..end];
        if let [below, rest @ ..] = body
            && let Some(names) = names
            && continues_headings(row, below, names, glossary)
        {
            stack.push(below);
            body = rest;
        }

        let stack = Stack {
            table,
            rows: stack,
            names,
        };
        let width = stack
            .rows
            .iter()
            .map(|row| row.cells.len())
            .max()
            .unwrap_or(0);
        let headings = (0..width).filter_map(|column| stack.heading(column, row, glossary));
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
        match self
            .headings
            .first()
            .map(|first| (first.column, &first.meaning))
        {
            Some((at, Ok(Meaning::Sphere | Meaning::List(_)))) if at == column => {
                self.headings[0].meaning = Ok(Meaning::Name);
            }
            Some((at, _)) if at > column => {
                let names = Headed {
                    column,
                    own: "Name",
                    text: "Name".into(),
                    unread_group: None,
                    meaning: Ok(Meaning::Name),
                };
                self.headings.insert(0, names);
            }
            _ => {}
        }
    }

    fn meanings(&self) -> impl Iterator<Item = Meaning> {
        self.headings
            .iter()
            .filter_map(|heading| heading.meaning.clone().ok())
    }

    /// The highest row that any heading was read from.
    pub fn top_row(&self) -> &'a GridRow {
        let is_read = |text: &str| {
            self.headings
                .iter()
                .any(|heading| heading.text.starts_with(text))
        };
        let is_headings = |above: &&GridRow| above.filled().any(|(_, text)| is_read(text));
        self.above.filter(is_headings).unwrap_or(self.row)
    }

    /// How many of its columns are known, beside the names.
    fn known(&self) -> usize {
        self.meanings()
            .filter(|meaning| *meaning != Meaning::Name)
            .count()
    }

    /// How many of its columns are one number of a sheet.
    pub fn numbers(&self) -> usize {
        self.meanings()
            .filter(|meaning| matches!(meaning, Meaning::Number(_)))
            .count()
    }

    /// Whether any of its columns can hold a number of a sheet.
    pub fn has_values(&self) -> bool {
        self.meanings().any(|meaning| {
            matches!(
                meaning,
                Meaning::Number(_) | Meaning::List(_) | Meaning::Amount(_)
            )
        })
    }

    /// The filled cells of one column.
    pub fn cells(&self, column: usize) -> impl Iterator<Item = &'a str> {
        cell::column(self.body, column)
    }
}

fn is_all_words(row: &GridRow) -> bool {
    !row.filled().any(|(_, text)| cell::is_number(text))
}

/// Whether a row holds the lower halves of the headings above it.
fn continues_headings(row: &GridRow, below: &GridRow, names: usize, glossary: &Glossary) -> bool {
    let has_no_name = below.cell(names).is_empty() || glossary.heads_names(below.cell(names));
    has_no_name
        && below.number == row.number + 1
        && is_all_words(below)
        && below
            .filled()
            .any(|(_, text)| glossary.meaning(text).is_ok())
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
    fn heading(&self, column: usize, main: &GridRow, glossary: &Glossary) -> Option<Headed<'a>> {
        let lowest = self
            .rows
            .iter()
            .rposition(|row| !row.cell(column).is_empty())?;
        let own = self.rows[lowest].cell(column);
        let groups = self.rows[..lowest]
            .iter()
            .filter_map(|row| self.group(row, column));
        let cells: Vec<&str> = groups.chain([own]).collect();
        let said = cells.iter().map(|cell| glossary.said(cell)).collect_vec();
        // A group is copied for each column under it. Cut here, it is still too long to mean anything.
        let start_of = |cell: &&str| cell[..cell.ceil_char_boundary(MAX_HEADING + 1)].to_owned();

        let readings = (0..cells.len()).map(|skipped| {
            let text = said[skipped..].iter().map(start_of).join(" ");
            Headed {
                column,
                own,
                meaning: glossary.meaning(&text),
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
        let mut spans = self
            .table
            .spans
            .iter()
            .filter(|span| span.row == row.number)
            .peekable();
        let reaches = spans.peek().is_none()
            || spans.any(|span| *span.columns.start() == start && span.columns.contains(&column));
        reaches.then_some(text)
    }
}
