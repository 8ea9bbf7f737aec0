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
mod weather;

use catspaw::stand_in;
