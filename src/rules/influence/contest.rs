//! I17, step 1: endeavors against Blocks, Watches against Conceal, Traces and Attacks, all at the
//! levels held before the close.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::contacts::{NewContacts, Party};
use crate::rules::facts::{Judged, Judgement};
use crate::rules::model::{
    ActionId, CharacterId, Contact, Game, Meeting, Order, OrderAim, OrderState, Place,
};

/// Who took a level from each victim.
pub(super) type Victors = BTreeMap<(CharacterId, Place), BTreeSet<CharacterId>>;

/// What the month's orders did to one another.
pub(super) struct Contest {
    pub judged: Vec<Judged>,
    pub contacts: NewContacts,
    pub victors: Victors,
}

/// What an order that lies in wait is set against.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stance {
    Blocking(ActionId),
    Watching(ActionId),
    Guarding(CharacterId),
    Concealing(CharacterId),
}

/// The orders that lie in wait, by where and for what, so that no order is compared with them all.
pub(super) struct Obstacles<'a>(BTreeMap<(Place, Stance), Vec<&'a Order>>);

impl<'a> Obstacles<'a> {
    pub fn among(orders: &[&'a Order]) -> Self {
        let mut index: BTreeMap<_, Vec<&Order>> = BTreeMap::new();
        for &order in orders {
            let stance = match order.aim {
                OrderAim::Block(endeavor) => Stance::Blocking(endeavor),
                OrderAim::Watch(endeavor) => Stance::Watching(endeavor),
                OrderAim::Guard(ward) => Stance::Guarding(ward),
                OrderAim::Conceal => Stance::Concealing(order.character),
                _ => continue,
            };
            index
                .entry((scene_of(order), stance))
                .or_default()
                .push(order);
        }
        Self(index)
    }

    fn at(&self, place: Place, stance: Stance) -> &[&'a Order] {
        self.0.get(&(place, stance)).map_or(&[], Vec::as_slice)
    }

    /// I10, I11: Blocks and Guards do not add; the highest counts.
    fn highest(&self, place: Place, stance: Stance) -> u32 {
        self.at(place, stance)
            .iter()
            .map(|order| order.effect)
            .max()
            .unwrap_or(0)
    }

    /// I10: the highest Block that an endeavor meets. Its owner's own Blocks bind it too.
    pub fn block_against(&self, endeavor: &Endeavor) -> u32 {
        self.highest(scene_of(endeavor.order), Stance::Blocking(endeavor.action))
    }
}

/// I6: the Blocks and Watches of the city where an order takes effect are the ones that apply.
pub(super) fn scene_of(order: &Order) -> Place {
    Place {
        sphere: order.sphere,
        city: order.venue,
    }
}

/// I9: an order to attempt a list endeavor.
pub(super) struct Endeavor<'a> {
    pub order: &'a Order,
    pub action: ActionId,
    pub details: &'a str,
    boost: u32,
    conceal: u32,
}

impl<'a> Endeavor<'a> {
    pub fn of(order: &'a Order) -> Option<Self> {
        match order.aim {
            OrderAim::Act {
                action,
                boost,
                conceal,
                ref details,
            } => Some(Self {
                order,
                action,
                details,
                boost,
                conceal,
            }),
            _ => None,
        }
    }

    /// I10: an attempt succeeds if its Boost is at least the Block.
    pub fn gets_past(&self, block: u32) -> bool {
        self.boost >= block
    }

    /// I12: a Watch notices each attempt by another whose Conceal is less than the Watch.
    fn is_noticed_by(&self, watch: &Order) -> bool {
        watch.character != self.order.character && self.conceal < watch.effect
    }
}

impl Contest {
    pub fn run(game: &Game, orders: &[&Order]) -> Self {
        let obstacles = Obstacles::among(orders);
        let mut contest = Self {
            judged: Vec::new(),
            contacts: NewContacts::new(game),
            victors: Victors::new(),
        };
        for &order in orders {
            let verdict = contest.judge(game, &obstacles, order);
            contest.judged.push(Judged {
                order: order.clone(),
                verdict,
            });
        }
        contest
    }

    fn judge(&mut self, game: &Game, obstacles: &Obstacles, order: &Order) -> Judgement {
        if let Some(endeavor) = Endeavor::of(order) {
            return self.endeavor(obstacles, &endeavor);
        }
        match (&order.aim, game.contact_of(order)) {
            (OrderAim::Trace(_), Some(contact)) => trace(obstacles, order, contact),
            (OrderAim::Attack(_), Some(contact)) => self.attack(game, obstacles, order, contact),
            _ => Judgement::Stood,
        }
    }

    /// I10: an attempt gets past the highest Block or is Blocked, unless it was resolved early.
    fn endeavor(&mut self, obstacles: &Obstacles, endeavor: &Endeavor) -> Judgement {
        let block = obstacles.block_against(endeavor);
        let succeeded = match endeavor.order.state {
            OrderState::Succeeded => true,
            OrderState::Blocked => false,
            _ => endeavor.gets_past(block),
        };
        if !succeeded {
            self.meet_blockers(obstacles, endeavor);
        }
        let noticed = self.meet_watchers(obstacles, endeavor);
        Judgement::Endeavor {
            block,
            succeeded,
            noticed,
        }
    }

    /// I13: when an attempt is Blocked, its owner and the owner of each Block that would have
    /// stopped it alone get a contact with each other.
    fn meet_blockers(&mut self, obstacles: &Obstacles, endeavor: &Endeavor) {
        let &Endeavor { order, action, .. } = endeavor;
        let actor = Party::behind(order);
        for block in obstacles.at(scene_of(order), Stance::Blocking(action)) {
            if !endeavor.gets_past(block.effect) {
                let blocker = Party::behind(block);
                self.contacts
                    .meet(order, actor, blocker, Meeting::BlockedYou(action));
                self.contacts
                    .meet(order, blocker, actor, Meeting::YouBlocked(action));
            }
        }
    }

    /// I12, I13: each attempt that a Watch notices, Blocked or not, gives the watcher a contact,
    /// dated the day that it was filed. Returns the watchers.
    fn meet_watchers(&mut self, obstacles: &Obstacles, endeavor: &Endeavor) -> Vec<CharacterId> {
        let &Endeavor { order, action, .. } = endeavor;
        let watches = obstacles.at(scene_of(order), Stance::Watching(action));
        let noticing = watches.iter().filter(|watch| endeavor.is_noticed_by(watch));
        let mut noticed = Vec::new();
        // An Influence may have a granted Watch beside its own, and sees each attempt once.
        for watcher in noticing.map(|watch| Party::behind(watch)).unique() {
            let seen = Meeting::Seen {
                action,
                day: order.filed,
            };
            self.contacts
                .meet(order, watcher, Party::behind(order), seen);
            noticed.push(watcher.character);
        }
        noticed
    }

    /// I15: an Attack succeeds if it exceeds the victim's level plus their highest Guard. The
    /// victim gets a contact, whether or not it does. Against level 0 it fails and makes none.
    fn attack(
        &mut self,
        game: &Game,
        obstacles: &Obstacles,
        order: &Order,
        contact: &Contact,
    ) -> Judgement {
        let victim = contact.other;
        let place = contact.other_place();
        let level = game.level(victim, place);
        let guard = obstacles.highest(place, Stance::Guarding(victim));
        if level == 0 {
            return Judgement::Attack {
                victim,
                level,
                guard,
                succeeded: false,
            };
        }

        let attacked = Party {
            character: victim,
            city: place.city,
        };
        self.contacts
            .meet(order, attacked, Party::behind(order), Meeting::AttackedYou);
        self.meet_guards(order, level, obstacles.at(place, Stance::Guarding(victim)));

        let succeeded = order.effect > level + guard;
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

    /// I13: if an Attack exceeded the victim's level, the attacker and the owner of each Guard
    /// that alone would have stopped it get a contact with each other.
    fn meet_guards(&mut self, attack: &Order, level: u32, guards: &[&Order]) {
        if attack.effect <= level {
            return;
        }
        let attacker = Party::behind(attack);
        for guard in guards {
            if attack.effect <= level + guard.effect {
                let guardian = Party::behind(guard);
                self.contacts
                    .meet(attack, attacker, guardian, Meeting::GuardedAgainstYou);
                self.contacts
                    .meet(attack, guardian, attacker, Meeting::YouGuardedAgainst);
            }
        }
    }
}

/// I14: a Trace succeeds if it exceeds that Influence's standing Conceal in the month of the
/// Trace. Conceal on an endeavor does not count.
fn trace(obstacles: &Obstacles, order: &Order, contact: &Contact) -> Judgement {
    let other = contact.other;
    let conceal = obstacles.highest(contact.other_place(), Stance::Concealing(other));
    Judgement::Trace {
        other,
        conceal,
        succeeded: order.effect > conceal,
    }
}
