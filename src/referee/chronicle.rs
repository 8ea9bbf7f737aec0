//! Each chronicle's live records, kept in memory between commands. The database is the truth: memory is replaced only
//! after a commit, and is dropped whenever there is doubt.

use std::sync::{Arc, Mutex};

use super::ruling::Ruled;
use super::{Referee, lock};
use crate::rules::model::{Game, Time};
use crate::rules::timer;
use crate::store::{ChronicleId, Stored};

#[derive(Default)]
pub(super) struct Chronicle {
    /// Held from loading to committing, so that a chronicle's commands take turns. Readers do not wait for it.
    turn: Arc<tokio::sync::Mutex<()>>,
    game: Mutex<Option<Game>>,
}

/// The right to change one chronicle.
pub(super) struct Turn {
    pub id: ChronicleId,
    pub game: Game,
    chronicle: Arc<Chronicle>,
    _held: tokio::sync::OwnedMutexGuard<()>,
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
        lock(&self.servers).extend(found.map(|id| (server, id)));
        Ok(found)
    }

    fn chronicle(&self, id: ChronicleId) -> Arc<Chronicle> {
        lock(&self.chronicles).entry(id).or_default().clone()
    }

    async fn wait_for_turn(&self, id: ChronicleId) -> Stored<Turn> {
        let chronicle = self.chronicle(id);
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
            None => turn.keep(self.store.load(id, self.clock.time()).await?),
        }
        Ok(turn)
    }

    /// A turn, after all that is due by `until` has happened. With no time given, that is when the turn comes.
    pub(super) async fn take_turn(
        &self,
        id: ChronicleId,
        until: Option<Time>,
    ) -> Stored<(Turn, Time)> {
        let mut turn = self.wait_for_turn(id).await?;
        let now = until.unwrap_or_else(|| self.clock.time());
        while let Some(ruling) = timer::ring(&turn.game, now, &mut self.dice.clone()) {
            let ruled = Ruled::new(turn.game.clone(), ruling, None);
            self.record(&mut turn, &ruled, None).await?;
        }
        Ok((turn, now))
    }

    /// The game as it was last committed, without waiting for a timer: enough for suggestions and for roles.
    pub async fn glance(&self, id: Option<ChronicleId>) -> Stored<Game> {
        let Some(id) = id else {
            return Ok(Game::default());
        };
        let known = lock(&self.chronicle(id).game).clone();
        match known {
            Some(game) => Ok(game),
            None => Ok(self.wait_for_turn(id).await?.game),
        }
    }

    /// The game as it stands now.
    pub(super) async fn game(&self, id: Option<ChronicleId>) -> Stored<Game> {
        let game = self.glance(id).await?;
        match id.filter(|_| game.next_due().is_some_and(|due| due <= self.clock.time())) {
            Some(id) => Ok(self.take_turn(id, None).await?.0.game),
            None => Ok(game),
        }
    }

    /// Lets go of what has expired or been read since loading, and of chronicles that nobody is playing.
    pub(super) async fn forget_all(&self) {
        let chronicles: Vec<_> = lock(&self.chronicles).values().cloned().collect();
        for chronicle in chronicles {
            let _turn = chronicle.turn.lock().await;
            *lock(&chronicle.game) = None;
        }
        lock(&self.servers).clear();
        lock(&self.people).clear();
    }
}
