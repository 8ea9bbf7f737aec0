//! Staying connected to Discord's gateway.
//!
//! serenity's own client waits for a handshake for ever, logs in again every five seconds whatever
//! happens, and falls back to Discord's address when it is given another. So it is not used: each
//! of its shard runners is started, watched and replaced here.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::try_join_all;
use serenity::all::{
    BotGateway, Cache, ConnectionStage, GatewayError, GatewayIntents, Http, SessionStartLimit,
    Shard, ShardId, ShardInfo, ShardManager, ShardManagerOptions, ShardMessenger, ShardRunner,
    ShardRunnerInfo, ShardRunnerMessage, ShardRunnerOptions,
};
use serenity::framework::Framework;
use tokio::sync::OwnedMutexGuard;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tokio_util::sync::CancellationToken;

use crate::referee::lock;

const INTENTS: GatewayIntents = GatewayIntents::GUILDS;

/// How long the gateway has to accept a connection.
const HANDSHAKE: Duration = Duration::from_secs(10);
/// How long Discord has to say where the gateway is, before its last answer is used.
const ENQUIRY: Duration = Duration::from_secs(3);
/// How often a session is asked for a sign of life. Discord allows 120 messages a minute.
const PULSE: Duration = Duration::from_secs(5);
/// A session that leaves this many pulses unanswered is given up.
const MISSED_PULSES: u32 = 4;
const HEARTBEAT: &str = r#"{"op":1,"d":null}"#;

/// Discord allows one login in this time.
const SHORTEST_PAUSE: Duration = Duration::from_secs(5);
const LONGEST_PAUSE: Duration = Duration::from_secs(35);
/// A session that lasts this long ends the back-off.
const SETTLED: Duration = Duration::from_secs(120);
/// The logins that are never spent, since Discord resets the token of a bot that has none left.
const RESERVE: u64 = 10;

/// The registry of running shards, which serenity's runners and poise both need.
pub struct Shards {
    pub manager: Arc<ShardManager>,
    /// The manager would restart a shard that asks it to, but cannot while its address is locked.
    _parked: OwnedMutexGuard<String>,
}

impl Shards {
    pub async fn new(http: Arc<Http>, cache: Arc<Cache>) -> Self {
        let ws_url = Arc::<tokio::sync::Mutex<String>>::default();
        let parked = ws_url.clone().lock_owned().await;
        let (manager, _) = ShardManager::new(ShardManagerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: Arc::default(),
            shard_index: 0,
            shard_init: 0,
            shard_total: 0,
            ws_url,
            cache,
            http,
            intents: INTENTS,
            presence: None,
        });
        Self {
            manager,
            _parked: parked,
        }
    }
}

/// All that the shards share.
pub struct Connection {
    pub http: Arc<Http>,
    pub cache: Arc<Cache>,
    pub shards: Shards,
    pub events: Arc<dyn Framework>,
    /// Discord's latest word on where to connect, and on how many logins are left.
    pub gateway: Mutex<BotGateway>,
    pub stopping: CancellationToken,
}

/// Why a session is over.
enum Disconnection {
    Stopped,
    /// With the reason, for the log.
    Lost(&'static str),
    /// Discord will not have this bot.
    Refused(GatewayError),
}

impl Connection {
    /// Returns when the bot is stopped, or when Discord will have it no more.
    pub async fn run(self) -> Result<(), GatewayError> {
        let total = lock(&self.gateway).shards.max(1);
        let next_login = tokio::sync::Mutex::new(Instant::now());
        let shards = (0..total).map(|id| {
            self.keep_shard(
                ShardInfo {
                    id: ShardId(id),
                    total,
                },
                &next_login,
            )
        });
        try_join_all(shards).await?;
        Ok(())
    }

    async fn keep_shard(
        &self,
        info: ShardInfo,
        next_login: &tokio::sync::Mutex<Instant>,
    ) -> Result<(), GatewayError> {
        let shard = info.id.0;
        let mut pause = SHORTEST_PAUSE;
        let mut earliest = Instant::now();
        loop {
            let waiting = async {
                sleep_until(earliest).await;
                self.wait_to_log_in(next_login).await;
            };
            if self.stopping.run_until_cancelled(waiting).await.is_none() {
                return Ok(());
            }
            tracing::info!(shard, "connecting to Discord");
            let began = Instant::now();
            let reason = match self.session(info).await {
                Disconnection::Stopped => return Ok(()),
                Disconnection::Refused(error) => return Err(error),
                Disconnection::Lost(reason) => reason,
            };
            if began.elapsed() > SETTLED {
                pause = SHORTEST_PAUSE;
            }
            earliest = began + pause;
            pause = (pause * 2).min(LONGEST_PAUSE);
            let seconds = earliest.saturating_duration_since(Instant::now()).as_secs();
            tracing::warn!(
                shard,
                "lost the connection to Discord: {reason}; trying again in {seconds} s"
            );
            self.ask_for_gateway().await;
        }
    }

    async fn ask_for_gateway(&self) {
        let asking = timeout(ENQUIRY, self.http.get_bot_gateway());
        if let Some(Ok(Ok(gateway))) = self.stopping.run_until_cancelled(asking).await {
            *lock(&self.gateway) = gateway;
        }
    }

    /// Shards take turns. Discord counts the logins, so the rationing outlasts a restart.
    async fn wait_to_log_in(&self, next_login: &tokio::sync::Mutex<Instant>) {
        let mut next_login = next_login.lock().await;
        sleep_until(*next_login).await;
        let limit = lock(&self.gateway).session_start_limit.clone();
        let ration = ration(&limit);
        if !ration.is_zero() {
            tracing::warn!(
                "only {} of today's logins are left, so the next waits {} s",
                limit.remaining,
                ration.as_secs()
            );
            sleep(ration).await;
        }
        lock(&self.gateway).session_start_limit.remaining = limit.remaining.saturating_sub(1);
        *next_login = Instant::now() + SHORTEST_PAUSE;
    }

    /// One login. serenity resumes the session for as long as Discord lets it.
    async fn session(&self, info: ShardInfo) -> Disconnection {
        let url = Arc::new(lock(&self.gateway).url.clone().into());
        let connecting = timeout(
            HANDSHAKE,
            Shard::new(url, self.http.token(), info, INTENTS, None),
        );
        let shard = match self.stopping.run_until_cancelled(connecting).await {
            None => return Disconnection::Stopped,
            Some(Err(_)) => return Disconnection::Lost("the gateway did not answer"),
            Some(Ok(Err(_))) => return Disconnection::Lost("the gateway could not be reached"),
            Some(Ok(Ok(shard))) => shard,
        };
        let mut runner = ShardRunner::new(ShardRunnerOptions {
            data: Arc::default(),
            event_handlers: Vec::new(),
            raw_event_handlers: Vec::new(),
            framework: Some(self.events.clone()),
            manager: self.shards.manager.clone(),
            shard,
            cache: self.cache.clone(),
            http: self.http.clone(),
        });
        let messenger = ShardMessenger::new(&runner);
        let status = ShardRunnerInfo {
            latency: None,
            runner_tx: messenger.clone(),
            stage: ConnectionStage::Disconnected,
        };
        self.shards
            .manager
            .runners
            .lock()
            .await
            .insert(info.id, status);

        // A runner can spin without yielding. On a worker thread that could stop every timer,
        // including the pulse that ends the spin, so it has a thread of its own.
        let given_up = CancellationToken::new();
        let _give_up_on_return = given_up.clone().drop_guard();
        let runtime = tokio::runtime::Handle::current();
        let mut running = tokio::task::spawn_blocking(move || {
            runtime.block_on(given_up.run_until_cancelled(runner.run()))
        });
        tokio::select! {
            ended = &mut running => match ended {
                Ok(Some(Err(serenity::Error::Gateway(error)))) => Disconnection::Refused(error),
                _ => Disconnection::Lost("the session was ended, and cannot be resumed"),
            },
            () = self.until_silent(info.id, &messenger) => Disconnection::Lost("the gateway went silent"),
            () = self.stopping.cancelled() => {
                messenger.send_to_shard(ShardRunnerMessage::Shutdown(info.id, 1000));
                timeout(Duration::from_secs(1), running).await.ok();
                Disconnection::Stopped
            }
        }
    }

    /// Discord's own heartbeats are 41 seconds apart, which is too slow to notice by. Sending one
    /// also ends a runner that is spinning on a closed socket, as serenity's does after a 4003.
    async fn until_silent(&self, shard: ShardId, messenger: &ShardMessenger) {
        let mut missed = 0;
        sleep(PULSE).await;
        while missed < MISSED_PULSES {
            messenger.websocket_message(HEARTBEAT.into());
            sleep(PULSE).await;
            // A runner reports its latency whenever a heartbeat is acknowledged.
            let mut runners = self.shards.manager.runners.lock().await;
            let answered = runners.get_mut(&shard).is_some_and(|status| {
                status.latency.take().is_some() && status.stage == ConnectionStage::Connected
            });
            missed = if answered { 0 } else { missed + 1 };
        }
    }
}

/// How long a login must wait. Once half of the day's are gone, the rest are spread over what is
/// left of the day.
fn ration(limit: &SessionStartLimit) -> Duration {
    if limit.remaining >= limit.total / 2 {
        return Duration::ZERO;
    }
    let spare = limit.remaining.saturating_sub(RESERVE);
    Duration::from_millis(limit.reset_after / (spare + 1))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_whole_day_of_refused_logins_leaves_the_reserve() {
        let day = Duration::from_secs(86_400);
        let mut remaining = 1_000;
        let mut now = Duration::ZERO;
        while now < day {
            let limit = serde_json::json!({
                "total": 1_000, "remaining": remaining, "max_concurrency": 1,
                "reset_after": (day - now).as_millis() as u64,
            });
            now += ration(&serde_json::from_value(limit).unwrap());
            if now < day {
                remaining -= 1;
            }
            now += SHORTEST_PAUSE;
        }
        assert!((RESERVE..RESERVE + 30).contains(&remaining), "{remaining}");
    }
}
