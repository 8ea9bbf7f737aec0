//! Every integration test but the scenarios, in one binary, because linking is slow.

mod format;
mod process;
mod quiet;
mod rooms;
mod rulebooks;
mod secrecy;
mod slips;
mod support;
