//! One cell, as people type it. An error is the sentence that says why it cannot be read.

use std::ops::RangeInclusive;

use super::problem::excerpt;
use super::{Vocabulary, read_number};
use crate::rules::model::{Field, MAX_NAME, Name, Standing, fold};

/// What a spreadsheet shows for a formula that has failed.
const ERRORS: [&str; 10] = [
    "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!", "#SPILL!",
    "#CALC!",
];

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
    let start = excerpt(cell);
    Err(format!("\"{start}\" is longer than {MAX_NAME} characters."))
}

pub fn player(cell: &str) -> Result<Option<String>, String> {
    if cell.is_empty() || is_error(cell) {
        return Ok(None);
    }
    name(cell).map(Some)
}

pub fn standing(cell: &str) -> Result<Option<Standing>, String> {
    if is_blank(cell) {
        return Ok(None);
    }
    match Standing::read(cell) {
        Some(standing) => Ok(Some(standing)),
        None => Err(format!(
            "\"{}\" is not Played, NPC, Hidden or Retired.",
            excerpt(cell)
        )),
    }
}

/// A yes, a no or a tick.
pub fn flag(cell: &str) -> Result<Option<bool>, String> {
    match fold(cell).trim_end_matches('\u{fe0f}') {
        "" | "-" => Ok(None),
        "yes" | "y" | "true" | "1" | "x" | "✓" | "✔" | "☑" | "✅" => Ok(Some(true)),
        "no" | "n" | "false" | "0" | "☐" => Ok(Some(false)),
        _ => Err(format!("\"{}\" is not yes or no.", excerpt(cell))),
    }
}

/// The value of one field of a sheet. `None` is a blank.
pub fn value(cell: &str, field: Field, vocabulary: &Vocabulary) -> Result<Option<u32>, String> {
    // No Humanity is not Humanity 0, which would cap a pool at nothing.
    let may_be_unrecorded = matches!(field, Field::Trait(which) if which.blank().is_none());
    if cell.is_empty() || may_be_unrecorded && is_blank(cell) {
        return Ok(None);
    }
    number(cell, vocabulary.range(field)).map(Some)
}

/// A number that must be there. A dash is 0.
pub fn number(cell: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    if let Some(number) = read_number(cell).map(Option::unwrap_or_default)
        && !cell.is_empty()
        && range.contains(&number)
    {
        return Ok(number);
    }
    Err(format!(
        "\"{}\" is not a whole number from {} to {}.",
        excerpt(cell),
        range.start(),
        range.end()
    ))
}

/// Whether it is empty, a dash or `none`.
pub fn is_blank(cell: &str) -> bool {
    cell.is_empty() || read_number(cell) == Some(None)
}

/// Whether it holds a number and nothing else.
pub fn is_number(cell: &str) -> bool {
    matches!(read_number(cell), Some(Some(_)))
}

/// Whether it holds no more than a formula leaves in a row that nobody has filled in.
pub fn is_nothing(cell: &str) -> bool {
    matches!(read_number(cell), Some(None | Some(0)))
        || flag(cell) == Ok(Some(false))
        || is_error(cell)
}

/// Whether it is a formula's failure.
pub fn is_error(cell: &str) -> bool {
    ERRORS.contains(&cell)
}

/// Its words, as they are compared. Punctuation and a possessive's "s" do not count.
pub fn words(cell: &str) -> Vec<String> {
    let folded = fold(cell).replace("'s", "").replace("(s)", "");
    folded
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}
