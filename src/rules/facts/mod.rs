//! What a ruling says, before any words: events for storytellers, and notices and refusals for players.

mod allies;
mod account;
mod amendment;
mod breach;
mod event;
mod headline;
mod history;
mod influence;
mod journal;
mod notice;
mod reckoning;
mod refusal;

pub use allies::*;
pub use account::*;
pub use amendment::*;
pub use breach::*;
pub use event::*;
pub use headline::*;
pub use history::*;
pub use influence::*;
pub use journal::*;
pub use notice::*;
pub use reckoning::*;
pub use refusal::*;
