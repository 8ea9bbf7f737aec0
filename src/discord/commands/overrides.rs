//! The overrides of `/st` that go beyond numbers.

use super::choices::Ruling;
use super::{answer, choices, with_entry};
use crate::discord;
use crate::discord::{Context, Done};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::desk::overrides::Placing;
use crate::rules::facts::Outcome;

pub fn all() -> [discord::Command; 12] {
    [
        place(),
        end(),
        extend(),
        skip(),
        lead(),
        lift(),
        modifier(),
        window(),
        result(),
        aid(),
        contact(),
        resolve(),
    ]
}

/// Place a Block, Defend, Guard, Watch or Follow, free
///
/// `/st place character:Kyle what:block sphere:Media action:Growth strength:3`
#[poise::command(slash_command)]
async fn place(
    ctx: Context<'_>,
    character: String,
    #[description = "What to place"] what: choices::Placing,
    sphere: String,
    action: Option<String>,
    #[description = "Its uses or actions"]
    #[min = 1]
    #[max = 99]
    strength: Option<u32>,
    target: Option<String>,
    #[description = "As if rolled exceptionally"] exceptional: Option<bool>,
    #[description = "If not the usual time"]
    #[min = 1]
    #[max = 365]
    days: Option<u32>,
    city: Option<String>,
    reason: Option<String>,
) -> Done {
    let (what, exceptional) = (what.into(), exceptional.unwrap_or(false));
    let placing = Placing {
        character,
        what,
        sphere,
        action,
        target,
        strength,
        exceptional,
        days,
        city,
    };
    answer(
        ctx,
        Command::Desk {
            task: Task::Place(placing),
            reason,
        },
    )
    .await
}

/// End a running effect, or strike an order
///
/// `/st end character:Kyle effect:12`
#[poise::command(slash_command)]
async fn end(
    ctx: Context<'_>,
    character: String,
    #[min = 1]
    #[max = 2000000000]
    effect: u32,
    reason: Option<String>,
) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::End { character, effect },
            reason,
        },
    )
    .await
}

/// Give the month or period more days
///
/// `/st extend days:3`
#[poise::command(slash_command)]
async fn extend(
    ctx: Context<'_>,
    #[description = "How many"]
    #[min = 1]
    #[max = 365]
    days: u32,
    reason: Option<String>,
) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Extend { days },
            reason,
        },
    )
    .await
}

/// Pass over this month's end; orders carry on
///
/// `/st skip`
#[poise::command(slash_command)]
async fn skip(ctx: Context<'_>, reason: Option<String>) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Skip,
            reason,
        },
    )
    .await
}

/// Let a character know of an action, to Trace it
///
/// `/st lead character:Watts entry:12`
#[poise::command(slash_command, category = "Allies")]
async fn lead(ctx: Context<'_>, character: String, entry: String, reason: Option<String>) -> Done {
    with_entry(ctx, &entry, |entry| {
        Command::Desk {
            task: Task::Lead { character, entry },
            reason,
        }
        .into()
    })
    .await
}

/// Lift a character's lock-out and weekly limits
///
/// `/st lift character:Kyle sphere:Street`
#[poise::command(slash_command, category = "Allies")]
async fn lift(ctx: Context<'_>, character: String, sphere: String, reason: Option<String>) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Lift { character, sphere },
            reason,
        },
    )
    .await
}

/// Add or take dice on a character's next roll
///
/// `/st modifier character:Kyle dice:2`
#[poise::command(slash_command, category = "Allies")]
async fn modifier(
    ctx: Context<'_>,
    character: String,
    #[description = "Negative for a penalty"]
    #[min = -20]
    #[max = 20]
    dice: i32,
    sphere: Option<String>,
    reason: Option<String>,
) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Modifier {
                character,
                dice,
                sphere,
            },
            reason,
        },
    )
    .await
}

/// End a defense window, and roll the Attack now
///
/// `/st window entry:12`
#[poise::command(slash_command, category = "Allies")]
async fn window(ctx: Context<'_>, entry: String, reason: Option<String>) -> Done {
    with_entry(ctx, &entry, |entry| {
        Command::Desk {
            task: Task::EndWindow(entry),
            reason,
        }
        .into()
    })
    .await
}

/// Change an action's result
///
/// `/st result entry:12 outcome:success`
#[poise::command(slash_command, category = "Allies")]
async fn result(
    ctx: Context<'_>,
    entry: String,
    #[description = "The new result"] outcome: Ruling,
    reason: Option<String>,
) -> Done {
    with_entry(ctx, &entry, |entry| {
        Command::Desk {
            task: Task::Result {
                entry,
                outcome: outcome.into(),
            },
            reason,
        }
        .into()
    })
    .await
}

/// Grant actions from Allies or Mentor, halved
///
/// `/st aid character:Mara category:Health actions:4`
#[poise::command(slash_command, category = "Influence")]
async fn aid(
    ctx: Context<'_>,
    character: String,
    category: String,
    #[description = "An even number"]
    #[min = 1]
    #[max = 99]
    actions: u32,
    city: Option<String>,
    reason: Option<String>,
) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Aid {
                character,
                sphere: category,
                actions,
                city,
            },
            reason,
        },
    )
    .await
}

/// Grant a contact, or the right to Attack
///
/// `/st contact character:Mara other:Silas category:Health attack:true`
#[poise::command(slash_command, category = "Influence")]
async fn contact(
    ctx: Context<'_>,
    character: String,
    other: String,
    category: String,
    #[description = "Named, as if Traced"] attack: Option<bool>,
    city: Option<String>,
    reason: Option<String>,
) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Contact {
                character,
                other,
                sphere: category,
                city,
                attack: attack.unwrap_or(false),
            },
            reason,
        },
    )
    .await
}

/// Resolve one endeavor now, against the Blocks so far
///
/// `/st resolve character:Mara order:1`
#[poise::command(slash_command, category = "Influence")]
async fn resolve(
    ctx: Context<'_>,
    character: String,
    #[min = 1]
    #[max = 1000000]
    order: u32,
    #[description = "To decide it yourself"] outcome: Option<Ruling>,
    reason: Option<String>,
) -> Done {
    let succeeds = outcome.map(|outcome| Outcome::from(outcome).succeeded());
    answer(
        ctx,
        Command::Desk {
            task: Task::Resolve {
                character,
                order,
                succeeds,
            },
            reason,
        },
    )
    .await
}
