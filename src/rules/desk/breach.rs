//! Finding the game limits that stand broken.

use std::collections::BTreeSet;

use itertools::Itertools;

use crate::rules::facts::Breach;
use crate::rules::model::{CharacterId, Game, Measure, Order, System};

impl Game {
    /// Every limit that is broken now.
    pub fn breaches(&self) -> Vec<Breach> {
        let mut breaches = self.overfilled();
        for character in self
            .characters
            .all()
            .filter(|character| !character.is_retired())
        {
            breaches.extend(self.over_cap(character.id));
            match self.system() {
                System::Allies => breaches.extend(self.overgrown(character.id)),
                System::Influence => breaches.extend(self.overordered(character.id)),
            }
        }
        breaches
    }

    /// What is broken now that was not broken, in just that way, before.
    pub fn breaches_since(&self, before: &Game) -> Vec<Breach> {
        let old: BTreeSet<_> = before.breaches().into_iter().collect();
        let mut breaches = self.breaches();
        breaches.retain(|breach| !old.contains(breach));
        breaches
    }

    /// A14, I3: a level seats only so many.
    fn overfilled(&self) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for ((place, level), mut holders) in self.ladder() {
            holders.retain(|holder| self.takes_a_seat(*holder));
            if let Some(seats) = self.seats(level)
                && holders.len() > seats as usize
            {
                breaches.push(Breach::Overfilled {
                    place,
                    level,
                    seats,
                    holders,
                });
            }
        }
        breaches
    }

    /// A15, I2: a character holds only so many levels in all.
    fn over_cap(&self, character: CharacterId) -> Option<Breach> {
        let cap = self.level_cap(character)?;
        let total = self.total_levels(character);
        (total > cap).then_some(Breach::OverCap {
            character,
            total,
            cap,
        })
    }

    /// A16: Growth is banked only up to what the next level needs.
    fn overgrown(&self, character: CharacterId) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for bank in self.holdings_of(character) {
            if bank.measure != Measure::Growth {
                continue;
            }
            let most = self.growth_needed(character, bank.sphere).unwrap_or(0);
            if bank.value > most {
                let place = bank.place();
                breaches.push(Breach::OverGrown {
                    character,
                    place,
                    banked: bank.value,
                    most,
                });
            }
        }
        breaches
    }

    /// I4, I9: an Influence's orders fit its actions, and none needs a higher level than it has.
    fn overordered(&self, character: CharacterId) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for place in self.orders_of(character).map(Order::place).unique() {
            let level = self.level(character, place);
            let orders = self
                .orders_of(character)
                .filter(|order| order.place() == place)
                .collect_vec();
            let ordered: u32 = orders.iter().map(|order| order.own()).sum();
            let too_many = ordered > self.actions_of(character, place, level);
            let too_high = orders.iter().any(|order| order.needs > level);
            if too_many || too_high {
                breaches.push(Breach::Overspent { character, place });
            }
        }
        breaches
    }
}
