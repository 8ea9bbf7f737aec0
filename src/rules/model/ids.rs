//! What records are known by.
//!
//! None of these is ever shown to a player: each counts other people's things too.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[derive(Serialize, Deserialize)]
        pub struct $name(pub u32);
    )*};
}

ids! {
    /// An action on a list, or one that was offered off it.
    ActionId,
    /// A player's character or an NPC.
    CharacterId,
    /// The home city, or another.
    CityId,
    /// A place in the chronicle's journal.
    EntryId,
    /// Someone on Discord, by a number of our own, so that erasing them leaves the journal whole.
    PersonId,
    /// A storyteller's words for one character.
    PassageId,
    /// Something asked of the storytellers, or offered by them.
    RequestId,
    /// An Allies Type or an Influence category.
    SphereId,
}
