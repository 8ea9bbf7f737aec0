//! The arrows between the source's folders point one way.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// Each room may use only those before it.
const ROOMS: [&str; 11] = [
    "rules", "roster", "intent", "words", "store", "referee", "discord", "config", "bot",
    "sandbox", "cli",
];

/// A source file that is no test, and the modules that it names, as paths such as `rules::model`.
struct Source {
    module: Vec<String>,
    code: String,
    uses: Vec<Vec<String>>,
}

fn root() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

fn sources(folder: &Path) -> Vec<Source> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.file_stem().unwrap() == "tests" {
            continue;
        }
        if path.is_dir() {
            found.extend(sources(&path));
        } else if path.extension().unwrap() == "rs" {
            found.push(source(&path));
        }
    }
    found
}

/// The code, with `super::{a, b}` as `super::a super::b`.
fn with_lists_spelt_out(code: &str) -> String {
    let mut spelt = code.to_owned();
    for (at, _) in code.match_indices("::{") {
        let parent = code[..at].rsplit(' ').next().unwrap();
        let list = code[at + 3..].split('}').next().unwrap();
        for name in list.split(',') {
            spelt += &format!(" {parent}::{}", name.trim());
        }
    }
    spelt
}

fn source(path: &Path) -> Source {
    let relative = path.strip_prefix(root()).unwrap().with_extension("");
    let mut module: Vec<String> = relative
        .iter()
        .map(|part| part.to_string_lossy().into())
        .collect();
    module.retain(|part| part != "mod");

    let text = fs::read_to_string(path).unwrap();
    let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code: String = product
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect::<Vec<_>>()
        .join("\n");
    let mut uses = Vec::new();
    for word in
        with_lists_spelt_out(&code).split(|c: char| !(c.is_alphanumeric() || c == '_' || c == ':'))
    {
        let mut parts: Vec<String> = word.split("::").map(String::from).collect();
        parts.retain(|part| !part.is_empty());
        if parts.is_empty() {
            continue;
        }
        let levels_up = parts.iter().take_while(|part| *part == "super").count();
        if parts[0] == "crate" {
            uses.push(parts.split_off(1));
        } else if levels_up > 0 {
            uses.push([&module[..module.len() - levels_up], &parts[levels_up..]].concat());
        }
    }
    uses.retain(|path| !path.is_empty());
    Source { module, code, uses }
}

#[test]
fn a_room_uses_only_the_rooms_before_it() {
    let place = |path: &[String]| ROOMS.iter().position(|room| *room == path[0]);
    let mut arrows = 0;
    for source in sources(&root()) {
        for used in &source.uses {
            if let (Some(from), Some(to)) = (place(&source.module), place(used)) {
                assert!(
                    to <= from,
                    "{} uses {}",
                    source.module.join("::"),
                    used.join("::")
                );
                arrows += 1;
            }
        }
    }
    assert!(arrows > 500, "only {arrows} imports were found");
}

#[test]
fn no_circle_joins_the_folders_of_one_room() {
    let folder = |path: &[String]| {
        let name = path.get(..2)?.join("/");
        // In the rules a circle may not pass through a lone file either.
        let is_rule_file = path[0] == "rules" && root().join(&name).with_extension("rs").is_file();
        (root().join(&name).is_dir() || is_rule_file).then_some(name)
    };
    let mut arrows = BTreeMap::<String, BTreeSet<String>>::new();
    for source in sources(&root()) {
        if let Some(from) = folder(&source.module) {
            let others = source
                .uses
                .iter()
                .filter_map(|used| folder(used))
                .filter(|to| *to != from);
            arrows.entry(from.clone()).or_default().extend(others);
        }
    }
    assert!(arrows["rules/desk"].contains("rules/model"));
    assert!(arrows["rules/player"].contains("rules/allies"));
    // Taking away, again and again, each folder that uses none of the rest leaves only circles.
    loop {
        let left: BTreeSet<String> = arrows.keys().cloned().collect();
        arrows.retain(|_, used| !used.is_disjoint(&left));
        if arrows.len() == left.len() {
            break;
        }
    }
    assert!(arrows.is_empty(), "{arrows:#?}");
}

#[test]
fn no_player_s_screen_can_reach_the_game() {
    let mut screens = 0;
    for source in sources(&root().join("words")) {
        if source
            .module
            .iter()
            .any(|part| part == "player" || part == "help")
        {
            let mut words = source.code.split(|c: char| !c.is_alphanumeric());
            assert!(
                !words.any(|word| word == "Game"),
                "{}",
                source.module.join("::")
            );
            screens += 1;
        }
    }
    assert!(screens > 10);
}
