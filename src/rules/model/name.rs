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
    pub fn new(typed: &str) -> Self {
        let shown = one_line(typed).nfc().collect::<String>();
        Self {
            folded: fold(&shown).into(),
            shown: shown.into(),
        }
    }

    pub fn as_str(&self) -> &str {
        &self.shown
    }

    pub fn folded(&self) -> &str {
        &self.folded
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

/// Two spellings are one name if they fold alike: letter case, stray spaces, curly quotes and "&" do not count.
pub fn fold(typed: &str) -> String {
    let mut folded = String::with_capacity(typed.len());
    for c in typed.nfkc().flat_map(char::to_lowercase) {
        match c {
            '‘' | '’' | 'ʼ' => folded.push('\''),
            '“' | '”' | '„' => folded.push('"'),
            '‐' | '–' | '—' => folded.push('-'),
            '&' => folded.push_str(" and "),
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

/// The name that a near miss most likely meant. It is only ever offered, never acted on.
pub fn nearest<'a>(typed: &str, names: impl IntoIterator<Item = &'a Name>) -> Option<Name> {
    let typed = fold(typed);
    let likeness = |name: &Name| {
        let part = typed.chars().count() > 2 && name.folded().contains(&typed);
        strsim::normalized_damerau_levenshtein(&typed, name.folded()).max(if part {
            0.7
        } else {
            0.0
        })
    };
    let scored = names
        .into_iter()
        .map(|name| (likeness(name), name))
        .filter(|(score, _)| *score >= 0.6);
    scored
        .max_by(|a, b| a.0.total_cmp(&b.0).then_with(|| b.1.cmp(a.1)))
        .map(|(_, name)| name.clone())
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
