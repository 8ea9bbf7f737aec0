//! Reading the journal, for the audit and for undo.

use itertools::Itertools;
use sqlx::sqlite::SqliteRow;
use sqlx::{QueryBuilder, Row};

use super::{ChronicleId, Store, Stored, json};
use crate::rules::desk::undo::{Told, Undoing};
use crate::rules::facts::{Entry, Filter, Kind};
use crate::rules::ledger::Change;
use crate::rules::model as game;
use crate::rules::model::{CharacterId, EntryId, Time};

fn entry(row: SqliteRow) -> Entry {
    Entry {
        number: EntryId(row.get("number")),
        at: Time(row.get("at")),
        by: row.get::<Option<u32>, _>("person").map(|_| row.get("name")),
        kind: row.get::<&str, _>("kind").parse().unwrap_or(Kind::Override),
        undone_by: row.get::<Option<u32>, _>("undone_by").map(EntryId),
        title: row.get("title"),
        story: row.get("story"),
        backdrop: row.get("backdrop"),
    }
}

impl Store {
    /// Up to `most` entries, newest first, with each story cut at `letters`.
    pub async fn entries(
        &self,
        id: ChronicleId,
        filter: &Filter,
        most: u32,
        letters: u32,
    ) -> Stored<Vec<Entry>> {
        let mut sql = QueryBuilder::new(
            "SELECT number, at, person, name, kind, undone_by, title, backdrop, substr(story, 1, ",
        );
        sql.push_bind(letters).push(") AS story FROM ");
        // Each filter walks its own index backwards, so a page costs the same however long the journal is.
        let order = match filter.character {
            Some(character) => {
                sql.push("entry_characters c CROSS JOIN entries e ON (e.chronicle, e.number) = (c.chronicle, c.entry)");
                sql.push(" LEFT JOIN people p ON p.id = person WHERE c.chronicle = ")
                    .push_bind(id);
                sql.push(" AND c.character = ").push_bind(character.0);
                "c.entry"
            }
            None => {
                sql.push("entries e LEFT JOIN people p ON p.id = person WHERE e.chronicle = ")
                    .push_bind(id);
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
        if let Some(since) = filter.since {
            // People's entries are in order of time, so the first that is too old ends the walk. The timer's are not.
            sql.push(" AND (person IS NOT NULL OR at >= ")
                .push_bind(since.0)
                .push(")");
        }
        sql.push(format_args!(" ORDER BY {order} DESC LIMIT "))
            .push_bind(most);
        let entries = sql.build().map(entry).fetch_all(&self.readers).await?;
        Ok(entries
            .into_iter()
            .take_while(|it| filter.since.is_none_or(|since| it.at >= since))
            .collect())
    }

    pub async fn entry(&self, id: ChronicleId, number: EntryId) -> Stored<Option<Entry>> {
        let from = Filter {
            from: Some(number),
            ..Filter::default()
        };
        Ok(self
            .entries(id, &from, 1, 1 << 30)
            .await?
            .pop()
            .filter(|entry| entry.number == number))
    }

    /// The entry that declared whatever action this one is about: an Attack's roll is an entry of its own.
    pub async fn declaration(&self, id: ChronicleId, number: EntryId) -> Stored<EntryId> {
        let sql = "SELECT value ->> '$.after.Deed.entry' FROM entries, json_each(changes)
                   WHERE chronicle = $1 AND number = $2 AND value -> '$.after.Deed' IS NOT NULL";
        let found = sqlx::query_scalar(sql)
            .bind(id)
            .bind(number.0)
            .fetch_optional(&self.readers)
            .await?;
        Ok(found.map_or(number, EntryId))
    }

    pub async fn has_cause(&self, id: ChronicleId, cause: &str) -> Stored<bool> {
        let sql = "SELECT EXISTS (SELECT 1 FROM entries WHERE chronicle = $1 AND cause = $2)";
        Ok(sqlx::query_scalar(sql)
            .bind(id)
            .bind(cause)
            .fetch_one(&self.readers)
            .await?)
    }

    pub async fn undoing(&self, id: ChronicleId, number: EntryId) -> Stored<Option<Undoing>> {
        let Some(Entry {
            kind,
            title,
            undone_by,
            ..
        }) = self.entry(id, number).await?
        else {
            return Ok(None);
        };
        let sql = "SELECT changes, relied FROM entries WHERE chronicle = $1 AND number = $2";
        let (changes, relied): (String, String) = sqlx::query_as(sql)
            .bind(id)
            .bind(number.0)
            .fetch_one(&self.readers)
            .await?;
        let changes: Vec<Change> = serde_json::from_str(&changes)?;

        let sql = "SELECT character FROM entry_characters
                   WHERE chronicle = $1 AND entry = $2
                       AND character IN (SELECT id FROM characters WHERE chronicle = $1)";
        let characters: Vec<u32> = sqlx::query_scalar(sql)
            .bind(id)
            .bind(number.0)
            .fetch_all(&self.readers)
            .await?;
        let sql = "SELECT character, message ->> 'title', state = 'Read' FROM notices
                   WHERE chronicle = $1 AND entry = $2 AND character IS NOT NULL ORDER BY place";
        let told: Vec<(u32, String, bool)> = sqlx::query_as(sql)
            .bind(id)
            .bind(number.0)
            .fetch_all(&self.readers)
            .await?;

        let people = changes
            .iter()
            .filter_map(|change| match change.before.as_ref()? {
                game::Row::Character(character) => character.player,
                game::Row::Request(request) => request.person,
                _ => None,
            });
        let mut erased = people.unique().collect_vec();
        let living = self.people(&erased).await?;
        erased.retain(|id| living.iter().all(|person| person.id != *id));

        Ok(Some(Undoing {
            kind,
            title,
            characters: characters.into_iter().map(CharacterId).collect(),
            stood_on: self
                .standing_on(
                    id,
                    number,
                    &changes,
                    (kind == Kind::Undo).then_some(&relied),
                )
                .await?,
            changes,
            undone_by,
            told: told
                .into_iter()
                .map(|(it, title, seen)| Told {
                    character: CharacterId(it),
                    title,
                    seen,
                })
                .collect(),
            erased,
        }))
    }

    /// The entries, newest first, that would make no sense without these changes. An undo and its target cancel out,
    /// except against a redo, which needs (`restoring`) whatever its records stand on to be there still.
    async fn standing_on(
        &self,
        id: ChronicleId,
        number: EntryId,
        changes: &[Change],
        restoring: Option<&String>,
    ) -> Stored<Vec<(EntryId, String)>> {
        let marks = |made_only: bool| {
            // A level is made anew each time that it changes: what was paid from it stands on that.
            let makes = |change: &Change| {
                change.before.is_none() || matches!(change.row(), game::Row::Holding(_))
            };
            let counted = changes.iter().filter(|change| !made_only || makes(change));
            json(
                &counted
                    .map(|change| change.row().mark())
                    .collect::<Vec<_>>(),
            )
        };
        let sql = "
            WITH touched AS MATERIALIZED (SELECT value FROM json_each($3)),
                 made AS MATERIALIZED (SELECT value FROM json_each($4)),
                 needed AS MATERIALIZED (SELECT value FROM json_each($5))
            SELECT number, title FROM entries
            WHERE chronicle = $1 AND number > $2 AND undone_by IS NULL AND CASE kind
                WHEN 'Redo' THEN false
                WHEN 'Undo' THEN $5 IS NOT NULL AND undoes < $2
                    AND EXISTS (SELECT 1 FROM json_each(changed) WHERE value IN touched OR value IN needed)
                ELSE EXISTS (SELECT 1 FROM json_each(changed) WHERE value IN touched)
                    OR EXISTS (SELECT 1 FROM json_each(relied) WHERE value IN made)
            END
            ORDER BY number DESC LIMIT 10000";
        let query = sqlx::query_as(sql)
            .bind(id)
            .bind(number.0)
            .bind(marks(false)?)
            .bind(marks(true)?)
            .bind(restoring);
        let rows: Vec<(u32, String)> = query.fetch_all(&self.readers).await?;
        Ok(rows
            .into_iter()
            .map(|(number, title)| (EntryId(number), title))
            .collect())
    }
}
