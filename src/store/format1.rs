//! Format 1 stored history as words, with no facts behind them. This is where those become today's
//! types, so that nothing else has to know of that format.

use serde::Deserialize;
use serde_json::Value;

use super::{ChronicleId, Store, Stored};
use crate::rules::facts::{Change, EntryBody, Notice, Worded};
use crate::rules::model::{EntryId, RequestId};

#[derive(Deserialize)]
struct Format1Entry {
    story: String,
    backdrop: String,
    changes: Vec<Change>,
}

pub(super) fn entry(words: &str) -> Stored<EntryBody> {
    let Format1Entry {
        story,
        backdrop,
        changes,
    } = serde_json::from_str(words)?;
    Ok(EntryBody::Worded {
        story,
        backdrop,
        changes,
    })
}

/// A message is read as it was sent. Of its buttons, only the offer that they answered is kept.
pub(super) fn notice(words: &str) -> Stored<Notice> {
    let message: Value = serde_json::from_str(words)?;
    let mut buttons = message["buttons"].as_array().into_iter().flatten();
    let offer = buttons.find_map(|button| button.pointer("/intent/Do/Play/play/DropOffer"));
    Ok(Notice::Worded(Worded {
        offer: offer.map(RequestId::deserialize).transpose()?,
        ..Worded::deserialize(&message)?
    }))
}

impl Store {
    /// The imports that kept no record of their files and that nobody has undone, oldest first.
    pub async fn unrecorded_imports(&self, id: ChronicleId) -> Stored<Vec<EntryId>> {
        let sql = "SELECT number FROM entries
                   WHERE chronicle = $1 AND kind = 'Import' AND undone_by IS NULL AND words IS NOT NULL
                   ORDER BY number";
        let numbers = sqlx::query_scalar(sql)
            .bind(id)
            .fetch_all(&self.readers)
            .await?;
        Ok(numbers.into_iter().map(EntryId).collect())
    }
}
