//! A leading apostrophe keeps a spreadsheet from running a cell as a formula.

pub fn guard(cell: String) -> String {
    if needs_guard(&cell) {
        format!("'{cell}")
    } else {
        cell
    }
}

/// Undoes [`guard`], and leaves any other apostrophe alone.
pub fn unguard(cell: &str) -> &str {
    cell.strip_prefix('\'')
        .filter(|rest| needs_guard(rest))
        .unwrap_or(cell)
}

/// Text that only looks guarded is guarded too, or it would lose its apostrophe on import.
fn needs_guard(cell: &str) -> bool {
    let negative_number = cell.starts_with('-') && cell.parse::<i64>().is_ok();
    let start = cell.trim_start_matches(|c: char| c == '\'' || c.is_whitespace());
    !negative_number && start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
