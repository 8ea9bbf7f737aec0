//! Each limit, at its edge and just past it.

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
        let input = |id| json!({ "type": 4, "custom_id": x(id), "label": x(label) });
        let row = |id| json!({ "type": 1, "components": [input(id)] });
        let rows = (1..=inputs).map(row).collect_vec();
        let json = json!({ "custom_id": "a", "title": x(title), "components": rows });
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
