//! Which servers have a chronicle, when each needs the timer, and erasing those that have removed the bot.

use sqlx::AssertSqlSafe;

use super::{ChronicleId, Store, Stored};
use crate::rules::model::{Row, Time};

/// Besides the game's records, in an order that leaves nothing pointing at what has gone.
const HISTORY: [&str; 8] = [
    "marks",
    "former_names",
    "panels",
    "cards",
    "outbox",
    "notices",
    "entry_characters",
    "entries",
];

impl Store {
    pub async fn chronicle_of(&self, server: u64) -> Stored<Option<ChronicleId>> {
        let query = sqlx::query_scalar("SELECT id FROM chronicles WHERE server = $1")
            .bind(server.cast_signed());
        Ok(query.fetch_optional(&self.readers).await?)
    }

    pub async fn server_of(&self, id: ChronicleId) -> Stored<u64> {
        Ok(
            sqlx::query_scalar("SELECT server FROM chronicles WHERE id = $1")
                .bind(id)
                .fetch_one(&self.readers)
                .await?,
        )
    }

    /// The server's chronicle, made empty if it has none.
    pub async fn found(&self, server: u64, name: &str) -> Stored<ChronicleId> {
        let sql =
            "INSERT INTO chronicles (server, name) VALUES ($1, $2) ON CONFLICT (server) DO NOTHING";
        sqlx::query(sql)
            .bind(server.cast_signed())
            .bind(name)
            .execute(&self.writer)
            .await?;
        Ok(self
            .chronicle_of(server)
            .await?
            .ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The servers that have a chronicle and, as far as is known, still have the bot.
    pub async fn servers(&self) -> Stored<Vec<u64>> {
        Ok(
            sqlx::query_scalar("SELECT server FROM chronicles WHERE abandoned IS NULL")
                .fetch_all(&self.readers)
                .await?,
        )
    }

    pub async fn server_present(&self, server: u64, name: &str) -> Stored {
        let sql = "UPDATE chronicles SET name = $2, abandoned = NULL WHERE server = $1 AND (name <> $2 OR abandoned)";
        sqlx::query(sql)
            .bind(server.cast_signed())
            .bind(name)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// These servers have the bot, whatever they did before.
    pub async fn servers_listed(&self, servers: impl Iterator<Item = u64>) -> Stored {
        let servers = super::json(&servers.map(u64::cast_signed).collect::<Vec<_>>())?;
        let sql = "UPDATE chronicles SET abandoned = NULL WHERE abandoned AND server IN (SELECT value FROM json_each($1))";
        sqlx::query(sql).bind(servers).execute(&self.writer).await?;
        Ok(())
    }

    pub async fn server_gone(&self, server: u64, now: Time) -> Stored {
        let sql = "UPDATE chronicles SET abandoned = $2 WHERE server = $1 AND abandoned IS NULL";
        sqlx::query(sql)
            .bind(server.cast_signed())
            .bind(now.0)
            .execute(&self.writer)
            .await?;
        Ok(())
    }

    /// The chronicles that have something due by `now`, earliest first.
    pub async fn due(&self, now: Time) -> Stored<Vec<(ChronicleId, Time)>> {
        let sql =
            "SELECT id, due FROM chronicles WHERE due <= $1 AND abandoned IS NULL ORDER BY due, id";
        let rows: Vec<(ChronicleId, i64)> = sqlx::query_as(sql)
            .bind(now.0)
            .fetch_all(&self.readers)
            .await?;
        Ok(rows.into_iter().map(|(id, due)| (id, Time(due))).collect())
    }

    pub async fn abandoned_by(&self, time: Time) -> Stored<Vec<ChronicleId>> {
        Ok(
            sqlx::query_scalar("SELECT id FROM chronicles WHERE abandoned <= $1")
                .bind(time.0)
                .fetch_all(&self.readers)
                .await?,
        )
    }

    /// Deletes a chronicle, and blanks each person who was known only to it.
    pub async fn erase_chronicle(&self, id: ChronicleId) -> Stored {
        let mut writing = self.begin().await?;
        let records = Row::TABLES.iter().rev().map(|(table, _)| *table);
        for table in HISTORY.into_iter().chain(records) {
            let sql = AssertSqlSafe(format!("DELETE FROM {table} WHERE chronicle = $1"));
            sqlx::query(sql).bind(id).execute(&mut *writing).await?;
        }
        let sql = "
            DELETE FROM chronicles WHERE id = $1;
            UPDATE people SET account = NULL, name = NULL, dm_channel = NULL WHERE id NOT IN (
                SELECT player FROM characters WHERE player IS NOT NULL
                UNION SELECT person FROM entries WHERE person IS NOT NULL
                UNION SELECT person FROM panels)";
        sqlx::query(sql).bind(id).execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }
}
