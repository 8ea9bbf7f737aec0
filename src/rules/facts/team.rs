//! The facts of the storytellers' shared work.

use serde::{Deserialize, Serialize};

use super::{Petition, Subject};
use crate::rules::model::{Name, PersonId, RequestId};

/// An entry of the team's work, in a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeamHeadline {
    Appointed(PersonId),
    Dismissed(PersonId),
    Taken(Petition),
    PutBack(Petition),
    SentBack(Petition),
    /// Many cards were answered at once, and others that were named were left alone.
    AnsweredMany {
        narrated: usize,
        routine: usize,
        left: Vec<RequestId>,
    },
}

/// What a narrator or a player is told of the team's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeamNotice {
    Appointed {
        /// `None` is all of them.
        spheres: Option<Vec<Name>>,
        waiting: usize,
    },
    Dismissed,
    CardsWait(usize),
    SentBack {
        subject: Subject,
        reason: String,
        /// In Influence, the actions that come back.
        actions: Option<u32>,
    },
}
