//! I1: which of a character's cities acts, when they do not say.

use itertools::Itertools;

use crate::rules::model::{CharacterId, CityId, Game, ListAction, Place, Route, SphereId};

impl Game {
    /// I1: the home city or, if the character holds the category in only one city, that one.
    pub fn usual_city(&self, character: CharacterId, sphere: SphereId) -> CityId {
        match self.held_in(character, sphere).exactly_one() {
            Ok(only) => only.city,
            Err(_) => self.settings().home,
        }
    }

    /// I9: the Influence that was asked for if it has the level for an offer, and otherwise the
    /// character's strongest.
    pub(in crate::rules) fn city_to_attempt_from(
        &self,
        character: CharacterId,
        offered: &ListAction,
        route: Route,
    ) -> CityId {
        let sphere = offered.sphere;
        let city = route
            .city
            .unwrap_or_else(|| self.usual_city(character, sphere));
        if self.level(character, Place { sphere, city }) >= offered.level {
            return city;
        }
        self.held_in(character, sphere)
            .max_by_key(|place| self.level(character, *place))
            .map_or(city, |strongest| strongest.city)
    }

    fn held_in(&self, character: CharacterId, sphere: SphereId) -> impl Iterator<Item = Place> {
        let places = self.places_of(character).into_iter();
        places.filter(move |place| place.sphere == sphere && self.level(character, *place) > 0)
    }
}
