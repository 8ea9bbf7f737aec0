//! The bot comes back long after the sandbox left a game, and its real clock has to catch up.

use super::games::{ALLIES, GROW, INFLUENCE, LONG_AGO};
use super::harness::{Bot, LOG, PROGRAM, Venue, until};
use super::stand_in::{Change, FIRST_SERVER};

/// Lets a second bot look at the same game, and gives the titles of all that the timer has done.
async fn timer_entries_after_a_restart(venue: &Venue, member: &str) -> Vec<String> {
    let _bot = venue.start().await;
    venue.play(&format!("{member}> /home")).await;
    venue.drain().await;
    let times = venue
        .sql::<i64>("SELECT at FROM entries ORDER BY number")
        .await;
    assert!(times.is_sorted(), "{times:?}");
    let posts = venue.mail(LOG).into_iter();
    let posted = posts.filter(|post| post.text.contains("by the timer"));
    let titles: Vec<_> = posted.map(|post| post.title).collect();
    // A reminder that comes too late for anyone is not posted.
    let entries = venue
        .count("entries WHERE person IS NULL AND kind <> 'Reminder'")
        .await;
    let rulings = titles.iter().filter(|title| !title.starts_with("Reminder"));
    assert_eq!(rulings.count() as i64, entries, "{titles:?}");
    titles
}

#[tokio::test]
async fn allies_attacks_and_refreshes_catch_up_once_and_in_order() {
    let venue = Venue::new().await;
    venue.rehearse(&format!(
        "{LONG_AGO}{ALLIES}{GROW}
        kyle> /allies attack type:Media target:Watts
        st> /chronicle rule name:defense_window value:720
        watts> /allies attack type:Media target:Kyle"
    ));
    let bot = venue.start().await;
    venue.wait_for("watts", "Defense of Media").await;
    venue.wait_for("kyle", "Defense of Media").await;
    drop(bot);

    let mut done = timer_entries_after_a_restart(&venue, "kyle").await;
    done.retain(|title| !title.starts_with("Reminder"));
    // The second window spans a month's end. One refresh stands for all those after it.
    let expected = [
        "Kyle · Media · Attack (Watts)",
        "Refresh",
        "Watts · Media · Attack (Kyle)",
        "Refresh",
    ];
    assert!(
        done.len() == 4
            && done
                .iter()
                .zip(expected)
                .all(|(title, words)| title.contains(words)),
        "{done:?}"
    );
    assert_eq!(
        ["kyle", "watts"].map(|member| venue.times_told(member, "Defense of Media")),
        [1, 1]
    );
}

#[tokio::test]
async fn an_automatic_close_happens_once_with_no_stale_reminder_and_opens_the_present_month() {
    let venue = Venue::new().await;
    venue.rehearse(&format!(
        "{LONG_AGO}{INFLUENCE}st> /chronicle rule name:close value:automatic"
    ));
    let bot = venue.start().await;
    let report = venue.wait_for("mara", "Your report for March 2025").await;
    assert!(
        report.text.contains("Success: Acquire a body") && !report.text.contains("April 2025"),
        "{report:?}"
    );
    drop(bot);

    let done = timer_entries_after_a_restart(&venue, "mara").await;
    // Near the end of the present month, its own reminder may follow.
    assert!(
        done[0] == "Close of March 2025"
            && done[1..].iter().all(|title| title.starts_with("Reminder")),
        "{done:?}"
    );
    assert_eq!(
        [
            venue.times_told("silas", "Your report"),
            venue.times_told("silas", "March 2025 locks")
        ],
        [1, 0]
    );
}

#[tokio::test]
async fn a_month_that_waits_for_its_storyteller_is_locked_once_and_keeps_its_orders() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{LONG_AGO}{INFLUENCE}"));
    let bot = venue.start().await;
    venue.wait_for(LOG, "by the timer").await;
    drop(bot);
    assert_eq!(timer_entries_after_a_restart(&venue, "mara").await.len(), 1);

    let _bot = venue.start().await;
    assert!(
        !venue
            .say("mara> /influence grow category:Health actions:1")
            .await
            .is_done()
    );
    venue
        .play("st> /st close\nst> press Confirm\nmara> /influence grow category:Health actions:1")
        .await;
    venue.wait_for("mara", "Success: Acquire a body").await;
}

#[tokio::test]
async fn a_server_that_took_the_bot_back_while_it_was_down_keeps_its_chronicle() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{LONG_AGO}{ALLIES}@kick"));
    // The first bot does its chores, and never hears which servers it is in.
    venue.discord.hang_handshakes(1);
    let bot = Bot::spawn(&mut venue.command(PROGRAM));
    bot.wait_for_log("connecting to Discord").await;
    venue.daily_backup().await;
    bot.stop("TERM").await;

    let _bot = venue.start().await;
    assert_eq!(venue.count("chronicles").await, 1);
    venue.wait_for(LOG, "Refresh").await;
    assert_eq!(venue.uses_left("kyle").await, 8);
}

#[tokio::test]
async fn a_server_that_did_not_is_erased() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{LONG_AGO}{ALLIES}@kick"));
    venue.discord.change(FIRST_SERVER, &Change::Kick).unwrap();
    let _bot = venue.start().await;
    until("the erasure", async || {
        (venue.count("chronicles").await == 0).then_some(())
    })
    .await;
}

#[tokio::test]
async fn a_removal_while_the_bot_was_down_starts_the_grace_period_when_it_is_noticed() {
    let venue = Venue::new().await;
    venue.start().await.stop("TERM").await;
    venue.rehearse(&format!("{LONG_AGO}{ALLIES}"));
    venue.discord.change(FIRST_SERVER, &Change::Kick).unwrap();
    let bot = venue.start().await;
    let noted = async || {
        (venue
            .count("chronicles WHERE abandoned > unixepoch() - 3600")
            .await
            == 1)
            .then_some(())
    };
    until("the removal to be noticed", noted).await;
    drop(bot);

    let _bot = venue.start().await;
    venue.discord.change(FIRST_SERVER, &Change::Invite).unwrap();
    until("the return", async || {
        (venue.count("chronicles WHERE abandoned").await == 0).then_some(())
    })
    .await;
    assert_eq!(venue.uses_left("kyle").await, 8);
}
