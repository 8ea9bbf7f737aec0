//! Telling Discord which commands each server has.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use serenity::all::{Cache, Command, GuildId, Http, Permissions};
use tokio::time::sleep;
use tokio_util::sync::CancellationToken;

use super::command_ids::CommandIds;
use super::commands::{self, Offer};
use super::courier::{Pacing, SendError};
use super::survey;
use crate::referee::lock;
use crate::rules::rulebook::Book;
use crate::store::{Store, StoreError};

/// The seconds before each further try.
const RETRIES: [u64; 3] = [1, 10, 60];
/// How many servers are brought up to date at once.
const AT_ONCE: usize = 8;

/// The commands that Discord has been told of.
pub struct Registry {
    http: Arc<Http>,
    cache: Arc<Cache>,
    store: Arc<Store>,
    pacing: Pacing,
    stopping: CancellationToken,
    global: Arc<CommandIds>,
    servers: Mutex<HashMap<GuildId, Arc<Listing>>>,
    /// Every server arrives at each login, and they are looked at one by one.
    arrivals: tokio::sync::Mutex<()>,
    /// A server's commands take much memory while they are compared and sent.
    places: tokio::sync::Semaphore,
}

#[derive(Default)]
struct Listing {
    /// What the server is known to have. It is held while Discord is being told.
    offer: tokio::sync::Mutex<Option<Offer>>,
    ids: Mutex<Option<Arc<CommandIds>>>,
}

/// Why a server's commands may be out of date.
#[derive(Debug, thiserror::Error)]
pub enum Unregistered {
    #[error("Discord did not take them: {0:?}")]
    Discord(SendError),
    #[error(transparent)]
    Store(#[from] StoreError),
}

impl From<serenity::Error> for Unregistered {
    fn from(error: serenity::Error) -> Self {
        Self::Discord(SendError::of(&error))
    }
}

impl Registry {
    /// Registers the commands that work anywhere.
    pub async fn new(
        http: Arc<Http>,
        cache: Arc<Cache>,
        store: Arc<Store>,
        pacing: Pacing,
        stopping: CancellationToken,
    ) -> serenity::Result<Arc<Self>> {
        let global = Command::set_global_commands(&http, commands::global()).await?;
        Ok(Arc::new(Self {
            http,
            cache,
            store,
            pacing,
            stopping,
            global: Arc::new(CommandIds::default().with(&global)),
            servers: Mutex::default(),
            arrivals: Default::default(),
            places: tokio::sync::Semaphore::new(AT_ONCE),
        }))
    }

    /// The commands that can be tapped in a server or, with none, in a DM.
    pub fn ids(&self, server: Option<GuildId>) -> Arc<CommandIds> {
        server
            .and_then(|server| self.own_ids(server))
            .unwrap_or_else(|| self.global.clone())
    }

    pub fn knows(&self, server: GuildId) -> bool {
        self.own_ids(server).is_some()
    }

    fn own_ids(&self, server: GuildId) -> Option<Arc<CommandIds>> {
        let listing = lock(&self.servers).get(&server)?.clone();
        lock(&listing.ids).clone()
    }

    /// Discord deletes a server's commands when the bot is removed from it.
    pub fn forget(&self, server: GuildId) {
        lock(&self.servers).remove(&server);
    }

    /// Brings a server's commands up to date. Discord allows few changes in a day, so those that
    /// are right are left alone.
    pub async fn refresh(&self, server: GuildId) -> Result<(), Unregistered> {
        let listing = lock(&self.servers).entry(server).or_default().clone();
        let mut known = listing.offer.lock().await;
        let offer = self.offer_for(server).await?;
        if *known == Some(offer) {
            return Ok(());
        }
        let _place = self.places.acquire().await;
        let registered = Box::pin(self.register(server, offer, known.is_some())).await?;
        *lock(&listing.ids) = Some(Arc::new((*self.global).clone().with(&registered)));
        *known = Some(offer);
        Ok(())
    }

    /// Gives a server the commands of an offer, unless it turns out to have them.
    async fn register(
        &self,
        server: GuildId,
        offer: Offer,
        is_known_to_differ: bool,
    ) -> serenity::Result<Vec<Command>> {
        let wanted = commands::for_server(offer);
        if !is_known_to_differ {
            let registered = server.get_commands(&self.http).await?;
            if outline(&registered) == outline(&wanted) {
                return Ok(registered);
            }
        }
        server.set_commands(&self.http, wanted).await
    }

    /// Refreshes in the background, and tries again if Discord fails.
    pub fn refresh_soon(self: &Arc<Self>, server: GuildId) {
        let registry = self.clone();
        self.spawn(async move { registry.persist(server).await });
    }

    /// The same, behind the other servers of a login. One that is used meanwhile does not wait.
    pub fn refresh_in_turn(self: &Arc<Self>, server: GuildId) {
        let registry = self.clone();
        self.spawn(async move {
            let turn = registry.arrivals.lock().await;
            sleep(registry.pacing.between_arrivals()).await;
            if registry.refresh(server).await.is_err() {
                drop(turn);
                registry.persist(server).await;
            }
        });
    }

    fn spawn(&self, work: impl Future<Output = ()> + Send + 'static) {
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(work));
    }

    async fn persist(&self, server: GuildId) {
        let mut retries = RETRIES.into_iter();
        while let Err(error) = self.refresh(server).await {
            match (&error, retries.next()) {
                (Unregistered::Discord(SendError::Passing(_)), Some(pause)) => {
                    sleep(Duration::from_secs(pause)).await
                }
                _ => {
                    return tracing::warn!(
                        server = server.get(),
                        "this server's commands may be out of date: {error}"
                    );
                }
            }
        }
    }

    async fn offer_for(&self, server: GuildId) -> Result<Offer, StoreError> {
        Ok(match self.store.what_is_played(server.get()).await? {
            Some((system, book, role)) => Offer {
                book,
                system: Some(system),
                hidden_behind: self
                    .cache
                    .guild(server)
                    .and_then(|guild| survey::sets_apart(&guild, role)),
            },
            None => Offer {
                system: None,
                book: Book::default(),
                hidden_behind: Some(Permissions::MANAGE_GUILD),
            },
        })
    }
}

/// All that is said of a command or an option. Discord leaves out whatever has its default value.
#[derive(Default, Deserialize, PartialEq)]
#[serde(default)]
struct Outline {
    name: String,
    description: String,
    default_member_permissions: Option<String>,
    #[serde(rename = "type")]
    kind: u8,
    options: Vec<Outline>,
    required: bool,
    autocomplete: bool,
    choices: Vec<Outline>,
    value: Value,
    channel_types: Vec<u8>,
    min_value: Option<f64>,
    max_value: Option<f64>,
    max_length: Option<u16>,
}

fn outline(commands: &[impl Serialize]) -> Option<Vec<Outline>> {
    const SLASH_COMMAND: u8 = 1;
    let mut outlines = Vec::<Outline>::deserialize(json!(commands)).ok()?;
    outlines.sort_by(|one, other| one.name.cmp(&other.name));
    for command in &mut outlines {
        command.kind = SLASH_COMMAND;
    }
    Some(outlines)
}
