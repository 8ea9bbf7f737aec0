//! Events from Discord's gateway.

use std::collections::{HashSet, VecDeque};
use std::convert::Infallible;
use std::sync::{Arc, Mutex, OnceLock};

use serenity::all::{
    Client, Context, FullEvent, GuildId, Interaction, InteractionId, Ready, ShardManager,
};
use tokio::sync::watch;

use super::exchange::{Reply, Exchange};
pub use super::survey::NEEDED as PERMISSIONS;
use super::{Host, commands};
use crate::referee::lock;
use crate::store::Stored;
use crate::store::outbox::Lane;
use crate::words::refusal;

/// How many recent interactions are remembered, against redelivery. The journal guards those that changed anything.
const REMEMBERED: usize = 2_048;

/// The host needs the client, which needs the gateway, so it is put in afterwards and before the first event.
pub type Installed = Arc<OnceLock<Arc<Host>>>;

pub struct Gateway {
    host: Installed,
    options: poise::FrameworkOptions<Host, Infallible>,
    shards: OnceLock<std::sync::Weak<ShardManager>>,
    seen: Mutex<VecDeque<InteractionId>>,
    /// The shards that have listed their servers, and whether that is all of them.
    listed: Mutex<HashSet<u32>>,
    ready: watch::Sender<bool>,
}

impl Gateway {
    pub fn new(ready: watch::Sender<bool>) -> (Self, Installed) {
        let options = poise::FrameworkOptions {
            commands: commands::all(),
            on_error: |error| Box::pin(on_error(error)),
            manual_cooldowns: true,
            ..Default::default()
        };
        let host = Installed::default();
        let (shards, seen, listed) = Default::default();
        (
            Self {
                host: host.clone(),
                options,
                shards,
                seen,
                listed,
                ready,
            },
            host,
        )
    }

    fn host(&self) -> &Host {
        self.host
            .get()
            .expect("the host is installed before the client starts")
    }

    fn is_repeat(&self, id: InteractionId) -> bool {
        let mut seen = lock(&self.seen);
        let repeat = seen.contains(&id);
        seen.push_front(id);
        seen.truncate(REMEMBERED);
        repeat
    }

    async fn interaction(&self, discord: &Context, interaction: Interaction) {
        if let Interaction::Autocomplete(typing) = &interaction
            && !Exchange::of_command(discord, self.host(), typing)
                .can_suggest()
                .await
        {
            return;
        }
        match &interaction {
            Interaction::Component(press) => {
                return Exchange::press(discord, self.host(), press).await;
            }
            Interaction::Modal(form) => return Exchange::submit(discord, self.host(), form).await,
            Interaction::Command(_) | Interaction::Autocomplete(_) => {}
            _ => return,
        }
        if let Some(shard_manager) = &self.shards.get().and_then(std::sync::Weak::upgrade) {
            let framework = poise::FrameworkContext {
                serenity_context: discord,
                options: &self.options,
                user_data: self.host(),
                shard_manager,
            };
            poise::dispatch_event(framework, FullEvent::InteractionCreate { interaction }).await;
        }
    }

    /// A server that removed the bot while it was offline is simply missing from the list.
    async fn on_ready(&self, ready: &Ready) -> Stored {
        let referee = &self.host().referee;
        let listed: HashSet<u64> = ready.guilds.iter().map(|guild| guild.id.get()).collect();
        referee.store.servers_listed(listed.iter().copied()).await?;
        let ours = |server: &u64| {
            ready.shard.is_none_or(|shard| {
                serenity::utils::shard_id(GuildId::new(*server), shard.total) == shard.id.0
            })
        };
        for server in referee
            .store
            .servers()
            .await?
            .into_iter()
            .filter(|server| ours(server) && !listed.contains(server))
        {
            tracing::warn!(
                server,
                "the bot is no longer in this server; its chronicle is kept for the grace period"
            );
            referee
                .store
                .server_gone(server, referee.clock.time())
                .await?;
        }
        Ok(())
    }

    async fn event(&self, event: &FullEvent) -> Stored {
        let referee = &self.host().referee;
        let server = match event {
            FullEvent::Ready { data_about_bot } => {
                let noted = self.on_ready(data_about_bot).await;
                let (shard, shards) = data_about_bot
                    .shard
                    .map_or((0, 1), |it| (it.id.0, it.total));
                let mut listed = lock(&self.listed);
                listed.insert(shard);
                self.ready.send_replace(listed.len() >= shards as usize);
                return noted;
            }
            FullEvent::GuildDelete { incomplete, .. } if !incomplete.unavailable => {
                return referee
                    .store
                    .server_gone(incomplete.id.get(), referee.clock.time())
                    .await;
            }
            FullEvent::GuildCreate { guild, .. } => referee
                .store
                .server_present(guild.id.get(), &guild.name)
                .await
                .map(|()| guild.id)?,
            FullEvent::GuildUpdate {
                new_data: guild, ..
            } => referee
                .store
                .server_present(guild.id.get(), &guild.name)
                .await
                .map(|()| guild.id)?,
            FullEvent::ChannelUpdate { new: channel, .. }
            | FullEvent::ChannelDelete { channel, .. } => channel.guild_id,
            FullEvent::GuildRoleUpdate { new: role, .. } => role.guild_id,
            FullEvent::GuildRoleDelete { guild_id, .. } => *guild_id,
            FullEvent::GuildMemberUpdate { event, .. } => event.guild_id,
            _ => return Ok(()),
        };
        // Any of these may have opened the log, or closed it.
        if let Some(chronicle) = referee.chronicle_of(server.get()).await? {
            if !matches!(event, FullEvent::GuildCreate { .. }) {
                self.host()
                    .courier
                    .open_log(chronicle, server.get())
                    .await?;
            }
            self.host().courier.wake(Lane::Log(chronicle));
        }
        Ok(())
    }
}

#[serenity::async_trait]
impl serenity::framework::Framework for Gateway {
    async fn init(&mut self, client: &Client) {
        self.shards
            .get_or_init(|| Arc::downgrade(&client.shard_manager));
    }

    async fn dispatch(&self, discord: Context, event: FullEvent) {
        let _working = self.host().handlers.begin();
        match event {
            FullEvent::InteractionCreate { interaction } if self.is_repeat(interaction.id()) => {}
            FullEvent::InteractionCreate { interaction } => {
                self.interaction(&discord, interaction).await
            }
            event => self
                .event(&event)
                .await
                .unwrap_or_else(|fault| tracing::error!("an event was not taken in: {fault}")),
        }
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
        Exchange::of_command(framework.serenity_context, framework.user_data, interaction)
            .respond(Reply::Message(message, Vec::new()))
            .await;
    }
}
