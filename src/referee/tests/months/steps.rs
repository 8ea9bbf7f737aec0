//! Drawing one step of a month, and taking it as whoever would.

use strum::IntoEnumIterator;

use super::super::workbench::Workbench;
use super::Table;
use crate::intent::{CardAction, CardPress, Form, Slot, Via};
use crate::referee::tests::Intent;
use crate::referee::{DiceCup, Response, Unanswered, Visit};
use crate::rules::command::{Command, Personal, PersonalKind};
use crate::rules::desk::{Placed, Placing, Task, TaskKind};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Act, Authority, Basic, Caller, DAY, Game, Matter, Narrator, Request, Standing, System, Uses,
    Verdict,
};
use crate::rules::play::{Play, PlayKind};
use crate::rules::rulebook::{Book, Outcomes, Setting};
use crate::rules::story::{StoryKind, StoryTask};
use crate::rules::tests::random::{Hand, Luck, chronicle, plays, rulebook, story, tasks};
use crate::rules::views::{Narrowing, Pile};
use crate::words::message::Tone;

/// The accounts of those who have no character.
const SECOND_STORYTELLER: u64 = 2;
pub const NARRATOR: u64 = 3;
const NEWCOMER: u64 = 4;

/// Someone, and what they ask for.
pub type Asking = (Caller, Intent);

pub fn luck_of(seed: u64) -> Luck {
    let mut luck = Luck::new(seed);
    luck.never_repeats = true;
    luck
}

pub fn by_storyteller(intent: impl Into<Intent>) -> Asking {
    (Hand::storyteller(), intent.into())
}

impl Table {
    pub async fn new(system: System, seed: u64) -> Self {
        let mut bench = Workbench::new(system, seed).await;
        let narrator = bench.referee.meet(NARRATOR, Some("nell")).await.unwrap().id;
        for (account, name) in [(SECOND_STORYTELLER, "st2"), (NEWCOMER, "new")] {
            bench.referee.meet(account, Some(name)).await.unwrap();
        }
        let mut rules = rulebook::settings(&mut bench.luck, system);
        rules.push(Setting::Outcomes(if seed.is_multiple_of(2) {
            Outcomes::Held
        } else {
            Outcomes::AtOnce
        }));
        let is_dark_epics = system == System::Influence && seed.is_multiple_of(3);
        rules.extend(is_dark_epics.then_some(Setting::Book(Book::DarkEpics)));
        bench.submit(Task::ImportRules(rules)).await;
        if is_dark_epics {
            for task in chronicle::introductions(&bench.game().await, &mut bench.luck) {
                assert!(bench.submit(task).await);
            }
        }
        assert!(
            bench
                .submit(Task::Appoint(Narrator {
                    person: narrator,
                    spheres: None
                }))
                .await
        );
        assert!(bench.submit(StoryTask::NewsChannel(3)).await);
        if seed.is_multiple_of(5) {
            // One character waits for a player.
            let character = bench.game().await.characters.last().unwrap().id;
            for standing in [Standing::Npc, Standing::Played] {
                bench
                    .submit(Task::Stand {
                        character,
                        standing,
                    })
                    .await;
            }
        }
        let mut table = Self {
            bench,
            truth: Default::default(),
            mail: Default::default(),
            script: Vec::new(),
            covered: Default::default(),
        };
        table.truth.catch_up(&table.bench).await;
        table.mail.deliver(&mut table.bench).await;
        table
    }

    /// A hidden NPC Watches the first action of each list, so that their sightings raise cards.
    pub async fn post_a_lookout(&mut self) {
        self.take(by_storyteller(Task::Add {
            name: "Lookout".into(),
            player: None,
            hidden: true,
        }))
        .await;
        let game = self.bench.game().await;
        for sphere in game.spheres_in_play() {
            let watch = Placing {
                character: game.characters.last().unwrap().id,
                what: Placed::Watch,
                place: game.home(sphere.id),
                action: game
                    .list(sphere.id)
                    .first()
                    .map(|first| Act::Basic(Basic::List(first.id))),
                target: None,
                strength: Uses::new(4).ok(),
                exceptional: false,
                days: None,
            };
            self.take(by_storyteller(Task::Place(watch))).await;
        }
    }

    /// Draws until each of these kinds has gone through, in turn. Chance alone seldom strings them together.
    pub async fn work_up_to(&mut self, kinds: &[&str], seed: u64) {
        let luck = &mut luck_of(seed);
        for kind in kinds {
            for _ in 0..1_000 {
                let asking = self.draw(luck).await;
                if kinds_of(&asking.1).iter().any(|drawn| drawn == kind) && self.take(asking).await
                {
                    break;
                }
            }
        }
    }

    pub async fn act(&mut self, seed: u64) {
        let luck = &mut luck_of(seed);
        self.bench.referee.dice = DiceCup::loaded(Some(seed));
        if luck.one_in(20) {
            return self.wait(luck.number(1..=4)).await;
        }
        let mut asking = self.draw(luck).await;
        // Now and then, look for what this game has not yet done, so that rare things come up.
        let tries = if luck.one_in(4) { 30 } else { 0 };
        for _ in 0..tries {
            let kinds = kinds_of(&asking.1);
            if kinds.iter().any(|kind| !self.covered.contains(kind)) {
                break;
            }
            asking = self.draw(luck).await;
        }
        self.take(asking).await;
    }

    pub async fn end_month(&mut self, seed: u64) {
        let luck = &mut luck_of(seed);
        if luck.one_in(3) {
            self.wait(luck.number(10..=35)).await;
        }
        let game = self.bench.game().await;
        if game.is_paused() {
            self.take(by_storyteller(Task::Resume)).await;
        }
        match game.system() {
            System::Allies => _ = self.take(by_storyteller(Task::Refresh)).await,
            System::Influence if luck.one_in(2) => self.close_with_a_late_order(luck).await,
            System::Influence => _ = self.take(by_storyteller(Task::Close)).await,
        }
        self.a_restart_shows_the_same(luck).await;
    }

    pub async fn wait(&mut self, days: u32) {
        self.script.push(format!("@wait {days}d"));
        let referee = &self.bench.referee;
        let until = referee.clock.time() + i64::from(days) * DAY;
        referee.clock.set(until.timestamp());
        referee.live_through(until).await.unwrap();
        self.check(None).await;
    }

    /// The game, with the newest actions and their cards at hand to be named.
    pub fn recalled(&self, game: &Game) -> Game {
        game.with(&self.truth.newest_moves())
    }

    pub fn hand<'a>(&self, game: &'a Game, luck: &mut Luck) -> Hand<'a> {
        let in_play = game
            .characters
            .all()
            .filter(|character| !character.is_retired());
        let character = luck.particular(in_play).or(game.characters.last()).unwrap();
        Hand {
            has_journal: true,
            last_close: self.truth.last_close,
            ..Hand::of(game, character.id, self.bench.referee.clock.time())
        }
    }

    pub async fn draw(&self, luck: &mut Luck) -> Asking {
        let game = self.recalled(&self.bench.game().await);
        let hand = self.hand(&game, luck);
        let mut storyteller = Hand::storyteller();
        if luck.one_in(4) {
            let second = self
                .bench
                .referee
                .meet(SECOND_STORYTELLER, Some("st2"))
                .await
                .unwrap();
            storyteller = Caller::member(second.id).with(Authority::Storyteller);
        }
        match luck.number(1..=20) {
            _ if game.is_paused() => by_storyteller(Task::Resume),
            1..=3 if let Some(press) = press_a_card(luck, &hand) => press,
            4 | 5 if let Some(task) = story::task(luck, &hand) => {
                (storyteller, Task::Story(task).into())
            }
            6 if let Some(claim) = self.claim(luck, &game).await => claim,
            6..=11 => (storyteller, tasks::task(luck, &hand).into()),
            _ => match plays::command(luck, &hand) {
                // In a recess only a storyteller can file.
                play @ Command::Play { .. } if game.recess().is_some() => {
                    (storyteller, play.into())
                }
                Command::Personal(_) if hand.caller().is_storyteller() => {
                    (storyteller, tasks::task(luck, &hand).into())
                }
                Command::Play { actor, play } if luck.one_in(3) => {
                    (hand.caller(), Intent::Anyway(actor, play))
                }
                command => (hand.caller(), command.into()),
            },
        }
    }

    /// A newcomer asks for a character whom nobody plays. The claim is then withdrawn or approved.
    async fn claim(&self, luck: &mut Luck, game: &Game) -> Option<Asking> {
        let newcomer = self.bench.referee.meet(NEWCOMER, Some("new")).await;
        let newcomer = Caller::member(newcomer.unwrap().id);
        let wish = match game.plain_claims().first() {
            Some(_) if luck.one_in(2) => return Some(by_storyteller(Task::ApproveClaims)),
            Some(claim) => Personal::Withdraw(claim.id),
            None => {
                let mut cast = game.characters.all();
                let free =
                    cast.find(|one| one.standing == Standing::Played && one.player.is_none());
                Personal::Claim(free?.id)
            }
        };
        Some((newcomer, Command::Personal(wish).into()))
    }

    pub async fn visit_by(&self, caller: Caller) -> Visit {
        let people = self
            .bench
            .referee
            .store
            .people(&[caller.person.unwrap()])
            .await;
        Visit {
            person: people.unwrap().remove(0),
            caller,
            ..self.bench.visit().await
        }
    }

    /// Returns whether it went through.
    pub async fn take(&mut self, asking: Asking) -> bool {
        matches!(self.ask(asking).await, Response::Message(reply) if reply.tone != Tone::Refused)
    }

    /// It may be refused, but must never fail.
    pub async fn ask(&mut self, (caller, intent): Asking) -> Response {
        let visit = self.visit_by(caller).await;
        let referee = &self.bench.referee;
        self.script
            .push(format!("{}> {intent:?}", visit.person.name));
        let response = match referee.answer(&visit, &intent).await {
            Ok(Response::Message(reply)) => {
                Response::Message(referee.finish(&visit, Ok(reply), true).await)
            }
            Ok(form) => form,
            Err(why @ Unanswered::Refused(_)) => {
                Response::Message(referee.finish(&visit, Err(why), true).await)
            }
            Err(why) => panic!("{why:?}"),
        };
        match &response {
            Response::Message(reply) if reply.tone != Tone::Refused => {
                let entry = self.bench.game().await.newest;
                self.script.push(format!("# {}: {}", entry.0, reply.title));
                self.covered.extend(kinds_of(&intent));
                self.check(Some(&intent)).await;
            }
            _ => {
                self.script.pop();
                // A timer may have gone off all the same.
                self.check(None).await;
            }
        }
        response
    }
}

pub fn kinds_of(intent: &Intent) -> Vec<String> {
    match intent {
        Intent::Do(Command::Desk {
            task: Task::Story(task),
            ..
        }) => vec![
            "Task::Story".into(),
            format!("StoryTask::{:?}", StoryKind::from(task)),
        ],
        Intent::Do(Command::Desk { task, .. }) => vec![format!("Task::{:?}", TaskKind::from(task))],
        Intent::Do(Command::Play {
            play:
                Play::Order(Filing {
                    verb: OrderVerb::Follow { .. },
                    ..
                }),
            ..
        }) => vec!["Play::Order".into(), "a Follow".into()],
        Intent::Do(Command::Play { play, .. }) => vec![format!("Play::{:?}", PlayKind::from(play))],
        Intent::Do(Command::Personal(wish)) => {
            vec![format!("Personal::{:?}", PersonalKind::from(wish))]
        }
        Intent::Card(card, _) | Intent::Submit(Form::Card(card, _), _) => {
            vec![format!("CardAction::{:?}", card.action)]
        }
        _ => Vec::new(),
    }
}

/// A button of a card, pressed by a storyteller or a narrator, with its form filled in.
pub fn press_a_card(luck: &mut Luck, hand: &Hand) -> Option<Asking> {
    let game = hand.game;
    let card = luck.pick(
        game.requests
            .all()
            .filter(|card| card.is_queued() || card.verdict == Some(Verdict::Narrated)),
    )?;
    let action = luck.pick(CardAction::iter().filter(|action| suits(*action, card, game)))?;
    let (caller, via) = match luck.pick(game.narrators.all()) {
        Some(narrator) if card.scene().is_some() && luck.one_in(3) => (
            Caller::member(narrator.person).with(Authority::Narrator),
            Via::Assignments(Narrowing::default()),
        ),
        _ => (
            Hand::storyteller(),
            luck.pick([Via::Alone, Via::Queue(Pile::Everything.into())])?,
        ),
    };
    let press = CardPress {
        request: card.id,
        made: card.made,
        action,
    };
    let Some(form) = crate::words::forms::of_card(action, via) else {
        return Some((caller, Intent::Card(press, via)));
    };
    let answers = form.inputs.iter().map(|input| match input.slot {
        Slot::Level => (input.slot, luck.number(1..=2).to_string()),
        Slot::Name => (input.slot, String::new()),
        slot => (slot, luck.words()),
    });
    Some((
        caller,
        Intent::Submit(Form::Card(press, via), answers.collect()),
    ))
}

/// There is no wildcard here, so that a new button cannot be left out.
fn suits(action: CardAction, card: &Request, game: &Game) -> bool {
    let is_open = card.verdict.is_none();
    let is_outcome = card.scene().is_some();
    let is_an_npcs = matches!(
        card.matter,
        Matter::Noticed { .. } | Matter::UnderAttack { .. }
    );
    match action {
        CardAction::Narrate | CardAction::Begin | CardAction::SendBack | CardAction::Take => {
            is_open && is_outcome
        }
        CardAction::PutBack => game.taker(card.id).is_some(),
        CardAction::Routine => is_open && (is_outcome || is_an_npcs),
        CardAction::ActFor => is_open && is_an_npcs,
        CardAction::Edit => !is_open && is_outcome,
        CardAction::Approve | CardAction::Decline => card.awaits_decision(),
        CardAction::Offer => is_open && matches!(card.matter, Matter::OffList { .. }),
        CardAction::Ask => is_open && card.conversation().is_none(),
        CardAction::Reply | CardAction::Done | CardAction::Entry => card.conversation().is_some(),
    }
}
