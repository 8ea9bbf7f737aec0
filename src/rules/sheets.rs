//! Writing the numbers on a character's sheet. A blank has no record.

use super::ledger::Ledger;
use super::model::{CharacterId, Field, Holding, Measure, Place, Score, Source, Trait};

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
