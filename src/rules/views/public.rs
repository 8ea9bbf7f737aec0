//! What any member of the server knows of a chronicle.

use jiff::tz::TimeZone;

use super::RequestView;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{
    Act, ActName, Basic, Caller, Character, CharacterId, City, CityId, Field, FieldName, Game,
    ListAction, Measure, Name, Named, Names, Period, Place, Sphere, SphereId, System, Time, Trait,
};
use crate::rules::rulebook::{Book, Reach, Rulebook};

/// The chronicle as one person sees it before any character is chosen. Nothing is worked out
/// until it is asked for. Only `is_set_up` may be asked where there is no chronicle yet.
#[derive(Clone, Copy)]
pub struct Public<'a> {
    pub(super) game: &'a Game,
    pub(super) caller: Caller,
    pub(super) now: Time,
    /// Whose eyes it is seen through, once a character is chosen (G8).
    pub(super) actor: Option<CharacterId>,
}

/// One of a sphere's actions, with its name and level.
#[derive(Clone, Debug, PartialEq)]
pub struct ActView {
    pub act: Act,
    pub name: ActName,
    pub level: u32,
}

impl<'a> Public<'a> {
    pub fn of(game: &'a Game, caller: Caller, now: Time) -> Self {
        Self {
            game,
            caller,
            now,
            actor: None,
        }
    }

    pub fn is_set_up(&self) -> bool {
        self.game.is_set_up()
    }

    pub fn caller(&self) -> Caller {
        self.caller
    }

    pub fn now(&self) -> Time {
        self.now
    }

    pub fn system(&self) -> System {
        self.game.system()
    }

    /// Refuses what belongs to the other system.
    pub fn plays(&self, system: System) -> Refused {
        self.game.plays(system)
    }

    pub fn rulebook(&self) -> &'a Rulebook {
        self.game.rulebook()
    }

    pub fn book(&self) -> Book {
        self.game.book()
    }

    /// The Skills that the chronicle's own Types have added to the sheet.
    pub fn own_skills(&self) -> Vec<Trait> {
        self.game.own_skills()
    }

    pub fn zone(&self) -> TimeZone {
        self.game.zone()
    }

    pub fn period(&self) -> Period {
        self.game.period()
    }

    pub fn is_paused(&self) -> bool {
        self.game.is_paused()
    }

    /// I5: whether the month has ended, and waits to be closed.
    pub fn is_locked(&self) -> bool {
        self.game.is_locked(self.now) || self.game.recess().is_some()
    }

    /// Refuses while the month is locked.
    pub fn month_is_open(&self) -> Refused {
        self.game.month_is_open(self.caller, self.now)
    }

    /// The fields of a new sheet: its Traits and Skills, and a level in each sphere at home. Fame
    /// is the storytellers' to give.
    pub fn starting_fields(&self) -> Vec<Field> {
        let traits = Trait::of(self.system()).chain(self.own_skills());
        let traits = traits.filter(|name| *name != Trait::Fame).map(Field::Trait);
        let levels = self
            .spheres()
            .into_iter()
            .map(|sphere| Field::held(sphere.id, self.home_city(), Measure::Level));
        traits.chain(levels).collect()
    }

    pub fn field_name(&self, field: Field) -> FieldName {
        self.game.names().field(self.system(), field)
    }

    pub fn home_city(&self) -> CityId {
        self.game.settings().home
    }

    /// A sphere in the home city.
    pub fn home(&self, sphere: SphereId) -> Place {
        self.game.home(sphere)
    }

    /// I1: the city whose Influence acts when none is named.
    pub fn usual_city(&self, sphere: SphereId) -> CityId {
        match self.actor {
            Some(actor) => self.game.usual_city(actor, sphere),
            None => self.home_city(),
        }
    }

    /// Every city, oldest first.
    pub fn cities(&self) -> impl Iterator<Item = &'a City> + use<'a> {
        self.game.cities.all()
    }

    pub fn city(&self, id: CityId) -> Refused<&'a City> {
        self.game.cities.get(&id).ok_or(Refusal::Gone)
    }

    /// I6: what it costs an Influence of one city to act in another.
    pub fn reach(&self, from: CityId, to: CityId) -> Reach {
        self.game.distance(from, to)
    }

    /// The spheres of the system in play, alphabetically.
    pub fn spheres(&self) -> Vec<&'a Sphere> {
        self.game.spheres_in_play()
    }

    pub fn sphere(&self, id: SphereId) -> Refused<&'a Sphere> {
        self.game.check_sphere(id)?;
        Ok(self.game.sphere(id))
    }

    pub fn sphere_name(&self, id: SphereId) -> Name {
        self.game.names().sphere(id)
    }

    /// Refuses a place whose sphere or city is no longer there.
    pub fn check_place(&self, place: Place) -> Refused {
        self.game.check_place(place)?;
        Ok(())
    }

    /// `Health`, or away from the home city `Health (Chicago)`.
    pub fn place_name(&self, place: Place) -> Name {
        self.game.names().place(place)
    }

    /// A sphere's action list, by level.
    pub fn list(&self, sphere: SphereId) -> Vec<&'a ListAction> {
        self.game.list(sphere)
    }

    /// A9: every action of a Type that has a name.
    pub fn acts(&self, sphere: SphereId) -> impl Iterator<Item = ActView> + use<'a> {
        let public = *self;
        let acts = self.game.acts(sphere).into_iter();
        acts.map(move |act| public.act_view(act))
    }

    /// An action, unless it names something that is off the list.
    pub fn act(&self, act: Act) -> Option<ActView> {
        if let Some(id) = act.list_action()
            && !self.game.actions.get(&id)?.listed
        {
            return None;
        }
        Some(self.act_view(act))
    }

    /// What the storytellers say that an action of the list does.
    pub fn description(&self, act: Act) -> Option<&'a str> {
        let Act::Basic(Basic::List(id)) = act else {
            return None;
        };
        let action = self.game.actions.get(&id).filter(|action| action.listed)?;
        action.description.as_deref()
    }

    pub(super) fn act_view(&self, act: Act) -> ActView {
        ActView {
            act,
            name: self.game.names().act(act),
            level: self.game.act_level(act),
        }
    }

    /// The characters whom the caller may aim at: for a player, no hidden NPC but those
    /// whose names their character has earned. Sort them before
    /// showing them, as their order says how long one was hidden.
    pub fn targets(&self) -> impl Iterator<Item = Named<CharacterId>> + use<'a> {
        let names = self.names();
        let targets = self.game.targets_of(self.caller, self.actor);
        targets.map(move |target| Named {
            id: target.id,
            name: names.character(target.id),
        })
    }

    fn names(&self) -> Names<'a> {
        match self.actor {
            Some(actor) if !self.caller.is_storyteller() => self.game.names_for(actor),
            _ => self.game.names(),
        }
    }

    /// The name of someone whom the caller may aim at.
    pub fn target_name(&self, id: CharacterId) -> Option<Name> {
        self.game
            .check_target_of(self.caller, self.actor, id)
            .ok()?;
        Some(self.names().character(id))
    }

    /// The characters that the caller plays, retired ones too.
    pub fn own_characters(&self) -> impl Iterator<Item = Named<CharacterId>> + use<'a> {
        self.game.played_by(self.caller.person).map(named)
    }

    /// The characters that the caller may act as: their own or, for a storyteller, anyone.
    pub fn actors(&self) -> Vec<Named<CharacterId>> {
        if self.caller.is_storyteller() {
            return self.game.characters.all().map(named).collect();
        }
        self.own_characters().collect()
    }

    /// Whose affairs the caller means: this character's or, with none given, their active one's.
    pub fn whose(&self, character: Option<CharacterId>) -> Refused<CharacterId> {
        self.game.whose(self.caller, character)
    }

    /// The claims and new characters that the caller is waiting to hear about.
    pub fn requests(&self) -> Vec<RequestView> {
        let Some(person) = self.caller.person else {
            return Vec::new();
        };
        let waiting = self.game.waiting(person);
        waiting
            .map(|request| RequestView::of(self.game, request))
            .collect()
    }

    /// Only a storyteller is told so.
    pub fn is_hidden(&self, id: CharacterId) -> bool {
        self.caller.is_storyteller()
            && self
                .game
                .characters
                .get(&id)
                .is_some_and(Character::is_hidden)
    }
}

fn named(character: &Character) -> Named<CharacterId> {
    Named {
        id: character.id,
        name: character.name.clone(),
    }
}
