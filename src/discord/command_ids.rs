//! Making the commands that a message names tappable.

use std::collections::HashMap;

use serenity::all::{Command, CommandId, CommandOptionType};

/// The id that Discord gave each command that can be run, by its whole name, such as `allies use`.
#[derive(Clone, Default)]
pub struct CommandIds(HashMap<String, CommandId>);

impl CommandIds {
    pub fn with(self, registered: &[Command]) -> Self {
        let mut ids = self.0;
        for command in registered {
            let options = command.options.iter();
            let subcommands: Vec<_> = options
                .filter(|option| option.kind == CommandOptionType::SubCommand)
                .collect();
            if subcommands.is_empty() {
                ids.insert(command.name.clone(), command.id);
            }
            for subcommand in subcommands {
                ids.insert(format!("{} {}", command.name, subcommand.name), command.id);
            }
        }
        Self(ids)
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
                && let Some(id) = self.0.get(name)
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
        let ids = CommandIds([("home".into(), 1.into()), ("st close".into(), 2.into())].into());
        assert_eq!(
            ids.mention_in("See `/home`, then `/st close`."),
            "See </home:1>, then </st close:2>."
        );
        for kept in [
            "`/st`",
            "`/home character:Kyle`",
            r"\`/home\`",
            "`/home",
            "```\n`/home`\n```",
        ] {
            assert_eq!(ids.mention_in(kept), kept);
        }
    }
}
