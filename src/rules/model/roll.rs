//! A10 and A11: pools, and the dice.

use serde::{Deserialize, Serialize};

use super::Trait;
use crate::rules::rulebook::AlliesNumbers;

/// Where chance comes from.
pub trait Chance {
    /// Called before each roll, so that a script can give the faces of one roll at a time.
    fn pick_up(&mut self) {}
    /// A face from 1 to 10.
    fn d10(&mut self) -> u8;
    /// A number that nobody can guess.
    fn salt(&mut self) -> u32;
}

/// Dice that always miss, for a ruling that will be thrown away.
pub struct Blanks;

impl Chance for Blanks {
    fn d10(&mut self) -> u8 {
        2
    }

    fn salt(&mut self) -> u32 {
        0
    }
}

/// How an action went, from worst to best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Outcome {
    Blocked,
    Failure,
    Success,
    Exceptional,
}

impl Outcome {
    /// Whether it is either grade of success.
    pub fn succeeded(self) -> bool {
        self >= Self::Success
    }
}

/// One reason for dice being in a pool, or out of it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Term {
    Trait(Trait),
    Level,
    Status,
    Fame,
    /// What a Humanity of this much cut from the sum.
    Cap(u32),
    Bought,
    Defend,
    Secret,
    AboveLevel,
    Investigation,
    Unskilled(Trait),
    Modifier,
}

/// A sum that can be shown as well as rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pool(pub Vec<(Term, i32)>);

impl Pool {
    /// The sum, which may be negative.
    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, dice)| dice).sum()
    }

    /// The dice to roll. 0 is the chance die.
    pub fn dice(&self) -> u32 {
        self.total().max(0).unsigned_abs()
    }
}

/// A pool, and the faces that it came up with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub pool: Pool,
    pub faces: Vec<u8>,
    /// The successes that were exceptional when it was rolled.
    #[serde(default = "usual_exceptional", skip_serializing_if = "is_usual")]
    pub exceptional: u32,
}

/// For a roll that was stored without it.
fn usual_exceptional() -> u32 {
    5
}

fn is_usual(exceptional: &u32) -> bool {
    *exceptional == usual_exceptional()
}

impl Roll {
    /// A11: a high enough face rolls again. A pool below 1 is one chance die, which rolls again
    /// only on the top face.
    pub fn make(pool: Pool, numbers: &AlliesNumbers, dice: &mut dyn Chance) -> Self {
        let is_chance = pool.dice() == 0;
        let again = if is_chance {
            AlliesNumbers::TOP_FACE
        } else {
            numbers.again
        };
        let mut left_to_roll = pool.dice().max(1);
        let mut faces = Vec::new();
        dice.pick_up();
        while left_to_roll > 0 {
            let face = dice.d10();
            faces.push(face);
            if face < again {
                left_to_roll -= 1;
            }
        }
        Self {
            pool,
            faces,
            exceptional: numbers.exceptional,
        }
    }

    /// A11: a pool below 1 is one chance die.
    pub fn is_chance(&self) -> bool {
        self.pool.dice() == 0
    }

    /// A11: an 8 or more is a success; on a chance die, only a 10.
    pub fn succeeds(&self, face: u8) -> bool {
        if self.is_chance() {
            face == AlliesNumbers::TOP_FACE
        } else {
            face >= AlliesNumbers::SUCCESS
        }
    }

    /// How many faces succeeded.
    pub fn successes(&self) -> u32 {
        self.faces
            .iter()
            .filter(|face| self.succeeds(**face))
            .count() as u32
    }

    /// A11: a first 1 on a chance die is a dramatic failure.
    pub fn is_dramatic_failure(&self) -> bool {
        self.is_chance() && self.faces.first() == Some(&1)
    }

    /// A11: one success is enough, and many are exceptional.
    pub fn outcome(&self) -> Outcome {
        let successes = self.successes();
        if successes == 0 {
            Outcome::Failure
        } else if successes < self.exceptional {
            Outcome::Success
        } else {
            Outcome::Exceptional
        }
    }
}
