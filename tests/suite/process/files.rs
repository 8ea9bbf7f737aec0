//! What a host, or a kill, does to the database's files.

use std::fs;

use super::games::{ALLIES, GROW};
use super::harness::{PROGRAM, Venue, until};
use super::hosting::complaint;

#[tokio::test]
async fn a_look_at_the_database_after_the_daily_backup_loses_nothing() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue.daily_backup().await;
    // If the bot had lost its locks, this would delete the write-ahead log as it closed.
    assert_eq!(venue.count("characters").await, 2);
    assert!(venue.database.with_extension("db-wal").exists());
    venue.play(GROW).await;
    drop(bot);

    let _bot = venue.start().await;
    assert_eq!(venue.uses_left("kyle").await, 7);
}

/// Kyle has spent one use, and `copy.db` is from before that. Gives what the bot said as it stopped.
async fn displace(venue: &Venue, command: &str) -> String {
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.run(&["backup", "copy.db"]).await;
    venue.play(GROW).await;
    venue.drain().await;
    venue.daily_backup().await;
    let shell = venue
        .command("/bin/sh")
        .env("PATH", "/bin:/usr/bin")
        .args(["-c", command])
        .status();
    assert!(shell.unwrap().success());

    // It may have noticed already, and stopped.
    if let Ok(reply) = venue.discord.send(&venue.prepare(GROW)).await {
        let reply = super::harness::Seen::from(reply);
        assert!(
            reply.text.contains("nothing was spent"),
            "{command}: {reply:?}"
        );
    }
    let (status, said) = bot.exit().await;
    assert!(!status.success(), "{command}: {said}");
    said
}

#[tokio::test]
async fn a_database_that_is_deleted_or_moved_is_rescued_and_nothing_more_is_confirmed() {
    let commands = [
        "rm game.db",
        "rm game.db-wal",
        "rm game.db*[bml]",
        "mv game.db other.db",
    ];
    futures_util::future::join_all(commands.map(async |command| {
        let venue = Venue::new().await;
        let said = displace(&venue, command).await;
        assert!(
            said.contains("game.db.rescued-1` puts that back"),
            "{command}: {said}"
        );
        if !venue.database.exists() {
            let said = complaint(&mut venue.command(PROGRAM)).await;
            assert!(said.contains("game.db.rescued-1"), "{command}: {said}");
        }
        venue.run(&["restore", "game.db.rescued-1"]).await;
        let _bot = venue.start().await;
        assert_eq!(venue.uses_left("kyle").await, 7, "{command}");
    }))
    .await;
}

#[tokio::test]
async fn a_database_that_is_replaced_stops_the_bot_and_is_left_as_the_host_put_it() {
    for (command, words) in [
        ("mv copy.db game.db", "rescued-1"),
        ("cp copy.db game.db", "written over"),
    ] {
        let venue = Venue::new().await;
        let said = displace(&venue, command).await;
        assert!(said.contains(words), "{command}: {said}");
        venue.assert_whole().await;
        let _bot = venue.start().await;
        assert_eq!(venue.uses_left("kyle").await, 8, "{command}");
    }
}

#[tokio::test]
async fn so_does_an_older_copy_of_the_very_same_file() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let older = fs::read(&venue.database).unwrap();
    let bot = venue.start().await;
    venue.play(GROW).await;
    venue.daily_backup().await;
    fs::write(&venue.database, older).unwrap();
    let (_, said) = bot.exit().await;
    assert!(said.contains("written over"), "{said}");
}

#[tokio::test]
async fn what_a_kill_left_of_a_backup_is_cleared_at_the_next_start() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let home = venue.folder.path();
    fs::create_dir(home.join("game.backups")).unwrap();
    fs::write(home.join("config.toml"), "daily_backups = 0").unwrap();
    let unfinished = [
        "game.db.4242.part",
        "game.db.4242.part-journal",
        "game.db.restoring",
        "game.db.unpacking",
        "game.backups/catspaw-2025-03-03.db.gz.part",
        "game.backups/catspaw-2025-03-04.db.gz.packing",
    ];
    let others = [
        "film.part",
        "game.db.replaced-1",
        "game.backups/catspaw-2025-03-02.db.gz",
    ];
    for name in unfinished.iter().chain(&others) {
        fs::write(home.join(name), "secrets").unwrap();
    }
    let _bot = venue.start().await;
    assert_eq!(unfinished.map(|name| home.join(name).exists()), [false; 6]);
    assert_eq!(others.map(|name| home.join(name).exists()), [true; 3]);
}

#[tokio::test]
async fn an_erasure_that_was_cut_short_is_finished_at_the_next_start() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue
        .play("st> /st assign character:Kyle player:@quentin")
        .await;
    venue.drain().await;
    let stop = "CREATE TRIGGER stop BEFORE UPDATE OF account ON people BEGIN SELECT RAISE(ABORT, 'no'); END";
    venue.alter(stop).await;
    venue.play("quentin> /privacy\nquentin> press Erase").await;
    assert!(!venue.say("quentin> press Confirm").await.is_done());
    drop(bot);
    venue.alter("DROP TRIGGER stop").await;
    assert!(venue.files_hold("quentin"));

    let _bot = venue.start().await;
    until("the name to go", async || {
        (!venue.files_hold("quentin")).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_disk_that_is_full_at_the_start_is_called_that() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let limited = ["-c", r#"trap '' XFSZ; ulimit -f 1; exec "$0""#, PROGRAM];
    let said = complaint(venue.command("/bin/sh").args(limited)).await;
    assert!(said.contains("game.db is full"), "{said}");
}

#[tokio::test]
async fn the_hosts_zone_files_are_never_read() {
    let venue = Venue::new().await;
    // A zone of this name, with no offset from UTC.
    let utc = b"TZif\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x01\0\0\0\x04\0\0\0\0\0\0UTC\0";
    let zones = venue.folder.path().join("zones");
    fs::create_dir_all(zones.join("Asia")).unwrap();
    fs::write(zones.join("Asia/Tokyo"), utc).unwrap();
    let _bot = venue
        .start_with(venue.command(PROGRAM).env("TZDIR", &zones))
        .await;
    let setup = "st> /chronicle setup system:allies role:@Storyteller log:#storytellers";
    venue.play(&format!("{setup} timezone:Asia/Tokyo")).await;
    let ends = venue
        .sql::<i64>("SELECT ends % 86400 / 3600 FROM periods")
        .await;
    assert_eq!(ends, [15]);
    venue.play(&format!("{setup} timezone:Europe/Lisbon")).await;
}

#[tokio::test]
async fn a_zone_that_only_an_earlier_host_had_is_owned_up_to() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    venue
        .alter("UPDATE settings SET zone = 'posix/Asia/Tokyo'")
        .await;
    let _bot = venue.start().await;
    let check = venue.say("st> /chronicle check").await.text;
    assert!(
        check.contains("no time zone called posix/Asia/Tokyo"),
        "{check}"
    );
}

#[tokio::test]
async fn a_stop_during_an_import_keeps_all_of_it_or_none() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    let rows: String = (0..400).map(|row| format!("Extra {row},1,1,1\n")).collect();
    let roster = venue.folder.path().join("roster.csv");
    fs::write(&roster, format!("Name,Media,Street,Church\n{rows}")).unwrap();
    let import = format!("st> /chronicle import file:\"{}\"", roster.display());
    venue.play(&import).await;

    let confirm = venue.prepare("st> press Confirm");
    let stopping = async {
        tokio::time::sleep(std::time::Duration::from_millis(100)).await;
        bot.stop("TERM").await
    };
    let (reply, (status, log)) = tokio::join!(venue.discord.send(&confirm), stopping);
    assert!(status.success() && !log.contains("panicked"), "{log}");
    venue.assert_whole().await;
    let characters = venue.count("characters").await;
    assert!(
        characters == 402 || (characters == 2 && reply.is_err()),
        "{characters}"
    );
}
