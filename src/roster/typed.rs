//! A number or a standing, as people write one.

use strum::IntoEnumIterator;

use crate::rules::model::{Standing, fold};

impl Standing {
    pub fn read(typed: &str) -> Option<Self> {
        match fold(typed).as_str() {
            "pc" | "active" => Some(Self::Played),
            "hidden npc" => Some(Self::Hidden),
            typed => Self::iter().find(|each| fold(&each.to_string()) == typed),
        }
    }
}

const FILLED_DOTS: [char; 4] = ['●', '•', '⚫', '⬤'];
const EMPTY_DOTS: [char; 4] = ['○', '◦', '⚪', '◯'];

/// A number as people write one on a sheet: `3`, `3.0`, `●●●○○`. A dash, `none` or nothing is `Some(None)`.
pub fn read_number(typed: &str) -> Option<Option<u32>> {
    let typed = fold(typed);
    if matches!(typed.as_str(), "" | "-" | "--" | "−" | "none") {
        return Some(None);
    }
    // A phone's keyboard follows a dot with a variation selector.
    let marks = || {
        typed
            .chars()
            .filter(|c| !matches!(c, ' ' | '\u{fe0e}' | '\u{fe0f}'))
    };
    if marks().all(|c| FILLED_DOTS.contains(&c) || EMPTY_DOTS.contains(&c)) {
        return u32::try_from(marks().filter(|c| FILLED_DOTS.contains(c)).count())
            .ok()
            .map(Some);
    }
    // "3,00" and a spreadsheet's "3E+00" are 3, but "3.000" may be three thousand.
    let digits = typed.strip_suffix("e+00").unwrap_or(&typed);
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, "0"));
    whole
        .parse()
        .ok()
        .filter(|_| matches!(fraction, "0" | "00"))
        .map(Some)
}
