//! What comes of a storyteller's correction, for the journal and for players.

use serde::{Deserialize, Serialize};

use super::{Headline, OrderFinding, OrderView};
use crate::rules::model::{EntryId, Name, Roll, Time};

/// What a correction adds to the storytellers' account, beyond the records that it changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Correction {
    /// The new roll of an action and, for an Attack, of its Defense.
    RolledAgain { roll: Roll, defense: Option<Roll> },
    /// The later entries that an undo took with it, newest first.
    UndidChain(Vec<(EntryId, Headline)>),
}

/// What a player is told of a correction that touches their own affairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CorrectionNotice {
    /// One of last month's orders has a new result.
    Order {
        order: OrderView,
        finding: OrderFinding,
    },
    /// The meeting behind one of the reader's contacts never happened.
    ContactWithdrawn { number: u32 },
    Refunded {
        sphere: Name,
        uses: u32,
        lapses: Option<Time>,
    },
    /// A month whose close was undone takes orders again.
    Reopened { locks: Option<Time> },
}
