//! I17, step 2: endeavors against Blocks, Watches against Conceal, Traces and Attacks, at the levels held before.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::close::{Judged, Judgement};
use crate::rules::model::{
    CharacterId, CityId, Contact, Game, Meeting, Order, OrderAim, OrderState, Place, SphereId,
};

/// Who took a level from each victim.
pub type Victors = BTreeMap<(CharacterId, Place), BTreeSet<CharacterId>>;

#[derive(Default)]
pub struct Contest {
    pub judged: Vec<Judged>,
    /// Not yet numbered.
    pub contacts: Vec<Contact>,
    pub victors: Victors,
}

/// The month's orders by what they are aimed at, so that no order is compared with every other.
struct OrderIndex<'a>(BTreeMap<(SphereId, CityId, OrderAim, Option<CharacterId>), Vec<&'a Order>>);

impl<'a> OrderIndex<'a> {
    fn of(orders: &[&'a Order]) -> Self {
        let mut index = BTreeMap::<_, Vec<_>>::new();
        for order in orders.iter().filter(|it| {
            matches!(
                it.aim,
                OrderAim::Block(_) | OrderAim::Watch(_) | OrderAim::Guard(_) | OrderAim::Conceal
            )
        }) {
            let owner = (order.aim == OrderAim::Conceal).then_some(order.character);
            index
                .entry((order.sphere, order.venue, order.aim.clone(), owner))
                .or_default()
                .push(*order);
        }
        Self(index)
    }

    fn at(
        &self,
        sphere: SphereId,
        venue: CityId,
        aim: OrderAim,
        owner: Option<CharacterId>,
    ) -> &[&'a Order] {
        self.0
            .get(&(sphere, venue, aim, owner))
            .map_or(&[], Vec::as_slice)
    }
}

/// I10, I11: Blocks and Guards do not add.
fn highest(orders: &[&Order]) -> u32 {
    orders.iter().map(|order| order.effect).max().unwrap_or(0)
}

/// The highest Block that an endeavor meets among these orders.
pub fn block_met(orders: &[&Order], endeavor: &Order) -> u32 {
    let blocks = OrderIndex::of(orders);
    endeavor.aim.action().map_or(0, |it| {
        highest(blocks.at(endeavor.sphere, endeavor.venue, OrderAim::Block(it), None))
    })
}

impl Contest {
    pub fn run(game: &Game, orders: &[&Order]) -> Self {
        let index = OrderIndex::of(orders);
        let mut contest = Self::default();
        for order in orders {
            let contact = order
                .aim
                .contact()
                .and_then(|number| game.contacts.get(&(order.character, number)));
            let verdict = match (&order.aim, contact) {
                (OrderAim::Act { .. }, _) => contest.endeavor(game, &index, order),
                (OrderAim::Trace(_), Some(contact)) => {
                    let conceal = highest(index.at(
                        order.sphere,
                        contact.other_city,
                        OrderAim::Conceal,
                        Some(contact.other),
                    ));
                    Judgement::Trace {
                        other: contact.other,
                        conceal,
                        succeeded: order.effect > conceal,
                    }
                }
                (OrderAim::Attack(_), Some(contact)) => {
                    contest.attack(game, &index, order, contact)
                }
                _ => Judgement::Stood,
            };
            contest.judged.push(Judged {
                order: (*order).clone(),
                verdict,
            });
        }
        contest
    }

    fn endeavor(&mut self, game: &Game, index: &OrderIndex, order: &Order) -> Judgement {
        let OrderAim::Act {
            action,
            boost,
            conceal,
            ..
        } = order.aim
        else {
            return Judgement::Stood;
        };
        let blocks = index.at(order.sphere, order.venue, OrderAim::Block(action), None);
        let block = highest(blocks);
        let succeeded = match order.state {
            OrderState::Succeeded => true,
            OrderState::Blocked => false,
            _ => boost >= block,
        };
        let actor = (order.character, order.city);
        for stopper in blocks
            .iter()
            .filter(|stopper| !succeeded && stopper.effect > boost)
        {
            self.meet(
                game,
                order,
                actor,
                (stopper.character, stopper.city),
                Meeting::BlockedYou(action),
            );
            self.meet(
                game,
                order,
                (stopper.character, stopper.city),
                actor,
                Meeting::YouBlocked(action),
            );
        }
        let mut noticed = Vec::new();
        let watches = index
            .at(order.sphere, order.venue, OrderAim::Watch(action), None)
            .iter();
        let seeing =
            watches.filter(|watch| watch.character != order.character && conceal < watch.effect);
        // An Influence may have a granted Watch beside its own, and sees each attempt once.
        for watcher in seeing.map(|watch| (watch.character, watch.city)).unique() {
            self.meet(
                game,
                order,
                watcher,
                actor,
                Meeting::Seen {
                    action,
                    day: order.filed,
                },
            );
            noticed.push(watcher.0);
        }
        Judgement::Endeavor {
            block,
            succeeded,
            noticed,
        }
    }

    fn attack(
        &mut self,
        game: &Game,
        index: &OrderIndex,
        order: &Order,
        contact: &Contact,
    ) -> Judgement {
        let (victim, place) = (contact.other, contact.other_place());
        let guards = index.at(place.sphere, place.city, OrderAim::Guard(victim), None);
        let (level, guard) = (game.level(victim, place), highest(guards));
        let succeeded = level > 0 && order.effect > level + guard;
        let attacker = (order.character, order.city);
        if level > 0 {
            self.meet(
                game,
                order,
                (victim, place.city),
                attacker,
                Meeting::AttackedYou,
            );
            for stopper in guards
                .iter()
                .filter(|it| order.effect > level && order.effect <= level + it.effect)
            {
                self.meet(
                    game,
                    order,
                    attacker,
                    (stopper.character, stopper.city),
                    Meeting::GuardedAgainstYou,
                );
                self.meet(
                    game,
                    order,
                    (stopper.character, stopper.city),
                    attacker,
                    Meeting::YouGuardedAgainst,
                );
            }
        }
        if succeeded {
            self.victors
                .entry((victim, place))
                .or_default()
                .insert(order.character);
        }
        Judgement::Attack {
            victim,
            level,
            guard,
            succeeded,
        }
    }

    /// I13: a contact for `holder`, made where `event` took effect. Nobody gets one with themselves.
    fn meet(
        &mut self,
        game: &Game,
        event: &Order,
        (holder, city): (CharacterId, CityId),
        (other, other_city): (CharacterId, CityId),
        meeting: Meeting,
    ) {
        if holder != other {
            let (sphere, venue, month) = (event.sphere, event.venue, game.period().month);
            let contact = Contact {
                holder,
                number: 0,
                sphere,
                city,
                venue,
                other,
                other_city,
                meeting,
                month,
                named: false,
            };
            self.contacts.push(contact);
        }
    }
}
