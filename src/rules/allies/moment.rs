//! C5: the moment that an action is judged as of.

use crate::rules::facts::Then;
use crate::rules::model::{Deed, GameTime};
use crate::rules::{Game, Ledger, Time};
/// The game as an action met it.
pub struct Moment {
    pub game: Game,
    pub at: Time,
    /// The actions in its Type that have been taken since, which a Watch would have seen.
    pub later: Vec<(Time, GameTime, Deed)>,
}

impl Moment {
    /// Of an action that is being taken.
    pub fn present(ledger: &Ledger) -> Self {
        Self {
            game: ledger.before.clone(),
            at: ledger.now,
            later: Vec::new(),
        }
    }

    /// Of an action that is being corrected. Others' levels and effects are as they then were.
    pub fn of(today: &Game, deed: &Deed, then: &Then) -> Self {
        let mut game = today.clone();
        for change in &then.since {
            match &change.before {
                Some(was) => game.insert(was.clone()),
                None => game.delete(change.row()),
            }
        }
        for placed in today.placements.of(deed.sphere) {
            game.delete(&placed.clone().into());
        }
        for placed in &then.placements {
            game.insert(placed.clone().into());
        }
        let mut later = Vec::new();
        for (at, deed) in &then.later {
            let pause = then.pauses.iter().rfind(|pause| pause.resumed <= *at);
            let paused = pause.map_or(game.pause().total, |pause| pause.total);
            later.push((*at, GameTime(at.0 - paused), deed.clone()));
        }
        Self {
            game,
            at: then.at,
            later,
        }
    }

    pub fn clock(&self) -> GameTime {
        self.game.game_time(self.at)
    }
}
