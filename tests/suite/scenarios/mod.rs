//! Plays every `tests/scenarios/**/*.play` and checks its `#>` expectations, as docs/sandbox.md describes them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use itertools::Itertools;

use crate::support::{self, Shown};

/// Replies that fail a scenario unless it expects them.
const MISHAPS: [&str; 2] = ["Not done", "Something went wrong"];

#[test]
fn every_scenario_shows_what_it_expects() {
    let wanted = std::env::var("SCENARIO").unwrap_or_default();
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let name = |path: &Path| path.strip_prefix(root).unwrap().display().to_string();
    let paths = scripts(&root.join("tests/scenarios"))
        .into_iter()
        .filter(|path| name(path).contains(&wanted));
    let paths = paths.collect_vec();
    assert!(!paths.is_empty(), "no scenario's path holds {wanted:?}");

    let (queue, failures) = (Mutex::new(paths.iter()), Mutex::new(Vec::new()));
    let next = || queue.lock().unwrap().next();
    std::thread::scope(|scope| {
        for _ in 0..std::thread::available_parallelism().map_or(2, |cores| cores.get().clamp(2, 8))
        {
            scope.spawn(|| {
                while let Some(path) = next() {
                    let found = play(path);
                    failures
                        .lock()
                        .unwrap()
                        .extend(found.into_iter().map(|failure| (name(path), failure)));
                }
            });
        }
    });
    let failures = failures.into_inner().unwrap();
    let report = failures
        .iter()
        .sorted()
        .map(|(name, (line, what))| format!("{name}:{line}: {what}"))
        .join("\n\n");
    assert!(
        failures.is_empty(),
        "\n{report}\n\n{} failures in {} scenarios",
        failures.len(),
        paths.len()
    );
}

fn scripts(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder)
        .unwrap()
        .map(|entry| entry.unwrap().path())
        .sorted();
    let all = entries.flat_map(|path| {
        if path.is_dir() {
            scripts(&path)
        } else {
            vec![path]
        }
    });
    all.filter(|path| {
        path.extension()
            .is_some_and(|extension| extension == "play")
    })
    .collect()
}

/// A line's number, and what is wrong there.
type Failure = (usize, String);

fn play(path: &Path) -> Vec<Failure> {
    let run = support::play(path, &[]);
    let mut failures = check(&fs::read_to_string(path).unwrap(), &run.shown);
    if run.status != Some(0) {
        // The lines after the one that stopped the script were never played.
        let stopped = run
            .stderr
            .rsplit_once("error: line ")
            .and_then(|(_, rest)| rest.split_once(':')?.0.parse().ok());
        let stopped = stopped.unwrap_or(0);
        failures.retain(|(line, _)| *line <= stopped);
        failures.push((
            stopped,
            format!(
                "stopped with status {:?}\n    {}",
                run.status,
                run.stderr.trim()
            ),
        ));
    }
    failures
}

fn check(script: &str, shown: &[Shown]) -> Vec<Failure> {
    let mut failures = Vec::new();
    let mut expected: BTreeMap<usize, Vec<Expectation>> = BTreeMap::new();
    let mut subject = 0;
    for (number, line) in (1..).zip(script.trim_start_matches('\u{feff}').lines().map(str::trim)) {
        if let Some(text) = line.strip_prefix("#>") {
            let Some(expectation) = Expectation::parse(text) else {
                failures.push((number, format!("cannot read the expectation {line}")));
                continue;
            };
            let caused = shown.iter().filter(|it| it.line == subject).collect_vec();
            if !expectation.holds(&caused) {
                let really = if caused.is_empty() {
                    "nothing".into()
                } else {
                    caused.iter().join("\n           ")
                };
                failures.push((
                    number,
                    format!("expected {}\n    shown: {really}", text.trim()),
                ));
            }
            expected.entry(subject).or_default().push(expectation);
        } else if !line.is_empty() && !line.starts_with('#') {
            subject = number;
        }
    }
    for reply in shown
        .iter()
        .filter(|it| it.via == "reply" && MISHAPS.iter().any(|title| it.title.starts_with(title)))
    {
        if !expected
            .get(&reply.line)
            .is_some_and(|all| all.iter().any(|expectation| expectation.describes(reply)))
        {
            failures.push((
                reply.line,
                format!("nothing expects this\n    shown: {reply}"),
            ));
        }
    }
    if expected.is_empty() {
        failures.push((1, "the scenario expects nothing".into()));
    }
    failures
}

struct Expectation {
    to: String,
    claim: Claim,
    parts: Vec<String>,
}

enum Claim {
    /// One message that came this way has every part.
    Via(String),
    Never,
    File,
    Gets(usize),
}

impl Expectation {
    fn parse(text: &str) -> Option<Self> {
        let (head, parts) = match text.split_once(':') {
            Some((head, parts)) => (
                head,
                parts.split('|').map(|part| bare(part.trim())).collect_vec(),
            ),
            None => (text, Vec::new()),
        };
        let words = head.split_whitespace().collect_vec();
        let (who, verb) = words.split_first()?;
        let to = if *who == "log" { "#storytellers" } else { who };
        let claim = match (verb, parts.is_empty()) {
            ([], false) if to.starts_with('#') => Claim::Via("channel".into()),
            ([via @ ("reply" | "dm" | "suggestions")], false) => Claim::Via(via.to_string()),
            (["never"], false) => Claim::Never,
            (["file"], false) => Claim::File,
            (["nothing"], true) => Claim::Gets(0),
            (["gets", count], true) => Claim::Gets(count.parse().ok()?),
            _ => return None,
        };
        // An empty part would match anything.
        parts
            .iter()
            .all(|part| !part.trim_start_matches('^').is_empty())
            .then(|| Self {
                to: to.into(),
                claim,
                parts,
            })
    }

    fn holds(&self, caused: &[&Shown]) -> bool {
        let mut theirs = caused
            .iter()
            .filter(|it| it.to.eq_ignore_ascii_case(&self.to));
        match &self.claim {
            Claim::Via(_) => theirs.any(|it| self.describes(it)),
            Claim::Gets(count) => theirs.count() == *count,
            Claim::File => theirs
                .flat_map(|it| files(it))
                .any(|text| self.parts.iter().all(|part| text.contains(part))),
            Claim::Never => !theirs
                .cartesian_product(&self.parts)
                .any(|(it, part)| has(it, part) || files(it).any(|text| text.contains(part))),
        }
    }

    fn describes(&self, shown: &Shown) -> bool {
        matches!(&self.claim, Claim::Via(via) if *via == shown.via)
            && shown.to.eq_ignore_ascii_case(&self.to)
            && self.parts.iter().all(|part| has(shown, part))
    }
}

fn has(shown: &Shown, part: &str) -> bool {
    match part.strip_prefix('^') {
        Some(start) => bare(&shown.title).starts_with(start),
        None => std::iter::once(&shown.text)
            .chain(&shown.buttons)
            .any(|text| bare(text).contains(part)),
    }
}

fn files(shown: &Shown) -> impl Iterator<Item = String> {
    shown
        .files
        .iter()
        .map(|path| String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned())
}

/// The text without markdown's escapes and `**`.
fn bare(text: &str) -> String {
    let mut unescaped = String::new();
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        unescaped.push(
            chars
                .next_if(|next| c == '\\' && next.is_ascii_punctuation())
                .unwrap_or(c),
        );
    }
    unescaped.replace("**", "")
}

fn reply_to_kyle(title: &str) -> Shown {
    let (text, buttons) = (
        format!("{title}\nIt took **4** uses \\(Media\\)"),
        vec!["Narrate".into()],
    );
    Shown {
        line: 1,
        to: "kyle".into(),
        via: "reply".into(),
        title: title.into(),
        text,
        buttons,
        ..Shown::default()
    }
}

#[test]
fn an_expectation_passes_only_when_it_is_true() {
    let passes = |expectation: &str| {
        check(
            &format!("kyle> /me\n# A remark.\n#> {expectation}"),
            &[reply_to_kyle("Success")],
        )
        .is_empty()
    };
    for true_one in [
        "kyle reply: ^Succ | 4 uses (Media) | Narrate",
        "kyle never: Watts",
        "kyle gets 1",
        "log nothing",
    ] {
        assert!(passes(true_one), "{true_one}");
    }
    for false_one in [
        "kyle reply: ^It took",
        "kyle reply: 4 uses | Watts",
        "kyle dm: 4 uses",
        "watts reply: 4 uses",
        "kyle never: Watts | Narrate",
        "kyle file: 4 uses",
        "kyle nothing",
        "kyle gets 2",
        "log: 4 uses",
        "kyle reply:",
        "kyle replies: 4 uses",
    ] {
        assert!(!passes(false_one), "{false_one}");
    }
}

#[test]
fn a_refusal_must_be_expected_and_a_scenario_must_expect_something() {
    let refusal = [reply_to_kyle("Not done")];
    assert_eq!(check("kyle> /me\n#> kyle reply: ^Not done", &refusal), []);
    assert!(
        check("kyle> /me\n#> kyle gets 1", &refusal)[0]
            .1
            .starts_with("nothing expects this")
    );
    assert_eq!(
        check("kyle> /me", &[]),
        [(1, "the scenario expects nothing".into())]
    );
}
