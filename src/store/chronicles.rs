//! Which servers have a chronicle, and what is known of each beside its game.

use std::collections::BTreeSet;

use sqlx::types::Json;

use super::{ChronicleId, Store, Stored, json};
use crate::rules::model::{System, Time};
use crate::rules::rulebook::Book;

impl Store {
    pub async fn chronicle_of(&self, server: u64) -> Stored<Option<ChronicleId>> {
        let query =
            sqlx::query_scalar("SELECT id FROM chronicles WHERE server = $1 AND server > 0");
        Ok(query
            .bind(server.cast_signed())
            .fetch_optional(&self.readers)
            .await?)
    }

    pub async fn server_of(&self, id: ChronicleId) -> Stored<u64> {
        let query = sqlx::query_scalar("SELECT server FROM chronicles WHERE id = $1");
        Ok(query.bind(id).fetch_one(&self.readers).await?)
    }

    /// A server's system, its Influence book and its storytellers' role, without loading its game.
    pub async fn what_is_played(&self, server: u64) -> Stored<Option<(System, Book, u64)>> {
        let sql = "
            SELECT json_quote(system), ifnull(influence -> 'book', 'null'), role
            FROM chronicles c JOIN settings ON settings.chronicle = c.id JOIN house_rules USING (chronicle)
            WHERE server = $1";
        let query = sqlx::query_as(sql).bind(server.cast_signed());
        let found: Option<(Json<System>, Json<Option<Book>>, u64)> =
            query.fetch_optional(&self.readers).await?;
        Ok(found.map(|(system, book, role)| (system.0, book.0.unwrap_or_default(), role)))
    }

    /// The server's chronicle, made empty if it has none.
    pub async fn found(&self, server: u64, name: &str) -> Stored<ChronicleId> {
        let sql = "
            INSERT INTO chronicles (server, name) VALUES ($1, $2) ON CONFLICT (server) DO NOTHING";
        let query = sqlx::query(sql).bind(server.cast_signed()).bind(name);
        query.execute(self.writer()?).await?;
        let founded = self.chronicle_of(server).await?;
        Ok(founded.ok_or(sqlx::Error::RowNotFound)?)
    }

    /// The servers that have a chronicle and, as far as is known, still have the bot.
    pub async fn servers(&self) -> Stored<Vec<u64>> {
        let query = sqlx::query_scalar("SELECT server FROM chronicles WHERE abandoned IS NULL");
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// The server has the bot, and goes by this name.
    pub async fn server_present(&self, server: u64, name: &str) -> Stored {
        let sql = "
            UPDATE chronicles SET name = $2, abandoned = NULL
            WHERE server = $1 AND (name <> $2 OR abandoned)";
        let query = sqlx::query(sql).bind(server.cast_signed()).bind(name);
        query.execute(self.writer()?).await?;
        Ok(())
    }

    /// These servers have the bot, whatever they did before.
    pub async fn servers_listed(&self, servers: impl Iterator<Item = u64>) -> Stored {
        let servers: Vec<i64> = servers.map(u64::cast_signed).collect();
        let sql = "
            UPDATE chronicles SET abandoned = NULL
            WHERE abandoned AND server IN (SELECT value FROM json_each($1))";
        sqlx::query(sql)
            .bind(json(&servers)?)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    /// The server has removed the bot.
    pub async fn server_gone(&self, server: u64, now: Time) -> Stored {
        let sql = "UPDATE chronicles SET abandoned = $2 WHERE server = $1 AND abandoned IS NULL";
        let query = sqlx::query(sql).bind(server.cast_signed()).bind(now.0);
        query.execute(self.writer()?).await?;
        Ok(())
    }

    /// The chronicles whose servers had removed the bot by this time.
    pub async fn abandoned_by(&self, time: Time) -> Stored<Vec<ChronicleId>> {
        let query = sqlx::query_scalar("SELECT id FROM chronicles WHERE abandoned <= $1");
        Ok(query.bind(time.0).fetch_all(&self.readers).await?)
    }

    /// The roles and members who may read the log. `None` if the log has never been looked at.
    pub async fn log_readers(&self, id: ChronicleId) -> Stored<Option<BTreeSet<u64>>> {
        let query = sqlx::query_scalar("SELECT log_readers FROM chronicles WHERE id = $1");
        let readers: Option<Json<BTreeSet<u64>>> = query.bind(id).fetch_one(&self.readers).await?;
        Ok(readers.map(|readers| readers.0))
    }

    pub async fn set_log_readers(&self, id: ChronicleId, readers: &BTreeSet<u64>) -> Stored {
        let query = sqlx::query("UPDATE chronicles SET log_readers = $2 WHERE id = $1");
        query
            .bind(id)
            .bind(json(readers)?)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    /// Discord has refused one of its messages for good.
    pub async fn note_refusal(&self, id: ChronicleId, now: Time) -> Stored {
        let query = sqlx::query("UPDATE chronicles SET refused = $2 WHERE id = $1");
        query.bind(id).bind(now.0).execute(self.writer()?).await?;
        Ok(())
    }

    pub async fn last_refusal(&self, id: ChronicleId) -> Stored<Option<Time>> {
        let query = sqlx::query_scalar("SELECT refused FROM chronicles WHERE id = $1");
        let refused: Option<i64> = query.bind(id).fetch_one(&self.readers).await?;
        Ok(refused.map(Time))
    }
}
