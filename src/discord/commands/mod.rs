//! The slash commands. A doc comment's first line is the command's description, and the rest is its example in `/help`.
//! Options are described, and given their suggestions, in `options`.

#![allow(
    clippy::too_many_arguments,
    reason = "a command has one argument for each option"
)]

mod allies;
mod choices;
mod chronicle;
mod desk;
mod influence;
mod options;
mod overrides;
mod player;
#[cfg(test)]
mod reference;

use futures_util::FutureExt;
pub(super) use options::drop_notes;
use serenity::all::{CreateCommand, InstallationContext, InteractionContext};

use super::exchange::Exchange;
use super::request::Incoming;
use super::{Command, Context, Done};
use crate::intent::Intent;
use crate::rules::command;
use crate::rules::command::Play;
use crate::rules::facts::Refusal;
use crate::rules::model::{EntryId, System};
use crate::words::help::{Page, Setting};

pub(super) fn all() -> Vec<Command> {
    let mut st = desk::st();
    st.subcommands.extend(overrides::all());
    let mut commands: Vec<_> = player::all()
        .into_iter()
        .chain(allies::all())
        .chain([influence::influence(), chronicle::chronicle(), st])
        .collect();
    poise::set_qualified_names(&mut commands);
    for command in &mut commands {
        let in_dms =
            matches!(&*command.name, "help" | "privacy").then_some(InteractionContext::BotDm);
        command.interaction_context = Some(
            [InteractionContext::Guild]
                .into_iter()
                .chain(in_dms)
                .collect(),
        );
        command.install_context = Some(vec![InstallationContext::Guild]);
        options::describe(command);
    }
    commands
}

pub fn definitions() -> Vec<CreateCommand> {
    poise::builtins::create_application_commands(&all())
}

fn is_for_storytellers(command: &str) -> bool {
    matches!(command.split(' ').next(), Some("st" | "chronicle"))
}

/// A page for each command that can be run.
pub fn manual() -> Vec<Page> {
    let page = |root: &Command, command: &Command| Page {
        name: command.qualified_name.to_string(),
        summary: command.description.as_deref().unwrap_or_default().into(),
        example: command
            .help_text
            .as_deref()
            .unwrap_or_default()
            .replace('\n', " "),
        options: (command.parameters.iter())
            .map(|it| {
                let choices: Vec<_> = it
                    .choices
                    .iter()
                    .map(|choice| format!("`{}`", choice.name))
                    .collect();
                let choices = if choices.is_empty() {
                    String::new()
                } else {
                    format!(" ({})", choices.join(", "))
                };
                Setting {
                    name: it.name.to_string(),
                    meaning: format!("{}{choices}", it.description.as_deref().unwrap_or_default()),
                    required: it.required,
                }
            })
            .collect(),
        system: match command.category.as_deref().or(root.category.as_deref()) {
            Some("Allies") => Some(System::Allies),
            Some("Influence") => Some(System::Influence),
            _ => None,
        },
        storytellers: is_for_storytellers(&root.name),
    };
    let pages = |root: &Command| match &root.subcommands[..] {
        [] => vec![page(root, root)],
        leaves => leaves.iter().map(|leaf| page(root, leaf)).collect(),
    };
    all().iter().flat_map(pages).collect()
}

async fn run(ctx: Context<'_>, errand: Incoming) -> Done {
    Exchange::of_command(ctx.serenity_context(), ctx.data(), ctx.interaction)
        .run(errand)
        .boxed()
        .await;
    Ok(())
}

async fn answer(ctx: Context<'_>, intent: impl Into<Intent>) -> Done {
    run(ctx, Incoming::Intent(intent.into())).await
}

async fn play(ctx: Context<'_>, character: Option<String>, play: Play) -> Done {
    answer(
        ctx,
        command::Command::Play {
            who: character.into(),
            play,
        },
    )
    .await
}

/// An entry is text so that words can find it. What is submitted is its number: `12`, `#12` or `Entry 12: …`.
async fn with_entry(ctx: Context<'_>, typed: &str, intent: impl FnOnce(EntryId) -> Intent) -> Done {
    let number = typed
        .to_lowercase()
        .replace("entry", "")
        .split(':')
        .next()
        .and_then(|it| it.trim_matches([' ', '#']).parse().ok());
    run(
        ctx,
        number.map_or(Incoming::Refused(Refusal::NotAnEntry), |number| {
            Incoming::Intent(intent(EntryId(number)))
        }),
    )
    .await
}
