//! What an entry was, in a line.

use serde::{Deserialize, Serialize};

use super::{Amendment, OrderView, Subject};
use crate::rules::model::{
    ActName, AimName, EntryId, Kind, Name, Outcome, PeriodName, PersonId, Verdict,
};

/// Enough for an entry's title. It is quoted far from its entry, in refusals and in later undos,
/// so like a notice it holds the names of its day and is worded with no game at hand.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Headline {
    /// An Allies action, or the end of an Attack.
    Deed {
        actor: Name,
        sphere: Name,
        action: ActName,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        aim: Option<AimName>,
        /// `None` while an Attack's window is open.
        outcome: Option<Outcome>,
    },
    Asked(RequestLine),
    Decided(Verdict, RequestLine),
    ClaimsApproved(usize),
    /// How many characters an import added or changed.
    RosterImported(usize),
    /// How many list actions an import added or changed.
    ListImported(usize),
    RulesImported,
    Story(super::StoryHeadline),
    Erased,
    Refreshed,
    RemindedOfUses,
    Reminded(PeriodName),
    Locked(PeriodName),
    /// The Attack that this entry declared waits for a storyteller, after a restore.
    AttackHeld(EntryId),
    Closed(PeriodName),
    CloseSkipped(PeriodName),
    ResolvedEarly {
        character: Name,
        order: Box<OrderView>,
    },
    Undid {
        entry: EntryId,
        of: Box<Headline>,
    },
    /// C2: in a list of what an undo takes, an entry that loses only a part.
    ShareOf(Box<Headline>),
    /// C3: in the same list, an entry that a reopening keeps for the next close.
    SetAside(Box<Headline>),
    /// Any other entry is known by the first thing that it changed.
    Amended {
        label: Label,
        first: Option<Box<Amendment>>,
    },
    /// The title of an entry that has only words.
    #[serde(rename = "Format1")]
    Worded(String),
}

/// What sort of change an entry was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Label {
    Added,
    Assigned,
    Retired,
    Placed,
    Ended,
    Lifted,
    Extended,
    Skipped,
    ResultChanged,
    Granted,
    RolledAgain,
    GivenBack,
    Reopened,
    /// Nothing more exact than the entry's kind.
    #[serde(untagged)]
    Kind(Kind),
}

/// A request in a line: whose it is, and what it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RequestLine {
    pub by: Requester,
    pub subject: Subject,
}

/// Who made a request. A person stays an id, so that the journal holds no name to erase.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Requester {
    Character(Name),
    Person(PersonId),
}
