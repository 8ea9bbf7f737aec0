//! Timers on a host whose clock is wrong, and timers that fail.

use jiff::SignedDuration;

use super::games::{ALLIES, GROW, LONG_AGO};
use super::harness::{Bot, LOG, PROGRAM, Venue, until};

/// A chronicle whose refresh is overdue. Kyle has spent a use.
async fn overdue() -> Venue {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{LONG_AGO}{ALLIES}{GROW}"));
    venue
}

/// Makes each of the timer's entries run this statement.
async fn sabotage(venue: &Venue, statement: &str) {
    let trigger = "CREATE TRIGGER fault BEFORE INSERT ON entries WHEN new.person IS NULL";
    venue
        .alter(&format!("{trigger} BEGIN {statement}; END"))
        .await;
}

#[tokio::test]
async fn timers_wait_while_the_clocks_disagree_and_the_log_says_why() {
    let venue = overdue().await;
    venue.discord.lead_clock_by(SignedDuration::from_hours(-24));
    let bot = venue.start().await;
    bot.wait_for_log("s ahead of Discord's").await;
    let check = venue.say("st> /chronicle check").await.text;
    assert!(check.contains("the host's clock is wrong"), "{check}");
    assert_eq!(venue.uses_left("kyle").await, 7);

    // What is played meanwhile is dated by Discord's clock.
    venue.play("st> /st add name:Mara hidden:false").await;
    assert_eq!(
        venue
            .count("entries WHERE at > unixepoch() - 23 * 3600")
            .await,
        0
    );
    assert_eq!(venue.count("entries WHERE person IS NULL").await, 0);

    venue.discord.lead_clock_by(SignedDuration::ZERO);
    venue.wait_for(LOG, "by the timer").await;
    assert_eq!(venue.uses_left("kyle").await, 8);
}

#[tokio::test]
async fn a_timer_that_fails_is_set_aside_and_play_and_undo_go_on() {
    let venue = overdue().await;
    sabotage(&venue, "SELECT raise(ABORT, 'no')").await;
    let bot = venue.start().await;
    venue.wait_for("st", "set aside").await;
    venue.wait_for(LOG, "set aside").await;
    bot.wait_for_log("catspaw resume").await;
    assert!(venue.run(&["chronicles"]).await.contains("timer failed"));

    venue.play("st> /st undo entry:6\nst> press Confirm").await;
    venue.play(GROW).await;
    venue.play("st> /chronicle check").await;
    assert!(
        venue
            .say("st> press Try again")
            .await
            .text
            .contains("failed again")
    );

    venue.alter("DROP TRIGGER fault").await;
    venue
        .play("st> /chronicle check\nst> press Try again")
        .await;
    assert_eq!(venue.uses_left("kyle").await, 8);
    venue.assert_whole().await;
}

#[tokio::test]
async fn a_timer_that_twice_ends_with_the_process_is_not_started_a_third_time() {
    let venue = overdue().await;
    let endless = "SELECT count(*) FROM actions a, actions b, actions c, actions d, actions e";
    sabotage(&venue, endless).await;
    for attempt in 1..=2 {
        let _killed = Bot::spawn(&mut venue.command(PROGRAM));
        let started = format!("chronicles WHERE timer_attempts = {attempt}");
        until("the timer to start", async || {
            (venue.count(&started).await == 1).then_some(())
        })
        .await;
    }
    let _bot = venue.start().await;
    venue.wait_for("st", "set aside").await;
    assert!(venue.say(GROW).await.text.contains("6 of 8 left"));
}
