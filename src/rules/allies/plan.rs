//! G1's first step. A plan is checked against the actor's own sheet alone, so that `/odds` and a
//! summary can show it.

use serde::{Deserialize, Serialize};

use super::aim::level_to_check;
use super::pool::PoolFactors;
use super::uses::Payment;
use crate::rules::facts::{Refusal, Refused, Withheld, ensure};
use crate::rules::limits;
use crate::rules::model::{
    Act, ActionId, Aim, Basic, Caller, CharacterId, Game, Level, MoveKind, Pool, Probe, Source,
    SphereId, Time, Uses,
};

/// An action, as a player asks for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The Type. A Trace takes its lead's.
    pub sphere: SphereId,
    pub verb: Verb,
    pub effort: Effort,
}

/// What is done, and to what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verb {
    Use {
        action: ActionId,
        details: String,
    },
    Block {
        action: Act,
    },
    Attack {
        target: CharacterId,
        details: String,
    },
    Defend,
    Grow {
        padding: Uses,
    },
    Combine {
        to: CharacterId,
        action: Act,
    },
    CheckHold {
        target: CharacterId,
    },
    CheckType {
        level: Level,
    },
    Follow {
        target: CharacterId,
    },
    ReadBlock {
        action: Act,
    },
    Trace {
        lead: u32,
    },
    Watch {
        action: Act,
    },
}

/// What is put into an action.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// The action's cost, if not given.
    pub uses: Option<Uses>,
    pub secret: bool,
    pub source: Option<Source>,
}

/// An action that its actor may take, and how it would be paid for.
#[derive(Clone, Debug, PartialEq)]
pub struct Plan {
    pub actor: CharacterId,
    pub sphere: SphereId,
    pub act: Act,
    pub aim: Aim,
    pub details: String,
    pub secret: bool,
    pub cost: u32,
    pub uses: u32,
    pub padding: u32,
    pub payment: Payment,
    /// The lead that a Trace follows.
    pub lead: Option<u32>,
    /// A25: the actor's own Block on this action.
    pub own_block: u32,
}

impl Plan {
    /// A25: the uses beyond the cost, which pay a Block. A16: Growth pays from its padding alone.
    pub(super) fn spare(&self) -> u32 {
        if self.act.kind() == MoveKind::Growth {
            return self.padding;
        }
        self.uses - self.cost
    }

    /// A25: how many more uses it would take to get past the actor's own Block.
    pub fn short_of_own_block(&self) -> u32 {
        self.own_block.saturating_sub(self.spare())
    }

    /// What goes into its pool, given the dice bought and the weight of whatever is Traced.
    pub(super) fn circumstances(&self, game: &Game, bought: u32, traced: u32) -> PoolFactors {
        if self.act.kind() == MoveKind::Attack {
            return PoolFactors::of_attack(bought, self.secret);
        }
        PoolFactors {
            acting_level: self.payment.acting_level,
            bought,
            secret: self.secret,
            above_level: self.above_level_penalty(),
            investigation: self.investigation_penalty(game, traced),
            ..PoolFactors::default()
        }
    }

    /// A10: an action above the acting level loses its whole level in dice.
    fn above_level_penalty(&self) -> u32 {
        if self.cost > self.payment.acting_level {
            self.cost
        } else {
            0
        }
    }

    /// A27, A30, A31: Check Type loses the level checked, a Trace the uses behind what it traces,
    /// and a Watch the watched action's level. Nothing else has a penalty of its own.
    fn investigation_penalty(&self, game: &Game, traced: u32) -> u32 {
        match (self.act.kind(), self.aim) {
            (MoveKind::CheckType, Aim::Level(level)) => level,
            (MoveKind::Trace, _) => traced,
            (MoveKind::Watch, Aim::Action(watched)) => game.act_level(watched),
            _ => 0,
        }
    }

    /// A12: the pool as far as the actor can work it out, with no Block but their own and no
    /// Trace's penalty.
    pub fn own_side(&self, game: &Game) -> Pool {
        let bought = self.spare().saturating_sub(self.own_block);
        game.pool(self.actor, self.sphere, self.circumstances(game, bought, 0))
    }

    /// A12: the dice are withheld for a Trace, for an Attack, and for any roll with extra uses,
    /// whose pool would give away a Block's size.
    pub fn withheld(&self) -> Option<Withheld> {
        match self.act.kind() {
            MoveKind::Trace => Some(Withheld::Trace),
            MoveKind::Attack => Some(Withheld::Attack),
            _ if self.uses > self.cost => Some(Withheld::ExtraUses),
            _ => None,
        }
    }
}

impl Game {
    /// G1: a move is refused, at no cost, only for a reason that its player already knows.
    pub fn plan(
        &self,
        caller: Caller,
        actor: CharacterId,
        chosen: &Move,
        now: Time,
    ) -> Refused<Plan> {
        let sphere = self.sphere_of_move(actor, chosen)?;
        let (act, aim) = self.aim(caller, actor, sphere, chosen)?;
        let cost = self.act_level(act);
        let uses = committed_uses(chosen.effort, cost)?;
        let padding = match chosen.verb {
            Verb::Grow { padding } => padding.get(),
            _ => 0,
        };
        let payment = self.payment(actor, sphere, act, chosen.effort.source, uses + padding)?;
        let secret = chosen.effort.secret;
        if secret {
            check_secrecy(act, &payment)?;
        }

        let mut details = String::new();
        let mut lead = None;
        match &chosen.verb {
            Verb::Use {
                action,
                details: typed,
            } => {
                self.room_to_ask(actor)?;
                self.room_to_write(actor)?;
                details = self.details_of_attempt(actor, *action, typed)?;
            }
            Verb::Attack {
                target,
                details: typed,
            } => {
                self.may_attack(actor, *target, sphere, now)?;
                details = limits::details(typed)?;
            }
            Verb::Block { action } => {
                self.may_block(actor, sphere, *action, payment.acting_level)?
            }
            Verb::Grow { .. } => self.may_grow(actor, sphere, uses)?,
            Verb::Trace { lead: number } => lead = Some(*number),
            _ => {}
        }
        Ok(Plan {
            actor,
            sphere,
            act,
            aim,
            details,
            secret,
            cost,
            uses,
            padding,
            payment,
            lead,
            own_block: self.own_block(actor, sphere, act, self.game_time(now)),
        })
    }

    /// A plan for `/odds`: the action has a name but no target, and the uses need not be on hand.
    pub fn plan_roll(
        &self,
        actor: CharacterId,
        sphere: SphereId,
        act: Act,
        effort: Effort,
        level: Option<Level>,
        now: Time,
    ) -> Refused<Plan> {
        self.check_sphere(sphere)?;
        match act {
            Act::Basic(Basic::List(action)) => {
                self.check_attemptable(actor, sphere, action)?;
            }
            // What a Trace or a Read Block is aimed at does not change its dice.
            Act::Nameless(Probe::Trace | Probe::ReadBlock) => {}
            _ => {
                self.check_act(sphere, act)?;
            }
        }
        if !act.is_rolled() {
            return Err(Refusal::NotRolled(self.names().act(act)));
        }
        let aim = match (act, level) {
            (Act::Probe(Probe::Watch, watched), _) => Aim::Action(Act::Basic(watched)),
            (_, Some(level)) => Aim::Level(level_to_check(level)?),
            (_, None) => Aim::Nothing,
        };
        let cost = self.act_level(act);
        let uses = committed_uses(effort, cost)?;
        let payment = self.payment(actor, sphere, act, effort.source, 0)?;
        let secret = effort.secret;
        if secret {
            check_secrecy(act, &payment)?;
        }
        Ok(Plan {
            actor,
            sphere,
            act,
            aim,
            details: String::new(),
            secret,
            cost,
            uses,
            padding: 0,
            payment,
            lead: None,
            own_block: self.own_block(actor, sphere, act, self.game_time(now)),
        })
    }
}

/// A8: the uses default to the cost, and fewer than the cost are refused.
fn committed_uses(effort: Effort, cost: u32) -> Refused<u32> {
    let uses = effort.uses.map_or(cost, Uses::get);
    ensure(uses >= cost, Refusal::TooFewUses { cost })?;
    Ok(uses)
}

/// A7: secrecy is open only to a rolled action that is paid from Standard alone.
fn check_secrecy(act: Act, payment: &Payment) -> Refused {
    ensure(
        act.is_rolled() && payment.source == Source::Standard,
        Refusal::CannotBeSecret,
    )
}
