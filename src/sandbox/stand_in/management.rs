//! What the bot itself may change in a server: new roles and channels, and who has or reads them.

use serde::Deserialize;
use serde_json::{Value, json};

use super::errors::Rejection;
use super::gateway::Event;
use super::ids::Id;
use super::server::{Channel, MANAGE_CHANNELS, MANAGE_ROLES, Reader, Role, Server, VIEW_CHANNEL};

/// Discord's answer, and the event that tells of the change.
pub type Managed = Result<(Value, Option<Event>), Rejection>;

#[derive(Deserialize)]
struct Overwrite {
    id: Option<Id>,
    #[serde(rename = "type")]
    kind: u8,
    allow: Bits,
    deny: Bits,
}

/// Permissions, like ids, are sent as a number or as its digits.
type Bits = Id;

impl Server {
    /// A bot needs the permission to manage, and can give or deny only what it has itself.
    fn require(&self, needed: u64) -> Result<(), Rejection> {
        if self.allows(Id::BOT, needed) {
            Ok(())
        } else {
            Err(Rejection::missing_permissions())
        }
    }

    /// Nothing that is made has the id of something that was deleted.
    fn new_id(&mut self, name: &str) -> Id {
        self.made += 1;
        Id::named(&format!("{}+{}+{name}", self.name, self.made))
    }

    pub fn create_role(&mut self, sent: &Value) -> Managed {
        let name = String::deserialize(&sent["name"])?;
        let permissions = Bits::deserialize(&sent["permissions"])?.0;
        self.require(MANAGE_ROLES | permissions)?;
        let role = Role {
            id: self.new_id(&name),
            name,
            permissions,
        };
        let json = self.role_json(&role);
        self.roles.push(role);
        let event = Event::new(
            "GUILD_ROLE_CREATE",
            json!({ "guild_id": self.id, "role": json }),
        );
        Ok((json, Some(event)))
    }

    pub fn give_role(&mut self, member: Id, role: Id) -> Managed {
        self.require(MANAGE_ROLES)?;
        self.held.insert((member, role), true);
        Ok((Value::Null, None))
    }

    pub fn create_channel(&mut self, sent: &Value) -> Managed {
        self.require(MANAGE_CHANNELS)?;
        let name = String::deserialize(&sent["name"])?;
        let mut channel = Channel {
            id: self.new_id(&name),
            name,
            public: true,
            readers: Default::default(),
        };
        for overwrite in Option::<Vec<Overwrite>>::deserialize(&sent["permission_overwrites"])?
            .unwrap_or_default()
        {
            self.require(overwrite.allow.0 | overwrite.deny.0)?;
            let id = overwrite
                .id
                .ok_or_else(|| Rejection::invalid("an overwrite has no id"))?;
            overwrite.apply(&mut channel, id, self.id);
        }
        let json = self.channel_json(&channel);
        self.channels.push(channel);
        Ok((json.clone(), Some(Event::new("CHANNEL_CREATE", json))))
    }

    pub fn overwrite(&mut self, channel: Id, target: Id, sent: &Value) -> Managed {
        let overwrite = Overwrite::deserialize(sent)?;
        self.require(MANAGE_ROLES | overwrite.allow.0 | overwrite.deny.0)?;
        let place = self
            .channels
            .iter()
            .position(|known| known.id == channel)
            .ok_or_else(Rejection::unknown_channel)?;
        overwrite.apply(&mut self.channels[place], target, self.id);
        Ok((
            Value::Null,
            Some(Event::new(
                "CHANNEL_UPDATE",
                self.channel_json(&self.channels[place]),
            )),
        ))
    }
}

impl Overwrite {
    /// Only who can see a channel is kept.
    fn apply(&self, channel: &mut Channel, target: Id, everyone: Id) {
        if target == everyone {
            channel.public = self.deny.0 & VIEW_CHANNEL == 0;
        } else if self.allow.0 & VIEW_CHANNEL != 0 {
            channel.readers.insert(
                target,
                if self.kind == Reader::Role as u8 {
                    Reader::Role
                } else {
                    Reader::Member
                },
            );
        }
    }
}
