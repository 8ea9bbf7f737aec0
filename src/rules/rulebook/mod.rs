//! Every number and choice that a chronicle plays by. Rules and sentences take theirs from here.

mod allies;
mod house;
mod influence;

pub use allies::*;
pub use house::*;
pub use influence::*;
use serde::{Deserialize, Serialize};

/// A chronicle stores the whole of it, so that a new default never alters a running game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Rulebook {
    pub refresh: Refresh,
    pub humanity: Humanity,
    pub attack_limit: AttackLimit,
    /// A21: the hours between an Attack's declaration and its rolls.
    pub defense_window: u32,
    pub blocks: Blocks,
    pub close: Close,
    pub attack_losses: AttackLosses,
    /// Format 1 had only the choices above, and played by the default numbers.
    #[serde(default)]
    pub allies: AlliesNumbers,
    #[serde(default)]
    pub influence: InfluenceNumbers,
}

impl Default for Rulebook {
    fn default() -> Self {
        Self {
            refresh: Refresh::Monthly,
            humanity: Humanity::Cap,
            attack_limit: AttackLimit::PerAttacker,
            defense_window: 24,
            blocks: Blocks::Sum,
            close: Close::Storyteller,
            attack_losses: AttackLosses::Each,
            allies: AlliesNumbers::default(),
            influence: InfluenceNumbers::default(),
        }
    }
}

/// One row of a table that starts at level `first`.
fn at_level<T: Copy>(table: &[T], first: u32, level: u32) -> Option<T> {
    let row = level.checked_sub(first)?;
    table.get(row as usize).copied()
}
