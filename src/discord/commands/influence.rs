//! A player's Influence commands.

use super::{answer, play};
use crate::discord::{Context, Done};
use crate::intent::{Intent, Own};
use crate::rules::command::Play;
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::System;

async fn file(
    ctx: Context<'_>,
    character: Option<String>,
    verb: OrderVerb,
    (actions, aid): (u32, Option<u32>),
    (sphere, city, venue): (String, Option<String>, Option<String>),
) -> Done {
    play(
        ctx,
        character,
        Play::Order(Filing {
            sphere,
            verb,
            actions,
            aid: aid.unwrap_or(0),
            city,
            venue,
        }),
    )
    .await
}

/// Give this month's sealed orders
#[poise::command(
    slash_command,
    subcommands(
        "act", "request", "block", "guard", "watch", "grow", "conceal", "trace", "attack",
        "combine", "assist", "buy", "orders", "withdraw"
    ),
    category = "Influence"
)]
pub async fn influence(_: Context<'_>) -> Done {
    Ok(())
}

/// Attempt an endeavor from the action list
///
/// `/influence act category:Health endeavor:"Acquire a body" details:"For the ritual" boost:2`
#[poise::command(slash_command)]
async fn act(
    ctx: Context<'_>,
    category: String,
    endeavor: String,
    #[max_length = 1000] details: String,
    #[description = "Extra actions, to get past a Block of that size"]
    #[min = 0]
    #[max = 99]
    boost: Option<u32>,
    #[description = "Extra actions, to hide from a Watch of that size"]
    #[min = 0]
    #[max = 99]
    conceal: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    let (boost, conceal) = (boost.unwrap_or(0), conceal.unwrap_or(0));
    file(
        ctx,
        character,
        OrderVerb::Act {
            endeavor,
            details,
            boost,
            conceal,
        },
        (0, aid),
        (category, city, r#in),
    )
    .await
}

/// Ask to do something that is not on the list
///
/// `/influence request category:Police details:"Lose one witness statement"`
#[poise::command(slash_command)]
async fn request(
    ctx: Context<'_>,
    category: String,
    #[max_length = 1000] details: String,
    character: Option<String>,
) -> Done {
    play(
        ctx,
        character,
        Play::OffList {
            system: System::Influence,
            sphere: category,
            details,
        },
    )
    .await
}

/// Stop everyone who tries one endeavor with less Boost than this
///
/// `/influence block category:Health endeavor:"Acquire a body" actions:3`
#[poise::command(slash_command)]
async fn block(
    ctx: Context<'_>,
    category: String,
    endeavor: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Block { endeavor },
        (actions, aid),
        (category, city, r#in),
    )
    .await
}

/// Make an Influence harder to Attack this month
///
/// `/influence guard category:Health actions:4`
#[poise::command(slash_command)]
async fn guard(
    ctx: Context<'_>,
    category: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    target: Option<String>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Guard { target },
        (actions, aid),
        (category, city, r#in),
    )
    .await
}

/// Notice others who try one endeavor with less Conceal than this
///
/// `/influence watch category:Health endeavor:"Acquire a body" actions:2`
#[poise::command(slash_command)]
async fn watch(
    ctx: Context<'_>,
    category: String,
    endeavor: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Watch { endeavor },
        (actions, aid),
        (category, city, r#in),
    )
    .await
}

/// Bank actions towards your next level
///
/// `/influence grow category:Health actions:6`
#[poise::command(slash_command)]
async fn grow(
    ctx: Context<'_>,
    category: String,
    #[description = "Actions to bank"]
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Grow,
        (actions, aid),
        (category, city, None),
    )
    .await
}

/// Make an Influence harder to Trace this month
///
/// `/influence conceal category:Health actions:3`
#[poise::command(slash_command)]
async fn conceal(
    ctx: Context<'_>,
    category: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Conceal,
        (actions, aid),
        (category, city, None),
    )
    .await
}

/// Put a name to a contact
///
/// `/influence trace contact:1 actions:4`
#[poise::command(slash_command)]
async fn trace(
    ctx: Context<'_>,
    #[min = 1]
    #[max = 1000000]
    contact: u32,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Trace { contact },
        (actions, aid),
        (String::new(), None, None),
    )
    .await
}

/// Try to take a level from a contact
///
/// `/influence attack contact:1 actions:6`
#[poise::command(slash_command)]
async fn attack(
    ctx: Context<'_>,
    #[min = 1]
    #[max = 1000000]
    contact: u32,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Attack { contact },
        (actions, aid),
        (String::new(), None, None),
    )
    .await
}

/// Give actions to another character, two for one
///
/// `/influence combine category:Health to:Mara actions:4`
#[poise::command(slash_command)]
async fn combine(
    ctx: Context<'_>,
    category: String,
    to: String,
    #[description = "An even number to give"]
    #[min = 1]
    #[max = 99]
    actions: u32,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Combine { to },
        (actions, None),
        (category, city, None),
    )
    .await
}

/// Ask to move actions between your categories, two for one
///
/// `/influence assist category:Health from:Finance actions:4`
#[poise::command(slash_command)]
async fn assist(
    ctx: Context<'_>,
    #[description = "The category that is helped"] category: String,
    from: String,
    #[description = "An even number to move"]
    #[min = 1]
    #[max = 99]
    actions: u32,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    file(
        ctx,
        character,
        OrderVerb::Assist { to: category },
        (actions, None),
        (from, city, None),
    )
    .await
}

/// Ask a storyteller for your next level, up to 5
///
/// `/influence buy category:Health`
#[poise::command(slash_command)]
async fn buy(
    ctx: Context<'_>,
    category: String,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    play(
        ctx,
        character,
        Play::BuyInfluence {
            sphere: category,
            city,
        },
    )
    .await
}

/// Your order sheet: budgets, orders and what is left
///
/// `/influence orders`
#[poise::command(slash_command)]
async fn orders(ctx: Context<'_>, character: Option<String>) -> Done {
    answer(ctx, Intent::Own(character.into(), Own::Orders { page: 0 })).await
}

/// Take back an order before the month locks
///
/// `/influence withdraw order:2`
#[poise::command(slash_command)]
async fn withdraw(
    ctx: Context<'_>,
    #[min = 1]
    #[max = 1000000]
    order: u32,
    character: Option<String>,
) -> Done {
    play(ctx, character, Play::Withdraw { order }).await
}
