//! Keeping what a character has found out.

use super::ledger::Ledger;
use super::model::{CharacterId, EarnedName, Named, Standing};

impl Ledger<'_> {
    /// G8: a character who is told a hidden NPC's name can aim at them from then on. Returns the
    /// name, to be told.
    pub(super) fn reveal(&mut self, holder: CharacterId, other: CharacterId) -> Named<CharacterId> {
        if self.character(other).standing == Standing::Hidden && holder != other {
            match self.earned_names.get(&(holder, other)).cloned() {
                Some(earned) => self.rely(&earned),
                None => self.put(EarnedName {
                    holder,
                    other,
                    at: self.now,
                }),
            }
        }
        Named {
            id: other,
            name: self.name(other),
        }
    }

    /// A move against a hidden NPC stands on the entry that gave the name.
    pub(super) fn rely_on_name(&mut self, holder: CharacterId, other: CharacterId) {
        if let Some(earned) = self.before.earned_names.get(&(holder, other)) {
            self.rely(earned);
        }
    }
}
