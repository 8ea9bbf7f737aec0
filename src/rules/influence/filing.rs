//! An order as a player asks for it. Every id is checked, since a button can outlive its subject.

use serde::{Deserialize, Serialize};

use super::price::Intention;
use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::model::{
    ActionId, Actions, Caller, CharacterId, CityId, Game, Order, OrderAim, OrderKind, Place,
    Quarry, SphereId, Time,
};

/// An order, as a player asks for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filing {
    /// The Influence that acts. An order on a contact takes the contact's.
    pub place: Place,
    /// I6: where it takes effect, if not in the Influence's own city.
    pub venue: Option<CityId>,
    pub verb: OrderVerb,
    /// The effect. An endeavor's follows from its level.
    pub actions: Actions,
    /// I9, D2: an endeavor's Conceal, or any order's Stealth.
    pub stealth: Actions,
    /// I7: how much of the price aid pays.
    pub aid: Actions,
}

/// What is ordered, and against what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OrderVerb {
    Act {
        endeavor: ActionId,
        details: String,
        boost: Actions,
    },
    Block {
        endeavor: ActionId,
    },
    /// With no target, it guards your own Influence.
    Guard {
        target: Option<CharacterId>,
    },
    Watch(Quarry),
    Follow {
        contact: u32,
    },
    Trace {
        contact: u32,
    },
    Attack {
        contact: u32,
    },
    Conceal,
    Grow,
    Combine {
        to: CharacterId,
    },
    Assist {
        to: SphereId,
    },
}

impl Game {
    /// G1: the order as it would stand on the sheet, checked against its owner's affairs alone.
    pub fn draft_order(
        &self,
        caller: Caller,
        character: CharacterId,
        filing: &Filing,
        now: Time,
    ) -> Refused<Order> {
        self.month_is_open(caller, now)?;
        let (place, venue) = self.whereabouts(character, filing)?;
        let aim = self.order_aim(caller, character, place.sphere, filing)?;
        let is_endeavor = aim.kind() == OrderKind::Endeavor;
        let intention = Intention {
            place,
            venue,
            aim,
            effect: filing.actions.get(),
            stealth: if is_endeavor { 0 } else { filing.stealth.get() },
            aid: filing.aid.get(),
        };
        self.price(character, intention, now)
    }

    /// I5: from the lock until the close, and after a close is undone, only storytellers can file,
    /// give or withdraw.
    pub fn month_is_open(&self, caller: Caller, now: Time) -> Refused {
        if caller.is_storyteller() {
            return Ok(());
        }
        ensure(self.recess().is_none(), Refusal::InRecess)?;
        ensure(
            !self.is_locked(now),
            Refusal::MonthLocked(self.period().month),
        )
    }

    /// The Influence that acts, and the city where the order takes effect.
    fn whereabouts(&self, character: CharacterId, filing: &Filing) -> Refused<(Place, CityId)> {
        // I13: a contact is pursued by the Influence that made it, in the city where it was made.
        if let Some(number) = filing.verb.contact() {
            let contact = self.own_contact(character, number)?;
            return Ok((contact.place(), contact.venue));
        }
        let place = self.check_place(filing.place)?;
        let venue = match filing.verb {
            // I6: Grow and standing Conceal are always at home. I7: so is an assist.
            OrderVerb::Grow | OrderVerb::Conceal | OrderVerb::Assist { .. } => place.city,
            // D3: and a Watch for those who Follow you.
            OrderVerb::Watch(Quarry::Kind(OrderKind::Follow)) => place.city,
            _ => self.check_city(filing.venue.unwrap_or(place.city))?,
        };
        Ok((place, venue))
    }

    fn order_aim(
        &self,
        caller: Caller,
        character: CharacterId,
        sphere: SphereId,
        filing: &Filing,
    ) -> Refused<OrderAim> {
        Ok(match filing.verb {
            OrderVerb::Act {
                endeavor,
                ref details,
                boost,
            } => OrderAim::Act {
                action: self.check_attemptable(character, sphere, endeavor)?.id,
                boost: boost.get(),
                conceal: filing.stealth.get(),
                details: self.details_of_attempt(character, endeavor, details)?,
            },
            // I10: only list endeavors can be Blocked or Watched.
            OrderVerb::Block { endeavor } => {
                OrderAim::Block(self.check_listed(sphere, endeavor)?.id)
            }
            OrderVerb::Watch(Quarry::Endeavor(endeavor)) => {
                OrderAim::Watch(Quarry::Endeavor(self.check_listed(sphere, endeavor)?.id))
            }
            OrderVerb::Watch(kind) => OrderAim::Watch(kind),
            OrderVerb::Follow { contact } => OrderAim::Follow(contact),
            // I11: a Guard is your own by default. Guarding another is accepted whatever they hold.
            OrderVerb::Guard { target: None } => OrderAim::Guard(character),
            OrderVerb::Guard { target: Some(ward) } => {
                OrderAim::Guard(self.check_target_of(caller, Some(character), ward)?)
            }
            OrderVerb::Trace { contact } => OrderAim::Trace(contact),
            OrderVerb::Attack { contact } => OrderAim::Attack(contact),
            OrderVerb::Conceal => OrderAim::Conceal,
            OrderVerb::Grow => OrderAim::Grow,
            OrderVerb::Combine { to } => {
                OrderAim::Gift(self.check_recipient(caller, character, to)?)
            }
            OrderVerb::Assist { to } => OrderAim::Assist(self.check_sphere(to)?),
        })
    }
}

impl OrderVerb {
    /// The contact that it pursues.
    pub fn contact(&self) -> Option<u32> {
        match self {
            Self::Trace { contact } | Self::Attack { contact } | Self::Follow { contact } => {
                Some(*contact)
            }
            _ => None,
        }
    }
}
