//! The view for people: who sees each message, and roughly what it looks like.

use anstyle::{Ansi256Color, AnsiColor, Style};
use itertools::Itertools;
use jiff::Timestamp;

use super::markdown::{DIM, MENTION, Reader, paint, wrap};
use super::stand_in::{Audience, Body, Component, Content, Embed, FIRST_SERVER, Form, Shown};

const PLAIN: Style = Style::new();
const BOLD: Style = Style::new().bold();
const MEMBER: Style = AnsiColor::Green.on_default().bold();
const DM: Style = AnsiColor::Magenta.on_default().bold();
const CHANNEL: Style = AnsiColor::Blue.on_default().bold();
const ALARM: Style = AnsiColor::Red.on_default().bold();
const NARRATION: Style = AnsiColor::Yellow.on_default();

fn width() -> usize {
    textwrap::termwidth().clamp(40, 100)
}

/// The width beside a message's bar.
fn inner_width() -> usize {
    width() - 4
}

pub fn narration(paragraph: &str) -> String {
    let reader = Reader {
        now: Timestamp::UNIX_EPOCH,
        name_of: &|_| None,
    };
    reader.lines(paragraph, NARRATION, width()).join("\n") + "\n"
}

pub fn act(line: &str) -> String {
    let line = line.trim();
    let (member, rest) = line.split_at(line.find('>').map_or(0, |at| at + 1));
    let painted = paint(MEMBER, member) + &paint(BOLD, rest);
    wrap(&painted, width(), "", "    ").join("\n") + "\n"
}

pub fn directive(line: &str) -> String {
    paint(DIM, line.trim()) + "\n"
}

pub fn error(reason: &str) -> String {
    format!("{} {}", paint(ALARM, "error:"), paint(PLAIN, reason))
}

pub fn shown(shown: &Shown, files: &[String], reader: &Reader<'_>) -> String {
    let lines = match &shown.content {
        Content::Message(body) => message(body, files, reader),
        Content::Form(questions) => barred(DIM, form(questions)),
        Content::Suggestions(choices) if choices.is_empty() => {
            barred(DIM, vec![paint(DIM, "(none)")])
        }
        Content::Suggestions(choices) => barred(
            DIM,
            choices
                .iter()
                .flat_map(|choice| plain(PLAIN, &choice.name))
                .collect(),
        ),
    };
    std::iter::once(header(shown))
        .chain(lines)
        .map(|line| format!("  {line}").trim_end().to_owned() + "\n")
        .collect()
}

pub fn copy(shown: &Shown) -> String {
    format!(
        "  {}{}\n",
        header(shown),
        paint(DIM, ": a copy of the reply")
    )
}

fn header(shown: &Shown) -> String {
    let header = match (&shown.audience, &shown.content) {
        (Audience::Reply { member, .. }, Content::Form(_)) => {
            paint(MEMBER, &format!("Form for {member}"))
        }
        (Audience::Reply { member, .. }, Content::Suggestions(_)) => {
            paint(MEMBER, &format!("Suggestions for {member}"))
        }
        (
            Audience::Reply {
                member,
                public: true,
            },
            _,
        ) => paint(ALARM, &format!("Reply to {member}, seen by everyone")),
        (Audience::Reply { member, .. }, _) => {
            paint(MEMBER, &format!("Reply to {member}")) + &paint(DIM, " (private)")
        }
        (Audience::Dm { member }, _) => paint(DM, &format!("DM to {member}")),
        (
            Audience::Channel {
                server,
                name,
                public,
            },
            _,
        ) => {
            let place = if server == FIRST_SERVER {
                format!("#{name}")
            } else {
                format!("#{name} in {server}")
            };
            if *public {
                paint(ALARM, &format!("{place}, seen by everyone"))
            } else {
                paint(CHANNEL, &place)
            }
        }
    };
    if shown.edited {
        header + &paint(DIM, " (edited)")
    } else {
        header
    }
}

fn message(body: &Body, files: &[String], reader: &Reader<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(content) = body.own_content() {
        lines = barred(DIM, reader.lines(content, PLAIN, inner_width()));
    }
    for part in &body.embeds {
        lines.extend(barred(part.color.map_or(DIM, colour), embed(part, reader)));
    }
    let files = files
        .iter()
        .flat_map(|file| plain(MENTION, &format!("File: {file}")));
    lines.extend(barred(
        DIM,
        files
            .chain(body.rows.iter().flat_map(|row| controls(&row.components)))
            .collect(),
    ));
    lines
}

fn embed(embed: &Embed, reader: &Reader<'_>) -> Vec<String> {
    let marked = |text: &str, style| reader.lines(text, style, inner_width());
    let mut lines = Vec::new();
    if let Some(author) = &embed.author {
        lines.extend(plain(DIM, &author.name));
    }
    if let Some(title) = &embed.title {
        lines.extend(marked(title, BOLD));
    }
    if let Some(description) = &embed.description {
        lines.extend(marked(description, PLAIN));
    }
    for field in &embed.fields {
        lines.extend(marked(&field.name, BOLD));
        for line in reader.lines(&field.value, PLAIN, inner_width() - 2) {
            lines.push(format!("  {line}"));
        }
    }
    if let Some(footer) = &embed.footer {
        lines.extend(plain(DIM, &footer.text));
    }
    lines
}

fn controls(row: &[Component]) -> Vec<String> {
    if let [menu] = row
        && (menu.kind == Component::MENU || menu.is_picker())
    {
        let entries = menu.options.iter().flat_map(|entry| {
            let about = entry
                .description
                .as_ref()
                .map(|about| paint(DIM, &format!("  {about}")))
                .unwrap_or_default();
            wrap(
                &(paint(MENTION, &entry.label) + &about),
                inner_width(),
                "  ",
                "    ",
            )
        });
        let prompt = format!(
            "▾ {}",
            menu.placeholder.as_deref().unwrap_or("Make a selection")
        );
        return plain(DIM, &prompt).into_iter().chain(entries).collect();
    }
    let button = |button: &Component| {
        let style = if button.disabled { DIM } else { MENTION.bold() };
        paint(
            style,
            &format!("[{}]", button.label.as_deref().unwrap_or_default()),
        )
    };
    wrap(&row.iter().map(button).join("  "), inner_width(), "", "")
}

fn form(form: &Form) -> Vec<String> {
    let inputs = form.inputs().flat_map(|input| {
        let inside = input
            .value
            .as_deref()
            .or(input.placeholder.as_deref())
            .unwrap_or("…");
        let label = paint(PLAIN, input.label.as_deref().unwrap_or_default());
        wrap(
            &format!("{label} {}", paint(DIM, &format!("[{inside}]"))),
            inner_width(),
            "",
            "  ",
        )
    });
    plain(BOLD, &form.title).into_iter().chain(inputs).collect()
}

/// Text in which Discord reads no markdown.
fn plain(style: Style, text: &str) -> Vec<String> {
    text.lines()
        .flat_map(|line| wrap(&paint(style, line), inner_width(), "", ""))
        .collect()
}

fn barred(style: Style, lines: Vec<String>) -> Vec<String> {
    lines
        .into_iter()
        .map(|line| format!("{} {line}", paint(style, "┃")))
        .collect()
}

/// The nearest colour of the 6 × 6 × 6 cube, which more terminals have than true colour.
fn colour(rgb: u32) -> Style {
    let [_, red, green, blue] = rgb.to_be_bytes().map(|level| level.saturating_sub(35) / 40);
    Ansi256Color(16 + 36 * red + 6 * green + blue).on_default()
}
