//! Finding things by id, and by the names that people type.

use super::command::{Caller, Who};
use super::facts::{Noun, Refusal, Refused, ensure};
use super::model::{
    ActionId, Character, CharacterId, CityId, Game, ListAction, Matter, Name, PersonId, Place,
    Settings, Sphere, SphereId, System, fold, nearest,
};
use super::rulebook::HouseRules;

/// The one of `among` that `typed` names. A miss is refused with the nearest name from the same list.
pub fn find<'a, T>(
    noun: Noun,
    typed: &str,
    among: impl IntoIterator<Item = (&'a Name, T)>,
) -> Refused<T> {
    let folded = fold(typed);
    let mut passed = Vec::new();
    for (name, found) in among {
        if name.folded() == folded {
            return Ok(found);
        }
        passed.push(name);
    }
    Err(Refusal::unknown(noun, typed, nearest(typed, passed)))
}

const KEPT: &str = "a record outlives whatever stands on it";

impl Game {
    pub fn is_set_up(&self) -> bool {
        self.settings.count() > 0
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get(&()).expect("the chronicle is set up")
    }

    pub fn house_rules(&self) -> HouseRules {
        *self.house_rules.get(&()).expect("the chronicle is set up")
    }

    pub fn system(&self) -> System {
        self.settings().system
    }

    pub fn plays(&self, system: System) -> Refused {
        ensure(self.system() == system, Refusal::OtherSystem(self.system()))
    }

    pub fn home(&self, sphere: SphereId) -> Place {
        Place {
            sphere,
            city: self.settings().home,
        }
    }

    pub fn character(&self, id: CharacterId) -> &Character {
        self.characters.get(&id).expect(KEPT)
    }

    pub fn name(&self, id: CharacterId) -> Name {
        self.character(id).name.clone()
    }

    pub fn sphere(&self, id: SphereId) -> &Sphere {
        self.spheres.get(&id).expect(KEPT)
    }

    pub fn sphere_name(&self, id: SphereId) -> Name {
        self.sphere(id).name.clone()
    }

    pub fn city_name(&self, id: CityId) -> Name {
        self.cities.get(&id).expect(KEPT).name.clone()
    }

    /// `Health`, or away from the home city `Health (Chicago)`.
    pub fn place_name(&self, place: Place) -> Name {
        let sphere = self.sphere_name(place.sphere);
        if place.city == self.settings().home {
            return sphere;
        }
        Name::new(&format!(
            "{} ({})",
            sphere.as_str(),
            self.city_name(place.city).as_str()
        ))
    }

    pub fn action(&self, id: ActionId) -> &ListAction {
        self.actions.get(&id).expect(KEPT)
    }

    /// The spheres of the system in play, alphabetically.
    pub fn spheres_in_play(&self) -> Vec<&Sphere> {
        let mut spheres: Vec<_> = self
            .spheres
            .all()
            .filter(|each| each.system == self.system())
            .collect();
        spheres.sort_by_key(|each| &each.name);
        spheres
    }

    /// A sphere's action list, by level.
    pub fn list(&self, sphere: SphereId) -> Vec<&ListAction> {
        let mut list: Vec<_> = self
            .actions
            .all()
            .filter(|each| each.sphere == sphere && each.listed)
            .collect();
        list.sort_by_key(|each| (each.level, &each.name));
        list
    }

    /// What a character may attempt in a sphere: the list, and whatever off it a storyteller has offered them.
    pub fn attemptable(&self, character: CharacterId, sphere: SphereId) -> Vec<&ListAction> {
        let offers = self
            .waiting(character)
            .filter_map(|request| match request.matter {
                Matter::Offer { action, .. } => Some(self.action(action)),
                _ => None,
            });
        offers
            .filter(|action| action.sphere == sphere && !action.listed)
            .chain(self.list(sphere))
            .collect()
    }

    pub fn find_sphere(&self, typed: &str) -> Refused<SphereId> {
        let words = crate::roster::Vocabulary::of(self);
        let names = words.spheres.iter().map(|(_, name)| name);
        words.sphere(typed).ok_or_else(|| {
            Refusal::unknown(Noun::Sphere(words.system), typed, nearest(typed, names))
        })
    }

    /// The home city, if none is named.
    pub fn find_city(&self, typed: Option<&str>) -> Refused<CityId> {
        let cities = self.cities.all().map(|city| (&city.name, city.id));
        typed.map_or(Ok(self.settings().home), |typed| {
            find(Noun::City, typed, cities)
        })
    }

    pub fn find_place(&self, sphere: &str, city: Option<&str>) -> Refused<Place> {
        Ok(Place {
            sphere: self.find_sphere(sphere)?,
            city: self.find_city(city)?,
        })
    }

    pub fn find_listed(&self, sphere: SphereId, typed: &str) -> Refused<&ListAction> {
        self.find_among(sphere, typed, self.list(sphere))
    }

    pub fn find_attemptable(
        &self,
        character: CharacterId,
        sphere: SphereId,
        typed: &str,
    ) -> Refused<&ListAction> {
        self.find_among(sphere, typed, self.attemptable(character, sphere))
    }

    fn find_among<'a>(
        &self,
        sphere: SphereId,
        typed: &str,
        among: Vec<&'a ListAction>,
    ) -> Refused<&'a ListAction> {
        find(
            Noun::Action(self.sphere_name(sphere)),
            typed,
            among.into_iter().map(|each| (&each.name, each)),
        )
    }

    /// Any character at all: for storytellers.
    pub fn find_character(&self, typed: &str) -> Refused<CharacterId> {
        find(
            Noun::Character,
            typed,
            self.characters.all().map(|each| (&each.name, each.id)),
        )
    }

    /// The characters whom this person may aim at. To a player, a hidden NPC is no name at all.
    pub fn targets(&self, caller: Caller) -> impl Iterator<Item = &Character> {
        self.characters
            .all()
            .filter(move |each| each.is_known() || (caller.storyteller && !each.is_retired()))
    }

    pub fn find_target(&self, caller: Caller, typed: &str) -> Refused<CharacterId> {
        find(
            Noun::Character,
            typed,
            self.targets(caller).map(|each| (&each.name, each.id)),
        )
    }

    /// G6: a target other than the actor.
    pub fn find_other(
        &self,
        caller: Caller,
        actor: CharacterId,
        typed: &str,
    ) -> Refused<CharacterId> {
        let other = self.find_target(caller, typed)?;
        ensure(other != actor, Refusal::Yourself)?;
        Ok(other)
    }

    /// G6: another player's character, or an NPC.
    pub fn find_recipient(
        &self,
        caller: Caller,
        donor: CharacterId,
        typed: &str,
    ) -> Refused<CharacterId> {
        let recipient = self.find_other(caller, donor, typed)?;
        let player = self.character(donor).player;
        ensure(
            player.is_none() || player != self.character(recipient).player,
            Refusal::SamePlayer,
        )?;
        Ok(recipient)
    }

    pub fn played_by(&self, person: Option<PersonId>) -> impl Iterator<Item = &Character> {
        self.characters
            .all()
            .filter(move |each| person.is_some() && each.player == person)
    }

    /// Whose affairs a command is about: one of the caller's own characters or, for a storyteller, anyone.
    pub fn whose(&self, caller: Caller, who: &Who) -> Refused<CharacterId> {
        let allowed = |each: &&Character| {
            caller.storyteller || (caller.person.is_some() && each.player == caller.person)
        };
        match who {
            Who::Named(typed) if caller.storyteller => self.find_character(typed),
            Who::Named(typed) => find(
                Noun::OwnCharacter,
                typed,
                self.played_by(caller.person)
                    .map(|each| (&each.name, each.id)),
            ),
            Who::Id(id) => self
                .characters
                .get(id)
                .filter(allowed)
                .map(|each| each.id)
                .ok_or(Refusal::NoLongerYours),
            Who::Active => {
                let favourite = caller
                    .person
                    .and_then(|person| self.favourites.get(&person))
                    .map(|it| it.character);
                let active = self
                    .played_by(caller.person)
                    .min_by_key(|it| (it.is_retired(), Some(it.id) != favourite));
                active.map(|each| each.id).ok_or(Refusal::NoCharacter {
                    storyteller: caller.storyteller,
                })
            }
        }
    }

    /// G3: a paused chronicle refuses every action, and a retired character takes none.
    pub fn actor(&self, caller: Caller, who: &Who) -> Refused<CharacterId> {
        let actor = self.whose(caller, who)?;
        ensure(!self.is_paused(), Refusal::Paused)?;
        ensure(
            !self.character(actor).is_retired(),
            Refusal::Retired(self.name(actor)),
        )?;
        Ok(actor)
    }
}
