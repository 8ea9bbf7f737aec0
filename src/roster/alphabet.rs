//! Text that is not Unicode does not say which alphabet it is in, and detectors take a small roster
//! of dots for Cyrillic. So its bytes are kept as they came, and the storyteller chooses.

use encoding_rs::{Encoding, WINDOWS_1252, X_USER_DEFINED};
use itertools::Itertools;

use super::problem::excerpt;

/// Gives each byte beyond ASCII a character of its own, and can give the byte back.
pub static UNDECIDED: &Encoding = &encoding_rs::X_USER_DEFINED_INIT;

/// The first is what Excel and Grapevine write in the West.
const ALPHABETS: [(&str, &str); 15] = [
    ("Western European", "windows-1252"),
    ("Central European", "windows-1250"),
    ("Cyrillic", "windows-1251"),
    ("Greek", "windows-1253"),
    ("Turkish", "windows-1254"),
    ("Hebrew", "windows-1255"),
    ("Arabic", "windows-1256"),
    ("Baltic", "windows-1257"),
    ("Vietnamese", "windows-1258"),
    ("Thai", "windows-874"),
    ("Japanese", "shift_jis"),
    ("Chinese, simplified", "gbk"),
    ("Chinese, traditional", "big5"),
    ("Korean", "euc-kr"),
    ("Mac, Western", "macintosh"),
];
const WORDS_SHOWN: usize = 3;

/// Undecided text in the alphabet of this number.
pub fn decoded(text: &str, alphabet: usize) -> String {
    let label = ALPHABETS.get(alphabet).map_or("", |(_, label)| label);
    let encoding = Encoding::for_label(label.as_bytes()).unwrap_or(WINDOWS_1252);
    let (bytes, ..) = X_USER_DEFINED.encode(text);
    let (text, _) = encoding.decode_without_bom_handling(&bytes);
    text.trim().to_owned()
}

/// A few of the doubtful words in each alphabet. Dots, dashes and quotation marks raise no doubt.
pub fn readings<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<(&'static str, String)> {
    let is_letter = |c: char| !c.is_ascii() && !"•–—‘’“”…×\u{a0}".contains(c);
    let words = texts.flat_map(str::split_ascii_whitespace);
    let doubtful = words.filter(|word| !word.is_ascii() && decoded(word, 0).contains(is_letter));
    let sample = excerpt(&doubtful.unique().take(WORDS_SHOWN).join(", "));
    if sample.is_empty() {
        return Vec::new();
    }
    let read = |(at, (name, _)): (usize, (&'static str, _))| {
        (name, decoded(sample.trim_end_matches('…'), at))
    };
    ALPHABETS.into_iter().enumerate().map(read).collect()
}
