//! Files in and out: spreadsheets and Grapevine's.
//!
//! [`Upload::open`] turns bytes into tables or Grapevine characters, and [`FileReader::read`] says
//! what they mean. Whatever could be read two ways goes to [`Findings::ask`], and whatever is not
//! read to [`Findings::leave_out`]. To add a kind of sheet, describe its columns in `kind`, and read
//! each `SheetRow` as `rumours` does.

mod actions;
mod alphabet;
mod budget;
mod cast;
mod cell;
mod delimited;
mod edits;
mod export;
mod findings;
mod formula;
mod grapevine;
mod heading;
mod house_rules;
mod items;
mod kind;
mod listing;
pub mod merge;
mod orders;
mod outcomes;
mod private;
mod problem;
mod reader;
mod reading;
mod record;
mod repeats;
mod rumours;
mod source;
mod stamp;
mod starter;
mod table;
#[cfg(test)]
mod tests;
mod titles;
mod typed;
mod vocabulary;
mod workbook;

pub use budget::{MAX_BYTES, TimeLimit, at_most};
pub use cast::{Layout, Roster};
pub use edits::Edits;
pub use export::{
    ChangedInPlay, changes_csv, list_csv, queue_csv, refused_csv, roster_csv, template, to_csv,
};
pub use findings::{Ambiguity, ColumnUse, Findings, Listed, Missing, Question, Resolution};
pub use grapevine::{Rewritten, update_grapevine};
pub use heading::{Heading, LEFT_OUT};
pub use items::{Item, items};
pub use kind::SheetKind;
pub use orders::{OrderWord, order_word};
pub use problem::Problem;
pub use reader::{Choices, FileReader};
pub use reading::Contents;
pub use record::SheetRow;
pub use repeats::{Cycle, RowBatch, SeenRows, Wanted};
pub use rumours::rumour;
pub use source::Upload;
pub use stamp::month_named;
pub use starter::{CONTINENTS, starter, zones};
pub use typed::read_number;
pub use vocabulary::{Column, Unknown, Vocabulary, renamings};
