//! Keeping what a character has found out.

use super::ledger::Ledger;
use super::model::{CharacterId, EarnedName, EntryId, Named};

impl Ledger<'_> {
    /// G8: a character who is told a hidden NPC's name can aim at them from then on. Returns the
    /// name, to be told.
    pub(super) fn reveal(&mut self, holder: CharacterId, other: CharacterId) -> Named<CharacterId> {
        if self.character(other).is_hidden() && holder != other {
            let is_renamed = self.names_for(holder).character(other) != self.name(other);
            match self.earned_names.get(&(holder, other)).cloned() {
                Some(earned) if !is_renamed => self.rely(&earned),
                _ => self.put(EarnedName {
                    holder,
                    other,
                    at: self.now,
                    entry: Some(self.entry()),
                }),
            }
        }
        Named {
            id: other,
            name: self.name(other),
        }
    }

    /// G8: a shared lead gives a hidden NPC's name as its giver knew it at the lead's `entry`.
    pub(super) fn pass_name_on(
        &mut self,
        giver: CharacterId,
        holder: CharacterId,
        other: CharacterId,
        entry: EntryId,
    ) {
        let known = self
            .earned_names
            .get(&(giver, other))
            .and_then(|earned| earned.entry);
        let entry = known
            .or(self.character(other).hidden_since)
            .map_or(entry, |known| known.min(entry));
        if self.has_earned_name(holder, other) {
            self.rely_on_name(holder, other);
        } else if self.character(other).is_hidden() && holder != other {
            self.put(EarnedName {
                holder,
                other,
                at: self.now,
                entry: Some(entry),
            });
        }
    }

    /// A move against a hidden NPC stands on the entry that gave the name.
    pub(super) fn rely_on_name(&mut self, holder: CharacterId, other: CharacterId) {
        if let Some(earned) = self.before.earned_names.get(&(holder, other)) {
            self.rely(earned);
        }
    }
}
