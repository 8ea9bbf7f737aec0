//! I13: making contacts, in an order that gives nothing away.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use crate::rules::limits::CONTACTS_FROM_AN_ORDER;
use crate::rules::model::{
    CharacterId, CityId, Contact, Game, Meeting, Order, PeriodName, SphereId,
};

/// One side of a meeting: a character, and the city of their Influence.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Party {
    pub character: CharacterId,
    pub city: CityId,
}

impl Party {
    /// The Influence that filed an order.
    pub fn behind(order: &Order) -> Self {
        Self {
            character: order.character,
            city: order.city,
        }
    }
}

/// All that a holder knows of a contact.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct NewContact {
    holder: CharacterId,
    sphere: SphereId,
    city: CityId,
    venue: CityId,
    meeting: Meeting,
}

/// The contacts that one close makes, before they are numbered.
pub(super) struct NewContacts {
    month: PeriodName,
    salt: u32,
    made: Vec<(NewContact, Party)>,
}

impl NewContacts {
    pub fn new(game: &Game) -> Self {
        Self {
            month: game.period().month,
            salt: game.settings().salt,
            made: Vec::new(),
        }
    }

    /// I13: one order gives its owner a contact with each Influence that it met, made where the
    /// order took effect. Nobody gets one with themselves. If there are too many, those that are
    /// kept are drawn by lot, which says nothing of their owners.
    pub fn give(&mut self, order: &Order, met: impl Iterator<Item = (Party, Meeting)>) {
        let mut met = met
            .filter(|(other, _)| other.character != order.character)
            .collect_vec();
        if met.len() > CONTACTS_FROM_AN_ORDER {
            // Each has a lot of its own, so that a late order changes nobody else's (C3).
            let mut repeats = BTreeMap::<Party, u32>::new();
            met.sort_by_cached_key(|(other, _)| {
                let repeat = repeats.entry(*other).or_default();
                *repeat += 1;
                self.lot(order, *other, *repeat)
            });
            met.truncate(CONTACTS_FROM_AN_ORDER);
        }
        for (other, meeting) in met {
            self.meet(order, Party::behind(order), other, meeting);
        }
    }

    /// A number that no player can work out, and that is the same in a preview and in the close.
    fn lot(&self, order: &Order, other: Party, repeat: u32) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.salt, order.order_key(), other, repeat).hash(&mut hasher);
        hasher.finish()
    }

    /// I13: a contact is new for every event, and is made where the `event` took effect.
    pub fn meet(&mut self, event: &Order, holder: Party, other: Party, meeting: Meeting) {
        let encounter = NewContact {
            holder: holder.character,
            sphere: event.sphere,
            city: holder.city,
            venue: event.venue,
            meeting,
        };
        self.made.push((encounter, other));
    }

    /// I13: the contacts of one close come in an order that says nothing of their owners. They are
    /// sorted by what their holder knows, and then by a salted hash.
    pub fn shuffled(self) -> Vec<Contact> {
        let mut repeats = BTreeMap::new();
        let mut drawn = Vec::new();
        for &(encounter, other) in &self.made {
            // Without this count, one owner's contacts would come out side by side.
            let repeat: &mut u32 = repeats.entry((encounter, other)).or_default();
            let mut hasher = DefaultHasher::new();
            (self.salt, self.month.day(), encounter, other, *repeat).hash(&mut hasher);
            *repeat += 1;
            drawn.push((encounter, hasher.finish(), other));
        }
        drawn.sort();
        drawn
            .into_iter()
            .map(|(encounter, _, other)| self.contact(encounter, other))
            .collect()
    }

    fn contact(&self, encounter: NewContact, other: Party) -> Contact {
        Contact {
            holder: encounter.holder,
            number: 0,
            sphere: encounter.sphere,
            city: encounter.city,
            venue: encounter.venue,
            other: other.character,
            other_city: other.city,
            meeting: encounter.meeting,
            month: self.month,
            named: false,
            shared_with: Vec::new(),
        }
    }
}
