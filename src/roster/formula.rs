//! A leading apostrophe keeps a spreadsheet from running a cell as a formula, or from turning a
//! name into a number or a date.

use super::stamp::month_named;

const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];
const NUMBER_MARKS: &str = " /-.,:%$€£()+";
/// A spreadsheet writes a longer whole number in scientific form.
const MAX_PLAIN_DIGITS: usize = 9;

/// Any cell of an export.
pub fn guard(cell: String) -> String {
    if is_formula(&cell) {
        format!("'{cell}")
    } else {
        cell
    }
}

/// A name, which must also come back as it went. It still passes through [`guard`].
pub fn name_cell(name: &str) -> String {
    if is_convertible(name) && !is_formula(name) {
        format!("'{name}")
    } else {
        name.to_owned()
    }
}

/// Undoes both, and leaves any other apostrophe alone.
pub fn unguard(cell: &str) -> &str {
    match cell.strip_prefix('\'') {
        Some(rest) if is_formula(rest) || is_convertible(rest) => rest,
        _ => cell,
    }
}

/// Text that only looks guarded is guarded too, or it would lose its apostrophe on import.
fn past_apostrophes(cell: &str) -> &str {
    cell.trim_start_matches(|c: char| c == '\'' || c.is_whitespace())
}

fn is_formula(cell: &str) -> bool {
    let is_negative_number = cell.starts_with('-') && cell.parse::<i64>().is_ok();
    !is_negative_number && past_apostrophes(cell).starts_with(FORMULA_STARTS)
}

/// Whether a spreadsheet would save it as something else: `007`, `3/4`, `1e5`, `May 5`, `true`.
fn is_convertible(cell: &str) -> bool {
    let text = past_apostrophes(cell).to_lowercase();
    if matches!(text.as_str(), "true" | "false") {
        return true;
    }
    let is_plain_number = text.len() <= MAX_PLAIN_DIGITS
        && text
            .parse::<i64>()
            .is_ok_and(|number| number.to_string() == text);
    if is_plain_number || !text.contains(|c: char| c.is_ascii_digit()) {
        return false;
    }
    text.split(|c: char| c.is_ascii_digit() || NUMBER_MARKS.contains(c))
        .all(|word| {
            matches!(word, "" | "e" | "a" | "p" | "am" | "pm") || month_named(word).is_some()
        })
}
