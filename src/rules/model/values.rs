//! The numbers on a character's sheet, read and written by field.

use itertools::Itertools;

use super::{
    CharacterId, CityId, Field, Game, Holding, Measure, Place, Score, Sheet, SphereId, System,
    Trait,
};
use crate::rules::allies::uses::Source;
use crate::rules::ledger::Ledger;

impl Game {
    pub fn score(&self, character: CharacterId, name: Trait) -> Option<u32> {
        self.scores
            .get(&(character, name))
            .map(|score| score.value)
            .or(name.blank())
    }

    pub fn held(&self, character: CharacterId, place: Place, measure: Measure) -> u32 {
        if let Some(source) = Source::spent_as(measure) {
            return self.spent(character, place.sphere, source);
        }
        self.holdings
            .get(&(character, place.sphere, place.city, measure))
            .map_or(0, |holding| holding.value)
    }

    /// Standard dots, or an Influence's level, as others meet it: a retired character holds nothing.
    pub fn level(&self, character: CharacterId, place: Place) -> u32 {
        if self.character(character).is_retired() {
            0
        } else {
            self.held(character, place, Measure::Level)
        }
    }

    pub fn holdings_of(&self, character: CharacterId) -> impl Iterator<Item = &Holding> {
        let first = (character, SphereId(0), CityId(0), Measure::Level);
        self.holdings
            .range(first..)
            .take_while(move |holding| holding.character == character)
    }

    /// Wherever the character has any number at all, by name.
    pub fn places_of(&self, character: CharacterId) -> Vec<Place> {
        let places = self
            .holdings_of(character)
            .map(|each| Place {
                sphere: each.sphere,
                city: each.city,
            })
            .dedup();
        places
            .sorted_by_cached_key(|place| self.place_name(*place))
            .collect()
    }

    pub fn total_levels(&self, character: CharacterId) -> u32 {
        self.holdings_of(character)
            .filter(|each| each.measure == Measure::Level)
            .map(|each| each.value)
            .sum()
    }

    /// The most levels that a character may hold in all: A15, or I2 if any Trait is recorded.
    pub fn level_cap(&self, character: CharacterId) -> Option<u32> {
        match self.system() {
            System::Allies => self
                .score(character, Trait::Resolve)
                .map(|resolve| resolve * 5),
            System::Influence => Trait::of(System::Influence)
                .filter_map(|each| self.score(character, each))
                .sum1(),
        }
    }

    pub fn holders(&self, place: Place, level: u32) -> impl Iterator<Item = CharacterId> {
        self.characters
            .all()
            .map(|each| each.id)
            .filter(move |each| self.level(*each, place) == level)
    }

    /// A14 and I3: how many may hold exactly this level. `None` is any number.
    pub fn seats(&self, level: u32) -> Option<u32> {
        match (self.system(), level) {
            (System::Allies, 2..=5) => Some(6 - level),
            (System::Influence, 8..=10) => Some(11 - level),
            _ => None,
        }
    }

    pub fn value(&self, character: CharacterId, field: Field) -> Option<u32> {
        match field {
            Field::Trait(name) => self.score(character, name),
            Field::Held {
                sphere,
                city,
                measure,
            } => Some(self.held(character, Place { sphere, city }, measure))
                .filter(|value| *value > 0),
        }
    }

    /// The character as a row of the roster, without its blanks. The caller knows the player's name, if one is linked.
    pub fn sheet(&self, id: CharacterId) -> Sheet {
        let held = self.holdings_of(id).map(|it| Field::Held {
            sphere: it.sphere,
            city: it.city,
            measure: it.measure,
        });
        let spent = self.spends.of(id).filter_map(|spend| {
            Some(Field::Held {
                sphere: spend.sphere,
                city: self.settings().home,
                measure: spend.source.spent()?,
            })
        });
        let fields = Trait::of(self.system())
            .map(Field::Trait)
            .chain(held)
            .chain(spent)
            .sorted()
            .dedup();
        let character = self.character(id);
        Sheet {
            name: character.name.as_str().to_owned(),
            player: character.hint.clone().map(String::from),
            standing: Some(character.standing),
            values: fields
                .map(|field| (field, self.value(id, field)))
                .filter(|(_, value)| value.is_some())
                .collect(),
        }
    }
}

impl Ledger<'_> {
    pub fn hold(&mut self, character: CharacterId, place: Place, measure: Measure, value: u32) {
        if let Some(source) = Source::spent_as(measure) {
            return self.set_spent(character, place.sphere, source, value);
        }
        let holding = Holding {
            character,
            sphere: place.sphere,
            city: place.city,
            measure,
            value,
        };
        if value == 0 {
            self.remove(holding)
        } else {
            self.put(holding)
        }
    }

    /// What is paid from a level stands on whatever entry gave it.
    pub fn rely_on_level(
        &mut self,
        character: CharacterId,
        Place { sphere, city }: Place,
        measure: Measure,
    ) {
        self.rely(&Holding {
            character,
            sphere,
            city,
            measure,
            value: 0,
        });
    }

    /// `None` blanks the field.
    pub fn set_value(&mut self, character: CharacterId, field: Field, value: Option<u32>) {
        match field {
            Field::Trait(name) => {
                let score = Score {
                    character,
                    name,
                    value: value.unwrap_or(0),
                };
                if value.is_none() || value == name.blank() {
                    self.remove(score)
                } else {
                    self.put(score)
                }
            }
            Field::Held {
                sphere,
                city,
                measure,
            } => {
                self.hold(
                    character,
                    Place { sphere, city },
                    measure,
                    value.unwrap_or(0),
                );
            }
        }
    }
}
