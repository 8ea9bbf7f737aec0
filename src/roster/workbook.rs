//! xlsx and ods. A small zip can stand for a vast grid, so each is measured before it is opened.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use calamine::{Data, Dimensions, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Problem;
use super::table::{MAX_UNPACKED, Size, Span, Table};

const MAX_TABS: usize = 200;
const MAX_SPANS: usize = 500;

type File<'a> = Cursor<&'a [u8]>;

/// The visible tabs, in order.
pub fn read(bytes: &[u8]) -> Result<Vec<Table>, Problem> {
    let mut zip = ZipArchive::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
    measure_zip(&mut zip)?;
    if let Ok(content) = zip.by_name("content.xml") {
        measure_ods(BufReader::new(content))?;
        return ods(bytes);
    }
    if zip.index_for_name("xl/workbook.xml").is_some() {
        return xlsx(bytes);
    }
    Err(Problem::file(
        "This is not an xlsx or ods workbook. Export it as xlsx or CSV.",
    ))
}

fn xlsx(bytes: &[u8]) -> Result<Vec<Table>, Problem> {
    let mut book = Xlsx::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
    let mut size = Size::default();
    let mut tables = Vec::new();
    for tab in visible_tabs(&book)? {
        let mut table = Table::default();
        let mut cells = book
            .worksheet_cells_reader(&tab)
            .map_err(Problem::damaged)?;
        while let Some(cell) = cells.next_cell().map_err(Problem::damaged)? {
            let (row, column) = cell.get_position();
            let text = text(&Data::from(cell.get_value().clone()));
            table.set(row as usize + 1, column as usize, &text, &mut size)?;
        }
        drop(cells);
        let merged = book.merge_cells_by_sheet_name(&tab);
        table.spans = spans(&table, &merged.map_err(Problem::damaged)?);
        table.tab = Some(tab);
        tables.push(table);
    }
    Ok(tables)
}

/// The merged cells that may be headings over several columns.
fn spans(table: &Table, merged: &[Dimensions]) -> Vec<Span> {
    let last_row = table.top().last().map_or(0, |row| row.number);
    let spans = merged.iter().map(|cells| Span {
        row: cells.start.0 as usize + 1,
        columns: cells.start.1 as usize..=cells.end.1 as usize,
    });
    spans
        .filter(|span| span.row <= last_row && span.columns.start() < span.columns.end())
        .take(MAX_SPANS)
        .collect()
}

fn ods(bytes: &[u8]) -> Result<Vec<Table>, Problem> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
    let mut size = Size::default();
    let mut tables = Vec::new();
    for tab in visible_tabs(&book)? {
        let mut table = Table::default();
        let range = book.worksheet_range(&tab).map_err(Problem::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let number = top as usize + row + 1;
            table.set(number, left as usize + column, &text(value), &mut size)?;
        }
        table.tab = Some(tab);
        tables.push(table);
    }
    Ok(tables)
}

/// A date is written out, since its serial number could pass for a level.
fn text(value: &Data) -> String {
    match value {
        Data::DateTime(date) if date.is_datetime() => {
            let (year, month, day, ..) = date.to_ymd_hms_milli();
            format!("{year:04}-{month:02}-{day:02}")
        }
        other => other.to_string(),
    }
}

fn visible_tabs<'a>(book: &impl Reader<File<'a>>) -> Result<Vec<String>, Problem> {
    let tabs: Vec<String> = book
        .sheets_metadata()
        .iter()
        .filter(|tab| tab.typ == SheetType::WorkSheet && tab.visible == SheetVisible::Visible)
        .map(|tab| tab.name.clone())
        .collect();
    if tabs.len() > MAX_TABS {
        let why = format!("The workbook has more than {MAX_TABS} tabs. Import it in parts.");
        return Err(Problem::file(why));
    }
    Ok(tabs)
}

fn measure_zip(zip: &mut ZipArchive<File>) -> Result<(), Problem> {
    let mut size = Size::default();
    for index in 0..zip.len() {
        let part = zip.by_index(index).map_err(Problem::damaged)?;
        let declared = part.size().min(MAX_UNPACKED as u64 + 1);
        size.add(0, declared as usize)?;
        let found = io::copy(&mut part.take(declared + 1), &mut io::sink());
        if found.map_err(Problem::damaged)? > declared {
            return Err(Problem::damaged("it holds more than it declares"));
        }
    }
    Ok(())
}

/// ods writes "this cell, a million times", and calamine would expand every one in memory.
fn measure_ods(content: impl BufRead) -> Result<(), Problem> {
    let mut xml = quick_xml::Reader::from_reader(content);
    let mut buffer = Vec::new();
    let mut filled = Size::default();
    let mut padding = Size::default();
    let mut at = Extent::default();
    loop {
        buffer.clear();
        let before = xml.buffer_position();
        let event = xml.read_event_into(&mut buffer).map_err(Problem::damaged)?;
        let mut bytes = (xml.buffer_position() - before) as usize;
        match &event {
            Event::Eof => return Ok(()),
            Event::Start(tag) | Event::Empty(tag) => match tag.name().as_ref() {
                "table:table" => at = Extent::default(),
                "table:table-row" => at.next_row(count(tag, "table:number-rows-repeated")),
                "table:table-cell" | "table:covered-table-cell" => {
                    // Formatted empty cells are expanded too, unless they end their row.
                    if at.copies == 0 {
                        padding.add_empty(at.repeats)?;
                    }
                    at.next_cell(count(tag, "table:number-columns-repeated"));
                    if holds_value(tag) {
                        filled.add(at.fill()?, 0)?;
                    }
                }
                "text:s" => bytes = count(tag, "text:c"),
                _ => {}
            },
            _ => {}
        }
        filled.add(0, bytes.saturating_mul(at.copies))?;
    }
}

/// The block of cells that the current ods element stands for.
#[derive(Default)]
struct Extent {
    last_row: usize,
    row_repeats: usize,
    last_column: usize,
    repeats: usize,
    /// How many times the element's text is copied: 0 for an empty cell.
    copies: usize,
    widest: usize,
    area: usize,
}

impl Extent {
    fn next_row(&mut self, repeats: usize) {
        self.last_row += repeats;
        self.row_repeats = repeats;
        self.last_column = 0;
        self.repeats = 0;
        self.copies = 0;
    }

    fn next_cell(&mut self, repeats: usize) {
        self.last_column += repeats;
        self.repeats = repeats;
        self.copies = 0;
    }

    /// Marks the block as filled, and returns the cells that this adds to the tab's rectangle.
    fn fill(&mut self) -> Result<usize, Problem> {
        Size::reach(self.last_row, self.last_column)?;
        self.copies = self.row_repeats * self.repeats;
        self.widest = self.widest.max(self.last_column);
        let before = std::mem::replace(&mut self.area, self.last_row * self.widest);
        Ok(self.area - before)
    }
}

fn holds_value(cell: &BytesStart) -> bool {
    cell.attributes().flatten().any(|attribute| {
        let name: &str = attribute.key.as_ref();
        name.starts_with("office:") || name == "table:formula"
    })
}

/// A count that cannot be read is taken to be vast.
fn count(tag: &BytesStart, name: &str) -> usize {
    match tag.try_get_attribute(name) {
        Ok(None) => 1,
        Ok(Some(attribute)) => attribute.value.parse().unwrap_or(u32::MAX) as usize,
        Err(_) => u32::MAX as usize,
    }
}
