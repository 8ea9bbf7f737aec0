//! Reading the journal.

use std::collections::BTreeMap;

use futures_util::TryStreamExt;
use sqlx::QueryBuilder;

use super::packed::inflate;
use super::{ChronicleId, Store, Stored};
use crate::rules::facts::{Change, Entry, EntryBody, Filter};
use crate::rules::model::{CharacterId, EntryId, Kind, Row, SphereId, Time};

/// Reading stops once it has this many bytes of JSON. One close can be several times as much.
const AT_ONCE: usize = 2 << 20;

/// How much of each entry to read.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    Headlines,
    Whole,
}

#[derive(sqlx::FromRow)]
struct StoredEntry {
    number: u32,
    at: i64,
    person: Option<u32>,
    name: Option<String>,
    kind: String,
    undone_by: Option<u32>,
    headline: String,
    #[sqlx(flatten)]
    body: StoredBody,
}

#[derive(sqlx::FromRow)]
struct StoredBody {
    facts: Option<Vec<u8>>,
    words: Option<String>,
}

impl StoredBody {
    /// Adds the length of its JSON to `bytes`.
    fn read(self, bytes: &mut usize) -> Stored<EntryBody> {
        if let Some(facts) = self.facts {
            let json = inflate(&facts)?;
            *bytes += json.len();
            let (account, changes) = serde_json::from_slice(&json)?;
            return Ok(EntryBody::Facts { account, changes });
        }
        if let Some(words) = self.words {
            *bytes += words.len();
            return super::format1::entry(&words);
        }
        Ok(EntryBody::NotLoaded)
    }
}

impl StoredEntry {
    fn read(self, bytes: &mut usize) -> Stored<Entry> {
        Ok(Entry {
            number: EntryId(self.number),
            at: Time(self.at),
            by: self.person.map(|_| self.name),
            kind: self.kind.parse().unwrap_or(Kind::Override),
            undone_by: self.undone_by.map(EntryId),
            headline: serde_json::from_str(&self.headline)?,
            body: self.body.read(bytes)?,
        })
    }
}

impl Store {
    /// Up to `most` entries, newest first. Of large ones there may be fewer, but at least one.
    pub async fn entries(
        &self,
        id: ChronicleId,
        filter: &Filter,
        most: u32,
        depth: Depth,
    ) -> Stored<Vec<Entry>> {
        let mut sql =
            QueryBuilder::new("SELECT number, at, person, name, kind, undone_by, headline, ");
        sql.push(match depth {
            Depth::Headlines => "NULL AS facts, NULL AS words",
            Depth::Whole => "facts, words",
        });
        // Each filter walks its own index backwards, so a page costs the same in any journal.
        let order = match filter.character {
            Some(character) => {
                sql.push(
                    " FROM entry_characters c
                      CROSS JOIN entries e ON (e.chronicle, e.number) = (c.chronicle, c.entry)
                      LEFT JOIN people p ON p.id = person",
                );
                sql.push(" WHERE c.chronicle = ").push_bind(id);
                sql.push(" AND c.character = ").push_bind(character.0);
                "c.entry"
            }
            None => {
                sql.push(" FROM entries e LEFT JOIN people p ON p.id = person");
                sql.push(" WHERE e.chronicle = ").push_bind(id);
                "e.number"
            }
        };
        if let Some(newest) = filter.from {
            sql.push(format_args!(" AND {order} <= "))
                .push_bind(newest.0);
        }
        if let Some(sphere) = filter.sphere {
            sql.push(" AND sphere = ").push_bind(sphere.0);
        }
        if let Some(kind) = filter.kind {
            sql.push(" AND kind = ").push_bind(kind.to_string());
        }
        if let Some(until) = filter.until {
            sql.push(" AND at < ").push_bind(until.0);
        }
        if let Some(words) = &filter.words {
            let queries = super::search::queries(words);
            if queries.is_empty() {
                return Ok(Vec::new());
            }
            if let Err(error) = self.prepare_search(id).await {
                tracing::warn!("a search may miss words that have accents: {error}");
            }
            for query in queries {
                sql.push(format_args!(
                    " AND {order} IN (SELECT w.entry FROM search CROSS JOIN writings w
                      WHERE w.id = search.rowid AND search MATCH "
                ));
                sql.push_bind(query);
                sql.push(" AND w.chronicle = ").push_bind(id).push(")");
            }
        }
        if let Some(since) = filter.since {
            // People's entries are in order of time, so the first that is too old ends the walk.
            // The timer's are not.
            sql.push(" AND (person IS NOT NULL OR at >= ")
                .push_bind(since.0)
                .push(")");
        }
        sql.push(format_args!(" ORDER BY {order} DESC LIMIT "))
            .push_bind(most);

        let mut stored = sql.build_query_as::<StoredEntry>().fetch(&self.readers);
        let mut entries = Vec::new();
        let mut bytes = 0;
        while bytes < AT_ONCE
            && let Some(entry) = stored.try_next().await?
            && filter.since.is_none_or(|since| entry.at >= since.0)
        {
            entries.push(entry.read(&mut bytes)?);
        }
        Ok(entries)
    }

    pub async fn entry(
        &self,
        id: ChronicleId,
        number: EntryId,
        depth: Depth,
    ) -> Stored<Option<Entry>> {
        let from = Filter {
            from: Some(number),
            ..Filter::default()
        };
        let newest = self.entries(id, &from, 1, depth).await?.pop();
        Ok(newest.filter(|entry| entry.number == number))
    }

    /// The records that an entry changed.
    pub async fn changes(&self, id: ChronicleId, number: EntryId) -> Stored<Vec<Change>> {
        let sql = "SELECT facts, words FROM entries WHERE chronicle = $1 AND number = $2";
        let body = sqlx::query_as(sql)
            .bind(id)
            .bind(number.0)
            .fetch_optional(&self.readers)
            .await?;
        match body {
            Some(body) => Ok(StoredBody::read(body, &mut 0)?.into_changes()),
            None => Ok(Vec::new()),
        }
    }

    /// The entry that declared the action that this one is about: an Attack's roll has its own.
    pub async fn declaration(&self, id: ChronicleId, number: EntryId) -> Stored<EntryId> {
        for change in self.changes(id, number).await? {
            if let Some(Row::Deed(deed)) = change.after {
                return Ok(deed.entry);
            }
        }
        Ok(number)
    }

    /// The sphere of each entry from `oldest` to `newest`, and whose affairs it touched.
    pub async fn filing(
        &self,
        id: ChronicleId,
        oldest: EntryId,
        newest: EntryId,
    ) -> Stored<BTreeMap<EntryId, (Option<SphereId>, Vec<CharacterId>)>> {
        let sql = "
            SELECT number, sphere, NULL FROM entries
            WHERE chronicle = $1 AND number BETWEEN $2 AND $3 AND sphere IS NOT NULL
            UNION ALL SELECT entry, NULL, character FROM characters c CROSS JOIN entry_characters e
            WHERE c.chronicle = $1 AND e.chronicle = $1 AND character = c.id
                AND entry BETWEEN $2 AND $3";
        let rows: Vec<(u32, Option<u32>, Option<u32>)> = sqlx::query_as(sql)
            .bind(id)
            .bind(oldest.0)
            .bind(newest.0)
            .fetch_all(&self.readers)
            .await?;
        let mut filing = BTreeMap::<EntryId, (Option<SphereId>, Vec<CharacterId>)>::new();
        for (entry, sphere, character) in rows {
            let filed = filing.entry(EntryId(entry)).or_default();
            filed.0 = filed.0.or(sphere.map(SphereId));
            filed.1.extend(character.map(CharacterId));
        }
        Ok(filing)
    }

    pub async fn has_cause(&self, id: ChronicleId, cause: &str) -> Stored<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM entries WHERE chronicle = $1 AND cause = $2)";
        Ok(sqlx::query_scalar(sql)
            .bind(id)
            .bind(cause)
            .fetch_one(&self.readers)
            .await?)
    }
}
