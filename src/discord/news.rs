//! The public channel, as far as it turns on the server's permissions.

use serenity::all::{Cache, ChannelId, GuildId, Permissions};

use super::exchange::Exchange;
use super::survey;
use crate::referee::{Answered, Visit};
use crate::rules::model::{Authority, Settings};
use crate::rules::story::StoryTask;
use crate::words::desk::news::{NewsFault, PRIVATE};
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
    let can_post = |me| guild.user_permissions_in(channel, me).contains(NEEDED);
    (!guild.members.get(&bot).is_none_or(can_post)).then_some(NewsFault::OutOfReach)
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
