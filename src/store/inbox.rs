//! All that a character, or a person who has none, was ever told.

use serde::de::DeserializeOwned;

use super::{ChronicleId, Store, Stored};
use crate::rules::model::{CharacterId, PersonId, Time};

/// A character's notices, together with those sent to a person in their own name.
#[derive(Clone, Copy)]
pub struct Inbox {
    pub chronicle: ChronicleId,
    pub character: Option<CharacterId>,
    pub person: Option<PersonId>,
}

pub struct Filed<M> {
    pub row: i64,
    pub at: Time,
    pub unread: bool,
    pub undone: bool,
    pub message: M,
}

impl Store {
    /// Newest first, with the parts of one long message in their own order.
    pub async fn notices<M: DeserializeOwned>(
        &self,
        inbox: Inbox,
        skip: u32,
        most: u32,
    ) -> Stored<Vec<Filed<M>>> {
        let sql = "
            SELECT row, at, state = 'Unread', message,
                   (SELECT undone_by FROM entries WHERE chronicle = $1 AND number = entry) IS NOT NULL
            FROM (
                SELECT rowid AS row, * FROM notices WHERE chronicle = $1 AND character = $2
                UNION ALL SELECT rowid, * FROM notices WHERE chronicle = $1 AND person = $3)
            WHERE state <> 'Withdrawn' ORDER BY entry DESC, place LIMIT $4 OFFSET $5";
        let query = sqlx::query_as(sql)
            .bind(inbox.chronicle)
            .bind(inbox.character.map(|it| it.0));
        let query = query
            .bind(inbox.person.map(|it| it.0))
            .bind(most)
            .bind(skip);
        let rows: Vec<(i64, i64, bool, String, bool)> = query.fetch_all(&self.readers).await?;
        let filed = |(row, at, unread, json, undone): (_, _, _, String, _)| {
            Ok(Filed {
                row,
                at: Time(at),
                unread,
                undone,
                message: serde_json::from_str(&json)?,
            })
        };
        rows.into_iter().map(filed).collect()
    }

    pub async fn unread(&self, inbox: Inbox) -> Stored<u32> {
        let sql = "SELECT (SELECT count(*) FROM notices WHERE chronicle = $1 AND character = $2 AND state = 'Unread')
                        + (SELECT count(*) FROM notices WHERE chronicle = $1 AND person = $3 AND +state = 'Unread')";
        let query = sqlx::query_scalar(sql)
            .bind(inbox.chronicle)
            .bind(inbox.character.map(|it| it.0));
        Ok(query
            .bind(inbox.person.map(|it| it.0))
            .fetch_one(&self.readers)
            .await?)
    }

    pub async fn mark_read(&self, rows: &[i64]) -> Stored {
        let sql = "UPDATE notices SET state = 'Read' WHERE state = 'Unread' AND rowid IN (SELECT value FROM json_each($1))";
        sqlx::query(sql)
            .bind(super::json(&rows)?)
            .execute(&self.writer)
            .await?;
        Ok(())
    }
}
