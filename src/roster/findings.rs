//! All that is noticed while a file is read, so that one round of mending is enough.

use serde::{Deserialize, Serialize};

use super::problem::{Problem, excerpt};
use super::reading::LEFT_OUT_MARK;
use crate::rules::model::{MAX_NAME, Name};

/// More than anyone mends in one sitting. The rest are counted.
const MAX_LISTED: usize = 200;

/// What the storyteller should know about a file, whether or not it can be imported.
#[derive(Debug, Default, PartialEq)]
pub struct Remarks {
    /// How something that could be read two ways was read.
    pub notes: Vec<String>,
    /// What was left out, or may be misread.
    pub warnings: Vec<Problem>,
    /// The columns that were not read.
    pub ignored: Vec<String>,
    /// The headings whose meaning the storyteller may want to say.
    pub doubtful: Vec<String>,
    pub missing: Missing,
    pub questions: Vec<Question>,
    /// The tabs that could be imported, where there are several.
    pub tabs: Vec<String>,
}

/// What the file names and the chronicle lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Missing {
    pub spheres: Vec<Name>,
    pub cities: Vec<Name>,
}

/// Something that only the storyteller can settle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The same three columns can hold a roster or an action list.
    RosterOrList,
    /// No level was read. Are the characters wanted even so?
    WithoutLevels,
    /// Rows that hold only a name may be characters or notes.
    BareNames,
}

/// The remarks, and the errors that stop an import.
#[derive(Default)]
pub struct Findings {
    errors: Listed,
    warnings: Listed,
    remarks: Remarks,
}

impl Findings {
    pub fn error(&mut self, problem: Problem) {
        self.errors.push(problem);
    }

    pub fn has_errors(&self) -> bool {
        !self.errors.first.is_empty()
    }

    /// The value, or nothing once its problem is recorded.
    pub fn check<T>(&mut self, read: Result<T, Problem>) -> Option<T> {
        read.map_err(|problem| self.error(problem)).ok()
    }

    pub fn warn(&mut self, problem: Problem) {
        self.warnings.push(problem);
    }

    pub fn note(&mut self, note: String) {
        add_once(&mut self.remarks.notes, note);
    }

    pub fn ignore(&mut self, heading: &str) {
        add_once(&mut self.remarks.ignored, excerpt(heading));
    }

    pub fn doubt(&mut self, heading: &str) {
        if heading.chars().count() <= 3 * MAX_NAME && !heading.ends_with(LEFT_OUT_MARK) {
            add_once(&mut self.remarks.doubtful, heading.to_owned());
        }
    }

    pub fn ask(&mut self, question: Question) {
        add_once(&mut self.remarks.questions, question);
    }

    pub fn offer_tab(&mut self, tab: &str) {
        add_once(&mut self.remarks.tabs, tab.to_owned());
    }

    pub fn lacks_sphere(&mut self, name: &str) {
        add_name(&mut self.remarks.missing.spheres, name);
    }

    pub fn lacks_city(&mut self, name: &str) {
        add_name(&mut self.remarks.missing.cities, name);
    }

    /// Whether any of the file was passed over for not being understood.
    pub fn left_some_unread(&self) -> bool {
        !self.remarks.ignored.is_empty() || self.remarks.missing != Missing::default()
    }

    /// The errors, and everything else.
    pub fn finish(mut self) -> (Vec<Problem>, Remarks) {
        self.remarks.warnings = self.warnings.finish();
        (self.errors.finish(), self.remarks)
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if list.len() < MAX_LISTED && !list.contains(&item) {
        list.push(item);
    }
}

fn add_name(names: &mut Vec<Name>, typed: &str) {
    if names.len() == MAX_LISTED || typed.chars().count() > MAX_NAME {
        return;
    }
    let name = Name::new(typed);
    let is_new = names.iter().all(|known| known.folded() != name.folded());
    if is_new && typed.contains(char::is_alphabetic) {
        names.push(name);
    }
}

#[derive(Default)]
struct Listed {
    first: Vec<Problem>,
    more: usize,
}

impl Listed {
    fn push(&mut self, problem: Problem) {
        if self.first.len() < MAX_LISTED {
            self.first.push(problem);
        } else {
            self.more += 1;
        }
    }

    fn finish(mut self) -> Vec<Problem> {
        if self.more > 0 {
            let rest = format!("And {} more.", self.more);
            self.first.push(Problem::file(rest));
        }
        self.first
    }
}
