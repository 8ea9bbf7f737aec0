//! What files have said of each character, so that importing one again does not undo play.

use serde::{Deserialize, Serialize};

use super::{CharacterId, EntryId, Field, Game, Name, Sheet, Standing};

/// Where a file came from. Each is remembered apart, since one may lag behind another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Origin {
    Spreadsheet,
    Grapevine,
    /// Catspaw's own export, sent back.
    Export,
}

/// What the files of one origin last said of a character.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Imported {
    pub character: CharacterId,
    pub origin: Origin,
    /// The last import that said anything new.
    pub entry: EntryId,
    pub said: FileSheet,
}

/// A character as a file has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileSheet {
    pub name: Name,
    pub standing: Standing,
    /// In order, and without those that are blank.
    pub values: Vec<(Field, u32)>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub notes: Option<String>,
}

impl Field {
    /// What a cell amounts to: a blank one has the field's blank value.
    pub fn or_blank(self, value: Option<u32>) -> Option<u32> {
        match self {
            Self::Trait(name) => value.or(name.blank()),
            Self::Held { .. } => value.or(Some(0)),
        }
    }
}

impl FileSheet {
    /// A character of whom nothing is said but their name.
    pub fn blank(name: Name) -> Self {
        Self {
            name,
            standing: Standing::Played,
            values: Vec::new(),
            notes: None,
        }
    }

    pub fn value(&self, field: Field) -> Option<u32> {
        field.or_blank(self.place_of(field).ok().map(|at| self.values[at].1))
    }

    pub fn set(&mut self, field: Field, value: Option<u32>) {
        let value = value.filter(|value| Some(*value) != field.or_blank(None));
        match (self.place_of(field), value) {
            (Ok(at), Some(value)) => self.values[at].1 = value,
            (Ok(at), None) => _ = self.values.remove(at),
            (Err(at), Some(value)) => self.values.insert(at, (field, value)),
            (Err(_), None) => {}
        }
    }

    /// Where a field is among the values, or else where it would go.
    fn place_of(&self, field: Field) -> Result<usize, usize> {
        self.values.binary_search_by_key(&field, |(own, _)| *own)
    }

    /// Adds what a row says. What it does not speak of stays as it was last said.
    pub fn and(mut self, sheet: &Sheet) -> Self {
        self.name = Name::new(&sheet.name);
        self.standing = sheet.standing.unwrap_or(self.standing);
        self.notes = sheet.notes.clone().or(self.notes);
        for &(field, value) in &sheet.values {
            self.set(field, value);
        }
        self
    }
}

/// One character of a file that is being imported.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    /// `None` is a new character.
    pub character: Option<CharacterId>,
    /// The part of their row that is to be written.
    pub sheet: Sheet,
    /// All of it, to be remembered.
    pub said: FileSheet,
}

impl Game {
    /// What the files of each origin last said of a character.
    pub fn imports_of(&self, character: CharacterId) -> impl Iterator<Item = &Imported> {
        let origins = [Origin::Spreadsheet, Origin::Grapevine, Origin::Export];
        origins
            .into_iter()
            .filter_map(move |origin| self.imports.get(&(character, origin)))
    }
}
