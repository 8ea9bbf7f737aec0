//! Each chronicle's live records, kept in memory between commands. The database is the truth:
//! memory is replaced only after a commit, and is dropped whenever there is doubt.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use super::workload::Load;
use super::{Referee, lock};
use crate::rules::model::{Game, Need, Time};
use crate::store::{ChronicleId, Stored};

/// How many chronicles stay in memory. One that is let go is loaded again by its next command.
const MOST_KEPT: usize = 150;
/// How much memory they may take between them.
const MOST_BYTES: usize = 64 << 20;

/// The chronicles in memory, and when each was last wanted.
#[derive(Default)]
pub(super) struct Chronicles(HashMap<ChronicleId, (Arc<Chronicle>, Instant)>);

#[derive(Default)]
struct Chronicle {
    /// Held from loading to committing, so that commands take turns. Readers do not wait for it.
    turn: Arc<tokio::sync::Mutex<()>>,
    game: Mutex<Option<Game>>,
}

impl Chronicles {
    fn get(&mut self, id: ChronicleId) -> Arc<Chronicle> {
        let now = Instant::now();
        let (chronicle, wanted) = self.0.entry(id).or_insert_with(|| (Arc::default(), now));
        *wanted = now;
        let chronicle = chronicle.clone();
        while self.0.len() > MOST_KEPT && self.let_idlest_go() {}
        chronicle
    }

    fn shed_records(&mut self) {
        while self.bytes() > MOST_BYTES && self.let_idlest_go() {}
    }

    fn bytes(&self) -> usize {
        let size = |chronicle: &Chronicle| lock(&chronicle.game).as_ref().map_or(0, Game::weight);
        self.0.values().map(|(chronicle, _)| size(chronicle)).sum()
    }

    /// Says whether there was one. One that is in anyone's hands stays, since its lock is what makes
    /// commands take turns.
    fn let_idlest_go(&mut self) -> bool {
        let idle = self
            .0
            .iter()
            .filter(|(_, (chronicle, _))| Arc::strong_count(chronicle) == 1);
        let idlest = idle
            .min_by_key(|(_, (_, wanted))| *wanted)
            .map(|(id, _)| *id);
        idlest.is_some_and(|id| self.0.remove(&id).is_some())
    }
}

/// The right to change one chronicle.
pub(super) struct Turn {
    pub id: ChronicleId,
    pub game: Game,
    // Released before `chronicle` is, so that no second lock is made while this one is held.
    _held: tokio::sync::OwnedMutexGuard<()>,
    chronicle: Arc<Chronicle>,
}

impl Turn {
    pub fn keep(&mut self, game: Game) {
        *lock(&self.chronicle.game) = Some(game.clone());
        self.game = game;
    }

    pub fn forget(&self) {
        *lock(&self.chronicle.game) = None;
    }
}

impl Referee {
    pub async fn chronicle_of(&self, server: u64) -> Stored<Option<ChronicleId>> {
        if let Some(known) = lock(&self.servers).get(&server) {
            return Ok(Some(*known));
        }
        let found = self.store.chronicle_of(server).await?;
        if let Some(id) = found {
            lock(&self.servers).insert(server, id);
        }
        Ok(found)
    }

    pub(super) async fn wait_for_turn(&self, id: ChronicleId) -> Stored<Turn> {
        let chronicle = lock(&self.chronicles).get(id);
        let held = chronicle.turn.clone().lock_owned().await;
        let known = lock(&chronicle.game).clone();
        let mut turn = Turn {
            id,
            game: Game::default(),
            chronicle,
            _held: held,
        };
        match known {
            Some(game) => turn.game = game,
            None => {
                turn.keep(Box::pin(self.store.load(id, self.clock.time())).await?);
                self.shed_records();
            }
        }
        Ok(turn)
    }

    /// A turn, after all that is due by `until` has happened. With no time given, that is when the
    /// turn comes.
    pub(super) async fn take_turn(
        &self,
        id: ChronicleId,
        until: Option<Time>,
    ) -> Stored<(Turn, Time)> {
        let game = self.glance(Some(id)).await?;
        if self.is_behind(id, &game, self.clock.time()) && Load::of_cast(&game) == Load::Heavy {
            self.workload.wait_for_place(None, Load::Heavy).await;
        }
        let mut turn = self.wait_for_turn(id).await?;
        let now = until.unwrap_or_else(|| self.clock.time());
        if self.is_behind(id, &turn.game, now) {
            Box::pin(self.catch_up(&mut turn, now)).await?;
        }
        turn.game.let_expired_go(now);
        Ok((turn, now))
    }

    /// The game as last committed, without waiting for a timer: enough for suggestions and roles.
    pub async fn glance(&self, id: Option<ChronicleId>) -> Stored<Game> {
        let Some(id) = id else {
            return Ok(Game::default());
        };
        let chronicle = lock(&self.chronicles).get(id);
        let known = lock(&chronicle.game).clone();
        match known {
            Some(game) => Ok(game),
            None => Ok(self.wait_for_turn(id).await?.game),
        }
    }

    /// The game as it stands now.
    pub(super) async fn game(&self, id: Option<ChronicleId>) -> Stored<Game> {
        let game = self.glance(id).await?;
        match id {
            Some(id) if self.is_behind(id, &game, self.clock.time()) => {
                Ok(self.take_turn(id, None).await?.0.game)
            }
            _ => Ok(game),
        }
    }

    /// A copy of the game, with the history that a screen needs.
    pub(super) async fn game_with(
        &self,
        id: ChronicleId,
        game: &Game,
        need: Option<Need>,
    ) -> Stored<Game> {
        match need {
            Some(need) => Ok(game.with(&Box::pin(self.store.recall(id, need)).await?.rows)),
            None => Ok(game.clone()),
        }
    }

    /// Lets go of idle chronicles, if those in memory have grown too large.
    pub(super) fn shed_records(&self) {
        lock(&self.chronicles).shed_records();
    }

    /// Lets go of one chronicle, and of which server is its own.
    pub(super) async fn forget(&self, id: ChronicleId) {
        lock(&self.servers).retain(|_, known| *known != id);
        let chronicle = lock(&self.chronicles).get(id);
        let _turn = chronicle.turn.lock().await;
        *lock(&chronicle.game) = None;
    }

    /// Lets go of all that is in memory, so that what nobody is playing takes none.
    pub(super) async fn forget_all(&self) {
        let chronicles: Vec<_> = lock(&self.chronicles)
            .0
            .values()
            .map(|(chronicle, _)| chronicle.clone())
            .collect();
        for chronicle in chronicles {
            let _turn = chronicle.turn.lock().await;
            *lock(&chronicle.game) = None;
        }
        lock(&self.servers).clear();
        lock(&self.people).clear();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::model::{CharacterId, Favourite, PersonId};

    #[test]
    fn idle_chronicles_are_let_go_and_one_in_use_never_is() {
        let id = |number: usize| serde_json::from_value(number.into()).unwrap();
        let mut chronicles = Chronicles::default();
        let in_use = chronicles.get(id(0));
        for number in 1..1_000 {
            chronicles.get(id(number));
        }
        assert_eq!(chronicles.0.len(), MOST_KEPT);
        assert!(Arc::ptr_eq(&in_use, &chronicles.get(id(0))));
    }

    #[test]
    fn large_chronicles_are_let_go_sooner() {
        let id = |number: usize| serde_json::from_value(number.into()).unwrap();
        let mut large = Game::default();
        for person in 0..20_000 {
            let favourite = Favourite {
                person: PersonId(person),
                character: CharacterId(1),
            };
            large.insert(favourite.into());
        }
        let mut chronicles = Chronicles::default();
        for number in 0..30 {
            *lock(&chronicles.get(id(number)).game) = Some(large.clone());
        }
        chronicles.shed_records();
        assert_eq!(chronicles.0.len(), MOST_BYTES / large.weight());
        assert!(chronicles.0.len() < 30);
    }
}
