//! I4 to I16, at the moment of filing: an order is priced and checked against its owner's sheet alone (G1).

use serde::{Deserialize, Serialize};

use super::view::growth_price;
use crate::rules::command::Caller;
use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::limits;
use crate::rules::model::{CharacterId, CityId, Game, Order, OrderAim, OrderState, Place, Time};

/// I8.
pub const MOST_ACTIONS: u32 = 30;
/// I15.
pub const LEAST_ATTACK: u32 = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Filing {
    /// The category that acts. An order on a contact takes the contact's.
    pub sphere: String,
    pub verb: OrderVerb,
    /// The effect. An endeavor's follows from its level.
    pub actions: u32,
    pub aid: u32,
    pub city: Option<String>,
    pub venue: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum OrderVerb {
    Act {
        endeavor: String,
        details: String,
        boost: u32,
        conceal: u32,
    },
    Block {
        endeavor: String,
    },
    Guard {
        target: Option<String>,
    },
    Watch {
        endeavor: String,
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
        to: String,
    },
    Assist {
        to: String,
    },
}

/// An order before it is priced.
#[derive(Clone, Debug)]
pub struct Intention {
    pub place: Place,
    pub venue: CityId,
    pub aim: OrderAim,
    /// An endeavor's is worked out afresh.
    pub effect: u32,
    pub aid: u32,
}

impl Game {
    /// The order as it would stand on the sheet, with any earlier one on the same subject added in (I5).
    pub fn draft_order(
        &self,
        caller: Caller,
        character: CharacterId,
        filing: &Filing,
        now: Time,
    ) -> Refused<Order> {
        self.month_is_open(now)?;
        self.price(character, self.intention(caller, character, filing)?, now)
    }

    pub fn month_is_open(&self, now: Time) -> Refused {
        ensure(
            !self.is_locked(now),
            Refusal::MonthLocked(self.period().month),
        )
    }

    fn intention(
        &self,
        caller: Caller,
        character: CharacterId,
        filing: &Filing,
    ) -> Refused<Intention> {
        let (place, venue) = match filing.verb {
            OrderVerb::Trace { contact: number } | OrderVerb::Attack { contact: number } => {
                let contact = self
                    .contacts
                    .get(&(character, number))
                    .ok_or(Refusal::NoSuch {
                        noun: "contact",
                        number,
                    })?;
                (
                    Place {
                        sphere: contact.sphere,
                        city: contact.city,
                    },
                    contact.venue,
                )
            }
            _ => {
                let place = self.find_place(&filing.sphere, filing.city.as_deref())?;
                (
                    place,
                    filing
                        .venue
                        .as_deref()
                        .map_or(Ok(place.city), |typed| self.find_city(Some(typed)))?,
                )
            }
        };
        let aim = match &filing.verb {
            OrderVerb::Act {
                endeavor,
                details,
                boost,
                conceal,
            } => OrderAim::Act {
                action: self.find_attemptable(character, place.sphere, endeavor)?.id,
                boost: *boost,
                conceal: *conceal,
                details: limits::required(details, limits::DETAILS)?,
            },
            OrderVerb::Block { endeavor } => {
                OrderAim::Block(self.find_listed(place.sphere, endeavor)?.id)
            }
            OrderVerb::Watch { endeavor } => {
                OrderAim::Watch(self.find_listed(place.sphere, endeavor)?.id)
            }
            OrderVerb::Guard { target } => OrderAim::Guard(
                target
                    .as_ref()
                    .map_or(Ok(character), |it| self.find_target(caller, it))?,
            ),
            OrderVerb::Trace { contact } => OrderAim::Trace(*contact),
            OrderVerb::Attack { contact } => OrderAim::Attack(*contact),
            OrderVerb::Conceal => OrderAim::Conceal,
            OrderVerb::Grow => OrderAim::Grow,
            OrderVerb::Combine { to } => {
                OrderAim::Gift(self.find_recipient(caller, character, to)?)
            }
            OrderVerb::Assist { to } => OrderAim::Assist(self.find_sphere(to)?),
        };
        Ok(Intention {
            place,
            venue,
            aim,
            effect: filing.actions,
            aid: filing.aid,
        })
    }

    /// I6: what one action of effect costs, and the most effect that can be had.
    pub fn distance(&self, from: CityId, to: CityId) -> (u32, u32) {
        let continent = |city| self.cities.get(&city).map(|city| city.continent.folded());
        match (from == to, continent(from) == continent(to)) {
            (true, _) => (1, MOST_ACTIONS),
            (false, true) => (2, 10),
            (false, false) => (4, 5),
        }
    }

    pub(super) fn price(
        &self,
        character: CharacterId,
        intention: Intention,
        now: Time,
    ) -> Refused<Order> {
        let Intention {
            place,
            venue,
            aim,
            effect,
            aid,
        } = intention;
        let budget = self.budget(character, place);
        ensure(budget.level > 0, Refusal::NoInfluence(budget.place.clone()))?;
        let needs = aim.action().map_or(1, |action| self.action(action).level);
        if let Some(action) = aim.action().filter(|_| budget.level < needs) {
            return Err(Refusal::LevelTooLow {
                action: self.action(action).name.clone(),
                needed: needs,
                held: budget.level,
                instead: None,
            });
        }
        let effect = if let OrderAim::Act { boost, conceal, .. } = aim {
            needs + boost + conceal
        } else {
            effect
        };
        ensure(effect > 0, Refusal::Missing("actions"))?;
        let (rate, most) = self.distance(place.city, venue);
        let price = effect * rate;
        ensure(aid <= price, Refusal::AidAbovePrice { price })?;

        let adds = !matches!(
            aim,
            OrderAim::Act { .. } | OrderAim::Gift(_) | OrderAim::Assist(_)
        );
        let same = |it: &&Order| {
            adds && it.state == OrderState::Sealed
                && (it.place(), it.venue, &it.aim) == (place, venue, &aim)
        };
        let earlier = self.orders_of(character).find(same).cloned();
        let base = earlier.unwrap_or_else(|| self.blank_order(character, place, venue, aim, now));
        let order = Order {
            needs,
            effect: base.effect + effect,
            price: base.price + price,
            aid: base.aid + aid,
            ..base
        };

        self.check_aim(&order, budget.level)?;
        ensure(
            rate == 1 || order.effect <= most,
            Refusal::TooFar {
                most,
                effect: order.effect,
            },
        )?;
        // I8: each action of aid counts as the two that bought it.
        let total = order.price + order.aid;
        ensure(total <= MOST_ACTIONS, Refusal::TooManyActions { total })?;
        let (place, left) = (budget.place, budget.left);
        ensure(
            aid <= budget.aid_left,
            Refusal::NotEnoughAid {
                place: place.clone(),
                left: budget.aid_left,
            },
        )?;
        let needed = price - aid;
        ensure(
            needed <= left,
            Refusal::NotEnoughActions {
                place,
                needed,
                left,
                aid: budget.aid_left - aid,
            },
        )?;
        Ok(order)
    }

    pub(in crate::rules) fn blank_order(
        &self,
        character: CharacterId,
        Place { sphere, city }: Place,
        venue: CityId,
        aim: OrderAim,
        now: Time,
    ) -> Order {
        let period = self.period().number;
        let number = self
            .orders
            .of((character, period))
            .next_back()
            .map_or(1, |last| last.number + 1);
        let (filed, state) = (now.date(&self.zone()), OrderState::Sealed);
        Order {
            character,
            period,
            number,
            sphere,
            city,
            venue,
            aim,
            needs: 0,
            effect: 0,
            price: 0,
            aid: 0,
            filed,
            state,
        }
    }

    fn check_aim(&self, order: &Order, level: u32) -> Refused {
        let contact = order
            .aim
            .contact()
            .and_then(|number| self.contacts.get(&(order.character, number)));
        match (&order.aim, contact) {
            (OrderAim::Trace(_), Some(contact)) => ensure(
                contact.can_be_traced(),
                Refusal::CannotTrace {
                    named: contact.named,
                },
            ),
            (OrderAim::Attack(_), Some(contact)) => {
                ensure(contact.can_be_attacked(), Refusal::CannotAttack)?;
                ensure(order.effect >= LEAST_ATTACK, Refusal::WeakAttack)
            }
            (OrderAim::Grow, _) => ensure(
                growth_price(level).is_some(),
                Refusal::CannotGrow {
                    place: self.place_name(order.place()),
                    level,
                },
            ),
            (OrderAim::Gift(_), _) => ensure(order.effect.is_multiple_of(2), Refusal::OddGift),
            (OrderAim::Assist(sphere), _) => {
                let helped = Place {
                    sphere: *sphere,
                    city: order.city,
                };
                ensure(*sphere != order.sphere, Refusal::SameCategory)?;
                ensure(
                    self.level(order.character, helped) > 0,
                    Refusal::NoInfluence(self.place_name(helped)),
                )?;
                ensure(order.effect.is_multiple_of(2), Refusal::OddGift)
            }
            _ => Ok(()),
        }
    }
}
