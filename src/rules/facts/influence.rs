//! An Influence player's own budgets, orders, contacts and reports, as they know them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use crate::rules::facts::{CorrectionNotice, Notice, Subject};
use crate::rules::model::{CityId, Meeting, Name, Named, Order, OrderState, PeriodName, Time};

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
    pub price: u32,
    pub aid: u32,
    pub state: OrderState,
    /// Whether each close files it again.
    #[serde(default)]
    pub standing: bool,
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
    Watch(Name),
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
    /// The day of each attempt that a Watch noticed.
    Seen(Vec<Date>),
    /// I13: more attempts than it gives contacts for, with how many there were each day.
    Crowd(Vec<(Date, u32)>),
    Void,
    /// A storyteller has since ruled otherwise. This is worked out as the report is read.
    Changed,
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
            let worked = matches!(finding, OrderFinding::Success | OrderFinding::Named(_));
            let differs = today.state == OrderState::SentBack || today.ruled() == Some(!worked);
            if order.number == today.number && differs {
                *finding = OrderFinding::Changed;
            }
        }
    }
}
