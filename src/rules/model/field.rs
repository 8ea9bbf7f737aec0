//! The numbers that a character's sheet can hold.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::{CityId, Name, Names, Place, Skill, SphereId, fold};
use crate::rules::rulebook::{AlliesNumbers, HouseRule, InfluenceNumbers, RuleOf, Rulebook};

/// The rules that a chronicle plays by.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
pub enum System {
    Allies,
    Influence,
}

/// A number on a sheet that belongs to no sphere: an Attribute, a Skill, Humanity or Traits.
#[derive(
    Clone, Copy, Debug, EnumIter, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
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
    Fame,
    Physical,
    Social,
    Mental,
    /// A1: a Skill that one of the chronicle's own Types rolls.
    #[serde(untagged)]
    #[strum(disabled)]
    Own(Skill),
}

impl fmt::Display for Trait {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Own(skill) => f.write_str(skill.as_str()),
            standard => write!(f, "{standard:?}"),
        }
    }
}

impl Trait {
    /// The Skill of this name. `None` if that is another Trait's name, or could be no Skill's.
    pub fn skill(typed: &str) -> Option<Self> {
        let folded = fold(typed);
        match Self::iter().find(|known| fold(&known.to_string()) == folded) {
            Some(known) => known.is_skill().then_some(known),
            None => Skill::new(typed).map(Self::Own),
        }
    }

    /// Whether a Type could roll it. Only Skills start at no dots.
    pub fn is_skill(self) -> bool {
        self.blank() == Some(0)
    }

    /// Those on every sheet of this system. `Game::traits` adds the chronicle's own Skills.
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |name| name.system() == system)
    }

    fn system(self) -> System {
        match self {
            Self::Physical | Self::Social | Self::Mental => System::Influence,
            _ => System::Allies,
        }
    }

    /// What a sheet that says nothing means. `None` is "unrecorded": the rule that needs it does
    /// not apply.
    pub fn blank(self) -> Option<u32> {
        match self {
            Self::Manipulation | Self::Presence | Self::Resolve => Some(1),
            Self::Humanity | Self::Fame | Self::Physical | Self::Social | Self::Mental => None,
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
    /// Those on a sheet of this system.
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |each| {
            system == System::Allies || matches!(each, Self::Level | Self::Growth)
        })
    }

    /// Whether it counts the uses spent this period.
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

/// A field as its reader knows it, with no ids.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldName {
    Trait(Trait),
    Held {
        system: System,
        measure: Measure,
        sphere: Name,
        /// `None` is the home city.
        city: Option<Name>,
    },
}

impl Field {
    pub fn held(sphere: SphereId, city: CityId, measure: Measure) -> Self {
        Self::Held {
            sphere,
            city,
            measure,
        }
    }

    /// What a field can hold at all. Game limits, which a storyteller may break, are narrower.
    pub fn range(self, system: System, rulebook: &Rulebook) -> RangeInclusive<u32> {
        let most = match (system, self.measure()) {
            (System::Allies, None) if self == Self::Trait(Trait::Fame) => AlliesNumbers::TOP_LEVEL,
            (System::Allies, None) => 10,
            (System::Allies, Some(Measure::Growth)) => {
                let prices = rulebook.allies.growth.into_iter();
                prices.fold(AlliesNumbers::TOP_LEVEL, u32::max)
            }
            (System::Allies, Some(measure)) if measure.is_spent() => 99,
            (System::Allies, Some(_)) => AlliesNumbers::TOP_LEVEL,
            (System::Influence, None) => 99,
            (System::Influence, Some(Measure::Growth)) => 9999,
            (System::Influence, Some(_)) => InfluenceNumbers::TOP_LEVEL,
        };
        0..=most
    }

    /// What it measures in its sphere. A Trait has no sphere.
    pub fn measure(self) -> Option<Measure> {
        match self {
            Self::Trait(_) => None,
            Self::Held { measure, .. } => Some(measure),
        }
    }

    /// Where it is held. A Trait is held nowhere.
    pub fn place(self) -> Option<Place> {
        match self {
            Self::Trait(_) => None,
            Self::Held { sphere, city, .. } => Some(Place { sphere, city }),
        }
    }
}

impl Names<'_> {
    /// What a field is called on a sheet of this system.
    pub fn field(self, system: System, field: Field) -> FieldName {
        match field {
            Field::Trait(name) => FieldName::Trait(name),
            Field::Held {
                sphere,
                city,
                measure,
            } => FieldName::Held {
                system,
                measure,
                sphere: self.sphere(sphere),
                city: (city != self.home()).then(|| self.city(city)),
            },
        }
    }
}

impl HouseRule {
    /// The system that it is a rule of, if only one has it.
    pub fn system(self) -> Option<System> {
        match self.rule_of() {
            RuleOf::Allies => Some(System::Allies),
            RuleOf::Influence => Some(System::Influence),
            RuleOf::Both => None,
        }
    }

    /// Whether a chronicle of this system has it.
    pub fn applies(self, system: System) -> bool {
        self.system().is_none_or(|only| only == system)
    }

    /// The house rules of one system.
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |rule| rule.applies(system))
    }
}
