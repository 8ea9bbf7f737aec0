//! Jobs that change nothing in a game, and that are each done once.

use strum::Display;

use super::{ChronicleId, Store, Stored, json};
use crate::words::message::Post;

/// Each is done once for one value.
#[derive(Clone, Copy, Display)]
pub enum Errand {
    /// For the log's channel.
    PinTheDesk,
    /// For a period's number.
    PrintSlips,
    /// For a digest of the changed levels.
    TakeLevelsBack,
}

const NOTE: &str = "INSERT OR REPLACE INTO errands VALUES ($1, $2, $3)";

impl Store {
    /// What it was last done for, if it ever was.
    pub async fn last_errand(&self, id: ChronicleId, errand: Errand) -> Stored<Option<u64>> {
        let sql = "SELECT done FROM errands WHERE chronicle = $1 AND errand = $2";
        let query = sqlx::query_scalar(sql).bind(id).bind(errand.to_string());
        let done: Option<i64> = query.fetch_optional(&self.readers).await?;
        Ok(done.map(i64::cast_unsigned))
    }

    pub async fn note_errand(&self, id: ChronicleId, errand: Errand, done: u64) -> Stored {
        let query = sqlx::query(NOTE)
            .bind(id)
            .bind(errand.to_string())
            .bind(done.cast_signed());
        self.write_unsynced(query).await?;
        Ok(())
    }

    /// Queues the desk for a log that has not had it.
    pub async fn pin_desk(&self, id: ChronicleId, log: u64, desk: &Post) -> Stored {
        let sql = format!(
            "INSERT INTO outbox (chronicle, entry, post) SELECT $1, 0, $4
            WHERE NOT EXISTS (SELECT 1 FROM errands WHERE (chronicle, errand, done) = ($1, $2, $3));
            {NOTE}"
        );
        let query = sqlx::query(sqlx::AssertSqlSafe(sql))
            .bind(id)
            .bind(Errand::PinTheDesk.to_string());
        self.write_unsynced(query.bind(log.cast_signed()).bind(json(desk)?))
            .await?;
        Ok(())
    }

    /// Whether a server has been greeted since the bot joined it, at this millisecond.
    pub async fn has_greeted(&self, server: u64, joined: i64) -> Stored<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM greetings WHERE server = $1 AND joined = $2)";
        let query = sqlx::query_scalar(sql)
            .bind(server.cast_signed())
            .bind(joined);
        Ok(query.fetch_one(&self.readers).await?)
    }

    /// Those that were joined before `forgotten` will not be greeted in any case.
    pub async fn note_greeting(&self, server: u64, joined: i64, forgotten: i64) -> Stored {
        let sql = "INSERT OR REPLACE INTO greetings VALUES ($1, $2); DELETE FROM greetings WHERE joined < $3";
        let query = sqlx::query(sql)
            .bind(server.cast_signed())
            .bind(joined)
            .bind(forgotten);
        self.write_unsynced(query).await?;
        Ok(())
    }
}
