//! What the journal knows, as a rule is given it.

use crate::rules::model::Scene;
use serde::{Deserialize, Serialize};

use super::{Headline, Judged, Notice};
use crate::rules::model::{CharacterId, EntryId, Kind, PersonId, Row};

/// One record before and after an entry. At least one side is there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Change {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<Row>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<Row>,
}

impl Change {
    /// The record as it was left or, if it was removed, as it last stood.
    pub fn row(&self) -> &Row {
        self.after
            .as_ref()
            .or(self.before.as_ref())
            .expect("a change has a side")
    }
}

/// The answer to a command's `Need`.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub rows: Vec<Row>,
    pub undoing: Option<Undoing>,
    pub past: Option<Past>,
}

/// What the journal says of an entry that is to be mended.
#[derive(Clone, Debug)]
pub struct Past {
    pub kind: Kind,
    pub is_undone: bool,
    pub changes: Vec<Change>,
    /// What the rolls of its Attack changed, once they were made.
    pub clash: Vec<Change>,
    pub last_close: Option<LastClose>,
}

impl Past {
    /// The moves that a correction of this entry may be about: its own action, the orders that it
    /// filed or, if it is the last close, those that it judged.
    pub fn scenes(&self, entry: EntryId) -> Vec<Scene> {
        let mut scenes = vec![Scene::Deed(entry)];
        for change in &self.changes {
            if let Row::Order(order) = change.row() {
                scenes.push(order.scene());
            }
        }
        if let Some(close) = self
            .last_close
            .as_ref()
            .filter(|close| close.entry == entry)
        {
            scenes.extend(
                close
                    .judged
                    .iter()
                    .flatten()
                    .map(|judged| judged.order.scene()),
            );
        }
        scenes
    }
}

/// The close of the month before the one in play.
#[derive(Clone, Debug)]
pub struct LastClose {
    pub entry: EntryId,
    pub changes: Vec<Change>,
    /// `None` for a close that has only words.
    pub judged: Option<Vec<Judged>>,
}

/// What the journal says of an entry that is to be undone.
#[derive(Clone, Debug, PartialEq)]
pub struct Undoing {
    pub kind: Kind,
    pub headline: Headline,
    pub characters: Vec<CharacterId>,
    pub changes: Vec<Change>,
    pub undone_by: Option<EntryId>,
    /// Later entries that changed what it changed or relied on what it made, newest first.
    pub stood_on: Vec<(EntryId, Headline)>,
    pub told: Vec<Told>,
    /// The later entries that are undone with it, newest first. The rest covers them too.
    pub chain: Vec<(EntryId, Headline)>,
    /// Those in its changes who have since been erased.
    pub erased: Vec<PersonId>,
}

/// A notice that an entry sent to a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    pub character: CharacterId,
    pub notice: Notice,
    /// If not, an undo withdraws it.
    pub seen: bool,
}
