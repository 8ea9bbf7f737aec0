//! A chronicle's live records. A `Game` is cheap to copy, so a preview or a refusal simply drops its copy.

use std::ops::RangeBounds;

use rpds::RedBlackTreeMapSync;
use serde::{Deserialize, Serialize};

use super::{
    ActionId, Aid, Attack, Brace, Character, CharacterId, City, CityId, Contact, Deed, EntryId,
    Favourite, Gift, Holding, Lead, Limit, ListAction, Measure, Modifier, Order, Pause, Period,
    PersonId, Placement, Purchase, Request, RequestId, Score, Settings, Spend, Sphere, SphereId,
    Trait,
};
use crate::rules::rulebook::HouseRules;

pub trait Record: Clone + Into<Row> {
    type Key: Ord + Serialize;
    const TABLE: &str;
    fn key(&self) -> Self::Key;
}

/// What the journal calls a record, such as `characters:7`.
pub fn mark<R: Record>(key: &R::Key) -> String {
    [
        R::TABLE,
        ":",
        &serde_json::to_string(key).expect("a key is numbers and words"),
    ]
    .concat()
}

#[derive(Clone)]
pub struct Table<R: Record>(RedBlackTreeMapSync<R::Key, R>);

impl<R: Record> Default for Table<R> {
    fn default() -> Self {
        Self(RedBlackTreeMapSync::new_sync())
    }
}

impl<R: Record> Table<R> {
    pub fn get(&self, key: &R::Key) -> Option<&R> {
        self.0.get(key)
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &R> {
        self.0.values()
    }

    pub fn range(&self, keys: impl RangeBounds<R::Key>) -> impl DoubleEndedIterator<Item = &R> {
        self.0.range(keys).map(|(_, record)| record)
    }

    pub fn last(&self) -> Option<&R> {
        self.0.last().map(|(_, record)| record)
    }

    pub fn count(&self) -> usize {
        self.0.size()
    }
}

impl<Owner: Copy, R: Record<Key = (Owner, u32)>> Table<R> {
    /// The records of one character or one sphere, oldest first.
    pub fn of(&self, owner: Owner) -> impl DoubleEndedIterator<Item = &R> {
        self.range((owner, 0)..=(owner, u32::MAX))
    }
}

/// One key, perhaps one, or several.
trait Keys<Key> {
    fn keys(self) -> impl Iterator<Item = Key>;
}

impl<Key> Keys<Key> for Key {
    fn keys(self) -> impl Iterator<Item = Key> {
        std::iter::once(self)
    }
}

impl<Key> Keys<Key> for Option<Key> {
    fn keys(self) -> impl Iterator<Item = Key> {
        self.into_iter()
    }
}

impl<Key> Keys<Key> for Vec<Key> {
    fn keys(self) -> impl Iterator<Item = Key> {
        self.into_iter()
    }
}

/// Declares each table: its record, its key, and the records that it cannot exist without.
macro_rules! tables {
    ($($table:ident: $record:ident, |$it:ident| -> $key:ty { $get:expr } $(, $parent:ident($id:expr))*;)*) => {
        #[derive(Clone, Default)]
        pub struct Game {
            /// The newest entry in the journal.
            pub newest: EntryId,
            /// The last id given to any record.
            pub serial: u32,
            $(pub $table: Table<$record>,)*
        }

        /// A record of any table, as the journal keeps it.
        #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
        pub enum Row {
            $($record($record),)*
        }

        $(
            impl Record for $record {
                type Key = $key;
                const TABLE: &str = stringify!($table);
                fn key(&self) -> $key {
                    let $it = self;
                    $get
                }
            }

            impl From<$record> for Row {
                fn from(record: $record) -> Self {
                    Self::$record(record)
                }
            }
        )*

        impl Row {
            /// Each table's name, beside that of its record.
            pub const TABLES: &[(&str, &str)] = &[$((stringify!($table), stringify!($record)),)*];

            pub fn table(&self) -> &'static str {
                match self { $(Self::$record(_) => $record::TABLE,)* }
            }

            pub fn mark(&self) -> String {
                match self { $(Self::$record(record) => mark::<$record>(&record.key()),)* }
            }

            pub fn stands_on(&self) -> Vec<String> {
                let mut marks = Vec::new();
                match self {
                    $(Self::$record($it) => {
                        let _ = $it;
                        $(marks.extend(Keys::<<$parent as Record>::Key>::keys($id).map(|id| mark::<$parent>(&id)));)*
                    })*
                }
                marks
            }
        }

        impl Game {
            /// The record that has this one's key.
            pub fn current(&self, row: &Row) -> Option<Row> {
                match row { $(Row::$record(record) => self.$table.get(&record.key()).cloned().map(Row::from),)* }
            }

            /// For loading. A rule has no `&mut Game`: it changes records through its `Ledger`.
            pub fn insert(&mut self, row: Row) {
                match row { $(Row::$record(record) => self.$table.0.insert_mut(record.key(), record),)* }
            }

            pub(super) fn delete(&mut self, row: &Row) {
                match row { $(Row::$record(record) => self.$table.0.remove_mut(&record.key()),)* };
            }

            /// Every record, table by table.
            #[cfg(test)]
            pub fn rows(&self) -> Vec<Row> {
                itertools::chain!($(self.$table.all().cloned().map(Row::from)),*).collect()
            }
        }
    };
}

tables! {
    settings: Settings, |_it| -> () {()}, City(_it.home);
    house_rules: HouseRules, |_it| -> () {()};
    pauses: Pause, |_it| -> () {()};
    periods: Period, |it| -> u32 { it.number };
    spheres: Sphere, |it| -> SphereId { it.id };
    cities: City, |it| -> CityId { it.id };
    actions: ListAction, |it| -> ActionId { it.id }, Sphere(it.sphere);
    characters: Character, |it| -> CharacterId { it.id };
    scores: Score, |it| -> (CharacterId, Trait) { (it.character, it.name) }, Character(it.character);
    holdings: Holding, |it| -> (CharacterId, SphereId, CityId, Measure)
        { (it.character, it.sphere, it.city, it.measure) },
        Character(it.character), Sphere(it.sphere), City(it.city);
    favourites: Favourite, |it| -> PersonId { it.person }, Character(it.character);
    requests: Request, |it| -> RequestId { it.id },
        Character(it.character), Sphere(it.matter.spheres()), City(it.matter.cities()), ListAction(it.matter.action());

    spends: Spend, |it| -> (CharacterId, u32) { (it.character, it.id) },
        Character(it.character), Period(it.period), Gift(it.gift.map(|gift| (it.character, gift)));
    gifts: Gift, |it| -> (CharacterId, u32) { (it.recipient, it.id) }, Character(it.recipient), Period(it.period);
    braces: Brace, |it| -> (CharacterId, SphereId) { (it.character, it.sphere) }, Character(it.character);
    deeds: Deed, |it| -> EntryId { it.entry },
        Character(it.actor), Character(it.target()), ListAction(it.list_action());
    leads: Lead, |it| -> (CharacterId, u32) { (it.holder, it.number) }, Character(it.holder), Deed(it.deed);
    placements: Placement, |it| -> (SphereId, u32) { (it.sphere, it.deed.0) }, Deed(it.deed);
    attacks: Attack, |it| -> EntryId { it.entry }, Deed(it.entry);
    limits: Limit, |it| -> (CharacterId, u32) { (it.character, it.id) }, Character(it.character);
    modifiers: Modifier, |it| -> (CharacterId, u32) { (it.character, it.id) }, Character(it.character);
    purchases: Purchase, |it| -> (CharacterId, SphereId) { (it.character, it.sphere) },
        Character(it.character), Period(it.period);

    orders: Order, |it| -> ((CharacterId, u32), u32) { ((it.character, it.period), it.number) },
        Character(it.character), Period(it.period), Sphere(it.sphere), City(it.city), City(it.venue),
        ListAction(it.aim.action()), Character(it.aim.character()),
        Contact(it.aim.contact().map(|number| (it.character, number)));
    aids: Aid, |it| -> (CharacterId, u32) { (it.character, it.id) },
        Character(it.character), Period(it.period), Sphere(it.sphere), City(it.city);
    contacts: Contact, |it| -> (CharacterId, u32) { (it.holder, it.number) },
        Character(it.holder), Character(it.other), Sphere(it.sphere), City(it.city), City(it.other_city);
}
