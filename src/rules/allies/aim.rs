//! A9: what an action may be aimed at. Every id is checked, since a button can outlive its subject.

use super::plan::{Move, Verb};
use crate::rules::facts::{Numbered, Refusal, Refused, ensure};
use crate::rules::model::{
    Act, Aim, Basic, Caller, CharacterId, Game, Lead, Level, MoveKind, OutOfBounds, Probe, Source,
    SphereId, Unit,
};
use crate::rules::rulebook::AlliesNumbers;

impl Game {
    /// A9: a Type's actions are its list, the moves that every Type has, and a Trace, a Watch and
    /// a Read Block of each of those.
    pub fn acts(&self, sphere: SphereId) -> Vec<Act> {
        let listed = self
            .list(sphere)
            .into_iter()
            .map(|action| Basic::List(action.id));
        let basics: Vec<Basic> = listed.chain(Basic::FIXED).collect();
        let mut acts: Vec<Act> = basics.iter().copied().map(Act::Basic).collect();
        for probe in Probe::ALL {
            acts.extend(basics.iter().map(|basic| Act::Probe(probe, *basic)));
        }
        acts
    }

    /// A Trace is made in its lead's Type; any other move names its own.
    pub(super) fn sphere_of_move(&self, actor: CharacterId, chosen: &Move) -> Refused<SphereId> {
        if let Verb::Trace { lead } = chosen.verb {
            return Ok(self.own_lead(actor, lead)?.sphere);
        }
        self.check_sphere(chosen.sphere)?;
        Ok(chosen.sphere)
    }

    /// Which action a move is, and what it is aimed at.
    pub(super) fn aim(
        &self,
        caller: Caller,
        actor: CharacterId,
        sphere: SphereId,
        chosen: &Move,
    ) -> Refused<(Act, Aim)> {
        match chosen.verb {
            Verb::Use { action, .. } => {
                self.check_attemptable(actor, sphere, action)?;
                Ok((Act::Basic(Basic::List(action)), Aim::Nothing))
            }
            Verb::Block { action } => {
                self.check_blockable(sphere, action)?;
                Ok((Act::Basic(Basic::Block), Aim::Action(action)))
            }
            Verb::Attack { target, .. } => {
                self.check_other(caller, actor, target)?;
                Ok((Act::Basic(Basic::Attack), Aim::Character(target)))
            }
            Verb::Defend => Ok((Act::Basic(Basic::Defend), Aim::Nothing)),
            Verb::Grow { .. } => Ok((Act::Basic(Basic::Growth), Aim::Nothing)),
            Verb::Combine { to, action } => {
                self.check_recipient(caller, actor, to)?;
                self.check_act(sphere, action)?;
                check_gift(chosen.effort.source, action)?;
                Ok((Act::Basic(Basic::Combine), Aim::Gift(to, action)))
            }
            Verb::CheckHold { target } => {
                self.check_other(caller, actor, target)?;
                Ok((Act::Basic(Basic::CheckHold), Aim::Character(target)))
            }
            Verb::CheckType { level } => Ok((
                Act::Basic(Basic::CheckType),
                Aim::Level(level_to_check(level)?),
            )),
            Verb::Follow { target } => {
                self.check_other(caller, actor, target)?;
                Ok((Act::Basic(Basic::Follow), Aim::Character(target)))
            }
            Verb::ReadBlock { action } => {
                self.check_act(sphere, action)?;
                Ok((Probe::ReadBlock.of(action), Aim::Action(action)))
            }
            Verb::Trace { lead } => {
                let lead = self.own_lead(actor, lead)?;
                check_untraced(lead)?;
                Ok((Probe::Trace.of(lead.act), Aim::Deed(lead.deed)))
            }
            Verb::Watch { action } => {
                self.check_act(sphere, action)?;
                Ok((Probe::Watch.of(action), Aim::Action(action)))
            }
        }
    }

    /// A33: a Trace needs one of the character's own leads.
    pub(super) fn own_lead(&self, holder: CharacterId, number: u32) -> Refused<&Lead> {
        self.leads.get(&(holder, number)).ok_or(Refusal::NoSuch {
            noun: Numbered::Lead,
            number,
        })
    }
}

/// A33: a second Trace has nothing to find.
fn check_untraced(lead: &Lead) -> Refused {
    let Some(found) = &lead.found else {
        return Ok(());
    };
    let names = found.who.iter().map(|culprit| culprit.name.clone());
    Err(Refusal::AlreadyTraced(names.collect()))
}

/// A6: a gift comes from one source, and cannot be for giving on.
fn check_gift(source: Option<Source>, given_for: Act) -> Refused {
    ensure(source != Some(Source::Combine), Refusal::GiftOfGifts)?;
    ensure(
        given_for.kind() != MoveKind::Combine,
        Refusal::GiftForCombine,
    )
}

/// A27: only a level that can be held can be checked.
pub(super) fn level_to_check(level: Level) -> Refused<u32> {
    if level.get() > AlliesNumbers::TOP_LEVEL {
        let bounds = OutOfBounds {
            unit: Unit::Level,
            least: Level::LEAST.get().into(),
            most: AlliesNumbers::TOP_LEVEL.into(),
        };
        return Err(bounds.into());
    }
    Ok(level.get())
}
