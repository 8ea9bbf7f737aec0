//! Discord's markdown as HTML. Its blocks go by lines, unlike CommonMark's, so the parser is given
//! one line at a time. Nothing that was typed becomes a tag.

use jiff::tz::TimeZone;
use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use quick_xml::escape::{escape, partial_escape};

use crate::rules::model::Time;
use crate::words::text::{link_at, mention_at, written_time};

/// Makes the bot's own words into HTML, and may make links of them.
pub type Linker<'a> = &'a dyn Fn(&str) -> String;

/// Put before a line, so that the parser finds no block in it.
const GUARD: &str = ". ";
/// Stands for `||` while a line is parsed.
const SPOILER: char = '\u{2}';

pub fn text(words: &str) -> String {
    partial_escape(words).into_owned()
}

/// Each line as an element of its own, so that a page can end between any two.
pub fn blocks(markdown: &str, zone: &TimeZone, link: Linker) -> Vec<String> {
    let mut blocks = Vec::new();
    let mut is_code = false;
    for line in markdown
        .lines()
        .filter(|line| !line.trim_start_matches('>').trim().is_empty())
    {
        let quoted = line.strip_prefix(">>> ").or(line.strip_prefix("> "));
        let line = quoted.unwrap_or(line);
        if line.starts_with("```") && line.matches("```").count() == 1 {
            is_code = !is_code;
            continue;
        }
        let link = if quoted.is_some() { &text } else { link };
        let after = |marks: &[&str]| {
            marks
                .iter()
                .find_map(|mark| line.trim_start().strip_prefix(mark))
        };
        let html = if is_code {
            format!("<code>{}</code>", text(line))
        } else if let Some(heading) = after(&["# ", "## ", "### "]) {
            format!("<b>{}</b>", inline(heading, zone, link))
        } else if let Some(small) = after(&["-# "]) {
            format!("<small>{}</small>", inline(small, zone, link))
        } else if let Some(item) = after(&["- ", "* "]) {
            format!("• {}", inline(item, zone, link))
        } else {
            inline(line, zone, link)
        };
        blocks.push(match quoted {
            Some(_) => format!("<blockquote>{html}</blockquote>"),
            None => format!("<p>{html}"),
        });
    }
    blocks
}

/// One line.
pub fn inline(line: &str, zone: &TimeZone, link: Linker) -> String {
    if !line.contains(['*', '_', '~', '`', '[', '<', '|', '\\', '/']) {
        return link(line);
    }
    let source = format!("{GUARD}{}", with_discords_own(line, zone));
    let mut html = String::new();
    let mut words = String::new();
    let mut closers = Vec::new();
    for (event, range) in Parser::new_ext(&source, Options::ENABLE_STRIKETHROUGH).into_offset_iter()
    {
        let typed = &source[range];
        let tag = match event {
            // Discord knows no entities, and no tags.
            Event::Text(read) if !typed.starts_with('&') => {
                words += &read;
                continue;
            }
            Event::Start(Tag::Paragraph) | Event::End(TagEnd::Paragraph) => continue,
            Event::Code(code) => format!("<code>{}</code>", text(&code)),
            Event::Start(tag) => {
                let (opener, closer) = tags(&tag, typed);
                closers.push(closer);
                opener
            }
            Event::End(_) => closers.pop().unwrap_or_default().to_owned(),
            _ => {
                words += typed;
                continue;
            }
        };
        html += &link_unless(&closers, &std::mem::take(&mut words), tag == "</a>", link);
        html += &tag;
    }
    html += &link(&words);
    with_spoilers(html.strip_prefix(GUARD).unwrap_or(&html))
}

/// A link holds no other.
fn link_unless(open: &[&str], words: &str, ends_link: bool, link: Linker) -> String {
    if ends_link
        || open
            .split_last()
            .is_some_and(|(_, outer)| outer.contains(&"</a>"))
    {
        text(words)
    } else {
        link(words)
    }
}

fn tags(tag: &Tag, typed: &str) -> (String, &'static str) {
    let (opener, closer) = match tag {
        Tag::Emphasis => ("<i>", "</i>"),
        Tag::Strong if typed.starts_with('_') => ("<u>", "</u>"),
        Tag::Strong => ("<b>", "</b>"),
        Tag::Strikethrough if typed.starts_with("~~") => ("<s>", "</s>"),
        Tag::Strikethrough => ("~", "~"),
        Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. } if link_at(dest_url).is_some() => {
            return (
                format!("<a rel=noreferrer href=\"{}\">", escape(&**dest_url)),
                "</a>",
            );
        }
        _ => ("", ""),
    };
    (opener.to_owned(), closer)
}

/// Writes out times and mentions, and marks spoilers and bare links for the parser.
fn with_discords_own(line: &str, zone: &TimeZone) -> String {
    let mut marked = String::new();
    let mut rest = line;
    while let Some(c) = rest.chars().next() {
        let after = &rest[c.len_utf8()..];
        rest = if c == '\\' {
            let escaped = after.chars().next().map_or(0, char::len_utf8);
            marked += &rest[..1 + escaped];
            &after[escaped..]
        } else if let Some(link) =
            link_at(rest).filter(|_| !marked.ends_with(['<', '[']) && !marked.ends_with("]("))
        {
            let link = link.trim_end_matches(['.', ',', ')', '!', '?', ';', ':', '\'']);
            marked += &format!("<{link}>");
            &rest[link.len()..]
        } else if let Some((words, after)) = (c == '<').then(|| angled(after, zone)).flatten() {
            marked += &words;
            after
        } else if let Some(after) = rest.strip_prefix("||") {
            marked.push(SPOILER);
            after
        } else {
            marked.extend((c != SPOILER).then_some(c));
            after
        };
    }
    marked
}

/// A time, a mention or an emoji in words, and what follows it. `rest` follows the `<`.
fn angled<'a>(rest: &'a str, zone: &TimeZone) -> Option<(String, &'a str)> {
    if let Some((words, after)) = mention_at(rest) {
        return Some((words.to_owned(), after));
    }
    let (inside, after) = rest.split_once('>')?;
    let is_id = |id: &str| id.parse::<u64>().is_ok();
    let words = match inside.split(':').collect::<Vec<_>>()[..] {
        ["t", seconds, ..] => written_time(Time(seconds.parse::<u32>().ok()?.into()), zone),
        ["" | "a", name, id] if is_id(id) => format!(":{}:", name.replace('_', "\\_")),
        [command, id] if command.starts_with('/') && is_id(id) => command.to_owned(),
        _ => return None,
    };
    Some((words, after))
}

/// Paper cannot be tapped, so a spoiler is only shaded.
fn with_spoilers(html: &str) -> String {
    let parts: Vec<&str> = html.split(SPOILER).collect();
    let mut whole = parts[0].to_owned();
    for pair in parts[1..].chunks(2) {
        whole += &match pair {
            [hidden, after] => format!("<mark>{hidden}</mark>{after}"),
            _ => format!("||{}", pair[0]),
        };
    }
    whole
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_read_as_discord_shows_them() {
        for (typed, html) in [
            (
                "rooms 3~5, code 12*34, a ~b~ c",
                "rooms 3~5, code 12*34, a ~b~ c",
            ),
            (
                "_softly_ **so** __very__ ~~not~~",
                "<i>softly</i> <b>so</b> <u>very</u> <s>not</s>",
            ),
            (
                "||the Prince|| or \\|\\|not\\|\\| ||",
                "<mark>the Prince</mark> or ||not|| ||",
            ),
            (
                "[map](https://a.b/m)",
                "<a rel=noreferrer href=\"https://a.b/m\">map</a>",
            ),
            (
                "at https://a.b/x_y_z.",
                "at <a rel=noreferrer href=\"https://a.b/x_y_z\">https://a.b/x_y_z</a>.",
            ),
            (
                "[press](javascript:alert(1)) <img src=x>",
                "press &lt;img src=x&gt;",
            ),
            ("1. R&amp;D `a<b`", "1. R&amp;amp;D <code>a&lt;b</code>"),
            (
                "<@12> <#34> <:red_bat:56> <t:1803902400:R>",
                "someone a channel :red_bat: 1 March 2027, 12:00",
            ),
        ] {
            assert_eq!(inline(typed, &TimeZone::UTC, &text), html, "{typed}");
        }
    }

    #[test]
    fn a_line_after_a_quotation_is_no_part_of_it() {
        let html = blocks("> Mine\nThe bot's", &TimeZone::UTC, &text);
        assert_eq!(html, ["<blockquote>Mine</blockquote>", "<p>The bot's"]);
    }
}
