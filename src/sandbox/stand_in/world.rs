//! Servers, with their roles and channels, and the people in them. Everyone starts in every server.

use std::collections::{BTreeMap, HashMap};

use serde_json::{Value, json};

use super::errors::{Rejection, Unsendable};
use super::gateway::Event;
use super::ids::Id;
use super::messages::Audience;
use super::server::{Channel, Server};

pub const BOT_NAME: &str = "Catspaw";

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
    /// From one server alone.
    Ban {
        member: String,
    },
    Role {
        member: String,
        role: String,
        held: bool,
    },
    /// Manage Server or, for the bot, the permissions that set-up needs.
    Manage {
        member: String,
        allowed: bool,
    },
    Public {
        channel: String,
        public: bool,
    },
    /// Lets a role, or else a member, into a private channel, or takes them out.
    Admit {
        channel: String,
        reader: String,
        admitted: bool,
    },
    /// Gives or takes a role's Administrator permission.
    Administrator {
        role: String,
        allowed: bool,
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

impl World {
    pub fn open_server(&mut self, name: &str, joined: jiff::Timestamp) -> Option<Event> {
        let id = Id::named(name);
        if self.servers.contains_key(&id) {
            return None;
        }
        Some(
            self.servers
                .entry(id)
                .or_insert(Server::new(name, joined))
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

    /// A server, as the bot reaches it.
    pub fn joined(&mut self, id: Id) -> Result<&mut Server, Rejection> {
        self.servers
            .get_mut(&id)
            .filter(|server| server.has_bot)
            .ok_or_else(Rejection::unknown_server)
    }

    pub fn channel(&self, id: Id) -> Option<(&Server, &Channel)> {
        self.servers.values().find_map(|server| {
            Some((
                server,
                server.channels.iter().find(|channel| channel.id == id)?,
            ))
        })
    }

    /// The id of a member, who from now on goes by this spelling if they had none.
    pub fn meet(&mut self, name: &str) -> Id {
        if name.eq_ignore_ascii_case(BOT_NAME) {
            return Id::BOT;
        }
        self.person(name);
        Id::member(name)
    }

    /// The id of a member who is typing a command, and so is back if they had left.
    pub fn enter(&mut self, name: &str, server: Option<&str>) -> Id {
        if let Some(server) = server.and_then(|server| self.servers.get_mut(&Id::named(server))) {
            server.banned.remove(&Id::member(name));
        }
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
        if !server.has_bot || !server.shows(channel.id, Id::BOT) {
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
        let shares_a_server = self
            .servers_with_bot()
            .any(|server| !server.banned.contains(&member));
        if person.is_some_and(|person| person.left) || !shares_a_server {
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
            .find(|known| known.id == server)
            .ok_or_else(Rejection::unknown_server)?;
        let has_left = self.people.get(&member).is_some_and(|person| person.left);
        if has_left || server.banned.contains(&member) {
            return Err(Rejection::unknown_member());
        }
        let mut json = server.member_json(member);
        json["user"] = self.user_json(member);
        Ok(json)
    }

    /// Whether a member who is looking at this server, or at their DMs, can read a channel.
    pub fn can_read(&self, member: Id, server: Option<&Server>, channel: Id) -> bool {
        channel.dm_member() == Some(member)
            || server.is_some_and(|server| server.shows(channel, member))
    }

    pub fn user_json(&self, id: Id) -> Value {
        if id == Id::BOT {
            bot_user()
        } else {
            user(id, &self.name_of(id).unwrap_or_default())
        }
    }

    /// Without a privileged intent, a bot hears nothing of changes to members.
    pub fn change(&mut self, server: &str, change: &Change) -> Result<Vec<Event>, Unsendable> {
        match change {
            Change::Dms { member, open } => self.person(member).dms_open = *open,
            Change::Leave { member } => self.person(member).left = true,
            _ => {}
        }
        let server = self
            .servers
            .get_mut(&Id::named(server))
            .ok_or_else(|| no_server(server))?;
        let had_bot = server.has_bot;
        let events = server.change(change)?;
        let is_heard = if *change == Change::Invite {
            !had_bot
        } else {
            had_bot
        };
        Ok(if is_heard { events } else { Vec::new() })
    }
}

pub fn bot_user() -> Value {
    user(Id::BOT, BOT_NAME)
}

pub fn user(id: Id, name: &str) -> Value {
    json!({
        "id": id, "username": name, "bot": id == Id::BOT, "avatar": null, "discriminator": "0",
        "public_flags": 0, "flags": 0, "global_name": null, "primary_guild": null,
    })
}

fn no_server(name: &str) -> Unsendable {
    Unsendable(format!("there is no server called {name}"))
}
