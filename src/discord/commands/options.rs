//! What each option means and what it suggests, said once for all the commands that take it.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use serenity::all::{
    AutocompleteChoice, CommandDataOption, CommandDataOptionValue, CommandOptionType,
    CreateAutocompleteResponse, ResolvedValue,
};

use super::is_for_storytellers;
use crate::discord::exchange::Exchange;
use crate::discord::{Command, Context};
use crate::store::Stored;
use crate::words::suggest::{Suggestion, Typing, Value, Wanted};
use crate::words::text::clip;

/// A command's own `#[description]` goes before the one here.
#[rustfmt::skip]
fn glossary(command: &str, option: &str) -> (&'static str, Option<Wanted>) {
    use Wanted::*;
    match (command, option) {
        (_, "character") if is_for_storytellers(command) => ("Which character", Some(Own)),
        (_, "character") => ("Another of your characters; for a storyteller, anyone", Some(Own)),
        ("character claim", "name") => ("The character that is yours", Some(Target)),
        ("character switch", "name") => ("One of your characters", Some(Own)),
        ("chronicle rule", "name") => ("The house rule", Some(HouseRule)),
        ("chronicle rule", "value") => ("Its new value", Some(HouseValue)),
        ("chronicle city", "name") => ("A new city, or one to move", Some(City)),
        ("chronicle setup", "city") => ("The name of the home city", None),
        (_, "type") => ("The Type of Allies", Some(Sphere)),
        (_, "category") => ("The category of Influence", Some(Sphere)),
        (_, "from") => ("The category that pays", Some(Sphere)),
        (_, "sphere") => ("A Type or category", Some(Sphere)),
        ("allies use" | "influence act", "action" | "endeavor") => ("What to attempt, from the action list", Some(Attempt)),
        ("allies block", "action") => ("The action to Block", Some(Blockable)),
        ("odds", "action") => ("The action to roll", Some(Rolled)),
        ("chronicle rename" | "chronicle remove", "action") | (_, "endeavor") => ("One from the action list", Some(Listed)),
        (_, "action") => ("Which action", Some(Act)),
        ("influence guard", "target") => ("Whose Influence to protect; your own by default", Some(Target)),
        (_, "target" | "other") => ("The other character", Some(Other)),
        (_, "to") => ("Who receives it", Some(Other)),
        (_, "city") => ("The Influence's city; the home city by default", Some(City)),
        (_, "in") => ("The city where it takes effect, if another", Some(City)),
        (_, "lead") => ("The number of one of your leads", Some(Lead)),
        ("influence trace", "contact") => ("The number of one of your contacts", Some(Traceable)),
        (_, "contact") => ("A contact that you Traced, or that Attacked you", Some(Attackable)),
        ("st resolve", "order") => ("The endeavor's order", Some(Endeavor)),
        (_, "order") => ("The number of one of your orders", Some(Order)),
        (_, "effect") => ("What to end", Some(Effect)),
        ("st window", "entry") => ("The open Attack", Some(OpenAttack)),
        ("st undo", "entry") => ("Its number, or words from it", Some(Entry)),
        (_, "entry") => ("The action's entry", Some(Deed)),
        (_, "field") => ("A roster field, such as Allies (Media)", Some(Field)),
        (_, "kind") => ("A kind of entry", Some(Kind)),
        (_, "timezone") => ("Where months begin and end; UTC by default", Some(Zone)),
        (_, "continent") => ("Its continent", Some(Continent)),
        (_, "topic") => ("What to read about", Some(Topic)),
        (_, "command") => ("A command to read about", Some(Command)),
        (_, "details") => ("What you are trying to do, for the storytellers", None),
        (_, "uses") => ("Uses to spend; each beyond the cost adds a die", None),
        (_, "secret") => ("Hide your hand, for 2 dice", None),
        (_, "source") => ("Which of your Allies pay", None),
        (_, "actions") => ("How strong it is; at home, also its price", None),
        (_, "aid") => ("How much of the price aid pays", None),
        (_, "reason") => ("Why, for the audit", None),
        _ => ("", None),
    }
}

pub fn describe(command: &mut Command) {
    for option in &mut command.parameters {
        let (meaning, wanted) = glossary(&command.qualified_name, &option.name);
        option.description.get_or_insert(meaning.into());
        if wanted.is_some() {
            option.autocomplete_callback = Some(|ctx, typed| Box::pin(suggest(ctx, typed)));
        }
    }
    command.subcommands.iter_mut().for_each(describe);
}

/// Discord sometimes submits a suggestion's label in place of its value, so the note on a label is taken off again.
pub fn drop_notes(options: &mut [CommandDataOption]) {
    for option in options {
        match &mut option.value {
            CommandDataOptionValue::SubCommand(inner) => drop_notes(inner),
            CommandDataOptionValue::String(typed)
                if !matches!(&*option.name, "details" | "reason") =>
            {
                typed.truncate(
                    [" · level ", " · now "]
                        .iter()
                        .find_map(|note| typed.find(note))
                        .unwrap_or(typed.len()),
                );
            }
            _ => {}
        }
    }
}

async fn suggest(ctx: Context<'_>, typed: &str) -> CreateAutocompleteResponse {
    let is_integer = ctx
        .interaction
        .data
        .autocomplete()
        .is_some_and(|focused| focused.kind == CommandOptionType::Integer);
    let found = AssertUnwindSafe(suggestions(ctx, typed))
        .catch_unwind()
        .await
        .unwrap_or(Ok(Vec::new()));
    let choices = found
        .inspect_err(|fault| tracing::error!("suggestions failed: {fault}"))
        .unwrap_or_default()
        .into_iter()
        .filter_map(|it| {
            let value: serde_json::Value = match it.value {
                Value::Number(number) if is_integer => number.into(),
                Value::Number(number) => number.to_string().into(),
                Value::Text(text) if text.chars().count() > 100 => return None,
                Value::Text(text) => text.into(),
            };
            Some(AutocompleteChoice::new(clip(&it.label, 100), value))
        });
    CreateAutocompleteResponse::new().set_choices(choices.collect())
}

async fn suggestions(ctx: Context<'_>, typed: &str) -> Stored<Vec<Suggestion>> {
    let command = &*ctx.command().qualified_name;
    let mut visit = Exchange::of_command(ctx.serenity_context(), ctx.data(), ctx.interaction)
        .visit()
        .await?;
    let allowed = match command {
        "chronicle setup" => visit.caller.manager,
        _ => visit.caller.storyteller || !is_for_storytellers(command),
    };
    // A storyteller switches only between characters of their own.
    visit.caller.storyteller &= command != "character switch";
    let wanted = ctx
        .interaction
        .data
        .autocomplete()
        .and_then(|focused| glossary(command, focused.name).1);
    let Some(wanted) = wanted.filter(|_| allowed) else {
        return Ok(Vec::new());
    };
    let options = ctx.args.iter().filter_map(|option| match option.value {
        ResolvedValue::String(value) => Some((option.name.to_owned(), value.to_owned())),
        _ => None,
    });
    let typing = Typing {
        wanted,
        text: typed.chars().take(100).collect(),
        options: options.collect(),
    };
    ctx.data().referee.suggest(&visit, &typing).await
}
