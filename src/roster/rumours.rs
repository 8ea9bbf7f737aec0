//! The rows of a sheet of rumours.

use super::heading::Heading;
use super::problem::{Problem, excerpt};
use super::record::SheetRow;
use super::{Vocabulary, cell};
use crate::rules::limits::NARRATION;
use crate::rules::model::{Level, MAX_ACTION_LEVEL};
use crate::rules::story::Rumour;

/// A rumour's level is the least that hears it, and people write that out.
const AND_UP: [&str; 6] = [
    "+",
    "or more",
    "or higher",
    "or above",
    "and above",
    "and up",
];

pub fn rumour(record: &SheetRow, vocabulary: &Vocabulary) -> Result<Rumour, Problem> {
    let sphere = record.read(Heading::Category, |text| {
        let word = vocabulary.sphere_word();
        let why = || format!("This chronicle has no {word} \"{}\".", excerpt(text));
        vocabulary.sphere(text).ok_or_else(why)
    })?;
    let level = record.read(Heading::Level, |text| {
        let text = text.trim_start_matches(['≥', ' ']).to_lowercase();
        let least = AND_UP.iter().find_map(|words| text.strip_suffix(words));
        let number = cell::number(least.unwrap_or(&text), 1..=MAX_ACTION_LEVEL)?;
        Level::new(number).map_err(|_| format!("{number} is not a level."))
    })?;
    Ok(Rumour {
        sphere,
        level,
        text: record
            .prose(Heading::Rumour, NARRATION)?
            .unwrap_or_default(),
    })
}
