//! Why a command was not done.

use jiff::civil::Date;

use super::{Headline, SettingRefusal};
use crate::rules::model::{
    ActName, EntryId, FieldName, MAX_NAME, MoveKind, Name, OrderKind, OutOfBounds, PeriodName,
    PersonId, Source, System, Time, Unit, Verdict,
};
use crate::rules::rulebook::HouseRule;

/// What was asked for, or why not.
pub type Refused<T = ()> = Result<T, Refusal>;

/// Refuses unless the condition holds.
pub fn ensure(holds: bool, otherwise: Refusal) -> Refused {
    if holds { Ok(()) } else { Err(otherwise) }
}

/// What a typed name was meant to be.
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

/// What people know by a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Numbered {
    Lead,
    Contact,
    Order,
    Entry,
    RunningEffect,
}

/// An option that a command needs only sometimes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Needed {
    Action,
    Actions,
    Level,
    Strength,
    Target,
}

/// What a chronicle may hold only so many of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Counted {
    Characters,
    ImportedNumbers,
    SheetNumbers,
    ListActions,
    Categories,
    Cities,
    OpenRequests,
    BacklogKib,
    RumourMib,
}

/// What a number was given for.
#[derive(Clone, Debug, PartialEq)]
pub enum Bounded {
    Field(FieldName),
    Unit(Unit),
}

/// G1: a refusal costs nothing, and turns only on what its reader already knows.
#[derive(Clone, Debug, PartialEq, strum::EnumDiscriminants)]
#[strum_discriminants(name(RefusalKind), derive(strum::EnumIter, PartialOrd, Ord))]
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
    /// An id that names nothing which its caller may know of, whether or not it ever did.
    Gone,
    NoSuch {
        noun: Numbered,
        number: u32,
    },
    /// Typed text with no number in it, where one was wanted.
    NotANumber(Numbered),
    Missing(Needed),
    Blank,
    TooLong {
        most: usize,
    },
    TooMany {
        of: Counted,
        most: usize,
    },
    OutOfRange {
        field: Bounded,
        least: i64,
        most: i64,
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
    NotYoursToSet(FieldName),
    SaidTwice(FieldName),
    /// Part of a form.
    /// All that is wrong with one form.
    Several(Vec<Refusal>),
    Unreadable {
        typed: Name,
        /// What it was taken for.
        noun: Noun,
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
    TooVague(ActName),
    Unblockable(ActName),
    /// With a source of the character's own that is high enough, if there is one.
    LevelTooLow {
        action: ActName,
        needed: u32,
        held: u32,
        instead: Option<Source>,
    },
    GiftOfGifts,
    GiftForCombine,
    OwnCommand(MoveKind),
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
        /// The level to be bought.
        level: u32,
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
    /// A33: with whom the first Trace found.
    AlreadyTraced(Vec<Name>),
    AlreadyShared(Name),
    NotRolled(ActName),

    MonthLocked(PeriodName),
    /// With the month that is in play.
    OtherMonth(PeriodName),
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
    /// The chronicle's book has no such order.
    OtherBook(Foreign),
    /// D4, D8: a Follow or a share of a contact that has no name.
    NotTraced,
    /// D4: so a storyteller cannot simply place one.
    FollowNeedsContact,
    /// D8: a contact that was passed on this month.
    TraceNextMonth,
    /// D8: a contact cannot be passed to whoever it is with.
    TheirOwnContact,
    CannotWithdraw,
    NothingToRepeat,
    NothingLeft,

    SystemInUse(System),
    HouseRuleValue(HouseRule),
    Setting(SettingRefusal),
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
    NothingToGiveBack,
    NoRollToRepeat,
    /// An order, such as a Block, that neither succeeds nor fails.
    NoResultToChange,
    /// The entry holds more than one order.
    SeveralOrders(EntryId),
    TooOldToMend,
    /// I5: the month's close was undone.
    InRecess,
    ManualRefresh,
    BotPlayer,
    NotAnEntry,
    BadDate,
    /// The date falls on another weekday than the one that was typed with it.
    WrongWeekday(Date),
    AmbiguousDate(Date, Date),
    AlreadyUndone {
        by: EntryId,
    },
    CannotUndo,
    UndoTheOriginal(Box<Headline>),
    StoodOn(Vec<(EntryId, Headline)>),
    Story(super::StoryRefusal),
}

/// What one Influence book has, and the other lacks.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Foreign {
    Follow,
    Share,
    Stealth(OrderKind),
    WatchOn(OrderKind),
    GuardOverAnother,
}

impl Refusal {
    /// Refuses with every fault, if there is any.
    pub fn all(faults: impl IntoIterator<Item = Self>) -> Refused {
        let mut faults = Vec::from_iter(faults.into_iter().flat_map(Self::into_faults));
        match faults.len() {
            0 => Ok(()),
            1 => Err(faults.remove(0)),
            _ => Err(Self::Several(faults)),
        }
    }

    pub fn into_faults(self) -> Vec<Self> {
        match self {
            Self::Several(faults) => faults,
            fault => vec![fault],
        }
    }

    /// A name that was not found. Only so much of it is repeated back.
    pub fn unknown(noun: Noun, typed: &str, nearest: Option<Name>) -> Self {
        Self::Unknown {
            noun,
            typed: Name::new(&typed.chars().take(MAX_NAME).collect::<String>()),
            nearest,
        }
    }
}

impl From<SettingRefusal> for Refusal {
    fn from(why: SettingRefusal) -> Self {
        Self::Setting(why)
    }
}

impl From<OutOfBounds> for Refusal {
    fn from(OutOfBounds { unit, least, most }: OutOfBounds) -> Self {
        Self::OutOfRange {
            field: Bounded::Unit(unit),
            least,
            most,
        }
    }
}

impl Refusal {
    /// G11: whether an approval was refused only by a limit, which a storyteller may break.
    pub fn is_of_a_limit(&self) -> bool {
        match self {
            Self::CannotSell(_, why) => matches!(**why, Self::OverCap { .. }),
            Self::LevelFull { .. } => true,
            _ => *self == SettingRefusal::BreaksLimit.into(),
        }
    }
}
