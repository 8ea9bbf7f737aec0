//! Names, and finding one as a person types it.

use std::sync::Arc;

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

/// A name as it was given, beside the form in which it is compared.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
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
            '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{2069}'
            | '\u{feff}' => {}
            _ => folded.push(c),
        }
    }
    one_line(&folded)
}

/// How alike, from 0 to 1, a name must be to be offered.
const NEAR_ENOUGH: f64 = 0.6;
/// The least likeness of a name that contains what was typed.
const CONTAINS: f64 = 0.7;

fn likeness(folded: &str, name: &Name) -> f64 {
    let spelling = strsim::normalized_damerau_levenshtein(folded, name.folded());
    if folded.chars().count() > 2 && name.folded().contains(folded) {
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
        ] {
            assert_eq!(fold(a), fold(b));
        }
        assert_ne!(fold("Zoë"), fold("Zoe"));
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
