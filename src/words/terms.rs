//! The game's terms, in English. `Display` is escaped for a message; `plain` is for a label or a
//! file, which Discord does not format.

use std::fmt::{self, Display};

use super::text::escape;
use crate::rules::facts::{Altered, EffectName, EffectView};
use crate::rules::model::{
    ActName, AimName, FieldName, Measure, Name, Named, OrderKind, PeriodName, System,
};
use crate::rules::rulebook::{Book, Rulebook};

macro_rules! escaped {
    ($($term:ty),*) => {$(
        impl Display for $term {
            fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
                f.write_str(&escape(&self.plain()))
            }
        }
    )*};
}

escaped!(ActName, AimName, Altered, EffectName, EffectView, FieldName);

impl Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&escape(self.as_str()))
    }
}

impl<Id> Display for Named<Id> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.name.fmt(f)
    }
}

impl<Id> Named<Id> {
    /// The name as it was given.
    pub fn plain(&self) -> String {
        self.name.as_str().to_owned()
    }
}

impl ActName {
    /// `Growth`, `Trace: Growth`, or a list action's own name.
    pub fn plain(&self) -> String {
        match self {
            Self::Own(kind) => kind.to_string(),
            Self::Probe(kind, probed) => format!("{kind}: {}", probed.plain()),
            Self::Listed(name) => name.as_str().to_owned(),
        }
    }
}

impl AimName {
    /// `Kyle`, `level 3`, or an action.
    pub fn plain(&self) -> String {
        match self {
            Self::Action(action) => action.plain(),
            Self::Level(level) => format!("level {level}"),
            Self::Character(name) => name.as_str().to_owned(),
        }
    }
}

impl FieldName {
    /// The roster's heading: `Resolve`, `Allies (Media)` or `Influence (Health, Chicago)`.
    pub fn plain(&self) -> String {
        match self {
            Self::Trait(name) => name.to_string(),
            Self::Held {
                system,
                measure,
                sphere,
                city,
            } => {
                let measure = measure.word(*system);
                match city {
                    Some(city) => format!("{measure} ({}, {})", sphere.as_str(), city.as_str()),
                    None => format!("{measure} ({})", sphere.as_str()),
                }
            }
        }
    }
}

impl Altered {
    /// The roster's heading, where a player would know it.
    pub fn plain(&self) -> String {
        match self {
            Self::Name => "Name".into(),
            Self::Field(FieldName::Held {
                measure, sphere, ..
            }) if measure.is_spent() => {
                let source = match measure {
                    Measure::AscendantSpent => "Ascendant ",
                    Measure::DomainSpent => "Domain ",
                    Measure::RetainerSpent => "Retainer ",
                    _ => "",
                };
                format!("{} {source}uses spent", sphere.as_str())
            }
            Self::Field(field) => field.plain(),
        }
    }
}

impl EffectView {
    /// `Block of 2 on Growth`.
    pub fn plain(&self) -> String {
        let grade = |exceptional: &bool| if *exceptional { " (exceptional)" } else { "" };
        match self {
            Self::Block { act, strength } => format!("Block of {strength} on {}", act.plain()),
            Self::Defend { dice } => format!("Defend of +{}", super::text::count(*dice, "die")),
            Self::Watch { act, exceptional } => {
                format!("Watch{} on {}", grade(exceptional), act.plain())
            }
            Self::Follow {
                target,
                exceptional,
            } => {
                format!("Follow{} on {}", grade(exceptional), target.as_str())
            }
        }
    }
}

impl EffectName {
    /// `Media Block of 2 on Growth`.
    pub fn plain(&self) -> String {
        format!("{} {}", self.sphere.as_str(), self.effect.plain())
    }
}

impl System {
    /// What its rules call a sphere.
    pub fn sphere_word(self) -> &'static str {
        match self {
            Self::Allies => "Type",
            Self::Influence => "category",
        }
    }
}

impl Rulebook {
    /// What an Influence chronicle calls its periods: `month` or `cycle`.
    pub fn cycle_word(&self) -> &'static str {
        if self.keeps_calendar_months(self.influence.cycle) {
            "month"
        } else {
            "cycle"
        }
    }
}

impl PeriodName {
    /// What this period is: a `month` or a `cycle`.
    pub fn word(self) -> &'static str {
        match self {
            Self::Month(_) => "month",
            Self::Ending(_) | Self::Begun(_) => "cycle",
        }
    }

    /// The name, to start a sentence or a title.
    pub fn title(self) -> String {
        capitalised(&super::text::month(self))
    }
}

/// A time zone as people know it. The database's own names for offsets have the sign reversed.
pub fn zone_name(zone: &str) -> String {
    match zone
        .strip_prefix("Etc/GMT")
        .and_then(|hours| hours.parse::<i8>().ok())
    {
        Some(west) => format!("UTC{:+}", -west),
        None => zone.to_owned(),
    }
}

/// `three`. A number that takes more than one word stays in figures.
pub fn number(number: u32) -> String {
    const SMALL: [&str; 21] = [
        "zero",
        "one",
        "two",
        "three",
        "four",
        "five",
        "six",
        "seven",
        "eight",
        "nine",
        "ten",
        "eleven",
        "twelve",
        "thirteen",
        "fourteen",
        "fifteen",
        "sixteen",
        "seventeen",
        "eighteen",
        "nineteen",
        "twenty",
    ];
    const TENS: [&str; 7] = [
        "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety",
    ];
    match number {
        0..=20 => SMALL[number as usize].into(),
        30..=90 if number.is_multiple_of(10) => TENS[number as usize / 10 - 3].into(),
        _ => number.to_string(),
    }
}

/// `a die`, `two dice`: an amount in words. The noun starts with a consonant's sound.
pub fn spelled(amount: u32, noun: &str) -> String {
    if amount == 1 {
        return format!("a {noun}");
    }
    format!("{} {}", number(amount), super::text::plural(noun))
}

/// `a week`, `two weeks`, `thirty days`.
pub fn span(days: u32) -> String {
    if days > 0 && days.is_multiple_of(7) {
        spelled(days / 7, "week")
    } else {
        spelled(days, "day")
    }
}

/// `once a week`, `once every ten days`.
pub fn once_in(days: u32) -> String {
    match days {
        1 | 7 => format!("once {}", span(days)),
        _ => format!("once every {}", span(days)),
    }
}

/// `this week`, `in the last ten days`.
pub fn lately(days: u32) -> String {
    match days {
        1 => "in the last day".into(),
        7 => "this week".into(),
        _ => format!("in the last {}", span(days)),
    }
}

/// `twice`, `four times`.
pub fn times(factor: u32) -> String {
    match factor {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{} times", number(factor)),
    }
}

/// The same words, to start a sentence.
pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

impl Book {
    /// D1: what hides one order.
    pub fn cover_word(self) -> &'static str {
        match self {
            Self::Walker => "Conceal",
            Self::DarkEpics => "Stealth",
        }
    }

    /// D1: what it calls a kind of order.
    pub fn word(self, kind: OrderKind) -> String {
        match (self, kind) {
            (Self::DarkEpics, OrderKind::Guard) => "Defend".into(),
            _ => kind.to_string(),
        }
    }

    /// The same, of the order that raises what an Attack must exceed.
    pub fn guard_word(self) -> String {
        self.word(OrderKind::Guard)
    }

    /// What a Trace must exceed.
    pub fn untraced_word(self) -> &'static str {
        match self {
            Self::Walker => "Conceal",
            Self::DarkEpics => "Conceal or Stealth",
        }
    }
}

impl Rulebook {
    /// The rules that are played, as a title.
    pub fn title(&self, system: System) -> String {
        match (system, self.book()) {
            (System::Influence, Book::DarkEpics) => "Dark Epics".into(),
            _ => system.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::model::MoveKind;

    #[test]
    fn a_span_is_in_weeks_where_they_are_whole() {
        let spans = [1, 7, 10, 14, 30, 45].map(span);
        assert_eq!(
            spans,
            [
                "a day",
                "a week",
                "ten days",
                "two weeks",
                "thirty days",
                "45 days"
            ]
        );
        assert_eq!(
            [7, 14].map(once_in),
            ["once a week", "once every two weeks"]
        );
        assert_eq!([7, 3].map(lately), ["this week", "in the last three days"]);
    }

    #[test]
    fn a_name_is_escaped_once_in_a_message_and_never_in_a_label() {
        let listed = ActName::Listed(Name::new("Bury *it*"));
        let aim = AimName::Action(ActName::Probe(MoveKind::ReadBlock, Box::new(listed)));
        assert_eq!(aim.plain(), "Read Block: Bury *it*");
        assert_eq!(aim.to_string(), "Read Block: Bury \\*it\\*");
    }
}
