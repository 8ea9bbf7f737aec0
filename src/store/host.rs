//! What the host asks of the database: whose it is, whether it works, and what is in it.

use std::collections::{HashMap, HashSet};

use sqlx::AssertSqlSafe;

use super::{ChronicleId, Store, Stored};

/// More than an everyday ruling writes.
const PROBE_BYTES: u32 = 64 << 10;

/// The Discord application that a database belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ownership {
    /// It is new, or from a release that kept no record.
    Unrecorded,
    /// The host has said that the next token is the right one.
    Released,
    Application(u64),
}

/// One line of the host's list of chronicles.
#[derive(sqlx::FromRow)]
pub struct ChronicleLine {
    pub id: ChronicleId,
    pub server: u64,
    pub name: String,
    pub characters: u32,
    pub entries: u32,
    pub suspended: bool,
    pub abandoned: bool,
    pub timer_failed: bool,
    /// Of its rows, without their indexes.
    #[sqlx(skip)]
    pub bytes: u64,
}

impl Store {
    pub async fn ownership(&self) -> Stored<Ownership> {
        let query = sqlx::query_scalar("SELECT application FROM host");
        Ok(match query.fetch_one(&self.readers).await? {
            None => Ownership::Unrecorded,
            Some(0) => Ownership::Released,
            Some(application) => Ownership::Application(application),
        })
    }

    pub async fn record_application(&self, application: u64) -> Stored {
        let query = sqlx::query("UPDATE host SET application = $1").bind(application.cast_signed());
        query.execute(self.writer()?).await?;
        Ok(())
    }

    /// Lets another application have the database. It cannot use this one's DMs, or edit its cards.
    pub async fn release_application(&self) -> Stored {
        let sql = "
            UPDATE host SET application = 0;
            UPDATE people SET dm_channel = NULL;
            DELETE FROM cards";
        let mut writing = self.begin().await?;
        sqlx::query(sql).execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }

    /// Fails if a ruling could not be written now.
    pub async fn probe(&self) -> Stored {
        let fill = sqlx::query("UPDATE host SET probe = randomblob($1)").bind(PROBE_BYTES);
        fill.execute(self.writer()?).await?;
        sqlx::query("UPDATE host SET probe = NULL")
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    /// Every chronicle, largest first. It reads the whole database.
    pub async fn listings(&self) -> Stored<Vec<ChronicleLine>> {
        let sql = "
            SELECT id, server, name, newest AS entries, suspended,
                abandoned IS NOT NULL AS abandoned,
                timer_reported AND timer_tried IS due AS timer_failed,
                (SELECT count(*) FROM characters WHERE chronicle = c.id) AS characters
            FROM chronicles c WHERE server > 0 ORDER BY id";
        let mut listings: Vec<ChronicleLine> = sqlx::query_as(sql).fetch_all(&self.readers).await?;
        let sizes = self.sizes().await?;
        for listing in &mut listings {
            listing.bytes = sizes.get(&listing.id).copied().unwrap_or(0);
        }
        listings.sort_by_key(|listing| std::cmp::Reverse(listing.bytes));
        Ok(listings)
    }

    async fn sizes(&self) -> Stored<HashMap<ChronicleId, u64>> {
        let mut sizes = HashMap::new();
        for table in self.owned_tables().await? {
            let sql = r#"
                SELECT group_concat(format('ifnull(octet_length("%w"), 0)', name), ' + ')
                FROM pragma_table_info($1)"#;
            let query = sqlx::query_scalar(sql).bind(&table.name);
            let row_size: String = query.fetch_one(&self.readers).await?;
            let sql = format!(
                "SELECT chronicle, sum({row_size}) FROM {} WHERE chronicle GROUP BY chronicle",
                table.name
            );
            let rows: Vec<(ChronicleId, u64)> = sqlx::query_as(AssertSqlSafe(sql))
                .fetch_all(&self.readers)
                .await?;
            for (chronicle, bytes) in rows {
                *sizes.entry(chronicle).or_default() += bytes;
            }
        }
        Ok(sizes)
    }

    pub async fn set_suspended(&self, id: ChronicleId, suspended: bool) -> Stored {
        let query = sqlx::query("UPDATE chronicles SET suspended = $2 WHERE id = $1");
        query
            .bind(id)
            .bind(suspended)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    pub async fn suspended(&self) -> Stored<HashSet<ChronicleId>> {
        let query = sqlx::query_scalar("SELECT id FROM chronicles WHERE suspended");
        Ok(HashSet::from_iter(query.fetch_all(&self.readers).await?))
    }
}
