//! A referee with a real database, and a random chronicle to play in it.

use std::sync::atomic::{AtomicU32, Ordering};

use tokio::sync::mpsc::UnboundedReceiver;

use crate::intent::Answers;
use crate::referee::clock::Clock;
use crate::referee::dice::DiceCup;
use crate::referee::ruling::Committed;
use crate::referee::tests::Intent;
use crate::referee::{Answered, Referee, Response, Unanswered, Visit};
use crate::roster;
use crate::rules::command::Command;
use crate::rules::desk::{Setup, Task};
use crate::rules::model::{
    Authority, Caller, CharacterId, DAY, EntryId, Game, LineFate, Need, PassageKind, Row, System,
};
use crate::rules::tests::random::{Hand, Luck, chronicle, plays, tasks};
use crate::store::outbox::Ticket;
use crate::store::{ChronicleId, Store};
use crate::words::desk::account::Tense;
use crate::words::message::Message;

pub struct Workbench {
    pub referee: Referee,
    pub id: ChronicleId,
    pub luck: Luck,
    /// What the log said of each command, when it was given.
    pub stories: Vec<(EntryId, Message)>,
    /// Which lanes the courier has been told to look at.
    pub tickets: UnboundedReceiver<Ticket>,
    causes: AtomicU32,
    _folder: tempfile::TempDir,
}

impl Workbench {
    pub async fn new(system: System, seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("game.db")).await.unwrap();
        let id = store.found(1, "Atlanta by Night").await.unwrap();
        let clock = Clock::movable(chronicle::START.timestamp());
        let (courier, tickets) = tokio::sync::mpsc::unbounded_channel();
        let referee = Referee::new(
            store.into(),
            clock,
            DiceCup::loaded(Some(seed)),
            Default::default(),
            courier,
        );
        let mut bench = Self {
            referee,
            id,
            luck: Luck::new(seed),
            stories: Vec::new(),
            tickets,
            causes: AtomicU32::new(0),
            _folder: folder,
        };

        // Two spheres, so that moves meet.
        let mut starter = roster::starter(system);
        starter.spheres.truncate(2);
        for sphere in &mut starter.spheres {
            sphere.actions.truncate(3);
        }
        let setup = Setup {
            system,
            book: None,
            role: 1,
            log: 2,
            zone: None,
            city: None,
            starter,
        };
        assert!(bench.submit(Command::Setup(setup)).await);
        for (account, (name, _)) in (10..).zip(chronicle::CAST) {
            let player = Some(bench.referee.meet(account, Some(name)).await.unwrap().id);
            assert!(
                bench
                    .submit(Task::Add {
                        hidden: false,
                        name: name.into(),
                        player
                    })
                    .await
            );
            let game = bench.game().await;
            let sheet = chronicle::sheet(&mut bench.luck, &game, name);
            assert!(bench.submit(chronicle::import(&game, [sheet])).await);
        }
        bench
    }

    /// A storyteller's, who may act for anyone.
    pub async fn visit(&self) -> Visit {
        let person = self.referee.meet(1, Some("storyteller")).await.unwrap();
        Visit {
            chronicle: Some(self.id),
            caller: Caller::member(person.id)
                .with(Authority::Storyteller)
                .with(Authority::Manager),
            person,
            cause: self.causes.fetch_add(1, Ordering::Relaxed).to_string(),
            server: Default::default(),
            expired: Default::default(),
            is_press: false,
            is_in_dm: false,
        }
    }

    pub(super) async fn carry_out(&self, command: &Command) -> Answered<Committed> {
        let visit = self.visit().await;
        let call = self.referee.admit(&visit, command.authority()).await?;
        call.carry_out(command).await
    }

    /// The screen that an intent leads to, by way of its form if it has one.
    pub async fn show(&self, visit: &Visit, intent: &Intent) -> Answered<Message> {
        match self.referee.answer(visit, intent).await? {
            Response::Message(screen) => Ok(screen),
            Response::Server(job) => panic!("there is no server to do {job:?}"),
            Response::Form(form, ..) => {
                let filled = Intent::Submit(form, Answers::only("By night"));
                Box::pin(self.show(visit, &filled)).await
            }
        }
    }

    /// Whether it was done. It may be refused, but must never fail.
    pub async fn submit(&mut self, command: impl Into<Command>) -> bool {
        let command = command.into();
        match self.carry_out(&command).await {
            Ok(done) => {
                let story = self
                    .referee
                    .name_people(done.ruled.describe(Tense::Done))
                    .await;
                if done.ruled.ruling.makes_history(&command) {
                    self.stories.push((done.ruled.ruling.game.newest, story));
                }
                true
            }
            Err(Unanswered::Refused(_)) => false,
            Err(why) => panic!("{why:?} from {command:?}"),
        }
    }

    pub async fn undo(&mut self, entry: EntryId) -> bool {
        self.submit(Task::Undo { entry }).await
    }

    pub async fn game(&self) -> Game {
        self.referee.game(Some(self.id)).await.unwrap()
    }

    /// What the database holds, with every lead and contact, and the newest deeds.
    pub async fn stored(&self, deeds_up_to: EntryId) -> Vec<Row> {
        let store = &self.referee.store;
        let mut game = store
            .load(self.id, self.referee.clock.time())
            .await
            .unwrap();
        let mut needs = Vec::new();
        for character in game.characters.all() {
            needs.push(match game.system() {
                System::Allies => Need::NewestLeads(character.id, u32::MAX),
                System::Influence => Need::NewestContacts(character.id, u32::MAX),
            });
        }
        needs.extend((0..8).map(|back| Need::Deed(EntryId(deeds_up_to.0.saturating_sub(back)))));
        for need in needs {
            game = game.with(&store.recall(self.id, need).await.unwrap().rows);
        }
        game.rows()
    }

    /// The same, without conversations, which no undo touches.
    pub async fn undoable(&self, deeds_up_to: EntryId) -> Vec<Row> {
        let mut rows = self.stored(deeds_up_to).await;
        rows.retain(|row| match row {
            Row::Request(request) => !request.is_off_record(),
            // Undoing a close begins one.
            Row::Recess(_) | Row::SetAside(_) | Row::RecentTask(_) => false,
            // C1: an undo keeps words as a draft.
            Row::Passage(words) => words.kind != PassageKind::Withdrawn,
            Row::Clipping(line) => line.fate != Some(LineFate::Withdrawn),
            _ => true,
        });
        rows
    }

    pub async fn wait(&mut self) {
        let seconds = self.luck.number(0..=9 * DAY as u32);
        let until = self.referee.clock.time() + i64::from(seconds);
        self.referee.clock.set(until.timestamp());
        self.referee.live_through(until).await.unwrap();
    }

    pub async fn anyone(&mut self) -> CharacterId {
        let game = self.game().await;
        self.luck.pick(game.characters.all()).unwrap().id
    }

    pub async fn random_command(&mut self) -> Command {
        let character = self.anyone().await;
        let mut game = self.game().await;
        // A storyteller's task may name a recent action.
        for back in 0..3 {
            let need = Need::Deed(EntryId(game.newest.0.saturating_sub(back)));
            game = self
                .referee
                .game_with(self.id, &game, Some(need))
                .await
                .unwrap();
        }
        let hand = Hand::of(&game, character, self.referee.clock.time());
        match self.luck.number(0..=29) {
            0..15 if game.is_paused() => Task::Resume.into(),
            0 if game.system() == System::Allies => Task::Refresh.into(),
            0 | 1 if game.system() == System::Influence => Task::Close.into(),
            2 => Task::Skip.into(),
            0..12 => tasks::task(&mut self.luck, &hand).into(),
            _ => plays::command(&mut self.luck, &hand),
        }
    }
}
