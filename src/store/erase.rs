//! Erasing a chronicle a little at a time, so that no other chronicle waits for it.

use std::sync::atomic::Ordering;

use sqlx::{AssertSqlSafe, SqliteConnection};

use super::{ChronicleId, Store, Stored, json};

/// How many rows one transaction deletes.
const BATCH: u64 = 200;

/// A table with a `chronicle` column. They are read from the schema, so that none is forgotten.
#[derive(sqlx::FromRow)]
pub(super) struct OwnedTable {
    pub name: String,
    /// The columns that identify a row, with commas between them.
    key: String,
    /// The tables that its foreign keys point at.
    #[sqlx(json)]
    parents: Vec<String>,
}

pub(super) async fn condemn(database: &mut SqliteConnection, id: ChronicleId) -> Stored {
    let sql = "
        UPDATE chronicles SET server = -id, name = '', due = NULL, abandoned = 1 WHERE id = $1;
        INSERT OR IGNORE INTO erased_chronicles VALUES ($1)";
    sqlx::query(sql).bind(id).execute(database).await?;
    Ok(())
}

impl Store {
    pub(super) async fn owned_tables(&self) -> Stored<Vec<OwnedTable>> {
        let sql = r#"
            SELECT t.name,
                iif(t.wr, (SELECT group_concat(format('"%w"', name))
                           FROM pragma_table_info(t.name) WHERE pk), 'rowid') AS key,
                (SELECT json_group_array("table") FROM pragma_foreign_key_list(t.name)
                 WHERE "table" <> t.name) AS parents
            FROM pragma_table_list t, pragma_table_info(t.name) c
            WHERE t.type = 'table' AND c.name = 'chronicle'"#;
        Ok(sqlx::query_as(sql).fetch_all(&self.readers).await?)
    }

    /// Parts a chronicle from its server for good, so that nobody meets it half erased.
    pub async fn condemn(&self, id: ChronicleId) -> Stored {
        let mut writing = self.begin().await?;
        condemn(&mut writing, id).await?;
        Ok(writing.commit().await?)
    }

    /// The chronicles whose erasure has been ordered and is not finished.
    pub async fn condemned(&self) -> Stored<Vec<ChronicleId>> {
        let query = sqlx::query_scalar("SELECT id FROM chronicles WHERE server < 0");
        Ok(query.fetch_all(&self.readers).await?)
    }

    /// Deletes a condemned chronicle, and blanks each person who was known only to it.
    /// If it is interrupted, it can be run again.
    pub async fn erase_chronicle(&self, id: ChronicleId) -> Stored {
        let mut tables = self.owned_tables().await?;
        while !tables.is_empty() {
            let is_parent = |table: &OwnedTable| {
                tables
                    .iter()
                    .any(|other| other.parents.contains(&table.name))
            };
            let childless = tables.iter().position(|table| !is_parent(table));
            let table = tables.swap_remove(childless.unwrap_or(0));
            self.empty_table(&table, id).await?;
        }
        self.blank_strangers().await?;
        let query = sqlx::query("DELETE FROM chronicles WHERE id = $1").bind(id);
        query.execute(self.writer()?).await?;
        self.scrub().await
    }

    async fn empty_table(&self, table: &OwnedTable, id: ChronicleId) -> Stored {
        let OwnedTable { name, key, .. } = table;
        let sql = format!(
            "DELETE FROM {name} WHERE ({key}) IN (
                 SELECT {key} FROM {name} WHERE chronicle = $1 LIMIT {BATCH})"
        );
        loop {
            let query = sqlx::query(AssertSqlSafe(sql.as_str())).bind(id);
            if query.execute(self.writer()?).await?.rows_affected() < BATCH {
                return Ok(());
            }
        }
    }

    /// Forgets the people whom nothing points at any more.
    async fn blank_strangers(&self) -> Stored {
        let sql = r#"
            SELECT group_concat(format('SELECT "%w" FROM "%w"', k."from", t.name), ' EXCEPT ')
            FROM pragma_table_list t, pragma_foreign_key_list(t.name) k
            WHERE k."table" = 'people'"#;
        let known: String = sqlx::query_scalar(sql).fetch_one(&self.readers).await?;
        // This reads every chronicle's journal, so it is kept away from the writer.
        let sql = format!("SELECT id FROM people WHERE account IS NOT NULL EXCEPT {known}");
        let strangers: Vec<u32> = sqlx::query_scalar(AssertSqlSafe(sql))
            .fetch_all(&self.readers)
            .await?;
        // One of them may have begun to play since.
        let sql = "
            UPDATE people SET account = NULL, name = NULL, dm_channel = NULL
            WHERE id IN (SELECT value FROM json_each($1))
                AND NOT EXISTS (SELECT 1 FROM characters WHERE player = people.id)
                AND NOT EXISTS (SELECT 1 FROM panels WHERE person = people.id)";
        sqlx::query(sql)
            .bind(json(&strangers)?)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    /// Empties the write-ahead log, which still holds whatever was just erased.
    /// A long reader, such as a backup, can prevent that; `scrub_if_owed` then tries again.
    pub async fn scrub(&self) -> Stored {
        self.owes_scrub.store(true, Ordering::Relaxed);
        let _turn = self.writer()?.acquire().await?;
        let mut connection = self.impatient_connection().await?;
        let checkpoint = sqlx::query_scalar("PRAGMA wal_checkpoint(TRUNCATE)");
        let was_blocked: bool = checkpoint.fetch_one(&mut connection).await?;
        self.owes_scrub.store(was_blocked, Ordering::Relaxed);
        Ok(sqlx::Connection::close(connection).await?)
    }

    /// Finishes a scrub that was prevented, or that an earlier run may have owed.
    pub async fn scrub_if_owed(&self) -> Stored {
        if self.owes_scrub.load(Ordering::Relaxed) {
            self.scrub().await?;
        }
        Ok(())
    }
}
