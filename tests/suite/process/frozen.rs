//! Databases that earlier releases wrote. Every later one must read them whole, and play on.
//!
//! History and inboxes are held against the words that were stored. Undos are held
//! against what the release itself answered, which is kept beside each database.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde::de::DeserializeOwned;

use super::harness::{Bot, LOG, PROGRAM, Seen, Venue};

const FORMAT_1: [&str; 4] = [
    "format-1-allies",
    "format-1-all-allies",
    "format-1-influence",
    "format-1-all-influence",
];

/// Between them, the first two use every table that the format added.
const FORMAT_2: [&str; 4] = [
    "format-2-story-allies",
    "format-2-story-influence",
    "format-2-allies",
    "format-2-influence",
];

/// Between them, these use every table.
const FORMAT_3: [&str; 6] = [
    "format-3-desk-allies",
    "format-3-dark-epics",
    "format-3-story-allies",
    "format-3-story-influence",
    "format-3-allies",
    "format-3-influence",
];

/// Names the release that wrote the databases, to run that instead and record its answers.
const RECORDING: &str = "CATSPAW_RELEASED";

/// Stands on each side of a person's number, in stored text.
const PERSON: char = '\u{1}';

fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("tests/frozen")
        .join(name)
}

/// A copy that is still in its own format.
async fn copy(name: &str) -> Venue {
    let venue = Venue::new().await;
    std::fs::copy(path(&format!("{name}.db")), &venue.database).unwrap();
    // Years may have passed, and the buttons of a reply last 90 days.
    venue.alter("UPDATE panels SET expires = NULL").await;
    venue
}

/// Starts a bot on a copy, and waits for the posts that were frozen in its outbox.
async fn thaw(venue: &Venue) -> Bot {
    let held: Vec<String> = venue
        .sql("SELECT post ->> '$.Card[1].title' FROM outbox WHERE post -> '$.Card' NOT NULL")
        .await;
    let program = std::env::var(RECORDING).unwrap_or(PROGRAM.into());
    let bot = venue.start_with(&mut venue.command(&program)).await;
    venue.drain().await;
    venue.assert_whole().await;
    let cards = venue
        .mail(LOG)
        .into_iter()
        .filter(|post| !post.edited && !post.buttons.is_empty());
    assert!(!held.is_empty());
    assert_eq!(cards.map(|card| card.title).collect_vec(), held);
    bot
}

async fn rows<Row: DeserializeOwned>(venue: &Venue, columns: &str, from: &str) -> Vec<Row> {
    let rows = venue
        .sql::<String>(&format!("SELECT json_array({columns}) FROM {from}"))
        .await;
    rows.iter()
        .map(|row| serde_json::from_str(row).unwrap())
        .collect()
}

/// Holds today's answers against the release's own.
fn assert_as_released(file: &str, answers: &[String]) {
    if std::env::var_os(RECORDING).is_some() && !path(file).exists() {
        std::fs::write(path(file), answers.join("\n") + "\n").unwrap();
    }
    let released = std::fs::read_to_string(path(file)).unwrap();
    assert_eq!(released.lines().count(), answers.len(), "{file}");
    let differing = released
        .lines()
        .zip(answers)
        .filter(|(then, now)| then != now);
    let report = differing
        .map(|(then, now)| format!("- {then}\n+ {now}"))
        .join("\n");
    assert!(report.is_empty(), "{file}:\n{report}");
}

/// A reply's title, or a refusal's first sentence, without what turns on the dice or the date.
fn gist(reply: &Seen) -> String {
    if !reply.is_done() {
        let reason = reply.text.lines().nth(1).unwrap_or_default();
        return format!(
            "{}: {}",
            reply.title,
            reason.split(['.', '<']).next().unwrap_or_default()
        );
    }
    match reply.title.split_once(": ") {
        Some(("Failure" | "Success" | "Exceptional success", action)) => format!("Done: {action}"),
        _ => reply.title.clone(),
    }
}

/// The words of a command's reply, and of each page that `turn` leads on to.
async fn every_page(venue: &Venue, line: &str, turn: &str) -> String {
    let (member, _) = line.split_once('>').unwrap();
    let mut page = venue.say(line).await;
    let mut words = page.text.clone();
    while page.buttons.iter().any(|label| label == turn) {
        page = venue.say(&format!("{member}> press {turn}")).await;
        words += &page.text;
    }
    words
}

/// Finds each line of `stored` in turn, and returns what follows the last.
#[track_caller]
fn after<'a>(mut shown: &'a str, stored: &str) -> &'a str {
    let stored = stored.replace("**", "").replace('\\', "");
    for words in stored.split(PERSON).step_by(2).flat_map(str::lines) {
        match shown.split_once(words.trim()) {
            Some((_, rest)) => shown = rest,
            None => panic!("{words:?} is missing from:\n{shown}"),
        }
    }
    shown
}

async fn history_and_inboxes_read_as_they_did(name: &str) {
    let venue = copy(name).await;
    let entries: Vec<(u32, String, String, String)> = rows(
        &venue,
        "number, title, story, backdrop",
        "entries ORDER BY number DESC",
    )
    .await;
    let letters: Vec<(String, String, String)> = rows(
        &venue,
        "name, message ->> 'title', message ->> 'body'",
        "notices JOIN characters ON characters.id = character
         WHERE state <> 'Withdrawn' ORDER BY name, entry DESC, place",
    )
    .await;
    let own_letters: Vec<(String, String)> = rows(
        &venue,
        "name, message ->> 'title'",
        "notices JOIN people ON people.id = person WHERE state <> 'Withdrawn' AND account",
    )
    .await;
    let bot = thaw(&venue).await;

    let mut page = venue.say("st> /st audit").await;
    for (number, title, story, backdrop) in entries {
        let label = format!("Entry {number}");
        if !page.buttons.contains(&label) {
            page = venue.say("st> press Older").await;
        }
        let shown = every_page(&venue, &format!("st> press {label}"), "Next page").await;
        after(after(after(&shown, &title), &story), &backdrop);
    }
    for (character, letters) in letters
        .into_iter()
        .into_group_map_by(|letter| letter.0.clone())
    {
        let command = format!(r#"st> /inbox character:"{character}""#);
        let inbox = every_page(&venue, &command, "Older").await;
        let mut rest = inbox.as_str();
        for (_, title, body) in &letters {
            rest = after(after(rest, title), body);
        }
        venue
            .play(&format!(r#"st> /st view character:"{character}""#))
            .await;
    }
    for (member, title) in own_letters {
        after(&venue.say(&format!("{member}> /inbox")).await.text, &title);
        venue
            .play(&format!(
                "{member}> /privacy\n{member}> press Copy of my data"
            ))
            .await;
    }
    assert!(!bot.log().contains("ERROR"), "{}", bot.log());
}

async fn undo(venue: &Venue, entry: i64) -> Seen {
    let preview = venue.say(&format!("st> /st undo entry:{entry}")).await;
    if !preview.is_done() {
        return preview;
    }
    venue.say("st> press Confirm").await
}

/// Undoes every entry but the closing pause, newest first, and counts what is left.
async fn entries_are_undone_as_they_were(name: &str) {
    const TABLES: [&str; 12] = [
        "actions",
        "characters",
        "holdings",
        "requests",
        "spends",
        "deeds",
        "leads",
        "placements",
        "limits",
        "orders",
        "contacts",
        "periods",
    ];
    let venue = copy(name).await;
    let pause = venue.count("entries").await;
    let bot = thaw(&venue).await;
    let mut answers = Vec::new();
    for entry in (1..pause).rev() {
        answers.push(format!("{entry}: {}", gist(&undo(&venue, entry).await)));
    }
    for table in TABLES {
        answers.push(format!("{table} left: {}", venue.count(table).await));
    }
    venue.assert_whole().await;
    assert!(!bot.log().contains("ERROR"), "{}", bot.log());
    assert_as_released(&format!("{name}.undone"), &answers);
}

/// Presses a button that an earlier run showed, which this stand-in never saw.
async fn press(venue: &Venue, member: &str, id: &str) -> Seen {
    let mut press = venue.prepare(&format!("{member}> press Copy of my data"));
    press.json["data"]["custom_id"] = id.into();
    venue.send(&press).await
}

/// Lets play go on, with the period that it was frozen in still open.
async fn resume(venue: &Venue) -> Bot {
    venue
        .alter(
            "UPDATE periods SET ends = unixepoch() + 20 * 86400
             WHERE ends AND number = (SELECT max(number) FROM periods)",
        )
        .await;
    let bot = thaw(venue).await;
    venue.play("st> /chronicle resume").await;
    bot
}

/// Presses some of the buttons that were stored for each member, and then each card in the log.
async fn old_buttons_lead_home_and_cards_still_work(name: &str) {
    let venue = copy(name).await;
    let buttons: Vec<(String, String)> = rows(
        &venue,
        "name, printf('p:%d:%d:0', number, made)",
        "panels JOIN people ON people.id = person
         WHERE name IN ('kyle', 'mara') ORDER BY panels.rowid DESC LIMIT 5",
    )
    .await;
    let cards: Vec<String> = venue
        .sql(
            "SELECT printf('q:%d:%d:Decline', id, made) FROM requests
             WHERE verdict IS NULL AND matter LIKE '%OffList%'",
        )
        .await;
    assert!(!buttons.is_empty() && !cards.is_empty(), "{name}");
    let bot = resume(&venue).await;

    let entries = venue.count("entries").await;
    for (member, id) in buttons {
        let home = venue.say(&format!("{member}> /home")).await;
        venue.play(&format!("{member}> /privacy")).await;
        let reply = press(&venue, &member, &id).await;
        assert!(reply.text.contains("from an older Catspaw"), "{reply:?}");
        assert_eq!(reply.title, home.title);
    }
    assert_eq!(venue.count("entries").await, entries);

    for id in cards {
        venue.play("st> /privacy").await;
        press(&venue, "st", &id).await;
        let declined = venue.say(r#"st> fill "Not tonight""#).await;
        assert!(declined.title.starts_with("Declined"), "{declined:?}");
    }
    assert!(!bot.log().contains("ERROR"), "{}", bot.log());
}

#[tokio::test]
async fn frozen_history_and_inboxes_read_as_they_did() {
    for name in FORMAT_1 {
        history_and_inboxes_read_as_they_did(name).await;
    }
}

#[tokio::test]
async fn frozen_entries_are_undone_as_they_were() {
    for name in FORMAT_1.iter().chain(&FORMAT_2[..2]).chain(&FORMAT_3[..2]) {
        entries_are_undone_as_they_were(name).await;
    }
}

#[tokio::test]
async fn frozen_buttons_lead_home_and_frozen_cards_still_work() {
    for name in [
        "format-1-allies",
        "format-2-allies",
        "format-2-story-influence",
    ] {
        old_buttons_lead_home_and_cards_still_work(name).await;
    }
}

#[tokio::test]
async fn a_frozen_offer_is_still_delivered_and_can_be_taken_up_once() {
    let venue = copy("format-1-all-allies").await;
    // As if the bot had stopped before it sent the DM.
    venue
        .alter(
            "INSERT INTO outbox (chronicle, entry, person, place)
             SELECT notices.chronicle, entry, player, place
             FROM notices JOIN characters ON characters.id = character
             WHERE message ->> 'title' LIKE '%Rig the forecast'",
        )
        .await;
    let _bot = resume(&venue).await;
    let offer = venue.wait_for("kyle", "Rig the forecast").await;
    // It was sent during the pause, when no move can be made.
    assert_eq!(offer.buttons, ["Drop it"]);
    let inbox = venue.say("kyle> /inbox").await;
    assert_eq!(inbox.choices, ["Confirm", "Adjust", "Drop it"]);
    assert_eq!(
        gist(&venue.say("kyle> press Confirm").await),
        "Done: Rig the forecast"
    );
    let again = venue.say("kyle> press Adjust").await;
    assert!(again.text.contains("That offer has been used"), "{again:?}");
    let inbox = venue.say("kyle> /inbox").await;
    assert!(!inbox.choices.contains(&"Drop it".into()), "{inbox:?}");

    venue.play("watts> /inbox").await;
    assert_eq!(
        gist(&venue.say("watts> press Confirm").await),
        "Done: Plant a small story"
    );
}

#[tokio::test]
async fn a_format_2_chronicle_keeps_its_offer_its_narrator_and_its_held_words() {
    let venue = copy("format-2-story-allies").await;
    let _bot = resume(&venue).await;
    venue.play("kyle> /inbox").await;
    let attempt = venue.say("kyle> press Confirm").await;
    assert_eq!(gist(&attempt), "Done: Rig the forecast");

    let card = venue.say("nell> /st queue").await;
    assert!(card.text.contains("The sheriff"), "{card:?}");
    venue
        .play("nell> press Narrate\nnell> fill \"He reads it.\"")
        .await;
    venue.play("st> /story release\nst> press Confirm").await;
    venue.wait_for("kyle", "Held for game night.").await;
    venue.wait_for("kyle", "He reads it.").await;
}

#[tokio::test]
async fn a_frozen_dark_epics_chronicle_plays_on() {
    let venue = copy("format-3-dark-epics").await;
    let _bot = resume(&venue).await;
    venue
        .play("silas> /influence grow category:Health actions:1\nst> /st close\nst> press Confirm")
        .await;
    venue.wait_for("mara", "saw a Grow").await;
}

#[tokio::test]
async fn a_frozen_allies_chronicle_plays_on() {
    let venue = copy("format-1-allies").await;
    let _bot = thaw(&venue).await;
    let home = venue.say("kyle> /home").await.text;
    for kept in [
        "Domain 2",
        "braced",
        "+2 dice on your next Media roll",
        "Rig the forecast",
    ] {
        assert!(home.contains(kept), "{kept}: {home}");
    }
    venue.play("st> /chronicle resume").await;
    venue
        .play(r#"kyle> /allies use type:Media action:"Plant a small story" details:"Years later""#)
        .await;
    // Watts's Watch stood still in the pause, and he asked for DMs that only knock.
    venue.wait_for("watts", "You have mail").await;
    let inbox = venue.say("watts> /inbox").await.text;
    assert!(inbox.contains("Kyle tried “Plant a small story”"));
    for deed in venue.sql::<i64>("SELECT entry FROM deeds").await {
        venue
            .play(&format!("st> /st lead character:Prince entry:{deed}"))
            .await;
    }
}

#[tokio::test]
async fn a_frozen_influence_chronicle_plays_on() {
    let venue = copy("format-1-influence").await;
    let _bot = thaw(&venue).await;
    let orders = venue.say("mara> /influence orders").await.text;
    assert!(orders.contains("Copy a patient's records"));
    venue
        .play("st> /chronicle resume\nst> /st close\nst> press Confirm")
        .await;
    venue
        .wait_for("mara", "Success: Copy a patient's records")
        .await;
    venue
        .play("silas> /influence attack contact:1 actions:4")
        .await;
}

#[tokio::test]
async fn later_chronicles_open_whole_and_can_be_read() {
    for name in FORMAT_2.iter().chain(&FORMAT_3) {
        let venue = copy(name).await;
        let entries = venue.count("entries").await;
        let bot = venue.start().await;
        venue.drain().await;
        venue.assert_whole().await;
        let audit = every_page(&venue, "st> /st audit", "Older").await;
        for entry in 1..=entries {
            assert!(audit.contains(&format!("`{entry}` ")), "{entry}: {audit}");
        }
        for character in venue.sql::<String>("SELECT name FROM characters").await {
            let inbox = format!(r#"st> /inbox character:"{character}""#);
            every_page(&venue, &inbox, "Older").await;
        }
        assert_eq!(venue.count("entries").await, entries);
        assert!(!bot.log().contains("ERROR"), "{}", bot.log());
    }
}

#[tokio::test]
async fn the_frozen_databases_of_each_format_use_every_table() {
    for format in [&FORMAT_1[..], &FORMAT_2, &FORMAT_3] {
        let mut all = BTreeSet::new();
        let mut used = BTreeSet::new();
        for name in format {
            let venue = copy(name).await;
            for table in venue
                .sql::<String>("SELECT name FROM sqlite_schema WHERE type = 'table'")
                .await
            {
                used.extend((venue.count(&table).await > 0).then(|| table.clone()));
                all.insert(table);
            }
        }
        assert_eq!(used, all);
    }
}

#[tokio::test]
async fn importing_a_format_1_roster_again_keeps_what_play_has_changed() {
    let venue = copy("format-1-influence").await;
    let _bot = thaw(&venue).await;
    venue
        .say("st> /st set character:Mara field:Finance value:1")
        .await;
    venue
        .say("st> /st set character:Prince field:Name value:Lodin")
        .await;
    let import = format!(
        "st> /chronicle import file:\"{}\"",
        path("influence.csv").display()
    );
    let preview = venue.say(&import).await.text;
    assert!(preview.contains("0 to add, 0 to change"), "{preview}");
    assert!(
        preview.contains("(Finance): Play has 1, and the file still has 4. → play's stays"),
        "{preview}"
    );
}

#[tokio::test]
async fn conversations_from_before_a_format_2_handover_go_back_to_their_person() {
    let venue = copy("format-2-story-allies").await;
    venue.alter("UPDATE characters SET player = (SELECT id FROM people WHERE name = 'nell') WHERE name IN ('Kyle', 'Watts')").await;
    let _bot = resume(&venue).await;
    for (former, character, words) in [
        ("kyle", "Kyle", "Would my contacts know?"),
        ("watts", "Watts", "Is the editor safe?"),
    ] {
        let handed_over = every_page(
            &venue,
            &format!("nell> /inbox character:{character}"),
            "Older",
        )
        .await;
        assert!(!handed_over.contains(words), "{handed_over}");
        let own = every_page(&venue, &format!("{former}> /inbox"), "Older").await;
        assert!(own.contains(words), "{own}");
    }
    let card = venue.say("st> /st queue only:questions").await;
    assert!(card.title.contains("@watts"), "{card:?}");
}
