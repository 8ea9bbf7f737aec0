//! I4 to I16, at the moment of filing: an order is priced, and checked against its owner's sheet.

use jiff::civil::Date;

use crate::rules::facts::{Budget, Foreign, Needed, Refusal, Refused, ensure};
use crate::rules::model::{
    ActName, CharacterId, CityId, Game, Order, OrderAim, OrderKind, OrderState, Place, Quarry,
    SphereId, Time,
};
use crate::rules::rulebook::{Book, InfluenceNumbers, Reach};

/// I4: any order needs this level.
const LEAST_LEVEL: u32 = 1;

/// An order before it is priced.
#[derive(Clone, Debug)]
pub(super) struct Intention {
    pub place: Place,
    pub venue: CityId,
    pub aim: OrderAim,
    /// An endeavor's is worked out afresh.
    pub effect: u32,
    pub stealth: u32,
    pub aid: u32,
}

impl Game {
    /// I6: an order costs more in another city, and more again on another continent.
    pub fn distance(&self, from: CityId, to: CityId) -> Reach {
        let continent = |city| self.cities.get(&city).map(|city| city.continent.folded());
        if from == to {
            InfluenceNumbers::AT_HOME
        } else if continent(from) == continent(to) {
            InfluenceNumbers::OTHER_CITY
        } else {
            InfluenceNumbers::OTHER_CONTINENT
        }
    }

    /// The order as it would stand on the sheet, if its owner can file it.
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
            stealth,
            aid,
        } = intention;
        let budget = self.budget(character, place);
        let needs = self.level_needed(&aim, &budget)?;

        // I9: an endeavor's effect is its cost, plus its Boost and its Conceal.
        let effect = match aim {
            OrderAim::Act { boost, conceal, .. } => needs + boost + conceal,
            _ => effect,
        };
        ensure(effect > 0, Refusal::Missing(Needed::Actions))?;

        // I6, I7: distance multiplies the price, and aid can pay no more than all of it.
        // D2: Stealth adds to the price.
        let reach = self.distance(place.city, venue);
        let price = (effect + stealth) * reach.rate;
        ensure(aid <= price, Refusal::AidAbovePrice { price })?;

        // I5: a repeat adds to the earlier order, and the limits apply to the sum.
        let blank = self.blank_order(character, place, venue, aim, now);
        let mut order = self.order_repeated_by(&blank).cloned().unwrap_or(blank);
        order.needs = needs;
        order.effect += effect;
        order.stealth += stealth;
        order.price += price;
        order.aid += aid;

        self.check_book(&order)?;
        self.check_aim(&order, budget.level)?;
        check_reach(&order, reach)?;
        self.check_order_cap(&order)?;
        check_affordable(budget, price, aid)?;
        Ok(order)
    }

    /// I4, I9, I10, I12: any order needs a level, and attempting, Blocking or Watching an endeavor
    /// needs that endeavor's.
    fn level_needed(&self, aim: &OrderAim, budget: &Budget) -> Refused<u32> {
        ensure(
            budget.level >= LEAST_LEVEL,
            Refusal::NoInfluence(budget.place.clone()),
        )?;
        let Some(endeavor) = aim.action() else {
            return Ok(LEAST_LEVEL);
        };
        let endeavor = self.action(endeavor);
        if budget.level < endeavor.level {
            return Err(Refusal::LevelTooLow {
                action: ActName::Listed(endeavor.name.clone()),
                needed: endeavor.level,
                held: budget.level,
                instead: None,
            });
        }
        Ok(endeavor.level)
    }

    /// I5: the sealed order on the same subject. Each endeavor, gift and assist stands alone.
    fn order_repeated_by(&self, new: &Order) -> Option<&Order> {
        if matches!(
            new.aim,
            OrderAim::Act { .. } | OrderAim::Gift(_) | OrderAim::Assist(_)
        ) {
            return None;
        }
        self.orders_of(new.character)
            .find(|earlier| earlier.state == OrderState::Sealed && earlier.has_subject_of(new))
    }

    /// The next order on a character's sheet, with no effect or price yet.
    pub(in crate::rules) fn blank_order(
        &self,
        character: CharacterId,
        place: Place,
        venue: CityId,
        aim: OrderAim,
        now: Time,
    ) -> Order {
        let period = self.period().number;
        let last = self.orders.of((character, period)).next_back();
        Order {
            character,
            period,
            number: last.map_or(1, |last| last.number + 1),
            sphere: place.sphere,
            city: place.city,
            venue,
            aim,
            needs: 0,
            effect: 0,
            stealth: 0,
            price: 0,
            aid: 0,
            filed: self.filing_day(now),
            state: OrderState::Sealed,
            standing: false,
            note: None,
        }
    }

    /// C3: a late order is dated the cycle's last day.
    pub(in crate::rules) fn filing_day(&self, now: Time) -> Date {
        let zone = self.zone();
        match (self.recess().and(self.set_aside()), self.period().ends) {
            (Some(aside), _) => aside.last_day,
            (None, Some(ends)) if self.is_locked(now) => ends.last_day(&zone),
            (None, _) => now.date(&zone),
        }
    }

    /// D2, D3, D4, D7: each book has orders that the other lacks.
    pub(in crate::rules) fn check_book(&self, order: &Order) -> Refused {
        let is_dark_epics = self.book() == Book::DarkEpics;
        let has = |kind| is_dark_epics && OrderKind::WATCHABLE.contains(&kind);
        let kind = order.aim.kind();
        let foreign = match order.aim {
            OrderAim::Follow(_) if !is_dark_epics => Foreign::Follow,
            OrderAim::Watch(Quarry::Kind(watched)) if !has(watched) => Foreign::WatchOn(watched),
            OrderAim::Guard(ward) if is_dark_epics && ward != order.character => {
                Foreign::GuardOverAnother
            }
            _ if order.stealth > 0 && !has(kind) => Foreign::Stealth(kind),
            _ => return Ok(()),
        };
        Err(Refusal::OtherBook(foreign))
    }

    fn check_aim(&self, order: &Order, level: u32) -> Refused {
        match order.aim {
            OrderAim::Act { .. } => self.room_to_ask(order.character),
            OrderAim::Trace(_) => self.check_trace(order),
            OrderAim::Attack(_) => self.check_attack(order),
            OrderAim::Follow(_) => self.check_follow(order),
            OrderAim::Grow => self.check_grow(order, level),
            OrderAim::Gift(_) => check_gift(order),
            OrderAim::Assist(helped) => self.check_assist(order, helped),
            _ => Ok(()),
        }
    }

    /// I14, I15: a Trace needs a contact that has no name yet, and did not come from an Attack.
    fn check_trace(&self, order: &Order) -> Refused {
        let contact = self.contact_of(order).ok_or(Refusal::Gone)?;
        ensure(
            contact.can_be_traced(self.book()),
            Refusal::CannotTrace {
                named: contact.named,
            },
        )?;
        ensure(!contact.is_too_new(order.period), Refusal::TraceNextMonth)
    }

    /// D4: a Follow needs a contact that you Traced.
    fn check_follow(&self, order: &Order) -> Refused {
        let contact = self.contact_of(order).ok_or(Refusal::Gone)?;
        ensure(contact.named, Refusal::NotTraced)
    }

    /// I15: an Attack needs a contact that was Traced or that Attacked you, and a least effect.
    fn check_attack(&self, order: &Order) -> Refused {
        let contact = self.contact_of(order).ok_or(Refusal::Gone)?;
        ensure(contact.can_be_attacked(self.book()), Refusal::CannotAttack)?;
        ensure(
            order.effect >= self.rulebook().influence.attack_min,
            Refusal::WeakAttack,
        )
    }

    /// I16: Grow needs a level above to grow to.
    fn check_grow(&self, order: &Order, level: u32) -> Refused {
        if self.rulebook().influence.growth_from(level).is_none() {
            return Err(Refusal::CannotGrow {
                place: self.place_name(order.place()),
                level,
            });
        }
        Ok(())
    }

    /// I7: actions can be moved to another of your own categories in the same city.
    fn check_assist(&self, order: &Order, sphere: SphereId) -> Refused {
        ensure(sphere != order.sphere, Refusal::SameCategory)?;
        let helped = Place {
            sphere,
            city: order.city,
        };
        if self.level(order.character, helped) == 0 {
            return Err(Refusal::NoInfluence(self.place_name(helped)));
        }
        check_gift(order)
    }

    /// I8: no order takes more than so many actions.
    fn check_order_cap(&self, order: &Order) -> Refused {
        let total = actions_taken(order);
        ensure(
            total <= self.rulebook().influence.order_cap,
            Refusal::TooManyActions { total },
        )
    }
}

/// I8: each action of aid counts as all those that bought it.
pub(super) fn actions_taken(order: &Order) -> u32 {
    order.own() + order.aid * InfluenceNumbers::AID_RATE
}

/// I7: aid cannot be given on, and a gift must come to a whole number of aid.
fn check_gift(order: &Order) -> Refused {
    ensure(order.aid == 0, Refusal::AidAbovePrice { price: 0 })?;
    ensure(
        order.effect.is_multiple_of(InfluenceNumbers::AID_RATE),
        Refusal::OddGift,
    )
}

/// I6: away from home, there is a limit to the effect.
fn check_reach(order: &Order, reach: Reach) -> Refused {
    let effect = order.effect + order.stealth;
    match reach.most {
        Some(most) if effect > most => Err(Refusal::TooFar { most, effect }),
        _ => Ok(()),
    }
}

/// I4, I7: aid pays its part of the price, and the Influence's own actions pay the rest.
fn check_affordable(budget: Budget, price: u32, aid: u32) -> Refused {
    let Budget {
        place,
        left,
        aid_left,
        ..
    } = budget;
    if aid > aid_left {
        return Err(Refusal::NotEnoughAid {
            place,
            left: aid_left,
        });
    }
    let needed = price - aid;
    if needed > left {
        return Err(Refusal::NotEnoughActions {
            place,
            needed,
            left,
            aid: aid_left - aid,
        });
    }
    Ok(())
}
