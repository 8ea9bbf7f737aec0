//! The way back: a Grapevine XML file with its levels brought up to date, and every other byte as
//! it was.

use std::collections::HashMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};
use quick_xml::escape::escape;

use super::xml::{self, Tag, XmlStep};
use super::{INFLUENCES, check_system, is_binary};
use crate::roster::{ChangedInPlay, Problem, Vocabulary, budget, read_number, source};
use crate::rules::model::{CityId, Field, Measure, SphereId, fold};

const MAX_CHANGES: usize = 30_000;
/// The deepest indentation that new lines copy, in bytes.
const MAX_MARGIN: usize = 100;

/// A file that has been brought up to date.
#[derive(Debug, PartialEq)]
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
        changes: Vec::new(),
        warnings: Vec::new(),
    };
    let (mut strangers, mut found) = (Vec::new(), Vec::new());
    for outline in outlines(&text, vocabulary)? {
        match levels.get(&fold(&outline.name)) {
            Some(levels) => {
                editor.update(&outline, levels);
                found.push(outline.name);
            }
            None => strangers.push(outline.name),
        }
        let edits = editor.changes.len() + editor.warnings.len();
        budget::at_most(edits, MAX_CHANGES, "levels to change")?;
    }
    Ok(Rewritten {
        bytes: [&bytes[..mark], &encode(&editor.edited(), encoding)].concat(),
        changes: editor.changes,
        strangers,
        found,
        warnings: editor.warnings,
    })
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

/// Where an element stands in the text.
#[derive(Clone)]
struct Element {
    opening: Range<usize>,
    /// Empty if the opening tag closes itself.
    closing: Range<usize>,
}

impl Element {
    fn opened_by(tag: &Tag) -> Self {
        Self {
            opening: tag.span.clone(),
            closing: tag.span.end..tag.span.end,
        }
    }
}

/// Where one character and their Influences stand.
struct Outline {
    name: String,
    element: Element,
    list: Option<Element>,
    listed: Vec<InfluenceTag>,
}

/// Where one Influence stands.
struct InfluenceTag {
    folded: String,
    sphere: Option<SphereId>,
    /// `None` if it is no number.
    level: Option<u32>,
    element: Element,
    /// Grapevine leaves out a value of 1.
    value: Option<Range<usize>>,
    /// Just past the quotation mark that ends its name.
    after_name: usize,
}

fn outlines(text: &str, vocabulary: &Vocabulary) -> Result<Vec<Outline>, Problem> {
    let mut finished = Vec::new();
    let mut current: Option<Outline> = None;
    let mut in_list = false;
    let mut in_trait = false;
    xml::walk(text, |step| {
        match (step, &mut current) {
            (XmlStep::Open(tag), None) if tag.is_character() => {
                current = Some(Outline {
                    name: tag.attribute_or("name", "")?,
                    element: Element::opened_by(&tag),
                    list: None,
                    listed: Vec::new(),
                });
            }
            (XmlStep::Open(tag), Some(outline)) if tag.depth == 2 && tag.name() == "traitlist" => {
                in_list = tag
                    .attribute_or("name", "")?
                    .eq_ignore_ascii_case(INFLUENCES);
                if in_list {
                    outline.list = Some(Element::opened_by(&tag));
                }
            }
            (XmlStep::Open(tag), Some(outline))
                if in_list && tag.depth == 3 && tag.name() == "trait" =>
            {
                outline.listed.push(listed(&tag, vocabulary)?);
                in_trait = true;
            }
            (XmlStep::Close { depth: 3, span }, Some(outline)) if in_trait => {
                if let Some(listed) = outline.listed.last_mut() {
                    listed.element.closing = span;
                }
                in_trait = false;
            }
            (XmlStep::Close { depth: 2, span }, Some(outline)) if in_list => {
                if let Some(list) = &mut outline.list {
                    list.closing = span;
                }
                in_list = false;
            }
            (XmlStep::Close { depth: 1, span }, Some(outline)) => {
                outline.element.closing = span;
                finished.extend(current.take());
            }
            _ => {}
        }
        Ok(())
    })?;
    Ok(finished)
}

fn listed(tag: &Tag, vocabulary: &Vocabulary) -> Result<InfluenceTag, Problem> {
    let name = tag.attribute_or("name", "")?;
    Ok(InfluenceTag {
        sphere: vocabulary.sphere(&name),
        folded: fold(&name),
        level: read_number(&tag.attribute_or("val", "1")?).map(Option::unwrap_or_default),
        element: Element::opened_by(tag),
        value: tag.value_span("val"),
        after_name: tag
            .value_span("name")
            .map_or(tag.span.end, |name| name.end + 1),
    })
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
    changes: Vec<ChangedInPlay>,
    warnings: Vec<Problem>,
}

impl<'a> Editor<'a> {
    /// A category that the chronicle lacks is left as it is.
    fn update(&mut self, outline: &Outline, levels: &Levels) {
        let mut added = Vec::new();
        for (sphere, name) in &self.vocabulary.spheres {
            let now = levels.get(sphere).copied().unwrap_or(0);
            let is_this = |listed: &&InfluenceTag| listed.sphere == Some(*sphere);
            let listed: Vec<&InfluenceTag> = outline.listed.iter().filter(is_this).collect();
            // Grapevine keeps every entry of a name, and counts them all.
            let before = listed
                .iter()
                .try_fold(0_u32, |sum, listed| sum.checked_add(listed.level?));
            match listed[..] {
                [] | [_] if before == Some(now) => {}
                [] if !self.can_spell(name.as_str()) => {
                    let why = "This file's alphabet cannot spell the category, so it was left \
                               out. Add it in Grapevine, or rename it here.";
                    self.warn(outline, name.as_str(), why);
                    continue;
                }
                [] => added.push((name.as_str(), now)),
                [only] => self.set_level(only, now),
                [first, ref repeats @ ..] => {
                    self.set_level(first, now);
                    for repeat in repeats {
                        self.set_level(repeat, 0);
                    }
                    let why = "This Influence was listed more than once. The later entries were \
                               removed, with their notes.";
                    self.warn(outline, name.as_str(), why);
                }
            }
            if before == Some(now) {
                continue;
            }
            self.changes.push(ChangedInPlay {
                character: outline.name.clone(),
                field: Field::Held {
                    sphere: *sphere,
                    city: self.city,
                    measure: Measure::Level,
                },
                before: before.unwrap_or(0),
                now,
            });
        }
        added.sort_by_key(|(name, _)| fold(name));
        self.add(outline, &added);
    }

    /// Grapevine decodes `&amp;` and its four fellows, and no `&#233;`.
    fn can_spell(&self, name: &str) -> bool {
        let (.., lacks_a_letter) = self.encoding.encode(name);
        !lacks_a_letter
    }

    fn warn(&mut self, outline: &Outline, category: &str, why: &str) {
        let problem = Problem::file(why).under(&outline.name).under(category);
        self.warnings.push(problem);
    }

    fn set_level(&mut self, listed: &InfluenceTag, level: u32) {
        let start = listed.element.opening.start;
        if level == 0 {
            let line_start = start - self.margin(start).len();
            self.replace(line_start..listed.element.closing.end, String::new());
        } else if let Some(value) = &listed.value {
            self.replace(value.clone(), level.to_string());
        } else {
            self.insert(listed.after_name, format!(" val=\"{level}\""));
        }
    }

    /// Adds Influences in alphabetical order, laid out as their neighbours are.
    fn add(&mut self, outline: &Outline, added: &[(&str, u32)]) {
        if added.is_empty() {
            return;
        }
        let Some(list) = &outline.list else {
            let margin = deeper(self.margin(outline.element.opening.start));
            let traits = traits(added, &deeper(&margin));
            let list = format!(
                "{margin}<traitlist name=\"{INFLUENCES}\" abc=\"yes\" display=\"1\">\
                 {traits}{margin}</traitlist>"
            );
            return self.append(&outline.element, list);
        };
        let margin = match outline.listed.first() {
            Some(first) => self.margin(first.element.opening.start).to_owned(),
            None => deeper(self.margin(list.opening.start)),
        };
        let mut last = Vec::new();
        for influence @ (name, _) in added {
            let folded = fold(name);
            match outline.listed.iter().find(|listed| listed.folded > folded) {
                Some(next) => {
                    let start = next.element.opening.start;
                    self.insert(
                        start - self.margin(start).len(),
                        traits(&[*influence], &margin),
                    );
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
            let end = element.closing.start;
            return self.insert(end - self.margin(end).len(), inner);
        }
        let opening = &self.text[element.opening.clone()];
        let name = opening[1..]
            .split([' ', '\t', '\r', '\n', '/'])
            .next()
            .unwrap_or_default();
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
