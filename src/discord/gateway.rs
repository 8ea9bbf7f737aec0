//! Events from Discord's gateway.

use std::collections::{HashMap, HashSet, VecDeque};
use std::convert::Infallible;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use serenity::all::{
    Cache, Context, FullEvent, Guild, GuildId, Interaction, InteractionId, Ready, ShardManager,
    UserId,
};
use tokio::sync::watch;

use super::exchange::{Exchange, Reply};
pub use super::survey::INVITED as PERMISSIONS;
use super::{Host, commands, greeting};
use crate::referee::lock;
use crate::store::Stored;
use crate::store::outbox::Ticket;
use crate::words::refusal;

/// How many recent interactions are remembered, against redelivery. The journal guards those that
/// changed anything.
const REMEMBERED: usize = 2_048;
/// After a login, the servers have all come if none has for this long.
const ARRIVALS: Duration = Duration::from_secs(5);

/// What Discord's list of the bot's servers has shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Admission {
    /// Some shard has yet to give its part.
    Waiting,
    Admitted,
    /// The token is unproven, and the bot is in none of the database's servers.
    Stranger,
}

/// Takes in every event.
pub struct Gateway {
    host: Arc<Host>,
    options: poise::FrameworkOptions<Host, Infallible>,
    shards: Arc<ShardManager>,
    seen: Mutex<VecDeque<InteractionId>>,
    /// Each shard's list of its servers, until it has been taken in.
    lists: tokio::sync::Mutex<HashMap<u32, HashSet<u64>>>,
    is_unproven: bool,
    admission: watch::Sender<Admission>,
}

impl Gateway {
    pub fn new(host: Arc<Host>, shards: Arc<ShardManager>, is_unproven: bool) -> Self {
        let options = poise::FrameworkOptions {
            commands: commands::all(),
            on_error: |error| Box::pin(on_error(error)),
            manual_cooldowns: true,
            ..Default::default()
        };
        Self {
            host,
            options,
            shards,
            seen: Mutex::default(),
            lists: Default::default(),
            is_unproven,
            admission: watch::Sender::new(Admission::Waiting),
        }
    }

    pub fn admission(&self) -> watch::Receiver<Admission> {
        self.admission.subscribe()
    }

    fn is_repeat(&self, id: InteractionId) -> bool {
        let mut seen = lock(&self.seen);
        let repeat = seen.contains(&id);
        seen.push_front(id);
        seen.truncate(REMEMBERED);
        repeat
    }

    async fn interaction(&self, discord: &Context, interaction: Interaction) {
        match &interaction {
            Interaction::Component(press) => {
                return Exchange::press(discord, &self.host, press).await;
            }
            Interaction::Modal(form) => return Exchange::submit(discord, &self.host, form).await,
            Interaction::Autocomplete(typing) => {
                if !Exchange::of_command(discord, &self.host, typing)
                    .can_suggest()
                    .await
                {
                    return;
                }
            }
            Interaction::Command(_) => {}
            _ => return,
        }
        let framework = poise::FrameworkContext {
            serenity_context: discord,
            options: &self.options,
            user_data: &*self.host,
            shard_manager: &self.shards,
        };
        poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }).await;
    }

    async fn on_ready(&self, ready: &Ready) -> Stored {
        let shard = ready.shard.map_or(0, |info| info.id.0);
        let shards = ready.shard.map_or(1, |info| info.total);
        tracing::info!(shard, servers = ready.guilds.len(), "connected to Discord");
        let mut lists = self.lists.lock().await;
        lists.insert(
            shard,
            ready.guilds.iter().map(|guild| guild.id.get()).collect(),
        );

        if *self.admission.borrow() != Admission::Admitted {
            if lists.len() < shards as usize {
                return Ok(());
            }
            if self.is_unproven && !self.prove_token(&lists).await? {
                self.admission.send_replace(Admission::Stranger);
                return Ok(());
            }
        }
        for (shard, listed) in lists.drain() {
            let is_its_own =
                |server| serenity::utils::shard_id(GuildId::new(server), shards) == shard;
            self.take_in_list(&listed, is_its_own).await?;
        }
        self.admission.send_replace(Admission::Admitted);
        Ok(())
    }

    /// A bot that is in any of the database's servers is taken to be the database's own.
    async fn prove_token(&self, lists: &HashMap<u32, HashSet<u64>>) -> Stored<bool> {
        let store = &self.host.store;
        let is_listed = |server| lists.values().any(|listed| listed.contains(server));
        let known = store.servers().await?;
        if !known.iter().any(is_listed) {
            return Ok(false);
        }
        // If the disk is full, the next start can prove it again.
        if let Err(error) = store.record_application(self.host.application.get()).await {
            tracing::error!("the application could not be recorded: {error}");
        }
        Ok(true)
    }

    /// A server that removed the bot while it was offline is simply missing from its shard's list.
    async fn take_in_list(
        &self,
        listed: &HashSet<u64>,
        is_its_own: impl Fn(u64) -> bool,
    ) -> Stored {
        let referee = &self.host.referee;
        self.host
            .store
            .servers_listed(listed.iter().copied())
            .await?;
        for server in self.host.store.servers().await? {
            if is_its_own(server) && !listed.contains(&server) {
                tracing::warn!(
                    server,
                    "the bot is no longer in this server; its chronicle is kept for 30 days"
                );
                self.host
                    .store
                    .server_gone(server, referee.clock.time())
                    .await?;
            }
        }
        Ok(())
    }

    async fn event(&self, discord: &Context, event: &FullEvent) -> Stored {
        let referee = &self.host.referee;
        let server = match event {
            FullEvent::Ready { data_about_bot } => {
                let listed = data_about_bot.guilds.iter().map(|guild| guild.id).collect();
                tokio::spawn(log_missing_servers(listed, discord.cache.clone()));
                return self.on_ready(data_about_bot).await;
            }
            FullEvent::Resume { .. } => {
                tracing::info!("lost the connection to Discord, and resumed it");
                return Ok(());
            }
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                self.host.registry.forget(incomplete.id);
                return self
                    .host
                    .store
                    .server_gone(incomplete.id.get(), referee.clock.time())
                    .await;
            }
            FullEvent::GuildCreate { guild, .. } => {
                let bot = discord.cache.current_user().id;
                return self.on_arrival(guild, bot).await;
            }
            FullEvent::GuildUpdate {
                new_data: guild, ..
            } => {
                self.host
                    .store
                    .server_present(guild.id.get(), &guild.name)
                    .await?;
                guild.id
            }
            FullEvent::ChannelCreate { channel }
            | FullEvent::ChannelUpdate { new: channel, .. }
            | FullEvent::ChannelDelete { channel, .. } => channel.guild_id,
            FullEvent::GuildRoleCreate { new: role }
            | FullEvent::GuildRoleUpdate { new: role, .. } => role.guild_id,
            FullEvent::GuildRoleDelete { guild_id, .. } => *guild_id,
            FullEvent::GuildMemberUpdate { event, .. } => event.guild_id,
            _ => return Ok(()),
        };
        // Any of these may have changed what sets storytellers apart, or opened or closed the log.
        self.host.registry.refresh_soon(server);
        if let Some(chronicle) = referee.chronicle_of(server.get()).await?
            && self
                .host
                .courier
                .open_log(chronicle, server.get())
                .await?
                .is_some()
        {
            self.host.courier.wake(Ticket::log(chronicle).bulk());
        }
        Ok(())
    }

    /// Every server arrives at each login, so its game is loaded only if it has to be.
    async fn on_arrival(&self, guild: &Guild, bot: UserId) -> Stored {
        let Host {
            store, registry, ..
        } = &*self.host;
        let server = guild.id;
        // It may have removed the bot and added it again, unheard.
        registry.forget(server);
        if greeting::is_new(guild) {
            registry.refresh_soon(server);
        } else {
            registry.refresh_in_turn(server);
        }
        let Some(chronicle) = store.chronicle_of(server.get()).await? else {
            return Box::pin(greeting::greet(&self.host, guild, bot)).await;
        };
        // An older release kept no list of the log's readers, and without one nobody is new.
        if store.log_readers(chronicle).await?.is_none() {
            self.host.courier.open_log(chronicle, server.get()).await?;
        }
        let ticket = Ticket::log(chronicle).bulk();
        if store.next_letter(ticket.lane).await?.is_some() {
            self.host.courier.wake(ticket);
        }
        store.server_present(server.get(), &guild.name).await
    }
}

#[serenity::async_trait]
impl serenity::framework::Framework for Gateway {
    async fn dispatch(&self, discord: Context, event: FullEvent) {
        let _working = self.host.handlers.token();
        if let FullEvent::InteractionCreate { interaction } = event {
            if !self.is_repeat(interaction.id()) {
                // Boxed, or each of a login's thousand arrivals would hold room for it.
                Box::pin(self.interaction(&discord, interaction)).await;
            }
        } else if let Err(error) = self.event(&discord, &event).await {
            tracing::error!("an event was not taken in: {error}");
        }
    }
}

/// serenity drops, without a word, a server whose description it cannot parse.
async fn log_missing_servers(mut missing: Vec<GuildId>, cache: Arc<Cache>) {
    loop {
        tokio::time::sleep(ARRIVALS).await;
        let awaited = missing.len();
        missing.retain(|server| cache.guild(*server).is_none());
        if missing.len() == awaited {
            break;
        }
    }
    for server in missing {
        tracing::warn!(
            server = server.get(),
            "Discord lists this server and has not described it; its log waits until it does"
        );
    }
}

/// Poise's own handler would answer in public, or not at all.
async fn on_error(error: poise::FrameworkError<'_, Host, Infallible>) {
    let (framework, interaction) = match (&error, error.ctx()) {
        (
            poise::FrameworkError::UnknownInteraction {
                framework,
                interaction,
                ..
            },
            _,
        ) => (*framework, *interaction),
        (_, Some(poise::Context::Application(ctx))) => (ctx.framework, ctx.interaction),
        _ => return,
    };
    tracing::warn!(
        command = interaction.data.name,
        "a command did not match its definition"
    );
    if interaction.data.autocomplete().is_none() {
        let message = refusal::not_done(
            "That command has changed since Discord showed it to you. Type it afresh.",
        );
        let exchange =
            Exchange::of_command(framework.serenity_context, framework.user_data, interaction);
        exchange.respond(Reply::bare(message)).await;
    }
}
