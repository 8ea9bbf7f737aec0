//! Word of the team's work, for a narrator or for a player whose action is sent back.

use super::{alert, plain, subject};
use crate::intent::TeamIntent;
use crate::rules::facts::TeamNotice;
use crate::rules::views::Narrowing;
use crate::words::message::Message;
use crate::words::text::{and, count, rich_quote};

pub(super) fn team(notice: &TeamNotice) -> Message {
    let cards = TeamIntent::Assignments(Narrowing::default(), None);
    match notice {
        TeamNotice::Appointed { spheres, waiting } => {
            let spheres = spheres
                .as_ref()
                .map_or_else(|| "every sphere".to_owned(), and);
            alert("You are a narrator")
                .line(format!(
                    "You write outcomes in {spheres}, and go on playing as before."
                ))
                .line(format!(
                    "You have {} to write. `/st queue` opens your cards, and so does this button.",
                    count(*waiting, "card")
                ))
                .main_button("Open my cards", cards)
        }
        TeamNotice::Dismissed => {
            plain("You are no longer a narrator").line("What you wrote stands.")
        }
        TeamNotice::CardsWait(waiting) => alert("Cards wait for you")
            .line(format!("You have {} to write.", count(*waiting, "card")))
            .main_button("Open my cards", cards),
        TeamNotice::SentBack {
            subject: action,
            reason,
            actions,
        } => alert(format!("Sent back: {}", subject(action)))
            .line(rich_quote(reason))
            .line("It has no outcome. You can file it again as another action, or ask for a level.")
            .lines(actions.map(|actions| format!("You get back {}.", count(actions, "action")))),
    }
}
