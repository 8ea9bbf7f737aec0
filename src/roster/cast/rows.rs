//! Walking the rows of a roster, and telling characters from what is not one.

use std::collections::HashMap;

use super::columns::Settled;
use super::gathered::Gathered;
use super::glossary::Meaning;
use super::header::Block;
use super::label::{self, TitleMeaning};
use super::values::RowReader;
use crate::roster::budget::Size;
use crate::roster::table::GridRow;
use crate::roster::titles::{heads_drafts, is_meant_under};
use crate::roster::{Ambiguity, FileReader, Findings, Problem, cell, read_number};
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
    reader: &'a FileReader,
    pub findings: &'a mut Findings,
    tab: TitleMeaning,
    /// The first of two titles in a row, which stays in force under later ones.
    wider: TitleMeaning,
    section: TitleMeaning,
    follows_section: bool,
    pub characters: Vec<Gathered>,
    places: HashMap<String, usize>,
}

impl<'a> Walker<'a> {
    pub fn new(tab: Option<&str>, reader: &'a FileReader, findings: &'a mut Findings) -> Self {
        let tab = tab.and_then(|tab| title_meaning(tab, reader, findings));
        Self {
            reader,
            findings,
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
    pub fn walk(&mut self, shape: &BlockColumns, values: &mut Size) -> Result<(), Problem> {
        let (block, table) = (shape.block, shape.block.table);
        let title = block.above.and_then(GridRow::only_cell);
        if let Some(label) = title.and_then(|text| title_meaning(text, self.reader, self.findings))
        {
            self.section = label;
        }
        let (mut current, mut with_sphere) = (None, None);
        let is_tab_meant = self.is_taken(table.tab.as_deref());
        let mut is_meant = is_tab_meant && self.is_taken(title);
        for (at, row) in block.body.iter().enumerate() {
            self.reader.deadline.check()?;
            if let Err(problem) = table.check_width(row, block.row) {
                self.findings.error(problem);
                continue;
            }
            let reason = match self.kind_of(at, shape) {
                RowKind::Section(title, meaning) => {
                    self.findings.leave_out("Titles of sections", title);
                    is_meant = is_tab_meant && self.is_taken(Some(title));
                    self.enter_section(meaning);
                    current = None;
                    continue;
                }
                RowKind::Empty => Some("No name and no level"),
                RowKind::Total => Some("Totals"),
                RowKind::Failed => {
                    current = None;
                    Some("A formula's error for a name")
                }
                RowKind::Character => (!is_meant).then_some("Under a title that is left out"),
            };
            if let Some(reason) = reason {
                self.findings.leave_out(reason, &table.place(row.number));
                continue;
            }
            self.follows_section = false;
            if !current.is_some_and(|whose| shape.continues(at, &self.characters[whose])) {
                let found = self.character_of(row, shape);
                current = self.findings.check(found).flatten();
            }
            // A row with no character is read even so, for the rest of its problems.
            let mut nobody = Gathered::default();
            let character = current.map_or(&mut nobody, |at| &mut self.characters[at]);
            let before = character.values.len();
            let row_reader = RowReader {
                shape,
                reader: self.reader,
                row,
                label: self.section.within(self.wider).within(self.tab),
                source: self.reader.measure(shape.cell(row, Meaning::Source)),
                with_sphere,
                character,
                findings: self.findings,
            };
            row_reader.read();
            values.add_cells(character.values.len() - before)?;
            if !shape.cell(row, Meaning::Sphere).is_empty() {
                with_sphere = Some(row);
            }
        }
        Ok(())
    }

    /// Whether the rows under a title go in. One that heads drafts is asked about.
    fn is_taken(&mut self, title: Option<&str>) -> bool {
        title.is_none_or(|title| !heads_drafts(title) || is_meant_under(title, self.findings))
    }

    fn kind_of<'r>(&mut self, at: usize, shape: &BlockColumns<'r>) -> RowKind<'r> {
        let row = &shape.block.body[at];
        let name = row.cell(shape.names);
        let first = row.filled().next().map_or("", |(_, text)| text);
        if self.reader.has_character(name) {
            RowKind::Character
        } else if let Some(text) = row.only_cell()
            && let Some(meaning) = self.section(text, row, shape)
        {
            RowKind::Section(text, meaning)
        } else if cell::is_error(name) {
            RowKind::Failed
        } else if matches!(name, "" | "0") && shape.holds_nothing(row) {
            RowKind::Empty
        } else if label::is_total(name)
            || name.is_empty() && (label::is_total(first) || shape.sums_those_above(at))
        {
            RowKind::Total
        } else {
            RowKind::Character
        }
    }

    /// What the only cell of a row says of the rows under it, if it is their title.
    fn section(&mut self, text: &str, row: &GridRow, shape: &BlockColumns) -> Option<TitleMeaning> {
        let plain = || TitleMeaning::read(text, &self.reader.vocabulary);
        if row.cells.len() > shape.names + 1 {
            // In a column of its own, a lone sphere with no number is a holding.
            return plain().filter(|_| !shape.has(Meaning::is_list));
        }
        if heads_drafts(text) {
            return Some(plain().unwrap_or_default());
        }
        let meaning = title_meaning(text, self.reader, self.findings);
        if row.cell(shape.names).is_empty() {
            return meaning;
        }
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
    ) -> Result<Option<usize>, Problem> {
        let table = shape.block.table;
        let name = self.reader.name(row.cell(shape.names));
        let name = name.map_err(|why| table.problem(row, why).under(shape.names_heading))?;
        let (name, standing) = self.without_tag(name, table.problem(row, ""));
        if let Some(&at) = self.places.get(&fold(&name)) {
            if shape.has(Meaning::is_amount) {
                return Ok(Some(at));
            }
            let first = table.row_name(self.characters[at].row);
            return Err(table.problem(row, format!("\"{name}\" is also in {first}.")));
        }
        let is_bare = shape.has_sheets && !shape.repeats && row.only_cell().is_some();
        if is_bare && !self.reader.has_character(&name) {
            let about = table.problem(row, format!("\"{name}\""));
            if !self.findings.takes(Ambiguity::BareName, about) {
                return Ok(None);
            }
        }
        self.places.insert(fold(&name), self.characters.len());
        self.characters.push(Gathered {
            name,
            row: row.number,
            standing,
            ..Gathered::default()
        });
        Ok(Some(self.characters.len() - 1))
    }

    /// `Mole (hidden)` may be a name with a standing, which is asked about.
    fn without_tag(&mut self, name: String, place: Problem) -> (String, Option<Standing>) {
        let parted = name.rsplit_once(['(', '[', ',', '–']);
        if let Some((bare, tag)) = parted.or(name.rsplit_once(" - "))
            && let Some(standing) = label::hinted_standing(tag)
            && !bare.is_empty()
            && !self.reader.has_character(&name)
        {
            let about = place.saying(format!("\"{name}\" would be {standing}."));
            if self.findings.takes(Ambiguity::Tag, about) {
                return (bare.trim().to_owned(), Some(standing));
            }
        }
        (name, None)
    }
}

/// What a title says of those under it. One that only hints at a standing is asked about.
fn title_meaning(text: &str, reader: &FileReader, findings: &mut Findings) -> Option<TitleMeaning> {
    TitleMeaning::read(text, &reader.vocabulary).or_else(|| {
        let standing = label::hinted_standing(text)?;
        let about = Problem::file(format!("Those under it would be {standing}.")).under(text);
        findings
            .takes(Ambiguity::Title, about)
            .then_some(TitleMeaning {
                standing: Some(standing),
                ..TitleMeaning::default()
            })
    })
}

/// A block and what is known of its columns.
pub struct BlockColumns<'a> {
    pub block: &'a Block<'a>,
    pub columns: &'a [Settled],
    pub names: usize,
    names_heading: &'a str,
    /// Whether a character may have several rows, with the name in only the first.
    repeats: bool,
    /// Whether any row holds more than a name.
    has_sheets: bool,
    names_are_capitals: bool,
}

impl<'a> BlockColumns<'a> {
    /// `None` if no column has the names.
    pub fn of(block: &'a Block<'a>, columns: &'a [Settled]) -> Option<Self> {
        let names = columns.iter().find(|each| each.meaning == Meaning::Name)?;
        let full_rows = || block.body.iter().filter(|row| row.only_cell().is_none());
        let capitals = full_rows().filter(|row| label::is_capitals(row.cell(names.column)));
        let repeats = |meaning: Meaning| {
            meaning.is_amount() || meaning.is_list() || meaning == Meaning::Sphere
        };
        Some(Self {
            block,
            columns,
            names: names.column,
            names_heading: &names.heading,
            repeats: columns.iter().any(|each| repeats(each.meaning)),
            has_sheets: full_rows().next().is_some(),
            names_are_capitals: 2 * capitals.count() > full_rows().count(),
        })
    }

    pub fn columns_that(&self, test: impl Fn(Meaning) -> bool) -> impl Iterator<Item = usize> {
        let such = self.columns.iter().filter(move |each| test(each.meaning));
        such.map(|settled| settled.column)
    }

    fn has(&self, test: impl Fn(Meaning) -> bool) -> bool {
        self.columns_that(test).next().is_some()
    }

    /// A row's cell in the first column of this meaning.
    pub fn cell<'r>(&self, row: &'r GridRow, meaning: Meaning) -> &'r str {
        let at = self.columns_that(|each| each == meaning).next();
        at.map_or("", |at| row.cell(at))
    }

    /// Whether a row with no name is plainly more of the character just above it.
    fn continues(&self, at: usize, above: &Gathered) -> bool {
        let row = &self.block.body[at];
        let player = self.cell(row, Meaning::Player);
        self.repeats
            && row.cell(self.names).is_empty()
            && row.continues(self.block.body[at - 1].number)
            && (player.is_empty() || Some(player) == above.player.as_deref())
    }

    /// Whether, its name and Notes aside, a row has no more than formulas leave.
    fn holds_nothing(&self, row: &GridRow) -> bool {
        let mut others = self.columns_that(|each| !matches!(each, Meaning::Name | Meaning::Notes));
        others.all(|at| cell::is_nothing(row.cell(at)))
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
