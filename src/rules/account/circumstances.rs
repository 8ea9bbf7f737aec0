//! Noting what it will take to read a ruling's changes, once the game has moved on.

use crate::rules::facts::{Circumstances, ClockReading, Overdue, SpentTotal, Unmasked};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Field, Game, Order, OrderAim, Row, Spend, System, Time};
use crate::rules::rulebook::Close;

pub(super) fn of(before: &Game, ruling: &Ruling) -> Circumstances {
    let game = &ruling.game;
    let mut occasion = Circumstances::default();
    for change in &ruling.changes {
        match change.row() {
            Row::Placement(_) | Row::Attack(_) | Row::Limit(_) => {
                occasion.clock = Some(ClockReading {
                    real: ruling.at,
                    game: game.game_time(ruling.at),
                    paused: game.is_paused(),
                });
            }
            Row::Period(_) if change.after.is_none() => occasion.restored = Some(game.period()),
            Row::Pause(_) => occasion.overdue = overdue(game, ruling.at),
            Row::Spend(spend) => occasion.spent.extend(spent_total(before, game, spend)),
            Row::Order(order) => occasion.unmasked.extend(unmasked(game, order)),
            _ => {}
        }
    }
    occasion
        .spent
        .sort_by_key(|total| (total.character, total.field));
    occasion.spent.dedup();
    occasion
}

/// What the timer will do at once, if the period's end has passed.
fn overdue(game: &Game, now: Time) -> Option<Overdue> {
    let period = game.period();
    if period.returns()? > now {
        return None;
    }
    Some(match (game.system(), game.rulebook().close) {
        (System::Allies, _) => Overdue::Refresh,
        (System::Influence, Close::Automatic) => Overdue::Close(period.month),
        (System::Influence, Close::Storyteller) => Overdue::Lock(period.month),
    })
}

/// A gift's uses are on nobody's sheet, and have no total.
fn spent_total(before: &Game, after: &Game, spend: &Spend) -> Option<SpentTotal> {
    let field = Field::held(spend.sphere, after.settings().home, spend.source.spent()?);
    Some(SpentTotal {
        character: spend.character,
        field,
        from: before.spent(spend.character, spend.sphere, spend.source),
        to: after.spent(spend.character, spend.sphere, spend.source),
    })
}

fn unmasked(game: &Game, order: &Order) -> Option<Unmasked> {
    let (OrderAim::Attack(number) | OrderAim::Follow(number)) = order.aim else {
        return None;
    };
    let contact = game.contacts.get(&(order.character, number))?;
    contact.named.then_some(Unmasked {
        holder: contact.holder,
        contact: number,
        other: contact.other,
    })
}

/// The same, for each order that a close judged.
pub(super) fn of_close<'a>(game: &Game, orders: impl Iterator<Item = &'a Order>) -> Circumstances {
    Circumstances {
        unmasked: orders.filter_map(|order| unmasked(game, order)).collect(),
        ..Circumstances::default()
    }
}
