//! The sheets and house rules that a ruling was made under.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::rules::facts::{Account, Event, RulingBasis, SheetSnapshot};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, Field, Game, System, Trait};
use crate::rules::rulebook::{HouseRule, Rulebook};

pub(super) fn of(before: &Game, ruling: &Ruling) -> Option<RulingBasis> {
    if !before.is_set_up() {
        return None;
    }
    let system = before.system();

    let house_rules = HouseRule::of(system)
        .map(|rule| before.rulebook().setting(rule))
        .filter(|setting| !setting.is_standard());
    let sheets = principals(ruling)
        .filter(|character| before.characters.get(character).is_some())
        .map(|character| snapshot(before, character));
    Some(RulingBasis {
        former_system: (system != ruling.game.system()).then_some(system),
        house_rules: house_rules.collect(),
        sheets: sheets.collect(),
    })
}

/// Those whose sheets matter: whoever rolled, or the one character that the ruling is about.
fn principals(ruling: &Ruling) -> impl Iterator<Item = CharacterId> {
    let mut principals = Vec::new();
    for event in &ruling.events {
        match event {
            Event::Acted { deed, .. } => principals.push(deed.actor),
            Event::Clashed { deed, .. } => {
                principals.push(deed.actor);
                principals.extend(deed.target());
            }
            _ => {}
        }
    }
    if let [only] = ruling.characters[..] {
        principals.push(only);
    }
    principals.into_iter().unique()
}

fn snapshot(game: &Game, character: CharacterId) -> SheetSnapshot {
    let mut snapshot = SheetSnapshot {
        of: character,
        traits: BTreeMap::new(),
        held: Vec::new(),
    };
    for (field, value) in game.sheet(character).values {
        let Some(value) = value else { continue };
        match field {
            Field::Trait(name) if name.blank() == Some(value) => {}
            Field::Trait(name) => {
                snapshot.traits.insert(name, value);
            }
            Field::Held {
                sphere,
                city,
                measure,
            } => {
                snapshot.held.push((sphere, city, measure, value));
            }
        }
    }
    snapshot
}

impl SheetSnapshot {
    /// Its numbers in the roster's order, with the blank Traits put back.
    pub fn values(&self, system: System) -> Vec<(Field, Option<u32>)> {
        let own_skills = self
            .traits
            .keys()
            .filter(|name| matches!(name, Trait::Own(_)));
        let traits = Trait::of(system).chain(own_skills.copied()).map(|name| {
            let score = self.traits.get(&name).copied().or(name.blank());
            (Field::Trait(name), score)
        });
        let held = self.held.iter().map(|&(sphere, city, measure, value)| {
            (
                Field::Held {
                    sphere,
                    city,
                    measure,
                },
                Some(value),
            )
        });
        traits.chain(held).collect()
    }
}

impl Account {
    /// The rulebook that the ruling was made under.
    pub fn rulebook(&self) -> Rulebook {
        let house_rules = self
            .backdrop
            .iter()
            .flat_map(|backdrop| &backdrop.house_rules);
        house_rules
            .copied()
            .fold(Rulebook::default(), Rulebook::with)
    }
}
