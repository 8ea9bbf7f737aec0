//! A typed slash command, checked against the registered tree as Discord's client checks it.

use std::borrow::Borrow;
use std::path::Path;
use std::sync::Arc;

use itertools::Itertools;
use serde_json::{Value, json};

use super::errors::Unsendable;
use super::ids::Id;
use super::interactions::{Actor, Interaction, Kind, Origin};
use super::payloads::{Choice, File};
use super::registry::command_id;
use super::server::GENERAL;
use super::tree::{ATTACHMENT, Node, STRING};
use super::values::Values;
use super::{StandIn, State};

/// The most that a member with a subscription can upload.
const UPLOAD_SIZE: u64 = 500 * 1024 * 1024;

/// A slash command as a member types it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invocation {
    /// Such as `allies use`.
    pub name: String,
    /// Each option's name and text. An attachment's text is a path.
    pub options: Vec<(String, String)>,
}

impl StandIn {
    /// A slash command, typed in `#general`. The paths of attachments start from `folder`.
    ///
    /// A command's default permissions are not checked: a server can override them, so the bot
    /// must.
    pub fn command(
        &self,
        actor: Actor<'_>,
        typed: &Invocation,
        folder: &Path,
    ) -> Result<Interaction, Unsendable> {
        let mut state = self.shared.state();
        let origin = state.origin(actor, Kind::Command)?;
        let commands = state.commands.in_reach(actor.server);
        let State { world, uploads, .. } = &mut *state;
        let path = Route::find(&commands, typed)?;
        let given = |option: &&Node| {
            typed
                .options
                .iter()
                .any(|(name, _)| option.name.eq_ignore_ascii_case(name))
        };
        if let Some(missing) = path
            .leaf
            .options
            .iter()
            .find(|option| option.required && !given(option))
        {
            return Err(Unsendable(format!(
                "/{} needs the option {}",
                typed.name, missing.name
            )));
        }
        let mut values = Values::new(world, actor.server);
        let mut options = Vec::new();
        for (name, text) in &typed.options {
            let option = path.option(name)?;
            let value = if option.kind == ATTACHMENT {
                let file = read(&folder.join(text))?;
                let url = format!("{}/attachments/{}", self.api(), file.id);
                let value = values.resolve("attachments", file.id, file.json(&url));
                uploads.insert(file.id, file);
                value
            } else {
                values.parse(option, text)?
            };
            options.push(json!({ "name": option.name, "type": option.kind, "value": value }));
        }
        let mut data = path.data(options);
        data["resolved"] = values.resolved;
        state.interaction(origin, data)
    }

    /// A request for suggestions for the last option. The others may be incomplete.
    pub fn autocomplete(
        &self,
        actor: Actor<'_>,
        typed: &Invocation,
    ) -> Result<Interaction, Unsendable> {
        let mut state = self.shared.state();
        let commands = state.commands.in_reach(actor.server);
        let world = &mut state.world;
        let path = Route::find(&commands, typed)?;
        let (focused, text) = path.focus(typed)?;
        if !focused.autocomplete {
            return Err(Unsendable(format!(
                "the option {} offers no suggestions",
                focused.name
            )));
        }
        let mut values = Values::new(world, actor.server);
        let mut options = Vec::new();
        for (name, text) in typed.options.iter().dropping_back(1) {
            let option = path.option(name)?;
            if option.kind != ATTACHMENT {
                let value = values.parse(option, text)?;
                options.push(json!({ "name": option.name, "type": option.kind, "value": value }));
            }
        }
        // What is half typed arrives as text, even for a number.
        options.push(
            json!({ "name": focused.name, "type": focused.kind, "value": text, "focused": true }),
        );
        let data = path.data(options);
        let kind = Kind::Autocomplete {
            textual: focused.kind == STRING,
        };
        let origin = state.origin(actor, kind)?;
        state.interaction(origin, data)
    }

    /// The last option's fixed choices that hold its text, if it has fixed choices. The bot is not
    /// asked.
    pub fn choices(
        &self,
        actor: Actor<'_>,
        typed: &Invocation,
    ) -> Result<Option<Vec<Choice>>, Unsendable> {
        let commands = self.shared.state().commands.in_reach(actor.server);
        let (option, text) = Route::find(&commands, typed)?.focus(typed)?;
        let matching = option
            .choices
            .iter()
            .filter(|choice| choice.name.to_lowercase().contains(&text.to_lowercase()));
        Ok((!option.choices.is_empty()).then(|| matching.cloned().collect()))
    }
}

impl State {
    fn origin(&mut self, actor: Actor<'_>, kind: Kind) -> Result<Origin, Unsendable> {
        let member = self.world.enter(actor.member, actor.server);
        let channel = match actor.server {
            Some(server) => self.world.server(server)?.channel(GENERAL)?.id,
            None => member.dm_channel().expect("every member has a DM channel"),
        };
        Ok(Origin {
            kind,
            member,
            channel,
            message: None,
        })
    }
}

/// The way down the tree to a command that can be run.
struct Route<'a> {
    top: &'a Node,
    below: Vec<&'a Node>,
    leaf: &'a Node,
}

impl<'a> Route<'a> {
    fn find(commands: &'a [Arc<Node>], typed: &Invocation) -> Result<Self, Unsendable> {
        let unknown =
            |hint: String| Unsendable(format!("there is no command /{}; {hint}", typed.name));
        let mut words = typed.name.split_whitespace();
        let top = words.next().and_then(|word| named(commands, word));
        let top = top.ok_or_else(|| unknown(format!("the commands are {}", names(commands))))?;
        let mut route = Self {
            top,
            below: Vec::new(),
            leaf: top,
        };
        while route.leaf.has_subcommands() {
            let Node { name, options, .. } = route.leaf;
            let next = words.next().and_then(|word| named(options, word));
            route.leaf = next
                .ok_or_else(|| unknown(format!("after {name} comes one of {}", names(options))))?;
            route.below.push(route.leaf);
        }
        if words.next().is_some() {
            return Err(unknown("an option is written name:value".into()));
        }
        let given = typed.options.iter().map(|(name, _)| name.to_lowercase());
        match given.duplicates().next() {
            Some(name) => Err(Unsendable(format!("the option {name} is given twice"))),
            None => Ok(route),
        }
    }

    fn option(&self, name: &str) -> Result<&'a Node, Unsendable> {
        named(&self.leaf.options, name).ok_or_else(|| {
            let known = if self.leaf.options.is_empty() {
                "none".to_owned()
            } else {
                names(&self.leaf.options)
            };
            Unsendable(format!(
                "there is no option {name}; this command has {known}"
            ))
        })
    }

    fn focus<'t>(&self, typed: &'t Invocation) -> Result<(&'a Node, &'t str), Unsendable> {
        let (name, text) = typed
            .options
            .last()
            .ok_or_else(|| Unsendable("name an option to suggest for".into()))?;
        Ok((self.option(name)?, text))
    }

    fn data(&self, options: Vec<Value>) -> Value {
        let nest = |inner, node: &&Node| {
            vec![json!({ "name": node.name, "type": node.kind, "options": inner })]
        };
        let options = self.below.iter().rev().fold(options, nest);
        let name = &self.top.name;
        json!({ "id": command_id(name), "name": name, "type": 1, "options": options })
    }
}

fn named<'a>(nodes: &'a [impl Borrow<Node>], name: &str) -> Option<&'a Node> {
    nodes
        .iter()
        .map(Borrow::borrow)
        .find(|node: &&Node| node.name.eq_ignore_ascii_case(name))
}

fn names(nodes: &[impl Borrow<Node>]) -> String {
    nodes.iter().map(|node| &node.borrow().name).join(", ")
}

fn read(path: &Path) -> Result<File, Unsendable> {
    let cannot = |why: &dyn std::fmt::Display| {
        Unsendable(format!("cannot attach {}: {why}", path.display()))
    };
    let metadata = path.metadata().map_err(|error| cannot(&error))?;
    if !metadata.is_file() || metadata.len() > UPLOAD_SIZE {
        return Err(cannot(&"it must be a file of at most 500 MiB"));
    }
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    Ok(File {
        id: Id::fresh(),
        name,
        bytes: std::fs::read(path).map_err(|error| cannot(&error))?.into(),
    })
}
