//! What a file is taken for, and what it then says.

use itertools::Itertools;

use super::budget::Size;
use super::cast::{self, Roster};
use super::kind::{self, SheetKind};
use super::listing::Listing;
use super::source::{Opened, Upload};
use super::table::Grid;
use super::workbook::UNSAVED;
use super::{FileReader, Findings, Problem, SheetRow};
use super::{actions, cell, grapevine, heading, house_rules, outcomes};
use crate::rules::desk::Written;
use crate::rules::model::ListRow;
use crate::rules::rulebook::Setting;

/// What a file says. Orders and rumours are read on once it is known which rows have come in before.
#[derive(Debug, PartialEq)]
pub enum Contents {
    Roster(Roster),
    ActionList(Vec<ListRow>),
    HouseRules(Vec<Setting>),
    Outcomes(Vec<Written>),
    Rumours(Vec<SheetRow>),
    Orders(Vec<SheetRow>),
}

/// What became of a file.
#[derive(Debug)]
pub struct Reading {
    /// `None` until the storyteller says.
    pub kind: Option<SheetKind>,
    /// `None` if it has no kind, or its findings stop it.
    pub contents: Option<Contents>,
    pub findings: Findings,
}

impl FileReader {
    /// Reads a whole file.
    pub fn read(mut self, upload: Upload) -> Reading {
        let mut findings = Findings::given(&self.choices.resolutions);
        let mut kind = None;
        let contents = match upload.decoded(self.choices.alphabet, &mut findings) {
            Opened::Grapevine(file) => {
                kind = Some(SheetKind::Roster);
                self.ask_whose_names(&file.categories(), &mut findings);
                grapevine::roster(&file, &self, &mut findings)
                    .map(|cast| Some(Contents::Roster(cast)))
            }
            Opened::Tables(mut tables) => self.prepare(&mut tables, &mut findings).and_then(|()| {
                let Some((taken_for, chosen)) = self.choose(&tables, &mut findings) else {
                    return Ok(None);
                };
                kind = Some(taken_for);
                self.read_as(taken_for, &chosen, &mut findings).map(Some)
            }),
        };
        if self.deadline.has_passed() {
            findings = Findings::default();
        }
        let contents = findings.check(self.deadline.check().and(contents));
        Reading {
            kind,
            contents: contents.flatten().filter(|_| !findings.is_stopped()),
            findings,
        }
    }

    /// Says what was hidden, drops the empty tabs, and writes out each ditto mark.
    fn prepare(&self, tables: &mut Vec<Grid>, findings: &mut Findings) -> Result<(), Problem> {
        let mut size = Size::default();
        let is_ditto = |text: &str| cell::is_ditto(text) && !self.has_character(text);
        for table in tables.iter_mut() {
            if table.is_hidden {
                findings.leave_out("Hidden tabs", table.name());
            }
            for &number in &table.hidden_rows {
                findings.leave_out("Hidden, filtered or struck out", &table.place(number));
            }
            if table.texts_mut().any(|text| text == UNSAVED) {
                findings.warn(Problem::file(format!(
                    "Some formulas were never worked out, and read as {UNSAVED} Open the file in a \
                     spreadsheet, and save it again."
                )));
            }
            table.repeat_dittos(is_ditto, &mut size)?;
        }
        tables.retain(|table| !table.rows.is_empty());
        if tables.is_empty() {
            let why = "No row of headings was found: the file is empty.";
            return Err(Problem::file(why));
        }
        Ok(())
    }

    /// The kind that the storyteller has said, or else the only one that the first tab to fit any
    /// fits; and the tabs of that kind.
    fn choose<'a>(
        &self,
        tables: &'a [Grid],
        findings: &mut Findings,
    ) -> Option<(SheetKind, Vec<&'a Grid>)> {
        if tables.len() > 1 {
            findings.tabs = tables.iter().map(|table| table.name().into()).collect();
        }
        let is_wanted = |table: &&Grid| self.choices.tab.is_none() || table.tab == self.choices.tab;
        let wanted = tables.iter().filter(is_wanted);
        let fitted = wanted
            .clone()
            .map(|table| (table, kind::fitting(table, self)))
            .collect_vec();
        let first = fitted.iter().find(|(_, kinds)| !kinds.is_empty());
        let said = self.choices.kind;
        let Some(kind) = said.or_else(|| first?.1.iter().copied().exactly_one().ok()) else {
            if Listing::find(first?.0, SheetKind::ActionList, self)?.is_grid() {
                findings.warn(Problem::file(
                    "A grid can hold actions or rumours. To have it read at once, put the title \
                     \"Action list\" or \"Rumours\" above it.",
                ));
            }
            return None;
        };

        let mut chosen = Vec::new();
        for (table, kinds) in &fitted {
            if kinds.contains(&kind) && (said.is_some() || kinds.len() == 1) {
                chosen.push(*table);
            }
        }
        if chosen.is_empty() {
            // Tabs that fit no kind are read together only if they have the same headings.
            let headings = |table| heading::row(table, self).map(|row| &row.cells);
            let fullest = wanted.clone().rev().max_by_key(|table| table.cells())?;
            chosen.extend(wanted.filter(|table| headings(table) == headings(fullest)));
        }
        for table in tables {
            if chosen.iter().all(|read| read.tab != table.tab) {
                findings.leave_out("Other tabs", table.name());
            }
        }
        Some((kind, chosen))
    }

    fn read_as(
        &mut self,
        kind: SheetKind,
        tables: &[&Grid],
        findings: &mut Findings,
    ) -> Result<Contents, Problem> {
        let system = self.vocabulary.system;
        if !SheetKind::of(system).contains(&kind) {
            let why = format!("This is {kind}, which {system} has no use for.");
            return Err(Problem::file(why));
        }
        if matches!(kind, SheetKind::Roster | SheetKind::ActionList) {
            let texts = tables.iter().flat_map(|table| table.texts()).collect_vec();
            self.ask_whose_names(&texts, findings);
        }
        let mut rows = Vec::new();
        for table in tables.iter().filter(|_| kind != SheetKind::Roster) {
            if let Some(listing) = Listing::find(table, kind, self) {
                listing.read(&mut rows, findings)?;
            }
        }
        Ok(match kind {
            SheetKind::Roster => Contents::Roster(cast::read(tables, self, findings)?),
            SheetKind::ActionList => Contents::ActionList(actions::read(&rows, self, findings)?),
            SheetKind::HouseRules => {
                Contents::HouseRules(house_rules::read(&rows, system, findings))
            }
            SheetKind::Outcomes => Contents::Outcomes(outcomes::read(&rows, findings)),
            SheetKind::Rumours => Contents::Rumours(rows),
            SheetKind::Orders => Contents::Orders(rows),
        })
    }
}
