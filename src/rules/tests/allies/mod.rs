//! A1 to A33.

mod actions;
mod attack;
mod block;
mod cautions;
mod dice;
mod growth;
mod investigation;
mod knowledge;
mod leads;
mod uses;

use std::ops::{Deref, DerefMut};

use super::table::{Table, midnight};
use crate::rules::allies::plan::{Effort, Verb};
use crate::rules::desk::{Answer, Task};
use crate::rules::facts::{Acted, Event, Finding, Notice, Refusal, RefusalKind, Refused};
use crate::rules::model::{
    Act, Basic, CharacterId, Clue, DAY, HOUR, Level, Measure, Name, Outcome, Roll, Source,
    SphereId, Term, Trait, Uses, WEEK,
};
use crate::rules::play::Play;
use crate::rules::rulebook::Setting;

const GROWTH: Act = Act::Basic(Basic::Growth);
const DEFEND: Act = Act::Basic(Basic::Defend);
const ATTACK: Act = Act::Basic(Basic::Attack);
const DETAILS: &str = "By night";

/// A table at which everything is done in one Type, Media.
struct Scene {
    table: Table,
    media: SphereId,
}

impl Deref for Scene {
    type Target = Table;

    fn deref(&self) -> &Table {
        &self.table
    }
}

impl DerefMut for Scene {
    fn deref_mut(&mut self) -> &mut Table {
        &mut self.table
    }
}

/// Ann and Bob each hold Media 3: 6 uses, 7 dice for an action, and 3 to Attack or Defend with.
fn scene() -> (Scene, CharacterId, CharacterId) {
    let table = Table::allies();
    let media = table.sphere("Media");
    let mut scene = Scene { table, media };
    let ann = scene.join("Ann", 3);
    let bob = scene.join("Bob", 3);
    (scene, ann, bob)
}

impl Scene {
    /// A player with Manipulation 2, Persuasion 2, Socialize 1 and so many Standard dots.
    fn join(&mut self, name: &str, dots: u32) -> CharacterId {
        let character = self.player(name);
        self.score(character, Trait::Manipulation, 2);
        self.score(character, Trait::Persuasion, 2);
        self.score(character, Trait::Socialize, 1);
        if dots > 0 {
            self.has(character, Measure::Level, dots);
        }
        character
    }

    fn has(&mut self, character: CharacterId, measure: Measure, value: u32) {
        self.table.set(character, self.media, measure, value);
    }

    /// The list's first action of this level.
    fn listed(&self, level: u32) -> Act {
        Act::Basic(Basic::List(self.action(self.media, level)))
    }

    /// The move that attempts it.
    fn attempt(&self, level: u32) -> Verb {
        Verb::Use {
            action: self.action(self.media, level),
            details: DETAILS.into(),
        }
    }

    fn take(&mut self, actor: CharacterId, verb: Verb, effort: Effort) -> Acted {
        self.table.act(actor, self.media, verb, effort).unwrap()
    }

    fn refusal(&mut self, actor: CharacterId, verb: Verb, effort: Effort) -> Refusal {
        self.table.act(actor, self.media, verb, effort).unwrap_err()
    }

    fn refused_as(&mut self, actor: CharacterId, verb: Verb, effort: Effort) -> RefusalKind {
        self.refusal(actor, verb, effort).into()
    }

    /// Takes an action at its cost, with one success.
    fn succeed(&mut self, actor: CharacterId, verb: Verb) -> Acted {
        self.script(&[8]);
        self.take(actor, verb, Effort::default())
    }

    /// Takes an action at its cost, with five successes.
    fn excel(&mut self, actor: CharacterId, verb: Verb) -> Acted {
        self.script(&[10, 10, 10, 10, 8]);
        self.take(actor, verb, Effort::default())
    }

    /// Takes an action, and returns its roll as the storytellers see it.
    fn roll(&mut self, actor: CharacterId, verb: Verb, effort: Effort) -> Roll {
        self.take(actor, verb, effort);
        let Some(Event::Acted {
            roll: Some(roll), ..
        }) = self.events().first()
        else {
            panic!("nothing was rolled: {:?}", self.events());
        };
        roll.clone()
    }

    fn dice(&mut self, actor: CharacterId, verb: Verb, effort: Effort) -> i32 {
        self.roll(actor, verb, effort).pool.total()
    }

    fn block(&mut self, owner: CharacterId, action: Act, strength: u32) -> Acted {
        self.take(owner, Verb::Block { action }, uses(strength))
    }

    fn give(&mut self, donor: CharacterId, to: CharacterId, action: Act, given: u32) -> Acted {
        self.take(donor, Verb::Combine { to, action }, uses(given))
    }

    /// Declares an Attack, and waits out the window with these successes on each side.
    fn fight(&mut self, attacker: CharacterId, target: CharacterId, successes: [usize; 2]) {
        self.take(attacker, attack(target), uses(1));
        self.end_window(successes);
    }

    fn end_window(&mut self, successes: [usize; 2]) {
        for count in successes {
            self.script(&vec![10; count]);
        }
        self.wait(DAY);
    }

    /// Gives a character a lead to the newest action.
    fn grant_lead(&mut self, character: CharacterId) {
        let entry = self.entry();
        self.arrange(Task::Lead { character, entry });
    }

    fn buy(&mut self, buyer: CharacterId) -> Refused {
        self.table
            .play(buyer, Play::BuyAllies { sphere: self.media })
    }

    /// The uses left in each source that the character holds.
    fn left(&self, character: CharacterId) -> Vec<u32> {
        let purses = self.game.purses(character, self.media);
        purses.iter().map(|purse| purse.left).collect()
    }

    fn dots(&self, character: CharacterId) -> u32 {
        self.level(character, self.media)
    }

    fn banked(&self, character: CharacterId) -> u32 {
        self.growth(character, self.media)
    }

    /// What each of the character's leads shows, oldest first.
    fn clues(&self, holder: CharacterId) -> Vec<Clue> {
        self.game
            .leads
            .of(holder)
            .map(|lead| lead.clue.clone())
            .collect()
    }
}

fn uses(count: u32) -> Effort {
    Effort {
        uses: Some(Uses::new(count).unwrap()),
        ..Effort::default()
    }
}

fn secretly(count: u32) -> Effort {
    Effort {
        secret: true,
        ..uses(count)
    }
}

fn from(source: Source, count: u32) -> Effort {
    Effort {
        source: Some(source),
        ..uses(count)
    }
}

fn attack(target: CharacterId) -> Verb {
    Verb::Attack {
        target,
        details: DETAILS.into(),
    }
}

fn grow(padding: u32) -> Verb {
    Verb::Grow {
        padding: Uses::new(padding).unwrap(),
    }
}

fn check_type(level: u32) -> Verb {
    Verb::CheckType {
        level: Level::new(level).unwrap(),
    }
}

fn names(names: &[&str]) -> Vec<Name> {
    names.iter().map(|name| Name::new(name)).collect()
}

/// The dice that one term of a roll's pool gave, or took.
fn term(roll: &Roll, wanted: Term) -> i32 {
    let terms = roll.pool.0.iter().filter(|(term, _)| *term == wanted);
    terms.map(|(_, dice)| dice).sum()
}
