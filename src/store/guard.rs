//! Noticing that the database's files were deleted, moved or overwritten under the bot. SQLite
//! would go on writing to files that nobody will ever open again.

use std::fs::{self, File, Metadata};
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use tokio_util::sync::CancellationToken;

use super::backup::{self, PARTS, first_free};
use super::open::{OpenError, at, with_suffix};
use super::{Store, StoreError, Stored};

/// The files that a running bot opened, to compare with what their names lead to now.
pub(super) struct Guard {
    /// `None` once the store is closed.
    opened: Mutex<Option<Opened>>,
    tripped: CancellationToken,
}

struct Opened {
    path: PathBuf,
    /// Closing it would cancel SQLite's locks, so it stays open for longer than SQLite does.
    file: File,
    /// Of each of `PARTS`.
    identities: [Option<Identity>; 3],
    /// SQLite never shortens the file.
    length: u64,
    /// A number that this run puts in the header, and that no earlier copy has.
    stamp: i32,
    /// It has to pass through the write-ahead log first.
    stamp_has_landed: bool,
}

/// A device, and a file on it.
type Identity = (u64, u64);

#[cfg(unix)]
fn identity(file: &Metadata) -> Identity {
    use std::os::unix::fs::MetadataExt;
    (file.dev(), file.ino())
}

/// Elsewhere, an open file can be neither deleted nor moved.
#[cfg(not(unix))]
fn identity(_: &Metadata) -> Identity {
    (0, 0)
}

fn identities(database: &Path) -> [Option<Identity>; 3] {
    PARTS.map(|part| {
        with_suffix(database, part)
            .metadata()
            .ok()
            .map(|file| identity(&file))
    })
}

impl Opened {
    fn is_in_place(&self) -> bool {
        identities(&self.path) == self.identities
    }

    /// Whether the file still holds this database, wherever it is.
    fn is_ours(&mut self) -> io::Result<bool> {
        // The places of the journal mode and of `application_id`, in SQLite's file format.
        const MODE: usize = 18;
        const WRITE_AHEAD: u8 = 2;
        const STAMP: std::ops::Range<usize> = 68..72;

        let length = self.file.metadata()?.len();
        if length < self.length {
            return Ok(false);
        }
        self.length = length;
        let mut header = [0; STAMP.end];
        self.file.rewind()?;
        self.file.read_exact(&mut header)?;
        let is_stamped = header[STAMP] == self.stamp.to_be_bytes();
        self.stamp_has_landed |= is_stamped;
        Ok(header[MODE] == WRITE_AHEAD && is_stamped == self.stamp_has_landed)
    }
}

impl Guard {
    /// SQLite must have the database open already.
    pub(super) fn new(database: &Path, stamp: i32) -> io::Result<Self> {
        // SQLite keeps its log beside the real file, and not beside a link to it.
        let path = database.canonicalize()?;
        let file = File::open(&path)?;
        let opened = Opened {
            identities: identities(&path),
            length: file.metadata()?.len(),
            path,
            file,
            stamp,
            stamp_has_landed: false,
        };
        Ok(Self {
            opened: Mutex::new(Some(opened)),
            tripped: CancellationToken::new(),
        })
    }

    /// Once this has failed, it always does.
    pub(super) fn check(&self) -> Stored {
        if let Some(opened) = &mut *self.opened.lock().expect("no check panics")
            && !(opened.is_in_place() && opened.is_ours()?)
        {
            self.tripped.cancel();
        }
        if self.tripped.is_cancelled() {
            return Err(StoreError::Displaced);
        }
        Ok(())
    }

    pub(super) fn release(&self) {
        self.take();
    }

    fn take(&self) -> Option<Opened> {
        self.opened.lock().expect("no check panics").take()
    }
}

/// Where the `count`th rescue of a database goes.
fn rescue_path(database: &Path, count: u32) -> PathBuf {
    with_suffix(database, &format!(".rescued-{count}"))
}

/// The newest copy that `Store::rescue` made.
pub(super) fn newest_rescue(database: &Path) -> Option<PathBuf> {
    let paths = (1..).map(|count| rescue_path(database, count));
    paths.take_while(|path| path.exists()).last()
}

impl Store {
    /// Fails if what is written now would be lost.
    pub fn check_files(&self) -> Stored {
        self.guard.check()
    }

    /// Returns when a check has failed.
    pub async fn displaced(&self) {
        self.guard.tripped.cancelled().await;
    }

    /// Ends the use of a database that was displaced, in place of `close`. Unless it was written
    /// over, the open files still hold all of it, and this says where they were copied to.
    pub async fn rescue(&self) -> Result<Option<PathBuf>, OpenError> {
        let Some(mut opened) = self.guard.take() else {
            return Ok(None);
        };
        let database = opened.path.clone();
        // On closing, SQLite would fold its log into the file, which may now be another database.
        std::mem::forget([&self.writer, &self.readers].map(Clone::clone));
        let mut writer = self.writer.acquire().await.map_err(at(&database))?;

        let mut copy = None;
        if opened.is_ours().map_err(at(&database))? {
            // So that a file that was only moved is whole.
            let checkpoint = sqlx::query("PRAGMA wal_checkpoint(TRUNCATE)");
            checkpoint.execute(&mut *writer).await.ok();
            let path = first_free(|count| rescue_path(&database, count), Path::exists);
            backup::copy(&mut writer, &database, &path).await?;
            copy = Some(path);
        }
        // So would the next program to open whatever has its name.
        let now = identities(&database);
        for part in 1..PARTS.len() {
            if now[part].is_some() && now[part] == opened.identities[part] {
                let name =
                    |suffix: &str| with_suffix(&database, &format!("{suffix}{}", PARTS[part]));
                fs::rename(name(""), name(".displaced")).map_err(at(&database))?;
            }
        }
        Ok(copy)
    }
}
