//! The machine fails: a kill, a locked database, a full disk, a panic.

use std::time::Duration;

use futures_util::StreamExt;
use futures_util::stream::FuturesUnordered;
use itertools::Itertools;
use sqlx::Connection;

use super::games::{ALLIES, GROW, INFLUENCE, connect};
use super::harness::{PROGRAM, Venue, invocation};
use super::stand_in::{Actor, FIRST_SERVER};
use super::weather::{Fault, Weather};

/// The response that says that an answer will follow.
const DEFERRAL: &str = r#"/callback*"type":5"#;

#[tokio::test]
async fn after_a_kill_in_mid_burst_all_that_was_confirmed_is_stored_and_told_once() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    let line = |member, n| {
        let action = r#"/allies use type:Media action:"Place a coded notice""#;
        format!(r#"{member}> {action} details:"Notice {n} of {member}.""#)
    };
    let moves = (0..8).cartesian_product(["kyle", "watts"]).collect_vec();
    let burst = moves
        .iter()
        .map(|(n, member)| venue.prepare(&line(member, n)))
        .collect_vec();
    let sending =
        FuturesUnordered::from_iter(burst.iter().map(|interaction| venue.send(interaction)));
    let confirmed: Vec<_> = sending.take(2).collect().await;
    drop(bot);

    let _bot = venue.start().await;
    venue.assert_whole().await;
    venue.drain().await;
    for member in ["kyle", "watts"] {
        let told = venue
            .mail(member)
            .into_iter()
            .filter(|dm| dm.title.contains("coded notice"))
            .collect_vec();
        assert!(told.iter().all_unique());
        assert_eq!(venue.uses_left(member).await as usize, 8 - told.len());
        for (dm, left) in told.iter().zip((0..8).rev()) {
            assert!(dm.text.contains(&format!("{left} of 8 left")), "{dm:?}");
        }
    }
    for reply in confirmed {
        let details = reply
            .text
            .lines()
            .find(|line| line.starts_with("> Notice"))
            .unwrap();
        assert_eq!(
            venue.times_told("kyle", details) + venue.times_told("watts", details),
            1
        );
    }
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn a_close_killed_before_its_commit_never_happened_and_one_killed_after_is_told_once() {
    let (venue, weather) = Weather::venue().await;
    let bot = venue.start().await;
    venue.play(INFLUENCE).await;
    venue.play("st> /st close").await;
    venue.drain().await;
    // The outbox is written last, so this stalls the close with all else written and nothing
    // committed.
    let endless =
        "SELECT count(*) FROM actions a, actions b, actions c, actions d, actions e, actions f";
    venue
        .alter(&format!(
            "CREATE TRIGGER stall AFTER INSERT ON outbox BEGIN {endless}; END"
        ))
        .await;
    weather.forecast(DEFERRAL, [Fault::Hang]);
    let confirm = venue.prepare("st> press Confirm");
    tokio::select! {
        reply = venue.discord.send(&confirm) => panic!("{reply:?}"),
        () = weather.passed() => drop(bot),
    }
    venue.alter("DROP TRIGGER stall").await;
    venue.assert_whole().await;

    let bot = venue.start().await;
    let home = venue.say("silas> /home").await.text;
    assert!(
        home.contains("Health 3") && home.contains("Grow 6"),
        "{home}"
    );
    assert_eq!(venue.count("entries WHERE kind = 'Close'").await, 0);
    weather.forecast("Your report*Mara", [Fault::HangAfter]);
    weather.forecast("Your report*Silas", [Fault::Hang]);
    venue.play("st> press Confirm").await;
    weather.passed().await;
    venue.wait_for("mara", "Success: Acquire a body").await;
    drop(bot);

    let _bot = venue.start().await;
    assert!(
        venue
            .say("st> press Confirm")
            .await
            .text
            .contains("went through the first time")
    );
    venue.assert_log_is_the_journal().await;
    assert_eq!(
        ["mara", "silas"].map(|member| venue.times_told(member, "Your report")),
        [1, 1]
    );
    assert!(venue.say("silas> /home").await.text.contains("Health 4"));
}

#[tokio::test]
async fn a_database_locked_for_four_seconds_delays_the_answer_and_charges_once() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    let mut other = connect(&venue.database).await;
    let lock = other.begin_with("BEGIN IMMEDIATE").await.unwrap();
    let release = async {
        tokio::time::sleep(Duration::from_secs(4)).await;
        lock.rollback().await.unwrap();
    };
    // Suggestions cannot be deferred, and a newcomer has no row yet.
    let suggest = async |member| {
        let actor = Actor {
            member,
            server: Some(FIRST_SERVER),
        };
        venue
            .send(
                &venue
                    .discord
                    .autocomplete(actor, &invocation("/allies use type:Med"))
                    .unwrap(),
            )
            .await
    };
    let (grown, form, suggested, _, ()) = tokio::join!(
        venue.say(GROW),
        venue.say("sam> /character create"),
        suggest("watts"),
        suggest("newcomer"),
        release
    );
    assert_eq!(grown.title, "Success: Growth");
    assert_eq!(form.buttons, ["Open the form"]);
    assert!(suggested.text.contains("Media"), "{suggested:?}");
    assert_eq!(venue.uses_left("kyle").await, 7);
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn a_slow_command_whose_deferral_comes_too_late_is_not_carried_out() {
    let (venue, weather) = Weather::venue().await;
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    let mut other = connect(&venue.database).await;
    let lock = other.begin_with("BEGIN IMMEDIATE").await.unwrap();
    weather.forecast(DEFERRAL, [Fault::Refuse(404, 10062)]);
    assert!(venue.discord.send(&venue.prepare(GROW)).await.is_err());
    bot.wait_for_log("Expired").await;
    lock.rollback().await.unwrap();
    assert!(venue.say(GROW).await.text.contains("7 of 8 left"));
}

#[tokio::test]
async fn a_database_that_stays_locked_charges_nothing_and_says_so() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue.drain().await;
    let mut other = connect(&venue.database).await;
    let lock = other.begin_with("BEGIN IMMEDIATE").await.unwrap();
    assert!(venue.say(GROW).await.text.contains("nothing was spent"));
    lock.rollback().await.unwrap();
    assert!(venue.say(GROW).await.text.contains("7 of 8 left"));
}

#[tokio::test]
async fn a_full_disk_charges_nothing_says_so_and_is_forgotten_once_there_is_room() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue.drain().await;
    bot.stop("TERM").await;
    // No file can pass 1 MiB, which SQLite's write-ahead log soon reaches.
    let limited = ["-c", r#"trap '' XFSZ; ulimit -f 2048; exec "$0""#, PROGRAM];
    let _bot = venue
        .start_with(venue.command("/bin/sh").args(limited))
        .await;
    let mut stored = 0;
    while venue
        .say(&format!("st> /st add name:Extra{stored}"))
        .await
        .is_done()
    {
        stored += 1;
        assert!(stored < 200, "the disk never filled");
    }
    let refused = venue.say(GROW).await;
    assert!(
        refused.title == "Something went wrong" && refused.text.contains("nothing was spent"),
        "{refused:?}"
    );
    assert_eq!(venue.uses_left("kyle").await, 8);
    let check = venue.say("st> /chronicle check").await;
    assert!(check.text.contains("cannot save anything"), "{check:?}");

    assert_eq!(
        venue.sql::<i64>("PRAGMA wal_checkpoint(TRUNCATE)").await,
        [0]
    );
    assert!(venue.say(GROW).await.text.contains("7 of 8 left"));
    assert_eq!(
        venue.count("characters WHERE name LIKE 'Extra%'").await,
        stored
    );
    venue.assert_log_is_the_journal().await;
    venue.assert_whole().await;
}

#[tokio::test]
async fn a_panic_in_a_command_or_a_button_gets_a_private_answer_and_stops_nobody_else() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue.play("kyle> /allies buy type:Street").await;
    venue.drain().await;
    drop(bot);
    venue.alter("DELETE FROM periods").await;
    venue.discord.open_server("elsewhere");

    let bot = venue.start().await;
    for line in ["kyle> /home", "st> /st refresh", "st> press Approve"] {
        let reply = venue.say(line).await;
        assert!(
            reply.title == "Something went wrong" && reply.text.contains("whole or not at all"),
            "{reply:?}"
        );
    }
    for line in ALLIES.trim().lines().chain([GROW]) {
        let reply = venue.send(&venue.prepare_in("elsewhere", line)).await;
        assert!(reply.is_done(), "{reply:?}");
    }
    venue.wait_for("kyle", "Success: Growth").await;
    let (status, log) = bot.stop("TERM").await;
    assert!(
        status.success() && log.contains("panicked") && !log.contains("Kyle"),
        "{log}"
    );
}
