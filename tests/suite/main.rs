//! The one integration-test binary, because linking is slow.

mod format;
mod process;
mod rooms;
mod rulebooks;
mod scenarios;
mod secrecy;
mod support;
