//! The command line.

use std::error::Error;
use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand, ValueEnum};
use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::admin::{self, AdminJob};
use crate::config::Config;
use crate::sandbox::PlayOptions;
use crate::store::{backup, restore};
use crate::{bot, sandbox};

/// How long the end of the program waits for work that has outlasted the bot.
const LAST_WAIT: Duration = Duration::from_millis(500);

/// A Discord bot that referees the secret downtime politics of Vampire chronicles.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    /// Settings, instead of config.toml. The environment overrides them.
    #[arg(long, global = true, value_name = "PATH")]
    config: Option<PathBuf>,
    #[command(subcommand)]
    job: Option<Job>,
}

#[derive(Subcommand)]
enum Job {
    /// Run the bot (the default).
    Run,
    /// Play a short narrated game in the terminal. Needs no token.
    Demo {
        #[arg(default_value = "allies", ignore_case = true)]
        system: Demo,
        /// Instead, save the casebook of an invented chronicle in this folder.
        #[arg(long, value_name = "DIR", conflicts_with = "system")]
        casebook: Option<PathBuf>,
    },
    /// Run the real bot against a stand-in for Discord, from a script or a prompt. Needs no token.
    Play(PlayOptions),
    /// Copy the database, safely, even while the bot runs. A name that ends in .gz is compressed.
    Backup { file: PathBuf },
    /// Put a backup in the database's place. The bot must be stopped.
    Restore { file: PathBuf },
    /// Start afresh with an empty database, where the old one is gone. Its backups are kept.
    New,
    #[command(flatten)]
    Admin(AdminJob),
}

#[derive(Clone, Copy, ValueEnum)]
enum Demo {
    Allies,
    Influence,
}

impl Demo {
    fn script(self) -> &'static str {
        match self {
            Self::Allies => include_str!("../data/allies.play"),
            Self::Influence => include_str!("../data/influence.play"),
        }
    }
}

/// Runs the program with the process's arguments.
pub fn main() -> ExitCode {
    let ended = to_the_end(work(Arguments::parse()));
    ended.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

/// Dropping a runtime would wait for every busy thread, such as one that is reading a file.
fn to_the_end(
    work: impl Future<Output = Result<ExitCode, Box<dyn Error>>>,
) -> Result<ExitCode, Box<dyn Error>> {
    let runtime = tokio::runtime::Runtime::new()?;
    let ended = runtime.block_on(work);
    runtime.shutdown_timeout(LAST_WAIT);
    ended
}

async fn work(arguments: Arguments) -> Result<ExitCode, Box<dyn Error>> {
    let job = arguments.job.unwrap_or(Job::Run);
    start_logging(if matches!(job, Job::Run) {
        Level::INFO
    } else {
        Level::WARN
    });
    let load = || Config::load(arguments.config.as_deref(), |name| std::env::var(name).ok());
    match job {
        Job::Demo {
            casebook: Some(folder),
            ..
        } => return Ok(sandbox::demo_casebook(folder).await),
        Job::Demo { system, .. } => return Ok(sandbox::demo(system.script()).await),
        Job::Play(options) => return Ok(sandbox::play(options).await),
        Job::Run => bot::run(load()?, stop_signal()?).await?,
        Job::Backup { file } => {
            backup::backup(&load()?.database, &file).await?;
            println!("Backed up to {}.", file.display());
        }
        Job::Restore { file } => {
            let restored = restore::restore(&load()?.database, &file).await?;
            print!("Restored from {}.", file.display());
            if let Some(kept) = restored.kept {
                print!(" What was there is kept as {}.", kept.display());
            }
            if !restored.has_carried_over {
                print!(
                    " There was no later copy of it to read, so any erasure or suspension since \
                     the backup must be made again."
                );
            }
            println!();
        }
        Job::New => {
            let config = load()?;
            let kept = backup::start_afresh(&config.database, &config.backup_folder()).await?;
            println!("Made an empty {}.", config.database.display());
            if let Some(kept) = kept {
                println!("The earlier backups are kept in {}.", kept.display());
            }
        }
        Job::Admin(job) => {
            let report = admin::run(job, &load()?.database).await?;
            // A reader that has seen enough, such as `head`, is no fault.
            writeln!(std::io::stdout(), "{report}").ok();
        }
    }
    Ok(ExitCode::SUCCESS)
}

/// Only our own lines by default: serenity's spans hold whole events, with secrets and tokens.
fn start_logging(level: Level) {
    let wanted = std::env::var("RUST_LOG")
        .ok()
        .filter(|text| !text.is_empty());
    let wanted: Option<Targets> = wanted.and_then(|text| text.parse().ok());
    let filter = wanted.unwrap_or_else(|| Targets::new().with_target("catspaw", level));
    let log = tracing_subscriber::fmt::layer()
        .with_target(false)
        .log_internal_errors(false)
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal());
    tracing_subscriber::registry().with(log).with(filter).init();
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(not(unix))]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    Ok(async { drop(tokio::signal::ctrl_c().await) })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_program_ends_while_a_thread_is_still_busy() {
        let (release, held) = std::sync::mpsc::channel();
        let (begin, begun) = tokio::sync::oneshot::channel();
        let busy = move || {
            begin.send(()).unwrap();
            held.recv_timeout(Duration::from_secs(60))
        };
        let ended = to_the_end(async {
            tokio::spawn(async { tokio::task::block_in_place(busy) });
            begun.await?;
            Ok(ExitCode::SUCCESS)
        });
        assert_eq!(ended.unwrap(), ExitCode::SUCCESS);
        assert!(release.send(()).is_ok(), "the end waited for the thread");
    }
}
