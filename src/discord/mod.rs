//! Discord's side: slash commands, buttons, forms, suggestions and the courier.
//! A handler only says what was meant; the referee does the rest.

mod activity;
mod buttons;
pub mod commands;
pub mod courier;
mod exchange;
pub mod gateway;
mod layout;
mod request;
mod setup;
mod survey;
mod throttle;
mod upload;

use std::sync::Arc;

pub use activity::Activity;
use courier::Courier;
pub use throttle::Throttle;

use crate::referee::Referee;

/// What every handler shares.
pub struct Host {
    pub referee: Arc<Referee>,
    pub courier: Arc<Courier>,
    pub throttle: Throttle,
    pub handlers: Activity,
    /// For attachments, which serenity would download whatever their size.
    pub web: reqwest::Client,
}

/// A handler answers its own troubles, so it has no error for poise to show.
type Done = Result<(), std::convert::Infallible>;
type Context<'a> = poise::ApplicationContext<'a, Host, std::convert::Infallible>;
type Command = poise::Command<Host, std::convert::Infallible>;
