//! The stand-in as a bot and a member meet it, with the test playing the bot over HTTP.

use std::path::Path;

use serde_json::{Value, json};

use super::ids::Id;
use super::{
    Actor, Audience, Change, FIRST_SERVER, Interaction, Invocation, Silence, StandIn, Unsendable,
};

const KYLE: Actor<'_> = Actor {
    member: "kyle",
    server: Some(FIRST_SERVER),
};
const ST: Actor<'_> = Actor {
    member: "st2",
    server: Some(FIRST_SERVER),
};

async fn stand_in() -> StandIn {
    let discord = StandIn::start(|router| router).await.unwrap();
    let options = json!([
        { "type": 4, "name": "uses", "description": "d", "required": true,
          "min_value": 1, "max_value": 30 },
        { "type": 4, "name": "side", "description": "d",
          "choices": [{ "name": "Left", "value": 0 }] },
        { "type": 3, "name": "text", "description": "d" },
    ]);
    let commands = json!([{ "name": "go", "description": "d", "options": options }]);
    discord
        .shared
        .state()
        .commands
        .register(None, &commands)
        .unwrap();
    discord
}

fn go(discord: &StandIn, options: &[(&str, &str)]) -> Result<Interaction, Unsendable> {
    let options = options
        .iter()
        .map(|(name, text)| (name.to_string(), text.to_string()))
        .collect();
    discord.command(
        KYLE,
        &Invocation {
            name: "go".into(),
            options,
        },
        Path::new(""),
    )
}

/// Returns Discord's error code, if there is one.
async fn post(discord: &StandIn, path: &str, body: Value) -> Option<u64> {
    let request = reqwest::Client::builder()
        .no_proxy()
        .build()
        .unwrap()
        .post(format!("{}/api/v10{path}", discord.api()));
    let response = request
        .header("content-type", "application/json")
        .body(body.to_string())
        .send()
        .await
        .unwrap();
    serde_json::from_slice::<Value>(&response.bytes().await.unwrap()).ok()?["code"].as_u64()
}

async fn respond(
    discord: &StandIn,
    Interaction { id, .. }: &Interaction,
    response: Value,
) -> Option<u64> {
    post(
        discord,
        &format!("/interactions/{id}/token-{id}/callback"),
        response,
    )
    .await
}

async fn say(discord: &StandIn, channel: Id, message: Value) -> Option<u64> {
    post(discord, &format!("/channels/{channel}/messages"), message).await
}

fn log() -> Id {
    Id::named(&format!("{FIRST_SERVER}#storytellers"))
}

fn dm(member: &str) -> Id {
    Id::member(member).dm_channel().unwrap()
}

fn buttons(labels: &[&str]) -> Value {
    let buttons: Vec<_> = labels
        .iter()
        .map(|label| json!({ "type": 2, "label": label, "custom_id": label }))
        .collect();
    json!({ "components": [{ "type": 1, "components": buttons }] })
}

#[tokio::test]
async fn a_command_is_checked_as_the_client_checks_it() {
    let discord = stand_in().await;
    let sent = go(
        &discord,
        &[("uses", "30"), ("side", "LEFT"), ("text", "@watts")],
    )
    .unwrap();
    let values: Vec<_> = (0..3)
        .map(|n| sent.json["data"]["options"][n]["value"].clone())
        .collect();
    assert_eq!(
        values,
        [
            json!(30),
            json!(0),
            json!(format!("<@{}>", Id::member("watts")))
        ]
    );
    for (options, reason) in [
        (&[][..], "needs the option uses"),
        (&[("uses", "31")], "takes 1 to 30"),
        (&[("uses", "two")], "a whole number"),
        (&[("uses", "1"), ("uses", "2")], "twice"),
        (&[("uses", "1"), ("side", "up")], "one of Left"),
        (&[("uses", "1"), ("odds", "1")], "no option odds"),
    ] {
        assert!(
            go(&discord, options).unwrap_err().0.contains(reason),
            "{reason}"
        );
    }
}

#[tokio::test]
async fn a_second_answer_is_a_violation_unless_the_interaction_was_redelivered() {
    let discord = stand_in().await;
    let command = go(&discord, &[("uses", "1")]).unwrap();
    let answer = || {
        respond(
            &discord,
            &command,
            json!({ "type": 4, "data": { "content": "Done" } }),
        )
    };
    let (shown, first) = tokio::join!(discord.send(&command), answer());
    assert!(shown.is_ok());
    assert_eq!(
        (first, answer().await, discord.take_violations().len()),
        (None, Some(40060), 1)
    );
    discord.send(&command).await.unwrap();
    assert_eq!(
        (answer().await, discord.take_violations().len()),
        (Some(40060), 0)
    );
}

#[tokio::test]
async fn an_answer_after_three_seconds_is_too_late() {
    let discord = stand_in().await;
    let command = go(&discord, &[("uses", "1")]).unwrap();
    assert_eq!(
        discord.send(&command).await.unwrap_err(),
        Silence::Unanswered
    );
    assert_eq!(
        respond(&discord, &command, json!({ "type": 5 })).await,
        Some(10062)
    );
}

#[tokio::test]
async fn only_the_first_follow_up_keeps_the_defers_visibility() {
    let discord = stand_in().await;
    let command = go(&discord, &[("uses", "1")]).unwrap();
    let bot = async {
        respond(&discord, &command, json!({ "type": 5 })).await;
        for _ in 0..2 {
            post(
                &discord,
                &format!("/webhooks/1/token-{}", command.id),
                json!({ "content": "a", "flags": 64 }),
            )
            .await;
        }
    };
    let (first, ()) = tokio::join!(discord.send(&command), bot);
    let reply = |public| Audience::Reply {
        member: "kyle".into(),
        public,
    };
    assert_eq!(first.unwrap().audience, reply(true));
    assert_eq!(
        discord
            .take_shown()
            .iter()
            .filter(|shown| shown.audience == reply(false))
            .count(),
        1
    );
}

#[tokio::test]
async fn an_enforced_nonce_drops_a_repeat() {
    let discord = stand_in().await;
    for (enforced, shown) in [(true, 1), (true, 0), (false, 1)] {
        assert_eq!(
            say(
                &discord,
                log(),
                json!({ "content": "a", "nonce": "n", "enforce_nonce": enforced })
            )
            .await,
            None
        );
        assert_eq!(discord.take_shown().len(), shown);
    }
}

#[tokio::test]
async fn a_place_that_cannot_be_reached_has_its_code_and_is_no_violation() {
    let discord = stand_in().await;
    for (change, channel, code) in [
        (
            Change::Dms {
                member: "kyle".into(),
                open: false,
            },
            dm("kyle"),
            50007,
        ),
        (
            Change::Leave {
                member: "watts".into(),
            },
            dm("watts"),
            50278,
        ),
        (Change::Kick, log(), 50001),
        (Change::DeleteChannel("#storytellers".into()), log(), 10003),
    ] {
        assert_ne!(
            say(&discord, channel, json!({ "content": "a" })).await,
            Some(code)
        );
        discord.change(FIRST_SERVER, &change).unwrap();
        assert_eq!(
            say(&discord, channel, json!({ "content": "a" })).await,
            Some(code)
        );
    }
    assert_eq!(discord.take_violations(), [""; 0]);
}

#[tokio::test]
async fn a_member_presses_only_what_they_can_see() {
    let discord = stand_in().await;
    say(&discord, log(), buttons(&["Approve", "Appeal"])).await;
    say(&discord, dm("kyle"), buttons(&["Stop"])).await;
    let pressed = |actor, label| {
        discord
            .press(actor, label)
            .ok()
            .map(|press| press.json["data"]["custom_id"].clone())
    };
    assert_eq!(pressed(ST, "appr"), Some(json!("Approve")));
    assert_eq!(
        [
            pressed(ST, "app"),
            pressed(ST, "Stop"),
            pressed(KYLE, "Approve")
        ],
        [None, None, None]
    );
    let in_dm = discord.press(KYLE, "Stop").unwrap().json;
    assert!(in_dm["guild_id"].is_null() && in_dm["member"].is_null());
}

#[tokio::test]
async fn a_button_that_an_update_removed_is_pressed_only_when_no_other_has_its_label() {
    let discord = stand_in().await;
    for _ in 0..2 {
        say(&discord, log(), buttons(&["Approve"])).await;
    }
    let mut pressed = Vec::new();
    for _ in 0..3 {
        let press = discord.press(ST, "Approve").unwrap();
        let update = json!({ "type": 7, "data": { "content": "Approved", "components": [] } });
        assert!(
            tokio::join!(discord.send(&press), respond(&discord, &press, update))
                .0
                .is_ok()
        );
        pressed.push(press.origin.message);
    }
    assert!(pressed[0] > pressed[1] && pressed[2] == pressed[0]);
}
