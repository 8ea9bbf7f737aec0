//! One server: its roles and channels, and how Discord describes them.

use std::collections::{BTreeMap, HashMap, HashSet};

use itertools::Itertools;
use jiff::Timestamp;
use serde_json::{Value, json};

use super::errors::Unsendable;
use super::gateway::Event;
use super::ids::Id;
use super::world::{BOT_NAME, Change, bot_user};

pub const GENERAL: &str = "general";
const EVERYONE: &str = "everyone";
const STORYTELLER: &str = "Storyteller";
/// 2020-01-01T00:00:00Z.
pub const LONG_AGO: Timestamp = Timestamp::constant(1_577_836_800, 0);

const HIDDEN_CHANNEL: u64 = 1 << 17;

const ADMINISTRATOR: u64 = 1 << 3;
pub const MANAGE_CHANNELS: u64 = 1 << 4;
const MANAGE_SERVER: u64 = 1 << 5;
pub const VIEW_CHANNEL: u64 = 1 << 10;
const VIEW_INSIGHTS: u64 = 1 << 19;
pub const MANAGE_ROLES: u64 = 1 << 28;
pub const PIN_MESSAGES: u64 = 1 << 51;
const FOR_SETUP: u64 = MANAGE_CHANNELS | MANAGE_ROLES | VIEW_INSIGHTS | PIN_MESSAGES;
/// View Channel, Send Messages, Embed Links, Attach Files, Read Message History and Use Application
/// Commands.
pub const ORDINARY: u64 = VIEW_CHANNEL | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 31;

pub struct Server {
    pub id: Id,
    pub name: String,
    pub has_bot: bool,
    pub banned: HashSet<Id>,
    pub roles: Vec<Role>,
    pub channels: Vec<Channel>,
    /// Roles and Manage Server, where they were changed from what a member's name gives.
    pub held: HashMap<(Id, Id), bool>,
    managers: HashMap<Id, bool>,
    /// When it added the bot.
    joined: Timestamp,
    /// The role that Discord keeps for the bot.
    bot_role: Role,
    /// How many roles and channels the bot has made.
    pub made: u32,
}

pub struct Role {
    pub id: Id,
    pub name: String,
    pub permissions: u64,
}

pub struct Channel {
    pub id: Id,
    pub name: String,
    pub public: bool,
    /// The roles and members that are let in while it is private.
    pub readers: BTreeMap<Id, Reader>,
}

/// The number is the type of the reader's permission overwrite.
#[derive(Clone, Copy)]
pub enum Reader {
    Role = 0,
    Member = 1,
}

impl Server {
    pub fn new(name: &str, joined: Timestamp) -> Self {
        let id = Id::named(name);
        let role = |role: &str| Role {
            id: Id::named(&format!("{name}@{role}")),
            name: role.to_owned(),
            permissions: 0,
        };
        let channel = |channel: &str| Channel {
            id: Id::named(&format!("{name}#{channel}")),
            name: channel.to_owned(),
            public: channel == GENERAL,
            readers: [
                (Id::BOT, Reader::Member),
                (role(STORYTELLER).id, Reader::Role),
            ]
            .into(),
        };
        Self {
            id,
            name: name.to_owned(),
            has_bot: true,
            banned: HashSet::new(),
            roles: vec![
                Role {
                    id,
                    name: EVERYONE.to_owned(),
                    permissions: ORDINARY,
                },
                role(STORYTELLER),
                role("Narrator"),
            ],
            channels: [GENERAL, "storytellers", "archive"].map(channel).into(),
            held: HashMap::new(),
            managers: HashMap::new(),
            joined,
            bot_role: Role {
                permissions: FOR_SETUP,
                ..role(BOT_NAME)
            },
            made: 0,
        }
    }

    /// Makes a change, and returns the events that tell of it.
    pub fn change(&mut self, change: &Change) -> Result<Vec<Event>, Unsendable> {
        let event = match change {
            Change::Role { member, role, held } => {
                let role = self.ordinary_role(role)?;
                self.held.insert((Id::member(member), role), *held);
                return Ok(Vec::new());
            }
            Change::Manage { member, allowed } if member.eq_ignore_ascii_case(BOT_NAME) => {
                self.bot_role.permissions = if *allowed { FOR_SETUP } else { 0 };
                self.role_update(&self.bot_role)
            }
            Change::Manage { member, allowed } => {
                self.managers.insert(Id::member(member), *allowed);
                return Ok(Vec::new());
            }
            Change::Ban { member } => {
                self.banned.insert(Id::member(member));
                return Ok(Vec::new());
            }
            Change::Dms { .. } | Change::Leave { .. } => return Ok(Vec::new()),
            Change::Public { channel, public } => {
                self.edit_channel(channel, |channel| channel.public = *public)?
            }
            Change::Admit {
                channel,
                reader,
                admitted,
            } => self.admit(channel, reader, *admitted)?,
            Change::Administrator { role, allowed } => self.empower(role, *allowed)?,
            Change::DeleteRole(role) => return self.delete_role(role),
            Change::DeleteChannel(channel) => {
                let id = self.ordinary_channel(channel)?;
                let json = self.channel_json(self.channel(channel)?);
                self.channels.retain(|channel| channel.id != id);
                Event::new("CHANNEL_DELETE", json)
            }
            Change::Kick => {
                self.has_bot = false;
                Event::new("GUILD_DELETE", json!({ "id": self.id }))
            }
            Change::Invite => {
                if !self.has_bot {
                    self.joined = Timestamp::now();
                }
                self.has_bot = true;
                self.arrival()
            }
        };
        Ok(vec![event])
    }

    fn edit_channel(
        &mut self,
        typed: &str,
        edit: impl FnOnce(&mut Channel),
    ) -> Result<Event, Unsendable> {
        let id = self.ordinary_channel(typed)?;
        if let Some(channel) = self.channels.iter_mut().find(|channel| channel.id == id) {
            edit(channel);
        }
        Ok(Event::new(
            "CHANNEL_UPDATE",
            self.channel_json(self.channel(typed)?),
        ))
    }

    fn admit(&mut self, channel: &str, reader: &str, admitted: bool) -> Result<Event, Unsendable> {
        let (id, kind) = match self.role(reader) {
            Ok(_) => (self.ordinary_role(reader)?, Reader::Role),
            Err(_)
                if reader
                    .trim_start_matches('@')
                    .eq_ignore_ascii_case(BOT_NAME) =>
            {
                (Id::BOT, Reader::Member)
            }
            Err(_) => (Id::member(reader.trim_start_matches('@')), Reader::Member),
        };
        self.edit_channel(channel, |channel| {
            if admitted {
                channel.readers.insert(id, kind);
            } else {
                channel.readers.remove(&id);
            }
        })
    }

    fn empower(&mut self, typed: &str, allowed: bool) -> Result<Event, Unsendable> {
        let id = self.ordinary_role(typed)?;
        if let Some(role) = self.roles.iter_mut().find(|role| role.id == id) {
            role.permissions = if allowed { ADMINISTRATOR } else { 0 };
        }
        Ok(self.role_update(self.role(typed)?))
    }

    fn role_update(&self, role: &Role) -> Event {
        Event::new(
            "GUILD_ROLE_UPDATE",
            json!({ "guild_id": self.id, "role": self.role_json(role) }),
        )
    }

    fn delete_role(&mut self, typed: &str) -> Result<Vec<Event>, Unsendable> {
        let id = self.ordinary_role(typed)?;
        self.roles.retain(|role| role.id != id);
        for channel in &mut self.channels {
            channel.readers.remove(&id);
        }
        let deleted = json!({ "guild_id": self.id, "role_id": id });
        let mut events = vec![Event::new("GUILD_ROLE_DELETE", deleted)];
        for channel in &self.channels {
            events.push(Event::new("CHANNEL_UPDATE", self.channel_json(channel)));
        }
        Ok(events)
    }

    /// Whether a member can read one of its channels.
    pub fn shows(&self, channel: Id, member: Id) -> bool {
        let Some(channel) = self.channels.iter().find(|known| known.id == channel) else {
            return false;
        };
        let lets_in = |role: &Role| {
            channel.readers.contains_key(&role.id) || role.permissions & ADMINISTRATOR != 0
        };
        let mut held = self.roles.iter().filter(|role| self.holds(member, role));
        channel.public || channel.readers.contains_key(&member) || held.any(lets_in)
    }

    pub fn role(&self, typed: &str) -> Result<&Role, Unsendable> {
        find('@', typed, &self.roles, |role| &role.name)
    }

    pub fn channel(&self, typed: &str) -> Result<&Channel, Unsendable> {
        find('#', typed, &self.channels, |channel| &channel.name)
    }

    fn ordinary_role(&self, typed: &str) -> Result<Id, Unsendable> {
        let id = self.role(typed)?.id;
        if id == self.id {
            Err(Unsendable("@everyone cannot be changed".into()))
        } else {
            Ok(id)
        }
    }

    fn ordinary_channel(&self, typed: &str) -> Result<Id, Unsendable> {
        match self.channel(typed)? {
            channel if channel.name == GENERAL => {
                Err(Unsendable("#general cannot be changed".into()))
            }
            channel => Ok(channel.id),
        }
    }

    fn holds(&self, member: Id, role: &Role) -> bool {
        let starts_with_it =
            role.id == Id::named(&format!("{}@{STORYTELLER}", self.name)) && is_staff(member);
        self.held
            .get(&(member, role.id))
            .copied()
            .unwrap_or(starts_with_it)
    }

    fn roles_of(&self, member: Id) -> impl Iterator<Item = &Role> {
        let held = self
            .roles
            .iter()
            .filter(move |role| self.holds(member, role));
        held.chain((member == Id::BOT).then_some(&self.bot_role))
    }

    fn permissions_of(&self, member: Id) -> u64 {
        let manages = self
            .managers
            .get(&member)
            .copied()
            .unwrap_or_else(|| is_staff(member));
        let own = if manages {
            ORDINARY | MANAGE_SERVER
        } else {
            ORDINARY
        };
        self.roles_of(member)
            .fold(own, |all, role| all | role.permissions)
    }

    pub fn allows(&self, member: Id, needed: u64) -> bool {
        let held = self.permissions_of(member);
        held & ADMINISTRATOR != 0 || held & needed == needed
    }

    /// A member without their `user`, as it stands among an interaction's resolved data.
    pub fn member_json(&self, member: Id) -> Value {
        let roles = self.roles_of(member).map(|role| role.id).collect_vec();
        json!({
            "roles": roles, "permissions": self.permissions_of(member).to_string(),
            "joined_at": LONG_AGO.to_string(), "deaf": false, "mute": false, "flags": 0, "avatar": null,
            "banner": null, "communication_disabled_until": null, "nick": null, "pending": false,
            "premium_since": null,
        })
    }

    pub fn role_json(&self, role: &Role) -> Value {
        let is_everyone = role.id == self.id;
        let is_bots = role.id == self.bot_role.id;
        let name = if is_everyone { "@everyone" } else { &role.name };
        json!({
            "id": role.id, "name": name, "permissions": role.permissions.to_string(),
            "position": u8::from(!is_everyone), "color": 0, "hoist": false, "managed": is_bots,
            "colors": { "primary_color": 0, "secondary_color": null, "tertiary_color": null },
            "tags": if is_bots { json!({ "bot_id": Id::BOT }) } else { json!({}) },
            "mentionable": false, "icon": null, "unicode_emoji": null, "flags": 0,
        })
    }

    pub fn channel_json(&self, channel: &Channel) -> Value {
        let view = VIEW_CHANNEL.to_string();
        let mut overwrites = Vec::new();
        if !channel.public {
            overwrites.push(json!({ "id": self.id, "type": 0, "allow": "0", "deny": view }));
        }
        // Of a channel that the bot cannot see, that is all that Discord says.
        let is_hidden = !channel.public && !channel.readers.contains_key(&Id::BOT);
        if !channel.public && !is_hidden {
            for (id, &kind) in &channel.readers {
                let kind = kind as u8;
                overwrites.push(json!({ "id": id, "type": kind, "allow": view, "deny": "0" }));
            }
        }
        json!({
            "id": channel.id, "guild_id": self.id, "type": 0, "name": channel.name, "position": 0,
            "permission_overwrites": overwrites, "flags": if is_hidden { HIDDEN_CHANNEL } else { 0 },
        })
    }

    pub fn arrival(&self) -> Event {
        let mut bot = self.member_json(Id::BOT);
        bot["user"] = bot_user();
        let roles = self
            .roles
            .iter()
            .chain([&self.bot_role])
            .map(|role| self.role_json(role))
            .collect_vec();
        let channels = self
            .channels
            .iter()
            .map(|channel| self.channel_json(channel))
            .collect_vec();
        let server = json!({
            "id": self.id, "name": self.name, "owner_id": Id::OWNER, "preferred_locale": "en-US",
            "joined_at": self.joined.to_string(), "large": false,
            "system_channel_id": self.channels[0].id, "premium_progress_bar_enabled": false,
            "verification_level": 0, "default_message_notifications": 0,
            "explicit_content_filter": 0, "mfa_level": 0, "system_channel_flags": 0,
            "premium_tier": 0, "nsfw_level": 0, "member_count": 1, "roles": roles,
            "channels": channels, "members": [bot], "emojis": [], "stickers": [], "features": [],
            "voice_states": [], "presences": [], "threads": [], "stage_instances": [],
            "guild_scheduled_events": [],
        });
        Event::new("GUILD_CREATE", server)
    }
}

/// `st`, `st2` and so on start with the storytellers' role and Manage Server.
fn is_staff(member: Id) -> bool {
    let name = member.member_name().unwrap_or_default();
    name.strip_prefix("st")
        .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
}

/// The newest with that name.
fn find<'a, T>(
    sigil: char,
    typed: &str,
    among: &'a [T],
    name: fn(&T) -> &String,
) -> Result<&'a T, Unsendable> {
    let wanted = typed.trim().trim_start_matches(sigil);
    among
        .iter()
        .rfind(|item| name(item).eq_ignore_ascii_case(wanted))
        .ok_or_else(|| {
            let known = among
                .iter()
                .map(|item| format!("{sigil}{}", name(item)))
                .join(", ");
            Unsendable(format!(
                "this server has no {sigil}{wanted}; it has {known}"
            ))
        })
}
