//! Files in and out: spreadsheets and Grapevine's.
//!
//! [`Upload::open`] turns bytes into tables or Grapevine characters, and [`read`] says what they
//! mean. To add a kind of sheet, describe its columns as a `listing::Heading`, read its rows as
//! `actions` does, and add it to `reading::SheetKind`.

mod actions;
mod budget;
mod cast;
mod cell;
mod delimited;
mod export;
mod findings;
mod formula;
mod grapevine;
mod house_rules;
mod items;
mod listing;
pub mod merge;
mod orders;
mod outcomes;
mod problem;
mod reading;
mod rumours;
mod source;
mod starter;
mod table;
#[cfg(test)]
mod tests;
mod typed;
mod vocabulary;
mod workbook;

pub use budget::{MAX_BYTES, TimeLimit};
pub use cast::{Layout, Roster};
pub use export::{ChangedInPlay, changes_csv, list_csv, roster_csv, template, to_csv};
pub use findings::{Missing, Question, Remarks};
pub use grapevine::{Rewritten, update_grapevine};
pub use items::{Item, items};
pub use orders::{OrderWord, PaperOrder};
pub use outcomes::queue_csv;
pub use problem::Problem;
pub use reading::{Choices, Contents, Destination, Reading, SheetKind, meanings, read};
pub use source::Upload;
pub use starter::{CONTINENTS, starter, zones};
pub use typed::read_number;
pub use vocabulary::{Column, Unknown, Vocabulary};
