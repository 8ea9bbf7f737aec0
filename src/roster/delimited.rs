//! CSV and TSV.

use super::Problem;
use super::table::{Size, Table};

const SEPARATORS: &[u8] = b",;\t|";
const SAMPLE_BYTES: usize = 16 << 10;

pub fn read(text: &str) -> Result<Table, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator(&text))
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());

    let (mut table, mut size) = (Table::default(), Size::default());
    let mut record = csv::StringRecord::new();
    let (mut number, mut start) = (0, 0);
    while reader.read_record(&mut record).map_err(Problem::damaged)? {
        let end = reader.position().byte() as usize;
        let source = &text[start..end];
        start = end;
        // The reader skips empty lines, which a spreadsheet numbers.
        let line = source.trim_start_matches('\n');
        number += 1 + source.len() - line.len();
        if line.trim_end().contains('\n') && line.matches('"').count() % 2 == 1 {
            return Err(Problem::row(number, "A quotation mark is opened and never closed."));
        }
        for (column, cell) in record.iter().enumerate() {
            table.set((number, column), cell, &mut size)?;
        }
        if let Some(row) = table.rows.last_mut().filter(|row| row.number == number) {
            row.separated = record.len();
        }
    }
    Ok(table)
}

/// A list of names alone has no separator, and the sniffer would settle for their spaces.
fn separator(text: &str) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let sniffed = csv_nose::Sniffer::new().sniff_bytes(sample.as_bytes());
    sniffed
        .map(|found| found.dialect.delimiter)
        .ok()
        .filter(|d| SEPARATORS.contains(d))
        .unwrap_or(b',')
}
