//! What play has changed, for the files that it came from.

use super::breach::warning;
use crate::intent::Desk;
use crate::roster::{self, ChangedInPlay, Problem, Rewritten, Vocabulary};
use crate::rules::model::System;
use crate::words::message::{FILE, Message, Tone};
use crate::words::refusal::not_done;
use crate::words::text::{count, escape, some_of};

/// How many changes the message lists. The file has them all.
const LISTED: usize = 25;

/// The levels that differ from the last import.
pub fn changes(changes: &[ChangedInPlay], vocabulary: &Vocabulary) -> Message {
    let summary = match changes.len() {
        0 => "No level has changed since the last import.".to_owned(),
        changed => format!(
            "Play has changed {} since the last import.",
            count(changed, "level")
        ),
    };
    let mut message = Message::new(Tone::Plain, "Changed levels")
        .line(summary)
        .lines(listed(changes, vocabulary));
    if vocabulary.system == System::Influence && !changes.is_empty() {
        message = message.paragraph([
            "To have them written into your Grapevine file, attach it to `/chronicle export what:grapevine`.",
        ]);
    }
    message.file("changes.csv", roster::changes_csv(changes, vocabulary))
}

pub fn with_copied(list: Message, digest: u64) -> Message {
    list.button("I have copied them", Desk::LevelsCopied(digest))
}

/// Adds the levels that a file had no place for.
pub fn with_left(reply: Message, left: &[ChangedInPlay], vocabulary: &Vocabulary) -> Message {
    reply.section(
        "Not in this file, and still to take back",
        listed(left, vocabulary),
    )
}

/// For `what:grapevine` with nothing attached.
pub fn needs_file(system: System) -> Message {
    not_done(match system {
        System::Allies => {
            "Grapevine files hold Influence, and this chronicle runs Allies. \
             `/chronicle export what:changes` lists what play has changed."
        }
        System::Influence => {
            "Attach your Grapevine file as `file`, saved with XML as its type. It comes back with \
             its levels up to date, and nothing else changed."
        }
    })
}

pub fn unreadable(problem: &Problem) -> Message {
    not_done(escape(&problem.to_string()))
}

/// The updated file. `overwritten` are the changes to levels that had been edited in Grapevine.
pub fn grapevine(
    file: Rewritten,
    name: &str,
    overwritten: &[ChangedInPlay],
    vocabulary: &Vocabulary,
) -> Message {
    if file.bytes.len() > FILE {
        return not_done(format!(
            "Only {} MiB can be sent back. Export just the characters from Grapevine, and send that.",
            FILE >> 20
        ));
    }
    let summary = match file.changes.len() {
        0 => "Its levels were up to date already.".to_owned(),
        changed => format!(
            "{} updated, and all else is as it was. Open it in Grapevine.",
            count(changed, "level")
        ),
    };
    let mut warnings = Vec::new();
    if !overwritten.is_empty() {
        warnings.push(warning(why_overwritten(vocabulary)));
        warnings.extend(listed(overwritten, vocabulary));
    }
    let first = file.warnings.iter().take(LISTED);
    warnings.extend(first.map(|problem| warning(escape(&problem.to_string()))));
    if file.warnings.len() > LISTED {
        warnings.push(format!("And {} more.", file.warnings.len() - LISTED));
    }
    if !file.strangers.is_empty() {
        let names = some_of(file.strangers.iter().map(|name| escape(name)), LISTED);
        warnings.push(format!(
            "Not in this chronicle, and left as they were: {names}."
        ));
    }
    Message::new(Tone::Plain, "Grapevine file")
        .line(summary)
        .lines(listed(&file.changes, vocabulary))
        .paragraph(warnings)
        .file(name, file.bytes)
}

fn why_overwritten(vocabulary: &Vocabulary) -> String {
    let passed_on = vocabulary.names_passed_on();
    if passed_on.is_empty() {
        return "These had been edited in Grapevine since the last import. To keep those edits, \
                import the file first."
            .into();
    }
    format!(
        "{} The file is written by today's names, so these are not as the last import had them. \
         If any were edited in Grapevine, import the file first.",
        escape(&roster::renamings(&passed_on))
    )
}

fn listed(changes: &[ChangedInPlay], vocabulary: &Vocabulary) -> Vec<String> {
    let line = |change: &ChangedInPlay| {
        let character = escape(&change.character);
        let field = escape(&vocabulary.heading(change.field));
        format!(
            "- **{character}**: {field} {} → {}",
            change.before, change.now
        )
    };
    let mut lines: Vec<String> = changes.iter().take(LISTED).map(line).collect();
    if changes.len() > LISTED {
        lines.push(format!("And {} more.", changes.len() - LISTED));
    }
    lines
}
