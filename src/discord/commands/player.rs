//! The commands that every player has, in either system.

use super::access::ANYONE;
use super::{ask, hand_over, own, show, text};
use crate::discord::request::Incoming;
use crate::discord::{self, Context, Done};
use crate::intent::{Form, Guide, Intent, Own, Privacy};
use crate::referee::Lookup;
use crate::rules::command::{Command, Personal};

pub fn all() -> [discord::SlashCommand; 6] {
    [home(), inbox(), help(), rules(), character(), privacy()]
}

/// What you have and what is running, and every move by tapping
///
/// `/home`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn home(ctx: Context<'_>, character: Option<String>) -> Done {
    own(ctx, character, |who| Intent::Own(who, Own::HOME)).await
}

/// All that your character was ever told, newest first
///
/// `/inbox`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn inbox(ctx: Context<'_>, character: Option<String>) -> Done {
    own(ctx, character, |who| Intent::Own(who, Own::INBOX)).await
}

/// Where to start, and a page on each command
///
/// `/help command:"allies use"`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn help(ctx: Context<'_>, command: Option<String>) -> Done {
    let command = command.as_deref().map(text);
    hand_over(ctx, Incoming::Intent(Guide::Help { command }.into())).await
}

/// How this chronicle plays, and its action list
///
/// `/rules topic:Block`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn rules(
    ctx: Context<'_>,
    topic: Option<String>,
    #[description = "A Type or category whose action list to show"] sphere: Option<String>,
) -> Done {
    ask(ctx, |lookup| {
        if sphere.is_some() {
            return Ok(Guide::List {
                sphere: lookup.optional(sphere, Lookup::sphere)?,
                page: 0,
            });
        }
        Ok(Guide::Rules(lookup.optional(topic, Lookup::topic)?))
    })
    .await
}

/// What is stored about you, your DMs, a copy of your data, and erasure
///
/// `/privacy`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn privacy(ctx: Context<'_>) -> Done {
    hand_over(ctx, Incoming::Intent(Privacy::Explain.into())).await
}

/// Your characters
#[poise::command(
    slash_command,
    subcommands("create", "claim", "switch", "sheet", "change")
)]
pub async fn character(_: Context<'_>) -> Done {
    Ok(())
}

/// Write a new character, for a storyteller to approve
///
/// `/character create`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn create(ctx: Context<'_>) -> Done {
    ask(ctx, |_| Ok(Form::Create)).await
}

/// Ask for a character whose sheet the storytellers already have
///
/// `/character claim name:Kyle`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn claim(ctx: Context<'_>, name: String) -> Done {
    ask(ctx, move |lookup| {
        Ok(Command::Personal(Personal::Claim(lookup.target(&name)?)))
    })
    .await
}

/// Choose which of your characters your commands are for
///
/// `/character switch name:Kyle`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn switch(ctx: Context<'_>, name: String) -> Done {
    ask(ctx, move |lookup| {
        Ok(Command::Personal(Personal::Switch(
            lookup.own_character(&name)?,
        )))
    })
    .await
}

/// Your character's sheet
///
/// `/character sheet`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn sheet(ctx: Context<'_>, character: Option<String>) -> Done {
    show(ctx, character, Own::Sheet { page: 0 }).await
}

/// Ask a storyteller to change your sheet
///
/// `/character change`
#[poise::command(slash_command, custom_data = "ANYONE")]
async fn change(ctx: Context<'_>, character: Option<String>) -> Done {
    ask(ctx, |lookup| Ok(Form::Change(lookup.who(character)?))).await
}
