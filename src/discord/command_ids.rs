//! Making the commands that a message names tappable.

use itertools::Itertools;
use serenity::all::{Command, CommandId, CommandOptionType};

/// The ids that Discord gave one server's commands. Every server has a copy, so it is kept small.
#[derive(Clone, Default)]
pub struct CommandIds(Vec<Root>);

/// A command, whose subcommands share its id.
#[derive(Clone)]
struct Root {
    name: String,
    id: CommandId,
    /// With spaces between them.
    subcommands: String,
}

impl CommandIds {
    pub fn with(mut self, registered: &[Command]) -> Self {
        for command in registered {
            let options = command.options.iter();
            let subcommands = options.filter(|option| option.kind == CommandOptionType::SubCommand);
            self.0.push(Root {
                name: command.name.clone(),
                id: command.id,
                subcommands: subcommands.map(|option| &option.name).join(" "),
            });
        }
        self
    }

    /// Of a command that can be run, by its whole name, such as `allies use`.
    fn id(&self, whole_name: &str) -> Option<CommandId> {
        let (name, subcommand) = whole_name.split_once(' ').unwrap_or((whole_name, ""));
        let root = self.0.iter().rfind(|root| root.name == name)?;
        let mut subcommands = root.subcommands.split(' ');
        subcommands.contains(subcommand).then_some(root.id)
    }

    /// Turns each span of code that is just a command's name into a mention of that command.
    /// An example with options stays as it is, and so does a player's text, which is escaped.
    pub fn mention_in(&self, markdown: &str) -> String {
        // A mention is not shown as one inside a block of code.
        if markdown.contains("```") {
            return markdown.to_owned();
        }
        let mut done = String::with_capacity(markdown.len());
        let mut rest = markdown;
        while let Some((before, after)) = rest.split_once("`/") {
            done += before;
            let span = after.split_once('`').filter(|_| !before.ends_with('\\'));
            if let Some((name, after_span)) = span
                && let Some(id) = self.id(name)
            {
                done += &format!("</{name}:{id}>");
                rest = after_span;
            } else {
                done += "`/";
                rest = after;
            }
        }
        done + rest
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_whole_command_in_our_own_words_becomes_a_mention() {
        let root = |name: &str, id: u64, subcommands: &str| Root {
            name: name.into(),
            id: id.into(),
            subcommands: subcommands.into(),
        };
        let ids = CommandIds(vec![root("home", 1, ""), root("st", 2, "audit close")]);
        assert_eq!(
            ids.mention_in("See `/home`, then `/st close`."),
            "See </home:1>, then </st close:2>."
        );
        for kept in [
            "`/st`",
            "`/st audit close`",
            "`/home character:Kyle`",
            r"\`/home\`",
            "`/home",
            "```\n`/home`\n```",
        ] {
            assert_eq!(ids.mention_in(kept), kept);
        }
    }
}
