//! The grammar of a script's lines.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use super::stand_in::{Change, Invocation, Unsendable};

/// How each directive is written, for the message about one that was written otherwise.
const DIRECTIVES: [&str; 18] = [
    "@at 2027-03-01T12:00:00Z",
    "@wait 8d (or s, m, h)",
    "@dice 8 10 3 (or none, or clear)",
    "@dm NAME on|off",
    "@restart",
    "@server NAME",
    "@role NAME ROLE on|off",
    "@manage NAME on|off",
    "@delete @Role|#channel",
    "@public #channel on|off",
    "@admit #channel ROLE|NAME on|off",
    "@admin ROLE on|off",
    "@leave NAME",
    "@ban NAME",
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
    Act {
        member: String,
        act: ScriptAction,
    },
    /// The same, in their DM with the bot.
    ActInDm {
        member: String,
        act: ScriptAction,
    },
}

#[derive(Debug, PartialEq, Eq)]
pub enum Directive {
    At(Timestamp),
    Wait(SignedDuration),
    /// The first faces of one coming roll.
    Dice(Vec<u8>),
    /// Drops the scripted rolls that were never made.
    ClearDice,
    Restart,
    Server(String),
    Change(Change),
    Drop,
    Quiet(bool),
}

#[derive(Debug, PartialEq, Eq)]
pub enum ScriptAction {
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
    pub lookups: Vec<Suggested>,
}

/// An option written `option:?text`.
#[derive(Debug, PartialEq, Eq)]
pub struct Suggested {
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
            let member = member.to_owned();
            Ok(match word(rest) {
                (place, rest) if place.eq_ignore_ascii_case("dm") => Line::ActInDm {
                    member,
                    act: act(rest)?,
                },
                _ => Line::Act {
                    member,
                    act: act(rest)?,
                },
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
    if let Some(directive) = read_directive(&name, &rest.split_whitespace().collect_vec()) {
        return Ok(directive);
    }
    if let Some(usage) = DIRECTIVES.iter().find(|usage| word(usage).0 == name) {
        return Err(Unsendable(format!("write it as: {usage}")));
    }
    let known = DIRECTIVES.map(|usage| word(usage).0).join(", ");
    Err(Unsendable(format!(
        "there is no directive {name}; there are {known}"
    )))
}

fn read_directive(name: &str, arguments: &[&str]) -> Option<Directive> {
    let member = |name: &str| name.trim_start_matches('@').to_owned();
    let change = match (name, arguments) {
        ("@at", [time]) => return time.parse().ok().map(Directive::At),
        ("@wait", [span]) => return duration(span).map(Directive::Wait),
        ("@dice", ["none"]) => return Some(Directive::Dice(Vec::new())),
        ("@dice", ["clear"]) => return Some(Directive::ClearDice),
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
        ("@admit", [channel, reader, on]) => Change::Admit {
            channel: channel.to_string(),
            reader: reader.to_string(),
            admitted: switch(on)?,
        },
        ("@admin", [role, on]) => Change::Administrator {
            role: role.to_string(),
            allowed: switch(on)?,
        },
        ("@leave", [name]) => Change::Leave {
            member: member(name),
        },
        ("@ban", [name]) => Change::Ban {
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
    let mut seconds: i64 = 0;
    for part in text.to_lowercase().split_inclusive(char::is_alphabetic) {
        let (number, letter) = part.split_at_checked(part.len() - 1)?;
        let unit = match letter {
            "s" => 1,
            "m" => 60,
            "h" => 3600,
            "d" => 86_400,
            _ => return None,
        };
        let number: u32 = number.parse().ok()?;
        seconds = seconds.checked_add(i64::from(number) * unit)?;
    }
    Some(SignedDuration::from_secs(seconds))
}

fn act(text: &str) -> Result<ScriptAction, Unsendable> {
    if let Some(command) = text.strip_prefix('/') {
        return typed(command).map(ScriptAction::Command);
    }
    let (verb, mut rest) = word(text);
    match verb.to_lowercase().as_str() {
        "suggest" if rest.starts_with('/') => typed(&rest[1..]).map(ScriptAction::Suggest),
        "press" if !rest.is_empty() => Ok(ScriptAction::Press(match value(rest) {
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
            Ok(ScriptAction::Fill(answers))
        }
        _ => Err(Unsendable(
            "a member can type a /command, suggest /command, press LABEL or fill \"…\"".into(),
        )),
    }
}

fn typed(mut rest: &str) -> Result<Typed, Unsendable> {
    let mut words = Vec::new();
    let mut options = Vec::new();
    let mut lookups = Vec::new();
    while !rest.is_empty() {
        let (next, after) = word(rest);
        match next.split_once(':') {
            Some((name, _)) => {
                let written = &rest[name.len() + 1..];
                let bare_lookup = written.strip_prefix('?');
                let (mut text, after) = value(bare_lookup.unwrap_or(written))?;
                if bare_lookup.is_some() {
                    lookups.push(Suggested {
                        option: options.len(),
                        quoted: false,
                    });
                } else if text.starts_with('?') {
                    text.remove(0);
                    lookups.push(Suggested {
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
                let advice = "an option is written name:value, with double quotes around a value \
                              that has spaces";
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
mod tests;
