//! A15 to A17, and I2: room to grow, and what may be bought.

use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::model::{Bar, CharacterId, Game, Measure, Place, SphereId, System, Time};

/// No purchase goes above this, in either system.
const TOP_BOUGHT: u32 = 5;

impl Game {
    /// A16: the Growth that the next Standard dot needs, where there is one to grow towards.
    pub fn growth_needed(&self, character: CharacterId, sphere: SphereId) -> Option<u32> {
        Some(self.level(character, self.home(sphere)) + 1)
            .filter(|next| (2..=TOP_BOUGHT).contains(next))
    }

    pub(super) fn may_grow(&self, character: CharacterId, sphere: SphereId, uses: u32) -> Refused {
        let name = self.sphere_name(sphere);
        let needed = self
            .growth_needed(character, sphere)
            .ok_or(Refusal::CannotGrow {
                place: name.clone(),
                level: self.level(character, self.home(sphere)),
            })?;
        let room = needed.saturating_sub(self.held(character, self.home(sphere), Measure::Growth));
        ensure(uses <= room, Refusal::TooMuchGrowth { sphere: name, room })
    }

    /// The level that the character could buy, by their own sheet. Whether it has a seat is not theirs to know.
    pub fn purchasable(&self, buyer: CharacterId, place: Place, now: Time) -> Refused<u32> {
        let (level, system, sphere) = (
            self.level(buyer, place) + 1,
            self.system(),
            self.place_name(place),
        );
        ensure(
            level <= TOP_BOUGHT,
            Refusal::TopLevel {
                place: sphere.clone(),
                most: TOP_BOUGHT,
            },
        )?;
        if let Some(cap) = self
            .level_cap(buyer)
            .filter(|cap| self.total_levels(buyer) >= *cap)
        {
            return Err(Refusal::OverCap { system, cap });
        }
        if system == System::Influence {
            return Ok(level);
        }
        let mut limits = self.limits_on(buyer, now);
        if let Some(limit) =
            limits.find(|it| level == 1 && it.sphere == place.sphere && it.bar == Bar::LockOut)
        {
            return Err(Refusal::LockedOut {
                sphere,
                until: self.real_time(limit.ends, now),
            });
        }
        let bought = self
            .purchases
            .get(&(buyer, place.sphere))
            .is_some_and(|it| it.period == self.period().number);
        ensure(
            !bought,
            Refusal::BoughtThisPeriod {
                sphere: sphere.clone(),
                until: self.period().returns(),
            },
        )?;
        let banked = self.held(buyer, place, Measure::Growth);
        ensure(
            level == 1 || banked >= level,
            Refusal::NeedsGrowth {
                sphere,
                banked,
                needed: level,
            },
        )?;
        Ok(level)
    }
}
