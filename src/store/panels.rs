//! What the buttons that people were sent mean.

use sqlx::Row;

use super::packed::{pack_buttons, unpack_buttons};
use super::{ChronicleId, Store, Stored};
use crate::intent::Intent;
use crate::rules::model::{PersonId, Time};

/// Of the intents that this program stores. `build.rs` makes it.
const VERSION: &str = env!("BUTTON_VERSION");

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
            INSERT INTO panels (person, number, chronicle, made, expires, intents, version)
            SELECT id, panels, $2, $3, $4, $5, $6 FROM people WHERE id = $1 RETURNING number";
        let query = sqlx::query(sql)
            .bind(id.0)
            .bind(chronicle)
            .bind(made.0)
            .bind(expires.map(|time| time.0))
            .bind(pack_buttons(intents)?)
            .bind(VERSION);
        let rows = self.write_unsynced(query).await?;
        let number = rows.first().ok_or(sqlx::Error::RowNotFound)?.try_get(0)?;
        Ok(Panel { number, made })
    }

    /// `None` if the button has expired.
    pub async fn button(
        &self,
        id: PersonId,
        panel: Panel,
        index: usize,
    ) -> Stored<Option<StoredButton>> {
        let sql = "SELECT chronicle, version = $4, intents FROM panels
                   WHERE person = $1 AND number = $2 AND made = $3";
        let row: Option<(_, bool, Vec<u8>)> = sqlx::query_as(sql)
            .bind(id.0)
            .bind(panel.number)
            .bind(panel.made.0)
            .bind(VERSION)
            .fetch_optional(&self.readers)
            .await?;
        let Some((chronicle, is_current, packed)) = row else {
            return Ok(None);
        };
        let intent = if is_current {
            unpack_buttons(&packed)?.into_iter().nth(index)
        } else {
            Some(Intent::Outdated)
        };
        Ok(intent.map(|intent| StoredButton { chronicle, intent }))
    }

    pub async fn expire_panels(&self, now: Time) -> Stored {
        let sql = "DELETE FROM panels WHERE expires <= $1";
        sqlx::query(sql).bind(now.0).execute(self.writer()?).await?;
        Ok(())
    }
}
