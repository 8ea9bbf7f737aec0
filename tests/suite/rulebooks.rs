//! Under a rulebook in which every number is the chronicle's own, nothing quotes the book's.

use std::fs;
use std::path::Path;

use crate::support;

/// What the book's numbers look like in a sentence.
const ALLIES: [&str; 8] = [
    "a week",
    "week's",
    "two weeks",
    "thirty days",
    "this week",
    "month",
    "24 hours",
    "Resolve × 5",
];
const INFLUENCE: [&str; 6] = [
    "month",
    "twice its level",
    "more than 30",
    "level squared",
    "your Traits",
    "March 2027",
];

#[test]
fn no_sentence_or_button_states_a_default_on_its_own_authority() {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios/calendar/every-number");
    for (system, defaults) in [("allies", &ALLIES[..]), ("influence", &INFLUENCE[..])] {
        let script = fs::read_to_string(folder.join(format!("{system}.play"))).unwrap();
        let run = support::type_in(
            &format!("{script}st> /rules topic:\"House Rules\"\n"),
            &folder,
        );
        let house_rules = &run.shown.last().unwrap().text;
        assert!(
            house_rules.contains("differs from the book")
                && !house_rules.contains("As in the book"),
            "{house_rules}"
        );

        // The lines before the first character arrives set the rules, and so quote the old ones,
        // as the audit and the DM that gathers them do.
        let mut lines = script.lines();
        let first = lines.position(|line| line.contains("/st assign")).unwrap();
        let played = run.shown.iter().filter(|shown| {
            shown.line > first && !["Audit", "House rules have changed"].contains(&&*shown.title)
        });
        let played: Vec<String> = played
            .filter(|shown| shown.text != *house_rules)
            .map(ToString::to_string)
            .collect();
        assert!(played.len() > 30);
        for message in played {
            let quoted = defaults.iter().find(|default| message.contains(**default));
            assert_eq!(quoted, None, "{message}");
        }
    }
}
