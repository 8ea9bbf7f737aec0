//! Word of the queue, for a narrator or for a player whose action is sent back.

use super::influence::with_orders_button;
use super::{alert, plain, subject};
use crate::intent::{Desk, Own};
use crate::rules::facts::QueueNotice;
use crate::rules::model::System;
use crate::rules::views::Narrowing;
use crate::words::message::Message;
use crate::words::player::influence;
use crate::words::text::{and, count, moment, quote, rich_quote};

pub(super) fn notice(notice: &QueueNotice) -> Message {
    let cards = Desk::Assignments(Narrowing::default(), None);
    match notice {
        QueueNotice::Appointed {
            spheres,
            waiting,
            held,
        } => {
            let spheres = spheres.as_ref().map_or_else(
                || "everywhere".to_owned(),
                |spheres| format!("in {}", and(spheres)),
            );
            alert("You are a narrator")
                .line(format!(
                    "You write outcomes {spheres}, and go on playing as before."
                ))
                .lines((!held.is_empty()).then(|| {
                    format!(
                        "You get no card in {}, while your character holds anything there.",
                        and(held)
                    )
                }))
                .line(format!(
                    "You have {} to write. They are under **My cards**, in `/home`.",
                    count(*waiting, "card")
                ))
                .main_button("Open my cards", cards)
        }
        QueueNotice::Chased {
            character,
            system,
            left,
            ends,
        } => {
            let (unit, deadline) = match system {
                System::Allies => ("use", "Uses return on"),
                System::Influence => ("action", "Orders lock on"),
            };
            alert("A reminder from the storytellers")
                .line(format!("You have {} left to spend.", count(*left, unit)))
                .lines(ends.map(|ends| format!("{deadline} {}.", moment(ends))))
                .main_button("Home", Own::HOME.of(*character))
        }
        QueueNotice::Receipt {
            character,
            orders,
            requests,
            shares,
        } => {
            let mut receipt = plain("Your orders are filed")
                .line("A storyteller entered these for you. Tell them if any is wrong.");
            for order in orders {
                receipt = receipt
                    .line(influence::order(order))
                    .line(quote(influence::details(order)));
            }
            receipt = receipt.lines(
                shares
                    .iter()
                    .map(|(contact, to)| influence::passed(*contact, to)),
            );
            let asked = requests.iter().map(|asked| {
                format!(
                    "Waiting for a storyteller: {}",
                    super::requests::subject(asked)
                )
            });
            with_orders_button(receipt.lines(asked), *character)
        }
        QueueNotice::Replied => alert("A player has replied")
            .line("It is on the card that you asked about.")
            .main_button("Open my cards", cards),
        QueueNotice::Dismissed => {
            plain("You are no longer a narrator").line("What you wrote stands.")
        }
        QueueNotice::CardsWait(waiting) => alert("Cards wait for you")
            .line(format!("You have {} to write.", count(*waiting, "card")))
            .main_button("Open my cards", cards),
        QueueNotice::SentBack {
            subject: action,
            reason,
            actions,
        } => alert(format!("Sent back: {}", subject(action)))
            .line(rich_quote(reason))
            .line("It has no outcome. You can file it again as another action, or ask for a level.")
            .lines(actions.map(|actions| format!("You get back {}.", count(actions, "action")))),
    }
}
