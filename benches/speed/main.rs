//! `cargo bench`: the built bot as its own process, against the stand-in for Discord.
//! `docs/speed.md` has the method.
//!
//! `cargo bench -- burst` runs only the parts whose names are given.

mod bare;
mod burst;
mod casebook;
mod close;
mod crowd;
mod games;
#[allow(unused, reason = "the tests use the rest")]
#[path = "../../tests/suite/process/harness.rs"]
mod harness;
mod imports;
mod largest;
mod live;
mod memory;
mod neighbours;
mod replies;
mod report;
mod storage;
#[path = "../../tests/suite/process/tls.rs"]
mod tls;
mod years;

use catspaw::stand_in;

fn main() {
    let arguments: Vec<String> = std::env::args().skip(1).collect();
    if arguments == [bare::FLAG] {
        return bare::run();
    }
    // `cargo test --all-targets` runs this too, without the flag, on a build that says nothing of
    // speed.
    if !arguments.iter().any(|argument| argument == "--bench") {
        return;
    }
    let named: Vec<_> = arguments
        .iter()
        .filter(|argument| !argument.starts_with('-'))
        .collect();
    let wanted = |part: &str| named.is_empty() || named.iter().any(|name| *name == part);
    // One thread, so that the stand-in never takes more than one core from the bot.
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .build()
        .unwrap();
    runtime.block_on(async {
        if wanted("ruling") {
            replies::against_a_bare_command().await;
        }
        if wanted("burst") {
            burst::measure().await;
        }
        if wanted("memory") {
            memory::measure().await;
        }
        if wanted("crowd") {
            crowd::measure().await;
        }
        if wanted("storage") {
            storage::measure().await;
        }
        if wanted("imports") {
            imports::measure().await;
        }
        if wanted("close") {
            close::measure().await;
        }
        if wanted("neighbours") {
            neighbours::measure().await;
        }
        if wanted("casebook") {
            casebook::measure().await;
        }
        if wanted("largest") {
            largest::measure().await;
        }
        if wanted("periods") {
            replies::against_more_periods().await;
        }
        if wanted("history") {
            replies::against_a_long_history().await;
        }
    });
}
