//! Plays every `tests/scenarios/**/*.play`, as docs/testing.md describes them.

mod expectation;
mod refusals;
mod restarts;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;

use crate::support;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

/// What is wrong at one line of a script.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Failure {
    line: usize,
    problem: String,
}

impl Failure {
    fn new(line: usize, problem: impl Into<String>) -> Self {
        Self {
            line,
            problem: problem.into(),
        }
    }
}

#[test]
fn every_scenario_shows_what_it_expects() {
    let logs = Mutex::new(String::new());
    try_each(&chosen(), |path| play(path, &logs));
    if std::env::var("SCENARIO").unwrap_or_default().is_empty() {
        let unmet = refusals::never_met(&logs.into_inner().unwrap());
        assert!(unmet.is_empty(), "no scenario meets {unmet:?}");
    }
}

/// Adds what the bot logged to `logs`.
fn play(path: &Path, logs: &Mutex<String>) -> Vec<Failure> {
    let run = support::play_logging_refusals(path);
    logs.lock().unwrap().push_str(&run.stderr);
    let mut failures = expectation::check(&fs::read_to_string(path).unwrap(), &run.shown);
    if run.status != Some(0) {
        // The lines after the one that stopped the script were never played.
        let stopped = stopping_line(&run.stderr).unwrap_or(0);
        failures.retain(|failure| failure.line <= stopped);
        let problem = format!(
            "stopped with status {:?}\n    {}",
            run.status,
            run.stderr.trim()
        );
        failures.push(Failure::new(stopped, problem));
    }
    failures
}

fn stopping_line(stderr: &str) -> Option<usize> {
    let (_, rest) = stderr.rsplit_once("error: line ")?;
    rest.split_once(':')?.0.parse().ok()
}

/// A script's lines, trimmed and counted from 1.
fn numbered_lines(script: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(script.trim_start_matches('\u{feff}').lines().map(str::trim))
}

fn is_played(line: &str) -> bool {
    !line.is_empty() && !line.starts_with('#')
}

/// The scenarios whose path holds `SCENARIO`, or all of them.
fn chosen() -> Vec<PathBuf> {
    let wanted = std::env::var("SCENARIO").unwrap_or_default();
    let mut paths = scripts(&Path::new(ROOT).join("tests/scenarios"));
    paths.retain(|path| name(path).contains(&wanted));
    assert!(!paths.is_empty(), "no scenario's path holds {wanted:?}");
    paths
}

fn scripts(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for path in fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .sorted()
    {
        if path.is_dir() {
            found.extend(scripts(&path));
        } else if path
            .extension()
            .is_some_and(|extension| extension == "play")
        {
            found.push(path);
        }
    }
    found
}

fn name(path: &Path) -> String {
    path.strip_prefix(ROOT).unwrap().display().to_string()
}

/// Tries several scenarios at a time, and reports all their failures together.
fn try_each(paths: &[PathBuf], attempt: impl Fn(&Path) -> Vec<Failure> + Sync) {
    let queue = Mutex::new(paths.iter());
    let next = || queue.lock().unwrap().next();
    let failures = Mutex::new(Vec::new());
    let workers = std::thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 8));
    std::thread::scope(|scope| {
        for _ in 0..workers {
            scope.spawn(|| {
                while let Some(path) = next() {
                    for failure in attempt(path) {
                        failures.lock().unwrap().push((name(path), failure));
                    }
                }
            });
        }
    });
    let failures = failures.into_inner().unwrap();
    let report = failures
        .iter()
        .sorted()
        .map(|(name, failure)| format!("{name}:{}: {}", failure.line, failure.problem))
        .join("\n\n");
    assert!(
        failures.is_empty(),
        "\n{report}\n\n{} failures in {} scenarios",
        failures.len(),
        paths.len()
    );
}
