//! Grapevine's XML, read a record at a time. Each element knows where it stands in the text.

use std::ops::Range;

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use super::races::RACES;
use super::{Banked, Creature, GameFile, MAX_KEPT};
use crate::roster::budget::at_most;
use crate::roster::problem::{Problem, excerpt};

/// Grapevine nests five deep.
const MAX_DEPTH: usize = 32;
const MAX_TAGS: usize = 1_000_000;
/// All that is kept of what a record holds.
const KEPT: [&str; 3] = ["traitlist", "trait", "subaction"];

/// Whether the text is meant as Grapevine's XML.
pub fn is_xml(file_name: &str, text: &str) -> bool {
    let file_name = file_name.to_lowercase();
    let text = text.trim_start();
    file_name.ends_with(".gex")
        || file_name.ends_with(".gv3")
        || text.starts_with("<?xml")
        || text.starts_with("<grapevine")
}

/// A tag, and what it holds.
pub struct Element<'a> {
    start: BytesStart<'a>,
    pub opening: Range<usize>,
    /// Empty if the opening tag closes itself.
    pub closing: Range<usize>,
    children: Vec<Element<'a>>,
}

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.start.name().into_inner()
    }

    pub fn is_character(&self) -> bool {
        RACES.iter().any(|race| race.tag == self.name())
    }

    pub fn children(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |each| each.name() == name)
    }

    /// The first attribute of this name, since Grapevine itself writes `aura` twice. It leaves out
    /// one that has its `usual` value.
    pub fn attribute(&self, name: &str, usual: &str) -> Result<String, Problem> {
        for attribute in self.start.attributes().with_checks(false) {
            let attribute = attribute.map_err(Problem::damaged)?;
            if attribute.key.into_inner() == name {
                let value = attribute.normalized_value(XmlVersion::Implicit1_0);
                return Ok(excerpt(value.map_err(Problem::damaged)?.trim()));
            }
        }
        Ok(usual.to_owned())
    }

    /// Where an attribute's value stands in the whole text, inside its quotation marks.
    pub fn value_span(&self, name: &str) -> Option<Range<usize>> {
        let mut attributes = self.start.attributes();
        let mut attributes = attributes.with_checks(false).flatten();
        let found = attributes.find(|attribute| attribute.key.into_inner() == name)?;
        // A raw value is a slice of its tag, which begins after the "<".
        let offset = found.value.as_ptr().addr() - self.name().as_ptr().addr();
        let start = self.opening.start + 1 + offset;
        Some(start..start + found.value.len())
    }
}

/// Hands each of the root's elements to `visit`, and checks that the text is a whole Grapevine file.
pub fn records(
    text: &str,
    mut visit: impl FnMut(&Element) -> Result<(), Problem>,
) -> Result<(), Problem> {
    at_most(text.matches('<').count(), MAX_TAGS, "XML tags")?;
    let mut reader = Reader::from_str(text);
    let mut open: Vec<Element> = Vec::new();
    let mut kept = 0;
    loop {
        let before = reader.buffer_position() as usize;
        let event = reader.read_event().map_err(Problem::damaged)?;
        let mut span = before..reader.buffer_position() as usize;
        let is_closed = !matches!(event, Event::Start(_));
        match event {
            Event::Start(start) | Event::Empty(start) => {
                let opening = span.clone();
                span.start = span.end;
                open.push(Element {
                    start,
                    opening,
                    closing: span.clone(),
                    children: Vec::new(),
                });
                check_place(&open)?;
            }
            Event::End(_) => {}
            Event::DocType(_) => return Err(Problem::damaged("Grapevine writes no DOCTYPE")),
            Event::Eof => return Err(Problem::damaged("it ends too soon")),
            _ => continue,
        }
        let Some(mut element) = open.pop_if(|_| is_closed) else {
            continue;
        };
        element.closing = span;
        match &mut open[..] {
            [] => return Ok(()),
            [_root] => {
                visit(&element)?;
                kept = 0;
            }
            [.., parent] if KEPT.contains(&element.name()) => {
                kept += 1;
                at_most(kept, MAX_KEPT, "Traits")?;
                parent.children.push(element);
            }
            _ => {}
        }
    }
}

fn check_place(open: &[Element]) -> Result<(), Problem> {
    if open[0].name() != "grapevine" {
        let why = "This XML is not a Grapevine file. Save a spreadsheet as xlsx or CSV.";
        return Err(Problem::file(why));
    }
    if open.len() > MAX_DEPTH {
        return Err(Problem::damaged("its tags are never closed"));
    }
    Ok(())
}

/// Reads the characters and their Growth.
pub fn read_xml(text: &str) -> Result<GameFile, Problem> {
    let mut file = GameFile::default();
    let mut dates = Vec::new();
    records(text, |record| {
        if record.is_character() {
            add_character(record, &mut file)?;
        } else if record.name() == "action" {
            let character = record.attribute("character", "")?;
            for part in record.children("subaction") {
                file.add_growth(Banked {
                    character: character.clone(),
                    category: part.attribute("name", "")?,
                    // Its place among the dates, until all are known.
                    night: dates.len() as i64,
                    growth: part.attribute("growth", "0")?,
                })?;
            }
            dates.push(date_parts(&record.attribute("date", "")?));
        }
        Ok(())
    })?;
    let nights = in_order(&dates);
    for banked in &mut file.growth {
        banked.night = nights[banked.night as usize];
    }
    Ok(file)
}

fn add_character(record: &Element, file: &mut GameFile) -> Result<(), Problem> {
    file.add_character(Creature {
        name: record.attribute("name", "")?,
        player: record.attribute("player", "")?,
        status: record.attribute("status", "")?,
        is_npc: record.attribute("npc", "no")?.eq_ignore_ascii_case("yes"),
        traits: Vec::new(),
    })?;
    for list in record.children("traitlist") {
        let name = list.attribute("name", "")?;
        for rated in list.children("trait") {
            let value = rated.attribute("val", "1")?;
            file.add_trait(&name, &rated.attribute("name", "")?, &value)?;
        }
    }
    Ok(())
}

/// The first three numbers of a date, in the order in which they are written.
fn date_parts(date: &str) -> [i64; 3] {
    let numbers = date.split(|c: char| !c.is_ascii_digit());
    let mut numbers = numbers.map(|digits| digits.parse::<u16>().map_or(0, i64::from));
    [(); 3].map(|()| numbers.next().unwrap_or(0))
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
