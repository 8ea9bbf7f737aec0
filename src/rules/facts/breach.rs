//! Game limits that stand broken. A storyteller may break any of them, and is told which.

use serde::{Deserialize, Serialize};

use crate::rules::model::{CharacterId, Place};

/// One limit, and how it is broken.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Breach {
    /// A14, I3: more characters hold a level than it seats.
    Overfilled {
        place: Place,
        level: u32,
        seats: u32,
        holders: Vec<CharacterId>,
    },
    /// A15, I2: a character holds more levels in all than their sheet allows.
    OverCap {
        character: CharacterId,
        total: u32,
        cap: u32,
    },
    /// A2, I4: more is spent or ordered in a place than its level now allows.
    Overspent {
        character: CharacterId,
        place: Place,
    },
    /// A change of house rule has left a sealed order that the close would void.
    Unfit {
        character: CharacterId,
        place: Place,
        order: u32,
    },
    /// A16: more Growth is banked than the next level needs.
    OverGrown {
        character: CharacterId,
        place: Place,
        banked: u32,
        most: u32,
    },
}
