//! The game: a state and a command in, a ruling out. Time and dice are arguments.
//!
//! Rule numbers (G1, A25, I13) are those of `docs/allies.md`, `docs/influence.md` and `docs/chronicle.md`.

pub mod allies;
pub mod breach;
pub mod calendar;
pub mod command;
pub mod desk;
pub mod event;
pub mod field;
pub mod game;
pub mod house;
pub mod ids;
pub mod influence;
pub mod journal;
pub mod ledger;
pub mod limits;
mod lookup;
pub mod name;
pub mod notice;
mod player;
pub mod records;
pub mod refusal;
pub mod request;
pub mod sheet;
pub mod timer;
mod values;

use allies::dice::{Blanks, Dice};
use calendar::Time;
use command::{Asker, Command};
pub use field::{Field, Measure, System, Trait, Vocabulary};
use game::Game;
use ledger::{Ledger, Ruling};
use refusal::{Refusal, Refused, ensure};
pub use sheet::{ListRow, Sheet, Standing};

/// Rules on a command. `game` is left as it was; the ruling holds the game that follows.
pub fn rule(game: &Game, asker: Asker, command: &Command, now: Time, dice: &mut dyn Dice) -> Refused<Ruling> {
    ensure(game.is_set_up() || matches!(command, Command::Setup(_)), Refusal::NoChronicle)?;
    let mut ledger = Ledger::open(game, asker, now, dice);
    match command {
        Command::Setup(setup) => {
            ensure(asker.manager, Refusal::ManagersOnly)?;
            desk::setup::set_up(&mut ledger, setup)?;
        }
        Command::Desk { task, reason } => {
            ensure(asker.storyteller, Refusal::StorytellersOnly)?;
            ledger.reason = reason.as_deref().map(limits::details).transpose()?.filter(|why| !why.is_empty());
            desk::carry_out(&mut ledger, task)?;
        }
        Command::Play { who, play } => player::play(&mut ledger, who, play)?,
        Command::Personal(wish) => player::personal(&mut ledger, wish)?,
    }
    Ok(ledger.close())
}

/// Whether a command would be refused. That is all that is said, so the dice that it is tried with do not matter.
pub fn would_accept(game: &Game, asker: Asker, command: &Command, now: Time) -> Refused {
    rule(game, asker, command, now, &mut Blanks).map(drop)
}
