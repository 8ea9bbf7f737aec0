//! The game: a state and a command in, a ruling out. Time, dice and history are arguments.
//!
//! Rule numbers (G1, A25, I13) are those of `docs/allies.md`, `docs/influence.md` and
//! `docs/chronicle.md`.

pub mod access;
pub mod account;
pub mod allies;
mod backlog;
pub mod command;
pub mod desk;
pub mod facts;
pub mod influence;
mod knowledge;
pub mod ledger;
pub mod limits;
pub mod model;
mod personal;
pub mod play;
mod player;
mod requests;
pub mod rulebook;
mod sheets;
pub mod story;
#[cfg(test)]
pub(crate) mod tests;
pub mod timer;
pub mod views;

use command::Command;
use facts::{History, Refusal, Refused, ensure};
use ledger::{Ledger, Ruling};
use model::{Blanks, Caller, Chance, Game, Time};

/// Rules on a command. `game` is left as it was; the ruling holds the game that follows.
///
/// `history` is what the command `needs`. If any is missing, the command is refused.
pub fn rule(
    game: &Game,
    history: &History,
    caller: Caller,
    command: &Command,
    now: Time,
    chance: &mut dyn Chance,
) -> Refused<Ruling> {
    let founds = matches!(command, Command::Setup(_));
    ensure(game.is_set_up() || founds, Refusal::NoChronicle)?;
    access::authorise(caller, command.authority())?;

    let game = game.with(&history.rows);
    if let Command::Desk { task, .. } = command {
        desk::narrators::check_narrator(&game, caller, task)?;
    }
    let caller = match command {
        Command::Play { actor, .. } => game.caller_for(caller, *actor),
        _ => caller,
    };
    let mut ledger = Ledger::open(&game, caller, now, chance);
    match command {
        Command::Setup(setup) => desk::set_up(&mut ledger, setup)?,
        Command::Desk { task, reason } => {
            if let Some(reason) = reason {
                desk::give_reason(&mut ledger, &limits::details(reason)?);
            }
            desk::carry_out(&mut ledger, task, history)?;
        }
        Command::Play { actor, play } => player::act(&mut ledger, *actor, play)?,
        Command::Personal(wish) => personal::carry_out(&mut ledger, wish)?,
    }
    Ok(conclude(ledger))
}

/// Takes along all that follows from a ruling's changes, and closes it.
fn conclude(mut ledger: Ledger) -> Ruling {
    story::follow_up(&mut ledger);
    desk::lookouts::follow_up(&mut ledger);
    desk::narrators::follow_up(&mut ledger);
    ledger.close()
}

/// Whether a command would be refused. That is all that is said, so the dice that it is tried with
/// do not matter.
pub fn would_accept(
    game: &Game,
    history: &History,
    caller: Caller,
    command: &Command,
    now: Time,
) -> Refused {
    rule(game, history, caller, command, now, &mut Blanks)?;
    Ok(())
}
