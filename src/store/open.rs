//! Opening the database: one bot at a time, and a backup before any migration.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{ConnectOptions, SqliteConnection};

use super::shapes::Shapes;
use super::{Store, StoreError, backup};
use crate::rules::model::Time;

static MIGRATIONS: Migrator = sqlx::migrate!();

/// How long a write waits for another program's lock before its player is told that nothing was done.
const PATIENCE: Duration = Duration::from_secs(10);

const SQLITE_CORRUPT: &str = "11";
const SQLITE_NOTADB: &str = "26";

#[derive(Debug, thiserror::Error)]
pub enum OpenError {
    #[error("Another Catspaw is already using {0}; stop it first.")]
    InUse(PathBuf),
    #[error(
        "{0} was written by a newer Catspaw; upgrade, or restore a backup made by this release."
    )]
    Newer(PathBuf),
    #[error("{0} is not a Catspaw database.")]
    Foreign(PathBuf),
    #[error("{0} is damaged; restore a backup.")]
    Damaged(PathBuf),
    #[error("{0} already exists; choose another name, or remove it first.")]
    Exists(PathBuf),
    #[error("{0} does not exist.")]
    Missing(PathBuf),
    #[error("{0} could not be upgraded, and is as it was: {1}.")]
    Migration(PathBuf, MigrateError),
    #[error("{0} could not be used: {1}.")]
    Unusable(PathBuf, StoreError),
}

/// Names the file in whatever goes wrong with it.
pub(super) fn at<E: Into<StoreError>>(path: &Path) -> impl FnOnce(E) -> OpenError {
    move |cause| match cause.into() {
        StoreError::Database(sqlx::Error::Database(it))
            if it.code().as_deref() == Some(SQLITE_NOTADB) =>
        {
            OpenError::Foreign(path.to_owned())
        }
        StoreError::Database(sqlx::Error::Database(it))
            if it.code().as_deref() == Some(SQLITE_CORRUPT) =>
        {
            OpenError::Damaged(path.to_owned())
        }
        cause => OpenError::Unusable(path.to_owned(), cause),
    }
}

pub(super) fn beside(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens or creates a file that only its owner can read, as a database holds every secret of the game.
pub(super) fn private_file(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).append(true).open(path)
}

pub(super) fn lock(database: &Path) -> Result<File, OpenError> {
    let real = database
        .canonicalize()
        .unwrap_or_else(|_| database.to_owned());
    let file = private_file(&beside(&real, ".lock")).map_err(at(database))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(database.to_owned())),
        Err(TryLockError::Error(cause)) => Err(at(database)(cause)),
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    // Statements can hold secrets, so none is logged.
    let options = SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(PATIENCE)
        .disable_statement_logging();
    // Small caches keep the bot small. The system caches the file anyway.
    options
        .pragma("cache_size", "-256")
        .statement_cache_capacity(20)
}

/// Connects without changing anything, and says which format the file is in. An empty database has none.
pub(super) async fn inspect(path: &Path) -> Result<(SqliteConnection, Option<i64>), OpenError> {
    if !path.is_file() {
        return Err(OpenError::Missing(path.to_owned()));
    }
    let mut connection = options(path).connect().await.map_err(at(path))?;
    let tables = sqlx::query_scalar(
        "SELECT name FROM sqlite_schema WHERE type = 'table' AND name <> '_sqlx_migrations'",
    );
    let tables: Vec<String> = tables.fetch_all(&mut connection).await.map_err(at(path))?;
    if tables.is_empty() {
        return Ok((connection, None));
    }
    let format = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations")
        .fetch_one(&mut connection)
        .await;
    match format
        .ok()
        .flatten()
        .filter(|_| tables.iter().any(|table| table == "chronicles"))
    {
        None => Err(OpenError::Foreign(path.to_owned())),
        Some(format) if !MIGRATIONS.version_exists(format) => {
            Err(OpenError::Newer(path.to_owned()))
        }
        format => Ok((connection, format)),
    }
}

impl Store {
    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        Self::open_with(path, &MIGRATIONS).await
    }

    async fn open_with(path: &Path, migrations: &Migrator) -> Result<Self, OpenError> {
        let lock = lock(path)?;
        if !path.exists() {
            private_file(path).map_err(at(path))?;
        }
        let (mut first, format) = inspect(path).await?;
        if let Some(format) =
            format.filter(|format| migrations.iter().any(|newer| newer.version > *format))
        {
            backup::copy(&mut first, &beside(path, &format!(".format-{format}"))).await?;
        }
        sqlx::Connection::close(first).await.map_err(at(path))?;

        // So that what is erased does not linger in free pages.
        let durable = options(path)
            .pragma("secure_delete", "ON")
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full);
        let pool = |size| {
            let pool = SqlitePoolOptions::new()
                .max_connections(size)
                .test_before_acquire(false);
            pool.acquire_timeout(3 * PATIENCE)
                .idle_timeout(None)
                .max_lifetime(None)
        };
        let writer = pool(1).connect_with(durable.clone()).await.map_err(at(path))?;
        migrations
            .run(&writer)
            .await
            .map_err(|cause| OpenError::Migration(path.to_owned(), cause))?;
        let unsynced = pool(1).connect_lazy_with(durable.synchronous(SqliteSynchronous::Normal));
        let reading = options(path).pragma("query_only", "ON");
        let readers = pool(2).connect_with(reading).await.map_err(at(path))?;
        let shapes = Shapes::read(&readers).await.map_err(at(path))?;
        Ok(Self {
            writer,
            unsynced,
            readers,
            shapes,
            lock,
        })
    }
}

/// When the newest entry of any chronicle in this file was made.
pub async fn last_entry_time(path: &Path) -> Option<Time> {
    let (mut connection, _) = inspect(path).await.ok()?;
    let sql = "SELECT max(at) FROM chronicles c JOIN entries e ON e.chronicle = c.id AND e.number = c.newest";
    let latest = sqlx::query_scalar::<_, Option<i64>>(sql)
        .fetch_one(&mut connection)
        .await;
    sqlx::Connection::close(connection).await.ok()?;
    latest.ok()?.map(Time)
}

#[cfg(test)]
mod tests {
    use sqlx::SqlSafeStr;
    use sqlx::migrate::{Migration, MigrationType};

    use super::*;

    #[tokio::test]
    async fn a_migration_is_preceded_by_a_backup_that_the_older_release_can_open() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("game.db");
        let old = Store::open(&path).await.unwrap();
        old.found(7, "Atlanta by Night").await.unwrap();
        old.close().await;
        drop(old);

        let sql = "CREATE TABLE coteries (id INTEGER)".into_sql_str();
        let next = Migration::new(9999, "coteries".into(), MigrationType::Simple, sql, false);
        let newer = Migrator::with_migrations(MIGRATIONS.iter().cloned().chain([next]).collect());
        Store::open_with(&path, &newer).await.unwrap().close().await;

        assert!(matches!(Store::open(&path).await, Err(OpenError::Newer(_))));
        let format = MIGRATIONS.iter().last().unwrap().version;
        let backup = Store::open(&beside(&path, &format!(".format-{format}")))
            .await
            .unwrap();
        assert!(backup.chronicle_of(7).await.unwrap().is_some());
    }
}
