//! I12, D2 to D4: Watches and Follows. An order has a cover, and a lookout has a strength and
//! something that it looks for.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

use itertools::Itertools;
use jiff::civil::Date;

use super::contacts::{NewContacts, Party};
use super::contest::scene_of;
use crate::rules::facts::{Judged, Judgement};
use crate::rules::limits::WITNESSES;
use crate::rules::model::{
    CharacterId, Game, Glimpse, Meeting, Order, OrderAim, OrderKind, OrderState, Place, Quarry,
};

/// Where a lookout looks, and for what.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Beat {
    /// I12, D3: an endeavor or a kind of order, in the city where it takes effect.
    City(Place, Quarry),
    /// D3: Follows that are aimed at one Influence.
    FollowsOn(CharacterId, Place),
    /// D4: all that one Influence does.
    OrdersOf(CharacterId, Place),
}

impl Beat {
    /// That of a Watch or a Follow.
    fn kept_by(game: &Game, lookout: &Order) -> Option<Self> {
        Some(match lookout.aim {
            OrderAim::Watch(Quarry::Kind(OrderKind::Follow)) => {
                Self::FollowsOn(lookout.character, lookout.place())
            }
            OrderAim::Watch(quarry) => Self::City(scene_of(lookout), quarry),
            OrderAim::Follow(_) => {
                let contact = game.contact_of(lookout)?;
                Self::OrdersOf(contact.other, contact.other_place())
            }
            _ => return None,
        })
    }

    /// Those on which an order can be seen. What a storyteller placed is on none.
    fn crossed_by(game: &Game, order: &Order) -> Vec<Self> {
        if order.state == OrderState::Granted {
            return Vec::new();
        }
        let watched = match (&order.aim, game.contact_of(order)) {
            (OrderAim::Act { action, .. }, _) => {
                Self::City(scene_of(order), Quarry::Endeavor(*action))
            }
            (OrderAim::Follow(_), Some(contact)) => {
                Self::FollowsOn(contact.other, contact.other_place())
            }
            (aim, _) => Self::City(scene_of(order), Quarry::Kind(aim.kind())),
        };
        vec![watched, Self::OrdersOf(order.character, order.place())]
    }
}

/// I12, D2: a lookout notices each order of another's whose cover is less than its strength.
fn notices(lookout: &Order, order: &Order) -> bool {
    lookout.character != order.character && order.cover() < lookout.effect
}

/// D3, D4: an order's kind, and the endeavor or kind that it named. What is off the list was named
/// from its player's details, and so goes unnamed.
fn glimpse_of(game: &Game, order: &Order) -> Glimpse {
    let named = match order.aim {
        OrderAim::Watch(quarry) => Some(quarry),
        OrderAim::Block(action) => Some(Quarry::Endeavor(action)),
        OrderAim::Act { action, .. } if game.action(action).listed => {
            Some(Quarry::Endeavor(action))
        }
        _ => None,
    };
    Glimpse {
        kind: order.aim.kind(),
        named,
    }
}

/// How many orders each Influence's Watch noticed, by the day that they were filed.
#[derive(Default)]
pub(super) struct Sightings(BTreeMap<(Party, Beat), BTreeMap<Date, u32>>);

impl Sightings {
    /// However many orders make the Watch up.
    pub fn of(&self, game: &Game, watch: &Order) -> Option<&BTreeMap<Date, u32>> {
        self.0
            .get(&(Party::behind(watch), Beat::kept_by(game, watch)?))
    }
}

/// Sets every lookout among the month's orders to work, and notes on each order who saw it.
pub(super) fn look(
    game: &Game,
    orders: &[&Order],
    judged: &mut [Judged],
    contacts: &mut NewContacts,
) -> Sightings {
    let mut beats = BTreeMap::<Beat, Vec<usize>>::new();
    for (at, order) in orders.iter().enumerate() {
        for beat in Beat::crossed_by(game, order) {
            beats.entry(beat).or_default().push(at);
        }
    }
    let mut sightings = Sightings::default();
    // The strongest first: an Influence may have a granted Watch beside its own.
    for (own, lookout) in orders
        .iter()
        .enumerate()
        .sorted_by_key(|(_, order)| Reverse(order.effect))
    {
        let Some(beat) = Beat::kept_by(game, lookout) else {
            continue;
        };
        let passing = beats.get(&beat).into_iter().flatten().copied();
        let noticed = passing
            .filter(|at| notices(lookout, orders[*at]))
            .collect_vec();
        for &at in &noticed {
            note_witness(&mut judged[at], lookout);
        }
        let noticed = noticed.into_iter().map(|at| orders[at]);
        if let Beat::OrdersOf(other, _) = beat {
            // Sorted, since the order of filing would say which are hidden.
            let seen = noticed
                .map(|order| glimpse_of(game, order))
                .sorted()
                .collect();
            judged[own].verdict = Judgement::Follow { other, seen };
        } else if let Entry::Vacant(unwatched) = sightings.0.entry((Party::behind(lookout), beat)) {
            unwatched.insert(watch(game, lookout, noticed, contacts));
        }
    }
    sightings
}

/// I12, I13, D3: each order that a Watch notices, Blocked or not, is counted and gives the watcher
/// a contact, dated the day that it was filed.
fn watch<'a>(
    game: &Game,
    watch: &Order,
    noticed: impl Iterator<Item = &'a Order>,
    contacts: &mut NewContacts,
) -> BTreeMap<Date, u32> {
    let mut days = BTreeMap::new();
    let mut met = Vec::new();
    for order in noticed {
        let day = order.filed;
        *days.entry(day).or_default() += 1;
        let meeting = match order.aim {
            OrderAim::Act { action, .. } => Meeting::Seen { action, day },
            _ => Meeting::Noticed {
                order: glimpse_of(game, order),
                day,
            },
        };
        met.push((Party::behind(order), meeting));
    }
    contacts.give(watch, met.into_iter());
    days
}

/// For the storytellers, who are given only so many names.
fn note_witness(seen: &mut Judged, lookout: &Order) {
    let witnesses = match (&lookout.aim, &mut seen.verdict) {
        (OrderAim::Follow(_), _) => &mut seen.followers,
        (_, Judgement::Endeavor { noticed, .. }) => noticed,
        _ => &mut seen.watchers,
    };
    if let Err(place) = witnesses.binary_search(&lookout.character) {
        witnesses.insert(place, lookout.character);
        witnesses.truncate(WITNESSES);
    }
}
