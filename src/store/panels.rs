//! What the buttons that people were sent mean.

use sqlx::Row;

use super::{ChronicleId, Store, Stored, json};
use crate::intent::Intent;
use crate::rules::model::{PersonId, Time};

/// The format of the intents that this release stores.
const FORMAT: u32 = 2;

/// One message's buttons. The time tells it from another that had its number before an erasure, a
/// restore or a power cut.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Panel {
    pub number: u32,
    pub made: Time,
}

/// What one button means, and in which chronicle.
pub struct StoredButton {
    pub chronicle: Option<ChronicleId>,
    pub intent: Intent,
}

impl Store {
    /// Keeps what a message's buttons mean, under the next of the person's own numbers.
    pub async fn add_panel(
        &self,
        id: PersonId,
        chronicle: Option<ChronicleId>,
        intents: &[&Intent],
        made: Time,
        expires: Option<Time>,
    ) -> Stored<Panel> {
        let sql = "
            UPDATE people SET panels = panels + 1 WHERE id = $1;
            INSERT INTO panels (person, number, chronicle, made, expires, intents, format)
            SELECT id, panels, $2, $3, $4, $5, $6 FROM people WHERE id = $1 RETURNING number";
        let query = sqlx::query(sql)
            .bind(id.0)
            .bind(chronicle)
            .bind(made.0)
            .bind(expires.map(|time| time.0))
            .bind(json(&intents)?)
            .bind(FORMAT);
        let rows = self.write_unsynced(query).await?;
        let number = rows.first().ok_or(sqlx::Error::RowNotFound)?.try_get(0)?;
        Ok(Panel { number, made })
    }

    /// `None` if the button has expired, or holds something that this release cannot read.
    pub async fn button(
        &self,
        id: PersonId,
        panel: Panel,
        index: usize,
    ) -> Stored<Option<StoredButton>> {
        let sql = "SELECT chronicle, format, intents -> $4 FROM panels
                   WHERE person = $1 AND number = $2 AND made = $3";
        let row: Option<(_, u32, Option<String>)> = sqlx::query_as(sql)
            .bind(id.0)
            .bind(panel.number)
            .bind(panel.made.0)
            .bind(u32::try_from(index).unwrap_or(u32::MAX))
            .fetch_optional(&self.readers)
            .await?;
        let Some((chronicle, format, Some(stored))) = row else {
            return Ok(None);
        };
        let intent = match format {
            1 => serde_json::from_str(&stored).map(Intent::Format1).ok(),
            FORMAT => serde_json::from_str(&stored).ok(),
            _ => None,
        };
        Ok(intent.map(|intent| StoredButton { chronicle, intent }))
    }

    pub async fn expire_panels(&self, now: Time) -> Stored {
        let sql = "DELETE FROM panels WHERE expires <= $1";
        sqlx::query(sql).bind(now.0).execute(self.writer()?).await?;
        Ok(())
    }
}
