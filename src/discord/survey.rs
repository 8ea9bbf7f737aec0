//! What the server's roles and channels mean for a chronicle.

use serenity::all::{
    Cache, ChannelId, Guild, GuildChannel, GuildId, Mentionable, PermissionOverwriteType,
    Permissions, RoleId, UserId,
};

use crate::words::desk::checkup::{LogFault, ServerState};

/// All that the bot needs, and only in the log channel.
pub const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// `None` until Discord has described the server.
pub fn survey(cache: &Cache, server: GuildId, role: u64, log: u64) -> Option<ServerState> {
    let (bot, role) = (cache.current_user().id, RoleId::new(role));
    let guild = cache.guild(server)?;
    let channel = guild.channels.get(&ChannelId::new(log));
    let log = match channel {
        None => Some(LogFault::Gone),
        Some(channel) if is_public(&guild, channel, role) => Some(LogFault::Public),
        Some(channel) => {
            let reaches = guild
                .members
                .get(&bot)
                .is_none_or(|me| guild.user_permissions_in(channel, me).contains(NEEDED));
            (!reaches).then_some(LogFault::OutOfReach)
        }
    };
    let guests = channel.map_or_else(Vec::new, |channel| guests(&guild, channel, role, bot));
    Some(ServerState {
        log,
        guests,
        role_gone: !guild.roles.contains_key(&role),
    })
}

/// Administrators read every channel anyway, and a bot's own role is held by no player.
fn is_outsider(guild: &Guild, role: RoleId, storytellers: RoleId) -> bool {
    let trusted =
        |role: &serenity::all::Role| role.permissions.administrator() || role.tags.bot_id.is_some();
    role != storytellers && guild.roles.get(&role).is_some_and(|role| !trusted(role))
}

/// Many servers show @everyone nothing, and let a role such as @Member see each channel that is not closed to it.
fn is_public(guild: &Guild, channel: &GuildChannel, storytellers: RoleId) -> bool {
    let overwrite = |role| {
        channel
            .permission_overwrites
            .iter()
            .find(|it| it.kind == PermissionOverwriteType::Role(role))
    };
    let everyone = guild.id.everyone_role();
    let base = guild
        .roles
        .get(&everyone)
        .map_or(Permissions::VIEW_CHANNEL, |role| role.permissions);
    match overwrite(everyone) {
        _ if base.administrator() => true,
        Some(it) if (it.allow | it.deny).view_channel() => it.allow.view_channel(),
        _ => {
            let unasked =
                |role| overwrite(role).is_none_or(|it| !(it.allow | it.deny).view_channel());
            let mut seeing = guild
                .roles
                .values()
                .filter(|role| role.permissions.view_channel());
            base.view_channel()
                || seeing.any(|role| is_outsider(guild, role.id, storytellers) && unasked(role.id))
        }
    }
}

/// The roles and members that someone has let into the channel, as mentions.
fn guests(guild: &Guild, channel: &GuildChannel, storytellers: RoleId, bot: UserId) -> Vec<String> {
    let admitted = channel
        .permission_overwrites
        .iter()
        .filter(|it| it.allow.view_channel());
    let guest = |kind| match kind {
        PermissionOverwriteType::Role(role) if is_outsider(guild, role, storytellers) => {
            Some(role.mention())
        }
        PermissionOverwriteType::Member(member) if member != bot && member != guild.owner_id => {
            Some(member.mention())
        }
        _ => None,
    };
    admitted
        .filter_map(|it| guest(it.kind))
        .map(|mention| mention.to_string())
        .collect()
}

#[cfg(test)]
mod tests {
    use serenity::all::{PermissionOverwrite, Role};

    use super::*;

    const EVERYONE: u64 = 1;
    const STORYTELLER: u64 = 2;
    const MEMBER: u64 = 3;

    /// Whether a channel with these overwrites is public, where only roles give View Channel.
    fn is_public_behind_a_gate(overwrites: &[(u64, bool)]) -> bool {
        let view = |allowed| {
            if allowed {
                Permissions::VIEW_CHANNEL
            } else {
                Permissions::empty()
            }
        };
        let (mut guild, mut channel) = (Guild::default(), GuildChannel::default());
        guild.id = GuildId::new(EVERYONE);
        for id in [EVERYONE, STORYTELLER, MEMBER] {
            let mut role = Role::default();
            (role.id, role.permissions) = (RoleId::new(id), view(id != EVERYONE));
            guild.roles.insert(role.id, role);
        }
        channel
            .permission_overwrites
            .extend(
                overwrites
                    .iter()
                    .map(|&(role, allowed)| PermissionOverwrite {
                        allow: view(allowed),
                        deny: view(!allowed),
                        kind: PermissionOverwriteType::Role(RoleId::new(role)),
                    }),
            );
        is_public(&guild, &channel, RoleId::new(STORYTELLER))
    }

    #[test]
    fn a_channel_that_every_member_sees_through_a_role_is_public() {
        assert!(is_public_behind_a_gate(&[]));
        assert!(is_public_behind_a_gate(&[(STORYTELLER, true)]));
        assert!(is_public_behind_a_gate(&[
            (EVERYONE, true),
            (MEMBER, false)
        ]));
        assert!(!is_public_behind_a_gate(&[(MEMBER, false)]));
        assert!(!is_public_behind_a_gate(&[
            (EVERYONE, false),
            (STORYTELLER, true)
        ]));
    }
}
