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
    if game.settings.last().is_none_or(|old| old.log != setup.log) {
        // Whoever runs it has chosen the channel. Any other reader holds the log until accepted.
        referee.admit(visit, Authority::Manager).await?;
        let mut readers = store.log_readers(id).await?.unwrap_or_default();
        readers.insert(visit.person.account);
        store.set_log_readers(id, &readers).await?;
    }
    referee.vet_readers(id, &mut visit.server).await?;
    let call = referee.admit(visit, Authority::Manager).await?;
    call.submit(&Command::Setup(setup)).await
}
