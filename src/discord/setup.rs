//! `/chronicle setup`, as far as it turns on the server's roles and channels.

use super::exchange::Exchange;
use super::survey;
use crate::referee::{Unanswered, Visit};
use crate::rules::command::Command;
use crate::rules::desk::Setup;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::Authority;
use crate::words::desk::checkup::ServerState;
use crate::words::message::Message;
use crate::words::refusal::not_done;

pub async fn set_up(
    exchange: &Exchange<'_>,
    visit: &mut Visit,
    setup: Refused<Setup>,
) -> Result<Message, Unanswered> {
    let (referee, cache) = (&exchange.host.referee, &exchange.discord.cache);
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
    match survey::survey(cache, server, setup.role, setup.log) {
        None => {
            return Ok(not_done(
                "Catspaw cannot see this server's channels yet. Invite it with the link from its host, or try again \
                 in a minute.",
            ));
        }
        Some(ServerState {
            log: Some(fault), ..
        }) => {
            visit.server = ServerState::default();
            return Ok(not_done(fault.words()));
        }
        Some(state) => visit.server = state,
    }
    let name = cache
        .guild(server)
        .map(|guild| guild.name.clone())
        .unwrap_or_default();
    visit.chronicle = Some(referee.store.found(server.get(), &name).await?);
    referee.submit(visit, &Command::Setup(setup)).await
}
