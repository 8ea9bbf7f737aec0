//! The slash commands. A handler only says what was meant, turning typed names into ids.
//!
//! A doc comment's first line is the command's description, and the rest is its example in
//! `/help`. Options are described, bounded and given their suggestions in `options`.

#![allow(
    clippy::too_many_arguments,
    reason = "a command has one argument for each option"
)]

mod access;
mod allies;
mod books;
mod choices;
mod chronicle;
mod desk;
mod influence;
mod investigate;
mod manual;
mod options;
mod overrides;
mod player;
#[cfg(test)]
mod reference;
mod story;

use access::access_of;
pub(super) use desk::can_play;
use futures_util::FutureExt;
pub use manual::manual;
use serenity::all::{CreateCommand, InstallationContext, InteractionContext, Permissions};

use super::exchange::Exchange;
use super::request::{Incoming, OwnScreen};
use super::{Context, Done, SlashCommand};
use crate::intent::{Intent, Own, Who};
use crate::referee::Lookup;
use crate::referee::lookup::typed::unquoted;
use crate::referee::workload::with_places;
use crate::rules::command::{self};
use crate::rules::desk::Task;
use crate::rules::facts::Refused;
use crate::rules::model::{Authority, System};
use crate::rules::play::Play;
use crate::rules::rulebook::Book;
use crate::rules::views::Dossier;

/// The commands that also work in a DM. All others are registered server by server.
const ANYWHERE: [&str; 5] = ["home", "inbox", "ask", "help", "privacy"];

/// What decides which commands a server has.
#[derive(Clone, Copy, PartialEq)]
pub struct Offer {
    pub system: Option<System>,
    pub book: Book,
    /// Without it, a member is not offered the storytellers' commands. It guards nothing.
    pub hidden_behind: Option<Permissions>,
}

pub(super) fn all() -> Vec<SlashCommand> {
    let mut st = desk::st();
    st.subcommands.extend(overrides::all());
    let mut commands = Vec::from(player::all());
    commands.push(story::question());
    commands.push(allies::allies());
    commands.extend(investigate::all());
    commands.extend([
        influence::influence(),
        desk::desk(),
        chronicle::chronicle(),
        st,
    ]);
    commands.push(story::story());
    poise::set_qualified_names(&mut commands);
    commands.iter_mut().for_each(options::describe);
    commands
}

fn is_anywhere(command: &SlashCommand) -> bool {
    ANYWHERE.contains(&&*command.qualified_name)
}

/// The commands that Discord is told of once, for every server and DM.
pub fn global() -> Vec<CreateCommand> {
    let mut commands = all();
    commands.retain(is_anywhere);
    for command in &mut commands {
        command.interaction_context =
            Some(vec![InteractionContext::Guild, InteractionContext::BotDm]);
        command.install_context = Some(vec![InstallationContext::Guild]);
    }
    poise::builtins::create_application_commands(&commands)
}

/// The commands of one server: those of its own system, and those that both systems have.
pub fn for_server(offer: Offer) -> Vec<CreateCommand> {
    let mut commands = Vec::new();
    for mut command in books::commands_of(offer.book)
        .into_iter()
        .filter(|command| !is_anywhere(command))
    {
        let is_played = |leaf: &SlashCommand| {
            access_of(leaf)
                .system
                .is_none_or(|system| Some(system) == offer.system)
        };
        if !leaves(&command).iter().any(is_played) {
            continue;
        }
        command.subcommands.retain(is_played);
        let is_for_players = leaves(&command)
            .iter()
            .any(|leaf| access_of(leaf).authority == Authority::Anyone);
        if !is_for_players {
            command.default_member_permissions = offer.hidden_behind.unwrap_or_default();
        }
        commands.push(command);
    }
    poise::builtins::create_application_commands(&commands)
}

/// What can be run: a command's subcommands, or else itself.
fn leaves(command: &SlashCommand) -> &[SlashCommand] {
    if command.subcommands.is_empty() {
        std::slice::from_ref(command)
    } else {
        &command.subcommands
    }
}

/// Every command ends here. Text that is too long is refused before anything reads it.
async fn hand_over(ctx: Context<'_>, incoming: Incoming) -> Done {
    let incoming = match options::check_lengths(ctx.args) {
        Ok(()) => incoming,
        Err(why) => Incoming::Refused(why),
    };
    let exchange = Exchange::of_command(ctx.serenity_context(), ctx.data(), ctx.interaction);
    with_places(exchange.handle(incoming)).boxed().await;
    Ok(())
}

/// Answers what `read` makes of the options, if the caller has what the command declares.
async fn ask<Meant: Into<Intent>>(
    ctx: Context<'_>,
    read: impl FnOnce(&Lookup) -> Refused<Meant> + Send + 'static,
) -> Done {
    let read = Box::new(|lookup: &Lookup| read(lookup).map(Into::into));
    hand_over(ctx, Incoming::Typed(access_of(ctx.command()), read)).await
}

/// Something of a character's own.
async fn own(
    ctx: Context<'_>,
    character: Option<String>,
    meant: impl Fn(Who) -> Intent + Send + Sync + 'static,
) -> Done {
    hand_over(
        ctx,
        Incoming::Own(OwnScreen {
            character,
            meant: Box::new(meant),
        }),
    )
    .await
}

/// One of a character's own screens.
async fn show(ctx: Context<'_>, character: Option<String>, screen: Own) -> Done {
    ask(ctx, |lookup| {
        Ok(Intent::Own(lookup.who(character)?, screen))
    })
    .await
}

/// A character's action. One who cannot act at all hears that before any word about a name.
async fn play(
    ctx: Context<'_>,
    character: Option<String>,
    read: impl FnOnce(&Lookup, &Dossier) -> Refused<Play> + Send + 'static,
) -> Done {
    let note = note_of(ctx);
    ask(ctx, |lookup| {
        let actor = lookup.dossier(character)?;
        actor.may_act()?;
        let mut play = read(&lookup.as_seen_by(&actor), &actor)?;
        if let Some(note) = note {
            play = Play::Noted(note, Box::new(play));
        }
        Ok(play.by(actor.character()))
    })
    .await
}

/// Any action's `note` option means the same, so it is read here for all that declare one.
fn note_of(ctx: Context<'_>) -> Option<String> {
    ctx.args.iter().find_map(|option| match option.value {
        serenity::all::ResolvedValue::String(note) if option.name == "note" => Some(text(note)),
        _ => None,
    })
}

/// A storyteller's task, with the reason that the audit keeps.
async fn task(
    ctx: Context<'_>,
    reason: Option<String>,
    read: impl FnOnce(&Lookup) -> Refused<Task> + Send + 'static,
) -> Done {
    ask(ctx, |lookup| Ok(with_reason(read(lookup)?, reason))).await
}

fn with_reason(task: Task, reason: Option<String>) -> command::Command {
    command::Command::Desk {
        task,
        reason: reason.as_deref().map(text),
    }
}

/// Free text or a new name, without the quotation marks that an example shows around it.
fn text(typed: &str) -> String {
    unquoted(typed).to_owned()
}
