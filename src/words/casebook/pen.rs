//! Writing for the casebook, in which every name and entry is a link.

use std::collections::HashMap;

use itertools::Itertools;
use jiff::tz::TimeZone;

use super::markdown::{self, text};
use crate::rules::model::{Character, CharacterId, EntryId, Game, SphereId, Standing, Time};
use crate::words::text::day;

/// How many names a list gives before it counts the rest.
const NAMED: usize = 30;

pub struct Pen<'a> {
    pub(super) game: &'a Game,
    pub(super) zone: TimeZone,
    /// Every name that a character has had, under its first word, the longest first.
    names: HashMap<&'a str, Vec<(&'a str, CharacterId)>>,
}

impl<'a> Pen<'a> {
    pub fn of(game: &'a Game) -> Self {
        let present = game
            .characters
            .all()
            .map(|character| (character.name.as_str(), character.id));
        let former = game
            .former_names
            .iter()
            .map(|((id, _), name)| (name.as_str(), CharacterId(*id)));
        let all = present.chain(former.filter(|(_, id)| game.characters.get(id).is_some()));
        let longest_first = all.sorted_by_key(|(name, _)| std::cmp::Reverse(name.len()));
        Self {
            game,
            zone: game.zone(),
            names: longest_first.into_group_map_by(|(name, _)| first_word(name)),
        }
    }

    pub(super) fn character(&self, id: CharacterId) -> String {
        format!(
            "<a href=#c{}>{}</a>",
            id.0,
            text(self.game.names().character(id).as_str())
        )
    }

    /// With a mark if they are hidden, retired or an NPC.
    pub(super) fn marked(&self, id: CharacterId) -> String {
        let mark = self.game.characters.get(&id).and_then(mark_of);
        format!("{}{}", self.character(id), mark.unwrap_or_default())
    }

    pub(super) fn characters(&self, ids: impl IntoIterator<Item = CharacterId>) -> String {
        crate::words::text::some_of(ids.into_iter().map(|id| self.character(id)), NAMED)
    }

    pub(super) fn sphere(&self, id: SphereId) -> String {
        format!(
            "<a href=#s{}>{}</a>",
            id.0,
            text(self.game.names().sphere(id).as_str())
        )
    }

    pub(super) fn entry(&self, number: EntryId) -> String {
        format!("<a href=#e{0}>entry {0}</a>", number.0)
    }

    /// `15 March`. Its period's heading has the year.
    pub(super) fn day(&self, at: Time) -> String {
        day(at.date(&self.zone))
    }

    pub(super) fn line(&self, markdown: &str) -> String {
        markdown::inline(markdown, &self.zone, &|words| self.linked(words))
    }

    pub(super) fn lines(&self, markdown: &str) -> String {
        markdown::blocks(markdown, &self.zone, &|words| self.linked(words)).concat()
    }

    fn linked(&self, words: &str) -> String {
        let mut html = String::new();
        let mut rest = words;
        while let Some(c) = rest.chars().next() {
            let word = first_word(rest);
            let (length, anchor) = self
                .anchor_at(rest, word)
                .unwrap_or((word.len().max(c.len_utf8()), None));
            let shown = text(&rest[..length]);
            html += &anchor.map_or(shown.clone(), |anchor| {
                format!("<a href=#{anchor}>{shown}</a>")
            });
            rest = &rest[length..];
        }
        html
    }

    /// The length of the name or the entry that some words begin with, and where it leads.
    fn anchor_at(&self, words: &str, first: &str) -> Option<(usize, Option<String>)> {
        if matches!(first, "entry" | "Entry") {
            let number = first_word(words[first.len()..].strip_prefix(' ')?);
            return Some((
                first.len() + 1 + number.len(),
                Some(format!("e{}", number.parse::<u32>().ok()?)),
            ));
        }
        let is_whole = |name: &str| {
            words
                .strip_prefix(name)
                .is_some_and(|after| first_word(after).is_empty())
        };
        let (name, id) = self
            .names
            .get(first)?
            .iter()
            .find(|(name, _)| !first.is_empty() && is_whole(name))?;
        Some((name.len(), Some(format!("c{}", id.0))))
    }
}

fn first_word(words: &str) -> &str {
    words
        .split(|c: char| !c.is_alphanumeric())
        .next()
        .unwrap_or_default()
}

pub(super) fn mark_of(character: &Character) -> Option<&'static str> {
    match character.standing {
        Standing::Played | Standing::OnPaper => None,
        Standing::Npc => Some(" <em>NPC</em>"),
        Standing::Hidden => Some(" <em>hidden</em>"),
        Standing::Retired => Some(" <em>retired</em>"),
    }
}
