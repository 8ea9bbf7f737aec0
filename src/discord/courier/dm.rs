//! Sending a letter by DM.

use serenity::all::{ChannelId, GuildId, MessageFlags, UserId};

use super::deliver::{Attempted, Progress};
use super::{Courier, Next, SendError, sent};
use crate::discord::buttons::Holder;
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
        let mut receipt = Receipt::Read;
        if person.mail == Mail::Knock {
            parts = Vec::from_iter(parts.first().map(|first| inbox::knock(&first.about)));
            receipt = Receipt::Dropped;
        }
        let count = parts.len();
        let Some(part) = parts.into_iter().nth(letter.parts_sent) else {
            return Ok(Attempted::Finished(receipt));
        };
        // The copy of a reply tells its reader nothing new.
        if !letter.is_read {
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
        match self.send_part(channel, to, letter, part, progress).await? {
            None => {}
            // A remembered channel may be stale. A fresh one that fails is as good as closed.
            Some(SendError::OutOfReach) if opening.is_none() => {
                return Ok(Attempted::NoChannel(person));
            }
            Some(failure) => return self.not_delivered(&person, letter, failure).await,
        }
        // It has gone, so failing to note this must not have it sent again.
        self.referee
            .note_dm(&person, person.dm_channel, false)
            .await
            .ok();
        let is_last_part = letter.parts_sent + 1 == count;
        Ok(Attempted::Finished(if is_last_part {
            receipt
        } else {
            Receipt::Part
        }))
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

    /// Returns what went wrong, if anything did.
    async fn send_part(
        &self,
        channel: ChannelId,
        to: PersonId,
        letter: &Outgoing,
        mut part: Message,
        progress: &mut Progress,
    ) -> Stored<Option<SendError>> {
        let progress = &mut progress.letter;
        part.about = if part.about.is_empty() {
            letter.server_name.clone()
        } else {
            format!("{} · {}", part.about, letter.server_name)
        };
        let rows = match &progress.rows {
            Some(rows) => rows.clone(),
            None => {
                let holder = Holder {
                    person: to,
                    chronicle: Some(letter.chronicle),
                    in_dm: true,
                };
                progress
                    .rows
                    .insert(
                        holder
                            .rows(&self.store, self.referee.clock.time(), &part)
                            .await?,
                    )
                    .clone()
            }
        };
        let nonce = match letter.parts_sent {
            0 => letter.nonce.clone(),
            later => format!("{:.20}{later}", letter.nonce),
        };
        let mut dm = self.compose(&part, rows, nonce);
        // Nobody wants a notification for the copy of a reply that they have just read.
        if letter.is_read {
            dm = dm.flags(MessageFlags::SUPPRESS_NOTIFICATIONS);
        }
        if let Err(failure) = sent(channel.send_message(&self.http, dm).await) {
            return Ok(Some(failure));
        }
        self.dms.recover();
        Ok(None)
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

/// Whoever asked only to be told that there is mail is not told of what they have read.
fn wants(person: &Person, letter: &Outgoing) -> bool {
    match person.mail {
        Mail::Full => true,
        Mail::Knock => !letter.is_read,
        Mail::Off => false,
    }
}
