//! The game: a state and a command in, a ruling out. Time and dice are arguments.
//!
//! Rule numbers (G1, A25, I13) are those of `docs/allies.md`, `docs/influence.md` and `docs/chronicle.md`.

pub mod allies;
pub mod breach;
pub mod command;
pub mod desk;
pub mod facts;
pub mod influence;
pub mod ledger;
pub mod limits;
mod lookup;
pub mod model;
mod player;
pub mod rulebook;
pub mod timer;

use command::{Caller, Command};
use facts::{Refusal, Refused, ensure};
use ledger::{Ledger, Ruling};
use model::{Blanks, Chance, Game, Time};

/// Rules on a command. `game` is left as it was; the ruling holds the game that follows.
pub fn rule(
    game: &Game,
    caller: Caller,
    command: &Command,
    now: Time,
    dice: &mut dyn Chance,
) -> Refused<Ruling> {
    ensure(
        game.is_set_up() || matches!(command, Command::Setup(_)),
        Refusal::NoChronicle,
    )?;
    let mut ledger = Ledger::open(game, caller, now, dice);
    match command {
        Command::Setup(setup) => {
            ensure(caller.manager, Refusal::ManagersOnly)?;
            desk::setup::set_up(&mut ledger, setup)?;
        }
        Command::Desk { task, reason } => {
            ensure(caller.storyteller, Refusal::StorytellersOnly)?;
            ledger.reason = reason
                .as_deref()
                .map(limits::details)
                .transpose()?
                .filter(|why| !why.is_empty());
            desk::carry_out(&mut ledger, task)?;
        }
        Command::Play { who, play } => player::play(&mut ledger, who, play)?,
        Command::Personal(wish) => player::personal(&mut ledger, wish)?,
    }
    Ok(ledger.close())
}

/// Whether a command would be refused. That is all that is said, so the dice that it is tried with do not matter.
pub fn would_accept(game: &Game, caller: Caller, command: &Command, now: Time) -> Refused {
    rule(game, caller, command, now, &mut Blanks).map(drop)
}
