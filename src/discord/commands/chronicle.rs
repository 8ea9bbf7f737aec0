//! `/chronicle`: setting a game up, and keeping it in order.

use serenity::all::{Attachment, ChannelId, RoleId, User};

use super::access::{MANAGER, ST, ST_ALLIES, ST_INFLUENCE};
use super::choices::{Exporting, Playing};
use super::{ask, hand_over, task, text};
use crate::discord::request::Incoming;
use crate::discord::upload::{Attached, Purpose};
use crate::discord::{Context, Done};
use crate::intent::{Desk, Intent, Provision, ServerJob, SetupDraft, SlipsFor};
use crate::referee::lookup;
use crate::rules::desk::Task;
use crate::rules::model::Level;

/// Set up and look after the chronicle
#[poise::command(
    slash_command,
    subcommands(
        "setup",
        "import",
        "export",
        "check",
        "rule",
        "deadline",
        "allies_type",
        "action",
        "rename",
        "remove",
        "category",
        "city",
        "news",
        "panel",
        "narrator",
        "pause",
        "resume"
    )
)]
pub async fn chronicle(_: Context<'_>) -> Done {
    Ok(())
}

/// Start a chronicle, or change its role, log or time zone (needs Manage Server)
///
/// `/chronicle setup system:allies timezone:America/New_York`
#[poise::command(slash_command, custom_data = "MANAGER")]
async fn setup(
    ctx: Context<'_>,
    #[description = "Allies has dice and rules at once; Influence and Dark Epics have sealed orders"]
    system: Playing,
    #[description = "Whoever has this role sees every secret; left out, one is offered or made"]
    role: Option<RoleId>,
    #[description = "A private channel for the storytellers' log; left out, one is offered or made"]
    #[channel_types("Text")]
    log: Option<ChannelId>,
    timezone: Option<String>,
    city: Option<String>,
) -> Done {
    let zone = timezone.as_deref().map(lookup::zone).transpose();
    let (system, book) = system.into();
    let draft = zone.map(|zone| SetupDraft {
        system: Some(system),
        book,
        is_first: false,
        asks_zone: false,
        zone,
        city: city.as_deref().map(text),
        role: role.map_or(Provision::Usual, |role| Provision::Existing(role.get())),
        log: log.map_or(Provision::Usual, |log| Provision::Existing(log.get())),
    });
    hand_over(ctx, Incoming::Setup(draft)).await
}

/// Bring in a roster, actions, orders, rumours, outcomes or rules, after a preview
///
/// `/chronicle import file:roster.csv`
#[poise::command(slash_command, custom_data = "ST")]
async fn import(
    ctx: Context<'_>,
    #[description = "CSV, TSV, xlsx, ods, or a Grapevine file"] file: Attachment,
    city: Option<String>,
) -> Done {
    let purpose = Purpose::Import;
    hand_over(
        ctx,
        Incoming::File(Box::new(Attached {
            file,
            city,
            purpose,
        })),
    )
    .await
}

/// Download the roster, the action list, the audit, the casebook or players' reports
///
/// `/chronicle export what:actions`
#[poise::command(slash_command, custom_data = "ST")]
async fn export(
    ctx: Context<'_>,
    #[description = "The roster by default"] what: Option<Exporting>,
    #[description = "For grapevine: the XML file to bring up to date"] file: Option<Attachment>,
    city: Option<String>,
    #[description = "For reports: print only this character's slip"] character: Option<String>,
    #[description = "For reports: print only the slips of those on paper"] paper: Option<bool>,
) -> Done {
    if let (Some(file), None | Some(Exporting::Grapevine)) = (file, what) {
        let purpose = Purpose::Update;
        return hand_over(
            ctx,
            Incoming::File(Box::new(Attached {
                file,
                city,
                purpose,
            })),
        )
        .await;
    }
    ask(ctx, move |lookup| {
        let may_be_slips = matches!(what, None | Some(Exporting::Reports));
        Ok(match (character, paper) {
            (Some(name), _) if may_be_slips => Desk::slips(SlipsFor::One(lookup.character(&name)?)),
            (None, Some(true)) if may_be_slips => Desk::slips(SlipsFor::OnPaper),
            _ => what.map_or(Desk::ExportRoster, Desk::from),
        })
    })
    .await
}

/// Let a player write outcomes, with whatever touches their character kept from them
///
/// `/chronicle narrator member:@sam spheres:"Media, Street"`
#[poise::command(slash_command, custom_data = "ST")]
async fn narrator(
    ctx: Context<'_>,
    #[description = "Who narrates"] member: User,
    #[description = "Types or categories with commas between them, all, or none"] spheres: String,
) -> Done {
    super::desk::for_player(ctx, member, move |lookup, person| {
        Ok(lookup.appointment(person, &spheres)?.into())
    })
    .await
}

/// Test the log, the role, deliveries, claims and limits
///
/// `/chronicle check`
#[poise::command(slash_command, custom_data = "ST")]
async fn check(ctx: Context<'_>) -> Done {
    ask(ctx, |_| Ok(Desk::Checkup)).await
}

/// Change a house rule
///
/// `/chronicle rule name:outcomes value:held`
#[poise::command(slash_command, custom_data = "ST")]
async fn rule(ctx: Context<'_>, name: String, value: String) -> Done {
    task(ctx, None, move |lookup| {
        Ok(Task::HouseRule(lookup.setting(&name, &value)?))
    })
    .await
}

/// Set when this period ends; later ones follow from it
///
/// `/chronicle deadline when:"Wed 11:59pm"`
#[poise::command(slash_command, custom_data = "ST")]
async fn deadline(
    ctx: Context<'_>,
    #[description = "Such as 10 March or Wed 11:59pm, in the chronicle's time zone unless you give another"]
    when: String,
    reason: Option<String>,
) -> Done {
    ask(ctx, move |lookup| {
        lookup.deadline(&when, reason.as_deref().map(text))
    })
    .await
}

/// Add a Type of Allies, or change the Skills that one rolls
///
/// `/chronicle type name:Underworld skills:"Intimidation, Streetwise"`
#[poise::command(slash_command, custom_data = "ST_ALLIES", rename = "type")]
async fn allies_type(ctx: Context<'_>, name: String, skills: String) -> Done {
    task(ctx, None, move |lookup| {
        Ok(Task::SetType {
            name: lookup.sphere_name(&name),
            skills: lookup.skills(&skills)?,
        })
    })
    .await
}

/// Add to the action list, or change an action's level or description
///
/// `/chronicle action sphere:Media level:2 name:"Buy a horoscope column"`
#[poise::command(slash_command, custom_data = "ST")]
async fn action(
    ctx: Context<'_>,
    sphere: String,
    #[description = "Its level, which is also its cost"]
    #[min = 1]
    #[max = 10]
    level: u32,
    #[description = "What it is called"] name: String,
    #[description = "What it does, for players to read; a dash removes it"] description: Option<
        String,
    >,
) -> Done {
    task(ctx, None, move |lookup| {
        let sphere = lookup.sphere(&sphere)?;
        Ok(Task::AddAction {
            sphere,
            level: Level::new(level)?,
            name: lookup.action_name(sphere, &name),
            description: description.as_deref().map(text),
        })
    })
    .await
}

/// Rename a Type or category, or one of its actions
///
/// `/chronicle rename sphere:Occult name:"The Occult"`
#[poise::command(slash_command, custom_data = "ST")]
async fn rename(
    ctx: Context<'_>,
    sphere: String,
    #[description = "The new name"] name: String,
    action: Option<String>,
) -> Done {
    task(ctx, None, move |lookup| {
        let sphere = lookup.sphere(&sphere)?;
        let action = action.map(|action| lookup.listed(sphere, &action));
        Ok(Task::Rename {
            sphere,
            action: action.transpose()?,
            name: text(&name),
        })
    })
    .await
}

/// Take an action off the list, or remove a Type or category that nobody holds
///
/// `/chronicle remove sphere:Media action:"Buy a horoscope column"`
#[poise::command(slash_command, custom_data = "ST")]
async fn remove(ctx: Context<'_>, sphere: String, action: Option<String>) -> Done {
    task(ctx, None, move |lookup| {
        let sphere = lookup.sphere(&sphere)?;
        let Some(action) = action else {
            return Ok(Task::RemoveSphere(sphere));
        };
        Ok(Task::RemoveAction {
            sphere,
            action: lookup.listed(sphere, &action)?,
        })
    })
    .await
}

/// Add a category of Influence
///
/// `/chronicle category name:Military`
#[poise::command(slash_command, custom_data = "ST_INFLUENCE")]
async fn category(ctx: Context<'_>, #[description = "What it is called"] name: String) -> Done {
    task(ctx, None, move |_| {
        Ok(Task::AddSphere { name: text(&name) })
    })
    .await
}

/// Add a city, or say which continent one is in
///
/// `/chronicle city name:London continent:Europe`
#[poise::command(slash_command, custom_data = "ST_INFLUENCE")]
async fn city(ctx: Context<'_>, name: String, continent: String) -> Done {
    task(ctx, None, move |lookup| {
        Ok(Task::City {
            name: lookup.city_name(&name),
            continent: lookup.continent(&continent)?,
        })
    })
    .await
}

/// Choose the public channel for news, the gazette and announcements
///
/// `/chronicle news channel:#general`
#[poise::command(slash_command, custom_data = "ST")]
async fn news(
    ctx: Context<'_>,
    #[description = "A channel that players read"]
    #[channel_types("Text", "News")]
    channel: ChannelId,
) -> Done {
    ask(ctx, move |_| {
        Ok(Intent::Server(ServerJob::News(channel.get())))
    })
    .await
}

/// Post the buttons from which players can play without typing
///
/// `/chronicle panel channel:#general`
#[poise::command(slash_command, custom_data = "ST")]
async fn panel(
    ctx: Context<'_>,
    #[description = "A channel that players read"]
    #[channel_types("Text", "News")]
    channel: ChannelId,
) -> Done {
    ask(ctx, move |_| {
        Ok(Intent::Server(ServerJob::Panel(channel.get())))
    })
    .await
}

/// Stop every timer, and refuse players' actions
///
/// `/chronicle pause`
#[poise::command(slash_command, custom_data = "ST")]
async fn pause(ctx: Context<'_>, reason: Option<String>) -> Done {
    task(ctx, reason, |_| Ok(Task::Pause)).await
}

/// Let play go on from where it was paused
///
/// `/chronicle resume`
#[poise::command(slash_command, custom_data = "ST")]
async fn resume(ctx: Context<'_>, reason: Option<String>) -> Done {
    task(ctx, reason, |_| Ok(Task::Resume)).await
}
