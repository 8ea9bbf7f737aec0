//! The Influence system: no dice; sealed orders resolve together when the month closes.

mod again;
mod caution;
mod cities;
pub(super) mod close;
mod contacts;
mod contest;
pub mod filing;
mod growth;
pub(super) mod late;
mod leftovers;
mod legality;
mod lookouts;
mod price;
mod report;
pub(super) mod share;
pub(super) mod sheet;
mod view;

pub(super) use legality::void_orders;
pub mod standing;
