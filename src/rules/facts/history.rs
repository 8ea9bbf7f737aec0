//! What the journal knows, as a rule is given it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Headline, Judged, Notice};
use crate::rules::Time;
use crate::rules::facts::Reckoning;
use crate::rules::model::{
    CharacterId, Deed, EntryId, Kind, NoticeKey, Pause, PersonId, Placement, Row, Scene,
};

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
    pub then: Then,
}

/// The moves that an entry is about. A close is about every order that it judged.
pub fn scenes_in(changes: &[Change], judged: Option<&[Judged]>) -> Vec<Scene> {
    let scenes: BTreeSet<Scene> = match judged {
        Some(judged) => judged.iter().map(|judged| judged.order.scene()).collect(),
        None => changes
            .iter()
            .filter_map(|change| change.row().scene())
            .collect(),
    };
    Vec::from_iter(scenes)
}

/// C5: how things stood when an action was taken, as far as its result can turn on them.
#[derive(Clone, Debug, Default)]
pub struct Then {
    pub at: Time,
    /// The first change since, to each level in its Type and to the pause.
    pub since: Vec<Change>,
    /// The effects that had been placed in its Type, and may have been running.
    pub placements: Vec<Placement>,
    /// For a Watch or a Follow: the actions in its Type since, oldest first.
    pub later: Vec<(Time, Deed)>,
    /// For those too: the pause, as each that has ended since left it.
    pub pauses: Vec<Pause>,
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
    pub entry: EntryId,
    pub kind: Kind,
    pub headline: Headline,
    pub characters: Vec<CharacterId>,
    /// Those that are to be put back.
    pub changes: Vec<Change>,
    pub extent: Extent,
    pub undone_by: Option<EntryId>,
    /// Later entries that changed what it changed or relied on what it made, newest first.
    pub stood_on: Vec<(EntryId, Headline)>,
    pub told: Vec<Told>,
    /// The later entries that are undone with it, newest first.
    pub chain: Vec<Undoing>,
    /// Those in its changes who have since been erased.
    pub erased: Vec<PersonId>,
    /// For a close that is reopened.
    pub closing: Option<Box<Closing>>,
}

/// How much of an entry an undo takes.
#[derive(Clone, Debug, PartialEq)]
pub enum Extent {
    Whole,
    /// C2: only the changes at these places.
    Share(Vec<usize>),
    /// C3: what a close decided, and none of what was written or read.
    Reopened,
}

/// What it takes to reopen a close.
#[derive(Clone, Debug, PartialEq)]
pub struct Closing {
    pub period: u32,
    pub at: Time,
    pub reckoning: Reckoning,
    /// The first change since, to each number on a sheet.
    pub since: Vec<Change>,
    /// What each entry changed that has overruled one of its orders, oldest first.
    pub overrulings: Vec<(EntryId, Vec<Change>)>,
}

impl Undoing {
    /// Its chain and then itself, which is the order that they are undone in.
    pub fn parts(&self) -> impl Iterator<Item = &Self> + Clone {
        self.chain.iter().chain([self])
    }

    /// How a list of the chain names it.
    pub fn listed(&self) -> (EntryId, Headline) {
        let headline = self.headline.clone();
        match self.extent {
            Extent::Share(_) => (self.entry, Headline::ShareOf(Box::new(headline))),
            Extent::Whole | Extent::Reopened => (self.entry, headline),
        }
    }
}

/// A notice that an entry sent to a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Told {
    pub character: CharacterId,
    pub notice: Notice,
    /// If not, an undo withdraws it.
    pub seen: bool,
    /// `None` for a part of a notice whose rest stands.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub key: Option<NoticeKey>,
}
