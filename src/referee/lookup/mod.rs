//! The door: where the names that people type become ids. Nothing past it searches by name.
//!
//! Names are found in the caller's `Public` view and own `Dossier`, so neither a match nor a
//! "did you mean" can tell a player of anything hidden.

mod actions;
mod dates;
mod desk;
mod zones;

mod sheets;
pub mod typed;

pub use sheets::{BoxOf, SheetReading};
use typed::{find, spellings, spellings_or_label};
pub use zones::{zone, zones_meant};

use crate::intent::{Topic, Who};
use crate::roster::Vocabulary;
use crate::rules::facts::{Noun, Numbered, Refusal, Refused};
use crate::rules::model::{
    Caller, CharacterId, CityId, EntryId, Game, Named, Place, SphereId, Time,
};
use crate::rules::views::{Dossier, Public};
use crate::words::help;

/// Finds things by name, as far as one caller may know of them.
pub struct Lookup<'a> {
    pub public: Public<'a>,
    /// Only a storyteller's lookup holds the whole game.
    desk: Option<&'a Game>,
}

impl<'a> Lookup<'a> {
    pub fn new(game: &'a Game, caller: Caller, now: Time) -> Self {
        Self {
            public: Public::of(game, caller, now),
            desk: caller.is_storyteller().then_some(game),
        }
    }

    /// The same door, with the names that one character has earned (G8) and their own cities (I1).
    pub fn as_seen_by(&self, actor: &Dossier<'a>) -> Self {
        Self {
            public: actor.public,
            desk: self.desk,
        }
    }

    /// Runs a finder on an option that may have been left out.
    pub fn optional<T>(
        &self,
        typed: Option<String>,
        finder: impl FnOnce(&Self, &str) -> Refused<T>,
    ) -> Refused<Option<T>> {
        typed.map(|typed| finder(self, &typed)).transpose()
    }

    /// One of the caller's own characters or, for a storyteller, anyone.
    pub fn character(&self, typed: &str) -> Refused<CharacterId> {
        if self.desk.is_none() {
            return self.own_character(typed);
        }
        among(Noun::Character, typed, &self.public.actors())
    }

    /// One of the characters that the caller plays.
    pub fn own_character(&self, typed: &str) -> Refused<CharacterId> {
        let own: Vec<_> = self.public.own_characters().collect();
        among(Noun::OwnCharacter, typed, &own)
    }

    /// Someone whom the caller may aim at. To a player, a hidden NPC is no name at all.
    pub fn target(&self, typed: &str) -> Refused<CharacterId> {
        let targets: Vec<_> = self.public.targets().collect();
        among(Noun::Character, typed, &targets)
    }

    /// Whose screen is wanted. With no name, it is whoever is active when it is shown.
    pub fn who(&self, character: Option<String>) -> Refused<Who> {
        Ok(self.optional(character, Self::character)?.into())
    }

    /// The affairs of the named character, or of the caller's active one.
    pub fn dossier(&self, character: Option<String>) -> Refused<Dossier<'a>> {
        self.public
            .dossier(self.optional(character, Self::character)?)
    }

    /// Spheres with commas between them. One whose own name has a comma can be given alone.
    pub fn sphere_list(&self, typed: &str) -> Refused<Vec<SphereId>> {
        let names: Vec<_> = typed
            .split([',', ';'])
            .map(str::trim)
            .filter(|name| !name.is_empty())
            .collect();
        let whole = self.sphere(typed);
        if whole.is_ok() || names.is_empty() {
            return Ok(vec![whole?]);
        }
        let mut spheres = Vec::new();
        for name in names {
            spheres.push(self.sphere(name)?);
        }
        spheres.sort();
        spheres.dedup();
        Ok(spheres)
    }

    /// A Type or category of the system in play.
    pub fn sphere(&self, typed: &str) -> Refused<SphereId> {
        let words = self.vocabulary();
        let readings = spellings_or_label(typed);
        let found = readings.iter().find_map(|reading| words.sphere(reading));
        if let Some(sphere) = found {
            return Ok(sphere);
        }
        let names = words.spheres.iter().map(|(id, name)| (name, *id));
        find(Noun::Sphere(words.system), &readings, names)
    }

    pub fn city(&self, typed: &str) -> Refused<CityId> {
        let cities = self.public.cities().map(|city| (&city.name, city.id));
        find(Noun::City, &spellings(typed), cities)
    }

    /// A sphere in the named city, or in the usual one.
    pub fn place(&self, sphere: &str, city: Option<String>) -> Refused<Place> {
        let sphere = self.sphere(sphere)?;
        let city = self.optional(city, Self::city)?;
        Ok(Place {
            sphere,
            city: city.unwrap_or_else(|| self.public.usual_city(sphere)),
        })
    }

    /// A page of `/rules`.
    pub fn topic(&self, typed: &str) -> Refused<Topic> {
        help::rulebook::find_topic(
            self.public.system(),
            self.public.book(),
            typed::unquoted(typed),
        )
    }

    fn vocabulary(&self) -> Vocabulary {
        let home = self.public.home_city();
        let mut cities: Vec<_> = self.public.cities().collect();
        cities.sort_by_key(|city| (city.id != home, &city.name));
        let spheres = self.public.spheres().into_iter();
        Vocabulary {
            system: self.public.system(),
            former: Default::default(),
            is_of_before: false,
            skills: self.public.own_skills(),
            rulebook: *self.public.rulebook(),
            spheres: spheres
                .map(|sphere| (sphere.id, sphere.name.clone()))
                .collect(),
            cities: cities
                .into_iter()
                .map(|city| (city.id, city.name.clone()))
                .collect(),
        }
    }
}

fn among(noun: Noun, typed: &str, characters: &[Named<CharacterId>]) -> Refused<CharacterId> {
    let names = characters
        .iter()
        .map(|character| (&character.name, character.id));
    find(noun, &spellings(typed), names)
}

/// The number of a lead, a contact, an order or a running effect. The rules say whether it exists.
pub fn number(of: Numbered, typed: &str) -> Refused<u32> {
    let noun = match of {
        Numbered::Lead => "lead",
        Numbered::Contact => "contact",
        Numbered::Order => "order",
        Numbered::Entry => "entry",
        Numbered::RunningEffect => "effect",
    };
    typed::number(noun, typed).ok_or(Refusal::NotANumber(of))
}

/// An entry of the journal. Words can find it among the suggestions, but its number is sent.
pub fn entry(typed: &str) -> Refused<EntryId> {
    let number = number(Numbered::Entry, typed).or(Err(Refusal::NotAnEntry))?;
    Ok(EntryId(number))
}
