//! What a host meets: starting, stopping, mistakes and logs.

use std::process::Command;

use super::games::{ALLIES, GROW};
use super::harness::{Bot, LOG, PROGRAM, TOKEN, Venue, until};
use super::weather::{Fault, Weather};

/// Runs a command that must fail with one plain sentence, and gives the sentence.
pub async fn complaint(command: &mut Command) -> String {
    let (status, said) = Bot::spawn(command).exit().await;
    assert_eq!(status.code(), Some(1), "{said}");
    assert!(
        said.lines().count() == 1 && said.ends_with(".\n") && !said.contains(". "),
        "{said}"
    );
    assert!(!said.contains(TOKEN) && !said.contains('{'), "{said}");
    said
}

#[tokio::test]
async fn one_players_use_sends_a_dm_to_another_whose_watch_it_tripped() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    for field in ["Manipulation", "Persuasion", "Socialize"] {
        venue
            .play(&format!(
                "st> /st set character:Watts field:{field} value:5"
            ))
            .await;
    }
    venue
        .play("st> /chronicle rule name:refresh value:manual")
        .await;
    // A live bot's dice are real.
    until("a Watch to succeed", async || {
        venue.play("st> /st refresh").await;
        let watch = venue
            .say(r#"watts> /watch type:Media action:"Plant a small story""#)
            .await;
        watch.title.to_lowercase().contains("success").then_some(())
    })
    .await;

    let reply = venue
        .say(r#"kyle> /allies use type:Media action:"Plant a small story" details:"A gas leak""#)
        .await;
    assert!(
        reply.text.contains("6 of 8 left") && !reply.text.contains("Watts"),
        "{reply:?}"
    );
    let report = venue.wait_for("watts", "Watch report").await;
    assert!(
        report.text.contains("Kyle tried “Plant a small story”"),
        "{report:?}"
    );
    assert!(
        venue
            .wait_for(LOG, "A gas leak")
            .await
            .text
            .contains("Told: Watts")
    );
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn with_no_token_it_says_how_to_get_one_and_makes_no_database() {
    let venue = Venue::new().await;
    for said in [
        complaint(venue.command(PROGRAM).env_remove("DISCORD_TOKEN")).await,
        complaint(venue.command(PROGRAM).arg("run").env("DISCORD_TOKEN", " ")).await,
    ] {
        assert!(
            said.contains("DISCORD_TOKEN") && said.contains("catspaw demo"),
            "{said}"
        );
    }
    assert!(!venue.database.exists());
}

#[tokio::test]
async fn a_rejected_token_is_told_apart_from_an_outage() {
    let (venue, weather) = Weather::venue().await;
    weather.forecast("/api/", [Fault::Refuse(401, 0), Fault::BadGateway]);
    assert!(
        complaint(&mut venue.command(PROGRAM))
            .await
            .starts_with("Discord rejected the token")
    );
    assert!(
        complaint(&mut venue.command(PROGRAM))
            .await
            .starts_with("Discord could not be reached")
    );
    let broken = complaint(
        venue
            .command(PROGRAM)
            .env("DISCORD_TOKEN", "pasted\nin two lines"),
    )
    .await;
    assert!(broken.starts_with("Discord rejected the token"), "{broken}");
}

#[tokio::test]
async fn a_mistyped_setting_is_named() {
    let venue = Venue::new().await;
    for (settings, words) in [
        (
            "\ndatabse = 'x.db'".to_owned(),
            "line 2: unknown field `databse`",
        ),
        (
            "daily_backups = 'seven'".to_owned(),
            "config.toml has a mistake on line 1",
        ),
        (
            format!("token = {TOKEN}"),
            "config.toml has a mistake on line 1",
        ),
    ] {
        std::fs::write(venue.folder.path().join("config.toml"), settings).unwrap();
        let said = complaint(&mut venue.command(PROGRAM)).await;
        assert!(said.contains(words), "{said}");
    }
    std::fs::remove_file(venue.folder.path().join("config.toml")).unwrap();
    let said = complaint(venue.command(PROGRAM).args(["--config", "absent.toml"])).await;
    assert!(said.starts_with("absent.toml could not be read"), "{said}");
    let said = complaint(
        venue
            .command(PROGRAM)
            .env("CATSPAW_DATABASE", "absent/game.db"),
    )
    .await;
    assert!(
        said.starts_with("absent/game.db could not be used"),
        "{said}"
    );
    let bare = venue.discord.api().replace("http://", "");
    assert!(
        complaint(venue.command(PROGRAM).env("CATSPAW_DISCORD_API", bare))
            .await
            .contains("base URL")
    );
}

#[tokio::test]
async fn it_knows_its_version() {
    let (status, said) = Bot::spawn(Venue::new().await.command(PROGRAM).arg("--version"))
        .exit()
        .await;
    assert_eq!(
        (status.code(), said.trim()),
        (Some(0), concat!("catspaw ", env!("CARGO_PKG_VERSION")))
    );
}

#[tokio::test]
async fn the_invite_link_asks_only_for_what_the_log_and_set_up_need() {
    let (_, log) = Venue::new().await.start().await.stop("TERM").await;
    let link = log
        .split_whitespace()
        .find(|word| word.starts_with("https://discord.com/oauth2/authorize?"));
    let link = reqwest::Url::parse(link.unwrap_or_else(|| panic!("{log}"))).unwrap();
    let asked = |name| {
        link.query_pairs()
            .find(|(key, _)| key == name)
            .unwrap()
            .1
            .into_owned()
    };
    // View Channel, Send Messages, Embed Links and Attach Files.
    let for_the_log: u64 = 1 << 10 | 1 << 11 | 1 << 14 | 1 << 15;
    // Manage Channels, Read Message History, View Server Insights, Manage Roles and Pin Messages.
    let for_set_up: u64 = 1 << 4 | 1 << 16 | 1 << 19 | 1 << 28 | 1 << 51;
    assert_eq!(asked("permissions"), (for_the_log | for_set_up).to_string());
    assert_eq!(asked("scope"), "bot applications.commands");
    assert!(asked("client_id").parse::<u64>().is_ok());
}

#[tokio::test]
async fn sigint_and_sigterm_stop_it_cleanly_and_the_database_is_then_one_file() {
    let venue = Venue::new().await;
    for (signal, lines) in [("INT", ALLIES), ("TERM", GROW)] {
        let bot = venue.start().await;
        venue.play(lines).await;
        let (status, log) = bot.stop(signal).await;
        assert!(
            status.success() && !log.contains("ERROR") && !log.contains("panicked"),
            "{status}: {log}"
        );
        assert!(!venue.database.with_extension("db-wal").exists());
    }
    let _bot = venue.start().await;
    assert_eq!(venue.uses_left("kyle").await, 7);
    venue.assert_log_is_the_journal().await;
}

#[tokio::test]
async fn a_signal_stops_a_bot_that_is_still_waiting_for_discord() {
    let (venue, weather) = Weather::venue().await;
    weather.forecast("/api/", [Fault::Hang]);
    let bot = Bot::spawn(&mut venue.command(PROGRAM));
    weather.passed().await;
    assert!(bot.stop("TERM").await.0.success());
}

#[tokio::test]
async fn a_second_bot_on_the_same_file_refuses_to_start_and_the_first_plays_on() {
    let venue = Venue::new().await;
    let _first = venue.start().await;
    std::os::unix::fs::symlink(&venue.database, venue.folder.path().join("alias.db")).unwrap();
    for name in ["game.db", "alias.db"] {
        let said = complaint(venue.command(PROGRAM).env("CATSPAW_DATABASE", name)).await;
        assert!(
            said.starts_with(&format!("Another Catspaw is already using {name}")),
            "{said}"
        );
    }
    venue.play(ALLIES).await;
}

#[tokio::test]
async fn the_log_holds_no_token_and_no_secret_even_when_things_go_wrong() {
    let (venue, weather) = Weather::venue().await;
    let bot = venue.start().await;
    venue.play(ALLIES).await;
    venue.drain().await;
    weather.forecast(
        "/channels/",
        [Fault::Refuse(500, 0), Fault::Refuse(400, 50035)],
    );
    let action = r#"kyle> /allies use type:Media action:"Plant a small story""#;
    venue
        .play(&format!("{action} details:Warehouse secret:true"))
        .await;
    weather.passed().await;

    weather.forecast("/callback", [Fault::Refuse(404, 10062)]);
    assert!(
        venue
            .discord
            .send(&venue.prepare("watts> /allies attack type:Media target:Kyle"))
            .await
            .is_err()
    );
    venue
        .alter(r#"UPDATE notices SET facts = NULL, words = '"Warehouse"'"#)
        .await;
    assert_eq!(
        venue.say("kyle> /inbox").await.title,
        "Something went wrong"
    );

    let log = bot.stop("TERM").await.1.to_lowercase();
    for trouble in [
        "will be sent again",
        "refused for good",
        "a reply could not be sent",
        "a command failed",
    ] {
        assert!(log.contains(trouble), "{trouble}: {log}");
    }
    // An interaction's token starts with `token-`.
    for secret in [
        TOKEN,
        "token-",
        "kyle",
        "watts",
        "media",
        "small story",
        "warehouse",
        "attack",
    ] {
        assert!(!log.contains(secret), "{secret}: {log}");
    }
}

#[tokio::test]
async fn only_the_certificates_that_ssl_cert_file_names_are_trusted() {
    let mut venue = Venue::new().await;
    venue.use_tls().await;
    let stranger = rcgen::generate_simple_self_signed(["discord.com".to_owned()]).unwrap();
    std::fs::write(venue.folder.path().join("other.pem"), stranger.cert.pem()).unwrap();
    std::fs::write(venue.folder.path().join("notes.txt"), "Not a certificate").unwrap();
    for (file, words) in [
        ("other.pem", "invalid peer certificate"),
        ("notes.txt", "holds no certificate"),
        ("absent.pem", "could not be read"),
    ] {
        let said = complaint(venue.command(PROGRAM).env("SSL_CERT_FILE", file)).await;
        assert!(said.contains(words), "{said}");
    }
}
