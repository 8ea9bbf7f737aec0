//! What a character has found out about the others.

use serde::{Deserialize, Serialize};

use super::{Act, CharacterId, Game, GameTime, Named, SphereId, Time};
use crate::rules::model::EntryId;

/// G8: a hidden NPC whose name a character has earned, and can aim at.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EarnedName {
    pub holder: CharacterId,
    pub other: CharacterId,
    pub at: Time,
    /// The name is the one that they had at this entry.
    #[serde(default)]
    pub entry: Option<EntryId>,
}

/// A33: what a Trace of a lead found.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Found {
    pub at: Time,
    /// The actor and any donors, under the names that were told.
    pub who: Vec<Named<CharacterId>>,
}

/// What a character learned of the Block on one action, by reading it or by meeting it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct KnownBlock {
    pub character: CharacterId,
    pub id: u32,
    pub sphere: SphereId,
    pub act: Act,
    pub strength: u32,
    /// If not, it was at least that strong.
    pub exact: bool,
    pub at: Time,
    /// By then, whatever was placed before it has run out.
    pub ends: GameTime,
}

impl Game {
    /// G8: whether a character has earned another's name while that one was hidden.
    pub fn has_earned_name(&self, holder: CharacterId, other: CharacterId) -> bool {
        self.earned_names.get(&(holder, other)).is_some()
    }

    /// The latest that a character knows of the Block on an action.
    pub fn known_block(
        &self,
        character: CharacterId,
        sphere: SphereId,
        act: Act,
        clock: GameTime,
    ) -> Option<&KnownBlock> {
        self.known_blocks
            .of(character)
            .rfind(|known| known.sphere == sphere && known.act == act && known.ends > clock)
    }
}
