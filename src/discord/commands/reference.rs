//! `docs/commands.md`, made from the commands themselves.

use std::collections::BTreeMap;
use std::fmt::Write;

use itertools::Itertools;

use super::{all, manual};
use crate::referee::Manual;
use crate::rules::model::{Authority, System};
use crate::words::help::Page;

const PREFACE: &str = "\
# Commands

Made from the commands' own definitions by `CATSPAW_BLESS=1 cargo test reference`. Options in \
brackets are optional.

A name may be typed in any letter case, with or without the quotation marks that the examples \
show. A `lead`, `contact`, `order`, `effect` or `entry` is its number: `3`, `#3`, or a suggestion.
";

/// An option that this many commands have is explained once.
const OFTEN: usize = 4;

fn reference() -> String {
    let sections = [
        ("Every player", false, None),
        ("Allies", false, Some(System::Allies)),
        ("Influence", false, Some(System::Influence)),
        ("Storytellers", true, None),
        ("Storytellers in Allies", true, Some(System::Allies)),
        ("Storytellers in Influence", true, Some(System::Influence)),
    ];
    let Manual {
        walker: pages,
        dark_epics,
    } = manual();
    let dark_epics = Vec::from_iter(dark_epics.iter().filter(|page| !pages.contains(page)));
    let usual = usual_options(pages.iter().chain(dark_epics.iter().copied()));

    let mut text = PREFACE.to_owned();
    text +=
        "\n## Usual options\n\nThese mean the same wherever a command does not say otherwise.\n\n";
    for (name, meaning) in &usual {
        writeln!(text, "- `{name}`: {meaning}").unwrap();
    }
    for (heading, storytellers, system) in sections {
        writeln!(text, "\n## {heading}").unwrap();
        for page in &pages {
            if page.system == system && (page.authority != Authority::Anyone) == storytellers {
                write_page(&mut text, page, &usual);
            }
        }
    }
    text += "\n## Dark Epics\n\nWhere Dark Epics is played, `/influence guard` is gone, and these are new or have other options.\n";
    for page in dark_epics {
        write_page(&mut text, page, &usual);
    }
    text
}

/// Those of both Influence books.
fn every_page() -> Vec<Page> {
    let Manual { walker, dark_epics } = manual();
    [walker, dark_epics].concat()
}

/// The commonest meaning of each option that is often used.
fn usual_options<'a>(pages: impl Iterator<Item = &'a Page>) -> BTreeMap<&'a str, &'a str> {
    let options = pages.flat_map(|page| &page.options);
    let counts = options.counts_by(|option| (option.name.as_str(), option.meaning.as_str()));
    let often = counts.into_iter().filter(|(_, count)| *count >= OFTEN);
    let rarest_first = often.sorted_by_key(|(option, count)| (*count, *option));
    rarest_first.map(|(option, _)| option).collect()
}

fn write_page(text: &mut String, page: &Page, usual: &BTreeMap<&str, &str>) {
    let Page {
        name,
        summary,
        example,
        options,
        ..
    } = page;
    writeln!(text, "\n### /{name}\n\n{summary}: {example}").unwrap();
    if !options.is_empty() {
        text.push('\n');
    }
    let mut as_usual = Vec::new();
    for option in options {
        let name = if option.required {
            format!("`{}`", option.name)
        } else {
            format!("`[{}]`", option.name)
        };
        if usual.get(option.name.as_str()) == Some(&option.meaning.as_str()) {
            as_usual.push(name);
        } else {
            writeln!(text, "- {name}: {}", option.meaning).unwrap();
        }
    }
    if !as_usual.is_empty() {
        writeln!(text, "- {}", as_usual.join(", ")).unwrap();
    }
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
    for page in every_page() {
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

#[test]
fn every_text_option_has_a_length_and_only_text_has_suggestions() {
    const TEXT: u64 = 3;
    let mut unchecked: Vec<_> = poise::builtins::create_application_commands(&all())
        .iter()
        .map(|root| serde_json::json!(root))
        .collect();
    let mut texts = 0;
    while let Some(option) = unchecked.pop() {
        unchecked.extend(option["options"].as_array().into_iter().flatten().cloned());
        if option["type"] == TEXT {
            assert!(
                option["max_length"]
                    .as_u64()
                    .is_some_and(|most| most <= 3_000),
                "{option}"
            );
            texts += 1;
        } else {
            assert_ne!(option["autocomplete"], true, "{option}");
        }
    }
    assert!(texts > 100);
}

#[test]
fn the_manual_shows_only_commands_and_options_that_there_are() {
    let pages = every_page();
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = std::fs::read_dir(root.join("docs"))
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let mut shown = 0;
    for path in docs
        .chain([root.join("README.md")])
        .filter(|path| path.extension().unwrap() == "md")
    {
        let text = std::fs::read_to_string(&path).unwrap();
        let spans = text
            .split(['`', '\n'])
            .map(|span| span.rsplit("> ").next().unwrap().trim());
        for example in spans.filter_map(|span| span.strip_prefix('/')) {
            let unquoted = String::from_iter(example.split('"').step_by(2));
            let (options, words): (Vec<_>, Vec<_>) =
                unquoted.split(' ').partition(|word| word.contains(':'));
            if !words[0].chars().all(char::is_lowercase)
                || words[0] == "command"
                || words[0].is_empty()
            {
                continue;
            }
            let name = words.join(" ");
            let is_it = |page: &&Page| {
                page.name == name.trim() || page.name.starts_with(&format!("{name} "))
            };
            let options = Vec::from_iter(options.iter().filter_map(|word| word.split_once(':')));
            let has_them = |page: &Page| {
                options
                    .iter()
                    .all(|(option, _)| page.options.iter().any(|known| known.name == *option))
            };
            assert!(
                pages.iter().filter(is_it).any(has_them),
                "{path:?} shows /{example}"
            );
            shown += 1;
        }
    }
    assert!(shown > 200, "only {shown} were found");
}
