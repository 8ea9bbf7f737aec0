//! What records are known by. None of these is ever shown to a player: each counts other people's things too.

use serde::{Deserialize, Serialize};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),* $(,)?) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub u32);
    )*};
}

ids! {
    ActionId,
    CharacterId,
    CityId,
    /// A place in the chronicle's journal.
    EntryId,
    /// Someone on Discord, by a number of our own, so that erasing them leaves the journal whole.
    PersonId,
    RequestId,
    /// An Allies Type or an Influence category.
    SphereId,
}
