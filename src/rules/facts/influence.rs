//! An Influence player's own budgets, orders, contacts and reports, as they know them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::rules::facts::{CorrectionNotice, Notice, Subject};
use crate::rules::model::{
    CityId, Glimpse, Meeting, Name, Named, Order, OrderState, PeriodName, Quarry, Time,
};
use crate::rules::rulebook::Book;

/// I4: what one Influence has to spend this month.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    pub place: Name,
    pub level: u32,
    /// The month's actions, spent or not.
    pub actions: u32,
    /// How many of those were kept from the last cycle. `None` where unspent actions are lost.
    #[serde(default)]
    pub kept: Option<u32>,
    /// How many were spent in its earlier cycles. `None` where each cycle has a budget of its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub earlier: Option<u32>,
    pub left: u32,
    pub aid_left: u32,
    pub banked: u32,
    /// I16: what the next level costs, where there is one.
    pub next_costs: Option<u32>,
}

/// An order, as its owner knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct OrderView {
    pub number: u32,
    pub sphere: Name,
    /// Only where it is not the home city.
    pub city: Option<Name>,
    pub aim: AimView,
    /// Only where it is not the Influence's own city.
    pub venue: Option<Name>,
    pub effect: u32,
    #[serde(default)]
    pub stealth: u32,
    pub price: u32,
    pub aid: u32,
    pub state: OrderState,
    /// Whether each close files it again.
    #[serde(default)]
    pub standing: bool,
    /// Whose words it is told in.
    #[serde(default)]
    pub book: Book,
}

/// An `OrderAim`, with names for its ids.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum AimView {
    Act {
        action: Name,
        boost: u32,
        conceal: u32,
        details: String,
    },
    Block(Name),
    /// `None` is your own Influence.
    Guard(Option<Name>),
    Watch(Quarry<Name>),
    Follow {
        contact: u32,
        name: Option<Name>,
    },
    Trace(u32),
    Attack {
        contact: u32,
        name: Option<Name>,
    },
    Conceal,
    Grow,
    Gift(Name),
    Assist(Name),
}

/// A contact, as its holder knows it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ContactView {
    pub number: u32,
    pub place: Name,
    pub name: Option<Name>,
    pub meeting: Meeting,
    pub action: Option<Name>,
    pub month: PeriodName,
    pub attackable: bool,
    /// I6: the price of each point of an order on it. `None` if the Influence that met it is gone.
    pub rate: Option<u32>,
    #[serde(default)]
    pub book: Book,
    /// D8: who passed it on, and whether that was in the month in play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub giver: Option<Name>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_too_new: bool,
}

impl ContactView {
    /// D4, D8: whether it can be Followed, and passed on.
    pub fn is_followable(&self) -> bool {
        self.book == Book::DarkEpics && self.name.is_some()
    }
}

/// I17: one character's account of a close. It says what worked, and never by how much.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Report {
    /// 0 in a report that was stored without it.
    #[serde(default)]
    pub period: u32,
    pub month: PeriodName,
    pub orders: Vec<(OrderView, OrderFinding)>,
    pub contacts: Vec<ContactView>,
    pub levels: Vec<LevelChange>,
    pub next: PeriodName,
    pub locks: Option<Time>,
    pub budgets: Vec<Budget>,
    /// The standing orders that were filed again, and those that could not be.
    #[serde(default)]
    pub refiled: Vec<OrderView>,
    #[serde(default)]
    pub dropped: Vec<OrderView>,
    /// What the character asked for off the list, and was never given a level or never confirmed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unanswered: Vec<Subject>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unconfirmed: Vec<Subject>,
    /// C3: it takes the place of one that its reader has read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_corrected: bool,
}

/// What its owner learns of one order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OrderFinding {
    Stood,
    Success,
    Blocked,
    Failure,
    Named(Name),
    /// D5: the same, with whether their level is higher than the reader's.
    Measured(Name, bool),
    /// D4: the orders that a Follow saw.
    Followed(Vec<Glimpse<Name>>),
    /// The day of each attempt that a Watch noticed.
    Seen(Vec<Date>),
    /// I13: more attempts than it gives contacts for, with how many there were each day.
    Crowd(Vec<(Date, u32)>),
    Void,
    /// A storyteller has since ruled otherwise. This is worked out as the report is read.
    Changed,
}

impl OrderFinding {
    /// What a Trace that succeeded found.
    pub fn traced(name: Name, is_higher: Option<bool>) -> Self {
        match is_higher {
            Some(is_higher) => Self::Measured(name, is_higher),
            None => Self::Named(name),
        }
    }

    pub fn name(&self) -> Option<&Name> {
        match self {
            Self::Named(name) | Self::Measured(name, _) => Some(name),
            _ => None,
        }
    }

    pub fn is_success(&self) -> bool {
        *self == Self::Success || self.name().is_some()
    }
}

/// What a close did to one Influence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LevelChange {
    pub place: Name,
    pub from: u32,
    pub to: u32,
    pub attacked: bool,
    pub rise: Rise,
}

/// Whether an Influence rose, and why not if it qualified.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Rise {
    None,
    Grew,
    Capped,
    /// A full level and a tie for its last seats read alike.
    NoRoom,
    /// D6: an Attack got through, and emptied its Growth.
    Emptied,
    /// A storyteller has since ruled otherwise on an Attack. This is worked out as the report is read.
    Changed,
}

/// I6: a city other than the Influence's own, and the price of each point of effect there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Away {
    pub venue: Named<CityId>,
    pub rate: u32,
}

impl Report {
    /// How many attempts its reader's Watches noticed.
    pub fn attempts_noticed(&self) -> u32 {
        let noticed = self.orders.iter().map(|(_, finding)| match finding {
            OrderFinding::Seen(days) => days.len() as u32,
            OrderFinding::Crowd(days) => days.iter().map(|(_, attempts)| attempts).sum(),
            _ => 0,
        });
        noticed.sum()
    }

    /// C6: takes out what it says of a loss or a contact that a later notice to its reader has changed.
    pub fn correct_by(&mut self, later: &Notice) {
        if let Notice::Mended(CorrectionNotice::ContactWithdrawn { number }) = later {
            self.contacts.retain(|contact| contact.number != *number);
        }
        if let Notice::Mended(CorrectionNotice::Attack { period, place, .. }) = later
            && *period == self.period
        {
            for change in &mut self.levels {
                if change.attacked && change.place == *place {
                    change.to = change.from;
                    change.rise = Rise::Changed;
                }
            }
        }
    }

    pub fn tells_of_a_loss(&self) -> bool {
        self.levels.iter().any(|change| change.attacked)
    }

    /// C6: takes out what it says of an order that has since been given another result.
    pub fn correct(&mut self, today: &Order) {
        for (order, finding) in &mut self.orders {
            let worked = finding.is_success();
            let differs = today.state == OrderState::SentBack || today.ruled() == Some(!worked);
            if order.number == today.number && differs {
                *finding = OrderFinding::Changed;
            }
        }
    }
}
