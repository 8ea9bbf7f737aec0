//! Files on their way in, and what is noted of those that have come and gone.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::packed::{pack, unpack};
use super::{ChronicleId, Store, Stored};
use crate::roster::Upload;
use crate::roster::merge::Cast;
use crate::rules::model::Time;

/// How many previews of one chronicle can be open at once.
const UPLOADS_KEPT: u32 = 5;

/// What a storyteller said that the headings of one spreadsheet mean.
#[derive(Serialize, Deserialize)]
pub struct Explained {
    /// Tells that spreadsheet from others.
    pub headings: Vec<String>,
    pub meanings: BTreeMap<String, String>,
}

impl Store {
    /// Keeps a file for its preview's buttons, in place of the chronicle's oldest.
    pub async fn keep_upload(
        &self,
        id: ChronicleId,
        source: &Upload,
        expires: Time,
    ) -> Stored<i64> {
        let sql = "
            DELETE FROM uploads WHERE id IN (
                SELECT id FROM uploads WHERE chronicle = $1 ORDER BY id DESC LIMIT -1 OFFSET $2);
            INSERT INTO uploads (chronicle, expires, source) VALUES ($1, $3, $4) RETURNING id";
        let query = sqlx::query(sql)
            .bind(id)
            .bind(UPLOADS_KEPT - 1)
            .bind(expires.0)
            .bind(pack(source)?);
        let rows = self.write_unsynced(query).await?;
        Ok(sqlx::Row::try_get(
            rows.first().ok_or(sqlx::Error::RowNotFound)?,
            0,
        )?)
    }

    /// `None` once it has been imported, cancelled or let go.
    pub async fn upload(&self, id: ChronicleId, upload: i64) -> Stored<Option<Upload>> {
        let sql = "SELECT source FROM uploads WHERE chronicle = $1 AND id = $2";
        let query = sqlx::query_scalar(sql).bind(id).bind(upload);
        let packed: Option<Vec<u8>> = query.fetch_optional(&self.readers).await?;
        packed.map(|packed| unpack(&packed)).transpose()
    }

    pub async fn drop_upload(&self, id: ChronicleId, upload: i64) -> Stored {
        let sql = "DELETE FROM uploads WHERE chronicle = $1 AND id = $2";
        self.write_unsynced(sqlx::query(sql).bind(id).bind(upload))
            .await?;
        Ok(())
    }

    pub async fn expire_uploads(&self, now: Time) -> Stored {
        let sql = "DELETE FROM uploads WHERE expires <= $1";
        self.write_unsynced(sqlx::query(sql).bind(now.0)).await?;
        Ok(())
    }

    /// Notes the roster as it goes out or, with `None`, that it has come back.
    pub async fn note_export(&self, id: ChronicleId, cast: Option<&Cast>) -> Stored {
        let sql = "INSERT INTO file_notes (chronicle, exported) VALUES ($1, $2)
                   ON CONFLICT DO UPDATE SET exported = $2";
        let packed = cast.map(pack).transpose()?;
        self.write_unsynced(sqlx::query(sql).bind(id).bind(packed))
            .await?;
        Ok(())
    }

    pub async fn exported(&self, id: ChronicleId) -> Stored<Option<Cast>> {
        self.file_note(id, "SELECT exported FROM file_notes WHERE chronicle = $1")
            .await
    }

    pub async fn note_columns(&self, id: ChronicleId, explained: &Explained) -> Stored {
        let sql = "INSERT INTO file_notes (chronicle, columns) VALUES ($1, $2)
                   ON CONFLICT DO UPDATE SET columns = $2";
        self.write_unsynced(sqlx::query(sql).bind(id).bind(pack(explained)?))
            .await?;
        Ok(())
    }

    pub async fn explained_columns(&self, id: ChronicleId) -> Stored<Option<Explained>> {
        self.file_note(id, "SELECT columns FROM file_notes WHERE chronicle = $1")
            .await
    }

    async fn file_note<T: serde::de::DeserializeOwned>(
        &self,
        id: ChronicleId,
        sql: &'static str,
    ) -> Stored<Option<T>> {
        let query = sqlx::query_scalar(sql).bind(id);
        let packed: Option<Option<Vec<u8>>> = query.fetch_optional(&self.readers).await?;
        packed.flatten().map(|packed| unpack(&packed)).transpose()
    }
}
