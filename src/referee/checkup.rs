//! A chronicle's health: who reads its log, what has not been delivered, and telling storytellers.

use std::collections::BTreeSet;

use super::{Answered, Call, Referee};
use crate::rules::facts::EntryBody;
use crate::rules::model::{DAY, EntryId};
use crate::rules::views::Checkup;
use crate::store::journal::Depth;
use crate::store::outbox::Ticket;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup::{self, HostHealth, LogFault, Mailroom, ReaderKind, ServerState};
use crate::words::desk::{account, hosting};
use crate::words::message::{Message, Post};

/// How long `/chronicle check` goes on speaking of a message that Discord refused.
const REFUSAL_MEMORY: i64 = 7 * DAY;

impl Call<'_> {
    /// `/chronicle check`.
    pub(super) async fn checkup(&self) -> Stored<Message> {
        let now = self.now;
        let (unsent_dms, unsent_posts) = self.store.backlog(self.id).await?;
        let refused = self.store.last_refusal(self.id).await?;
        let mut mail = Mailroom {
            unsent_dms,
            unsent_posts,
            refused: refused.filter(|at| now < *at + REFUSAL_MEMORY),
            closed_dms: Vec::new(),
            left: Vec::new(),
        };
        let mut players = self.players().await?;
        players.sort_by(|one, other| one.name.cmp(&other.name));
        for player in players {
            if player.left.contains(&self.id) {
                let played = self.game.played_by(Some(player.id));
                mail.left.extend(played.map(|character| character.id));
            } else if player.dm_closed {
                mail.closed_dms.push(player.name);
            }
        }
        let probe = self.store.probe().await;
        let host = HostHealth {
            can_write: probe
                .inspect_err(|error| tracing::error!("the database cannot be written: {error}"))
                .is_ok(),
            clock_is_wrong: self.referee.clock.error().is_some(),
            timer_set_aside: self.store.is_timer_set_aside(self.id).await?,
        };
        Ok(checkup::checkup(
            &Checkup::of(&self.game, now),
            &self.visit.server,
            &mail,
            &host,
            self.game.names(),
        ))
    }

    /// Accepts those of the log's new readers that a storyteller was shown.
    pub(super) async fn accept_readers(&self, shown: &[u64]) -> Answered<Message> {
        let (accepted, waiting): (Vec<_>, Vec<_>) = self
            .visit
            .server
            .newcomers
            .iter()
            .partition(|reader| shown.contains(&reader.id));
        if !accepted.is_empty() {
            let mut readers = self.store.log_readers(self.id).await?.unwrap_or_default();
            readers.extend(accepted.iter().map(|reader| reader.id));
            self.store.set_log_readers(self.id, &readers).await?;
            self.referee
                .post(
                    self.id,
                    hosting::readers_accepted(&accepted, self.visit.person.id),
                )
                .await?;
        }
        Ok(hosting::after_accepting(&accepted, &waiting))
    }

    /// Gives a timer that was set aside its attempts afresh.
    pub(super) async fn retry_timer(&self) -> Answered<Message> {
        self.store.reset_timer(self.id).await?;
        self.referee.take_turn(self.id, None).await?;
        Ok(hosting::after_retrying(
            self.store.is_timer_set_aside(self.id).await?,
        ))
    }
}

impl Referee {
    /// Finds the log's readers whom no storyteller has accepted, and holds the log if there are
    /// any.
    pub async fn vet_readers(&self, id: ChronicleId, state: &mut ServerState) -> Stored {
        if state.log.is_some() {
            return Ok(());
        }
        let recorded = self.store.log_readers(id).await?;
        let mut accepted = BTreeSet::new();
        for reader in &state.readers {
            // A log that has never been looked at starts with the readers that it has.
            let is_known = recorded
                .as_ref()
                .is_none_or(|known| known.contains(&reader.id));
            if is_known || reader.kind == ReaderKind::Storytellers {
                accepted.insert(reader.id);
            } else {
                state.newcomers.push(reader.clone());
                state.log = Some(LogFault::NewReaders);
            }
        }
        // Whoever has been taken out is new if they come back. Failing to note that stops no reply.
        if recorded.as_ref() != Some(&accepted)
            && let Err(error) = self.store.set_log_readers(id, &accepted).await
        {
            tracing::error!("the log's readers could not be noted: {error}");
        }
        Ok(())
    }

    /// Corrects an account that says who was told, if any of their players has left the server.
    pub async fn own_up_to_absences(
        &self,
        id: ChronicleId,
        number: EntryId,
        post: &mut Message,
    ) -> Stored {
        let absent = self.store.absent_readers(id, number).await?;
        if absent.is_empty() {
            return Ok(());
        }
        if let Some(entry) = self.store.entry(id, number, Depth::Whole).await?
            && let EntryBody::Facts { account, .. } = &entry.body
        {
            let game = self.glance(Some(id)).await?;
            account::correct_told(post, account, &absent, game.names_at(number));
        }
        Ok(())
    }

    /// Sends a DM to whoever has lately done a storyteller's work. They may no longer be one.
    pub async fn tell_storytellers(&self, id: ChronicleId, message: Message) -> Stored {
        for storyteller in self
            .store
            .tell_storytellers(id, &Post::Message(message))
            .await?
        {
            self.wake(Ticket::dm(id, storyteller));
        }
        Ok(())
    }

    /// Says something that holds no secret, both in the log and to storytellers by DM.
    pub(super) async fn announce(&self, id: ChronicleId, message: Message) -> Stored {
        self.post(id, message.clone()).await?;
        self.tell_storytellers(id, message).await
    }

    /// Puts in the log something that is no entry of the journal.
    async fn post(&self, id: ChronicleId, message: Message) -> Stored {
        self.store.add_post(id, &Post::Message(message)).await?;
        self.wake(Ticket::log(id));
        Ok(())
    }
}
