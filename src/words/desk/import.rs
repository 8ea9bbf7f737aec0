//! What is said of a file, beside the preview of what it would change.

use super::breach::warning;
use super::story::{self, Tense};
use crate::intent::Intent;
use crate::rules::account::Tally;
use crate::rules::facts::{Account, Change};
use crate::rules::model::Names;
use crate::words::message::{Message, Tone};
use crate::words::refusal::not_done;
use crate::words::text::{count, escape, some_of};

const RESPENDS: &str = "The file marks uses as spent that are not spent now. If it is from before \
                        the last refresh, delete its Spent columns.";

/// What a file holds, and how many rows of it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileHolds {
    Characters(usize),
    Actions(usize),
}

/// A file that was read, and the ruling that importing it would be.
pub struct ImportPreview<'a> {
    pub account: &'a Account,
    pub changes: &'a [Change],
    pub names: Names<'a>,
    pub tally: Tally,
    pub held: FileHolds,
    /// The headings of columns that mean nothing to Catspaw.
    pub ignored: &'a [String],
    /// Plain text, which may quote the file.
    pub warnings: &'a [String],
}

/// Each problem is plain text, and may quote the file.
pub fn unreadable(problems: &[String]) -> Message {
    let mend = count(problems.len(), "problem");
    not_done(format!(
        "Nothing was imported. Mend {mend} in the file, and send it again:"
    ))
    .lines(
        problems
            .iter()
            .map(|problem| format!("- {}", escape(problem))),
    )
}

/// What needs a second look goes above the list of changes, which can be long. `replace` is
/// offered for an action list.
pub fn preview(import: &ImportPreview, confirm: Intent, replace: Option<Intent>) -> Message {
    let has_changes = !import.changes.is_empty();
    let mut preview = if has_changes {
        story::heading(import.account, Tense::Preview).main_button("Confirm", confirm)
    } else {
        Message::new(Tone::Alert, "Nothing to import")
    };
    if let Some(replace) = replace {
        preview = preview.button("Replace the whole list…", replace);
    }
    if has_changes {
        preview = preview.button("Cancel", Intent::Cancel);
    }

    preview = preview.line(totals(import.held, import.tally));
    if !import.ignored.is_empty() {
        let ignored = import.ignored.iter().map(|heading| escape(heading));
        preview = preview.line(format!("Ignored columns: {}.", some_of(ignored, 30)));
    }
    let mut changes = story::change_lines(import.account, import.changes, import.names);
    changes.extend(story::closing_lines(
        import.account,
        import.names,
        Tense::Preview,
    ));
    preview
        .section("Warnings", warnings(import))
        .section("Changes", changes)
}

fn totals(held: FileHolds, tally: Tally) -> String {
    let (rows, noun) = match held {
        FileHolds::Characters(rows) => (rows, "character"),
        FileHolds::Actions(rows) => (rows, "action"),
    };
    let Tally { added, changed, .. } = tally;
    let same = rows.saturating_sub(added + changed);
    format!(
        "The file holds {}: {added} to add, {changed} to change, and {same} as they are.",
        count(rows, noun)
    )
}

fn warnings(import: &ImportPreview) -> Vec<String> {
    let mut warnings: Vec<_> = import
        .warnings
        .iter()
        .map(|text| warning(escape(text)))
        .collect();
    if import.tally.respends {
        warnings.push(warning(RESPENDS));
    }
    warnings.extend(story::warnings(import.account, import.names));
    warnings
}
