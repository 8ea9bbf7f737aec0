//! G7: a file changes sheets, and is remembered so that the next one need not undo play.

use std::collections::HashSet;

use super::{cast, setup, spheres};
use crate::rules::facts::{Counted, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Arrival, Game, Imported, Kind, Name, Origin, Standing, System, Trait};

/// What a Type that a file brought is attacked and defended with, until a storyteller says.
pub const SKILL_OF_NEW_TYPES: Trait = Trait::Persuasion;

/// Adds the new characters, updates the known ones, and remembers what was said of each.
pub(super) fn cast(ledger: &mut Ledger, origin: Origin, arrivals: &[Arrival]) -> Refused {
    check_size(ledger, arrivals)?;
    let names = ledger
        .characters
        .all()
        .map(|character| character.name.folded().to_owned());
    let mut taken: HashSet<String> = names.collect();
    for arrival in arrivals {
        let character = match arrival.character {
            Some(character) => {
                ledger.check_character(character)?;
                character
            }
            None => {
                let name = limits::name(&arrival.sheet.name)?;
                ensure(
                    taken.insert(name.folded().to_owned()),
                    Refusal::NameTaken(name.clone()),
                )?;
                cast::admit(
                    ledger,
                    name,
                    arrival.sheet.standing.unwrap_or(Standing::Played),
                )?
            }
        };
        cast::update(ledger, character, &arrival.sheet)?;

        let known = ledger.imports.get(&(character, origin));
        if known.is_none_or(|known| known.said != arrival.said) {
            ledger.put(Imported {
                character,
                origin,
                entry: ledger.entry(),
                said: arrival.said.clone(),
            });
        }
    }
    ledger.file_under(Kind::Import);
    Ok(())
}

/// Counts what an import would change, before any of it is held as a change.
fn check_size(game: &Game, arrivals: &[Arrival]) -> Refused {
    let (mut changed, mut added, mut removed) = (0, 0, 0);
    for arrival in arrivals {
        for &(field, value) in &arrival.sheet.values {
            let current = arrival.character.and_then(|id| game.value(id, field));
            let [blank, before, after] = [None, current, value].map(|value| field.or_blank(value));
            if before != after {
                changed += 1;
                added += usize::from(before == blank);
                removed += usize::from(after == blank);
            }
        }
    }
    let too_many = |of, most| Refusal::TooMany { of, most };
    ensure(
        changed <= limits::IMPORTED_NUMBERS,
        too_many(Counted::ImportedNumbers, limits::IMPORTED_NUMBERS),
    )?;
    let held = game.holdings.count() + game.scores.count();
    ensure(
        added <= removed || held + added - removed <= limits::SHEET_NUMBERS,
        too_many(Counted::SheetNumbers, limits::SHEET_NUMBERS),
    )
}

/// A new city is put on the home city's continent.
pub(super) fn add_places(ledger: &mut Ledger, spheres: &[Name], cities: &[Name]) -> Refused {
    let skills = match ledger.system() {
        System::Allies => vec![SKILL_OF_NEW_TYPES],
        System::Influence => Vec::new(),
    };
    for sphere in spheres {
        spheres::add(ledger, sphere.as_str(), skills.clone())?;
    }
    let continent = ledger.city(ledger.settings().home).continent.clone();
    for city in cities {
        ensure(
            ledger.system() == System::Influence,
            Refusal::OtherDesk(ledger.system()),
        )?;
        let is_new = ledger.cities.all().all(|known| !known.name.is_same(city));
        ensure(is_new, Refusal::NameTaken(city.clone()))?;
        setup::city(ledger, city.as_str(), &continent)?;
    }
    Ok(())
}
