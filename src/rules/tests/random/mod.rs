//! Random chronicles and random commands, for any test that wants games which nobody wrote.
//!
//! A new command does not compile until `plays`, `tasks` or `story` says how to draw one.

pub mod chronicle;
mod hand;
mod luck;
pub mod plays;
pub mod rulebook;
pub mod story;
pub mod tasks;

pub use hand::{Hand, Strangers};
pub use luck::{Luck, SeededDice};

/// One kind of command: how often it comes up, and how to draw one. `None` is "not possible now".
pub type Recipe<T> = (u32, fn(&mut Luck, &Hand) -> Option<T>);

fn recipe<T>(weight: u32, recipe: fn(&mut Luck, &Hand) -> Option<T>) -> Recipe<T> {
    (weight, recipe)
}

/// A recipe for games that have a journal, and a model of all that is in it. The twin games do not.
fn with_journal<T>(
    hand: &Hand,
    weight: u32,
    recipe: fn(&mut Luck, &Hand) -> Option<T>,
) -> Vec<Recipe<T>> {
    Vec::from_iter(hand.has_journal.then_some((weight, recipe)))
}

/// Draws one, trying again where a recipe has nothing to work with.
fn draw<T>(recipes: impl Iterator<Item = Recipe<T>>, luck: &mut Luck, hand: &Hand) -> T {
    let recipes = Vec::from_iter(recipes);
    let total: u32 = recipes.iter().map(|(weight, _)| weight).sum();
    loop {
        let mut mark = luck.number(1..=total);
        for (weight, recipe) in &recipes {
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
