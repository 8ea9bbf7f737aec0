//! G1's first step. A plan is checked against the actor's own sheet alone, so `/odds` and a summary can show it.

use serde::{Deserialize, Serialize};

use super::pool::{Circumstances, Pool};
use super::uses::{Payment, Source};
use crate::rules::command::Caller;
use crate::rules::facts::{Kind, Refusal, Refused, Withheld, ensure};
use crate::rules::limits;
use crate::rules::model::{Act, Aim, Basic, CharacterId, Game, Name, Probe, SphereId, Time, fold};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    /// The Type. A Trace takes its lead's.
    pub sphere: String,
    pub verb: Verb,
    pub effort: Effort,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Verb {
    Use { action: String, details: String },
    Block { action: String },
    Attack { target: String, details: String },
    Defend,
    Grow { padding: u32 },
    Combine { to: String, action: String },
    CheckHold { target: String },
    CheckType { level: u32 },
    Follow { target: String },
    ReadBlock { action: String },
    Trace { lead: u32 },
    Watch { action: String },
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Effort {
    /// The action's cost, if not given.
    pub uses: Option<u32>,
    pub secret: bool,
    pub source: Option<Source>,
}

#[derive(Clone, Debug)]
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
}

impl Plan {
    /// A10, with `bought` dice and the penalty of whatever is traced.
    pub(super) fn circumstances(&self, game: &Game, bought: u32, traced: u32) -> Circumstances {
        let given = Circumstances {
            bought,
            secret: self.secret,
            ..Circumstances::default()
        };
        if self.act == Act::Basic(Basic::Attack) {
            return Circumstances {
                contested: true,
                ..given
            };
        }
        let investigation = match (self.act.kind(), self.aim) {
            (Kind::CheckType, Aim::Level(level)) => level,
            (Kind::Watch, Aim::Action(watched)) => game.act_level(watched),
            _ => traced,
        };
        let acting_level = self.payment.acting_level;
        let above_level = if self.cost > acting_level {
            self.cost
        } else {
            0
        };
        Circumstances {
            acting_level,
            above_level,
            investigation,
            ..given
        }
    }

    /// A12: the pool as far as the actor can work it out.
    pub fn own_side(&self, game: &Game) -> Pool {
        game.pool(
            self.actor,
            self.sphere,
            self.circumstances(game, self.uses - self.cost, 0),
        )
    }

    /// A12: why the real pool could be other than `own_side`, or would say too much.
    pub fn withheld(&self) -> Option<Withheld> {
        match self.act.kind() {
            Kind::Trace => Some(Withheld::Trace),
            Kind::Attack => Some(Withheld::Attack),
            _ => (self.uses > self.cost).then_some(Withheld::ExtraUses),
        }
    }
}

impl Game {
    pub fn plan(
        &self,
        caller: Caller,
        actor: CharacterId,
        chosen: &Move,
        now: Time,
    ) -> Refused<Plan> {
        let (sphere, act, aim) = self.aim(caller, actor, chosen)?;
        let padding = if let Verb::Grow { padding } = chosen.verb {
            padding
        } else {
            0
        };
        let mut plan = self.plan_act(actor, sphere, (act, aim), chosen.effort, |uses| {
            uses + padding
        })?;
        plan.padding = padding;
        match (&chosen.verb, aim) {
            (Verb::Use { details, .. }, _) => {
                self.room_to_ask(actor)?;
                plan.details = limits::required(details, limits::DETAILS)?;
            }
            (Verb::Attack { details, .. }, Aim::Character(target)) => {
                self.may_attack(actor, target, sphere, now)?;
                plan.details = limits::details(details)?;
            }
            (Verb::Block { .. }, Aim::Action(blocked)) => {
                let (action, needed, held) = (
                    self.act_name(blocked),
                    self.act_level(blocked),
                    plan.payment.acting_level,
                );
                let instead = self
                    .purses(actor, sphere)
                    .into_iter()
                    .find(|it| it.level >= needed && it.left > 0);
                ensure(
                    held >= needed,
                    Refusal::LevelTooLow {
                        action,
                        needed,
                        held,
                        instead: instead.map(|it| it.source),
                    },
                )?;
            }
            (Verb::Grow { .. }, _) => self.may_grow(actor, sphere, plan.uses)?,
            _ => {}
        }
        Ok(plan)
    }

    /// A plan for `/odds`: the action has a name but no target, and the uses need not be on hand.
    pub fn plan_roll(
        &self,
        actor: CharacterId,
        sphere: SphereId,
        action: &str,
        effort: Effort,
        level: Option<u32>,
    ) -> Refused<Plan> {
        let offered = self
            .find_attemptable(actor, sphere, action)
            .map(|it| Act::Basic(Basic::List(it.id)));
        // What a Trace or a Read Block is aimed at does not change its dice.
        let unaimed = [Probe::Trace, Probe::ReadBlock].map(Act::Nameless);
        let unaimed = unaimed
            .into_iter()
            .find(|act| self.act_name(*act).folded() == fold(action));
        let act = offered.or_else(|_| unaimed.map_or_else(|| self.find_act(sphere, action), Ok))?;
        ensure(act.is_rolled(), Refusal::NotRolled(self.act_name(act)))?;
        let aim = match act {
            Act::Probe(Probe::Watch, watched) => Aim::Action(Act::Basic(watched)),
            _ => level.map_or(Aim::Nothing, Aim::Level),
        };
        self.plan_act(actor, sphere, (act, aim), effort, |_| 0)
    }

    fn plan_act(
        &self,
        actor: CharacterId,
        sphere: SphereId,
        (act, aim): (Act, Aim),
        Effort {
            uses,
            secret,
            source,
        }: Effort,
        payable: impl Fn(u32) -> u32,
    ) -> Refused<Plan> {
        let cost = self.act_level(act);
        let uses = uses.unwrap_or(cost);
        ensure(uses >= cost, Refusal::TooFewUses { cost })?;
        let payment = self.payment(actor, sphere, act, source, payable(uses))?;
        // A7.
        ensure(
            !secret || (act.is_rolled() && payment.source == Source::Standard),
            Refusal::CannotBeSecret,
        )?;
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
        })
    }

    fn aim(
        &self,
        caller: Caller,
        actor: CharacterId,
        chosen: &Move,
    ) -> Refused<(SphereId, Act, Aim)> {
        let lead = |number| {
            self.leads.get(&(actor, number)).ok_or(Refusal::NoSuch {
                noun: "lead",
                number,
            })
        };
        let sphere = match chosen.verb {
            Verb::Trace { lead: number } => lead(number)?.sphere,
            _ => self.find_sphere(&chosen.sphere)?,
        };
        let at = |basic, target| {
            Ok((
                Act::Basic(basic),
                Aim::Character(self.find_other(caller, actor, target)?),
            ))
        };
        let probing = |probe: Probe, action| {
            self.find_act(sphere, action)
                .map(|act| (probe.of(act), Aim::Action(act)))
        };
        let (act, aim) = match &chosen.verb {
            Verb::Use { action, .. } => {
                let listed = self
                    .find_attemptable(actor, sphere, action)
                    .map_err(|unknown| {
                        self.find_act(sphere, action)
                            .map_or(unknown, |own| Refusal::OwnCommand(own.kind()))
                    });
                (Act::Basic(Basic::List(listed?.id)), Aim::Nothing)
            }
            Verb::Block { action } => {
                let blocked = self.find_act(sphere, action)?;
                ensure(
                    blocked.can_be_blocked(),
                    Refusal::Unblockable(self.act_name(blocked)),
                )?;
                (Act::Basic(Basic::Block), Aim::Action(blocked))
            }
            Verb::Combine { to, action } => {
                let (to, given_for) = (
                    self.find_recipient(caller, actor, to)?,
                    self.find_act(sphere, action)?,
                );
                ensure(
                    chosen.effort.source != Some(Source::Combine),
                    Refusal::GiftOfGifts,
                )?;
                ensure(given_for.kind() != Kind::Combine, Refusal::GiftForCombine)?;
                (Act::Basic(Basic::Combine), Aim::Gift(to, given_for))
            }
            Verb::CheckType { level } => {
                ensure(
                    (1..=5).contains(level),
                    Refusal::OutOfRange {
                        field: Name::new("level"),
                        least: 1,
                        most: 5,
                    },
                )?;
                (Act::Basic(Basic::CheckType), Aim::Level(*level))
            }
            Verb::Attack { target, .. } => at(Basic::Attack, target)?,
            Verb::CheckHold { target } => at(Basic::CheckHold, target)?,
            Verb::Follow { target } => at(Basic::Follow, target)?,
            Verb::ReadBlock { action } => probing(Probe::ReadBlock, action)?,
            Verb::Watch { action } => probing(Probe::Watch, action)?,
            Verb::Grow { .. } => (Act::Basic(Basic::Growth), Aim::Nothing),
            Verb::Trace { lead: number } => {
                lead(*number).map(|it| (Probe::Trace.of(it.act), Aim::Deed(it.deed)))?
            }
            Verb::Defend => (Act::Basic(Basic::Defend), Aim::Nothing),
        };
        Ok((sphere, act, aim))
    }
}
