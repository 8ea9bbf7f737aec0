//! A bot in a process of its own, and the stand-in that it talks to.

use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::middleware::map_request;
use sqlx::SqlitePool;

use crate::bare;
use crate::games::Game;
use crate::script::{self, Act, Line};
use crate::stand_in::{Actor, Content, FIRST_SERVER, Interaction, Shown, StandIn};

pub struct Live {
    pub discord: StandIn,
    pub database: SqlitePool,
    process: Child,
    deferred: Arc<AtomicUsize>,
    game: Game,
}

impl Live {
    pub async fn catspaw(game: Game) -> Self {
        // A daily backup would be copying the database while the first commands are timed.
        std::fs::write(game.folder().join("config.toml"), "daily_backups = 0").unwrap();
        let mut bot = Command::new(env!("CARGO_BIN_EXE_catspaw"));
        bot.current_dir(game.folder());
        bot.env("DISCORD_TOKEN", "bench").env("CATSPAW_DATABASE", game.database()).env("RUST_LOG", "off,catspaw=warn");
        Self::start(game, |api| bot.env("CATSPAW_DISCORD_API", api).stdin(Stdio::null()).spawn()).await
    }

    pub async fn bare() -> Self {
        let (game, mut bot) = (Game::blank(), Command::new(std::env::current_exe().unwrap()));
        let database = game.database();
        Self::start(game, |api| bot.args([bare::FLAG, api]).arg(database).spawn()).await
    }

    async fn start(game: Game, spawn: impl FnOnce(&str) -> std::io::Result<Child>) -> Self {
        let deferred = Arc::<AtomicUsize>::default();
        let counter = deferred.clone();
        // The bot edits a reply only to fill in one that it deferred.
        let count = map_request(move |request: Request| {
            counter.fetch_add(request.uri().path().ends_with("original").into(), Ordering::Relaxed);
            std::future::ready(request)
        });
        let discord = StandIn::start(|routes| routes.layer(count)).await.unwrap();
        game.servers.iter().for_each(|server| discord.open_server(server));
        let process = spawn(&discord.api()).unwrap();
        let live = Self { discord, database: game.connect(), process, deferred, game };
        live.discord.catch_up().await.unwrap();
        live
    }

    /// The interaction for a line of the sandbox's script language.
    pub fn interaction(&self, server: &str, line: &str) -> Interaction {
        let Line::Act { member, act } = script::parse(line).unwrap() else { panic!("no member does this: {line}") };
        let actor = Actor { member: &member, server: Some(server) };
        let interaction = match act {
            Act::Command(typed) => self.discord.command(actor, &typed.invocation, self.game.folder()),
            Act::Suggest(typed) => self.discord.autocomplete(actor, &typed.invocation),
            Act::Press(label) => self.discord.press(actor, &label),
            Act::Fill(answers) => self.discord.fill(&member, &answers),
        };
        interaction.unwrap_or_else(|why| panic!("{line}: {why}"))
    }

    /// The words of the answer, and the time from the gateway's event to the answer's arrival.
    pub async fn send(&self, line: &str) -> (String, Duration) {
        let interaction = self.interaction(FIRST_SERVER, line);
        let sent = Instant::now();
        let shown = self.discord.send(&interaction).await.unwrap_or_else(|why| panic!("{line}: {why}"));
        let (took, words) = (sent.elapsed(), words(&shown));
        assert!(!words.is_empty() && !is_refusal(&words), "{line}: {words}");
        (words, took)
    }

    /// Waits until the outbox is empty, and returns all that was shown since the last call.
    pub async fn settle(&self) -> Vec<Shown> {
        let waiting = || sqlx::query_scalar::<_, u8>("SELECT EXISTS (SELECT 1 FROM outbox)").fetch_one(&self.database);
        let began = Instant::now();
        loop {
            tokio::time::sleep(Duration::from_millis(2)).await;
            if waiting().await.unwrap() == 0 {
                break;
            }
            assert!(began.elapsed() < Duration::from_secs(120), "the outbox is stuck");
        }
        assert_eq!(self.discord.take_violations(), [""; 0]);
        self.discord.take_shown()
    }

    pub fn deferred(&self) -> usize {
        self.deferred.load(Ordering::Relaxed)
    }

    /// A figure from Linux's account of the process, in MiB.
    pub fn memory(&self, name: &str) -> Option<f64> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.process.id())).ok()?;
        let figure = status.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(':')?.strip_suffix("kB"))?;
        Some(figure.trim().parse::<f64>().ok()? / 1024.0)
    }
}

impl Drop for Live {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
    }
}

/// A message's begin with its title.
pub fn words(shown: &Shown) -> String {
    let lines: Vec<&str> = match &shown.content {
        Content::Message(body) => body.embeds.iter().flat_map(|it| it.texts()).chain([&*body.content]).collect(),
        Content::Suggestions(choices) => choices.iter().map(|choice| &*choice.name).collect(),
        Content::Form(form) => vec![&form.title],
    };
    lines.join("\n")
}

/// A refusal is quick, so timing one by mistake would flatter the bot.
pub fn is_refusal(words: &str) -> bool {
    ["Not done", "Already done", "Something went wrong"].iter().any(|title| words.starts_with(title))
}
