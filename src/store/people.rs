//! People: the only place that knows who anyone is on Discord.

use sqlx::sqlite::SqliteRow;
use sqlx::types::Json;
use sqlx::{AssertSqlSafe, Row};

use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::Mail;
use crate::rules::model::{EntryId, PersonId};

#[derive(Clone, Debug)]
pub struct Person {
    pub id: PersonId,
    /// Their id on Discord.
    pub account: u64,
    pub name: String,
    pub dm_channel: Option<u64>,
    pub dm_closed: bool,
    /// The chronicles whose servers they are no longer in.
    pub left: Vec<ChronicleId>,
    pub mail: Mail,
}

/// The columns that `person` reads.
const PERSON: &str =
    "*, (SELECT json_group_array(chronicle) FROM absences WHERE person = id) AS absences";

fn person(row: SqliteRow) -> Person {
    Person {
        id: PersonId(row.get("id")),
        account: row.get::<i64, _>("account").cast_unsigned(),
        name: row.get("name"),
        dm_channel: row.get("dm_channel"),
        dm_closed: row.get("dm_closed"),
        left: row.get::<Json<_>, _>("absences").0,
        mail: row.get::<&str, _>("mail").parse().unwrap_or(Mail::Off),
    }
}

impl Store {
    /// Finds a person by their account, adding them if they are new. With no `name`, the known one
    /// stays.
    pub async fn meet(&self, account: u64, name: Option<&str>) -> Stored<Person> {
        let sql = format!("SELECT {PERSON} FROM people WHERE account = $1");
        let known = sqlx::query(AssertSqlSafe(sql)).bind(account.cast_signed());
        let known = known.map(person).fetch_optional(&self.readers).await?;
        if let Some(known) = known.filter(|known| name.is_none_or(|name| name == known.name)) {
            return Ok(known);
        }
        let sql = format!(
            "INSERT INTO people (account, name) VALUES ($1, coalesce($2, 'player'))
             ON CONFLICT (account) DO UPDATE SET name = coalesce($2, name) RETURNING {PERSON}"
        );
        // Every row is fetched so that the statement ends, and so commits, before it is reported as
        // done.
        let met = sqlx::query(AssertSqlSafe(sql))
            .bind(account.cast_signed())
            .bind(name)
            .map(person)
            .fetch_all(self.writer()?)
            .await?;
        Ok(met.into_iter().next().ok_or(sqlx::Error::RowNotFound)?)
    }

    /// Those of them who have not been erased.
    pub async fn people(&self, ids: &[PersonId]) -> Stored<Vec<Person>> {
        let sql = format!(
            "SELECT {PERSON} FROM people
             WHERE id IN (SELECT value FROM json_each($1)) AND account IS NOT NULL"
        );
        Ok(sqlx::query(AssertSqlSafe(sql))
            .bind(json(&ids)?)
            .map(person)
            .fetch_all(&self.readers)
            .await?)
    }

    /// The players of the characters that an entry wrote to, as far as `most`.
    pub async fn readers_of(
        &self,
        id: ChronicleId,
        entry: EntryId,
        most: usize,
    ) -> Stored<Vec<Person>> {
        let sql = format!(
            "SELECT {PERSON} FROM people WHERE account IS NOT NULL AND id IN (
                SELECT player FROM notices n CROSS JOIN characters c ON (c.chronicle, c.id) = (n.chronicle, n.character)
                WHERE n.chronicle = $1 AND entry = $2) LIMIT $3"
        );
        let query = sqlx::query(AssertSqlSafe(sql))
            .bind(id)
            .bind(entry.0)
            .bind(most as u32);
        Ok(query.map(person).fetch_all(&self.readers).await?)
    }

    pub async fn set_mail(&self, id: PersonId, mail: Mail) -> Stored {
        let query = sqlx::query("UPDATE people SET mail = $2 WHERE id = $1")
            .bind(id.0)
            .bind(mail.to_string());
        query.execute(self.writer()?).await?;
        Ok(())
    }

    pub async fn set_dm(&self, id: PersonId, channel: Option<u64>, is_closed: bool) -> Stored {
        let sql = "UPDATE people SET dm_channel = $2, dm_closed = $3 WHERE id = $1 AND account IS NOT NULL";
        sqlx::query(sql)
            .bind(id.0)
            .bind(channel.map(u64::cast_signed))
            .bind(is_closed)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    pub async fn set_absent(
        &self,
        id: PersonId,
        chronicle: ChronicleId,
        is_absent: bool,
    ) -> Stored {
        let sql = if is_absent {
            "INSERT OR IGNORE INTO absences VALUES ($1, $2)"
        } else {
            "DELETE FROM absences WHERE person = $1 AND chronicle = $2"
        };
        let query = sqlx::query(sql).bind(id.0).bind(chronicle);
        query.execute(self.writer()?).await?;
        Ok(())
    }

    /// Each chronicle, with its server's name, in which the person plays, has asked to, or has
    /// mail.
    pub async fn chronicles_of(&self, id: PersonId) -> Stored<Vec<(ChronicleId, String)>> {
        let sql = "SELECT id, name FROM chronicles WHERE server > 0 AND id IN (
                       SELECT chronicle FROM characters WHERE player = $1
                       UNION SELECT chronicle FROM notices WHERE person = $1
                       UNION SELECT chronicle FROM talk WHERE by_player AND author = $1
            UNION SELECT chronicle FROM requests WHERE verdict IS NULL AND person = $1)";
        Ok(sqlx::query_as(sql)
            .bind(id.0)
            .fetch_all(&self.readers)
            .await?)
    }

    /// Notes that a person is to be erased, so that the erasure is finished whatever stops it.
    pub async fn begin_erasing(&self, id: PersonId) -> Stored {
        let query = sqlx::query("UPDATE people SET erasing = 1 WHERE id = $1");
        query.bind(id.0).execute(self.writer()?).await?;
        Ok(())
    }

    /// Those whose erasure has begun and is not finished.
    pub async fn being_erased(&self) -> Stored<Vec<Person>> {
        let sql = format!("SELECT {PERSON} FROM people WHERE erasing AND account IS NOT NULL");
        let query = sqlx::query(AssertSqlSafe(sql)).map(person);
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// What still points at the row afterwards points at nobody.
    pub async fn erase(&self, id: PersonId) -> Stored {
        let sql = "
            UPDATE people SET account = NULL, name = NULL, dm_channel = NULL, dm_closed = 0, mail = 'Off',
                erasing = 0 WHERE id = $1;
            DELETE FROM absences WHERE person = $1;
            DELETE FROM panels WHERE person = $1;
            DELETE FROM outbox WHERE person = $1;
            DELETE FROM notices WHERE person = $1";
        let mut writing = self.begin().await?;
        super::story::erase_talk(&mut writing, id).await?;
        sqlx::query(sql).bind(id.0).execute(&mut *writing).await?;
        writing.commit().await?;
        // The erasure stands, and the scrub is tried again until it works.
        if let Err(error) = self.scrub().await {
            tracing::warn!("the write-ahead log could not be emptied: {error}");
        }
        Ok(())
    }
}
