//! The built program, as a separate process.
#![cfg(unix)]

mod data;
mod delivery;
mod downtime;
mod faults;
mod frozen;
mod games;
mod harness;
mod hosting;
mod races;
#[allow(dead_code, unused_imports)]
#[path = "../../../src/sandbox/stand_in/mod.rs"]
mod stand_in;
mod weather;
