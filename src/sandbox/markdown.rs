//! Discord's markdown, timestamps and mentions, as styled lines for a terminal.

use std::fmt::Write;

use anstyle::{AnsiColor, Effects, Style};
use jiff::Timestamp;

pub const DIM: Style = Style::new().dimmed();
pub const MENTION: Style = AnsiColor::Blue.on_default();
const CODE: Style = AnsiColor::Cyan.on_default();

/// Longest first, so that `**` is not read as two of `*`. Many terminals cannot strike, so that
/// also dims.
const MARKS: [(&str, Effects); 6] = [
    ("**", Effects::BOLD),
    ("__", Effects::UNDERLINE),
    ("~~", Effects::STRIKETHROUGH.insert(Effects::DIMMED)),
    ("||", Effects::INVERT),
    ("*", Effects::ITALIC),
    ("_", Effects::ITALIC),
];

/// What a reader's client knows, and the text of a message does not say.
pub struct Reader<'a> {
    pub now: Timestamp,
    pub name_of: &'a dyn Fn(u64) -> Option<String>,
}

impl Reader<'_> {
    pub fn lines(&self, text: &str, style: Style, width: usize) -> Vec<String> {
        let quote = paint(DIM, "▎ ");
        let mut in_code = false;
        let mut in_quote = false;
        let mut lines = Vec::new();
        for line in text.lines() {
            if line.starts_with("```") && line.matches("```").count() == 1 {
                in_code = !in_code;
            } else if in_code {
                lines.push(paint(CODE, line));
            } else {
                let opens_quote = line.strip_prefix(">>> ");
                in_quote |= opens_quote.is_some();
                let quoted = line.strip_prefix("> ").or(opens_quote);
                let margin = if in_quote || quoted.is_some() {
                    quote.as_str()
                } else {
                    ""
                };
                let (line, style) = heading(quoted.unwrap_or(line), style);
                lines.extend(wrap(&self.inline(line, style), width, margin, margin));
            }
        }
        lines
    }

    fn inline(&self, line: &str, style: Style) -> String {
        let mut done = String::new();
        let mut plain = String::new();
        let mut rest = line;
        while let Some(first) = rest.chars().next() {
            let after = &rest[first.len_utf8()..];
            let in_word = plain.ends_with(char::is_alphanumeric);
            if first == '\\' && after.starts_with(|c: char| c.is_ascii_punctuation()) {
                plain.push_str(&after[..1]);
                rest = &after[1..];
            } else if let Some((span, after)) = self.span(rest, style, in_word) {
                done += &paint(style, &std::mem::take(&mut plain));
                done += &span;
                rest = after;
            } else {
                plain.push(first);
                rest = after;
            }
        }
        done + &paint(style, &plain)
    }

    /// Renders the marked-up span that `text` starts with, and returns what follows it.
    fn span<'t>(&self, text: &'t str, style: Style, in_word: bool) -> Option<(String, &'t str)> {
        if let Some(rest) = text.strip_prefix('`') {
            return rest
                .split_once('`')
                .map(|(code, after)| (paint(CODE, code), after));
        }
        if let Some(rest) = text.strip_prefix('<') {
            let (tag, after) = rest.split_once('>')?;
            return Some((
                paint(MENTION.effects(style.get_effects()), &self.tag(tag)?),
                after,
            ));
        }
        MARKS.iter().find_map(|(mark, effects)| {
            let rest = text.strip_prefix(mark)?;
            let only_a_character =
                (*mark == "_" && in_word) || (*mark == "*" && rest.starts_with(' '));
            let escaped =
                |at: usize| rest[..at].chars().rev().take_while(|c| *c == '\\').count() % 2 == 1;
            let closes = |at: &usize| rest[*at..].starts_with(mark) && !escaped(*at);
            let end = rest
                .char_indices()
                .skip(1)
                .map(|(at, _)| at)
                .find(closes)
                .filter(|_| !only_a_character)?;
            Some((
                self.inline(&rest[..end], style | *effects),
                &rest[end + mark.len()..],
            ))
        })
    }

    /// What a client shows for the inside of `<…>`.
    fn tag(&self, tag: &str) -> Option<String> {
        if let Some(time) = tag.strip_prefix("t:") {
            let (seconds, format) = time.split_once(':').unwrap_or((time, "f"));
            return Some(self.time(Timestamp::from_second(seconds.parse().ok()?).ok()?, format));
        }
        if tag.starts_with('/') {
            return tag.rsplit_once(':').map(|(command, _)| command.to_owned());
        }
        let sigil = tag.chars().next().filter(|sigil| "@#".contains(*sigil))?;
        let name = (self.name_of)(tag[1..].trim_start_matches(['!', '&']).parse().ok()?);
        Some(format!("{sigil}{}", name.as_deref().unwrap_or("unknown")))
    }

    fn time(&self, time: Timestamp, format: &str) -> String {
        let pattern = match format {
            "R" => return relative(time.as_second() - self.now.as_second()),
            "t" | "T" => "%H:%M",
            "d" => "%Y-%m-%d",
            "D" => "%-d %B %Y",
            "F" => "%A, %-d %B %Y %H:%M",
            _ => "%-d %B %Y %H:%M",
        };
        time.strftime(pattern).to_string()
    }
}

fn heading(line: &str, style: Style) -> (&str, Style) {
    match line.split_once(' ') {
        Some(("#" | "##" | "###", rest)) => (rest, style.bold()),
        Some(("-#", rest)) => (rest, style.dimmed()),
        _ => (line, style),
    }
}

fn relative(seconds: i64) -> String {
    let units = [
        (365 * 86_400, "year"),
        (30 * 86_400, "month"),
        (86_400, "day"),
        (3600, "hour"),
        (60, "minute"),
    ];
    let Some((size, unit)) = units.into_iter().find(|(size, _)| seconds.abs() >= *size) else {
        return "now".to_owned();
    };
    let count = (seconds.abs() + size / 2) / size;
    let span = format!("{count} {unit}{}", if count == 1 { "" } else { "s" });
    if seconds > 0 {
        format!("in {span}")
    } else {
        format!("{span} ago")
    }
}

/// Styles each word by itself, so that the text can be wrapped anywhere. Control characters are
/// left out, so that a member's text cannot steer the terminal.
pub fn paint(style: Style, text: &str) -> String {
    let text = text
        .replace(char::is_whitespace, " ")
        .replace(|c: char| c.is_control() || c == '\u{200b}', "");
    let mut painted = String::new();
    for piece in text.split_inclusive(' ') {
        let word = piece.trim_end();
        if !word.is_empty() {
            _ = write!(painted, "{style}{word}{style:#}");
        }
        painted.push_str(&piece[word.len()..]);
    }
    painted
}

pub fn wrap(painted: &str, width: usize, first_margin: &str, margin: &str) -> Vec<String> {
    let options = textwrap::Options::new(width)
        .word_separator(textwrap::WordSeparator::AsciiSpace)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .wrap_algorithm(textwrap::WrapAlgorithm::FirstFit)
        .initial_indent(first_margin)
        .subsequent_indent(margin);
    textwrap::wrap(painted, options)
        .into_iter()
        .map(String::from)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn styled(text: &str) -> String {
        let reader = Reader {
            now: Timestamp::UNIX_EPOCH,
            name_of: &|id| (id == 7).then(|| "kyle".to_owned()),
        };
        reader.lines(text, Style::new(), 40).join("\n")
    }

    fn plain(text: &str) -> String {
        anstream::adapter::strip_str(&styled(text)).to_string()
    }

    #[test]
    fn marks_become_styles() {
        assert_eq!(styled("8 **10**"), "8 \x1b[1m10\x1b[0m");
        assert_eq!(plain("~~3~~ *a* __b__ `c_*`"), "3 a b c_*");
    }

    #[test]
    fn escaped_and_unpaired_marks_stay_text() {
        assert_eq!(
            plain(r"\*\*a\*\* **b\*** snake_case_name 2 * 3 <x>"),
            "**a** b* snake_case_name 2 * 3 <x>"
        );
    }

    #[test]
    fn times_and_mentions_are_readable() {
        assert_eq!(
            plain("<t:691200:R>, <t:-3600:R>, <t:0:D>"),
            "in 8 days, 1 hour ago, 1 January 1970"
        );
        assert_eq!(plain("<@7> <#8>"), "@kyle #unknown");
    }

    #[test]
    fn a_quote_keeps_its_margin_when_it_wraps() {
        assert_eq!(
            plain(&format!("> {} end", "x".repeat(37))),
            format!("▎ {}\n▎ end", "x".repeat(37))
        );
    }

    #[test]
    fn text_cannot_steer_the_terminal() {
        assert_eq!(styled("a\x1b[2Jb"), "a[2Jb");
    }
}
