//! The values of a command's options, read from what a member typed.

use itertools::Itertools;
use serde_json::{Value, json};

use super::errors::Unsendable;
use super::ids::Id;
use super::server::Server;
use super::tree::{BOOLEAN, CHANNEL, INTEGER, NUMBER, Node, ROLE, STRING, USER};
use super::world::World;

/// The largest integer that Discord carries.
const SAFE_INTEGER: f64 = 9_007_199_254_740_991.0;
const STRING_LENGTH: usize = 6000;

/// Turns options' texts into values, and gathers the members, roles and channels that they name.
pub struct Values<'a> {
    world: &'a mut World,
    server: Option<&'a str>,
    pub resolved: Value,
}

impl<'a> Values<'a> {
    pub fn new(world: &'a mut World, server: Option<&'a str>) -> Self {
        Self {
            world,
            server,
            resolved: json!({}),
        }
    }

    pub fn parse(&mut self, option: &Node, text: &str) -> Result<Value, Unsendable> {
        let wants = |what: &str| {
            Unsendable(format!(
                "the option {} takes {what}, not \"{text}\"",
                option.name
            ))
        };
        if !option.choices.is_empty() {
            let same = |other: &str| other.to_lowercase() == text.trim().to_lowercase();
            let by_name = option.choices.iter().find(|choice| same(&choice.name));
            let choice =
                by_name.or_else(|| option.choices.iter().find(|choice| same(&choice.typed())));
            let known = || {
                format!(
                    "one of {}",
                    option.choices.iter().map(|choice| &choice.name).join(", ")
                )
            };
            return choice
                .map(|choice| choice.value.clone())
                .ok_or_else(|| wants(&known()));
        }
        match option.kind {
            STRING => self.string(option, text),
            INTEGER => {
                let number: i64 = text.trim().parse().map_err(|_| wants("a whole number"))?;
                in_range(option, json!(number))
            }
            NUMBER => {
                let number: f64 = text.trim().parse().map_err(|_| wants("a number"))?;
                in_range(option, json!(number))
            }
            BOOLEAN => {
                let flag = text.to_lowercase().parse::<bool>();
                Ok(json!(flag.map_err(|_| wants("true or false"))?))
            }
            USER => {
                let name = member_name(text.strip_prefix('@').unwrap_or(text))
                    .ok_or_else(|| wants("a member"))?;
                let id = self.world.meet(name);
                if let Ok(server) = self.server() {
                    self.resolve("members", id, server.member_json(id));
                }
                Ok(self.resolve("users", id, self.world.user_json(id)))
            }
            ROLE => {
                let server = self.server()?;
                let role = server.role(text)?;
                Ok(self.resolve("roles", role.id, server.role_json(role)))
            }
            CHANNEL => {
                let server = self.server()?;
                let channel = server.channel(text)?;
                Ok(self.resolve("channels", channel.id, server.channel_json(channel)))
            }
            other => Err(Unsendable(format!(
                "the stand-in cannot fill in an option of type {other}"
            ))),
        }
    }

    fn string(&mut self, option: &Node, text: &str) -> Result<Value, Unsendable> {
        let text = match text.strip_prefix('@').and_then(member_name) {
            Some(name) => format!("<@{}>", self.world.meet(name)),
            None => text.to_owned(),
        };
        let length = text.chars().count();
        let least = option.min_length.unwrap_or(0);
        let most = option.max_length.unwrap_or(STRING_LENGTH);
        if (least..=most).contains(&length) {
            Ok(Value::String(text))
        } else {
            Err(Unsendable(format!(
                "the option {} takes {least} to {most} characters, not {length}",
                option.name
            )))
        }
    }

    fn server(&self) -> Result<&Server, Unsendable> {
        self.world.server(
            self.server
                .ok_or_else(|| Unsendable("a DM has no roles or channels".into()))?,
        )
    }

    pub fn resolve(&mut self, kind: &str, id: Id, json: Value) -> Value {
        self.resolved[kind][id.to_string()] = json;
        json!(id)
    }
}

fn member_name(text: &str) -> Option<&str> {
    Some(text).filter(|name| {
        !matches!(*name, "" | "everyone" | "here") && !name.contains(char::is_whitespace)
    })
}

fn in_range(option: &Node, number: Value) -> Result<Value, Unsendable> {
    let least = option.min_value.unwrap_or(-SAFE_INTEGER);
    let most = option.max_value.unwrap_or(SAFE_INTEGER);
    if number
        .as_f64()
        .is_some_and(|number| (least..=most).contains(&number))
    {
        Ok(number)
    } else {
        Err(Unsendable(format!(
            "the option {} takes {least} to {most}, not {number}",
            option.name
        )))
    }
}
