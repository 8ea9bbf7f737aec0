//! Every refusal is met in some scenario, or by a test named here.

use std::fs;
use std::path::Path;

use catspaw::RefusalKind;
use libtest_mimic::Trial;
use strum::IntoEnumIterator;

use super::{Scenario, test};

/// What no script can bring about, each with the unit test that does.
const BEYOND_SCRIPTS: [(RefusalKind, &str); 2] = [
    (
        RefusalKind::OtherSystem,
        "a_move_of_the_other_system_is_refused",
    ),
    (
        RefusalKind::WrongAnswer,
        "a_request_takes_only_the_answers_that_its_card_offers",
    ),
];

pub fn tests(scenarios: &'static [Scenario]) -> [Trial; 3] {
    [
        test(
            "each_refusal_that_no_script_can_meet_has_its_unit_test",
            each_refusal_that_no_script_can_meet_has_its_unit_test,
        ),
        test(
            "a_refusal_is_met_only_under_its_whole_name",
            a_refusal_is_met_only_under_its_whole_name,
        ),
        test("every_refusal_is_met", || every_refusal_is_met(scenarios)),
    ]
}

fn every_refusal_is_met(scenarios: &[Scenario]) {
    let logs = scenarios
        .iter()
        .map(|scenario| scenario.played().log.as_str());
    let unmet = never_met(&logs.collect::<String>());
    assert!(unmet.is_empty(), "no scenario meets {unmet:?}");
}

/// The refusals that are in none of these logs, and should be.
fn never_met(logs: &str) -> Vec<RefusalKind> {
    let is_logged = |kind: &RefusalKind| logs.contains(&format!("refused: {kind:?}\n"));
    let is_excused = |kind: &RefusalKind| BEYOND_SCRIPTS.iter().any(|(other, _)| other == kind);
    RefusalKind::iter()
        .filter(|kind| !is_logged(kind) && !is_excused(kind))
        .collect()
}

/// Every source file under a folder, as text.
fn sources(folder: &Path) -> Vec<String> {
    let mut texts = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            texts.extend(sources(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            texts.push(fs::read_to_string(path).unwrap());
        }
    }
    texts
}

fn each_refusal_that_no_script_can_meet_has_its_unit_test() {
    let sources = sources(&Path::new(super::ROOT).join("src"));
    for (kind, test) in BEYOND_SCRIPTS {
        let from_test = sources
            .iter()
            .find_map(|source| source.split_once(&format!("fn {test}(")));
        let (_, rest) = from_test.unwrap_or_else(|| panic!("there is no test {test}"));
        let body = rest.split("#[test]").next().unwrap();
        assert!(
            body.contains(&format!("Refusal::{kind:?}")),
            "{test} does not expect {kind:?}"
        );
    }
}

fn a_refusal_is_met_only_under_its_whole_name() {
    let unmet = never_met("DEBUG refused: TooManyActions\n");
    assert!(!unmet.contains(&RefusalKind::TooManyActions));
    assert!(unmet.contains(&RefusalKind::TooMany));
}
