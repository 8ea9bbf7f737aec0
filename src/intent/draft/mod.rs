//! A move that is made by tapping. A draft grows one answer at a time into the command that the
//! slash form would build.

mod next;
mod order;
mod play;
mod questions;
mod steps;
#[cfg(test)]
mod tests;

pub use questions::{Pick, Questioner};
use serde::{Deserialize, Serialize};

use super::{Intent, Own};
use crate::rules::model::{
    Act, Actions, CharacterId, CityId, Level, OrderKind, RequestId, Source, SphereId, Uses,
};
use crate::rules::play::SealedOrder;

/// What has been chosen so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    #[serde(skip_serializing_if = "is_blank")]
    pub sphere: Option<SphereId>,
    /// The home city, if none is given.
    #[serde(skip_serializing_if = "is_blank")]
    pub city: Option<CityId>,
    #[serde(skip_serializing_if = "is_blank")]
    pub tap: Option<Tap>,
    /// In Influence, always an action of the list.
    #[serde(skip_serializing_if = "is_blank")]
    pub action: Option<Act>,
    /// D3: what a Watch looks for, in place of an action.
    #[serde(skip_serializing_if = "is_blank")]
    pub kind: Option<OrderKind>,
    #[serde(skip_serializing_if = "is_blank")]
    pub target: Option<CharacterId>,
    /// Where an Assist moves its actions.
    #[serde(skip_serializing_if = "is_blank")]
    pub category: Option<SphereId>,
    /// What a Check Type checks.
    #[serde(skip_serializing_if = "is_blank")]
    pub level: Option<Level>,
    /// A lead or a contact.
    #[serde(skip_serializing_if = "is_blank")]
    pub number: Option<u32>,
    /// The amount, in Allies.
    #[serde(skip_serializing_if = "is_blank")]
    pub uses: Option<Uses>,
    /// The amount, in Influence.
    #[serde(skip_serializing_if = "is_blank")]
    pub actions: Option<Actions>,
    #[serde(skip_serializing_if = "is_blank")]
    pub details: Option<String>,
    #[serde(skip_serializing_if = "is_blank")]
    pub padding: Uses,
    #[serde(skip_serializing_if = "is_blank")]
    pub boost: Actions,
    /// An endeavor's Conceal, or any order's Stealth.
    #[serde(skip_serializing_if = "is_blank")]
    pub stealth: Actions,
    #[serde(skip_serializing_if = "is_blank")]
    pub aid: Actions,
    #[serde(skip_serializing_if = "is_blank")]
    pub secret: bool,
    #[serde(skip_serializing_if = "is_blank")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "is_blank")]
    pub venue: Option<CityId>,
    /// The offer that it takes up.
    #[serde(skip_serializing_if = "is_blank")]
    pub offer: Option<RequestId>,
    /// The order that it is filed in place of.
    #[serde(skip_serializing_if = "is_blank")]
    pub replaces: Option<SealedOrder>,

    /// Something that the player has asked to change.
    #[serde(skip_serializing_if = "is_blank")]
    pub asking: Option<Ask>,
    /// Which group of its question's answers is shown.
    #[serde(skip_serializing_if = "is_blank")]
    pub group: usize,
}

/// Every menu entry stores a draft, and most of a draft is blank.
fn is_blank<T: Default + PartialEq>(part: &T) -> bool {
    *part == T::default()
}

/// The moves that can be made by tapping, in either system.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tap {
    /// In Influence, Act.
    Use,
    OffList,
    Block,
    Attack,
    Defend,
    Guard,
    Brace,
    Grow,
    Buy,
    Combine,
    CheckHold,
    CheckType,
    Follow,
    Watch,
    ReadBlock,
    Trace,
    Conceal,
    Assist,
    Share,
}

/// A question about a draft.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    Place,
    Move,
    Action,
    Target,
    Category,
    Level,
    /// Which lead, or which contact.
    Number,
    /// How many uses, or how many actions.
    Amount,
    /// Padding, or Boost.
    Extra,
    Stealth,
    Aid,
    Source,
    Venue,
}

impl Draft {
    /// A move of which nothing else is chosen yet.
    pub fn of(tap: Tap) -> Self {
        Self {
            tap: Some(tap),
            ..Self::default()
        }
    }

    /// A move on one lead or contact, which brings its own sphere.
    pub fn pursuing(tap: Tap, number: u32) -> Self {
        Self {
            number: Some(number),
            ..Self::of(tap)
        }
    }

    /// What a button does that shows this draft's next screen.
    pub fn open(self, character: CharacterId) -> Intent {
        Own::Tap(Box::new(self)).of(character)
    }
}
