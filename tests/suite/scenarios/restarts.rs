//! Nothing that anyone is shown may depend on what the bot happens to have in memory.

use std::fs;
use std::path::Path;

use itertools::{EitherOrBoth, Itertools};

use super::{Failure, chosen, is_played, name, numbered_lines, try_each};
use crate::support::{self, Run, Shown};

/// What is played unless `CATSPAW_RESTARTS=all`, or `SCENARIO` is set.
const SAMPLE: [&str; 2] = [
    "tests/scenarios/allies/trace.play",
    "tests/scenarios/desk/undo-close.play",
];

#[test]
#[ignore = "takes half a minute; .ci/run runs it"]
fn a_restart_after_each_line_changes_nothing_that_is_shown() {
    let wants_all = std::env::var("CATSPAW_RESTARTS").is_ok_and(|wanted| wanted == "all");
    let mut paths = chosen();
    if !wants_all && std::env::var_os("SCENARIO").is_none() {
        paths.retain(|path| SAMPLE.contains(&name(path).as_str()));
        assert_eq!(
            paths.len(),
            SAMPLE.len(),
            "a scenario of the sample is missing"
        );
    }
    try_each(&paths, |path| play_twice(path).into_iter().collect());
}

fn play_twice(path: &Path) -> Option<Failure> {
    let script = fs::read_to_string(path).unwrap();
    let steady = support::play(path, &[]);
    let mut restarted = support::type_in(&with_restarts(&script), path.parent().unwrap());
    if restarted.stderr != steady.stderr {
        return Some(Failure::new(
            0,
            format!("with restarts: {}", restarted.stderr.trim()),
        ));
    }
    for message in &mut restarted.shown {
        message.line = message.line.div_ceil(2);
    }
    first_difference(&steady, &restarted)
}

/// Each line becomes two, so that what a restart shows counts towards the line before it.
fn with_restarts(script: &str) -> String {
    let mut doubled = String::new();
    for (_, line) in numbered_lines(script) {
        doubled += line;
        doubled += if is_played(line) {
            "\n@restart\n"
        } else {
            "\n\n"
        };
    }
    doubled
}

fn first_difference(steady: &Run, restarted: &Run) -> Option<Failure> {
    for pair in in_order(steady).zip_longest(in_order(restarted)) {
        if matches!(pair, EitherOrBoth::Both(one, other) if look_alike(one, other)) {
            continue;
        }
        let line = pair
            .map_any(|one| one.line, |other| other.line)
            .reduce(usize::min);
        let (usual, other) = pair
            .map_any(Shown::to_string, Shown::to_string)
            .or_default();
        return Some(Failure::new(
            line,
            format!("usually: {usual}\n    with restarts: {other}"),
        ));
    }
    None
}

/// Mail to different readers goes out side by side, so only each reader's own order is fixed.
fn in_order(run: &Run) -> impl Iterator<Item = &Shown> {
    run.shown
        .iter()
        .sorted_by_key(|message| (message.line, &message.to, &message.via))
}

/// Buttons' ids are random, and a file's path says only where it was saved.
fn look_alike(one: &Shown, other: &Shown) -> bool {
    let visible = |message: &Shown| Shown {
        ids: Vec::new(),
        files: Vec::new(),
        ..message.clone()
    };
    visible(one) == visible(other) && attachments(one) == attachments(other)
}

fn attachments(message: &Shown) -> Vec<Vec<u8>> {
    // A workbook holds the time at which it was made.
    let comparable = message
        .files
        .iter()
        .filter(|path| path.extension() != Some("xlsx".as_ref()));
    comparable.map(|path| fs::read(path).unwrap()).collect()
}
