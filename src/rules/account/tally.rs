//! How much an import changes.

use std::collections::BTreeSet;

use crate::rules::facts::Change;
use crate::rules::model::{CharacterId, Game, Row};

/// How many characters or list actions an import adds, and how many others it changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub added: usize,
    pub changed: usize,
    /// It changes the uses spent by a character who was already there, as a stale file would.
    pub respends: bool,
}

impl Tally {
    /// Counts the changes of an import into `before`.
    pub fn of(before: &Game, changes: &[Change]) -> Self {
        let is_known = |character: CharacterId| before.characters.get(&character).is_some();
        let mut tally = Self::default();
        for character in edited_characters(changes) {
            tally.count(is_known(character));
        }
        for change in changes {
            match change.row() {
                Row::ListAction(_) => tally.count(change.before.is_some()),
                Row::Spend(spend) if is_known(spend.character) => tally.respends = true,
                _ => {}
            }
        }
        tally
    }

    fn count(&mut self, existed: bool) {
        if existed {
            self.changed += 1;
        } else {
            self.added += 1;
        }
    }
}

/// The characters whose row of the roster these changes alter.
pub(super) fn edited_characters(changes: &[Change]) -> BTreeSet<CharacterId> {
    let edited = |change: &Change| match change.row() {
        Row::Character(character) => Some(character.id),
        Row::CharacterNote(note) => Some(note.character),
        Row::Score(score) => Some(score.character),
        Row::Holding(holding) => Some(holding.character),
        Row::Spend(spend) => Some(spend.character),
        _ => None,
    };
    changes.iter().filter_map(edited).collect()
}
