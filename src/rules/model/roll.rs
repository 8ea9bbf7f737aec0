//! A11: the dice.

use serde::{Deserialize, Serialize};

use crate::rules::allies::pool::Pool;
use crate::rules::facts::Outcome;

pub const EXCEPTIONAL: u32 = 5;

/// Where chance comes from.
pub trait Chance {
    /// Called before each roll, so that a script can give the faces of one roll at a time.
    fn pick_up(&mut self) {}
    /// A face from 1 to 10.
    fn d10(&mut self) -> u8;
    /// A number that nobody can guess.
    fn salt(&mut self) -> u32;
}

/// Chance that always miss, for a ruling that will be thrown away.
pub struct Blanks;

impl Chance for Blanks {
    fn d10(&mut self) -> u8 {
        2
    }

    fn salt(&mut self) -> u32 {
        0
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Roll {
    pub pool: Pool,
    pub faces: Vec<u8>,
}

impl Roll {
    pub fn make(pool: Pool, dice: &mut dyn Chance) -> Self {
        dice.pick_up();
        let mut faces = Vec::new();
        let mut owed = pool.dice().max(1);
        while owed > 0 {
            let face = dice.d10();
            owed -= u32::from(face != 10);
            faces.push(face);
        }
        Self { pool, faces }
    }

    pub fn is_chance(&self) -> bool {
        self.pool.dice() == 0
    }

    pub fn succeeds(&self, face: u8) -> bool {
        face >= if self.is_chance() { 10 } else { 8 }
    }

    pub fn successes(&self) -> u32 {
        self.faces
            .iter()
            .map(|face| u32::from(self.succeeds(*face)))
            .sum()
    }

    pub fn is_dramatic_failure(&self) -> bool {
        self.is_chance() && self.faces.first() == Some(&1)
    }

    pub fn outcome(&self) -> Outcome {
        match self.successes() {
            0 => Outcome::Failure,
            EXCEPTIONAL.. => Outcome::Exceptional,
            _ => Outcome::Success,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::allies::pool::Term;

    impl Chance for std::vec::IntoIter<u8> {
        fn d10(&mut self) -> u8 {
            self.next().expect("the roll drew more dice than it should")
        }

        fn salt(&mut self) -> u32 {
            0
        }
    }

    fn roll(pool: i32, faces: &[u8]) -> Roll {
        let roll = Roll::make(
            Pool(vec![(Term::Bought, pool)]),
            &mut Vec::from(faces).into_iter(),
        );
        assert_eq!(roll.faces, faces, "the roll drew fewer dice than it should");
        roll
    }

    #[test]
    fn an_eight_succeeds_and_a_ten_rolls_again() {
        assert_eq!(roll(3, &[7, 8, 10, 9]).successes(), 3);
    }

    #[test]
    fn five_successes_are_exceptional() {
        assert_eq!(roll(4, &[8, 8, 8, 8]).outcome(), Outcome::Success);
        assert_eq!(roll(4, &[8, 8, 8, 10, 8]).outcome(), Outcome::Exceptional);
    }

    #[test]
    fn a_chance_die_needs_a_ten_each_time() {
        assert_eq!(roll(0, &[9]).outcome(), Outcome::Failure);
        assert_eq!(roll(-3, &[10, 9]).successes(), 1);
    }

    #[test]
    fn only_a_first_one_on_a_chance_die_is_dramatic() {
        assert!(roll(0, &[1]).is_dramatic_failure());
        assert!(!roll(0, &[10, 1]).is_dramatic_failure());
        assert!(!roll(1, &[1]).is_dramatic_failure());
    }
}
