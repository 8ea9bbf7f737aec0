//! Titles that may say that the rows under them are not meant.

use itertools::Itertools;
use jiff::civil::Date;

use super::findings::{Ambiguity, Findings};
use super::problem::{Problem, excerpt};
use super::{cell, month_named};

/// In a title or a short cell, these may say that a row is not meant, or not for everyone.
const OF_HOLDING_BACK: &str =
    "void skip secret secrets hidden private only not don hold later next old";
/// More of them, which unlike those are no part of a character's name or standing.
const OF_DRAFTS: &str = "draft drafts withdrawn cancelled canceled ignore pending unused";
const OF_THE_PAST: &str = "last previous";

pub(super) fn holds_back(text: &str) -> bool {
    heads_drafts(text) || is_title_with(text, OF_HOLDING_BACK)
}

pub(super) fn heads_drafts(text: &str) -> bool {
    is_title_with(text, OF_DRAFTS)
}

fn is_title_with(text: &str, words: &str) -> bool {
    text.split_whitespace().nth(6).is_none() && cell::has_any(text, words)
}

pub(super) fn is_meant_under(title: &str, findings: &mut Findings) -> bool {
    let why = match month_in(title).is_some() || cell::has_any(title, OF_THE_PAST) {
        true => "This may not be the month that is open.",
        false => "This is no category or character of the chronicle.",
    };
    findings.takes(Ambiguity::Section, Problem::file(why).under(title))
}

/// Whether a title names a month, and not that of this day.
pub(super) fn names_another_month(title: &str, day: Date) -> bool {
    let words = cell::words(&excerpt(title));
    let mut years = words.iter().filter_map(|word| word.parse::<i16>().ok());
    cell::has_any(title, OF_THE_PAST)
        || month_in(title).is_some_and(|month| {
            month != day.month() || years.any(|year| year >= 2000 && year != day.year())
        })
}

/// By its name, or as in `2027-02`. In a sentence, "may" is no month.
fn month_in(title: &str) -> Option<i8> {
    let words = cell::words(&excerpt(&title.replace(" may ", " ")));
    let numbers = words.iter().filter_map(|word| word.parse::<i16>().ok());
    let by_number = match numbers.sorted().collect_tuple() {
        Some((month @ 1..=12, 2000..)) => Some(month as i8),
        _ => None,
    };
    let by_name = words.iter().filter_map(|word| month_named(word)).min();
    by_name.or(by_number)
}
