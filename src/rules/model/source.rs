//! A2: the sources that uses come from, and what has been spent of each.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use super::{CharacterId, Game, Measure, Spend, SphereId};
use crate::rules::rulebook::AlliesNumbers;

/// What pays for an action.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    Standard,
    Ascendant,
    Domain,
    Retainer,
    /// As a choice, several sources at once; in a payment, a gift.
    Combine,
}

impl Source {
    /// A character's own sources, in the order that ties are broken (A4, A5).
    pub const OWN: [Self; 4] = [
        Self::Standard,
        Self::Ascendant,
        Self::Domain,
        Self::Retainer,
    ];

    /// The number on the sheet that is this source's level.
    pub fn level(self) -> Option<Measure> {
        match self {
            Self::Standard => Some(Measure::Level),
            Self::Ascendant => Some(Measure::Ascendant),
            Self::Domain => Some(Measure::Domain),
            Self::Retainer => Some(Measure::Retainer),
            Self::Combine => None,
        }
    }

    /// The number on the sheet that is what this source has spent.
    pub fn spent(self) -> Option<Measure> {
        match self {
            Self::Standard => Some(Measure::LevelSpent),
            Self::Ascendant => Some(Measure::AscendantSpent),
            Self::Domain => Some(Measure::DomainSpent),
            Self::Retainer => Some(Measure::RetainerSpent),
            Self::Combine => None,
        }
    }

    /// The source whose spending this number counts, if it counts any.
    pub fn spent_as(measure: Measure) -> Option<Self> {
        Self::OWN
            .into_iter()
            .find(|source| source.spent() == Some(measure))
    }

    /// A2: each source gives so many uses for each of its levels.
    pub fn uses_per_dot(self, numbers: &AlliesNumbers) -> u32 {
        let [standard, ascendant, domain, retainer] = numbers.uses_per_dot;
        match self {
            Self::Standard => standard,
            Self::Ascendant => ascendant,
            Self::Domain => domain,
            Self::Retainer => retainer,
            Self::Combine => 0,
        }
    }
}

impl Game {
    /// A3: only this period's spends count.
    pub fn spends_of(&self, character: CharacterId) -> impl Iterator<Item = &Spend> {
        let period = self.period().number;
        self.spends
            .of(character)
            .filter(move |spend| spend.period == period)
    }

    /// What a source has spent this period, less what a storyteller gave back.
    pub fn net_spent(&self, character: CharacterId, sphere: SphereId, source: Source) -> i32 {
        self.spends_of(character)
            .filter(|spend| spend.sphere == sphere && spend.source == source)
            .map(|spend| spend.uses)
            .sum()
    }

    /// What a source has spent this period, never below 0.
    pub fn spent(&self, character: CharacterId, sphere: SphereId, source: Source) -> u32 {
        self.net_spent(character, sphere, source)
            .max(0)
            .unsigned_abs()
    }
}
