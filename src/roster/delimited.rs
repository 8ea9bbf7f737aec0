//! CSV and TSV.

use super::Problem;
use super::budget::Size;
use super::table::{Grid, GridRow};

/// The last wins a tie, as when there is one column.
const SEPARATORS: [u8; 4] = *b"|\t;,";
const SAMPLE_BYTES: usize = 64 << 10;

/// Reads the text with the separator that shows the most headings. A general sniffer distrusts a
/// table of over a hundred columns, which a full Allies roster is.
pub fn read(text: &str, is_heading: impl Fn(&str) -> bool) -> Result<Grid, Problem> {
    // Separators count too, which bounds the empty cells of a line.
    Size::default().add_text(text.len())?;
    let mut text = text.replace("\r\n", "\n").replace('\r', "\n");
    // Excel's hint, `sep=;`, is no row of the sheet.
    if text.trim_start_matches('"').starts_with("sep=") {
        text.drain(..text.find('\n').unwrap_or(0));
    }
    let sample = &text[..text.floor_char_boundary(SAMPLE_BYTES)];
    let separator = SEPARATORS
        .into_iter()
        .max_by_key(|separator| SeparatorFit::of(sample, *separator, &is_heading))
        .unwrap_or(b',');
    let mut table = Grid::default();
    fill(&mut table, &text, separator)?;
    Ok(table)
}

/// How well a separator parts a file. Any known heading beats any number of unknown ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum SeparatorFit {
    Cells(usize),
    Headings(usize),
}

impl SeparatorFit {
    fn of(sample: &str, separator: u8, is_heading: impl Fn(&str) -> bool) -> Self {
        let mut table = Grid::default();
        // A fault is reported when the whole file is read.
        let _ = fill(&mut table, sample, separator);
        // A line that was parted in the wrong places can have a heading's words too.
        let is_parted = |row: &&GridRow| {
            !row.filled()
                .any(|(_, cell)| cell.contains([';', '\t', '|']))
        };
        let headings_in = |row: &GridRow| row.filled().filter(|(_, cell)| is_heading(cell)).count();
        let widest = table.top().iter().map(|row| row.filled().count()).max();
        match table.top().iter().filter(is_parted).map(headings_in).max() {
            None | Some(0) => Self::Cells(widest.unwrap_or(0)),
            Some(headings) => Self::Headings(headings),
        }
    }
}

fn fill(table: &mut Grid, text: &str, separator: u8) -> Result<(), Problem> {
    let mut reader = csv::ReaderBuilder::new()
        .delimiter(separator)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes());
    let mut size = Size::default();
    let mut record = csv::StringRecord::new();
    let mut number = 0;
    let mut start = 0;
    while reader.read_record(&mut record).map_err(Problem::damaged)? {
        let end = reader.position().byte() as usize;
        let source = &text[start..end];
        start = end;
        // The reader skips empty lines, which a spreadsheet numbers.
        let line = source.trim_start_matches('\n');
        number += 1 + source.len() - line.len();
        // The reader forgives a stray quotation mark by running on into the next rows.
        let is_quoted = |cell: &str| line.contains(&format!("\"{}\"", cell.replace('"', "\"\"")));
        if record
            .iter()
            .any(|cell| cell.trim_end().contains('\n') && !is_quoted(cell))
        {
            let why = "A quotation mark is opened and not closed, so this row runs into the next.";
            return Err(Problem::row(number, why));
        }
        for (column, cell) in record.iter().enumerate() {
            table.set(number, column, cell, &mut size)?;
        }
        if let Some(row) = table.rows.last_mut().filter(|row| row.number == number) {
            row.separated = record.len();
        }
    }
    Ok(())
}
