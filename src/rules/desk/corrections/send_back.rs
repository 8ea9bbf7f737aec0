//! Sending back a move that was filed under too small a name.

use crate::rules::desk::give_reason;
use crate::rules::facts::{Notice, QueueHeadline, QueueNotice};
use crate::rules::model::{Aid, Kind, Order, OrderState, RequestId, Scene, Verdict};
use crate::rules::requests::request_line;
use crate::rules::{History, Ledger, Refusal, Refused, limits};

/// What was paid comes back, and there is no outcome. What others noticed stays noticed.
pub fn send_back(ledger: &mut Ledger, id: RequestId, reason: &str, history: &History) -> Refused {
    let card = ledger.before.open_request(id)?;
    let scene = card.scene().ok_or(Refusal::WrongAnswer)?;
    let reason = limits::required(reason, limits::DETAILS)?;
    let order = scene.order().and_then(|key| ledger.before.orders.get(&key));
    let notice = QueueNotice::SentBack {
        subject: ledger.subject(card),
        reason: reason.clone(),
        actions: order.map(|order| order.price),
    };
    ledger.tell(card.audience(), Notice::Team(notice));
    match (scene, order) {
        (_, Some(order)) => give_actions_back(ledger, order),
        (Scene::Deed(entry), _) => match super::refund(ledger, entry, history) {
            // It was paid by a gift, or has been refunded already.
            Err(Refusal::NothingToGiveBack) => {}
            other => other?,
        },
        _ => return Err(Refusal::NothingToGiveBack),
    }
    ledger.settle(card, Verdict::Declined);
    give_reason(ledger, &reason);
    let headline = QueueHeadline::SentBack(request_line(card, ledger.names()));
    ledger.file_under(Kind::Decision);
    ledger.title(headline);
    Ok(())
}

/// An order of the cycle in play is withdrawn. The actions of an earlier one come back as aid.
fn give_actions_back(ledger: &mut Ledger, order: &Order) {
    ledger.within(order.sphere);
    let period = ledger.period().number;
    if order.period == period {
        return ledger.put(Order {
            state: OrderState::Withdrawn,
            ..order.clone()
        });
    }
    let id = ledger.new_id();
    ledger.put(Aid {
        character: order.character,
        id,
        period,
        sphere: order.sphere,
        city: order.city,
        actions: order.price,
    });
}
