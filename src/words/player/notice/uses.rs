//! The notice of uses that lapse and return.

use super::{alert, plain};
use crate::intent::{Own, Privacy};
use crate::rules::facts::UsesTurn;
use crate::rules::model::CharacterId;
use crate::words::message::Message;
use crate::words::player::allies::purses;
use crate::words::text::moment;

pub fn turn(turn: &UsesTurn, to: CharacterId) -> Message {
    let at = moment(turn.at);
    let mut sources = turn.types.iter().flat_map(|(_, held)| held);
    let message = if turn.has_happened {
        plain("Your uses are back")
            .line("The period has ended, and what you had spent has returned.")
    } else if sources.any(|purse| purse.left > 0) {
        alert("Your unspent uses lapse soon").line(format!(
            "What you have not spent lapses on {at}, when all your uses return."
        ))
    } else {
        plain("Your uses return soon").line(format!("They all return on {at}."))
    };
    let lines = turn
        .types
        .iter()
        .map(|(sphere, held)| format!("**{sphere}:** {}", purses(held)));
    message
        .paragraph(lines)
        .main_button("Home", Own::HOME.of(to))
        .button("No reminders", Privacy::Reminders(false))
}
