//! C4: sending back a move that was filed under too small a name.

use crate::rules::desk::give_reason;
use crate::rules::facts::{
    History, Notice, Override, QueueHeadline, QueueNotice, Refusal, Refused,
};
use crate::rules::influence::sheet;
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Aid, Game, Kind, Order, OrderState, RequestId, Scene, Verdict};
use crate::rules::requests::request_line;

/// What was paid comes back, and there is no outcome. What others noticed stays noticed.
///
/// Across a refresh or a close only the action's cost comes back, so that spare uses cannot be
/// carried over.
pub fn send_back(ledger: &mut Ledger, id: RequestId, reason: &str, history: &History) -> Refused {
    let game = ledger.before;
    let card = game.card_in_play(id)?;
    let scene = card.scene().ok_or(Refusal::WrongAnswer)?;
    let action = card.matter.action().ok_or(Refusal::WrongAnswer)?;
    let cost = game.action(action).level;
    let reason = limits::required(reason, limits::DETAILS)?;
    let order = scene.order().and_then(|key| game.orders.get(&key));
    let actions = order.map(|order| actions_returned(game, order, cost));
    let notice = QueueNotice::SentBack {
        subject: ledger.subject(card),
        reason: reason.clone(),
        actions,
    };
    ledger.tell(card.audience(), Notice::Team(notice));
    match (scene, order.zip(actions)) {
        (_, Some((order, actions))) => void(ledger, order, actions),
        (Scene::Deed(entry), _) => match super::refund_up_to(ledger, entry, cost, history) {
            // It has been refunded already.
            Err(Refusal::NothingToGiveBack) => {}
            other => other?,
        },
        _ => return Err(Refusal::NothingToGiveBack),
    }
    // An earlier refund now stands for this one.
    for refund in game
        .refunds
        .all()
        .filter(|refund| Some(refund.entry) == scene.deed())
    {
        ledger.rely(refund);
    }
    ledger.settle(card, Verdict::Declined);
    give_reason(ledger, &reason);
    let headline = QueueHeadline::SentBack(request_line(card, ledger.names()));
    ledger.file_under(Kind::Decision);
    ledger.title(headline);
    Ok(())
}

/// Boost and Conceal did their work at the close.
fn actions_returned(game: &Game, order: &Order, level: u32) -> u32 {
    if order.period == game.period().number {
        return order.price;
    }
    let cost = level * game.distance(order.city, order.venue).rate;
    cost.min(order.price)
}

/// The order is void, and is no longer kept. The actions of an earlier cycle come back as aid.
fn void(ledger: &mut Ledger, order: &Order, actions: u32) {
    ledger.within(order.sphere);
    let period = ledger.period().number;
    if order.period == period {
        return sheet::strike(ledger, order);
    }
    ledger.put(Order {
        state: OrderState::SentBack,
        standing: false,
        ..order.clone()
    });
    let id = ledger.new_id();
    ledger.put(Aid {
        character: order.character,
        id,
        period,
        sphere: order.sphere,
        city: order.city,
        actions,
    });

    let game = ledger.before;
    let is_copy = |new: &&Order| {
        new.standing
            && new.state == OrderState::Sealed
            && new.aim == order.aim
            && new.has_subject_of(order)
    };
    if let Some(copy) = game.orders_of(order.character).find(is_copy) {
        sheet::strike(ledger, copy);
        let struck = Override::Struck(game.order_view(copy));
        ledger.tell(order.character, Notice::Overridden(struck));
    }
}
