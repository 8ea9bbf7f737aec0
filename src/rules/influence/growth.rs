//! I17, steps 3 to 5: banking Grow, losses, and who rises.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::close::{Fate, Movement};
use super::contest::Victors;
use super::view::growth_price;
use crate::rules::ledger::Ledger;
use crate::rules::model::{Measure, Order, OrderAim};
use crate::rules::rulebook::AttackLosses;

/// Returns every Influence that lost a level or qualified for one.
pub fn settle(ledger: &mut Ledger, orders: &[&Order], victors: &Victors) -> Vec<Movement> {
    for order in orders.iter().filter(|order| order.aim == OrderAim::Grow) {
        let banked = ledger.held(order.character, order.place(), Measure::Growth) + order.effect;
        ledger.hold(order.character, order.place(), Measure::Growth, banked);
    }

    let mut movements = Vec::new();
    let mut hopefuls = BTreeMap::<_, Vec<Movement>>::new();
    for ((place, from), holders) in ledger.before.ladder() {
        for character in holders {
            let losses = victors.get(&(character, place)).map_or(0, |victors| {
                match ledger.house_rules().attack_losses {
                    AttackLosses::Each => victors.len() as u32,
                    AttackLosses::One => 1,
                }
            });
            let banked = ledger.held(character, place, Measure::Growth);
            let qualifies = growth_price(from).is_some_and(|price| banked >= price);
            let movement = Movement {
                character,
                place,
                from,
                to: from,
                losses,
                banked,
                fate: Fate::Lost,
            };
            match (losses, qualifies) {
                (0, false) => {}
                (0, true) => {
                    let turn = (
                        Reverse(from),
                        ledger.sphere_name(place.sphere),
                        ledger.city_name(place.city),
                    );
                    hopefuls.entry(turn).or_default().push(movement);
                }
                (_, false) => movements.push(move_to(
                    ledger,
                    movement,
                    from.saturating_sub(losses),
                    Fate::Lost,
                )),
                (_, true) => movements.push(move_to(
                    ledger,
                    movement,
                    (from + 1).saturating_sub(losses),
                    Fate::Grew,
                )),
            }
        }
    }
    for rivals in hopefuls.into_values() {
        movements.extend(rise(ledger, rivals));
    }
    movements
}

fn move_to(ledger: &mut Ledger, movement: Movement, to: u32, fate: Fate) -> Movement {
    let Movement {
        character,
        place,
        from,
        banked,
        ..
    } = movement;
    ledger.hold(character, place, Measure::Level, to);
    if fate == Fate::Grew {
        ledger.hold(
            character,
            place,
            Measure::Growth,
            banked - growth_price(from).unwrap_or(0),
        );
    }
    Movement {
        to,
        fate,
        ..movement
    }
}

/// Step 5, for all who would reach one level of one place.
fn rise(ledger: &mut Ledger, rivals: Vec<Movement>) -> Vec<Movement> {
    let (place, level) = (rivals[0].place, rivals[0].from + 1);
    let has_room = |it: &Movement| {
        ledger
            .level_cap(it.character)
            .is_none_or(|cap| ledger.total_levels(it.character) < cap)
    };
    let (allowed, capped): (Vec<_>, Vec<_>) = rivals.into_iter().partition(has_room);
    let mut settled: Vec<_> = capped
        .into_iter()
        .map(|it| Movement {
            fate: Fate::Capped,
            ..it
        })
        .collect();

    let mut free = ledger.seats(level).map_or(usize::MAX, |it| {
        (it as usize).saturating_sub(ledger.holders(place, level).count())
    });
    let by_bank = allowed
        .into_iter()
        .sorted_by_key(|it| Reverse(it.banked))
        .collect::<Vec<_>>();
    for equals in by_bank.chunk_by(|a, b| a.banked == b.banked) {
        if equals.len() <= free {
            settled.extend(
                equals
                    .iter()
                    .map(|it| move_to(ledger, *it, level, Fate::Grew)),
            );
        } else {
            let fate = if free > 0 { Fate::Tied } else { Fate::NoSeat };
            settled.extend(equals.iter().map(|it| Movement { fate, ..*it }));
        }
        free = free.saturating_sub(equals.len());
    }
    settled
}
