//! Discord's limits on messages, forms and suggestions.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::errors::Rejection;
use super::payloads::{Body, Choice, Component, Draft, Embed, Form, Row, plain};

pub const FILE_SIZE: usize = 10 * 1024 * 1024;
pub const INPUT_LENGTH: usize = 4000;

pub type Checked = Result<(), Rejection>;

pub fn count(what: &str, found: usize, allowed: RangeInclusive<usize>) -> Checked {
    let (least, most) = (allowed.start(), allowed.end());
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
    names.duplicates().next().map_or(Ok(()), |name| {
        Err(Rejection::invalid(format!(
            "{what} \"{name}\" is used twice"
        )))
    })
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
        body.components().filter_map(|it| it.custom_id.as_deref()),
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
mod tests {
    use serde_json::{Value, from_value, json};

    use super::super::ids::Id;
    use super::super::payloads::File;
    use super::*;

    fn check(json: Value) -> Result<(), String> {
        let draft = Draft::parse(json, Vec::new()).unwrap();
        message(&draft, &draft.over(&Body::default())).map_err(|rejection| rejection.message)
    }

    fn x(length: usize) -> String {
        "é".repeat(length)
    }

    fn buttons(ids: std::ops::Range<usize>) -> Value {
        let button = |id: usize| json!({ "type": 2, "label": "Go", "custom_id": id.to_string() });
        json!({ "type": 1, "components": ids.map(button).collect_vec() })
    }

    fn alone(component: Value) -> Value {
        json!({ "components": [{ "type": 1, "components": [component] }] })
    }

    #[test]
    fn each_limit_of_a_message_passes_at_its_edge_and_fails_one_past_it() {
        type Case = (usize, &'static str, fn(usize) -> Value);
        let cases: [Case; 16] = [
            (2000, "content", |n| json!({ "content": x(n) })),
            (25, "nonce", |n| json!({ "content": "a", "nonce": x(n) })),
            (
                10,
                "embeds",
                |n| json!({ "embeds": vec![json!({ "title": "a" }); n] }),
            ),
            (256, "title", |n| json!({ "embeds": [{ "title": x(n) }] })),
            (
                256,
                "author",
                |n| json!({ "embeds": [{ "author": { "name": x(n) } }] }),
            ),
            (
                4096,
                "description",
                |n| json!({ "embeds": [{ "description": x(n) }] }),
            ),
            (
                2048,
                "footer",
                |n| json!({ "embeds": [{ "footer": { "text": x(n) } }] }),
            ),
            (
                25,
                "fields",
                |n| json!({ "embeds": [{ "fields": vec![json!({ "name": "a", "value": "b" }); n] }] }),
            ),
            (
                256,
                "name",
                |n| json!({ "embeds": [{ "fields": [{ "name": x(n), "value": "b" }] }] }),
            ),
            (
                1024,
                "value",
                |n| json!({ "embeds": [{ "fields": [{ "name": "a", "value": x(n) }] }] }),
            ),
            (
                6000,
                "all embeds",
                |n| json!({ "embeds": [{ "description": x(4000) }, { "description": x(n - 4000) }] }),
            ),
            (
                5,
                "rows",
                |n| json!({ "components": (0..n).map(|i| buttons(i..i + 1)).collect_vec() }),
            ),
            (5, "in a row", |n| json!({ "components": [buttons(0..n)] })),
            (80, "label", |n| {
                alone(json!({ "type": 2, "label": x(n), "custom_id": "a" }))
            }),
            (100, "custom id", |n| {
                alone(json!({ "type": 2, "label": "a", "custom_id": x(n) }))
            }),
            (25, "entries", |n| {
                let entries = (0..n)
                    .map(|i| json!({ "label": "a", "value": i.to_string() }))
                    .collect_vec();
                alone(json!({ "type": 3, "custom_id": "a", "options": entries }))
            }),
        ];
        for (limit, named, build) in cases {
            assert_eq!(check(build(limit)), Ok(()), "{named}");
            assert!(
                check(build(limit + 1)).unwrap_err().contains(named),
                "{named}"
            );
        }
    }

    #[test]
    fn a_message_holds_ten_files_of_ten_mebibytes() {
        let passes = |files: usize, size: usize| {
            let file = File {
                id: Id(1),
                name: "a".into(),
                bytes: vec![0; size].into(),
            };
            message(
                &Draft::default(),
                &Body {
                    files: vec![file; files],
                    ..Body::default()
                },
            )
            .is_ok()
        };
        assert_eq!(
            [
                passes(10, FILE_SIZE),
                passes(11, 1),
                passes(1, FILE_SIZE + 1)
            ],
            [true, false, false]
        );
    }

    #[test]
    fn an_empty_message_and_a_repeated_custom_id_are_rejected() {
        assert!(
            check(json!({ "content": " " }))
                .unwrap_err()
                .contains("empty")
        );
        assert!(
            check(json!({ "components": [buttons(0..2), buttons(1..3)] }))
                .unwrap_err()
                .contains("twice")
        );
    }

    #[test]
    fn a_mention_in_the_content_needs_allowed_mentions() {
        for content in ["hi @everyone", "@here", "<@12>", "<@&12>"] {
            assert!(
                check(json!({ "content": content }))
                    .unwrap_err()
                    .contains("ping")
            );
            assert_eq!(
                check(json!({ "content": content, "allowed_mentions": { "parse": [] } })),
                Ok(())
            );
            assert_eq!(
                check(json!({ "content": "<@nobody>", "embeds": [{ "description": content }] })),
                Ok(())
            );
        }
    }

    #[test]
    fn a_form_has_five_inputs_and_45_characters_to_a_title_or_label() {
        let passes = |inputs: usize, title: usize, label: usize| {
            let row = |id| json!({ "type": 1, "components": [{ "type": 4, "custom_id": x(id), "label": x(label) }] });
            let json = json!({ "custom_id": "a", "title": x(title), "components": (1..=inputs).map(row).collect_vec() });
            form(&from_value(json).unwrap()).is_ok()
        };
        assert_eq!(
            [
                passes(5, 45, 45),
                passes(6, 1, 1),
                passes(1, 46, 1),
                passes(1, 1, 46)
            ],
            [true, false, false, false]
        );
    }

    #[test]
    fn there_are_at_most_25_suggestions_and_they_are_of_the_options_type() {
        let choice = Choice {
            name: "a".into(),
            value: json!(1),
        };
        assert!(choices(&vec![choice.clone(); 25], false).is_ok());
        assert!(choices(&vec![choice.clone(); 26], false).is_err());
        assert!(choices(&[choice], true).is_err());
    }
}
