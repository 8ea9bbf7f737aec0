//! G9: what a narrator is given, and that nothing shows them what is withheld.

use super::table::Table;
use crate::rules::command::Command;
use crate::rules::desk::{Answer, Task, Written};
use crate::rules::facts::{Notice, Refusal, Refused, StoryRefusal};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Actions, Authority, Caller, CharacterId, Narrator, PersonId, RequestId, Standing,
};
use crate::rules::play::Play;
use crate::rules::views::{Assignment, Narrowing};
use crate::words::player::narrator;

/// Nell Dupré's player narrates Health and Media, and Nell holds Media.
struct Office {
    table: Table,
    narrator: PersonId,
    nell: CharacterId,
    ada: CharacterId,
    cabal: CharacterId,
}

impl Office {
    fn new() -> Self {
        let mut table = Table::influence();
        let nell = table.player("Nell Dupré");
        let ada = table.player("Ada");
        let cabal = table.npc("The Cabal");
        table.stand(cabal, Standing::Hidden);
        for sphere in ["Health", "Media", "Police"] {
            table.hold(ada, table.sphere(sphere), 3);
        }
        table.hold(cabal, table.sphere("Health"), 3);
        table.hold(nell, table.sphere("Media"), 3);
        let narrator = table.game.character(nell).player.unwrap();
        let spheres = Some(vec![table.sphere("Health"), table.sphere("Media")]);
        let person = narrator;
        table
            .desk(Task::Appoint(Narrator { person, spheres }))
            .unwrap();
        Self {
            table,
            narrator,
            nell,
            ada,
            cabal,
        }
    }

    fn order(&mut self, actor: CharacterId, sphere: &str, details: &str, conceal: u32) {
        let sphere = self.table.sphere(sphere);
        let none = Actions::new(0).unwrap();
        let filing = Filing {
            place: self.table.game.home(sphere),
            venue: None,
            verb: OrderVerb::Act {
                endeavor: self.table.action(sphere, 1),
                details: details.into(),
                boost: none,
            },
            actions: none,
            stealth: Actions::new(conceal).unwrap(),
            aid: none,
        };
        self.table.play(actor, Play::Order(filing)).unwrap();
    }

    fn close(&mut self) {
        self.table.desk(Task::Close).unwrap();
    }

    fn cards(&self) -> Vec<Assignment> {
        Assignment::all(&self.table.game, self.narrator, Narrowing::default())
    }

    fn attempt(&mut self, task: Task) -> Refused {
        let caller = Caller::member(self.narrator).with(Authority::Narrator);
        self.table.command(caller, &Command::from(task))
    }

    fn routine(&mut self, request: RequestId) -> Refused {
        let answer = Answer::Routine;
        self.attempt(Task::Answer { request, answer })
    }

    /// All that reaches the narrator as one: their screen's words and buttons, and their mail.
    fn seen(&mut self) -> (Vec<String>, Vec<Notice>) {
        let screen = narrator::desk(&self.cards(), 0, Narrowing::default());
        let mut words = vec![screen.title, screen.body, screen.footer];
        words.extend(screen.buttons.into_iter().map(|button| button.label));
        for choice in screen.menu.into_iter().flat_map(|menu| menu.choices) {
            words.extend([choice.label, choice.note]);
        }
        (words, self.table.read(self.narrator))
    }
}

#[test]
fn g9_twin_games_that_differ_only_in_what_is_withheld_look_the_same_to_a_narrator() {
    let withheld: [fn(&mut Office); 7] = [
        |office| office.order(office.ada, "Health", "Quietly.", 1),
        |office| office.order(office.ada, "Police", "Not their sphere.", 0),
        |office| office.order(office.ada, "Media", "Where Nell holds.", 0),
        |office| office.order(office.nell, "Media", "Their own.", 0),
        |office| office.order(office.cabal, "Health", "A hidden hand.", 0),
        |office| office.order(office.ada, "Health", "Find DUPRE's doctor.", 0),
        |office| office.order(office.ada, "Health", "Warn the cabal!", 0),
    ];
    for given in 0..2 {
        let play = |secret: fn(&mut Office)| {
            let mut office = Office::new();
            secret(&mut office);
            for _ in 0..given {
                office.order(office.ada, "Health", "Channell the nurses.", 0);
            }
            office.close();
            assert_eq!(office.cards().len(), given);
            office
        };
        let plain = play(|_| {}).seen();
        let mut kept_back = 0;
        for secret in withheld {
            let mut twin = play(secret);
            assert_eq!(twin.seen(), plain);
            let cards = twin.cards();
            let mut waiting = twin.table.game.queue().map(|card| card.id);
            let kept = waiting.find(|id| cards.iter().all(|card| card.request != *id));
            drop(waiting);
            if let Some(kept) = kept {
                assert_eq!(twin.routine(kept), Err(Refusal::RequestGone));
                kept_back += 1;
            }
            assert_eq!(twin.routine(RequestId(999_999)), Err(Refusal::RequestGone));
        }
        // An NPC's own success makes no card.
        assert_eq!(kept_back, withheld.len() - 1);
    }
}

#[test]
fn g9_a_narrator_answers_one_card_that_nobody_else_has_taken_and_does_nothing_else() {
    let mut office = Office::new();
    office.order(office.ada, "Health", "Listen.", 0);
    office.close();
    let request = office.cards()[0].request;
    let all = vec![Written {
        card: request,
        actor: None,
        text: None,
        news: None,
    }];
    let decline = Answer::Decline(String::new());
    for task in [
        Task::Pause,
        Task::AnswerMany(all),
        Task::Dismiss(office.narrator),
        Task::Answer {
            request,
            answer: decline,
        },
    ] {
        assert_eq!(office.attempt(task), Err(Refusal::StorytellersOnly));
    }

    office.attempt(Task::Take(request)).unwrap();
    office.table.desk(Task::Take(request)).unwrap();
    assert_eq!(office.routine(request), Err(StoryRefusal::CardTaken.into()));
    office.table.desk(Task::PutBack(request)).unwrap();
    office.routine(request).unwrap();
    assert_eq!(office.cards(), []);
}
