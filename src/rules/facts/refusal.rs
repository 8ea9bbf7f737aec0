//! Why a command was not done. G1: a refusal costs nothing, and turns only on what its reader already knows.

use jiff::civil::Date;

use super::Kind;
use crate::rules::allies::uses::Source;
use crate::rules::model::{EntryId, MAX_NAME, Name, PersonId, System, Time, Verdict};
use crate::rules::rulebook::HouseRule;

pub type Refused<T = ()> = Result<T, Refusal>;

pub fn ensure(holds: bool, otherwise: Refusal) -> Refused {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Noun {
    Sphere(System),
    /// On the list of this sphere.
    Action(Name),
    Character,
    OwnCharacter,
    City,
    Field,
    HouseRule,
    Zone,
    Continent,
    Kind,
    Topic,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Refusal {
    NoChronicle,
    OtherSystem(System),
    /// The same, to a storyteller.
    OtherDesk(System),
    StorytellersOnly,
    ManagersOnly,
    NoCharacter {
        storyteller: bool,
    },
    NoLongerYours,
    Retired(Name),
    Paused,
    Unknown {
        noun: Noun,
        typed: Name,
        nearest: Option<Name>,
    },
    /// A lead, contact, order or entry.
    NoSuch {
        noun: &'static str,
        number: u32,
    },
    Missing(&'static str),
    Blank,
    TooLong {
        most: usize,
    },
    TooMany {
        of: &'static str,
        most: usize,
    },
    OutOfRange {
        field: Name,
        least: i32,
        most: u32,
    },
    NameTaken(Name),
    Yourself,
    SamePlayer,
    AlreadyAsked,
    OfferClosed,
    Repriced {
        level: u32,
    },
    AlreadyYours(Name),
    OverCap {
        system: System,
        cap: u32,
    },
    TopLevel {
        place: Name,
        most: u32,
    },
    CreationLimit(System),
    NotYoursToSet(Name),
    SaidTwice(Name),
    /// Part of a form.
    Unreadable {
        typed: Name,
        nearest: Option<Name>,
    },
    NothingToChange,

    NoSource {
        sphere: Name,
        source: Option<Source>,
        gifts: bool,
    },
    TooFewUses {
        cost: u32,
    },
    NotEnoughUses {
        sphere: Name,
        source: Source,
        needed: u32,
        left: u32,
        returns: Option<Time>,
        could_combine: bool,
    },
    CannotBeSecret,
    TooVague(Name),
    Unblockable(Name),
    /// With a source of the character's own that is high enough, if there is one.
    LevelTooLow {
        action: Name,
        needed: u32,
        held: u32,
        instead: Option<Source>,
    },
    GiftOfGifts,
    GiftForCombine,
    OwnCommand(Kind),
    AttackedThisWeek {
        target: Name,
        sphere: Name,
        until: Time,
    },
    CannotGrow {
        place: Name,
        level: u32,
    },
    TooMuchGrowth {
        sphere: Name,
        room: u32,
    },
    NeedsGrowth {
        sphere: Name,
        banked: u32,
        needed: u32,
    },
    LockedOut {
        sphere: Name,
        until: Time,
    },
    BoughtThisPeriod {
        sphere: Name,
        until: Option<Time>,
    },
    NothingToBrace(Name),
    NotRolled(Name),

    MonthLocked(Date),
    /// With the month that is in play.
    OtherMonth(Date),
    NoInfluence(Name),
    NotEnoughActions {
        place: Name,
        needed: u32,
        left: u32,
        aid: u32,
    },
    NotEnoughAid {
        place: Name,
        left: u32,
    },
    AidAbovePrice {
        price: u32,
    },
    TooManyActions {
        total: u32,
    },
    TooFar {
        most: u32,
        effect: u32,
    },
    OddGift,
    SameCategory,
    WeakAttack,
    CannotTrace {
        named: bool,
    },
    CannotAttack,
    CannotWithdraw,
    NothingToRepeat,
    NothingLeft,

    SystemInUse(System),
    HouseRuleValue(HouseRule),
    ReservedName(Name),
    AlreadyPaused(bool),
    LevelFull {
        place: Name,
        level: u32,
        holders: Vec<Name>,
    },
    CannotSell(Name, Box<Refusal>),
    AlreadyPlayed(Name),
    AlreadyDecided {
        verdict: Verdict,
        by: Option<PersonId>,
    },
    RequestGone,
    WrongAnswer,
    AssistTooLate,
    OfferTooHigh {
        character: Name,
        sphere: Name,
        held: u32,
    },
    LevelChanged {
        held: u32,
    },
    BadStanding,
    NotAnAction(EntryId),
    NoOpenAttack(EntryId),
    NotAnEndeavor,
    WouldBeVoid,
    GrowthGone,
    NothingToLift,
    ManualRefresh,
    BotPlayer,
    NotAnEntry,
    BadDate,
    AmbiguousDate(Date, Date),
    AlreadyUndone {
        by: EntryId,
    },
    CannotUndo,
    UndoTheOriginal(String),
    StoodOn(Vec<(EntryId, String)>),
}

impl Refusal {
    pub fn unknown(noun: Noun, typed: &str, nearest: Option<Name>) -> Self {
        Self::Unknown {
            noun,
            typed: Name::new(&typed.chars().take(MAX_NAME).collect::<String>()),
            nearest,
        }
    }
}
