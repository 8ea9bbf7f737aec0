//! G10: telling whoever writes who will read.

use super::text::or;
use crate::rules::model::{Caption, Name, Outsider, System, Writing};
use crate::rules::rulebook::Book;

/// Who will read what is written in a form.
pub enum Readers {
    /// The form says it already.
    AsUsual,
    /// A player's words.
    Staff(Writing),
    /// Someone who is written to in their own name.
    Person(String),
    /// A storyteller's or a narrator's words.
    Character {
        name: Name,
        about: Caption,
        player: Player,
        is_held: bool,
    },
}

impl Readers {
    /// Whom a storyteller is promised that their words go to, where a handover could change that.
    pub fn addressee(&self) -> Option<&str> {
        match self {
            Self::Character {
                player: Player::Named(handle),
                ..
            } => Some(handle),
            Self::Character {
                player: Player::Nobody,
                ..
            } => Some(""),
            _ => None,
        }
    }
}

/// Who plays the character that is written to.
pub enum Player {
    Named(String),
    Unnamed,
    OnPaper,
    Nobody,
}

/// It fits a form's hint, and an option's description with a few words before it.
pub fn of(writing: Writing) -> String {
    let outsiders = [
        (Outsider::Narrator, "a narrator (a player)"),
        (Outsider::Lookout, "an exceptional Watch or Follow"),
    ];
    let reached = outsiders
        .into_iter()
        .filter(|(reader, _)| writing.reaches(*reader));
    let others = or(reached.map(|(_, words)| words));
    match writing {
        _ if others.is_empty() => "Only storytellers read it".into(),
        Writing::Question(_) => format!("Storytellers read it, and so does {others}"),
        Writing::Details { .. } | Writing::Note => format!("Storytellers read it; so may {others}"),
    }
}

/// Each kind of a player's words, with its readers. With no system, those of both.
pub fn all(played: Option<System>, book: Book) -> Vec<String> {
    let mut lines = Vec::new();
    for (system, hidden) in [
        (System::Allies, "a secret action"),
        (
            System::Influence,
            &format!("an endeavor with {}", book.cover_word()),
        ),
    ] {
        if played.is_none_or(|played| played == system) {
            let [open, covert] =
                [false, true].map(|covert| of(Writing::Details { system, covert }));
            lines.push(format!("- **A move's `details` in {system}.** {open}."));
            lines.push(format!("- **The `details` of {hidden}.** {covert}."));
        }
    }
    let to_a_narrator = Writing::Question(Some(Default::default()));
    lines.push(format!("- **A move's `note`.** {}.", of(Writing::Note)));
    lines.push(format!(
        "- **A question, or a reply to a storyteller.** {}.",
        of(Writing::Question(None))
    ));
    lines.push(format!(
        "- **A reply to a narrator.** {}.",
        of(to_a_narrator)
    ));
    lines
}

#[test]
fn the_players_pages_name_the_same_readers() {
    for page in [
        include_str!("../../docs/players.md"),
        include_str!("../../docs/privacy.md"),
    ] {
        for line in all(None, Book::Walker) {
            assert!(page.contains(&line), "a page lacks: {line}");
        }
    }
}
