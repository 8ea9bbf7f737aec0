//! How much of anything a chronicle may hold. Each is well above real use, and `docs/limits.md`
//! lists them.

use super::facts::{Counted, Refusal, Refused, ensure};
use super::model::{MAX_NAME, Name};

/// Retired ones included.
pub const CHARACTERS: usize = 1_500;
/// The numbers on sheets that one import changes. Each is a record, and a line of its preview.
pub const IMPORTED_NUMBERS: usize = 25_000;
/// The numbers on all sheets, blank ones aside, that imports may bring a chronicle to.
pub const SHEET_NUMBERS: usize = 150_000;
/// Over all the lists.
pub const LIST_ENTRIES: usize = 2_000;
/// Of the system in play.
pub const SPHERES: usize = 50;
/// The home city included.
pub const CITIES: usize = 50;
/// Of one character, or of one person who has none yet.
pub const OPEN_REQUESTS: usize = 200;
/// The requests and orders that wait, divided among the listed characters.
pub const BACKLOG_KIB: usize = 16 << 10;
/// A smaller cast divides that as this many would, so that it can grow.
pub const LEAST_SHARERS: usize = 64;
/// I13: the contacts that one order gives its owner.
pub const CONTACTS_FROM_AN_ORDER: usize = 25;
/// The watchers of one endeavor whom storytellers are told of. All of them still notice it.
pub const WITNESSES: usize = 100;
/// The length of a player's details or a storyteller's reason, in characters.
pub const DETAILS: usize = 1_000;
/// The length of a written outcome, in characters.
pub const NARRATION: usize = 3_000;

/// Free text, without the control characters that no message can show.
pub fn text(typed: &str, most: usize) -> Refused<String> {
    let trimmed = typed.trim();
    ensure(trimmed.chars().count() <= most, Refusal::TooLong { most })?;
    let mut text = trimmed.replace('\t', " ");
    text.retain(|c| c == '\n' || !c.is_control());
    Ok(text)
}

/// Details or a reason, which may be left blank.
pub fn details(typed: &str) -> Refused<String> {
    text(typed, DETAILS)
}

/// Text that its reader cannot do without.
pub fn required(typed: &str, most: usize) -> Refused<String> {
    let text = text(typed, most)?;
    ensure(!text.is_empty(), Refusal::Blank)?;
    Ok(text)
}

/// A new name for anything.
pub fn name(typed: &str) -> Refused<Name> {
    let name = Name::new(typed);
    ensure(!name.folded().is_empty(), Refusal::Blank)?;
    let length = name.as_str().chars().count();
    ensure(length <= MAX_NAME, Refusal::TooLong { most: MAX_NAME })?;
    Ok(name)
}

/// Refuses one more, where the most are already held.
pub fn room(held: usize, most: usize, of: Counted) -> Refused {
    ensure(held < most, Refusal::TooMany { of, most })
}

/// The most later entries that are undone together with an earlier one.
pub const UNDO_CHAIN: usize = 200;

/// The messages that one player may send in an hour, not counting those that have been answered.
pub const MESSAGES_AN_HOUR: usize = 10;
/// The questions that one character may have waiting.
pub const QUESTIONS: usize = 20;
/// The storytellers' texts that may be held, or sent together, counting one for each reader.
pub const PASSAGES: usize = 5_000;
/// The text of the rumours that are sent together, counting a copy for each reader.
pub const RUMOUR_MIB: usize = 4;
/// The lines that may wait for a gazette.
pub const CLIPPINGS: usize = 200;
/// The length of one post in the news channel, in characters.
pub const NEWS: usize = 3_500;
