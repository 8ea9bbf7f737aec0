//! `/st`: the storytellers' daily work. Its overrides are in `overrides`.

use serenity::all::{User, UserId};

use super::access::{NARRATOR, ST, ST_ALLIES, ST_INFLUENCE};
use super::choices::Sorting;
use super::{ask, hand_over, task, text, with_reason};
use crate::discord::request::Incoming;
use crate::discord::{Context, Done};
use crate::intent::{Desk, Intent, Pile, Tray};
use crate::referee::{Lookup, lookup};
use crate::rules::desk::Task;
use crate::rules::facts::{Filter, Refusal, Refused, ensure};
use crate::rules::model::{PersonId, Standing, fold};
use crate::rules::views::Narrowing;
use crate::words::desk::calendar;

/// A task about another member, who may be new to us.
pub(super) async fn for_player(
    ctx: Context<'_>,
    player: User,
    read: impl FnOnce(&Lookup, PersonId) -> Refused<Intent> + Send + 'static,
) -> Done {
    if let Err(why) = can_play(&player) {
        return task(ctx, None, |_| Err(why)).await;
    }
    let about = Incoming::About {
        account: player.id,
        name: Some(player.name),
        read: Box::new(read),
    };
    hand_over(ctx, about).await
}

pub(in crate::discord) fn can_play(member: &User) -> Refused {
    ensure(!member.bot, Refusal::BotPlayer)
}

fn assignment(
    lookup: &Lookup,
    character: &str,
    player: PersonId,
    reason: Option<String>,
) -> Refused<Intent> {
    let character = lookup.character(character)?;
    Ok(with_reason(Task::Assign { character, player }, reason).into())
}

/// A Player field's value is a grant only when it is a mention. Anything else is a hint.
fn mentioned(field: &str, value: &str) -> Option<UserId> {
    if fold(&text(field)) != "player" {
        return None;
    }
    serenity::utils::parse_user_mention(text(value).trim())
}

/// Where the game stands, what waits for you, and the way to everything else
///
/// `/desk`
#[poise::command(slash_command, custom_data = "ST")]
pub async fn desk(ctx: Context<'_>) -> Done {
    ask(ctx, |_| Ok(Desk::Home)).await
}

/// Storytellers' tools
#[poise::command(
    slash_command,
    subcommands(
        "queue",
        "orders",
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
#[poise::command(slash_command, custom_data = "NARRATOR")]
async fn queue(
    ctx: Context<'_>,
    #[description = "One kind of card"] only: Option<Sorting>,
    sphere: Option<String>,
    character: Option<String>,
) -> Done {
    let pile = only.map_or(Pile::Everything, Pile::from);
    ask(ctx, move |lookup| {
        // A narrator can name only those whom any player can.
        let is_storyteller = lookup.public.caller().is_storyteller();
        let find = if is_storyteller {
            Lookup::character
        } else {
            Lookup::target
        };
        let narrowing = Narrowing {
            sphere: lookup.optional(sphere, Lookup::sphere)?,
            character: lookup.optional(character, find)?,
        };
        Ok(Desk::Cards(Tray::new(pile, narrowing)))
    })
    .await
}

/// See who is late, and remind them
///
/// `/st orders`
#[poise::command(slash_command, custom_data = "ST")]
async fn orders(ctx: Context<'_>) -> Done {
    ask(ctx, |_| Ok(Desk::Turnout(0))).await
}

/// Preview what the orders come to, then confirm the close
///
/// `/st close`
#[poise::command(slash_command, custom_data = "ST_INFLUENCE")]
async fn close(ctx: Context<'_>) -> Done {
    ask(ctx, |_| Ok(Intent::Preview(Task::Close.into()))).await
}

/// End the period now, so that spent uses return
///
/// `/st refresh`
#[poise::command(slash_command, custom_data = "ST_ALLIES")]
async fn refresh(ctx: Context<'_>, reason: Option<String>) -> Done {
    let reason = reason.as_deref().map(text);
    ask(ctx, |lookup| {
        Ok(calendar::refresh(
            lookup.public.period(),
            lookup.public.now(),
            reason,
        ))
    })
    .await
}

/// A picture of who holds what
///
/// `/st board sphere:Media`
#[poise::command(slash_command, custom_data = "ST")]
async fn board(ctx: Context<'_>, sphere: Option<String>) -> Done {
    ask(ctx, |lookup| {
        Ok(Desk::Board {
            sphere: lookup.optional(sphere, Lookup::sphere)?,
        })
    })
    .await
}

/// A character's file: their sheet, your notes, their moves and what they know
///
/// `/st view character:Kyle`
#[poise::command(slash_command, custom_data = "ST")]
async fn view(ctx: Context<'_>, character: String) -> Done {
    ask(ctx, move |lookup| {
        Ok(Desk::file_of(lookup.character(&character)?))
    })
    .await
}

/// All that has happened, newest first
///
/// `/st audit character:Kyle since:"1 March"`
#[poise::command(slash_command, custom_data = "ST", rename = "audit")]
async fn audit_log(
    ctx: Context<'_>,
    character: Option<String>,
    sphere: Option<String>,
    kind: Option<String>,
    #[description = "A day, or a span such as 7d"] since: Option<String>,
    #[description = "Words to find in details, outcomes, notes and conversations"] words: Option<
        String,
    >,
    #[description = "The last day wanted, or a span such as 7d"] until: Option<String>,
) -> Done {
    ask(ctx, |lookup| {
        let since = lookup.optional(since, Lookup::since)?;
        let filter = Filter {
            words,
            until: lookup.optional(until, |lookup, until| lookup.until(until, since))?,
            character: lookup.optional(character, Lookup::character)?,
            sphere: lookup.optional(sphere, Lookup::sphere)?,
            kind: lookup.optional(kind, Lookup::kind)?,
            since,
            ..Filter::default()
        };
        Ok(Desk::audit(filter))
    })
    .await
}

/// Take back any entry, after a preview
///
/// `/st undo entry:42 reason:"Wrong character"`
#[poise::command(slash_command, custom_data = "ST")]
async fn undo(ctx: Context<'_>, entry: String, reason: Option<String>) -> Done {
    ask(ctx, move |_| {
        let undo = Task::Undo {
            entry: lookup::entry(&entry)?,
        };
        Ok(Intent::Preview(with_reason(undo, reason)))
    })
    .await
}

/// Change any field of a sheet
///
/// `/st set character:Kyle field:Media value:4`
#[poise::command(slash_command, custom_data = "ST")]
async fn set(
    ctx: Context<'_>,
    character: String,
    field: String,
    #[description = "Its new value, or none"] value: String,
    reason: Option<String>,
) -> Done {
    if let Some(account) = mentioned(&field, &value) {
        let read =
            Box::new(move |lookup: &Lookup, player| assignment(lookup, &character, player, reason));
        return hand_over(
            ctx,
            Incoming::About {
                account,
                name: None,
                read,
            },
        )
        .await;
    }
    task(ctx, reason, move |lookup| {
        Ok(Task::Set {
            character: lookup.character(&character)?,
            edit: lookup.edit(&field, &value)?,
        })
    })
    .await
}

/// Add a character, or with no player an NPC
///
/// `/st add name:Kyle player:@kyle`
#[poise::command(slash_command, custom_data = "ST")]
async fn add(
    ctx: Context<'_>,
    #[description = "Their name"] name: String,
    #[description = "Who plays them"] player: Option<User>,
    #[description = "Keep an NPC's name from players, as is usual"] hidden: Option<bool>,
) -> Done {
    let name = text(&name);
    let hidden = hidden.unwrap_or(player.is_none());
    let Some(player) = player else {
        return task(ctx, None, move |_| {
            Ok(Task::Add {
                name,
                player: None,
                hidden,
            })
        })
        .await;
    };
    for_player(ctx, player, move |_, player| {
        Ok(Task::Add {
            name,
            player: Some(player),
            hidden,
        }
        .into())
    })
    .await
}

/// Hand a character to a player
///
/// `/st assign character:Kyle player:@sam`
#[poise::command(slash_command, custom_data = "ST")]
async fn assign(
    ctx: Context<'_>,
    character: String,
    #[description = "Their new player"] player: User,
    reason: Option<String>,
) -> Done {
    for_player(ctx, player, move |lookup, player| {
        assignment(lookup, &character, player, reason)
    })
    .await
}

/// Make a character an NPC
///
/// `/st npc character:Kyle hidden:true`
#[poise::command(slash_command, custom_data = "ST")]
async fn npc(
    ctx: Context<'_>,
    character: String,
    #[description = "Keep the name from players"] hidden: Option<bool>,
    reason: Option<String>,
) -> Done {
    task(ctx, reason, move |lookup| {
        let character = lookup.character(&character)?;
        let standing = if hidden.unwrap_or(lookup.public.is_hidden(character)) {
            Standing::Hidden
        } else {
            Standing::Npc
        };
        Ok(Task::Stand {
            character,
            standing,
        })
    })
    .await
}

/// Take a character out of play, freeing their seats
///
/// `/st retire character:Kyle`
#[poise::command(slash_command, custom_data = "ST")]
async fn retire(
    ctx: Context<'_>,
    character: String,
    reason: Option<String>,
    #[description = "Keep their name in players' lists"] secret: Option<bool>,
) -> Done {
    task(ctx, reason, move |lookup| {
        let character = lookup.character(&character)?;
        if secret == Some(true) {
            return Ok(Task::RetireSecretly(character));
        }
        Ok(Task::Stand {
            character,
            standing: Standing::Retired,
        })
    })
    .await
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_bot_cannot_be_given_a_character() {
        let mut member = User::default();
        assert_eq!(can_play(&member), Ok(()));
        member.bot = true;
        assert_eq!(can_play(&member), Err(Refusal::BotPlayer));
    }
}
