//! A changed record as a storyteller reads it. These are worked out from an entry's changes when
//! it is read; only the first is stored, in its headline.

use serde::{Deserialize, Serialize};

use super::{EffectName, OrderView, RequestLine};
use crate::rules::model::{
    ActName, EntryId, FieldName, MoveResult, Name, Outcome, Period, PeriodName, PersonId, Standing,
    System, Time, Trait, Verdict,
};
use crate::rules::rulebook::Setting;

/// One thing that an entry changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amendment {
    /// A record that is new, or as it now stands.
    Put(RecordView),
    Removed(RecordView),
    HouseRule {
        from: Setting,
        to: Setting,
    },
    Character {
        name: Name,
        /// `None` where only numbers changed.
        change: Option<CastChange>,
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        numbers: Vec<Renumbered>,
    },
    SphereRenamed {
        from: Name,
        to: Name,
    },
    SphereRemoved(Name),
    /// An Allies Type that is new, back again, or has other Skills.
    TypeSet {
        name: Name,
        skills: Vec<Trait>,
        /// The Skills that it had, if it was in play.
        former: Option<Vec<Trait>>,
    },
    /// A list action's description, which may be gone.
    Described {
        sphere: Name,
        action: Name,
        description: Option<String>,
    },
    ActionEdited {
        sphere: Name,
        from: ListedAs,
        to: ListedAs,
    },
    /// An outcome of `None` is an open Attack.
    Result {
        actor: Name,
        action: ActName,
        entry: EntryId,
        from: Option<Outcome>,
        to: Option<Outcome>,
    },
    /// A storyteller has turned an order's result round.
    OrderResult {
        character: Name,
        order: OrderView,
        from: MoveResult,
        to: MoveResult,
    },
    /// Uses that went back to the gift that they were drawn from.
    GiftRefilled {
        character: Name,
        sphere: Name,
        uses: u32,
    },
    Requeued(RequestLine),
    Unqueued(RequestLine),
    Offered(RequestLine),
    OfferedAgain(RequestLine),
    OfferClosed(RequestLine),
    /// The chronicle's first pause was undone.
    Unpaused,
    /// A period's end was undone, and this one is in play again.
    PeriodRestored {
        system: System,
        period: Period,
    },
}

/// What became of a character, their numbers aside.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum CastChange {
    Added(Casting),
    Removed(Casting),
    Renamed { from: Name },
    Retired,
    RetiredSecretly,
    Changed { from: Casting, to: Casting },
}

/// A character's standing, and who plays them or is meant to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Casting {
    pub standing: Standing,
    pub player: Option<PersonId>,
    pub hint: Option<Name>,
}

/// One number on a sheet, before and after. `None` is a Trait that is not recorded.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Renumbered {
    pub field: FieldName,
    pub from: Option<u32>,
    pub to: Option<u32>,
}

/// A list action's name and level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListedAs {
    pub name: Name,
    pub level: u32,
}

/// A record, with names in place of its ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum RecordView {
    Notes {
        character: Name,
        text: String,
    },
    Settings {
        system: System,
        zone: String,
        role: u64,
        log: u64,
    },
    Paused,
    Refund {
        character: Name,
        sphere: Name,
        uses: u32,
    },
    /// Whether the month is open to storytellers alone.
    Recess(bool),
    Resumed(Option<Overdue>),
    Period {
        system: System,
        period: Period,
    },
    Sphere(Name),
    City {
        name: Name,
        continent: Name,
    },
    ListAction {
        sphere: Name,
        action: ListedAs,
        listed: bool,
    },
    Favourite {
        person: PersonId,
        character: Name,
    },
    Request {
        #[serde(rename = "petition")]
        request_line: RequestLine,
        verdict: Option<Verdict>,
    },
    Gift {
        donor: Name,
        recipient: Name,
        uses: u32,
    },
    Brace {
        character: Name,
        sphere: Name,
        uses: u32,
    },
    Lead {
        holder: Name,
        number: u32,
        deed: EntryId,
    },
    Placement {
        owner: Name,
        effect: EffectName,
        ends: Ending,
    },
    /// With nothing due, it waits for a storyteller.
    Attack {
        attacker: Name,
        target: Name,
        sphere: Name,
        due: Option<Ending>,
    },
    LockOut {
        character: Name,
        sphere: Name,
        ends: Ending,
    },
    WeeksWait {
        character: Name,
        target: Name,
        sphere: Name,
        ends: Ending,
    },
    Modifier {
        character: Name,
        sphere: Option<Name>,
        dice: i32,
    },
    Purchase {
        character: Name,
        sphere: Name,
    },
    Order {
        character: Name,
        order: OrderView,
    },
    Aid {
        character: Name,
        place: Name,
        actions: u32,
    },
    Contact {
        holder: Name,
        number: u32,
        other: Name,
        named: bool,
    },
}

/// When something that runs on game time ends, as seen from an entry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Ending {
    Until(Time),
    EndedAt(Time),
    /// In a pause a date would move with the clock, and no preview of it could be confirmed.
    HoursAfterResuming(u64),
    EndedBeforePause,
}

/// What follows at once on resuming, because the period ended during the pause.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Overdue {
    Refresh,
    Close(PeriodName),
    Lock(PeriodName),
}
