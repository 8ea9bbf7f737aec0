//! A24 and A25: placing a Block, and meeting one.

use std::cmp::Reverse;

use super::plan::Plan;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{Act, CharacterId, Effect, Game, GameTime, Kind, Placement, SphereId};
use crate::rules::rulebook::Blocks;

/// All that stands in the way of one action.
pub(super) struct Barrier {
    /// The largest first, and the earliest among equals.
    pub blocks: Vec<Placement>,
    /// The uses that it takes to get through.
    pub strength: u32,
}

impl Barrier {
    /// A25: uses pay the Block first, then the cost, and only what is left buys dice. If they do
    /// not cover both, the action is Blocked, and this is `None`.
    ///
    /// A16: Growth pays the Block from its padding alone.
    pub fn uses_left_over(&self, plan: &Plan) -> Option<u32> {
        if plan.act.kind() == Kind::Growth {
            return plan.padding.checked_sub(self.strength);
        }
        plan.uses.checked_sub(self.strength + plan.cost)
    }
}

impl Game {
    /// A24: a Block names one action of one Type, and some actions cannot be Blocked.
    pub fn check_blockable(&self, sphere: SphereId, act: Act) -> Refused {
        self.check_act(sphere, act)?;
        if !act.can_be_blocked() {
            return Err(Refusal::Unblockable(self.names().act(act)));
        }
        Ok(())
    }

    /// A24: a Block needs an acting level of at least the level of the action that it Blocks.
    pub(super) fn may_block(
        &self,
        actor: CharacterId,
        sphere: SphereId,
        blocked: Act,
        acting_level: u32,
    ) -> Refused {
        let needed = self.act_level(blocked);
        if acting_level >= needed {
            return Ok(());
        }
        let purses = self.purses(actor, sphere);
        let high_enough = purses
            .iter()
            .find(|purse| purse.level >= needed && purse.left > 0);
        Err(Refusal::LevelTooLow {
            action: self.names().act(blocked),
            needed,
            held: acting_level,
            instead: high_enough.map(|purse| purse.source),
        })
    }

    /// A25: a Block binds everyone, its owner too. Several add up, or by house rule only the
    /// highest counts.
    pub(super) fn barrier(&self, sphere: SphereId, attempted: Act, clock: GameTime) -> Barrier {
        let mut found = Vec::new();
        for placement in self.running(sphere, clock) {
            if let Effect::Block { act, strength } = placement.effect
                && act == attempted
            {
                found.push((strength, placement.clone()));
            }
        }
        found.sort_by_key(|(strength, _)| Reverse(*strength));
        let strengths = found.iter().map(|(strength, _)| *strength);
        let strength = match self.rulebook().blocks {
            Blocks::Sum => strengths.sum(),
            Blocks::Highest => strengths.max().unwrap_or(0),
        };
        let blocks = found.into_iter().map(|(_, block)| block).collect();
        Barrier { blocks, strength }
    }
}
