//! What a player has not yet caught up on.

use super::inbox::{Inbox, StoredNotice};
use super::retract::lapse;
use super::{Store, Stored, json};
use crate::rules::facts::{Audience, Notice};
use crate::rules::model::{EntryId, PersonId, Time};

/// A notice that is unread, or that went by DM since its reader last looked.
pub struct Fresh {
    pub row: i64,
    pub at: Time,
    pub unread: bool,
    pub glimpsed: bool,
    pub to: Audience,
    pub notice: Notice,
}

#[derive(sqlx::FromRow)]
struct FreshRow {
    entry: u32,
    row: i64,
    at: i64,
    unread: bool,
    glimpsed: bool,
    #[sqlx(flatten)]
    stored: StoredNotice,
}

impl Store {
    /// The newest of what is fresh, newest first. The replies to a reader's own commands are not.
    pub async fn fresh(&self, inbox: Inbox) -> Stored<Vec<Fresh>> {
        let sql = concat!(
            "
            SELECT n.rowid AS row, entry, n.at, glimpsed, character, n.person, n.facts, n.words,
                n.state = 'Unread' AS unread FROM notices n
            LEFT JOIN entries e ON (e.chronicle, e.number) = (n.chronicle, n.entry)
            WHERE n.rowid IN (
                SELECT * FROM (SELECT rowid FROM notices WHERE chronicle = $1 AND character = $2
                               ORDER BY entry DESC LIMIT 100)
                UNION SELECT rowid FROM notices
                      WHERE chronicle = $1 AND character = $2 AND state = 'Unread'
                UNION SELECT rowid FROM notices WHERE chronicle = $1 AND person = $3)
            AND (",
            lapse!(),
            ") IS NULL
            AND (n.state = 'Unread'
                 OR n.state = 'Read' AND NOT n.glimpsed AND (e.person IS NULL OR e.person <> $3))
            ORDER BY n.entry DESC, n.place LIMIT 200"
        );
        let rows: Vec<FreshRow> = sqlx::query_as(sql)
            .bind(inbox.chronicle)
            .bind(inbox.character.map(|character| character.0))
            .bind(inbox.person.map(|person| person.0))
            .fetch_all(&self.readers)
            .await?;
        let entries = Vec::from_iter(rows.iter().map(|row| EntryId(row.entry)));
        let mut fresh = Vec::new();
        for row in rows {
            fresh.push(Fresh {
                row: row.row,
                at: Time(row.at),
                unread: row.unread,
                glimpsed: row.glimpsed,
                to: row.stored.audience(),
                notice: row.stored.notice()?,
            });
        }
        let notices = entries
            .into_iter()
            .zip(&mut fresh)
            .map(|(entry, fresh)| (entry, fresh.to, &mut fresh.notice));
        self.bring_up_to_date(inbox.chronicle, notices.collect())
            .await?;
        Ok(fresh)
    }

    /// Notes that a screen has shown the gist of these notices.
    pub async fn mark_glimpsed(&self, rows: &[i64]) -> Stored {
        if !rows.is_empty() {
            let sql =
                "UPDATE notices SET glimpsed = 1 WHERE rowid IN (SELECT value FROM json_each($1))";
            self.write_unsynced(sqlx::query(sql).bind(json(&rows)?))
                .await?;
        }
        Ok(())
    }

    /// Whether a person wants a DM when their uses are about to lapse.
    pub async fn wants_reminders(&self, id: PersonId) -> Stored<bool> {
        let query = sqlx::query_scalar("SELECT reminders FROM people WHERE id = $1");
        Ok(query.bind(id.0).fetch_one(&self.readers).await?)
    }

    pub async fn set_reminders(&self, id: PersonId, wanted: bool) -> Stored {
        let query = sqlx::query("UPDATE people SET reminders = $2 WHERE id = $1");
        query
            .bind(id.0)
            .bind(wanted)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }
}
