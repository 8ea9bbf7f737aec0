//! Seeded random games, through the rules, the words and the database together.

mod chance;

use std::collections::HashSet;
use std::sync::atomic::{AtomicU32, Ordering};

use chance::{CAST, SPHERES};
use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::clock::Clock;
use super::dice::DiceCup;
use super::{Referee, Unanswered, Visit};
use crate::intent::Own;
use crate::rules::allies::uses::Source;
use crate::rules::command::{Caller, Command, Who};
use crate::rules::desk::Task;
use crate::rules::desk::setup::Setup;
use crate::rules::model::{DAY, EntryId, Game, Row, System, Time};
use crate::store::records::Recall;
use crate::store::{ChronicleId, Store};
use crate::words::player::tap::Draft;

struct Table {
    referee: Referee,
    id: ChronicleId,
    causes: AtomicU32,
    _folder: tempfile::TempDir,
}

impl Table {
    async fn new(system: System, seed: u64) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("game.db")).await.unwrap();
        let id = store.found(1, "Atlanta by Night").await.unwrap();
        let clock = Clock::movable(Time(1_803_902_400).timestamp());
        let referee = Referee::new(
            store,
            clock,
            DiceCup::loaded(Some(seed)),
            Vec::new(),
            tokio::sync::mpsc::unbounded_channel().0,
        );
        let table = Self {
            referee,
            id,
            causes: AtomicU32::new(0),
            _folder: folder,
        };
        assert!(
            table
                .submit(Command::Setup(Setup {
                    system,
                    role: 1,
                    log: 2,
                    zone: None,
                    city: None
                }))
                .await
        );
        for (account, name) in (10..).zip(CAST) {
            let player = Some(table.referee.meet(account, Some(name)).await.unwrap().id);
            assert!(
                table
                    .submit(Task::Add {
                        name: name.into(),
                        player
                    })
                    .await
            );
            let others = ["Domain (Media)", "Persuasion", "Resolve"]
                .into_iter()
                .filter(|_| system == System::Allies);
            for field in [SPHERES[0], SPHERES[1]].into_iter().chain(others) {
                let set = Task::Set {
                    character: name.into(),
                    field: field.into(),
                    value: (2 + account % 3).to_string(),
                };
                assert!(table.submit(set).await, "{field}");
            }
        }
        table
    }

    async fn visit(&self) -> Visit {
        let person = self.referee.meet(1, Some("storyteller")).await.unwrap();
        let caller = Caller {
            person: Some(person.id),
            storyteller: true,
            manager: true,
        };
        let cause = self.causes.fetch_add(1, Ordering::Relaxed).to_string();
        Visit {
            chronicle: Some(self.id),
            person,
            caller,
            cause,
            premises: Default::default(),
        }
    }

    /// Whether it was done. It may be refused, but must never fail.
    async fn submit(&self, command: impl Into<Command>) -> bool {
        let command = command.into();
        match self
            .referee
            .submit(&self.visit().await, &command, None)
            .await
        {
            Ok(_) => true,
            Err(Unanswered::Refused(_)) => false,
            Err(trouble) => panic!("{trouble:?} from {command:?}"),
        }
    }

    async fn undo(&self, entry: EntryId) -> bool {
        self.submit(Task::Undo {
            entry,
            undoing: None,
        })
        .await
    }

    async fn game(&self) -> Game {
        self.referee.game(Some(self.id)).await.unwrap()
    }

    /// What the database holds, with every lead and the newest deeds.
    async fn stored(&self, deeds_up_to: EntryId) -> Vec<Row> {
        let (store, id) = (&self.referee.store, self.id);
        let mut game = store.load(id, self.referee.clock.time()).await.unwrap();
        let leads: Vec<_> = game
            .characters
            .all()
            .map(|it| Recall::NewestLeads(it.id, u32::MAX))
            .collect();
        let deeds = (0..14).map(|back| Recall::Deed(EntryId(deeds_up_to.0.saturating_sub(back))));
        for recall in leads.into_iter().chain(deeds) {
            store.recall(id, &mut game, recall).await.unwrap();
        }
        game.rows()
    }

    async fn wait(&self, chance: &mut StdRng) {
        let until = self.referee.clock.time() + chance.random_range(0..9 * DAY);
        self.referee.clock.set(until.timestamp());
        self.referee.live_through(until).await.unwrap();
    }

    async fn random_command(&self, chance: &mut StdRng) -> Command {
        let game = self.game().await;
        match chance.random_range(0..10) {
            0..5 if game.is_paused() => Task::Resume.into(),
            0..3 => chance::task(chance, &game).into(),
            _ => chance::play(chance, &game),
        }
    }
}

fn games() -> impl Iterator<Item = (System, u64)> {
    let seeds = std::env::var("CATSPAW_SEEDS").map_or(2, |seeds| seeds.parse().unwrap());
    itertools::iproduct!([System::Allies, System::Influence], 0..seeds)
}

#[tokio::test]
async fn doing_and_undoing_leaves_the_state_as_it_was_and_so_does_undoing_the_undo() {
    let mut tables = HashSet::new();
    for (system, seed) in games() {
        let (table, mut chance) = (Table::new(system, seed).await, StdRng::seed_from_u64(seed));
        for step in 0..200 {
            if step % 16 == 15 {
                table.wait(&mut chance).await;
            }
            let (command, entry) = (
                table.random_command(&mut chance).await,
                EntryId(table.game().await.newest.0 + 1),
            );
            let before = table.stored(entry).await;
            if !table.submit(command.clone()).await {
                assert_eq!(
                    table.game().await.newest.0 + 1,
                    entry.0,
                    "a refusal wrote an entry"
                );
                continue;
            }
            // A command that lets an overdue timer go off is two entries, and one that changed nothing has no undo.
            let (alone, after) = (
                table.game().await.newest == entry,
                table.stored(entry).await,
            );
            if alone && before != after {
                assert!(table.undo(entry).await, "{command:?}");
                assert_eq!(table.stored(entry).await, before, "{command:?}");
                assert!(table.undo(EntryId(entry.0 + 1)).await, "{command:?}");
                assert_eq!(table.stored(entry).await, after, "{command:?}");
                tables.extend(
                    after
                        .iter()
                        .filter(|row| !before.contains(row))
                        .map(Row::table),
                );
            }
        }
    }
    assert!(tables.len() >= 17, "only {tables:?} were ever changed");
}

#[tokio::test]
async fn random_games_with_random_undos_keep_the_invariants() {
    let (mut done, mut undone) = (0, 0);
    for (system, seed) in games() {
        let (table, mut chance) = (
            Table::new(system, seed).await,
            StdRng::seed_from_u64(seed + 1_000),
        );
        for _ in 0..400 {
            let before = table.game().await;
            match chance.random_range(0..20) {
                0 => table.wait(&mut chance).await,
                1..4 => undone += u32::from(table.undo(chance::entry(&mut chance, &before)).await),
                4 => open_screens(&table, &before, &mut chance).await,
                _ => {
                    let command = table.random_command(&mut chance).await;
                    done += u32::from(table.submit(command.clone()).await);
                    if matches!(command, Command::Play { .. }) {
                        nobody_overspent(&before, &table.game().await);
                    }
                }
            }
        }
        let (remembered, now) = (table.game().await, table.referee.clock.time());
        for row in table
            .referee
            .store
            .load(table.id, now)
            .await
            .unwrap()
            .rows()
        {
            assert_eq!(
                remembered.current(&row),
                Some(row),
                "memory and the database differ"
            );
        }
    }
    assert!(
        done > 300 && undone > 50,
        "too little happened: {done} done, {undone} undone"
    );
}

fn nobody_overspent(before: &Game, after: &Game) {
    for spend in after
        .spends
        .all()
        .filter(|spend| before.spends.get(&(spend.character, spend.id)).is_none())
    {
        let (character, sphere) = (spend.character, spend.sphere);
        if let Some(gift) = spend.gift {
            let drawn = after
                .spends
                .of(character)
                .filter(|other| other.gift == Some(gift))
                .map(|other| other.uses);
            assert!(
                drawn.sum::<i32>()
                    <= after
                        .gifts
                        .get(&(character, gift))
                        .unwrap()
                        .uses
                        .cast_signed()
            );
        } else {
            let purse = before
                .purses(character, sphere)
                .into_iter()
                .find(|purse| purse.source == spend.source)
                .unwrap();
            assert!(
                after.spent(character, sphere, spend.source) <= purse.allowance
                    && spend.source != Source::Combine
            );
        }
    }
}

/// Each screen opens, and a move that its summary offers to confirm is accepted.
async fn open_screens(table: &Table, game: &Game, chance: &mut StdRng) {
    let who = Who::Named(CAST[chance.random_range(0..CAST.len())].into());
    let moves = Draft {
        sphere: Some(SPHERES[0].into()),
        ..Draft::default()
    };
    let taps = [moves, chance::draft(chance, game)].map(|draft| Own::Tap(Box::new(draft)));
    for screen in [
        Own::HOME,
        Own::Everything,
        Own::Orders { page: 0 },
        Own::Leads { page: 0 },
    ]
    .into_iter()
    .chain(taps)
    {
        match table.referee.own(&table.visit().await, &who, &screen).await {
            Ok(message) => {
                for button in message
                    .buttons
                    .into_iter()
                    .filter(|button| button.label == "Confirm")
                {
                    let crate::intent::Intent::Do(command) = button.intent else {
                        panic!("{button:?}")
                    };
                    assert!(table.submit(command.clone()).await, "{command:?}");
                }
            }
            Err(trouble) => assert!(matches!(trouble, Unanswered::Refused(_)), "{trouble:?}"),
        }
    }
}
