//! Discord's limits on messages, forms and suggestions.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::errors::Rejection;
use super::payloads::{Body, Choice, Component, Draft, Embed, Form, Row, plain};

pub const FILE_SIZE: usize = 10 * 1024 * 1024;
pub const INPUT_LENGTH: usize = 4000;

pub type Checked = Result<(), Rejection>;

pub fn count(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Checked {
    let least = allowed.start();
    let most = allowed.end();
    require(allowed.contains(&found), || {
        format!("{what}: {found}, where Discord allows {least} to {most}")
    })
}

pub fn length(what: &str, text: &str, allowed: RangeInclusive<usize>) -> Checked {
    let found = if text.trim().is_empty() {
        0
    } else {
        text.chars().count()
    };
    count(&format!("characters in {what}"), found, allowed)
}

pub fn unique<'a>(what: &str, names: impl Iterator<Item = &'a str>) -> Checked {
    match names.duplicates().next() {
        Some(name) => Err(Rejection::invalid(format!(
            "{what} \"{name}\" is used twice"
        ))),
        None => Ok(()),
    }
}

pub fn require(holds: bool, otherwise: impl FnOnce() -> String) -> Checked {
    if holds {
        Ok(())
    } else {
        Err(Rejection::invalid(otherwise()))
    }
}

fn text(optional: &Option<String>) -> &str {
    optional.as_deref().unwrap_or_default()
}

/// Checks a draft, and the message that it results in.
pub fn message(draft: &Draft, body: &Body) -> Checked {
    let empty = body.content.trim().is_empty() && body.embeds.is_empty() && body.rows.is_empty();
    require(!empty || !body.files.is_empty(), || {
        "the message is empty".into()
    })?;
    length("the content", &body.content, 0..=2000)?;
    require(
        draft.allowed_mentions.is_some() || !pings(text(&draft.content)),
        || "the message would ping someone, because it has no allowed_mentions".into(),
    )?;
    if let Some(nonce) = &draft.nonce {
        length("the nonce", &plain(nonce), 0..=25)?;
    }

    count("embeds", body.embeds.len(), 0..=10)?;
    body.embeds.iter().try_for_each(embed)?;
    let total = body
        .embeds
        .iter()
        .flat_map(Embed::texts)
        .map(|text| text.chars().count())
        .sum();
    count("characters in all embeds", total, 0..=6000)?;

    count("rows of components", body.rows.len(), 0..=5)?;
    body.rows.iter().try_for_each(row)?;
    unique(
        "the custom id",
        body.components()
            .filter_map(|component| component.custom_id.as_deref()),
    )?;

    count("files", body.files.len(), 0..=10)?;
    body.files
        .iter()
        .try_for_each(|file| count("bytes in a file", file.bytes.len(), 0..=FILE_SIZE))
}

/// Only a message's content pings: a mention in an embed never does.
fn pings(content: &str) -> bool {
    let is_mention = |rest: &str| {
        rest.trim_start_matches(['!', '&'])
            .split_once('>')
            .is_some_and(|(id, _)| id.parse::<u64>().is_ok())
    };
    content.contains("@everyone")
        || content.contains("@here")
        || content.split("<@").skip(1).any(is_mention)
}

fn embed(embed: &Embed) -> Checked {
    require(
        embed.image.is_some() || embed.texts().any(|text| !text.trim().is_empty()),
        || "an embed is empty".into(),
    )?;
    length("an embed's title", text(&embed.title), 0..=256)?;
    length("an embed's description", text(&embed.description), 0..=4096)?;
    length(
        "an embed's author",
        embed.author.as_ref().map_or("", |author| &author.name),
        0..=256,
    )?;
    length(
        "an embed's footer",
        embed.footer.as_ref().map_or("", |footer| &footer.text),
        0..=2048,
    )?;
    count("fields in an embed", embed.fields.len(), 0..=25)?;
    embed.fields.iter().try_for_each(|field| {
        length("a field's name", &field.name, 1..=256)?;
        length("a field's value", &field.value, 1..=1024)
    })
}

fn row(row: &Row) -> Checked {
    count("components in a row", row.components.len(), 1..=5)?;
    row.components
        .iter()
        .try_for_each(|component| match component.kind {
            Component::BUTTON => button(component),
            Component::MENU if row.components.len() == 1 => menu(component),
            _ if component.is_picker() && row.components.len() == 1 => {
                custom_id(text(&component.custom_id))
            }
            Component::MENU => Err(Rejection::invalid("a menu must have a row to itself")),
            other => Err(Rejection::invalid(format!(
                "the stand-in has no message component of type {other}"
            ))),
        })
}

fn button(button: &Component) -> Checked {
    length(
        "a button's label",
        text(&button.label),
        usize::from(button.emoji.is_none())..=80,
    )?;
    if button.url.is_some() {
        Ok(())
    } else {
        custom_id(text(&button.custom_id))
    }
}

fn menu(menu: &Component) -> Checked {
    custom_id(text(&menu.custom_id))?;
    length("a menu's placeholder", text(&menu.placeholder), 0..=150)?;
    count("entries in a menu", menu.options.len(), 1..=25)?;
    unique(
        "the menu value",
        menu.options.iter().map(|entry| entry.value.as_str()),
    )?;
    menu.options.iter().try_for_each(|entry| {
        length("a menu entry's label", &entry.label, 1..=100)?;
        length("a menu entry's value", &entry.value, 1..=100)?;
        length(
            "a menu entry's description",
            text(&entry.description),
            0..=100,
        )
    })
}

fn custom_id(id: &str) -> Checked {
    length("a custom id", id, 1..=100)
}

pub fn form(form: &Form) -> Checked {
    custom_id(&form.custom_id)?;
    length("a form's title", &form.title, 1..=45)?;
    count("inputs in a form", form.rows.len(), 1..=5)?;
    form.rows
        .iter()
        .try_for_each(|row| count("inputs in a form's row", row.components.len(), 1..=1))?;
    unique(
        "the custom id",
        form.inputs().filter_map(|input| input.custom_id.as_deref()),
    )?;
    form.inputs().try_for_each(|input| {
        require(input.kind == Component::TEXT_INPUT, || {
            "the stand-in's forms hold only text inputs".into()
        })?;
        custom_id(text(&input.custom_id))?;
        length("an input's label", text(&input.label), 1..=45)?;
        length("an input's placeholder", text(&input.placeholder), 0..=100)?;
        let longest = input.max_length.unwrap_or(INPUT_LENGTH);
        count("an input's max_length", longest, 1..=INPUT_LENGTH)?;
        length("an input's value", text(&input.value), 0..=longest)
    })
}

/// Checks suggestions or fixed choices, for an option that takes text or else a number.
pub fn choices(choices: &[Choice], textual: bool) -> Checked {
    count("choices", choices.len(), 0..=25)?;
    choices.iter().try_for_each(|choice| {
        length("a choice's name", &choice.name, 1..=100)?;
        length("a choice's value", &choice.typed(), 0..=100)?;
        let fits = if textual {
            choice.value.is_string()
        } else {
            choice.value.is_number()
        };
        require(fits, || {
            format!(
                "the value of the choice \"{}\" is not of its option's type",
                choice.name
            )
        })
    })
}

#[cfg(test)]
mod tests;
