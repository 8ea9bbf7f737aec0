//! Why a legal move may not do what its player expects.

use crate::rules::model::{MoveKind, Name, Source, SphereId, Time};

/// Like a refusal, a caution turns only on what its reader already knows. Unlike one, it stops
/// nothing.
#[derive(Clone, Debug, PartialEq)]
pub enum Caution {
    /// A21: only the Defend dice that stood at an Attack's declaration count against it.
    DefendTooLate(SphereId),
    /// A22: only Standard dots can be attacked.
    NothingToDefend(Name),
    /// A10: under the strict house rule, Humanity cuts off so many of the dice bought.
    DiceCapped(u32),
    /// A21: only so many of the braced uses would be there to spend.
    BraceShort {
        braced: u32,
        left: u32,
        /// A source with more left.
        instead: Option<Source>,
    },
    /// A21: an Attack is on its way, and this leaves no uses to meet it with.
    NothingLeftToBrace,
    /// A25: a Block binds its owner. `short` is how much more would get past it.
    OwnBlock {
        strength: u32,
        short: u32,
        kind: MoveKind,
    },
    /// A25: a Block that the character has read or met would stop it, if it still stands.
    KnownBlock {
        strength: u32,
        exact: bool,
        at: Time,
        short: u32,
        kind: MoveKind,
    },
    /// A25, I10, I11: only the highest counts, and the character already has one this high.
    DoesNotAdd { standing: u32 },
    /// A32: a second Watch or Follow brings no second report.
    AlreadyRunning {
        kind: MoveKind,
        until: Time,
        exceptional: bool,
    },
    /// A6: a gift for this very action is not being drawn on.
    GiftUnused { left: u32 },
    /// A10: it is above the acting level, and this source's level would spare the penalty.
    HigherSource { source: Source, penalty: u32 },
    /// A6: the period, and so the gift, ends within a day.
    LapsesSoon(Time),
    /// A30: the lead names its actor, and perhaps says who helped too.
    LeadNamesActor { actor: Name, donors_too: bool },
    /// A25: the lead may be to the character's own Block.
    LeadToOwnBlock,
    /// A28, A31: secrecy does not keep details from an exceptional Watch or Follow.
    DetailsReadable,
    /// A22: losing the Attack that is on its way would take the Growth too.
    GrowthAtStake,

    /// A15, I2: the character's Traits allow no more levels.
    AtCap { cap: u32 },
    /// A14, I3: the house rules give the next level no seats.
    NoSeats { level: u32 },
    /// What was offered was priced for these words, so they are what is attempted.
    Reworded(String),
    /// A request in a sphere where the character has nothing to act with.
    NothingToActWith(Name),

    /// I10: a Block binds its owner.
    BoostBelowOwnBlock { strength: u32 },
    /// I10: this Block stops an endeavor that the character has filed.
    BlocksOwnEndeavor(Name),
    /// I10: what is off the list cannot be Blocked or Watched.
    NothingToGetPast,
    /// The same in Dark Epics, where Stealth still has its uses.
    NothingToBoostPast,
    /// I11: the character holds nothing where their Guard takes effect.
    NothingToGuard(Name),
    /// I7, I11: a gift or a Guard stays in a city that is not the chronicle's own.
    StaysAbroad { place: Name, home: Name },
    /// I14: standing Conceal hides no endeavor from a Watch.
    ConcealHidesNoEndeavor,
    /// The same, in the words of Dark Epics.
    ConcealIsNoStealth,
    /// I15: the character already Attacks this rival through another contact.
    SecondAttack(Name),
    /// I16: the next level is already paid for, and an Influence gains one a month.
    GrowthCovered(Name),
    /// I5: a level bought after the lock counts from the next month.
    CountsNextMonth,
}

impl Caution {
    /// G11: whether it shows that the move cannot do what it is for.
    pub fn is_waste(&self) -> bool {
        matches!(
            self,
            Self::DefendTooLate(_) | Self::OwnBlock { short: 1.., .. }
        )
    }
}
