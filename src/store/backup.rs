//! Consistent copies of the database, and the way back.

use std::fs;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use sqlx::{Connection, SqliteConnection};

use super::open::{OpenError, at, beside, inspect, lock, private_file};

/// Writes under another name first, so that half a copy is never taken for a backup.
pub(super) async fn copy(source: &mut SqliteConnection, to: &Path) -> Result<(), OpenError> {
    let part = beside(to, ".part");
    let file = private_file(&part).map_err(at(to))?;
    file.set_len(0).map_err(at(to))?;
    if let Err(cause) = sqlx::query("VACUUM INTO $1")
        .bind(part.to_string_lossy())
        .execute(source)
        .await
    {
        fs::remove_file(&part).map_err(at(to))?;
        return Err(at(to)(cause));
    }
    file.sync_all()
        .and_then(|()| fs::rename(&part, to))
        .map_err(at(to))
}

/// Safe while the bot runs.
pub async fn backup(database: &Path, to: &Path) -> Result<(), OpenError> {
    if to.exists() {
        return Err(OpenError::Exists(to.to_owned()));
    }
    let (mut source, _) = inspect(database).await?;
    copy(&mut source, to).await?;
    source.close().await.map_err(at(database))
}

/// Puts a backup in the database's place, and says where whatever was there has been kept.
pub async fn restore(database: &Path, from: &Path) -> Result<Option<PathBuf>, OpenError> {
    let _lock = lock(database)?;
    let (mut source, format) = inspect(from).await?;
    format.ok_or_else(|| OpenError::Foreign(from.to_owned()))?;
    let health = sqlx::query_scalar::<_, String>("PRAGMA integrity_check(1)")
        .fetch_one(&mut source)
        .await;
    if !health.is_ok_and(|health| health == "ok") {
        return Err(OpenError::Damaged(from.to_owned()));
    }
    let incoming = beside(database, ".restoring");
    copy(&mut source, &incoming).await?;
    source.close().await.map_err(at(from))?;

    let mut names = (1..).map(|count| beside(database, &format!(".replaced-{count}")));
    let kept = names
        .find(|name| !name.exists())
        .filter(|_| database.exists());
    for suffix in ["", "-wal", "-shm"] {
        let old = beside(database, suffix);
        match &kept {
            _ if !old.exists() => Ok(()),
            Some(kept) => fs::rename(old, beside(kept, suffix)),
            None => fs::remove_file(old),
        }
        .map_err(at(database))?;
    }
    fs::rename(incoming, database).map_err(at(database))?;
    Ok(kept)
}

/// Makes today's backup if there is none yet, and removes all but the newest `keep`.
pub async fn daily(
    database: &Path,
    folder: &Path,
    today: Date,
    keep: usize,
) -> Result<(), OpenError> {
    let name = |day: Date| folder.join(format!("catspaw-{day}.db"));
    if name(today).exists() {
        return Ok(());
    }
    fs::create_dir_all(folder).map_err(at(folder))?;
    backup(database, &name(today)).await?;
    let files = fs::read_dir(folder)
        .map_err(at(folder))?
        .flatten()
        .map(|file| file.file_name());
    let day = |file: &str| {
        file.strip_prefix("catspaw-")?
            .strip_suffix(".db")?
            .parse::<Date>()
            .ok()
    };
    let mut days: Vec<Date> = files.filter_map(|file| day(file.to_str()?)).collect();
    days.sort();
    days.into_iter()
        .rev()
        .skip(keep)
        .try_for_each(|old| fs::remove_file(name(old)))
        .map_err(at(folder))
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::store::Store;

    #[tokio::test]
    async fn daily_backups_rotate_and_leave_other_files_alone() {
        let home = tempfile::tempdir().unwrap();
        let (database, folder) = (home.path().join("game.db"), home.path().join("backups"));
        let _running = Store::open(&database).await.unwrap();
        fs::create_dir(&folder).unwrap();
        fs::write(folder.join("catspaw-mine.db"), "").unwrap();
        for day in [1, 2, 2, 3, 4] {
            daily(&database, &folder, jiff::civil::date(2027, 3, day), 2)
                .await
                .unwrap();
        }
        let left = fs::read_dir(&folder)
            .unwrap()
            .map(|file| file.unwrap().file_name())
            .sorted()
            .collect_vec();
        assert_eq!(
            left,
            [
                "catspaw-2027-03-03.db",
                "catspaw-2027-03-04.db",
                "catspaw-mine.db"
            ]
        );
    }
}
