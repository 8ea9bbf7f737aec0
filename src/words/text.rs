//! Small pieces of Discord's markdown, and keeping users' text out of it.

use std::fmt::Display;

use itertools::Itertools;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::rules::model::{PeriodName, PersonId, Time};

/// Text that shows as it was typed: no formatting, link or mention.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    let mut line_start = true;
    for (at, c) in text.char_indices().filter(|(_, c)| *c != PERSON) {
        let rest = &text[at + c.len_utf8()..];
        let marks_line =
            line_start && (c == '>' || (matches!(c, '#' | '-') && rest.starts_with([' ', '#'])));
        if marks_line || "\\*_~`|[]<".contains(c) || (c == ':' && rest.starts_with("//")) {
            escaped.push('\\');
        }
        line_start = c == '\n' || (line_start && c == ' ');
        escaped.push(c);
    }
    escaped
}

/// Someone's own words, set apart so that they cannot pass for the bot's. Empty for none.
pub fn quote(text: &str) -> String {
    text.lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| format!("> {}", escape_prose(line)))
        .join("\n")
}

/// The web address that the text starts with, if it starts with one. It ends before any character
/// that could begin formatting or a disguise.
pub(super) fn link_at(text: &str) -> Option<&str> {
    let rest = text
        .strip_prefix("https://")
        .or(text.strip_prefix("http://"))?;
    let is_outside = |c: char| !(c.is_alphanumeric() || "-._~:/?#@!$&'()+,;=%".contains(c));
    let address = rest.find(is_outside).unwrap_or(rest.len());
    (address > 0).then(|| &text[..text.len() - rest.len() + address])
}

/// One line of a player's, as `escape` leaves it but with its links whole. A link shows its own
/// address, so it can be no disguise.
fn escape_prose(line: &str) -> String {
    let mut escaped = String::with_capacity(line.len());
    let mut done = 0;
    for (at, _) in line.match_indices("http") {
        let Some(link) = link_at(&line[at..]).filter(|_| at >= done) else {
            continue;
        };
        escaped += &escape(&line[done..at]);
        done = at + link.len();
        // Discord would take the backslash of what follows for part of the address.
        if line[done..].starts_with(|c: char| !c.is_whitespace()) {
            escaped += &format!("<{link}>");
        } else {
            escaped += link;
        }
    }
    escaped + &escape(&line[done..])
}

/// A storyteller's words, with their formatting and links. No message of ours pings anyone.
pub fn rich(text: &str) -> String {
    text.replace(PERSON, "")
}

/// The same, set apart from the bot's own words.
pub fn rich_quote(text: &str) -> String {
    rich(text)
        .lines()
        .map(|line| format!("> {line}"))
        .join("\n")
}

/// Markdown as plain text, for a file or a label.
pub fn plain(markdown: &str, zone: &TimeZone) -> String {
    let mut text = String::with_capacity(markdown.len());
    let mut rest = markdown;
    while let Some(c) = rest.chars().next() {
        if let Some(link) = link_at(rest.strip_prefix('<').unwrap_or(rest)) {
            text += link;
            rest = match rest.strip_prefix('<') {
                Some(inside) => inside[link.len()..]
                    .strip_prefix('>')
                    .unwrap_or(&inside[link.len()..]),
                None => &rest[link.len()..],
            };
            continue;
        }
        rest = &rest[c.len_utf8()..];
        let stamp = rest
            .strip_prefix("t:")
            .filter(|_| c == '<')
            .and_then(|stamp| stamp.split_once('>'));
        if let Some((stamp, after)) = stamp {
            let seconds = stamp
                .split(':')
                .next()
                .and_then(|seconds| seconds.parse().ok())
                .unwrap_or(0);
            text += &clock(Time(seconds), zone);
            rest = after;
        } else if c == '<'
            && let Some((name, after)) = mention_at(rest)
        {
            text += name;
            rest = after;
        } else if c == '\\' {
            let mut after = rest.chars();
            text.extend(after.next());
            rest = after.as_str();
        } else if let Some(after) = rest.strip_prefix(c).filter(|_| matches!(c, '*' | '~')) {
            rest = after;
        } else if c != '`' && (c != '*' || is_bare_star(&text, rest)) {
            text.push(c);
        }
    }
    text
}

/// Whether an asterisk between these marks nothing, as in `12*34` or `a * b`.
fn is_bare_star(before: &str, after: &str) -> bool {
    let is_between = |test: fn(char) -> bool| before.ends_with(test) && after.starts_with(test);
    is_between(char::is_alphanumeric) || is_between(char::is_whitespace)
}

/// Only Discord knows the name of a role, a channel or a member. `rest` follows the `<`.
pub(super) fn mention_at(rest: &str) -> Option<(&'static str, &str)> {
    let (mention, after) = rest.split_once('>')?;
    let kinds = [
        ("@&", "a role"),
        ("#", "a channel"),
        ("@!", "someone"),
        ("@", "someone"),
    ];
    let (name, id) = kinds
        .into_iter()
        .find_map(|(mark, name)| Some((name, mention.strip_prefix(mark)?)))?;
    id.parse::<u64>().is_ok().then_some((name, after))
}

/// Markdown that holds no time, as plain text for a label.
pub fn label(markdown: &str) -> String {
    plain(markdown, &TimeZone::UTC)
}

/// `2027-03-15 20:30`, for where Discord cannot show a time in the reader's own zone.
pub fn clock(time: Time, zone: &TimeZone) -> String {
    zone.to_datetime(time.timestamp())
        .strftime("%Y-%m-%d %H:%M")
        .to_string()
}

/// At most `most` UTF-16 units, which is never more than Discord counts.
pub fn clip(text: &str, most: usize) -> String {
    if length(text) <= most {
        return text.to_owned();
    }
    let mut kept = String::new();
    let mut used = length("…");
    for c in text.chars() {
        used += c.len_utf16();
        if used > most {
            break;
        }
        kept.push(c);
    }
    format!("{}…", kept.trim_end_matches('\\'))
}

/// In UTF-16 units.
pub fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

/// Packs lines into pages of at most `most`, breaking a line only if it is longer than a page.
pub fn pages<'a>(lines: impl IntoIterator<Item = &'a str>, most: usize) -> Vec<String> {
    let mut pages = vec![String::new()];
    let mut used = 0;
    for piece in lines.into_iter().flat_map(|line| pieces(line, most)) {
        let size = length(&piece) + 1;
        if used + size > most + 1 {
            pages.push(String::new());
            used = 0;
        }
        used += size;
        pages
            .last_mut()
            .expect("there is a page")
            .extend([piece.as_str(), "\n"]);
    }
    pages
        .into_iter()
        .map(|page| page.trim_matches('\n').to_owned())
        .collect()
}

fn pieces(line: &str, most: usize) -> Vec<String> {
    if length(line) <= most {
        return vec![line.to_owned()];
    }
    let mut pieces = vec![String::new()];
    let mut used = 0;
    let mut escaping = false;
    for c in line.chars() {
        // A quotation stays one, and an escape stays with what it escapes.
        if used + 4 > most && !escaping {
            pieces.push(if line.starts_with("> ") { "> " } else { "" }.to_owned());
            used = 2;
        }
        escaping = c == '\\' && !escaping;
        used += c.len_utf16();
        pieces.last_mut().expect("there is a piece").push(c);
    }
    pieces
}

/// "in 3 days", in the reader's own zone.
pub fn relative(time: Time) -> String {
    format!("<t:{}:R>", time.0)
}

/// The date and time, in the reader's own zone.
pub fn moment(time: Time) -> String {
    format!("<t:{}:f>", time.0)
}

/// A period's name: `March 2027`, or `the cycle ending 10 March`.
pub fn month(name: PeriodName) -> String {
    match name {
        PeriodName::Month(first) => first.strftime("%B %Y").to_string(),
        PeriodName::Ending(last) => format!("the cycle ending {}", day(last)),
        PeriodName::Begun(first) => format!("the cycle that began {}", day(first)),
    }
}

/// `Wednesday 10 March, 23:59`, by a zone's own clocks.
pub fn local_time(time: Time, zone: &TimeZone) -> String {
    let reading = zone.to_datetime(time.timestamp());
    reading.strftime("%A %-d %B, %H:%M").to_string()
}

/// `15 March 2027, 20:30`, for a page.
pub fn written_time(time: Time, zone: &TimeZone) -> String {
    let reading = zone.to_datetime(time.timestamp());
    reading.strftime("%-d %B %Y, %H:%M").to_string()
}

/// `15 March`.
pub fn day(day: Date) -> String {
    day.strftime("%-d %B").to_string()
}

/// `●●●○○`. A level above five has no empty dots.
pub fn dots(level: u32) -> String {
    "●".repeat(level as usize) + &"○".repeat(5_u32.saturating_sub(level) as usize)
}

/// `1 use`, `2 uses`.
pub fn count<N: Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    if number == 1.into() {
        format!("{number} {noun}")
    } else {
        format!("{number} {}", plural(noun))
    }
}

/// The plural of one of our own nouns.
pub fn plural(noun: &str) -> String {
    match noun {
        "die" => "dice".to_owned(),
        "success" => "successes".to_owned(),
        "entry" => "entries".to_owned(),
        _ => format!("{noun}s"),
    }
}

/// `Kenneth, Kyle and Watts`.
pub fn and(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "and")
}

/// `8, 9 or 10`.
pub fn or(items: impl IntoIterator<Item = impl Display>) -> String {
    series(items, "or")
}

fn series(items: impl IntoIterator<Item = impl Display>, conjunction: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.pop() {
        Some(last) if !items.is_empty() => format!("{} {conjunction} {last}", items.join(", ")),
        last => last.unwrap_or_default(),
    }
}

/// Like `and`, but a long list ends "and 40 more".
pub fn some_of(items: impl IntoIterator<Item = impl Display>, most: usize) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<String> = items
        .by_ref()
        .take(most + 1)
        .map(|item| item.to_string())
        .collect();
    let unseen = items.count();
    if unseen > 0 {
        shown[most] = format!("{} more", unseen + 1);
    }
    and(shown)
}

/// Parts a story into text and people. `escape` drops it, so no user's text can forge one.
const PERSON: char = '\u{1}';

/// Stands for a person until the message is sent, so that nothing stored holds a name that must be
/// erased.
pub fn person(id: PersonId) -> String {
    format!("{PERSON}{}{PERSON}", id.0)
}

/// Everyone whom `person` has marked in the text.
pub fn people_in(text: &str) -> impl Iterator<Item = PersonId> {
    text.split(PERSON)
        .skip(1)
        .step_by(2)
        .filter_map(|id| id.parse().ok().map(PersonId))
}

/// Puts each person's name in place of their mark.
pub fn name_people(text: &str, name_of: impl Fn(PersonId) -> Option<String>) -> String {
    // Text that was cut short may end in half a number, which would be someone else's.
    let whole_parts = text.matches(PERSON).count() / 2 * 2 + 1;
    let mut named = String::with_capacity(text.len());
    for (at, part) in text.split(PERSON).take(whole_parts).enumerate() {
        if at % 2 == 0 {
            named += part;
        } else {
            let name = part.parse().ok().map(PersonId).and_then(&name_of);
            named += &escape(&handle(name.as_deref()));
        }
    }
    named
}

/// A person's name on Discord, which pings nobody.
pub fn handle(name: Option<&str>) -> String {
    name.map_or_else(|| "someone since erased".into(), |name| format!("@{name}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escaped_text_reads_back_as_typed() {
        for typed in [
            "**bold** `code` ||spoiler||",
            "[x](https://example.com) <@123> <t:1:R>",
            "# big\n> quote",
            "a\\*b",
        ] {
            assert_eq!(plain(&escape(typed), &TimeZone::UTC), typed);
        }
        assert_eq!(people_in(&escape(&person(PersonId(7)))).count(), 0);
        assert_eq!(
            escape("#1 <@123> [x](https://a.b)"),
            "#1 \\<@123> \\[x\\](https\\://a.b)"
        );
    }

    #[test]
    fn a_player_s_link_is_whole_and_no_disguise() {
        let link = "https://example.com/d/1a_B-c_d/~edit?x=1#top";
        assert_eq!(
            quote(&format!("see {link} *now*")),
            format!("> see {link} \\*now\\*")
        );
        assert_eq!(
            quote(&format!("[bank]({link})")),
            format!("> \\[bank\\]({link})")
        );
        assert_eq!(
            quote(&format!("**{link}**")),
            format!("> \\*\\*<{link}>\\*\\*")
        );
        for typed in [format!("<{link}> ||{link}||"), "https:// http://`x`".into()] {
            assert_eq!(plain(&quote(&typed), &TimeZone::UTC), format!("> {typed}"));
        }
    }

    #[test]
    fn a_person_cut_in_half_is_nobody() {
        let story = format!("{} and {}", person(PersonId(7)), person(PersonId(12)));
        let named = |text| name_people(text, |id| Some(format!("p{}", id.0)));
        assert_eq!(named(&story), "@p7 and @p12");
        assert_eq!(named(&story[..story.len() - 2]), "@p7 and ");
    }

    #[test]
    fn pages_keep_every_letter_and_stay_in_bounds() {
        let quoted = quote(&"*🦇".repeat(200));
        let pages = pages(["Outcome", &quoted], 100);
        assert!(pages.iter().all(|page| length(page) <= 100));
        assert!(pages[1..].iter().all(|page| page.starts_with("> ")));
        let read: String = pages[1..]
            .iter()
            .map(|page| plain(&page[2..], &TimeZone::UTC))
            .collect();
        assert_eq!(read, "*🦇".repeat(200));
    }
}
