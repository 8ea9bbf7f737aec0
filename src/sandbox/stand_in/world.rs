//! Servers, with their roles and channels, and the people in them. Everyone is in every server.

use std::collections::{BTreeMap, HashMap};

use itertools::Itertools;
use serde_json::{Value, json};

use super::errors::{Rejection, Unsendable};
use super::gateway::Event;
use super::ids::Id;
use super::messages::Audience;

pub const GENERAL: &str = "general";
const EVERYONE: &str = "everyone";
const STORYTELLER: &str = "Storyteller";
const JOINED: &str = "2020-01-01T00:00:00Z";

const MANAGE_SERVER: u64 = 1 << 5;
const VIEW_CHANNEL: u64 = 1 << 10;
/// View Channel, Send Messages, Embed Links, Attach Files, Read Message History and Use Application Commands.
pub const ORDINARY: u64 = VIEW_CHANNEL | 1 << 11 | 1 << 14 | 1 << 15 | 1 << 16 | 1 << 31;

/// Something that a member or an administrator does in Discord itself.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    Dms {
        member: String,
        open: bool,
    },
    Leave {
        member: String,
    },
    Role {
        member: String,
        role: String,
        held: bool,
    },
    Manage {
        member: String,
        allowed: bool,
    },
    Public {
        channel: String,
        public: bool,
    },
    DeleteRole(String),
    DeleteChannel(String),
    Kick,
    Invite,
}

#[derive(Default)]
pub struct World {
    servers: BTreeMap<Id, Server>,
    people: HashMap<Id, Person>,
}

struct Person {
    name: String,
    dms_open: bool,
    left: bool,
}

pub struct Server {
    pub id: Id,
    pub name: String,
    pub has_bot: bool,
    roles: Vec<Role>,
    channels: Vec<Channel>,
    /// Roles and Manage Server, where they were changed from what a member's name gives.
    held: HashMap<(Id, Id), bool>,
    managers: HashMap<Id, bool>,
}

pub struct Role {
    pub id: Id,
    name: String,
}

pub struct Channel {
    pub id: Id,
    name: String,
    public: bool,
}

impl World {
    pub fn open_server(&mut self, name: &str) -> Option<Event> {
        let id = Id::named(name);
        if self.servers.contains_key(&id) {
            return None;
        }
        Some(
            self.servers
                .entry(id)
                .or_insert(Server::new(name))
                .arrival(),
        )
    }

    pub fn server(&self, name: &str) -> Result<&Server, Unsendable> {
        self.servers
            .get(&Id::named(name))
            .ok_or_else(|| no_server(name))
    }

    pub fn servers_with_bot(&self) -> impl Iterator<Item = &Server> {
        self.servers.values().filter(|server| server.has_bot)
    }

    pub fn channel(&self, id: Id) -> Option<(&Server, &Channel)> {
        self.servers
            .values()
            .find_map(|server| Some((server, server.channels.iter().find(|it| it.id == id)?)))
    }

    /// The id of a member, who from now on goes by this spelling if they had none.
    pub fn meet(&mut self, name: &str) -> Id {
        self.person(name);
        Id::member(name)
    }

    /// The id of a member who is typing a command, and so is back if they had left.
    pub fn enter(&mut self, name: &str) -> Id {
        self.person(name).left = false;
        Id::member(name)
    }

    fn person(&mut self, name: &str) -> &mut Person {
        let newcomer = || Person {
            name: name.to_owned(),
            dms_open: true,
            left: false,
        };
        self.people.entry(Id::member(name)).or_insert_with(newcomer)
    }

    pub fn name_of(&self, id: Id) -> Option<String> {
        let role = || {
            self.servers
                .values()
                .flat_map(|server| &server.roles)
                .find(|role| role.id == id)
        };
        (self.people.get(&id).map(|person| person.name.clone()))
            .or_else(|| id.member_name())
            .or_else(|| Some(role()?.name.clone()))
            .or_else(|| Some(self.channel(id)?.1.name.clone()))
    }

    /// Who reads a channel, if the bot can reach it.
    pub fn audience(&self, channel: Id) -> Result<Audience, Rejection> {
        if let Some(member) = channel.dm_member().and_then(|member| self.name_of(member)) {
            return Ok(Audience::Dm { member });
        }
        let (server, channel) = self
            .channel(channel)
            .ok_or_else(Rejection::unknown_channel)?;
        if !server.has_bot {
            return Err(Rejection::missing_access());
        }
        Ok(Audience::Channel {
            server: server.name.clone(),
            name: channel.name.clone(),
            public: channel.public,
        })
    }

    pub fn accepts_dms(&self, member: Id) -> Result<(), Rejection> {
        let person = self.people.get(&member);
        if person.is_some_and(|person| person.left) || self.servers_with_bot().next().is_none() {
            Err(Rejection::no_shared_server())
        } else if person.is_some_and(|person| !person.dms_open) {
            Err(Rejection::closed_dms())
        } else {
            Ok(())
        }
    }

    pub fn member(&self, server: Id, member: Id) -> Result<Value, Rejection> {
        let server = self
            .servers_with_bot()
            .find(|it| it.id == server)
            .ok_or_else(Rejection::unknown_server)?;
        self.people
            .get(&member)
            .filter(|person| !person.left)
            .ok_or_else(Rejection::unknown_member)?;
        let mut json = server.member_json(member);
        json["user"] = self.user_json(member);
        Ok(json)
    }

    /// Whether a member who is looking at this server, or at their DMs, can read a channel.
    pub fn can_read(&self, member: Id, server: Option<&Server>, channel: Id) -> bool {
        let readable = |server: &Server| {
            let storyteller = || {
                server
                    .role(STORYTELLER)
                    .is_ok_and(|role| server.holds(member, role))
            };
            server
                .channels
                .iter()
                .any(|it| it.id == channel && (it.public || storyteller()))
        };
        channel.dm_member() == Some(member) || server.is_some_and(readable)
    }

    pub fn user_json(&self, id: Id) -> Value {
        if id == Id::BOT {
            bot_user()
        } else {
            json!({ "id": id, "username": self.name_of(id) })
        }
    }

    /// Without a privileged intent, a bot hears nothing of changes to members.
    pub fn change(&mut self, server: &str, change: &Change) -> Result<Vec<Event>, Unsendable> {
        let server = self
            .servers
            .get_mut(&Id::named(server))
            .ok_or_else(|| no_server(server))?;
        let had_bot = server.has_bot;
        let mut events = Vec::new();
        match change {
            Change::Role { member, role, held } => {
                server
                    .held
                    .insert((Id::member(member), server.ordinary_role(role)?), *held);
            }
            Change::Manage { member, allowed } => {
                server.managers.insert(Id::member(member), *allowed);
            }
            Change::Public { channel, public } => {
                let id = server.ordinary_channel(channel)?;
                server
                    .channels
                    .iter_mut()
                    .filter(|it| it.id == id)
                    .for_each(|it| it.public = *public);
                events.push(Event::new(
                    "CHANNEL_UPDATE",
                    server.channel_json(server.channel(channel)?),
                ));
            }
            Change::DeleteRole(role) => {
                let id = server.ordinary_role(role)?;
                server.roles.retain(|role| role.id != id);
                events.push(Event::new(
                    "GUILD_ROLE_DELETE",
                    json!({ "guild_id": server.id, "role_id": id }),
                ));
                events.extend(
                    server
                        .channels
                        .iter()
                        .map(|it| Event::new("CHANNEL_UPDATE", server.channel_json(it))),
                );
            }
            Change::DeleteChannel(channel) => {
                let id = server.ordinary_channel(channel)?;
                events.push(Event::new(
                    "CHANNEL_DELETE",
                    server.channel_json(server.channel(channel)?),
                ));
                server.channels.retain(|channel| channel.id != id);
            }
            Change::Kick => {
                server.has_bot = false;
                events.push(Event::new("GUILD_DELETE", json!({ "id": server.id })));
            }
            Change::Invite => {
                server.has_bot = true;
                return Ok(if had_bot {
                    Vec::new()
                } else {
                    vec![server.arrival()]
                });
            }
            Change::Dms { member, open } => self.person(member).dms_open = *open,
            Change::Leave { member } => self.person(member).left = true,
        }
        Ok(if had_bot { events } else { Vec::new() })
    }
}

impl Server {
    fn new(name: &str) -> Self {
        let id = Id::named(name);
        let role = |role: &str| Role {
            id: Id::named(&format!("{name}@{role}")),
            name: role.to_owned(),
        };
        let channel = |channel: &str| Channel {
            id: Id::named(&format!("{name}#{channel}")),
            name: channel.to_owned(),
            public: channel == GENERAL,
        };
        Self {
            id,
            name: name.to_owned(),
            has_bot: true,
            roles: vec![
                Role {
                    id,
                    name: EVERYONE.to_owned(),
                },
                role(STORYTELLER),
                role("Narrator"),
            ],
            channels: [GENERAL, "storytellers", "archive"].map(channel).into(),
            held: HashMap::new(),
            managers: HashMap::new(),
        }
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
        self.held
            .get(&(member, role.id))
            .copied()
            .unwrap_or_else(|| role.name == STORYTELLER && is_staff(member))
    }

    /// A member without their `user`, as it stands among an interaction's resolved data.
    pub fn member_json(&self, member: Id) -> Value {
        let roles = self
            .roles
            .iter()
            .filter(|role| self.holds(member, role))
            .map(|role| role.id)
            .collect_vec();
        let manages = self
            .managers
            .get(&member)
            .copied()
            .unwrap_or_else(|| is_staff(member));
        let permissions = if manages {
            ORDINARY | MANAGE_SERVER
        } else {
            ORDINARY
        };
        json!({
            "roles": roles, "permissions": permissions.to_string(), "joined_at": JOINED,
            "deaf": false, "mute": false, "flags": 0,
        })
    }

    pub fn role_json(&self, role: &Role) -> Value {
        let (name, permissions, position) = if role.id == self.id {
            ("@everyone", ORDINARY, 0)
        } else {
            (role.name.as_str(), 0, 1)
        };
        json!({
            "id": role.id, "name": name, "permissions": permissions.to_string(), "position": position,
            "color": 0, "colors": { "primary_color": 0 }, "hoist": false, "managed": false,
        })
    }

    pub fn channel_json(&self, channel: &Channel) -> Value {
        let overwrite = |id: Id, kind: u8, allow: u64, deny: u64| {
            let (allow, deny) = (allow.to_string(), deny.to_string());
            json!({ "id": id, "type": kind, "allow": allow, "deny": deny })
        };
        let mut overwrites = Vec::new();
        if !channel.public {
            overwrites.extend([
                overwrite(self.id, 0, 0, VIEW_CHANNEL),
                overwrite(Id::BOT, 1, VIEW_CHANNEL, 0),
            ]);
            overwrites.extend(
                self.role(STORYTELLER)
                    .map(|role| overwrite(role.id, 0, VIEW_CHANNEL, 0)),
            );
        }
        json!({
            "id": channel.id, "guild_id": self.id, "type": 0, "name": channel.name, "permission_overwrites": overwrites,
        })
    }

    pub fn arrival(&self) -> Event {
        let mut bot = self.member_json(Id::BOT);
        bot["user"] = bot_user();
        let roles = self
            .roles
            .iter()
            .map(|role| self.role_json(role))
            .collect_vec();
        let channels = self
            .channels
            .iter()
            .map(|channel| self.channel_json(channel))
            .collect_vec();
        let server = json!({
            "id": self.id, "name": self.name, "owner_id": Id::OWNER, "preferred_locale": "en-US", "joined_at": JOINED,
            "large": false, "premium_progress_bar_enabled": false, "verification_level": 0,
            "default_message_notifications": 0, "explicit_content_filter": 0, "mfa_level": 0,
            "system_channel_flags": 0, "premium_tier": 0, "nsfw_level": 0, "member_count": 1,
            "roles": roles, "channels": channels, "members": [bot],
            "emojis": [], "stickers": [], "features": [], "voice_states": [], "presences": [], "threads": [],
            "stage_instances": [], "guild_scheduled_events": [],
        });
        Event::new("GUILD_CREATE", server)
    }
}

pub fn bot_user() -> Value {
    json!({ "id": Id::BOT, "username": "Catspaw", "bot": true })
}

/// `st`, `st2` and so on start with the storytellers' role and Manage Server.
fn is_staff(member: Id) -> bool {
    let name = member.member_name().unwrap_or_default();
    name.strip_prefix("st")
        .is_some_and(|rest| rest.bytes().all(|byte| byte.is_ascii_digit()))
}

fn no_server(name: &str) -> Unsendable {
    Unsendable(format!("there is no server called {name}"))
}

fn find<'a, T>(
    sigil: char,
    typed: &str,
    among: &'a [T],
    name: fn(&T) -> &String,
) -> Result<&'a T, Unsendable> {
    let wanted = typed.trim().trim_start_matches(sigil);
    among
        .iter()
        .find(|it| name(it).eq_ignore_ascii_case(wanted))
        .ok_or_else(|| {
            let known = among
                .iter()
                .map(|it| format!("{sigil}{}", name(it)))
                .join(", ");
            Unsendable(format!(
                "this server has no {sigil}{wanted}; it has {known}"
            ))
        })
}
