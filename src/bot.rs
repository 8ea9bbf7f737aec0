//! Putting the bot together, and stopping it. A live bot and the sandbox's differ only in their
//! clock, their dice and their pace.

mod chores;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serenity::all::{ApplicationId, Cache, GatewayError, Http, HttpError};
use tokio::sync::{mpsc, watch};
use tokio::task::JoinHandle;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;

use crate::config::Config;
use crate::discord::api::{self, Api, ApiError};
use crate::discord::connection::{Connection, Shards};
use crate::discord::courier::{Courier, Pacing};
use crate::discord::gateway::{Admission, Gateway, PERMISSIONS};
use crate::discord::registry::Registry;
use crate::discord::{Host, Throttle, closed_tracker, commands};
use crate::referee::Referee;
pub use crate::referee::clock::Clock;
pub use crate::referee::dice::DiceCup;
use crate::store::host::Ownership;
use crate::store::outbox::Ticket;
use crate::store::{self, OpenError, Store, StoreError, Stored};

/// How long a stop waits for the work in hand, and then for the database. Docker kills a program
/// ten seconds after it asks it to stop.
const GRACE: Duration = Duration::from_secs(6);
const TIME_TO_CLOSE: Duration = Duration::from_secs(2);
/// How long new mail waits for the replies in hand, so that it does not slow them.
const HEAD_START: Duration = Duration::from_millis(20);

/// Why the bot did not start, or could not go on, in one sentence for the host.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(
        "There is no token: make a bot at https://discord.com/developers/applications and set \
         DISCORD_TOKEN to its token, or try `catspaw demo`, which needs none."
    )]
    NoToken,
    #[error(
        "Discord rejected the token: reset it under Bot at \
         https://discord.com/developers/applications, and set DISCORD_TOKEN to the new one."
    )]
    Rejected,
    #[error(
        "The token is of another application than the one that this database's chronicles \
         belong to: use that application's token, or run `catspaw adopt` to move them to this one."
    )]
    OtherApplication,
    #[error(
        "The token's bot is in none of the servers of this database's chronicles, so it may be of \
         another application: use the right token, or run `catspaw adopt` if this is it."
    )]
    NoKnownServer,
    #[error("Discord could not be reached, or refused the bot: {0}.")]
    Discord(String),
    #[error(transparent)]
    Api(#[from] ApiError),
    #[error(transparent)]
    Store(#[from] OpenError),
    #[error("The database could not be read: {0}.")]
    Database(StoreError),
    #[error(
        "The database was deleted, moved or replaced while the bot ran, so it has stopped. All that \
         it had confirmed is in {0}, and `catspaw restore {0}` puts that back."
    )]
    Rescued(PathBuf),
    #[error(
        "The database was written over while the bot ran, so it has stopped. To go back to a \
         backup, use `catspaw restore FILE` while the bot is stopped."
    )]
    Overwritten,
}

impl From<serenity::Error> for StartError {
    fn from(error: serenity::Error) -> Self {
        use serenity::Error::{Gateway, Http};
        match &error {
            Http(http) if http.status_code().is_some_and(|status| status == 401) => Self::Rejected,
            Http(HttpError::InvalidHeader(_)) | Gateway(GatewayError::InvalidAuthentication) => {
                Self::Rejected
            }
            // reqwest's own words do not say whether it was the proxy, a name or a certificate.
            Http(HttpError::Request(request)) => Self::Discord(first_cause(request)),
            _ => Self::Discord(first_cause(&error)),
        }
    }
}

fn first_cause(mut error: &dyn std::error::Error) -> String {
    while let Some(cause) = error.source() {
        error = cause;
    }
    error.to_string().trim_end_matches('.').replace('\n', " ")
}

/// A running bot.
pub struct Bot {
    host: Arc<Host>,
    http: Arc<Http>,
    cache: Arc<Cache>,
    connection: JoinHandle<Result<(), GatewayError>>,
    admission: watch::Receiver<Admission>,
    /// Nothing shows that the token is the database's own, until Discord lists the bot's servers.
    is_unproven: bool,
    chores: TaskTracker,
    stopping: CancellationToken,
}

/// A bot for the sandbox. Nothing that a host can set leads here, so a live bot's clock and dice
/// are always real.
pub struct Rehearsal {
    pub api: String,
    pub database: PathBuf,
    pub clock: Clock,
    pub dice: DiceCup,
}

/// What a bot is made from.
struct Parts {
    api: Api,
    application: ApplicationId,
    store: Store,
    clock: Clock,
    dice: DiceCup,
    pacing: Pacing,
    is_unproven: bool,
}

/// Returns once the bot is connected. Its timers and its outbox move when `settle` is called.
pub async fn rehearse(rehearsal: Rehearsal) -> Result<Bot, StartError> {
    let store = Store::open(&rehearsal.database).await?;
    let api = Api::new("rehearsal", Some(&rehearsal.api))?;
    let mut bot = Bot::start(Parts {
        application: api.application().await?,
        api,
        store,
        clock: rehearsal.clock,
        dice: rehearsal.dice,
        pacing: Pacing::Rehearsal,
        is_unproven: false,
    })
    .await?;
    bot.admitted().await?;
    bot.host.courier.start();
    Ok(bot)
}

/// When the newest entry in a database was made.
pub async fn last_entry_time(database: &Path) -> Option<jiff::Timestamp> {
    Some(store::last_entry_time(database).await?.timestamp())
}

/// Runs until `stop` comes, or until Discord will have the bot no more.
pub async fn run(config: Config, stop: impl Future<Output = ()>) -> Result<(), StartError> {
    let mut stop = std::pin::pin!(stop);
    let starting = async { Bot::start(live_parts(&config).await?).await };
    let mut bot = tokio::select! {
        started = starting => started?,
        () = &mut stop => return Ok(()),
    };
    let ended = tokio::select! {
        () = stop => Ok(()),
        ended = bot.serve(config) => ended,
    };
    tracing::info!("stopping");
    bot.stop().await.and(ended)
}

async fn live_parts(config: &Config) -> Result<Parts, StartError> {
    let token = config.token.as_deref().ok_or(StartError::NoToken)?;
    let api = Api::new(token, config.discord_api.as_deref())?;
    let store = Store::open_hosted(&config.database, &config.backup_folder()).await?;
    let application = api.application().await?;
    let is_unproven = !claim(&store, application, &config.database).await?;
    let pacing = if api.is_direct() {
        Pacing::Direct
    } else {
        Pacing::Proxied
    };
    Ok(Parts {
        api,
        application,
        store,
        clock: Clock::default(),
        dice: DiceCup::default(),
        pacing,
        is_unproven,
    })
}

/// Says whether the database is known to be this application's. Another's bot is in none of its
/// servers, and would drop its mail and set about erasing its chronicles.
async fn claim(store: &Store, application: ApplicationId, path: &Path) -> Result<bool, StartError> {
    let has_chronicles = !store.servers().await.map_err(store::at(path))?.is_empty();
    match store.ownership().await.map_err(store::at(path))? {
        Ownership::Application(owner) if owner == application.get() => Ok(true),
        Ownership::Application(_) if has_chronicles => Err(StartError::OtherApplication),
        Ownership::Unrecorded if has_chronicles => Ok(false),
        _ => {
            store
                .record_application(application.get())
                .await
                .map_err(store::at(path))?;
            Ok(true)
        }
    }
}

impl Bot {
    async fn start(parts: Parts) -> Result<Self, StartError> {
        let Parts {
            api,
            application,
            store,
            clock,
            dice,
            pacing,
            is_unproven,
        } = parts;
        let (http, global_limit) = api.shared();
        let http = Arc::new(http);
        http.set_application_id(application);
        api::ask_the_time(&http, &clock).await?;
        let gateway = http.get_bot_gateway().await?;
        log_invite_link(application);

        let mut caching = serenity::cache::Settings::default();
        caching.cache_users = false;
        let cache = Arc::new(Cache::new_with_settings(caching));
        let (mail_waiting, mail) = mpsc::unbounded_channel();
        let store = Arc::new(store);
        let stopping = CancellationToken::new();
        let registry = Registry::new(
            http.clone(),
            cache.clone(),
            store.clone(),
            pacing,
            stopping.clone(),
        )
        .await?;
        let referee = Arc::new(Referee::new(
            store.clone(),
            clock,
            dice,
            commands::manual(),
            mail_waiting,
        ));
        referee
            .note_suspensions()
            .await
            .map_err(StartError::Database)?;
        // Before any mail goes to them. The chores try again, as on a disk that is full now.
        if let Err(error) = referee.finish_erasures().await {
            tracing::error!("an erasure could not be finished: {error}");
        }
        let courier = Courier::new(
            referee.clone(),
            store.clone(),
            http.clone(),
            global_limit,
            cache.clone(),
            registry.clone(),
            pacing,
        );
        let host = Arc::new(Host {
            referee,
            store,
            courier,
            throttle: Throttle::of_commands(pacing != Pacing::Rehearsal),
            lookups: Throttle::of_lookups(pacing == Pacing::Direct),
            handlers: closed_tracker(),
            api,
            application,
            registry,
            setups: Default::default(),
        });

        let shards = Shards::new(http.clone(), cache.clone()).await;
        let events = Gateway::new(host.clone(), shards.manager.clone(), is_unproven);
        let admission = events.admission();
        let connection = Connection {
            http: http.clone(),
            cache: cache.clone(),
            shards,
            events: Arc::new(events),
            gateway: gateway.into(),
            stopping: stopping.clone(),
        };
        tokio::spawn(
            stopping
                .clone()
                .run_until_cancelled_owned(forward_mail(mail, host.clone())),
        );
        Ok(Self {
            host,
            http,
            cache,
            connection: tokio::spawn(connection.run()),
            admission,
            is_unproven,
            chores: closed_tracker(),
            stopping,
        })
    }

    /// Waits until Discord has listed the bot's servers.
    async fn admitted(&mut self) -> Result<(), StartError> {
        let decided = self
            .admission
            .wait_for(|admission| *admission != Admission::Waiting);
        let admission = tokio::select! {
            Ok(admission) = decided => *admission,
            ended = &mut self.connection => return Err(disconnected(ended)),
        };
        match admission {
            Admission::Stranger => Err(StartError::NoKnownServer),
            Admission::Admitted | Admission::Waiting => Ok(()),
        }
    }

    /// Sends mail and does chores, for as long as Discord will have the bot.
    async fn serve(&mut self, config: Config) -> Result<(), StartError> {
        if self.is_unproven {
            self.admitted().await?;
        }
        self.host.courier.start();
        self.start_chores(config);
        tokio::select! {
            ended = &mut self.connection => Err(disconnected(ended)),
            // Stopping says what became of it.
            () = self.host.store.displaced() => Ok(()),
        }
    }

    /// Returns when no handler is running, all that is due has happened, and all that can be sent
    /// has been.
    pub async fn settle(&self) {
        if let Err(error) = self.try_to_settle().await {
            tracing::error!("the bot could not settle: {error}");
        }
    }

    async fn try_to_settle(&self) -> Stored {
        let Host {
            referee,
            courier,
            handlers,
            ..
        } = &*self.host;
        handlers.wait().await;
        referee.condemn_abandoned().await?;
        referee.obey_host().await?;
        referee.live_through(referee.clock.time()).await?;
        for server in self.cache.guilds() {
            self.host.registry.refresh(server).await.ok();
            if let Some(chronicle) = referee.chronicle_of(server.get()).await? {
                courier.open_log(chronicle, server.get()).await?;
            }
        }
        courier.sweep().await?;
        courier.idle().await;
        Ok(())
    }

    /// Lets the work in hand finish, and closes the database.
    pub async fn stop(self) -> Result<(), StartError> {
        self.stopping.cancel();
        let last_commands = async {
            if !self.connection.is_finished() {
                self.connection.await.ok();
            }
            self.host.handlers.wait().await;
        };
        let work =
            async { tokio::join!(self.host.courier.stop(), last_commands, self.chores.wait()) };
        timeout(GRACE, work).await.ok();

        let store = &self.host.store;
        if store.check_files().is_ok() {
            timeout(TIME_TO_CLOSE, store.close()).await.ok();
            return Ok(());
        }
        Err(match store.rescue().await? {
            Some(copy) => StartError::Rescued(copy),
            None => StartError::Overwritten,
        })
    }
}

fn disconnected(ended: Result<Result<(), GatewayError>, tokio::task::JoinError>) -> StartError {
    match ended {
        Ok(Err(refusal)) => serenity::Error::Gateway(refusal).into(),
        _ => StartError::Discord("the gateway closed".into()),
    }
}

fn log_invite_link(application: ApplicationId) {
    tracing::info!(
        "invite the bot with https://discord.com/oauth2/authorize?client_id={application}\
         &scope=bot+applications.commands&permissions={}",
        PERMISSIONS.bits()
    );
}

/// Passes the referee's word of new mail on to the courier.
async fn forward_mail(mut mail: mpsc::UnboundedReceiver<Ticket>, host: Arc<Host>) {
    let mut tickets = Vec::new();
    while mail.recv_many(&mut tickets, usize::MAX).await > 0 {
        timeout(HEAD_START, host.handlers.wait()).await.ok();
        for ticket in tickets.drain(..) {
            host.courier.wake(ticket);
        }
    }
}
