//! A9: the actions of a Type, as Block, Watch, Read Block and Combine name them.

use serde::{Deserialize, Serialize};

use super::{ActionId, Game, MoveKind, Name, fold};
use crate::rules::rulebook::AlliesNumbers;

/// An action that is not aimed at another action by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Basic {
    List(ActionId),
    Growth,
    Attack,
    Defend,
    Block,
    Combine,
    CheckHold,
    CheckType,
    Follow,
}

/// The investigations that are aimed at another action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Probe {
    Trace,
    Watch,
    ReadBlock,
}

/// Any action of a Type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Basic(Basic),
    Probe(Probe, Basic),
    /// A probe of a probe: legal, but with no name to be Blocked, Watched or given for by.
    Nameless(Probe),
}

impl Basic {
    /// Those that every Type has, whatever its list.
    pub const FIXED: [Self; 8] = [
        Self::Growth,
        Self::Attack,
        Self::Defend,
        Self::Block,
        Self::Combine,
        Self::CheckHold,
        Self::CheckType,
        Self::Follow,
    ];

    pub fn kind(self) -> MoveKind {
        match self {
            Self::List(_) => MoveKind::Action,
            Self::Growth => MoveKind::Growth,
            Self::Attack => MoveKind::Attack,
            Self::Defend => MoveKind::Defend,
            Self::Block => MoveKind::Block,
            Self::Combine => MoveKind::Combine,
            Self::CheckHold => MoveKind::CheckHold,
            Self::CheckType => MoveKind::CheckType,
            Self::Follow => MoveKind::Follow,
        }
    }
}

impl Probe {
    /// All three.
    pub const ALL: [Self; 3] = [Self::Trace, Self::Watch, Self::ReadBlock];

    /// This probe, aimed at an action.
    pub fn of(self, aimed_at: Act) -> Act {
        match aimed_at {
            Act::Basic(basic) => Act::Probe(self, basic),
            _ => Act::Nameless(self),
        }
    }

    /// What the audit files it under.
    pub fn kind(self) -> MoveKind {
        match self {
            Self::Trace => MoveKind::Trace,
            Self::Watch => MoveKind::Watch,
            Self::ReadBlock => MoveKind::ReadBlock,
        }
    }

    /// Parts `trace: growth`, or `trace growth`, into the probe and what follows it.
    pub fn split(folded: &str) -> Option<(Self, &str)> {
        for probe in Self::ALL {
            if let Some(rest) = folded.strip_prefix(&fold(&probe.kind().to_string()))
                && (rest.is_empty() || rest.starts_with([':', ' ']))
            {
                return Some((probe, rest.trim_matches([':', ' '])));
            }
        }
        None
    }
}

impl Act {
    /// What the audit files it under.
    pub fn kind(self) -> MoveKind {
        match self {
            Self::Basic(basic) => basic.kind(),
            Self::Probe(probe, _) | Self::Nameless(probe) => probe.kind(),
        }
    }

    /// The list action that it is, or probes.
    pub fn list_action(self) -> Option<ActionId> {
        match self {
            Self::Basic(Basic::List(id)) | Self::Probe(_, Basic::List(id)) => Some(id),
            _ => None,
        }
    }

    /// A6, A16, A18, A24: Combine, Growth, Defend and Block are not rolled.
    pub fn is_rolled(self) -> bool {
        !matches!(
            self,
            Self::Basic(Basic::Growth | Basic::Defend | Basic::Block | Basic::Combine)
        )
    }

    /// A24: Attack, Defend, Block and Combine cannot be Blocked.
    pub fn can_be_blocked(self) -> bool {
        !matches!(
            self,
            Self::Basic(Basic::Attack | Basic::Defend | Basic::Block | Basic::Combine)
        )
    }

    /// Whether a list action by this name could be taken for one of the system's own.
    pub fn is_reserved(name: &Name) -> bool {
        let folded = name.folded();
        let names_a_probe =
            Probe::split(folded).is_some_and(|(_, rest)| rest.is_empty() || folded.contains(':'));
        let names_a_move = Basic::FIXED
            .iter()
            .any(|basic| fold(&basic.kind().to_string()) == folded);
        names_a_probe || names_a_move
    }
}

impl Game {
    /// A8: an action's level is its cost. A list action has its listed level, Check Type has its
    /// own, and every other action is the cheapest there is.
    pub fn act_level(&self, act: Act) -> u32 {
        match act {
            Act::Basic(Basic::List(id)) => self.action(id).level,
            Act::Basic(Basic::CheckType) => AlliesNumbers::CHECK_TYPE_COST,
            _ => AlliesNumbers::BASIC_COST,
        }
    }
}
