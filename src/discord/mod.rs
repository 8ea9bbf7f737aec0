//! Discord's side: slash commands, buttons, forms, suggestions and the courier.
//! A handler only says what was meant; the referee does the rest.

pub mod api;
mod buttons;
mod command_ids;
pub mod commands;
pub mod connection;
pub mod courier;
mod exchange;
pub mod gateway;
mod greeting;
mod layout;
mod news;
mod presence;
mod presses;
pub mod registry;
mod request;
mod responder;
mod setup;
mod survey;
mod throttle;
mod upload;

use std::sync::Arc;

use courier::Courier;
use registry::Registry;
use serenity::all::ApplicationId;
pub use throttle::Throttle;
use tokio_util::task::TaskTracker;

use crate::referee::Referee;
use crate::store::Store;

/// What every handler shares.
pub struct Host {
    pub referee: Arc<Referee>,
    /// For buttons, mail and servers. Only the referee reads or writes a game.
    pub store: Arc<Store>,
    pub courier: Arc<Courier>,
    pub throttle: Throttle,
    /// Keeps one server from using up Discord's limit on the whole bot.
    pub lookups: Throttle,
    /// The events that are being handled, so that a stop can wait for them.
    pub handlers: TaskTracker,
    pub api: api::Api,
    pub application: ApplicationId,
    pub registry: Arc<Registry>,
    pub setups: setup::Setups,
}

/// A handler answers its own troubles, so it has no error for poise to show.
type Done = Result<(), std::convert::Infallible>;
type Context<'a> = poise::ApplicationContext<'a, Host, std::convert::Infallible>;
type SlashCommand = poise::Command<Host, std::convert::Infallible>;

/// A closed tracker still takes tasks, and its `wait` returns whenever it has none.
pub fn closed_tracker() -> TaskTracker {
    let tracker = TaskTracker::new();
    tracker.close();
    tracker
}
