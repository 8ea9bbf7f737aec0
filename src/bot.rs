//! Putting the bot together, and stopping it. A live bot and the sandbox's differ only in what they pass to `start`.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serenity::all::{ClientBuilder, GatewayIntents, HttpBuilder, HttpError, ShardManager};
use tokio::sync::{mpsc, watch};
use tokio::task::{JoinHandle, JoinSet};

use crate::config::Config;
use crate::discord::courier::Courier;
use crate::discord::gateway::{Gateway, PERMISSIONS};
use crate::discord::{Activity, Host, Throttle, commands};
use crate::referee::Referee;
pub use crate::referee::clock::Clock;
pub use crate::referee::dice::DiceCup;
use crate::store;
use crate::store::outbox::Lane;
use crate::store::{OpenError, Store, Stored};

const HTTP_TIMEOUT: Duration = Duration::from_secs(20);
/// How long a stop waits for each kind of work in hand.
const GRACE: Duration = Duration::from_secs(5);
/// How long new mail waits for the replies in hand, so that it does not slow them.
const HEAD_START: Duration = Duration::from_millis(20);
const DM_PACE: Duration = Duration::from_millis(250);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "There is no token: make a bot at https://discord.com/developers/applications and set DISCORD_TOKEN to its \
         token, or try `catspaw demo`, which needs none."
    )]
    NoToken,
    #[error(
        "Discord rejected the token: reset it under Bot at https://discord.com/developers/applications, and set \
         DISCORD_TOKEN to the new one."
    )]
    Rejected,
    #[error("Discord could not be reached, or refused the bot: {0}.")]
    Discord(String),
    #[error(transparent)]
    Store(#[from] OpenError),
}

impl From<serenity::Error> for StartError {
    fn from(error: serenity::Error) -> Self {
        match &error {
            serenity::Error::Http(http)
                if http.status_code().is_some_and(|status| status == 401) =>
            {
                Self::Rejected
            }
            serenity::Error::Http(HttpError::InvalidHeader(_)) => Self::Rejected,
            serenity::Error::Gateway(serenity::all::GatewayError::InvalidAuthentication) => {
                Self::Rejected
            }
            _ => Self::Discord(error.to_string().trim_end_matches('.').replace('\n', " ")),
        }
    }
}

pub struct Bot {
    host: Arc<Host>,
    shards: Arc<ShardManager>,
    cache: Arc<serenity::all::Cache>,
    connection: JoinHandle<serenity::Result<()>>,
    ready: watch::Receiver<bool>,
    chores: JoinSet<()>,
}

/// A bot for the sandbox. Nothing that a host can set leads here, so a live bot's clock and dice are always real.
pub struct Rehearsal {
    pub api: String,
    pub database: PathBuf,
    pub clock: Clock,
    pub dice: DiceCup,
}

/// Returns once the bot is connected. Its timers and its outbox move when `settle` is called.
pub async fn rehearse(
    Rehearsal {
        api,
        database,
        clock,
        dice,
    }: Rehearsal,
) -> Result<Bot, StartError> {
    let mut bot = Bot::start("rehearsal", Some(&api), &database, Some((clock, dice))).await?;
    tokio::select! {
        _ = bot.ready.wait_for(|ready| *ready) => {}
        _ = &mut bot.connection => return Err(StartError::Discord("the gateway closed".into())),
    }
    Ok(bot)
}

pub async fn last_entry_time(database: &Path) -> Option<jiff::Timestamp> {
    store::last_entry_time(database)
        .await
        .map(|time| time.timestamp())
}

/// Runs until `stop` comes, or until Discord will have the bot no more.
pub async fn run(config: Config, stop: impl Future<Output = ()>) -> Result<(), StartError> {
    let token = config.token.as_deref().ok_or(StartError::NoToken)?;
    let mut stop = std::pin::pin!(stop);
    let mut bot = tokio::select! {
        started = Bot::start(token, config.discord_api.as_deref(), &config.database, None) => started?,
        () = &mut stop => return Ok(()),
    };
    let (referee, courier) = (bot.host.referee.clone(), bot.host.courier.clone());
    bot.every(Duration::from_secs(5), move || {
        let referee = referee.clone();
        async move { referee.keep_time().await }
    });
    bot.every(Duration::from_secs(60), move || {
        let courier = courier.clone();
        async move { courier.sweep().await }
    });
    let (referee, config, ready) = (
        bot.host.referee.clone(),
        Arc::new(config),
        bot.ready.clone(),
    );
    bot.every(Duration::from_secs(3_600), move || {
        housekeeping(referee.clone(), config.clone(), ready.clone())
    });

    let ended = tokio::select! {
        () = stop => Ok(()),
        ended = &mut bot.connection => ended.unwrap_or(Ok(())).map_err(StartError::from),
    };
    tracing::info!("stopping");
    bot.stop().await;
    ended
}

async fn housekeeping(
    referee: Arc<Referee>,
    config: Arc<Config>,
    mut ready: watch::Receiver<bool>,
) -> Stored {
    if config.daily_backups > 0 {
        let today = referee.clock.time().date(&jiff::tz::TimeZone::UTC);
        if let Err(error) = store::backup::daily(
            &config.database,
            &config.backup_folder(),
            today,
            config.daily_backups,
        )
        .await
        {
            tracing::error!("the daily backup failed: {error}");
        }
    }
    // Nothing is erased until Discord has listed the servers: one may have taken the bot back while it was down.
    if ready.wait_for(|ready| *ready).await.is_err() {
        return Ok(());
    }
    referee.tidy().await
}

impl Bot {
    async fn start(
        token: &str,
        api: Option<&str>,
        database: &Path,
        staged: Option<(Clock, DiceCup)>,
    ) -> Result<Self, StartError> {
        let store = Store::open(database).await?;
        let web = reqwest::Client::builder().timeout(HTTP_TIMEOUT);
        let web = if api.is_some() { web.no_proxy() } else { web }
            .build()
            .map_err(serenity::Error::from)?;
        let mut http = HttpBuilder::new(token).client(web.clone());
        if let Some(api) = api {
            // serenity ignores a proxy, and sends the token to Discord itself, unless its limiter is off.
            http = http
                .proxy(api.trim_end_matches('/'))
                .ratelimiter_disabled(true);
        }
        let http = http.build();
        let application = http.get_current_application_info().await?.id;
        http.set_application_id(application);
        serenity::all::Command::set_global_commands(&http, commands::definitions()).await?;
        let gateway_url = http.get_gateway().await?.url;
        let wanted = format!(
            "scope=bot+applications.commands&permissions={}",
            PERMISSIONS.bits()
        );
        tracing::info!(
            "invite the bot with https://discord.com/oauth2/authorize?client_id={application}&{wanted}"
        );

        let is_live = staged.is_none();
        let (clock, dice) = staged.unwrap_or_default();
        let (bell, mut rung) = mpsc::unbounded_channel();
        let referee = Arc::new(Referee::new(store, clock, dice, commands::manual(), bell));
        let (announce, ready) = watch::channel(false);
        let (gateway, install) = Gateway::new(announce);
        let mut caching = serenity::cache::Settings::default();
        caching.cache_users = false;
        let mut client = ClientBuilder::new_with_http(http, GatewayIntents::GUILDS)
            .cache_settings(caching)
            .framework(gateway)
            .await?;
        // serenity falls back to Discord's own gateway if its second asking fails.
        *client.ws_url.lock().await = gateway_url;

        let courier = Courier::new(
            referee.clone(),
            client.http.clone(),
            client.cache.clone(),
            if is_live { DM_PACE } else { Duration::ZERO },
        );
        let host = Arc::new(Host {
            referee,
            courier: courier.clone(),
            throttle: Throttle::new(is_live),
            handlers: Activity::default(),
            web,
        });
        install.get_or_init(|| host.clone());
        let mut chores = JoinSet::new();
        let answering = host.clone();
        chores.spawn(async move {
            let mut lanes = Vec::new();
            while rung.recv_many(&mut lanes, usize::MAX).await > 0 {
                tokio::time::timeout(HEAD_START, answering.handlers.idle())
                    .await
                    .ok();
                lanes.drain(..).for_each(|lane| courier.wake(lane));
            }
        });
        let (shards, cache) = (client.shard_manager.clone(), client.cache.clone());
        let connection = tokio::spawn(async move { client.start_autosharded().await });
        Ok(Self {
            host,
            shards,
            cache,
            connection,
            ready,
            chores,
        })
    }

    /// Does a chore now and after each pause. Neither a fault nor a panic ends the round.
    fn every<Chore: Future<Output = Stored> + Send + 'static>(
        &mut self,
        pause: Duration,
        chore: impl Fn() -> Chore + Send + 'static,
    ) {
        self.chores.spawn(async move {
            loop {
                if let Ok(Err(fault)) = tokio::spawn(chore()).await {
                    tracing::error!("a chore failed, and will be tried again: {fault}");
                }
                tokio::time::sleep(pause).await;
            }
        });
    }

    /// Returns when no handler is running, all that is due has happened, and all that can be sent has been.
    pub async fn settle(&self) {
        let Host {
            referee,
            courier,
            handlers,
            ..
        } = &*self.host;
        let settling = async {
            handlers.idle().await;
            referee.live_through(referee.clock.time()).await?;
            referee.erase_abandoned().await?;
            for server in self.cache.guilds() {
                if let Some(chronicle) = referee.chronicle_of(server.get()).await? {
                    courier.open_log(chronicle, server.get()).await?;
                    courier.wake(Lane::Log(chronicle));
                }
            }
            courier.sweep().await?;
            courier.busy.idle().await;
            Stored::Ok(())
        };
        settling
            .await
            .unwrap_or_else(|fault| tracing::error!("the bot could not settle: {fault}"));
    }

    pub async fn stop(mut self) {
        tokio::time::timeout(GRACE, self.shards.shutdown_all())
            .await
            .ok();
        self.connection.abort();
        tokio::time::timeout(GRACE, self.host.handlers.idle())
            .await
            .ok();
        self.chores.shutdown().await;
        tokio::time::timeout(GRACE, self.host.courier.stop())
            .await
            .ok();
        tokio::time::timeout(GRACE, self.host.referee.store.close())
            .await
            .ok();
    }
}
