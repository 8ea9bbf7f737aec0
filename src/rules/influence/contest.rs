//! I17, step 1: endeavors against Blocks, Watches against Conceal, Traces and Attacks, all at the
//! levels held before the close.

use std::cmp::Reverse;
use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use jiff::civil::Date;

use super::contacts::{NewContacts, Party};
use crate::rules::facts::{Judged, Judgement};
use crate::rules::limits::WITNESSES;
use crate::rules::model::{ActionId, CharacterId, Contact, Game, Meeting, Order, OrderAim, Place};

/// Who took a level from each victim.
pub(super) type Victors = BTreeMap<(CharacterId, Place), BTreeSet<CharacterId>>;

/// What the month's orders did to one another.
pub(super) struct Contest {
    pub judged: Vec<Judged>,
    pub contacts: NewContacts,
    pub victors: Victors,
    pub sightings: Sightings,
}

/// One Influence's Watch on one endeavor in one city, however many orders make it up.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Lookout {
    watcher: Party,
    scene: Place,
    action: ActionId,
}

impl Lookout {
    pub fn of(watch: &Order, action: ActionId) -> Self {
        Self {
            watcher: Party::behind(watch),
            scene: scene_of(watch),
            action,
        }
    }
}

/// How many attempts each Watch noticed, by the day that they were filed.
pub(super) type Sightings = BTreeMap<Lookout, BTreeMap<Date, u32>>;

/// The moves that the orders which lie in wait may have met, by where and for what.
#[derive(Default)]
struct Traffic<'a> {
    attempts: BTreeMap<(Place, ActionId), Vec<Endeavor<'a>>>,
    stopped: BTreeMap<(Place, ActionId), Vec<Endeavor<'a>>>,
    /// Each with its victim's level, which it exceeded.
    attacks: BTreeMap<(Place, CharacterId), Vec<(&'a Order, u32)>>,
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
#[derive(Clone, Copy)]
pub(super) struct Endeavor<'a> {
    pub order: &'a Order,
    pub action: ActionId,
    pub details: &'a str,
    boost: u32,
    pub conceal: u32,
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
            sightings: Sightings::new(),
        };
        let mut traffic = Traffic::default();
        for &order in orders {
            let verdict = contest.judge(game, &obstacles, order, &mut traffic);
            contest.judged.push(Judged {
                order: order.clone(),
                verdict,
            });
        }
        // The strongest first: an Influence may have a granted Watch beside its own.
        for order in orders.iter().sorted_by_key(|order| Reverse(order.effect)) {
            match order.aim {
                OrderAim::Block(action) => contest.block(order, action, &traffic),
                OrderAim::Watch(action) => contest.watch(order, action, &traffic),
                OrderAim::Guard(ward) => contest.guard(order, ward, &traffic),
                _ => {}
            }
        }
        contest
    }

    fn judge<'a>(
        &mut self,
        game: &Game,
        obstacles: &Obstacles,
        order: &'a Order,
        traffic: &mut Traffic<'a>,
    ) -> Judgement {
        if let Some(endeavor) = Endeavor::of(order) {
            return self.endeavor(obstacles, endeavor, traffic);
        }
        match (&order.aim, game.contact_of(order)) {
            (OrderAim::Trace(_), Some(contact)) => trace(obstacles, order, contact),
            (OrderAim::Attack(_), Some(contact)) => {
                self.attack(game, obstacles, order, contact, traffic)
            }
            _ => Judgement::Stood,
        }
    }

    /// I10: an attempt gets past the highest Block or is Blocked, unless it was resolved early.
    ///
    /// I13: if it is Blocked, its owner gets a contact with each Block that would have stopped it
    /// alone.
    fn endeavor<'a>(
        &mut self,
        obstacles: &Obstacles,
        endeavor: Endeavor<'a>,
        traffic: &mut Traffic<'a>,
    ) -> Judgement {
        let Endeavor { order, action, .. } = endeavor;
        let scene = scene_of(order);
        let block = obstacles.block_against(&endeavor);
        let succeeded = order.ruled().unwrap_or(endeavor.gets_past(block));
        traffic
            .attempts
            .entry((scene, action))
            .or_default()
            .push(endeavor);
        if !succeeded {
            traffic
                .stopped
                .entry((scene, action))
                .or_default()
                .push(endeavor);
            let blocks = obstacles.at(scene, Stance::Blocking(action)).iter();
            let stopping = blocks.filter(|block| !endeavor.gets_past(block.effect));
            let met = stopping.map(|block| (Party::behind(block), Meeting::BlockedYou(action)));
            self.contacts.give(order, met);
        }

        let watches = obstacles.at(scene, Stance::Watching(action)).iter();
        let noticing = watches.filter(|watch| endeavor.is_noticed_by(watch));
        Judgement::Endeavor {
            block,
            succeeded,
            noticed: noticing
                .map(|watch| watch.character)
                .dedup()
                .take(WITNESSES)
                .collect(),
        }
    }

    /// I13: a Block's owner gets a contact with each Blocked attempt that it would have stopped
    /// alone.
    fn block(&mut self, block: &Order, action: ActionId, traffic: &Traffic) {
        let attempts = traffic
            .stopped
            .get(&(scene_of(block), action))
            .into_iter()
            .flatten();
        let stopped = attempts.filter(|attempt| !attempt.gets_past(block.effect));
        let met =
            stopped.map(|attempt| (Party::behind(attempt.order), Meeting::YouBlocked(action)));
        self.contacts.give(block, met);
    }

    /// I12, I13: each attempt that a Watch notices, Blocked or not, is counted and gives the
    /// watcher a contact, dated the day that it was filed. An Influence sees each attempt once.
    fn watch(&mut self, watch: &Order, action: ActionId, traffic: &Traffic) {
        let Entry::Vacant(unwatched) = self.sightings.entry(Lookout::of(watch, action)) else {
            return;
        };
        let days = unwatched.insert(BTreeMap::new());
        let mut met = Vec::new();
        for attempt in traffic
            .attempts
            .get(&(scene_of(watch), action))
            .into_iter()
            .flatten()
        {
            if attempt.is_noticed_by(watch) {
                let day = attempt.order.filed;
                *days.entry(day).or_default() += 1;
                met.push((Party::behind(attempt.order), Meeting::Seen { action, day }));
            }
        }
        self.contacts.give(watch, met.into_iter());
    }

    /// I15: an Attack succeeds if it exceeds the victim's level plus their highest Guard. The
    /// victim gets a contact, whether or not it does. Against level 0 it fails and makes none.
    ///
    /// I13: if it exceeded the victim's level, the attacker gets a contact with each Guard that
    /// alone would have stopped it.
    fn attack<'a>(
        &mut self,
        game: &Game,
        obstacles: &Obstacles,
        order: &'a Order,
        contact: &Contact,
        traffic: &mut Traffic<'a>,
    ) -> Judgement {
        let victim = contact.other;
        let place = contact.other_place();
        let level = game.level_this_month(victim, place);
        let guard = obstacles.highest(place, Stance::Guarding(victim));
        let succeeded = order
            .ruled()
            .unwrap_or(level > 0 && order.effect > level + guard);
        if level > 0 {
            let attacked = Party {
                character: victim,
                city: place.city,
            };
            self.contacts
                .meet(order, attacked, Party::behind(order), Meeting::AttackedYou);
        }
        if level > 0 && order.effect > level {
            traffic
                .attacks
                .entry((place, victim))
                .or_default()
                .push((order, level));
            let guards = obstacles.at(place, Stance::Guarding(victim)).iter();
            let stopping = guards.filter(|guard| order.effect <= level + guard.effect);
            let met = stopping.map(|guard| (Party::behind(guard), Meeting::GuardedAgainstYou));
            self.contacts.give(order, met);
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

    /// I13: a Guard's owner gets a contact with each Attack that exceeded the victim's level and
    /// that it alone would have stopped. That is made where the Guard took effect, and so says
    /// nothing of where the other two met.
    fn guard(&mut self, guard: &Order, ward: CharacterId, traffic: &Traffic) {
        let attacks = traffic
            .attacks
            .get(&(scene_of(guard), ward))
            .into_iter()
            .flatten();
        let stopped = attacks.filter(|(attack, level)| attack.effect <= level + guard.effect);
        let met = stopped.map(|(attack, _)| (Party::behind(attack), Meeting::YouGuardedAgainst));
        self.contacts.give(guard, met);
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
        succeeded: order.ruled().unwrap_or(order.effect > conceal),
    }
}
