//! The commands that every player has, in either system.

use super::answer;
use crate::discord;
use crate::discord::{Context, Done};
use crate::intent::{Guide, Intent, Own, Privacy};
use crate::rules::command::{Command, Personal};
use crate::words::player::forms::Form;

pub fn all() -> [discord::Command; 6] {
    [me(), inbox(), help(), rules(), character(), privacy()]
}

/// What you have and what is running, and every move by tapping
///
/// `/me`
#[poise::command(slash_command)]
async fn me(ctx: Context<'_>, character: Option<String>) -> Done {
    answer(ctx, Intent::Own(character.into(), Own::HOME)).await
}

/// All that your character was ever told, newest first
///
/// `/inbox`
#[poise::command(slash_command)]
async fn inbox(ctx: Context<'_>, character: Option<String>) -> Done {
    answer(ctx, Intent::Own(character.into(), Own::Inbox { skip: 0 })).await
}

/// Where to start, and a page on each command
///
/// `/help command:"allies use"`
#[poise::command(slash_command)]
async fn help(ctx: Context<'_>, command: Option<String>) -> Done {
    answer(ctx, Guide::Help { command }).await
}

/// How this chronicle plays, and its action list
///
/// `/rules topic:Block`
#[poise::command(slash_command)]
async fn rules(
    ctx: Context<'_>,
    topic: Option<String>,
    #[description = "A Type or category whose action list to show"] sphere: Option<String>,
) -> Done {
    answer(
        ctx,
        if sphere.is_some() {
            Guide::List { sphere, page: 0 }
        } else {
            Guide::Rules(topic)
        },
    )
    .await
}

/// What is stored about you, your DMs, a copy of your data, and erasure
///
/// `/privacy`
#[poise::command(slash_command)]
async fn privacy(ctx: Context<'_>) -> Done {
    answer(ctx, Privacy::Explain).await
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
#[poise::command(slash_command)]
async fn create(ctx: Context<'_>) -> Done {
    answer(ctx, Form::Create { typed: Vec::new() }).await
}

/// Ask for a character whose sheet the storytellers already have
///
/// `/character claim name:Kyle`
#[poise::command(slash_command)]
async fn claim(ctx: Context<'_>, name: String) -> Done {
    answer(ctx, Command::Personal(Personal::Claim(name))).await
}

/// Choose which of your characters your commands are for
///
/// `/character switch name:Kyle`
#[poise::command(slash_command)]
async fn switch(ctx: Context<'_>, name: String) -> Done {
    answer(ctx, Command::Personal(Personal::Switch(name))).await
}

/// Your character's sheet
///
/// `/character sheet`
#[poise::command(slash_command)]
async fn sheet(ctx: Context<'_>, character: Option<String>) -> Done {
    answer(ctx, Intent::Own(character.into(), Own::Sheet { page: 0 })).await
}

/// Ask a storyteller to change your sheet
///
/// `/character change`
#[poise::command(slash_command)]
async fn change(ctx: Context<'_>, character: Option<String>) -> Done {
    answer(
        ctx,
        Form::Change {
            who: character.into(),
            typed: Vec::new(),
        },
    )
    .await
}
