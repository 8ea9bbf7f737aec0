//! Whatever Discord does, each message arrives once and in order.

use super::games::{ALLIES, GROW};
use super::harness::{LOG, Venue};
use super::weather::{Fault, RATE_LIMITED, Weather};

/// Kyle's totals of Growth, as his DMs gave them.
fn growth_told(venue: &Venue) -> Vec<u32> {
    let total = |text: &str| {
        text.split_once("\nGrowth ")?
            .1
            .split_once(" of ")?
            .0
            .parse()
            .ok()
    };
    venue
        .mail("kyle")
        .iter()
        .filter_map(|dm| total(&dm.text))
        .collect()
}

#[tokio::test]
async fn dms_and_posts_outlast_429s_and_5xxs_before_and_after_the_work() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    let faults = [
        RATE_LIMITED,
        Fault::Refuse(503, 0),
        Fault::FailAfter,
        Fault::BadGateway,
    ];
    for (total, fault) in (1..).zip(faults) {
        weather.forecast(&format!("/messages*\"Growth {total} of"), [fault]);
        weather.forecast(&format!("They read: Growth {total} of"), [fault]);
    }
    venue.play(&[GROW; 5].join("\n")).await;
    weather.passed().await;
    venue.assert_log_is_the_journal().await;
    assert_eq!(growth_told(&venue), [1, 2, 3, 4, 5]);
}

#[tokio::test]
async fn a_dm_that_was_opened_too_fast_is_tried_again_and_not_taken_for_closed() {
    let (venue, weather) = Weather::venue().await;
    weather.forecast(
        "/users/@me/channels",
        [
            Fault::Refuse(403, 40003),
            Fault::Refuse(403, 40003),
            RATE_LIMITED,
        ],
    );
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.play(&[GROW; 2].join("\n")).await;
    weather.passed().await;
    venue.drain().await;
    assert_eq!(venue.mail("kyle")[0].title, "You play Kyle");
    assert_eq!(
        (
            growth_told(&venue),
            venue.times_told("watts", "You play Watts")
        ),
        (vec![1, 2], 1)
    );
}

#[tokio::test]
async fn one_stuck_dm_holds_up_nobody_else_and_is_sent_after_a_restart() {
    let (venue, weather) = Weather::venue().await;
    weather.forecast("You play Kyle", [RATE_LIMITED; 100]);
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.play(GROW).await;
    venue.wait_for("watts", "changed your sheet").await;
    venue.wait_for(LOG, "Growth 1 of").await;
    assert!(bot.stop("TERM").await.0.success());
    assert_eq!(venue.mail("kyle"), []);

    weather.clear();
    let _bot = venue.start().await;
    venue.assert_log_is_the_journal().await;
    let titles: Vec<_> = venue.mail("kyle").into_iter().map(|dm| dm.title).collect();
    let expected = ["You play Kyle", "A storyteller changed", "Success: Growth"];
    assert!(
        titles.len() == 3
            && titles
                .iter()
                .zip(expected)
                .all(|(it, start)| it.starts_with(start)),
        "{titles:?}"
    );
}

#[tokio::test]
async fn a_reply_outlasts_a_429_or_a_5xx_and_is_charged_once() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    for (total, fault) in (1..).zip([RATE_LIMITED, Fault::BadGateway, Fault::FailAfter]) {
        weather.forecast("/callback", [fault]);
        assert!(
            venue
                .say(GROW)
                .await
                .text
                .contains(&format!("Growth {total} of")),
            "{fault:?}"
        );
    }
    assert_eq!(venue.uses_left("kyle").await, 5);
}

#[tokio::test]
async fn a_command_sent_while_the_gateway_is_down_is_answered_when_it_resumes() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue.discord.drop_gateway(true);
    venue.play(GROW).await;
    assert_eq!(venue.uses_left("kyle").await, 7);
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn play_goes_on_after_the_gateway_has_forgotten_the_session() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue.discord.drop_gateway(false);
    venue.discord.catch_up().await.unwrap();
    venue.play(GROW).await;
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn a_damaged_letter_does_not_hold_up_those_behind_it() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    venue
        .alter(
            "INSERT INTO outbox (chronicle, entry, person, post) SELECT 1, 0, id, '{' FROM people",
        )
        .await;
    let _bot = venue.start().await;
    venue.play(GROW).await;
    venue.drain().await;
    assert_eq!(growth_told(&venue), [1]);
}
