//! A finished draft as a command.

use super::{Draft, Tap};
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::facts::{Refusal, Refused};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Act, ActionId, Basic, Place, Quarry, Route, System};
use crate::rules::play::{Condition, Play};

/// Stands in for details that are not written yet: they come last, and the rest can be checked.
const UNWRITTEN: &str = "…";

impl Draft {
    /// What its Confirm does. Refused if a part is missing.
    pub fn confirmed(&self, system: System) -> Refused<Play> {
        let details = self.details.clone().unwrap_or_default();
        let play = self.play(system, details).ok_or(Refusal::Gone)?;
        if let Some(old) = self.replaces {
            return Ok(play.only_while(Condition::Replacing(old)));
        }
        Ok(match self.offer {
            Some(offer) => play.only_while(Condition::Offered {
                offer,
                quoted: None,
            }),
            None => play,
        })
    }

    /// The play as it would be once its details are written, for trying and never for making.
    pub fn trial(&self, system: System) -> Refused<Play> {
        let details = if self.lacks_details() {
            UNWRITTEN.to_owned()
        } else {
            self.details.clone().unwrap_or_default()
        };
        self.play(system, details).ok_or(Refusal::Gone)
    }

    /// Its sphere and city, once it has both.
    pub fn place(&self) -> Option<Place> {
        Some(Place {
            sphere: self.sphere?,
            city: self.city?,
        })
    }

    fn play(&self, system: System, details: String) -> Option<Play> {
        Some(match (self.tap?, system) {
            (Tap::OffList, _) => Play::OffList {
                system,
                sphere: self.sphere?,
                details,
                route: Route {
                    city: self.city.filter(|_| system == System::Influence),
                    venue: self.venue,
                },
            },
            (Tap::Brace, _) => Play::Brace {
                sphere: self.sphere?,
                uses: self.uses?,
                source: self.source,
            },
            (Tap::Share, System::Influence) => Play::ShareContact {
                contact: self.number?,
                to: self.target?,
            },
            (Tap::Share, System::Allies) => Play::Share {
                lead: self.number?,
                to: self.target?,
            },
            (Tap::Buy, System::Allies) => Play::BuyAllies {
                sphere: self.sphere?,
            },
            (Tap::Buy, System::Influence) => Play::BuyInfluence {
                place: self.place()?,
            },
            (tap, System::Allies) => Play::Move(self.allies_move(tap, details)?),
            (tap, System::Influence) => Play::Order(self.filing(tap, details)?),
        })
    }

    fn list_action(&self) -> Option<ActionId> {
        match self.action? {
            Act::Basic(Basic::List(id)) => Some(id),
            _ => None,
        }
    }

    fn allies_move(&self, tap: Tap, details: String) -> Option<Move> {
        let verb = match tap {
            Tap::Use => Verb::Use {
                action: self.list_action()?,
                details,
            },
            Tap::Block => Verb::Block {
                action: self.action?,
            },
            Tap::Attack => Verb::Attack {
                target: self.target?,
                details,
            },
            Tap::Defend => Verb::Defend,
            Tap::Grow => Verb::Grow {
                padding: self.padding,
            },
            Tap::Combine => Verb::Combine {
                to: self.target?,
                action: self.action?,
            },
            Tap::CheckHold => Verb::CheckHold {
                target: self.target?,
            },
            Tap::CheckType => Verb::CheckType { level: self.level? },
            Tap::Follow => Verb::Follow {
                target: self.target?,
            },
            Tap::Watch => Verb::Watch {
                action: self.action?,
            },
            Tap::ReadBlock => Verb::ReadBlock {
                action: self.action?,
            },
            Tap::Trace => Verb::Trace { lead: self.number? },
            Tap::OffList
            | Tap::Brace
            | Tap::Share
            | Tap::Buy
            | Tap::Guard
            | Tap::Conceal
            | Tap::Assist => {
                return None;
            }
        };
        let sphere = match tap {
            // The rules take the lead's own.
            Tap::Trace => self.sphere.unwrap_or_default(),
            _ => self.sphere?,
        };
        let effort = Effort {
            uses: self.uses,
            secret: self.secret,
            source: self.source,
        };
        Some(Move {
            sphere,
            verb,
            effort,
        })
    }

    fn filing(&self, tap: Tap, details: String) -> Option<Filing> {
        let verb = match tap {
            Tap::Use => OrderVerb::Act {
                endeavor: self.list_action()?,
                details,
                boost: self.boost,
            },
            Tap::Block => OrderVerb::Block {
                endeavor: self.list_action()?,
            },
            Tap::Watch => OrderVerb::Watch(
                self.kind
                    .map(Quarry::Kind)
                    .or(self.list_action().map(Quarry::Endeavor))?,
            ),
            Tap::Follow => OrderVerb::Follow {
                contact: self.number?,
            },
            Tap::Guard | Tap::Defend => OrderVerb::Guard {
                target: self.target,
            },
            Tap::Trace => OrderVerb::Trace {
                contact: self.number?,
            },
            Tap::Attack => OrderVerb::Attack {
                contact: self.number?,
            },
            Tap::Conceal => OrderVerb::Conceal,
            Tap::Grow => OrderVerb::Grow,
            Tap::Combine => OrderVerb::Combine { to: self.target? },
            Tap::Assist => OrderVerb::Assist { to: self.category? },
            _ => return None,
        };
        let place = match tap {
            // The rules take the contact's own.
            Tap::Trace | Tap::Attack | Tap::Follow => Place {
                sphere: self.sphere.unwrap_or_default(),
                city: self.city.unwrap_or_default(),
            },
            _ => self.place()?,
        };
        Some(Filing {
            place,
            venue: self.venue,
            verb,
            actions: self.actions.unwrap_or_default(),
            stealth: self.stealth,
            aid: self.aid,
        })
    }
}
