//! The team's work, as the log and the audit tell it.

use super::amendment::petition;
use crate::rules::facts::TeamHeadline;
use crate::rules::ledger::Ruling;
use crate::rules::limits::DETAILS;
use crate::rules::model::{Kind, Names, Narrator, Row};
use crate::words::message::Post;
use crate::words::player::forms::{Input, Questions};
use crate::words::text::{and, count, person, some_of};

pub(super) fn title(headline: &TeamHeadline) -> String {
    match headline {
        TeamHeadline::Appointed(narrator) => format!("Narrator: {}", person(*narrator)),
        TeamHeadline::Dismissed(narrator) => format!("No longer a narrator: {}", person(*narrator)),
        TeamHeadline::Chased(players) => format!("Reminded: {}", count(*players, "character")),
        TeamHeadline::FiledMany { orders, characters } => format!(
            "Filed: {} for {}",
            count(*orders, "order"),
            count(*characters, "character")
        ),
        TeamHeadline::Taken(card) => format!("Taken: {}", petition(card)),
        TeamHeadline::PutBack(card) => format!("Put back: {}", petition(card)),
        TeamHeadline::SentBack(card) => format!("Sent back: {}", petition(card)),
        TeamHeadline::AnsweredMany {
            narrated: 0,
            routine,
            ..
        } => format!("Routine: {}", count(*routine, "outcome")),
        TeamHeadline::AnsweredMany {
            narrated, routine, ..
        } => format!("Written: {}", count(narrated + routine, "outcome")),
    }
}

/// What a title leaves out.
pub(super) fn summary(headline: &TeamHeadline) -> Option<String> {
    match headline {
        TeamHeadline::Appointed(_) => Some(
            "They are never given what is secret, what is by or names their own character or a \
             hidden NPC, or anything in a sphere where their character has a holding."
                .into(),
        ),
        TeamHeadline::SentBack(_) => Some("It gets no outcome, and is refunded.".into()),
        TeamHeadline::AnsweredMany { left, .. } if !left.is_empty() => Some(format!(
            "⚠️ Left alone, as answered meanwhile or not that character's: {} ({}).",
            count(left.len(), "card"),
            some_of(left.iter().map(|card| card.0), 30)
        )),
        _ => None,
    }
}

/// What a narrator writes.
pub(super) fn remit(narrator: &Narrator, names: Names) -> String {
    let spheres = match &narrator.spheres {
        Some(spheres) => and(spheres.iter().map(|sphere| names.sphere(*sphere))),
        None => "every sphere".into(),
    };
    format!("{} writes outcomes in {spheres}.", person(narrator.person))
}

/// Taking a card or putting it back posts nothing new: it marks the card that is in the log.
pub(super) fn take_stamp(ruling: &Ruling) -> Option<Post> {
    let [change] = &ruling.off_record[..] else {
        return None;
    };
    let (Row::Take(take), Kind::Talk) = (change.row(), ruling.kind) else {
        return None;
    };
    let card = ruling.game.requests.get(&take.request)?;
    let line = match ruling.game.taker(card.id) {
        Some(taker) => format!("✍️ Taken by {}.", person(taker)),
        None => "Open again.".into(),
    };
    Some(Post::Stamp {
        request: card.id,
        line,
        buttons: super::card::buttons(card, None),
    })
}

/// The form behind Send back.
pub fn send_back() -> Questions {
    let why = Input::required("Why is it sent back?", DETAILS);
    Questions {
        title: "Send back",
        inputs: vec![why.hint("The player reads this, and gets back what they paid")],
    }
}
