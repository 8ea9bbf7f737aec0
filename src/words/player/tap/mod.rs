//! Making a move by tapping. A draft grows one answer at a time into the command that the slash form would build.

mod options;
mod screen;

pub use screen::{places, screen};
use serde::{Deserialize, Serialize};

use crate::intent::{Intent, Own};
use crate::rules::allies::plan;
use crate::rules::allies::plan::{Effort, Move};
use crate::rules::allies::uses::Source;
use crate::rules::command::{Condition, Play};
use crate::rules::influence::filing;
use crate::rules::influence::filing::Filing;
use crate::rules::model::{CharacterId, RequestId, System};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    #[serde(skip_serializing_if = "is_blank")]
    pub sphere: Option<String>,
    #[serde(skip_serializing_if = "is_blank")]
    pub city: Option<String>,
    #[serde(skip_serializing_if = "is_blank")]
    pub tap: Option<Tap>,
    #[serde(skip_serializing_if = "is_blank")]
    pub action: Option<String>,
    /// A character or, for an assist, a category.
    #[serde(skip_serializing_if = "is_blank")]
    pub target: Option<String>,
    /// A lead, a contact, or the level to check.
    #[serde(skip_serializing_if = "is_blank")]
    pub number: Option<u32>,
    #[serde(skip_serializing_if = "is_blank")]
    pub amount: Option<u32>,
    #[serde(skip_serializing_if = "is_blank")]
    pub details: Option<String>,
    /// Padding, or Boost.
    #[serde(skip_serializing_if = "is_blank")]
    pub extra: u32,
    #[serde(skip_serializing_if = "is_blank")]
    pub conceal: u32,
    #[serde(skip_serializing_if = "is_blank")]
    pub aid: u32,
    #[serde(skip_serializing_if = "is_blank")]
    pub secret: bool,
    #[serde(skip_serializing_if = "is_blank")]
    pub source: Option<Source>,
    #[serde(skip_serializing_if = "is_blank")]
    pub venue: Option<String>,
    /// The offer that it takes up.
    #[serde(skip_serializing_if = "is_blank")]
    pub offer: Option<RequestId>,
    /// Something that the player has asked to change.
    #[serde(skip_serializing_if = "is_blank")]
    pub asking: Option<Ask>,
    #[serde(skip_serializing_if = "is_blank")]
    pub page: usize,
}

/// Every menu entry stores a draft, and most of a draft is blank.
fn is_blank<T: Default + PartialEq>(part: &T) -> bool {
    *part == T::default()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Tap {
    Use,
    OffList,
    Block,
    Attack,
    /// In Influence, Guard.
    Defend,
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
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ask {
    Place,
    Move,
    Action,
    Target,
    Number,
    Amount,
    Extra,
    Conceal,
    Aid,
    Source,
    Venue,
}

/// A move as it is offered: its name, what it does, and what must be asked before it can be confirmed.
pub struct Listing {
    tap: Tap,
    label: &'static str,
    blurb: &'static str,
    asks: &'static [Ask],
}

const fn listing(
    tap: Tap,
    label: &'static str,
    blurb: &'static str,
    asks: &'static [Ask],
) -> Listing {
    Listing {
        tap,
        label,
        blurb,
        asks,
    }
}

#[rustfmt::skip]
const ALLIES: [Listing; 15] = {
    use Ask::*;
    [
        listing(Tap::Use, "Use", "Have your Allies do something from the action list.", &[Action]),
        listing(Tap::OffList, "Something else", "Describe what is not on the list, for a storyteller to give a level.", &[]),
        listing(Tap::Watch, "Watch", "For a week, be told when anyone else tries one action.", &[Action]),
        listing(Tap::Trace, "Trace", "Find out who was behind one of your leads.", &[Number]),
        listing(Tap::Block, "Block", "For two weeks, make one action cost everyone more, you included.", &[Action, Amount]),
        listing(Tap::Attack, "Attack", "Try to take a dot from another character.", &[Target]),
        listing(Tap::Defend, "Defend", "For thirty days, each use gives you 2 more dice whenever you are attacked here.", &[Amount]),
        listing(Tap::Brace, "Brace", "If you are attacked, spend some uses for a die each. Free until then.", &[Amount]),
        listing(Tap::Grow, "Grow", "Bank uses towards your next dot.", &[Amount]),
        listing(Tap::Buy, "Buy", "Ask a storyteller for your next dot, paid for with experience.", &[]),
        listing(Tap::Combine, "Combine", "Give uses to another character, for one action. It cannot be taken back.", &[Target, Action, Amount]),
        listing(Tap::Follow, "Follow", "For a week, be told all that one character does here.", &[Target]),
        listing(Tap::CheckHold, "Check Hold", "Learn how one character's dots compare with yours.", &[Target]),
        listing(Tap::CheckType, "Check Type", "Learn how many characters hold one level.", &[Number]),
        listing(Tap::ReadBlock, "Read Block", "Learn how strong the Block on one action is.", &[Action]),
    ]
};

#[rustfmt::skip]
const INFLUENCE: [Listing; 12] = {
    use Ask::*;
    [
        listing(Tap::Use, "Act", "Attempt an endeavor. Boost beats Blocks; Conceal hides it from Watches.", &[Action]),
        listing(Tap::OffList, "Something else", "Describe what is not on the list, for a storyteller to give a level.", &[]),
        listing(Tap::Grow, "Grow", "Bank actions towards your next level.", &[Amount]),
        listing(Tap::Watch, "Watch", "Notice others who try one endeavor with less Conceal than this.", &[Action, Amount]),
        listing(Tap::Block, "Block", "Stop everyone who tries one endeavor with less Boost than this.", &[Action, Amount]),
        listing(Tap::Trace, "Trace", "Put a name to a contact, if this beats their Conceal.", &[Number, Amount]),
        listing(Tap::Attack, "Attack", "Take a level from a contact, if this beats their level plus Guard.", &[Number, Amount]),
        listing(Tap::Defend, "Guard", "Make your Influence, or a friend's, harder to Attack this month.", &[Target, Amount]),
        listing(Tap::Conceal, "Conceal", "Make this Influence harder to Trace this month.", &[Amount]),
        listing(Tap::Combine, "Combine", "Give actions to another character, two for one. It cannot be taken back.", &[Target, Amount]),
        listing(Tap::Assist, "Assist", "Ask to move actions to another of your categories, two for one.", &[Target, Amount]),
        listing(Tap::Buy, "Buy", "Ask a storyteller for your next level, paid for with experience.", &[]),
    ]
};

fn listings(system: System) -> &'static [Listing] {
    if system == System::Allies {
        &ALLIES
    } else {
        &INFLUENCE
    }
}

impl Draft {
    pub fn of(tap: Tap) -> Self {
        Self {
            tap: Some(tap),
            ..Self::default()
        }
    }

    pub fn open(self, character: CharacterId) -> Intent {
        Own::Tap(Box::new(self)).of(character)
    }

    fn listing(&self, system: System) -> Option<&'static Listing> {
        listings(system)
            .iter()
            .find(|listing| Some(listing.tap) == self.tap)
    }

    /// What is still to be asked. A lead or a contact brings its own sphere.
    fn missing(&self, system: System) -> Option<Ask> {
        let Some(listing) = self.listing(system) else {
            return Some(if self.sphere.is_none() {
                Ask::Place
            } else {
                Ask::Move
            });
        };
        listing.asks.iter().copied().find(|ask| match ask {
            Ask::Action => self.action.is_none(),
            Ask::Target => self.target.is_none(),
            Ask::Number => self.number.is_none(),
            _ => self.amount.is_none(),
        })
    }

    /// The draft without its latest answer.
    fn back(&self, system: System) -> Option<Self> {
        let mut draft = Self {
            asking: None,
            page: 0,
            ..self.clone()
        };
        let asks = self.listing(system).map_or(&[][..], |listing| listing.asks);
        let answered = asks
            .iter()
            .take_while(|ask| Some(**ask) != self.missing(system))
            .last();
        match (self.asking, answered, self.tap) {
            (Some(_), ..) => {}
            (_, Some(Ask::Action), _) => {
                draft = Self {
                    action: None,
                    offer: None,
                    amount: None,
                    source: None,
                    ..draft
                }
            }
            (_, Some(Ask::Target), _) => draft.target = None,
            (_, Some(Ask::Number), _) => draft.number = None,
            (_, Some(_), _) => draft.amount = None,
            (_, None, Some(_)) => {
                draft = Self {
                    sphere: draft.sphere,
                    city: draft.city,
                    ..Self::default()
                }
            }
            (_, None, None) => return None,
        }
        Some(draft)
    }

    fn needs_details(&self) -> bool {
        matches!(self.tap, Some(Tap::Use | Tap::OffList))
    }

    fn confirmed(&self, system: System) -> Play {
        let condition = self.offer.map(|offer| Condition::Offered {
            offer,
            quoted: None,
        });
        condition
            .into_iter()
            .fold(self.play(system), Play::only_while)
    }

    pub fn play(&self, system: System) -> Play {
        let sphere = self.sphere.clone().unwrap_or_default();
        match (self.tap.unwrap_or(Tap::Use), system) {
            (Tap::OffList, _) => Play::OffList {
                system,
                sphere,
                details: self.details.clone().unwrap_or_default(),
            },
            (Tap::Brace, _) => Play::Brace {
                sphere,
                uses: self.amount.unwrap_or(0),
            },
            (Tap::Buy, System::Allies) => Play::BuyAllies { sphere },
            (Tap::Buy, System::Influence) => Play::BuyInfluence {
                sphere,
                city: self.city.clone(),
            },
            (tap, System::Allies) => Play::Move(self.allies_move(tap, sphere)),
            (tap, System::Influence) => Play::Order(self.filing(tap, sphere)),
        }
    }

    fn words(&self) -> (String, String, String, u32) {
        let text = |part: &Option<String>| part.clone().unwrap_or_default();
        (
            text(&self.action),
            text(&self.target),
            text(&self.details),
            self.number.unwrap_or(0),
        )
    }

    fn allies_move(&self, tap: Tap, sphere: String) -> Move {
        use plan::Verb;
        let (action, target, details, number) = self.words();
        let verb = match tap {
            Tap::Block => Verb::Block { action },
            Tap::Attack => Verb::Attack { target, details },
            Tap::Defend => Verb::Defend,
            Tap::Grow => Verb::Grow {
                padding: self.extra,
            },
            Tap::Combine => Verb::Combine { to: target, action },
            Tap::CheckHold => Verb::CheckHold { target },
            Tap::CheckType => Verb::CheckType { level: number },
            Tap::Follow => Verb::Follow { target },
            Tap::Watch => Verb::Watch { action },
            Tap::ReadBlock => Verb::ReadBlock { action },
            Tap::Trace => Verb::Trace { lead: number },
            _ => Verb::Use { action, details },
        };
        Move {
            sphere,
            verb,
            effort: Effort {
                uses: self.amount,
                secret: self.secret,
                source: self.source,
            },
        }
    }

    fn filing(&self, tap: Tap, sphere: String) -> Filing {
        use filing::Verb;
        let (endeavor, to, details, contact) = self.words();
        let verb = match tap {
            Tap::Block => Verb::Block { endeavor },
            Tap::Watch => Verb::Watch { endeavor },
            Tap::Defend => Verb::Guard {
                target: self.target.clone(),
            },
            Tap::Trace => Verb::Trace { contact },
            Tap::Attack => Verb::Attack { contact },
            Tap::Conceal => Verb::Conceal,
            Tap::Grow => Verb::Grow,
            Tap::Combine => Verb::Combine { to },
            Tap::Assist => Verb::Assist { to },
            _ => Verb::Act {
                endeavor,
                details,
                boost: self.extra,
                conceal: self.conceal,
            },
        };
        Filing {
            sphere,
            verb,
            actions: self.amount.unwrap_or(0),
            aid: self.aid,
            city: self.city.clone(),
            venue: self.venue.clone(),
        }
    }
}
