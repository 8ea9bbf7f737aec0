//! Going back to a backup, without taking back what the world has been told since.
//!
//! A restored file keeps its format, so that an older release can be given it. What is carried over
//! waits in a table of its own until the file is next opened.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};
use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{Connection, FromRow, SqliteConnection};

use super::backup::{RESTORING, UNPACKING, Unfinished, blame, set_aside};
use super::open::{Inspected, OpenError, at, holds_nothing, inspect, lock};
use super::{ChronicleId, Store, Stored, json};
use crate::rules::model::EntryId;
use crate::rules::timer::Restoration;

/// What a restore did.
pub struct Restored {
    /// Where whatever was there has been kept.
    pub kept: Option<PathBuf>,
    /// Whether that could say what had happened since the backup.
    pub has_carried_over: bool,
}

/// What the replaced database shows of the time since the backup.
#[derive(Default, Serialize, Deserialize)]
struct CarryOver {
    erased_people: Vec<u32>,
    erased_chronicles: Vec<ChronicleId>,
    /// For each chronicle, whether it is suspended.
    suspensions: Vec<(ChronicleId, bool)>,
    /// Each Attack that is open in the backup and is over, by its entry, with whether it won.
    /// `None` is one that was undone.
    attacks: Vec<(ChronicleId, u32, Option<bool>)>,
    /// The last id given in each table. None is given twice, so none can be erased for another.
    last_ids: Vec<(String, i64)>,
}

/// Puts a backup in the database's place.
pub async fn restore(database: &Path, from: &Path) -> Result<Restored, OpenError> {
    let is_packed = from.is_file() && is_gzip(from).map_err(at(from))?;
    let unpacked = is_packed.then(|| decompress(from, database)).transpose()?;
    let plain = unpacked.as_ref().map_or(from, |unpacked| &unpacked.path);
    let mut source = open_sound_backup(plain, from).await?;

    let _lock = lock(database)?;
    let incoming = Unfinished::new(database, RESTORING).map_err(at(database))?;
    incoming
        .fill_from(&mut source)
        .await
        .map_err(blame(from, database))?;
    source.close().await.map_err(at(from))?;

    let mut copy = inspect(&incoming.path, from).await?.connection;
    let mut unsent = Vec::new();
    let mut carried = None;
    if let Some(mut replaced) = open_replaced(database).await {
        unsent = column(&mut replaced, "SELECT nonce FROM outbox")
            .await
            .unwrap_or_default();
        carried = CarryOver::read(&mut replaced, &mut copy)
            .await
            .ok()
            .flatten();
        replaced.close().await.ok();
    }
    let has_carried_over = carried.is_some();
    mark_restored(copy, &unsent, &carried.unwrap_or_default())
        .await
        .map_err(at(database))?;
    let kept = set_aside(database).map_err(at(database))?;
    incoming.finish_as(database).map_err(at(database))?;
    Ok(Restored {
        kept,
        has_carried_over,
    })
}

fn is_gzip(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    File::open(path)?.take(2).read_to_end(&mut start)?;
    Ok(start == [0x1f, 0x8b])
}

fn decompress(packed: &Path, near: &Path) -> Result<Unfinished, OpenError> {
    let plain = Unfinished::new(near, UNPACKING).map_err(at(near))?;
    let mut decoder = GzDecoder::new(File::open(packed).map_err(at(packed))?);
    match io::copy(&mut decoder, &mut &plain.file) {
        Ok(_) => Ok(plain),
        Err(error) if error.raw_os_error().is_some() => Err(at(near)(error)),
        Err(_) => Err(OpenError::Damaged(packed.to_owned())),
    }
}

async fn open_sound_backup(path: &Path, name: &Path) -> Result<SqliteConnection, OpenError> {
    let Inspected {
        mut connection,
        format,
    } = inspect(path, name).await?;
    if format.is_none() {
        return Err(OpenError::Foreign(name.to_owned()));
    }
    let check = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)");
    match check.fetch_one(&mut connection).await.as_deref() {
        Ok("ok") => Ok(connection),
        _ => Err(OpenError::Damaged(name.to_owned())),
    }
}

/// The database that is being replaced or, if that is lost, what was rescued of it. `None` if it is
/// too damaged to open.
async fn open_replaced(database: &Path) -> Option<SqliteConnection> {
    let mut latest = database.to_owned();
    if holds_nothing(database).await.ok()? {
        latest = super::guard::newest_rescue(database)?;
    }
    Some(inspect(&latest, &latest).await.ok()?.connection)
}

async fn rows<T>(database: &mut SqliteConnection, sql: &'static str) -> Stored<Vec<T>>
where
    T: for<'r> FromRow<'r, SqliteRow> + Send + Unpin,
{
    Ok(sqlx::query_as(sql).fetch_all(database).await?)
}

async fn column<T>(database: &mut SqliteConnection, sql: &'static str) -> Stored<Vec<T>>
where
    (T,): for<'r> FromRow<'r, SqliteRow>,
    T: Send + Unpin,
{
    Ok(sqlx::query_scalar(sql).fetch_all(database).await?)
}

/// A database and all its copies share the moment at which it was made, and how long that took.
async fn birth(database: &mut SqliteConnection) -> Stored<Vec<String>> {
    let sql = "SELECT installed_on || execution_time FROM _sqlx_migrations WHERE version = 1";
    column(database, sql).await
}

impl CarryOver {
    /// `None` if the two were never one database, so that their ids mean different things.
    async fn read(
        replaced: &mut SqliteConnection,
        backup: &mut SqliteConnection,
    ) -> Stored<Option<Self>> {
        if birth(replaced).await? != birth(backup).await? {
            return Ok(None);
        }
        // It may be of any format, and an older one lacks some of what is asked for.
        let mut carried = Self {
            erased_people: column(replaced, "SELECT id FROM people WHERE account IS NULL").await?,
            erased_chronicles: erased_chronicles(replaced).await?,
            suspensions: rows(replaced, "SELECT id, suspended FROM chronicles")
                .await
                .unwrap_or_default(),
            attacks: announced_attacks(replaced, backup).await?,
            last_ids: rows(replaced, "SELECT name, seq FROM sqlite_sequence").await?,
        };
        // Going forward to a later copy keeps that copy's word on who is suspended.
        let last_played = "SELECT ifnull(max(at), 0) FROM entries";
        if column::<i64>(replaced, last_played).await? < column(backup, last_played).await? {
            carried.suspensions.clear();
        }
        let unfinished = column::<u32>(replaced, "SELECT id FROM people WHERE erasing").await;
        carried.erased_people.extend(unfinished.unwrap_or_default());
        carried.add_unsettled(replaced).await?;
        Ok(Some(carried))
    }

    /// The replaced database may itself have just been restored, and not have caught up.
    async fn add_unsettled(&mut self, replaced: &mut SqliteConnection) -> Stored {
        if let Some(earlier) = waiting_carry_over(replaced).await? {
            self.erased_people.extend(earlier.erased_people);
            self.erased_chronicles.extend(earlier.erased_chronicles);
            self.suspensions.extend(earlier.suspensions);
            self.attacks.extend(earlier.attacks);
            self.last_ids.extend(earlier.last_ids);
        }
        let sql = "SELECT c.id, CAST(key AS INTEGER), value FROM chronicles c, json_each(restored)";
        self.attacks.extend(
            rows::<(ChronicleId, u32, Option<bool>)>(replaced, sql)
                .await
                .unwrap_or_default(),
        );
        Ok(())
    }
}

async fn erased_chronicles(replaced: &mut SqliteConnection) -> Stored<Vec<ChronicleId>> {
    if let Ok(erased) = column(replaced, "SELECT id FROM erased_chronicles").await {
        return Ok(erased);
    }
    // Before they were listed, only an erasure left a gap among the ids.
    let gaps = "
        WITH RECURSIVE given (id) AS (
            SELECT seq FROM sqlite_sequence WHERE name = 'chronicles'
            UNION ALL SELECT id - 1 FROM given WHERE id > 1)
        SELECT id FROM given EXCEPT SELECT id FROM chronicles WHERE server > 0";
    column(replaced, gaps).await
}

async fn announced_attacks(
    replaced: &mut SqliteConnection,
    backup: &mut SqliteConnection,
) -> Stored<Vec<(ChronicleId, u32, Option<bool>)>> {
    let open = "SELECT a.chronicle, entry, at, cause FROM attacks a
                JOIN entries e ON (e.chronicle, e.number) = (a.chronicle, a.entry)";
    // After an earlier restore, another action may have had the same number.
    let result = "SELECT iif(undone_by IS NULL, outcome = 'Success', NULL) FROM entries e
                  LEFT JOIN deeds d ON (d.chronicle, d.entry) = (e.chronicle, e.number)
                  WHERE e.chronicle = $1 AND number = $2 AND at = $3 AND cause IS $4
                      AND (outcome IS NOT NULL OR undone_by IS NOT NULL)";
    let mut announced = Vec::new();
    for (id, entry, at, cause) in
        rows::<(ChronicleId, u32, i64, Option<String>)>(backup, open).await?
    {
        let query = sqlx::query_scalar(result)
            .bind(id)
            .bind(entry)
            .bind(at)
            .bind(cause);
        if let Some(won) = query.fetch_optional(&mut *replaced).await? {
            announced.push((id, entry, won));
        }
    }
    Ok(announced)
}

/// What the backup had yet to send has gone out since, unless it is known not to have.
/// `user_version` carries the news of the restore, since every format has it.
async fn mark_restored(
    mut copy: SqliteConnection,
    unsent: &[String],
    carried: &CarryOver,
) -> Stored {
    let sql = "
        DELETE FROM outbox WHERE nonce NOT IN (SELECT value FROM json_each($1));
        DROP TABLE IF EXISTS carry_over;
        CREATE TABLE carry_over AS SELECT $2 AS facts;
        PRAGMA user_version = 1";
    let query = sqlx::query(sql).bind(json(&unsent)?).bind(json(carried)?);
    query.execute(&mut copy).await?;
    Ok(copy.close().await?)
}

/// `None` unless the database was restored, and has not been opened since.
async fn waiting_carry_over(database: &mut SqliteConnection) -> Stored<Option<CarryOver>> {
    if column::<bool>(database, "PRAGMA user_version").await? == [false] {
        return Ok(None);
    }
    // An older release's restore carried nothing over.
    let stored = column::<Json<CarryOver>>(database, "SELECT facts FROM carry_over").await;
    let carried = stored.ok().and_then(|mut stored| stored.pop());
    Ok(Some(carried.unwrap_or_default().0))
}

impl Store {
    /// Orders again the erasures and suspensions that a restore undid, and marks every chronicle as
    /// restored.
    pub(super) async fn take_in_restore(&self) -> Stored {
        let Some(carried) = waiting_carry_over(&mut *self.readers.acquire().await?).await? else {
            return Ok(());
        };
        let mut writing = self.begin().await?;
        for &id in &carried.erased_chronicles {
            super::erase::condemn(&mut writing, id).await?;
        }
        for (id, is_suspended) in carried.suspensions {
            let query = sqlx::query("UPDATE chronicles SET suspended = $2 WHERE id = $1");
            query
                .bind(id)
                .bind(is_suspended)
                .execute(&mut *writing)
                .await?;
        }
        let sql = "
            UPDATE people SET erasing = 1
                WHERE account IS NOT NULL AND id IN (SELECT value FROM json_each($1));
            UPDATE chronicles SET restored = (
                SELECT json_group_object(CAST(value ->> 1 AS TEXT), value -> 2) FROM json_each($2)
                WHERE value ->> 0 = chronicles.id) WHERE server > 0 AND newest > 0;
            INSERT INTO sqlite_sequence SELECT DISTINCT value ->> 0, 0 FROM json_each($3)
                WHERE value ->> 0 NOT IN (SELECT name FROM sqlite_sequence);
            UPDATE sqlite_sequence SET seq = max(seq, (
                SELECT ifnull(max(value ->> 1), 0) FROM json_each($3) WHERE value ->> 0 = name));
            INSERT OR IGNORE INTO people (id) SELECT value FROM json_each($1);
            DROP TABLE IF EXISTS carry_over;
            PRAGMA user_version = 0";
        sqlx::query(sql)
            .bind(json(&carried.erased_people)?)
            .bind(json(&carried.attacks)?)
            .bind(json(&carried.last_ids)?)
            .execute(&mut *writing)
            .await?;
        Ok(writing.commit().await?)
    }

    /// The entry that a restored chronicle went back to. Erasures that were carried over follow it.
    pub async fn newest_restored(&self, id: ChronicleId) -> Stored<EntryId> {
        let sql = "SELECT number FROM entries WHERE chronicle = $1 AND kind <> 'Erasure' ORDER BY number DESC LIMIT 1";
        let query = sqlx::query_scalar(sql).bind(id);
        Ok(EntryId(query.fetch_one(&self.readers).await?))
    }

    /// The chronicles that have yet to catch up after a restore, and may.
    pub async fn restored_chronicles(&self) -> Stored<Vec<ChronicleId>> {
        let sql = "SELECT id FROM chronicles
                   WHERE restored IS NOT NULL AND abandoned IS NULL AND NOT suspended";
        column(&mut *self.readers.acquire().await?, sql).await
    }

    /// `None` unless the chronicle has yet to catch up after a restore.
    pub async fn restoration(&self, id: ChronicleId) -> Stored<Option<Restoration>> {
        let query = sqlx::query_scalar("SELECT restored FROM chronicles WHERE id = $1");
        let stored: Option<Json<BTreeMap<u32, Option<bool>>>> =
            query.bind(id).fetch_one(&self.readers).await?;
        let Some(Json(attacks)) = stored else {
            return Ok(None);
        };
        let announced = attacks
            .into_iter()
            .map(|(entry, won)| (EntryId(entry), won));
        Ok(Some(Restoration {
            announced: announced.collect(),
        }))
    }

    pub async fn has_caught_up(&self, id: ChronicleId) -> Stored {
        let query = sqlx::query("UPDATE chronicles SET restored = NULL WHERE id = $1");
        query.bind(id).execute(self.writer()?).await?;
        Ok(())
    }
}
