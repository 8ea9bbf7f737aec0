//! Every number and choice that a chronicle plays by. Rules and sentences take theirs from here.

mod allies;
mod cadence;
mod house;
mod influence;
mod values;

pub use allies::AlliesNumbers;
pub use cadence::{Refresh, nth_named, weekday_named};
pub use house::{Contradiction, HouseRule, RuleOf, Setting};
pub use influence::{InfluenceNumbers, Reach};
use jiff::civil;
use serde::{Deserialize, Serialize};
pub use values::{
    AttackLimit, AttackLosses, Blocks, Book, Budgeting, Close, Humanity, NpcSeats, Outcomes,
    TotalCap, Unused, ValueShape,
};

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
    /// An older record has only the choices above.
    #[serde(default)]
    pub allies: AlliesNumbers,
    #[serde(default)]
    pub influence: InfluenceNumbers,
    #[serde(default)]
    pub npc_seats: NpcSeats,
    #[serde(default)]
    pub outcomes: Outcomes,
    /// G3: the end that later ones are counted from, if a storyteller has set one.
    #[serde(default)]
    pub deadline: Option<Deadline>,
}

/// When a period ends, by the chronicle's own clocks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Deadline {
    pub day: civil::Date,
    /// `None` is the end of the day.
    pub at: Option<civil::Time>,
}

impl Deadline {
    /// Whether a month on from it, and any month after, is also the turn of a calendar month.
    pub fn is_turn_of_month(self) -> bool {
        match self.at {
            None => self.day.day() == 31,
            Some(at) => self.day.day() == 1 && at == civil::Time::midnight(),
        }
    }
}

impl Rulebook {
    /// Whose Influence rules are played.
    pub fn book(&self) -> Book {
        self.influence.book
    }

    /// Whether periods that end this often are the calendar's own months.
    pub fn keeps_calendar_months(&self, every: Refresh) -> bool {
        every == Refresh::Monthly && self.deadline.is_none_or(Deadline::is_turn_of_month)
    }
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
            npc_seats: NpcSeats::On,
            outcomes: Outcomes::AtOnce,
            deadline: None,
        }
    }
}

/// One row of a table that starts at level `first`.
fn at_level<T: Copy>(table: &[T], first: u32, level: u32) -> Option<T> {
    let row = level.checked_sub(first)?;
    table.get(row as usize).copied()
}
