//! `/allies`: spending Allies. The investigations have commands of their own, in `investigate`.

use super::access::ALLIES;
use super::choices::Paying;
use super::{play, text};
use crate::discord::{Context, Done};
use crate::referee::Lookup;
use crate::referee::lookup::number;
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::facts::{Numbered, Refused};
use crate::rules::model::{Route, Source, SphereId, System, Uses};
use crate::rules::play::Play;
use crate::rules::views::Dossier;

/// The options that say how a move is paid for.
pub struct Spending {
    pub uses: Option<u32>,
    pub secret: Option<bool>,
    pub source: Option<Paying>,
}

impl Spending {
    /// For a move that has no set cost, and cannot be secret.
    fn openly(uses: u32, source: Option<Paying>) -> Self {
        Self {
            uses: Some(uses),
            secret: None,
            source,
        }
    }

    pub fn effort(self) -> Refused<Effort> {
        Ok(Effort {
            uses: self.uses.map(Uses::new).transpose()?,
            secret: self.secret.unwrap_or(false),
            source: self.source.map(Source::from),
        })
    }
}

/// A move in the named Type.
pub async fn make(
    ctx: Context<'_>,
    character: Option<String>,
    sphere: String,
    spending: Spending,
    verb: impl FnOnce(&Lookup, &Dossier, SphereId) -> Refused<Verb> + Send + 'static,
) -> Done {
    play(ctx, character, move |lookup, actor| {
        let sphere = lookup.sphere(&sphere)?;
        Ok(Play::Move(Move {
            sphere,
            verb: verb(lookup, actor, sphere)?,
            effort: spending.effort()?,
        }))
    })
    .await
}

/// Spend your Allies
#[poise::command(
    slash_command,
    subcommands(
        "attempt", "request", "block", "attack", "defend", "brace", "grow", "buy", "combine",
        "share"
    )
)]
pub async fn allies(_: Context<'_>) -> Done {
    Ok(())
}

/// Have your Allies do something from the action list
///
/// `/allies use type:Media action:"Kill major news reports" details:"The warehouse fire"`
#[poise::command(slash_command, custom_data = "ALLIES", rename = "use")]
async fn attempt(
    ctx: Context<'_>,
    r#type: String,
    action: String,
    details: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    #[rename = "note"] _note: Option<String>,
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
        move |lookup, actor, sphere| {
            Ok(Verb::Use {
                action: lookup.attempt(actor, sphere, &action)?,
                details: text(&details),
            })
        },
    )
    .await
}

/// Ask to do something that is not on the list
///
/// `/allies request type:Street details:"Find out who sells silver knives"`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn request(
    ctx: Context<'_>,
    r#type: String,
    details: String,
    #[rename = "note"] _note: Option<String>,
    character: Option<String>,
) -> Done {
    play(ctx, character, move |lookup, _| {
        Ok(Play::OffList {
            system: System::Allies,
            route: Route::default(),
            sphere: lookup.sphere(&r#type)?,
            details: text(&details),
        })
    })
    .await
}

/// For a time, make one action cost everyone more
///
/// `/allies block type:Media action:Growth uses:3`
#[poise::command(slash_command, custom_data = "ALLIES")]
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
    let spending = Spending::openly(uses, source);
    make(
        ctx,
        character,
        r#type,
        spending,
        move |lookup, _, sphere| {
            Ok(Verb::Block {
                action: lookup.act(sphere, &action)?,
            })
        },
    )
    .await
}

/// Try to take a dot from another character
///
/// `/allies attack type:Street target:Watts uses:3 secret:true`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn attack(
    ctx: Context<'_>,
    r#type: String,
    target: String,
    #[min = 1]
    #[max = 99]
    uses: Option<u32>,
    secret: Option<bool>,
    source: Option<Paying>,
    details: Option<String>,
    #[rename = "note"] _note: Option<String>,
    character: Option<String>,
) -> Done {
    let spending = Spending {
        uses,
        secret,
        source,
    };
    make(ctx, character, r#type, spending, move |lookup, _, _| {
        Ok(Verb::Attack {
            target: lookup.target(&target)?,
            details: text(&details.unwrap_or_default()),
        })
    })
    .await
}

/// For a time, add dice to every Defense
///
/// `/allies defend type:Street uses:2`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn defend(
    ctx: Context<'_>,
    r#type: String,
    #[description = "Uses to spend; each adds dice"]
    #[min = 1]
    #[max = 99]
    uses: u32,
    source: Option<Paying>,
    character: Option<String>,
) -> Done {
    let spending = Spending::openly(uses, source);
    make(ctx, character, r#type, spending, move |_, _, _| {
        Ok(Verb::Defend)
    })
    .await
}

/// Set uses to spend, for a die each, only if you are attacked
///
/// `/allies brace type:Street uses:2`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn brace(
    ctx: Context<'_>,
    r#type: String,
    #[description = "Uses for each Defense; 0 to stop"]
    #[min = 0]
    #[max = 99]
    uses: u32,
    #[description = "Which of your Allies pay; Standard by default"] source: Option<Paying>,
    character: Option<String>,
) -> Done {
    play(ctx, character, move |lookup, _| {
        Ok(Play::Brace {
            source: source.map(Source::from),
            sphere: lookup.sphere(&r#type)?,
            uses: Uses::new(uses)?,
        })
    })
    .await
}

/// Bank uses towards your next dot
///
/// `/allies grow type:Street uses:2`
#[poise::command(slash_command, custom_data = "ALLIES")]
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
    let spending = Spending::openly(uses, source);
    make(ctx, character, r#type, spending, move |_, _, _| {
        Ok(Verb::Grow {
            padding: Uses::new(padding.unwrap_or(0))?,
        })
    })
    .await
}

/// Ask a storyteller for your next dot
///
/// `/allies buy type:Street`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn buy(ctx: Context<'_>, r#type: String, character: Option<String>) -> Done {
    play(ctx, character, move |lookup, _| {
        Ok(Play::BuyAllies {
            sphere: lookup.sphere(&r#type)?,
        })
    })
    .await
}

/// Give uses to another character, for one action
///
/// `/allies combine type:Media to:Kyle action:"Kill major news reports" uses:2`
#[poise::command(slash_command, custom_data = "ALLIES")]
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
    let spending = Spending::openly(uses, source);
    make(
        ctx,
        character,
        r#type,
        spending,
        move |lookup, _, sphere| {
            Ok(Verb::Combine {
                to: lookup.target(&to)?,
                action: lookup.act(sphere, &action)?,
            })
        },
    )
    .await
}

/// Pass one of your leads to another character, for nothing
///
/// `/allies share lead:1 to:Nadia`
#[poise::command(slash_command, custom_data = "ALLIES")]
async fn share(ctx: Context<'_>, lead: String, to: String, character: Option<String>) -> Done {
    play(ctx, character, move |lookup, _| {
        Ok(Play::Share {
            lead: number(Numbered::Lead, &lead)?,
            to: lookup.target(&to)?,
        })
    })
    .await
}
