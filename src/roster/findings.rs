//! All that is noticed while a file is read: what stops it, what it leaves open, and what of it is
//! not read.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::problem::{Problem, excerpt};
use super::{SheetRow, Unknown, Vocabulary};
use crate::rules::model::{MAX_NAME, Name};

/// More than anyone mends in one sitting. The rest are counted.
const MAX_LISTED: usize = 200;

/// What a file can leave open. `words/desk/import_questions.rs` says what each resolution does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Ambiguity {
    /// A row with only a name may be a character or a note.
    BareName,
    /// A title such as `Secret villains` may give a standing to those under it.
    Title,
    /// A title such as `Drafts` may keep the rows under it from being meant.
    Section,
    /// A name may have a standing in brackets.
    Tag,
    /// A holding in a list has no number.
    BareHolding,
    UnknownCity,
    /// A name has passed from one sphere or city to another, and the file may be older than that.
    NamePassedOn,
    /// The same of an order or a rumour, in the period of the renaming.
    NewName,
    /// No level was read, and some column was not understood.
    NoLevels,
    /// An entry of an action list has several lines.
    Lines,
    Semicolons,
    /// A cell holds what look like other rows.
    SwallowedRows,
    /// A row gives an endeavor more actions than it costs.
    Surplus,
    AlreadyIn,
    EarlierCycle,
    /// Every new row is dated before the chronicle began, as those of its first form may be.
    AllOlder,
    Repeat,
    Correction,
    /// An order is on the subject of one that is filed, and that no row of this file gave.
    Addition,
    /// The file differs from what play has made of a sheet, a house rule or an action.
    Edited,
}

/// What is to be done about an ambiguity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Resolution {
    Take,
    Leave,
    Replace,
}

impl Ambiguity {
    /// What holds until the storyteller says otherwise. With none, there is no Confirm until then.
    fn usual(self) -> Option<Resolution> {
        match self {
            Self::BareName | Self::Lines | Self::Addition | Self::AllOlder => {
                Some(Resolution::Take)
            }
            Self::AlreadyIn | Self::Repeat | Self::Edited => Some(Resolution::Leave),
            _ => None,
        }
    }
}

/// What the storyteller has decided: of a whole ambiguity, or of one place.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Resolutions(BTreeMap<Ambiguity, BTreeMap<String, Resolution>>);

impl Resolutions {
    /// With no place, it holds for all.
    pub fn set(&mut self, ambiguity: Ambiguity, place: Option<&Problem>, resolution: Resolution) {
        let places = self.0.entry(ambiguity).or_default();
        if place.is_none() {
            places.clear();
        }
        places.insert(place.map(Problem::place).unwrap_or_default(), resolution);
    }

    fn of(&self, ambiguity: Ambiguity, about: &Problem) -> Option<Resolution> {
        let places = self.0.get(&ambiguity)?;
        places.get(&about.place()).or(places.get("")).copied()
    }
}

/// One place where a file is ambiguous.
#[derive(Debug, PartialEq)]
pub struct Question {
    pub about: Problem,
    pub resolution: Option<Resolution>,
}

/// What became of a column, the most pressing first.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColumnUse {
    /// It could change the meaning of its rows, so the storyteller must say what it is.
    Unclear,
    Unread,
    /// With what it is read as.
    Read(String),
}

/// What the file names and the chronicle lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub spheres: Vec<Name>,
    pub cities: Vec<Name>,
}

/// The first few of something, and a count of the rest.
#[derive(Debug)]
pub struct Listed<T> {
    pub first: Vec<T>,
    pub more: usize,
}

/// What the storyteller should know about a file, whether or not it can be imported.
#[derive(Debug, Default)]
pub struct Findings {
    resolutions: Resolutions,
    /// These stop the whole file.
    pub errors: Listed<Problem>,
    /// Rows that the rest can go in without.
    pub refused: Vec<(SheetRow, Problem)>,
    pub questions: BTreeMap<Ambiguity, Listed<Question>>,
    /// The first ambiguity that waits for a resolution.
    pub open: Option<Ambiguity>,
    pub warnings: Listed<Problem>,
    /// How something was read.
    pub notes: Vec<String>,
    /// Under each reason, what was not read.
    pub left_out: BTreeMap<&'static str, Listed<String>>,
    pub columns: Vec<(String, ColumnUse)>,
    pub missing: Missing,
    /// The tabs that could be imported, where there are several.
    pub tabs: Vec<String>,
    /// Each alphabet, with a few of the file's words as it reads them, if that is in doubt.
    pub alphabets: Vec<(&'static str, String)>,
}

impl Findings {
    pub fn given(resolutions: &Resolutions) -> Self {
        Self {
            resolutions: resolutions.clone(),
            ..Self::default()
        }
    }

    /// The storyteller's resolution, or else the usual one. While there is neither, it is `Leave`.
    pub fn ask(&mut self, ambiguity: Ambiguity, about: Problem) -> Resolution {
        let resolution = self.resolutions.of(ambiguity, &about).or(ambiguity.usual());
        if resolution.is_none() {
            self.open.get_or_insert(ambiguity);
        }
        let asked = self.questions.entry(ambiguity).or_default();
        asked.push(Question { about, resolution });
        resolution.unwrap_or(Resolution::Leave)
    }

    /// The same, of an ambiguity that is a yes or a no.
    pub fn takes(&mut self, ambiguity: Ambiguity, about: Problem) -> bool {
        self.ask(ambiguity, about) == Resolution::Take
    }

    pub fn error(&mut self, problem: Problem) {
        self.errors.push(problem);
    }

    /// The value, or nothing once its problem is recorded as an error.
    pub fn check<T>(&mut self, read: Result<T, Problem>) -> Option<T> {
        read.map_err(|problem| self.error(problem)).ok()
    }

    /// What a row says, or nothing once the row is refused.
    pub fn accept<T>(&mut self, record: &SheetRow, read: Result<T, Problem>) -> Option<T> {
        read.map_err(|why| self.refused.push((record.clone(), why)))
            .ok()
    }

    pub fn warn(&mut self, problem: Problem) {
        self.warnings.push(problem);
    }

    pub fn note(&mut self, note: String) {
        if self.notes.len() < MAX_LISTED && !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    pub fn leave_out(&mut self, reason: &'static str, what: &str) {
        self.left_out.entry(reason).or_default().push(excerpt(what));
    }

    pub fn column(&mut self, heading: &str, used: ColumnUse) {
        let heading = excerpt(heading);
        match self.columns.iter().position(|(known, _)| *known == heading) {
            Some(at) if used < self.columns[at].1 => self.columns[at].1 = used,
            None if self.columns.len() < MAX_LISTED
                || used == ColumnUse::Unclear && !self.is_stopped() =>
            {
                self.columns.push((heading, used));
            }
            None if used == ColumnUse::Unread => self.leave_out("Further columns", &heading),
            _ => {}
        }
    }

    /// The headings of the columns that came to this.
    pub fn columns_that(&self, are: &ColumnUse) -> Vec<&str> {
        let alike = self.columns.iter().filter(|(_, used)| used == are);
        alike.map(|(heading, _)| heading.as_str()).collect()
    }

    /// Whether there is no use in reading on.
    pub fn is_stopped(&self) -> bool {
        !self.errors.first.is_empty() || !self.columns_that(&ColumnUse::Unclear).is_empty()
    }

    /// Offers to add what is unknown, and gives the sentence that says so.
    pub fn lacks(&mut self, unknown: &Unknown, vocabulary: &Vocabulary) -> String {
        let mut noun = vocabulary.sphere_word();
        match unknown {
            Unknown::Heading => {}
            Unknown::Sphere(name) => add_name(&mut self.missing.spheres, name),
            Unknown::City(name) => {
                add_name(&mut self.missing.cities, name);
                noun = "city";
            }
        }
        format!("This chronicle has no such {noun}.")
    }
}

fn add_name(names: &mut Vec<Name>, typed: &str) {
    if names.len() == MAX_LISTED || typed.chars().count() > MAX_NAME {
        return;
    }
    let name = Name::new(typed);
    if typed.contains(char::is_alphabetic) && !names.iter().any(|known| known.is_same(&name)) {
        names.push(name);
    }
}

impl<T> Default for Listed<T> {
    fn default() -> Self {
        Self {
            first: Vec::new(),
            more: 0,
        }
    }
}

impl<T: PartialEq> Listed<T> {
    fn push(&mut self, item: T) {
        if self.first.len() == MAX_LISTED {
            self.more += 1;
        } else if !self.first.contains(&item) {
            self.first.push(item);
        }
    }
}
