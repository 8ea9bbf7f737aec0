//! A1: a Skill that a chronicle has added for a Type of its own.

use std::fmt;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::fold;

/// The longest name of a Skill, in bytes.
pub const MAX_SKILL: usize = 30;

/// A Skill is nothing but its name, so it is held by value like the other Traits. The name has one
/// spelling, and no character that could format a message.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Skill([u8; MAX_SKILL]);

impl Skill {
    /// The Skill of this name, if it is a few words of letters.
    pub fn new(typed: &str) -> Option<Self> {
        let folded = fold(typed);
        let is_words = folded.starts_with(char::is_alphabetic)
            && folded
                .chars()
                .all(|c| c.is_alphabetic() || matches!(c, ' ' | '-' | '\''));
        let name = folded.split(' ').map(capitalise).join(" ");
        if !is_words || name.len() > MAX_SKILL {
            return None;
        }
        let mut bytes = [0; MAX_SKILL];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Some(Self(bytes))
    }

    /// Its name, each word with a capital.
    pub fn as_str(&self) -> &str {
        let padded = str::from_utf8(&self.0).expect("it was made from text");
        padded.trim_end_matches('\0')
    }
}

fn capitalise(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

impl fmt::Debug for Skill {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.as_str().fmt(f)
    }
}

impl TryFrom<String> for Skill {
    type Error = String;

    fn try_from(stored: String) -> Result<Self, String> {
        Self::new(&stored).ok_or(stored)
    }
}

impl From<Skill> for String {
    fn from(skill: Skill) -> Self {
        skill.as_str().to_owned()
    }
}
