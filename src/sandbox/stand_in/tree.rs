//! The tree of commands that the bot registers, and Discord's limits on it.

use serde::Deserialize;

use super::errors::Rejection;
use super::limits::{self, Checked, count, length, require, unique};
use super::payloads::Choice;

pub const SUBCOMMAND: u8 = 1;
pub const GROUP: u8 = 2;
pub const STRING: u8 = 3;
pub const INTEGER: u8 = 4;
pub const BOOLEAN: u8 = 5;
pub const USER: u8 = 6;
pub const CHANNEL: u8 = 7;
pub const ROLE: u8 = 8;
pub const NUMBER: u8 = 10;
pub const ATTACHMENT: u8 = 11;

/// A command, a group, a subcommand or an option.
#[derive(Debug, Deserialize)]
pub struct Node {
    #[serde(rename = "type", default)]
    pub kind: u8,
    pub name: String,
    #[serde(default)]
    pub description: String,
    #[serde(default)]
    pub options: Vec<Node>,
    #[serde(default)]
    pub choices: Vec<Choice>,
    #[serde(default)]
    pub required: bool,
    #[serde(default)]
    pub autocomplete: bool,
    pub min_value: Option<f64>,
    pub max_value: Option<f64>,
    pub min_length: Option<usize>,
    pub max_length: Option<usize>,
    pub default_member_permissions: Option<String>,
    pub contexts: Option<Vec<u8>>,
}

impl Node {
    pub fn has_subcommands(&self) -> bool {
        self.options.iter().any(Self::is_branch)
    }

    fn is_branch(&self) -> bool {
        matches!(self.kind, SUBCOMMAND | GROUP)
    }

    /// The characters that count towards a command's 8,000.
    fn size(&self) -> usize {
        let chars = |text: &str| text.chars().count();
        let choices: usize = self
            .choices
            .iter()
            .map(|choice| chars(&choice.name) + chars(&choice.typed()))
            .sum();
        chars(&self.name)
            + chars(&self.description)
            + choices
            + self.options.iter().map(Self::size).sum::<usize>()
    }
}

pub fn check(commands: &[Node]) -> Checked {
    count("commands", commands.len(), 0..=100)?;
    unique(
        "the command name",
        commands.iter().map(|command| command.name.as_str()),
    )?;
    commands.iter().try_for_each(|command| {
        count(
            &format!("characters in /{}", command.name),
            command.size(),
            0..=8000,
        )?;
        walk(command, &format!("/{}", command.name), true)
    })
}

fn walk(node: &Node, path: &str, top: bool) -> Checked {
    check_node(node, top)
        .map_err(|rejection| Rejection::invalid(format!("{path}: {}", rejection.message)))?;
    node.options
        .iter()
        .try_for_each(|child| walk(child, &format!("{path} {}", child.name), false))
}

fn check_node(node: &Node, top: bool) -> Checked {
    length("the name", &node.name, 1..=32)?;
    let allowed = |c: char| (c.is_alphanumeric() && !c.is_uppercase()) || c == '-' || c == '_';
    require(node.name.chars().all(allowed), || {
        "a name holds only lower-case letters, digits, - and _".into()
    })?;
    length("the description", &node.description, 1..=100)?;
    limits::choices(&node.choices, node.kind == STRING)?;
    require(node.choices.is_empty() || !node.autocomplete, || {
        "an option has both choices and suggestions".into()
    })?;

    let children = &node.options;
    count("options or subcommands", children.len(), 0..=25)?;
    unique("the name", children.iter().map(|child| child.name.as_str()))?;
    require(children.is_sorted_by_key(|child| !child.required), || {
        "required options must come first".into()
    })?;
    let nests = match node.kind {
        _ if top => !node.has_subcommands() || children.iter().all(Node::is_branch),
        GROUP => children.iter().all(|child| child.kind == SUBCOMMAND),
        SUBCOMMAND => !node.has_subcommands(),
        _ => children.is_empty(),
    };
    require(nests, || {
        "commands nest only as command > group > subcommand > option".into()
    })
}

#[cfg(test)]
mod tests {
    use serde_json::{Value, json};

    use super::*;

    fn node(kind: u8, name: &str, options: Vec<Value>) -> Value {
        json!({ "type": kind, "name": name, "description": "d".repeat(100), "options": options })
    }

    fn strings(how_many: usize) -> Vec<Value> {
        (0..how_many)
            .map(|n| node(STRING, &format!("o{n}"), vec![]))
            .collect()
    }

    fn problem(options: Vec<Value>) -> String {
        let command = serde_json::from_value(node(1, "top", options)).unwrap();
        check(&[command])
            .err()
            .map(|rejection| rejection.message)
            .unwrap_or_default()
    }

    #[test]
    fn a_group_of_subcommands_with_25_options_is_accepted() {
        assert_eq!(
            problem(vec![node(
                GROUP,
                "group",
                vec![node(SUBCOMMAND, "sub", strings(25))]
            )]),
            ""
        );
    }

    #[test]
    fn a_broken_limit_names_the_command() {
        assert!(
            problem(vec![node(SUBCOMMAND, "sub", strings(26))]).starts_with("/top sub: options")
        );
        assert!(problem(vec![node(STRING, "Loud", vec![])]).starts_with("/top Loud: a name"));
        assert!(problem([strings(1), strings(1)].concat()).contains("twice"));
    }

    #[test]
    fn a_whole_tree_holds_8000_characters() {
        let subcommands = |how_many| {
            (0..how_many)
                .map(|n| node(SUBCOMMAND, &format!("s{n}"), strings(24)))
                .collect()
        };
        assert_eq!(problem(subcommands(3)), "");
        assert!(problem(subcommands(4)).contains("8000"));
    }

    #[test]
    fn required_options_come_first() {
        let mut options = strings(2);
        options[1]["required"] = json!(true);
        assert!(problem(options).contains("come first"));
    }

    #[test]
    fn a_subcommand_holds_no_subcommand() {
        assert!(
            problem(vec![node(
                SUBCOMMAND,
                "a",
                vec![node(SUBCOMMAND, "b", vec![])]
            )])
            .contains("nest")
        );
    }
}
