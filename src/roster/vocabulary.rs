//! The roster's fields by name: one vocabulary for `/st set`, a player's forms, import and export.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use crate::rules::model::{
    CityId, Field, Game, MAX_NAME, Measure, Name, Place, SphereId, System, Trait, fold,
};
use crate::rules::rulebook::Rulebook;

impl Measure {
    /// What a heading calls it.
    pub fn word(self, system: System) -> &'static str {
        match self {
            Self::Level if system == System::Influence => "Influence",
            Self::Level => "Allies",
            Self::Ascendant => "Ascendant",
            Self::Domain => "Domain",
            Self::Retainer => "Retainer",
            Self::Status => "Status",
            Self::Growth => "Growth",
            Self::LevelSpent => "Allies Spent",
            Self::AscendantSpent => "Ascendant Spent",
            Self::DomainSpent => "Domain Spent",
            Self::RetainerSpent => "Retainer Spent",
        }
    }
}

/// Any column of the roster.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Column {
    Name,
    Player,
    Standing,
    Notes,
    Number(Field),
}

/// Why a heading names no column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Unknown {
    Heading,
    /// It is a holding in a sphere of this name, which the chronicle lacks.
    Sphere(String),
    /// The same, of a city.
    City(String),
}

/// The words that one chronicle's roster uses.
#[derive(Clone, Debug)]
pub struct Vocabulary {
    pub system: System,
    pub spheres: Vec<(SphereId, Name)>,
    /// The home city comes first.
    pub cities: Vec<(CityId, Name)>,
    /// The names that spheres and cities have had, folded, with their ids. An old file still has them.
    pub former: BTreeMap<String, u32>,
    /// Whether a name that has passed from one to another means the one that had it first.
    pub is_of_before: bool,
    /// Those that the chronicle's own Types have added.
    pub skills: Vec<Trait>,
    /// It bounds some of the numbers.
    pub rulebook: Rulebook,
}

impl Vocabulary {
    pub fn of(game: &Game) -> Self {
        let cities = game.cities.all().map(|city| (city.id, city.name.clone()));
        let mut cities: Vec<_> = cities.collect();
        cities.sort_by_key(|(id, name)| (*id != game.settings().home, name.clone()));
        let spheres = game.spheres_in_play().into_iter();
        let spheres = spheres.map(|each| (each.id, each.name.clone())).collect();
        let is_bygone = |id, name: &Name| {
            let sphere = game.spheres.get(&SphereId(id)).map(|sphere| &sphere.name);
            let city = game.cities.get(&CityId(id)).map(|city| &city.name);
            sphere.or(city).is_some_and(|now| !now.is_same(name))
        };
        let mut former = BTreeMap::new();
        for ((id, _), name) in game.former_names.iter() {
            if is_bygone(*id, name) {
                former.insert(name.folded().to_owned(), *id);
            }
        }
        Self {
            former,
            is_of_before: false,
            system: game.system(),
            skills: game.own_skills(),
            rulebook: *game.rulebook(),
            spheres,
            cities,
        }
    }

    /// Every Trait on this chronicle's sheets.
    pub fn traits(&self) -> impl Iterator<Item = Trait> {
        Trait::of(self.system).chain(self.skills.iter().copied())
    }

    pub fn home(&self) -> CityId {
        self.cities.first().map(|(id, _)| *id).unwrap_or_default()
    }

    /// What its rules call a sphere.
    pub fn sphere_word(&self) -> &'static str {
        match self.system {
            System::Allies => "Type",
            System::Influence => "category",
        }
    }

    pub fn sphere_name(&self, sphere: SphereId) -> &str {
        name_of(&self.spheres, sphere)
    }

    /// The city of this name.
    pub fn city(&self, typed: &str) -> Option<CityId> {
        self.named(&self.cities, &fold(typed), CityId)
    }

    fn named<Id: Copy + PartialEq>(
        &self,
        among: &[(Id, Name)],
        folded: &str,
        id: fn(u32) -> Id,
    ) -> Option<Id> {
        let now = among.iter().find(|(_, name)| name.folded() == folded);
        let former = self.former.get(folded).copied().map(id);
        let then = among.iter().find(|(own, _)| Some(*own) == former);
        let meant = if self.is_of_before {
            then.or(now)
        } else {
            now.or(then)
        };
        meant.map(|(own, _)| *own)
    }

    /// Each name that has passed from one sphere or city to another, with what the first is called now.
    pub fn names_passed_on(&self) -> Vec<(&Name, &Name)> {
        let spheres = self.spheres.iter().map(|(id, name)| (id.0, name));
        let all = spheres.chain(self.cities.iter().map(|(id, name)| (id.0, name)));
        let first_holder = |name: &Name| {
            all.clone()
                .find(|(id, _)| self.former.get(name.folded()) == Some(id))
        };
        all.clone()
            .filter_map(|(_, name)| Some((name, first_holder(name)?.1)))
            .collect()
    }

    /// The sphere of this name.
    pub fn sphere(&self, typed: &str) -> Option<SphereId> {
        // A file can ask this of one long cell for every row under it.
        if typed.len() > 8 * MAX_NAME {
            return None;
        }
        let typed = fold(typed);
        let named = |folded| self.named(&self.spheres, folded, SphereId);
        let bare = typed.trim_end_matches('.');
        // I1: one category has two spellings.
        let respelt = || (bare == "politics").then(|| named("political"))?;
        named(&typed).or_else(|| named(bare)).or_else(respelt)
    }

    /// Reads `Domain (Media)`, `Media Domain`, `Domain: Media`, or a bare `Media` for its level.
    /// A bare word that is also a Trait (`Occult`) is the Trait.
    pub fn column(&self, heading: &str) -> Result<Column, Unknown> {
        let heading = fold(heading);
        match heading.as_str() {
            "name" | "character" | "character name" => return Ok(Column::Name),
            "player" | "player name" => return Ok(Column::Player),
            "standing" => return Ok(Column::Standing),
            "notes" | "note" | "st notes" | "storyteller notes" => return Ok(Column::Notes),
            _ => {}
        }
        let is_named = |each: &Trait| fold(&each.to_string()) == heading;
        if let Some(found) = self.traits().find(is_named) {
            return Ok(Column::Number(Field::Trait(found)));
        }
        let mut partings = vec![(Measure::Level, heading.as_str())];
        for (word, measure) in self.measure_words() {
            let word = fold(word);
            let rests = [heading.strip_prefix(&word), heading.strip_suffix(&word)];
            for rest in rests.into_iter().flatten() {
                partings.push((measure, rest.trim_matches([' ', ':', '-'])));
            }
        }
        let mut unknown = Unknown::Heading;
        for (measure, rest) in partings {
            let bracketed = rest
                .strip_prefix('(')
                .and_then(|rest| rest.strip_suffix(')'));
            match self.place(bracketed.unwrap_or(rest)) {
                Ok(Place { sphere, city }) => {
                    return Ok(Column::Number(Field::held(sphere, city, measure)));
                }
                Err(why) if bracketed.is_some() || matches!(why, Unknown::City(_)) => unknown = why,
                Err(_) => {}
            }
        }
        Err(unknown)
    }

    /// Each word for a measure.
    pub(super) fn measure_words(&self) -> impl Iterator<Item = (&'static str, Measure)> {
        let others: &[_] = match self.system {
            System::Allies => &[
                ("Standard", Measure::Level),
                ("Standard Spent", Measure::LevelSpent),
                ("Retainers", Measure::Retainer),
            ],
            System::Influence => &[("Influences", Measure::Level), ("Banked", Measure::Growth)],
        };
        let own = Measure::of(self.system).map(|measure| (measure.word(self.system), measure));
        own.chain(others.iter().copied())
    }

    /// `Health`, `Health, Chicago` or `Health (Chicago)`.
    fn place(&self, typed: &str) -> Result<Place, Unknown> {
        if let Some(sphere) = self.sphere(typed) {
            let city = self.home();
            return Ok(Place { sphere, city });
        }
        if self.system == System::Influence {
            for (at, _) in typed.match_indices([',', '(']) {
                let Some(sphere) = self.sphere(&typed[..at]) else {
                    continue;
                };
                // The last bracket may close the heading's, or belong to the city's own name.
                let rest = &typed[at + 1..];
                let unbracketed = rest.trim_end_matches(')');
                return match self.city(rest).or_else(|| self.city(unbracketed)) {
                    Some(city) => Ok(Place { sphere, city }),
                    None => Err(Unknown::City(fold(unbracketed))),
                };
            }
        }
        Err(Unknown::Sphere(typed.trim().to_owned()))
    }

    /// What an export calls a field's column.
    pub fn heading(&self, field: Field) -> String {
        match field {
            Field::Trait(which) => which.to_string(),
            Field::Held {
                sphere,
                city,
                measure,
            } => {
                let (measure, sphere) = (measure.word(self.system), self.sphere_name(sphere));
                if city == self.home() {
                    format!("{measure} ({sphere})")
                } else {
                    format!("{measure} ({sphere}, {})", name_of(&self.cities, city))
                }
            }
        }
    }

    /// Every numeric column, in the order of an export.
    pub fn fields(&self) -> Vec<Field> {
        let mut fields: Vec<Field> = self.traits().map(Field::Trait).collect();
        for (&(city, _), &(sphere, _)) in itertools::iproduct!(&self.cities, &self.spheres) {
            if self.system == System::Influence || city == self.home() {
                fields.extend(Measure::of(self.system).map(|each| Field::held(sphere, city, each)));
            }
        }
        fields
    }

    /// What a field can hold at all.
    pub fn range(&self, field: Field) -> RangeInclusive<u32> {
        field.range(self.system, &self.rulebook)
    }
}

/// Some of [`Vocabulary::names_passed_on`], a sentence each.
pub fn renamings(passed_on: &[(&Name, &Name)]) -> String {
    let sentence = |(name, first): &(&Name, &Name)| {
        format!("{} was called \"{}\".", first.as_str(), name.as_str())
    };
    itertools::join(passed_on.iter().map(sentence), " ")
}

fn name_of<Id: PartialEq>(names: &[(Id, Name)], wanted: Id) -> &str {
    let found = names.iter().find(|(id, _)| *id == wanted);
    found.map_or("?", |(_, name)| name.as_str())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn vocabulary(system: System) -> Vocabulary {
        let spheres = ["Occult", "Law & Enforcement", "Political"];
        Vocabulary {
            system,
            skills: Vec::new(),
            former: Default::default(),
            is_of_before: false,
            rulebook: Rulebook::default(),
            spheres: (1..).map(SphereId).zip(spheres.map(Name::new)).collect(),
            cities: (8..)
                .map(CityId)
                .zip(["Atlanta", "Washington, D.C."].map(Name::new))
                .collect(),
        }
    }

    #[test]
    fn every_heading_reads_back_as_its_field() {
        for words in [System::Allies, System::Influence].map(vocabulary) {
            for field in words.fields() {
                assert_eq!(
                    words.column(&words.heading(field)),
                    Ok(Column::Number(field))
                );
            }
        }
    }

    #[test]
    fn a_bare_skill_is_the_skill_and_a_bare_type_is_its_dots() {
        let words = vocabulary(System::Allies);
        let dots = |sphere| {
            Ok(Column::Number(Field::Held {
                sphere,
                city: CityId(8),
                measure: Measure::Level,
            }))
        };
        assert_eq!(
            words.column("occult"),
            Ok(Column::Number(Field::Trait(Trait::Occult)))
        );
        assert_eq!(words.column("Occult Allies"), dots(SphereId(1)));
        assert_eq!(words.column("law and enforcement"), dots(SphereId(2)));
    }

    #[test]
    fn an_unknown_heading_says_which_part_is_unknown() {
        let words = vocabulary(System::Influence);
        assert_eq!(words.column("Clan"), Err(Unknown::Heading));
        assert_eq!(
            words.column("Influence (Tribal)"),
            Err(Unknown::Sphere("tribal".into()))
        );
        assert_eq!(
            words.column("Influence (Politics, Paris)"),
            Err(Unknown::City("paris".into()))
        );
    }
}
