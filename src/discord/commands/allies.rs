//! A player's Allies commands.

use super::choices::Paying;
use super::{answer, play};
use crate::discord::{Command, Context, Done};
use crate::intent::{Intent, Own};
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::command::Play;
use crate::rules::model::System;

pub fn all() -> [Command; 8] {
    [
        allies(),
        watch(),
        follow(),
        trace(),
        check_hold(),
        check_type(),
        read_block(),
        odds(),
    ]
}

fn effort(uses: Option<u32>, secret: Option<bool>, source: Option<Paying>) -> Effort {
    Effort {
        uses,
        secret: secret.unwrap_or(false),
        source: source.map(Into::into),
    }
}

async fn make(
    ctx: Context<'_>,
    character: Option<String>,
    sphere: String,
    verb: Verb,
    effort: Effort,
) -> Done {
    play(
        ctx,
        character,
        Play::Move(Move {
            sphere,
            verb,
            effort,
        }),
    )
    .await
}

/// Spend your Allies
#[poise::command(
    slash_command,
    subcommands(
        "attempt", "request", "block", "attack", "defend", "brace", "grow", "buy", "combine"
    ),
    category = "Allies"
)]
pub async fn allies(_: Context<'_>) -> Done {
    Ok(())
}

/// Have your Allies do something from the action list
///
/// `/allies use type:Media action:"Kill major news reports" details:"The warehouse fire"`
#[poise::command(slash_command, rename = "use")]
async fn attempt(
    ctx: Context<'_>,
    r#type: String,
    action: String,
    #[max_length = 1000] details: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Use { action, details },
        effort(uses, secret, source),
    )
    .await
}

/// Ask to do something that is not on the list
///
/// `/allies request type:Street details:"Find out who sells silver knives"`
#[poise::command(slash_command)]
async fn request(
    ctx: Context<'_>,
    r#type: String,
    #[max_length = 1000] details: String,
    character: Option<String>,
) -> Done {
    play(
        ctx,
        character,
        Play::OffList {
            system: System::Allies,
            sphere: r#type,
            details,
        },
    )
    .await
}

/// For two weeks, make one action cost everyone more
///
/// `/allies block type:Media action:Growth uses:3`
#[poise::command(slash_command)]
async fn block(
    ctx: Context<'_>,
    r#type: String,
    action: String,
    #[description = "The Block's strength"]
    #[min = 1]
    #[max = 99]
    uses: u32,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Block { action },
        effort(Some(uses), None, source),
    )
    .await
}

/// Try to take a dot from another character
///
/// `/allies attack type:Street target:Watts uses:3 secret:true`
#[poise::command(slash_command)]
async fn attack(
    ctx: Context<'_>,
    r#type: String,
    target: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    #[max_length = 1000] details: Option<String>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Attack {
            target,
            details: details.unwrap_or_default(),
        },
        effort(uses, secret, source),
    )
    .await
}

/// For thirty days, add 2 dice a use to every Defense
///
/// `/allies defend type:Street uses:2`
#[poise::command(slash_command)]
async fn defend(
    ctx: Context<'_>,
    r#type: String,
    #[description = "Uses to spend, for 2 dice each"]
    #[min = 1]
    #[max = 99]
    uses: u32,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Defend,
        effort(Some(uses), None, source),
    )
    .await
}

/// Set uses to spend, for a die each, only if you are attacked
///
/// `/allies brace type:Street uses:2`
#[poise::command(slash_command)]
async fn brace(
    ctx: Context<'_>,
    r#type: String,
    #[description = "Uses for each Defense; 0 to stop"]
    #[min = 0]
    #[max = 99]
    uses: u32,
    character: Option<String>,
) -> Done {
    play(
        ctx,
        character,
        Play::Brace {
            sphere: r#type,
            uses,
        },
    )
    .await
}

/// Bank uses towards your next dot
///
/// `/allies grow type:Street uses:2`
#[poise::command(slash_command)]
async fn grow(
    ctx: Context<'_>,
    r#type: String,
    #[description = "Uses to bank"]
    #[min = 1]
    #[max = 99]
    uses: u32,
    #[description = "More uses to get past a Block, lost either way"]
    #[min = 0]
    #[max = 99]
    padding: Option<u32>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Grow {
            padding: padding.unwrap_or(0),
        },
        effort(Some(uses), None, source),
    )
    .await
}

/// Ask a storyteller for your next dot
///
/// `/allies buy type:Street`
#[poise::command(slash_command)]
async fn buy(ctx: Context<'_>, r#type: String, character: Option<String>) -> Done {
    play(ctx, character, Play::BuyAllies { sphere: r#type }).await
}

/// Give uses to another character, for one action
///
/// `/allies combine type:Media to:Kyle action:"Kill major news reports" uses:2`
#[poise::command(slash_command)]
async fn combine(
    ctx: Context<'_>,
    r#type: String,
    to: String,
    #[description = "The action that they are for"] action: String,
    #[description = "Uses to give"]
    #[min = 1]
    #[max = 99]
    uses: u32,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Combine { to, action },
        effort(Some(uses), None, source),
    )
    .await
}

/// For a week, be told who tries one action
///
/// `/watch type:Media action:Growth`
#[poise::command(slash_command, category = "Allies")]
async fn watch(
    ctx: Context<'_>,
    r#type: String,
    action: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Watch { action },
        effort(uses, secret, source),
    )
    .await
}

/// For a week, be told what one character does in a Type
///
/// `/follow type:Media target:Kyle`
#[poise::command(slash_command, category = "Allies")]
async fn follow(
    ctx: Context<'_>,
    r#type: String,
    target: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::Follow { target },
        effort(uses, secret, source),
    )
    .await
}

/// Find out who was behind one of your leads
///
/// `/trace lead:1 uses:3`
#[poise::command(slash_command, category = "Allies")]
async fn trace(
    ctx: Context<'_>,
    #[min = 1]
    #[max = 1000000]
    lead: u32,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        String::new(),
        Verb::Trace { lead },
        effort(uses, secret, source),
    )
    .await
}

/// Learn how a character's dots compare with yours
///
/// `/check-hold type:Media target:Kyle`
#[poise::command(slash_command, category = "Allies", rename = "check-hold")]
async fn check_hold(
    ctx: Context<'_>,
    r#type: String,
    target: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::CheckHold { target },
        effort(uses, secret, source),
    )
    .await
}

/// Learn how many characters hold one level of a Type
///
/// `/check-type type:Media level:2`
#[poise::command(slash_command, category = "Allies", rename = "check-type")]
async fn check_type(
    ctx: Context<'_>,
    r#type: String,
    #[description = "The level to count"]
    #[min = 1]
    #[max = 5]
    level: u32,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::CheckType { level },
        effort(uses, secret, source),
    )
    .await
}

/// Learn how strong the Block on an action is
///
/// `/read-block type:Media action:Growth`
#[poise::command(slash_command, category = "Allies", rename = "read-block")]
async fn read_block(
    ctx: Context<'_>,
    r#type: String,
    action: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    make(
        ctx,
        character,
        r#type,
        Verb::ReadBlock { action },
        effort(uses, secret, source),
    )
    .await
}

/// Your exact chance of success, before you spend anything
///
/// `/odds type:Media action:"Kill major news reports" uses:5`
#[poise::command(slash_command, category = "Allies")]
async fn odds(
    ctx: Context<'_>,
    r#type: String,
    action: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    #[description = "For Check Type, the level to count"]
    #[min = 1]
    #[max = 5]
    level: Option<u32>,
    character: Option<String>,
) -> Done {
    let odds = Own::Odds {
        sphere: r#type,
        action,
        effort: effort(uses, secret, source),
        level,
    };
    answer(ctx, Intent::Own(character.into(), odds)).await
}
