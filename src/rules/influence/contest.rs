//! I17, step 1: endeavors against Blocks, Traces and Attacks, all at the levels held before the
//! close. Watches and Follows are in `lookouts`.

use std::collections::{BTreeMap, BTreeSet};

use super::contacts::{NewContacts, Party};
use super::lookouts::{self, Sightings};
use crate::rules::facts::{Judged, Judgement};
use crate::rules::model::{
    ActionId, CharacterId, Contact, Game, Measure, Meeting, Order, OrderAim, Place,
};
use crate::rules::rulebook::Book;

/// Who took a level from each victim.
pub(super) type Victors = BTreeMap<(CharacterId, Place), BTreeSet<CharacterId>>;

/// What the month's orders did to one another.
pub(super) struct Contest {
    pub judged: Vec<Judged>,
    pub contacts: NewContacts,
    pub victors: Victors,
    pub sightings: Sightings,
}

/// The moves that the orders which lie in wait may have met, by where and for what.
#[derive(Default)]
struct Traffic<'a> {
    stopped: BTreeMap<(Place, ActionId), Vec<Endeavor<'a>>>,
    /// Each with its victim's level, which it exceeded.
    attacks: BTreeMap<(Place, CharacterId), Vec<(&'a Order, u32)>>,
}

/// What an order that lies in wait is set against.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Stance {
    Blocking(ActionId),
    Guarding(CharacterId),
    Concealing(CharacterId),
    Growing(CharacterId),
}

/// The orders that lie in wait, by where and for what, so that no order is compared with them all.
pub(super) struct Obstacles<'a> {
    index: BTreeMap<(Place, Stance), Vec<&'a Order>>,
    /// The highest on any order of each Influence's.
    cover: BTreeMap<(CharacterId, Place), u32>,
}

impl<'a> Obstacles<'a> {
    pub fn among(orders: &[&'a Order]) -> Self {
        let mut index: BTreeMap<_, Vec<&Order>> = BTreeMap::new();
        let mut cover = BTreeMap::<_, u32>::new();
        for &order in orders {
            let highest = cover.entry((order.character, order.place())).or_default();
            *highest = order.cover().max(*highest);
            let stance = match order.aim {
                OrderAim::Block(endeavor) => Stance::Blocking(endeavor),
                OrderAim::Grow => Stance::Growing(order.character),
                OrderAim::Guard(ward) => Stance::Guarding(ward),
                OrderAim::Conceal => Stance::Concealing(order.character),
                _ => continue,
            };
            index
                .entry((scene_of(order), stance))
                .or_default()
                .push(order);
        }
        Self { index, cover }
    }

    fn at(&self, place: Place, stance: Stance) -> &[&'a Order] {
        self.index.get(&(place, stance)).map_or(&[], Vec::as_slice)
    }

    /// I10, I11: Blocks and Guards do not add; the highest counts.
    fn highest(&self, place: Place, stance: Stance) -> u32 {
        self.at(place, stance)
            .iter()
            .map(|order| order.effect)
            .max()
            .unwrap_or(0)
    }

    fn highest_cover(&self, character: CharacterId, place: Place) -> u32 {
        self.cover.get(&(character, place)).copied().unwrap_or(0)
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
}

impl Contest {
    pub fn run(game: &Game, orders: &[&Order]) -> Self {
        let obstacles = Obstacles::among(orders);
        let mut contest = Self {
            judged: Vec::new(),
            contacts: NewContacts::new(game),
            victors: Victors::new(),
            sightings: Sightings::default(),
        };
        let mut traffic = Traffic::default();
        for &order in orders {
            let verdict = contest.judge(game, &obstacles, order, &mut traffic);
            contest.judged.push(Judged::new(order, verdict));
        }
        let is_dark_epics = game.book() == Book::DarkEpics;
        for order in orders {
            match order.aim {
                OrderAim::Block(action) => contest.block(order, action, &traffic),
                OrderAim::Guard(ward) => contest.guard(order, ward, &traffic),
                OrderAim::Gift(recipient) if is_dark_epics => contest.combine(order, recipient),
                _ => {}
            }
        }
        contest.sightings =
            lookouts::look(game, orders, &mut contest.judged, &mut contest.contacts);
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
            (OrderAim::Trace(_), Some(contact)) => trace(game, obstacles, order, contact),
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

        Judgement::Endeavor {
            block,
            succeeded,
            noticed: Vec::new(),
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

    /// D8: whoever receives a Combine gets a contact with the giver, in the city that it went to.
    fn combine(&mut self, gift: &Order, recipient: CharacterId) {
        let recipient = Party {
            character: recipient,
            city: gift.venue,
        };
        self.contacts
            .meet(gift, recipient, Party::behind(gift), Meeting::Combined);
    }

    /// I15: an Attack succeeds if it exceeds the victim's level plus their highest Guard. The
    /// victim gets a contact, whether or not it does. Against level 0 it fails and makes none.
    ///
    /// I13: if it exceeded the victim's level, the attacker gets a contact with each Guard that
    /// alone would have stopped it. D7: a Defend makes none.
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
        let book = game.book();
        if book == Book::Walker && level > 0 && order.effect > level {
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
        let grown = obstacles
            .at(place, Stance::Growing(victim))
            .iter()
            .map(|grow| grow.effect);
        let bank = game.held(victim, place, Measure::Growth) + grown.sum::<u32>();
        Judgement::Attack {
            victim,
            level,
            guard,
            succeeded,
            at_stake: (book == Book::DarkEpics).then_some(bank),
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
///
/// D5: it must also exceed the highest Stealth on any of that Influence's orders, and it tells
/// whether their level is higher.
fn trace(game: &Game, obstacles: &Obstacles, order: &Order, contact: &Contact) -> Judgement {
    let (other, place) = (contact.other, contact.other_place());
    let mut conceal = obstacles.highest(place, Stance::Concealing(other));
    let mut is_higher = None;
    if game.book() == Book::DarkEpics {
        conceal = conceal.max(obstacles.highest_cover(other, place));
        is_higher = Some(
            game.level_this_month(other, place)
                > game.level_this_month(order.character, order.place()),
        );
    }
    Judgement::Trace {
        other,
        conceal,
        is_higher,
        succeeded: order.ruled().unwrap_or(order.effect > conceal),
    }
}
