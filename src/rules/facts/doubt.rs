//! What a storyteller should know before approving a request, or on reading of a move.

use serde::{Deserialize, Serialize};

use crate::rules::model::{CharacterId, FieldName, Name, Place, Standing};

/// A reason to look twice.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Doubt {
    /// A10, I2: these are left blank, and a blank lifts a limit or hides a number.
    BlankTraits(Vec<FieldName>),
    /// A13 limits only Standard dots, and these are other sources or Status.
    Unlimited(Vec<FieldName>),
    /// A13, I2: the house rules have changed since the sheet was sent.
    PastCreationLimit,
    /// A14, I3: the level has no seat left.
    NoSeat {
        place: Place,
        level: u32,
        seats: u32,
    },
    /// A15, I2: too many levels in all.
    OverCap {
        total: u32,
        cap: u32,
    },
    /// I2: experience buys no level so high.
    AboveBuyCap {
        place: Place,
        level: u32,
        most: u32,
    },
    /// A16, A17, I16: the level would rise with no Growth paid for it.
    SkipsGrowth {
        place: Place,
        from: u32,
        to: u32,
    },
    /// A22: the character is locked out of the Type.
    LockedOut(Place),
    /// A2, A16, I4: what is spent or banked there would no longer fit the level.
    NoLongerFits(Place),
    /// A17: the purchase could not be asked for now.
    NoLongerForSale,
    /// Approval will be refused, as another character has the name.
    NameTaken {
        name: Name,
        standing: Standing,
    },
    /// Someone else's new character is waiting under the same name.
    NameAskedFor,
    LooksLike(Name),
    /// The roster's Player column does not match the claimant.
    RosterNamesAnother,
    AlreadyPlays(Vec<Name>),
    /// The claimant has asked for this many other characters too.
    OtherClaims(usize),
    /// The claims that approving all has left in the queue.
    LeftOut(Vec<CharacterId>),
    /// A storyteller's ruling touches a character that they play.
    OwnCharacter(CharacterId),
    /// One player's two characters met in a move.
    OnePlayer {
        actor: CharacterId,
        other: CharacterId,
    },
}
