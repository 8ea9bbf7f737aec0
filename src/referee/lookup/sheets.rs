//! Finding the roster's fields, and reading the numbers that are typed for them.

use itertools::Itertools;

use super::Lookup;
use super::typed::{spellings, unknown, unquoted};
use crate::roster::{Column, Item, Unknown, items, read_number};
use crate::rules::desk::Edit;
use crate::rules::facts::{Bounded, Noun, Refusal, Refused};
use crate::rules::model::{
    Field, FieldName, MAX_NAME, Measure, Name, Place, Standing, nearest, sure_guess,
};
use crate::words::text::clip;

/// What a bare name means in one box of a form.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum BoxOf {
    /// `Occult` is the Skill, and needs its number.
    Traits,
    /// The same, but a guess may be a sphere too.
    Anything,
    /// `Occult` is the sphere, and with no number is at level 1.
    Holdings,
}

/// What has been made of a form's boxes.
#[derive(Default)]
pub struct SheetReading {
    pub values: Vec<(Field, Option<u32>)>,
    /// Each name that was not written out, with the only one that it can mean.
    pub guesses: Vec<(String, Name)>,
    pub faults: Vec<Refusal>,
}

impl Lookup<'_> {
    /// The change that `/st set` asks for.
    pub fn edit(&self, field: &str, value: &str) -> Refused<Edit> {
        let value = unquoted(value);
        Ok(match self.column(field)? {
            Column::Name => Edit::Name(value.to_owned()),
            Column::Standing => Edit::Standing(Standing::read(value).ok_or(Refusal::BadStanding)?),
            Column::Notes if read_number(value) == Some(None) => Edit::Notes(String::new()),
            Column::Notes => Edit::Notes(value.to_owned()),
            Column::Player if read_number(value) == Some(None) => Edit::Unassign,
            Column::Player => Edit::Hint(value.to_owned()),
            Column::Number(field) => Edit::Number(field, self.value(field, value)?),
        })
    }

    /// Reads a form's box, such as `Manipulation 3, Media: ●●`. A fault does not stop it.
    pub fn read_box(&self, typed: &str, holds: BoxOf, reading: &mut SheetReading) {
        let names = self.names_in(holds);
        for item in items(unquoted(typed)) {
            let number = match (&item.amount, holds) {
                (Some(amount), _) => amount,
                (None, BoxOf::Holdings) => "1",
                (None, BoxOf::Traits | BoxOf::Anything) => "?",
            };
            // A form has no use for a note, so what is in brackets must be part of the field.
            let heading = match &item.note {
                Some(note) => format!("{} ({note})", item.label),
                None => item.label.clone(),
            };
            let mut field = self.field(&heading, holds);
            if field.is_err()
                && let Some(meant) = sure_guess(&heading, &names)
            {
                field = self.field(meant.as_str(), holds);
                reading.guesses.push((heading.clone(), meant.clone()));
            }
            let field = field.map_err(|why| self.unreadable(&item, holds, &names, why));
            match field.and_then(|field| Ok((field, self.value(field, number)?))) {
                Ok(value) => reading.values.push(value),
                Err(why) => reading.faults.push(why),
            }
        }
    }

    /// What a bare word in a box may be meant for.
    fn names_in(&self, holds: BoxOf) -> Vec<Name> {
        let words = self.vocabulary();
        let traits = words.traits().map(|name| Name::new(&name.to_string()));
        let spheres = words.spheres.iter().map(|(_, name)| name.clone());
        match holds {
            BoxOf::Traits => traits.collect(),
            BoxOf::Holdings => spheres.collect(),
            BoxOf::Anything => traits.chain(spheres).sorted().dedup().collect(),
        }
    }

    fn unreadable(&self, item: &Item, holds: BoxOf, names: &[Name], why: Refusal) -> Refusal {
        let (noun, nearest) = match why {
            Refusal::Unknown {
                noun: Noun::City,
                nearest,
                ..
            } => (Noun::City, nearest),
            _ if holds == BoxOf::Holdings && !item.label.contains('(') => (
                Noun::Sphere(self.public.system()),
                nearest(&item.label, names),
            ),
            Refusal::Unknown { nearest, .. } => (Noun::Field, nearest),
            _ => (Noun::Field, None),
        };
        Refusal::Unreadable {
            typed: Name::new(&clip(&item.typed(), MAX_NAME)),
            noun,
            nearest,
        }
    }

    fn field(&self, heading: &str, holds: BoxOf) -> Refused<Field> {
        if holds == BoxOf::Holdings
            && let Some(sphere) = self.vocabulary().sphere(heading)
        {
            let city = self.public.home_city();
            return Ok(Field::held(sphere, city, Measure::Level));
        }
        match self.column(heading)? {
            Column::Number(field) => Ok(field),
            _ => Err(Refusal::unknown(Noun::Field, heading, None)),
        }
    }

    fn column(&self, typed: &str) -> Refused<Column> {
        let words = self.vocabulary();
        let readings = spellings(typed);
        let mut missing = Unknown::Heading;
        for reading in &readings {
            match words.column(reading) {
                Ok(column) => return Ok(column),
                Err(why) => missing = why,
            }
        }
        if let Unknown::City(city) = missing {
            let cities = words.cities.iter().map(|(_, name)| name);
            return Err(unknown(Noun::City, &[&city], cities));
        }
        let fields = words.fields().into_iter();
        let headings: Vec<Name> = fields
            .map(|field| Name::new(&words.heading(field)))
            .collect();
        Err(unknown(Noun::Field, &readings, &headings))
    }

    /// A number that the field can hold. `None` blanks it.
    fn value(&self, field: Field, typed: &str) -> Refused<Option<u32>> {
        let range = field.range(self.public.system(), self.public.rulebook());
        match read_number(typed) {
            Some(value) if value.is_none_or(|value| range.contains(&value)) => Ok(value),
            _ => Err(Refusal::OutOfRange {
                field: Bounded::Field(self.field_name(field)?),
                least: i64::from(*range.start()),
                most: i64::from(*range.end()),
            }),
        }
    }

    fn field_name(&self, field: Field) -> Refused<FieldName> {
        let (place, measure) = match field {
            Field::Trait(name) => return Ok(FieldName::Trait(name)),
            Field::Held {
                sphere,
                city,
                measure,
            } => (Place { sphere, city }, measure),
        };
        let is_away = place.city != self.public.home_city();
        Ok(FieldName::Held {
            system: self.public.system(),
            measure,
            sphere: self.public.sphere_name(place.sphere),
            city: is_away.then_some(self.public.city(place.city)?.name.clone()),
        })
    }
}
