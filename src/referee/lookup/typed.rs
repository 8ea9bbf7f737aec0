//! Text as it arrives from an option: perhaps in quotation marks, perhaps a suggestion's label.

use itertools::Itertools;

use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{Name, fold, nearest, unaccented};

/// What parts a name from its note, on a suggestion's label.
const NOTE: &str = " · ";

/// The marks that keyboards put around a quotation.
const QUOTES: [char; 7] = ['"', '“', '”', '„', '‟', '«', '»'];

/// The text without the quotation marks that enclose all of it, as in `/help`'s examples.
pub fn unquoted(typed: &str) -> &str {
    match enclosed(typed) {
        Some(inside) if !inside.contains(QUOTES) => inside,
        _ => typed,
    }
}

fn enclosed(typed: &str) -> Option<&str> {
    typed.trim().strip_prefix(QUOTES)?.strip_suffix(QUOTES)
}

/// What a typed name may mean, the most literal first, so that a real name always wins.
pub fn spellings(typed: &str) -> Vec<&str> {
    std::iter::once(typed).chain(enclosed(typed)).collect()
}

/// The same, for something whose suggestions carry a note. Phones sometimes send a suggestion's
/// label in place of its value. The last reading is the barest.
pub fn spellings_or_label(typed: &str) -> Vec<&str> {
    let mut readings = spellings(typed);
    let label = enclosed(typed).unwrap_or(typed);
    for (at, _) in label.rmatch_indices(NOTE) {
        let note = &label[at + NOTE.len()..];
        // A long label is clipped, perhaps before its note has said what it is.
        let is_clipped = note.ends_with('…') && "level ".starts_with(note.trim_end_matches('…'));
        if note.starts_with("level ") || note.starts_with("now ") || is_clipped {
            readings.push(&label[..at]);
        }
    }
    readings
}

/// What to look for while an option is being typed, until one of them finds something. A quotation
/// may not have been closed yet.
pub fn searches(typed: &str) -> Vec<&str> {
    let mut searches = spellings_or_label(typed);
    searches.push(typed.trim().trim_matches(QUOTES));
    searches.dedup();
    searches
}

/// The first thing that any reading names, or else the only one that it names without its accents.
/// A miss is refused with the nearest of the same names.
pub fn find<'a, T: Clone>(
    noun: Noun,
    readings: &[&str],
    among: impl IntoIterator<Item = (&'a Name, T)>,
) -> Refused<T> {
    let among: Vec<_> = among.into_iter().collect();
    // Two names from an older chronicle may now fold alike, and each must still be found.
    for reading in readings {
        if let Some((_, found)) = among.iter().find(|(name, _)| name.as_str() == *reading) {
            return Ok(found.clone());
        }
        let wanted = fold(reading);
        if let Some((_, found)) = among.iter().find(|(name, _)| name.folded() == wanted) {
            return Ok(found.clone());
        }
    }
    for reading in readings {
        let folded = fold(reading);
        let wanted = unaccented(&folded);
        let alike = among
            .iter()
            .filter(|(name, _)| unaccented(name.folded()) == wanted);
        if let Ok((_, only)) = alike.exactly_one() {
            return Ok(only.clone());
        }
    }
    Err(unknown(noun, readings, among.iter().map(|(name, _)| *name)))
}

/// The refusal for something that none of `names` is.
pub fn unknown<'a>(
    noun: Noun,
    readings: &[&str],
    names: impl IntoIterator<Item = &'a Name>,
) -> Refusal {
    let barest = readings.last().copied().unwrap_or_default();
    Refusal::unknown(noun, barest, nearest(barest, names))
}

/// The number of a `noun`, typed as `3`, `#3`, `Lead 3` or a suggestion's label, `3: …`.
pub fn number(noun: &str, typed: &str) -> Option<u32> {
    let folded = fold(enclosed(typed).unwrap_or(typed));
    let before_label = folded.split(':').next()?;
    let digits = before_label.strip_prefix(noun).unwrap_or(before_label);
    digits.trim_matches([' ', '#']).parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn found(readings: &[&str], names: &[&str]) -> Option<usize> {
        let names: Vec<Name> = names.iter().map(|name| Name::new(name)).collect();
        find(Noun::Character, readings, names.iter().zip(0..)).ok()
    }

    #[test]
    fn a_real_name_wins_over_a_label_or_a_quotation() {
        let names = ["Bribe", "Bribe · level best", "\"Bribe\""];
        let meant = |typed| found(&spellings_or_label(typed), &names);
        assert_eq!(meant("Bribe · level 2 · 2 uses"), Some(0));
        assert_eq!(meant("Bribe · lev…"), Some(0));
        assert_eq!(meant("Bribe · level best"), Some(1));
        assert_eq!(meant("Bribe · level best · level 2 · 2 uses"), Some(1));
        assert_eq!(meant("“Bribe · level best”"), Some(1));
        assert_eq!(meant("\"Bribe\""), Some(2));
        assert_eq!(meant("Bribe · a judge"), None);
    }

    #[test]
    fn a_name_whose_suggestions_have_no_note_is_never_cut() {
        assert_eq!(found(&spellings("Watts · now Sheriff"), &["Watts"]), None);
    }

    #[test]
    fn only_marks_around_the_whole_text_are_taken_off() {
        assert_eq!(unquoted(" “The warehouse fire” "), "The warehouse fire");
        for kept in ["\"Run\", he said, \"now\"", "Tony \"Ace\"", "\""] {
            assert_eq!(unquoted(kept), kept);
        }
    }

    #[test]
    fn a_number_is_read_however_it_is_written() {
        for typed in [
            "3",
            " #3 ",
            "Lead 3",
            "lead #3",
            "\"3\"",
            "３",
            "3: Kyle tried 12: 30",
        ] {
            assert_eq!(number("lead", typed), Some(3), "{typed}");
        }
        for typed in ["", "three", "-3", "3 4", "3.5", "order 3", "99999999999"] {
            assert_eq!(number("lead", typed), None, "{typed}");
        }
    }
}
