//! Game limits that stand broken. A storyteller may break any of them, and is told which.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::influence::view::actions_of;
use super::model::{CharacterId, Game, Measure, Order, Place, System};

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Breach {
    /// A14, I3.
    Overfilled {
        place: Place,
        level: u32,
        seats: u32,
        holders: Vec<CharacterId>,
    },
    /// A15, I2.
    OverCap {
        character: CharacterId,
        total: u32,
        cap: u32,
    },
    /// More is spent or ordered in a place than its level now allows.
    Overspent {
        character: CharacterId,
        place: Place,
    },
    /// A16.
    OverGrown {
        character: CharacterId,
        place: Place,
        banked: u32,
        most: u32,
    },
}

impl Game {
    /// Who holds each level of each place, in one pass.
    pub fn ladder(&self) -> BTreeMap<(Place, u32), Vec<CharacterId>> {
        let mut ladder = BTreeMap::<_, Vec<_>>::new();
        for holding in self
            .holdings
            .all()
            .filter(|each| each.measure == Measure::Level)
        {
            if !self.character(holding.character).is_retired() {
                let place = Place {
                    sphere: holding.sphere,
                    city: holding.city,
                };
                ladder
                    .entry((place, holding.value))
                    .or_default()
                    .push(holding.character);
            }
        }
        ladder
    }

    pub fn breaches(&self) -> Vec<Breach> {
        let mut breaches = Vec::new();
        for ((place, level), holders) in self.ladder() {
            if let Some(seats) = self
                .seats(level)
                .filter(|seats| holders.len() > *seats as usize)
            {
                breaches.push(Breach::Overfilled {
                    place,
                    level,
                    seats,
                    holders,
                });
            }
        }
        for character in self
            .characters
            .all()
            .filter(|each| !each.is_retired())
            .map(|each| each.id)
        {
            let total = self.total_levels(character);
            if let Some(cap) = self.level_cap(character).filter(|cap| total > *cap) {
                breaches.push(Breach::OverCap {
                    character,
                    total,
                    cap,
                });
            }
            for place in self.orders_of(character).map(Order::place).unique() {
                let orders = || {
                    self.orders_of(character)
                        .filter(|order| order.place() == place)
                };
                let level = self.level(character, place);
                if orders().map(Order::own).sum::<u32>() > actions_of(level)
                    || orders().any(|order| order.needs > level)
                {
                    breaches.push(Breach::Overspent { character, place });
                }
            }
            let banks = self
                .holdings_of(character)
                .filter(|each| each.measure == Measure::Growth);
            for bank in banks.filter(|_| self.system() == System::Allies) {
                let place = self.home(bank.sphere);
                let most = self.growth_needed(character, bank.sphere).unwrap_or(0);
                if bank.value > most {
                    breaches.push(Breach::OverGrown {
                        character,
                        place,
                        banked: bank.value,
                        most,
                    });
                }
            }
        }
        breaches
    }

    /// What is broken now that was not broken, in just that way, before.
    pub fn breaches_since(&self, before: &Game) -> Vec<Breach> {
        let old: BTreeSet<_> = before.breaches().into_iter().collect();
        self.breaches()
            .into_iter()
            .filter(|breach| !old.contains(breach))
            .collect()
    }
}
