//! Whatever Discord does, each message arrives once and in order.

use std::time::Duration;

use itertools::Itertools;

use super::games::{ALLIES, GROW};
use super::harness::{LOG, Venue, until};
use super::stand_in::Rate;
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
    weather.forecast("You play Kyle", [Fault::Refuse(429, 0); 100]);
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
                .all(|(title, start)| title.starts_with(start)),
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
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue.discord.drop_gateway(true);
    venue.play(GROW).await;
    bot.wait_for_log("resumed").await;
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

/// Gives a character to each of `p0`, `p1` and so on, who are each sent a first DM.
fn newcomers(count: usize) -> String {
    (0..count)
        .map(|who| format!("st> /st add name:Extra{who} player:@p{who}"))
        .join("\n")
}

#[tokio::test]
async fn a_channels_rate_is_kept_without_a_single_refusal() {
    let (venue, _) = Weather::venue().await;
    venue.discord.limit_rates(Rate {
        requests: 2,
        window: Duration::from_millis(400),
    });
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.assert_log_is_the_journal().await;
    assert_eq!(venue.discord.rate_refusals(), 0);
}

#[tokio::test]
async fn long_retry_afters_are_obeyed_and_hold_up_no_other_mail() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    // More of them than the courier has requests under way.
    weather.forecast("/messages*You play Extra", [Fault::RetryAfter(600.0); 9]);
    venue.play(&format!("{ALLIES}{}", newcomers(9))).await;
    weather.passed().await;
    venue.play(GROW).await;
    venue.wait_for("kyle", "Growth 1 of").await;
    venue.wait_for(LOG, "Growth 1 of").await;
    assert_eq!(venue.mail("p0"), []);
}

#[tokio::test]
async fn a_global_limit_holds_all_mail_and_no_reply() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    weather.forecast("They read: Growth 1", [Fault::GlobalRetryAfter(600.0)]);
    venue.play(GROW).await;
    weather.passed().await;
    tokio::time::sleep(Duration::from_millis(300)).await;
    venue.play("watts> /allies grow type:Media uses:1").await;
    tokio::time::sleep(Duration::from_millis(300)).await;
    assert_eq!(venue.times_told("watts", "Growth 1 of"), 0);
}

/// Discord refuses every request of a kind for a while.
async fn held_back(requests: &str, fault: Fault) {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    weather.forecast(requests, [fault; 100]);
    venue.play(&newcomers(8)).await;
    venue.wait_for(LOG, "Extra7").await;
    until("a second try", async || (weather.left() < 99).then_some(())).await;
    let check = venue.say("st> /chronicle check").await.text;
    assert!(
        check.contains("8 DMs") && check.contains("holding back"),
        "{check}"
    );
    assert!(weather.left() > 100 - 8, "each reader was tried by itself");

    weather.clear();
    venue.drain().await;
    for who in 0..8 {
        assert_eq!(venue.times_told(&format!("p{who}"), "You play"), 1);
    }
}

#[tokio::test]
async fn when_the_whole_bot_is_held_back_it_cools_down_as_one_and_loses_nothing() {
    tokio::join!(
        held_back("/messages*You play", Fault::Refuse(403, 20026)),
        held_back("/users/@me/channels", Fault::Refuse(403, 40003))
    );
}

#[tokio::test]
async fn a_post_outlasts_sending_being_disabled_for_a_while() {
    let (venue, weather) = Weather::venue().await;
    weather.forecast(
        "/messages*Entry 2",
        [Fault::Refuse(400, 40004), Fault::Refuse(400, 20028)],
    );
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    weather.passed().await;
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn one_servers_first_dms_do_not_keep_anothers_waiting() {
    let venue = Venue::new().await;
    let setup = "st> /chronicle setup system:allies role:@Storyteller log:#storytellers";
    let elsewhere = "st> /st add name:Mara player:@mara";
    let crowd = newcomers(40);
    venue.rehearse(&[setup, &crowd, "@server elsewhere", setup, elsewhere].join("\n"));
    venue.discord.open_server("elsewhere");
    // Every welcome is waiting when the bot starts, and Mara's is the last.
    let unsend = "
        INSERT INTO outbox (chronicle, entry, person, place)
        SELECT n.chronicle, entry, player, place FROM notices n
        JOIN characters c ON c.chronicle = n.chronicle AND c.id = n.character ORDER BY player";
    venue.alter(unsend).await;
    venue.alter("UPDATE people SET dm_channel = NULL").await;
    let _bot = venue.start().await;
    venue.wait_for("mara", "You play Mara").await;
    assert!(venue.count("outbox").await > 10);
}

#[tokio::test]
async fn what_was_sent_is_not_sent_again_because_its_answer_cannot_be_read() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    weather.forecast("/messages*Growth 1 of", [Fault::Garble; 10]);
    venue.play(GROW).await;
    venue.assert_log_is_the_journal().await;
    // The DM and the post.
    assert_eq!((weather.left(), growth_told(&venue)), (8, vec![1]));
}

#[tokio::test]
async fn the_parts_of_a_long_dm_that_have_gone_are_not_sent_again_after_a_kill() {
    let (venue, weather) = Weather::venue().await;
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    weather.forecast("/messages*(2 of 2)", [Fault::Hang]);
    let (details, words) = ("word ".repeat(199), "prose ".repeat(495));
    let action = r#"type:Media action:"Plant a small story""#;
    venue
        .say(&format!(
            r#"kyle> /allies use {action} details:"{details}""#
        ))
        .await;
    venue.say("st> /story narrate entry:6").await;
    venue.say(&format!(r#"st> fill "{words}""#)).await;
    weather.passed().await;
    drop(bot);

    // Discord would have forgotten the nonces, which hide a repeat for a few minutes.
    venue.alter("UPDATE outbox SET nonce = id").await;
    let _bot = venue.start().await;
    venue.drain().await;
    assert_eq!(
        ["(1 of", "(2 of"].map(|part| venue.times_told("kyle", part)),
        [1, 1]
    );
}

#[tokio::test]
async fn no_more_mail_goes_while_what_has_gone_cannot_be_noted() {
    let (venue, weather) = Weather::venue().await;
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    let stop = "CREATE TRIGGER stop BEFORE DELETE ON outbox BEGIN SELECT RAISE(ABORT, 'no'); END";
    venue.alter(stop).await;
    venue.play("st> /st add name:Mara hidden:false").await;
    bot.wait_for_log("the outbox failed").await;
    weather.forecast("/messages*You play", [Fault::Pass; 3]);
    venue.play(&newcomers(3)).await;
    tokio::time::sleep(Duration::from_secs(1)).await;
    assert_eq!(weather.left(), 3);

    venue.alter("DROP TRIGGER stop").await;
    venue.assert_log_is_the_journal().await;
    assert_eq!(venue.times_told("p2", "You play"), 1);
}

#[tokio::test]
async fn a_secret_waits_until_discord_says_that_its_reader_is_still_in_the_server() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    weather.forecast("/members/", [Fault::Refuse(503, 0); 100]);
    venue.play(ALLIES).await;
    until("a second try", async || (weather.left() < 97).then_some(())).await;
    assert_eq!(venue.mail("kyle"), []);
    weather.clear();
    venue.wait_for("kyle", "You play Kyle").await;
}
