//! Checks what a script showed against its `#>` lines.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;

use itertools::Itertools;
use libtest_mimic::Trial;

use super::{Failure, is_played, numbered_lines, test};
use crate::support::Shown;

/// Replies that fail a scenario unless it expects them.
const MISHAPS: [&str; 2] = ["Not done", "Something went wrong"];

/// Every expectation that does not hold, and every mishap that nothing expects.
pub fn check(script: &str, shown: &[Shown]) -> Vec<Failure> {
    let audience = audience(script, shown);
    let mut failures = Vec::new();
    let mut expected: BTreeMap<usize, Vec<Expectation>> = BTreeMap::new();
    let mut subject = 0;
    for (number, line) in numbered_lines(script) {
        if is_played(line) {
            subject = number;
        }
        let Some(text) = line.strip_prefix("#>") else {
            continue;
        };
        let Some(expectation) = Expectation::parse(text) else {
            failures.push(Failure::new(
                number,
                format!("cannot read the expectation {line}"),
            ));
            continue;
        };
        let caused = shown
            .iter()
            .filter(|message| message.line == subject)
            .collect_vec();
        // Someone who does not exist is never shown anything, so it would always hold of them.
        if !audience.contains(&expectation.to.to_lowercase()) {
            failures.push(Failure::new(
                number,
                format!("the script has no {}", expectation.to),
            ));
        } else if !expectation.holds(&caused) {
            let problem = format!("expected {}\n    shown: {}", text.trim(), listed(&caused));
            failures.push(Failure::new(number, problem));
        }
        expected.entry(subject).or_default().push(expectation);
    }
    for reply in shown.iter().filter(|message| is_mishap(message)) {
        let mut expectations = expected.get(&reply.line).into_iter().flatten();
        if !expectations.any(|expectation| expectation.describes(reply)) {
            failures.push(Failure::new(
                reply.line,
                format!("nothing expects this\n    shown: {reply}"),
            ));
        }
    }
    if expected.is_empty() {
        failures.push(Failure::new(1, "the scenario expects nothing"));
    }
    failures
}

/// The members and channels of a script, in lower case: whoever acts, is mentioned or is shown
/// anything.
fn audience(script: &str, shown: &[Shown]) -> BTreeSet<String> {
    let mut names: Vec<&str> = shown.iter().map(|message| message.to.as_str()).collect();
    // Every server has it.
    names.push("#general");
    for (_, line) in numbered_lines(script).filter(|(_, line)| is_played(line)) {
        names.extend(line.split_once('>').map(|(member, _)| member.trim()));
        for word in line.split([' ', ':', '"']).skip(1) {
            if word.starts_with(['@', '#']) {
                names.push(word.trim_start_matches('@'));
            }
        }
    }
    names.into_iter().map(str::to_lowercase).collect()
}

fn is_mishap(message: &Shown) -> bool {
    message.via == "reply" && MISHAPS.iter().any(|title| message.title.starts_with(title))
}

fn listed(messages: &[&Shown]) -> String {
    if messages.is_empty() {
        return "nothing".into();
    }
    messages.iter().join("\n           ")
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
            .filter(|message| message.to.eq_ignore_ascii_case(&self.to));
        match &self.claim {
            Claim::Via(_) => theirs.any(|message| self.describes(message)),
            Claim::Gets(count) => theirs.count() == *count,
            Claim::File => theirs
                .flat_map(|message| files(message))
                .any(|text| self.parts.iter().all(|part| text.contains(part))),
            Claim::Never => !theirs
                .cartesian_product(&self.parts)
                .any(|(message, part)| {
                    has(message, part) || files(message).any(|text| text.contains(part))
                }),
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

/// The tests of this checker.
pub fn tests() -> [Trial; 2] {
    [
        test(
            "an_expectation_passes_only_when_it_is_true",
            an_expectation_passes_only_when_it_is_true,
        ),
        test(
            "a_refusal_must_be_expected_and_a_scenario_must_expect_something",
            a_refusal_must_be_expected_and_a_scenario_must_expect_something,
        ),
    ]
}

fn reply_to_kyle(title: &str) -> Shown {
    Shown {
        line: 1,
        to: "kyle".into(),
        via: "reply".into(),
        title: title.into(),
        text: format!("{title}\nIt took **4** uses \\(Media\\)"),
        buttons: vec!["Narrate".into()],
        ..Shown::default()
    }
}

fn an_expectation_passes_only_when_it_is_true() {
    let passes = |expectation: &str| {
        let cast = "st> /chronicle setup log:#storytellers player:@watts\n# Not @wats.";
        let script = format!("{cast}\nkyle> /home\n# A remark.\n#> {expectation}");
        check(
            &script,
            &[Shown {
                line: 3,
                ..reply_to_kyle("Success")
            }],
        )
        .is_empty()
    };
    for true_one in [
        "kyle reply: ^Succ | 4 uses (Media) | Narrate",
        "kyle never: Watts",
        "kyle gets 1",
        "log nothing",
        "watts nothing",
        "st never: 4 uses",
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
        "kyel never: Watts",
        "wats nothing",
        "wat gets 0",
        "#storyteller nothing",
        "kyle replies: 4 uses",
    ] {
        assert!(!passes(false_one), "{false_one}");
    }
}

fn a_refusal_must_be_expected_and_a_scenario_must_expect_something() {
    let refusal = [reply_to_kyle("Not done")];
    assert_eq!(check("kyle> /home\n#> kyle reply: ^Not done", &refusal), []);
    assert!(
        check("kyle> /home\n#> kyle gets 1", &refusal)[0]
            .problem
            .starts_with("nothing expects this")
    );
    assert_eq!(
        check("kyle> /home", &[]),
        [Failure::new(1, "the scenario expects nothing")]
    );
}
