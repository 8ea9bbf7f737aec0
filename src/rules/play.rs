//! What a character can do.

use serde::{Deserialize, Serialize};

use super::allies::plan::{Move, Verb};
use super::influence::filing::Filing;
use super::model::{
    CharacterId, Level, Need, Place, RequestId, Route, Sheet, Source, SphereId, System, Uses,
};
use crate::rules::influence::filing::OrderVerb;

/// What a character does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(PlayKind), derive(strum::EnumIter, PartialOrd, Ord))
)]
pub enum Play {
    Move(Move),
    Brace {
        sphere: SphereId,
        uses: Uses,
        /// Standard, if none is given.
        #[serde(default)]
        source: Option<Source>,
    },
    /// A33: passes a lead on.
    Share {
        lead: u32,
        to: CharacterId,
    },
    BuyAllies {
        sphere: SphereId,
    },
    Order(Filing),
    /// D8: passes a contact on.
    ShareContact {
        contact: u32,
        to: CharacterId,
    },
    Withdraw {
        order: u32,
    },
    /// Whether each close files this order again.
    Keep {
        order: u32,
        standing: bool,
    },
    RepeatOrders,
    /// Puts whatever actions are left, in every Influence, into Grow.
    GrowTheRest,
    BuyInfluence {
        place: Place,
    },
    /// Asks the storytellers what something that is not on the list would take.
    OffList {
        system: System,
        sphere: SphereId,
        details: String,
        #[serde(default)]
        route: Route,
    },
    DropOffer(RequestId),
    ChangeSheet {
        sheet: Sheet,
        why: String,
    },
    /// For a button that would mean something else later.
    While(Condition, Box<Play>),
    /// The same play, with a note that only storytellers ever read.
    Noted(String, Box<Play>),
}

/// What must still be so when a button is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// The month of this number is still the one in play.
    Month(u32),
    /// This order is still sealed. The play is filed in its place.
    Replacing(SealedOrder),
    /// This offer is still open and, if the button quoted a level, still of that level. The play
    /// takes it up.
    Offered {
        offer: RequestId,
        quoted: Option<Level>,
    },
}

/// One of a character's own orders, by the month's number and its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SealedOrder {
    pub month: u32,
    pub number: u32,
}

impl Play {
    /// The same play, refused once the condition no longer holds.
    pub fn only_while(self, condition: Condition) -> Self {
        Self::While(condition, Box::new(self))
    }

    /// The endeavor that it files, if it files one and does not say where that takes effect.
    pub fn unplaced_endeavor(&mut self) -> Option<&mut Filing> {
        match self {
            Self::Order(filing)
                if filing.venue.is_none() && matches!(filing.verb, OrderVerb::Act { .. }) =>
            {
                Some(filing)
            }
            Self::While(_, play) | Self::Noted(_, play) => play.unplaced_endeavor(),
            _ => None,
        }
    }

    /// The system that it is an action of. `None` is paperwork, which both systems have.
    pub fn system(&self) -> Option<System> {
        match self {
            Self::Move(_) | Self::Brace { .. } | Self::Share { .. } | Self::BuyAllies { .. } => {
                Some(System::Allies)
            }
            Self::Order(_)
            | Self::ShareContact { .. }
            | Self::Withdraw { .. }
            | Self::Keep { .. }
            | Self::RepeatOrders
            | Self::GrowTheRest
            | Self::BuyInfluence { .. } => Some(System::Influence),
            Self::OffList { system, .. } => Some(*system),
            Self::DropOffer(_) | Self::ChangeSheet { .. } => None,
            Self::While(_, play) | Self::Noted(_, play) => play.system(),
        }
    }

    /// The lead or contact that it names, which may be too old to be in memory.
    pub fn needs(&self, actor: CharacterId) -> Option<Need> {
        match self {
            Self::Move(Move {
                verb: Verb::Trace { lead },
                ..
            })
            | Self::Share { lead, .. } => Some(Need::Lead(actor, *lead)),
            Self::ShareContact { contact, .. } => Some(Need::Contact(actor, *contact)),
            Self::Order(filing) => Some(Need::Contact(actor, filing.verb.contact()?)),
            Self::While(_, play) | Self::Noted(_, play) => play.needs(actor),
            Self::Move(_)
            | Self::Brace { .. }
            | Self::BuyAllies { .. }
            | Self::Withdraw { .. }
            | Self::Keep { .. }
            | Self::RepeatOrders
            | Self::GrowTheRest
            | Self::BuyInfluence { .. }
            | Self::OffList { .. }
            | Self::DropOffer(_)
            | Self::ChangeSheet { .. } => None,
        }
    }
}
