//! What one row says of its character.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::columns::Settled;
use super::glossary::{Flag, Glossary, Meaning, Usual};
use super::header::Block;
use super::label::TitleMeaning;
use crate::roster::findings::Findings;
use crate::roster::formula::unguard;
use crate::roster::problem::{Problem, excerpt};
use crate::roster::table::GridRow;
use crate::roster::{Ambiguity, Choices, Column, Destination, Item, Unknown, cell, items, private};
use crate::rules::limits::DETAILS;
use crate::rules::model::{CityId, Field, Measure, Sheet, SphereId, Standing};

/// More than every field of a sheet takes, written out.
const MAX_LIST: usize = 4000;

/// All that a file has said of one character so far.
#[derive(Default)]
pub struct Gathered {
    pub name: String,
    /// The first row that names them.
    pub row: usize,
    pub player: Option<String>,
    pub standing: Option<Standing>,
    /// A line for each row that has any.
    notes: Vec<String>,
    pub values: BTreeMap<Field, Option<u32>>,
}

impl Gathered {
    pub fn new(name: String, row: usize) -> Self {
        Self {
            name,
            row,
            ..Self::default()
        }
    }

    pub fn into_sheet(self) -> Sheet {
        Sheet {
            name: self.name,
            player: self.player,
            standing: self.standing,
            values: self.values.into_iter().collect(),
            notes: (!self.notes.is_empty()).then(|| self.notes.join("\n")),
        }
    }

    /// Whether another tab gives one of their values differently.
    pub fn contradicts(&self, other: &Self) -> bool {
        other.values.iter().any(|(field, value)| {
            let own = self.values.get(field).copied().flatten();
            own.is_some() && value.is_some() && own != *value
        })
    }

    /// Adds what another tab says of them.
    pub fn absorb(&mut self, other: Self) {
        self.player = self.player.take().or(other.player);
        self.stand(other.standing);
        for note in &other.notes {
            self.note(note);
        }
        for (field, value) in other.values {
            let own = self.values.entry(field).or_default();
            *own = own.or(value);
        }
    }

    /// Says whether there was room for it.
    fn note(&mut self, text: &str) -> bool {
        if text.is_empty() || self.notes.iter().any(|known| known == text) {
            return true;
        }
        let used: usize = self
            .notes
            .iter()
            .map(|known| known.chars().count() + 1)
            .sum();
        let fits = used + text.chars().count() <= DETAILS;
        self.notes.extend(fits.then(|| text.to_owned()));
        fits
    }

    fn stand(&mut self, standing: Option<Standing>) {
        self.standing = self.standing.max(standing);
    }

    fn set(&mut self, field: Field, value: Option<u32>, glossary: &Glossary) -> Result<(), String> {
        let own = self.values.entry(field).or_default();
        if own.is_some() && value.is_some() {
            let heading = glossary.vocabulary.heading(field);
            return Err(format!("{} has {heading} twice.", self.name));
        }
        *own = own.or(value);
        Ok(())
    }

    /// A list is the whole of what is held, so a sphere that it leaves out is a blank one.
    fn blank_the_rest(&mut self, usual: Usual, glossary: &Glossary) {
        for (sphere, _) in &glossary.vocabulary.spheres {
            self.values.entry(usual.field(*sphere)).or_default();
        }
    }
}

/// Reads the rows of one block.
pub struct RowReader<'a> {
    block: &'a Block<'a>,
    columns: &'a [Settled],
    glossary: &'a Glossary<'a>,
    context: &'a Destination,
    choices: &'a Choices,
    /// The last sphere that was written, with its row. It holds for a block of rows.
    carried: Option<(usize, &'a str)>,
}

/// One row, with what holds for all of its cells.
struct RowContext<'a> {
    row: &'a GridRow,
    city: CityId,
    /// What its Source cell says.
    source: Option<Measure>,
    /// The sphere that its section or tab is named for.
    section: Option<SphereId>,
}

impl<'a> RowReader<'a> {
    pub fn new(
        block: &'a Block<'a>,
        columns: &'a [Settled],
        glossary: &'a Glossary<'a>,
        context: &'a Destination,
        choices: &'a Choices,
    ) -> Self {
        Self {
            block,
            columns,
            glossary,
            context,
            choices,
            carried: None,
        }
    }

    /// Adds a row to what is known of its character.
    pub fn read(
        &mut self,
        row: &'a GridRow,
        label: TitleMeaning,
        character: &mut Gathered,
        findings: &mut Findings,
    ) {
        let vocabulary = self.glossary.vocabulary;
        let city = self
            .city(row, findings)
            .or(label.city)
            .or(self.choices.city);
        let setting = RowContext {
            row,
            city: city.unwrap_or(vocabulary.home()),
            source: self.glossary.measure(self.cell(row, Meaning::Source)),
            section: label.sphere,
        };
        // A tab called "Characters" or "Active" says nothing that is not assumed.
        character.stand(
            label
                .standing
                .filter(|standing| *standing != Standing::Played),
        );
        for settled in self.columns {
            if let Err(why) = self.read_cell(settled, &setting, character, findings) {
                findings.error(self.problem(row, settled, why));
            }
        }
        let written = self.cell(row, Meaning::Sphere);
        if !written.is_empty() {
            self.carried = Some((row.number, written));
        }
    }

    fn read_cell(
        &self,
        settled: &Settled,
        setting: &RowContext,
        character: &mut Gathered,
        findings: &mut Findings,
    ) -> Result<(), String> {
        let text = setting.row.cell(settled.column);
        let place = || self.problem(setting.row, settled, String::new());
        match settled.meaning {
            Meaning::Source if setting.source.is_none() && !cell::is_blank(text) => {
                return Err(format!(
                    "\"{}\" is not Standard, Ascendant, Domain or Retainer.",
                    excerpt(text)
                ));
            }
            Meaning::Name | Meaning::Source | Meaning::City => {}
            Meaning::Player if text.eq_ignore_ascii_case("npc") => {
                character.stand(Some(Standing::Npc))
            }
            Meaning::Player => {
                let name = private::rest_of(text, "", place, findings);
                character.player = character.player.take().or(cell::player(&name)?);
            }
            Meaning::Notes if cell::is_blank(text) => {}
            Meaning::Notes => {
                let known = &self.context.notes;
                let mut lines = text
                    .lines()
                    .filter_map(|line| private::rest_of_note(line, known, place, findings));
                let text = &lines.join("\n");
                let line = match self.glossary.vocabulary.column(&settled.own) {
                    Ok(Column::Notes) => unguard(text).to_owned(),
                    _ => format!("{}: {text}", settled.own),
                };
                if !text.is_empty() && (cell::is_error(text) || !character.note(&line)) {
                    findings.leave_out(
                        "Notes that are an error, or would pass 1,000 characters",
                        &place().place(),
                    );
                }
            }
            Meaning::Standing => character.stand(cell::standing(text)?),
            Meaning::Status => match cell::standing(text) {
                Ok(standing) => character.stand(standing),
                Err(why) => {
                    let why = format!("{why} Retire {} if they are out of play.", character.name);
                    findings.warn(self.problem(setting.row, settled, why));
                }
            },
            Meaning::Is(flag) => character.stand(cell::flag(text)?.map(|yes| standing(flag, yes))),
            Meaning::Number(field) => {
                let field = self.placed(field, settled, setting);
                let value = cell::value(text, field, self.glossary.vocabulary)?;
                character.set(field, value, self.glossary)?;
            }
            Meaning::List(measure) => {
                if text.len() > MAX_LIST {
                    return Err("This is too long to be a list of holdings.".into());
                }
                let usual = setting.usual(measure);
                character.blank_the_rest(usual, self.glossary);
                for item in items(text) {
                    self.read_item(&item, usual, character, findings)?;
                }
            }
            Meaning::Sphere => {
                if !cell::is_blank(text) && self.amounts(setting.row).all(str::is_empty) {
                    let why = format!("\"{}\" has no level beside it.", excerpt(text));
                    findings.warn(self.problem(setting.row, settled, why));
                }
            }
            Meaning::Amount(measure) => {
                self.read_amount(settled, measure, setting, character, findings)?;
            }
        }
        Ok(())
    }

    /// A column that names no city is in the row's.
    fn placed(&self, field: Field, settled: &Settled, setting: &RowContext) -> Field {
        match field {
            Field::Held {
                sphere,
                city,
                measure,
            } if city != setting.city && !self.glossary.names_city(&settled.heading) => Usual {
                measure,
                city: setting.city,
            }
            .field(sphere),
            other => other,
        }
    }

    fn read_item(
        &self,
        item: &Item,
        mut usual: Usual,
        character: &mut Gathered,
        findings: &mut Findings,
    ) -> Result<(), String> {
        let vocabulary = self.glossary.vocabulary;
        if let Some(note) = &item.note {
            if let Some(city) = vocabulary.city(note) {
                usual.city = city;
            } else if let Some(measure) = self.glossary.measure(note) {
                usual.measure = measure;
            } else {
                findings.leave_out("In brackets, and no city or kind of holding", note);
            }
        }
        if item.label.is_empty() {
            return match &item.amount {
                Some(amount) if cell::is_nothing(amount) => Ok(()),
                _ => Err(format!("\"{}\" is a level of nothing.", item.typed())),
            };
        }
        let Some(field) = self.holding(&item.label, usual, character, findings) else {
            return Ok(());
        };
        // Mind's Eye Theatre writes one level with no number, and a form's tick box any level.
        if item.amount.is_none() {
            let about =
                Problem::file(format!("\"{}\"", excerpt(&item.label))).under(&character.name);
            findings.ask(Ambiguity::BareHolding, about);
        }
        let level = cell::number(
            item.amount.as_deref().unwrap_or("1"),
            vocabulary.range(field),
        );
        let level = level.map_err(|why| format!("In \"{}\", {why}", excerpt(&item.typed())))?;
        character.set(field, Some(level), self.glossary)
    }

    fn read_amount(
        &self,
        settled: &Settled,
        measure: Measure,
        setting: &RowContext,
        character: &mut Gathered,
        findings: &mut Findings,
    ) -> Result<(), String> {
        let text = setting.row.cell(settled.column);
        let usual = setting.usual(measure);
        let spheres: Vec<usize> = self.columns_of(Meaning::Sphere).collect();
        // The export of changed levels has only those.
        if !spheres.is_empty() && !settled.own.eq_ignore_ascii_case("now") {
            character.blank_the_rest(usual, self.glossary);
        }
        if cell::is_blank(text) {
            return Ok(());
        }
        // Where there are several pairs of columns, an amount belongs to the sphere on its left.
        let paired = spheres
            .iter()
            .rfind(|at| **at < settled.column)
            .or(spheres.first());
        let written = paired
            .map(|at| setting.row.cell(*at))
            .filter(|text| !text.is_empty());
        // Beside a blank name, a blank sphere would only repeat the row above.
        let has_name = !self.cell(setting.row, Meaning::Name).is_empty();
        let holds = |from: usize| {
            !self.block.table.hides_between(from, setting.row.number) && !setting.row.is_answer()
        };
        let carried = self
            .carried
            .filter(|(from, _)| spheres.len() == 1 && has_name && holds(*from));

        let field = match (written, setting.section, carried) {
            (None, Some(sphere), _) => Some(usual.field(sphere)),
            (Some(label), ..) | (None, None, Some((_, label))) => {
                self.holding(label, usual, character, findings)
            }
            (None, None, None) => {
                let sphere = self.glossary.vocabulary.sphere_word();
                return Err(format!("This level has no {sphere} beside it."));
            }
        };
        let Some(field) = field else {
            return Ok(());
        };
        let value = cell::value(text, field, self.glossary.vocabulary)?;
        character.set(field, value, self.glossary)
    }

    /// The field that a label names, or nothing once the storyteller is warned.
    fn holding(
        &self,
        label: &str,
        usual: Usual,
        character: &Gathered,
        findings: &mut Findings,
    ) -> Option<Field> {
        let gap = match self.glossary.holding(label, usual) {
            Ok(field) => return Some(field),
            Err(gap) => gap,
        };
        if let Ok(Meaning::Number(field @ Field::Trait(_))) = self.glossary.meaning(label) {
            return Some(field);
        }
        let lacking = match &gap {
            Unknown::City(city) => {
                findings.lacks_city(city);
                "city"
            }
            Unknown::Sphere(sphere) => {
                findings.lacks_sphere(sphere);
                self.glossary.vocabulary.sphere_word()
            }
            Unknown::Heading => self.glossary.vocabulary.sphere_word(),
        };
        let why = format!("This chronicle has no such {lacking}. It was left out.");
        findings.warn(Problem::file(why).under(&character.name).under(label));
        None
    }

    /// The city that a row's own cell names.
    fn city(&self, row: &GridRow, findings: &mut Findings) -> Option<CityId> {
        let text = self.cell(row, Meaning::City);
        if cell::is_blank(text) {
            return None;
        }
        let city = self.glossary.vocabulary.city(text);
        if city.is_none() {
            findings.lacks_city(text);
            findings.ask(
                Ambiguity::UnknownCity,
                Problem::file(format!("\"{}\"", excerpt(text))),
            );
        }
        city
    }

    fn columns_of(&self, meaning: Meaning) -> impl Iterator<Item = usize> {
        let alike = self
            .columns
            .iter()
            .filter(move |settled| settled.meaning == meaning);
        alike.map(|settled| settled.column)
    }

    /// The row's cell in the first column of this meaning.
    fn cell<'r>(&self, row: &'r GridRow, meaning: Meaning) -> &'r str {
        self.columns_of(meaning)
            .next()
            .map_or("", |at| row.cell(at))
    }

    fn amounts<'r>(&self, row: &'r GridRow) -> impl Iterator<Item = &'r str> {
        let is_amount = |settled: &&Settled| matches!(settled.meaning, Meaning::Amount(_));
        self.columns
            .iter()
            .filter(is_amount)
            .map(|settled| row.cell(settled.column))
    }

    fn problem(&self, row: &GridRow, settled: &Settled, why: String) -> Problem {
        self.block.table.problem(row, why).under(&settled.own)
    }
}

impl RowContext<'_> {
    /// A plain level is of the row's source, if it has one.
    fn usual(&self, measure: Measure) -> Usual {
        let source = self.source.filter(|_| measure == Measure::Level);
        Usual {
            measure: source.unwrap_or(measure),
            city: self.city,
        }
    }
}

fn standing(flag: Flag, yes: bool) -> Standing {
    match flag {
        Flag::Npc if yes => Standing::Npc,
        Flag::Hidden if yes => Standing::Hidden,
        Flag::Retired if yes => Standing::Retired,
        Flag::Active if !yes => Standing::Retired,
        _ => Standing::Played,
    }
}
