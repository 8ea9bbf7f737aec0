//! ods, a cell at a time. It writes "this cell, a million times", and calamine would expand every
//! one in memory, empty and hidden ones too, before any could be counted.

use std::collections::HashSet;
use std::io::{self, BufRead, Read, Seek};

use quick_xml::Reader;
use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::package::{attribute, xml_reader};
use crate::roster::Problem;
use crate::roster::budget::{Size, check_reach};
use crate::roster::table::Grid;

const SPREADSHEET: &str = "application/vnd.oasis.opendocument.spreadsheet";

pub fn read(file: impl Read + Seek) -> Result<Vec<Grid>, Problem> {
    let mut zip = ZipArchive::new(file).map_err(Problem::damaged)?;
    let kind = zip.by_name("mimetype").map_err(Problem::damaged)?;
    if !io::read_to_string(kind).is_ok_and(|kind| kind.starts_with(SPREADSHEET)) {
        return Err(super::not_a_workbook());
    }
    let mut content = ContentReader {
        xml: xml_reader(zip.by_name("content.xml").map_err(Problem::damaged)?),
        buffer: Vec::new(),
        size: Size::default(),
        struck_styles: HashSet::new(),
    };
    let mut tables = Vec::new();
    let mut style = None;
    let mut hidden_styles = HashSet::new();
    while let Some(tag) = content.next_tag("office:document-content")? {
        match tag.name().as_ref() {
            "style:style" => style = attribute(&tag, "style:name")?,
            "style:table-properties" => {
                let is_hidden = attribute(&tag, "table:display")?.as_deref() == Some("false");
                hidden_styles.extend(style.take().filter(|_| is_hidden));
            }
            "style:text-properties" => {
                let line = attribute(&tag, "style:text-line-through-style")?;
                let is_struck = line.is_some_and(|line| line != "none");
                content
                    .struck_styles
                    .extend(style.take().filter(|_| is_struck));
            }
            "table:table" => {
                let style = attribute(&tag, "table:style-name")?;
                let is_hidden = style.is_some_and(|style| hidden_styles.contains(&style));
                match attribute(&tag, "table:name")? {
                    Some(name) if !is_hidden => tables.push(content.table(name)?),
                    name => {
                        tables.extend(name.map(Grid::hidden_tab));
                        content.skip(&tag)?;
                    }
                }
            }
            _ => {}
        }
    }
    Ok(tables)
}

struct ContentReader<R> {
    xml: Reader<R>,
    buffer: Vec<u8>,
    size: Size,
    struck_styles: HashSet<String>,
}

/// A cell that holds anything.
struct Filled {
    column: usize,
    text: String,
    is_struck: bool,
}

impl<R: BufRead> ContentReader<R> {
    fn table(&mut self, name: String) -> Result<Grid, Problem> {
        let mut table = Grid {
            tab: Some(name),
            ..Grid::default()
        };
        let mut first = 1_usize;
        let (mut hidden, mut struck) = (HashSet::new(), Vec::new());
        while let Some(tag) = self.next_tag("table:table")? {
            if tag.name().as_ref() != "table:table-row" {
                continue;
            }
            let next = first.saturating_add(count(&tag, "table:number-rows-repeated")?);
            let cells = self.row(next - 1)?;
            if !cells.is_empty() {
                if attribute(&tag, "table:visibility")?.is_some_and(|shown| shown != "visible") {
                    hidden.extend(first..next);
                }
                for (number, cell) in itertools::iproduct!(first..next, &cells) {
                    table.set(number, cell.column, &cell.text, &mut self.size)?;
                    struck.extend(cell.is_struck.then_some(number));
                }
            }
            first = next;
        }
        table.hide(|number| hidden.contains(&number), &struck);
        Ok(table)
    }

    /// The filled cells of a row that is repeated down to row `last`.
    fn row(&mut self, last: usize) -> Result<Vec<Filled>, Problem> {
        let mut cells = Vec::new();
        let mut size = Size::default();
        let mut first = 0_usize;
        while let Some(tag) = self.next_tag("table:table-row")? {
            let next = first.saturating_add(count(&tag, "table:number-columns-repeated")?);
            let text = self.cell(&tag)?;
            if !text.trim().is_empty() {
                check_reach(last, next)?;
                size.add_text(text.len().saturating_mul(next - first))?;
                let style = attribute(&tag, "table:style-name")?;
                let is_struck = style.is_some_and(|style| self.struck_styles.contains(&style));
                cells.extend((first..next).map(|column| Filled {
                    column,
                    text: text.clone(),
                    is_struck,
                }));
            }
            first = next;
        }
        Ok(cells)
    }

    /// A number is taken as it is stored, and not as it is shown.
    fn cell(&mut self, tag: &BytesStart) -> Result<String, Problem> {
        let shown = self.text()?;
        if attribute(tag, "calcext:value-type")?.as_deref() == Some("error") {
            return Ok(shown);
        }
        if let Some(number) = attribute(tag, "office:value")? {
            return Ok(number.parse::<f64>().map_err(Problem::damaged)?.to_string());
        }
        for name in [
            "office:string-value",
            "office:date-value",
            "office:time-value",
            "office:boolean-value",
        ] {
            if let Some(value) = attribute(tag, name)?.filter(|value| !value.is_empty()) {
                return Ok(value);
            }
        }
        Ok(shown)
    }

    /// The open cell's paragraphs, without its comment or any drawing that is anchored to it.
    fn text(&mut self) -> Result<String, Problem> {
        let mut text = String::new();
        let mut is_first = true;
        let mut depth = 0;
        loop {
            match self.event()? {
                Event::Start(tag) if !tag.name().as_ref().starts_with("text:") => {
                    self.skip(&tag)?;
                }
                Event::Start(tag) => {
                    depth += 1;
                    match tag.name().as_ref() {
                        "text:p" if is_first => is_first = false,
                        "text:p" | "text:line-break" => text.push('\n'),
                        "text:tab" => text.push('\t'),
                        "text:s" => {
                            let spaces = count(&tag, "text:c")?;
                            self.size.add_text(spaces)?;
                            text += &" ".repeat(spaces);
                        }
                        _ => {}
                    }
                }
                Event::End(_) if depth == 0 => return Ok(text),
                Event::End(_) => depth -= 1,
                Event::Text(words) if depth > 0 => text += &words.xml10_content(),
                Event::GeneralRef(name) => {
                    text += &unescape(&format!("&{};", &*name)).map_err(Problem::damaged)?;
                }
                _ => {}
            }
        }
    }

    /// The next opening tag, until the element of this name closes.
    fn next_tag(&mut self, within: &str) -> Result<Option<BytesStart<'static>>, Problem> {
        loop {
            match self.event()? {
                Event::Start(tag) => return Ok(Some(tag)),
                Event::End(tag) if tag.name().as_ref() == within => return Ok(None),
                _ => {}
            }
        }
    }

    fn skip(&mut self, tag: &BytesStart) -> Result<(), Problem> {
        let skipped = self.xml.read_to_end_into(tag.name(), &mut self.buffer);
        skipped.map(drop).map_err(Problem::damaged)
    }

    fn event(&mut self) -> Result<Event<'static>, Problem> {
        self.buffer.clear();
        match self.xml.read_event_into(&mut self.buffer) {
            Ok(Event::Eof) => Err(Problem::damaged("it ends too soon")),
            event => event.map(Event::into_owned).map_err(Problem::damaged),
        }
    }
}

/// How many times something is repeated.
fn count(tag: &BytesStart, name: &str) -> Result<usize, Problem> {
    attribute(tag, name)?.map_or(Ok(1), |count| count.parse().map_err(Problem::damaged))
}
