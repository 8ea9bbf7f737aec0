//! When each chronicle needs the timer, and which timers keep failing.
//!
//! An attempt is counted before it is made, so that one which kills the process is counted too.
//! The count belongs to one due time: a ruling that moves that time starts it afresh.

use sqlx::Row;

use super::{ChronicleId, Store, Stored};
use crate::rules::model::Time;

/// A timer that has been started this often, and has never finished, is set aside.
const ATTEMPTS: u32 = 2;

/// What to do about a timer that is due.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimerStart {
    Run,
    /// It has just been set aside, and nobody has been told.
    Report,
    SetAside,
}

impl Store {
    /// The chronicles that have something due by `now`, earliest first.
    pub async fn due(&self, now: Time) -> Stored<Vec<(ChronicleId, Time)>> {
        let sql = "
            SELECT id, due FROM chronicles
            WHERE due <= $1 AND abandoned IS NULL AND NOT suspended
                AND NOT (timer_tried IS due AND timer_attempts > $2)
            ORDER BY due, id";
        let query = sqlx::query_as(sql).bind(now.0).bind(ATTEMPTS);
        let rows: Vec<(ChronicleId, i64)> = query.fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(|(id, due)| (id, Time(due))).collect())
    }

    /// Counts an attempt at a chronicle's timer, and says whether to make it.
    pub async fn start_timer(&self, id: ChronicleId) -> Stored<TimerStart> {
        if self.is_timer_set_aside(id).await? {
            return Ok(TimerStart::SetAside);
        }
        let sql = "
            UPDATE chronicles SET
                timer_attempts = iif(timer_tried IS due, timer_attempts + 1, 1),
                timer_survived = timer_tried IS due AND timer_attempts >= $2 AND timer_survived,
                timer_reported = timer_tried IS due AND timer_reported,
                timer_tried = due
            WHERE id = $1 RETURNING timer_attempts, timer_reported";
        let rows = self
            .write_unsynced(sqlx::query(sql).bind(id).bind(ATTEMPTS))
            .await?;
        let row = rows.first().ok_or(sqlx::Error::RowNotFound)?;
        if row.get::<u32, _>("timer_attempts") <= ATTEMPTS {
            Ok(TimerStart::Run)
        } else if row.get("timer_reported") {
            Ok(TimerStart::SetAside)
        } else {
            Ok(TimerStart::Report)
        }
    }

    pub async fn is_timer_set_aside(&self, id: ChronicleId) -> Stored<bool> {
        let sql = "SELECT timer_tried IS due AND timer_attempts > $2 FROM chronicles WHERE id = $1";
        let query = sqlx::query_scalar(sql).bind(id).bind(ATTEMPTS);
        Ok(query.fetch_one(&self.readers).await?)
    }

    /// The attempt failed, and the process lived.
    pub async fn timer_failed(&self, id: ChronicleId) -> Stored {
        self.note_timer("UPDATE chronicles SET timer_survived = 1 WHERE id = $1", id)
            .await
    }

    pub async fn timer_was_reported(&self, id: ChronicleId) -> Stored {
        self.note_timer("UPDATE chronicles SET timer_reported = 1 WHERE id = $1", id)
            .await
    }

    /// Forgets its attempts, because it has finished or because someone wants it tried again.
    pub async fn reset_timer(&self, id: ChronicleId) -> Stored {
        let sql = "
            UPDATE chronicles SET timer_tried = NULL, timer_attempts = 0, timer_reported = 0
            WHERE id = $1";
        self.note_timer(sql, id).await
    }

    /// Gives one more attempt to each timer that failed without harm, as on a full disk.
    pub async fn retry_harmless_timers(&self) -> Stored {
        let sql = "
            UPDATE chronicles SET timer_attempts = $1 - 1
            WHERE timer_attempts > $1 AND timer_survived";
        self.write_unsynced(sqlx::query(sql).bind(ATTEMPTS)).await?;
        Ok(())
    }

    async fn note_timer(&self, sql: &'static str, id: ChronicleId) -> Stored {
        self.write_unsynced(sqlx::query(sql).bind(id)).await?;
        Ok(())
    }
}
