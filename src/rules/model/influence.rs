//! What an Influence chronicle remembers.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{ActionId, CharacterId, CityId, OrderKind, Place, Quarry, SphereId, Time};
use crate::rules::model::{MoveResult, Outcome};

/// I5: one line of a character's order sheet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Order {
    pub character: CharacterId,
    pub period: u32,
    /// Counts the character's own orders of the month.
    pub number: u32,
    /// With `city`, the Influence that acts.
    pub sphere: SphereId,
    pub city: CityId,
    /// I6: the city where it takes effect.
    pub venue: CityId,
    pub aim: OrderAim,
    /// The least Influence that could file it, as the list then stood.
    pub needs: u32,
    pub effect: u32,
    /// D2: read it with `cover`, since an endeavor's is its Conceal and a part of its effect.
    #[serde(default)]
    pub stealth: u32,
    pub price: u32,
    /// The part of the price that aid paid.
    pub aid: u32,
    pub filed: Date,
    pub state: OrderState,
    /// Whether each close files it again.
    #[serde(default)]
    pub standing: bool,
    /// The player's note, which only storytellers read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// What an order does, and to what.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum OrderAim {
    Act {
        action: ActionId,
        boost: u32,
        conceal: u32,
        details: String,
    },
    Block(ActionId),
    Guard(CharacterId),
    Watch(Quarry),
    Follow(u32),
    Trace(u32),
    Attack(u32),
    Conceal,
    Grow,
    Gift(CharacterId),
    /// Actions moved to this category.
    Assist(SphereId),
}

/// Where an order stands before the close.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum OrderState {
    Sealed,
    Withdrawn,
    /// Its actions have become someone's aid.
    Given,
    /// Placed by a storyteller, at no price.
    Granted,
    /// By a storyteller's word, ahead of the close or after it.
    Succeeded,
    /// The same, and a Trace or an Attack that failed.
    Blocked,
    /// C4: an endeavor that its close found a success, and that is now void.
    SentBack,
}

impl OrderAim {
    pub fn kind(&self) -> OrderKind {
        match self {
            Self::Act { .. } => OrderKind::Endeavor,
            Self::Block(_) => OrderKind::Block,
            Self::Guard(_) => OrderKind::Guard,
            Self::Watch(_) => OrderKind::Watch,
            Self::Follow(_) => OrderKind::Follow,
            Self::Trace(_) => OrderKind::Trace,
            Self::Attack(_) => OrderKind::Attack,
            Self::Conceal => OrderKind::Conceal,
            Self::Grow => OrderKind::Grow,
            Self::Gift(_) => OrderKind::Combine,
            Self::Assist(_) => OrderKind::Assist,
        }
    }

    /// The list endeavor that it names.
    pub fn action(&self) -> Option<ActionId> {
        match self {
            Self::Act { action, .. }
            | Self::Block(action)
            | Self::Watch(Quarry::Endeavor(action)) => Some(*action),
            _ => None,
        }
    }

    /// The character that it names.
    pub fn character(&self) -> Option<CharacterId> {
        match self {
            Self::Guard(character) | Self::Gift(character) => Some(*character),
            _ => None,
        }
    }

    /// The number of the contact that it pursues.
    pub fn contact(&self) -> Option<u32> {
        match self {
            Self::Trace(contact) | Self::Attack(contact) | Self::Follow(contact) => Some(*contact),
            _ => None,
        }
    }
}

impl Order {
    /// The Influence that acts.
    pub fn place(&self) -> Place {
        Place {
            sphere: self.sphere,
            city: self.city,
        }
    }

    /// I5: whether both are from one Influence, take effect in one city and have one aim.
    pub fn has_subject_of(&self, other: &Self) -> bool {
        self.place() == other.place() && self.venue == other.venue && self.aim == other.aim
    }

    /// Whether it worked, where a storyteller's word stands in for the close's.
    pub fn ruled(&self) -> Option<bool> {
        match self.state {
            OrderState::Succeeded | OrderState::SentBack => Some(true),
            OrderState::Blocked => Some(false),
            OrderState::Sealed
            | OrderState::Withdrawn
            | OrderState::Given
            | OrderState::Granted => None,
        }
    }

    /// What it is called when it works, or does not.
    pub fn result_if(&self, worked: bool) -> MoveResult {
        MoveResult::Decided(match self.aim {
            _ if worked => Outcome::Success,
            OrderAim::Act { .. } => Outcome::Blocked,
            _ => Outcome::Failure,
        })
    }

    /// I12, D2: what a lookout must exceed to notice it.
    pub fn cover(&self) -> u32 {
        match self.aim {
            OrderAim::Act { conceal, .. } => conceal,
            _ => self.stealth,
        }
    }

    /// What it takes from the Influence's own actions.
    pub fn own(&self) -> u32 {
        self.price - self.aid
    }
}

/// I7: actions that another Influence lent, already halved.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Aid {
    pub character: CharacterId,
    pub id: u32,
    pub period: u32,
    pub sphere: SphereId,
    pub city: CityId,
    pub actions: u32,
}

impl Aid {
    /// The Influence that can spend it.
    pub fn place(&self) -> Place {
        Place {
            sphere: self.sphere,
            city: self.city,
        }
    }
}

/// I4: what an Influence brings into a cycle from the one before.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Leftover {
    pub period: u32,
    pub character: CharacterId,
    pub sphere: SphereId,
    pub city: CityId,
    /// Under `unused: kept`, the actions that it did not spend.
    pub actions: u32,
    /// Under `budget: monthly`, those that it has spent this month.
    #[serde(default)]
    pub spent: u32,
}

impl Leftover {
    /// The Influence that can spend them.
    pub fn place(&self) -> Place {
        Place {
            sphere: self.sphere,
            city: self.city,
        }
    }
}

/// I5: a level that was bought after the lock, and so counts from the next month.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LateLevel {
    pub character: CharacterId,
    pub id: u32,
    pub period: u32,
    pub sphere: SphereId,
    pub city: CityId,
    /// The lock that it came after. If the month is given a later end, it was in time after all.
    pub locked: Time,
}

/// An Influence that lost a level, or qualified for one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movement {
    pub character: CharacterId,
    pub place: Place,
    pub from: u32,
    pub to: u32,
    pub losses: u32,
    /// Before any price was paid.
    pub banked: u32,
    pub fate: Fate,
}

/// Why an Influence ended where it did.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Fate {
    Lost,
    /// Paid for a level, whatever it also lost.
    Grew,
    /// I2: the Traits allow no more levels.
    Capped,
    /// I3: the next level is full.
    NoSeat,
    /// Equal banks competed for the last seats.
    Tied,
}
