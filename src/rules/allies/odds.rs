//! The exact chances of a pool.

use crate::rules::model::EXCEPTIONAL;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// Of any success, exceptional ones included.
    pub success: f64,
    pub exceptional: f64,
}

/// The chance of exactly 0, 1, 2, 3 and 4 successes.
pub fn below_exceptional(pool: u32) -> [f64; EXCEPTIONAL as usize] {
    // One die ends on a miss or, unless it is a chance die, on an 8 or 9; each 10 before that is a success.
    let (miss, hit) = if pool == 0 { (0.9, 0.0) } else { (0.7, 0.2) };
    let tens = |count: usize| 0.1_f64.powi(count as i32);
    let one_die = |successes: usize| {
        tens(successes) * miss + successes.checked_sub(1).map_or(0.0, |n| tens(n) * hit)
    };
    let certain_of_none = std::array::from_fn(|successes| f64::from(successes == 0));
    (0..pool.max(1)).fold(certain_of_none, |so_far, _| {
        std::array::from_fn(|total| {
            (0..=total)
                .map(|own| so_far[total - own] * one_die(own))
                .sum()
        })
    })
}

impl Odds {
    pub fn of(pool: u32) -> Self {
        let chances = below_exceptional(pool);
        Self {
            success: 1.0 - chances[0],
            exceptional: 1.0 - chances.iter().sum::<f64>(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn small_pools_match_their_closed_forms() {
        let close = |a: f64, b: f64| (a - b).abs() < 1e-12;
        assert!(close(Odds::of(0).success, 0.1) && close(Odds::of(0).exceptional, 1e-5));
        assert!(close(Odds::of(1).success, 0.3) && close(Odds::of(1).exceptional, 3e-5));
        assert!(close(Odds::of(9).success, 1.0 - 0.7_f64.powi(9)));
    }
}
