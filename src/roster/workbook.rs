//! xlsx and ods. A small zip can stand for a vast grid, so each is measured before it is opened.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use calamine::{Data, Ods, Reader, SheetType, SheetVisible, Xlsx};
use quick_xml::events::{BytesStart, Event};
use zip::ZipArchive;

use super::Problem;
use super::table::{MAX_UNPACKED, Size, Table};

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
    let (mut tables, mut size) = (visible_tabs(&book), Size::default());
    for table in &mut tables {
        let mut cells = book
            .worksheet_cells_reader(&table.tab)
            .map_err(Problem::damaged)?;
        while let Some(cell) = cells.next_cell().map_err(Problem::damaged)? {
            let (row, column) = cell.get_position();
            let text = Data::from(cell.get_value().clone()).to_string();
            table.set((row as usize + 1, column as usize), &text, &mut size)?;
        }
    }
    Ok(tables)
}

fn ods(bytes: &[u8]) -> Result<Vec<Table>, Problem> {
    let mut book = Ods::new(Cursor::new(bytes)).map_err(Problem::damaged)?;
    let (mut tables, mut size) = (visible_tabs(&book), Size::default());
    for table in &mut tables {
        let range = book.worksheet_range(&table.tab).map_err(Problem::damaged)?;
        let (top, left) = range.start().unwrap_or_default();
        for (row, column, value) in range.used_cells() {
            let at = (top as usize + row + 1, left as usize + column);
            table.set(at, &value.to_string(), &mut size)?;
        }
    }
    Ok(tables)
}

fn visible_tabs<'a>(book: &impl Reader<File<'a>>) -> Vec<Table> {
    book.sheets_metadata()
        .iter()
        .filter(|tab| tab.typ == SheetType::WorkSheet && tab.visible == SheetVisible::Visible)
        .map(|tab| Table {
            tab: tab.name.clone(),
            rows: Vec::new(),
        })
        .collect()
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
    let (mut filled, mut padding) = (Size::default(), Size::default());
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
        (
            self.row_repeats,
            self.last_column,
            self.repeats,
            self.copies,
        ) = (repeats, 0, 0, 0);
    }

    fn next_cell(&mut self, repeats: usize) {
        self.last_column += repeats;
        (self.repeats, self.copies) = (repeats, 0);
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
