//! Greeting a server that has just added the bot.

use jiff::{SignedDuration, Timestamp};
use serenity::all::{ChannelId, ChannelType, Guild, UserId};

use super::Host;
use super::news::can_post;
use crate::store::Stored;
use crate::words::desk::setup;

/// A server that added the bot while it was offline is still greeted, if it is back by then.
const WELCOME: SignedDuration = SignedDuration::from_hours(7 * 24);

pub fn is_new(guild: &Guild) -> bool {
    joined(guild) > long_ago()
}

/// For a server with no chronicle. Discord describes every server at each login, and each joining
/// is greeted once.
pub async fn greet(host: &Host, guild: &Guild, bot: UserId) -> Stored {
    let server = guild.id.get();
    if !is_new(guild) || host.store.has_greeted(server, joined(guild)).await? {
        return Ok(());
    }
    let Some(channel) = channel_for(guild, bot) else {
        return Ok(());
    };
    let nonce = format!("g{}", joined(guild));
    if host
        .courier
        .post_now(guild.id, channel, &setup::greeting(), nonce)
        .await
        .is_ok()
    {
        host.store
            .note_greeting(server, joined(guild), long_ago())
            .await?;
    }
    Ok(())
}

fn joined(guild: &Guild) -> i64 {
    let joined = guild.joined_at.to_string().parse::<Timestamp>();
    joined.unwrap_or_default().as_millisecond()
}

fn long_ago() -> i64 {
    (Timestamp::now() - WELCOME).as_millisecond()
}

/// Where Discord announces newcomers, or else the first channel in which the bot may post.
fn channel_for(guild: &Guild, bot: UserId) -> Option<ChannelId> {
    let open = guild
        .channels
        .values()
        .filter(|channel| channel.kind == ChannelType::Text && can_post(guild, channel, bot));
    let first = open.min_by_key(|channel| {
        (
            Some(channel.id) != guild.system_channel_id,
            channel.position,
            channel.id,
        )
    });
    first.map(|channel| channel.id)
}
