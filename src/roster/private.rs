//! Nothing that says how to reach a real person is kept, even for as long as a preview.

use super::cell;
use super::stamp::Stamp;
use super::table::Grid;

/// Stands in a cell that has been emptied.
pub const REMOVED: &str = "(contact details)";
pub const REASON: &str = "Addresses and telephone numbers, which are never kept";

const HEADINGS: &str = "address addresses email emails mail phone telephone tel mobile cell \
    whatsapp zip postcode birthday";

const STREETS: &str = "street st avenue ave road rd lane ln drive dr boulevard blvd court ct apt";

/// Whether a column under this heading is never to be read.
pub fn is_heading(heading: &str) -> bool {
    cell::has_any(heading, HEADINGS)
}

/// Empties the cells under such a heading in the row of this number, and any other cell that is an
/// email address or a telephone number.
pub fn forget(table: &mut Grid, headings: usize) {
    let mut columns = Vec::new();
    for row in &mut table.rows {
        for (column, text) in row.cells.iter_mut().enumerate() {
            let is_private = columns.contains(&column) || is_email(text) || is_phone(text, 7);
            if is_private && !text.is_empty() {
                *text = REMOVED.into();
            } else if row.number == headings && is_heading(text) {
                columns.push(column);
            }
        }
    }
}

/// Whether there is one, alone or among other words.
pub fn is_within(text: &str) -> bool {
    // Seven digits are a telephone number only where the words say so.
    let fewest = if is_heading(text) || cell::has_any(text, "call ring text") {
        7
    } else {
        9
    };
    text == REMOVED
        || text.split_whitespace().any(is_email)
        || text
            .split([':', ',', ';'])
            .flat_map(|part| part.split(char::is_alphabetic))
            .any(|run| is_phone(run, fewest))
}

/// Whether it starts as a street address does: `12 Elm Street`.
pub fn is_address(text: &str) -> bool {
    text.starts_with(|c: char| c.is_ascii_digit()) && cell::has_any(text, STREETS)
}

fn is_email(text: &str) -> bool {
    let (name, host) = text.split_once('@').unwrap_or_default();
    !name.is_empty() && host.trim_matches('.').contains('.') && !text.contains(char::is_whitespace)
}

fn is_phone(text: &str, fewest: usize) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let is_years = text.split('-').map(|year| year.trim().len()).eq([4, 4]);
    let is_other_number = is_years || text.matches('.').count() == 1 && text.parse::<f64>().is_ok();
    (fewest..=15).contains(&digits)
        && text
            .chars()
            .all(|c| c.is_ascii_digit() || "+()-./ ".contains(c))
        && !is_other_number
        && Stamp::read(text).is_none()
}
