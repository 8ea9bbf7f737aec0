//! Sending one letter: a DM, or a post for the log.

use serenity::all::{
    ChannelId, CreateActionRow, CreateAllowedMentions, CreateMessage, EditMessage, GuildId,
    MessageId, Nonce, UserId,
};

use super::{Courier, Next, SendError};
use crate::discord::buttons::{Holder, card_rows};
use crate::discord::{layout, survey};
use crate::referee::lock;
use crate::rules::facts::Mail;
use crate::rules::model::{Game, PersonId};
use crate::store::outbox::{Content, Lane, Outgoing, Receipt};
use crate::store::people::Person;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup;
use crate::words::message::{Message, Post};
use crate::words::player::inbox;

/// How far the letter at the head of a lane has got, so that a retry repeats as little as it can.
#[derive(Default)]
pub(super) struct Progress {
    letter: i64,
    /// How many parts of a long DM have gone.
    parts_sent: usize,
    rows: Option<Vec<CreateActionRow>>,
    sent: Option<Receipt>,
}

type Tried = Result<Receipt, SendError>;

fn compose(message: &Message, rows: Vec<CreateActionRow>, nonce: &str) -> CreateMessage {
    let post = CreateMessage::new()
        .embed(layout::embed(message))
        .components(rows)
        .files(layout::files(message));
    post.allowed_mentions(CreateAllowedMentions::new())
        .nonce(Nonce::String(nonce.into()))
        .enforce_nonce(true)
}

impl Courier {
    pub(super) async fn try_next(&self, lane: Lane, progress: &mut Progress) -> Stored<Next> {
        let _hand = self.hands.acquire().await;
        let Some(letter) = self.referee.store.next_letter(lane).await? else {
            return Ok(Next::Rest);
        };
        if progress.letter != letter.id {
            *progress = Progress {
                letter: letter.id,
                ..Progress::default()
            };
        }
        let tried = match (progress.sent, lane) {
            (Some(receipt), _) => Ok(receipt),
            (_, Lane::Person(person)) => self.send_dm(person, &letter, progress).await?,
            (_, Lane::Log(chronicle)) => match self.open_log(chronicle, letter.server).await? {
                Some(game) => self.post(&game, &letter).await?,
                None => Err(SendError::OutOfReach),
            },
        };
        let receipt = match tried {
            Ok(receipt) => receipt,
            Err(SendError::OutOfReach) => return Ok(Next::Rest),
            Err(SendError::Passing(status)) => {
                tracing::warn!(?status, "a message was not taken, and will be sent again");
                return Ok(Next::Retry);
            }
            Err(failure) => {
                tracing::warn!(
                    "a message was refused for good, and stays in the inbox or the audit: {failure:?}"
                );
                Receipt::Dropped
            }
        };
        progress.sent = Some(receipt);
        self.referee.store.finish_letter(&letter, receipt).await?;
        Ok(if letter.is_last {
            Next::Rest
        } else {
            Next::Letter
        })
    }

    /// Sends each part of a letter that has not yet gone.
    async fn send_dm(
        &self,
        to: PersonId,
        letter: &Outgoing,
        progress: &mut Progress,
    ) -> Stored<Tried> {
        let person = self.referee.store.people(&[to]).await?.pop();
        let Some(mut person) = person.filter(|person| person.mail != Mail::Off) else {
            return Ok(Ok(Receipt::Dropped));
        };
        let mut parts = self.referee.dms_of(letter).await?;
        let mut receipt = Receipt::Read;
        if person.mail == Mail::Knock {
            if self.referee.store.is_read(letter).await? {
                return Ok(Ok(Receipt::Dropped));
            }
            parts = Vec::from_iter(parts.first().map(|first| inbox::knock(&first.about)));
            receipt = Receipt::Dropped;
        }
        for message in parts.into_iter().skip(progress.parts_sent) {
            match self
                .send_part(&mut person, letter, message, progress)
                .await?
            {
                Ok(Receipt::Read) => {}
                unsent => return Ok(unsent),
            }
        }
        Ok(Ok(receipt))
    }

    async fn send_part(
        &self,
        person: &mut Person,
        letter: &Outgoing,
        mut message: Message,
        progress: &mut Progress,
    ) -> Stored<Tried> {
        let to = person.id;
        message.about = if message.about.is_empty() {
            letter.server_name.clone()
        } else {
            format!("{} · {}", message.about, letter.server_name)
        };
        if progress.rows.is_none() {
            progress.rows = Some(
                Holder {
                    person: to,
                    chronicle: Some(letter.chronicle),
                    in_dm: true,
                }
                .rows(&self.referee, &message)
                .await?,
            );
        }
        let channel = self.dm_channel(person).await;
        let sent = match channel {
            Ok(channel) => {
                let nonce = match progress.parts_sent {
                    0 => letter.nonce.clone(),
                    part => format!("{:.20}{part}", letter.nonce),
                };
                let dm = compose(&message, progress.rows.clone().unwrap_or_default(), &nonce);
                channel
                    .send_message(&self.http, dm)
                    .await
                    .map_err(|error| SendError::of(&error))
            }
            Err(failure) => Err(failure),
        };
        let channel = channel.ok().map(ChannelId::get);
        let (channel, closed, tried) = match sent {
            Ok(_) => (channel, false, Ok(Receipt::Read)),
            // The channel that we remembered may be stale; a fresh one that fails is as good as closed.
            Err(SendError::OutOfReach) if person.dm_channel.is_some() => {
                (None, person.dm_closed, Err(SendError::Passing(None)))
            }
            Err(SendError::ClosedDms | SendError::OutOfReach) => {
                (channel, true, Ok(Receipt::Dropped))
            }
            Err(failure) => (channel, person.dm_closed, Err(failure)),
        };
        if sent.is_ok() {
            progress.parts_sent += 1;
            progress.rows = None;
        }
        self.referee.note_dm(person, channel, closed).await?;
        person.dm_channel = channel;
        person.dm_closed = closed;
        Ok(tried)
    }

    async fn dm_channel(&self, person: &Person) -> Result<ChannelId, SendError> {
        if let Some(known) = person.dm_channel {
            return Ok(ChannelId::new(known));
        }
        let pace = self.opening.lock().await;
        let opened = UserId::new(person.account)
            .create_dm_channel(&*self.http)
            .await;
        tokio::time::sleep(*pace).await;
        opened
            .map(|channel| channel.id)
            .map_err(|error| SendError::of(&error))
    }

    /// The game, if its log is known to be private and in reach. If it is not, its storytellers are told, once.
    pub async fn open_log(&self, chronicle: ChronicleId, server: u64) -> Stored<Option<Game>> {
        let game = self.referee.glance(Some(chronicle)).await?;
        let premises = game
            .settings
            .get(&())
            .and_then(|it| survey::survey(&self.cache, GuildId::new(server), it.role, it.log));
        let Some(premises) = premises else {
            return Ok(None);
        };
        let Some(fault) = premises.log else {
            lock(&self.alarms).remove(&chronicle);
            return Ok(Some(game));
        };
        if lock(&self.alarms).insert(chronicle, fault) != Some(fault) {
            for storyteller in self
                .referee
                .store
                .tell_storytellers(chronicle, &Post::Message(checkup::log_alarm()))
                .await?
            {
                self.referee.wake(Lane::Person(storyteller));
            }
        }
        Ok(None)
    }

    async fn post(&self, game: &Game, letter: &Outgoing) -> Stored<Tried> {
        let log = ChannelId::new(game.settings().log);
        let Content::Post(post) = &letter.content else {
            return Ok(Ok(Receipt::Dropped));
        };
        let (request, mut message) = match post.clone() {
            Post::Message(message) => (None, message),
            Post::Card(request, message) => (Some(request), message),
            Post::Stamp {
                request,
                mut line,
                buttons,
            } => {
                let Some((channel, card)) =
                    self.referee.store.card(letter.chronicle, request).await?
                else {
                    return Ok(Ok(Receipt::Dropped));
                };
                self.referee.name_all(vec![&mut line]).await?;
                let edit = EditMessage::new()
                    .content(line)
                    .components(card_rows(&buttons))
                    .allowed_mentions(CreateAllowedMentions::new());
                let edited = ChannelId::new(channel)
                    .edit_message(&self.http, MessageId::new(card), edit)
                    .await;
                // A card that has gone, or is in an old log channel, needs no stamp.
                let passing = edited
                    .err()
                    .map(|error| SendError::of(&error))
                    .filter(|it| matches!(it, SendError::Passing(_)));
                return Ok(passing.map_or(Ok(Receipt::Dropped), Err));
            }
        };
        self.referee
            .name_all(vec![&mut message.title, &mut message.body])
            .await?;
        let rows = if request.is_some() {
            card_rows(&message.buttons)
        } else {
            Vec::new()
        };
        let sent = log
            .send_message(
                &self.http,
                compose(&message.fitted(&game.zone()), rows, &letter.nonce),
            )
            .await;
        let receipt = |sent: serenity::all::Message| {
            request.map_or(Receipt::Read, |request| Receipt::Card {
                request,
                channel: log.get(),
                message: sent.id.get(),
            })
        };
        Ok(sent.map(receipt).map_err(|error| SendError::of(&error)))
    }
}
