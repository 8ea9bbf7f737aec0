//! Which chronicles a person is in. Discord tells a bot with no privileged intent of no leaving and
//! no ban, so it is asked.

use std::time::{Duration, Instant};

use futures_util::future::join_all;
use serenity::all::{GuildId, UserId};

use super::courier::SendError;
use super::exchange::Exchange;
use super::request::OwnScreen;
use crate::intent::Intent;
use crate::referee::{Answered, Unanswered, Visit};
use crate::rules::model::Authority;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::hosting;
use crate::words::help;
use crate::words::message::Message;
use crate::words::refusal::not_done;

/// Leaves time to answer without deferring.
const MEMBER_WAIT: Duration = Duration::from_secs(1);
/// How many of those whom a reply names as told are asked after. The log names the rest.
const MOST_ASKED: usize = 4;

impl Exchange<'_> {
    /// Why the visitor can do nothing in this chronicle, if they cannot. A DM outlasts a ban.
    pub(super) async fn closed_to(&self, visit: &Visit) -> Stored<Option<Message>> {
        let Some(chronicle) = visit.chronicle else {
            return Ok(None);
        };
        if self.host.referee.is_suspended(chronicle) {
            return Ok(Some(hosting::suspended()));
        }
        if self.server.is_some() {
            return Ok(None);
        }
        let server = GuildId::new(self.host.store.server_of(chronicle).await?);
        let has_left = self.is_member(server, self.user.id).await == Some(false);
        Ok(has_left.then(|| not_done("You are no longer in that chronicle's server.")))
    }

    /// `None` if Discord does not say in time. Doubt stops no play.
    async fn is_member(&self, server: GuildId, user: UserId) -> Option<bool> {
        let asking = self.discord.http.get_member(server, user);
        match tokio::time::timeout(MEMBER_WAIT, asking).await.ok()? {
            Ok(_) => Some(true),
            Err(error) => (SendError::of(&error) == SendError::NotAMember).then_some(false),
        }
    }

    /// The chronicles that a command typed in a DM could be for, with their servers' names.
    pub(super) async fn chronicles_in_reach(
        &self,
        visit: &Visit,
    ) -> Stored<Vec<(ChronicleId, String)>> {
        let mut chronicles = self.host.store.chronicles_of(visit.person.id).await?;
        let is_there = |(id, _): &(ChronicleId, String)| !visit.person.left.contains(id);
        if chronicles.iter().any(is_there) {
            chronicles.retain(is_there);
        }
        Ok(chronicles)
    }

    /// What a command typed in a DM means. If it could be for several chronicles, the reply asks.
    pub(super) async fn read_in_dm(
        &self,
        visit: &mut Visit,
        screen: &OwnScreen,
    ) -> Answered<Result<Intent, Message>> {
        let mut readings = Vec::new();
        let mut refusal = None;
        for (chronicle, name) in self.chronicles_in_reach(visit).await? {
            let there = self.visit_to(Some(chronicle)).await?;
            let admitted = self.host.referee.admit(&there, Authority::Anyone).await;
            match admitted.and_then(|call| Ok(screen.read(&call.lookup())?)) {
                Ok(intent) => readings.push((chronicle, name, intent)),
                Err(Unanswered::Refused(why)) => refusal = Some((chronicle, why)),
                Err(other) => return Err(other),
            }
        }
        if readings.len() > 1 {
            let mut choices = Vec::new();
            for (chronicle, name, intent) in readings {
                let server = self.host.store.server_of(chronicle).await?;
                choices.push((name, Intent::Within(server, Box::new(intent))));
            }
            return Ok(Err(help::which_chronicle(choices)));
        }
        let (chronicle, read) = match (readings.pop(), refusal) {
            (Some((chronicle, _, intent)), _) => (chronicle, Ok(intent)),
            (None, Some((chronicle, why))) => (chronicle, Err(why)),
            (None, None) => return Ok(Err(help::in_no_chronicle())),
        };
        *visit = self.visit_to(Some(chronicle)).await?;
        match self.closed_to(visit).await? {
            Some(closed) => Ok(Err(closed)),
            None => Ok(Ok(read?)),
        }
    }

    /// A reply that says who was told must agree with the log, which learns of it from the DMs.
    pub(super) async fn own_up_to_absences(&self, visit: &Visit, reply: &mut Message) -> Stored {
        let (Some(server), Some(chronicle), Some(entry)) =
            (self.server, visit.chronicle, reply.entry)
        else {
            return Ok(());
        };
        let referee = &self.host.referee;
        let store = &self.host.store;
        let mut readers = store.readers_of(chronicle, entry, MOST_ASKED).await?;
        readers.retain(|_| self.host.lookups.allows(server.get(), Instant::now()));
        let asking = readers
            .iter()
            .map(|reader| self.is_member(server, UserId::new(reader.account)));
        for (reader, answer) in readers.iter().zip(join_all(asking).await) {
            if let Some(is_there) = answer {
                referee.note_presence(reader, chronicle, is_there).await?;
            }
        }
        referee.own_up_to_absences(chronicle, entry, reply).await
    }
}
