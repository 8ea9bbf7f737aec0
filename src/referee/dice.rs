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
        cup.in_hand.as_mut().map_or_else(
            || cup.chance.random_range(1..=10),
            |faces| faces.next().unwrap_or(UNSCRIPTED),
        )
    }

    fn salt(&mut self) -> u32 {
        lock(&self.0).chance.random()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::allies::odds::below_exceptional;
    use crate::rules::allies::pool::{Pool, Term};
    use crate::rules::model::Roll;

    #[test]
    fn rolled_dice_follow_the_exact_distribution() {
        const ROLLS: u32 = 40_000;
        let mut cup = DiceCup::loaded(Some(7));
        for pool in [0, 1, 5, 12] {
            let mut seen = [0.0; 6];
            for _ in 0..ROLLS {
                seen[Roll::make(Pool(vec![(Term::Bought, pool)]), &mut cup)
                    .successes()
                    .min(5) as usize] += 1.0;
            }
            let exact = below_exceptional(pool as u32);
            for (seen, chance) in seen
                .into_iter()
                .zip(exact.into_iter().chain([1.0 - exact.iter().sum::<f64>()]))
            {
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
