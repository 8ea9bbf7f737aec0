//! Consistent copies of the database, and starting afresh.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use jiff::civil::Date;
use sqlx::{Connection, SqliteConnection};

use super::open::{
    OpenError, at, holds_nothing, inspect, is_damage, lock, private_file, with_suffix,
};
use super::{Store, guard};

/// The endings of a database's files.
pub(super) const PARTS: [&str; 3] = ["", "-wal", "-shm"];

/// The endings of what is being written.
pub(super) const PART: &str = ".part";
pub(super) const RESTORING: &str = ".restoring";
pub(super) const UNPACKING: &str = ".unpacking";
const PACKING: &str = ".packing";

/// A file that is being written. It is removed unless it is finished, so that half a copy is
/// never taken for a backup.
pub(super) struct Unfinished {
    pub path: PathBuf,
    pub file: File,
}

impl Unfinished {
    pub fn new(near: &Path, suffix: &str) -> io::Result<Self> {
        let path = with_suffix(near, suffix);
        let file = private_file(&path)?;
        file.set_len(0)?;
        Ok(Self { path, file })
    }

    pub fn finish_as(self, name: &Path) -> io::Result<()> {
        self.file.sync_all()?;
        fs::rename(&self.path, name)
    }

    pub async fn fill_from(&self, source: &mut SqliteConnection) -> sqlx::Result<()> {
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
    let is_packed = to.extension().is_some_and(|extension| extension == "gz");
    // What is yet to be compressed lies beside the database, where the next start would find it.
    let (near, suffix) = if is_packed {
        (from, format!(".{}{PART}", std::process::id()))
    } else {
        (to, PART.to_owned())
    };
    let plain = Unfinished::new(near, &suffix).map_err(at(near))?;
    plain.fill_from(source).await.map_err(blame(from, near))?;
    let name = to.to_owned();
    let finish = move || {
        if is_packed {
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
pub(super) fn blame(read: &Path, written: &Path) -> impl FnOnce(sqlx::Error) -> OpenError {
    move |cause| at(if is_damage(&cause) { read } else { written })(cause)
}

fn compress(plain: &Path, to: &Path) -> io::Result<()> {
    let packed = Unfinished::new(to, PACKING)?;
    let mut encoder = GzEncoder::new(&packed.file, Compression::default());
    io::copy(&mut File::open(plain)?, &mut encoder)?;
    encoder.finish()?;
    packed.finish_as(to)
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

/// Moves a database and its write-ahead log out of the way, and says where the database went.
pub(super) fn set_aside(database: &Path) -> io::Result<Option<PathBuf>> {
    let is_taken = |name: &Path| PARTS.iter().any(|part| with_suffix(name, part).exists());
    let kept = first_free(
        |count| with_suffix(database, &format!(".replaced-{count}")),
        is_taken,
    );
    for part in PARTS {
        if with_suffix(database, part).exists() {
            fs::rename(with_suffix(database, part), with_suffix(&kept, part))?;
        }
    }
    Ok(kept.exists().then_some(kept))
}

pub(super) fn first_free(
    name: impl Fn(u32) -> PathBuf,
    is_taken: impl Fn(&Path) -> bool,
) -> PathBuf {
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
fn daily_backups(folder: &Path) -> Vec<PathBuf> {
    let files = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut backups: Vec<PathBuf> = files
        .map(|file| file.path())
        .filter(|path| day_of(path).is_some())
        .collect();
    backups.sort();
    backups
}

/// The best copy to put in the place of a database that is lost.
pub(super) fn newest_copy(database: &Path, folder: &Path) -> Option<PathBuf> {
    let copies = [daily_backups(folder).pop(), guard::newest_rescue(database)];
    let made = |copy: &PathBuf| copy.metadata().and_then(|file| file.modified()).ok();
    copies.into_iter().flatten().max_by_key(made)
}

/// Removes what a kill left of a backup, a restore or an upgrade, since it holds every secret.
pub(super) fn clear_unfinished(database: &Path, folder: &Path) {
    let name = database.file_name().unwrap_or_default().to_string_lossy();
    let home = database.with_file_name(".");
    for (place, start) in [(&*home, format!("{name}.")), (folder, "catspaw-".into())] {
        for file in fs::read_dir(place).into_iter().flatten().flatten() {
            let name = file.file_name().to_string_lossy().into_owned();
            let name = name.trim_end_matches("-journal");
            let endings = [PART, PACKING, RESTORING, UNPACKING];
            if name.starts_with(&start)
                && endings.iter().any(|ending| name.ends_with(ending))
                && let Err(error) = fs::remove_file(file.path())
            {
                tracing::warn!("the unfinished {name} could not be removed: {error}");
            }
        }
    }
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
