//! `/influence`: a player's sealed orders.

use serenity::all::ResolvedValue;

use super::access::INFLUENCE;
use super::{play, show, text};
use crate::discord::{Context, Done};
use crate::intent::Own;
use crate::referee::Lookup;
use crate::referee::lookup::number;
use crate::rules::facts::{Numbered, Refused};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Actions, Place, Route, SphereId, System};
use crate::rules::play::Play;
use crate::rules::views::Dossier;

/// The options that most orders share.
struct TypedOrder {
    category: String,
    city: Option<String>,
    venue: Option<String>,
    actions: u32,
    aid: Option<u32>,
}

fn amount(actions: Option<u32>) -> Refused<Actions> {
    Ok(Actions::new(actions.unwrap_or(0))?)
}

/// What hides an order means the same under either of its names, so it is read here for all.
fn stealth_of(ctx: Context<'_>) -> Option<u32> {
    ctx.args
        .iter()
        .find_map(|option| match (option.name, &option.value) {
            ("conceal" | "stealth", ResolvedValue::Integer(actions)) => {
                u32::try_from(*actions).ok()
            }
            _ => None,
        })
}

/// An order of the named Influence.
async fn file(
    ctx: Context<'_>,
    character: Option<String>,
    order: TypedOrder,
    verb: impl FnOnce(&Lookup, &Dossier, SphereId) -> Refused<OrderVerb> + Send + 'static,
) -> Done {
    let stealth = stealth_of(ctx);
    play(ctx, character, move |lookup, actor| {
        lookup.public.month_is_open()?;
        let place = lookup.place(&order.category, order.city)?;
        Ok(Play::Order(Filing {
            place,
            venue: lookup.optional(order.venue, Lookup::city)?,
            verb: verb(lookup, actor, place.sphere)?,
            actions: Actions::new(order.actions)?,
            stealth: amount(stealth)?,
            aid: amount(order.aid)?,
        }))
    })
    .await
}

/// An order on a contact, which brings its own place.
async fn pursue(
    ctx: Context<'_>,
    character: Option<String>,
    contact: String,
    actions: u32,
    aid: Option<u32>,
    verb: fn(u32) -> OrderVerb,
) -> Done {
    let stealth = stealth_of(ctx);
    play(ctx, character, move |_, _| {
        Ok(Play::Order(Filing {
            place: Place::default(),
            venue: None,
            verb: verb(number(Numbered::Contact, &contact)?),
            actions: Actions::new(actions)?,
            stealth: amount(stealth)?,
            aid: amount(aid)?,
        }))
    })
    .await
}

/// Give sealed orders
#[poise::command(
    slash_command,
    subcommands(
        "act", "request", "block", "guard", "defend", "watch", "follow", "grow", "conceal",
        "trace", "attack", "share", "combine", "assist", "buy", "orders", "withdraw"
    )
)]
pub async fn influence(_: Context<'_>) -> Done {
    Ok(())
}

/// Attempt an endeavor from the action list
///
/// `/influence act category:Health endeavor:"Acquire a body" details:"For the ritual" boost:2`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn act(
    ctx: Context<'_>,
    category: String,
    endeavor: String,
    details: String,
    #[description = "Extra actions, to get past a Block of that size"]
    #[min = 0]
    #[max = 99]
    boost: Option<u32>,
    #[description = "Extra actions, to hide from a Watch of that size"]
    #[min = 0]
    #[max = 99]
    #[rename = "conceal"]
    _conceal: Option<u32>,
    #[rename = "stealth"]
    #[min = 0]
    #[max = 99]
    _stealth: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    #[rename = "note"] _note: Option<String>,
    character: Option<String>,
) -> Done {
    // An endeavor's price follows from its level.
    let order = TypedOrder {
        category,
        city,
        venue: r#in,
        actions: 0,
        aid,
    };
    file(ctx, character, order, move |lookup, actor, sphere| {
        Ok(OrderVerb::Act {
            endeavor: lookup.attempt(actor, sphere, &endeavor)?,
            details: text(&details),
            boost: amount(boost)?,
        })
    })
    .await
}

/// Ask to do something that is not on the list
///
/// `/influence request category:Police details:"Lose one witness statement"`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn request(
    ctx: Context<'_>,
    category: String,
    details: String,
    city: Option<String>,
    r#in: Option<String>,
    #[rename = "note"] _note: Option<String>,
    character: Option<String>,
) -> Done {
    play(ctx, character, move |lookup, _| {
        let place = lookup.place(&category, city)?;
        Ok(Play::OffList {
            route: Route {
                city: Some(place.city),
                venue: lookup.optional(r#in, Lookup::city)?,
            },
            system: System::Influence,
            sphere: place.sphere,
            details: text(&details),
        })
    })
    .await
}

/// Stop everyone who tries one endeavor with less Boost than this
///
/// `/influence block category:Health endeavor:"Acquire a body" actions:3`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn block(
    ctx: Context<'_>,
    category: String,
    endeavor: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[rename = "stealth"]
    #[min = 0]
    #[max = 99]
    _stealth: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    let order = TypedOrder {
        category,
        city,
        venue: r#in,
        actions,
        aid,
    };
    file(ctx, character, order, move |lookup, _, sphere| {
        Ok(OrderVerb::Block {
            endeavor: lookup.listed(sphere, &endeavor)?,
        })
    })
    .await
}

/// Make an Influence harder to Attack at the next close
///
/// `/influence guard category:Health actions:4`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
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
    let order = TypedOrder {
        category,
        city,
        venue: r#in,
        actions,
        aid,
    };
    file(ctx, character, order, move |lookup, _, _| {
        Ok(OrderVerb::Guard {
            target: lookup.optional(target, Lookup::target)?,
        })
    })
    .await
}

/// Make your Influence harder to Attack at the next close
///
/// `/influence defend category:Health actions:4`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn defend(
    ctx: Context<'_>,
    category: String,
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
    let order = TypedOrder {
        category,
        city,
        venue: r#in,
        actions,
        aid,
    };
    file(ctx, character, order, |_, _, _| {
        Ok(OrderVerb::Guard { target: None })
    })
    .await
}

/// Notice others who try one endeavor with less Conceal than this
///
/// `/influence watch category:Health endeavor:"Acquire a body" actions:2`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn watch(
    ctx: Context<'_>,
    category: String,
    endeavor: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[rename = "stealth"]
    #[min = 0]
    #[max = 99]
    _stealth: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    let order = TypedOrder {
        category,
        city,
        venue: r#in,
        actions,
        aid,
    };
    file(ctx, character, order, move |lookup, _, sphere| {
        Ok(OrderVerb::Watch(lookup.quarry(sphere, &endeavor)?))
    })
    .await
}

/// Bank actions towards your next level
///
/// `/influence grow category:Health actions:6`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn grow(
    ctx: Context<'_>,
    category: String,
    #[description = "Actions to bank"]
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[rename = "stealth"]
    #[min = 0]
    #[max = 99]
    _stealth: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    let order = TypedOrder {
        category,
        city,
        venue: None,
        actions,
        aid,
    };
    file(ctx, character, order, move |_, _, _| Ok(OrderVerb::Grow)).await
}

/// Make an Influence harder to Trace at the next close
///
/// `/influence conceal category:Health actions:3`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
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
    let order = TypedOrder {
        category,
        city,
        venue: None,
        actions,
        aid,
    };
    file(ctx, character, order, move |_, _, _| Ok(OrderVerb::Conceal)).await
}

/// Put a name to a contact
///
/// `/influence trace contact:1 actions:4`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn trace(
    ctx: Context<'_>,
    contact: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    character: Option<String>,
) -> Done {
    pursue(ctx, character, contact, actions, aid, |contact| {
        OrderVerb::Trace { contact }
    })
    .await
}

/// Try to take a level from a contact
///
/// `/influence attack contact:1 actions:6`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn attack(
    ctx: Context<'_>,
    contact: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[rename = "stealth"]
    #[min = 0]
    #[max = 99]
    _stealth: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    character: Option<String>,
) -> Done {
    pursue(ctx, character, contact, actions, aid, |contact| {
        OrderVerb::Attack { contact }
    })
    .await
}

/// See the orders of a contact that you have Traced
///
/// `/influence follow contact:1 actions:3`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn follow(
    ctx: Context<'_>,
    contact: String,
    #[min = 1]
    #[max = 99]
    actions: u32,
    #[rename = "stealth"]
    #[min = 0]
    #[max = 99]
    _stealth: Option<u32>,
    #[min = 0]
    #[max = 99]
    aid: Option<u32>,
    character: Option<String>,
) -> Done {
    pursue(ctx, character, contact, actions, aid, |contact| {
        OrderVerb::Follow { contact }
    })
    .await
}

/// Pass a contact that you have Traced to another character, for nothing
///
/// `/influence share contact:1 to:Mara`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn share(ctx: Context<'_>, contact: String, to: String, character: Option<String>) -> Done {
    play(ctx, character, move |lookup, _| {
        Ok(Play::ShareContact {
            contact: number(Numbered::Contact, &contact)?,
            to: lookup.target(&to)?,
        })
    })
    .await
}

/// Give actions to another character, two for one
///
/// `/influence combine category:Health to:Mara actions:4`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn combine(
    ctx: Context<'_>,
    category: String,
    to: String,
    #[description = "An even number to give; in another city, each costs more"]
    #[min = 1]
    #[max = 99]
    actions: u32,
    city: Option<String>,
    r#in: Option<String>,
    character: Option<String>,
) -> Done {
    let order = TypedOrder {
        category,
        city,
        venue: r#in,
        actions,
        aid: None,
    };
    file(ctx, character, order, move |lookup, _, _| {
        Ok(OrderVerb::Combine {
            to: lookup.target(&to)?,
        })
    })
    .await
}

/// Ask to move actions between your categories, two for one
///
/// `/influence assist category:Health from:Finance actions:4`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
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
    let order = TypedOrder {
        category: from,
        city,
        venue: None,
        actions,
        aid: None,
    };
    file(ctx, character, order, move |lookup, _, _| {
        Ok(OrderVerb::Assist {
            to: lookup.sphere(&category)?,
        })
    })
    .await
}

/// Ask a storyteller for your next level
///
/// `/influence buy category:Health`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn buy(
    ctx: Context<'_>,
    category: String,
    city: Option<String>,
    character: Option<String>,
) -> Done {
    play(ctx, character, move |lookup, _| {
        Ok(Play::BuyInfluence {
            place: lookup.place(&category, city)?,
        })
    })
    .await
}

/// Your order sheet: budgets, orders and what is left
///
/// `/influence orders`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn orders(ctx: Context<'_>, character: Option<String>) -> Done {
    show(ctx, character, Own::Orders { page: 0 }).await
}

/// Take back an order before orders lock
///
/// `/influence withdraw order:2`
#[poise::command(slash_command, custom_data = "INFLUENCE")]
async fn withdraw(ctx: Context<'_>, order: String, character: Option<String>) -> Done {
    play(ctx, character, move |_, _| {
        Ok(Play::Withdraw {
            order: number(Numbered::Order, &order)?,
        })
    })
    .await
}
