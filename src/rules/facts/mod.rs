//! What a ruling says, before any words: events for storytellers, and notices and refusals for players.

mod allies;
mod event;
mod journal;
mod notice;
mod refusal;

pub use allies::*;
pub use event::*;
pub use journal::*;
pub use notice::*;
pub use refusal::*;
