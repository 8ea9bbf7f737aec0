//! Characters and action lists as they travel: in a spreadsheet, or in a player's form.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{Field, SphereId};

/// The longest name of a character, sphere, city or list action, in characters.
pub const MAX_NAME: usize = 80;
/// The highest level on an action list.
pub const MAX_ACTION_LEVEL: u32 = 10;

/// The longest description of a list action, in characters.
pub const MAX_DESCRIPTION: usize = 1_000;

/// A character's place in the chronicle. Of two, the greater is further out of play: a dead NPC is
/// retired.
#[derive(
    Clone, Copy, Debug, Display, EnumIter, PartialEq, PartialOrd, Ord, Eq, Serialize, Deserialize,
)]
pub enum Standing {
    /// A player's character, claimed or not yet.
    Played,
    /// Played by someone who is not on Discord.
    #[strum(to_string = "On paper")]
    OnPaper,
    #[strum(to_string = "NPC")]
    Npc,
    /// An NPC whose name players are not offered and cannot aim at.
    Hidden,
    /// Out of play: holds no seat and cannot act or be aimed at.
    Retired,
}

impl Standing {
    /// Whether it is a player's character, on Discord or not.
    pub fn is_played(self) -> bool {
        matches!(self, Self::Played | Self::OnPaper)
    }

    /// Whether it takes the character from whoever plays them on Discord.
    pub fn unseats(self) -> bool {
        matches!(self, Self::OnPaper | Self::Npc | Self::Hidden)
    }
}

/// One row of a roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    /// A hint for storytellers, never a grant.
    pub player: Option<String>,
    pub standing: Option<Standing>,
    /// `None` is a blank cell. A field that is not here was not spoken of.
    pub values: Vec<(Field, Option<u32>)>,
    /// For storytellers alone. `None` leaves them as they are, and a blank removes them.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

/// One row of an action list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListRow {
    pub sphere: SphereId,
    pub level: u32,
    pub name: String,
    /// `None` leaves the description as it is, and a blank one removes it.
    #[serde(default)]
    pub description: Option<String>,
}
