//! I17, steps 2 to 4: banking Grow, losses, and who rises.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::contest::Victors;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    CharacterId, Fate, Game, Measure, Movement, Name, Order, OrderAim, Place,
};
use crate::rules::rulebook::{AttackLosses, Book};

/// I17: qualifiers rise from the top level downwards, and within a level by category and then
/// city, alphabetically.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct TurnToRise {
    level: Reverse<u32>,
    category: Name,
    city: Name,
}

/// Moves every Influence that lost a level or qualified for one, and returns them.
pub(super) fn settle(ledger: &mut Ledger, orders: &[&Order], victors: &Victors) -> Vec<Movement> {
    bank_grow(ledger, orders);

    let mut movements = Vec::new();
    let mut qualifiers: BTreeMap<TurnToRise, Vec<Movement>> = BTreeMap::new();
    for ((place, _), holders) in ledger.before.ladder() {
        for character in holders {
            let level = ledger.before.level_this_month(character, place);
            let influence = Movement {
                character,
                place,
                from: level,
                to: level,
                losses: levels_lost(ledger, victors, character, place),
                banked: ledger.held(character, place, Measure::Growth),
                fate: Fate::Lost,
            };
            if influence.losses > 0 {
                movements.push(apply_losses(ledger, influence));
            } else if qualifies(ledger, &influence) {
                let turn = TurnToRise {
                    level: Reverse(level),
                    category: ledger.sphere_name(place.sphere),
                    city: ledger.city_name(place.city),
                };
                qualifiers.entry(turn).or_default().push(influence);
            }
        }
    }
    for rivals in qualifiers.into_values() {
        movements.extend(rise(ledger, &rivals));
    }
    movements
}

/// I5: a level bought after the lock takes no part in the close, and is added to what it leaves.
fn set_level(ledger: &mut Ledger, influence: &Movement, level: u32) {
    let late = ledger.late_levels_of(influence.character, influence.place);
    ledger.hold(
        influence.character,
        influence.place,
        Measure::Level,
        level + late,
    );
}

/// I16: Grow banks its actions, from month to month.
fn bank_grow(ledger: &mut Ledger, orders: &[&Order]) {
    for order in orders.iter().filter(|order| order.aim == OrderAim::Grow) {
        let banked = ledger.held(order.character, order.place(), Measure::Growth);
        ledger.hold(
            order.character,
            order.place(),
            Measure::Growth,
            banked + order.effect,
        );
    }
}

/// I16: the next level is priced at the level held before the close.
fn price_of_next_level(game: &Game, influence: &Movement) -> Option<u32> {
    game.rulebook().influence.growth_from(influence.from)
}

/// I17, step 2: an Influence qualifies if its bank covers the price.
fn qualifies(game: &Game, influence: &Movement) -> bool {
    price_of_next_level(game, influence).is_some_and(|price| influence.banked >= price)
}

/// I15: each attacker who succeeds takes one level, however many of their Attacks succeed. By
/// house rule, all the attackers together take only one.
fn levels_lost(game: &Game, victors: &Victors, victim: CharacterId, place: Place) -> u32 {
    let Some(attackers) = victors.get(&(victim, place)) else {
        return 0;
    };
    match game.rulebook().attack_losses {
        AttackLosses::Each => attackers.len() as u32,
        AttackLosses::One => 1,
    }
}

/// I17, step 3: losses apply, down to 0. An Influence that both lost and qualifies pays the price,
/// and ends one level higher than it would have, whatever the seats.
///
/// D6: a successful Attack also empties the victim's Growth, so they do not rise.
fn apply_losses(ledger: &mut Ledger, influence: Movement) -> Movement {
    if ledger.book() == Book::DarkEpics {
        ledger.hold(influence.character, influence.place, Measure::Growth, 0);
    } else if qualifies(ledger, &influence) {
        return grow(ledger, influence);
    }
    let to = influence.from.saturating_sub(influence.losses);
    set_level(ledger, &influence, to);
    Movement {
        to,
        fate: Fate::Lost,
        ..influence
    }
}

/// I16: an Influence gains one level a month at most, and its surplus stays banked.
fn grow(ledger: &mut Ledger, influence: Movement) -> Movement {
    let to = (influence.from + 1).saturating_sub(influence.losses);
    let surplus = influence.banked - price_of_next_level(ledger, &influence).unwrap_or(0);
    set_level(ledger, &influence, to);
    ledger.hold(
        influence.character,
        influence.place,
        Measure::Growth,
        surplus,
    );
    Movement {
        to,
        fate: Fate::Grew,
        ..influence
    }
}

/// I17, step 4, for all who would reach one level of one place. Among those whom I2 allows, too
/// few seats go to the largest banks; where equal banks compete for the last seats, those stay
/// empty. Whoever does not rise keeps the bank.
fn rise(ledger: &mut Ledger, rivals: &[Movement]) -> Vec<Movement> {
    let mut settled = Vec::new();
    let mut allowed = Vec::new();
    for &rival in rivals {
        if !has_room_for_a_level(ledger, rival.character) {
            settled.push(Movement {
                fate: Fate::Capped,
                ..rival
            });
        } else if ledger.takes_a_seat(rival.character) {
            allowed.push(rival);
        } else {
            settled.push(grow(ledger, rival));
        }
    }

    let mut free_seats = free_seats(ledger, rivals[0].place, rivals[0].from + 1);
    allowed.sort_by_key(|rival| Reverse(rival.banked));
    for equals in allowed.chunk_by(|first, second| first.banked == second.banked) {
        for &rival in equals {
            if equals.len() <= free_seats {
                settled.push(grow(ledger, rival));
            } else if free_seats > 0 {
                settled.push(Movement {
                    fate: Fate::Tied,
                    ..rival
                });
            } else {
                settled.push(Movement {
                    fate: Fate::NoSeat,
                    ..rival
                });
            }
        }
        free_seats = free_seats.saturating_sub(equals.len());
    }
    settled
}

/// I2: a character's levels total at most their Traits, if any is recorded.
fn has_room_for_a_level(game: &Game, character: CharacterId) -> bool {
    game.level_cap(character)
        .is_none_or(|cap| game.total_levels(character) < cap)
}

/// I3: seats are counted for each city and exact level, as they now stand.
fn free_seats(game: &Game, place: Place, level: u32) -> usize {
    match game.seats(level) {
        Some(seats) => (seats as usize).saturating_sub(game.seated(place, level).count()),
        None => usize::MAX,
    }
}
