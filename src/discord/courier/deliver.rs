//! One try at the letter at the head of a lane, and what follows from how it went.

use std::time::Instant;

use serenity::all::{CreateActionRow, CreateAllowedMentions, CreateMessage, GuildId, Nonce};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::{Courier, Next, SendError};
use crate::discord::layout;
use crate::store::Stored;
use crate::store::outbox::{Lane, Outgoing, Receipt};
use crate::store::people::Person;
use crate::words::message::Message;

/// How far a lane has got, so that a retry repeats as little as it can.
pub(super) struct Progress {
    /// When the lane was woken.
    pub began: Instant,
    /// What came of opening the lane's DM channel, if that has just been tried.
    pub opening: Option<Result<(), SendError>>,
    pub letter: LetterProgress,
}

#[derive(Default)]
pub(super) struct LetterProgress {
    id: Option<i64>,
    /// The buttons of the next part, once they have been stored.
    pub rows: Option<Vec<CreateActionRow>>,
    /// It is done with, and only the outbox has yet to be told.
    receipt: Option<(Receipt, TaskTrackerToken)>,
}

impl Progress {
    pub fn new() -> Self {
        Self {
            began: Instant::now(),
            opening: None,
            letter: LetterProgress::default(),
        }
    }

    pub fn is_between_letters(&self) -> bool {
        self.letter.id.is_none()
    }

    pub fn owes_receipt(&self) -> bool {
        self.letter.receipt.is_some()
    }
}

/// How one try at a letter went.
pub(super) enum Attempted {
    Finished(Receipt),
    NoChannel(Person),
    Failed(SendError),
}

impl Courier {
    pub(super) async fn try_next(&self, lane: Lane, progress: &mut Progress) -> Stored<Next> {
        let store = &self.store;
        let Some(letter) = store.next_letter(lane).await? else {
            return Ok(Next::Rest);
        };
        if progress.letter.id != Some(letter.id) {
            progress.letter = LetterProgress {
                id: Some(letter.id),
                ..LetterProgress::default()
            };
        }
        let attempted = match (&progress.letter.receipt, lane) {
            (Some((receipt, _)), _) => Attempted::Finished(*receipt),
            (None, Lane::Person(person)) => self.send_dm(person, &letter, progress).await?,
            (None, Lane::News(_)) => self.send_news(&letter).await?,
            (None, Lane::Log(_)) => self.send_post(&letter, progress).await?,
        };
        let receipt = match attempted {
            Attempted::Finished(receipt) => receipt,
            Attempted::NoChannel(person) => return Ok(Next::Open(person)),
            Attempted::Failed(failure) => match self.after_failure(lane, &letter, failure).await? {
                Some(next) => return Ok(next),
                None => Receipt::Dropped,
            },
        };
        progress.letter.receipt = Some((receipt, self.unfiled.token()));
        store.file_receipt(&letter, receipt).await?;
        progress.letter = LetterProgress::default();
        Ok(
            if letter.is_last && !matches!(receipt, Receipt::Part { is_last: false, .. }) {
                Next::Rest
            } else {
                Next::Letter
            },
        )
    }

    /// What the lane does next, or `None` if the letter is given up.
    async fn after_failure(
        &self,
        lane: Lane,
        letter: &Outgoing,
        failure: SendError,
    ) -> Stored<Option<Next>> {
        Ok(match (failure, lane) {
            (SendError::OutOfReach, _) => Some(Next::Rest),
            (SendError::HeldBack(code), Lane::Person(_)) => {
                tracing::warn!(
                    code,
                    "Discord is holding back the bot's DMs; they will be sent later"
                );
                self.dms.cool_down();
                Some(Next::Letter)
            }
            // In a channel it may be about that one server.
            (SendError::HeldBack(_) | SendError::Passing(_), _) => {
                tracing::warn!(?failure, "a message was not taken, and will be sent again");
                Some(Next::Retry)
            }
            _ => {
                tracing::warn!(
                    ?failure,
                    "a message was refused for good, and stays in the inbox or the audit"
                );
                self.store
                    .note_refusal(letter.chronicle, self.referee.clock.time())
                    .await?;
                None
            }
        })
    }

    /// The nonce makes Discord drop a repeat, for a few minutes.
    pub(super) fn compose(
        &self,
        server: Option<GuildId>,
        message: &Message,
        rows: Vec<CreateActionRow>,
        nonce: String,
    ) -> CreateMessage {
        let rendered = layout::render(message, &self.registry.ids(server));
        CreateMessage::new()
            .content(rendered.content)
            .embed(rendered.embed)
            .components(rows)
            .files(rendered.files)
            .allowed_mentions(CreateAllowedMentions::new())
            .nonce(Nonce::String(nonce))
            .enforce_nonce(true)
    }
}
