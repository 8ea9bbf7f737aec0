//! `/chronicle setup`, as far as it turns on the server's roles and channels.

use super::exchange::Exchange;
use super::survey;
use crate::referee::{Answered, Visit};
use crate::rules::command::Command;
use crate::rules::desk::Setup;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::Authority;
use crate::words::desk::checkup::ServerState;
use crate::words::message::Message;
use crate::words::refusal::not_done;

/// Choosing a channel for the log accepts those who can read it, and the reply names them.
pub async fn set_up(
    exchange: &Exchange<'_>,
    visit: &mut Visit,
    setup: Refused<Setup>,
) -> Answered<Message> {
    let referee = &exchange.host.referee;
    let store = &exchange.host.store;
    let cache = &exchange.discord.cache;
    let server = exchange
        .server
        .filter(|_| visit.caller.has(Authority::Manager))
        .ok_or(Refusal::ManagersOnly)?;
    let setup = setup?;
    if setup.role == server.get() {
        return Ok(not_done(
            "@everyone cannot be the storyteller role: every player would see every secret.",
        ));
    }
    // The reply speaks of the channel that was asked for, and not of the one in use.
    visit.server = ServerState::default();
    let Some(state) = survey::survey(cache, server, setup.role, setup.log) else {
        return Ok(not_done(
            "Catspaw cannot see this server's channels yet. Invite it with the link from its \
             host, or try again in a minute.",
        ));
    };
    if let Some(fault) = state.log {
        return Ok(not_done(fault.words()));
    }
    let name = cache.guild(server).map(|guild| guild.name.clone());
    let id = store.found(server.get(), &name.unwrap_or_default()).await?;
    visit.chronicle = Some(id);
    visit.server = state;

    let game = referee.glance(Some(id)).await?;
    let is_same_log = game.settings.last().is_some_and(|old| old.log == setup.log);
    if is_same_log {
        referee.vet_readers(id, &mut visit.server).await?;
        let call = referee.admit(visit, Authority::Manager).await?;
        return call.submit(&Command::Setup(setup)).await;
    }
    // They are accepted first, since the set-up's own post goes to the new channel at once.
    let call = referee.admit(visit, Authority::Manager).await?;
    let earlier = store.log_readers(id).await?;
    let mut readers = earlier.clone().unwrap_or_default();
    readers.extend(visit.server.readers.iter().map(|reader| reader.id));
    store.set_log_readers(id, &readers).await?;
    let answered = call.submit(&Command::Setup(setup)).await;
    if answered.is_err()
        && let Some(earlier) = earlier
    {
        store.set_log_readers(id, &earlier).await?;
    }
    answered
}
