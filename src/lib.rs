//! Catspaw referees the secret downtime politics of Vampire chronicles. `docs/architecture.md` is
//! the map.
//!
//! This is a program. The library is only how its tests reach it, and promises no Rust API but
//! [`main`].

mod admin;
mod bot;
mod cli;
mod config;
mod discord;
mod intent;
mod referee;
mod roster;
mod rules;
mod sandbox;
mod store;
mod words;

pub use cli::main;
#[doc(hidden)]
pub use rules::facts::RefusalKind;
#[doc(hidden)]
pub use sandbox::stand_in;
