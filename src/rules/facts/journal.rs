//! The journal as storytellers read it.

use serde::{Deserialize, Serialize};

use super::{Account, Change, Headline};
use crate::rules::model::{CharacterId, EntryId, Kind, SphereId, Time};

/// One ruling, as the journal keeps it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    pub number: EntryId,
    pub at: Time,
    /// `None` is the timer; `Some(None)` is someone who has since been erased.
    pub by: Option<Option<String>>,
    pub kind: Kind,
    pub undone_by: Option<EntryId>,
    pub headline: Headline,
    pub body: EntryBody,
}

/// All of an entry but its headline.
#[derive(Clone, Debug, PartialEq)]
pub enum EntryBody {
    Facts {
        account: Box<Account>,
        changes: Vec<Change>,
    },
    /// It was kept as words, which are read as they were written.
    Worded {
        story: String,
        backdrop: String,
        changes: Vec<Change>,
    },
    NotLoaded,
}

impl EntryBody {
    pub fn into_changes(self) -> Vec<Change> {
        match self {
            Self::Facts { changes, .. } | Self::Worded { changes, .. } => changes,
            Self::NotLoaded => Vec::new(),
        }
    }
}

/// Which entries the audit shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub character: Option<CharacterId>,
    pub sphere: Option<SphereId>,
    pub kind: Option<Kind>,
    pub since: Option<Time>,
    /// The first moment that is too late.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub until: Option<Time>,
    /// Words that must all be among what people wrote in it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub words: Option<String>,
    /// The newest entry wanted.
    pub from: Option<EntryId>,
}
