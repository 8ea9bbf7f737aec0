//! The commands that the bot has registered, and who is offered which.

use std::collections::HashMap;
use std::sync::Arc;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::errors::{Rejection, Unsendable};
use super::ids::Id;
use super::interactions::Actor;
use super::limits::unique;
use super::tree::{self, Node};
use super::{StandIn, State};

/// The context in which a command works in the bot's DM.
const BOT_DM: u8 = 1;

/// Each server's commands and, with no server, the global ones.
#[derive(Default)]
pub struct Registry(HashMap<Option<Id>, Registered>);

struct Registered {
    commands: Vec<Arc<Node>>,
    answer: Value,
}

impl Registry {
    /// Replaces them all, and returns them as Discord describes them.
    pub fn register(&mut self, server: Option<Id>, sent: &Value) -> Result<Value, Rejection> {
        let commands = Vec::<Node>::deserialize(sent)?;
        tree::check(&commands)?;
        if server.is_some() {
            // Discord allows this, and a member is then offered the command twice.
            let all = self
                .of(None)
                .iter()
                .map(|command| &**command)
                .chain(&commands);
            unique("the command name", all.map(|command| command.name.as_str()))?;
        }
        let described = commands.iter().enumerate().map(|(n, command)| {
            json!({
                "id": command_id(&command.name), "application_id": Id::BOT, "version": "1",
                "type": 1, "name": command.name, "description": command.description,
                "default_member_permissions": command.default_member_permissions,
                "options": without_defaults(sent[n].get("options").unwrap_or(&json!([]))),
            })
        });
        let answer: Value = described.collect();
        let commands = commands.into_iter().map(Arc::new).collect();
        self.0.insert(
            server,
            Registered {
                commands,
                answer: answer.clone(),
            },
        );
        Ok(answer)
    }

    pub fn describe(&self, server: Id) -> Value {
        self.0
            .get(&Some(server))
            .map_or(json!([]), |registered| registered.answer.clone())
    }

    pub fn forget(&mut self, server: Id) {
        self.0.remove(&Some(server));
    }

    pub fn has(&self, server: Option<Id>) -> bool {
        self.0.contains_key(&server)
    }

    fn of(&self, server: Option<Id>) -> &[Arc<Node>] {
        self.0
            .get(&server)
            .map_or(&[], |registered| &registered.commands)
    }

    /// Those that exist in a server or, with none, in the bot's DM.
    pub fn in_reach(&self, server: Option<&str>) -> Vec<Arc<Node>> {
        let global = self.of(None).iter();
        match server {
            Some(server) => global
                .chain(self.of(Some(Id::named(server))))
                .cloned()
                .collect(),
            None => global
                .filter(|command| {
                    command
                        .contexts
                        .as_ref()
                        .is_none_or(|contexts| contexts.contains(&BOT_DM))
                })
                .cloned()
                .collect(),
        }
    }
}

/// Discord leaves out what is null, false or empty.
fn without_defaults(sent: &Value) -> Value {
    let is_default =
        |value: &Value| [json!(null), json!(false), json!([]), json!({})].contains(value);
    match sent {
        Value::Array(items) => items.iter().map(without_defaults).collect(),
        Value::Object(fields) => {
            let kept = fields.iter().filter(|(_, value)| !is_default(value));
            kept.map(|(name, value)| (name.clone(), without_defaults(value)))
                .collect()
        }
        other => other.clone(),
    }
}

pub fn command_id(name: &str) -> Id {
    Id::named(&format!("/{name}"))
}

impl State {
    /// Whether every server that the bot is in has its commands.
    pub fn has_all_commands(&self) -> bool {
        let mut servers = self.world.servers_with_bot();
        servers.all(|server| self.commands.has(Some(server.id)))
    }
}

impl StandIn {
    /// Waits until every server has its commands.
    pub async fn await_commands(&self) {
        self.shared.until(State::has_all_commands).await;
    }

    /// The commands that a member is offered on typing `/`.
    pub fn offered(&self, actor: Actor<'_>) -> Result<Vec<String>, Unsendable> {
        let state = self.shared.state();
        let server = actor
            .server
            .map(|name| state.world.server(name))
            .transpose()?;
        let is_offered = |command: &Arc<Node>| {
            let needed = command
                .default_member_permissions
                .as_ref()
                .and_then(|bits| bits.parse().ok());
            needed
                .zip(server)
                .is_none_or(|(needed, server)| server.allows(Id::member(actor.member), needed))
        };
        let commands = state
            .commands
            .in_reach(actor.server)
            .into_iter()
            .filter(is_offered);
        Ok(commands.flat_map(|command| whole_names(&command)).collect())
    }
}

fn whole_names(command: &Node) -> Vec<String> {
    if !command.has_subcommands() {
        return vec![command.name.clone()];
    }
    let below = command.options.iter().flat_map(whole_names);
    below
        .map(|rest| format!("{} {rest}", command.name))
        .collect_vec()
}
