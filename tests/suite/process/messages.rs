//! How a message shows on a phone, and what `/chronicle check` admits to.

use super::games::{ALLIES, GROW};
use super::harness::{LOG, Venue, until};
use super::stand_in::{Audience, Body, Change, Content, FIRST_SERVER};
use super::weather::{Fault, Weather};

fn messages(venue: &Venue) -> Vec<(Audience, Body)> {
    let shown = venue.discord.take_shown().into_iter();
    let message = shown.filter_map(|shown| match shown.content {
        Content::Message(body) => Some((shown.audience, body)),
        _ => None,
    });
    message.collect()
}

#[tokio::test]
async fn every_message_has_plain_content_and_only_the_copy_of_a_reply_is_silent() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue.play(GROW).await;
    let refusal = venue.say("kyle> /allies grow type:Street uses:1").await;
    venue.drain().await;

    let mut silent = Vec::new();
    for (audience, body) in messages(&venue) {
        let title = body.embeds[0].title.clone().unwrap();
        assert!(body.content.starts_with(&title), "{body:?}");
        if title == refusal.title {
            assert!(body.content.contains("Street"), "{body:?}");
        }
        if body.silent {
            silent.push((audience, title));
        }
    }
    let kyle = Audience::Dm {
        member: "kyle".into(),
    };
    assert_eq!(silent, [(kyle, "Success: Growth".to_owned())]);
}

#[tokio::test]
async fn a_command_that_a_message_names_can_be_tapped() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue.drain().await;
    let id = venue.prepare("kyle> /home").json["data"]["id"].clone();
    let mention = format!("</home:{}>", id.as_str().unwrap());
    let is_welcome = |body: &Body| body.content == "You play Kyle";
    let mut bodies = messages(&venue).into_iter().map(|(_, body)| body);
    let welcome = bodies.find(is_welcome).unwrap();
    assert!(
        welcome.embeds[0]
            .texts()
            .any(|text| text.contains(&mention)),
        "{welcome:?}"
    );
}

#[tokio::test]
async fn the_check_calls_nothing_fine_in_a_server_that_discord_has_not_described() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    venue.discord.withhold_servers();
    let _bot = venue.start().await;
    // It gets its commands when it is first used.
    venue.play("kyle> /home").await;
    venue.discord.await_commands().await;
    venue.play(GROW).await;
    let check = venue.say("st> /chronicle check").await.text;
    assert!(check.contains("cannot tell who reads the log"), "{check}");
    assert!(
        !check.contains("is private") && !check.contains("role exists"),
        "{check}"
    );
    assert_eq!(venue.mail(LOG), []);
}

#[tokio::test]
async fn the_check_owns_up_to_a_post_that_was_refused() {
    let (venue, weather) = Weather::venue().await;
    let _bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    assert_eq!(venue.say("st> /chronicle check").await.title, "All is well");

    weather.forecast("They read: Growth", [Fault::Refuse(400, 200_000)]);
    venue.play(GROW).await;
    venue.drain().await;
    let check = venue.say("st> /chronicle check").await.text;
    assert!(check.contains("refused a message for good"), "{check}");
    assert!(!check.contains("has been delivered"), "{check}");
}

#[tokio::test]
async fn a_new_reader_is_noticed_in_a_log_that_an_older_release_set_up() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    venue
        .alter("UPDATE chronicles SET log_readers = NULL")
        .await;
    let _bot = venue.start().await;
    let is_noted =
        async || (venue.count("chronicles WHERE log_readers NOT NULL").await == 1).then_some(());
    until("the readers to be noted", is_noted).await;
    let admit = Change::Admit {
        channel: LOG.into(),
        reader: "Narrator".into(),
        admitted: true,
    };
    venue.discord.change(FIRST_SERVER, &admit).unwrap();
    venue.wait_for("st", "log is waiting").await;
}
