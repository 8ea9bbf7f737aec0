//! Backups, restores, formats and erasure.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use super::games::{ALLIES, GROW};
use super::harness::{PROGRAM, Venue};
use super::hosting::complaint;

#[tokio::test]
async fn a_backup_of_a_running_bot_is_restored_and_played_on() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue
        .play(&format!("{GROW}\nkyle> /allies buy type:Street"))
        .await;
    venue.drain().await;
    venue.run(&["backup", "copy.db"]).await;
    for secret in ["game.db", "game.db-wal", "copy.db"] {
        assert_eq!(
            fs::metadata(venue.folder.path().join(secret))
                .unwrap()
                .permissions()
                .mode()
                & 0o077,
            0
        );
    }
    venue.play(GROW).await;
    assert!(
        complaint(venue.command(PROGRAM).args(["backup", "copy.db"]))
            .await
            .contains("already exists")
    );
    assert!(
        complaint(venue.command(PROGRAM).args(["restore", "copy.db"]))
            .await
            .contains("stop it first")
    );
    // A kill leaves a write-ahead log, which belongs to the old database and not to the copy.
    drop(bot);

    assert!(
        venue
            .run(&["restore", "copy.db"])
            .await
            .contains("game.db.replaced-1")
    );
    let bot = venue.start().await;
    assert_eq!(venue.uses_left("kyle").await, 7);
    venue.play("st> press Approve").await;
    venue.wait_for("kyle", "Street is now 1").await;
    venue.assert_whole().await;
    drop(bot);

    venue.run(&["restore", "game.db.replaced-1"]).await;
    let _bot = venue.start().await;
    assert_eq!(venue.uses_left("kyle").await, 6);
}

#[tokio::test]
async fn a_card_from_after_a_backup_does_not_answer_the_request_that_takes_its_number() {
    let venue = Venue::new().await;
    let _bot = venue.start().await;
    venue
        .play(&format!("{ALLIES}kyle> /allies buy type:Street"))
        .await;
    venue.drain().await;
    let approve = venue.prepare("st> press Approve");
    let mut lost = venue.prepare("st> press Approve");
    let request = venue.sql::<i64>("SELECT id FROM requests").await[0];
    lost.json["data"]["custom_id"] = format!("q:{request}:1:Approve").into();
    assert!(venue.send(&lost).await.text.contains("no longer there"));
    assert!(venue.send(&approve).await.is_done());
}

#[tokio::test]
async fn a_daily_backup_is_made_unasked_and_can_stand_in_for_a_lost_database() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("@at 2025-03-03T12:00:00Z{ALLIES}"));
    let bot = venue.start().await;
    let backup = venue.daily_backup().await;
    bot.stop("TERM").await;

    fs::remove_file(&venue.database).unwrap();
    venue.run(&["restore", backup.to_str().unwrap()]).await;
    let _bot = venue.start().await;
    assert!(venue.say(GROW).await.text.contains("7 of 8 left"));
}

#[tokio::test]
async fn a_database_from_a_newer_release_is_refused_and_left_as_it_was() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    venue
        .alter("INSERT INTO _sqlx_migrations VALUES (9999, 'coteries', '2099-01-01', 1, x'00', 0)")
        .await;
    let before = fs::read(&venue.database).unwrap();
    assert!(
        complaint(&mut venue.command(PROGRAM))
            .await
            .contains("written by a newer Catspaw")
    );
    let restore = complaint(
        venue
            .command(PROGRAM)
            .args(["restore", "game.db"])
            .env("CATSPAW_DATABASE", "new.db"),
    )
    .await;
    assert!(restore.contains("written by a newer Catspaw"), "{restore}");
    assert!(
        fs::read(&venue.database).unwrap() == before
            && !venue.folder.path().join("new.db").exists()
    );
}

#[tokio::test]
async fn restoring_from_what_is_not_a_whole_backup_changes_nothing() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let before = fs::read(&venue.database).unwrap();
    let roster = "Name,Player\nKyle,kyle\n".repeat(50);
    for (bytes, words) in [
        (&b""[..], "is not a Catspaw database"),
        (roster.as_bytes(), "is not a Catspaw database"),
        (&before[..before.len() / 2], "is damaged"),
    ] {
        fs::write(venue.folder.path().join("copy.db"), bytes).unwrap();
        let said = complaint(venue.command(PROGRAM).args(["restore", "copy.db"])).await;
        assert!(said.starts_with(&format!("copy.db {words}")), "{said}");
    }
    assert!(
        complaint(venue.command(PROGRAM).args(["restore", "absent.db"]))
            .await
            .contains("does not exist")
    );
    assert!(fs::read(&venue.database).unwrap() == before);
}

#[tokio::test]
async fn thirty_days_after_a_kick_nothing_of_that_chronicle_is_left_and_all_of_another_is() {
    let venue = Venue::new().await;
    venue.rehearse(&format!(
        r#"{ALLIES}kyle> /allies use type:Media action:"Plant a small story" details:Warehouse
        kyle> /home
        @server elsewhere
        st> /chronicle setup system:influence role:@Storyteller log:#storytellers
        st> /st add name:Mara player:@watts
        @server home
        @kick
        @wait 30d"#
    ));
    assert_eq!(
        venue.sql::<String>("SELECT name FROM chronicles").await,
        ["elsewhere"]
    );
    assert_eq!(
        venue
            .sql::<String>("SELECT name FROM people WHERE account ORDER BY name")
            .await,
        ["st", "watts"]
    );
    assert_eq!(
        venue.sql::<String>("SELECT name FROM characters").await,
        ["Mara"]
    );
    let tables = "
        SELECT t.name FROM sqlite_schema t, pragma_table_info(t.name) c WHERE c.name = 'chronicle'";
    for table in venue.sql::<String>(tables).await {
        let orphans = format!("{table} WHERE chronicle NOT IN (SELECT id FROM chronicles)");
        assert_eq!(venue.count(&orphans).await, 0, "{table}");
    }
    let file = fs::read(&venue.database).unwrap();
    for words in ["Warehouse", "kyle"] {
        assert!(
            !file
                .windows(words.len())
                .any(|bytes| bytes == words.as_bytes()),
            "the file still holds {words}"
        );
    }
}

#[tokio::test]
async fn an_invite_within_thirty_days_keeps_the_chronicle_for_good() {
    let shown = Venue::new().await.rehearse(&format!(
        "{ALLIES}@kick\n@wait 29d23h\n@invite\n@wait 60d\n{GROW}"
    ));
    assert!(
        shown
            .iter()
            .any(|message| message.to == "kyle" && message.title == "Success: Growth"),
        "{shown:?}"
    );
}
