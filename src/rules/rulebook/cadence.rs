//! A3, I5: how often a period ends, as storytellers say it.

use std::fmt;
use std::ops::RangeInclusive;

use jiff::civil::Weekday;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use super::values::{RuleValue, ValueShape};

/// How often a period ends. It is stored as it is typed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Refresh {
    #[default]
    Monthly,
    Weeks(u8),
    /// Of each month. The last is -1.
    Nth(i8, Weekday),
    Manual,
}

const ORDINALS: [(i8, &str, &str); 5] = [
    (1, "first", "1st"),
    (2, "second", "2nd"),
    (3, "third", "3rd"),
    (4, "fourth", "4th"),
    (-1, "last", "final"),
];

impl Refresh {
    pub const WEEKLY: Self = Self::Weeks(1);
    pub const FORTNIGHTLY: Self = Self::Weeks(2);
    pub const WEEKS: RangeInclusive<u8> = 1..=12;
}

/// Which of its weekday in a month.
pub fn nth_named(ordinal: &str) -> Option<i8> {
    let (nth, ..) = ORDINALS
        .iter()
        .find(|(_, word, short)| [*word, *short].contains(&ordinal))?;
    Some(*nth)
}

/// The weekday that has this name in lower case, or three letters or more of it.
pub fn weekday_named(word: &str) -> Option<Weekday> {
    let stem = word.trim_end_matches(['.', 's']);
    let is_it =
        |day: &Weekday| stem.len() >= 3 && format!("{day:?}").to_lowercase().starts_with(stem);
    Weekday::Monday.cycle_forward().take(7).find(is_it)
}

impl fmt::Display for Refresh {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Monthly => f.write_str("monthly"),
            Self::WEEKLY => f.write_str("weekly"),
            Self::FORTNIGHTLY => f.write_str("fortnightly"),
            Self::Weeks(weeks) => write!(f, "every {weeks} weeks"),
            Self::Nth(nth, day) => {
                let (_, word, _) = ORDINALS
                    .iter()
                    .find(|(own, ..)| *own == nth)
                    .ok_or(fmt::Error)?;
                write!(f, "{word} {day:?}")
            }
            Self::Manual => f.write_str("manual"),
        }
    }
}

impl RuleValue for Refresh {
    fn shape() -> ValueShape {
        let usual = [
            Self::Monthly,
            Self::WEEKLY,
            Self::FORTNIGHTLY,
            Self::Weeks(4),
            Self::Nth(2, Weekday::Saturday),
            Self::Nth(-1, Weekday::Saturday),
            Self::Manual,
        ];
        ValueShape {
            words: usual.map(|every| every.written()).into(),
            ..ValueShape::default()
        }
    }

    fn read(typed: &str) -> Option<Self> {
        const FILLER: [&str; 7] = ["on", "the", "of", "in", "a", "each", "every"];
        const NUMBERS: [&str; 12] = [
            "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
            "eleven", "twelve",
        ];
        let typed = typed.nfkc().collect::<String>().to_lowercase();
        let all = typed.split(|c: char| c.is_whitespace() || matches!(c, '-' | '_'));
        let words = Vec::from_iter(all.filter(|word| !word.is_empty() && !FILLER.contains(word)));
        match words[..] {
            ["monthly" | "month"] => Some(Self::Monthly),
            ["weekly" | "week"] => Some(Self::WEEKLY),
            ["fortnightly" | "fortnight"] | ["other", "week"] => Some(Self::FORTNIGHTLY),
            ["manual"] => Some(Self::Manual),
            [count, "weeks" | "week" | "weekly"] => {
                let spelt = (1..).zip(NUMBERS).find(|(_, word)| *word == count);
                let weeks = spelt.map(|(weeks, _)| weeks).or(count.parse().ok())?;
                Self::WEEKS.contains(&weeks).then_some(Self::Weeks(weeks))
            }
            // To many, "every second Saturday" is a fortnight.
            ["second" | "2nd", _] if typed.contains("every") => None,
            [ordinal, day] | [ordinal, day, "month"] => {
                Some(Self::Nth(nth_named(ordinal)?, weekday_named(day)?))
            }
            _ => None,
        }
    }

    fn written(&self) -> String {
        self.to_string()
    }

    fn numbers(&self) -> Vec<u32> {
        Vec::new()
    }
}

impl From<Refresh> for String {
    fn from(every: Refresh) -> Self {
        every.written()
    }
}

impl TryFrom<String> for Refresh {
    type Error = &'static str;

    fn try_from(stored: String) -> Result<Self, Self::Error> {
        Self::read(&stored).ok_or("no period ends so often")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cadence_is_read_as_people_say_it_and_as_it_is_written() {
        for (typed, meant) in [
            ("Every 4 weeks", Refresh::Weeks(4)),
            ("every three weeks", Refresh::Weeks(3)),
            ("4-weekly", Refresh::Weeks(4)),
            ("every 1 week", Refresh::WEEKLY),
            ("every other week", Refresh::FORTNIGHTLY),
            ("second saturday", Refresh::Nth(2, Weekday::Saturday)),
            (
                "every 2nd Sat of the month",
                Refresh::Nth(2, Weekday::Saturday),
            ),
            (
                "the last Thursday of each month",
                Refresh::Nth(-1, Weekday::Thursday),
            ),
            ("first-tues", Refresh::Nth(1, Weekday::Tuesday)),
        ] {
            assert_eq!(Refresh::read(typed), Some(meant), "{typed}");
            assert_eq!(Refresh::read(&meant.written()), Some(meant));
        }
        for typed in [
            "",
            "every 0 weeks",
            "every 13 weeks",
            "fifth Friday",
            "Saturday",
            "every second Saturday",
            "last day",
        ] {
            assert_eq!(Refresh::read(typed), None, "{typed}");
        }
    }
}
