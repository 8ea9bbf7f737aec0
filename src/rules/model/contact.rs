//! I13: contacts, and what can be done with them.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{
    ActionId, CharacterId, CityId, Glimpse, Order, OrderAim, PeriodName, Place, Quarry, SphereId,
};
use crate::rules::rulebook::Book;

/// I13: someone whom a character's Influence has met, anonymous until Traced.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Contact {
    pub holder: CharacterId,
    pub number: u32,
    /// With `city`, the Influence that made it and pursues it.
    pub sphere: SphereId,
    pub city: CityId,
    /// Where it was made.
    pub venue: CityId,
    pub other: CharacterId,
    pub other_city: CityId,
    pub meeting: Meeting,
    /// The month in which it was made.
    pub month: PeriodName,
    /// Whether a Trace has put a name to it.
    pub named: bool,
    /// D8: whom its holder has passed it to.
    #[serde(default)]
    pub shared_with: Vec<CharacterId>,
}

impl Contact {
    /// All that makes two contacts the same event.
    pub fn event(&self) -> impl Ord + use<> {
        (
            self.holder,
            self.sphere,
            self.city,
            self.venue,
            self.other,
            self.other_city,
            self.meeting,
        )
    }
}

/// The event that a contact came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Meeting {
    Seen {
        action: ActionId,
        day: Date,
    },
    BlockedYou(ActionId),
    YouBlocked(ActionId),
    GuardedAgainstYou,
    YouGuardedAgainst,
    AttackedYou,
    Granted,
    /// D3: a Watch on a kind of order noticed one.
    Noticed {
        order: Glimpse,
        day: Date,
    },
    /// D8: it gave you a Combine.
    Combined,
    /// D8: another character passed it on, in the cycle of this number.
    Passed {
        by: CharacterId,
        period: u32,
    },
}

impl Meeting {
    /// The endeavor that it was over.
    pub fn action(self) -> Option<ActionId> {
        match self {
            Self::Seen { action, .. } | Self::BlockedYou(action) | Self::YouBlocked(action) => {
                Some(action)
            }
            Self::Noticed { order, .. } => order.named.and_then(Quarry::endeavor),
            _ => None,
        }
    }

    /// Whether it was a Watch that made the contact.
    pub fn is_sighting(self) -> bool {
        matches!(self, Self::Seen { .. } | Self::Noticed { .. })
    }

    /// D8: who passed the contact on.
    pub fn giver(self) -> Option<CharacterId> {
        match self {
            Self::Passed { by, .. } => Some(by),
            _ => None,
        }
    }
}

impl Contact {
    /// I14: a contact can be Traced once.
    pub fn can_be_traced(&self, book: Book) -> bool {
        !self.can_be_attacked(book)
    }

    /// I15: an Attack needs a contact that was Traced, or that Attacked you. D6: only the first will do.
    pub fn can_be_attacked(&self, book: Book) -> bool {
        self.named || (book == Book::Walker && self.meeting == Meeting::AttackedYou)
    }

    /// D8: one that was passed on can be Traced from the next month.
    pub fn is_too_new(&self, in_play: u32) -> bool {
        matches!(self.meeting, Meeting::Passed { period, .. } if period >= in_play)
    }

    /// Whether an order of the same month could have made it. Its holder cannot tell two such apart.
    pub fn came_from(&self, order: &Order) -> bool {
        let is_its_event = match (self.meeting, &order.aim) {
            (Meeting::Seen { action, day }, OrderAim::Act { action: tried, .. }) => {
                (action, day) == (*tried, order.filed)
            }
            (Meeting::YouBlocked(action), OrderAim::Act { action: tried, .. }) => action == *tried,
            (Meeting::BlockedYou(action), OrderAim::Block(blocked)) => action == *blocked,
            (Meeting::AttackedYou, OrderAim::Attack(_)) => true,
            (Meeting::Noticed { order: seen, day }, aim) => {
                (seen.kind, day) == (aim.kind(), order.filed)
                    && self.meeting.action() == aim.action()
            }
            _ => false,
        };
        is_its_event && (self.other, self.other_place()) == (order.character, order.place())
    }

    /// The Influence that made it and pursues it.
    pub fn place(&self) -> Place {
        Place {
            sphere: self.sphere,
            city: self.city,
        }
    }

    /// The Influence that was met.
    pub fn other_place(&self) -> Place {
        Place {
            sphere: self.sphere,
            city: self.other_city,
        }
    }
}
