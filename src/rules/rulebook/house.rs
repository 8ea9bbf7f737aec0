//! House rules: the rulings that a chronicle may make differently.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumDiscriminants, EnumIter, IntoEnumIterator};
use unicode_normalization::UnicodeNormalization;

use super::Rulebook;

macro_rules! choices {
    ($($(#[$doc:meta])* $name:ident { $default:ident, $($other:ident),* })*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[derive(Display, EnumIter, Serialize, Deserialize)]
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

/// A21: the longest defense window, in hours.
pub const MAX_DEFENSE_WINDOW: u32 = 720;

/// A house rule, with a value for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumDiscriminants)]
#[strum_discriminants(
    name(HouseRule),
    doc = "A house rule, by the identifier that storytellers type.",
    derive(Display, EnumIter, Serialize, Deserialize),
    strum(serialize_all = "snake_case")
)]
pub enum Setting {
    Refresh(Refresh),
    Humanity(Humanity),
    AttackLimit(AttackLimit),
    /// In hours.
    DefenseWindow(u32),
    Blocks(Blocks),
    Close(Close),
    AttackLosses(AttackLosses),
}

impl Setting {
    /// The rule that it sets.
    pub fn rule(self) -> HouseRule {
        self.into()
    }

    /// Whether its rule can take this value.
    pub fn is_allowed(self) -> bool {
        match self {
            Self::DefenseWindow(hours) => hours <= MAX_DEFENSE_WINDOW,
            _ => true,
        }
    }
}

/// The value alone, as a storyteller would type it.
impl fmt::Display for Setting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Refresh(value) => value.fmt(f),
            Self::Humanity(value) => value.fmt(f),
            Self::AttackLimit(value) => value.fmt(f),
            Self::DefenseWindow(hours) => hours.fmt(f),
            Self::Blocks(value) => value.fmt(f),
            Self::Close(value) => value.fmt(f),
            Self::AttackLosses(value) => value.fmt(f),
        }
    }
}

impl HouseRule {
    /// The rule that this identifier names, however it is spaced or capitalised.
    pub fn named(typed: &str) -> Option<Self> {
        pick(typed)
    }

    /// The value that this names, if the rule can take it.
    pub fn read(self, typed: &str) -> Option<Setting> {
        let setting = match self {
            Self::Refresh => Setting::Refresh(pick(typed)?),
            Self::Humanity => Setting::Humanity(pick(typed)?),
            Self::AttackLimit => Setting::AttackLimit(pick(typed)?),
            Self::DefenseWindow => Setting::DefenseWindow(read_hours(typed)?),
            Self::Blocks => Setting::Blocks(pick(typed)?),
            Self::Close => Setting::Close(pick(typed)?),
            Self::AttackLosses => Setting::AttackLosses(pick(typed)?),
        };
        setting.is_allowed().then_some(setting)
    }

    /// Its values; for the defense window, some usual ones.
    pub fn values(self) -> Vec<String> {
        fn all<T: IntoEnumIterator + ToString>() -> Vec<String> {
            T::iter().map(|value| value.to_string()).collect()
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

impl Rulebook {
    /// How this chronicle has set a rule.
    pub fn setting(&self, rule: HouseRule) -> Setting {
        match rule {
            HouseRule::Refresh => Setting::Refresh(self.refresh),
            HouseRule::Humanity => Setting::Humanity(self.humanity),
            HouseRule::AttackLimit => Setting::AttackLimit(self.attack_limit),
            HouseRule::DefenseWindow => Setting::DefenseWindow(self.defense_window),
            HouseRule::Blocks => Setting::Blocks(self.blocks),
            HouseRule::Close => Setting::Close(self.close),
            HouseRule::AttackLosses => Setting::AttackLosses(self.attack_losses),
        }
    }

    /// A rule's value, as a storyteller would type it.
    pub fn value(&self, rule: HouseRule) -> String {
        self.setting(rule).to_string()
    }

    /// The same rulebook, with one rule set anew.
    #[must_use]
    pub fn with(mut self, setting: Setting) -> Self {
        match setting {
            Setting::Refresh(value) => self.refresh = value,
            Setting::Humanity(value) => self.humanity = value,
            Setting::AttackLimit(value) => self.attack_limit = value,
            Setting::DefenseWindow(hours) => self.defense_window = hours,
            Setting::Blocks(value) => self.blocks = value,
            Setting::Close(value) => self.close = value,
            Setting::AttackLosses(value) => self.attack_losses = value,
        }
        self
    }
}

/// An identifier without its case, spaces, dashes and underscores.
fn loose(typed: &str) -> String {
    let kept = |c: &char| c.is_alphanumeric() || matches!(c, '.' | ',' | ':' | '/');
    typed
        .nfkc()
        .flat_map(char::to_lowercase)
        .filter(kept)
        .collect()
}

fn pick<T: IntoEnumIterator + ToString>(typed: &str) -> Option<T> {
    let wanted = loose(typed);
    T::iter().find(|value| loose(&value.to_string()) == wanted)
}

/// `12`, `12h` or `12 hours`.
fn read_hours(typed: &str) -> Option<u32> {
    let typed = typed.nfkc().collect::<String>().to_lowercase();
    let number = typed.trim().trim_end_matches(['h', 'o', 'u', 'r', 's']);
    number.trim().parse().ok()
}
