//! What a file is read with: the chronicle's names, and what its storyteller has said of the file.

use std::collections::{BTreeMap, HashSet};

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::cast::Glossary;
use super::findings::{Ambiguity, Findings, Resolutions};
use super::problem::{Problem, excerpt};
use super::vocabulary::renamings;
use super::{OrderWord, SheetKind, TimeLimit, Vocabulary, cell};
use crate::rules::model::{CityId, Game, MAX_NAME, fold};

/// What the storyteller has said about a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub kind: Option<SheetKind>,
    /// The one tab to read.
    pub tab: Option<String>,
    /// Folded headings of the file, each with the one of [`SheetKind::meanings`] that it stands for.
    pub headings: BTreeMap<String, String>,
    /// Where holdings are that name no city. `None` is the home city.
    pub city: Option<CityId>,
    /// Its place among [`Findings::alphabets`].
    pub alphabet: usize,
    pub resolutions: Resolutions,
}

/// Reads one file for one chronicle.
#[derive(Clone)]
pub struct FileReader {
    pub(super) vocabulary: Vocabulary,
    pub(super) glossary: Glossary,
    /// The names of its characters, folded.
    pub(super) characters: HashSet<String>,
    /// The names on its action list, folded.
    pub(super) actions: HashSet<String>,
    /// All the Notes that it has, or has exported.
    pub notes: String,
    /// The day that its period is named after.
    pub(super) month: Date,
    pub(super) choices: Choices,
    /// Looking words up is the slow part of reading. Past this, none is known, so every search
    /// ends quickly, and what was read is discarded.
    pub(super) deadline: TimeLimit,
}

impl FileReader {
    pub fn new(game: &Game, choices: Choices) -> Self {
        let vocabulary = Vocabulary::of(game);
        let cast = || game.characters.all();
        let actions = game.actions.all();
        Self {
            glossary: Glossary::new(&vocabulary),
            vocabulary,
            characters: cast().map(|each| each.name.folded().into()).collect(),
            actions: actions.map(|each| each.name.folded().into()).collect(),
            notes: itertools::join(cast().filter_map(|each| game.notes_on(each.id)), "\n"),
            month: game.period().month.day(),
            choices,
            deadline: TimeLimit::after(TimeLimit::ALLOWED),
        }
    }

    /// A roster or a list is kept for months, so the names in its `texts` may be older than a renaming.
    pub(super) fn ask_whose_names(&mut self, texts: &[&str], findings: &mut Findings) {
        let mut passed_on = self.vocabulary.names_passed_on();
        if passed_on.is_empty() {
            return;
        }
        let plainly = |text: &str| cell::words(text).join(" ");
        // What a column was said to be is remembered by name too.
        let said = self.choices.headings.values().map(String::as_str);
        let all = itertools::join(texts.iter().copied().chain(said).map(plainly), "\n");
        passed_on.retain(|(name, _)| all.contains(&plainly(name.as_str())));
        let changes = renamings(&passed_on);
        self.vocabulary.is_of_before =
            !changes.is_empty() && findings.takes(Ambiguity::NamePassedOn, Problem::file(changes));
    }

    /// Where holdings are that name no city.
    pub(super) fn usual_city(&self) -> CityId {
        self.choices.city.unwrap_or(self.vocabulary.home())
    }

    /// A heading, or what the storyteller has said that it stands for.
    pub(super) fn said<'a>(&'a self, heading: &'a str) -> &'a str {
        if self.choices.headings.is_empty() {
            return heading;
        }
        let said = self.choices.headings.get(&fold(&excerpt(heading)));
        said.map_or(heading, String::as_str)
    }

    pub(super) fn has_character(&self, text: &str) -> bool {
        self.characters.contains(&fold(&excerpt(text)))
    }

    /// Whether a cell is the name of anything in the chronicle, or of an order.
    pub(super) fn knows(&self, text: &str) -> bool {
        text.len() <= 4 * MAX_NAME
            && (self.has_character(text)
                || self.actions.contains(&fold(text))
                || self.vocabulary.sphere(text).is_some()
                || self.vocabulary.city(text).is_some()
                || OrderWord::read(text).is_some())
    }

    /// A character's name. One that the chronicle has may be as odd as it likes.
    pub(super) fn name(&self, text: &str) -> Result<String, String> {
        let is_void = cell::is_placeholder(text) || text.contains("??");
        if is_void && !self.has_character(text) {
            return Err(format!("\"{}\" is not a name.", excerpt(text)));
        }
        cell::name(text)
    }
}
