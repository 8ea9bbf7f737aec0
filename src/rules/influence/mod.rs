//! The Influence system: no dice; sealed orders resolve together when the month closes.

pub(super) mod close;
mod contacts;
mod contest;
pub mod filing;
mod growth;
mod legality;
mod price;
mod report;
pub(super) mod sheet;
mod view;
