//! Snowflakes. Those of people and places come from their names, so a database outlives a run.

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use serde_json::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Id(pub u64);

/// The leading digit of an id says what it names. Discord will not reach these until the 2050s.
const BAND: u64 = 1_000_000_000_000_000_000;
const PLACES: u64 = 6 * BAND;
const MEMBERS: u64 = 7 * BAND;
const DMS: u64 = 8 * BAND;

/// A short name is spelt out in its id, so that a DM to someone from an earlier run can still be
/// addressed. Other names are hashed into the upper half of the band.
const ALPHABET: &[u8] = b"abcdefghijklmnopqrstuvwxyz0123456789_.-";
const BASE: u64 = ALPHABET.len() as u64 + 1;
const LONGEST_SPELT: usize = 11;
const HASHED: u64 = BAND / 2;

const DISCORD_EPOCH_MS: u64 = 1_420_070_400_000;

impl Id {
    /// The bot's user, and its application.
    pub const BOT: Self = Self(5 * BAND + 1);
    /// The owner of every server, who never plays.
    pub const OWNER: Self = Self(5 * BAND + 2);

    /// An id from the real time. It never repeats between runs: the bot takes a repeat for a
    /// redelivery.
    pub fn fresh() -> Self {
        static LAST: AtomicU64 = AtomicU64::new(0);
        let now = jiff::Timestamp::now()
            .as_millisecond()
            .unsigned_abs()
            .saturating_sub(DISCORD_EPOCH_MS);
        LAST.fetch_max(now << 22, Ordering::Relaxed);
        Self(LAST.fetch_add(1, Ordering::Relaxed) + 1)
    }

    /// The same id, as a clock that is so far ahead would have made it.
    pub fn shifted(self, lead: jiff::SignedDuration) -> Self {
        let milliseconds = lead.as_secs() * 1000;
        Self(self.0.saturating_add_signed(milliseconds << 22))
    }

    /// A server, role, channel or command.
    pub fn named(path: &str) -> Self {
        Self(PLACES + hash(&path.to_lowercase()) % BAND)
    }

    pub fn member(name: &str) -> Self {
        let name = name.to_lowercase();
        Self(MEMBERS + spell(&name).unwrap_or_else(|| HASHED + hash(&name) % HASHED))
    }

    /// The name that a member's id spells, or a made-up one if it was hashed.
    pub fn member_name(self) -> Option<String> {
        let mut code = self.offset_in(MEMBERS)?;
        if code >= HASHED {
            return Some(format!("member-{:04}", code % 10_000));
        }
        let mut name = String::new();
        while code > 0 {
            name.insert(
                0,
                char::from(ALPHABET[(code % BASE).checked_sub(1)? as usize]),
            );
            code /= BASE;
        }
        Some(name)
    }

    /// The DM channel of this member.
    pub fn dm_channel(self) -> Option<Self> {
        Some(Self(DMS + self.offset_in(MEMBERS)?))
    }

    /// The member whose DM channel this is.
    pub fn dm_member(self) -> Option<Self> {
        Some(Self(MEMBERS + self.offset_in(DMS)?))
    }

    fn offset_in(self, band: u64) -> Option<u64> {
        self.0.checked_sub(band).filter(|offset| *offset < BAND)
    }
}

fn spell(name: &str) -> Option<u64> {
    if name.len() > LONGEST_SPELT {
        return None;
    }
    name.bytes().try_fold(0, |code, byte| {
        Some(code * BASE + ALPHABET.iter().position(|b| *b == byte)? as u64 + 1)
    })
}

/// FNV-1a, because the standard hasher may change between Rust releases.
fn hash(text: &str) -> u64 {
    text.bytes().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

impl fmt::Display for Id {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Serialize for Id {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de> Deserialize<'de> for Id {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let id = value.as_u64().or_else(|| value.as_str()?.parse().ok());
        id.map(Self)
            .ok_or_else(|| de::Error::custom(format!("{value} is not an id")))
    }
}

#[cfg(test)]
mod tests {
    use super::Id;

    #[test]
    fn a_short_name_is_read_back_from_its_dm_channel() {
        for name in ["a", "st2", "mary-ann.b_", "-----------"] {
            let channel = Id::member(name).dm_channel().unwrap();
            assert_eq!(channel.dm_member().unwrap().member_name().unwrap(), name);
            assert!(i64::try_from(channel.0).is_ok());
        }
    }

    #[test]
    fn any_name_has_one_id_whatever_its_case() {
        assert_eq!(Id::member("Zoë"), Id::member("ZOË"));
        assert_ne!(
            Id::member("a-very-long-name-1"),
            Id::member("a-very-long-name-2")
        );
    }

    #[test]
    fn an_id_from_the_real_discord_is_nobody() {
        assert_eq!(Id(1_234_567_890_123_456_789).member_name(), None);
    }
}
