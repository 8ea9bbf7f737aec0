//! A table to play at: one game, with a clock to move, dice to script and a journal to undo from.

use std::collections::VecDeque;

use jiff::civil::{Date, date};
use jiff::tz::TimeZone;

use crate::roster;
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::command::{Command, Personal};
use crate::rules::desk::{Answer, Edit, Setup, Task};
use crate::rules::facts::{
    Acted, Audience, Event, Extent, Headline, History, Notice, Refused, Told, Undoing,
};
use crate::rules::ledger::Ruling;
use crate::rules::model::{
    ActionId, Authority, Caller, Chance, CharacterId, CityId, EntryId, Field, Game, HOUR, Level,
    Measure, Name, Need, PersonId, Place, RequestId, SphereId, Standing, System, Time, Trait,
};
use crate::rules::play::Play;
use crate::rules::rulebook::Setting;
use crate::rules::{self, account, timer};

/// Play begins at noon UTC on this day, a Wednesday.
pub const FIRST_DAY: Date = date(2027, 3, 3);

/// The first moment of a day, in UTC.
pub fn midnight(day: Date) -> Time {
    Time::start_of(day, &TimeZone::UTC)
}

/// Someone with every authority, and no character.
pub fn storyteller() -> Caller {
    Caller::member(PersonId(0))
        .with(Authority::Storyteller)
        .with(Authority::Manager)
}

/// The command that founds a chronicle.
pub fn setup(system: System) -> Setup {
    Setup {
        system,
        book: None,
        role: 1,
        log: 2,
        zone: None,
        city: None,
        starter: roster::starter(system),
    }
}

/// Faces for the coming rolls. A die that was not scripted misses.
#[derive(Default)]
struct Script {
    rolls: VecDeque<Vec<u8>>,
    in_hand: VecDeque<u8>,
}

impl Chance for Script {
    fn pick_up(&mut self) {
        self.in_hand = self.rolls.pop_front().unwrap_or_default().into();
    }

    fn d10(&mut self) -> u8 {
        self.in_hand.pop_front().unwrap_or(2)
    }

    fn salt(&mut self) -> u32 {
        7
    }
}

struct Played {
    ruling: Ruling,
    headline: Headline,
    undone_by: Option<EntryId>,
}

/// What sets a scene panics if it is refused. What a test may expect to be refused returns that.
pub struct Table {
    /// Unlike a real chronicle's, it keeps all of its history in memory.
    pub game: Game,
    pub now: Time,
    script: Script,
    journal: Vec<Played>,
    unread: Vec<(Audience, Notice)>,
    people: u32,
}

/// Setting the scene.
impl Table {
    /// A server with no chronicle yet.
    pub fn empty() -> Self {
        Self {
            game: Game::default(),
            now: midnight(FIRST_DAY) + 12 * HOUR,
            script: Script::default(),
            journal: Vec::new(),
            unread: Vec::new(),
            people: 0,
        }
    }

    pub fn new(system: System) -> Self {
        let mut table = Self::empty();
        table
            .command(storyteller(), &Command::Setup(setup(system)))
            .unwrap();
        table
    }

    pub fn allies() -> Self {
        Self::new(System::Allies)
    }

    pub fn influence() -> Self {
        Self::new(System::Influence)
    }

    /// Someone who has no character yet.
    pub fn newcomer(&mut self) -> PersonId {
        self.people += 1;
        PersonId(self.people)
    }

    /// A character with a blank sheet, and a player of their own.
    pub fn player(&mut self, name: &str) -> CharacterId {
        let person = self.newcomer();
        self.add(name, Some(person))
    }

    pub fn npc(&mut self, name: &str) -> CharacterId {
        self.add(name, None)
    }

    pub fn add(&mut self, name: &str, player: Option<PersonId>) -> CharacterId {
        self.arrange(Task::Add {
            hidden: false,
            name: name.into(),
            player,
        });
        CharacterId(self.game.serial)
    }

    pub fn stand(&mut self, character: CharacterId, standing: Standing) {
        self.arrange(Task::Stand {
            character,
            standing,
        });
    }

    /// Sets Standard dots, or an Influence's level in the home city.
    pub fn hold(&mut self, character: CharacterId, sphere: SphereId, level: u32) {
        self.set(character, sphere, Measure::Level, level);
    }

    /// Sets any number in the home city.
    pub fn set(&mut self, character: CharacterId, sphere: SphereId, measure: Measure, value: u32) {
        self.set_in(character, self.game.home(sphere), measure, value);
    }

    pub fn set_in(&mut self, character: CharacterId, place: Place, measure: Measure, value: u32) {
        let field = Field::Held {
            sphere: place.sphere,
            city: place.city,
            measure,
        };
        self.arrange(Task::Set {
            character,
            edit: Edit::Number(field, Some(value)),
        });
    }

    pub fn score(&mut self, character: CharacterId, name: Trait, value: u32) {
        self.arrange(Task::Set {
            character,
            edit: Edit::Number(Field::Trait(name), Some(value)),
        });
    }

    pub fn house_rule(&mut self, setting: Setting) {
        self.arrange(Task::HouseRule(setting));
    }

    /// Adds a city. The home city is in North America.
    pub fn city(&mut self, name: &str, continent: &str) -> CityId {
        self.arrange(Task::City {
            name: name.into(),
            continent: Name::new(continent),
        });
        CityId(self.game.serial)
    }

    /// Does a storyteller's task, and leaves nobody anything to read of it.
    pub fn arrange(&mut self, task: Task) {
        let unread = self.unread.len();
        self.desk(task).unwrap();
        self.unread.truncate(unread);
    }

    pub fn sphere(&self, name: &str) -> SphereId {
        let spheres = self.game.spheres_in_play();
        spheres
            .iter()
            .find(|sphere| sphere.name.as_str() == name)
            .unwrap()
            .id
    }

    /// The first action of this level on a sphere's list.
    pub fn action(&self, sphere: SphereId, level: u32) -> ActionId {
        self.game
            .list(sphere)
            .iter()
            .find(|action| action.level == level)
            .unwrap()
            .id
    }

    /// Puts a new action on a sphere's list.
    pub fn add_action(&mut self, sphere: SphereId, level: u32, name: &str) -> ActionId {
        let level = Level::new(level).unwrap();
        self.arrange(Task::AddAction {
            sphere,
            level,
            name: name.into(),
            description: None,
        });
        ActionId(self.game.serial)
    }

    /// Gives the first faces of the next roll that has none yet.
    pub fn script(&mut self, faces: &[u8]) {
        self.script.rolls.push_back(faces.to_vec());
    }
}

/// Playing.
impl Table {
    /// Rules on a command and, unless it is refused, makes that the game.
    pub fn command(&mut self, caller: Caller, command: &Command) -> Refused {
        let history = self.history(command);
        let ruling = rules::rule(
            &self.game,
            &history,
            caller,
            command,
            self.now,
            &mut self.script,
        )?;
        self.commit(ruling, Some(command));
        Ok(())
    }

    /// Whoever acts for a character: their player or, for an NPC, a storyteller.
    pub fn caller(&self, character: CharacterId) -> Caller {
        self.game
            .character(character)
            .player
            .map_or_else(storyteller, Caller::member)
    }

    pub fn play(&mut self, actor: CharacterId, play: Play) -> Refused {
        self.command(self.caller(actor), &play.by(actor))
    }

    /// Takes an Allies action, and returns the actor's own account of it.
    pub fn act(
        &mut self,
        actor: CharacterId,
        sphere: SphereId,
        verb: Verb,
        effort: Effort,
    ) -> Refused<Acted> {
        self.play(
            actor,
            Play::Move(Move {
                sphere,
                verb,
                effort,
            }),
        )?;
        let own = self
            .unread
            .iter()
            .rposition(|(to, notice)| *to == actor.into() && matches!(notice, Notice::Acted(_)));
        match self.unread.remove(own.unwrap()) {
            (_, Notice::Acted(acted)) => Ok(*acted),
            _ => unreachable!(),
        }
    }

    pub fn personal(&mut self, person: PersonId, wish: Personal) -> Refused {
        self.command(Caller::member(person), &Command::Personal(wish))
    }

    pub fn desk(&mut self, task: Task) -> Refused {
        self.command(storyteller(), &task.into())
    }

    /// Answers the oldest request in the queue.
    pub fn answer(&mut self, answer: Answer) -> Refused {
        self.desk(Task::Answer {
            request: self.request(),
            answer,
        })
    }

    pub fn undo(&mut self, entry: EntryId) -> Refused {
        self.desk(Task::Undo { entry })
    }

    /// Lets seconds pass, and rings whatever falls due in them.
    pub fn wait(&mut self, seconds: i64) {
        self.wait_until(self.now + seconds);
    }

    pub fn wait_until(&mut self, then: Time) {
        while let Some(due) = self.game.next_due().filter(|due| *due <= then) {
            self.now = self.now.max(due);
            let ruling = timer::ring(&self.game, self.now, &mut self.script).unwrap();
            self.commit(ruling, None);
        }
        self.now = then;
    }

    fn commit(&mut self, ruling: Ruling, command: Option<&Command>) {
        for event in &ruling.events {
            if let Event::Undid { entry, .. } = event {
                self.journal[entry.0 as usize - 1].undone_by = Some(ruling.game.newest);
            }
        }
        for dispatch in &ruling.dispatches {
            self.unread.push((dispatch.to, dispatch.notice.clone()));
        }
        let headline = account::of(&self.game, &ruling, command).headline;
        self.game = ruling.game.clone();
        self.journal.push(Played {
            ruling,
            headline,
            undone_by: None,
        });
    }

    /// Every notice counts as read, and nothing as standing on the entry: that is the journal's to
    /// work out.
    fn history(&self, command: &Command) -> History {
        let Some(Need::Undo(entry)) = command.needs() else {
            return History::default();
        };
        let Some(played) = self
            .journal
            .iter()
            .find(|played| played.ruling.game.newest == entry)
        else {
            return History::default();
        };
        let mut told = Vec::new();
        for dispatch in &played.ruling.dispatches {
            if let Audience::Character(character) = dispatch.to {
                told.push(Told {
                    character,
                    notice: dispatch.notice.clone(),
                    seen: true,
                    key: None,
                });
            }
        }
        let undoing = Undoing {
            kind: played.ruling.kind,
            headline: played.headline.clone(),
            characters: played.ruling.characters.clone(),
            changes: played.ruling.changes.clone(),
            undone_by: played.undone_by,
            stood_on: Vec::new(),
            chain: Vec::new(),
            entry,
            extent: Extent::Whole,
            closing: None,
            told,
            erased: Vec::new(),
        };
        History {
            undoing: Some(undoing),
            ..History::default()
        }
    }
}

/// Looking.
impl Table {
    /// What someone has been told since they last read, oldest first.
    pub fn read(&mut self, reader: impl Into<Audience>) -> Vec<Notice> {
        let reader = reader.into();
        let theirs = self.unread.extract_if(.., |(to, _)| *to == reader);
        theirs.map(|(_, notice)| notice).collect()
    }

    /// The newest entry.
    pub fn entry(&self) -> EntryId {
        self.game.newest
    }

    /// What the storytellers read of the newest entry.
    pub fn events(&self) -> &[Event] {
        &self.journal.last().unwrap().ruling.events
    }

    /// The oldest request in the queue.
    pub fn request(&self) -> RequestId {
        self.game.queue().next().unwrap().id
    }

    /// Standard dots, or an Influence's level in the home city.
    pub fn level(&self, character: CharacterId, sphere: SphereId) -> u32 {
        self.game.level(character, self.game.home(sphere))
    }

    /// The Growth banked in the home city.
    pub fn growth(&self, character: CharacterId, sphere: SphereId) -> u32 {
        self.game
            .held(character, self.game.home(sphere), Measure::Growth)
    }
}
