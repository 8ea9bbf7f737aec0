//! Walking the rows of a roster, and telling characters from what is not one.

use std::collections::HashMap;

use super::columns::Settled;
use super::glossary::{Glossary, Meaning};
use super::header::Block;
use super::label::{self, TitleMeaning};
use super::values::{Gathered, RowReader};
use crate::roster::budget::Size;
use crate::roster::findings::{Ambiguity, Findings, Resolution};
use crate::roster::problem::Problem;
use crate::roster::table::GridRow;
use crate::roster::titles::{heads_drafts, is_meant_under};
use crate::roster::{Choices, Destination, cell, read_number};
use crate::rules::model::{Standing, fold};

/// What a row of a roster is.
enum RowKind<'a> {
    /// It fills no column that is read, or is a formula's leavings.
    Empty,
    Section(&'a str, TitleMeaning),
    Total,
    /// A formula failed where the name should be.
    Failed,
    Character,
}

/// Gathers the characters of one tab.
pub struct Walker<'a> {
    context: &'a Destination,
    choices: &'a Choices,
    glossary: &'a Glossary<'a>,
    tab: TitleMeaning,
    /// The first of two titles in a row, which stays in force under later ones.
    wider: TitleMeaning,
    section: TitleMeaning,
    follows_section: bool,
    pub characters: Vec<Gathered>,
    places: HashMap<String, usize>,
}

/// A block and what is known of its columns.
struct BlockColumns<'a> {
    block: &'a Block<'a>,
    columns: &'a [Settled],
    names: usize,
    /// Whether a character may have several rows, with the name in only the first.
    repeats: bool,
    /// Whether any row holds more than a name.
    has_sheets: bool,
    names_are_capitals: bool,
}

impl<'a> Walker<'a> {
    pub fn new(
        tab: Option<&str>,
        glossary: &'a Glossary<'a>,
        context: &'a Destination,
        choices: &'a Choices,
        findings: &mut Findings,
    ) -> Self {
        let tab = tab.and_then(|tab| title_meaning(tab, context, findings));
        Self {
            context,
            choices,
            glossary,
            tab: tab.unwrap_or_default(),
            wider: TitleMeaning::default(),
            section: TitleMeaning::default(),
            follows_section: false,
            characters: Vec::new(),
            places: HashMap::new(),
        }
    }

    /// Reads the rows of one block. A blank under a heading is a value too, so a file can stand
    /// for far more `values` than it has cells.
    pub fn walk(
        &mut self,
        block: &Block,
        columns: &[Settled],
        values: &mut Size,
        findings: &mut Findings,
    ) -> Result<(), Problem> {
        let Some(shape) = BlockColumns::of(block, columns) else {
            return Ok(());
        };
        let title = block.above.and_then(GridRow::only_cell);
        if let Some(label) = title.and_then(|text| title_meaning(text, self.context, findings)) {
            self.section = label;
        }
        let mut reader = RowReader::new(block, columns, self.glossary, self.context, self.choices);
        let mut current = None;
        let is_tab_meant = is_taken(block.table.tab.as_deref(), findings);
        let mut is_meant = is_tab_meant && is_taken(title, findings);
        for (at, row) in block.body.iter().enumerate() {
            self.glossary.deadline.check()?;
            if findings
                .check(block.table.check_width(row, block.row))
                .is_none()
            {
                continue;
            }
            let place = || block.table.problem(row, "").place();
            match self.kind_of(at, &shape, findings) {
                RowKind::Empty => findings.leave_out("No name and no level", &place()),
                RowKind::Section(title, meaning) => {
                    findings.leave_out("Titles of sections", title);
                    is_meant = is_tab_meant && is_taken(Some(title), findings);
                    self.enter_section(meaning);
                    current = None;
                }
                RowKind::Total => findings.leave_out("Totals", &place()),
                RowKind::Failed => {
                    findings.leave_out("A formula's error for a name", &place());
                    current = None;
                }
                RowKind::Character if !is_meant => {
                    findings.leave_out("Under a title that is left out", &place())
                }
                RowKind::Character => {
                    self.follows_section = false;
                    if !current.is_some_and(|whose| shape.continues(at, &self.characters[whose])) {
                        let found = self.character_of(row, &shape, findings);
                        current = findings.check(found).flatten();
                    }
                    // A row with no character is read even so, for the rest of its problems.
                    let mut nobody = Gathered::default();
                    let character = current.map_or(&mut nobody, |at| &mut self.characters[at]);
                    let label = self.section.within(self.wider).within(self.tab);
                    let before = character.values.len();
                    reader.read(row, label, character, findings);
                    values.add_cells(character.values.len() - before)?;
                }
            }
        }
        Ok(())
    }

    fn kind_of<'r>(
        &self,
        at: usize,
        shape: &BlockColumns<'r>,
        findings: &mut Findings,
    ) -> RowKind<'r> {
        let row = &shape.block.body[at];
        let name = row.cell(shape.names);
        if self.context.has_character(name) {
            return RowKind::Character;
        }
        if let Some(text) = row.only_cell()
            && let Some(meaning) = self.section(text, row, shape, findings)
        {
            return RowKind::Section(text, meaning);
        }
        let has_no_name = name.is_empty() || name == "0" || cell::is_error(name);
        if has_no_name && shape.values(row).all(cell::is_nothing) && !cell::is_error(name) {
            return RowKind::Empty;
        }
        if cell::is_error(name) {
            return RowKind::Failed;
        }
        let says_total = row
            .filled()
            .next()
            .is_some_and(|(_, text)| label::is_total(text));
        if label::is_total(name) || name.is_empty() && (says_total || shape.sums_those_above(at)) {
            return RowKind::Total;
        }
        RowKind::Character
    }

    /// What the only cell of a row says of the rows under it, if it is their title.
    fn section(
        &self,
        text: &str,
        row: &GridRow,
        shape: &BlockColumns,
        findings: &mut Findings,
    ) -> Option<TitleMeaning> {
        if heads_drafts(text) && row.cells.len() <= shape.names + 1 {
            return Some(TitleMeaning::read(text, &self.context.vocabulary).unwrap_or_default());
        }
        if row.cell(shape.names).is_empty() {
            // In a column of its own, a lone sphere with no number is a holding.
            let has_lists = shape.has(|meaning| matches!(meaning, Meaning::List(_)));
            return match row.cells.len() <= shape.names {
                true => title_meaning(text, self.context, findings),
                false => TitleMeaning::read(text, &self.context.vocabulary).filter(|_| !has_lists),
            };
        }
        let meaning = title_meaning(text, self.context, findings);
        if !shape.has_sheets {
            return meaning.filter(|meaning| meaning.standing.is_some());
        }
        // Where a name heads its own rows, capitals are as likely to be a character's.
        let may_be_capitals = shape.names_are_capitals || shape.repeats;
        meaning.or(label::is_styled_as_title(text, may_be_capitals).then(TitleMeaning::default))
    }

    fn enter_section(&mut self, label: TitleMeaning) {
        if self.follows_section {
            self.wider = self.section;
        } else if label.standing.is_some() {
            self.wider.standing = None;
        }
        self.section = label;
        self.follows_section = true;
    }

    /// Finds or adds the character that a row names. `None` if the storyteller leaves it out.
    fn character_of(
        &mut self,
        row: &GridRow,
        shape: &BlockColumns,
        findings: &mut Findings,
    ) -> Result<Option<usize>, Problem> {
        let table = shape.block.table;
        let name = self
            .context
            .name(row.cell(shape.names))
            .map_err(|why| table.problem(row, why).under(shape.names_heading()))?;
        let (name, standing) = self.without_tag(name, table.problem(row, ""), findings);
        let folded = fold(&name);
        if let Some(&at) = self.places.get(&folded) {
            if shape.has(|meaning| matches!(meaning, Meaning::Amount(_))) {
                return Ok(Some(at));
            }
            let first = table.row_name(self.characters[at].row);
            return Err(table.problem(row, format!("\"{name}\" is also in {first}.")));
        }
        let is_bare = shape.has_sheets && !shape.repeats && row.only_cell().is_some();
        if is_bare && !self.context.characters.contains(&folded) {
            let about = table.problem(row, format!("\"{name}\""));
            if findings.ask(Ambiguity::BareName, about) == Resolution::Leave {
                return Ok(None);
            }
        }
        self.places.insert(folded, self.characters.len());
        let mut character = Gathered::new(name, row.number);
        character.standing = standing;
        self.characters.push(character);
        Ok(Some(self.characters.len() - 1))
    }

    /// `Mole (hidden)` may be a name with a standing, which is asked about.
    fn without_tag(
        &self,
        name: String,
        place: Problem,
        findings: &mut Findings,
    ) -> (String, Option<Standing>) {
        if let Some((bare, tag)) = name
            .rsplit_once(['(', '[', ',', '–'])
            .or(name.rsplit_once(" - "))
            && let Some(standing) = label::hinted_standing(tag)
            && !bare.is_empty()
            && !self.context.has_character(&name)
        {
            let about = place.saying(format!("\"{name}\" would be {standing}."));
            if findings.ask(Ambiguity::Tag, about) == Resolution::Take {
                return (bare.trim().to_owned(), Some(standing));
            }
        }
        (name, None)
    }
}

/// Whether the rows under a title go in. One that heads drafts is asked about.
fn is_taken(title: Option<&str>, findings: &mut Findings) -> bool {
    title.is_none_or(|title| !heads_drafts(title) || is_meant_under(title, findings))
}

/// What a title says of those under it. One that only hints at a standing is asked about.
fn title_meaning(
    title: &str,
    context: &Destination,
    findings: &mut Findings,
) -> Option<TitleMeaning> {
    TitleMeaning::read(title, &context.vocabulary).or_else(|| {
        let standing = label::hinted_standing(title)?;
        let about = Problem::file(format!("Those under it would be {standing}.")).under(title);
        (findings.ask(Ambiguity::Title, about) == Resolution::Take).then_some(TitleMeaning {
            standing: Some(standing),
            ..TitleMeaning::default()
        })
    })
}

impl<'a> BlockColumns<'a> {
    fn of(block: &'a Block<'a>, columns: &'a [Settled]) -> Option<Self> {
        let names = columns
            .iter()
            .find(|settled| settled.meaning == Meaning::Name)?
            .column;
        let full_rows: Vec<&GridRow> = block
            .body
            .iter()
            .filter(|row| row.only_cell().is_none())
            .collect();
        let capitals = full_rows
            .iter()
            .filter(|row| label::is_capitals(row.cell(names)))
            .count();
        let repeats = |settled: &Settled| {
            matches!(
                settled.meaning,
                Meaning::Amount(_) | Meaning::List(_) | Meaning::Sphere
            )
        };
        Some(Self {
            block,
            columns,
            names,
            repeats: columns.iter().any(repeats),
            has_sheets: !full_rows.is_empty(),
            names_are_capitals: 2 * capitals > full_rows.len(),
        })
    }

    fn has(&self, test: impl Fn(Meaning) -> bool) -> bool {
        self.columns.iter().any(|settled| test(settled.meaning))
    }

    /// Whether a row with no name is plainly more of the character just above it.
    fn continues(&self, at: usize, above: &Gathered) -> bool {
        let row = &self.block.body[at];
        let has_other_player = self.columns.iter().any(|settled| {
            let text = row.cell(settled.column);
            settled.meaning == Meaning::Player
                && !text.is_empty()
                && Some(text) != above.player.as_deref()
        });
        self.repeats
            && row.cell(self.names).is_empty()
            && row.continues(self.block.body[at - 1].number)
            && !has_other_player
    }

    fn names_heading(&self) -> &str {
        let names = self
            .columns
            .iter()
            .find(|settled| settled.column == self.names);
        names.map_or("Name", |settled| &settled.heading)
    }

    /// The cells of a row that are read, beside its name.
    fn values(&self, row: &'a GridRow) -> impl Iterator<Item = &'a str> {
        let others = self
            .columns
            .iter()
            .filter(|settled| settled.column != self.names && settled.meaning != Meaning::Notes);
        others.map(|settled| row.cell(settled.column))
    }

    /// Whether it is the last row, and each of its cells adds up its column.
    fn sums_those_above(&self, at: usize) -> bool {
        let [above @ .., last] = self.block.body else {
            return false;
        };
        let number =
            |row: &GridRow, column| u64::from(read_number(row.cell(column)).flatten().unwrap_or(0));
        let is_sum = |(column, text): (usize, &str)| {
            let sum: u64 = above.iter().map(|row| number(row, column)).sum();
            cell::is_number(text) && number(last, column) == sum
        };
        at == above.len() && above.len() > 1 && last.filled().all(is_sum)
    }
}
