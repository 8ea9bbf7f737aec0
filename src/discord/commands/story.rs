//! `/story` and `/ask`: the words of the game.

use super::access::{ANYONE, ST};
use super::overrides::refund;
use super::{ask, own, text as unquote};
use crate::discord::{Context, Done};
use crate::intent::{Desk, Form, Intent, SceneUse};
use crate::referee::{Lookup, lookup};
use crate::rules::model::{Level, System};
use crate::rules::story::{Held, StoryTask};

/// A form, or what it would send if its text is given.
fn write(form: Form, text: Option<String>) -> Intent {
    form.with(text.as_deref().map(unquote))
}

/// Ask the storytellers anything, in private
///
/// `/ask text:"Would my Police contacts know about the fire?"`
#[poise::command(slash_command, custom_data = "ANYONE", rename = "ask")]
pub async fn question(ctx: Context<'_>, text: Option<String>, character: Option<String>) -> Done {
    let text = text.as_deref().map(unquote);
    own(ctx, character, move |who| Intent::Ask(who, text.clone())).await
}

/// Outcomes, rumours and news, for storytellers
#[poise::command(
    slash_command,
    subcommands(
        "tell", "narrate", "answer", "rumour", "release", "news", "gazette", "digest", "refund"
    )
)]
pub async fn story(_: Context<'_>) -> Done {
    Ok(())
}

/// Send words to one character
///
/// `/story tell character:Kyle text:"Your editor sounds frightened."`
#[poise::command(slash_command, custom_data = "ST")]
async fn tell(
    ctx: Context<'_>,
    character: String,
    text: Option<String>,
    #[description = "In Allies, an action that they also get a lead to"] entry: Option<String>,
) -> Done {
    ask(ctx, move |lookup| {
        let lead = entry.as_deref().map(lookup::entry).transpose()?;
        let has_leads = lookup.public.system() == System::Allies;
        let form = Form::Tell {
            character: lookup.character(&character)?,
            scene: None,
            lead: lead.filter(|_| has_leads),
        };
        Ok(write(form, text))
    })
    .await
}

/// Write or edit the outcome of any action or order, whatever its result
///
/// `/story narrate entry:42`
#[poise::command(slash_command, custom_data = "ST")]
async fn narrate(ctx: Context<'_>, entry: String) -> Done {
    ask(ctx, move |_| {
        Ok(SceneUse::Narrate.of(lookup::entry(&entry)?))
    })
    .await
}

/// One outcome for every success of an action, until the period ends
///
/// `/story answer sphere:Media action:"Buy a horoscope column" text:"It runs on page nine."`
#[poise::command(slash_command, custom_data = "ST")]
async fn answer(ctx: Context<'_>, sphere: String, action: String, text: Option<String>) -> Done {
    ask(ctx, move |lookup| {
        let sphere = lookup.sphere(&sphere)?;
        let action = lookup.listed(sphere, &action)?;
        Ok(write(Form::Answer { sphere, action }, text))
    })
    .await
}

/// Tell everyone who holds enough of a Type or category
///
/// `/story rumour sphere:Media level:2 text:"The Herald is for sale."`
#[poise::command(slash_command, custom_data = "ST")]
async fn rumour(
    ctx: Context<'_>,
    sphere: String,
    #[description = "The least level that hears it"]
    #[min = 1]
    #[max = 10]
    level: u32,
    text: Option<String>,
) -> Done {
    ask(ctx, move |lookup| {
        let form = Form::Rumour {
            sphere: lookup.sphere(&sphere)?,
            level: Level::new(level)?,
        };
        Ok(write(form, text))
    })
    .await
}

/// Send, edit or drop what was held for game night, after a preview
///
/// `/story release`
#[poise::command(slash_command, custom_data = "ST")]
async fn release(
    ctx: Context<'_>,
    #[description = "To send only what is held for them"] character: Option<String>,
) -> Done {
    ask(ctx, |lookup| {
        let which = lookup
            .optional(character, Lookup::character)?
            .map_or(Held::All, Held::For);
        Ok(Intent::Preview(StoryTask::Release(which).into()))
    })
    .await
}

/// Post in the news channel, after a preview
///
/// `/story news text:"A curfew is declared in the Old Town."`
#[poise::command(slash_command, custom_data = "ST")]
async fn news(ctx: Context<'_>, text: Option<String>) -> Done {
    ask(ctx, |_| Ok(write(Form::News, text))).await
}

/// Edit and publish what the city has seen
///
/// `/story gazette`
#[poise::command(slash_command, custom_data = "ST")]
async fn gazette(ctx: Context<'_>) -> Done {
    ask(ctx, |_| Ok(Desk::Gazette)).await
}

/// Who is fighting whom: feuds, open Attacks, hunts, contested seats and idle holders
///
/// `/story digest sphere:Media since:14d`
#[poise::command(slash_command, custom_data = "ST")]
async fn digest(
    ctx: Context<'_>,
    sphere: Option<String>,
    #[description = "A day, or a span such as 7d; five weeks by default"] since: Option<String>,
) -> Done {
    ask(ctx, |lookup| {
        Ok(Desk::Digest {
            sphere: lookup.optional(sphere, Lookup::sphere)?,
            since: lookup.optional(since, Lookup::since)?,
        })
    })
    .await
}
