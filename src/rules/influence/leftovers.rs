//! I4, under `unused: kept`: actions that outlast their cycle.

use std::collections::BTreeMap;

use crate::rules::ledger::Ledger;
use crate::rules::model::{Leftover, Order};
use crate::rules::rulebook::Unused;

/// What is left of a cycle's own actions can be spent in the next, first, and then lapses. It is
/// counted at the levels held before the close, and a void order has spent nothing.
pub(super) fn keep(ledger: &mut Ledger, legal: &[&Order]) {
    let game = ledger.before;
    let numbers = &game.rulebook().influence;
    if numbers.unused == Unused::Lost {
        return;
    }
    let mut spent = BTreeMap::<_, u32>::new();
    for order in legal {
        *spent.entry((order.character, order.place())).or_default() += order.own();
    }
    for ((place, level), holders) in game.ladder() {
        for character in holders {
            let spent = spent.get(&(character, place)).copied().unwrap_or(0);
            let own_spent = spent.saturating_sub(game.kept_actions(character, place));
            let actions = numbers.actions_at(level).saturating_sub(own_spent);
            if actions > 0 && ledger.level(character, place) > 0 {
                ledger.put(Leftover {
                    period: ledger.period().number,
                    character,
                    sphere: place.sphere,
                    city: place.city,
                    actions,
                });
            }
        }
    }
}
