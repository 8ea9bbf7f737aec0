//! SQLite: records, journal, inbox, outbox and backups. All SQL lives here.
//!
//! There is one writer, and readers beside it. No transaction spans a network call.
//! Parameters are `$1`, never `?1`: sqlx leaves some unbound where a statement skips a number.

pub mod backup;
pub mod chronicles;
pub mod commit;
pub mod inbox;
pub mod journal;
mod open;
pub mod outbox;
pub mod people;
pub mod records;

use std::fs::File;

pub use open::{OpenError, last_entry_time};
use serde::{Deserialize, Serialize};
use sqlx::{Sqlite, SqlitePool, Transaction};

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, sqlx::Type,
)]
#[sqlx(transparent)]
pub struct ChronicleId(i64);

/// Something that should have worked and did not. Its text is for the host's log, never for a player.
#[derive(Debug, thiserror::Error)]
pub enum StoreError {
    #[error(transparent)]
    Database(#[from] sqlx::Error),
    /// Only the place is given, as serde's own text can quote a secret.
    #[error("stored JSON does not fit its type, at column {}", .0.column())]
    Json(#[from] serde_json::Error),
    #[error(transparent)]
    Disk(#[from] std::io::Error),
}

pub type Stored<T = ()> = Result<T, StoreError>;

pub struct Store {
    /// A pool of one, which queues writers fairly and replaces a broken connection.
    writer: SqlitePool,
    readers: SqlitePool,
    shapes: records::Shapes,
    /// Held for as long as the store is open, against a second bot.
    lock: File,
}

impl Store {
    async fn begin(&self) -> Stored<Transaction<'static, Sqlite>> {
        Ok(self.writer.begin_with("BEGIN IMMEDIATE").await?)
    }

    pub async fn close(&self) {
        self.readers.close().await;
        self.writer.close().await;
        self.lock.unlock().ok();
    }
}

fn json(value: &impl Serialize) -> Stored<String> {
    Ok(serde_json::to_string(value)?)
}
