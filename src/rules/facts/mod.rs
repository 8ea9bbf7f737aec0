//! What a ruling says, before any words: events for storytellers, and notices and refusals for players.

mod account;
mod allies;
mod amendment;
mod breach;
mod bulletin;
mod caution;
mod doubt;
mod event;
mod headline;
mod history;
mod influence;
mod journal;
mod mending;
mod notice;
mod reckoning;
mod refusal;
mod story;
mod team;

pub use account::*;
pub use allies::*;
pub use amendment::*;
pub use breach::*;
pub use bulletin::*;
pub use caution::*;
pub use doubt::*;
pub use event::*;
pub use headline::*;
pub use history::*;
pub use influence::*;
pub use journal::*;
pub use mending::*;
pub use notice::*;
pub use reckoning::*;
pub use refusal::*;
pub use story::*;
pub use team::*;
