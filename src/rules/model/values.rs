//! Reading the numbers on a character's sheet.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{
    CharacterId, CityId, Field, Game, Holding, Measure, Place, Sheet, Source, SphereId, System,
    Trait,
};
use crate::rules::rulebook::{Book, Budgeting, NpcSeats, Rulebook, TotalCap};

impl Holding {
    /// Where it is held.
    pub fn place(&self) -> Place {
        Place {
            sphere: self.sphere,
            city: self.city,
        }
    }
}

impl Game {
    /// A1: the Skills that the chronicle's own Types have added to the sheet.
    pub fn own_skills(&self) -> Vec<Trait> {
        let spheres = self
            .spheres
            .all()
            .filter(|sphere| sphere.system == self.system() && !sphere.removed);
        let skills = spheres.flat_map(|sphere| &sphere.skills).copied();
        skills
            .filter(|skill| matches!(skill, Trait::Own(_)))
            .sorted()
            .dedup()
            .collect()
    }

    /// Every Trait on this chronicle's sheets.
    pub fn traits(&self) -> Vec<Trait> {
        Trait::of(self.system()).chain(self.own_skills()).collect()
    }

    /// A Trait, or what leaving it blank means.
    pub fn score(&self, character: CharacterId, name: Trait) -> Option<u32> {
        match self.scores.get(&(character, name)) {
            Some(score) => Some(score.value),
            None => name.blank(),
        }
    }

    /// One of a character's numbers in a place. A blank is 0.
    pub fn held(&self, character: CharacterId, place: Place, measure: Measure) -> u32 {
        if let Some(source) = Source::spent_as(measure) {
            return self.spent(character, place.sphere, source);
        }
        let key = (character, place.sphere, place.city, measure);
        self.holdings.get(&key).map_or(0, |holding| holding.value)
    }

    /// Standard dots, or an Influence's level, as others meet it: a retired character holds
    /// nothing.
    pub fn level(&self, character: CharacterId, place: Place) -> u32 {
        if self.character(character).is_retired() {
            return 0;
        }
        self.held(character, place, Measure::Level)
    }

    /// Each number that a character has in any place.
    pub fn holdings_of(&self, character: CharacterId) -> impl Iterator<Item = &Holding> {
        let first = (character, SphereId(0), CityId(0), Measure::Level);
        self.holdings
            .range(first..)
            .take_while(move |holding| holding.character == character)
    }

    /// Wherever the character has any number at all, by name.
    pub fn places_of(&self, character: CharacterId) -> Vec<Place> {
        self.holdings_of(character)
            .map(Holding::place)
            .dedup()
            .sorted_by_cached_key(|place| self.place_name(*place))
            .collect()
    }

    /// A character's Standard dots, or their levels over all cities.
    pub fn total_levels(&self, character: CharacterId) -> u32 {
        self.holdings_of(character)
            .filter(|holding| holding.measure == Measure::Level)
            .map(|holding| holding.value)
            .sum()
    }

    /// The most levels that a character may hold in all. `None` is no limit.
    ///
    /// A15: so many Standard dots for each dot of Resolve.
    /// I2: their Physical, Social and Mental Traits added up, if any is recorded, or what
    /// the house rule puts in their place.
    pub fn level_cap(&self, character: CharacterId) -> Option<u32> {
        match self.system() {
            System::Allies => {
                let resolve = self.score(character, Trait::Resolve)?;
                Some(resolve * self.rulebook().allies.dots_per_resolve)
            }
            System::Influence => {
                let traits = Trait::of(System::Influence);
                self.influence_cap(traits.filter_map(|name| self.score(character, name)).sum1())
            }
        }
    }

    /// I2: the most levels that someone may hold whose Traits, if any is recorded, add up to this.
    pub fn influence_cap(&self, traits: Option<u32>) -> Option<u32> {
        match self.rulebook().influence.total_cap {
            TotalCap::Traits => traits,
            TotalCap::Levels(most) => Some(most),
            TotalCap::Unlimited => None,
        }
    }

    /// A14, I3: everyone takes a seat, unless by house rule NPCs do not.
    pub fn takes_a_seat(&self, character: CharacterId) -> bool {
        self.rulebook().npc_seats == NpcSeats::On || self.character(character).standing.is_played()
    }

    /// Those `holders` of a level who take one of its seats.
    pub fn seated(&self, place: Place, level: u32) -> impl Iterator<Item = CharacterId> {
        self.holders(place, level)
            .filter(|holder| self.takes_a_seat(*holder))
    }

    /// I4: an Influence's own actions this cycle: those of its level and any kept from the last, less
    /// what earlier cycles spent of the same budget.
    pub fn actions_of(&self, character: CharacterId, place: Place, level: u32) -> u32 {
        let actions =
            self.rulebook().influence.actions_at(level) + self.kept_actions(character, place);
        actions.saturating_sub(self.spent_earlier(character, place))
    }

    /// Whose Influence rules are played. Before set-up, the default's.
    pub fn book(&self) -> Book {
        self.house_rules
            .last()
            .map(Rulebook::book)
            .unwrap_or_default()
    }

    /// I4: under `budget: monthly`, what an Influence spent in this month's earlier cycles.
    pub fn spent_earlier(&self, character: CharacterId, place: Place) -> u32 {
        let leftover = self
            .leftovers
            .get(&(self.period().number, character, place));
        match (self.rulebook().influence.budget, leftover) {
            (Budgeting::Monthly, Some(leftover)) => leftover.spent,
            _ => 0,
        }
    }

    /// I4: under `unused: kept`, what an Influence did not spend of the last cycle's actions.
    pub fn kept_actions(&self, character: CharacterId, place: Place) -> u32 {
        let key = (self.period().number, character, place);
        self.leftovers
            .get(&key)
            .map_or(0, |leftover| leftover.actions)
    }

    /// A14, I3: a level is held by those at exactly that level, NPCs included.
    pub fn holders(&self, place: Place, level: u32) -> impl Iterator<Item = CharacterId> {
        self.characters
            .all()
            .map(|character| character.id)
            .filter(move |id| self.level(*id, place) == level)
    }

    /// The `holders` of each level of each place, in one pass.
    pub fn ladder(&self) -> BTreeMap<(Place, u32), Vec<CharacterId>> {
        let mut ladder = BTreeMap::<_, Vec<_>>::new();
        for holding in self.holdings.all() {
            if holding.measure == Measure::Level && !self.character(holding.character).is_retired()
            {
                let rung = (holding.place(), holding.value);
                ladder.entry(rung).or_default().push(holding.character);
            }
        }
        ladder
    }

    /// A14, I3: how many may hold exactly this level. `None` is any number.
    pub fn seats(&self, level: u32) -> Option<u32> {
        match self.system() {
            System::Allies => self.rulebook().allies.seats_at(level),
            System::Influence => self.rulebook().influence.seats_at(level),
        }
    }

    /// What a cell of the roster holds. `None` is a blank.
    pub fn value(&self, character: CharacterId, field: Field) -> Option<u32> {
        match field {
            Field::Trait(name) => self.score(character, name),
            Field::Held {
                sphere,
                city,
                measure,
            } => {
                let held = self.held(character, Place { sphere, city }, measure);
                (held > 0).then_some(held)
            }
        }
    }

    /// The character as a row of the roster, without its blanks. The Player column holds the hint:
    /// the rules do not know a linked player's name.
    pub fn sheet(&self, id: CharacterId) -> Sheet {
        let character = self.character(id);
        let cells = self
            .fields_of(id)
            .into_iter()
            .map(|field| (field, self.value(id, field)));
        Sheet {
            name: character.name.as_str().to_owned(),
            player: character.hint.clone().map(String::from),
            standing: Some(character.standing),
            values: cells.filter(|(_, value)| value.is_some()).collect(),
            notes: None,
        }
    }

    /// The same with the Notes, for storytellers.
    pub fn annotated_sheet(&self, id: CharacterId) -> Sheet {
        Sheet {
            notes: self.notes_on(id).map(str::to_owned),
            ..self.sheet(id)
        }
    }

    pub fn notes_on(&self, id: CharacterId) -> Option<&str> {
        self.character_notes.get(&id).map(|note| note.text.as_str())
    }

    /// Every field in which the character may have something.
    fn fields_of(&self, id: CharacterId) -> BTreeSet<Field> {
        let mut fields: BTreeSet<_> = self.traits().into_iter().map(Field::Trait).collect();
        for &Holding {
            sphere,
            city,
            measure,
            ..
        } in self.holdings_of(id)
        {
            fields.insert(Field::Held {
                sphere,
                city,
                measure,
            });
        }
        for spend in self.spends.of(id) {
            if let Some(measure) = spend.source.spent() {
                let city = self.settings().home;
                fields.insert(Field::Held {
                    sphere: spend.sphere,
                    city,
                    measure,
                });
            }
        }
        fields
    }
}
