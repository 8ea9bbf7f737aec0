//! Which orders still stand at the close. An override since the filing can make one void.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::price::actions_taken;
use crate::rules::facts::{Flaw, Judged, Judgement};
use crate::rules::model::{CharacterId, Game, Measure, Order, OrderAim, OrderState, Place};

/// The month's orders, parted into those that resolve and those that do not.
#[derive(Default)]
pub(super) struct Docket<'a> {
    pub legal: Vec<&'a Order>,
    pub void: Vec<Judged>,
}

/// What one Influence has to pay for its orders with.
struct Funds {
    level: u32,
    own: u32,
    aid: u32,
}

impl Funds {
    fn of(game: &Game, character: CharacterId, place: Place) -> Self {
        // Not `level`: what a retired character filed still runs its course.
        let held = game.held(character, place, Measure::Level);
        let level = held.saturating_sub(game.late_levels_of(character, place));
        Self {
            level,
            own: game.actions_of(character, place, level),
            aid: game.aid_given(character, place),
        }
    }

    fn pay_for(&mut self, order: &Order) {
        self.own = self.own.saturating_sub(order.own());
        self.aid = self.aid.saturating_sub(order.aid);
    }
}

impl<'a> Docket<'a> {
    /// Each Influence pays for its orders in turn, and those that it cannot pay for are void.
    pub fn of(game: &'a Game) -> Self {
        let mut docket = Self::default();
        for character in game.characters.all() {
            docket.add(game, character.id);
        }
        docket
    }

    fn add(&mut self, game: &'a Game, character: CharacterId) {
        let mut all_means = BTreeMap::new();
        for order in in_order_of_payment(game, character) {
            let means = all_means
                .entry(order.place())
                .or_insert_with(|| Funds::of(game, character, order.place()));
            if let Some(flaw) = flaw_in(game, order, means) {
                self.void.push(Judged::new(order, Judgement::Void(flaw)));
            } else {
                means.pay_for(order);
                self.legal.push(order);
            }
        }
    }
}

impl Game {
    /// The numbers of a character's orders that an override or a house rule has left unfit. An
    /// assist that waits for approval may yet stand.
    pub(in crate::rules) fn unfit_orders(&self, character: CharacterId) -> Vec<u32> {
        let mut docket = Docket::default();
        docket.add(self, character);
        docket
            .void
            .retain(|judged| judged.verdict != Judgement::Void(Flaw::Unapproved));
        docket
            .void
            .iter()
            .map(|judged| judged.order.number)
            .sorted()
            .collect()
    }
}

/// The orders that a close would void, were it now.
pub fn void_orders(game: &Game) -> Vec<Order> {
    let void = Docket::of(game).void.into_iter();
    void.map(|judged| judged.order).collect()
}

/// I8, I15, I16: whether a house rule that has changed since the filing would refuse the order.
fn breaks_house_rule(game: &Game, order: &Order) -> bool {
    let numbers = &game.rulebook().influence;
    let is_weak = matches!(order.aim, OrderAim::Attack(_)) && order.effect < numbers.attack_min;
    let cannot_grow = order.aim == OrderAim::Grow && numbers.growth.is_none();
    let is_other_books = game.check_book(order).is_err() || needs_other_answer(game, order);
    is_weak || cannot_grow || is_other_books || actions_taken(order) > numbers.order_cap
}

/// I15, D6: whoever Attacked you is Attacked back in one book, and Traced first in the other.
fn needs_other_answer(game: &Game, order: &Order) -> bool {
    let book = game.book();
    match (
        &order.aim,
        game.contact_of(order).filter(|contact| !contact.named),
    ) {
        (OrderAim::Trace(_), Some(contact)) => !contact.can_be_traced(book),
        (OrderAim::Attack(_), Some(contact)) => !contact.can_be_attacked(book),
        _ => false,
    }
}

/// What is already done is paid for first, and then the cheapest, so the dearest are the ones to
/// go. I5: the order of filing never matters.
fn in_order_of_payment(game: &Game, character: CharacterId) -> Vec<&Order> {
    let mut orders: Vec<&Order> = game.orders_of(character).collect();
    orders.sort_by_key(|&order| {
        let is_sealed = order.state == OrderState::Sealed;
        (
            is_sealed,
            order.price,
            order.aid,
            order.venue,
            &order.aim,
            order.filed,
        )
    });
    orders
}

/// Why an order could not be filed today. Only a sealed one can be void.
fn flaw_in(game: &Game, order: &Order, means: &Funds) -> Option<Flaw> {
    if order.state != OrderState::Sealed {
        return None;
    }
    if matches!(order.aim, OrderAim::Assist(_)) {
        return Some(Flaw::Unapproved);
    }
    if breaks_house_rule(game, order) {
        return Some(Flaw::HouseRule);
    }
    if means.level < order.needs {
        return Some(Flaw::Level);
    }
    let can_grow = game.rulebook().influence.growth_from(means.level).is_some();
    if order.aim == OrderAim::Grow && !can_grow {
        return Some(Flaw::Level);
    }
    if order.own() > means.own || order.aid > means.aid {
        return Some(Flaw::Budget);
    }
    None
}
