//! What the journal says of an entry that is to be mended.

use super::journal::Depth;
use super::{ChronicleId, Store, Stored};
use crate::rules::facts::{Change, EntryBody, LastClose, Past, Step};
use crate::rules::model::{Attack, EntryId, mark};

impl Store {
    pub(super) async fn past(&self, id: ChronicleId, number: EntryId) -> Stored<Option<Past>> {
        let Some(entry) = self.entry(id, number, Depth::Headlines).await? else {
            return Ok(None);
        };
        Ok(Some(Past {
            kind: entry.kind,
            is_undone: entry.undone_by.is_some(),
            changes: self.changes(id, number).await?,
            clash: self.clash_of(id, number).await?,
            last_close: self.last_close(id).await?,
        }))
    }

    /// The changes of the entry that last touched the open Attack that this one declared.
    async fn clash_of(&self, id: ChronicleId, declared: EntryId) -> Stored<Vec<Change>> {
        let sql = "SELECT max(entry) FROM marks WHERE chronicle = $1 AND mark = $2 AND changed = 1";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(mark::<Attack>(&declared));
        let rolled: Option<u32> = query.fetch_one(&self.readers).await?;
        // With no defense window, the declaration made the rolls.
        self.changes(id, rolled.map_or(declared, EntryId)).await
    }

    async fn last_close(&self, id: ChronicleId) -> Stored<Option<LastClose>> {
        let sql = "SELECT number FROM entries WHERE chronicle = $1 AND kind = 'Close' AND undone_by IS NULL
                   ORDER BY number DESC LIMIT 1";
        let Some(number) = sqlx::query_scalar(sql)
            .bind(id)
            .fetch_optional(&self.readers)
            .await?
        else {
            return Ok(None);
        };
        let entry = EntryId(number);
        let mut close = LastClose {
            entry,
            changes: Vec::new(),
            judged: None,
        };
        match self
            .entry(id, entry, Depth::Whole)
            .await?
            .map(|close| close.body)
        {
            Some(EntryBody::Facts { account, changes }) => {
                close.changes = changes;
                for step in account.steps {
                    if let Step::Closed { reckoning, .. } = step {
                        close.judged = Some(reckoning.judged);
                    }
                }
            }
            _ => close.changes = self.changes(id, entry).await?,
        }
        Ok(Some(close))
    }
}
