//! Databases that earlier releases wrote. Every later one must read all that is in them, and play on.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use itertools::Itertools;
use serde_json::Value;

use super::harness::{Bot, LOG, Seen, Venue};
use super::stand_in::{Change, FIRST_SERVER};

fn frozen(system: &str) -> Vec<PathBuf> {
    let folder =
        std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen")).unwrap();
    let files = folder.map(|file| file.unwrap().path());
    let files = files
        .filter(|file| file.to_string_lossy().ends_with(&format!("-{system}.db")))
        .collect_vec();
    assert!(!files.is_empty());
    files
}

async fn copy(file: &Path) -> Venue {
    let venue = Venue::new().await;
    std::fs::copy(file, &venue.database).unwrap();
    venue
}

/// Starts a bot on a copy, and waits for the posts that were frozen in its outbox.
async fn thaw(file: &Path) -> (Venue, Bot) {
    let venue = copy(file).await;
    // Years may have passed, and the buttons of a reply last 90 days.
    venue.alter("UPDATE panels SET expires = NULL").await;
    let held = venue.count("outbox").await;
    let bot = venue.start().await;
    venue.drain().await;
    venue.assert_whole().await;
    assert!(
        held > 0
            && venue
                .mail(LOG)
                .iter()
                .any(|post| post.buttons.contains(&"Set level".into()))
    );
    (venue, bot)
}

/// The rules may refuse, but the bot must have understood what it had stored.
fn assert_read(reply: &Seen, what: &str) {
    assert!(
        reply.title != "Something went wrong" && !reply.text.contains("no longer works"),
        "{what}: {reply:?}"
    );
}

/// Presses a button that an earlier run showed, which this stand-in never saw.
async fn press(venue: &Venue, member: &str, id: &str) -> Seen {
    let mut press = venue.prepare(&format!("{member}> press Copy of my data"));
    press.json["data"]["custom_id"] = id.into();
    venue.send(&press).await
}

async fn read_history(venue: &Venue) {
    for entry in 1..=venue.count("entries").await {
        assert_read(
            &venue.say(&format!("st> /st undo entry:{entry}")).await,
            &format!("entry {entry}"),
        );
    }
    let mut inboxes = vec!["/st audit".to_owned()];
    for name in venue.sql::<String>("SELECT name FROM characters").await {
        venue
            .play(&format!(r#"st> /st view character:"{name}""#))
            .await;
        inboxes.push(format!(r#"/inbox character:"{name}""#));
    }
    for command in inboxes {
        let mut page = venue.say(&format!("st> {command}")).await;
        while page.buttons.contains(&"Older".into()) {
            page = venue.say("st> press Older").await;
        }
        assert!(page.is_done(), "{command}: {page:?}");
    }
    // A copy of one's data holds the messages that came before one had a character.
    for member in venue
        .sql::<String>("SELECT name FROM people WHERE account")
        .await
    {
        venue
            .play(&format!(
                "{member}> /privacy\n{member}> press Copy of my data"
            ))
            .await;
    }
    for request in venue
        .sql::<String>("SELECT id || ':' || made FROM requests")
        .await
    {
        assert_read(
            &press(venue, "st", &format!("q:{request}:Decline")).await,
            &format!("request {request}"),
        );
    }
}

/// A value's keys and variants, without its numbers and names.
fn shape(json: &Value) -> String {
    match json {
        Value::Object(fields) => {
            let text = ["sphere", "action", "details", "Named", "Rules", "typed"];
            let field = |(key, value): (&String, &Value)| match text.contains(&key.as_str()) {
                true => key.clone(),
                false => format!("{key}({})", shape(value)),
            };
            fields.iter().map(field).join(",")
        }
        Value::Array(items) => items.iter().map(shape).unique().join(","),
        Value::String(variant) => variant.clone(),
        _ => String::new(),
    }
}

/// Presses one stored button of each shape, as its owner.
async fn press_buttons(venue: &Venue, newest: i64) {
    let sql = format!(
        "SELECT json_array(name, printf('p:%d:%d:%d', number, made, key), intents -> key)
         FROM panels JOIN people ON people.id = person, json_each(intents) WHERE made <= {newest}"
    );
    let stored = venue.sql::<String>(&sql).await;
    let stored = stored
        .iter()
        .map(|row| serde_json::from_str::<(String, String, Value)>(row).unwrap());
    let buttons: BTreeMap<_, _> = stored
        .map(|(member, id, intent)| (shape(&intent), (member, id)))
        .collect();
    assert!(buttons.len() > 20);
    for member in buttons.values().map(|(member, _)| member).unique() {
        // A storyteller meets no rate limit.
        let role = Change::Role {
            member: member.clone(),
            role: "Storyteller".into(),
            held: true,
        };
        venue.discord.change(FIRST_SERVER, &role).unwrap();
    }
    for (shape, (member, id)) in buttons {
        assert_read(&press(venue, &member, &id).await, &shape);
    }
}

async fn read_everything(file: &Path) {
    let (venue, bot) = thaw(file).await;
    let newest = venue.sql("SELECT max(at) FROM entries").await[0];
    read_history(&venue).await;
    for deed in venue.sql::<i64>("SELECT entry FROM deeds").await {
        assert_read(
            &venue
                .say(&format!("st> /st lead character:Prince entry:{deed}"))
                .await,
            &format!("deed {deed}"),
        );
    }
    press_buttons(&venue, newest).await;
    venue.drain().await;
    assert!(!bot.log().contains("ERROR"), "{}", bot.log());
}

#[tokio::test]
async fn all_of_a_frozen_allies_chronicle_can_be_read() {
    for file in frozen("allies") {
        read_everything(&file).await;
    }
}

#[tokio::test]
async fn all_of_a_frozen_influence_chronicle_can_be_read() {
    for file in frozen("influence") {
        read_everything(&file).await;
    }
}

#[tokio::test]
async fn a_frozen_allies_chronicle_plays_on() {
    for file in frozen("allies") {
        let (venue, _bot) = thaw(&file).await;
        let home = venue.say("kyle> /me").await.text;
        for kept in [
            "Domain 2",
            "braced",
            "+2 dice on your next Media roll",
            "Rig the forecast",
        ] {
            assert!(home.contains(kept), "{kept}: {home}");
        }
        venue.play("st> /chronicle resume").await;
        venue.play(r#"kyle> /allies use type:Media action:"Plant a small story" details:"Years later""#).await;
        // Watts's Watch stood still in the pause, and he asked for DMs that only knock.
        venue.wait_for("watts", "You have mail").await;
        assert!(
            venue
                .say("watts> /inbox")
                .await
                .text
                .contains("Kyle tried “Plant a small story”")
        );
    }
}

#[tokio::test]
async fn a_frozen_influence_chronicle_plays_on() {
    for file in frozen("influence") {
        let (venue, _bot) = thaw(&file).await;
        assert!(
            venue
                .say("mara> /influence orders")
                .await
                .text
                .contains("Copy a patient's records")
        );
        venue.play("st> /chronicle resume").await;
        venue
            .wait_for("mara", "Success: Copy a patient's records")
            .await;
        venue
            .play("silas> /influence attack contact:1 actions:4")
            .await;
    }
}

#[tokio::test]
async fn between_them_the_frozen_databases_use_every_table() {
    let (mut all, mut used) = (BTreeSet::new(), BTreeSet::new());
    for file in [frozen("allies"), frozen("influence")].concat() {
        let venue = copy(&file).await;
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
