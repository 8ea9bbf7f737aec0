//! Nothing that says how to reach a real person is kept, even for as long as a preview.

use super::cell;
use super::findings::Findings;
use super::problem::Problem;
use super::stamp::Stamp;
use super::table::Grid;

/// Stands in a cell that has been emptied.
pub const REMOVED: &str = "(contact details)";
pub const REASON: &str = "Addresses and telephone numbers, which are never kept";

const HEADINGS: &str = "address addresses email emails mail phone telephone tel mobile cell \
    whatsapp zip postcode birthday";

const CALLS: &str = "call ring text";
/// Just before a number, these say that it is no telephone's.
const REFERENCES: &str = "member membership mes case file id ref reference serial xp";
const PHONE_MARKS: &str = "+()-–./ ";

const STREETS: &str = "street st avenue ave road rd lane ln drive dr boulevard blvd court ct apt";

/// Whether a column under this heading is never to be read.
pub fn is_heading(heading: &str) -> bool {
    cell::has_any(heading, HEADINGS)
}

/// Whether a column has cells, and all have been emptied.
pub fn is_emptied<'a>(mut cells: impl Iterator<Item = &'a str>) -> bool {
    cells.next() == Some(REMOVED) && cells.all(|text| text == REMOVED)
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

/// A cell without the email addresses and telephone numbers among its words. If it had any, its
/// `place` is listed as left out. Those in `known` stay, as a storyteller typed them here.
pub fn rest_of(
    text: &str,
    known: &str,
    place: impl FnOnce() -> Problem,
    findings: &mut Findings,
) -> String {
    let emails = text.split_whitespace().filter(|word| is_email(word));
    let mut contacts = phones(text);
    contacts.extend(emails.map(String::from));
    let mut rest = text.replace(REMOVED, "");
    for contact in contacts.iter().filter(|contact| !known.contains(*contact)) {
        rest = rest.replace(contact, "");
    }
    if rest.len() < text.len() {
        findings.leave_out(REASON, &place().place());
        let is_preamble = |word: &String| {
            [HEADINGS, CALLS, "me on at or"]
                .iter()
                .any(|words| cell::is_among(word, words))
        };
        if cell::words(&rest).iter().all(is_preamble) {
            rest.clear();
        }
    }
    rest.trim().to_owned()
}

/// The same of one line of Notes, which may also be a street address: `12 Elm Street`.
pub fn rest_of_note(
    line: &str,
    known: &str,
    place: impl FnOnce() -> Problem,
    findings: &mut Findings,
) -> Option<String> {
    if line.starts_with(|c: char| c.is_ascii_digit())
        && cell::has_any(line, STREETS)
        && !known.contains(line)
    {
        findings.leave_out(REASON, &place().place());
        return None;
    }
    let rest = rest_of(line, known, place, findings);
    (!rest.is_empty() || line.trim().is_empty()).then_some(rest)
}

/// The telephone numbers among other words.
fn phones(text: &str) -> Vec<String> {
    let is_announced = is_heading(text) || cell::has_any(text, CALLS);
    let has_other_digits = |word: &str| {
        let hour = word.split_once(':').map(|(hour, _)| hour.parse::<u8>());
        let is_time = matches!(hour, Some(Ok(_)));
        is_time || is_date(word) || word.contains("://") || word.starts_with("www.")
    };
    let words = text
        .split(' ')
        .map(|word| if has_other_digits(word) { "|" } else { word });
    let masked = itertools::join(words, " ");
    let mut phones = Vec::new();
    for run in masked.split(|c: char| !c.is_ascii_digit() && !PHONE_MARKS.contains(c)) {
        let run = run.trim_matches(['.', '-', '–', '/', ' ']);
        // Seven digits are a telephone number only where the words or the dash say so.
        let is_local = run.split(['-', '–']).map(str::len).eq([3, 4]);
        let fewest = if is_announced || is_local { 7 } else { 9 };
        // A whole number of ten digits stands apart from a year or a count before it.
        let last = run.rsplit(' ').next().unwrap_or(run);
        if is_phone(last, 10) && !run.contains(['+', '(']) {
            phones.extend(run.split(' ').filter(|word| is_phone(word, 10)));
        } else if is_phone(run, fewest) {
            phones.push(run);
        } else {
            phones.extend(run.split('/').filter(|part| is_phone(part, fewest)));
        }
    }
    // Digits that end a word are part of a handle or a membership number.
    let is_of_another = |phone: &str| {
        let before = masked.split(phone).next().unwrap_or_default();
        before.ends_with(char::is_alphabetic)
            || !is_announced && !is_dialled(phone) && ends_as_reference(before)
    };
    phones.retain(|phone| !is_of_another(phone));
    phones.into_iter().map(String::from).collect()
}

/// `Case file`, `Membership no.`
fn ends_as_reference(text: &str) -> bool {
    let mut words = text
        .split_whitespace()
        .rev()
        .flat_map(|word| cell::words(word).into_iter().rev())
        .peekable();
    words.next_if(|word| cell::is_among(word, "no nr number"));
    words
        .next()
        .is_some_and(|word| cell::is_among(&word, REFERENCES))
}

/// Whether it is written as only a telephone number is: `+44 …`, `0770 …`, `312-555-0102`.
fn is_dialled(number: &str) -> bool {
    let groups = number.split(|c| PHONE_MARKS.contains(c)).map(str::len);
    let groups: Vec<usize> = groups.filter(|digits| *digits > 0).collect();
    number.starts_with(['+', '(', '0']) || groups.ends_with(&[3, 4]) || groups == [10]
}

/// A chronicle's dates go back further than a timestamp does: `03-04-1921`.
fn is_date(word: &str) -> bool {
    let parts = word.split(['-', '/', '.']).map(|part| part.parse().ok());
    let is_old = matches!(
        parts.collect::<Vec<Option<u32>>>()[..],
        [Some(1..=31), Some(1..=31), Some(1000..2000)]
            | [Some(1000..2000), Some(1..=12), Some(1..=31)]
    );
    is_old || Stamp::read(word).is_some()
}

fn is_email(text: &str) -> bool {
    let (name, host) = text.split_once('@').unwrap_or_default();
    !name.is_empty() && host.trim_matches('.').contains('.') && !text.contains(char::is_whitespace)
}

fn is_phone(text: &str, fewest: usize) -> bool {
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let is_year = |group: &str| group.is_empty() || matches!(group.parse(), Ok(1000..2100));
    let parts: Vec<usize> = text
        .split(['-', '–'])
        .map(|part| part.trim().len())
        .collect();
    let is_years =
        parts == [4, 4] || parts.len() > 1 && text.split(|c| PHONE_MARKS.contains(c)).all(is_year);
    let is_other_number = is_years || text.matches('.').count() == 1 && text.parse::<f64>().is_ok();
    (fewest..=15).contains(&digits)
        && text
            .chars()
            .all(|c| c.is_ascii_digit() || PHONE_MARKS.contains(c))
        && !is_other_number
        && Stamp::read(text).is_none()
}
