//! What in a game needs a storyteller's attention.

use jiff::tz::TimeZone;

use crate::rules::facts::Breach;
use crate::rules::model::{CharacterId, EntryId, Game, PeriodName, Stage, Standing, System, Time};
use crate::rules::rulebook::Rulebook;

/// Something that no timer will move, and that so waits for a storyteller.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stall {
    LockedMonth(PeriodName),
    Reopened(PeriodName),
    RefreshUndone,
    /// An Attack whose result was undone, or that fell due before a restore.
    Attack {
        attacker: CharacterId,
        entry: EntryId,
    },
}

/// All that is stalled in a game.
pub fn stalled(game: &Game, now: Time) -> Vec<Stall> {
    let mut stalls = Vec::new();
    if game.recess().is_some() {
        stalls.push(Stall::Reopened(game.period().month));
    } else if game.is_locked(now) {
        stalls.push(Stall::LockedMonth(game.period().month));
    }
    if game.system() == System::Allies && game.period().stage == Stage::Waiting {
        stalls.push(Stall::RefreshUndone);
    }
    for attack in game.attacks.all().filter(|attack| attack.due.is_none()) {
        stalls.push(Stall::Attack {
            attacker: attack.deed.actor,
            entry: attack.entry,
        });
    }
    stalls
}

/// The game's side of `/chronicle check`.
#[derive(Clone, Debug, PartialEq)]
pub struct Checkup {
    pub system: System,
    pub rulebook: Rulebook,
    /// Players' characters that nobody plays yet.
    pub unclaimed: Vec<CharacterId>,
    pub breaches: Vec<Breach>,
    pub paused: bool,
    /// Its time zone, if that is not one that this release knows.
    pub unknown_zone: Option<String>,
    pub stalled: Vec<Stall>,
    /// How many texts wait for a release.
    pub held: usize,
}

impl Checkup {
    /// Looks a game over.
    pub fn of(game: &Game, now: Time) -> Self {
        let unclaimed = game.characters.all().filter(|character| {
            character.standing == Standing::Played && character.player.is_none()
        });
        let zone = &game.settings().zone;
        Self {
            system: game.system(),
            rulebook: *game.rulebook(),
            unclaimed: unclaimed.map(|character| character.id).collect(),
            breaches: game.breaches(),
            paused: game.is_paused(),
            unknown_zone: TimeZone::get(zone).is_err().then(|| zone.clone()),
            stalled: stalled(game, now),
            held: game.held_passages().count(),
        }
    }
}
