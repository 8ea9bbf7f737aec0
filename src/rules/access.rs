//! Who may act for whom, and what they may name.
//!
//! An id in a command may be stale or forged. Each check here refuses what does not exist exactly
//! as it refuses what its caller may not know of (G1).

use super::facts::{Audience, Bounded, Refusal, Refused, ensure};
use super::model::{
    Act, ActionId, Authority, Caller, Character, CharacterId, CityId, Field, Game, ListAction,
    Matter, Measure, PersonId, Place, Request, SphereId, System,
};

/// Refuses a caller who lacks the authority.
pub fn authorise(caller: Caller, needed: Authority) -> Refused {
    match needed {
        _ if caller.has(needed) => Ok(()),
        Authority::Manager => Err(Refusal::ManagersOnly),
        _ => Err(Refusal::StorytellersOnly),
    }
}

/// A player acts for their own characters; a storyteller, for any.
fn may_act_for(caller: Caller, character: &Character) -> bool {
    caller.is_storyteller() || character.is_played_by(caller.person)
}

/// Nobody aims at a retired character, and to a player a hidden NPC is no name at all.
fn may_aim_at(caller: Caller, character: &Character) -> bool {
    character.is_known() || (caller.is_storyteller() && !character.is_retired())
}

/// Whose affairs.
impl Game {
    /// Refuses a player's command that belongs to the other system.
    pub fn plays(&self, system: System) -> Refused {
        ensure(self.system() == system, Refusal::OtherSystem(self.system()))
    }

    /// A person's characters, retired ones included.
    pub fn played_by(&self, person: Option<PersonId>) -> impl Iterator<Item = &Character> {
        self.characters
            .all()
            .filter(move |character| character.is_played_by(person))
    }

    /// Whose affairs a command is about: the character that it names, or else the caller's active
    /// one.
    pub fn whose(&self, caller: Caller, named: Option<CharacterId>) -> Refused<CharacterId> {
        let Some(id) = named else {
            return self.active(caller);
        };
        match self.characters.get(&id) {
            Some(character) if may_act_for(caller, character) => Ok(id),
            _ => Err(Refusal::NoLongerYours),
        }
    }

    /// The one that the caller last switched to, or else their first. Any character in play comes
    /// before a retired one.
    fn active(&self, caller: Caller) -> Refused<CharacterId> {
        let favourite = caller
            .person
            .and_then(|person| self.favourites.get(&person));
        let chosen = favourite.map(|favourite| favourite.character);
        self.played_by(caller.person)
            .min_by_key(|character| (character.is_retired(), Some(character.id) != chosen))
            .map(|character| character.id)
            .ok_or(Refusal::NoCharacter {
                storyteller: caller.is_storyteller(),
            })
    }

    /// G3: a paused chronicle refuses every action. A retired character takes none.
    pub fn actor(&self, caller: Caller, id: CharacterId) -> Refused<CharacterId> {
        self.whose(caller, Some(id))?;
        ensure(!self.is_paused(), Refusal::Paused)?;
        self.check_in_play(id)?;
        Ok(id)
    }

    /// Refuses a retired character, by name: for their own player.
    pub(super) fn check_in_play(&self, id: CharacterId) -> Refused {
        let character = self.character(id);
        ensure(
            !character.is_retired(),
            Refusal::Retired(character.name.clone()),
        )
    }

    /// Someone's own open requests. A claim is its claimant's, never the character's.
    pub fn waiting(&self, whose: impl Into<Audience>) -> impl Iterator<Item = &Request> {
        let whose = whose.into();
        self.requests
            .all()
            .filter(move |request| request.verdict.is_none() && request.audience() == whose)
            .filter(|request| !request.is_off_record())
    }
}

/// Whom a command may name.
impl Game {
    /// Any character at all: for storytellers.
    pub fn check_character(&self, id: CharacterId) -> Refused<CharacterId> {
        ensure(self.characters.get(&id).is_some(), Refusal::Gone)?;
        Ok(id)
    }

    /// The characters whom this caller may aim at.
    pub fn targets(&self, caller: Caller) -> impl Iterator<Item = &Character> {
        self.characters
            .all()
            .filter(move |character| may_aim_at(caller, character))
    }

    /// One of `targets`.
    pub fn check_target(&self, caller: Caller, target: CharacterId) -> Refused<CharacterId> {
        match self.characters.get(&target) {
            Some(character) if may_aim_at(caller, character) => Ok(target),
            _ => Err(Refusal::Gone),
        }
    }

    /// G8: those of `targets`, and the hidden NPCs whose names the actor has earned.
    pub fn targets_of(
        &self,
        caller: Caller,
        actor: Option<CharacterId>,
    ) -> impl Iterator<Item = &Character> {
        self.characters
            .all()
            .filter(move |character| self.is_within_aim(caller, actor, character))
    }

    /// One of `targets_of`.
    pub fn check_target_of(
        &self,
        caller: Caller,
        actor: Option<CharacterId>,
        target: CharacterId,
    ) -> Refused<CharacterId> {
        match self.characters.get(&target) {
            Some(character) if self.is_within_aim(caller, actor, character) => Ok(target),
            _ => Err(Refusal::Gone),
        }
    }

    fn is_within_aim(&self, caller: Caller, actor: Option<CharacterId>, other: &Character) -> bool {
        if may_aim_at(caller, other) {
            return true;
        }
        (!other.is_retired() || other.lingers)
            && actor.is_some_and(|actor| self.has_earned_name(actor, other.id))
    }

    /// G6: nobody aims at themselves.
    pub fn check_other(
        &self,
        caller: Caller,
        actor: CharacterId,
        target: CharacterId,
    ) -> Refused<CharacterId> {
        self.check_target_of(caller, Some(actor), target)?;
        ensure(target != actor, Refusal::Yourself)?;
        Ok(target)
    }

    /// G6: one player's characters never give to each other. NPCs have no player.
    pub fn check_recipient(
        &self,
        caller: Caller,
        donor: CharacterId,
        recipient: CharacterId,
    ) -> Refused<CharacterId> {
        self.check_other(caller, donor, recipient)?;
        let same_player = self
            .character(recipient)
            .is_played_by(self.character(donor).player);
        ensure(!same_player, Refusal::SamePlayer)?;
        Ok(recipient)
    }
}

/// What else a command may name.
impl Game {
    /// A sphere of the system in play.
    pub fn check_sphere(&self, id: SphereId) -> Refused<SphereId> {
        match self.spheres.get(&id) {
            Some(sphere) if sphere.system == self.system() && !sphere.removed => Ok(id),
            _ => Err(Refusal::Gone),
        }
    }

    /// One of the chronicle's cities.
    pub fn check_city(&self, id: CityId) -> Refused<CityId> {
        ensure(self.cities.get(&id).is_some(), Refusal::Gone)?;
        Ok(id)
    }

    /// A sphere in play, in one of the chronicle's cities.
    pub fn check_place(&self, place: Place) -> Refused<Place> {
        self.check_sphere(place.sphere)?;
        self.check_city(place.city)?;
        Ok(place)
    }

    /// An action that is on this sphere's list now.
    pub fn check_listed(&self, sphere: SphereId, id: ActionId) -> Refused<&ListAction> {
        match self.actions.get(&id) {
            Some(action) if action.sphere == sphere && action.listed => Ok(action),
            _ => Err(Refusal::Gone),
        }
    }

    /// A9: an action of this Type that has a name to be Blocked, Watched or given for by.
    pub fn check_act(&self, sphere: SphereId, act: Act) -> Refused<Act> {
        if let Act::Nameless(_) = act {
            return Err(Refusal::TooVague(self.names().act(act)));
        }
        if let Some(action) = act.list_action() {
            self.check_listed(sphere, action)?;
        }
        Ok(act)
    }

    /// What a character may attempt in a sphere: whatever off the list a storyteller has offered
    /// them, and then the list.
    pub fn attemptable(&self, character: CharacterId, sphere: SphereId) -> Vec<&ListAction> {
        self.offered(character, sphere)
            .chain(self.list(sphere))
            .collect()
    }

    /// One of `attemptable`.
    pub fn check_attemptable(
        &self,
        character: CharacterId,
        sphere: SphereId,
        id: ActionId,
    ) -> Refused<&ListAction> {
        match self
            .offered(character, sphere)
            .find(|action| action.id == id)
        {
            Some(offered) => Ok(offered),
            None => self.check_listed(sphere, id),
        }
    }

    fn offered(
        &self,
        character: CharacterId,
        sphere: SphereId,
    ) -> impl Iterator<Item = &ListAction> {
        self.waiting(character)
            .filter_map(|request| match request.matter {
                Matter::Offer { action, .. } => Some(self.action(action)),
                _ => None,
            })
            .filter(move |action| action.sphere == sphere && !action.listed)
    }

    /// A field of this system's sheet, with a value that it can hold.
    pub fn check_value(&self, field: Field, value: Option<u32>) -> Refused {
        let system = self.system();
        let on_the_sheet = match field {
            Field::Trait(name) => self.traits().contains(&name),
            Field::Held {
                sphere,
                city,
                measure,
            } => {
                self.check_place(Place { sphere, city })?;
                let can_be_there = system == System::Influence || city == self.settings().home;
                can_be_there && Measure::of(system).any(|known| known == measure)
            }
        };
        ensure(on_the_sheet, Refusal::Gone)?;
        let range = field.range(system, self.rulebook());
        if value.is_some_and(|value| !range.contains(&value)) {
            return Err(Refusal::OutOfRange {
                field: Bounded::Field(self.names().field(system, field)),
                least: i64::from(*range.start()),
                most: i64::from(*range.end()),
            });
        }
        Ok(())
    }
}
