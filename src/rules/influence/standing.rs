//! I5: changing a sealed order, and keeping one from month to month.

use super::sheet::{file, filed_again, strike};
use crate::rules::facts::{Notice, OrderView, Refusal, Refused, ensure};
use crate::rules::influence::filing::Filing;
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Game, Kind, Order, OrderAim, OrderState};

impl Game {
    /// I5: a sealed order can be changed. An assist waits on its request, and an offer off the
    /// list was good for one filing.
    pub fn can_change(&self, order: &Order) -> bool {
        let is_listed = order
            .aim
            .action()
            .is_none_or(|action| self.action(action).listed);
        let is_assist = matches!(order.aim, OrderAim::Assist(_));
        order.state == OrderState::Sealed && is_listed && !is_assist
    }

    /// I5: so can it be kept, unless it is a Trace or an Attack, which is done once.
    pub fn can_keep(&self, order: &Order) -> bool {
        self.can_change(order) && !matches!(order.aim, OrderAim::Trace(_) | OrderAim::Attack(_))
    }
}

/// I5: a change withdraws the old order and files the new one, both or neither.
pub fn replace(
    ledger: &mut Ledger,
    character: CharacterId,
    number: u32,
    filing: &Filing,
) -> Refused {
    ledger.month_is_open(ledger.caller, ledger.now)?;
    let old = ledger.find_order(character, number)?;
    ensure(ledger.can_change(&old), Refusal::CannotWithdraw)?;
    strike(ledger, &old);

    let drafted = ledger.draft_order(ledger.caller, character, filing, ledger.now)?;
    file(ledger, character, filing)?;
    let new = ledger.find_order(character, drafted.number)?;
    if old.standing && ledger.can_keep(&new) {
        ledger.put(Order {
            standing: true,
            ..new
        });
    }
    Ok(())
}

/// I5: an order that is kept is filed again at each close, until its owner stops or withdraws it.
pub fn keep(ledger: &mut Ledger, character: CharacterId, number: u32, standing: bool) -> Refused {
    ledger.month_is_open(ledger.caller, ledger.now)?;
    let order = ledger.find_order(character, number)?;
    ensure(!standing || ledger.can_keep(&order), Refusal::Gone)?;
    let order = Order { standing, ..order };
    ledger.file_under(Kind::Order);
    ledger.within(order.sphere);
    ledger.put(order.clone());
    ledger.acknowledge(character, Notice::Kept(ledger.order_view(&order)));
    Ok(())
}

/// Files each kept order in the month that has just opened, if it still fits.
pub(super) fn file_again(ledger: &mut Ledger) {
    let game = ledger.before;
    for character in game
        .characters
        .all()
        .filter(|character| !character.is_retired())
    {
        // C3: a close that is made again finds its earlier copies there, whatever became of them.
        let copies = Vec::from_iter(
            ledger
                .orders
                .of((character.id, ledger.period().number))
                .cloned(),
        );
        for old in game.orders_of(character.id).filter(|order| order.standing) {
            if copies.iter().any(|copy| copy.has_subject_of(old)) {
                continue;
            }
            if let Ok(order) = filed_again(ledger, old) {
                ledger.put(Order {
                    standing: true,
                    ..order
                });
            }
        }
    }
}

/// A character's kept orders that the close could not file again.
pub(super) fn dropped(ledger: &Ledger, character: CharacterId) -> Vec<OrderView> {
    let game = ledger.before;
    game.orders_of(character)
        .filter(|old| {
            old.standing
                && !ledger
                    .orders
                    .of((character, ledger.period().number))
                    .any(|new| new.has_subject_of(old))
        })
        .map(|old| game.order_view(old))
        .collect()
}
