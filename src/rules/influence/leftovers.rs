//! I4: what one cycle's spending means for the next, under `unused: kept` or `budget: monthly`.

use std::collections::BTreeMap;

use crate::rules::ledger::Ledger;
use crate::rules::model::{Leftover, Order};
use crate::rules::rulebook::{Budgeting, Unused};

/// It is counted at the levels held before the close, and a void order has spent nothing.
pub(super) fn keep(ledger: &mut Ledger, legal: &[&Order]) {
    let game = ledger.before;
    let numbers = &game.rulebook().influence;
    let shares_budget = numbers.budget == Budgeting::Monthly
        && ledger.period().calendar_month() <= game.period().calendar_month();
    if numbers.unused == Unused::Lost && !shares_budget {
        return;
    }
    let mut ordered = BTreeMap::<_, u32>::new();
    for order in legal {
        *ordered.entry((order.character, order.place())).or_default() += order.own();
    }
    for character in game.characters.all().map(|character| character.id) {
        for place in game.influences(character) {
            let kept = game.kept_actions(character, place);
            let spent = game.spent_earlier(character, place)
                + ordered.get(&(character, place)).unwrap_or(&0);
            let (actions, spent) = if shares_budget {
                (kept, spent)
            } else if ledger.level(character, place) > 0 {
                // What is kept is spent first, and then lapses.
                let own = numbers.actions_at(game.level(character, place));
                (own.saturating_sub(spent.saturating_sub(kept)), 0)
            } else {
                continue;
            };
            if actions + spent > 0 {
                ledger.put(Leftover {
                    period: ledger.period().number,
                    character,
                    sphere: place.sphere,
                    city: place.city,
                    actions,
                    spent,
                });
            }
        }
    }
}
