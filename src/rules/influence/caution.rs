//! What a player is warned of before an Influence order. Only their own sheet, orders and contacts
//! are read here.

use super::contest::{Endeavor, scene_of};
use crate::rules::facts::Caution;
use crate::rules::model::{ActionId, Game, Measure, Order, OrderAim, OrderState};
use crate::rules::rulebook::Book;

impl Game {
    /// Each reason why an order, as it would stand on the sheet, may disappoint.
    pub fn cautions_for_order(&self, order: &Order) -> Vec<Caution> {
        let found = match order.aim {
            OrderAim::Act { .. } => [self.meets_own_block(order), self.nothing_to_get_past(order)],
            OrderAim::Block(action) => [
                self.blocks_own_endeavor(order, action),
                self.does_not_add(order),
            ],
            OrderAim::Guard(ward) if ward == order.character => {
                [self.nothing_to_guard(order), self.does_not_add(order)]
            }
            OrderAim::Guard(_) => [self.stays_abroad(order), self.does_not_add(order)],
            OrderAim::Gift(_) => [self.stays_abroad(order), None],
            OrderAim::Watch(_) => [self.does_not_add(order), None],
            OrderAim::Attack(_) => [self.second_attack(order), None],
            OrderAim::Conceal => [self.hides_no_endeavor(order), None],
            OrderAim::Grow => [
                self.no_room_to_rise(order.character, order.place()),
                self.growth_covered(order),
            ],
            OrderAim::Trace(_) | OrderAim::Follow(_) | OrderAim::Assist(_) => [None, None],
        };
        found.into_iter().flatten().collect()
    }

    /// The rest of its owner's sheet.
    fn beside(&self, order: &Order) -> impl Iterator<Item = &Order> {
        let number = order.number;
        self.orders_of(order.character)
            .filter(move |other| other.number != number)
    }

    /// The highest of its owner's other orders that has this aim, where it takes effect.
    fn highest_beside(&self, order: &Order, aim: &OrderAim) -> Option<u32> {
        self.beside(order)
            .filter(|other| scene_of(other) == scene_of(order) && other.aim == *aim)
            .map(|other| other.effect)
            .max()
    }

    /// I10: a Block binds its owner.
    fn meets_own_block(&self, order: &Order) -> Option<Caution> {
        let endeavor = Endeavor::of(order)?;
        let strength = self.highest_beside(order, &OrderAim::Block(endeavor.action))?;
        (!endeavor.gets_past(strength)).then_some(Caution::BoostBelowOwnBlock { strength })
    }

    fn blocks_own_endeavor(&self, block: &Order, action: ActionId) -> Option<Caution> {
        let sealed = self
            .beside(block)
            .filter(|other| other.state == OrderState::Sealed);
        let stops_one = sealed.filter_map(Endeavor::of).any(|endeavor| {
            let meets_it = endeavor.action == action && endeavor.order.venue == block.venue;
            meets_it && !endeavor.gets_past(block.effect)
        });
        stops_one.then(|| Caution::BlocksOwnEndeavor(self.names().action(action)))
    }

    /// I10: only list endeavors can be Blocked or Watched. D2: Stealth also hides from a Follow.
    fn nothing_to_get_past(&self, order: &Order) -> Option<Caution> {
        let is_off_list = !self.action(order.aim.action()?).listed;
        match self.book() {
            _ if !is_off_list => None,
            Book::Walker => (order.effect > order.needs).then_some(Caution::NothingToGetPast),
            Book::DarkEpics => {
                (order.effect > order.needs + order.cover()).then_some(Caution::NothingToBoostPast)
            }
        }
    }

    /// I10, I11, I12: orders from two Influences, or a granted one, do not add.
    fn does_not_add(&self, order: &Order) -> Option<Caution> {
        let standing = self.highest_beside(order, &order.aim)?;
        Some(Caution::DoesNotAdd { standing })
    }

    /// I11: a Guard protects an Influence in the city where it takes effect.
    fn nothing_to_guard(&self, guard: &Order) -> Option<Caution> {
        let place = scene_of(guard);
        (self.level(guard.character, place) == 0)
            .then(|| Caution::NothingToGuard(self.place_name(place)))
    }

    /// I6: an order takes effect in its own Influence's city, where most characters hold nothing.
    fn stays_abroad(&self, order: &Order) -> Option<Caution> {
        let home = self.settings().home;
        (order.venue == order.city && order.city != home).then(|| Caution::StaysAbroad {
            place: self.place_name(order.place()),
            home: self.city_name(home),
        })
    }

    /// I5, I15: Attacks on different contacts never add, and one attacker takes one level.
    fn second_attack(&self, attack: &Order) -> Option<Caution> {
        let known_victim = |order: &Order| {
            let contact = self.contact_of(order).filter(|contact| contact.named)?;
            Some((contact.other, contact.sphere))
        };
        let (victim, sphere) = known_victim(attack)?;
        let mut others = self
            .beside(attack)
            .filter(|other| matches!(other.aim, OrderAim::Attack(_)));
        others
            .any(|other| known_victim(other) == Some((victim, sphere)))
            .then(|| Caution::SecondAttack(self.names_for(attack.character).character(victim)))
    }

    /// I12, I14: standing Conceal is against Traces, and an endeavor's own is against Watches.
    fn hides_no_endeavor(&self, conceal: &Order) -> Option<Caution> {
        self.beside(conceal)
            .filter(|other| other.place() == conceal.place())
            .any(|other| matches!(other.aim, OrderAim::Act { conceal: 0, .. }))
            .then_some(match self.book() {
                Book::Walker => Caution::ConcealHidesNoEndeavor,
                Book::DarkEpics => Caution::ConcealIsNoStealth,
            })
    }

    /// I16: an Influence gains one level a month, however much is banked.
    fn growth_covered(&self, grow: &Order) -> Option<Caution> {
        let budget = self.budget(grow.character, grow.place());
        let earlier = self
            .find_order(grow.character, grow.number)
            .map_or(0, |earlier| earlier.effect);
        let banked = self.held(grow.character, grow.place(), Measure::Growth);
        (banked + earlier >= budget.next_costs?).then_some(Caution::GrowthCovered(budget.place))
    }
}
