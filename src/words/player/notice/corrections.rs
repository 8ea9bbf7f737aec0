//! What a player is told when a storyteller mends their affairs.

use super::alert;
use super::influence::with_orders_button;
use crate::intent::{Draft, Own, Tap};
use crate::rules::facts::{AimView, CorrectionNotice, OrderFinding, OrderView};
use crate::rules::model::CharacterId;
use crate::words::message::{Message, Tone};
use crate::words::player::{allies, influence};
use crate::words::text::{and, count, moment, quote};

pub fn notice(notice: &CorrectionNotice, to: CharacterId) -> Message {
    match notice {
        CorrectionNotice::Order { order, finding } => new_result(order, finding, to),
        CorrectionNotice::Attack { place, from, to, growth, .. } => {
            let (title, ruling) = if to < from || growth.is_some_and(|(was, is)| is < was) { ("was Attacked", "got through") } else { ("held after all", "failed") };
            alert(format!("{place} {title}")).line(format!("A storyteller has ruled that an Attack on it {ruling}. It goes from {from} to **{to}**.")).lines(growth.map(|(was, is)| format!("Its Growth goes from {was} to **{is}**.")))
        }
        CorrectionNotice::ContactWithdrawn { number } => {
            alert(format!("Contact {number} is withdrawn"))
                .line("A storyteller has ruled that the meeting behind it never happened.")
        }
        CorrectionNotice::Refunded {
            sphere,
            uses,
            lapses,
        } => {
            let uses = count(*uses, &format!("{sphere} use"));
            let until = match lapses {
                Some(lapses) => moment(*lapses),
                None => "uses next return".into(),
            };
            alert(format!("Given back: {uses}"))
                .line(format!(
                    "A storyteller has given you back {uses}, to spend until {until}."
                ))
                .main_button("Home", Own::HOME.of(to))
        }
        CorrectionNotice::DefenseRolledAgain { sphere, roll, attackers } => {
            let caught = format!("Your Defend caught them out: it was **{}**.", and(attackers));
            alert(format!("Rolled again: Defense of {sphere}"))
                .line("A storyteller has had both sides roll again.")
                .lines((!attackers.is_empty()).then_some(caught))
                .paragraph([super::allies::own_roll(roll)])
        }
        CorrectionNotice::OrdersSetAside(orders) => alert("Your later orders are kept").line(format!("The last close is to be made again. What you filed since, {}, returns to your sheet after it.", count(*orders, "order"))),
        CorrectionNotice::NoLongerFits(order) => with_orders_button(
            alert(format!("Void: {}", influence::order(order))).line("The last close was corrected, and this order no longer fits. Its actions are yours again."),
            to,
        ),
        CorrectionNotice::Reopened { locks } => {
            let message = alert("Orders are open again")
                .line("You can file and withdraw again. The orders that you had filed stand, and any report that you had of them does not.")
                .lines(locks.map(|locks| format!("They lock on {}.", moment(locks))));
            with_orders_button(message, to)
        }
    }
}

fn new_result(order: &OrderView, finding: &OrderFinding, to: CharacterId) -> Message {
    let (tone, word) = match finding {
        _ if finding.is_success() => (Tone::Success, "Success"),
        OrderFinding::Blocked => (Tone::Blocked, "Blocked"),
        _ => (Tone::Failure, "Failure"),
    };
    let message = Message::new(tone, format!("{word}: {}", influence::order(order)))
        .line(allies::OVERRULED)
        .line(quote(influence::details(order)));
    match (&order.aim, finding) {
        (AimView::Act { .. }, OrderFinding::Success) => {
            message.line("A storyteller will write what comes of it.")
        }
        (AimView::Attack { .. }, OrderFinding::Success) => message.line("Your Attack got through."),
        (AimView::Trace(contact), _) if finding.is_success() => message
            .line(super::influence::traced(finding))
            .main_button("Attack", Draft::pursuing(Tap::Attack, *contact).open(to)),
        _ => message,
    }
}
