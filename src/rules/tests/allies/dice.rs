//! A11: the dice.

use std::vec::IntoIter;

use crate::rules::model::{Chance, Outcome, Pool, Roll, Term};
use crate::rules::rulebook::AlliesNumbers;

struct Faces(IntoIter<u8>);

impl Chance for Faces {
    fn d10(&mut self) -> u8 {
        self.0
            .next()
            .expect("the roll drew more dice than it should")
    }

    fn salt(&mut self) -> u32 {
        0
    }
}

/// A roll that must draw exactly these faces.
fn roll_under(numbers: &AlliesNumbers, pool: i32, faces: &[u8]) -> Roll {
    let mut dice = Faces(Vec::from(faces).into_iter());
    let roll = Roll::make(Pool(vec![(Term::Bought, pool)]), numbers, &mut dice);
    assert_eq!(roll.faces, faces, "the roll drew fewer dice than it should");
    roll
}

fn roll(pool: i32, faces: &[u8]) -> Roll {
    roll_under(&AlliesNumbers::default(), pool, faces)
}

#[test]
fn a11_an_eight_succeeds_and_a_ten_rolls_again() {
    assert_eq!(roll(3, &[7, 8, 10, 9]).successes(), 3);
}

#[test]
fn a11_five_successes_are_exceptional() {
    assert_eq!(roll(4, &[8, 8, 8, 8]).outcome(), Outcome::Success);
    assert_eq!(roll(4, &[8, 8, 8, 10, 8]).outcome(), Outcome::Exceptional);
}

#[test]
fn a11_a_chance_die_needs_a_ten_each_time() {
    assert_eq!(roll(0, &[9]).outcome(), Outcome::Failure);
    assert_eq!(roll(-3, &[10, 9]).successes(), 1);
}

#[test]
fn a11_only_a_first_one_on_a_chance_die_is_dramatic() {
    assert!(roll(0, &[1]).is_dramatic_failure());
    assert!(!roll(0, &[10, 1]).is_dramatic_failure());
    assert!(!roll(1, &[1]).is_dramatic_failure());
}

#[test]
fn a11_the_numbers_are_the_rulebooks() {
    let numbers = AlliesNumbers {
        again: 9,
        exceptional: 2,
        ..AlliesNumbers::default()
    };
    assert_eq!(
        roll_under(&numbers, 1, &[9, 8]).outcome(),
        Outcome::Exceptional
    );
    assert_eq!(roll_under(&numbers, 0, &[9]).outcome(), Outcome::Failure);
}
