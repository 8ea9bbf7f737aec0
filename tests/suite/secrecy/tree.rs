//! The registered command tree, so that a new command or option is tested without being listed.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::Value;

const SUBCOMMAND: u8 = 1;
const GROUP: u8 = 2;

/// Every command that a player may run. Any other must refuse them, so a new command is tested as
/// the storytellers' until it is listed here.
pub const PLAYERS_COMMANDS: &[&str] = &[
    "home",
    "inbox",
    "ask",
    "help",
    "rules",
    "character create",
    "character claim",
    "character switch",
    "character sheet",
    "character change",
    "privacy",
    "allies use",
    "allies request",
    "allies block",
    "allies attack",
    "allies defend",
    "allies brace",
    "allies grow",
    "allies buy",
    "allies combine",
    "allies share",
    "watch",
    "follow",
    "trace",
    "check-hold",
    "check-type",
    "read-block",
    "odds",
    "influence act",
    "influence request",
    "influence block",
    "influence guard",
    "influence defend",
    "influence follow",
    "influence share",
    "influence watch",
    "influence grow",
    "influence conceal",
    "influence trace",
    "influence attack",
    "influence combine",
    "influence assist",
    "influence buy",
    "influence orders",
    "influence withdraw",
];

/// A command, a subcommand or an option.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default)]
pub struct Node {
    pub name: String,
    description: String,
    #[serde(rename = "type")]
    kind: u8,
    required: bool,
    pub autocomplete: bool,
    choices: Vec<Value>,
    pub options: Vec<Node>,
}

pub fn read(registration: Value) -> Vec<Node> {
    serde_json::from_value(registration).unwrap()
}

/// The commands that can be run, each under its whole name.
pub fn leaves(nodes: &[Node]) -> Vec<Node> {
    let below = |node: &Node| match node.options.first().map(|first| first.kind) {
        Some(SUBCOMMAND | GROUP) => {
            let named = |leaf: Node| Node {
                name: format!("{} {}", node.name, leaf.name),
                ..leaf
            };
            leaves(&node.options).into_iter().map(named).collect()
        }
        _ => vec![node.clone()],
    };
    nodes.iter().flat_map(below).collect()
}

impl Node {
    pub fn is_for_storytellers(&self) -> bool {
        !PLAYERS_COMMANDS.contains(&self.name.as_str())
    }

    /// What Discord counts towards a tree's 8,000 characters.
    pub fn size(&self) -> usize {
        let texts = self
            .choices
            .iter()
            .flat_map(|choice| [&choice["name"], &choice["value"]]);
        let choices: usize = texts
            .map(|value| match value.as_str() {
                Some(text) => text.chars().count(),
                None => value.to_string().len(),
            })
            .sum();
        let below: usize = self.options.iter().map(Self::size).sum();
        self.name.chars().count() + self.description.chars().count() + choices + below
    }

    /// The command with its required options, or with all of them. `character` is put wherever one is named.
    pub fn typed(&self, character: &str, all: bool) -> String {
        let options = self.options.iter().filter(|option| all || option.required);
        format!(
            "/{} {}",
            self.name,
            options.map(|option| option.sample(character)).format(" ")
        )
    }

    /// The command as far as it is typed when `focus` holds `text`, after the options that narrow suggestions down.
    pub fn half_typed(&self, character: &str, focus: &Self, text: &str) -> String {
        let narrows = |option: &&Self| {
            matches!(
                &*option.name,
                "character" | "type" | "category" | "sphere" | "name"
            )
        };
        let options = self
            .options
            .iter()
            .filter(narrows)
            .filter(|option| option.name != focus.name);
        format!(
            "/{} {} {}:\"{text}\"",
            self.name,
            options.map(|option| option.sample(character)).format(" "),
            focus.name
        )
    }

    fn sample(&self, character: &str) -> String {
        let value = match (self.kind, &*self.name) {
            _ if !self.choices.is_empty() => self.choices[0]["name"].as_str().unwrap(),
            (4, _) | (3, "entry" | "value") => "2",
            (5, _) => "true",
            (6, _) => "@sam",
            (7, _) => "#storytellers",
            (8, _) => "@Storyteller",
            (11, _) => "roster.csv",
            (_, "character") => character,
            (_, "target" | "other" | "to") => "Watts",
            (_, "type" | "category" | "sphere" | "from") => "Media",
            (_, "action") => "Growth",
            (_, "field") => "Media",
            _ => "refresh",
        };
        format!("{}:{value}", self.name)
    }
}
