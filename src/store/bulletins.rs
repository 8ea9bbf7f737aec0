//! Changes of rule and deadline that wait to be told in one message.

use std::collections::BTreeSet;

use super::{ChronicleId, Store, Stored, json};
use crate::rules::model::{Period, PersonId, Time};
use crate::rules::rulebook::Rulebook;
use crate::words::message::Post;

/// What players last heard, and when they are to hear what has changed since.
pub struct Gathering {
    pub due: Time,
    pub rulebook: Rulebook,
    pub period: Period,
}

impl Store {
    pub async fn gatherings_due(&self, now: Time) -> Stored<Vec<(ChronicleId, Gathering)>> {
        let sql = "SELECT chronicle, due, rulebook, period FROM bulletins WHERE due <= $1";
        let rows: Vec<(ChronicleId, i64, String, String)> = sqlx::query_as(sql)
            .bind(now.0)
            .fetch_all(&self.readers)
            .await?;
        let mut due = Vec::new();
        for (id, at, rulebook, period) in rows {
            let gathering = Gathering {
                due: Time(at),
                rulebook: serde_json::from_str(&rulebook)?,
                period: serde_json::from_str(&period)?,
            };
            due.push((id, gathering));
        }
        Ok(due)
    }

    /// Ends a gathering with a DM to each reader, if anything came of it. One that has grown since it
    /// was `due` waits on.
    pub async fn send_gathered(
        &self,
        id: ChronicleId,
        due: Time,
        post: Option<&Post>,
        readers: &BTreeSet<PersonId>,
    ) -> Stored {
        let sql = "
            INSERT INTO outbox (chronicle, entry, person, post)
            SELECT $1, 0, value, $3 FROM bulletins, json_each($4) WHERE chronicle = $1 AND due = $2 AND $3 IS NOT NULL;
            DELETE FROM bulletins WHERE chronicle = $1 AND due = $2";
        let query = sqlx::query(sql)
            .bind(id)
            .bind(due.0)
            .bind(post.map(json).transpose()?)
            .bind(json(readers)?);
        let mut writing = self.begin().await?;
        query.execute(&mut *writing).await?;
        Ok(writing.commit().await?)
    }
}
