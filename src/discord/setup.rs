//! `/chronicle setup`, as far as it turns on the server's roles and channels.

use super::exchange::Exchange;
use super::premises;
use crate::referee::{Trouble, Visit};
use crate::render::checkup::Premises;
use crate::render::message::Message;
use crate::render::refusal::not_done;
use crate::rules::command::Command;
use crate::rules::desk::setup::Setup;
use crate::rules::refusal::Refusal;

pub async fn set_up(exchange: &Exchange<'_>, visit: &mut Visit, setup: Setup) -> Result<Message, Trouble> {
    let (referee, cache) = (&exchange.host.referee, &exchange.discord.cache);
    let server = exchange.server.filter(|_| visit.asker.manager).ok_or(Refusal::ManagersOnly)?;
    if setup.role == server.get() {
        return Ok(not_done("@everyone cannot be the storyteller role: every player would see every secret."));
    }
    match premises::survey(cache, server, setup.role, setup.log) {
        None => {
            return Ok(not_done(
                "Catspaw cannot see this server's channels yet. Invite it with the link from its host, or try again \
                 in a minute.",
            ));
        }
        Some(Premises { log: Some(fault), .. }) => {
            visit.premises = Premises::default();
            return Ok(not_done(fault.words()));
        }
        Some(premises) => visit.premises = premises,
    }
    let name = cache.guild(server).map(|guild| guild.name.clone()).unwrap_or_default();
    visit.chronicle = Some(referee.store.found(server.get(), &name).await?);
    referee.submit(visit, &Command::Setup(setup), None).await
}
