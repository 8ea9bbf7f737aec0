//! A restore takes back play, and nothing that the world has been told.

use std::fs;

use super::admin::ELSEWHERE;
use super::games::{ALLIES, GROW, INFLUENCE, LONG_AGO};
use super::harness::{LOG, Venue, until};
use super::weather::{Fault, Weather};

#[tokio::test]
async fn after_a_restore_storytellers_are_told_and_each_letter_arrives_once() {
    let (venue, weather) = Weather::venue().await;
    for welcome in ["/messages*You play Kyle", "/messages*You play Watts"] {
        weather.forecast(welcome, [Fault::Refuse(503, 0); 100]);
    }
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.run(&["backup", "copy.db"]).await;
    weather.clear();
    weather.forecast("/messages*You play Watts", [Fault::Refuse(503, 0); 100]);
    venue.wait_for("kyle", "changed your sheet").await;
    bot.stop("TERM").await;
    weather.clear();

    venue.run(&["restore", "copy.db"]).await;
    // Discord would have forgotten the nonces, which hide a repeat for a few minutes.
    venue.alter("UPDATE outbox SET nonce = id").await;
    let _bot = venue.start().await;
    venue.wait_for("st", "after entry 5").await;
    venue.wait_for(LOG, "restored from a backup").await;
    venue.drain().await;
    assert_eq!(
        ["kyle", "watts"].map(|member| venue.times_told(member, "You play")),
        [1, 1]
    );
    assert_eq!(venue.sql::<i64>("PRAGMA user_version").await, [0]);
}

/// Entries 6 and 7, both open in `copy.db`.
async fn backed_up_with_two_attacks(start: &str) -> Venue {
    let venue = Venue::new().await;
    venue.rehearse(&format!(
        "{start}{ALLIES}
        kyle> /allies attack type:Media target:Watts
        watts> /allies attack type:Media target:Kyle"
    ));
    venue.run(&["backup", "copy.db"]).await;
    venue
}

async fn results(venue: &Venue) -> Vec<Option<String>> {
    venue.sql("SELECT outcome FROM deeds ORDER BY entry").await
}

#[tokio::test]
async fn an_attack_takes_the_result_that_was_announced_however_often_it_is_restored() {
    let venue = backed_up_with_two_attacks(LONG_AGO).await;
    // Both fail, and a storyteller turns one round.
    venue.rehearse("st> /st result entry:6 outcome:success");
    let announced = [Some("Success".to_owned()), Some("Failure".to_owned())];
    assert_eq!(results(&venue).await, announced);

    // The second replaces a database that has not been opened since the first.
    for _ in 0..2 {
        venue.run(&["restore", "copy.db"]).await;
    }
    let _bot = venue.start().await;
    venue.wait_for(LOG, "restored from a backup").await;
    assert_eq!(results(&venue).await, announced);
    let told = venue.wait_for("watts", "Defense of Media").await;
    assert!(!told.text.contains("Rolled"), "{told:?}");
    let levels = "SELECT value FROM holdings WHERE measure = 'Level' ORDER BY character";
    assert_eq!(venue.sql::<i64>(levels).await, [4, 3]);
}

#[tokio::test]
async fn so_does_one_whose_window_was_ended_early_and_the_other_keeps_its_window() {
    let venue = backed_up_with_two_attacks("").await;
    venue.rehearse("@dice 10 10 8\n@dice none\nst> /st window entry:6");
    assert_eq!(results(&venue).await, [Some("Success".to_owned()), None]);

    venue.run(&["restore", "copy.db"]).await;
    venue.rehearse("");
    assert_eq!(results(&venue).await, [Some("Success".to_owned()), None]);
    assert_eq!(venue.count("attacks WHERE due IS NOT NULL").await, 1);
}

#[tokio::test]
async fn an_attack_that_was_undone_waits_even_if_only_a_rescued_copy_shows_it() {
    let venue = backed_up_with_two_attacks("").await;
    venue.rehearse("st> /st undo entry:7\nst> press Confirm");
    fs::rename(
        &venue.database,
        venue.database.with_extension("db.rescued-1"),
    )
    .unwrap();

    let said = venue.run(&["restore", "copy.db"]).await;
    assert!(!said.contains("must be made again"), "{said}");
    venue.rehearse("");
    let waiting = "SELECT entry FROM attacks WHERE due IS NULL";
    assert_eq!(venue.sql::<i64>(waiting).await, [7]);
}

#[tokio::test]
async fn an_overdue_attack_whose_result_is_unknown_waits_for_a_storyteller() {
    let venue = backed_up_with_two_attacks(LONG_AGO).await;
    fs::remove_file(&venue.database).unwrap();
    let said = venue.run(&["restore", "copy.db"]).await;
    assert!(said.contains("must be made again"), "{said}");
    let _bot = venue.start().await;
    venue.wait_for("st", "it waits for you").await;
    venue.wait_for(LOG, "The Attack of entry 7 waits").await;
    assert_eq!(results(&venue).await, [None, None]);
    let check = venue.say("st> /chronicle check").await.text;
    assert!(check.contains("Kyle's Attack (entry 6) waits"), "{check}");

    venue.play("st> /st window entry:6").await;
    venue.wait_for("watts", "Defense of Media").await;
}

#[tokio::test]
async fn an_automatic_close_waits_for_a_storyteller() {
    let venue = Venue::new().await;
    venue.rehearse(&format!(
        "{LONG_AGO}{INFLUENCE}st> /chronicle rule name:close value:automatic"
    ));
    venue.run(&["backup", "copy.db"]).await;
    venue.rehearse("");
    assert!(venue.count("entries WHERE kind = 'Close'").await > 0);

    venue.run(&["restore", "copy.db"]).await;
    let _bot = venue.start().await;
    venue.wait_for(LOG, "March 2025 is locked").await;
    venue.drain().await;
    assert_eq!(venue.times_told("mara", "Your report"), 0);
    venue.play("st> /st close\nst> press Confirm").await;
    venue.wait_for("mara", "Your report").await;
}

#[tokio::test]
async fn whoever_was_erased_stays_erased_and_a_suspension_stands() {
    let venue = Venue::new().await;
    venue.rehearse(&format!(
        "{ALLIES}st> /st assign character:Kyle player:@quentin{ELSEWHERE}"
    ));
    venue.discord.open_server("elsewhere");
    venue.run(&["backup", "copy.db"]).await;
    venue.rehearse(
        "@server elsewhere\nquentin> /privacy\nquentin> press Erase\nquentin> press Confirm",
    );
    venue.run(&["suspend", &venue.home_server().await]).await;
    let other = "SELECT CAST(server AS TEXT) FROM chronicles WHERE name = 'elsewhere'";
    venue
        .run(&["erase", &venue.sql::<String>(other).await[0], "--yes"])
        .await;

    venue.run(&["restore", "copy.db"]).await;
    let list = venue.run(&["chronicles"]).await;
    assert!(
        list.contains("suspended") && !list.contains("elsewhere"),
        "{list}"
    );
    let _bot = venue.start().await;
    until("the erasures", async || {
        (!venue.files_hold("quentin") && !venue.files_hold("Mara")).then_some(())
    })
    .await;
    assert_eq!(
        venue
            .count("characters WHERE name = 'Kyle' AND player IS NULL")
            .await,
        1
    );
    assert!(venue.say(GROW).await.text.contains("suspended"));
}

#[tokio::test]
async fn a_carried_erasure_is_not_named_as_the_entry_that_was_restored() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let newest = venue.count("entries").await;
    venue.run(&["backup", "copy.db"]).await;
    venue.rehearse("kyle> /privacy\nkyle> press Erase\nkyle> press Confirm");
    venue.run(&["restore", "copy.db"]).await;
    let _bot = venue.start().await;
    venue
        .wait_for("st", &format!("after entry {newest}."))
        .await;
    until("the erasure", async || {
        (venue.count("entries").await == newest + 1).then_some(())
    })
    .await;
}

#[tokio::test]
async fn nobody_is_erased_for_someone_else_who_had_their_id() {
    let erase_mara = "mara> /privacy\nmara> press Erase\nmara> press Confirm";
    let venue = Venue::new().await;
    let still_plays = async |name: &str| {
        venue.rehearse("");
        let players = "characters JOIN people p ON p.id = player";
        venue
            .count(&format!("{players} WHERE p.name = '{name}'"))
            .await
            == 1
    };
    // In two futures of one backup.
    venue.rehearse(ALLIES);
    venue.run(&["backup", "copy.db"]).await;
    venue.rehearse("st> /st add name:Silas player:@silas");
    venue.run(&["restore", "copy.db"]).await;
    venue.rehearse(&format!("st> /st add name:Mara player:@mara\n{erase_mara}"));
    venue.run(&["restore", "game.db.replaced-1"]).await;
    assert!(still_plays("silas").await);

    // And in two databases that were never one.
    fs::remove_file(&venue.database).unwrap();
    venue.run(&["new"]).await;
    venue.rehearse(&format!("{INFLUENCE}{erase_mara}"));
    venue.run(&["restore", "copy.db"]).await;
    assert!(still_plays("kyle").await);
}
