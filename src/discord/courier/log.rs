//! Posting in the storytellers' log, which is held while the wrong people could read it.

use std::time::Duration;

use serenity::all::{ChannelId, CreateAllowedMentions, EditMessage, GuildId, MessageId};

use super::deliver::{Attempted, Progress};
use super::{Courier, SendError, sent};
use crate::discord::buttons::card_rows;
use crate::discord::{news, survey};
use crate::referee::lock;
use crate::rules::model::{Game, RequestId};
use crate::store::outbox::{Content, Outgoing, Receipt};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup;
use crate::words::desk::checkup::ServerState;
use crate::words::message::{Button, Message, Post};

/// How often a post looks to see whether its entry's DMs have gone.
const DM_POLL: Duration = Duration::from_millis(15);

/// What becomes of a message in the log.
enum Kept {
    Loose,
    Pinned,
    AsCard(RequestId),
}

impl Courier {
    /// The game, if its log is known to be private and in reach. If it is known not to be, its
    /// storytellers are told, once.
    pub async fn open_log(&self, chronicle: ChronicleId, server: u64) -> Stored<Option<Game>> {
        let game = self.referee.glance(Some(chronicle)).await?;
        let Some(settings) = game.settings.last() else {
            return Ok(None);
        };
        let Some(mut state) = survey::survey(
            &self.cache,
            GuildId::new(server),
            settings.role,
            settings.log,
        ) else {
            return Ok(None);
        };
        self.referee.vet_readers(chronicle, &mut state).await?;
        let Some(alarm) = state.alarm() else {
            lock(&self.alarms).remove(&chronicle);
            return Ok(Some(game));
        };
        if lock(&self.alarms).insert(chronicle, alarm.clone()) != Some(alarm) {
            self.referee
                .tell_storytellers(chronicle, checkup::log_alarm())
                .await?;
        }
        Ok(None)
    }

    /// A fault of the log that a reply has just explained needs no DM.
    pub fn note_explained(&self, chronicle: ChronicleId, state: &ServerState) {
        lock(&self.alarms).extend(state.alarm().map(|alarm| (chronicle, alarm)));
    }

    pub(super) async fn send_post(
        &self,
        letter: &Outgoing,
        progress: &Progress,
    ) -> Stored<Attempted> {
        while progress.began.elapsed() < self.pacing.wait_for_dms()
            && self.store.follows_unsent_dms(letter).await?
        {
            tokio::time::sleep(DM_POLL).await;
        }
        let Some(game) = self.open_log(letter.chronicle, letter.server).await? else {
            return Ok(Attempted::Failed(SendError::OutOfReach));
        };
        let Content::Post(post) = &letter.content else {
            return Ok(Attempted::Finished(Receipt::Dropped));
        };
        match post.clone() {
            Post::Message(message) | Post::News(message) => {
                self.post(&game, letter, message, Kept::Loose).await
            }
            Post::Pinned(message) => self.post(&game, letter, message, Kept::Pinned).await,
            Post::Card(request, message) => {
                self.post(&game, letter, message, Kept::AsCard(request))
                    .await
            }
            Post::Stamp {
                request,
                line,
                buttons,
            } => self.stamp(letter, request, line, &buttons).await,
        }
    }

    /// Posts in the public channel. What cannot be posted there waits, and holds up nothing else.
    pub(super) async fn send_news(&self, letter: &Outgoing) -> Stored<Attempted> {
        let game = self.referee.glance(Some(letter.chronicle)).await?;
        let (Content::Post(Post::News(message)), Some(channel)) =
            (&letter.content, game.news_channel())
        else {
            return Ok(Attempted::Finished(Receipt::Dropped));
        };
        let server = GuildId::new(letter.server);
        if news::fault(&self.cache, server, game.settings(), channel).is_some() {
            return Ok(Attempted::Failed(SendError::OutOfReach));
        }
        let posting = self.post_now(
            server,
            ChannelId::new(channel),
            message,
            letter.nonce.clone(),
        );
        Ok(match posting.await {
            Ok(_) => Attempted::Finished(Receipt::Read),
            Err(failure) => Attempted::Failed(failure),
        })
    }

    /// Posts a message with lasting buttons. Returns its id, if Discord's answer could be read.
    pub async fn post_now(
        &self,
        server: GuildId,
        channel: ChannelId,
        message: &Message,
        nonce: String,
    ) -> Result<Option<MessageId>, SendError> {
        let post = self.compose(Some(server), message, card_rows(&message.buttons), nonce);
        Ok(sent(channel.send_message(&self.http, post).await)?.map(|posted| posted.id))
    }

    async fn post(
        &self,
        game: &Game,
        letter: &Outgoing,
        mut message: Message,
        kept: Kept,
    ) -> Stored<Attempted> {
        self.referee
            .own_up_to_absences(letter.chronicle, letter.entry, &mut message)
            .await?;
        self.referee
            .name_all(vec![&mut message.title, &mut message.body])
            .await?;
        let message = message.fitted(&game.zone());
        let log = ChannelId::new(game.settings().log);
        let posted = match self
            .post_now(
                GuildId::new(letter.server),
                log,
                &message,
                letter.nonce.clone(),
            )
            .await
        {
            Ok(posted) => posted,
            Err(failure) => return Ok(Attempted::Failed(failure)),
        };
        Ok(Attempted::Finished(match (kept, posted) {
            (Kept::AsCard(request), Some(card)) => Receipt::Card {
                request,
                channel: log.get(),
                message: card.get(),
            },
            (Kept::Pinned, Some(desk)) => {
                // Without the permission it stays unpinned, and its buttons still work.
                self.http.pin_message(log, desk, None).await.ok();
                Receipt::Read
            }
            _ => Receipt::Read,
        }))
    }

    /// Rewrites the line above a card. One that has gone, or is in an old log, needs no stamp.
    async fn stamp(
        &self,
        letter: &Outgoing,
        request: RequestId,
        mut line: String,
        buttons: &[Button],
    ) -> Stored<Attempted> {
        let Some((channel, card)) = self.store.card(letter.chronicle, request).await? else {
            return Ok(Attempted::Finished(Receipt::Dropped));
        };
        self.referee.name_all(vec![&mut line]).await?;
        let edit = EditMessage::new()
            .content(line)
            .components(card_rows(buttons))
            .allowed_mentions(CreateAllowedMentions::new());
        let edited = ChannelId::new(channel)
            .edit_message(&self.http, MessageId::new(card), edit)
            .await;
        Ok(match sent(edited) {
            Err(failure @ (SendError::Passing(_) | SendError::HeldBack(_))) => {
                Attempted::Failed(failure)
            }
            _ => Attempted::Finished(Receipt::Dropped),
        })
    }
}
