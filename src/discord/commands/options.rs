//! What each option means, how long it may be and what it suggests, said once for every command.

use std::convert::Infallible;
use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use serenity::all::{
    AutocompleteChoice, CommandOptionType, CreateAutocompleteResponse, CreateCommandOption,
    ResolvedOption, ResolvedValue,
};

use super::access::access_of;
use crate::discord::exchange::Exchange;
use crate::discord::{Context, Host, SlashCommand};
use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::limits::{DETAILS, NARRATION};
use crate::rules::model::{Authority, Writing};
use crate::store::Stored;
use crate::words::readers;
use crate::words::suggest::{Suggestion, Typing, Value, Wanted};
use crate::words::text::clip;

/// The most characters that Discord allows in a suggestion's label or value.
const SUGGESTION: usize = 100;

/// The longest text that names something: room for two names, as in `Influence (Health, Chicago)`.
const NAMING: usize = 200;

/// An option's meaning, unless its command gives one of its own, and what it suggests.
fn glossary(command: &SlashCommand, option: &str) -> (&'static str, Option<Wanted>) {
    use Wanted::*;
    let for_storytellers = access_of(command).authority != Authority::Anyone;
    match (&*command.qualified_name, option) {
        ("st queue", "character") => ("Only this character's cards", Some(Target)),
        (_, "character") if for_storytellers => ("Which character", Some(Own)),
        (_, "character") => (
            "Another of your characters; for a storyteller, anyone",
            Some(Own),
        ),
        ("character claim", "name") => ("The character that is yours", Some(Target)),
        ("character switch", "name") => ("One of your characters", Some(Own)),
        ("chronicle rule", "name") => ("The house rule", Some(HouseRule)),
        ("chronicle rule", "value") => ("Its new value", Some(HouseValue)),
        ("chronicle type", "name") => ("A new Type, or one to change", Some(Sphere)),
        (_, "skills") => (
            "One or two, for its Attacks and Defenses; a new one joins the sheet",
            Some(Skills),
        ),
        ("chronicle city", "name") => ("A new city, or one to move", Some(City)),
        ("chronicle import" | "chronicle export", "city") => {
            ("The city of a visitor's file", Some(City))
        }
        ("chronicle setup", "city") => ("The name of the home city", None),
        (_, "type") => ("The Type of Allies", Some(Sphere)),
        (_, "category") => ("The category of Influence", Some(Sphere)),
        (_, "from") => ("The category that pays", Some(Sphere)),
        (_, "sphere") => ("A Type or category", Some(Sphere)),
        ("allies use" | "influence act", "action" | "endeavor") => {
            ("What to attempt, from the action list", Some(Attempt))
        }
        ("influence watch", "endeavor") => ("One from the action list", Some(Watchable)),
        ("allies block", "action") => ("The action to Block", Some(Blockable)),
        ("odds", "action") => ("The action to roll", Some(Rolled)),
        ("chronicle rename" | "chronicle remove" | "story answer", "action") | (_, "endeavor") => {
            ("One from the action list", Some(Listed))
        }
        (_, "action") => ("Which action", Some(Act)),
        ("influence guard", "target") => (
            "Whose Influence to protect; your own by default",
            Some(Other),
        ),
        (_, "target" | "other") => ("The other character", Some(Other)),
        (_, "to") => ("Who receives it", Some(Other)),
        (name, "city") if name.starts_with("influence ") => (
            "The Influence's city, if you hold that category in several",
            Some(City),
        ),
        (_, "city") => ("The Influence's city; the home city by default", Some(City)),
        (_, "in") => ("The city where it takes effect, if another", Some(City)),
        (_, "lead") => ("The number of one of your leads", Some(Lead)),
        ("influence trace", "contact") => ("The number of one of your contacts", Some(Traceable)),
        ("influence follow" | "influence share", "contact") => {
            ("A contact that you Traced", Some(Followable))
        }
        (_, "contact") => (
            "A contact that you Traced, or that Attacked you",
            Some(Attackable),
        ),
        ("st resolve", "order") => ("The endeavor's order", Some(Endeavor)),
        (_, "order") => ("The number of one of your orders", Some(Order)),
        (_, "effect") => ("What to end", Some(Effect)),
        ("st window", "entry") => ("The open Attack", Some(OpenAttack)),
        ("st undo", "entry") => ("Its number, or words from it", Some(Entry)),
        (_, "entry") => ("The action's entry", Some(Deed)),
        (_, "field") => ("A roster field, such as Allies (Media)", Some(Field)),
        (_, "kind") => ("A kind of entry", Some(Kind)),
        (_, "timezone") => (
            "A city, a name such as Pacific Time, or an offset; UTC by default",
            Some(Zone),
        ),
        (_, "continent") => ("Its continent", Some(Continent)),
        (_, "topic") => ("What to read about", Some(Topic)),
        (_, "command") => ("A command to read about", Some(Command)),
        (_, "text") => ("The words; leave them out to write in a form", None),
        (_, "uses") => ("Uses to spend; each beyond the cost adds a die", None),
        (_, "secret") => ("Hide your hand, at a cost in dice", None),
        (_, "source") => ("Which of your Allies pay", None),
        (_, "actions") => ("How strong it is; at home, also its price", None),
        (_, "stealth") => (
            "Extra actions, to hide it from a Watch or a Follow of that size",
            None,
        ),
        (_, "aid") => ("How much of the price aid pays", None),
        (_, "reason") => ("Why, for the audit", None),
        _ => ("", None),
    }
}

/// G10: the option in which a player writes says who reads it.
fn readers_of(command: &SlashCommand, option: &str) -> Option<String> {
    let (what, writing) = match (option, access_of(command).system) {
        ("details", Some(system)) => (
            "Your plan",
            Writing::Details {
                system,
                covert: false,
            },
        ),
        ("note", _) => ("Anything else", Writing::Note),
        ("text", _) if command.name == "ask" => (
            "Your question, or leave it out for a form",
            Writing::Question(None),
        ),
        _ => return None,
    };
    Some(format!("{what}. {}", readers::of(writing)))
}

fn is_prose(option: &str) -> bool {
    matches!(
        option,
        "description" | "details" | "note" | "reason" | "value"
    )
}

fn is_text(option: &poise::CommandParameter<Host, Infallible>) -> bool {
    let defined = serde_json::json!(option.create_as_slash_command_option());
    defined["type"] == u8::from(CommandOptionType::String)
}

fn text_up_to<const MOST: usize>(option: CreateCommandOption) -> CreateCommandOption {
    option
        .kind(CommandOptionType::String)
        .max_length(MOST as u16)
}

/// Gives each option of a command, and of its subcommands, its meaning, length and suggestions.
pub fn describe(command: &mut SlashCommand) {
    let mut options = std::mem::take(&mut command.parameters);
    for option in &mut options {
        let (meaning, wanted) = glossary(command, &option.name);
        option
            .description
            .get_or_insert(readers_of(command, &option.name).map_or(meaning.into(), Into::into));
        if option.name == "text" {
            option.type_setter = Some(text_up_to::<NARRATION>);
        } else if is_prose(&option.name) {
            option.type_setter = Some(text_up_to::<DETAILS>);
        } else if is_text(option) {
            option.type_setter = Some(text_up_to::<NAMING>);
        }
        if wanted.is_some() {
            option.autocomplete_callback = Some(|ctx, typed| Box::pin(suggest(ctx, typed)));
        }
    }
    command.parameters = options;
    command.subcommands.iter_mut().for_each(describe);
}

/// Discord is told each length, but nothing here rests on its keeping to them.
pub fn check_lengths(options: &[ResolvedOption]) -> Refused {
    for option in options {
        if let ResolvedValue::String(typed) = option.value {
            let most = if option.name == "text" {
                NARRATION
            } else if is_prose(option.name) {
                DETAILS
            } else {
                NAMING
            };
            ensure(typed.chars().count() <= most, Refusal::TooLong { most })?;
        }
    }
    Ok(())
}

/// Whatever goes wrong, Discord is answered, if only with no suggestions.
async fn suggest(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let found = match AssertUnwindSafe(suggestions(ctx, typed))
        .catch_unwind()
        .await
    {
        Ok(Ok(found)) => found,
        Ok(Err(fault)) => {
            tracing::error!("suggestions failed: {fault}");
            Vec::new()
        }
        Err(_) => Vec::new(),
    };
    CreateAutocompleteResponse::new().set_choices(found.into_iter().filter_map(choice).collect())
}

fn choice(suggestion: Suggestion) -> Option<AutocompleteChoice> {
    let value = match suggestion.value {
        Value::Number(number) => number.to_string(),
        Value::Text(text) => text,
    };
    let fits = value.chars().count() <= SUGGESTION;
    fits.then(|| AutocompleteChoice::new(clip(&suggestion.label, SUGGESTION), value))
}

async fn suggestions(ctx: Context<'_>, typed: &str) -> Stored<Vec<Suggestion>> {
    let command = ctx.command();
    let focused = ctx.interaction.data.autocomplete();
    let Some(wanted) = focused.and_then(|focused| glossary(command, focused.name).1) else {
        return Ok(Vec::new());
    };
    let exchange = Exchange::of_command(ctx.serenity_context(), ctx.data(), ctx.interaction);
    let mut visit = exchange.visit().await?;
    if visit.is_in_dm
        && let [(only, _)] = exchange.chronicles_in_reach(&visit).await?[..]
    {
        visit = exchange.visit_to(Some(only)).await?;
    }
    if !visit.caller.has(access_of(command).authority) {
        return Ok(Vec::new());
    }
    // A storyteller switches only between characters of their own.
    if command.qualified_name == "character switch" {
        visit.caller = visit.caller.as_player();
    }
    let shortened = |text: &str| text.chars().take(NAMING).collect::<String>();
    let filled_in = ctx.args.iter().filter_map(|option| match option.value {
        ResolvedValue::String(value) => Some((option.name.to_owned(), shortened(value))),
        _ => None,
    });
    let typing = Typing {
        wanted,
        text: shortened(typed),
        options: filled_in.collect(),
    };
    ctx.data().referee.suggest(&visit, typing).await
}

#[cfg(test)]
mod tests {
    use serde_json::json;
    use serenity::all::CommandData;

    use super::*;

    fn checked(option: &str, length: usize) -> Refused {
        let options = json!([{ "name": option, "type": 3, "value": "é".repeat(length) }]);
        let sent = json!({ "id": "1", "name": "home", "type": 1, "options": options });
        check_lengths(
            &serde_json::from_value::<CommandData>(sent)
                .unwrap()
                .options(),
        )
    }

    #[test]
    fn text_past_its_length_is_refused_even_if_discord_sends_it() {
        for (option, most) in [
            ("target", NAMING),
            ("details", DETAILS),
            ("reason", DETAILS),
        ] {
            assert_eq!(checked(option, most), Ok(()));
            assert_eq!(checked(option, most + 1), Err(Refusal::TooLong { most }));
        }
    }
}
