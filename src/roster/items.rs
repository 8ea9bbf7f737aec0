//! Several values in one box or cell: `Health x4, Police x2`.

use super::cell::{is_blank, is_number};
use super::typed::is_dot;

const SEPARATORS: [char; 6] = [',', ';', '\n', '/', '|', '+'];
const PADDING: [char; 10] = [' ', '\t', '\r', ':', '=', '-', '–', '—', '.', '*'];
const CONJUNCTIONS: [&str; 2] = ["and", "&"];

/// One value of a list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Item {
    /// What it is a value of: `Health`, `Domain (Media)`.
    pub label: String,
    /// As it was typed: `4`, `x4`, `●●●●`.
    pub amount: Option<String>,
    /// What stands in brackets after the amount.
    pub note: Option<String>,
}

/// Parts a list into its values. On a phone the commas get left out, so an amount ends a value too.
pub fn items(typed: &str) -> Vec<Item> {
    let mut items = Vec::new();
    for part in split_outside_brackets(typed, |c| SEPARATORS.contains(&c)) {
        if is_blank(part.trim()) {
            continue;
        }
        let tokens = tokens(part);
        match tokens.first() {
            Some(Token::Amount(_)) => items.extend(amounts_first(tokens)),
            _ => items.extend(labels_first(tokens)),
        }
    }
    items
}

enum Token {
    Word(String),
    Amount(String),
}

/// `Health 4 (the morgue) Police 2`
fn labels_first(tokens: Vec<Token>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for token in tokens {
        let open = items.last_mut().filter(|item| item.amount.is_none());
        match (token, open) {
            (Token::Word(word), Some(item)) => item.add_word(&word),
            (Token::Amount(amount), Some(item)) => item.amount = Some(amount),
            (Token::Amount(amount), None) => items.push(Item::of_amount(amount)),
            (Token::Word(word), None) => match (inside_brackets(&word), items.last_mut()) {
                (Some(note), Some(item)) => item.note = Some(note.to_owned()),
                _ if CONJUNCTIONS.contains(&word.as_str()) => {}
                _ => items.push(Item {
                    label: word,
                    ..Item::default()
                }),
            },
        }
    }
    items
}

/// `4 Health 2 Police`
fn amounts_first(tokens: Vec<Token>) -> Vec<Item> {
    let mut items: Vec<Item> = Vec::new();
    for token in tokens {
        match (token, items.last_mut()) {
            (Token::Amount(amount), _) => items.push(Item::of_amount(amount)),
            (Token::Word(word), Some(item)) => item.add_word(&word),
            (Token::Word(_), None) => {}
        }
    }
    items
}

impl Item {
    fn of_amount(amount: String) -> Self {
        Self {
            amount: Some(amount),
            ..Self::default()
        }
    }

    fn add_word(&mut self, word: &str) {
        if !self.label.is_empty() {
            self.label.push(' ');
        }
        self.label.push_str(word);
    }

    /// The label and the amount, for a message that quotes them.
    pub fn typed(&self) -> String {
        let amount = self.amount.as_deref().unwrap_or_default();
        format!("{} {amount}", self.label).trim().to_owned()
    }
}

fn tokens(part: &str) -> Vec<Token> {
    let mut tokens = Vec::new();
    for piece in split_outside_brackets(part, |c| c.is_whitespace() || c == ':' || c == '=') {
        // A minus sign stays, so that the number is refused and not read as positive.
        let is_negative = piece.starts_with('-') && is_number(&piece[1..]);
        if is_negative {
            tokens.push(Token::Amount(piece.to_owned()));
            continue;
        }
        let (word, amount) = split_amount(piece.trim_matches(PADDING));
        // The "x" of "Health x 4" belongs to neither.
        if !matches!(word, "" | "x" | "X" | "×") {
            tokens.push(Token::Word(word.to_owned()));
        }
        match tokens.last_mut() {
            _ if amount.is_empty() => {}
            Some(Token::Amount(dots)) if dots.starts_with(is_dot) && amount.starts_with(is_dot) => {
                dots.push_str(amount);
            }
            // A dot before anything else is a bullet.
            None if amount == "•" => {}
            _ => tokens.push(Token::Amount(amount.to_owned())),
        }
    }
    tokens
}

/// Parts `Health4`, `Health(4)` or `Health●●` into a word and an amount. Either may be empty.
fn split_amount(piece: &str) -> (&str, &str) {
    if is_number(piece) {
        return ("", piece);
    }
    if let Some(open) = piece.rfind(['(', '['])
        && let Some(inside) = inside_brackets(&piece[open..])
        && is_number(inside)
    {
        return (&piece[..open], inside);
    }
    let word = piece.trim_end_matches(|c: char| {
        c.is_ascii_digit() || is_dot(c) || matches!(c, '.' | '×' | '\u{fe0e}' | '\u{fe0f}')
    });
    (word.trim_end_matches(PADDING), &piece[word.len()..])
}

fn inside_brackets(word: &str) -> Option<&str> {
    word.strip_prefix(['(', '['])?.strip_suffix([')', ']'])
}

fn split_outside_brackets(text: &str, is_separator: impl Fn(char) -> bool) -> Vec<&str> {
    let mut depth = 0usize;
    let parts = text.split(|c| {
        match c {
            '(' | '[' => depth += 1,
            ')' | ']' => depth = depth.saturating_sub(1),
            '\n' => depth = 0,
            _ => {}
        }
        depth == 0 && is_separator(c)
    });
    parts.collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::roster::read_number;

    fn read(typed: &str) -> Vec<(String, Option<u32>)> {
        let amount = |item: &Item| read_number(item.amount.as_deref()?)?;
        let items = items(typed);
        let pairs = items.iter().map(|item| (item.label.clone(), amount(item)));
        pairs.collect()
    }

    #[test]
    fn the_ways_to_write_a_list_read_alike() {
        let expected = [("High Society".into(), Some(4)), ("Police".into(), Some(2))];
        for typed in [
            "High Society x4, Police x2",
            "High Society x 4; Police ×2.",
            "High Society 4 Police 2",
            "High Society 4 and Police 2",
            "High Society: 4\nPolice=2",
            "High Society (4) / Police(2)",
            "- High Society - 4\n- Police-2",
            "• High Society 4\n• Police 2",
            "High Society ●●●●○, Police● ●",
            "4x High Society, 2 Police",
            "High Society4,Police2,",
            "High Society x4 (the opera, mostly), Police x2",
        ] {
            assert_eq!(read(typed), expected, "{typed:?}");
        }
    }

    #[test]
    fn brackets_before_the_amount_belong_to_the_label() {
        assert_eq!(
            read("Influence (Health, Chicago) 1, Law & Enforcement"),
            [
                ("Influence (Health, Chicago)".into(), Some(1)),
                ("Law & Enforcement".into(), None)
            ]
        );
        assert_eq!(
            items("Health x1 (Chicago)")[0].note.as_deref(),
            Some("Chicago")
        );
    }

    #[test]
    fn an_amount_that_is_no_level_is_kept_for_its_refusal() {
        for amount in ["2.5", "-1"] {
            let items = items(&format!("Health {amount}"));
            assert_eq!(items[0].amount.as_deref(), Some(amount));
        }
        assert_eq!(items("none, -"), []);
    }
}
