//! Telling everyone of a change to the calendar or the rules.

use crate::rules::facts::{Bulletin, Event, Notice};
use crate::rules::ledger::Ledger;
use crate::rules::model::Order;

/// Tells every player.
pub(super) fn announce(ledger: &mut Ledger, bulletin: Bulletin) {
    announce_with(ledger, bulletin, &[]);
}

/// Tells every player, and each one which of these orders are theirs.
pub(super) fn announce_with(ledger: &mut Ledger, bulletin: Bulletin, unfit: &[Order]) {
    for character in ledger.before.characters.all() {
        if character.player.is_none() || character.is_retired() {
            continue;
        }
        let own = unfit.iter().filter(|order| order.character == character.id);
        let notice = Notice::Bulletin {
            bulletin: bulletin.clone(),
            unfit: own.map(|order| ledger.order_view(order)).collect(),
        };
        ledger.tell(character.id, notice);
    }
    ledger.note(Event::Announced(bulletin));
}
