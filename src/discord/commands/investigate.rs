//! The Allies commands that find things out.

use super::access::ALLIES;
use super::allies::{Spending, make};
use super::choices::Paying;
use super::{ask, play};
use crate::discord::{Context, Done, SlashCommand};
use crate::intent::Own;
use crate::referee::lookup::number;
use crate::rules::allies::plan::{Move, Verb};
use crate::rules::facts::Numbered;
use crate::rules::model::{Level, SphereId};
use crate::rules::play::Play;

pub fn all() -> [SlashCommand; 7] {
    [
        watch(),
        follow(),
        trace(),
        check_hold(),
        check_type(),
        read_block(),
        odds(),
    ]
}

/// For a time, be told who tries one action
///
/// `/watch type:Media action:Growth`
#[poise::command(slash_command, custom_data = "ALLIES")]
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
    let spending = Spending {
        uses,
        secret,
        source,
    };
    make(
        ctx,
        character,
        r#type,
        spending,
        move |lookup, _, sphere| {
            Ok(Verb::Watch {
                action: lookup.act(sphere, &action)?,
            })
        },
    )
    .await
}

/// For a time, be told what one character does in a Type
///
/// `/follow type:Media target:Kyle`
#[poise::command(slash_command, custom_data = "ALLIES")]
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
    let spending = Spending {
        uses,
        secret,
        source,
    };
    make(ctx, character, r#type, spending, move |lookup, _, _| {
        Ok(Verb::Follow {
            target: lookup.target(&target)?,
        })
    })
    .await
}

/// Find out who was behind one of your leads
///
/// `/trace lead:1 uses:3`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn trace(
    ctx: Context<'_>,
    lead: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    let spending = Spending {
        uses,
        secret,
        source,
    };
    play(ctx, character, move |_, _| {
        Ok(Play::Move(Move {
            // A Trace takes its lead's Type.
            sphere: SphereId::default(),
            verb: Verb::Trace {
                lead: number(Numbered::Lead, &lead)?,
            },
            effort: spending.effort()?,
        }))
    })
    .await
}

/// Learn how a character's dots compare with yours
///
/// `/check-hold type:Media target:Kyle`
#[poise::command(slash_command, custom_data = "ALLIES", rename = "check-hold")]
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
    let spending = Spending {
        uses,
        secret,
        source,
    };
    make(ctx, character, r#type, spending, move |lookup, _, _| {
        Ok(Verb::CheckHold {
            target: lookup.target(&target)?,
        })
    })
    .await
}

/// Learn how many characters hold one level of a Type
///
/// `/check-type type:Media level:2`
#[poise::command(slash_command, custom_data = "ALLIES", rename = "check-type")]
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
    let spending = Spending {
        uses,
        secret,
        source,
    };
    make(ctx, character, r#type, spending, move |_, _, _| {
        Ok(Verb::CheckType {
            level: Level::new(level)?,
        })
    })
    .await
}

/// Learn how strong the Block on an action is
///
/// `/read-block type:Media action:Growth`
#[poise::command(slash_command, custom_data = "ALLIES", rename = "read-block")]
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
    let spending = Spending {
        uses,
        secret,
        source,
    };
    make(
        ctx,
        character,
        r#type,
        spending,
        move |lookup, _, sphere| {
            Ok(Verb::ReadBlock {
                action: lookup.act(sphere, &action)?,
            })
        },
    )
    .await
}

/// Your exact chance of success, before you spend anything
///
/// `/odds type:Media action:"Kill major news reports" uses:5`
#[poise::command(slash_command, custom_data = "ALLIES")]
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
    let spending = Spending {
        uses,
        secret,
        source,
    };
    ask(ctx, move |lookup| {
        let actor = lookup.dossier(character)?;
        let sphere = lookup.sphere(&r#type)?;
        let odds = Own::Odds {
            sphere,
            act: lookup.rolled(&actor, sphere, &action)?,
            effort: spending.effort()?,
            level: level.map(Level::new).transpose()?,
        };
        Ok(odds.of(actor.character()))
    })
    .await
}
