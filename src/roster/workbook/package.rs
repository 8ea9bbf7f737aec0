//! A workbook's zip: measured before a reader loads any of it, and metered while one does.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

use quick_xml::XmlVersion;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use crate::roster::budget::{MAX_CELLS, MAX_ROWS, at_most};
use crate::roster::{Problem, TimeLimit};

const MAX_PARTS: usize = 2_000;
const MAX_UNZIPPED_MIB: usize = 32;
/// A tab is unzipped once for its cells, and once for its merges.
const READINGS: usize = 2;
/// All that stands between tags, formulas included.
const MAX_TEXT_MIB: usize = 16;
const MAX_TAG_MIB: usize = 1;
const MAX_DEPTH: usize = 100;

/// Tags of which a reader keeps every one, wanted or not.
struct HoardedTags {
    tags: &'static [&'static str],
    most: usize,
    called: &'static str,
}

const KEPT: [HoardedTags; 4] = [
    HoardedTags {
        tags: &["sheet", "table:table"],
        most: 200,
        called: "tabs",
    },
    HoardedTags {
        tags: &["si"],
        most: MAX_CELLS,
        called: "shared strings",
    },
    HoardedTags {
        tags: &["xf", "font", "fill", "border", "numFmt"],
        most: 20_000,
        called: "styles",
    },
    HoardedTags {
        tags: &["definedName", "Relationship"],
        most: 20_000,
        called: "named ranges and links",
    },
];

/// Tags that are copied into each style or tab that refers to them, and their most bytes.
const COPIED: [(&str, usize); 5] = [
    ("numFmt", 1_000),
    ("name", 1_000),
    ("sheet", 1_000),
    ("table:table", 10_000),
    ("Relationship", 50_000),
];

/// A zip that is within the limits.
pub struct Package<'a> {
    bytes: &'a [u8],
    deadline: TimeLimit,
    names: HashSet<Vec<u8>>,
    /// Each part's size once unzipped, by where its data begins.
    sizes: HashMap<u64, usize>,
    /// The sizes of the parts that have been opened, once for each time.
    unzipped: Cell<usize>,
    /// By where their part begins.
    extras: HashMap<u64, Extras>,
    /// Where the part that was last opened begins.
    opened: Cell<u64>,
}

impl<'a> Package<'a> {
    pub fn measure(bytes: &'a [u8], deadline: TimeLimit) -> Result<Self, Problem> {
        // Opening a zip loads its whole directory, so the marks of its entries are counted first.
        let entries = bytes.windows(4).filter(|mark| mark == b"PK\x01\x02");
        at_most(entries.count(), MAX_PARTS, "zipped parts")?;
        let mut package = Self {
            bytes,
            deadline,
            names: HashSet::new(),
            sizes: HashMap::new(),
            unzipped: Cell::new(0),
            extras: HashMap::new(),
            opened: Cell::new(0),
        };
        let parts = package.parts();
        package.check()?;
        for part in parts? {
            package.names.insert(part.name);
            package.extras.insert(part.start, part.extras);
            let size = package.sizes.entry(part.start).or_default();
            *size = part.size.max(*size);
        }
        Ok(package)
    }

    /// Surveys every part, since a workbook says for itself which are read.
    fn parts(&self) -> Result<Vec<Member>, Problem> {
        let mut zip = ZipArchive::new(self.file()).map_err(Problem::damaged)?;
        let mut parts = Vec::new();
        let mut total = 0_usize;
        let mut survey = Survey::default();
        for index in 0..zip.len() {
            let data = zip.by_index(index).map_err(Problem::damaged)?;
            let mut part = Member {
                extras: Extras::default(),
                name: data.name_raw().to_vec(),
                start: data.data_start().unwrap_or_default(),
                size: data.size().try_into().unwrap_or(usize::MAX),
            };
            total = total.saturating_add(part.size);
            let mib = total.div_ceil(1 << 20);
            at_most(mib, MAX_UNZIPPED_MIB, "MiB in it once unzipped")?;
            let found = io::copy(&mut data.take(part.size as u64 + 1), &mut io::sink());
            if found.map_err(Problem::damaged)? > part.size as u64 {
                return Err(Problem::damaged("it holds more than it declares"));
            }
            part.extras = survey.add(zip.by_index(index).map_err(Problem::damaged)?)?;
            parts.push(part);
        }
        Ok(parts)
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.contains(name.as_bytes())
    }

    /// Those of the tab that is being read.
    pub fn extras(&self) -> Option<&Extras> {
        self.extras.get(&self.opened.get())
    }

    /// The zip's bytes, which fail to be read once [`Self::check`] does.
    pub fn file(&self) -> Metered<'_> {
        Metered {
            package: self,
            cursor: Cursor::new(self.bytes),
        }
    }

    /// Many tabs can name one part, which is then unzipped for each.
    pub fn check(&self) -> Result<(), Problem> {
        let mib = self.unzipped.get().div_ceil(READINGS << 20);
        at_most(mib, MAX_UNZIPPED_MIB, "MiB in its tabs once unzipped")?;
        self.deadline.check()
    }
}

/// What calamine does not give of an xlsx tab.
#[derive(Default)]
pub struct Extras {
    pub hidden_rows: HashSet<usize>,
    /// The cells that have a formula, counted from 1 in the file's order.
    pub formulas: Vec<u32>,
}

struct Member {
    extras: Extras,
    name: Vec<u8>,
    start: u64,
    size: usize,
}

/// A file that can stop the library that is reading it.
pub struct Metered<'a> {
    package: &'a Package<'a>,
    cursor: Cursor<&'a [u8]>,
}

impl Read for Metered<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let package = self.package;
        if let Some(size) = package.sizes.get(&self.cursor.position()) {
            package.unzipped.update(|unzipped| unzipped + size);
            package.opened.set(self.cursor.position());
        }
        if package.check().is_err() {
            return Err(io::Error::other("past a limit"));
        }
        self.cursor.read(buffer)
    }
}

impl Seek for Metered<'_> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.cursor.seek(to)
    }
}

/// What the parts so far would have a reader keep.
#[derive(Default)]
struct Survey {
    kept: [usize; KEPT.len()],
    text: usize,
}

impl Survey {
    fn add(&mut self, part: impl Read) -> Result<Extras, Problem> {
        let mut extras = Extras::default();
        let (mut row, mut cell) = (0, 0);
        let mut xml = xml_reader(part);
        let mut buffer = Vec::new();
        let mut depth = 0_usize;
        loop {
            buffer.clear();
            match xml.read_event_into(&mut buffer) {
                Ok(Event::Start(tag)) => {
                    depth += 1;
                    at_most(depth, MAX_DEPTH, "tags inside one another")?;
                    self.add_tag(&tag)?;
                    match tag.local_name().as_ref() {
                        "c" => cell += 1,
                        "f" if extras.formulas.last() != Some(&cell) => extras.formulas.push(cell),
                        "row" if row <= MAX_ROWS => {
                            let number = attribute(&tag, "r")?.and_then(|r| r.parse().ok());
                            row = number.unwrap_or(row + 1);
                            if matches!(attribute(&tag, "hidden")?.as_deref(), Some("1" | "true")) {
                                extras.hidden_rows.insert(row);
                            }
                        }
                        _ => {}
                    }
                }
                Ok(Event::End(_)) => depth = depth.saturating_sub(1),
                Ok(Event::Text(text)) => self.add_text(text.len())?,
                Ok(Event::CData(text)) => self.add_text(text.len())?,
                // A picture is no XML. In any other part, a reader gets no further either.
                Ok(Event::Eof) | Err(_) => return Ok(extras),
                Ok(_) => {}
            }
        }
    }

    fn add_tag(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        at_most(tag.len().div_ceil(1 << 20), MAX_TAG_MIB, "MiB in one tag")?;
        let names = [tag.name().into_inner(), tag.local_name().into_inner()];
        for (kept, count) in KEPT.iter().zip(&mut self.kept) {
            if kept.tags.contains(&names[0]) || kept.tags.contains(&names[1]) {
                *count += 1;
                at_most(*count, kept.most, kept.called)?;
            }
        }
        for (name, most) in COPIED {
            if tag.len() > most && names.contains(&name) {
                return at_most(tag.len(), most, "bytes in one style, link or tab's name");
            }
        }
        Ok(())
    }

    fn add_text(&mut self, bytes: usize) -> Result<(), Problem> {
        self.text += bytes;
        let mib = self.text.div_ceil(1 << 20);
        at_most(mib, MAX_TEXT_MIB, "MiB of text and formulas")
    }
}

/// Set as calamine sets its own, so that the survey sees all that it will.
pub fn xml_reader<R: Read>(part: R) -> quick_xml::Reader<BufReader<R>> {
    let mut xml = quick_xml::Reader::from_reader(BufReader::new(part));
    xml.config_mut().check_end_names = false;
    xml.config_mut().expand_empty_elements = true;
    xml
}

pub fn attribute(tag: &BytesStart, name: &str) -> Result<Option<String>, Problem> {
    let Some(found) = tag.try_get_attribute(name).map_err(Problem::damaged)? else {
        return Ok(None);
    };
    let value = found.normalized_value(XmlVersion::Implicit1_0);
    Ok(Some(value.map_err(Problem::damaged)?.into_owned()))
}
