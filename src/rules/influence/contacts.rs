//! I13: making contacts, in an order that gives nothing away.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use jiff::civil::Date;

use crate::rules::model::{CharacterId, CityId, Contact, Game, Meeting, Order, SphereId};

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
struct Encounter {
    holder: CharacterId,
    sphere: SphereId,
    city: CityId,
    venue: CityId,
    meeting: Meeting,
}

/// The contacts that one close makes, before they are numbered.
pub(super) struct NewContacts {
    month: Date,
    salt: u32,
    made: Vec<(Encounter, Party)>,
}

impl NewContacts {
    pub fn new(game: &Game) -> Self {
        Self {
            month: game.period().month,
            salt: game.settings().salt,
            made: Vec::new(),
        }
    }

    /// I13: a contact is new for every event, and is made where the `event` took effect. Nobody
    /// gets one with themselves.
    pub fn meet(&mut self, event: &Order, holder: Party, other: Party, meeting: Meeting) {
        if holder.character == other.character {
            return;
        }
        let encounter = Encounter {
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
            (self.salt, self.month, encounter, other, *repeat).hash(&mut hasher);
            *repeat += 1;
            drawn.push((encounter, hasher.finish(), other));
        }
        drawn.sort();
        drawn
            .into_iter()
            .map(|(encounter, _, other)| self.contact(encounter, other))
            .collect()
    }

    fn contact(&self, encounter: Encounter, other: Party) -> Contact {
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
        }
    }
}
