//! I1 to I17, and the scene that their tests share: Ada, Bram and Cleo contend for Health.

mod actions;
mod cautions;
mod close;
mod contacts;
mod crowds;
mod dark_epics;
mod distance;
mod orders;
mod visitors;

use super::table::Table;
use crate::rules::desk::Task;
use crate::rules::facts::{Budget, Notice, OrderFinding, Refused, Report};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{ActionId, Actions, CharacterId, CityId, Measure, Place, Quarry};
use crate::rules::play::Play;

struct Scene {
    table: Table,
    /// In the home city.
    health: Place,
    /// Health 4, "Acquire a body".
    body: ActionId,
    ada: CharacterId,
    bram: CharacterId,
    cleo: CharacterId,
}

fn actions(count: u32) -> Actions {
    Actions::new(count).unwrap()
}

/// The scene, with the three characters' levels in Health.
fn scene(levels: [u32; 3]) -> Scene {
    let mut table = Table::influence();
    let sphere = table.sphere("Health");
    let [ada, bram, cleo] = ["Ada", "Bram", "Cleo"].map(|name| table.player(name));
    for (character, level) in [ada, bram, cleo].into_iter().zip(levels) {
        table.hold(character, sphere, level);
    }
    Scene {
        health: table.game.home(sphere),
        body: table.action(sphere, 4),
        table,
        ada,
        bram,
        cleo,
    }
}

impl Scene {
    /// An order of Health at home, with no aid.
    fn filing(&self, verb: OrderVerb, effect: u32) -> Filing {
        Filing {
            place: self.health,
            venue: None,
            verb,
            actions: actions(effect),
            stealth: Actions::NONE,
            aid: Actions::NONE,
        }
    }

    /// An attempt to acquire a body.
    fn endeavor(&self, boost: u32, conceal: u32) -> Filing {
        let verb = OrderVerb::Act {
            endeavor: self.body,
            details: "Quietly".into(),
            boost: actions(boost),
        };
        Filing {
            stealth: actions(conceal),
            ..self.filing(verb, 0)
        }
    }

    fn file(&mut self, owner: CharacterId, filing: Filing) -> Refused {
        self.table.play(owner, Play::Order(filing))
    }

    fn order(&mut self, owner: CharacterId, verb: OrderVerb, effect: u32) -> Refused {
        self.file(owner, self.filing(verb, effect))
    }

    fn attempt(&mut self, owner: CharacterId, boost: u32, conceal: u32) {
        self.file(owner, self.endeavor(boost, conceal)).unwrap();
    }

    fn block(&mut self, owner: CharacterId, effect: u32) {
        self.order(
            owner,
            OrderVerb::Block {
                endeavor: self.body,
            },
            effect,
        )
        .unwrap();
    }

    fn watch(&mut self, owner: CharacterId, effect: u32) {
        self.order(owner, OrderVerb::Watch(Quarry::Endeavor(self.body)), effect)
            .unwrap();
    }

    fn guard(&mut self, owner: CharacterId, target: CharacterId, effect: u32) {
        self.order(
            owner,
            OrderVerb::Guard {
                target: Some(target),
            },
            effect,
        )
        .unwrap();
    }

    /// Has a storyteller grant a contact, and returns its number.
    fn contact(&mut self, character: CharacterId, other: CharacterId, attack: bool) -> u32 {
        self.table.arrange(Task::Contact {
            character,
            other,
            place: self.health,
            attack,
        });
        self.table
            .game
            .contacts
            .of(character)
            .next_back()
            .unwrap()
            .number
    }

    /// Attacks through a new contact.
    fn attack(&mut self, attacker: CharacterId, victim: CharacterId, effect: u32) {
        let contact = self.contact(attacker, victim, true);
        self.order(attacker, OrderVerb::Attack { contact }, effect)
            .unwrap();
    }

    /// Adds a character who holds Health.
    fn rival(&mut self, name: &str, level: u32) -> CharacterId {
        let rival = self.table.npc(name);
        self.table.hold(rival, self.health.sphere, level);
        rival
    }

    fn bank(&mut self, character: CharacterId, growth: u32) {
        self.table
            .set_in(character, self.health, Measure::Growth, growth);
    }

    fn health_in(&self, city: CityId) -> Place {
        Place {
            city,
            ..self.health
        }
    }

    fn close(&mut self) {
        self.table.desk(Task::Close).unwrap();
    }

    fn level(&self, character: CharacterId) -> u32 {
        self.table.level(character, self.health.sphere)
    }

    fn banked(&self, character: CharacterId) -> u32 {
        self.table.growth(character, self.health.sphere)
    }

    fn budget(&self, character: CharacterId) -> Budget {
        self.table.game.budget(character, self.health)
    }

    /// Reads a character's newest report.
    fn report(&mut self, character: CharacterId) -> Report {
        let newest = self
            .table
            .read(character)
            .into_iter()
            .rev()
            .find_map(|notice| match notice {
                Notice::Report(report) => Some(*report),
                _ => None,
            });
        newest.unwrap()
    }

    /// Reads what came of each of a character's orders.
    fn findings(&mut self, character: CharacterId) -> Vec<OrderFinding> {
        let orders = self.report(character).orders;
        orders.into_iter().map(|(_, finding)| finding).collect()
    }

    /// Who is really behind each of a character's contacts, by number.
    fn met(&self, holder: CharacterId) -> Vec<CharacterId> {
        self.table
            .game
            .contacts
            .of(holder)
            .map(|contact| contact.other)
            .collect()
    }
}
