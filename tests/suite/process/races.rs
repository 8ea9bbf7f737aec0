//! Things that come twice, together or too fast.

use futures_util::future::join_all;
use itertools::Itertools;

use super::games::{ALLIES, GROW};
use super::harness::{Seen, Venue};
use super::weather::{Fault, Weather};

async fn together(venue: &Venue, lines: &[&str]) -> Vec<Seen> {
    let prepared = lines.iter().map(|line| venue.prepare(line)).collect_vec();
    join_all(prepared.iter().map(|interaction| venue.send(interaction))).await
}

fn titles(replies: &[Seen]) -> Vec<&str> {
    replies
        .iter()
        .map(|reply| reply.title.as_str())
        .sorted()
        .collect()
}

#[tokio::test]
async fn of_several_commands_at_once_for_the_last_two_uses_one_goes_through() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue
        .play(r#"st> /st set character:Kyle field:"Allies Spent (Media)" value:6"#)
        .await;
    let replies = together(&venue, &["kyle> /allies grow type:Media uses:2"; 4]).await;
    assert_eq!(
        titles(&replies),
        ["Not done", "Not done", "Not done", "Success: Growth"]
    );
    assert_eq!(venue.uses_left("kyle").await, 0);
    venue.drain().await;
    assert_eq!(venue.times_told("kyle", "Success: Growth"), 1);
}

#[tokio::test]
async fn two_storytellers_pressing_approve_together_and_twice_give_one_dot() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue.play("kyle> /allies buy type:Street").await;
    venue.drain().await;
    let replies = together(
        &venue,
        &[
            "st> press Approve",
            "st2> press Approve",
            "st> press Approve",
        ],
    )
    .await;
    assert_eq!(
        titles(&replies),
        ["Approved: Kyle · buying Street 1", "Not done", "Not done"]
    );
    assert!(venue.say("kyle> /home").await.text.contains("Street ●○○○○"));
    venue.assert_log_is_the_journal().await;
    assert_eq!(venue.times_told("kyle", "Approved"), 1);
}

#[tokio::test]
async fn a_repeated_interaction_is_charged_once_even_across_a_restart() {
    let (venue, weather) = Weather::venue().await;
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    let grow = venue.prepare(GROW);
    let (first, second) = tokio::join!(venue.send(&grow), venue.send(&grow));
    assert_eq!(titles(&[first, second]), ["Success: Growth"; 2]);
    assert_eq!(venue.uses_left("kyle").await, 7);
    drop(bot);

    let _bot = venue.start().await;
    weather.forecast("went through the first time", [Fault::Pass]);
    venue.send(&grow).await;
    weather.passed().await;
    assert_eq!(venue.uses_left("kyle").await, 7);
    venue.assert_log_is_the_journal().await;
    assert_eq!(venue.times_told("kyle", "Success: Growth"), 1);
}

#[tokio::test]
async fn a_flood_is_refused_clearly_but_not_another_players_command_nor_a_storytellers_flood() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    let odds = |member| {
        format!(r#"{member}> /odds type:Media action:"Plant a small story" character:Kyle"#)
    };
    let mut replies = Vec::new();
    // Over twice the limit, in case a new minute starts on the way.
    for _ in 0..200 {
        replies.push(venue.say(&odds("kyle")).await);
        venue.play(&odds("st")).await;
    }
    let allowed = replies
        .iter()
        .position(|reply| !reply.is_done())
        .expect("the flood was never refused");
    assert!(
        allowed >= 90
            && replies[allowed]
                .text
                .contains("more than 90 commands in a minute"),
        "{allowed}"
    );
    assert_eq!(venue.uses_left("watts").await, 8);
}
