//! What the server's roles and channels mean for a chronicle.

use serenity::all::{Cache, ChannelId, Guild, GuildChannel, GuildId, PermissionOverwriteType, Permissions, RoleId};

use crate::render::checkup::{LogFault, Premises};

/// All that the bot needs, and only in the log channel.
pub const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// `None` until Discord has described the server.
pub fn survey(cache: &Cache, server: GuildId, role: u64, log: u64) -> Option<Premises> {
    let bot = cache.current_user().id;
    let guild = cache.guild(server)?;
    let log = match guild.channels.get(&ChannelId::new(log)) {
        None => Some(LogFault::Gone),
        Some(channel) if is_public(&guild, channel) => Some(LogFault::Public),
        Some(channel) => {
            let reaches =
                guild.members.get(&bot).is_none_or(|me| guild.user_permissions_in(channel, me).contains(NEEDED));
            (!reaches).then_some(LogFault::OutOfReach)
        }
    };
    Some(Premises { log, role_gone: !guild.roles.contains_key(&RoleId::new(role)) })
}

fn is_public(guild: &Guild, channel: &GuildChannel) -> bool {
    let everyone = guild.id.everyone_role();
    let base = guild.roles.get(&everyone).map_or(Permissions::VIEW_CHANNEL, |role| role.permissions);
    let overwrite = channel.permission_overwrites.iter().find(|it| it.kind == PermissionOverwriteType::Role(everyone));
    base.administrator() || overwrite.map_or(base, |it| (base - it.deny) | it.allow).view_channel()
}
