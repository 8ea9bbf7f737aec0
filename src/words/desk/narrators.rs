//! Narrators and the sharing of the queue, as the log and the audit tell it.

use super::amendment::request_line;
use crate::intent::Via;
use crate::rules::facts::QueueHeadline;
use crate::rules::ledger::Ruling;
use crate::rules::model::{Kind, Names, Narrator, Row};
use crate::words::message::Post;
use crate::words::text::{and, count, person, some_of};

pub(super) fn title(headline: &QueueHeadline) -> String {
    match headline {
        QueueHeadline::Appointed(narrator) => format!("Narrator: {}", person(*narrator)),
        QueueHeadline::Dismissed(narrator) => {
            format!("No longer a narrator: {}", person(*narrator))
        }
        QueueHeadline::Chased(players) => format!("Reminded: {}", count(*players, "character")),
        QueueHeadline::FiledMany { orders, characters } => format!(
            "Filed: {} for {}",
            count(*orders, "order"),
            count(*characters, "character")
        ),
        QueueHeadline::Taken(card) => format!("Taken: {}", request_line(card)),
        QueueHeadline::PutBack(card) => format!("Put back: {}", request_line(card)),
        QueueHeadline::SentBack(card) => format!("Sent back: {}", request_line(card)),
        QueueHeadline::AnsweredMany {
            narrated: 0,
            routine,
            ..
        } => format!("Routine: {}", count(*routine, "outcome")),
        QueueHeadline::AnsweredMany {
            narrated, routine, ..
        } => format!("Written: {}", count(narrated + routine, "outcome")),
    }
}

/// What a title leaves out.
pub(super) fn summary(headline: &QueueHeadline) -> Option<String> {
    match headline {
        QueueHeadline::Appointed(_) => Some(
            "They are never given what is secret, what is by or names their own character or a \
             hidden NPC, or anything in a Type or category that their character holds."
                .into(),
        ),
        QueueHeadline::SentBack(_) => Some("It gets no outcome, and is refunded.".into()),
        QueueHeadline::AnsweredMany { left, .. } if !left.is_empty() => Some(format!(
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
        Some(spheres) => format!(
            "in {}",
            and(spheres.iter().map(|sphere| names.sphere(*sphere)))
        ),
        None => "everywhere".into(),
    };
    format!("{} writes outcomes {spheres}.", person(narrator.person))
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
        buttons: super::card::buttons(card, Via::Alone),
    })
}
