//! A15 to A17, and I2: room to grow, and what may be bought.

use crate::rules::facts::{Caution, Refusal, Refused, ensure};
use crate::rules::model::{Bar, CharacterId, Game, Measure, Place, SphereId, System, Time};
use crate::rules::rulebook::AlliesNumbers;

impl Game {
    /// A16: the Growth that the next Standard dot needs. There is none to grow towards without a
    /// dot, or at the top level.
    pub fn growth_needed(&self, character: CharacterId, sphere: SphereId) -> Option<u32> {
        let level = self.level(character, self.home(sphere));
        self.rulebook().allies.growth_from(level)
    }

    /// A16: Growth banks uses up to what the next level needs; more is refused.
    pub(super) fn may_grow(&self, character: CharacterId, sphere: SphereId, uses: u32) -> Refused {
        let place = self.home(sphere);
        let name = self.sphere_name(sphere);
        let Some(needed) = self.growth_needed(character, sphere) else {
            return Err(Refusal::CannotGrow {
                place: name,
                level: self.level(character, place),
            });
        };
        let room = needed.saturating_sub(self.held(character, place, Measure::Growth));
        ensure(uses <= room, Refusal::TooMuchGrowth { sphere: name, room })
    }

    /// A17, I2: the level that the character could buy, by their own sheet. Whether it has a seat
    /// is not theirs to know.
    pub fn purchasable(&self, buyer: CharacterId, place: Place, now: Time) -> Refused<u32> {
        let level = self.level(buyer, place) + 1;
        self.check_level_is_for_sale(place, level)?;
        self.check_room_under_cap(buyer)?;
        if self.system() == System::Allies {
            if level == 1 {
                self.check_not_locked_out(buyer, place.sphere, now)?;
            }
            self.check_first_purchase_of_period(buyer, place.sphere)?;
            self.check_growth_is_banked(buyer, place)?;
        }
        Ok(level)
    }

    /// A14, A15, I2, I3: why no amount of Growth would bring the next level, as things stand.
    pub(in crate::rules) fn no_room_to_rise(
        &self,
        character: CharacterId,
        place: Place,
    ) -> Option<Caution> {
        if let Err(Refusal::OverCap { cap, .. }) = self.check_room_under_cap(character) {
            return Some(Caution::AtCap { cap });
        }
        let level = self.level(character, place) + 1;
        (self.seats(level) == Some(0)).then_some(Caution::NoSeats { level })
    }

    /// A2, I2: there is a highest level that experience can buy, and none of no seats is sold.
    fn check_level_is_for_sale(&self, place: Place, level: u32) -> Refused {
        let most = match self.system() {
            System::Allies if self.seats(level) == Some(0) => level - 1,
            System::Allies => AlliesNumbers::TOP_LEVEL,
            System::Influence => self.rulebook().influence.buy_cap,
        };
        ensure(
            level <= most,
            Refusal::TopLevel {
                place: self.place_name(place),
                most,
            },
        )
    }

    /// A15, I2: a character's Traits limit their levels in all.
    fn check_room_under_cap(&self, buyer: CharacterId) -> Refused {
        if let Some(cap) = self.level_cap(buyer)
            && self.total_levels(buyer) >= cap
        {
            return Err(Refusal::OverCap {
                system: self.system(),
                cap,
            });
        }
        Ok(())
    }

    /// A22: whoever lost their last dot to an Attack must wait to buy into the Type again.
    fn check_not_locked_out(&self, buyer: CharacterId, sphere: SphereId, now: Time) -> Refused {
        for limit in self.limits_on(buyer, now) {
            if limit.sphere == sphere && limit.bar == Bar::LockOut {
                return Err(Refusal::LockedOut {
                    sphere: self.sphere_name(sphere),
                    until: self.real_time(limit.ends, now),
                });
            }
        }
        Ok(())
    }

    /// A17: one purchase for each Type and period.
    fn check_first_purchase_of_period(&self, buyer: CharacterId, sphere: SphereId) -> Refused {
        let period = self.period();
        if let Some(last) = self.purchases.get(&(buyer, sphere))
            && last.period == period.number
        {
            return Err(Refusal::BoughtThisPeriod {
                sphere: self.sphere_name(sphere),
                until: period.returns(),
            });
        }
        Ok(())
    }

    /// A17: a level needs its Growth. The first dot in a Type needs none.
    fn check_growth_is_banked(&self, buyer: CharacterId, place: Place) -> Refused {
        let needed = self.growth_needed(buyer, place.sphere).unwrap_or(0);
        let banked = self.held(buyer, place, Measure::Growth);
        let level = self.level(buyer, place) + 1;
        ensure(
            banked >= needed,
            Refusal::NeedsGrowth {
                sphere: self.place_name(place),
                level,
                banked,
                needed,
            },
        )
    }
}
