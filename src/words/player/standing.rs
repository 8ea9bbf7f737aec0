//! Picking an order to change, or to keep from month to month.

use super::home::page_of;
use super::influence;
use crate::intent::{Draft, Own};
use crate::rules::play::{Condition, Play};
use crate::rules::views::Dossier;
use crate::words::message::{Choice, Message};
use crate::words::text::label;

/// The ways from the order sheet to both screens, where they would have something to offer.
pub(super) fn buttons(message: Message, dossier: &Dossier) -> Message {
    let character = dossier.character();
    let can_change = dossier.changeable_orders().next().is_some();
    message
        .when(can_change, |message| {
            message.button("Change an order", Own::ChangeOrder.of(character))
        })
        .when(!dossier.keepable_orders().is_empty(), |message| {
            message.button("Keep an order", Own::KeepOrder.of(character))
        })
}

pub fn change(dossier: &Dossier) -> Message {
    let character = dossier.character();
    let choices = dossier.changeable_orders().filter_map(|(order, view)| {
        let draft = Draft::changing(order, view.book)?;
        let what = label(&influence::order(&view));
        Some(Choice::new(
            format!("Change order {}", view.number),
            what,
            draft.open(character),
        ))
    });
    let message = page_of(dossier, "Change an order")
        .line("The old order stands until you confirm the new one.");
    message
        .menu("Choose…", choices)
        .button("Orders", Own::Orders { page: 0 }.of(dossier.character()))
}

pub fn keep(dossier: &Dossier) -> Message {
    let this_month = Condition::Month(dossier.public.period().number);
    let choices = dossier.keepable_orders().into_iter().map(|view| {
        let verb = if view.standing {
            "Stop keeping"
        } else {
            "Keep"
        };
        let play = Play::Keep {
            order: view.number,
            standing: !view.standing,
        };
        Choice::new(
            format!("{verb} order {}", view.number),
            label(&influence::order(&view)),
            play.only_while(this_month).by(dossier.character()),
        )
    });
    let message = page_of(dossier, "Keep an order").line(format!(
        "A kept order is filed again each {}, details and all, for as long as it fits.",
        dossier.public.rulebook().cycle_word()
    ));
    message
        .menu("Choose…", choices)
        .button("Orders", Own::Orders { page: 0 }.of(dossier.character()))
}
