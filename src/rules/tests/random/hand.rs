//! The things that a random command can name.

use itertools::Itertools;

use super::Luck;
use crate::rules::model::{
    Act, ActionId, Authority, Basic, Caller, CharacterId, CityId, EntryId, Game, PersonId, Place,
    RequestId, SphereId, System, Time,
};
use crate::rules::views::{Awaits, Dossier};

/// The character whom a command is by, or about.
pub struct Hand<'a> {
    /// For storytellers' commands only: a player's are drawn from the dossier.
    pub game: &'a Game,
    pub dossier: Dossier<'a>,
    /// Someone to aim at more often than at the rest.
    pub favourite_target: Option<CharacterId>,
    /// Ids to forge, in place of those that the character knows.
    pub strangers: Option<&'a Strangers>,
    /// Whether there is a journal for a command to reach back into.
    pub has_journal: bool,
    pub last_close: Option<EntryId>,
}

/// Ids of things that a player has never been shown.
#[derive(Default)]
pub struct Strangers {
    pub characters: Vec<CharacterId>,
    pub actions: Vec<ActionId>,
    pub requests: Vec<RequestId>,
}

impl<'a> Hand<'a> {
    pub fn storyteller() -> Caller {
        Caller::member(PersonId(1)).with(Authority::Storyteller)
    }

    /// The character as their player sees them. A storyteller plays whoever has none.
    pub fn of(game: &'a Game, character: CharacterId, now: Time) -> Self {
        let caller = match game.character(character).player {
            Some(player) => Caller::member(player),
            None => Self::storyteller(),
        };
        Self {
            game,
            dossier: Dossier::of(game, caller, character, now).unwrap(),
            favourite_target: None,
            strangers: None,
            has_journal: false,
            last_close: None,
        }
    }

    pub fn caller(&self) -> Caller {
        self.dossier.public.caller()
    }

    pub fn character(&self) -> CharacterId {
        self.dossier.character()
    }

    pub fn system(&self) -> System {
        self.dossier.public.system()
    }

    /// Usually the first, so that people meet.
    pub fn sphere(&self, luck: &mut Luck) -> SphereId {
        let spheres = self.dossier.public.spheres();
        let any = luck.pick(&spheres).unwrap();
        if luck.one_in(2) {
            spheres[0].id
        } else {
            any.id
        }
    }

    /// Usually the home city.
    pub fn city(&self, luck: &mut Luck) -> CityId {
        let public = self.dossier.public;
        let any = luck.pick(public.cities()).unwrap();
        if luck.one_in(4) {
            any.id
        } else {
            public.home_city()
        }
    }

    pub fn place(&self, luck: &mut Luck) -> Place {
        Place {
            sphere: self.sphere(luck),
            city: self.city(luck),
        }
    }

    pub fn action(&self, luck: &mut Luck, sphere: SphereId) -> Option<ActionId> {
        if let Some(strangers) = self.strangers {
            return luck.pick(&strangers.actions).copied();
        }
        Some(luck.pick(self.dossier.attemptable(sphere))?.id)
    }

    /// Usually a list action, so that Blocks and Watches are met.
    pub fn act(&self, luck: &mut Luck, sphere: SphereId) -> Option<Act> {
        if self.system() == System::Allies && luck.one_in(3) {
            let acts = self.dossier.public.acts(sphere).map(|view| view.act);
            let basic_only = !luck.one_in(3);
            return luck.pick(acts.filter(|act| !basic_only || matches!(act, Act::Basic(_))));
        }
        Some(Act::Basic(Basic::List(self.action(luck, sphere)?)))
    }

    pub fn target(&self, luck: &mut Luck) -> Option<CharacterId> {
        if let Some(strangers) = self.strangers {
            return luck.pick(&strangers.characters).copied();
        }
        let targets = self.dossier.public.targets();
        let any = luck.pick(targets.sorted_by_key(|target| target.name.clone()))?;
        match self.favourite_target {
            Some(favourite) if luck.one_in(2) => Some(favourite),
            _ => Some(any.id),
        }
    }

    pub fn offer(&self, luck: &mut Luck) -> Option<RequestId> {
        if let Some(strangers) = self.strangers {
            return luck.pick(&strangers.requests).copied();
        }
        let requests = self.dossier.requests().into_iter();
        Some(
            luck.pick(requests.filter(|request| request.awaits == Awaits::Player))?
                .id,
        )
    }

    /// One of the character's own numbers or, when forging, any small one.
    pub fn number(&self, luck: &mut Luck, own: impl Iterator<Item = u32>) -> Option<u32> {
        match self.strangers {
            Some(_) => Some(luck.number(0..=9)),
            None => luck.pick(own),
        }
    }
}
