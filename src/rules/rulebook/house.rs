//! House rules: the numbers and rulings that a chronicle may set for itself.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::values::{RuleValue, is_word, without_unit};
use super::{
    AlliesNumbers, AttackLimit, AttackLosses, Blocks, Book, Budgeting, Close, Humanity,
    InfluenceNumbers, NpcSeats, Outcomes, Refresh, Rulebook, TotalCap, Unused, ValueShape,
};

/// Which systems have a house rule.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RuleOf {
    Allies,
    Influence,
    Both,
}

/// Declares each rule: its system, its name, its type, its field, and the bounds of its numbers.
macro_rules! house_rules {
    ($($of:ident $name:literal $rule:ident($value:ty) = $($field:ident).+ $(, $bounds:expr)?;)*) => {
        /// A house rule. It is shown as the identifier that storytellers type.
        #[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
        pub enum HouseRule {
            $(#[strum(to_string = $name)] $rule,)*
        }

        /// A house rule, with a value for it.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        pub enum Setting {
            $($rule($value),)*
        }

        impl HouseRule {
            /// Which systems have it.
            pub fn rule_of(self) -> RuleOf {
                match self { $(Self::$rule => RuleOf::$of,)* }
            }

            /// What its value looks like.
            pub fn shape(self) -> ValueShape {
                match self { $(Self::$rule => <$value>::shape(),)* }
            }

            /// What each number in its value may be, if it has any.
            pub fn bounds(self) -> Option<RangeInclusive<u32>> {
                match self { $(Self::$rule => None$(.or(Some($bounds)))?,)* }
            }

            fn parse(self, typed: &str) -> Option<Setting> {
                match self { $(Self::$rule => RuleValue::read(typed).map(Setting::$rule),)* }
            }
        }

        impl Setting {
            /// The rule that it sets.
            pub fn rule(self) -> HouseRule {
                match self { $(Self::$rule(_) => HouseRule::$rule,)* }
            }

            fn numbers(self) -> Vec<u32> {
                match self { $(Self::$rule(value) => value.numbers(),)* }
            }
        }

        /// The value alone, as a storyteller would type it.
        impl fmt::Display for Setting {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                match self { $(Self::$rule(value) => f.write_str(&value.written()),)* }
            }
        }

        impl Rulebook {
            /// How this chronicle has set a rule.
            pub fn setting(&self, rule: HouseRule) -> Setting {
                match rule { $(HouseRule::$rule => Setting::$rule(self.$($field).+),)* }
            }

            /// The same rulebook, with one rule set anew.
            #[must_use]
            pub fn with(mut self, setting: Setting) -> Self {
                match setting { $(Setting::$rule(value) => self.$($field).+ = value,)* }
                self
            }
        }
    };
}

house_rules! {
    Allies "refresh" Refresh(Refresh) = refresh;
    Allies "humanity" Humanity(Humanity) = humanity;
    Allies "attack_limit" AttackLimit(AttackLimit) = attack_limit;
    Allies "defense_window" DefenseWindow(u32) = defense_window, 0..=720;
    Allies "blocks" Blocks(Blocks) = blocks;
    Allies "seats" AlliesSeats([Option<u32>; 5]) = allies.seats, 0..=99;
    Allies "uses_per_dot" UsesPerDot([u32; 4]) = allies.uses_per_dot, 0..=10;
    Allies "growth" AlliesGrowth([u32; 4]) = allies.growth, 1..=99;
    Allies "block_days" BlockDays(u32) = allies.block_days, 1..=365;
    Allies "watch_days" WatchDays(u32) = allies.watch_days, 1..=365;
    Allies "follow_days" FollowDays(u32) = allies.follow_days, 1..=365;
    Allies "defend_days" DefendDays(u32) = allies.defend_days, 1..=365;
    Allies "attack_days" AttackDays(u32) = allies.attack_days, 0..=365;
    Allies "lockout_days" LockoutDays(u32) = allies.lockout_days, 0..=365;
    Allies "secrecy_penalty" SecrecyPenalty(u32) = allies.secrecy_penalty, 0..=10;
    Allies "defend_dice" DefendDice(u32) = allies.defend_dice, 1..=10;
    Allies "starting_types" StartingTypes(u32) = allies.starting_types, 0..=50;
    Allies "dots_per_resolve" DotsPerResolve(u32) = allies.dots_per_resolve, 1..=99;
    Allies "again" Again(u8) = allies.again, 8..=10;
    Allies "exceptional" Exceptional(u32) = allies.exceptional, 2..=20;

    Influence "rulebook" Book(Book) = influence.book;
    Influence "cycle" Cycle(Refresh) = influence.cycle;
    Influence "budget" Budget(Budgeting) = influence.budget;
    Influence "close" Close(Close) = close;
    Influence "attack_losses" AttackLosses(AttackLosses) = attack_losses;
    Influence "actions" Actions([u32; 10]) = influence.actions, 0..=999;
    Influence "unused" Unused(Unused) = influence.unused;
    Influence "growth" InfluenceGrowth(Option<[u32; 9]>) = influence.growth, 1..=999;
    Influence "seats" InfluenceSeats([Option<u32>; 10]) = influence.seats, 0..=99;
    Influence "buy_cap" BuyCap(u32) = influence.buy_cap, 0..=10;
    Influence "total_cap" TotalCap(TotalCap) = influence.total_cap, 1..=999;
    Influence "order_cap" OrderCap(u32) = influence.order_cap, 1..=99;
    Influence "attack_min" AttackMin(u32) = influence.attack_min, 1..=99;

    Both "npc_seats" NpcSeats(NpcSeats) = npc_seats;
    Both "outcomes" Outcomes(Outcomes) = outcomes;
}

impl Setting {
    /// Whether its rule can take this value.
    pub fn is_allowed(self) -> bool {
        let Some(bounds) = self.rule().bounds() else {
            return true;
        };
        self.numbers().iter().all(|number| bounds.contains(number))
    }

    /// Whether it is what a chronicle starts with.
    pub fn is_standard(self) -> bool {
        self == self.rule().standard()
    }
}

impl HouseRule {
    /// The rules that this identifier names, however it is spaced or capitalised. Each system may
    /// have its own.
    pub fn named(typed: &str) -> impl Iterator<Item = Self> {
        Self::iter().filter(move |rule| is_word(typed, &rule.to_string()))
    }

    /// The value that this names, if the rule can take it.
    pub fn read(self, typed: &str) -> Option<Setting> {
        let setting = if self == Self::DefenseWindow {
            self.parse(&without_unit(typed, 'h'))
        } else if self.to_string().ends_with("_days") {
            self.parse(&without_unit(typed, 'd'))
        } else {
            self.parse(typed)
        };
        setting.filter(|setting| setting.is_allowed())
    }

    /// What a chronicle starts with.
    pub fn standard(self) -> Setting {
        Rulebook::default().setting(self)
    }
}

/// Two house rules that cannot both hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contradiction {
    /// I8, I15: no Attack could be filed.
    AttackOverCap { attack_min: u32, order_cap: u32 },
    /// I2, I3: a level is for sale that seats nobody.
    SeatlessSale { buy_cap: u32, level: u32 },
    /// A13, A14: new characters start at a level that seats nobody.
    SeatlessStart { starting_types: u32 },
}

impl Rulebook {
    /// A rule's value, as a storyteller would type it.
    pub fn value(&self, rule: HouseRule) -> String {
        self.setting(rule).to_string()
    }

    /// The rulebook of a chronicle that has chosen the same book, and nothing else.
    #[must_use]
    pub fn as_printed(&self) -> Self {
        Self::default().choosing(self.book())
    }

    /// Whether a rule is as this chronicle's book has it.
    pub fn is_as_printed(&self, rule: HouseRule) -> bool {
        self.setting(rule) == self.as_printed().setting(rule)
    }

    /// Whether a rule need not be spoken of, as it brings in what this chronicle does without.
    pub fn does_without(&self, rule: HouseRule) -> bool {
        matches!(rule, HouseRule::Book | HouseRule::Budget) && self.setting(rule).is_standard()
    }

    /// D1: the same rulebook under a book, with that book's numbers if it is a new one.
    #[must_use]
    pub fn choosing(mut self, book: Book) -> Self {
        if book != self.book() {
            self.influence = self.influence.with_book(book);
        }
        self
    }

    /// The first two of its rules that cannot both hold.
    pub fn contradiction(&self) -> Option<Contradiction> {
        let InfluenceNumbers {
            attack_min,
            order_cap,
            buy_cap,
            ..
        } = self.influence;
        if attack_min > order_cap {
            return Some(Contradiction::AttackOverCap {
                attack_min,
                order_cap,
            });
        }
        let seatless = (1..=buy_cap).find(|level| self.influence.seats_at(*level) == Some(0));
        if let Some(level) = seatless {
            return Some(Contradiction::SeatlessSale { buy_cap, level });
        }
        let starting_types = self.allies.starting_types;
        if starting_types > 0 && self.allies.seats_at(AlliesNumbers::STARTING_LEVEL) == Some(0) {
            return Some(Contradiction::SeatlessStart { starting_types });
        }
        None
    }
}
