//! CSV and TSV.

use super::Problem;
use super::header::Header;
use super::table::{Size, Table};
use crate::roster::Vocabulary;

/// The last wins a tie, as when there is one column.
const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_BYTES: usize = 64 << 10;

pub fn read(text: &str, vocabulary: &Vocabulary) -> Result<Table, Problem> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let separator = separator(&text, vocabulary);
    Size::default().add_empty(text.bytes().filter(|&byte| byte == separator).count())?;
    let mut table = Table::default();
    fill(&mut table, &text, separator)?;
    Ok(table)
}

/// The one that shows the most known headings. A general sniffer distrusts a table of over a
/// hundred columns, which a full Allies roster is.
fn separator(text: &str, vocabulary: &Vocabulary) -> u8 {
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let known = |separator: &u8| {
        let mut table = Table::default();
        // A fault under the headings is reported when the whole file is read.
        let _ = fill(&mut table, sample, *separator);
        Header::find(&table, vocabulary).map(|header| header.known)
    };
    SEPARATORS.into_iter().max_by_key(known).unwrap_or(b',')
}

fn fill(table: &mut Table, text: &str, separator: u8) -> Result<(), Problem> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut size = Size::default();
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
            return Err(Problem::row(
                number,
                "A quotation mark is opened and never closed.",
            ));
        }
        for (column, cell) in record.iter().enumerate() {
            table.set((number, column), cell, &mut size)?;
        }
        if let Some(row) = table.rows.last_mut().filter(|row| row.number == number) {
            row.separated = record.len();
        }
    }
    Ok(())
}
