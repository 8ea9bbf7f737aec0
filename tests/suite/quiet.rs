//! How much a large game makes people read.

use std::fmt::Write;

use tempfile::TempDir;

use crate::support::{Run, type_in};

const PLAYERS: usize = 50;

/// An Influence chronicle of fifty players, followed by these lines. Returns the first one's number.
fn after_set_up(lines: &str) -> (Run, usize) {
    let folder = TempDir::new().unwrap();
    let mut roster = "Name,Health\n".to_owned();
    let mut script = "st> /chronicle setup system:influence role:@Storyteller log:#storytellers
        st> /chronicle import file:roster.csv
        st> press Confirm\n"
        .to_owned();
    for n in 0..PLAYERS {
        writeln!(roster, "C{n:02},4").unwrap();
        writeln!(script, "st> /st assign character:C{n:02} player:@p{n}").unwrap();
    }
    std::fs::write(folder.path().join("roster.csv"), roster).unwrap();
    let run = type_in(&format!("{script}{lines}"), folder.path());
    assert_eq!(run.status, Some(0), "{}", run.stderr);
    assert!(
        !run.stderr.contains("error") && run.shown.iter().all(|shown| shown.title != "Not done"),
        "{}",
        run.stderr
    );
    (run, script.lines().count() + 1)
}

#[test]
fn a_cycle_of_200_orders_and_50_outcomes_makes_at_most_80_posts_and_edits() {
    let mut lines = String::new();
    for n in 0..PLAYERS {
        writeln!(
            lines,
            "p{n}> /influence act category:Health endeavor:\"Acquire a body\" details:Mine"
        )
        .unwrap();
        for order in ["guard", "conceal", "grow"] {
            writeln!(lines, "p{n}> /influence {order} category:Health actions:1").unwrap();
        }
        lines += "@wait 12h\n";
    }
    lines += "@at 2027-04-01T12:00:00Z\nst> /desk\nst> press Close\nst> press Confirm\nst> /desk\nst> press Outcomes\n";
    lines += &"st> press Narrate\nst> fill \"It is yours.\"\n".repeat(PLAYERS);
    let (run, first) = after_set_up(&lines);

    let titled = |via: &str, title: &str| {
        run.shown
            .iter()
            .filter(|shown| shown.via == via && shown.title.starts_with(title))
            .count()
    };
    assert_eq!(
        (
            titled("reply", "Order sealed"),
            titled("dm", "What came of it")
        ),
        (4 * PLAYERS, PLAYERS)
    );
    let logged = run
        .shown
        .iter()
        .filter(|shown| shown.line >= first && shown.to == "#storytellers")
        .count();
    println!("{logged} posts and edits");
    assert!(logged <= 80, "{logged}");
}

#[test]
fn four_settings_send_each_player_one_dm_or_with_a_news_channel_none() {
    let settings = "st> /chronicle rule name:outcomes value:held
        st> /chronicle rule name:cycle value:fortnightly
        st> /chronicle rule name:order_cap value:20
        st> /st extend days:2
        @wait 1h\n";
    for (news, expected) in [("", PLAYERS), ("st> /chronicle news channel:#general\n", 0)] {
        let (run, first) = after_set_up(&format!("{news}{settings}"));
        let dms = run
            .shown
            .iter()
            .filter(|shown| shown.line >= first && shown.via == "dm");
        assert_eq!(dms.count(), expected);
    }
}
