//! What players are told. A notice holds only what its reader has earned, under the names that
//! they knew, and is put into words without the game at hand: what is not in these types cannot
//! reach a player. Inboxes store notices, so a variant or field is never renamed.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{
    Acted, Away, Budget, Bulletin, ContactView, Defended, EffectName, OrderView, Readiness, Report,
    Said, SentPassage,
};
use crate::rules::model::{
    Act, ActName, ActionId, CharacterId, CityId, Clue, FieldName, Name, Named, PeriodName,
    PersonId, RequestId, Source, SphereId, System, Time,
};
use crate::rules::rulebook::Book;

/// Whom a notice is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Audience {
    Character(CharacterId),
    /// Someone who has no character, or no longer has this one.
    Person(PersonId),
}

impl From<CharacterId> for Audience {
    fn from(character: CharacterId) -> Self {
        Self::Character(character)
    }
}

impl From<PersonId> for Audience {
    fn from(person: PersonId) -> Self {
        Self::Person(person)
    }
}

/// How a notice reaches its reader.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// As the answer to their own command.
    Reply,
    /// The same, and kept in their inbox.
    ReplyAndMail,
    /// To their inbox, and by DM.
    Mail,
    /// To their inbox, as a record of what they hear some other way.
    Inbox,
}

impl Delivery {
    pub fn is_reply(self) -> bool {
        matches!(self, Self::Reply | Self::ReplyAndMail)
    }
}

/// Why a notice no longer holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
pub enum Lapse {
    Undone,
    /// Its move has another result, or its report has been replaced.
    Changed,
}

/// How much a person wants by DM. The inbox has everything, whichever they choose.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mail {
    Full,
    /// Only that there is mail.
    Knock,
    Off,
}

/// A notice on its way to someone.
#[derive(Clone, Debug, PartialEq)]
pub struct Dispatch {
    pub to: Audience,
    pub notice: Notice,
    pub delivery: Delivery,
}

/// One thing that a player is told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Notice {
    Acted(Box<Acted>),
    Lead {
        number: u32,
        clue: Clue,
    },
    UnderAttack {
        sphere: Named<SphereId>,
        due: Time,
        braced: u32,
        readiness: Readiness,
    },
    AttackEnded {
        sphere: Name,
        target: Name,
        won: bool,
        overruled: bool,
    },
    Defended(Box<Defended>),
    Gifted {
        donor: Name,
        sphere: Named<SphereId>,
        action: ActName,
        uses: u32,
        lapses: Option<Time>,
        /// What `action` names, for a button.
        act: Act,
    },
    Braced {
        sphere: Name,
        uses: u32,
        source: Source,
        left: u32,
    },
    /// The reader has passed one of their leads on.
    Shared {
        lead: u32,
        to: Name,
    },
    /// D8: the same, of a contact.
    SharedContact {
        contact: u32,
        to: Name,
    },
    /// I5: a purchase that was approved after the lock.
    BoughtLate {
        place: Name,
        level: u32,
    },

    Filed {
        order: OrderView,
        added: bool,
        budget: Budget,
        locks: Option<Time>,
        /// The cycle, if it is shut to players and a storyteller filed this.
        #[serde(default)]
        locked: Option<PeriodName>,
    },
    Withdrawn {
        order: OrderView,
        budget: Budget,
    },
    /// Several orders at once, and those of last month that could not be filed again.
    FiledMany {
        orders: Vec<OrderView>,
        skipped: Vec<OrderView>,
        budgets: Vec<Budget>,
    },
    Aided {
        donor: Option<Name>,
        place: Name,
        aid: u32,
        usable: bool,
    },
    Reminder {
        month: PeriodName,
        locks: Time,
        budgets: Vec<Budget>,
    },
    Report(Box<Report>),
    ResolvedEarly {
        order: OrderView,
        succeeded: bool,
    },
    Contact(ContactView),

    Asked(Subject),
    Approved(Subject),
    Declined {
        subject: Subject,
        reason: String,
        /// A sheet comes back, to be mended and sent again.
        #[serde(default)]
        sheet: Option<Box<AskedSheet>>,
    },
    RequestWithdrawn(Subject),
    /// An order that is now kept from month to month, or no longer is.
    Kept(OrderView),
    Uses(UsesTurn),
    /// An outcome, a rumour or other words of a storyteller's.
    Narrated(SentPassage),
    /// Several of those at once, as at a release.
    Tidings(Vec<SentPassage>),
    Said(Said),
    Offered {
        request: RequestId,
        sphere: Named<SphereId>,
        action: Named<ActionId>,
        /// The city whose Influence takes it up.
        city: CityId,
        away: Option<Away>,
        level: u32,
        /// If not, nobody can Block or Watch it.
        listed: bool,
        details: String,
        system: System,
        #[serde(default)]
        book: Book,
    },
    OfferDropped,

    Welcome(Name),
    Parted(Name),
    Retired(Name),
    Switched(Name),
    Erased,
    SheetChanged {
        alterations: Vec<Alteration>,
        by_undo: bool,
    },
    /// With those of the reader's own sealed orders that it would make void.
    Bulletin {
        bulletin: Bulletin,
        unfit: Vec<OrderView>,
    },
    Overridden(Override),
    Mended(super::CorrectionNotice),
    Team(super::QueueNotice),
    /// What the reader was told, and no longer holds.
    TakenBack(Vec<Notice>),
    PutBack,
    /// Orders that an undo took off the sheet, and those that it put back as they were.
    Reordered {
        gone: Vec<OrderView>,
        back: Vec<OrderView>,
    },
    #[serde(rename = "Format1")]
    Worded(Worded),
}

impl Notice {
    /// Whether it gives one move's result, and so no longer holds once that is changed.
    pub fn states_result(&self) -> bool {
        match self {
            Self::Acted(acted) => acted.outcome.is_some(),
            Self::AttackEnded { .. }
            | Self::Defended(_)
            | Self::ResolvedEarly { .. }
            | Self::Overridden(Override::Reversed { .. })
            | Self::Mended(super::CorrectionNotice::Order { .. }) => true,
            _ => false,
        }
    }

    /// The numbers of the leads or contacts that it gives.
    pub fn trails(&self) -> Vec<u32> {
        self.clone()
            .trails_mut()
            .into_iter()
            .map(|number| *number)
            .collect()
    }

    /// There is no wildcard here: a number that is missed cannot be moved, and the gap that an undo
    /// then leaves shows that something was withdrawn.
    pub fn trails_mut(&mut self) -> Vec<&mut u32> {
        match self {
            Self::Lead { number, .. } => vec![number],
            Self::Defended(defended) => vec![&mut defended.lead],
            Self::Contact(contact) => vec![&mut contact.number],
            Self::Report(report) => report
                .contacts
                .iter_mut()
                .map(|made| &mut made.number)
                .collect(),
            Self::Narrated(telling) => Vec::from_iter(&mut telling.lead),
            Self::Tidings(all) => all
                .iter_mut()
                .flat_map(|telling| &mut telling.lead)
                .collect(),
            Self::Acted(_)
            | Self::UnderAttack { .. }
            | Self::AttackEnded { .. }
            | Self::Gifted { .. }
            | Self::Braced { .. }
            | Self::Shared { .. }
            | Self::SharedContact { .. }
            | Self::BoughtLate { .. }
            | Self::Filed { .. }
            | Self::Withdrawn { .. }
            | Self::FiledMany { .. }
            | Self::Aided { .. }
            | Self::Reminder { .. }
            | Self::ResolvedEarly { .. }
            | Self::Asked(_)
            | Self::Approved(_)
            | Self::Declined { .. }
            | Self::RequestWithdrawn(_)
            | Self::Kept(_)
            | Self::Uses(_)
            | Self::Said(_)
            | Self::Offered { .. }
            | Self::OfferDropped
            | Self::Welcome(_)
            | Self::Parted(_)
            | Self::Retired(_)
            | Self::Switched(_)
            | Self::Erased
            | Self::SheetChanged { .. }
            | Self::Bulletin { .. }
            | Self::Overridden(_)
            | Self::Mended(_)
            | Self::Team(_)
            | Self::TakenBack(_)
            | Self::PutBack
            | Self::Reordered { .. }
            | Self::Worded(_) => Vec::new(),
        }
    }
}

/// A message that was kept as words, with no facts behind them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Worded {
    pub tone: String,
    pub about: String,
    pub title: String,
    pub body: String,
    pub footer: String,
    /// The offer that it made, if any.
    #[serde(skip)]
    pub offer: Option<RequestId>,
    /// That offer as it stands, while it is open. This is worked out as the message is read.
    #[serde(skip)]
    pub open_offer: Option<Box<Notice>>,
}

/// A3: when a character's uses lapse and return, and what they have in each Type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct UsesTurn {
    pub at: Time,
    /// A storyteller has ended the period, so they are back already.
    pub has_happened: bool,
    pub types: Vec<(Name, Vec<super::Purse>)>,
}

/// The numbers that a player asked for, on a new sheet or as a change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AskedSheet {
    pub system: System,
    pub values: Vec<(FieldName, u32)>,
    /// `None` for a new character.
    pub why: Option<String>,
}

/// What a request is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Subject {
    Action {
        sphere: Name,
        action: Name,
    },
    Purchase {
        place: Name,
        level: u32,
    },
    Assist {
        place: Name,
        from: Name,
        actions: u32,
    },
    OffList {
        sphere: Name,
    },
    Claim(Name),
    Creation(Name),
    SheetChange,
    Question,
    Defense(Name),
    Sighting(Name),
}

/// The part of a sheet that changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Altered {
    Name,
    Field(FieldName),
}

/// One change to a sheet. `None` is a blank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Alteration {
    pub what: Altered,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// What a storyteller did to a character's own affairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Override {
    Placed {
        what: EffectName,
        until: Time,
    },
    Ordered(OrderView),
    Struck(OrderView),
    Ended {
        what: EffectName,
    },
    Lifted {
        sphere: Name,
    },
    /// The result of an Attack on them.
    Reversed {
        sphere: Name,
        lost: bool,
        locked_until: Option<Time>,
    },
    Modifier {
        dice: i32,
        sphere: Option<Name>,
    },
}
