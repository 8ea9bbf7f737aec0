//! Seeded choices, and seeded dice.

use std::ops::RangeInclusive;

use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::rules::model::{Actions, Chance, Uses};

/// Two streams of choices. One gives a command its outline: what, where and against whom. The
/// other gives its particulars: by whom, with how much, in what words. Two commands that share
/// only their outline are the ones that a third party should find hardest to tell apart.
pub struct Luck {
    outline: SmallRng,
    particulars: SmallRng,
    /// Whether each text is a word of its own, by which it can be followed.
    pub never_repeats: bool,
}

impl Luck {
    pub fn new(seed: u64) -> Self {
        Self::of(seed, !seed)
    }

    pub fn of(outline: u64, particulars: u64) -> Self {
        Self {
            outline: SmallRng::seed_from_u64(outline),
            particulars: SmallRng::seed_from_u64(particulars),
            never_repeats: false,
        }
    }

    pub fn seed(&mut self) -> u64 {
        self.outline.random()
    }

    pub fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.outline.random_range(range)
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.number(1..=times) == 1
    }

    /// One of them, if there are any.
    pub fn pick<T>(&mut self, among: impl IntoIterator<Item = T>) -> Option<T> {
        pick(&mut self.outline, among)
    }

    pub fn particular<T>(&mut self, among: impl IntoIterator<Item = T>) -> Option<T> {
        pick(&mut self.particulars, among)
    }

    pub fn amount(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.particulars.random_range(range)
    }

    pub fn uses(&mut self, range: RangeInclusive<u32>) -> Uses {
        Uses::new(self.amount(range)).unwrap()
    }

    pub fn actions(&mut self, range: RangeInclusive<u32>) -> Actions {
        Actions::new(self.amount(range)).unwrap()
    }

    pub fn words(&mut self) -> String {
        if self.never_repeats {
            return format!("w{:010}", self.particulars.random::<u32>());
        }
        format!("words {}", self.amount(1..=9))
    }
}

/// Takes one number from the stream, however many there are to pick among.
fn pick<T>(stream: &mut SmallRng, among: impl IntoIterator<Item = T>) -> Option<T> {
    let mut among: Vec<T> = among.into_iter().collect();
    let place = (stream.random::<u32>() as usize).checked_rem(among.len())?;
    Some(among.swap_remove(place))
}

/// Dice on which each roll starts afresh, so that one pool's size never moves the next one's faces.
pub struct SeededDice {
    rolls: SmallRng,
    faces: SmallRng,
}

impl SeededDice {
    pub fn new(seed: u64) -> Self {
        Self {
            rolls: SmallRng::seed_from_u64(seed),
            faces: SmallRng::seed_from_u64(seed),
        }
    }
}

impl Chance for SeededDice {
    fn pick_up(&mut self) {
        self.faces = SmallRng::seed_from_u64(self.rolls.random());
    }

    fn d10(&mut self) -> u8 {
        self.faces.random_range(1..=10)
    }

    fn salt(&mut self) -> u32 {
        self.rolls.random()
    }
}
