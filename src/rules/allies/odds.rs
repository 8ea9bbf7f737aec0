//! The exact chances of a pool, under A11.

use crate::rules::rulebook::AlliesNumbers;

/// The chances of one roll, each from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Odds {
    /// Of any success, exceptional ones included.
    pub success: f64,
    pub exceptional: f64,
}

impl Odds {
    /// The odds of so many dice. 0 is the chance die.
    pub fn of(dice: u32, numbers: &AlliesNumbers) -> Self {
        let chances = below_exceptional(dice, numbers);
        Self {
            success: 1.0 - chances[0],
            exceptional: 1.0 - chances.iter().sum::<f64>(),
        }
    }
}

/// A22: the chance that an Attack has more successes than a Defense of as many dice.
pub fn against_its_match(dice: u32, numbers: &AlliesNumbers) -> f64 {
    // More successes than this are too rare to show.
    let counts = dice as usize * 2 + 20;
    let tied: f64 = chances_up_to(counts, dice, numbers)
        .iter()
        .map(|chance| chance * chance)
        .sum();
    (1.0 - tied) / 2.0
}

/// The chance of exactly 0 successes, of exactly 1, and so on, short of an exceptional success.
pub fn below_exceptional(dice: u32, numbers: &AlliesNumbers) -> Vec<f64> {
    chances_up_to(numbers.exceptional.max(1) as usize, dice, numbers)
}

fn chances_up_to(counts: usize, dice: u32, numbers: &AlliesNumbers) -> Vec<f64> {
    let one_die = if dice == 0 {
        chances_of_one_die(AlliesNumbers::TOP_FACE, AlliesNumbers::TOP_FACE, counts)
    } else {
        chances_of_one_die(AlliesNumbers::SUCCESS, numbers.again, counts)
    };
    let mut chances = one_die.clone();
    for _ in 1..dice {
        chances = added(&chances, &one_die);
    }
    chances
}

/// A die succeeds for each time that it rolls again, and then ends on a miss or a plain success.
fn chances_of_one_die(lowest_success: u8, lowest_again: u8, counts: usize) -> Vec<f64> {
    let at_least = |face: u8| {
        f64::from(AlliesNumbers::TOP_FACE + 1 - face) / f64::from(AlliesNumbers::TOP_FACE)
    };
    let rolls_again = at_least(lowest_again);
    let plain_success = at_least(lowest_success) - rolls_again;
    let miss = 1.0 - at_least(lowest_success);

    let mut chances = vec![miss];
    let mut got_this_far = 1.0;
    while chances.len() < counts {
        chances.push(got_this_far * (plain_success + rolls_again * miss));
        got_this_far *= rolls_again;
    }
    chances
}

/// The chance of each total, when the successes of two rolls are added.
fn added(first: &[f64], second: &[f64]) -> Vec<f64> {
    let mut totals = vec![0.0; first.len()];
    for (total, chance) in totals.iter_mut().enumerate() {
        for from_second in 0..=total {
            *chance += first[total - from_second] * second[from_second];
        }
    }
    totals
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_close(found: f64, expected: f64) {
        assert!(
            (found - expected).abs() < 1e-12,
            "{found} is not {expected}"
        );
    }

    #[test]
    fn small_pools_match_their_closed_forms() {
        let odds = |dice| Odds::of(dice, &AlliesNumbers::default());
        assert_close(odds(0).success, 0.1);
        assert_close(odds(0).exceptional, 1e-5);
        assert_close(odds(1).success, 0.3);
        assert_close(odds(1).exceptional, 3e-5);
        assert_close(odds(9).success, 1.0 - 0.7_f64.powi(9));
    }

    #[test]
    fn the_odds_follow_the_rulebook() {
        let numbers = AlliesNumbers {
            again: 8,
            exceptional: 3,
            ..AlliesNumbers::default()
        };
        assert_close(Odds::of(1, &numbers).exceptional, 0.3_f64.powi(3));
        assert_close(Odds::of(0, &numbers).exceptional, 0.1_f64.powi(3));
    }
}
