//! SQLite: records, journal, inbox, outbox and backups. All SQL lives here.
//!
//! There is one writer, and readers beside it. No transaction spans a network call.
//! Parameters are `$1`, never `?1`: sqlx leaves some unbound where a statement skips a number.

pub mod backup;
pub mod bulletins;
pub mod chronicles;
pub mod commit;
mod erase;
pub mod errands;
pub mod files;
mod format1;
mod guard;
pub mod host;
pub mod inbox;
pub mod journal;
pub mod lookback;
mod open;
pub mod outbox;
mod packed;
pub mod panels;
mod past;
pub mod people;
mod records;
mod renumber;
pub mod restore;
mod retract;
mod search;
mod shapes;
pub mod story;
pub mod timers;
mod undo;
pub mod unread;

use std::fs::File;
use std::sync::atomic::AtomicBool;

pub use open::{OpenError, at, last_entry_time};
use serde::{Deserialize, Serialize};
use sqlx::query::Query;
use sqlx::sqlite::{SqliteArguments, SqliteRow};
use sqlx::{Sqlite, SqlitePool, Transaction};

/// One server's game.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type,
)]
#[sqlx(transparent)]
pub struct ChronicleId(i64);

/// Something that should have worked and did not. Its text is for the host's log, never a player.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(sqlx::Error),
    #[error("the database is damaged; stop the bot, and `catspaw restore` a sound backup")]
    Damaged,
    #[error("the disk is full, or cannot be written to")]
    Full,
    #[error("the database was deleted, moved or replaced while it was in use")]
    Displaced,
    /// Only the place is given, as serde's own text can quote a secret.
    #[error("stored JSON does not fit its type, at column {}", .0.column())]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Disk(std::io::Error),
    #[error("the table {0} does not have the columns that its record has")]
    Shape(&'static str),
}

impl From<sqlx::Error> for StoreError {
    fn from(error: sqlx::Error) -> Self {
        if open::is_damage(&error) {
            Self::Damaged
        } else if open::is_lack_of_room(&error) {
            Self::Full
        } else {
            Self::Database(error)
        }
    }
}

impl From<std::io::Error> for StoreError {
    fn from(error: std::io::Error) -> Self {
        use std::io::ErrorKind::{FileTooLarge, QuotaExceeded, StorageFull};
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::Full,
            _ => Self::Disk(error),
        }
    }
}

pub type Stored<T = ()> = Result<T, StoreError>;

/// The open database.
pub struct Store {
    /// A pool of one, which queues writers fairly and replaces a broken connection.
    writer: SqlitePool,
    readers: SqlitePool,
    shapes: shapes::Shapes,
    guard: guard::Guard,
    /// The write-ahead log may still hold something that has been erased.
    owes_scrub: AtomicBool,
    /// Held for as long as the store is open, against a second bot. The host's commands go without.
    lock: Option<File>,
}

impl Store {
    /// The only way to write, so that nothing is written that would be lost.
    fn writer(&self) -> Stored<&SqlitePool> {
        self.guard.check()?;
        Ok(&self.writer)
    }

    async fn begin(&self) -> Stored<Transaction<'static, Sqlite>> {
        Ok(self.writer()?.begin_with("BEGIN IMMEDIATE").await?)
    }

    /// Writes what is no part of play, such as a screen's buttons, without waiting for the disk.
    /// It survives a crash of the bot; a power cut can lose it until the next ruling's sync.
    async fn write_unsynced(
        &self,
        query: Query<'_, Sqlite, SqliteArguments>,
    ) -> Stored<Vec<SqliteRow>> {
        // The pool turns syncing back on, however this ends.
        let begin = "PRAGMA synchronous = NORMAL; BEGIN IMMEDIATE";
        let mut writing = self.writer()?.begin_with(begin).await?;
        let rows = query.fetch_all(&mut *writing).await?;
        writing.commit().await?;
        Ok(rows)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        self.guard.release();
        if let Some(lock) = &self.lock {
            lock.unlock().ok();
        }
    }
}

fn json(value: &impl Serialize) -> Stored<String> {
    Ok(serde_json::to_string(value)?)
}
