//! One cell, as people type it. An error is the sentence that says why it cannot be read.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::private::REMOVED;
use super::problem::excerpt;
use super::table::GridRow;
use super::{Vocabulary, read_number};
use crate::rules::model::{Field, MAX_NAME, Name, Standing, fold};

/// What people write where something is still to be written.
const TO_COME: &str = "tbd,tba,tbc,todo,to do,loading,xxx";
const DITTO: &str = "ditto,same,as above,same as above,see above";
/// How many of a column's cells are looked at to tell what it holds.
pub const SAMPLED: usize = 200;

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
    if cell.is_empty() || is_error(cell) || cell.contains("??") {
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
    match fold(cell).trim_end_matches(['\u{fe0f}', '.']) {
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

/// Whether it is a formula's failure, in any language: `#N/A`, `#WERT!`, `Err:502`.
pub fn is_error(cell: &str) -> bool {
    let Some(code) = cell.strip_prefix('#') else {
        return cell.strip_prefix("Err:").is_some_and(is_number);
    };
    let is_code = code.len() < 24 && !code.contains(' ') && code.contains(char::is_alphabetic);
    let is_marked =
        code.ends_with(['!', '?']) || code.contains(['/', '.']) || matches!(code, "NV" | "NA");
    is_code && is_marked && (!code.contains(char::is_lowercase) || code == "n/a")
}

/// Whether it stands in for words: an error, a mark, or letters that a spreadsheet could not save.
pub fn is_placeholder(cell: &str) -> bool {
    let marks = || cell.chars().filter(|c| !c.is_whitespace());
    let lost = marks().filter(|c| matches!(c, '?' | '\u{fffd}')).count();
    let is_mark = |c: char| c.is_ascii_punctuation() || "“”„〃…–—".contains(c);
    let is_to_come =
        || cell.len() < 20 && TO_COME.split(',').contains(words(cell).join(" ").as_str());
    !cell.is_empty()
        && (2 * lost > marks().count()
            || marks().all(is_mark)
            || is_error(cell)
            || cell == REMOVED
            || is_ditto(cell)
            || is_to_come())
}

pub fn is_ditto(cell: &str) -> bool {
    matches!(cell, "\"" | "\"\"" | "''" | "“" | "”" | "„" | "〃" | "-\"-")
        || cell.len() < 20 && DITTO.split(',').contains(words(cell).join(" ").as_str())
}

/// The cells of one column that hold anything.
pub fn column(rows: &[GridRow], at: usize) -> impl Iterator<Item = &str> {
    let cells = rows.iter().map(move |row| row.cell(at));
    cells.filter(|text| !is_blank(text))
}

/// Whether more than half of the first cells pass.
pub fn mostly<'a>(cells: impl Iterator<Item = &'a str>, test: impl Fn(&str) -> bool) -> bool {
    let cells = cells.take(SAMPLED).collect_vec();
    2 * cells.iter().filter(|text| test(text)).count() > cells.len()
}

/// Whether a word is one of these, which have spaces between them.
pub fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|known| known == word)
}

/// Whether the start of a cell has any of these words.
pub fn has_any(cell: &str, among: &str) -> bool {
    words(&excerpt(cell))
        .iter()
        .any(|word| is_among(word, among))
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
