//! The journal for storytellers: pages of entries, one entry in full, and all of them as rows.

use itertools::Itertools;
use jiff::tz::TimeZone;

use crate::intent::{Desk, Intent};
use crate::rules::desk::Task;
use crate::rules::facts::{Entry, Filter};
use crate::rules::model::EntryId;
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::{clip, clock, escape, handle, moment, plain};

pub const SHOWN: usize = 8;
/// How much of each story a page needs.
pub const GIST: u32 = 400;

fn by(entry: &Entry) -> String {
    entry
        .by
        .as_ref()
        .map_or("the timer".into(), |name| handle(name.as_deref()))
}

/// `Entry 12 · by @kyle`.
pub fn signature(number: EntryId, by: Option<&str>) -> String {
    format!(
        "Entry {} · by {}",
        number.0,
        by.map_or("the timer".into(), |name| handle(Some(name)))
    )
}

pub fn undo(entry: EntryId, reason: Option<String>) -> Intent {
    Intent::Preview(crate::rules::command::Command::Desk {
        task: Task::Undo {
            entry,
            undoing: None,
        },
        reason,
    })
}

/// `entries` holds one more than is shown, if there is an older page.
pub fn page(
    entries: &[Entry],
    filter: Filter,
    trail: &[Option<EntryId>],
    zone: &TimeZone,
) -> Message {
    let (shown, older) = entries.split_at(entries.len().min(SHOWN));
    let flat = |markdown: &str, most| {
        clip(
            &plain(markdown, zone)
                .lines()
                .map(|it| it.trim_start_matches("> "))
                .filter(|it| !it.is_empty())
                .join(" · "),
            most,
        )
    };
    let page = shown
        .iter()
        .fold(Message::new(Tone::Plain, "Audit"), |page, entry| {
            let undone = entry
                .undone_by
                .map_or_else(String::new, |by| format!(" · **undone** by entry {}", by.0));
            let (title, gist) = (flat(&entry.title, 110), flat(&entry.story, 160));
            page.paragraph([
                format!("`{}` **{}**", entry.number.0, escape(&title)),
                format!("{} · by {}{undone}", moment(entry.at), escape(&by(entry))),
                if title.ends_with(&gist) {
                    String::new()
                } else {
                    escape(&gist)
                },
            ])
        });
    let open = |it: &Entry| {
        Choice::new(
            format!("Entry {}", it.number.0),
            flat(&it.title, 100),
            Desk::Entry {
                number: it.number,
                page: 0,
            },
        )
    };
    let turn = |from, trail: &[Option<EntryId>]| Desk::Audit {
        filter: Filter { from, ..filter },
        trail: trail.to_vec(),
    };
    let mut page = page
        .line(if shown.is_empty() {
            "No entry matches."
        } else {
            ""
        })
        .menu("Open an entry in full…", shown.iter().map(open));
    if let Some((newer, rest)) = trail.split_last() {
        page = page.button("Newer", turn(*newer, rest));
    }
    if let Some(next) = older.first() {
        page = page.button(
            "Older",
            turn(Some(next.number), &[trail, &[filter.from]].concat()),
        );
    }
    page.when(!shown.is_empty(), |it| {
        it.button(
            "Export",
            Desk::ExportAudit(Filter {
                from: None,
                ..filter
            }),
        )
    })
}

pub fn entry(entry: &Entry, page: usize) -> Message {
    let number = entry.number;
    Message::new(Tone::Plain, &entry.title)
        .line(format!(
            "Entry {} · {} · by {}",
            number.0,
            moment(entry.at),
            escape(&by(entry))
        ))
        .lines(
            entry
                .undone_by
                .map(|by| format!("**Undone** by entry {}.", by.0)),
        )
        .paragraph([&entry.story])
        .section("As things stood", [&entry.backdrop])
        .paged(page, |page| Desk::Entry { number, page })
        .when(entry.undone_by.is_none(), |it| {
            it.button("Undo", undo(number, None))
        })
}

pub fn heading_row() -> Vec<String> {
    ["Entry", "When", "By", "Kind", "Title", "Story", "Undone by"]
        .map(String::from)
        .into()
}

pub fn row(entry: &Entry, zone: &TimeZone) -> Vec<String> {
    let by = entry.by.clone().map_or("the timer".into(), |name| {
        name.unwrap_or_else(|| handle(None))
    });
    let undone = entry
        .undone_by
        .map_or_else(String::new, |by| by.0.to_string());
    let (title, story) = (plain(&entry.title, zone), plain(&entry.story, zone));
    vec![
        entry.number.0.to_string(),
        clock(entry.at, zone),
        by,
        entry.kind.to_string(),
        title,
        story,
        undone,
    ]
}
