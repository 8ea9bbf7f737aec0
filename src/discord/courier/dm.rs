//! Sending a letter by DM.

use serenity::all::{
    ChannelId, CreateActionRow, CreateAllowedMentions, EditMessage, GuildId, MessageFlags,
    MessageId, UserId,
};

use super::deliver::{Attempted, Progress};
use super::{Courier, Next, SendError, sent};
use crate::discord::buttons::Holder;
use crate::discord::layout;
use crate::rules::facts::Mail;
use crate::rules::model::PersonId;
use crate::store::Stored;
use crate::store::outbox::{Outgoing, Receipt};
use crate::store::people::Person;
use crate::words::message::Message;
use crate::words::player::inbox;

impl Courier {
    /// Sends the next part of a letter.
    pub(super) async fn send_dm(
        &self,
        to: PersonId,
        letter: &Outgoing,
        progress: &mut Progress,
    ) -> Stored<Attempted> {
        let opening = progress.opening.take();
        let person = self.store.people(&[to]).await?.pop();
        let Some(person) = person.filter(|person| wants(person, letter)) else {
            return Ok(Attempted::Finished(Receipt::Dropped));
        };
        let channel = match (opening, person.dm_channel) {
            (Some(Err(failure)), _) => return self.not_delivered(&person, letter, failure).await,
            (_, None) => return Ok(Attempted::NoChannel(person)),
            (_, Some(channel)) => ChannelId::new(channel),
        };

        let mut parts = self.referee.dms_of(letter).await?;
        let is_knock = person.mail == Mail::Knock && letter.edits.is_none();
        if is_knock {
            parts = Vec::from_iter(parts.first().map(|first| inbox::knock(&first.about)));
        }
        let count = parts.len();
        if letter.parts_sent >= count || letter.edits.as_ref().is_some_and(Vec::is_empty) {
            let is_unread = is_knock || letter.edits.is_some() || letter.lapse.is_some();
            return Ok(Attempted::Finished(if is_unread {
                Receipt::Dropped
            } else {
                Receipt::Read
            }));
        }
        // The copy of a reply tells its reader nothing new.
        if !letter.is_read || letter.edits.is_some() {
            match self.find_in_server(&person, letter).await {
                Ok(()) => {
                    self.referee
                        .note_presence(&person, letter.chronicle, true)
                        .await?
                }
                Err(SendError::OutOfReach) => return Ok(Attempted::Finished(Receipt::Dropped)),
                Err(failure) => return self.not_delivered(&person, letter, failure).await,
            }
        }
        if let Some(messages) = &letter.edits {
            return self.edit_dm(channel, to, letter, messages, parts).await;
        }
        let part = parts.swap_remove(letter.parts_sent);
        let message = match self.send_part(channel, to, letter, part, progress).await? {
            Ok(message) => message,
            // A remembered channel may be stale. A fresh one that fails is as good as closed.
            Err(SendError::OutOfReach) if opening.is_none() => {
                return Ok(Attempted::NoChannel(person));
            }
            Err(failure) => return self.not_delivered(&person, letter, failure).await,
        };
        // It has gone, so failing to note this must not have it sent again.
        self.referee
            .note_dm(&person, person.dm_channel, false)
            .await
            .ok();
        let is_last = letter.parts_sent + 1 == count;
        Ok(Attempted::Finished(if is_knock {
            Receipt::Dropped
        } else {
            Receipt::Part { message, is_last }
        }))
    }

    /// C6: puts a notice, as it now reads, in place of the messages that it was sent as. One that
    /// its reader has deleted needs no correcting.
    async fn edit_dm(
        &self,
        channel: ChannelId,
        to: PersonId,
        letter: &Outgoing,
        messages: &[u64],
        parts: Vec<Message>,
    ) -> Stored<Attempted> {
        let parts = parts
            .into_iter()
            .chain(std::iter::repeat_with(inbox::emptied));
        for (&message, part) in messages.iter().zip(parts) {
            let part = addressed(part, letter);
            let rendered = layout::render(&part, &self.registry.ids(None));
            let edit = EditMessage::new()
                .content(rendered.content)
                .embed(rendered.embed)
                .components(self.rows_for(to, letter, &part).await?)
                .allowed_mentions(CreateAllowedMentions::new());
            let edited = channel
                .edit_message(&self.http, MessageId::new(message), edit)
                .await;
            if let Err(failure @ (SendError::Passing(_) | SendError::HeldBack(_))) = sent(edited) {
                return Ok(Attempted::Failed(failure));
            }
        }
        Ok(Attempted::Finished(Receipt::Dropped))
    }

    async fn rows_for(
        &self,
        to: PersonId,
        letter: &Outgoing,
        part: &Message,
    ) -> Stored<Vec<CreateActionRow>> {
        let holder = Holder {
            person: to,
            chronicle: Some(letter.chronicle),
            in_dm: true,
        };
        holder
            .rows(&self.store, self.referee.clock.time(), part)
            .await
    }

    /// Discord delivers a DM to anyone who shares some server with the bot, and tells a bot with no
    /// privileged intent of no ban. So each secret waits for its word that the reader is still there.
    async fn find_in_server(&self, person: &Person, letter: &Outgoing) -> Result<(), SendError> {
        self.dms.count_extra_request();
        let asking = self
            .http
            .get_member(GuildId::new(letter.server), UserId::new(person.account));
        sent(asking.await).map(drop)
    }

    /// Returns the message's id, if Discord's answer could be read.
    async fn send_part(
        &self,
        channel: ChannelId,
        to: PersonId,
        letter: &Outgoing,
        part: Message,
        progress: &mut Progress,
    ) -> Stored<Result<Option<u64>, SendError>> {
        let progress = &mut progress.letter;
        let part = addressed(part, letter);
        let rows = match &progress.rows {
            Some(rows) => rows.clone(),
            None => progress
                .rows
                .insert(self.rows_for(to, letter, &part).await?)
                .clone(),
        };
        let nonce = match letter.parts_sent {
            0 => letter.nonce.clone(),
            later => format!("{:.20}{later}", letter.nonce),
        };
        let mut dm = self.compose(None, &part, rows, nonce);
        // Nobody wants a notification for the copy of a reply that they have just read.
        if letter.is_read {
            dm = dm.flags(MessageFlags::SUPPRESS_NOTIFICATIONS);
        }
        let posted = sent(channel.send_message(&self.http, dm).await);
        if posted.is_ok() {
            self.dms.recover();
        }
        Ok(posted.map(|message| message.map(|message| message.id.get())))
    }

    /// A letter that its reader cannot be sent stays in their inbox.
    async fn not_delivered(
        &self,
        person: &Person,
        letter: &Outgoing,
        failure: SendError,
    ) -> Stored<Attempted> {
        match failure {
            SendError::NotAMember | SendError::NoSharedServer => {
                self.referee
                    .note_presence(person, letter.chronicle, false)
                    .await?;
            }
            SendError::ClosedDms | SendError::OutOfReach => {
                self.referee
                    .note_dm(person, person.dm_channel, true)
                    .await?;
            }
            _ => return Ok(Attempted::Failed(failure)),
        }
        Ok(Attempted::Finished(Receipt::Dropped))
    }

    /// Asks Discord for a person's DM channel, and remembers it.
    pub(super) async fn open_dm(&self, person: Person, progress: &mut Progress) -> Stored<Next> {
        let opened = UserId::new(person.account)
            .create_dm_channel(&*self.http)
            .await;
        match opened.map_err(|error| SendError::of(&error)) {
            Ok(channel) => {
                self.openings.ease();
                self.referee
                    .note_dm(&person, Some(channel.id.get()), person.dm_closed)
                    .await?;
                progress.opening = Some(Ok(()));
            }
            Err(SendError::HeldBack(code)) => {
                tracing::warn!(
                    code,
                    "Discord is holding back new DMs; they will be opened later"
                );
                self.openings.cool_down();
                return Ok(Next::Open(person));
            }
            Err(failure) => progress.opening = Some(Err(failure)),
        }
        Ok(Next::Letter)
    }
}

/// A DM says which server it is from.
fn addressed(mut part: Message, letter: &Outgoing) -> Message {
    part.about = if part.about.is_empty() {
        letter.server_name.clone()
    } else {
        format!("{} · {}", part.about, letter.server_name)
    };
    part
}

/// Whoever asked only to be told that there is mail is not told of what they have read.
fn wants(person: &Person, letter: &Outgoing) -> bool {
    match person.mail {
        // An edit makes no noise, and must not be missed.
        _ if letter.edits.is_some() => true,
        Mail::Full => true,
        Mail::Knock => !letter.is_read,
        Mail::Off => false,
    }
}
