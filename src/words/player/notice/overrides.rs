//! Notices of what a storyteller did, or undid, to a character's affairs.

use itertools::Itertools;

use super::alert;
use crate::rules::facts::{OrderView, Override};
use crate::rules::model::{Name, Time};
use crate::words::message::Message;
use crate::words::player::{allies, influence};
use crate::words::text::moment;

const WHERE_YOU_STAND: &str = "`/home` shows where you stand now.";

pub fn overridden(what: &Override) -> Message {
    match what {
        Override::Placed { what, until } => alert(format!("Granted: {what}")).line(format!(
            "A storyteller placed it for you, free. It ends {}.",
            moment(*until)
        )),
        Override::Ended { what } => {
            alert(format!("Ended: {what}")).line("A storyteller has ended it.")
        }
        Override::Ordered(order) => alert(format!("Granted: {}", influence::order(order)))
            .line("A storyteller added it to your orders, free."),
        Override::Struck(order) => alert(format!("Struck: {}", influence::order(order)))
            .line("A storyteller took it off your orders, and its actions are yours again."),
        Override::Reversed {
            sphere,
            lost,
            locked_until,
        } => reversed(sphere, *lost, *locked_until),
        Override::Lifted { sphere } => alert(format!("Your waits in {sphere} are over"))
            .line("A storyteller lets you Attack or buy there again."),
        Override::Modifier { dice, sphere } => {
            alert(allies::modifier(*dice, "your", sphere.as_ref()))
                .line("From a storyteller, for one roll.")
        }
    }
}

fn reversed(sphere: &Name, lost: bool, locked_until: Option<Time>) -> Message {
    let result = if lost {
        "got through, and you lose a dot"
    } else {
        "failed, and you have your dot back"
    };
    let mut ruling = format!("A storyteller has ruled that the Attack {result}.");
    if let Some(until) = locked_until {
        ruling += &format!(" You can buy back in after {}.", moment(until));
    }
    alert(format!("Changed: Defense of {sphere}")).line(ruling)
}

pub fn taken_back(titles: impl Iterator<Item = String>) -> Message {
    alert("A storyteller has undone something")
        .line("This no longer holds:")
        .lines(titles.unique().map(|title| format!("- {title}")))
        .line(WHERE_YOU_STAND)
}

pub fn put_back() -> Message {
    alert("What was undone holds again").line(WHERE_YOU_STAND)
}

pub fn reordered(gone: &[OrderView], back: &[OrderView]) -> Message {
    alert("A storyteller changed your orders")
        .section("Taken off your sheet", gone.iter().map(influence::order))
        .section("Now on your sheet", back.iter().map(influence::numbered))
}
