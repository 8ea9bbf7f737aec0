//! A24 and A25: placing a Block, and meeting one.

use std::cmp::Reverse;

use super::plan::Plan;
use super::seconds_in;
use crate::rules::allies::moment::Moment;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, CharacterId, Deed, Effect, Game, GameTime, KnownBlock, Placement, SphereId,
};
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
    pub fn uses_left_over(&self, plan: &Plan) -> Option<u32> {
        plan.spare().checked_sub(self.strength)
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
        self.barrier_among(self.running(sphere, clock), attempted)
    }

    /// A12: the part of the Block on an action that its actor placed, and so knows of.
    pub(super) fn own_block(
        &self,
        actor: CharacterId,
        sphere: SphereId,
        attempted: Act,
        clock: GameTime,
    ) -> u32 {
        let own = self
            .running(sphere, clock)
            .filter(|placement| placement.owner == actor);
        self.barrier_among(own, attempted).strength
    }

    fn barrier_among<'a>(
        &self,
        running: impl Iterator<Item = &'a Placement>,
        attempted: Act,
    ) -> Barrier {
        let mut found = Vec::new();
        for placement in running {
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

/// How well a character knows a Block's strength.
#[derive(Clone, Copy)]
pub(super) enum Gauged {
    Exactly(u32),
    AtLeast(u32),
}

impl Ledger<'_> {
    /// Keeps what a deed taught its actor of the Block on an action, for as long as a Block lasts.
    pub(super) fn learn_of_block(
        &mut self,
        deed: &Deed,
        act: Act,
        gauged: Gauged,
        moment: &Moment,
    ) {
        let (Gauged::Exactly(strength) | Gauged::AtLeast(strength)) = gauged;
        let id = self.new_id();
        self.put(KnownBlock {
            character: deed.actor,
            id,
            sphere: deed.sphere,
            act,
            strength,
            exact: matches!(gauged, Gauged::Exactly(_)),
            at: moment.at,
            ends: moment.clock() + seconds_in(self.rulebook().allies.block_days),
        });
    }

    /// Being stopped shows that the Block is more than was spent on it, and getting through shows
    /// that one that was known of has gone.
    pub(super) fn learn_from_attempt(&mut self, plan: &Plan, deed: &Deed, was_stopped: bool) {
        let spare = plan.spare();
        let was_foreseen = self.known_strength(plan, self.clock()) > spare;
        if was_stopped && !was_foreseen {
            self.learn_of_block(
                deed,
                plan.act,
                Gauged::AtLeast(spare + 1),
                &Moment::present(self),
            );
        } else if !was_stopped && was_foreseen {
            self.learn_of_block(deed, plan.act, Gauged::AtLeast(0), &Moment::present(self));
        }
    }
}

impl Game {
    /// The least that the Block on a planned action can be, as far as its actor knows.
    pub(super) fn known_strength(&self, plan: &Plan, clock: GameTime) -> u32 {
        let known = self.known_block(plan.actor, plan.sphere, plan.act, clock);
        known.map_or(0, |known| known.strength).max(plan.own_block)
    }
}
