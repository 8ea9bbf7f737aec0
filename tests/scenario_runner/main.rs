//! Makes a test of each `tests/scenarios/**/*.play`, as docs/testing.md describes them.

mod expectation;
mod refusals;
mod restarts;
#[allow(unused, reason = "the other tests use the rest")]
#[path = "../suite/support.rs"]
mod support;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::OnceLock;

use itertools::Itertools;
use libtest_mimic::{Arguments, Failed, Trial};

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

const DEMOS: [&str; 2] = ["data/allies.play", "data/influence.play"];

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

/// A script, which is played once however many tests look at it.
struct Scenario {
    path: PathBuf,
    played: OnceLock<Played>,
}

struct Played {
    failures: Vec<Failure>,
    /// What the bot logged.
    log: String,
}

impl Scenario {
    /// Such as `allies/trace`.
    fn name(&self) -> String {
        let within = self
            .path
            .strip_prefix(folder())
            .or(self.path.strip_prefix(ROOT))
            .unwrap();
        let name = within.with_extension("");
        name.iter().map(|part| part.display()).join("/")
    }

    fn played(&self) -> &Played {
        self.played.get_or_init(|| play(&self.path))
    }

    /// Fails if anything is wrong, with each line named as an editor would jump to it.
    fn judge(&self, failures: &[Failure]) -> Result<(), Failed> {
        if failures.is_empty() {
            return Ok(());
        }
        let path = self.path.strip_prefix(ROOT).unwrap().display();
        let line = |failure: &Failure| format!("{path}:{}: {}", failure.line, failure.problem);
        Err(failures.iter().sorted().map(line).join("\n\n").into())
    }
}

fn main() -> ExitCode {
    let unplayed = |path| Scenario {
        path,
        played: OnceLock::new(),
    };
    let scenarios: &[Scenario] = scripts(&folder())
        .into_iter()
        .chain(DEMOS.map(|demo| Path::new(ROOT).join(demo)))
        .map(unplayed)
        .collect_vec()
        .leak();
    let mut tests = Vec::new();
    for scenario in scenarios {
        tests.push(Trial::test(
            format!("scenario::{}", scenario.name()),
            || scenario.judge(&scenario.played().failures),
        ));
    }
    tests.extend(restarts::tests(scenarios));
    tests.extend(expectation::tests());
    tests.extend(refusals::tests(scenarios));
    libtest_mimic::run(&Arguments::from_args(), tests).exit_code()
}

/// A test that fails by panicking.
fn test(name: &str, body: impl FnOnce() + Send + 'static) -> Trial {
    Trial::test(name, || {
        body();
        Ok(())
    })
}

fn play(path: &Path) -> Played {
    let run = support::play_scenario(path);
    let mut failures = expectation::check(&fs::read_to_string(path).unwrap(), &run.shown);
    failures.extend(run.shown.iter().filter_map(unusable_command));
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
    Played {
        failures,
        log: run.stderr,
    }
}

/// No DM names a command that cannot be used there.
fn unusable_command(message: &support::Shown) -> Option<Failure> {
    const IN_A_DM: [&str; 5] = ["home", "inbox", "ask", "help", "privacy"];
    if message.via != "dm" {
        return None;
    }
    let mut named = message
        .text
        .split("`/")
        .skip(1)
        .filter_map(|rest| rest.split([' ', '`']).next());
    let unusable = named.find(|name| !IN_A_DM.contains(name))?;
    Some(Failure::new(
        message.line,
        format!("a DM names /{unusable}\n    shown: {message}"),
    ))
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

fn folder() -> PathBuf {
    Path::new(ROOT).join("tests/scenarios")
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
