//! The journal for storytellers: pages of entries, one entry in full, and all of them as rows.

use itertools::Itertools;
use jiff::tz::TimeZone;

use std::collections::BTreeSet;

use super::account::{self, Tense};
use super::sheet;
use crate::intent::{Desk, Intent};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Entry, EntryBody, Filter};
use crate::rules::model::{CharacterId, EntryId, Kind, LineFate, MoveResult, Names, Time};
use crate::rules::views::MoveFile;
use crate::words::desk::amendment::move_result;
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::{and, clip, clock, escape, handle, moment, plain, rich_quote, some_of};

/// How many entries a page shows.
pub const SHOWN: usize = 8;
/// How many characters of each story a page needs.
const GIST: usize = 400;
const TIMER: &str = "the timer";

/// An entry in words. The people in its title and story are still to be named.
#[derive(Clone, Debug)]
pub struct WordedEntry {
    pub number: EntryId,
    pub title: String,
    pub story: String,
    backdrop: Option<String>,
    at: Time,
    /// As in `Entry`.
    by: Option<Option<String>>,
    kind: Kind,
    undone_by: Option<EntryId>,
}

impl WordedEntry {
    fn author(&self) -> String {
        match &self.by {
            Some(name) => handle(name.as_deref()),
            None => TIMER.into(),
        }
    }
}

/// Words an entry, under the names of its day.
pub fn worded(entry: &Entry, names: Names) -> WordedEntry {
    let (story, backdrop) = match &entry.body {
        EntryBody::Facts { account, changes } => (
            account::describe(account, changes, names, Tense::Done).body,
            sheet::backdrop(account, names),
        ),
        EntryBody::Worded {
            story, backdrop, ..
        } => (story.clone(), Some(backdrop.clone())),
        EntryBody::NotLoaded => (String::new(), None),
    };
    WordedEntry {
        story,
        backdrop,
        ..titled(entry)
    }
}

fn titled(entry: &Entry) -> WordedEntry {
    WordedEntry {
        number: entry.number,
        title: account::title(&entry.headline),
        story: String::new(),
        backdrop: None,
        at: entry.at,
        by: entry.by.clone(),
        kind: entry.kind,
        undone_by: entry.undone_by,
    }
}

/// The same, but for the story of a close, whose orders the casebook words one by one.
pub fn for_casebook(entry: &Entry, names: Names) -> WordedEntry {
    match &entry.body {
        EntryBody::Facts { .. } if entry.kind == Kind::Close => titled(entry),
        _ => worded(entry, names),
    }
}

/// The same, with only as much of its story as a page needs.
pub fn gist(entry: &Entry, names: Names) -> WordedEntry {
    let mut entry = worded(entry, names);
    entry.story = entry.story.chars().take(GIST).collect();
    entry
}

/// `Entry 12 · by @kyle`.
pub fn signature(number: EntryId, by: Option<&str>) -> String {
    let author = match by {
        Some(name) => handle(Some(name)),
        None => TIMER.into(),
    };
    format!("Entry {} · by {author}", number.0)
}

/// The preview of an entry's undoing.
pub fn undo(entry: EntryId, reason: Option<String>) -> Intent {
    Intent::Preview(Command::Desk {
        task: Task::Undo { entry },
        reason,
    })
}

/// `entries` holds one more than is shown, if there is an older page. `trail` holds where each
/// newer page began.
pub fn page(
    entries: &[WordedEntry],
    filter: Filter,
    trail: &[Option<EntryId>],
    zone: &TimeZone,
) -> Message {
    let (shown, older) = entries.split_at(entries.len().min(SHOWN));
    let mut page = Message::new(Tone::Plain, "Audit");
    if shown.is_empty() {
        page = page.line("No entry matches.");
    }
    for entry in shown {
        page = page.paragraph(summary(entry, zone));
    }
    let choices = shown.iter().map(|entry| {
        Choice::new(
            format!("Entry {}", entry.number.0),
            one_line(&entry.title, 100, zone),
            Desk::Entry {
                number: entry.number,
                page: 0,
            },
        )
    });
    page = page.menu("Open an entry in full…", choices);

    let turn_to = |from, trail| Desk::Audit {
        filter: Filter {
            from,
            ..filter.clone()
        },
        trail,
    };
    if let Some((newer, rest)) = trail.split_last() {
        page = page.button("Newer", turn_to(*newer, rest.to_vec()));
    }
    if let Some(next) = older.first() {
        let trail = [trail, &[filter.from]].concat();
        page = page.button("Older", turn_to(Some(next.number), trail));
    }
    if !shown.is_empty() {
        page = page.button(
            "Export",
            Desk::ExportAudit(Filter {
                from: None,
                ..filter
            }),
        );
    }
    page
}

fn summary(entry: &WordedEntry, zone: &TimeZone) -> [String; 3] {
    let title = escape(&one_line(&entry.title, 110, zone));
    let mut byline = format!("{} · by {}", moment(entry.at), escape(&entry.author()));
    if let Some(by) = entry.undone_by {
        byline += &format!(" · **undone** by entry {}", by.0);
    }
    [
        format!("`{}` **{title}**", entry.number.0),
        byline,
        escape(&one_line(&entry.story, 160, zone)),
    ]
}

/// Markdown as one plain line of limited length.
fn one_line(markdown: &str, most: usize, zone: &TimeZone) -> String {
    let text = plain(markdown, zone);
    let unquoted = text.lines().map(|line| line.trim_start_matches("> "));
    clip(&unquoted.filter(|line| !line.is_empty()).join(" · "), most)
}

/// One page of one entry. `sequel` is what has since been written and said of it.
pub fn entry(entry: &WordedEntry, sequel: &str, page: usize) -> Message {
    let number = entry.number;
    let author = escape(&entry.author());
    let screen = Message::new(Tone::Plain, &entry.title)
        .line(format!(
            "Entry {} · {} · by {author}",
            number.0,
            moment(entry.at)
        ))
        .lines(
            entry
                .undone_by
                .map(|by| format!("**Undone** by entry {}.", by.0)),
        )
        .paragraph([&entry.story])
        .paragraph([sequel])
        .section("As things stood", &entry.backdrop)
        .paged(page, |page| Desk::Entry { number, page });
    if entry.undone_by.is_some() || matches!(entry.kind, Kind::Talk | Kind::News) {
        return screen;
    }
    screen.button("Undo", undo(number, None))
}

/// The headings of an export.
pub fn heading_row() -> Vec<String> {
    ["Entry", "When", "By", "Kind", "Title", "Story", "Undone by"]
        .into_iter()
        .chain(super::columns::HEADINGS)
        .map(String::from)
        .collect()
}

/// An entry as a row of an export.
pub fn row(entry: &WordedEntry, zone: &TimeZone) -> Vec<String> {
    let author = match &entry.by {
        Some(Some(name)) => name.clone(),
        _ => entry.author(),
    };
    vec![
        entry.number.0.to_string(),
        clock(entry.at, zone),
        author,
        entry.kind.to_string(),
        plain(&entry.title, zone),
        plain(&entry.story, zone),
        entry
            .undone_by
            .map(|by| by.0.to_string())
            .unwrap_or_default(),
    ]
}

/// Adds to a question's card the start of the entry that it is about.
pub fn with_entry(card: Message, entry: &WordedEntry) -> Message {
    const SHOWN_BESIDE: usize = 900;
    let mut heading = format!("**Entry {}** · {}", entry.number.0, entry.title);
    if entry.undone_by.is_some() {
        heading += " · **undone**";
    }
    // A close is long, and mostly about other people.
    if entry.kind == Kind::Close {
        return card.paragraph([heading]);
    }
    let start = crate::words::text::pages(entry.story.lines(), SHOWN_BESIDE).swap_remove(0);
    card.paragraph([heading, start])
}

/// What has become of a move since its entry: the corrections that it has had, who knows of it, and its line.
pub fn standing(
    file: &MoveFile,
    is_order: bool,
    corrections: &[EntryId],
    names: Names,
) -> Vec<String> {
    let mut lines = Vec::new();
    if !corrections.is_empty() {
        let entries = and(corrections.iter().map(|entry| entry.0));
        lines.push(format!(
            "**{}**, after entry {entries}.",
            move_result(file.result)
        ));
    } else if is_order && file.result != MoveResult::Sealed {
        // An order's entry is only its filing.
        lines.push(format!("**{}**.", move_result(file.result)));
    }
    for (how, who) in knowers(file) {
        let who = who.into_iter().map(|witness| names.character(witness));
        lines.push(format!("{how} {}.", some_of(who, 15)));
    }
    if let Some(line) = file.line {
        let fate = match line.fate {
            None => "Waits for the gazette",
            Some(LineFate::Published) => "Published in the gazette",
            Some(LineFate::EditedOut) => "Edited out of the gazette",
            Some(LineFate::Withdrawn) => "Withdrawn from the gazette",
        };
        lines.push(format!("{fate}:\n{}", rich_quote(&line.text)));
    }
    lines
}

/// Who knows whose a move was, and who has only noticed it, where anyone does.
pub fn knowers(file: &MoveFile) -> Vec<(&'static str, BTreeSet<CharacterId>)> {
    let mut groups = vec![
        ("Known by name to", file.sure.clone()),
        ("Noticed by", &file.witnesses - &file.sure),
    ];
    groups.retain(|(_, who)| !who.is_empty());
    groups
}

/// An entry with several moves has a row for each, and tells its story in the first.
pub fn leave_out_story(row: &mut [String]) {
    const STORY: usize = 5;
    row[STORY].clear();
}
