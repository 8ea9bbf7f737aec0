//! A table of records. It is a persistent map, so a copy costs one pointer.

use std::ops::RangeBounds;

use rpds::RedBlackTreeMapSync;
use serde::Serialize;
use serde::de::DeserializeOwned;

/// Something that a chronicle remembers, under a key.
pub trait Record: Clone {
    type Key: Ord + Serialize;
    /// The name of its table, in the `Game` and in the database.
    const TABLE: &str;

    fn key(&self) -> Self::Key;
}

/// Work that is done once for each kind of record.
pub trait EachTable {
    fn table<R: Record + DeserializeOwned>(&mut self);
}

/// What the journal calls a record, such as `characters:7`.
pub fn mark<R: Record>(key: &R::Key) -> String {
    let key = serde_json::to_string(key).expect("a key is numbers and words");
    [R::TABLE, ":", &key].concat()
}

/// The live records of one kind, in the order of their keys.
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

    pub(super) fn insert(&mut self, record: R) {
        self.0.insert_mut(record.key(), record);
    }

    pub(super) fn remove(&mut self, key: &R::Key) {
        self.0.remove_mut(key);
    }

    pub(super) fn retain(&mut self, keeps: impl Fn(&R) -> bool) {
        let dropped: Vec<_> = self
            .all()
            .filter(|record| !keeps(record))
            .map(Record::key)
            .collect();
        for key in dropped {
            self.remove(&key);
        }
    }
}

impl<Owner: Copy, R: Record<Key = (Owner, u32)>> Table<R> {
    /// The records of one character or one sphere, oldest first.
    pub fn of(&self, owner: Owner) -> impl DoubleEndedIterator<Item = &R> {
        self.range((owner, 0)..=(owner, u32::MAX))
    }
}

/// One key, perhaps one, or several.
pub(super) trait Keys<Key> {
    fn keys(self) -> Vec<Key>;
}

impl<Key> Keys<Key> for Key {
    fn keys(self) -> Vec<Key> {
        vec![self]
    }
}

impl<Key> Keys<Key> for Option<Key> {
    fn keys(self) -> Vec<Key> {
        Vec::from_iter(self)
    }
}

impl<Key> Keys<Key> for Vec<Key> {
    fn keys(self) -> Vec<Key> {
        self
    }
}
