//! Consistent copies of the database, the way back, and starting afresh.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use jiff::civil::Date;
use sqlx::{Connection, SqliteConnection};

use super::open::{
    Inspected, OpenError, at, beside, holds_nothing, inspect, is_damage, lock, private_file,
    starts_with,
};
use super::{Store, Stored, json};

const GZIP_MAGIC: &[u8] = &[0x1f, 0x8b];

/// A file that is being written. It is removed unless it is finished, so that half a copy is
/// never taken for a backup.
struct Unfinished {
    path: PathBuf,
    file: File,
}

impl Unfinished {
    fn new(near: &Path, suffix: &str) -> io::Result<Self> {
        let path = beside(near, suffix);
        let file = private_file(&path)?;
        file.set_len(0)?;
        Ok(Self { path, file })
    }

    fn finish_as(self, name: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, name)
    }

    async fn fill_from(&self, source: &mut SqliteConnection) -> sqlx::Result<()> {
        let query = sqlx::query("VACUUM INTO $1").bind(self.path.to_string_lossy());
        query.execute(source).await?;
        Ok(())
    }
}

impl Drop for Unfinished {
    fn drop(&mut self) {
        fs::remove_file(&self.path).ok();
    }
}

/// Copies the database called `from`, with gzip if the name `to` ends in `.gz`.
pub(super) async fn copy(
    source: &mut SqliteConnection,
    from: &Path,
    to: &Path,
) -> Result<(), OpenError> {
    let plain = Unfinished::new(to, ".part").map_err(at(to))?;
    plain.fill_from(source).await.map_err(blame(from, to))?;
    let name = to.to_owned();
    let finish = move || {
        if name.extension().is_some_and(|extension| extension == "gz") {
            compress(&plain.path, &name)
        } else {
            plain.finish_as(&name)
        }
    };
    let finished = tokio::task::spawn_blocking(finish).await;
    finished
        .unwrap_or_else(|panic| Err(panic.into()))
        .map_err(at(to))
}

/// Damage is found in what is read. Anything else, such as a full disk, is met in what is written.
fn blame(read: &Path, written: &Path) -> impl FnOnce(sqlx::Error) -> OpenError {
    move |cause| at(if is_damage(&cause) { read } else { written })(cause)
}

fn compress(plain: &Path, to: &Path) -> io::Result<()> {
    let packed = Unfinished::new(to, ".packing")?;
    let mut encoder = GzEncoder::new(&packed.file, Compression::default());
    io::copy(&mut File::open(plain)?, &mut encoder)?;
    encoder.finish()?;
    packed.finish_as(to)
}

fn decompress(packed: &Path, near: &Path) -> Result<Unfinished, OpenError> {
    let plain = Unfinished::new(near, ".unpacking").map_err(at(near))?;
    let mut decoder = GzDecoder::new(File::open(packed).map_err(at(packed))?);
    match io::copy(&mut decoder, &mut &plain.file) {
        Ok(_) => Ok(plain),
        Err(error) if error.raw_os_error().is_some() => Err(at(near)(error)),
        Err(_) => Err(OpenError::Damaged(packed.to_owned())),
    }
}

/// Safe while the bot runs.
pub async fn backup(database: &Path, to: &Path) -> Result<(), OpenError> {
    if to.exists() {
        return Err(OpenError::Exists(to.to_owned()));
    }
    // A copy of nothing would push a good backup out of the rotation.
    if holds_nothing(database).await? {
        return Err(OpenError::Missing(database.to_owned()));
    }
    let mut source = inspect(database, database).await?.connection;
    copy(&mut source, database, to).await?;
    source.close().await.map_err(at(database))
}

/// Puts a backup in the database's place, and says where whatever was there has been kept.
/// The backup keeps its format, so that an older release can be given it.
pub async fn restore(database: &Path, from: &Path) -> Result<Option<PathBuf>, OpenError> {
    let is_packed = from.is_file() && starts_with(from, GZIP_MAGIC).map_err(at(from))?;
    let unpacked = is_packed.then(|| decompress(from, database)).transpose()?;
    let plain = unpacked.as_ref().map_or(from, |unpacked| &unpacked.path);
    let mut source = open_sound_backup(plain, from).await?;

    let _lock = lock(database)?;
    let incoming = Unfinished::new(database, ".restoring").map_err(at(database))?;
    incoming
        .fill_from(&mut source)
        .await
        .map_err(blame(from, database))?;
    source.close().await.map_err(at(from))?;

    let unsent = unsent_mail(database).await.unwrap_or_default();
    let copy = inspect(&incoming.path, from).await?.connection;
    mark_restored(copy, &unsent).await.map_err(at(database))?;
    let kept = set_aside(database).map_err(at(database))?;
    incoming.finish_as(database).map_err(at(database))?;
    Ok(kept)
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

/// The nonces of what the database that is being replaced had yet to send, if it can say.
async fn unsent_mail(database: &Path) -> Option<Vec<String>> {
    if holds_nothing(database).await.ok()? {
        return None;
    }
    let mut connection = inspect(database, database).await.ok()?.connection;
    let nonces = sqlx::query_scalar("SELECT nonce FROM outbox")
        .fetch_all(&mut connection)
        .await;
    connection.close().await.ok()?;
    nonces.ok()
}

/// What the backup had yet to send has gone out since, unless it is known not to have.
/// `user_version` carries the news of the restore, since every format has it.
async fn mark_restored(mut copy: SqliteConnection, unsent: &[String]) -> Stored {
    let sql = "
        DELETE FROM outbox WHERE nonce NOT IN (SELECT value FROM json_each($1));
        PRAGMA user_version = 1";
    sqlx::query(sql)
        .bind(json(&unsent)?)
        .execute(&mut copy)
        .await?;
    Ok(copy.close().await?)
}

/// Moves a database and its write-ahead log out of the way, and says where the database went.
fn set_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    const PARTS: [&str; 3] = ["", "-wal", "-shm"];
    let is_taken = |name: &Path| PARTS.iter().any(|part| beside(name, part).exists());
    let kept = first_free(
        |count| beside(database, &format!(".replaced-{count}")),
        is_taken,
    );
    for part in PARTS {
        if beside(database, part).exists() {
            fs::rename(beside(database, part), beside(&kept, part))?;
        }
    }
    Ok(kept.exists().then_some(kept))
}

fn first_free(name: impl Fn(u32) -> PathBuf, is_taken: impl Fn(&Path) -> bool) -> PathBuf {
    let mut count = 1;
    while is_taken(&name(count)) {
        count += 1;
    }
    name(count)
}

/// Makes an empty database where there is none. The old daily backups are moved out of the
/// rotation, and it says where to.
pub async fn start_afresh(database: &Path, folder: &Path) -> Result<Option<PathBuf>, OpenError> {
    if !holds_nothing(database).await? {
        return Err(OpenError::Exists(database.to_owned()));
    }
    let held = lock(database)?;
    set_aside(database).map_err(at(database))?;
    let archive = first_free(
        |count| folder.join(format!("earlier-{count}")),
        Path::exists,
    );
    for old in daily_backups(folder) {
        fs::create_dir_all(&archive).map_err(at(folder))?;
        let name = old.file_name().unwrap_or_default();
        fs::rename(&old, archive.join(name)).map_err(at(folder))?;
    }
    drop(held);
    Store::open(database).await?.close().await;
    Ok(archive.exists().then_some(archive))
}

/// The daily backups in a folder, compressed or not, oldest first.
pub(super) fn daily_backups(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut backups: Vec<PathBuf> = files
        .map(|file| file.path())
        .filter(|path| day_of(path).is_some())
        .collect();
    backups.sort();
    backups
}

fn day_of(backup: &Path) -> Option<Date> {
    let name = backup.file_name()?.to_str()?;
    let name = name.strip_suffix(".gz").unwrap_or(name);
    name.strip_prefix("catspaw-")?
        .strip_suffix(".db")?
        .parse()
        .ok()
}

/// Makes today's backup if there is none yet, and removes all but the newest `keep`.
pub async fn daily(
    database: &Path,
    folder: &Path,
    today: Date,
    keep: usize,
) -> Result<(), OpenError> {
    let mut earlier = daily_backups(folder);
    if earlier.iter().any(|old| day_of(old) == Some(today)) {
        return Ok(());
    }
    fs::create_dir_all(folder).map_err(at(folder))?;
    backup(database, &folder.join(format!("catspaw-{today}.db.gz"))).await?;
    // One that a wrong clock dated in the future must not push the real ones out.
    earlier.retain(|old| day_of(old) < Some(today));
    for old in earlier.iter().rev().skip(keep.saturating_sub(1)) {
        fs::remove_file(old).map_err(at(folder))?;
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[tokio::test]
    async fn daily_backups_of_either_kind_rotate_and_leave_other_files_alone() {
        let home = tempfile::tempdir().unwrap();
        let database = home.path().join("game.db");
        let folder = home.path().join("backups");
        let _running = Store::open(&database).await.unwrap();
        fs::create_dir(&folder).unwrap();
        for name in [
            "catspaw-mine.db",
            "catspaw-2027-02-27.db",
            "catspaw-2099-01-01.db",
        ] {
            fs::write(folder.join(name), "").unwrap();
        }
        for day in [1, 2, 2, 3, 4] {
            let today = jiff::civil::date(2027, 3, day);
            daily(&database, &folder, today, 2).await.unwrap();
        }
        let left = fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().file_name());
        assert_eq!(
            left.sorted().collect_vec(),
            [
                "catspaw-2027-03-03.db.gz",
                "catspaw-2027-03-04.db.gz",
                "catspaw-2099-01-01.db",
                "catspaw-mine.db"
            ]
        );
    }
}
