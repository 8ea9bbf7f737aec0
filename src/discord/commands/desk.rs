//! `/st`: the storytellers' daily work. Its overrides are in `overrides`.

use serenity::all::{User, UserId};

use super::choices::Sorting;
use super::{answer, run, with_entry};
use crate::discord::request::Incoming;
use crate::discord::{Context, Done};
use crate::intent::{Desk, Intent, Own, Search};
use crate::rules::command::{Command, Who};
use crate::rules::desk::Task;
use crate::rules::facts::Refusal;
use crate::rules::model::{PersonId, Standing, fold};
use crate::words::desk::audit;
use crate::words::desk::card::Pile;

async fn for_player(
    ctx: Context<'_>,
    player: User,
    command: impl FnOnce(PersonId) -> Command + Send + 'static,
) -> Done {
    let about = Incoming::About {
        account: player.id,
        name: Some(player.name.clone()),
        command: Box::new(command),
    };
    run(
        ctx,
        if player.bot {
            Incoming::Refused(Refusal::BotPlayer)
        } else {
            about
        },
    )
    .await
}

/// A Player field's value is a grant only when it is a mention. Anything else is a hint.
fn mentioned(field: &str, value: &str) -> Option<UserId> {
    serenity::utils::parse_user_mention(value.trim()).filter(|_| fold(field) == "player")
}

/// Storytellers' tools
#[poise::command(
    slash_command,
    subcommands(
        "queue",
        "close",
        "refresh",
        "board",
        "view",
        "audit_log",
        "undo",
        "set",
        "add",
        "assign",
        "npc",
        "retire"
    )
)]
pub async fn st(_: Context<'_>) -> Done {
    Ok(())
}

/// Work through what waits for you, oldest first
///
/// `/st queue only:purchases`
#[poise::command(slash_command)]
async fn queue(
    ctx: Context<'_>,
    #[description = "One kind of card"] only: Option<Sorting>,
) -> Done {
    answer(
        ctx,
        Desk::Queue {
            pile: only.map_or(Pile::Everything, Pile::from),
            after: None,
        },
    )
    .await
}

/// Preview the month's close, then confirm it
///
/// `/st close`
#[poise::command(slash_command, category = "Influence")]
async fn close(ctx: Context<'_>) -> Done {
    answer(ctx, Intent::Preview(Task::Close.into())).await
}

/// End the period now, so that spent uses return
///
/// `/st refresh`
#[poise::command(slash_command, category = "Allies")]
async fn refresh(ctx: Context<'_>, reason: Option<String>) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Refresh,
            reason,
        },
    )
    .await
}

/// A picture of who holds what
///
/// `/st board sphere:Media`
#[poise::command(slash_command)]
async fn board(ctx: Context<'_>, sphere: Option<String>) -> Done {
    answer(ctx, Desk::Board { sphere }).await
}

/// Exactly what one character knows
///
/// `/st view character:Kyle`
#[poise::command(slash_command)]
async fn view(ctx: Context<'_>, character: String) -> Done {
    answer(ctx, Intent::Own(Who::Named(character), Own::Everything)).await
}

/// All that has happened, newest first
///
/// `/st audit character:Kyle since:"1 March"`
#[poise::command(slash_command, rename = "audit")]
async fn audit_log(
    ctx: Context<'_>,
    character: Option<String>,
    sphere: Option<String>,
    kind: Option<String>,
    #[description = "A day, or a span such as 7d"] since: Option<String>,
) -> Done {
    answer(
        ctx,
        Desk::Search(Search {
            character,
            sphere,
            kind,
            since,
        }),
    )
    .await
}

/// Take back any entry, after a preview
///
/// `/st undo entry:42 reason:"Wrong character"`
#[poise::command(slash_command)]
async fn undo(ctx: Context<'_>, entry: String, reason: Option<String>) -> Done {
    with_entry(ctx, &entry, |entry| audit::undo(entry, reason)).await
}

/// Change any field of a sheet
///
/// `/st set character:Kyle field:"Allies (Media)" value:4`
#[poise::command(slash_command)]
async fn set(
    ctx: Context<'_>,
    character: String,
    field: String,
    #[description = "Its new value, or none"] value: String,
    reason: Option<String>,
) -> Done {
    let Some(account) = mentioned(&field, &value) else {
        return answer(
            ctx,
            Command::Desk {
                task: Task::Set {
                    character,
                    field,
                    value,
                },
                reason,
            },
        )
        .await;
    };
    let command = Box::new(|player| Command::Desk {
        task: Task::Assign { character, player },
        reason,
    });
    run(
        ctx,
        Incoming::About {
            account,
            name: None,
            command,
        },
    )
    .await
}

/// Add a character, or with no player an NPC
///
/// `/st add name:Kyle player:@kyle`
#[poise::command(slash_command)]
async fn add(
    ctx: Context<'_>,
    #[description = "Their name"] name: String,
    #[description = "Who plays them"] player: Option<User>,
) -> Done {
    match player {
        Some(player) => {
            for_player(ctx, player, |player| {
                Task::Add {
                    name,
                    player: Some(player),
                }
                .into()
            })
            .await
        }
        None => answer(ctx, Task::Add { name, player: None }).await,
    }
}

/// Hand a character to a player
///
/// `/st assign character:Kyle player:@sam`
#[poise::command(slash_command)]
async fn assign(
    ctx: Context<'_>,
    character: String,
    #[description = "Their new player"] player: User,
    reason: Option<String>,
) -> Done {
    for_player(ctx, player, |player| Command::Desk {
        task: Task::Assign { character, player },
        reason,
    })
    .await
}

/// Make a character an NPC
///
/// `/st npc character:Kyle hidden:true`
#[poise::command(slash_command)]
async fn npc(
    ctx: Context<'_>,
    character: String,
    #[description = "Keep the name from players"] hidden: Option<bool>,
    reason: Option<String>,
) -> Done {
    let standing = if hidden == Some(true) {
        Standing::Hidden
    } else {
        Standing::Npc
    };
    answer(
        ctx,
        Command::Desk {
            task: Task::Stand {
                character,
                standing,
            },
            reason,
        },
    )
    .await
}

/// Take a character out of play, freeing their seats
///
/// `/st retire character:Kyle`
#[poise::command(slash_command)]
async fn retire(ctx: Context<'_>, character: String, reason: Option<String>) -> Done {
    answer(
        ctx,
        Command::Desk {
            task: Task::Stand {
                character,
                standing: Standing::Retired,
            },
            reason,
        },
    )
    .await
}
