//! What is said of a file, beside the preview of what it would change.

use crate::words::message::Message;
use crate::words::refusal::not_done;
use crate::words::text::{count, escape, some_of};

pub const SPENDS_AGAIN: &str = "The file marks uses as spent that are not spent now. If it is from before the last \
    refresh, delete its Spent columns.";

/// Each problem is plain text, and may quote the file.
pub fn unreadable(problems: &[String]) -> Message {
    not_done(format!(
        "Nothing was imported. Mend {} in the file, and send it again:",
        count(problems.len(), "problem")
    ))
    .lines(
        problems
            .iter()
            .map(|problem| format!("- {}", escape(problem))),
    )
}

/// Puts what needs a second look above the list of changes, which can be long.
pub fn annotate(preview: Message, tally: &str, ignored: &[String], warnings: &[String]) -> Message {
    let (broken, changes): (Vec<_>, Vec<_>) =
        preview.body.lines().partition(|line| line.starts_with('⚠'));
    let warnings = warnings
        .iter()
        .map(|warning| format!("⚠️ {}", escape(warning)))
        .chain(broken.into_iter().map(String::from));
    Message {
        body: String::new(),
        ..preview.clone()
    }
    .line(tally)
    .when(!ignored.is_empty(), |it| {
        it.line(format!(
            "Ignored columns: {}.",
            some_of(ignored.iter().map(|it| escape(it)), 30)
        ))
    })
    .section("Warnings", warnings)
    .section("Changes", changes)
}
