//! Notices on their way: into inboxes as facts, and out to their readers as words.

use super::Referee;
use crate::rules::facts::{Audience, Delivery, Notice};
use crate::rules::ledger::Ruling;
use crate::rules::model::Names;
use crate::store::Stored;
use crate::store::commit::Kept;
use crate::store::outbox::{Content, Outgoing};
use crate::words::message::{Message, Post};
use crate::words::player::notice::notice;

/// What a ruling puts into inboxes, and sends by DM.
pub(super) fn for_inboxes(ruling: &Ruling) -> Vec<Kept<'_>> {
    let mut kept = Vec::new();
    for dispatch in &ruling.dispatches {
        if dispatch.delivery == Delivery::Reply {
            continue;
        }
        let reader = match dispatch.to {
            Audience::Character(character) => ruling.game.character(character).player,
            Audience::Person(person) => Some(person),
        };
        let is_own_reply = reader.is_none() || reader == ruling.caller.person;
        kept.push(Kept {
            to: dispatch.to,
            notice: &dispatch.notice,
            read: dispatch.delivery == Delivery::ReplyAndMail && is_own_reply,
            reader,
        });
    }
    kept
}

/// A notice in words, under the name of the character that it is for.
pub(super) fn worded(what: &Notice, to: Audience, names: Names) -> Message {
    let message = notice(what, to);
    match to {
        Audience::Character(character) if message.about.is_empty() => {
            message.about(&names.character(character))
        }
        _ => message,
    }
}

impl Referee {
    /// The DMs that a letter makes: one, or several if it is long.
    pub async fn dms_of(&self, letter: &Outgoing) -> Stored<Vec<Message>> {
        Ok(match &letter.content {
            Content::Notice(to, notice) => {
                let game = self.glance(Some(letter.chronicle)).await?;
                worded(notice, *to, game.names_at(letter.entry)).split()
            }
            Content::Post(Post::Message(message)) => vec![message.clone()],
            Content::Post(_) => Vec::new(),
        })
    }
}
