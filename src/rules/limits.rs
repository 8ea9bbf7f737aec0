//! How much of anything a chronicle may hold. Each is well above real use; `docs/limits.md` lists them.

use super::facts::{Refusal, Refused, ensure};
use super::model::{MAX_NAME, Name};

pub const CHARACTERS: usize = 5_000;
pub const LIST_ENTRIES: usize = 5_000;
pub const SPHERES: usize = 50;
pub const CITIES: usize = 50;
/// Of one character, or of one person who has none yet.
pub const OPEN_REQUESTS: usize = 200;
pub const DETAILS: usize = 1_000;
pub const NARRATION: usize = 3_000;

/// Free text, without the control characters that no message can show.
pub fn text(typed: &str, most: usize) -> Refused<String> {
    ensure(
        typed.trim().chars().count() <= most,
        Refusal::TooLong { most },
    )?;
    Ok(typed
        .trim()
        .replace('\t', " ")
        .chars()
        .filter(|c| *c == '\n' || !c.is_control())
        .collect())
}

pub fn details(typed: &str) -> Refused<String> {
    text(typed, DETAILS)
}

/// Text that a storyteller cannot do without.
pub fn required(typed: &str, most: usize) -> Refused<String> {
    let text = text(typed, most)?;
    ensure(!text.is_empty(), Refusal::Blank)?;
    Ok(text)
}

pub fn name(typed: &str) -> Refused<Name> {
    let name = Name::new(typed);
    ensure(!name.folded().is_empty(), Refusal::Blank)?;
    ensure(
        name.as_str().chars().count() <= MAX_NAME,
        Refusal::TooLong { most: MAX_NAME },
    )?;
    Ok(name)
}

pub fn room(held: usize, most: usize, of: &'static str) -> Refused {
    ensure(held < most, Refusal::TooMany { of, most })
}
