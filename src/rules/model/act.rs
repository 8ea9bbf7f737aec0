//! A9: the actions of a Type, by the names that Block, Watch, Read Block and Combine know them by.

use serde::{Deserialize, Serialize};

use super::{ActionId, Game, Name, SphereId, fold, nearest};
use crate::rules::facts::{Kind, Noun, Refusal, Refused};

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Act {
    Basic(Basic),
    Probe(Probe, Basic),
    /// A probe of a probe: legal, but with no name by which it could be Blocked, Watched or given for.
    Nameless(Probe),
}

impl Basic {
    const FIXED: [Self; 8] = [
        Self::Growth,
        Self::Attack,
        Self::Defend,
        Self::Block,
        Self::Combine,
        Self::CheckHold,
        Self::CheckType,
        Self::Follow,
    ];

    fn kind(self) -> Kind {
        match self {
            Self::List(_) => Kind::Action,
            Self::Growth => Kind::Growth,
            Self::Attack => Kind::Attack,
            Self::Defend => Kind::Defend,
            Self::Block => Kind::Block,
            Self::Combine => Kind::Combine,
            Self::CheckHold => Kind::CheckHold,
            Self::CheckType => Kind::CheckType,
            Self::Follow => Kind::Follow,
        }
    }
}

impl Probe {
    const ALL: [Self; 3] = [Self::Trace, Self::Watch, Self::ReadBlock];

    pub fn of(self, aimed_at: Act) -> Act {
        match aimed_at {
            Act::Basic(basic) => Act::Probe(self, basic),
            _ => Act::Nameless(self),
        }
    }

    fn kind(self) -> Kind {
        match self {
            Self::Trace => Kind::Trace,
            Self::Watch => Kind::Watch,
            Self::ReadBlock => Kind::ReadBlock,
        }
    }

    /// Parts `Trace: Growth`, or `trace growth`, into the probe and what follows it.
    fn split(folded: &str) -> Option<(Self, &str)> {
        Self::ALL.into_iter().find_map(|probe| {
            let rest = folded.strip_prefix(&fold(&probe.kind().to_string()))?;
            (rest.is_empty() || rest.starts_with([':', ' ']))
                .then(|| (probe, rest.trim_matches([':', ' '])))
        })
    }
}

impl Act {
    pub fn kind(self) -> Kind {
        match self {
            Self::Basic(basic) => basic.kind(),
            Self::Probe(probe, _) | Self::Nameless(probe) => probe.kind(),
        }
    }

    pub fn list_action(self) -> Option<ActionId> {
        match self {
            Self::Basic(Basic::List(id)) | Self::Probe(_, Basic::List(id)) => Some(id),
            _ => None,
        }
    }

    pub fn is_rolled(self) -> bool {
        !matches!(
            self,
            Self::Basic(Basic::Growth | Basic::Defend | Basic::Block | Basic::Combine)
        )
    }

    /// A24.
    pub fn can_be_blocked(self) -> bool {
        !matches!(
            self,
            Self::Basic(Basic::Attack | Basic::Defend | Basic::Block | Basic::Combine)
        )
    }

    /// Whether a list action by this name could be taken for one of the system's own.
    pub fn is_reserved(name: &Name) -> bool {
        let probe = Probe::split(name.folded())
            .is_some_and(|(_, rest)| rest.is_empty() || name.folded().contains(':'));
        probe
            || Basic::FIXED
                .iter()
                .any(|basic| fold(&basic.kind().to_string()) == name.folded())
    }
}

impl Game {
    /// A8: its level, which is also its cost.
    pub fn act_level(&self, act: Act) -> u32 {
        match act {
            Act::Basic(Basic::List(id)) => self.action(id).level,
            Act::Basic(Basic::CheckType) => 2,
            _ => 1,
        }
    }

    pub fn act_name(&self, act: Act) -> Name {
        match act {
            Act::Basic(Basic::List(id)) => self.action(id).name.clone(),
            Act::Probe(_, basic) => Name::new(&format!(
                "{}: {}",
                act.kind(),
                self.act_name(Act::Basic(basic)).as_str()
            )),
            _ => Name::new(&act.kind().to_string()),
        }
    }

    fn basics(&self, sphere: SphereId) -> Vec<Basic> {
        self.list(sphere)
            .into_iter()
            .map(|action| Basic::List(action.id))
            .chain(Basic::FIXED)
            .collect()
    }

    /// Every action of a Type that has a name.
    pub fn acts(&self, sphere: SphereId) -> Vec<Act> {
        let basics = self.basics(sphere);
        let probes = itertools::iproduct!(Probe::ALL, &basics)
            .map(|(probe, basic)| Act::Probe(probe, *basic));
        basics
            .iter()
            .copied()
            .map(Act::Basic)
            .chain(probes)
            .collect()
    }

    pub fn find_act(&self, sphere: SphereId, typed: &str) -> Refused<Act> {
        let (folded, basics, sphere_name) =
            (fold(typed), self.basics(sphere), self.sphere_name(sphere));
        let basic = |wanted: &str| {
            basics
                .iter()
                .copied()
                .find(|it| self.act_name(Act::Basic(*it)).folded() == wanted)
        };
        if let Some(basic) = basic(&folded) {
            return Ok(Act::Basic(basic));
        }
        if let Some((probe, rest)) = Probe::split(&folded) {
            // The rulebook writes the Type in too: "Trace: Atlanta Society Growth".
            let bare = rest
                .strip_prefix(sphere_name.folded())
                .map_or(rest, |rest| rest.trim_matches([':', ' ']));
            if let Some(basic) = basic(rest).or_else(|| basic(bare)) {
                return Ok(Act::Probe(probe, basic));
            }
            if bare.is_empty() {
                return Err(Refusal::TooVague(self.act_name(Act::Nameless(probe))));
            }
        }
        let names: Vec<Name> = self
            .acts(sphere)
            .into_iter()
            .map(|act| self.act_name(act))
            .collect();
        Err(Refusal::unknown(
            Noun::Action(sphere_name),
            typed,
            nearest(typed, &names),
        ))
    }
}
