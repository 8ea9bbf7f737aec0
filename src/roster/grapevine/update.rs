//! The way back: a Grapevine XML file with its levels brought up to date, and every other byte as
//! it was.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use itertools::Itertools;
use quick_xml::escape::escape;

use super::xml::{self, Element};
use super::{INFLUENCES, check_system, is_binary};
use crate::roster::{ChangedInPlay, Problem, Vocabulary, budget, read_number, source};
use crate::rules::model::{CityId, Field, Measure, SphereId, fold};

const MAX_CHANGES: usize = 30_000;
/// The deepest indentation that new lines copy, in bytes.
const MAX_MARGIN: usize = 100;

/// A file that has been brought up to date.
#[derive(Debug, Default, PartialEq)]
pub struct Rewritten {
    pub bytes: Vec<u8>,
    pub changes: Vec<ChangedInPlay>,
    /// The file's characters that the chronicle lacks.
    pub strangers: Vec<String>,
    /// The others.
    pub found: Vec<String>,
    pub warnings: Vec<Problem>,
}

/// The levels that one character holds in the city that the file is of.
pub type Levels = HashMap<SphereId, u32>;

/// Writes each character's levels into the file. `levels` goes by folded name.
pub fn update_grapevine(
    bytes: &[u8],
    levels: &HashMap<String, Levels>,
    city: CityId,
    vocabulary: &Vocabulary,
) -> Result<Rewritten, Problem> {
    check_system(vocabulary)?;
    budget::check_file(bytes)?;
    // A file of plain ASCII does not show its encoding, and Grapevine reads it as Windows does.
    let unmarked = if bytes.is_ascii() {
        WINDOWS_1252
    } else {
        source::unicode_or(WINDOWS_1252, bytes)
    };
    let (encoding, mark) = Encoding::for_bom(bytes).unwrap_or((unmarked, 0));
    let (text, _) = encoding.decode_without_bom_handling(&bytes[mark..]);
    if is_binary(bytes) || !xml::is_xml("", &text) {
        return Err(Problem::file(
            "Only Grapevine's XML form can be brought up to date. In Grapevine, save or export it \
             again with XML as the file type, and send that.",
        ));
    }
    if encode(&text, encoding) != bytes[mark..] {
        return Err(Problem::damaged("some of it is not text"));
    }
    // The limits of an import hold here too.
    xml::read_xml(&text)?;

    let mut editor = Editor {
        text: &text,
        encoding,
        vocabulary,
        city,
        edits: Vec::new(),
        file: Rewritten::default(),
    };
    xml::records(&text, |record| {
        if record.is_character() {
            let name = record.attribute("name", "")?;
            match levels.get(&fold(&name)) {
                Some(levels) => editor.update(record, name, levels)?,
                None => editor.file.strangers.push(name),
            }
        }
        let edits = editor.file.changes.len() + editor.file.warnings.len();
        budget::at_most(edits, MAX_CHANGES, "levels to change")
    })?;
    editor.file.bytes = [&bytes[..mark], &encode(&editor.edited(), encoding)].concat();
    Ok(editor.file)
}

fn encode(text: &str, encoding: &'static Encoding) -> Vec<u8> {
    if encoding == UTF_16LE {
        text.encode_utf16().flat_map(u16::to_le_bytes).collect()
    } else if encoding == UTF_16BE {
        text.encode_utf16().flat_map(u16::to_be_bytes).collect()
    } else {
        encoding.encode(text).0.into_owned()
    }
}

/// One Influence of a character.
struct Listed<'a> {
    element: &'a Element<'a>,
    name: String,
    /// `None` if it is no number.
    level: Option<u32>,
}

/// A character's list of Influences, and what is in it.
fn influences<'a>(
    character: &'a Element,
) -> Result<(Option<&'a Element<'a>>, Vec<Listed<'a>>), Problem> {
    let (mut found, mut listed) = (None, Vec::new());
    for list in character.children("traitlist") {
        if list.attribute("name", "")?.eq_ignore_ascii_case(INFLUENCES) {
            found = Some(list);
            for element in list.children("trait") {
                listed.push(Listed {
                    element,
                    name: fold(&element.attribute("name", "")?),
                    level: read_number(&element.attribute("val", "1")?)
                        .map(Option::unwrap_or_default),
                });
            }
        }
    }
    Ok((found, listed))
}

/// Text to stand in place of a part of the file.
struct Splice {
    span: Range<usize>,
    text: String,
}

struct Editor<'a> {
    text: &'a str,
    encoding: &'static Encoding,
    vocabulary: &'a Vocabulary,
    city: CityId,
    edits: Vec<Splice>,
    file: Rewritten,
}

impl<'a> Editor<'a> {
    /// A category that the chronicle lacks is left as it is.
    fn update(
        &mut self,
        record: &Element,
        character: String,
        levels: &Levels,
    ) -> Result<(), Problem> {
        let (list, listed) = influences(record)?;
        let by_sphere = listed
            .iter()
            .into_group_map_by(|each| self.vocabulary.sphere(&each.name));
        let mut added = Vec::new();
        for (sphere, name) in &self.vocabulary.spheres {
            let now = levels.get(sphere).copied().unwrap_or(0);
            let entries = by_sphere.get(&Some(*sphere)).map_or(&[][..], Vec::as_slice);
            // Grapevine keeps every entry of a name, and counts them all.
            let before = entries
                .iter()
                .try_fold(0_u32, |sum, each| sum.checked_add(each.level?));
            let warning = |why| Problem::file(why).under(&character).under(name.as_str());
            match entries {
                [] | [_] if before == Some(now) => {}
                [] if !self.can_spell(name.as_str()) => {
                    let why = "This file's alphabet cannot spell the category, so it was left \
                               out. Add it in Grapevine, or rename it here.";
                    self.file.warnings.push(warning(why));
                    continue;
                }
                [] => added.push((name.as_str(), now)),
                [only] => self.set_level(only.element, now),
                [first, repeats @ ..] => {
                    self.set_level(first.element, now);
                    for repeat in repeats {
                        self.set_level(repeat.element, 0);
                    }
                    let why = "This Influence was listed more than once. The later entries were \
                               removed, with their notes.";
                    self.file.warnings.push(warning(why));
                }
            }
            if before != Some(now) {
                self.file.changes.push(ChangedInPlay {
                    character: character.clone(),
                    field: Field::held(*sphere, self.city, Measure::Level),
                    before: before.unwrap_or(0),
                    now,
                });
            }
        }
        added.sort_by_key(|(name, _)| fold(name));
        match list {
            _ if added.is_empty() => {}
            Some(list) => self.add_to(list, &listed, &added),
            None => self.add_list(record, &added),
        }
        self.file.found.push(character);
        Ok(())
    }

    /// Grapevine decodes `&amp;` and its four fellows, and no `&#233;`.
    fn can_spell(&self, name: &str) -> bool {
        let (.., lacks_a_letter) = self.encoding.encode(name);
        !lacks_a_letter
    }

    fn set_level(&mut self, element: &Element, level: u32) {
        if level == 0 {
            let line = self.line_start(element.opening.start)..element.closing.end;
            self.replace(line, String::new());
        } else if let Some(value) = element.value_span("val") {
            self.replace(value, level.to_string());
        } else if let Some(name) = element.value_span("name") {
            // Grapevine leaves out a value of 1.
            self.insert(name.end + "\"".len(), format!(" val=\"{level}\""));
        }
    }

    fn add_list(&mut self, character: &Element, added: &[(&str, u32)]) {
        let margin = deeper(self.margin(character.opening.start));
        let traits = traits(added, &deeper(&margin));
        let list = format!(
            "{margin}<traitlist name=\"{INFLUENCES}\" abc=\"yes\" display=\"1\">\
             {traits}{margin}</traitlist>"
        );
        self.append(character, list);
    }

    /// Adds Influences in alphabetical order, laid out as their neighbours are.
    fn add_to(&mut self, list: &Element, listed: &[Listed], added: &[(&str, u32)]) {
        let margin = match listed.first() {
            Some(first) => self.margin(first.element.opening.start).to_owned(),
            None => deeper(self.margin(list.opening.start)),
        };
        let mut last = Vec::new();
        for influence @ (name, _) in added {
            let folded = fold(name);
            match listed.iter().find(|each| each.name > folded) {
                Some(next) => {
                    let at = self.line_start(next.element.opening.start);
                    self.insert(at, traits(&[*influence], &margin));
                }
                None => last.push(*influence),
            }
        }
        if !last.is_empty() {
            self.append(list, traits(&last, &margin));
        }
    }

    /// Puts text at the end of an element, opening it up if it closes itself.
    fn append(&mut self, element: &Element, inner: String) {
        if !element.closing.is_empty() {
            return self.insert(self.line_start(element.closing.start), inner);
        }
        let name = element.name();
        let margin = self.margin(element.opening.start);
        let end = element.opening.end;
        self.replace(end - "/>".len()..end, format!(">{inner}{margin}</{name}>"));
    }

    /// The line break and indentation before a tag. A tag that begins no line has none.
    fn margin(&self, at: usize) -> &'a str {
        let near = self.text.floor_char_boundary(at.saturating_sub(MAX_MARGIN));
        let indented = self.text[near..at].trim_end_matches([' ', '\t']);
        let line_above = ["\r\n", "\n", "\r"]
            .iter()
            .find_map(|end| indented.strip_suffix(end));
        line_above.map_or("", |above| &self.text[near + above.len()..at])
    }

    fn line_start(&self, at: usize) -> usize {
        at - self.margin(at).len()
    }

    fn insert(&mut self, at: usize, text: String) {
        self.replace(at..at, text);
    }

    fn replace(&mut self, span: Range<usize>, text: String) {
        self.edits.push(Splice { span, text });
    }

    fn edited(&mut self) -> String {
        self.edits
            .sort_by_key(|edit| (edit.span.start, edit.span.end));
        let mut edited = String::with_capacity(self.text.len());
        let mut copied = 0;
        for edit in &self.edits {
            edited.push_str(&self.text[copied..edit.span.start]);
            edited.push_str(&edit.text);
            copied = edit.span.end;
        }
        edited + &self.text[copied..]
    }
}

/// The margin of an element's children.
fn deeper(margin: &str) -> String {
    if margin.is_empty() {
        String::new()
    } else {
        format!("{margin}  ")
    }
}

fn traits(influences: &[(&str, u32)], margin: &str) -> String {
    let tags = influences.iter().map(|(name, level)| {
        let name = escape(*name);
        match level {
            1 => format!("{margin}<trait name=\"{name}\"/>"),
            _ => format!("{margin}<trait name=\"{name}\" val=\"{level}\"/>"),
        }
    });
    tags.collect()
}
