//! The values that house rules take, as storytellers type them.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};
use unicode_normalization::UnicodeNormalization;

/// What a house rule's value looks like.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct ValueShape {
    /// How many numbers it is made of.
    pub numbers: usize,
    /// The word that may stand for any one of those numbers.
    pub wildcard: Option<&'static str>,
    /// The words that may stand for the whole of it.
    pub words: Vec<String>,
}

/// Something that a house rule can be set to.
pub(super) trait RuleValue: Sized {
    fn shape() -> ValueShape;
    fn read(typed: &str) -> Option<Self>;
    /// As `read` takes it.
    fn written(&self) -> String;
    /// The numbers in it, which its rule bounds.
    fn numbers(&self) -> Vec<u32>;
}

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $default:ident, $($other:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(Display, EnumIter, Serialize, Deserialize)]
        #[strum(serialize_all = "kebab-case")]
        #[serde(rename_all = "kebab-case")]
        pub enum $name {
            #[default]
            $default,
            $($other),*
        }

        impl RuleValue for $name {
            fn shape() -> ValueShape {
                let words = Self::iter().map(|value| value.written()).collect();
                ValueShape { words, ..ValueShape::default() }
            }

            fn read(typed: &str) -> Option<Self> {
                Self::iter().find(|value| is_word(typed, &value.written()))
            }

            fn written(&self) -> String {
                self.to_string()
            }

            fn numbers(&self) -> Vec<u32> {
                Vec::new()
            }
        }
    )*};
}

choices! {
    /// A10: what Humanity caps.
    Humanity { Cap, Strict, Off }
    /// A20: whose wait an Attack starts.
    AttackLimit { PerAttacker, PerTarget }
    /// A25: how several Blocks on one action count.
    Blocks { Sum, Highest }
    /// I5: who closes the month.
    Close { Storyteller, Automatic }
    /// I15: how many levels several attackers take.
    AttackLosses { Each, One }
    /// Whose Influence rules are played.
    Book { Walker, DarkEpics }
    /// I4: whether the cycles of one calendar month share a budget.
    Budgeting { EachCycle, Monthly }
    /// I4: what becomes of actions that were not spent.
    Unused { Lost, Kept }
    /// A14, I3: whether NPCs take seats.
    NpcSeats { On, Off }
    /// When players are sent what storytellers write.
    Outcomes { AtOnce, Held }
}

/// I2: what limits a character's levels in all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TotalCap {
    #[default]
    Traits,
    Levels(u32),
    Unlimited,
}

const ANY: &str = "any";
const OFF: &str = "off";
const TRAITS: &str = "traits";
const NONE: &str = "none";

/// What may follow a number that is a length of time.
const UNITS: [&str; 6] = ["hours", "hour", "h", "days", "day", "d"];

impl RuleValue for u32 {
    fn shape() -> ValueShape {
        ValueShape {
            numbers: 1,
            ..ValueShape::default()
        }
    }

    fn read(typed: &str) -> Option<Self> {
        typed.nfkc().collect::<String>().trim().parse().ok()
    }

    fn written(&self) -> String {
        self.to_string()
    }

    fn numbers(&self) -> Vec<u32> {
        vec![*self]
    }
}

/// A face of a die.
impl RuleValue for u8 {
    fn shape() -> ValueShape {
        u32::shape()
    }

    fn read(typed: &str) -> Option<Self> {
        u32::read(typed)?.try_into().ok()
    }

    fn written(&self) -> String {
        self.to_string()
    }

    fn numbers(&self) -> Vec<u32> {
        vec![u32::from(*self)]
    }
}

/// One level's seats.
impl RuleValue for Option<u32> {
    fn shape() -> ValueShape {
        ValueShape {
            wildcard: Some(ANY),
            ..u32::shape()
        }
    }

    fn read(typed: &str) -> Option<Self> {
        if is_word(typed, ANY) {
            return Some(None);
        }
        u32::read(typed).map(Some)
    }

    fn written(&self) -> String {
        self.map_or(ANY.into(), |seats| seats.written())
    }

    fn numbers(&self) -> Vec<u32> {
        Vec::from_iter(*self)
    }
}

/// A list, typed with commas or spaces.
impl<Item: RuleValue, const LENGTH: usize> RuleValue for [Item; LENGTH] {
    fn shape() -> ValueShape {
        ValueShape {
            numbers: LENGTH,
            ..Item::shape()
        }
    }

    fn read(typed: &str) -> Option<Self> {
        let typed: String = typed.nfkc().collect();
        let parts = typed.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '/'));
        let items: Option<Vec<Item>> = parts
            .filter(|part| !part.is_empty())
            .map(Item::read)
            .collect();
        items?.try_into().ok()
    }

    fn written(&self) -> String {
        self.iter().map(Item::written).join(",")
    }

    fn numbers(&self) -> Vec<u32> {
        self.iter().flat_map(Item::numbers).collect()
    }
}

/// A list of prices, or no sale at all.
impl<const LENGTH: usize> RuleValue for Option<[u32; LENGTH]> {
    fn shape() -> ValueShape {
        ValueShape {
            words: vec![OFF.into()],
            ..<[u32; LENGTH]>::shape()
        }
    }

    fn read(typed: &str) -> Option<Self> {
        if is_word(typed, OFF) || is_word(typed, NONE) {
            return Some(None);
        }
        RuleValue::read(typed).map(Some)
    }

    fn written(&self) -> String {
        self.map_or(OFF.into(), |prices| prices.written())
    }

    fn numbers(&self) -> Vec<u32> {
        self.iter().flatten().copied().collect()
    }
}

impl RuleValue for TotalCap {
    fn shape() -> ValueShape {
        ValueShape {
            words: vec![TRAITS.into(), NONE.into()],
            ..u32::shape()
        }
    }

    fn read(typed: &str) -> Option<Self> {
        if is_word(typed, TRAITS) {
            Some(Self::Traits)
        } else if is_word(typed, NONE) {
            Some(Self::Unlimited)
        } else {
            u32::read(typed).map(Self::Levels)
        }
    }

    fn written(&self) -> String {
        match self {
            Self::Traits => TRAITS.into(),
            Self::Levels(levels) => levels.written(),
            Self::Unlimited => NONE.into(),
        }
    }

    fn numbers(&self) -> Vec<u32> {
        match self {
            Self::Levels(levels) => vec![*levels],
            Self::Traits | Self::Unlimited => Vec::new(),
        }
    }
}

/// Whether this is the identifier, whatever its case, spaces, dashes and underscores.
pub(super) fn is_word(typed: &str, identifier: &str) -> bool {
    let loose = |text: &str| -> String {
        let letters = text.nfkc().flat_map(char::to_lowercase);
        letters
            .filter(|c| c.is_alphanumeric() || matches!(c, '.' | ',' | ':' | '/'))
            .collect()
    };
    loose(typed) == loose(identifier)
}

/// `12 hours` or `12h` as `12`, where the `unit` is hours.
pub(super) fn without_unit(typed: &str, unit: char) -> String {
    let typed = typed.nfkc().collect::<String>().trim().to_lowercase();
    let mut spellings = UNITS.iter().filter(|spelling| spelling.starts_with(unit));
    let number = spellings.find_map(|spelling| typed.strip_suffix(spelling));
    number.unwrap_or(&typed).to_owned()
}
