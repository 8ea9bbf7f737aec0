//! All that a character, or a person who has none, was ever told.

use super::packed::unpack;
use super::retract::lapse;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Audience, Lapse, Notice, Told};
use crate::rules::model::{CharacterId, EntryId, NoticeKey, PassageId, PersonId, Time};

/// A character's notices, together with those sent to a person in their own name.
#[derive(Clone, Copy)]
pub struct Inbox {
    pub chronicle: ChronicleId,
    pub character: Option<CharacterId>,
    pub person: Option<PersonId>,
}

/// A notice in an inbox.
pub struct Filed {
    pub row: i64,
    pub at: Time,
    pub unread: bool,
    pub lapse: Option<Lapse>,
    pub to: Audience,
    pub notice: Notice,
    pub entry: EntryId,
}

/// The columns of `notices` that say whose a notice is, and what it says.
#[derive(sqlx::FromRow)]
pub(super) struct StoredNotice {
    character: Option<u32>,
    person: Option<u32>,
    facts: Option<Vec<u8>>,
    words: Option<String>,
}

impl StoredNotice {
    pub(super) fn audience(&self) -> Audience {
        match self.character {
            Some(character) => CharacterId(character).into(),
            None => PersonId(self.person.unwrap_or_default()).into(),
        }
    }

    pub(super) fn notice(&self) -> Stored<Notice> {
        if let Some(facts) = &self.facts {
            return unpack(facts);
        }
        super::format1::notice(self.words.as_deref().unwrap_or_default())
    }
}

#[derive(sqlx::FromRow)]
struct InboxRow {
    entry: u32,
    row: i64,
    at: i64,
    state: String,
    glimpsed: bool,
    place: u32,
    #[sqlx(default)]
    lapse: Option<String>,
    #[sqlx(flatten)]
    stored: StoredNotice,
}

/// Left to itself, SQLite finds a person's notices by reading all of the chronicle's.
const PAGE: &str = concat!(
    "
    SELECT *, ",
    lapse!(),
    " AS lapse
    FROM (
        SELECT rowid AS row, * FROM notices INDEXED BY notices_by_character
            WHERE chronicle = $1 AND character = $2 AND entry > $6
        UNION ALL SELECT rowid, * FROM notices INDEXED BY notices_by_person
            WHERE chronicle = $1 AND person = $3 AND entry > $6) n
    WHERE state IN ('Read', 'Unread') ORDER BY entry DESC, place LIMIT $4 OFFSET $5"
);

impl Store {
    /// Newest first, with those of one entry in their own order.
    pub async fn notices(&self, inbox: Inbox, skip: u32, most: u32) -> Stored<Vec<Filed>> {
        self.page(inbox, EntryId(0), skip, most).await
    }

    /// The same, of all that came after an entry.
    pub async fn notices_after(&self, inbox: Inbox, after: EntryId) -> Stored<Vec<Filed>> {
        self.page(inbox, after, 0, u32::MAX).await
    }

    async fn page(&self, inbox: Inbox, after: EntryId, skip: u32, most: u32) -> Stored<Vec<Filed>> {
        let rows: Vec<InboxRow> = sqlx::query_as(PAGE)
            .bind(inbox.chronicle)
            .bind(inbox.character.map(|character| character.0))
            .bind(inbox.person.map(|person| person.0))
            .bind(most)
            .bind(skip)
            .bind(after.0)
            .fetch_all(&self.readers)
            .await?;
        let mut filed = Vec::new();
        for row in rows {
            filed.push(Filed {
                row: row.row,
                entry: EntryId(row.entry),
                at: Time(row.at),
                unread: row.state == "Unread",
                lapse: row.lapse.and_then(|lapse| lapse.parse().ok()),
                to: row.stored.audience(),
                notice: row.stored.notice()?,
            });
        }
        let notices = filed
            .iter_mut()
            .map(|filed| (filed.entry, filed.to, &mut filed.notice));
        self.bring_up_to_date(inbox.chronicle, notices.collect())
            .await?;
        Ok(filed)
    }

    /// What one entry told characters.
    pub(super) async fn told(&self, id: ChronicleId, entry: EntryId) -> Stored<Vec<Told>> {
        let sql = "SELECT rowid AS row, * FROM notices WHERE chronicle = $1 AND entry = $2 AND undone_by IS NULL ORDER BY place";
        let rows: Vec<InboxRow> = sqlx::query_as(sql)
            .bind(id)
            .bind(entry.0)
            .fetch_all(&self.readers)
            .await?;
        let mut told = Vec::new();
        for row in rows {
            if let Audience::Character(character) = row.stored.audience() {
                let notice = row.stored.notice()?;
                let seen = row.state == "Read"
                    || row.glimpsed
                    || self.has_seen_later(id, entry, character, &notice).await?;
                told.push(Told {
                    character,
                    notice,
                    seen,
                    key: Some(NoticeKey {
                        entry,
                        place: row.place,
                    }),
                });
            }
        }
        Ok(told)
    }

    pub async fn unread(&self, inbox: Inbox) -> Stored<u32> {
        let sql = "
            SELECT (SELECT count(*) FROM notices WHERE chronicle = $1 AND character = $2 AND state = 'Unread')
                 + (SELECT count(*) FROM notices WHERE chronicle = $1 AND person = $3 AND +state = 'Unread')";
        let unread = sqlx::query_scalar(sql)
            .bind(inbox.chronicle)
            .bind(inbox.character.map(|character| character.0))
            .bind(inbox.person.map(|person| person.0));
        Ok(unread.fetch_one(&self.readers).await?)
    }

    /// Notes that these held words are on a slip.
    pub async fn note_printed(&self, id: ChronicleId, held: &[PassageId]) -> Stored {
        let sql = "INSERT OR IGNORE INTO printed_passages SELECT $1, value FROM json_each($2)";
        self.write_unsynced(sqlx::query(sql).bind(id).bind(json(&held)?))
            .await?;
        Ok(())
    }

    /// Those of these that were printed while they were held.
    pub async fn printed(&self, id: ChronicleId, among: &[PassageId]) -> Stored<Vec<PassageId>> {
        let sql = "SELECT passage FROM printed_passages WHERE chronicle = $1 AND passage IN (SELECT value FROM json_each($2))";
        let query = sqlx::query_scalar(sql).bind(id).bind(json(&among)?);
        Ok(query
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(PassageId)
            .collect())
    }

    pub async fn mark_read(&self, rows: &[i64]) -> Stored {
        let sql = "UPDATE notices SET state = 'Read', glimpsed = 1
                   WHERE state IN ('Read', 'Unread') AND rowid IN (SELECT value FROM json_each($1))";
        self.write_unsynced(sqlx::query(sql).bind(json(&rows)?))
            .await?;
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use sqlx::{AssertSqlSafe, Row};

    use super::*;

    #[tokio::test]
    async fn an_inbox_is_read_without_reading_anyone_elses() {
        let folder = tempfile::tempdir().unwrap();
        let store = Store::open(&folder.path().join("game.db")).await.unwrap();
        let explain = sqlx::query(AssertSqlSafe(format!("EXPLAIN QUERY PLAN {PAGE}")));
        let plan = explain.fetch_all(&store.readers).await.unwrap();
        let mut reads: Vec<&str> = plan.iter().map(|step| step.get("detail")).collect();
        reads.retain(|step| step.contains(" notices "));
        let is_narrow = |step: &&str| step.contains("character=?") || step.contains("person=?");
        assert!(reads.len() == 2 && reads.iter().all(is_narrow), "{reads:?}");
    }
}
