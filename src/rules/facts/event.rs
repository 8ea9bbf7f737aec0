//! What a rule notes for the storytellers. It holds everything, and is never worded for a player.

use super::{Article, Breach, Bulletin, Draw, Finding, Headline, Reckoning, Told, Utterance};
use crate::rules::model::{Deed, EntryId, Order, Placement, Roll};

/// Something that happened in a ruling, beyond the records that it changed.
#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    /// An Allies action, with what paid for it and the Blocks that it met.
    Acted {
        deed: Deed,
        draws: Vec<Draw>,
        blocks: Vec<Placement>,
        block: u32,
        roll: Option<Roll>,
        finding: Finding,
    },
    /// An Attack's two rolls, or none where a storyteller ruled on it.
    Clashed {
        deed: Deed,
        attack: Option<Roll>,
        defense: Option<Roll>,
        void: bool,
        won: bool,
    },
    Closed(Box<Reckoning>),
    /// An endeavor resolved ahead of the close, against the highest Block filed so far.
    ResolvedEarly {
        order: Order,
        block: u32,
    },
    Locked,
    /// The Attack that this entry declared fell due before a restore, and waits for a storyteller.
    AttackHeld(EntryId),
    Mended(super::Correction),
    Breach(Breach),
    /// Every player is told of it.
    Announced(Bulletin),
    Undid {
        entry: EntryId,
        of: Headline,
        told: Vec<Told>,
    },
    /// What the entry is known by.
    Titled(Headline),
    Said(Utterance),
    /// A player's note on a move.
    Noted(String),
    Published(Article),
}
