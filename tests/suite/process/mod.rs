//! The built program, as a separate process.
#![cfg(unix)]

mod admin;
mod data;
mod delivery;
mod downtime;
mod faults;
mod files;
mod frozen;
mod games;
mod gateway;
mod harness;
mod hosting;
mod messages;
mod races;
mod restores;
mod timers;
mod tls;
mod weather;

use catspaw::stand_in;
