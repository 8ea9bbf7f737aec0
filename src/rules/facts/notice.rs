//! What players are told. A notice holds only what its reader has earned, as names and numbers rather than ids,
//! and is put into words without the game at hand: what is not in these types cannot reach a player.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use super::{Acted, Defended};
use crate::rules::influence::report::Report;
use crate::rules::influence::view::{Budget, ContactView, OrderView};
use crate::rules::model::{CharacterId, Clue, Name, PersonId, RequestId, System, Time};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    Reply,
    ReplyAndMail,
    Mail,
}

/// How much a person wants by DM. The inbox has everything, whichever they choose.
#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, Serialize, Deserialize)]
pub enum Mail {
    Full,
    /// Only that there is mail.
    Knock,
    Off,
}

#[derive(Clone, Debug)]
pub struct Dispatch {
    pub to: Audience,
    pub notice: Notice,
    pub delivery: Delivery,
}

#[derive(Clone, Debug)]
pub enum Notice {
    Acted(Box<Acted>),
    Lead {
        number: u32,
        clue: Clue,
    },
    UnderAttack {
        sphere: Name,
        due: Time,
        braced: u32,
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
        sphere: Name,
        action: Name,
        uses: u32,
        lapses: Option<Time>,
    },
    Braced {
        sphere: Name,
        uses: u32,
        left: u32,
    },

    Filed {
        order: OrderView,
        added: bool,
        budget: Budget,
        locks: Option<Time>,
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
        month: Date,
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
    },
    /// With no text, the storytellers closed it as routine.
    Narrated {
        subject: Subject,
        details: String,
        text: Option<String>,
    },
    Offered {
        request: RequestId,
        sphere: Name,
        action: Name,
        level: u32,
        /// If not, nobody can Block or Watch it.
        listed: bool,
        details: String,
        system: System,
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
    /// The period's end has been moved.
    Rescheduled {
        system: System,
        month: Date,
        ends: Time,
    },
    Overridden(Override),
    /// Titles of messages that the reader was sent, and that no longer hold.
    TakenBack(Vec<String>),
    PutBack,
    /// Orders that an undo took off the sheet, and those that it put back as they were.
    Reordered {
        gone: Vec<OrderView>,
        back: Vec<OrderView>,
    },
}

/// What a request is about.
#[derive(Clone, Debug)]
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
}

#[derive(Clone, Debug)]
pub struct Alteration {
    pub heading: Name,
    pub from: Option<String>,
    pub to: Option<String>,
}

/// What a storyteller did to a character's own affairs.
#[derive(Clone, Debug)]
pub enum Override {
    Placed {
        what: Name,
        until: Time,
    },
    Ordered(OrderView),
    Struck(OrderView),
    Ended {
        what: Name,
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
