//! The gateway stalls, hangs and refuses.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;
use std::time::Duration;

use axum::extract::Request;
use axum::middleware::{Next, from_fn};
use jiff::SignedDuration;
use tokio::time::sleep;

use super::games::{ALLIES, GROW};
use super::harness::{Bot, PROGRAM, Venue, until};
use super::stand_in::Silence;
use super::weather::{Fault, Weather};

/// A player is told that the bot did not respond, and tries again.
async fn only_the_second_try_counts(clock_lead: SignedDuration) {
    let venue = Venue::new().await;
    venue.discord.lead_clock_by(clock_lead);
    let bot = venue.start().await;
    venue.play(ALLIES).await;

    venue.discord.stall_gateway();
    let first = venue.discord.send(&venue.prepare(GROW)).await;
    assert_eq!(first.unwrap_err(), Silence::Unanswered);
    sleep(Duration::from_millis(100)).await;
    let release = async {
        sleep(Duration::from_millis(100)).await;
        venue.discord.release_gateway();
    };
    let (second, ()) = tokio::join!(venue.say(GROW), release);
    assert!(second.text.contains("7 of 8 left"), "{second:?}");
    bot.wait_for_log("Expired").await;
    assert_eq!(venue.uses_left("kyle").await, 7);
}

#[tokio::test]
async fn a_command_that_discord_has_failed_changes_nothing_whatever_the_hosts_clock_says() {
    let leads = [0, 4, -3_600].map(SignedDuration::from_secs);
    futures_util::future::join_all(leads.map(only_the_second_try_counts)).await;
}

#[tokio::test]
async fn a_late_command_that_discord_still_takes_is_done_and_its_deferral_is_always_ended() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    let late = [venue.prepare(GROW), venue.prepare(GROW)];
    sleep(Duration::from_millis(2_200)).await;

    weather.forecast(r#"/callback*"type":5"#, [Fault::Pass]);
    assert_eq!(venue.send(&late[0]).await.title, "Success: Growth");
    weather.passed().await;

    weather.forecast("/webhooks/", [Fault::Refuse(413, 40005)]);
    let instead = venue.send(&late[1]).await;
    assert_eq!(instead.title, "The answer could not be shown");
    assert!(instead.text.contains("Success: Growth"), "{instead:?}");
    assert_eq!(venue.uses_left("kyle").await, 6);
}

#[tokio::test]
async fn forms_open_whatever_date_is_on_discords_responses() {
    let opens = async |lead| {
        let venue = Venue::new().await;
        venue.discord.lead_date_by(SignedDuration::from_secs(lead));
        let _bot = venue.start().await;
        venue.play(ALLIES).await;
        let form = venue.say("sam> /character create").await;
        assert!(
            form.text.is_empty() && !form.title.is_empty(),
            "{lead}: {form:?}"
        );
    };
    tokio::join!(opens(-4), opens(3), opens(60));
}

#[tokio::test]
async fn a_server_that_is_listed_and_never_described_is_logged() {
    let venue = Venue::new().await;
    venue.discord.withhold_servers();
    let bot = venue.start().await;
    bot.wait_for_log("lists this server and has not described it")
        .await;
}

async fn after_a_hung_handshake() {
    let venue = Venue::new().await;
    venue.discord.hang_handshakes(1);
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    bot.wait_for_log("the gateway did not answer").await;
    bot.wait_for_log("connected to Discord").await;
}

async fn after_close_code_4003() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    venue.discord.close_gateway(4003);
    venue.discord.catch_up().await.unwrap();
    venue.play(GROW).await;
    bot.wait_for_log("lost the connection").await;
}

async fn after_an_invalid_session() {
    let venue = Venue::new().await;
    venue.discord.refuse_logins(1);
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    assert_eq!(venue.discord.logins(), 2);
}

/// Together, since each spends its time waiting.
#[tokio::test]
async fn the_bot_comes_back_by_itself_and_says_so() {
    tokio::join!(
        after_a_hung_handshake(),
        after_close_code_4003(),
        after_an_invalid_session()
    );
}

#[tokio::test]
async fn the_days_last_logins_are_not_spent() {
    let venue = Venue::new().await;
    venue.discord.use_logins(995);
    let bot = Bot::spawn(&mut venue.command(PROGRAM));
    bot.wait_for_log("only 5 of today's logins are left").await;
    assert!(bot.stop("TERM").await.0.success());
    assert_eq!(venue.discord.logins(), 0);
}

#[tokio::test]
async fn a_token_that_the_gateway_rejects_ends_the_program() {
    let venue = Venue::new().await;
    let bot = venue.start().await;
    venue.discord.close_gateway(4004);
    let (status, log) = bot.exit().await;
    assert!(
        !status.success() && log.contains("Discord rejected the token"),
        "{log}"
    );
}

#[tokio::test]
#[ignore = "waits half a minute; .ci/run runs it"]
async fn a_silent_connection_and_a_hung_resume_are_given_up() {
    let recovers = async |fault: fn(&Venue)| {
        let (venue, bot) = Venue::playing(ALLIES).await;
        fault(&venue);
        bot.wait_for_log("the gateway went silent").await;
        until("a new login", async || {
            (venue.discord.logins() == 2).then_some(())
        })
        .await;
        venue.discord.catch_up().await.unwrap();
        venue.play(GROW).await;
    };
    tokio::join!(
        recovers(|venue| venue.discord.stall_gateway()),
        recovers(|venue| {
            venue.discord.hang_handshakes(1);
            venue.discord.drop_gateway(true);
        })
    );
}

#[tokio::test]
#[ignore = "waits a minute; .ci/run runs it"]
async fn refused_logins_are_tried_ever_less_often() {
    let venue = Venue::new().await;
    venue.discord.refuse_logins(u32::MAX);
    let bot = Bot::spawn(&mut venue.command(PROGRAM));
    sleep(Duration::from_secs(60)).await;
    // At 0, 5, 15 and 35 seconds.
    assert!((2..=4).contains(&venue.discord.logins()), "{}", bot.log());
    venue.discord.refuse_logins(0);
    venue.discord.catch_up().await.unwrap();
    venue.play(ALLIES).await;
}

#[tokio::test]
async fn of_many_new_servers_only_a_few_are_sent_their_commands_at_once() {
    let (in_hand, most) = (Arc::new(AtomicUsize::new(0)), Arc::new(AtomicUsize::new(0)));
    let counts = (in_hand.clone(), most.clone());
    let slowly = from_fn(move |request: Request, next: Next| {
        let (in_hand, most) = counts.clone();
        async move {
            if request.method() == "PUT" {
                most.fetch_max(in_hand.fetch_add(1, SeqCst) + 1, SeqCst);
                sleep(Duration::from_millis(500)).await;
                in_hand.fetch_sub(1, SeqCst);
            }
            next.run(request).await
        }
    });
    let venue = Venue::wrapped(|routes| routes.layer(slowly)).await;
    for city in 0..20 {
        venue.discord.open_server(&format!("city{city}"));
    }
    let _bot = venue.start().await;
    venue.discord.await_commands().await;
    let most = most.load(SeqCst);
    assert!((2..=8).contains(&most), "{most} at once");
}
