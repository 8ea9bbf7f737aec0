//! Secrecy and authority, as docs/secrecy.md describes them.

mod allies;
mod browsing;
mod buttons;
mod cast;
mod commands;
mod doors;
mod influence;
mod menus;
mod reports;
mod story;
mod table;
mod tree;
mod twins;
