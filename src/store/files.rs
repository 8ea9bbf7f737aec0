//! Files on their way in, and what is noted of those that have come and gone.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};

use super::packed::{pack, unpack};
use super::{ChronicleId, Store, Stored, json};
use crate::roster::merge::{self, Cast, Superseded};
use crate::roster::{Edits, SeenRows, SheetKind, Upload};
use crate::rules::model::{CharacterId, EntryId, Field, System, Time, fold};

/// How many previews of one chronicle can be open at once.
const UPLOADS_KEPT: u32 = 5;

/// How many spreadsheets a chronicle remembers the headings of.
const EXPLAINED_KEPT: usize = 20;

/// What a storyteller said of one spreadsheet.
#[derive(Default, PartialEq, Serialize, Deserialize)]
pub struct Explained {
    /// Tells that spreadsheet from others.
    pub headings: Vec<String>,
    pub meanings: BTreeMap<String, String>,
    #[serde(default)]
    pub kind: Option<SheetKind>,
}

/// Format 2 kept one, with its headings as they were typed.
#[derive(Deserialize)]
#[serde(untagged)]
enum AllExplained {
    Several(Vec<Explained>),
    One(Explained),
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

    /// Notes the roster as it goes out, and what the last one said otherwise.
    pub async fn note_export(&self, id: ChronicleId, cast: &Cast) -> Stored {
        let mut superseded = self.superseded(id).await?;
        let last = self.file_note(id, "SELECT exported FROM file_notes WHERE chronicle = $1");
        merge::supersede(&mut superseded, &last.await?.unwrap_or_default(), cast);
        let sql = "INSERT INTO file_notes (chronicle, exported, superseded) VALUES ($1, $2, $3)
                ON CONFLICT DO UPDATE SET exported = $2, superseded = $3, came_back = 0";
        let query = sqlx::query(sql)
            .bind(id)
            .bind(pack(cast)?)
            .bind(pack(&superseded)?);
        self.write_unsynced(query).await?;
        Ok(())
    }

    pub async fn note_export_is_back(&self, id: ChronicleId) -> Stored {
        let sql = "UPDATE file_notes SET came_back = 1 WHERE chronicle = $1";
        self.write_unsynced(sqlx::query(sql).bind(id)).await?;
        Ok(())
    }

    /// The roster as it last went out, unless that has come back.
    pub async fn exported(&self, id: ChronicleId) -> Stored<Option<Cast>> {
        let sql = "SELECT exported FROM file_notes WHERE chronicle = $1 AND NOT came_back";
        self.file_note(id, sql).await
    }

    pub async fn superseded(&self, id: ChronicleId) -> Stored<Superseded> {
        let sql = "SELECT superseded FROM file_notes WHERE chronicle = $1";
        Ok(self.file_note(id, sql).await?.unwrap_or_default())
    }

    /// The holdings that anything but an import has changed, with the last entry that did.
    pub async fn played_holdings(
        &self,
        id: ChronicleId,
    ) -> Stored<HashMap<(CharacterId, Field), EntryId>> {
        let sql = "
            SELECT substr(mark, length('holdings:') + 1), max(number) FROM marks m
            CROSS JOIN entries e ON (e.chronicle, e.number) = (m.chronicle, m.entry)
            WHERE m.chronicle = $1 AND mark GLOB 'holdings:*' AND m.changed
                AND undone_by IS NULL AND kind NOT IN ('Import', 'Undo', 'Redo') GROUP BY mark";
        let query = sqlx::query_as(sql).bind(id);
        let marks: Vec<(String, u32)> = query.fetch_all(&self.readers).await?;
        let mut played = HashMap::new();
        for (key, entry) in marks {
            let (character, sphere, city, measure) = serde_json::from_str(&key)?;
            let field = Field::held(sphere, city, measure);
            played.insert((character, field), EntryId(entry));
        }
        Ok(played)
    }

    /// What storytellers have set by hand among the house rules and the action list.
    pub async fn edits(&self, id: ChronicleId, system: System) -> Stored<Edits> {
        let sql = "
            SELECT DISTINCT number, kind = 'Import' FROM marks m
            CROSS JOIN entries e ON (e.chronicle, e.number) = (m.chronicle, m.entry)
            WHERE m.chronicle = $1 AND (mark GLOB 'house_rules:*' OR mark GLOB 'actions:*') AND m.changed
                AND undone_by IS NULL AND kind NOT IN ('Undo', 'Redo') ORDER BY number";
        let query = sqlx::query_as(sql).bind(id);
        let entries: Vec<(u32, bool)> = query.fetch_all(&self.readers).await?;
        let mut edits = Edits::default();
        for (entry, is_import) in entries {
            edits.add(&self.changes(id, EntryId(entry)).await?, is_import, system);
        }
        Ok(edits)
    }

    /// Remembers it in place of whatever was said of the same headings.
    pub async fn note_explained(&self, id: ChronicleId, explained: Explained) -> Stored {
        let mut all = self.all_explained(id).await?;
        all.retain(|other| other.headings != explained.headings);
        all.insert(0, explained);
        all.truncate(EXPLAINED_KEPT);
        let sql = "INSERT INTO file_notes (chronicle, columns) VALUES ($1, $2)
                ON CONFLICT DO UPDATE SET columns = $2";
        self.write_unsynced(sqlx::query(sql).bind(id).bind(pack(&all)?))
            .await?;
        Ok(())
    }

    /// What has been said of a spreadsheet with these folded headings, which may be nothing.
    pub async fn explained(&self, id: ChronicleId, headings: &[String]) -> Stored<Explained> {
        let mut all = self.all_explained(id).await?.into_iter();
        Ok(all
            .find(|explained| explained.headings == headings)
            .unwrap_or_default())
    }

    async fn all_explained(&self, id: ChronicleId) -> Stored<Vec<Explained>> {
        let sql = "SELECT columns FROM file_notes WHERE chronicle = $1";
        Ok(match self.file_note(id, sql).await? {
            None => Vec::new(),
            Some(AllExplained::Several(all)) => all,
            Some(AllExplained::One(typed)) => vec![Explained {
                headings: typed
                    .headings
                    .iter()
                    .map(|text| fold(text))
                    .filter(|text| !text.is_empty())
                    .collect(),
                meanings: typed
                    .meanings
                    .into_iter()
                    .map(|(text, meaning)| (fold(&text), meaning))
                    .collect(),
                kind: None,
            }],
        })
    }

    /// What is known of the rows that have these digests.
    pub async fn seen_rows(&self, id: ChronicleId, digests: &[i64]) -> Stored<SeenRows> {
        let sql = "
            SELECT digest, r.entry > 0, period FROM json_each($2) wanted
            CROSS JOIN imported_rows r ON (r.chronicle, r.digest) = ($1, wanted.value)
            LEFT JOIN entries e ON (e.chronicle, e.number) = ($1, r.entry)
            WHERE undone_by IS NULL ORDER BY period";
        let query = sqlx::query_as(sql).bind(id).bind(json(&digests)?);
        let rows: Vec<(i64, bool, u32)> = query.fetch_all(&self.readers).await?;
        let mut seen = SeenRows::default();
        for (digest, came, period) in rows {
            let periods = if came {
                &mut seen.came
            } else {
                &mut seen.shown
            };
            periods.insert(digest, period);
        }
        Ok(seen)
    }

    /// Notes that these rows were in a preview, unless they have been before.
    pub async fn note_shown_rows(&self, id: ChronicleId, digests: &[i64], period: u32) -> Stored {
        let sql = "INSERT OR IGNORE INTO imported_rows SELECT $1, value, 0, $3 FROM json_each($2)";
        self.write_unsynced(sqlx::query(sql).bind(id).bind(json(&digests)?).bind(period))
            .await?;
        Ok(())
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
