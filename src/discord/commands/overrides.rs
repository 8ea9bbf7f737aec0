//! The overrides of `/st` that go beyond numbers.

use super::access::{ST, ST_ALLIES, ST_INFLUENCE};
use super::choices::{Deciding, Granting, Overruling};
use super::task;
use crate::discord::{Context, Done, SlashCommand};
use crate::referee::{Lookup, lookup};
use crate::rules::desk::{Placed, Placing, Task};
use crate::rules::facts::Numbered;
use crate::rules::model::{Actions, Days, Dice, Outcome, System, Uses};

pub fn all() -> [SlashCommand; 12] {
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
/// `/st place character:Kyle what:defend sphere:Media strength:3`
#[poise::command(slash_command, custom_data = "ST")]
async fn place(
    ctx: Context<'_>,
    character: String,
    #[description = "What to place"] what: Granting,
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
    task(ctx, reason, move |lookup| {
        let character = lookup.character(&character)?;
        let place = lookup.place(&sphere, city)?;
        let what = Placed::from(what);
        let mut placing = Placing {
            character,
            what,
            place,
            action: None,
            target: None,
            strength: strength.map(Uses::new).transpose()?,
            exceptional: exceptional.unwrap_or(false),
            days: days.map(Days::new).transpose()?,
        };
        // An option that this kind has no use for is not read.
        match (what, lookup.public.system()) {
            (Placed::Block | Placed::Watch, _) => {
                let action = action.map(|action| lookup.act(place.sphere, &action));
                placing.action = action.transpose()?;
            }
            (Placed::Follow, System::Allies) => {
                placing.target = lookup.optional(target, Lookup::target)?
            }
            (Placed::Defend, System::Influence) => {
                placing.target = lookup.optional(target, Lookup::character)?
            }
            _ => {}
        }
        Ok(Task::Place(placing))
    })
    .await
}

/// End a running effect, or strike an order
///
/// `/st end character:Kyle effect:12`
#[poise::command(slash_command, custom_data = "ST")]
async fn end(ctx: Context<'_>, character: String, effect: String, reason: Option<String>) -> Done {
    task(ctx, reason, move |lookup| {
        Ok(Task::End {
            character: lookup.character(&character)?,
            effect: lookup::number(Numbered::RunningEffect, &effect)?,
        })
    })
    .await
}

/// Give this period more days
///
/// `/st extend days:3`
#[poise::command(slash_command, custom_data = "ST")]
async fn extend(
    ctx: Context<'_>,
    #[description = "How many"]
    #[min = 1]
    #[max = 365]
    days: u32,
    reason: Option<String>,
) -> Done {
    task(ctx, reason, move |_| {
        Ok(Task::Extend {
            days: Days::new(days)?,
        })
    })
    .await
}

/// Pass over this period's end; orders carry on
///
/// `/st skip`
#[poise::command(slash_command, custom_data = "ST")]
async fn skip(ctx: Context<'_>, reason: Option<String>) -> Done {
    task(ctx, reason, |_| Ok(Task::Skip)).await
}

/// Let a character know of an action, to Trace it
///
/// `/st lead character:Watts entry:12`
#[poise::command(slash_command, custom_data = "ST_ALLIES")]
async fn lead(ctx: Context<'_>, character: String, entry: String, reason: Option<String>) -> Done {
    task(ctx, reason, move |lookup| {
        Ok(Task::Lead {
            entry: lookup::entry(&entry)?,
            character: lookup.character(&character)?,
        })
    })
    .await
}

/// Lift a character's lock-out, and their waits to Attack or buy
///
/// `/st lift character:Kyle sphere:Street`
#[poise::command(slash_command, custom_data = "ST_ALLIES")]
async fn lift(ctx: Context<'_>, character: String, sphere: String, reason: Option<String>) -> Done {
    task(ctx, reason, move |lookup| {
        Ok(Task::Lift {
            character: lookup.character(&character)?,
            sphere: lookup.sphere(&sphere)?,
        })
    })
    .await
}

/// Add or take dice on a character's next roll
///
/// `/st modifier character:Kyle dice:2`
#[poise::command(slash_command, custom_data = "ST_ALLIES")]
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
    task(ctx, reason, move |lookup| {
        Ok(Task::Modifier {
            character: lookup.character(&character)?,
            dice: Dice::new(dice)?,
            sphere: lookup.optional(sphere, Lookup::sphere)?,
        })
    })
    .await
}

/// End a defense window, and roll the Attack now
///
/// `/st window entry:12`
#[poise::command(slash_command, custom_data = "ST_ALLIES")]
async fn window(ctx: Context<'_>, entry: String, reason: Option<String>) -> Done {
    task(ctx, reason, move |_| {
        Ok(Task::EndWindow(lookup::entry(&entry)?))
    })
    .await
}

/// Change the result of an action or an order, or roll it again
///
/// `/st result entry:12 outcome:success`
#[poise::command(slash_command, custom_data = "ST")]
async fn result(
    ctx: Context<'_>,
    entry: String,
    #[description = "The new result"] outcome: Overruling,
    reason: Option<String>,
    #[description = "Whose order, if the entry holds several"] character: Option<String>,
    #[description = "The number of that order"] order: Option<String>,
) -> Done {
    task(ctx, reason, move |lookup| {
        let entry = lookup::entry(&entry)?;
        let Some(outcome) = Option::<Outcome>::from(outcome) else {
            return Ok(Task::RollAgain(entry));
        };
        if lookup.public.system() == System::Allies {
            return Ok(Task::Result { entry, outcome });
        }
        Ok(Task::OrderResult {
            entry,
            character: lookup.optional(character, Lookup::character)?,
            order: order
                .map(|order| lookup::number(Numbered::Order, &order))
                .transpose()?,
            succeeds: outcome.succeeded(),
        })
    })
    .await
}

/// Give back the uses that an entry spent, even after a refresh
///
/// `/story refund entry:12`
#[poise::command(slash_command, custom_data = "ST_ALLIES")]
pub async fn refund(ctx: Context<'_>, entry: String, reason: Option<String>) -> Done {
    task(ctx, reason, move |_| {
        Ok(Task::Refund(lookup::entry(&entry)?))
    })
    .await
}

/// Grant actions from Allies or Mentor, halved
///
/// `/st aid character:Mara category:Health actions:4`
#[poise::command(slash_command, custom_data = "ST_INFLUENCE")]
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
    task(ctx, reason, move |lookup| {
        Ok(Task::Aid {
            character: lookup.character(&character)?,
            place: lookup.place(&category, city)?,
            actions: Actions::new(actions)?,
        })
    })
    .await
}

/// Grant a contact, or the right to Attack
///
/// `/st contact character:Mara other:Silas category:Health attack:true`
#[poise::command(slash_command, custom_data = "ST_INFLUENCE")]
async fn contact(
    ctx: Context<'_>,
    character: String,
    other: String,
    category: String,
    #[description = "Named, as if Traced"] attack: Option<bool>,
    city: Option<String>,
    reason: Option<String>,
) -> Done {
    task(ctx, reason, move |lookup| {
        Ok(Task::Contact {
            character: lookup.character(&character)?,
            place: lookup.place(&category, city)?,
            other: lookup.target(&other)?,
            attack: attack.unwrap_or(false),
        })
    })
    .await
}

/// Resolve one endeavor now, against the Blocks so far
///
/// `/st resolve character:Mara order:1`
#[poise::command(slash_command, custom_data = "ST_INFLUENCE")]
async fn resolve(
    ctx: Context<'_>,
    character: String,
    order: String,
    #[description = "To decide it yourself"] outcome: Option<Deciding>,
    reason: Option<String>,
) -> Done {
    task(ctx, reason, move |lookup| {
        Ok(Task::Resolve {
            character: lookup.character(&character)?,
            order: lookup::number(Numbered::Order, &order)?,
            succeeds: outcome.map(|outcome| Outcome::from(outcome).succeeded()),
        })
    })
    .await
}
