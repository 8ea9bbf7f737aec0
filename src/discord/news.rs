//! The news channel and the players' panel, as far as they turn on the server's permissions.

use serenity::all::{Cache, ChannelId, Guild, GuildChannel, GuildId, Permissions, UserId};

use super::exchange::Exchange;
use super::survey;
use crate::referee::{Answered, Visit};
use crate::rules::facts::Refusal;
use crate::rules::model::{Authority, Settings};
use crate::rules::story::StoryTask;
use crate::words::desk::news::{NewsFault, PRIVATE};
use crate::words::desk::setup;
use crate::words::message::Message;
use crate::words::refusal::not_done;

const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS);

/// Why news cannot be posted in a channel, if it cannot.
pub fn fault(cache: &Cache, server: GuildId, settings: &Settings, news: u64) -> Option<NewsFault> {
    if news == settings.log {
        return Some(NewsFault::IsTheLog);
    }
    let bot = cache.current_user().id;
    let Some(guild) = cache.guild(server) else {
        return Some(NewsFault::Unknown);
    };
    let Some(channel) = guild.channels.get(&ChannelId::new(news)) else {
        return Some(NewsFault::Unknown);
    };
    (!can_post(&guild, channel, bot)).then_some(NewsFault::OutOfReach)
}

pub fn can_post(guild: &Guild, channel: &GuildChannel, bot: UserId) -> bool {
    guild
        .members
        .get(&bot)
        .is_none_or(|me| guild.user_permissions_in(channel, me).contains(NEEDED))
}

/// `/chronicle news`.
pub async fn choose(exchange: &Exchange<'_>, visit: &Visit, channel: u64) -> Answered<Message> {
    let referee = &exchange.host.referee;
    let cache = &exchange.discord.cache;
    let call = referee.admit(visit, Authority::Storyteller).await?;
    let settings = call.game.settings();
    let Some(server) = exchange.server else {
        return Ok(not_done(NewsFault::Unknown.words()));
    };
    if let Some(fault) = fault(cache, server, settings, channel) {
        return Ok(not_done(fault.words()));
    }
    let is_private = survey::is_for_storytellers(cache, server, settings.role, channel);
    let command = StoryTask::NewsChannel(channel).into();
    let reply = call.submit(&command).await?;
    Ok(reply.lines(is_private.then_some(PRIVATE)))
}

/// `/chronicle panel`.
pub async fn post_panel(exchange: &Exchange<'_>, visit: &Visit, channel: u64) -> Answered<Message> {
    let cache = &exchange.discord.cache;
    let call = exchange
        .host
        .referee
        .admit(visit, Authority::Storyteller)
        .await?;
    let settings = call.game.settings();
    let server = exchange.server.ok_or(Refusal::NoChronicle)?;
    match fault(cache, server, settings, channel) {
        Some(NewsFault::IsTheLog) => {
            return Ok(not_done(
                "Players cannot read the storytellers' log. Choose a channel that they do.",
            ));
        }
        Some(fault) => return Ok(not_done(fault.words())),
        None => {}
    }
    let panel = setup::panel();
    let posting = exchange.host.courier.post_now(
        server,
        ChannelId::new(channel),
        &panel,
        exchange.id.to_string(),
    );
    if posting.await.is_err() {
        return Ok(not_done(
            "Discord did not take the panel. Try again in a minute.",
        ));
    }
    let is_private = survey::is_for_storytellers(cache, server, settings.role, channel);
    Ok(setup::panel_posted(channel).lines(is_private.then_some(PRIVATE)))
}
