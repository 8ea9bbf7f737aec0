//! What the server's roles and channels mean for a chronicle.

use serenity::all::{
    Cache, ChannelId, Guild, GuildChannel, GuildId, Member, Mentionable, PermissionOverwriteType,
    Permissions, Role, RoleId, UserId,
};

use crate::words::desk::checkup::{LogFault, LogReader, ReaderKind, ServerState};

/// All that the bot needs after set-up, and only in the log channel.
pub const NEEDED: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::ATTACH_FILES);

/// It shows a server's statistics. A role that set-up makes gets it, to hide commands behind.
pub const HARMLESS: Permissions = Permissions::VIEW_GUILD_INSIGHTS;

/// serenity has no name for it.
const PIN_MESSAGES: Permissions = Permissions::from_bits_retain(1 << 51);

/// What the invite link asks for. A bot can give a role or a channel only what it has itself.
pub const INVITED: Permissions = NEEDED
    .union(Permissions::MANAGE_ROLES)
    .union(Permissions::MANAGE_CHANNELS)
    .union(Permissions::READ_MESSAGE_HISTORY)
    .union(HARMLESS)
    .union(PIN_MESSAGES);

/// A permission that storytellers have in every channel and @everyone lacks, if there is one.
/// Of several, it is the one that fewest other roles have.
pub fn sets_apart(guild: &Guild, role: u64) -> Option<Permissions> {
    let storytellers = guild.roles.get(&RoleId::new(role))?;
    let everyone = guild.roles.get(&guild.id.everyone_role())?.permissions;
    if everyone.administrator() {
        return None;
    }
    if storytellers.permissions.administrator() {
        return Some(if everyone.manage_guild() {
            Permissions::ADMINISTRATOR
        } else {
            Permissions::MANAGE_GUILD
        });
    }
    let mut their_own = storytellers.permissions - everyone;
    for overwrite in guild
        .channels
        .values()
        .flat_map(|channel| &channel.permission_overwrites)
    {
        their_own -= overwrite.deny;
    }
    let holders = |permission: &Permissions| {
        let roles = guild.roles.values().filter(|role| is_for_people(role));
        roles
            .filter(|role| role.permissions.contains(*permission))
            .count()
    };
    their_own.iter().min_by_key(holders)
}

/// Whether players are offered the storytellers' commands.
pub fn shows_commands(cache: &Cache, server: GuildId, role: u64) -> bool {
    cache
        .guild(server)
        .is_some_and(|guild| sets_apart(&guild, role).is_none())
}

/// `None` until Discord has described the server. Its readers have yet to be vetted.
pub fn survey(cache: &Cache, server: GuildId, role: u64, log: u64) -> Option<ServerState> {
    let bot = cache.current_user().id;
    let storytellers = RoleId::new(role);
    let guild = cache.guild(server)?;
    let role_gone = !guild.roles.contains_key(&storytellers);
    let Some(channel) = guild.channels.get(&ChannelId::new(log)) else {
        return Some(ServerState {
            log: Some(LogFault::Gone),
            role_gone,
            ..ServerState::default()
        });
    };
    // Discord makes up the overwrites of a channel that the bot cannot see, so they say nothing.
    let can_see = |me| guild.user_permissions_in(channel, me).view_channel();
    if !guild.members.get(&bot).is_none_or(can_see) {
        return Some(ServerState {
            log: Some(LogFault::OutOfReach),
            role_gone,
            ..ServerState::default()
        });
    }
    let can_post = |me| guild.user_permissions_in(channel, me).contains(NEEDED);
    let fault = if is_public(&guild, channel, storytellers) {
        Some(LogFault::Public)
    } else if !guild.members.get(&bot).is_none_or(can_post) {
        Some(LogFault::OutOfReach)
    } else {
        None
    };
    Some(ServerState {
        log: fault,
        readers: readers(&guild, channel, storytellers, bot),
        role_gone,
        role_shut_out: !role_gone && !role_can_read(&guild, channel, storytellers),
        ..ServerState::default()
    })
}

/// Whether no player seems able to read a channel.
pub fn is_for_storytellers(cache: &Cache, server: GuildId, role: u64, channel: u64) -> bool {
    survey(cache, server, role, channel).is_some_and(|state| {
        let has_guests = state
            .readers
            .iter()
            .any(|reader| reader.kind == ReaderKind::Guest);
        state.log != Some(LogFault::Public) && !has_guests
    })
}

/// Whether one member can read the log, by any of their roles or in their own name.
pub fn can_read(cache: &Cache, server: GuildId, log: u64, member: &Member) -> bool {
    let Some(guild) = cache.guild(server) else {
        return false;
    };
    let channel = guild.channels.get(&ChannelId::new(log));
    channel.is_some_and(|channel| guild.user_permissions_in(channel, member).view_channel())
}

/// What a channel says of a role's View Channel, if it says anything.
fn overwritten_view(channel: &GuildChannel, role: RoleId) -> Option<bool> {
    let mut overwrites = channel.permission_overwrites.iter();
    let overwrite =
        overwrites.find(|overwrite| overwrite.kind == PermissionOverwriteType::Role(role))?;
    let is_set = (overwrite.allow | overwrite.deny).view_channel();
    is_set.then_some(overwrite.allow.view_channel())
}

/// Whether someone who holds only this role can read a channel.
fn role_can_read(guild: &Guild, channel: &GuildChannel, role: RoleId) -> bool {
    let everyone = guild.id.everyone_role();
    // A role that is missing is taken to show what it usually does.
    let permissions_of = |id| {
        guild
            .roles
            .get(&id)
            .map_or(Permissions::VIEW_CHANNEL, |role: &Role| role.permissions)
    };
    let base = permissions_of(everyone) | permissions_of(role);
    let overwritten = overwritten_view(channel, role).or(overwritten_view(channel, everyone));
    base.administrator() || overwritten.unwrap_or(base.view_channel())
}

/// A bot's own role is held by no player.
fn is_for_people(role: &Role) -> bool {
    role.tags.bot_id.is_none()
}

/// Many servers show @everyone nothing, and let a role such as @Member see each channel that is
/// not closed to it.
fn is_public(guild: &Guild, channel: &GuildChannel, storytellers: RoleId) -> bool {
    let reads_uninvited = |role: &Role| {
        let is_outsider =
            role.id != storytellers && is_for_people(role) && !role.permissions.administrator();
        is_outsider
            && overwritten_view(channel, role.id).is_none()
            && role_can_read(guild, channel, role.id)
    };
    role_can_read(guild, channel, guild.id.everyone_role())
        || guild.roles.values().any(reads_uninvited)
}

/// The roles and members that can read a private channel, but for bots and the server's owner.
fn readers(
    guild: &Guild,
    channel: &GuildChannel,
    storytellers: RoleId,
    bot: UserId,
) -> Vec<LogReader> {
    let mut readers = Vec::new();
    for role in guild.roles.values().filter(|role| is_for_people(role)) {
        let kind = if role.id == storytellers {
            ReaderKind::Storytellers
        } else if role.permissions.administrator() {
            ReaderKind::Administrators
        } else if overwritten_view(channel, role.id) == Some(true) {
            ReaderKind::Guest
        } else {
            continue;
        };
        readers.push(LogReader {
            id: role.id.get(),
            mention: role.id.mention().to_string(),
            kind,
        });
    }
    for overwrite in &channel.permission_overwrites {
        if let PermissionOverwriteType::Member(member) = overwrite.kind
            && overwrite.allow.view_channel()
            && ![bot, guild.owner_id].contains(&member)
        {
            readers.push(LogReader {
                id: member.get(),
                mention: member.mention().to_string(),
                kind: ReaderKind::Guest,
            });
        }
    }
    readers.sort_by_key(|reader| reader.id);
    readers
}

#[cfg(test)]
mod tests {
    use serenity::all::PermissionOverwrite;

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
        let mut guild = Guild::default();
        let mut channel = GuildChannel::default();
        guild.id = GuildId::new(EVERYONE);
        for id in [EVERYONE, STORYTELLER, MEMBER] {
            let mut role = Role::default();
            role.id = RoleId::new(id);
            role.permissions = view(id != EVERYONE);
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
