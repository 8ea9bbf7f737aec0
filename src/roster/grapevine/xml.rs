//! Grapevine's XML, read as a stream of tags that each know where they stand in the text.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::races::RACES;
use super::{Banked, Creature, GameFile};
use crate::roster::budget::at_most;
use crate::roster::problem::{Problem, excerpt};

/// Grapevine nests five deep.
const MAX_DEPTH: usize = 32;
const MAX_TAGS: usize = 1_000_000;

/// Whether the text is meant as Grapevine's XML.
pub fn is_xml(file_name: &str, text: &str) -> bool {
    let file_name = file_name.to_lowercase();
    let text = text.trim_start();
    file_name.ends_with(".gex")
        || file_name.ends_with(".gv3")
        || text.starts_with("<?xml")
        || text.starts_with("<grapevine")
}

/// An opening tag, or a closing one.
pub enum XmlStep<'a> {
    Open(Tag<'a>),
    /// `span` is empty for a tag that closes itself.
    Close {
        depth: usize,
        span: Range<usize>,
    },
}

/// An opening tag.
pub struct Tag<'a> {
    start: BytesStart<'a>,
    /// The root's is 0.
    pub depth: usize,
    pub span: Range<usize>,
}

impl Tag<'_> {
    pub fn name(&self) -> &str {
        self.start.name().into_inner()
    }

    pub fn is_character(&self) -> bool {
        self.depth == 1 && RACES.iter().any(|race| race.tag == self.name())
    }

    /// The first attribute of this name. Grapevine itself writes `aura` twice.
    pub fn attribute(&self, name: &str) -> Result<Option<String>, Problem> {
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(Problem::damaged)?;
            if attribute.key.into_inner() == name {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                return Ok(Some(excerpt(value.map_err(Problem::damaged)?.trim())));
            }
        }
        Ok(None)
    }

    /// An attribute that Grapevine leaves out when it has its usual value.
    pub fn attribute_or(&self, name: &str, usual: &str) -> Result<String, Problem> {
        Ok(self.attribute(name)?.unwrap_or_else(|| usual.to_owned()))
    }

    /// Where an attribute's value stands in the whole text, inside its quotation marks.
    pub fn value_span(&self, name: &str) -> Option<Range<usize>> {
        let mut attributes = self.start.attributes();
        let mut attributes = attributes.with_checks(false).flatten();
        let found = attributes.find(|attribute| attribute.key.into_inner() == name)?;
        // A raw value is a slice of its tag, which begins after the "<".
        let offset = found.value.as_ptr().addr() - self.name().as_ptr().addr();
        let start = self.span.start + 1 + offset;
        Some(start..start + found.value.len())
    }
}

/// Hands each tag to `visit`, having checked that the text is a whole Grapevine file.
pub fn walk(
    text: &str,
    mut visit: impl FnMut(XmlStep) -> Result<(), Problem>,
) -> Result<(), Problem> {
    at_most(text.matches('<').count(), MAX_TAGS, "XML tags")?;
    let mut reader = Reader::from_str(text);
    let mut depth = 0;
    loop {
        let before = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(Problem::damaged)?;
        let span = before..reader.buffer_position() as usize;
        let closes_itself = matches!(event, Event::Empty(_));
        let mut closing = span.clone();
        match event {
            Event::Start(start) | Event::Empty(start) => {
                closing.start = span.end;
                let tag = Tag { start, depth, span };
                check_place(&tag)?;
                visit(XmlStep::Open(tag))?;
                if !closes_itself {
                    depth += 1;
                    continue;
                }
            }
            Event::End(_) => depth -= 1,
            Event::DocType(_) => return Err(Problem::damaged("Grapevine writes no DOCTYPE")),
            Event::Eof => return Err(Problem::damaged("it ends too soon")),
            _ => continue,
        }
        visit(XmlStep::Close {
            depth,
            span: closing,
        })?;
        if depth == 0 {
            return Ok(());
        }
    }
}

fn check_place(tag: &Tag) -> Result<(), Problem> {
    if tag.depth == 0 && tag.name() != "grapevine" {
        return Err(Problem::file(
            "This XML is not a Grapevine file. Save a spreadsheet as xlsx or CSV.",
        ));
    }
    if tag.depth > MAX_DEPTH {
        return Err(Problem::damaged("its tags are never closed"));
    }
    Ok(())
}

/// What the walk is inside.
enum Inside {
    Other,
    Character,
    List(String),
    /// One character's action on one game night, which is an index into the dates.
    Action {
        character: String,
        night: i64,
    },
}

/// Reads the characters and their Growth.
pub fn read_xml(text: &str) -> Result<GameFile, Problem> {
    let mut file = GameFile::default();
    let mut dates = Vec::new();
    let mut inside = Inside::Other;
    walk(text, |step| {
        let tag = match step {
            XmlStep::Open(tag) => tag,
            XmlStep::Close { depth, .. } => {
                match (depth, &inside) {
                    (1, _) => inside = Inside::Other,
                    (2, Inside::List(_)) => inside = Inside::Character,
                    _ => {}
                }
                return Ok(());
            }
        };
        match (&inside, tag.depth, tag.name()) {
            _ if tag.is_character() => {
                file.add_character(creature(&tag)?)?;
                inside = Inside::Character;
            }
            (Inside::Character, 2, "traitlist") => {
                inside = Inside::List(tag.attribute_or("name", "")?)
            }
            (Inside::List(list), 3, "trait") => {
                file.add_trait(
                    list,
                    &tag.attribute_or("name", "")?,
                    &tag.attribute_or("val", "1")?,
                )?;
            }
            (_, 1, "action") => {
                inside = Inside::Action {
                    character: tag.attribute_or("character", "")?,
                    night: dates.len() as i64,
                };
                dates.push(date_parts(&tag.attribute_or("date", "")?));
            }
            (Inside::Action { character, night }, 2, "subaction") => file.add_growth(Banked {
                character: character.clone(),
                category: tag.attribute_or("name", "")?,
                night: *night,
                growth: tag.attribute_or("growth", "0")?,
            })?,
            _ => {}
        }
        Ok(())
    })?;
    let nights = in_order(&dates);
    for banked in &mut file.growth {
        banked.night = nights[banked.night as usize];
    }
    Ok(file)
}

fn creature(tag: &Tag) -> Result<Creature, Problem> {
    Ok(Creature {
        name: tag.attribute_or("name", "")?,
        player: tag.attribute_or("player", "")?,
        status: tag.attribute_or("status", "")?,
        is_npc: tag.attribute_or("npc", "no")?.eq_ignore_ascii_case("yes"),
        traits: Vec::new(),
    })
}

/// The first three numbers of a date, in the order in which they are written.
fn date_parts(date: &str) -> [i64; 3] {
    let mut numbers = date.split(|c: char| !c.is_ascii_digit());
    [(); 3].map(|()| {
        numbers
            .next()
            .and_then(|digits| digits.parse::<u16>().ok())
            .map_or(0, i64::from)
    })
}

/// A number for each date that is greater for a later one. Grapevine writes dates as its computer
/// does, so the month comes first unless some date shows that it cannot.
fn in_order(dates: &[[i64; 3]]) -> Vec<i64> {
    let is_day_first = dates.iter().any(|[first, ..]| (13..=31).contains(first));
    let ordered = |date: &[i64; 3]| {
        let [year, month, day] = match *date {
            [year, month, day] if year > 31 => [year, month, day],
            [day, month, year] if is_day_first => [year, month, day],
            [month, day, year] => [year, month, day],
        };
        year * 10_000 + month * 100 + day
    };
    dates.iter().map(ordered).collect()
}
