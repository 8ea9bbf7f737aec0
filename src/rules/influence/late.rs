//! I5: a level bought after the lock counts from the next month.

use crate::rules::facts::Notice;
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Game, LateLevel, Place};

impl Game {
    /// The levels that are on an Influence's sheet, and were bought too late for this month.
    pub(super) fn late_levels_of(&self, character: CharacterId, place: Place) -> u32 {
        let period = self.period();
        let late = self.late_levels.of(character).filter(|late| {
            let is_here = late.sphere == place.sphere && late.city == place.city;
            is_here && late.period == period.number && Some(late.locked) == period.ends
        });
        late.count() as u32
    }

    /// I5: the level that an Influence acts with, and is Attacked at, this month.
    pub(super) fn level_this_month(&self, character: CharacterId, place: Place) -> u32 {
        self.level(character, place)
            .saturating_sub(self.late_levels_of(character, place))
    }
}

/// Marks the level that has just been bought, and tells its buyer.
pub fn count_from_next_month(ledger: &mut Ledger, character: CharacterId, place: Place) {
    let period = ledger.period();
    let id = ledger.new_id();
    ledger.put(LateLevel {
        character,
        id,
        period: period.number,
        sphere: place.sphere,
        city: place.city,
        locked: period.ends.unwrap_or(ledger.now),
    });
    let notice = Notice::BoughtLate {
        place: ledger.place_name(place),
        level: ledger.level(character, place),
    };
    ledger.tell(character, notice);
}
