//! House rules: the rulings that a chronicle may make differently.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{System, fold};

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $default:ident, $($other:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
        #[strum(serialize_all = "kebab-case")]
        #[serde(rename_all = "kebab-case")]
        pub enum $name { #[default] $default, $($other),* }
    )*};
}

choices! {
    /// A3: when spent uses return.
    Refresh { Monthly, Weekly, Fortnightly, Manual }
    /// A10: what Humanity caps.
    Humanity { Cap, Strict, Off }
    /// A20: whose week an Attack uses up.
    AttackLimit { PerAttacker, PerTarget }
    /// A25: how several Blocks on one action count.
    Blocks { Sum, Highest }
    /// I5: who closes the month.
    Close { Storyteller, Automatic }
    /// I15: how many levels several attackers take.
    AttackLosses { Each, One }
}

/// A chronicle stores all of these, so that a new default never alters a running game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct HouseRules {
    pub refresh: Refresh,
    pub humanity: Humanity,
    pub attack_limit: AttackLimit,
    /// A21, in hours.
    pub defense_window: u32,
    pub blocks: Blocks,
    pub close: Close,
    pub attack_losses: AttackLosses,
}

pub const MAX_DEFENSE_WINDOW: u32 = 720;

#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq)]
#[strum(serialize_all = "snake_case")]
pub enum HouseRule {
    Refresh,
    Humanity,
    AttackLimit,
    DefenseWindow,
    Blocks,
    Close,
    AttackLosses,
}

fn loose(typed: &str) -> String {
    fold(typed).replace(['_', '-', ' '], "")
}

fn pick<T: IntoEnumIterator + ToString>(typed: &str) -> Option<T> {
    T::iter().find(|each| loose(&each.to_string()) == loose(typed))
}

impl HouseRule {
    pub fn named(typed: &str) -> Option<Self> {
        pick(typed)
    }

    pub fn system(self) -> System {
        if matches!(self, Self::Close | Self::AttackLosses) {
            System::Influence
        } else {
            System::Allies
        }
    }

    pub fn of(system: System) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |rule| rule.system() == system)
    }

    /// Its values; for the defense window, some usual ones.
    pub fn values(self) -> Vec<String> {
        fn all<T: IntoEnumIterator + ToString>() -> Vec<String> {
            T::iter().map(|each| each.to_string()).collect()
        }
        match self {
            Self::Refresh => all::<Refresh>(),
            Self::Humanity => all::<Humanity>(),
            Self::AttackLimit => all::<AttackLimit>(),
            Self::DefenseWindow => ["24", "0", "12", "48", "72"].map(String::from).into(),
            Self::Blocks => all::<Blocks>(),
            Self::Close => all::<Close>(),
            Self::AttackLosses => all::<AttackLosses>(),
        }
    }
}

impl HouseRules {
    pub fn standard() -> Self {
        Self {
            defense_window: 24,
            ..Self::default()
        }
    }

    pub fn value(&self, rule: HouseRule) -> String {
        match rule {
            HouseRule::Refresh => self.refresh.to_string(),
            HouseRule::Humanity => self.humanity.to_string(),
            HouseRule::AttackLimit => self.attack_limit.to_string(),
            HouseRule::DefenseWindow => self.defense_window.to_string(),
            HouseRule::Blocks => self.blocks.to_string(),
            HouseRule::Close => self.close.to_string(),
            HouseRule::AttackLosses => self.attack_losses.to_string(),
        }
    }

    pub fn with(self, rule: HouseRule, typed: &str) -> Refused<Self> {
        let hours = || {
            loose(typed)
                .trim_end_matches(['h', 'o', 'u', 'r', 's'])
                .parse()
                .ok()
        };
        match rule {
            HouseRule::Refresh => pick(typed).map(|refresh| Self { refresh, ..self }),
            HouseRule::Humanity => pick(typed).map(|humanity| Self { humanity, ..self }),
            HouseRule::AttackLimit => pick(typed).map(|attack_limit| Self {
                attack_limit,
                ..self
            }),
            HouseRule::DefenseWindow => hours()
                .filter(|hours| *hours <= MAX_DEFENSE_WINDOW && !typed.contains('-'))
                .map(|defense_window| Self {
                    defense_window,
                    ..self
                }),
            HouseRule::Blocks => pick(typed).map(|blocks| Self { blocks, ..self }),
            HouseRule::Close => pick(typed).map(|close| Self { close, ..self }),
            HouseRule::AttackLosses => pick(typed).map(|attack_losses| Self {
                attack_losses,
                ..self
            }),
        }
        .ok_or(Refusal::HouseRuleValue(rule))
    }
}
