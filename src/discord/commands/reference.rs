//! `docs/commands.md`, made from the commands themselves.

use std::fmt::Write;

use super::manual;
use crate::rules::model::System;

fn reference() -> String {
    let mut text = "# Commands\n\nMade from the commands' own definitions by `CATSPAW_BLESS=1 cargo test reference`. \
                    Options in brackets are optional.\n"
        .to_owned();
    let sections = [
        ("Every player", false, None),
        ("Allies", false, Some(System::Allies)),
        ("Influence", false, Some(System::Influence)),
        ("Storytellers", true, None),
        ("Storytellers in Allies", true, Some(System::Allies)),
        ("Storytellers in Influence", true, Some(System::Influence)),
    ];
    for (heading, storytellers, system) in sections {
        writeln!(text, "\n## {heading}").unwrap();
        for page in manual()
            .iter()
            .filter(|page| (page.storytellers, page.system) == (storytellers, system))
        {
            writeln!(
                text,
                "\n### /{}\n\n{}. For example: {}",
                page.name, page.summary, page.example
            )
            .unwrap();
            for (at, option) in page.options.iter().enumerate() {
                let name = if option.required {
                    option.name.clone()
                } else {
                    format!("[{}]", option.name)
                };
                writeln!(
                    text,
                    "{}- `{name}`: {}",
                    if at == 0 { "\n" } else { "" },
                    option.meaning
                )
                .unwrap();
            }
        }
    }
    text
}

#[test]
fn the_command_reference_is_current() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/commands.md");
    if std::env::var_os("CATSPAW_BLESS").is_some() {
        std::fs::write(path, reference()).unwrap();
    }
    let written = std::fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(
        written == reference(),
        "run `CATSPAW_BLESS=1 cargo test reference`"
    );
}

#[test]
fn every_command_has_an_example_of_itself_and_every_option_a_meaning() {
    for page in manual() {
        assert!(
            page.example.starts_with(&format!("`/{}", page.name)),
            "/{}",
            page.name
        );
        assert!(
            page.options
                .iter()
                .all(|option| option.meaning.starts_with(char::is_uppercase)),
            "/{}",
            page.name
        );
    }
}
