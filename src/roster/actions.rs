//! The rows of an action list.

use std::collections::HashMap;

use strum::{Display, EnumIter};

use super::findings::Findings;
use super::listing::{Heading, ListedRow, Listing};
use super::problem::{Problem, excerpt};
use super::table::Grid;
use super::{Destination, Vocabulary, cell};
use crate::rules::model::{
    ListRow, MAX_ACTION_LEVEL, MAX_DESCRIPTION, MAX_NAME, Name, SphereId, fold,
};

/// A first clause that is shorter than this would not tell one action from another.
const MIN_SHORTENED: usize = 12;
/// Words that stand in lower case inside a person's name.
const PARTICLES: [&str; 14] = [
    "al", "bin", "da", "de", "del", "der", "di", "du", "el", "la", "le", "of", "van", "von",
];

/// A column of an action list.
#[derive(Clone, Copy, Display, EnumIter, PartialEq)]
pub enum ListColumn {
    Sphere,
    Level,
    /// A heading that only an action list has.
    Action,
    /// A heading that a roster may have too.
    Name,
    Description,
}

impl Heading for ListColumn {
    fn also_called(self) -> &'static [&'static str] {
        match self {
            Self::Sphere => &["type", "category", "influence", "allies", "area"],
            Self::Level => &["lvl", "dots", "cost", "rating"],
            Self::Action => &[
                "actions",
                "action name",
                "endeavor",
                "endeavour",
                "endeavors",
            ],
            Self::Name => &[],
            Self::Description => &["effect", "effects"],
        }
    }
}

/// What a table's rows are.
#[derive(PartialEq)]
pub enum RowsAre {
    Actions,
    Characters,
    /// The headings say actions, but the names look like characters.
    Unsure,
}

/// Tells an action list from a roster with a row for each holding. A mistake one way shows every
/// secret level in `/rules`, so a doubt is never settled for the list.
pub fn judge(listing: &Listing<ListColumn>, context: &Destination) -> RowsAre {
    let Some(column) = name_column(listing) else {
        return RowsAre::Characters;
    };
    let names: Vec<&str> = listing
        .records()
        .filter_map(|row| row.get(column))
        .collect();
    let count = |test: &dyn Fn(&str) -> bool| names.iter().filter(|name| test(name)).count();
    let characters = count(&|name| context.characters.contains(&fold(name)));
    let actions = count(&|name| is_phrase(name) || context.actions.contains(&fold(name)));

    if column != ListColumn::Name {
        let are_characters = 2 * characters > names.len();
        return if are_characters {
            RowsAre::Unsure
        } else {
            RowsAre::Actions
        };
    }
    if characters == 0 && 2 * actions > names.len() {
        return RowsAre::Actions;
    }
    let leads_with_name = listing.position(ListColumn::Name) < listing.position(ListColumn::Level);
    if leads_with_name || 2 * characters > names.len() {
        RowsAre::Characters
    } else {
        RowsAre::Unsure
    }
}

/// Whether it reads as a sentence: "Hear a rumor", but not "Anna de Vries" or "Mara the Red".
fn is_phrase(name: &str) -> bool {
    let words: Vec<&str> = name.split_whitespace().collect();
    let [first, rest @ ..] = &words[..] else {
        return false;
    };
    let is_article = |word: &&str| matches!(fold(word).as_str(), "a" | "an");
    let is_common = |word: &&str| {
        word.chars().all(char::is_lowercase) && !PARTICLES.contains(word) && *word != "the"
    };
    let is_capitalised = first.starts_with(char::is_uppercase);
    rest.iter().any(is_article) || is_capitalised && rest.iter().any(is_common) || rest.len() > 4
}

/// The column that names each action.
pub fn name_column(listing: &Listing<ListColumn>) -> Option<ListColumn> {
    [
        ListColumn::Action,
        ListColumn::Name,
        ListColumn::Description,
    ]
    .into_iter()
    .find(|column| listing.has(*column))
}

/// Reads the actions of each table.
pub fn read(tables: &[&Grid], vocabulary: &Vocabulary, findings: &mut Findings) -> Vec<ListRow> {
    let mut reader = ListReader {
        vocabulary,
        findings,
        list: Vec::new(),
        first_rows: HashMap::new(),
        shortened: 0,
    };
    for listing in tables.iter().filter_map(|table| Listing::find(table)) {
        if let Err(problem) = reader.read_table(&listing) {
            reader.findings.error(problem);
        }
    }
    if reader.shortened > 0 {
        reader.findings.note(format!(
            "An entry of over {MAX_NAME} characters is kept as the description, under a shortened \
             name."
        ));
    }
    if reader.list.is_empty() && !reader.findings.has_errors() {
        let why = "This was taken for an action list, but none of its actions could be read.";
        reader.findings.error(Problem::file(why));
    }
    reader.list
}

struct ListReader<'a> {
    vocabulary: &'a Vocabulary,
    findings: &'a mut Findings,
    list: Vec<ListRow>,
    /// Where each name was first seen in each sphere.
    first_rows: HashMap<(SphereId, String), usize>,
    shortened: usize,
}

impl ListReader<'_> {
    fn read_table(&mut self, listing: &Listing<ListColumn>) -> Result<(), Problem> {
        listing.check(self.findings);
        let Some(column) = name_column(listing) else {
            return listing.require(ListColumn::Name, "An action list");
        };
        listing.require(ListColumn::Level, "An action list")?;

        // A sphere or a level may be written once for a block: in a cell, over it, or on its tab.
        let is_sphere = |text: &&str| self.vocabulary.sphere(text).is_some();
        let mut sphere = listing.table.tab.as_deref().filter(is_sphere);
        let mut level = None;
        for record in listing.records() {
            let section = record.row.only_cell();
            let section = section.filter(|text| self.vocabulary.sphere(text).is_some());
            if let Some(named) = section.or(record.get(ListColumn::Sphere)) {
                sphere = Some(named);
                level = None;
            }
            if section.is_some()
                || record
                    .get(column)
                    .or(record.get(ListColumn::Level))
                    .is_none()
            {
                continue;
            }
            if record.get(ListColumn::Level).is_some() || level.is_none() {
                let read = |text: &str| cell::number(text, 1..=MAX_ACTION_LEVEL);
                level = self.findings.check(record.read(ListColumn::Level, read));
            }
            let Some(sphere) = sphere else {
                listing.require(ListColumn::Sphere, "An action list")?;
                let why = format!("The {} is missing.", self.vocabulary.sphere_word());
                self.findings.error(record.problem(why));
                continue;
            };
            if let Some(sphere) = self.sphere(sphere, &record)
                && let Some(level) = level
            {
                let added = self.add(&record, column, sphere, level);
                self.findings.check(added);
            }
        }
        Ok(())
    }

    fn sphere(&mut self, typed: &str, record: &ListedRow<ListColumn>) -> Option<SphereId> {
        let sphere = self.vocabulary.sphere(typed);
        if sphere.is_none() {
            self.findings.lacks_sphere(typed);
            self.findings.warn(record.problem(format!(
                "This chronicle has no {} \"{}\". The row was left out.",
                self.vocabulary.sphere_word(),
                excerpt(typed)
            )));
        }
        sphere
    }

    fn add(
        &mut self,
        record: &ListedRow<ListColumn>,
        column: ListColumn,
        sphere: SphereId,
        level: u32,
    ) -> Result<(), Problem> {
        let mut description = None;
        if column != ListColumn::Description {
            description = record.read(ListColumn::Description, read_description)?;
        }
        let entry = record.read(column, read_description)?.unwrap_or_default();
        let name = if entry.chars().count() > MAX_NAME {
            self.shortened += 1;
            let is_free = |name: &str| !self.first_rows.contains_key(&(sphere, fold(name)));
            let name = shorten(&entry, is_free);
            description.get_or_insert(entry);
            name
        } else {
            record.read(column, cell::name)?
        };
        let key = (sphere, fold(&name));
        if let Some(first) = self.first_rows.get(&key) {
            return Err(record.problem(format!("\"{name}\" is also in row {first}.")));
        }
        self.first_rows.insert(key, record.row.number);
        self.list.push(ListRow {
            sphere,
            level,
            name,
            description,
        });
        Ok(())
    }
}

fn read_description(text: &str) -> Result<Option<String>, String> {
    if text.chars().count() > MAX_DESCRIPTION {
        let start = excerpt(text);
        return Err(format!(
            "\"{start}\" is longer than {MAX_DESCRIPTION} characters."
        ));
    }
    Ok((!text.is_empty()).then(|| Name::new(text).into()))
}

/// The first clause of a long entry; or, if that is too short or is taken, all the words that fit.
fn shorten(entry: &str, is_free: impl Fn(&str) -> bool) -> String {
    let fitting: String = entry.chars().take(MAX_NAME - 1).collect();
    let breaks = [", ", "; ", ": ", ". ", " (", " - ", " – ", " — "];
    let clause_end = breaks
        .iter()
        .flat_map(|mark| fitting.match_indices(mark))
        .map(|(at, _)| at)
        .filter(|at| *at >= MIN_SHORTENED)
        .min();
    if let Some(end) = clause_end
        && is_free(&fitting[..end])
    {
        return fitting[..end].to_owned();
    }
    let whole_words = fitting
        .rsplit_once(' ')
        .map_or(&*fitting, |(start, _)| start);
    format!("{whole_words}…")
}
