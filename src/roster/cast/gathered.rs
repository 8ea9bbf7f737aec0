//! All that a file has said of one character so far.

use std::collections::BTreeMap;

use crate::rules::limits::DETAILS;
use crate::rules::model::{Field, Sheet, Standing};

#[derive(Default)]
pub struct Gathered {
    pub name: String,
    /// The first row that names them.
    pub row: usize,
    pub player: Option<String>,
    pub standing: Option<Standing>,
    /// A line for each row that has any.
    pub notes: Vec<String>,
    pub values: BTreeMap<Field, Option<u32>>,
}

impl Gathered {
    pub fn into_sheet(self) -> Sheet {
        Sheet {
            name: self.name,
            player: self.player,
            standing: self.standing,
            values: self.values.into_iter().collect(),
            notes: (!self.notes.is_empty()).then(|| self.notes.join("\n")),
        }
    }

    /// Whether another tab gives one of their values differently.
    pub fn contradicts(&self, other: &Self) -> bool {
        other.values.iter().any(|(field, value)| {
            let own = self.values.get(field).copied().flatten();
            own.is_some() && value.is_some() && own != *value
        })
    }

    /// Adds what another tab says of them.
    pub fn absorb(&mut self, other: Self) {
        self.player = self.player.take().or(other.player);
        self.stand(other.standing);
        for note in &other.notes {
            self.note(note);
        }
        for (field, value) in other.values {
            let own = self.values.entry(field).or_default();
            *own = own.or(value);
        }
    }

    /// Says whether there was room for it.
    pub fn note(&mut self, text: &str) -> bool {
        if text.is_empty() || self.notes.iter().any(|known| known == text) {
            return true;
        }
        let used: usize = self.notes.iter().map(|line| line.chars().count() + 1).sum();
        let fits = used + text.chars().count() <= DETAILS;
        self.notes.extend(fits.then(|| text.to_owned()));
        fits
    }

    pub fn stand(&mut self, standing: Option<Standing>) {
        self.standing = self.standing.max(standing);
    }
}
