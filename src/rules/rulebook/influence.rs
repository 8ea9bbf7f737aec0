//! The numbers of the Influence system.

use serde::{Deserialize, Serialize};

use super::{Book, Budgeting, Refresh, TotalCap, Unused, at_level};

/// The defaults are the source's. The constants are the same in every chronicle.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct InfluenceNumbers {
    pub book: Book,
    /// I4: what a budget lasts for.
    pub budget: Budgeting,
    /// I5: how often orders lock.
    pub cycle: Refresh,
    /// I4: what becomes of actions that were not spent.
    pub unused: Unused,
    /// I2: what limits a character's levels in all.
    pub total_cap: TotalCap,
    /// I4: the actions that each level has in a month, from level 1.
    pub actions: [u32; 10],
    /// I16: the price of reaching each level, from level 2. `None` is no Grow at all.
    pub growth: Option<[u32; 9]>,
    /// I3: how many characters each level seats, from level 1. `None` is any number.
    pub seats: [Option<u32>; 10],
    /// I2: the highest level that can be bought.
    pub buy_cap: u32,
    /// I8: the most actions that one order takes.
    pub order_cap: u32,
    /// I15: the least effect of an Attack.
    pub attack_min: u32,
}

impl Default for InfluenceNumbers {
    fn default() -> Self {
        Self {
            actions: [2, 4, 6, 8, 10, 12, 14, 16, 18, 20],
            book: Book::Walker,
            budget: Budgeting::EachCycle,
            cycle: Refresh::Monthly,
            unused: Unused::Lost,
            total_cap: TotalCap::Traits,
            growth: Some([6, 6, 9, 16, 25, 36, 49, 64, 81]),
            seats: [
                None,
                None,
                None,
                None,
                None,
                None,
                None,
                Some(3),
                Some(2),
                Some(1),
            ],
            buy_cap: 5,
            order_cap: 30,
            attack_min: 4,
        }
    }
}

/// I6: what it costs to act at a distance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Reach {
    /// The price of each point of effect.
    pub rate: u32,
    /// The most effect that an order can have, where distance limits it.
    pub most: Option<u32>,
}

impl InfluenceNumbers {
    /// I1: the highest level.
    pub const TOP_LEVEL: u32 = 10;
    /// I7: the actions that make one of aid.
    pub const AID_RATE: u32 = 2;
    /// I6: in the Influence's own city.
    pub const AT_HOME: Reach = Reach {
        rate: 1,
        most: None,
    };
    /// I6: in another city of its continent.
    pub const OTHER_CITY: Reach = Reach {
        rate: 2,
        most: Some(10),
    };
    /// I6: on another continent.
    pub const OTHER_CONTINENT: Reach = Reach {
        rate: 4,
        most: Some(5),
    };

    /// D1: choosing a book sets the five numbers in which the books differ.
    #[must_use]
    pub fn with_book(self, book: Book) -> Self {
        let Self {
            actions,
            growth,
            seats,
            order_cap,
            attack_min,
            ..
        } = match book {
            Book::Walker => Self::default(),
            Book::DarkEpics => Self {
                actions: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10],
                growth: Some([3, 6, 9, 12, 15, 18, 21, 24, 27]),
                seats: [None; 10],
                order_cap: 20,
                attack_min: 1,
                ..self
            },
        };
        Self {
            book,
            actions,
            growth,
            seats,
            order_cap,
            attack_min,
            ..self
        }
    }

    /// I4: the actions that this level has in a month.
    pub fn actions_at(&self, level: u32) -> u32 {
        at_level(&self.actions, 1, level).unwrap_or(0)
    }

    /// I16: the price of rising from this level, if it can grow. Nobody rises into a level
    /// of no seats.
    pub fn growth_from(&self, level: u32) -> Option<u32> {
        if self.seats_at(level + 1) == Some(0) {
            return None;
        }
        at_level(&self.growth?, 1, level)
    }

    /// I3: how many may hold exactly this level. `None` is any number.
    pub fn seats_at(&self, level: u32) -> Option<u32> {
        at_level(&self.seats, 1, level).flatten()
    }
}
