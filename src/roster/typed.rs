//! A number or a standing, as people write one.

use crate::rules::model::{Standing, fold};

impl Standing {
    /// Its own word, or an everyday one such as `PC` or `Dead`.
    pub fn read(typed: &str) -> Option<Self> {
        match fold(typed).trim_end_matches('.') {
            "played" | "pc" | "active" | "alive" | "player" | "player character" => {
                Some(Self::Played)
            }
            "on paper" | "paper" | "offline" => Some(Self::OnPaper),
            "npc" | "non-player character" | "spc" => Some(Self::Npc),
            "hidden" | "secret" | "hidden npc" | "secret npc" => Some(Self::Hidden),
            "retired" | "dead" | "deceased" | "destroyed" | "final death" | "ashed"
            | "inactive" | "shelved" | "archived" => Some(Self::Retired),
            _ => None,
        }
    }
}

const FILLED_DOTS: [char; 4] = ['●', '•', '⚫', '⬤'];
const EMPTY_DOTS: [char; 4] = ['○', '◦', '⚪', '◯'];
const BEFORE_DIGITS: [&str; 4] = ["x", "×", "level", "lvl"];
/// The last is a spreadsheet's scientific form, `3E+00`.
const AFTER_DIGITS: [&str; 5] = ["x", "×", "dots", "dot", "e+00"];

/// Whether it is a dot of a rating, filled or empty.
pub fn is_dot(c: char) -> bool {
    FILLED_DOTS.contains(&c) || EMPTY_DOTS.contains(&c)
}

/// A number as people write one on a sheet: `3`, `3.0`, `x3`, `Level 3`, `●●●○○`. A dash, `none`
/// or nothing is `Some(None)`.
pub fn read_number(typed: &str) -> Option<Option<u32>> {
    let typed = fold(typed);
    if matches!(typed.as_str(), "" | "-" | "--" | "−" | "none" | "n/a") {
        return Some(None);
    }
    count_dots(&typed).or_else(|| read_digits(&typed)).map(Some)
}

fn count_dots(typed: &str) -> Option<u32> {
    let mut filled = 0;
    for mark in typed.chars() {
        // A phone's keyboard follows a dot with a variation selector.
        let is_spacing = matches!(mark, ' ' | '\u{fe0e}' | '\u{fe0f}');
        if FILLED_DOTS.contains(&mark) {
            filled += 1;
        } else if !is_spacing && !EMPTY_DOTS.contains(&mark) {
            return None;
        }
    }
    Some(filled)
}

fn read_digits(typed: &str) -> Option<u32> {
    let mut digits = typed;
    if let Some(rest) = BEFORE_DIGITS
        .iter()
        .find_map(|word| typed.strip_prefix(word))
    {
        digits = rest;
    } else if let Some(rest) = AFTER_DIGITS
        .iter()
        .find_map(|word| typed.strip_suffix(word))
    {
        digits = rest;
    }
    // "3,00" is 3, but "3.000" may be three thousand.
    let digits = digits.trim();
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, "0"));
    if !matches!(fraction, "0" | "00") {
        return None;
    }
    whole.parse().ok()
}
