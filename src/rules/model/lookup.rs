//! Finding records by id.
//!
//! These are for ids that came from a record, and a record outlives whatever stands on it. An id
//! that came from a command goes through `access` first.

use super::{
    ActionId, Character, CharacterId, City, CityId, Game, ListAction, Name, Place, Settings,
    Sphere, SphereId, System,
};
use crate::rules::rulebook::Rulebook;

const KEPT: &str = "a record outlives whatever stands on it";
const SET_UP: &str = "the chronicle is set up";

impl Game {
    /// Whether the chronicle has been founded. Little else may be asked until it has.
    pub fn is_set_up(&self) -> bool {
        self.settings.count() > 0
    }

    pub fn settings(&self) -> &Settings {
        self.settings.get(&()).expect(SET_UP)
    }

    /// The numbers and choices that the chronicle plays by.
    pub fn rulebook(&self) -> &Rulebook {
        self.house_rules.get(&()).expect(SET_UP)
    }

    pub fn system(&self) -> System {
        self.settings().system
    }

    /// A sphere in the home city.
    pub fn home(&self, sphere: SphereId) -> Place {
        Place {
            sphere,
            city: self.settings().home,
        }
    }

    pub fn character(&self, id: CharacterId) -> &Character {
        self.characters.get(&id).expect(KEPT)
    }

    /// A character's name.
    pub fn name(&self, id: CharacterId) -> Name {
        self.character(id).name.clone()
    }

    pub fn sphere(&self, id: SphereId) -> &Sphere {
        self.spheres.get(&id).expect(KEPT)
    }

    pub fn sphere_name(&self, id: SphereId) -> Name {
        self.sphere(id).name.clone()
    }

    pub fn city(&self, id: CityId) -> &City {
        self.cities.get(&id).expect(KEPT)
    }

    pub fn city_name(&self, id: CityId) -> Name {
        self.city(id).name.clone()
    }

    /// `Health`, or away from the home city `Health (Chicago)`.
    pub fn place_name(&self, place: Place) -> Name {
        self.names().place(place)
    }

    pub fn action(&self, id: ActionId) -> &ListAction {
        self.actions.get(&id).expect(KEPT)
    }

    /// The spheres of the system in play, alphabetically.
    pub fn spheres_in_play(&self) -> Vec<&Sphere> {
        let system = self.system();
        let mut spheres: Vec<_> = self
            .spheres
            .all()
            .filter(|sphere| sphere.system == system && !sphere.removed)
            .collect();
        spheres.sort_by_key(|sphere| &sphere.name);
        spheres
    }

    /// G4: a sphere's action list, by level and then by name.
    pub fn list(&self, sphere: SphereId) -> Vec<&ListAction> {
        let mut list: Vec<_> = self
            .actions
            .all()
            .filter(|action| action.sphere == sphere && action.listed)
            .collect();
        list.sort_by_key(|action| (action.level, &action.name));
        list
    }
}
