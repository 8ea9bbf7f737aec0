//! What each reader may look at. A player's screens are made from `Public` and `Dossier` alone.

mod affairs;
mod aftermath;
mod agenda;
mod annals;
mod board;
mod cautions;
mod checkup;
#[cfg(test)]
mod contents;
mod digest;
mod dossier;
mod knowledge;
mod narrator;
mod orders;
mod public;
mod queue;
mod quote;
mod war;

pub use affairs::{
    AlliesView, AttackView, Awaits, GiftView, LeadView, LimitView, Means, ModifierView,
    RequestView, RunningView, SheetLine, SheetView,
};
pub use aftermath::{Aftermath, LooseEnd};
pub use agenda::Agenda;
pub use annals::{Annals, EntryMove, MoveFile, period_before};
pub use board::{BoardActivity, BoardHolder, BoardLevel, BoardPlace, BoardView};
pub use checkup::{Checkup, Stall, stalled};
#[cfg(test)]
pub use contents::DossierContents;
pub use digest::{Hunt, OpenAttack, SeatContest, WarDigest, WarTally};
pub use dossier::Dossier;
pub use knowledge::{Discovery, Knowledge, Learned, Rival};
pub use narrator::{Assignment, Narrowing, Writer};
pub use public::{ActView, Public};
pub use queue::{Card, Pile, Queue, Tray};
pub use quote::{MoveView, Quote};
pub use war::{Awareness, Encounter, StrokeKind};
