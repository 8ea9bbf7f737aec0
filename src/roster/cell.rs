//! One cell, as people type it. An error is the sentence that says why it cannot be read.

use std::ops::RangeInclusive;

use super::problem::excerpt;
use crate::roster::{Vocabulary, read_number};
use crate::rules::model::{Field, MAX_NAME, Name, Standing};

pub fn name(cell: &str) -> Result<String, String> {
    if cell.chars().nth(2 * MAX_NAME).is_none() {
        let name = Name::new(cell);
        if name.folded().is_empty() {
            return Err("The name is missing.".into());
        }
        if name.as_str().chars().count() <= MAX_NAME {
            return Ok(name.into());
        }
    }
    Err(format!(
        "\"{}\" is longer than {MAX_NAME} characters.",
        excerpt(cell)
    ))
}

pub fn player(cell: &str) -> Result<Option<String>, String> {
    if cell.is_empty() {
        Ok(None)
    } else {
        name(cell).map(Some)
    }
}

pub fn standing(cell: &str) -> Result<Option<Standing>, String> {
    if cell.is_empty() || is_dash(cell) {
        return Ok(None);
    }
    let unknown = || {
        format!(
            "\"{}\" is not Played, NPC, Hidden or Retired.",
            excerpt(cell)
        )
    };
    Standing::read(cell).map(Some).ok_or_else(unknown)
}

pub fn value(cell: &str, field: Field, vocabulary: &Vocabulary) -> Result<Option<u32>, String> {
    // No Humanity is not Humanity 0, which would cap a pool at nothing.
    let may_be_unrecorded = matches!(field, Field::Trait(which) if which.blank().is_none());
    if cell.is_empty() || may_be_unrecorded && is_dash(cell) {
        return Ok(None);
    }
    number(cell, vocabulary.range(field)).map(Some)
}

pub fn number(cell: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let read = read_number(cell)
        .filter(|_| !cell.is_empty())
        .map(Option::unwrap_or_default);
    read.filter(|number| range.contains(number)).ok_or_else(|| {
        format!(
            "\"{}\" is not a whole number from {} to {}.",
            excerpt(cell),
            range.start(),
            range.end()
        )
    })
}

fn is_dash(cell: &str) -> bool {
    !cell.is_empty() && read_number(cell) == Some(None)
}
