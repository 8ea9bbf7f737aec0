//! Where the dice come from.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::lock;
use crate::rules::model::Chance;

/// Fair by default. Only the sandbox seeds or scripts one.
#[derive(Clone)]
pub struct DiceCup(Arc<Mutex<Cup>>);

struct Cup {
    chance: StdRng,
    scripted: VecDeque<Vec<u8>>,
    /// What is left of the scripted roll in hand.
    in_hand: Option<std::vec::IntoIter<u8>>,
}

/// What a die shows once its roll's script has run out: a plain miss.
const UNSCRIPTED: u8 = 2;

impl Default for DiceCup {
    fn default() -> Self {
        Self::loaded(None)
    }
}

impl DiceCup {
    pub fn loaded(seed: Option<u64>) -> Self {
        let chance = seed.map_or_else(rand::make_rng, StdRng::seed_from_u64);
        Self(Arc::new(Mutex::new(Cup {
            chance,
            scripted: VecDeque::new(),
            in_hand: None,
        })))
    }

    /// Drops the scripted rolls that were never made.
    pub fn clear_script(&self) {
        lock(&self.0).scripted.clear();
    }

    /// Queues the faces of one coming roll.
    pub fn script(&self, faces: Vec<u8>) {
        lock(&self.0).scripted.push_back(faces);
    }
}

impl Chance for DiceCup {
    fn pick_up(&mut self) {
        let mut cup = lock(&self.0);
        cup.in_hand = cup.scripted.pop_front().map(Vec::into_iter);
    }

    fn d10(&mut self) -> u8 {
        let cup = &mut *lock(&self.0);
        match &mut cup.in_hand {
            Some(faces) => faces.next().unwrap_or(UNSCRIPTED),
            None => cup.chance.random_range(1..=10),
        }
    }

    fn salt(&mut self) -> u32 {
        lock(&self.0).chance.random()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::allies::odds::below_exceptional;
    use crate::rules::model::{Pool, Roll, Term};
    use crate::rules::rulebook::AlliesNumbers;

    #[test]
    fn rolled_dice_follow_the_exact_distribution() {
        const ROLLS: u32 = 40_000;
        let numbers = AlliesNumbers::default();
        let mut cup = DiceCup::loaded(Some(7));
        for pool in [0, 1, 5, 12] {
            let mut chances = below_exceptional(pool as u32, &numbers);
            chances.push(1.0 - chances.iter().sum::<f64>());
            let mut seen = vec![0.0; chances.len()];
            for _ in 0..ROLLS {
                let roll = Roll::make(Pool(vec![(Term::Bought, pool)]), &numbers, &mut cup);
                seen[roll.successes().min(numbers.exceptional) as usize] += 1.0;
            }
            for (seen, chance) in seen.into_iter().zip(chances) {
                let expected = chance * f64::from(ROLLS);
                let spread = (expected * (1.0 - chance)).sqrt();
                assert!(
                    (seen - expected).abs() <= 4.0 * spread + 1.0,
                    "pool {pool}: {seen} for {expected}"
                );
            }
        }
    }
}
