//! The Influence system: no dice; sealed orders resolve together when the month closes.

pub mod close;
mod contest;
pub mod filing;
mod growth;
pub mod report;
pub(super) mod sheet;
#[cfg(test)]
mod tests;
pub mod view;
