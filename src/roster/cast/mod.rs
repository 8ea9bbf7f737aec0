//! A roster in a spreadsheet, in any of the layouts that storytellers keep.
//!
//! Four ideas cover them. A heading is a bag of words (`glossary`), and may be stacked over several
//! rows (`header`). A column's cells settle what its heading leaves open (`columns`). What is
//! written once, on a tab, over a section or at the head of a block, holds for the rows under it
//! (`label`, `rows`). And every cell comes down to a character, a field and a value (`values`).

mod columns;
mod gathered;
mod glossary;
mod header;
mod label;
mod rows;
mod values;

use std::borrow::Cow;
use std::collections::HashMap;

use columns::Settled;
use gathered::Gathered;
use glossary::Meaning;
pub use glossary::{Glossary, telling_words};
use header::Block;
use rows::{BlockColumns, Walker};
use strum::Display;

use super::budget::Size;
use super::findings::{Ambiguity, ColumnUse, Findings, Missing};
use super::problem::{Problem, quoted};
use super::table::{Grid, GridRow};
use super::{FileReader, Vocabulary, heading};
use crate::rules::model::{Field, Measure, Sheet, System, fold};

/// The characters of a file.
#[derive(Debug, PartialEq)]
pub struct Roster {
    pub sheets: Vec<Sheet>,
    pub layout: Layout,
}

/// How a roster was laid out.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq)]
pub enum Layout {
    #[strum(to_string = "a roster with a row for each character")]
    RowPerCharacter,
    /// It begins with the columns that an export does, and heads a holding as one does.
    #[strum(to_string = "a roster as Catspaw exports it")]
    Exported,
    #[strum(to_string = "a roster with a row for each holding")]
    RowPerHolding,
    #[strum(to_string = "a roster with each character's holdings in one cell")]
    Lists,
    #[strum(to_string = "a roster with a column for each character")]
    Sideways,
    #[strum(to_string = "a Grapevine file")]
    Grapevine,
}

impl Roster {
    /// Each holding that is above nothing, with its level.
    pub fn levels(&self) -> impl Iterator<Item = u32> {
        let values = self.sheets.iter().flat_map(|sheet| &sheet.values);
        let levels = values.filter(|(field, _)| is_level(*field));
        levels
            .filter_map(|(_, value)| *value)
            .filter(|level| *level > 0)
    }
}

/// Whether a field is dots or a level, and not a Trait or a count.
pub fn is_level(field: Field) -> bool {
    matches!(field, Field::Held { measure, .. } if !measure.comes_from_play())
}

/// What a storyteller can say that a column of a roster is: levels, then Traits, then the rest.
pub fn meanings(vocabulary: &Vocabulary) -> Vec<String> {
    let of_system = match vocabulary.system {
        System::Allies => ["Allies", "Type", "Level", "Source"],
        System::Influence => ["Influences", "Category", "Level", "City"],
    };
    let general = ["Character", "Player", "Standing", "Hidden", "Notes"];
    let mut fields = vocabulary.fields();
    fields.sort_by_key(|field| match *field {
        Field::Trait(_) => (false, true, None),
        Field::Held { city, measure, .. } => (
            city != vocabulary.home(),
            measure != Measure::Level,
            Some(measure),
        ),
    });
    let named = general.into_iter().chain(of_system).map(String::from);
    named
        .chain(fields.into_iter().map(|field| vocabulary.heading(field)))
        .collect()
}

/// Whether a table has a roster's headings, along its top or down its side.
pub fn recognises(table: &Grid, reader: &FileReader) -> bool {
    !header::blocks(&upright(table, reader), reader).is_empty()
}

/// The table, turned if its headings run down the side.
fn upright<'a>(table: &'a Grid, reader: &FileReader) -> Cow<'a, Grid> {
    let blocks = header::blocks(table, reader);
    if blocks.first().is_some_and(Block::has_values) {
        return Cow::Borrowed(table);
    }
    // A lone column beside the spheres, under `Level` or any other word, is no character's.
    let heads_spheres = |text: &str| {
        matches!(
            reader.meaning(text),
            Ok(Meaning::Amount(_) | Meaning::Sphere)
        )
    };
    let is_roster = |turned: &Grid| {
        header::blocks(turned, reader).first().is_some_and(|block| {
            let is_named = block.row.filled().any(|(_, text)| reader.heads_names(text));
            let mut names = block.body.iter().filter_map(|row| row.filled().next());
            block.has_numbers()
                && block.body.len() > usize::from(!is_named)
                && !names.any(|(_, name)| heads_spheres(name))
        })
    };
    let turned = table.turned().filter(is_roster);
    turned.map_or(Cow::Borrowed(table), Cow::Owned)
}

/// Reads the characters of every table.
pub fn read(
    tables: &[&Grid],
    reader: &FileReader,
    findings: &mut Findings,
) -> Result<Roster, Problem> {
    let mut size = Size::default();
    let mut uprights = Vec::new();
    for table in tables {
        reader.deadline.check()?;
        // Turned on its side, a sparse table can be far larger.
        let table = upright(table, reader);
        size.add_cells(table.cells())?;
        uprights.push(table);
    }
    let mut tabs: Vec<Vec<Block>> = Vec::new();
    for table in &uprights {
        let blocks = header::blocks(table, reader);
        for heading in blocks.iter().flat_map(|block| &block.headings) {
            size.add_cells(1)?;
            size.add_text(heading.text.len())?;
        }
        tabs.push(blocks);
    }
    tabs.retain(|blocks| !blocks.is_empty());
    leave_out_logs(&mut tabs, findings);
    let Some(first) = tabs.first().and_then(|blocks| blocks.first()) else {
        for (_, text) in heading::row(tables[0], reader)
            .into_iter()
            .flat_map(GridRow::filled)
        {
            findings.column(text, ColumnUse::Unread);
        }
        return Err(Problem::file("A roster needs a Name or Character column."));
    };
    if tabs.iter().flatten().all(|block| block.body.is_empty()) {
        return Err(first.problem("There is nothing under the headings."));
    }

    let mut cast = AllTabs::default();
    let mut layout = None;
    let mut values = Size::default();
    for blocks in &tabs {
        let table = blocks[0].table;
        table.leave_out_above(blocks[0].top_row(), findings);
        let mut walker = Walker::new(table.tab.as_deref(), reader, findings);
        for block in blocks {
            reader.deadline.check()?;
            let columns = columns::settle(block, reader, walker.findings);
            layout.get_or_insert_with(|| layout_of(block, &columns));
            if let Some(shape) = BlockColumns::of(block, &columns) {
                walker.walk(&shape, &mut values)?;
            }
        }
        cast.add_tab(table, walker.characters, findings);
    }
    if cast.tabs.len() > 1 {
        findings.note(format!("Tabs read: {}.", quoted(&cast.tabs)));
    }

    let sheets = cast.characters.into_iter().map(Gathered::into_sheet);
    let roster = Roster {
        sheets: sheets.collect(),
        layout: layout.unwrap_or(Layout::RowPerCharacter),
    };
    if !findings.is_stopped() && findings.open.is_none() {
        check_levels(&roster, first, findings)?;
    }
    Ok(roster)
}

/// Beside a tab of sheets, one that only has names is a log of attendance or experience.
fn leave_out_logs(tabs: &mut Vec<Vec<Block>>, findings: &mut Findings) {
    let has_values = |blocks: &Vec<Block>| blocks.iter().any(Block::has_values);
    if !tabs.iter().any(has_values) {
        return;
    }
    for blocks in tabs.extract_if(.., |blocks| !has_values(blocks)) {
        findings.leave_out("Tabs with no levels", blocks[0].table.name());
    }
}

fn layout_of(block: &Block, columns: &[Settled]) -> Layout {
    let has = |test: fn(Meaning) -> bool| columns.iter().any(|settled| test(settled.meaning));
    let headings: Vec<&str> = block.row.filled().map(|(_, text)| text).take(3).collect();
    let is_held =
        |settled: &&Settled| matches!(settled.meaning, Meaning::Number(Field::Held { .. }));
    let holdings: Vec<&Settled> = columns.iter().filter(is_held).collect();
    let is_bracketed = |held: &&Settled| held.own.ends_with(')');
    let begins_as_export = matches!(
        headings[..],
        ["Name", "Standing", ..] | ["Name", "Player", "Standing"]
    );
    if block.table.is_sideways {
        Layout::Sideways
    } else if has(Meaning::is_amount) {
        Layout::RowPerHolding
    } else if has(Meaning::is_list) {
        Layout::Lists
    } else if begins_as_export && (holdings.is_empty() || holdings.iter().any(is_bracketed)) {
        Layout::Exported
    } else {
        Layout::RowPerCharacter
    }
}

/// A roster with no levels has most likely been misread, if any of it was not understood.
fn check_levels(roster: &Roster, first: &Block, findings: &mut Findings) -> Result<(), Problem> {
    let headings = quoted(first.headings.iter().map(|heading| heading.own));
    if roster.sheets.is_empty() {
        let why = format!("No character was found under {headings}.");
        return Err(Problem::file(why));
    }
    let mut values = roster.sheets.iter().flat_map(|sheet| &sheet.values);
    if values.any(|(field, value)| matches!(field, Field::Held { .. }) && value.is_some()) {
        return Ok(());
    }
    let is_all_read = findings.columns_that(&ColumnUse::Unread).is_empty();
    if is_all_read && findings.missing == Missing::default() {
        findings.warn(Problem::file("The file gives nobody any level."));
    } else {
        let about = Problem::file(format!("Its headings are {headings}."));
        findings.ask(Ambiguity::NoLevels, about);
    }
    Ok(())
}

/// The characters of all the tabs.
#[derive(Default)]
struct AllTabs {
    characters: Vec<Gathered>,
    places: HashMap<String, usize>,
    tabs: Vec<String>,
}

impl AllTabs {
    /// Tabs may each hold part of a sheet. One that contradicts the others is an older copy.
    fn add_tab(&mut self, table: &Grid, characters: Vec<Gathered>, findings: &mut Findings) {
        let contradicted = characters.iter().find(|character| {
            let known = self.places.get(&fold(&character.name));
            known.is_some_and(|at| self.characters[*at].contradicts(character))
        });
        if let Some(character) = contradicted {
            let why = format!(
                "This tab gives {} other levels than an earlier tab does, and was left out.",
                character.name
            );
            findings.warn(Problem::file(why).under(table.name()));
            return;
        }
        self.tabs.extend(table.tab.clone());
        for character in characters {
            let next = self.characters.len();
            let at = *self.places.entry(fold(&character.name)).or_insert(next);
            match self.characters.get_mut(at) {
                Some(known) => known.absorb(character),
                None => self.characters.push(character),
            }
        }
    }
}
