//! Opening the database: one bot at a time, never a new one in place of a lost one, and a backup
//! before any migration.

use std::fs::{File, OpenOptions, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use sqlx::migrate::{MigrateError, Migrator};
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, Executor, SqliteConnection};

use super::guard::Guard;
use super::shapes::Shapes;
use super::{Store, StoreError, Stored, backup};
use crate::rules::model::Time;

static MIGRATIONS: Migrator = sqlx::migrate!();

/// How long a write waits for another program's lock before its player is told that nothing was
/// done.
const PATIENCE: Duration = Duration::from_secs(10);

/// How long housekeeping may keep every writer waiting.
const IMPATIENCE: Duration = Duration::from_millis(100);

/// One long job and one chronicle that is loading still leave a reader for everyone else.
const READERS: u32 = 3;
/// Loading a chronicle takes a statement for each table, and parsing one costs more than running it.
const STATEMENTS: usize = 100;

/// Why a database or a backup cannot be used, in one sentence for the host.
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
    #[error("{0} is damaged; stop the bot, and run `catspaw restore FILE` with a sound backup.")]
    Damaged(PathBuf),
    #[error(
        "{database} is missing or empty, though Catspaw has run here before: put it back, or run \
         `catspaw restore {backup}`, or run `catspaw new` to start afresh."
    )]
    Lost { database: PathBuf, backup: PathBuf },
    #[error("The disk that holds {0} is full, or cannot be written to; make room, and try again.")]
    Full(PathBuf),
    #[error("{0} already exists; choose another name, or remove it first.")]
    Exists(PathBuf),
    #[error("{0} does not exist.")]
    Missing(PathBuf),
    #[error("{0} could not be upgraded, and is as it was: {1}.")]
    Migration(PathBuf, MigrateError),
    #[error("{0} could not be used: {1}.")]
    Unusable(PathBuf, StoreError),
}

// SQLite's result codes. An extended one has its primary one in its lowest byte.
const SQLITE_CORRUPT: u32 = 11;
const SQLITE_FULL: u32 = 13;
const SQLITE_NOTADB: u32 = 26;
const SQLITE_IOERR_WRITE: u32 = 778;
const SQLITE_IOERR_SHMOPEN: u32 = 4618;
const SQLITE_IOERR_SHMSIZE: u32 = 4874;

fn result_code(error: &sqlx::Error) -> Option<u32> {
    error.as_database_error()?.code()?.parse().ok()
}

/// Whether SQLite has found that a file is not what it should be.
pub(super) fn is_damage(error: &sqlx::Error) -> bool {
    result_code(error).is_some_and(|code| matches!(code & 0xff, SQLITE_CORRUPT | SQLITE_NOTADB))
}

/// SQLite calls a full disk an I/O error if it meets it in making its shared memory, or by a quota.
pub(super) fn is_lack_of_room(error: &sqlx::Error) -> bool {
    matches!(
        result_code(error),
        Some(SQLITE_FULL | SQLITE_IOERR_WRITE | SQLITE_IOERR_SHMOPEN | SQLITE_IOERR_SHMSIZE)
    )
}

/// Names the file in whatever goes wrong with it.
pub fn at<E: Into<StoreError>>(path: &Path) -> impl FnOnce(E) -> OpenError {
    move |cause| match cause.into() {
        StoreError::Damaged => OpenError::Damaged(path.to_owned()),
        StoreError::Full => OpenError::Full(path.to_owned()),
        cause => OpenError::Unusable(path.to_owned(), cause),
    }
}

pub(super) fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}

/// Opens or creates a file that only its owner can read, as a database holds every secret.
pub(super) fn private_file(path: &Path) -> std::io::Result<File> {
    let mut options = OpenOptions::new();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.create(true).write(true).truncate(false).open(path)
}

fn lock_path(database: &Path) -> PathBuf {
    let real = database.canonicalize();
    with_suffix(real.as_deref().unwrap_or(database), ".lock")
}

pub(super) fn lock(database: &Path) -> Result<File, OpenError> {
    let file = private_file(&lock_path(database)).map_err(at(database))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => Err(OpenError::InUse(database.to_owned())),
        Err(TryLockError::Error(cause)) => Err(at(database)(cause)),
    }
}

fn options(path: &Path) -> SqliteConnectOptions {
    SqliteConnectOptions::new()
        .filename(path)
        .busy_timeout(PATIENCE)
        // Statements can hold secrets.
        .disable_statement_logging()
        // Small caches keep the bot small. The system caches the file anyway.
        .pragma("cache_size", "-256")
        .statement_cache_capacity(STATEMENTS)
}

/// A file that has been looked at, and not changed.
pub(super) struct Inspected {
    pub connection: SqliteConnection,
    /// An empty database has none.
    pub format: Option<i64>,
}

/// Finds out which format a file is in. Its faults are put down to `name`.
pub(super) async fn inspect(path: &Path, name: &Path) -> Result<Inspected, OpenError> {
    if !path.is_file() {
        return Err(OpenError::Missing(name.to_owned()));
    }
    // Only SQLite may open it. Closing it in any other way cancels the locks that a bot in this
    // process holds, and the next program to look at it then deletes the write-ahead log.
    let unreadable = |cause: sqlx::Error| match result_code(&cause) {
        Some(SQLITE_NOTADB) => OpenError::Foreign(name.to_owned()),
        _ => at(name)(cause),
    };
    let mut connection = options(path).connect().await.map_err(unreadable)?;
    let query = sqlx::query_scalar("SELECT name FROM sqlite_schema WHERE type = 'table'");
    let tables: Vec<String> = query.fetch_all(&mut connection).await.map_err(unreadable)?;
    if tables.iter().all(|table| table == "_sqlx_migrations") {
        return Ok(Inspected {
            connection,
            format: None,
        });
    }
    let has = |wanted: &str| tables.iter().any(|table| table == wanted);
    if !has("chronicles") || !has("_sqlx_migrations") {
        return Err(OpenError::Foreign(name.to_owned()));
    }
    let query = sqlx::query_scalar("SELECT max(version) FROM _sqlx_migrations");
    let format = query.fetch_one(&mut connection).await.map_err(at(name))?;
    match format {
        None => Err(OpenError::Damaged(name.to_owned())),
        Some(format) if !MIGRATIONS.version_exists(format) => {
            Err(OpenError::Newer(name.to_owned()))
        }
        Some(_) => Ok(Inspected { connection, format }),
    }
}

/// Whether a file is missing, or has no bytes.
fn is_blank(path: &Path) -> bool {
    match path.metadata() {
        Ok(metadata) => metadata.len() == 0,
        Err(error) => error.kind() == std::io::ErrorKind::NotFound,
    }
}

/// Whether there is nothing at this path that was ever a game.
pub(super) async fn holds_nothing(path: &Path) -> Result<bool, OpenError> {
    // SQLite is not shown a blank file, since it would delete the write-ahead log beside it.
    if is_blank(path) {
        return Ok(true);
    }
    let Inspected { connection, format } = inspect(path, path).await?;
    connection.close().await.map_err(at(path))?;
    Ok(format.is_none())
}

impl Store {
    /// Opens a database, creating or upgrading it as needed.
    pub async fn open(path: &Path) -> Result<Self, OpenError> {
        Self::open_with(path, &MIGRATIONS).await
    }

    /// The same for a host, who gets a new database only where there has never been one.
    pub async fn open_hosted(path: &Path, backups: &Path) -> Result<Self, OpenError> {
        let newest_backup = backup::newest_copy(path, backups);
        let has_run_before = newest_backup.is_some() || lock_path(path).exists();
        if has_run_before {
            match holds_nothing(path).await {
                Ok(false) => {}
                Ok(true) => {
                    return Err(OpenError::Lost {
                        database: path.to_owned(),
                        backup: newest_backup.unwrap_or_else(|| "FILE".into()),
                    });
                }
                // It was ours once.
                Err(OpenError::Foreign(path)) => return Err(OpenError::Damaged(path)),
                Err(error) => return Err(error),
            }
        }
        let store = Self::open(path).await?;
        backup::clear_unfinished(path, backups);
        Ok(store)
    }

    /// Opens a database that exists, whether or not a bot is running on it.
    pub async fn attach(path: &Path) -> Result<Self, OpenError> {
        if holds_nothing(path).await? {
            return Err(OpenError::Missing(path.to_owned()));
        }
        match Self::open(path).await {
            Err(OpenError::InUse(_)) => Self::connect(path, None, &MIGRATIONS).await,
            opened => opened,
        }
    }

    /// Whether no bot is running on it but, perhaps, this one.
    pub fn is_exclusive(&self) -> bool {
        self.lock.is_some()
    }

    async fn open_with(path: &Path, migrations: &Migrator) -> Result<Self, OpenError> {
        let lock = lock(path)?;
        if !path.exists() {
            private_file(path).map_err(at(path))?;
        }
        let Inspected {
            mut connection,
            format,
        } = inspect(path, path).await?;
        if let Some(format) = format
            && migrations.iter().any(|newer| newer.version > format)
        {
            let copy = with_suffix(path, &format!(".format-{format}"));
            backup::copy(&mut connection, path, &copy).await?;
        }
        connection.close().await.map_err(at(path))?;
        Self::connect(path, Some(lock), migrations).await
    }

    /// Only the holder of the lock may migrate.
    async fn connect(
        path: &Path,
        lock: Option<File>,
        migrations: &Migrator,
    ) -> Result<Self, OpenError> {
        let durable = options(path)
            // So that what is erased does not linger in free pages.
            .pragma("secure_delete", "ON")
            // Room for all the pages that a ruling touches.
            .pragma("cache_size", "-768")
            .journal_mode(SqliteJournalMode::Wal)
            .synchronous(SqliteSynchronous::Full);
        let writer = pool(1)
            .after_release(|connection, _| Box::pin(sync_again(connection)))
            .connect_with(durable)
            .await
            .map_err(at(path))?;
        if lock.is_some() {
            migrations
                .run(&writer)
                .await
                .map_err(|cause| not_migrated(path, cause))?;
        }
        let reading = options(path).pragma("query_only", "ON");
        let readers = pool(READERS)
            .connect_with(reading)
            .await
            .map_err(at(path))?;
        let shapes = Shapes::read(&readers).await.map_err(at(path))?;
        let stamp = rand::random();
        let store = Self {
            writer,
            readers,
            shapes,
            guard: Guard::new(path, stamp).map_err(at(path))?,
            owes_scrub: true.into(),
            lock,
        };
        if store.is_exclusive() {
            store.take_in_restore().await.map_err(at(path))?;
            // With no room for it, the bot can still show what it has.
            store.stamp(stamp).await.ok();
        }
        Ok(store)
    }

    /// Puts the guard's number in the file's header.
    async fn stamp(&self, stamp: i32) -> Stored {
        let mut connection = self.impatient_connection().await?;
        let sql = format!("PRAGMA application_id = {stamp}; PRAGMA wal_checkpoint");
        sqlx::query(AssertSqlSafe(sql))
            .execute(&mut connection)
            .await?;
        connection.close().await?;
        self.guard.check()
    }

    /// A connection of its own, which soon gives up waiting for others.
    pub(super) async fn impatient_connection(&self) -> Stored<SqliteConnection> {
        let options = SqliteConnectOptions::clone(&self.writer.connect_options());
        Ok(options.busy_timeout(IMPATIENCE).connect().await?)
    }
}

/// Undoes `write_unsynced` before the writer is used again. If this fails, the pool replaces it.
async fn sync_again(writer: &mut SqliteConnection) -> sqlx::Result<bool> {
    writer.execute("PRAGMA synchronous = FULL").await?;
    Ok(true)
}

fn pool(size: u32) -> SqlitePoolOptions {
    SqlitePoolOptions::new()
        .max_connections(size)
        .test_before_acquire(false)
        .acquire_timeout(3 * PATIENCE)
        .idle_timeout(None)
        .max_lifetime(None)
}

fn not_migrated(path: &Path, cause: MigrateError) -> OpenError {
    match &cause {
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)
            if is_damage(error) =>
        {
            OpenError::Damaged(path.to_owned())
        }
        MigrateError::Execute(error) | MigrateError::ExecuteMigration(error, _)
            if is_lack_of_room(error) =>
        {
            OpenError::Full(path.to_owned())
        }
        _ => OpenError::Migration(path.to_owned(), cause),
    }
}

/// When the newest entry of any chronicle in this file was made.
pub async fn last_entry_time(path: &Path) -> Option<Time> {
    let mut connection = inspect(path, path).await.ok()?.connection;
    let sql = "
        SELECT max(at) FROM chronicles c
        JOIN entries e ON e.chronicle = c.id AND e.number = c.newest";
    let latest = sqlx::query_scalar::<_, Option<i64>>(sql)
        .fetch_one(&mut connection)
        .await;
    connection.close().await.ok()?;
    latest.ok()?.map(Time)
}

#[cfg(test)]
mod tests {
    use sqlx::migrate::{Migration, MigrationType};
    use sqlx::{Row, SqlSafeStr};

    use super::*;

    #[tokio::test]
    async fn the_write_after_an_unsynced_one_is_synced_however_that_ended() {
        const NORMAL: u8 = 1;
        const FULL: u8 = 2;
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("game.db")).await.unwrap();
        let level = "SELECT synchronous FROM pragma_synchronous";
        let next = async || -> u8 {
            let query = sqlx::query_scalar(level);
            query.fetch_one(&store.writer).await.unwrap()
        };
        for _ in 0..2 {
            let rows = store.write_unsynced(sqlx::query(level)).await.unwrap();
            assert_eq!((rows[0].get(0), next().await), (NORMAL, FULL));

            let failed = store.write_unsynced(sqlx::query("DELETE FROM nowhere"));
            assert!(failed.await.is_err());
            assert_eq!(next().await, FULL);

            for polls in 1..6 {
                let mut dropped = Box::pin(store.write_unsynced(sqlx::query(level)));
                for _ in 0..polls {
                    if futures_util::poll!(&mut dropped).is_ready() {
                        break;
                    }
                    tokio::time::sleep(Duration::from_millis(2)).await;
                }
                drop(dropped);
                assert_eq!(next().await, FULL);
            }
        }
    }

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
        let backup = Store::open(&with_suffix(&path, &format!(".format-{format}")))
            .await
            .unwrap();
        assert!(backup.chronicle_of(7).await.unwrap().is_some());
    }
}
