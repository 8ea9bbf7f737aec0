//! Nothing that anyone is shown may depend on what the bot happens to have in memory.

use std::fs;
use std::path::Path;

use itertools::{EitherOrBoth, Itertools};
use libtest_mimic::Trial;

use super::{Failure, Scenario, is_played, numbered_lines};
use crate::support::{self, Run, Shown};

/// The rest are played only with `--include-ignored`.
const SAMPLE: [&str; 2] = ["allies/trace", "desk/undo-close"];

/// For each scenario: a restart after each line changes nothing that is shown.
pub fn tests(scenarios: &'static [Scenario]) -> Vec<Trial> {
    let is_there = |name: &&str| scenarios.iter().any(|scenario| scenario.name() == *name);
    assert!(
        SAMPLE.iter().all(is_there),
        "a scenario of the sample is missing"
    );
    let mut tests = Vec::new();
    for scenario in scenarios {
        let name = scenario.name();
        let test = Trial::test(format!("restarted::{name}"), || {
            scenario.judge(play_twice(&scenario.path).as_slice())
        });
        tests.push(test.with_ignored_flag(!SAMPLE.contains(&name.as_str())));
    }
    tests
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
