//! Names, and finding one as a person types it.

use std::borrow::Cow;
use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A name as it was given, beside the form in which it is compared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub struct Name {
    folded: Arc<str>,
    shown: Arc<str>,
}

impl Name {
    /// The name on one line, with no stray spaces.
    pub fn new(typed: &str) -> Self {
        let shown = one_line(typed).nfc().collect::<String>();
        Self {
            folded: fold(&shown).into(),
            shown: shown.into(),
        }
    }

    /// As it is shown.
    pub fn as_str(&self) -> &str {
        &self.shown
    }

    /// As it is compared.
    pub fn folded(&self) -> &str {
        &self.folded
    }

    /// Whether a reader could take one name for the other.
    pub fn looks_like(&self, other: &Name) -> bool {
        shapes(&self.shown) == shapes(&other.shown) || shapes(&self.folded) == shapes(&other.folded)
    }

    /// Whether two spellings are one name.
    pub fn is_same(&self, other: &Name) -> bool {
        self.folded == other.folded
    }
}

impl From<String> for Name {
    fn from(typed: String) -> Self {
        Self::new(&typed)
    }
}

impl From<Name> for String {
    fn from(name: Name) -> Self {
        name.as_str().to_owned()
    }
}

fn one_line(typed: &str) -> String {
    typed
        .split(|c: char| c.is_whitespace() || c.is_control())
        .filter(|word| !word.is_empty())
        .join(" ")
}

/// Two spellings are one name if they fold alike: letter case, stray spaces, curly quotes and "&"
/// do not count.
pub fn fold(typed: &str) -> String {
    let mut folded = String::with_capacity(typed.len());
    for c in typed.nfkc().flat_map(char::to_lowercase) {
        match c {
            '‘' | '’' | 'ʼ' => folded.push('\''),
            '“' | '”' | '„' => folded.push('"'),
            '‐' | '–' | '—' => folded.push('-'),
            '&' => folded.push_str(" and "),
            // These are invisible, and come along when a name is pasted.
            _ if is_invisible(c) => {}
            _ => folded.push(c),
        }
    }
    one_line(&folded)
}

/// Unicode's default-ignorable characters, and the blank of Braille.
fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{34f}' | '\u{61c}' | '\u{115f}' | '\u{1160}' | '\u{17b4}' | '\u{17b5}'
            | '\u{180b}'..='\u{180f}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}' | '\u{2800}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}'
            | '\u{fff0}'..='\u{fffb}' | '\u{1bca0}'..='\u{1bca3}' | '\u{1d173}'..='\u{1d17a}'
            | '\u{e0000}'..='\u{e0fff}'
    )
}

/// Folded text as it is typed on a keyboard with no accents. It finds a name, but does not make
/// Zoë and Zoe one person.
pub fn unaccented(folded: &str) -> Cow<'_, str> {
    if folded.is_ascii() {
        return folded.into();
    }
    let mut bare = String::with_capacity(folded.len());
    for c in folded.nfd() {
        match c {
            '\u{300}'..='\u{36f}' => {}
            'æ' => bare.push_str("ae"),
            'œ' => bare.push_str("oe"),
            'ß' => bare.push_str("ss"),
            'þ' => bare.push_str("th"),
            'ð' | 'đ' => bare.push('d'),
            'ı' => bare.push('i'),
            'ł' => bare.push('l'),
            'ø' => bare.push('o'),
            _ => bare.push(c),
        }
    }
    bare.into()
}

/// The shapes of a name's letters, whatever their alphabet. Capitals are compared first, as a
/// Cyrillic К passes for a K only while it is one.
fn shapes(name: &str) -> String {
    let capitals: String = unicode_security::skeleton(name).collect();
    let folded = fold(&capitals);
    unicode_security::skeleton(&unaccented(&folded))
        .filter(|c| c.is_alphanumeric())
        .collect()
}

/// How alike, from 0 to 1, a name must be to be offered.
const NEAR_ENOUGH: f64 = 0.6;
/// The least likeness of a name that contains what was typed.
const CONTAINS: f64 = 0.7;

fn likeness(folded: &str, name: &Name) -> f64 {
    let typed = unaccented(folded);
    let name = unaccented(name.folded());
    let spelling = strsim::normalized_damerau_levenshtein(&typed, &name);
    if typed.chars().count() > 2 && name.contains(&*typed) {
        return spelling.max(CONTAINS);
    }
    spelling
}

/// The name that a near miss most likely meant, the first alphabetically among equals. It is only
/// ever offered, never acted on.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Option<Name> {
    let folded = fold(typed);
    let (_, best) = names
        .into_iter()
        .map(|name| (likeness(&folded, name), name))
        .filter(|(score, _)| *score >= NEAR_ENOUGH)
        .max_by(|(score, name), (other_score, other)| {
            score.total_cmp(other_score).then_with(|| other.cmp(name))
        })?;
    Some(best.clone())
}

/// The only name that can have been meant: the one that it begins, or else the one that it misspells.
pub fn sure_guess<'a>(typed: &str, names: &'a [Name]) -> Option<&'a Name> {
    const SHORTEST: usize = 3;
    const LETTERS_TO_A_SLIP: usize = 5;
    let typed = fold(typed);
    let length = typed.chars().count();
    if length < SHORTEST {
        return None;
    }
    let begun = names
        .iter()
        .filter(|name| name.folded().starts_with(&typed))
        .collect_vec();
    if !begun.is_empty() {
        return begun.into_iter().exactly_one().ok();
    }
    let is_misspelt = |name: &&Name| {
        strsim::damerau_levenshtein(&typed, name.folded()) <= length / LETTERS_TO_A_SLIP
    };
    names.iter().filter(is_misspelt).exactly_one().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn spellings_of_one_name_fold_alike() {
        for (a, b) in [
            ("Shea O'Neil", "  shea   o’neil "),
            ("Zo\u{eb}", "Zoe\u{308}"),
            ("Law & Enforcement", "LAW AND ENFORCEMENT"),
            ("Law & Enforcement", "law&enforcement"),
            ("Kyle", "Ky\u{200b}le"),
            ("Kyle", "Kyle\u{fe0f}"),
            ("Kyle", "\u{3164}Ky\u{34f}le\u{e0020}\u{2800}"),
        ] {
            assert_eq!(fold(a), fold(b));
        }
        assert_ne!(fold("Zoë"), fold("Zoe"));
    }

    #[test]
    fn a_name_looks_like_one_with_letters_of_the_same_shape() {
        let alike = |one, other| Name::new(one).looks_like(&Name::new(other));
        for double in ["Кyle", "KyIe", "Ky1e", "Kylé", "kуle", "Kyle."] {
            assert!(alike("Kyle", double), "{double}");
        }
        assert!(!alike("Kyle", "Kylee"));
    }

    #[test]
    fn a_guess_is_sure_only_where_nothing_else_could_be_meant() {
        let names = ["Manipulation", "Medicine", "Media", "Politics", "Socialize"].map(Name::new);
        let guess = |typed| sure_guess(typed, &names).map(Name::as_str);
        assert_eq!(guess("manip"), Some("Manipulation"));
        assert_eq!(guess("Socialise"), Some("Socialize"));
        for unsure in ["med", "ma", "police", "Meda"] {
            assert_eq!(guess(unsure), None, "{unsure}");
        }
    }

    #[test]
    fn a_near_miss_finds_its_name_and_a_far_one_finds_none() {
        let names = ["Kenneth", "Kyle", "Kill major news reports"].map(Name::new);
        assert_eq!(nearest("Kyel", &names), Some(Name::new("Kyle")));
        assert_eq!(
            nearest("major news", &names),
            Some(Name::new("Kill major news reports"))
        );
        assert_eq!(nearest("Watts", &names), None);
    }
}
