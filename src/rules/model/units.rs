//! The amounts that a command can carry. Each has its bounds, so no limit rests on Discord's forms.

use std::fmt;

use serde::{Deserialize, Serialize};

/// A number that its unit cannot hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfBounds {
    pub unit: Unit,
    pub least: i64,
    pub most: i64,
}

impl fmt::Display for OutOfBounds {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:?} {}..={}", self.unit, self.least, self.most)
    }
}

macro_rules! units {
    ($($(#[$doc:meta])* $name:ident($number:ty): $least:literal..=$most:literal;)*) => {
        /// What an amount counts.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Unit {
            $($name,)*
        }

        $(
            $(#[$doc])*
            #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
            #[serde(try_from = "i64")]
            pub struct $name($number);

            impl $name {
                pub const LEAST: Self = Self($least);
                pub const MOST: Self = Self($most);

                /// The amount, if it is within bounds.
                pub fn new(number: $number) -> Result<Self, OutOfBounds> {
                    Self::try_from(i64::from(number))
                }

                pub const fn get(self) -> $number {
                    self.0
                }
            }

            impl TryFrom<i64> for $name {
                type Error = OutOfBounds;

                fn try_from(number: i64) -> Result<Self, OutOfBounds> {
                    match <$number>::try_from(number) {
                        Ok(held) if (Self::LEAST.0..=Self::MOST.0).contains(&held) => Ok(Self(held)),
                        _ => Err(OutOfBounds { unit: Unit::$name, least: $least, most: $most }),
                    }
                }
            }

            impl fmt::Display for $name {
                fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                    self.0.fmt(f)
                }
            }
        )*
    };
}

units! {
    /// Uses of Allies.
    Uses(u32): 0..=99;
    /// Actions of Influence.
    Actions(u32): 0..=99;
    /// The level of an action, or one to check.
    Level(u32): 1..=10;
    /// Dice added to a roll, or taken from it.
    Dice(i32): -20..=20;
    /// A span of time.
    Days(u32): 1..=365;
}

impl Uses {
    pub const NONE: Self = Self(0);
}

impl Actions {
    pub const NONE: Self = Self(0);
}

impl Default for Uses {
    fn default() -> Self {
        Self::NONE
    }
}

impl Default for Actions {
    fn default() -> Self {
        Self::NONE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_amount_past_its_bounds_can_be_neither_made_nor_loaded() {
        assert_eq!(Uses::new(99).map(Uses::get), Ok(99));
        assert!(Uses::new(100).is_err());
        assert!(Level::new(0).is_err());
        assert_eq!(serde_json::from_str::<Dice>("-20").unwrap(), Dice::LEAST);
        assert!(serde_json::from_str::<Dice>("-21").is_err());
        assert!(serde_json::from_str::<Actions>("4294967296").is_err());
    }
}
