//! A bot in a process of its own, and timed exchanges with it.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use axum::extract::Request;
use axum::middleware::map_request;
use sqlx::SqlitePool;

use crate::bare;
use crate::games::Game;
use crate::harness::{Bot, Seen, Venue, invocation};
use crate::stand_in::{Actor, FIRST_SERVER, Interaction, Rate, Shown};

/// Longer than an idle thread of the bot's lives.
const REST: Duration = Duration::from_secs(15);

pub struct Live {
    bot: Bot,
    pub venue: Venue,
    pub database: SqlitePool,
    deferred: Arc<AtomicUsize>,
    game: Game,
}

impl Live {
    pub async fn catspaw(game: Game) -> Self {
        Self::start(game, async |venue| {
            // A daily backup would be copying the database while the first commands are timed.
            std::fs::write(venue.folder.path().join("config.toml"), "daily_backups = 0").unwrap();
            venue.start().await
        })
        .await
    }

    pub async fn restarted(mut self) -> Self {
        self.bot.process.kill().unwrap();
        self.bot.process.wait().unwrap();
        Self::catspaw(self.game).await
    }

    /// The same by TLS, with Discord's rate limits and the bot's own pacing.
    pub async fn direct(game: Game) -> Self {
        Self::start(game, async |venue| {
            venue.use_tls().await;
            venue.discord.limit_rates(Rate::CHANNEL);
            std::fs::write(venue.folder.path().join("config.toml"), "daily_backups = 0").unwrap();
            venue.start().await
        })
        .await
    }

    pub async fn bare() -> Self {
        let program = std::env::current_exe().unwrap().display().to_string();
        Self::start(Game::blank(), async |venue| {
            venue
                .start_with(venue.command(&program).arg(bare::FLAG))
                .await
        })
        .await
    }

    async fn start(game: Game, spawn: impl AsyncFnOnce(&mut Venue) -> Bot) -> Self {
        let deferred = Arc::<AtomicUsize>::default();
        let counter = deferred.clone();
        // The bot edits a reply only to fill in one that it deferred.
        let count = map_request(move |request: Request| {
            counter.fetch_add(
                request.uri().path().ends_with("original").into(),
                Ordering::Relaxed,
            );
            std::future::ready(request)
        });
        let mut venue = Venue::wrapped(|routes| routes.layer(count)).await;
        venue.database = game.database();
        game.servers
            .iter()
            .for_each(|server| venue.discord.open_server(server));
        Self {
            bot: spawn(&mut venue).await,
            venue,
            database: game.connect(),
            deferred,
            game,
        }
    }

    fn prepare(&self, line: &str) -> Interaction {
        let Some((member, typed)) = line.split_once("> suggest ") else {
            return self.venue.prepare(line);
        };
        self.venue
            .discord
            .autocomplete(
                Actor {
                    member,
                    server: Some(FIRST_SERVER),
                },
                &invocation(typed),
            )
            .unwrap()
    }

    /// The answer to a line of script, and the time from the gateway's event to that answer's arrival.
    pub async fn send(&self, line: &str) -> (Seen, Duration) {
        let (interaction, sent) = (self.prepare(line), Instant::now());
        let shown = self
            .venue
            .discord
            .send(&interaction)
            .await
            .unwrap_or_else(|why| panic!("{line}: {why}"));
        let (took, seen) = (sent.elapsed(), Seen::from(shown));
        // A refusal is quick, so timing one by mistake would flatter the bot.
        assert!(
            seen.is_done() && !seen.text.is_empty(),
            "{line}: {}",
            seen.text
        );
        (seen, took)
    }

    /// Waits until the outbox is empty, and returns all that was shown since the last call.
    pub async fn settle(&self) -> Vec<Shown> {
        let waiting = || {
            sqlx::query_scalar::<_, u8>("SELECT EXISTS (SELECT 1 FROM outbox)")
                .fetch_one(&self.database)
        };
        let began = Instant::now();
        while waiting().await.unwrap() > 0 {
            assert!(
                began.elapsed() < Duration::from_secs(120),
                "the outbox is stuck"
            );
            tokio::time::sleep(Duration::from_millis(2)).await;
        }
        assert_eq!(self.venue.discord.take_violations(), [""; 0]);
        self.venue.discord.take_shown()
    }

    pub fn deferred(&self) -> usize {
        self.deferred.load(Ordering::Relaxed)
    }

    /// The most memory that it has held.
    pub fn peak(&self) -> String {
        self.memory("VmHWM")
    }

    pub async fn rested(&self) -> String {
        tokio::time::sleep(REST).await;
        self.held()
    }

    /// The memory that it holds, and how much of that is the program's own pages.
    pub fn held(&self) -> String {
        format!(
            "{}, of which program {}",
            self.memory("VmRSS"),
            self.memory("RssFile")
        )
    }

    /// The bytes of its database that are in use.
    pub async fn stored(&self) -> u64 {
        let sql = "SELECT (page_count - freelist_count) * page_size
                   FROM pragma_page_count, pragma_freelist_count, pragma_page_size";
        sqlx::query_scalar(sql)
            .fetch_one(&self.database)
            .await
            .unwrap()
    }

    fn memory(&self, name: &str) -> String {
        self.kilobytes(name)
            .map_or("not measured: it needs Linux's /proc".into(), |kilobytes| {
                format!("{:.1} MiB", kilobytes / 1024.0)
            })
    }

    /// A figure from Linux's account of the process.
    fn kilobytes(&self, name: &str) -> Option<f64> {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", self.bot.process.id())).ok()?;
        let figure = status.lines().find_map(|line| {
            line.strip_prefix(name)?
                .strip_prefix(':')?
                .strip_suffix("kB")
        })?;
        figure.trim().parse().ok()
    }
}
