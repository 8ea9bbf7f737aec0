//! What a chronicle remembers: its records, and the `Game` that holds the live ones.

mod act;
mod allies;
mod calendar;
mod field;
mod game;
mod ids;
mod influence;
mod name;
mod records;
mod request;
mod roll;
mod sheet;
mod values;

pub use act::*;
pub use allies::*;
pub use calendar::*;
pub use field::*;
pub use game::*;
pub use ids::*;
pub use influence::*;
pub use name::*;
pub use records::*;
pub use request::*;
pub use roll::*;
pub use sheet::*;
