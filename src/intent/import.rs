//! The steps between sending a file and importing it.

use serde::{Deserialize, Serialize};

use super::Intent;
use crate::roster::{Choices, Missing, SheetKind};

/// A file that has been sent, and all that the storyteller has said of it so far.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Importing {
    /// Which of the kept files it is.
    pub upload: i64,
    pub choices: Choices,
    /// Whether an action list takes the place of the whole list.
    pub replaces: bool,
    /// Whether the good rows are wanted without those that were refused.
    pub without_refused: bool,
}

/// What a button of an import asks for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ImportStep {
    Preview,
    /// The menu of what one column can be.
    Column(SheetKind, String),
    /// The menu that answers the file's questions one place at a time.
    OneByOne,
    /// Adds these to the chronicle, and previews again.
    Add(Missing),
    /// `shown` is a digest of the preview, which must still be true.
    Confirm {
        shown: u64,
    },
    Cancel,
}

impl Importing {
    pub fn step(&self, step: ImportStep) -> Intent {
        Intent::Import(Box::new(self.clone()), step)
    }

    /// The preview, with one more thing said.
    pub fn preview_with(&self, change: impl FnOnce(&mut Self)) -> Intent {
        let mut changed = self.clone();
        change(&mut changed);
        changed.step(ImportStep::Preview)
    }
}
