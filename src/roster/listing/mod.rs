//! A table whose columns are known in advance, such as a sheet of orders, read into records.

mod carried;

use std::collections::HashMap;

use itertools::Itertools;

use self::carried::Carried;
use super::budget::{MAX_FILLED_ROWS, at_most};
use super::findings::{Ambiguity, ColumnUse, Findings};
use super::heading::{self, Heading, LEFT_OUT, Wording};
use super::kind::SheetKind;
use super::problem::{Problem, excerpt};
use super::record::SheetRow;
use super::stamp::is_moment;
use super::table::{Grid, GridRow};
use super::titles::{holds_back, is_meant_under, names_another_month};
use super::{FileReader, cell, private};

/// Headings that change no row's meaning, whatever is under them.
const IDLE: &str = "your player players real name discord username user id no number row page \
    score total problem meaning means";
/// Headings that say who wrote a row.
const OF_PLAYERS: &str = "player players name discord username user by who author submitter";
/// What the queue's export gives only to be read.
const OF_THE_QUEUE: &str = "sphere action result details note noticed by";

/// Headings that say whether, when, where or for whom a row is meant.
const OF_STATUS: &str =
    "status state visibility visible who audience month cycle period city where town";

struct ListedColumn {
    at: usize,
    /// Its heading, or else its letter.
    text: String,
    heading: Option<Heading>,
    /// In a grid of actions or rumours, whether its heading is their category or their level.
    gives: Option<Heading>,
    /// Which of a row's several orders it belongs to. 0 is all of them.
    part: usize,
}

/// A table, with its headings read as those of one kind.
pub struct Listing<'a> {
    table: &'a Grid,
    kind: SheetKind,
    reader: &'a FileReader,
    pub headings: &'a GridRow,
    body: &'a [GridRow],
    columns: Vec<ListedColumn>,
}

impl<'a> Listing<'a> {
    /// `None` if the table is empty.
    pub fn find(table: &'a Grid, kind: SheetKind, reader: &'a FileReader) -> Option<Self> {
        let headings = heading::row(table, reader)?;
        let mut listing = Self {
            table,
            kind,
            reader,
            headings,
            body: &table.rows[table.above(headings).len() + 1..],
            columns: Vec::new(),
        };
        let mut wordings = Vec::new();
        for at in 0..table.width() {
            let text = match headings.cell(at) {
                "" => table.column_name(at),
                text => excerpt(text),
            };
            // `Order 2` and `Category 2` are of a form's second order.
            let is_numbering = |c: char| c.is_ascii_digit() && kind == SheetKind::Orders;
            let unnumbered = text.trim_end_matches(is_numbering);
            let said = reader.said(&text);
            let wording = Wording::of(if said == text { unnumbered } else { said });
            let mut known = kind.columns().iter().map(|(heading, _)| *heading);
            listing.columns.push(ListedColumn {
                at,
                heading: known.find(|heading| wording.names(*heading)),
                gives: None,
                part: text[unnumbered.len()..].parse().unwrap_or(0),
                text,
            });
            wordings.push(wording);
        }
        for &(heading, loosely) in kind.columns() {
            let will_do = |column: &ListedColumn| {
                let first = listing.body.first().map_or("", |row| row.cell(column.at));
                let is_stamped = heading == Heading::Timestamp && is_moment(first);
                column.heading.is_none()
                    && (wordings[column.at].is(loosely)
                        || is_stamped && !listing.is_left_out(column))
            };
            if !listing.has(heading)
                && let Some(at) = listing.columns.iter().position(will_do)
            {
                listing.columns[at].heading = Some(heading);
            }
        }
        match kind {
            SheetKind::ActionList => listing.find_grid(Heading::Action),
            SheetKind::Rumours => listing.find_grid(Heading::Rumour),
            _ => {}
        }
        listing.find_parts();
        Some(listing)
    }

    /// A form that asks for the order again and again has several in each row.
    fn find_parts(&mut self) {
        let counts = self.columns.iter().counts_by(|column| column.heading);
        let has_parts = counts.get(&Some(Heading::Order)) > Some(&1);
        let mut met = HashMap::<_, usize>::new();
        for column in &mut self.columns {
            let nth = met.entry(column.heading).or_default();
            *nth += 1;
            if !has_parts || column.heading.is_none() {
                column.part = 0;
            } else if column.part == 0 && counts[&column.heading] > 1 {
                column.part = *nth;
            }
        }
    }

    /// A chart has levels down its side and categories along its top, or the reverse.
    fn find_grid(&mut self, entry: Heading) {
        let corner = self.columns.iter().find_map(|column| column.heading);
        let has_names = self.has(entry) || self.has(Heading::Name);
        for column in self.columns.iter_mut().filter(|_| !has_names) {
            let is_sphere = self.reader.vocabulary.sphere(&column.text).is_some();
            column.gives = match corner {
                Some(Heading::Level) if is_sphere => Some(Heading::Category),
                Some(Heading::Category) if cell::is_number(&column.text) => Some(Heading::Level),
                _ => continue,
            };
            column.heading = Some(entry);
        }
    }

    pub fn is_grid(&self) -> bool {
        self.columns.iter().any(|column| column.gives.is_some())
    }

    pub fn position(&self, wanted: Heading) -> Option<usize> {
        let is_wanted =
            |column: &ListedColumn| [column.heading, column.gives].contains(&Some(wanted));
        self.columns.iter().position(is_wanted)
    }

    pub fn has(&self, heading: Heading) -> bool {
        self.position(heading).is_some()
    }

    /// The filled cells of a column.
    pub fn cells(&self, heading: Heading) -> impl Iterator<Item = &'a str> {
        let (body, at) = (self.body, self.position(heading));
        at.into_iter().flat_map(move |at| cell::column(body, at))
    }

    /// Whether it has every column that its kind needs.
    pub fn is_whole(&self) -> bool {
        self.lacking().is_none()
    }

    fn lacking(&self) -> Option<Heading> {
        let substance = self.kind.substance();
        let has_substance = substance.iter().any(|heading| self.has(*heading));
        let needed = self.kind.needs().iter().find(|each| !self.has(**each));
        let wanted = substance.first().filter(|_| !has_substance);
        needed.or(wanted).copied()
    }

    fn is_left_out(&self, column: &ListedColumn) -> bool {
        self.reader.said(&column.text) == LEFT_OUT
    }

    /// Says what becomes of each column.
    fn account_for_columns(&self, findings: &mut Findings) {
        for column in &self.columns {
            let cells = || cell::column(self.body, column.at);
            if private::is_emptied(cells()) {
                findings.leave_out(private::REASON, &column.text);
            } else if let Some(heading) = column.heading {
                let label = heading.label(self.reader.vocabulary.system);
                findings.column(&column.text, ColumnUse::Read(label));
            } else if self.could_matter(column) {
                findings.column(&column.text, ColumnUse::Unclear);
            } else if cells().next().is_some() {
                findings.column(&column.text, ColumnUse::Unread);
            }
        }
    }

    /// Free text changes no row's meaning. A number, a tick or one of the chronicle's names may.
    fn could_matter(&self, column: &ListedColumn) -> bool {
        let is_idle = |word: &String| {
            cell::is_among(word, IDLE)
                || self.kind == SheetKind::Outcomes && cell::is_among(word, OF_THE_QUEUE)
        };
        let cells = || cell::column(self.body, column.at);
        let is_amount = |text: &str| cell::is_number(text) || cell::flag(text).is_ok();
        let is_telling = |text: &str| self.reader.knows(text) || holds_back(text);
        let is_of_status =
            cell::has_any(&column.text, OF_STATUS) && cells().any(|text| text != private::REMOVED);
        !self.is_left_out(column)
            && !cell::words(&column.text).iter().all(is_idle)
            && (is_of_status
                || cell::mostly(cells(), is_amount)
                || cells().take(cell::SAMPLED).any(is_telling))
    }

    /// Adds the rows that say anything. Each of the others is refused or left out.
    pub fn read(
        &self,
        records: &mut Vec<SheetRow>,
        findings: &mut Findings,
    ) -> Result<(), Problem> {
        self.account_for_columns(findings);
        self.table.leave_out_above(self.headings, findings);
        if let Some(heading) = self.lacking() {
            let heading = heading.label(self.reader.vocabulary.system);
            let why = format!("As {}, it needs a {heading} column.", self.kind);
            return Err(self.table.problem(self.headings, why));
        }
        if self.body.is_empty() {
            let why = "There is nothing under the headings.";
            return Err(self.table.problem(self.headings, why));
        }
        let mut carried = Carried::new(self);
        let mut titles = self.table.titles(self.headings);
        let title = titles.find(|title| holds_back(title) || self.is_of_another_month(title));
        let mut is_meant = title.is_none_or(|title| is_meant_under(title, findings));
        for row in self
            .body
            .iter()
            .filter(|row| row.cells != self.headings.cells)
        {
            self.reader.deadline.check()?;
            if let Some(title) = self.unknown_title(row) {
                is_meant = is_meant_under(title, findings);
                carried.enter_unknown(row);
                continue;
            }
            let parts = row.filled().map(|(at, _)| self.columns[at].part);
            let parts = parts.sorted().dedup().collect_vec();
            for &part in parts.iter().filter(|part| **part > 0 || parts.len() == 1) {
                let (mut record, fault) = self.record(row, part, findings);
                if !carried.pass(row, &mut record) {
                    continue;
                }
                let fault = fault.and(self.table.check_width(row, self.headings));
                if !is_meant {
                    findings.leave_out("Under a title", &record.place.place());
                } else if findings.accept(&record, fault).is_some()
                    && !self.is_withheld(&record, findings)
                {
                    records.extend(self.entries(record, row, findings));
                }
            }
            at_most(records.len(), MAX_FILLED_ROWS, "entries")?;
        }
        Ok(())
    }

    fn is_of_another_month(&self, title: &str) -> bool {
        matches!(self.kind, SheetKind::Orders | SheetKind::Rumours)
            && !self.reader.knows(title)
            && names_another_month(title, self.reader.month)
    }

    /// Whether a row names a player, and not the one that the row above it does.
    fn has_new_player(&self, row: &GridRow) -> bool {
        let above = self.table.above(row).last();
        row.filled().any(|(at, text)| {
            let column = &self.columns[at];
            column.heading.is_none()
                && cell::has_any(&column.text, OF_PLAYERS)
                && above.is_none_or(|above| cell::words(above.cell(at)) != cell::words(text))
        })
    }

    /// Whether a ditto mark would give one player's private words to another.
    fn repeats_a_secret(&self, row: &GridRow, at: usize) -> bool {
        let is_another = |names| {
            let (name, above) = (row.cell(names), self.table.above(row).last());
            !name.is_empty() && above.is_some_and(|above| above.cell(names) != name)
        };
        row.dittos.contains_key(&at)
            && match self.columns[at].heading {
                Some(Heading::Outcome) => true,
                Some(Heading::Character) => {
                    self.kind == SheetKind::Orders && self.has_new_player(row)
                }
                Some(Heading::Details | Heading::Note) => {
                    self.position(Heading::Character).is_some_and(is_another)
                }
                _ => false,
            }
    }

    /// The only cell of a row, if that is neither a name that the chronicle knows nor an entry.
    fn unknown_title(&self, row: &'a GridRow) -> Option<&'a str> {
        let (at, text) = row.filled().exactly_one().ok()?;
        let heading = self.columns[at].heading;
        let is_entry = heading.is_some_and(|heading| {
            heading == Heading::Rule || self.kind.substance().contains(&heading)
        });
        let is_title = at <= self.headings.filled().next()?.0 && !is_entry || holds_back(text);
        (is_title && !self.reader.knows(text) && !cell::is_number(text) && !is_moment(text))
            .then_some(text)
    }

    /// A row's own cells, and the first thing wrong with them. A form that branches has several
    /// columns of one meaning, and fills one.
    fn record(
        &self,
        row: &GridRow,
        part: usize,
        findings: &mut Findings,
    ) -> (SheetRow, Result<(), Problem>) {
        let mut record = SheetRow {
            place: self.table.problem(row, ""),
            cells: Vec::new(),
        };
        if part > 0 {
            record.place = record.place.under(&format!("order {part}"));
        }
        let mut fault = Ok(());
        for (at, text) in row.filled() {
            let column = &self.columns[at];
            let is_its_own = column.gives.is_none() && [0, part].contains(&column.part);
            let Some(heading) = column.heading.filter(|_| is_its_own) else {
                continue;
            };
            let text = &match heading {
                Heading::Note => {
                    private::rest_of(text, "", || record.problem_in(heading, ""), findings)
                }
                _ => text.to_owned(),
            };
            let is_known = self.reader.knows(text);
            let says_no = heading == Heading::CitySees && cell::flag(text) == Ok(Some(false));
            if says_no || cell::is_blank(text) && heading != Heading::Value && !is_known {
                continue;
            }
            let why = match record.get(heading) {
                _ if self.repeats_a_secret(row, at) => {
                    Some("Write it out, since a ditto mark would repeat".to_owned())
                }
                Some(first) if first == text.as_str() || heading == Heading::Timestamp => continue,
                Some(first) => Some(format!("The row has both \"{}\" and", excerpt(first))),
                None => {
                    record.cells.push((heading, text.to_owned()));
                    let is_void = cell::is_placeholder(text) && !is_known && !cell::is_number(text);
                    is_void.then(|| "Nothing can be read from".to_owned())
                }
            };
            if let Some(why) = why {
                let why = format!("{why} \"{}\".", excerpt(text));
                fault = fault.and(Err(record.problem_in(heading, why)));
            }
        }
        (record, fault)
    }

    /// Stray quotation marks make one cell of several rows, and would send one row's secret to
    /// another's readers.
    fn is_withheld(&self, record: &SheetRow, findings: &mut Findings) -> bool {
        let is_field = |text: &str| {
            cell::is_number(text) || is_moment(text) || text.is_empty() || self.reader.knows(text)
        };
        let is_row = |line: &&str| {
            let fields = line.split([',', ';', '\t', '|']).map(str::trim);
            let three = fields.take(3).collect_tuple();
            three.is_some_and(|(first, second, _)| is_field(first) && is_field(second))
        };
        let cells = record.cells.iter();
        let mut lines = cells.flat_map(|(_, text)| text.lines().skip(1));
        lines.find(is_row).is_some_and(|line| {
            let about = record.problem(format!("A cell holds \"{}\".", excerpt(line)));
            !findings.takes(Ambiguity::SwallowedRows, about)
        })
    }

    /// The record, if it says anything. A row of a grid is one for each of its cells.
    fn entries(&self, record: SheetRow, row: &GridRow, findings: &mut Findings) -> Vec<SheetRow> {
        let mut spread = Vec::new();
        for (at, text) in row.filled().filter(|(_, text)| !cell::is_blank(text)) {
            let column = &self.columns[at];
            if let (Some(given), Some(entry)) = (column.gives, column.heading) {
                let mut cells = vec![(given, column.text.clone()), (entry, text.to_owned())];
                let shared = record.cells.iter();
                cells.extend(shared.map(|(heading, text)| (*heading, excerpt(text))));
                let place = record.place.clone().under(&column.text);
                spread.push(SheetRow { place, cells });
            }
        }
        let mut substance = self.kind.substance().iter();
        if substance.any(|heading| record.get(*heading).is_some()) {
            spread.push(record);
        } else if spread.is_empty() {
            findings.leave_out("Nothing is written", &record.place.place());
        }
        spread
    }
}
