//! The numbers of the Allies system.

use serde::{Deserialize, Serialize};

use super::at_level;

/// The defaults are the source's. The constants are the same in every chronicle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct AlliesNumbers {
    /// A14: how many characters each Standard level seats, from level 1. `None` is any number.
    pub seats: [Option<u32>; 5],
    /// A2: the uses that a dot gives, for Standard, Ascendant, Domain and Retainer.
    pub uses_per_dot: [u32; 4],
    /// A16: the Growth that reaches each level, from level 2.
    pub growth: [u32; 4],
    /// A24: how long a Block lasts.
    pub block_days: u32,
    /// A31: how long a Watch lasts.
    pub watch_days: u32,
    /// A28: how long a Follow lasts.
    pub follow_days: u32,
    /// A18: how long a Defend lasts.
    pub defend_days: u32,
    /// A20: the wait between Attacks on one character's one Type.
    pub attack_days: u32,
    /// A22: the wait to buy into a Type after losing its last dot.
    pub lockout_days: u32,
    /// A7: the dice that secrecy costs.
    pub secrecy_penalty: u32,
    /// A18: the dice that each use of Defend gives.
    pub defend_dice: u32,
    /// A13: the most Standard Types that a new character has.
    pub starting_types: u32,
    /// A15: the Standard dots that each dot of Resolve allows.
    pub dots_per_resolve: u32,
    /// A11: the lowest face that rolls again.
    pub again: u8,
    /// A11: the successes that are exceptional.
    pub exceptional: u32,
}

impl Default for AlliesNumbers {
    fn default() -> Self {
        Self {
            seats: [None, Some(4), Some(3), Some(2), Some(1)],
            uses_per_dot: [2, 2, 1, 1],
            growth: [2, 3, 4, 5],
            block_days: 14,
            watch_days: 7,
            follow_days: 7,
            defend_days: 30,
            attack_days: 7,
            lockout_days: 14,
            secrecy_penalty: 2,
            defend_dice: 2,
            starting_types: 3,
            dots_per_resolve: 5,
            again: 10,
            exceptional: 5,
        }
    }
}

impl AlliesNumbers {
    /// A2: the highest level of any source.
    pub const TOP_LEVEL: u32 = 5;
    /// A13: the level of each of a new character's Types.
    pub const STARTING_LEVEL: u32 = 1;
    /// A8: the cost of Check Type.
    pub const CHECK_TYPE_COST: u32 = 2;
    /// A8: the cost of every other action that is not on the list.
    pub const BASIC_COST: u32 = 1;
    /// A10: the dice lost for having no dots in a Mental Skill.
    pub const UNSKILLED_MENTAL: u32 = 3;
    /// A10: the dice lost for having no dots in any other Skill.
    pub const UNSKILLED_OTHER: u32 = 1;
    /// A11: the lowest face that succeeds.
    pub const SUCCESS: u8 = 8;
    /// A11: the highest face, and the only one that succeeds on a chance die.
    pub const TOP_FACE: u8 = 10;

    /// A14: how many may hold exactly this level. `None` is any number.
    pub fn seats_at(&self, level: u32) -> Option<u32> {
        at_level(&self.seats, 1, level).flatten()
    }

    /// A16: the Growth that leads on from this level, if it can grow.
    pub fn growth_from(&self, level: u32) -> Option<u32> {
        if self.seats_at(level + 1) == Some(0) {
            return None;
        }
        at_level(&self.growth, 1, level)
    }
}
