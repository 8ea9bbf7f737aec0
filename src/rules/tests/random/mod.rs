//! Random chronicles and random commands, for any test that wants games which nobody wrote.
//!
//! To add a command, add one line to a table in `plays` or `tasks`.

pub mod chronicle;
mod hand;
mod luck;
pub mod plays;
pub mod rulebook;
mod story;
pub mod tasks;

pub use hand::{Hand, Strangers};
pub use luck::{Luck, SeededDice};

/// One kind of command: how often it comes up, and how to draw one. `None` is "not possible now".
pub type Recipe<T> = (u32, fn(&mut Luck, &Hand) -> Option<T>);

/// Draws from a table, trying again where a recipe has nothing to work with.
fn draw<T>(recipes: &[&[Recipe<T>]], luck: &mut Luck, hand: &Hand) -> T {
    let all = || recipes.iter().copied().flatten();
    let total: u32 = all().map(|(weight, _)| weight).sum();
    loop {
        let mut mark = luck.number(1..=total);
        for (weight, recipe) in all() {
            if mark <= *weight {
                match recipe(luck, hand) {
                    Some(drawn) => return drawn,
                    None => break,
                }
            }
            mark -= weight;
        }
    }
}
