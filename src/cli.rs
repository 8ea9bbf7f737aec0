//! The command line.

use std::error::Error;
use std::io::IsTerminal;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, Subcommand, ValueEnum};
use tracing_subscriber::filter::Targets;
use tracing_subscriber::prelude::*;

use crate::config::Config;
use crate::{bot, sandbox, store};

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
    },
    /// Run the real bot against a stand-in for Discord, from a script or a prompt. Needs no token.
    Play {
        file: Option<PathBuf>,
        /// Keep the game in this database, instead of a temporary one.
        #[arg(long, value_name = "PATH")]
        db: Option<PathBuf>,
        /// Print one JSON object for each message.
        #[arg(long)]
        json: bool,
        /// Save attachments here.
        #[arg(long, value_name = "DIR")]
        files: Option<PathBuf>,
        /// Make unscripted dice repeatable.
        #[arg(long, value_name = "N")]
        seed: Option<u64>,
    },
    /// Copy the database, safely, even while the bot runs.
    Backup { file: PathBuf },
    /// Put a backup in the database's place. The bot must be stopped.
    Restore { file: PathBuf },
}

#[derive(Clone, Copy, ValueEnum)]
enum Demo {
    Allies,
    Influence,
}

/// Runs the program with the process's arguments.
#[tokio::main]
pub async fn main() -> ExitCode {
    work(Arguments::parse()).await.unwrap_or_else(|error| {
        eprintln!("{error}");
        ExitCode::FAILURE
    })
}

async fn work(Arguments { config, job }: Arguments) -> Result<ExitCode, Box<dyn Error>> {
    let job = job.unwrap_or(Job::Run);
    // Only our own lines by default: serenity's spans hold whole events, with their secrets and tokens.
    let level = if matches!(job, Job::Run) {
        "off,catspaw=info"
    } else {
        "off,catspaw=warn"
    };
    let wanted = std::env::var("RUST_LOG")
        .ok()
        .filter(|it| !it.is_empty())
        .and_then(|wanted| wanted.parse().ok());
    let filter: Targets = wanted.map_or_else(|| level.parse(), Ok)?;
    let log = tracing_subscriber::fmt::layer()
        .with_target(false)
        .log_internal_errors(false);
    let log = log
        .with_writer(std::io::stderr)
        .with_ansi(std::io::stderr().is_terminal());
    tracing_subscriber::registry().with(log).with(filter).init();

    let config = || Config::load(config.as_deref(), |name| std::env::var(name).ok());
    match job {
        Job::Demo {
            system: Demo::Allies,
        } => return Ok(sandbox::demo(include_str!("../data/allies.play")).await),
        Job::Demo {
            system: Demo::Influence,
        } => return Ok(sandbox::demo(include_str!("../data/influence.play")).await),
        Job::Play {
            file,
            db,
            json,
            files,
            seed,
        } => {
            return Ok(sandbox::play(sandbox::PlayOptions {
                script: file,
                database: db,
                json,
                files,
                seed,
            })
            .await);
        }
        Job::Run => bot::run(config()?, stop_signal()?).await?,
        Job::Backup { file } => {
            store::backup::backup(&config()?.database, &file).await?;
            println!("Backed up to {}.", file.display());
        }
        Job::Restore { file } => {
            let kept = store::backup::restore(&config()?.database, &file).await?;
            let kept = kept.map_or_else(String::new, |kept| {
                format!(" What was there is kept as {}.", kept.display())
            });
            println!("Restored from {}.{kept}", file.display());
        }
    }
    Ok(ExitCode::SUCCESS)
}

#[cfg(unix)]
fn stop_signal() -> std::io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    let (mut interrupt, mut terminate) = (
        signal(SignalKind::interrupt())?,
        signal(SignalKind::terminate())?,
    );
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
