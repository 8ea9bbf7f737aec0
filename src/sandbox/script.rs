//! The grammar of a script's lines.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::stand_in::{Change, Invocation, Unsendable};

/// How each directive is written, for the message about one that was written otherwise.
const DIRECTIVES: [&str; 15] = [
    "@at 2027-03-01T12:00:00Z",
    "@wait 8d (or s, m, h)",
    "@dice 8 10 3",
    "@dm NAME on|off",
    "@restart",
    "@server NAME",
    "@role NAME ROLE on|off",
    "@manage NAME on|off",
    "@delete @Role|#channel",
    "@public #channel on|off",
    "@leave NAME",
    "@kick",
    "@invite",
    "@drop",
    "@quiet on|off",
];

#[derive(Debug, PartialEq, Eq)]
pub enum Line {
    Blank,
    Comment(String),
    Directive(Directive),
    Act { member: String, act: Act },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Directive {
    At(Timestamp),
    Wait(SignedDuration),
    /// With no faces, it drops the scripted rolls that were never made.
    Dice(Vec<u8>),
    Restart,
    Server(String),
    Change(Change),
    Drop,
    Quiet(bool),
}

#[derive(Debug, PartialEq, Eq)]
pub enum Act {
    Command(Typed),
    Suggest(Typed),
    Press(String),
    Fill(Vec<String>),
}

/// A slash command, some of whose options may still have to be taken from suggestions.
#[derive(Debug, PartialEq, Eq)]
pub struct Typed {
    /// A looked-up option holds its text without the question mark.
    pub invocation: Invocation,
    pub lookups: Vec<Lookup>,
}

/// An option written `option:?text`.
#[derive(Debug, PartialEq, Eq)]
pub struct Lookup {
    pub option: usize,
    /// Inside quotes, a question mark may be only a question mark.
    pub quoted: bool,
}

pub fn parse(line: &str) -> Result<Line, Unsendable> {
    let line = line.trim_start_matches('\u{feff}').trim();
    if line.is_empty() {
        return Ok(Line::Blank);
    }
    if let Some(comment) = line.strip_prefix('#') {
        return Ok(Line::Comment(comment.to_owned()));
    }
    if line.starts_with('@') {
        return directive(line).map(Line::Directive);
    }
    match line
        .split_once('>')
        .map(|(member, rest)| (member.trim_end(), rest.trim_start()))
    {
        Some((member, rest)) if !member.is_empty() && !member.contains(char::is_whitespace) => {
            Ok(Line::Act {
                member: member.to_owned(),
                act: act(rest)?,
            })
        }
        _ => Err(Unsendable(
            "start with who does it, in one word, as in: kyle> /help".into(),
        )),
    }
}

fn directive(line: &str) -> Result<Directive, Unsendable> {
    let (name, rest) = word(line);
    let name = name.to_lowercase();
    read_directive(&name, &rest.split_whitespace().collect_vec()).ok_or_else(|| {
        Unsendable(
            match DIRECTIVES.iter().find(|usage| word(usage).0 == name) {
                Some(usage) => format!("write it as: {usage}"),
                None => {
                    format!(
                        "there is no directive {name}; there are {}",
                        DIRECTIVES.map(|usage| word(usage).0).join(", ")
                    )
                }
            },
        )
    })
}

fn read_directive(name: &str, arguments: &[&str]) -> Option<Directive> {
    let member = |name: &str| name.trim_start_matches('@').to_owned();
    let change = match (name, arguments) {
        ("@at", [time]) => return time.parse().ok().map(Directive::At),
        ("@wait", [span]) => return duration(span).map(Directive::Wait),
        ("@dice", ["none"]) => return Some(Directive::Dice(Vec::new())),
        ("@dice", [_, ..]) => {
            let face = |face: &&str| face.parse().ok().filter(|face| (1..=10).contains(face));
            return arguments
                .iter()
                .map(face)
                .collect::<Option<_>>()
                .map(Directive::Dice);
        }
        ("@restart", []) => return Some(Directive::Restart),
        ("@server", [_, ..]) => return Some(Directive::Server(arguments.join(" "))),
        ("@drop", []) => return Some(Directive::Drop),
        ("@quiet", [on]) => return switch(on).map(Directive::Quiet),
        ("@dm", [name, on]) => Change::Dms {
            member: member(name),
            open: switch(on)?,
        },
        ("@role", [name, role, on]) => Change::Role {
            member: member(name),
            role: role.to_string(),
            held: switch(on)?,
        },
        ("@manage", [name, on]) => Change::Manage {
            member: member(name),
            allowed: switch(on)?,
        },
        ("@delete", [role]) if role.starts_with('@') => Change::DeleteRole(role.to_string()),
        ("@delete", [channel]) if channel.starts_with('#') => {
            Change::DeleteChannel(channel.to_string())
        }
        ("@public", [channel, on]) => Change::Public {
            channel: channel.to_string(),
            public: switch(on)?,
        },
        ("@leave", [name]) => Change::Leave {
            member: member(name),
        },
        ("@kick", []) => Change::Kick,
        ("@invite", []) => Change::Invite,
        _ => return None,
    };
    Some(Directive::Change(change))
}

fn switch(word: &str) -> Option<bool> {
    match word.to_lowercase().as_str() {
        "on" => Some(true),
        "off" => Some(false),
        _ => None,
    }
}

/// `8d`, or several units together, as in `1d12h`.
fn duration(text: &str) -> Option<SignedDuration> {
    let seconds = text
        .to_lowercase()
        .split_inclusive(char::is_alphabetic)
        .try_fold(0_i64, |total, part| {
            let units = [('s', 1), ('m', 60), ('h', 3600), ('d', 86_400)];
            let (number, unit) = units
                .iter()
                .find_map(|(letter, unit)| Some((part.strip_suffix(*letter)?, unit)))?;
            total.checked_add(i64::from(number.parse::<u32>().ok()?) * unit)
        });
    seconds.map(SignedDuration::from_secs)
}

fn act(text: &str) -> Result<Act, Unsendable> {
    if let Some(command) = text.strip_prefix('/') {
        return typed(command).map(Act::Command);
    }
    let (verb, mut rest) = word(text);
    match verb.to_lowercase().as_str() {
        "suggest" if rest.starts_with('/') => typed(&rest[1..]).map(Act::Suggest),
        "press" if !rest.is_empty() => Ok(Act::Press(match value(rest) {
            Ok((label, "")) if !label.is_empty() => label,
            _ => rest.to_owned(),
        })),
        "fill" => {
            let mut answers = Vec::new();
            while !rest.is_empty() {
                let (answer, after) = value(rest)?;
                answers.push(answer);
                rest = after;
            }
            Ok(Act::Fill(answers))
        }
        _ => Err(Unsendable(
            "a member can type a /command, suggest /command, press LABEL or fill \"…\"".into(),
        )),
    }
}

fn typed(mut rest: &str) -> Result<Typed, Unsendable> {
    let (mut words, mut options, mut lookups) = (Vec::new(), Vec::new(), Vec::new());
    while !rest.is_empty() {
        let (next, after) = word(rest);
        match next.split_once(':') {
            Some((name, _)) => {
                let written = &rest[name.len() + 1..];
                let bare_lookup = written.strip_prefix('?');
                let (mut text, after) = value(bare_lookup.unwrap_or(written))?;
                if bare_lookup.is_some() {
                    lookups.push(Lookup {
                        option: options.len(),
                        quoted: false,
                    });
                } else if text.starts_with('?') {
                    text.remove(0);
                    lookups.push(Lookup {
                        option: options.len(),
                        quoted: true,
                    });
                }
                options.push((name.to_owned(), text));
                rest = after;
            }
            None if options.is_empty() => {
                words.push(next);
                rest = after;
            }
            None => {
                let advice = "an option is written name:value, with double quotes around a value that has spaces";
                return Err(Unsendable(format!(
                    "\"{next}\" belongs to no option; {advice}"
                )));
            }
        }
    }
    Ok(Typed {
        invocation: Invocation {
            name: words.join(" "),
            options,
        },
        lookups,
    })
}

/// The text up to the first space, and what follows the spaces.
fn word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// A word or a quoted text, and what follows it.
fn value(text: &str) -> Result<(String, &str), Unsendable> {
    let Some(quoted) = text.strip_prefix('"') else {
        let (word, rest) = word(text);
        return Ok((word.to_owned(), rest));
    };
    let mut value = String::new();
    let mut chars = quoted.chars();
    while let Some(c) = chars.next() {
        match c {
            '"' if word(chars.as_str()).0.is_empty() => {
                return Ok((value, chars.as_str().trim_start()));
            }
            '"' => {
                return Err(Unsendable(
                    "a double quote inside a value is written \\\"".into(),
                ));
            }
            '\\' => match chars.next() {
                Some('n') => value.push('\n'),
                Some(escaped @ ('"' | '\\')) => value.push(escaped),
                other => value.extend(std::iter::once('\\').chain(other)),
            },
            c => value.push(c),
        }
    }
    Err(Unsendable("a double quote is never closed".into()))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn act_of(line: &str) -> Act {
        match parse(line) {
            Ok(Line::Act { act, .. }) => act,
            other => panic!("{other:?}"),
        }
    }

    fn command(name: &str, options: &[(&str, &str)], lookups: Vec<Lookup>) -> Typed {
        let options = options
            .iter()
            .map(|(name, text)| (name.to_string(), text.to_string()))
            .collect();
        Typed {
            invocation: Invocation {
                name: name.into(),
                options,
            },
            lookups,
        }
    }

    #[test]
    fn a_command_has_a_name_and_options_that_may_be_quoted() {
        let act = act_of(
            r#"kyle>  /a  b plain:x:y>z spaced:"one: two" empty:"" escaped:"\"\\\n\*" log:#here"#,
        );
        let options = [
            ("plain", "x:y>z"),
            ("spaced", "one: two"),
            ("empty", ""),
            ("escaped", "\"\\\n\\*"),
            ("log", "#here"),
        ];
        assert_eq!(act, Act::Command(command("a b", &options, vec![])));
    }

    #[test]
    fn a_question_mark_asks_for_a_suggestion() {
        let act = act_of(r#"kyle> /a w:? x:?Me y:?"Kill major" z:"?Kill major" not:why?"#);
        let options = [
            ("w", ""),
            ("x", "Me"),
            ("y", "Kill major"),
            ("z", "Kill major"),
            ("not", "why?"),
        ];
        let lookups = (0..4)
            .map(|option| Lookup {
                option,
                quoted: option == 3,
            })
            .collect();
        assert_eq!(act, Act::Command(command("a", &options, lookups)));
    }

    #[test]
    fn suggestions_can_be_asked_for_before_anything_is_typed() {
        assert_eq!(
            act_of("kyle> suggest /a type:"),
            Act::Suggest(command("a", &[("type", "")], vec![]))
        );
    }

    #[test]
    fn a_label_needs_no_quotes_and_a_form_takes_several_answers() {
        assert_eq!(
            act_of("st> press Next page"),
            Act::Press("Next page".into())
        );
        assert_eq!(
            act_of(r#"st> press "Next page""#),
            Act::Press("Next page".into())
        );
        assert_eq!(
            act_of(r#"st> fill "a b" "" c"#),
            Act::Fill(vec!["a b".into(), String::new(), "c".into()])
        );
    }

    #[test]
    fn a_byte_order_mark_and_a_carriage_return_change_nothing() {
        assert_eq!(
            parse("\u{feff}@wait 1d12h\r"),
            Ok(Line::Directive(Directive::Wait(
                SignedDuration::from_hours(36)
            )))
        );
    }

    #[test]
    fn directives_are_read() {
        let closed = Directive::Change(Change::Dms {
            member: "kyle".into(),
            open: false,
        });
        assert_eq!(directive("@dm kyle off"), Ok(closed));
        assert_eq!(directive("@dice none"), Ok(Directive::Dice(Vec::new())));
        assert_eq!(
            directive("@dice 8 10 1"),
            Ok(Directive::Dice(vec![8, 10, 1]))
        );
        assert_eq!(
            directive("@at 1970-01-01T01:00:00+01:00"),
            Ok(Directive::At(Timestamp::UNIX_EPOCH))
        );
        assert_eq!(
            directive("@delete #archive"),
            Ok(Directive::Change(Change::DeleteChannel("#archive".into())))
        );
    }

    #[test]
    fn a_line_that_cannot_be_read_says_how_to_write_it() {
        for (line, advice) in [
            ("/help", "kyle> /help"),
            ("/say words:a>b", "kyle> /help"),
            ("kyle> hello", "press LABEL"),
            ("kyle> /a b:two words", "double quotes"),
            ("kyle> /a b:\"open", "never closed"),
            ("kyle> /a b:\"say \"no\"\"", "inside a value"),
            ("@dice 11", "@dice 8 10 3"),
            ("@dice", "@dice 8 10 3"),
            ("@wait 8", "@wait 8d"),
            ("@wait -1d", "@wait 8d"),
            ("@wait 99999999999999999999d", "@wait 8d"),
            ("@at noon", "@at 2027"),
            ("@dm kyle maybe", "on|off"),
            ("@sleep", "no directive @sleep"),
        ] {
            let Unsendable(reason) = parse(line).unwrap_err();
            assert!(reason.contains(advice), "{line}: {reason}");
        }
    }
}
