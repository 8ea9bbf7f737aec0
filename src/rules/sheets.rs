//! The numbers on a character's sheet: writing them, and the limits on a new one. A blank has no record.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::ledger::Ledger;
use super::model::{CharacterId, Field, Holding, Measure, Place, Score, Source, Trait};
use crate::rules::model::{Sheet, System};
use crate::rules::rulebook::AlliesNumbers;
use crate::rules::{Game, Refusal, Refused, ensure};

impl Ledger<'_> {
    /// Sets one of a character's numbers in a place.
    pub fn hold(&mut self, character: CharacterId, place: Place, measure: Measure, value: u32) {
        if let Some(source) = Source::spent_as(measure) {
            self.set_spent(character, place.sphere, source, value);
            return;
        }
        let Place { sphere, city } = place;
        let holding = Holding {
            character,
            sphere,
            city,
            measure,
            value,
        };
        if value == 0 {
            self.remove(holding);
        } else {
            self.put(holding);
        }
    }

    /// What is paid from a level stands on whatever entry gave it.
    pub fn rely_on_level(&mut self, character: CharacterId, place: Place, measure: Measure) {
        let Place { sphere, city } = place;
        self.rely(&Holding {
            character,
            sphere,
            city,
            measure,
            value: 0,
        });
    }

    /// Sets a cell of the roster. `None` blanks it.
    pub fn set_value(&mut self, character: CharacterId, field: Field, value: Option<u32>) {
        match field {
            Field::Trait(name) => self.set_score(character, name, value),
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

    fn set_score(&mut self, character: CharacterId, name: Trait, value: Option<u32>) {
        let score = Score {
            character,
            name,
            value: value.unwrap_or(0),
        };
        if value.is_none() || value == name.blank() {
            self.remove(score);
        } else {
            self.put(score);
        }
    }
}

/// Each field is given once, with a value that it can hold.
pub(super) fn faults_of_fields(game: &Game, sheet: &Sheet) -> Vec<Refusal> {
    let mut faults = Vec::new();
    let mut given = BTreeSet::new();
    for &(field, value) in &sheet.values {
        if let Err(why) = game.check_value(field, value) {
            faults.push(why);
        } else if !given.insert(field) {
            faults.push(Refusal::SaidTwice(game.names().field(game.system(), field)));
        }
    }
    faults
}

/// The limits on a new character.
pub(super) fn check_starting(game: &Game, sheet: &Sheet) -> Refused {
    match game.system() {
        System::Allies => check_starting_allies(game, sheet),
        System::Influence => check_starting_influence(game, sheet),
    }
}

/// A13: a new character has only a few Standard Types, each at the first level.
fn check_starting_allies(game: &Game, sheet: &Sheet) -> Refused {
    let levels = levels_on(sheet);
    let few_enough = levels.len() <= game.rulebook().allies.starting_types as usize;
    let low_enough = levels
        .iter()
        .all(|level| *level <= AlliesNumbers::STARTING_LEVEL);
    ensure(
        few_enough && low_enough,
        Refusal::CreationLimit(System::Allies),
    )
}

/// I2: creation gives no level above what can be bought, and no more levels in all than the
/// character has Traits, if any are recorded.
fn check_starting_influence(game: &Game, sheet: &Sheet) -> Refused {
    let system = System::Influence;
    let levels = levels_on(sheet);
    let low_enough = levels
        .iter()
        .all(|level| *level <= game.rulebook().influence.buy_cap);
    ensure(low_enough, Refusal::CreationLimit(system))?;

    let traits = sheet
        .values
        .iter()
        .filter(|(field, _)| field.place().is_none());
    if let Some(cap) = game.influence_cap(traits.filter_map(|(_, value)| *value).sum1()) {
        let total: u32 = levels.iter().sum();
        ensure(total <= cap, Refusal::OverCap { system, cap })?;
    }
    Ok(())
}

/// Each Standard or Influence level on a sheet, other than 0.
fn levels_on(sheet: &Sheet) -> Vec<u32> {
    sheet
        .values
        .iter()
        .filter(|(field, _)| field.measure() == Some(Measure::Level))
        .filter_map(|(_, value)| *value)
        .filter(|level| *level > 0)
        .collect()
}

/// Growth and what is spent come only from play.
pub fn faults_of_request(game: &Game, sheet: &Sheet) -> Vec<Refusal> {
    let mut faults = faults_of_fields(game, sheet);
    for &(field, _) in &sheet.values {
        if field.measure().is_some_and(Measure::comes_from_play)
            && game.check_value(field, None).is_ok()
        {
            faults.push(Refusal::NotYoursToSet(
                game.names().field(game.system(), field),
            ));
        }
    }
    faults
}
