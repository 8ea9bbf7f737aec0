//! The host's commands for the chronicles in a database. All but `adopt` work while the bot runs.

use std::fmt::Write;
use std::path::Path;

use clap::Subcommand;

use crate::store::host::ChronicleLine;
use crate::store::{ChronicleId, OpenError, Store, StoreError};

#[derive(Subcommand)]
pub enum AdminJob {
    /// List the chronicles, largest first.
    Chronicles,
    /// Stop a chronicle's commands, timers and mail. Nothing is lost.
    Suspend {
        /// The id of its server, from `catspaw chronicles`.
        server: u64,
    },
    /// End a suspension, and try again a timer that was set aside.
    Resume {
        /// The id of its server, from `catspaw chronicles`.
        server: u64,
    },
    /// Erase a chronicle for good.
    Erase {
        /// The id of its server, from `catspaw chronicles`.
        server: u64,
        /// Do it. Without this, it only says what would be erased.
        #[arg(long)]
        yes: bool,
    },
    /// Let the next start use the token of another Discord application. The bot must be stopped.
    Adopt,
}

#[derive(Debug, thiserror::Error)]
pub enum AdminError {
    #[error(transparent)]
    Open(#[from] OpenError),
    #[error("The database could not be used: {0}.")]
    Store(#[from] StoreError),
    #[error("No chronicle belongs to the server {0}; `catspaw chronicles` lists them.")]
    NoChronicle(u64),
    #[error("Nothing was erased: add --yes to erase the chronicle of {0} for good.")]
    Unconfirmed(String),
}

/// Does a job, and returns what to tell the host.
pub async fn run(job: AdminJob, database: &Path) -> Result<String, AdminError> {
    let store = Store::attach(database).await?;
    let report = match job {
        AdminJob::Chronicles => list(&store).await,
        AdminJob::Suspend { server } => suspend(&store, server).await,
        AdminJob::Resume { server } => resume(&store, server).await,
        AdminJob::Erase { server, yes: false } => describe_erasure(&store, server).await,
        AdminJob::Erase { server, yes: true } => erase(&store, server).await,
        AdminJob::Adopt => adopt(&store, database).await,
    };
    store.close().await;
    report
}

async fn find(store: &Store, server: u64) -> Result<ChronicleId, AdminError> {
    let chronicle = store.chronicle_of(server).await?;
    chronicle.ok_or(AdminError::NoChronicle(server))
}

async fn list(store: &Store) -> Result<String, AdminError> {
    let listings = store.listings().await?;
    if listings.is_empty() {
        return Ok("There are no chronicles.".into());
    }
    let mut table =
        String::from("Server                     KiB  Characters   Entries  State         Name");
    for listing in &listings {
        let ChronicleLine {
            server,
            characters,
            entries,
            ..
        } = listing;
        let size = listing.bytes.div_ceil(1024);
        _ = write!(
            table,
            "\n{server:<20} {size:>9} {characters:>11} {entries:>9}  {:<13} {}",
            state(listing),
            printable(&listing.name)
        );
    }
    Ok(table)
}

fn state(listing: &ChronicleLine) -> &'static str {
    if listing.suspended {
        "suspended"
    } else if listing.abandoned {
        "bot removed"
    } else if listing.timer_failed {
        "timer failed"
    } else {
        "active"
    }
}

/// A server's name is a stranger's text, and must not steer the host's terminal.
fn printable(name: &str) -> String {
    name.replace(char::is_control, " ")
}

async fn suspend(store: &Store, server: u64) -> Result<String, AdminError> {
    store
        .set_suspended(find(store, server).await?, true)
        .await?;
    Ok(format!("Suspended; `catspaw resume {server}` ends that."))
}

async fn resume(store: &Store, server: u64) -> Result<String, AdminError> {
    let chronicle = find(store, server).await?;
    store.reset_timer(chronicle).await?;
    store.set_suspended(chronicle, false).await?;
    Ok("Resumed.".into())
}

async fn describe_erasure(store: &Store, server: u64) -> Result<String, AdminError> {
    let listings = store.listings().await?;
    match listings.iter().find(|listing| listing.server == server) {
        Some(listing) => Err(AdminError::Unconfirmed(printable(&listing.name))),
        None => Err(AdminError::NoChronicle(server)),
    }
}

async fn erase(store: &Store, server: u64) -> Result<String, AdminError> {
    let chronicle = find(store, server).await?;
    store.condemn(chronicle).await?;
    if !store.is_exclusive() {
        return Ok(
            "The running bot is erasing it. Backups keep it until they are replaced.".into(),
        );
    }
    store.erase_chronicle(chronicle).await?;
    Ok("Erased. Backups keep it until they are replaced.".into())
}

async fn adopt(store: &Store, database: &Path) -> Result<String, AdminError> {
    if !store.is_exclusive() {
        return Err(OpenError::InUse(database.to_owned()).into());
    }
    store.release_application().await?;
    Ok(
        "The next start takes any application's token. Invite the new bot to each server within \
        30 days, or that server's chronicle is erased."
            .into(),
    )
}
