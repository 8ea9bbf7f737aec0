//! The numbers that a character's sheet can hold.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::{CityId, SphereId};

#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
pub enum System {
    Allies,
    Influence,
}

impl System {
    /// What its rules call a sphere.
    pub fn sphere_word(self) -> &'static str {
        if self == Self::Allies {
            "Type"
        } else {
            "category"
        }
    }
}

#[derive(
    Clone,
    Copy,
    Debug,
    Display,
    EnumIter,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
)]
pub enum Trait {
    Manipulation,
    Presence,
    Resolve,
    Humanity,
    Academics,
    Computers,
    Medicine,
    Occult,
    Persuasion,
    Politics,
    Science,
    Socialize,
    Streetwise,
    Physical,
    Social,
    Mental,
}

impl Trait {
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |each| (*each >= Self::Physical) == (system == System::Influence))
    }

    /// What a sheet that says nothing means. `None` is "unrecorded": the rule that needs it does not apply.
    pub fn blank(self) -> Option<u32> {
        match self {
            Self::Manipulation | Self::Presence | Self::Resolve => Some(1),
            Self::Humanity | Self::Physical | Self::Social | Self::Mental => None,
            _ => Some(0),
        }
    }
}

/// A number that a character has in one sphere.
#[derive(
    Clone, Copy, Debug, EnumIter, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub enum Measure {
    /// Standard dots in Allies; the level in Influence.
    Level,
    Ascendant,
    Domain,
    Retainer,
    Status,
    Growth,
    LevelSpent,
    AscendantSpent,
    DomainSpent,
    RetainerSpent,
}

impl Measure {
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |each| {
            system == System::Allies || matches!(each, Self::Level | Self::Growth)
        })
    }

    pub fn is_spent(self) -> bool {
        matches!(
            self,
            Self::LevelSpent | Self::AscendantSpent | Self::DomainSpent | Self::RetainerSpent
        )
    }

    /// A count, where the rest are dots.
    pub fn comes_from_play(self) -> bool {
        self == Self::Growth || self.is_spent()
    }
}

/// A numeric column of the roster. Allies are always held in the home city.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Field {
    Trait(Trait),
    Held {
        sphere: SphereId,
        city: CityId,
        measure: Measure,
    },
}

impl Field {
    /// What a field can hold at all. Game limits, which a storyteller may break, are narrower.
    pub fn range(self, system: System) -> RangeInclusive<u32> {
        let most = match (self, system) {
            (Field::Trait(_), System::Allies) => 10,
            (Field::Trait(_), System::Influence) => 99,
            (
                Field::Held {
                    measure: Measure::Growth,
                    ..
                },
                System::Influence,
            ) => 9999,
            (Field::Held { .. }, System::Influence) => 10,
            (Field::Held { measure, .. }, System::Allies) if measure.is_spent() => 99,
            (Field::Held { .. }, System::Allies) => 5,
        };
        0..=most
    }
}
