//! What one row says of its character.

use itertools::Itertools;

use super::columns::Settled;
use super::gathered::Gathered;
use super::glossary::Meaning;
use super::label::TitleMeaning;
use super::rows::BlockColumns;
use crate::roster::formula::unguard;
use crate::roster::problem::{Problem, excerpt};
use crate::roster::table::GridRow;
use crate::roster::{Ambiguity, Column, FileReader, Findings, Item, Unknown, cell, items, private};
use crate::rules::model::{CityId, Field, Measure, Standing};

/// More than every field of a sheet takes, written out.
const MAX_LIST: usize = 4000;

/// Adds a row to what is known of its character. An error is why a cell cannot be read.
pub struct RowReader<'a> {
    pub shape: &'a BlockColumns<'a>,
    pub reader: &'a FileReader,
    pub row: &'a GridRow,
    /// What its section and its tab say of it.
    pub label: TitleMeaning,
    /// What its Source cell says.
    pub source: Option<Measure>,
    /// The last row above that names a sphere, which may hold for a block of rows.
    pub with_sphere: Option<&'a GridRow>,
    pub character: &'a mut Gathered,
    pub findings: &'a mut Findings,
}

impl RowReader<'_> {
    pub fn read(mut self) {
        self.label.city = self.own_city().or(self.label.city);
        // A tab called "Characters" or "Active" says nothing that is not assumed.
        if self.label.standing != Some(Standing::Played) {
            self.character.stand(self.label.standing);
        }
        let (table, row) = (self.shape.block.table, self.row);
        for settled in self.shape.columns {
            let place = || table.problem(row, "").under(&settled.own);
            if let Err(why) = self.read_cell(settled, &place) {
                self.findings.error(place().saying(why));
            }
        }
    }

    fn read_cell(&mut self, settled: &Settled, place: &impl Fn() -> Problem) -> Result<(), String> {
        let text = self.row.cell(settled.column);
        let character = &mut *self.character;
        match settled.meaning {
            Meaning::Source if self.source.is_none() && !cell::is_blank(text) => {
                let text = excerpt(text);
                return Err(format!(
                    "\"{text}\" is not Standard, Ascendant, Domain or Retainer."
                ));
            }
            Meaning::Name | Meaning::Source | Meaning::City => {}
            Meaning::Player if text.eq_ignore_ascii_case("npc") => {
                character.stand(Some(Standing::Npc))
            }
            Meaning::Player => {
                let name = private::rest_of(text, "", place, self.findings);
                character.player = character.player.take().or(cell::player(&name)?);
            }
            Meaning::Notes if cell::is_blank(text) => {}
            Meaning::Notes => {
                // A ditto mark is kept as it is, since the Notes above are another character's.
                let mark = self.row.dittos.get(&settled.column);
                self.read_notes(mark.map_or(text, String::as_str), &settled.own, place);
            }
            Meaning::Standing => character.stand(cell::standing(text)?),
            Meaning::Status => match cell::standing(text) {
                Ok(standing) => character.stand(standing),
                Err(why) => {
                    let why = format!("{why} Retire {} if they are out of play.", character.name);
                    self.findings.warn(place().saying(why));
                }
            },
            Meaning::Is(standing) => character.stand(cell::flag(text)?.map(|yes| match yes {
                true => standing,
                false if standing == Standing::Played => Standing::Retired,
                false => Standing::Played,
            })),
            Meaning::Number(mut field) => {
                // A column that names no city is in the row's.
                if let Field::Held { city, .. } = &mut field
                    && *city != self.city()
                    && !self.reader.names_city(&settled.heading)
                {
                    *city = self.city();
                }
                self.set(field, cell::value(text, field, &self.reader.vocabulary)?)?;
            }
            Meaning::List(_) if text.len() > MAX_LIST => {
                return Err("This is too long to be a list of holdings.".into());
            }
            Meaning::List(measure) => {
                let measure = self.of_its_source(measure);
                self.blank_the_rest(measure);
                for item in items(text) {
                    self.read_item(&item, measure)?;
                }
            }
            Meaning::Sphere => {
                let mut amounts = self.shape.columns_that(Meaning::is_amount);
                if !cell::is_blank(text) && amounts.all(|at| self.row.cell(at).is_empty()) {
                    let why = format!("\"{}\" has no level beside it.", excerpt(text));
                    self.findings.warn(place().saying(why));
                }
            }
            Meaning::Amount(measure) => self.read_amount(settled, self.of_its_source(measure))?,
        }
        Ok(())
    }

    fn read_notes(&mut self, text: &str, heading: &str, place: &impl Fn() -> Problem) {
        let known = &self.reader.notes;
        let kept = |line| private::rest_of_note(line, known, place, self.findings);
        let text = &text.lines().filter_map(kept).join("\n");
        let line = match self.reader.vocabulary.column(heading) {
            Ok(Column::Notes) => unguard(text).to_owned(),
            _ => format!("{heading}: {text}"),
        };
        if !text.is_empty() && (cell::is_error(text) || !self.character.note(&line)) {
            let reason = "Notes that are an error, or would pass 1,000 characters";
            self.findings.leave_out(reason, &place().place());
        }
    }

    fn read_item(&mut self, item: &Item, mut measure: Measure) -> Result<(), String> {
        let vocabulary = &self.reader.vocabulary;
        let mut city = self.city();
        if let Some(note) = &item.note {
            if let Some(named) = vocabulary.city(note) {
                city = named;
            } else if let Some(named) = self.reader.measure(note) {
                measure = named;
            } else {
                let reason = "In brackets, and no city or kind of holding";
                self.findings.leave_out(reason, note);
            }
        }
        if item.label.is_empty() {
            return match &item.amount {
                Some(amount) if cell::is_nothing(amount) => Ok(()),
                _ => Err(format!("\"{}\" is a level of nothing.", item.typed())),
            };
        }
        let Some(field) = self.holding(&item.label, city, measure) else {
            return Ok(());
        };
        // Mind's Eye Theatre writes one level with no number, and a form's tick box any level.
        if item.amount.is_none() {
            let about = Problem::quoting(&item.label).under(&self.character.name);
            self.findings.ask(Ambiguity::BareHolding, about);
        }
        let amount = item.amount.as_deref().unwrap_or("1");
        let level = cell::number(amount, vocabulary.range(field));
        let level = level.map_err(|why| format!("In \"{}\", {why}", excerpt(&item.typed())))?;
        self.set(field, Some(level))
    }

    fn read_amount(&mut self, settled: &Settled, measure: Measure) -> Result<(), String> {
        let (row, shape, vocabulary) = (self.row, self.shape, &self.reader.vocabulary);
        let text = row.cell(settled.column);
        let spheres = shape
            .columns_that(|each| each == Meaning::Sphere)
            .collect_vec();
        // The export of changed levels has only those.
        if !spheres.is_empty() && !settled.own.eq_ignore_ascii_case("now") {
            self.blank_the_rest(measure);
        }
        if cell::is_blank(text) {
            return Ok(());
        }
        // Where there are several pairs of columns, an amount belongs to the sphere on its left.
        let on_its_left = spheres.iter().rfind(|at| **at < settled.column);
        let written = on_its_left
            .or(spheres.first())
            .map_or("", |at| row.cell(*at));
        // Beside a blank name, a blank sphere would only repeat the row above.
        let may_carry = spheres.len() == 1 && !row.cell(shape.names).is_empty() && !row.is_answer();
        let reaches = |above: &&GridRow| !shape.block.table.hides_between(above.number, row.number);
        let carried = self.with_sphere.filter(|above| may_carry && reaches(above));

        let city = self.city();
        let field = if !written.is_empty() {
            self.holding(written, city, measure)
        } else if let Some(sphere) = self.label.sphere {
            Some(Field::held(sphere, city, measure))
        } else if let Some(above) = carried {
            self.holding(above.cell(spheres[0]), city, measure)
        } else {
            let sphere = vocabulary.sphere_word();
            return Err(format!("This level has no {sphere} beside it."));
        };
        match field {
            Some(field) => self.set(field, cell::value(text, field, vocabulary)?),
            None => Ok(()),
        }
    }

    /// The field that a label names, or nothing once the storyteller is warned.
    fn holding(&mut self, label: &str, city: CityId, measure: Measure) -> Option<Field> {
        let gap = match self.reader.holding(label, city, measure) {
            Ok(field) => return Some(field),
            Err(gap) => gap,
        };
        if let Ok(Meaning::Number(field @ Field::Trait(_))) = self.reader.meaning(label) {
            return Some(field);
        }
        let why = self.findings.lacks(&gap, &self.reader.vocabulary) + " It was left out.";
        let problem = Problem::file(why).under(&self.character.name).under(label);
        self.findings.warn(problem);
        None
    }

    fn set(&mut self, field: Field, value: Option<u32>) -> Result<(), String> {
        let own = self.character.values.entry(field).or_default();
        if own.is_some() && value.is_some() {
            let heading = self.reader.vocabulary.heading(field);
            return Err(format!("{} has {heading} twice.", self.character.name));
        }
        *own = own.or(value);
        Ok(())
    }

    /// A list is the whole of what is held, so a sphere that it leaves out is a blank one.
    fn blank_the_rest(&mut self, measure: Measure) {
        for (sphere, _) in &self.reader.vocabulary.spheres {
            let field = Field::held(*sphere, self.city(), measure);
            self.character.values.entry(field).or_default();
        }
    }

    /// A plain level is of the row's source, if it has one.
    fn of_its_source(&self, measure: Measure) -> Measure {
        let source = self.source.filter(|_| measure == Measure::Level);
        source.unwrap_or(measure)
    }

    fn city(&self) -> CityId {
        self.label.city.unwrap_or(self.reader.usual_city())
    }

    /// The city that the row's own cell names.
    fn own_city(&mut self) -> Option<CityId> {
        let text = Some(self.shape.cell(self.row, Meaning::City));
        let text = text.filter(|text| !cell::is_blank(text))?;
        let city = self.reader.vocabulary.city(text);
        if city.is_none() {
            let unknown = Unknown::City(text.into());
            self.findings.lacks(&unknown, &self.reader.vocabulary);
            self.findings
                .ask(Ambiguity::UnknownCity, Problem::quoting(text));
        }
        city
    }
}
