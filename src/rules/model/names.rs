//! What ids are called, now or at an earlier entry. History holds ids, and is named as it is read.

use serde::{Deserialize, Serialize};

use super::{
    Act, ActionId, Aim, Basic, CharacterId, CityId, EntryId, Game, MoveKind, Name, Place, SphereId,
};
use crate::rules::rulebook::Book;

/// An id for a button, beside the name that its reader knew it by.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Named<Id> {
    pub id: Id,
    pub name: Name,
}

/// A9: the name of one of a Type's actions.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ActName {
    /// One of the system's own moves.
    Own(MoveKind),
    /// A Trace, Watch or Read Block of another action.
    Probe(MoveKind, Box<ActName>),
    /// A list action. In an older record, any action.
    #[serde(untagged)]
    Listed(Name),
}

/// What an action is aimed at.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AimName {
    Action(ActName),
    Level(u32),
    /// In an older record, any aim.
    #[serde(untagged)]
    Character(Name),
}

/// What a character, sphere, city or action was called before an entry renamed or removed it.
#[derive(Clone, Debug, PartialEq)]
pub struct FormerName {
    /// All ids come from one count, so this needs no kind.
    pub id: u32,
    pub until: EntryId,
    pub name: Name,
}

/// The names in use just after one entry, and nothing else of the game.
#[derive(Clone, Copy)]
pub struct Names<'a> {
    game: &'a Game,
    entry: EntryId,
    /// Whose knowledge of hidden characters' names it keeps to.
    reader: Option<CharacterId>,
}

impl Game {
    pub fn names(&self) -> Names<'_> {
        self.names_at(self.newest)
    }

    pub fn names_at(&self, entry: EntryId) -> Names<'_> {
        Names {
            game: self,
            entry,
            reader: None,
        }
    }

    /// G8: a hidden NPC keeps the name by which this character last knew them.
    pub fn names_for(&self, reader: CharacterId) -> Names<'_> {
        Names {
            reader: Some(reader),
            ..self.names()
        }
    }
}

impl Names<'_> {
    /// What is gone keeps the last name that it had.
    fn of(self, id: u32, current: Option<&Name>) -> Name {
        let former = |from: EntryId| {
            self.game
                .former_names
                .range((id, from)..=(id, EntryId(u32::MAX)))
        };
        let then = former(EntryId(self.entry.0 + 1))
            .next()
            .map(|(_, name)| name);
        let last = || former(EntryId(0)).next_back().map(|(_, name)| name);
        then.or(current)
            .or_else(last)
            .cloned()
            .unwrap_or_else(|| Name::new("?"))
    }

    pub fn character(mut self, id: CharacterId) -> Name {
        let character = self.game.characters.get(&id);
        if let Some(reader) = self.reader.filter(|reader| *reader != id)
            && let Some(hidden) = character.and_then(|character| character.hidden_since)
        {
            let earned = self.game.earned_names.get(&(reader, id));
            self.entry = earned
                .and_then(|earned| earned.entry)
                .unwrap_or(hidden)
                .max(hidden);
        }
        self.of(id.0, character.map(|character| &character.name))
    }

    pub fn sphere(self, id: SphereId) -> Name {
        self.of(id.0, self.game.spheres.get(&id).map(|sphere| &sphere.name))
    }

    pub fn city(self, id: CityId) -> Name {
        self.of(id.0, self.game.cities.get(&id).map(|city| &city.name))
    }

    pub fn action(self, id: ActionId) -> Name {
        self.of(id.0, self.game.actions.get(&id).map(|action| &action.name))
    }

    /// Whose words Influence orders are named in.
    pub fn book(self) -> Book {
        self.game.book()
    }

    /// The home city never changes.
    pub fn home(self) -> CityId {
        self.game.settings().home
    }

    /// `Health`, or away from the home city `Health (Chicago)`.
    pub fn place(self, place: Place) -> Name {
        let sphere = self.sphere(place.sphere);
        if place.city == self.home() {
            return sphere;
        }
        Name::new(&format!(
            "{} ({})",
            sphere.as_str(),
            self.city(place.city).as_str()
        ))
    }

    pub fn act(self, act: Act) -> ActName {
        match act {
            Act::Basic(Basic::List(action)) => ActName::Listed(self.action(action)),
            Act::Probe(_, basic) => {
                ActName::Probe(act.kind(), Box::new(self.act(Act::Basic(basic))))
            }
            Act::Basic(_) | Act::Nameless(_) => ActName::Own(act.kind()),
        }
    }

    /// What an action is aimed at, where its own name does not already say.
    pub fn aim(self, act: Act, aim: Aim) -> Option<AimName> {
        if matches!(act, Act::Probe(..)) {
            return None;
        }
        match aim {
            Aim::Nothing | Aim::Deed(_) => None,
            Aim::Character(target) | Aim::Gift(target, _) => {
                Some(AimName::Character(self.character(target)))
            }
            Aim::Action(aimed_at) => Some(AimName::Action(self.act(aimed_at))),
            Aim::Level(level) => Some(AimName::Level(level)),
        }
    }
}
