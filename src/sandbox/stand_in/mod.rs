//! A stand-in for Discord on loopback: its HTTP API, its gateway, and the members at the other end.
//!
//! It knows nothing of the game and imports nothing from the rest of the crate. Tests and
//! benchmarks point a separate bot process at it.

mod commands;
mod errors;
mod exchanges;
mod faults;
mod gateway;
mod ids;
mod interactions;
mod limits;
mod management;
mod messages;
mod payloads;
mod rates;
mod record;
mod registry;
mod routes;
mod server;
#[cfg(test)]
mod tests;
mod tree;
mod values;
mod world;

use std::collections::HashMap;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use axum::Router;
use axum::serve::ListenerExt;
use tokio::net::TcpListener;
use tokio::sync::Notify;
use tokio::task::JoinHandle;

pub use self::commands::Invocation;
pub use self::errors::{Silence, Unsendable};
pub use self::interactions::{Actor, Interaction};
pub use self::messages::{Audience, Content, Shown};
pub use self::payloads::{Body, Choice, Component, Embed, File, Form, with_plain_commands};
pub use self::rates::Rate;
pub use self::record::record;
pub use self::world::Change;

/// The server that exists from the start. It added the bot long ago.
pub const FIRST_SERVER: &str = "home";

/// A running stand-in. Dropping it stops the listener.
pub struct StandIn {
    shared: Arc<Shared>,
    listener: JoinHandle<()>,
}

struct Shared {
    address: SocketAddr,
    state: Mutex<State>,
    /// Signalled when the bot connects, registers its commands or sends a heartbeat.
    heard: Notify,
}

#[derive(Default)]
struct State {
    world: world::World,
    commands: registry::Registry,
    gateway: gateway::Gateway,
    messages: messages::Messages,
    exchanges: HashMap<ids::Id, exchanges::Exchange>,
    forms: HashMap<ids::Id, interactions::OpenForm>,
    uploads: HashMap<ids::Id, File>,
    violations: Vec<String>,
    faults: faults::Faults,
    rates: rates::Rates,
}

impl Shared {
    fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl StandIn {
    /// Listens on a free loopback port. `wrap` may add layers to the routes, to record or to inject
    /// faults.
    pub async fn start(wrap: impl FnOnce(Router) -> Router) -> io::Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).await?;
        let shared = Arc::new(Shared {
            address: socket.local_addr()?,
            state: Mutex::default(),
            heard: Notify::new(),
        });
        let router = wrap(routes::router(Arc::clone(&shared)));
        // With Nagle's algorithm on, small frames wait 40 ms for an acknowledgement.
        let socket = socket.tap_io(|stream| drop(stream.set_nodelay(true)));
        let listener = tokio::spawn(async { drop(axum::serve(socket, router).await) });
        let stand_in = Self { shared, listener };
        stand_in
            .shared
            .state()
            .world
            .open_server(FIRST_SERVER, server::LONG_AGO);
        Ok(stand_in)
    }

    /// The base URL to give the bot.
    pub fn api(&self) -> String {
        format!("http://{}", self.shared.address)
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.shared.address
    }

    /// Creates a server that has just added the bot, unless it exists.
    pub fn open_server(&self, name: &str) {
        let mut state = self.shared.state();
        if let Some(event) = state.world.open_server(name, jiff::Timestamp::now()) {
            state.gateway.dispatch(&event);
        }
    }

    /// Changes a server or a member, and tells the bot whatever Discord would.
    pub fn change(&self, server: &str, change: &Change) -> Result<(), Unsendable> {
        let mut state = self.shared.state();
        if *change == Change::Kick {
            state.commands.forget(ids::Id::named(server));
        }
        for event in state.world.change(server, change)? {
            state.gateway.dispatch(&event);
        }
        Ok(())
    }

    /// What was shown since the last call: replies, then DMs by member, then channels, each in
    /// order.
    pub fn take_shown(&self) -> Vec<Shown> {
        self.shared.state().messages.take_shown()
    }

    /// The limits of Discord that the bot has broken since the last call.
    pub fn take_violations(&self) -> Vec<String> {
        std::mem::take(&mut self.shared.state().violations)
    }

    /// The name of the member, role or channel with this id.
    pub fn name_of(&self, id: u64) -> Option<String> {
        self.shared.state().world.name_of(ids::Id(id))
    }
}

impl Drop for StandIn {
    fn drop(&mut self) {
        self.listener.abort();
    }
}
