//! Suggestions as an option is typed, and how they are ranked.

pub mod desk;
pub mod player;

use std::collections::HashMap;

use itertools::Itertools;
use jiff::tz::TimeZone;

use super::help::Page;
use super::message::MENU;
use super::terms::zone_name;
use super::text::plain;
use crate::rules::model::{Name, System, fold, unaccented};

/// What an option takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Sphere,
    /// What the character may attempt.
    Attempt,
    Listed,
    /// The list, and in Dark Epics the kinds of order.
    Watchable,
    /// A9's names.
    Act,
    Blockable,
    Rolled,
    /// A character to act as.
    Own,
    Target,
    /// Someone other than the actor.
    Other,
    City,
    Lead,
    Traceable,
    Attackable,
    Followable,
    Order,
    Topic,
    Command,
    Zone,
    Continent,
    Field,
    HouseRule,
    HouseValue,
    Skills,
    Kind,
    Entry,
    Deed,
    Effect,
    OpenAttack,
    Endeavor,
}

/// What is shown, in plain text, and what picking it fills in.
#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub label: String,
    pub value: Value,
}

/// What an option can hold.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Number(u32),
}

/// What is being typed, and the options already filled in.
#[derive(Clone, Debug)]
pub struct Typing {
    pub wanted: Wanted,
    pub text: String,
    pub options: HashMap<String, String>,
}

impl Suggestion {
    fn text(value: impl Into<String>) -> Self {
        let value = value.into();
        Self {
            label: value.clone(),
            value: Value::Text(value),
        }
    }

    fn name(name: &Name) -> Self {
        Self::text(name.as_str())
    }

    /// A character's name never gets a note, so that a name which reads like one stays whole.
    fn noted(value: impl Into<String>, note: &str) -> Self {
        let value = value.into();
        Self {
            label: format!("{value} · {note}"),
            value: Value::Text(value),
        }
    }

    fn number(number: u32, markdown: &str, zone: &TimeZone) -> Self {
        Self {
            label: format!("{number}: {}", plain(markdown, zone)),
            value: Value::Number(number),
        }
    }

    /// How well it fits what was typed, which is folded. `None` is not at all.
    fn fit(&self, typed: &str) -> Option<Fit> {
        let has_every_word = |subject: &str| typed.split(' ').all(|word| subject.contains(word));
        let subject = match &self.value {
            Value::Text(value) => searchable(value),
            Value::Number(number) if number.to_string() == typed => return Some(Fit::Exact),
            // Numbered things all fit alike, and so stay newest first.
            Value::Number(_) => {
                return has_every_word(&searchable(&self.label)).then_some(Fit::Words);
            }
        };
        match subject.find(typed) {
            Some(0) if subject == typed => Some(Fit::Exact),
            Some(0) => Some(Fit::Start),
            Some(at) if subject[..at].ends_with([' ', '(', '/']) => Some(Fit::StartOfWord),
            Some(_) => Some(Fit::Inside),
            None => has_every_word(&subject).then_some(Fit::Words),
        }
    }
}

/// Where the typed text is found, best first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Exact,
    Start,
    StartOfWord,
    Inside,
    /// Each word of it is somewhere.
    Words,
}

/// Text as it is searched: neither letter case nor accents count.
fn searchable(text: &str) -> String {
    unaccented(&fold(text)).into_owned()
}

/// As many as Discord shows, best first. Those that fit alike keep their order.
fn best(typed: &str, all: impl IntoIterator<Item = Suggestion>) -> Vec<Suggestion> {
    let typed = searchable(typed);
    if typed.is_empty() {
        return all.into_iter().take(MENU).collect();
    }
    all.into_iter()
        .filter_map(|suggestion| Some((suggestion.fit(&typed)?, suggestion)))
        .sorted_by_key(|(fit, _)| *fit)
        .take(MENU)
        .map(|(_, suggestion)| suggestion)
        .collect()
}

/// The zones that some everyday words, such as `Pacific Time`, could mean.
pub fn meant_zones(zones: Vec<String>) -> Vec<Suggestion> {
    zones
        .iter()
        .map(|zone| Suggestion::text(zone_name(zone)))
        .collect()
}

/// What can be suggested with no chronicle. `None` for any other option.
pub fn anywhere(
    typing: &Typing,
    manual: &[Page],
    played: Option<System>,
    zones: &[Name],
) -> Option<Vec<Suggestion>> {
    let all = match typing.wanted {
        Wanted::Zone => {
            // The rest are abbreviations and offsets, which are read as people mean them.
            let places = zones
                .iter()
                .filter(|zone| zone.as_str().contains('/') && !zone.as_str().starts_with("Etc/"));
            let mut zones = places.map(Suggestion::name).collect_vec();
            zones.sort_by_key(|zone| !zone.label.starts_with("America/"));
            zones
        }
        Wanted::Command => {
            let pages = manual.iter().filter(|page| page.applies(played));
            pages.map(|page| Suggestion::text(&page.name)).collect()
        }
        _ => return None,
    };
    Some(best(&typing.text, all))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn labels(suggestions: Vec<Suggestion>) -> Vec<String> {
        suggestions
            .into_iter()
            .map(|suggestion| suggestion.label)
            .collect()
    }

    #[test]
    fn the_very_thing_typed_comes_first_and_scattered_words_last() {
        let all = [
            "New old",
            "Bold new",
            "Watts",
            "An old new one",
            "Old news",
            "Old new",
        ];
        assert_eq!(
            labels(best("old  NEW", all.map(Suggestion::text))),
            [
                "Old new",
                "Old news",
                "An old new one",
                "Bold new",
                "New old"
            ]
        );
    }

    #[test]
    fn numbered_things_stay_newest_first_after_the_number_typed() {
        let all = [21, 12, 3, 2].map(|number| Suggestion::number(number, "**x**", &TimeZone::UTC));
        assert_eq!(labels(best("2", all)), ["2: x", "21: x", "12: x"]);
    }
}
