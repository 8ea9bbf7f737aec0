//! The drafts that a result leads on to, and whether a button leads anywhere.

use super::{Draft, Questioner, Tap};
use crate::rules::facts::{Refused, Retry};
use crate::rules::model::{Act, Basic, CharacterId, Level, Probe, SphereId, Uses};
use crate::rules::views::Dossier;

impl Draft {
    /// A move in one sphere, of which nothing else is chosen yet.
    pub fn within(tap: Tap, sphere: SphereId) -> Self {
        Self {
            sphere: Some(sphere),
            ..Self::of(tap)
        }
    }

    /// A move on one character.
    pub fn against(tap: Tap, sphere: SphereId, target: CharacterId) -> Self {
        Self {
            target: Some(target),
            ..Self::within(tap, sphere)
        }
    }

    /// A9: the move that takes one of a Type's actions.
    pub fn taking(sphere: SphereId, act: Act) -> Self {
        let tap = match act {
            Act::Basic(Basic::List(_)) => Tap::Use,
            Act::Basic(Basic::Growth) => Tap::Grow,
            Act::Basic(Basic::Attack) => Tap::Attack,
            Act::Basic(Basic::Defend) => Tap::Defend,
            Act::Basic(Basic::Block) => Tap::Block,
            Act::Basic(Basic::Combine) => Tap::Combine,
            Act::Basic(Basic::CheckHold) => Tap::CheckHold,
            Act::Basic(Basic::CheckType) => Tap::CheckType,
            Act::Basic(Basic::Follow) => Tap::Follow,
            Act::Probe(probe, _) | Act::Nameless(probe) => match probe {
                Probe::Trace => Tap::Trace,
                Probe::Watch => Tap::Watch,
                Probe::ReadBlock => Tap::ReadBlock,
            },
        };
        let action = match act {
            Act::Basic(Basic::List(_)) => Some(act),
            Act::Probe(Probe::Watch | Probe::ReadBlock, probed) => Some(Act::Basic(probed)),
            _ => None,
        };
        Self {
            action,
            ..Self::within(tap, sphere)
        }
    }

    /// A Blocked action again, with more uses.
    pub fn retrying(sphere: SphereId, retry: Retry) -> Self {
        let uses = |amount| Uses::new(amount).unwrap_or(Uses::MOST);
        Self {
            target: retry.target,
            level: retry.level.and_then(|level| Level::new(level).ok()),
            number: retry.lead,
            uses: Some(uses(retry.uses)),
            padding: uses(retry.padding),
            source: retry.source,
            ..Self::taking(sphere, retry.act)
        }
    }

    /// Refuses a draft that its character could not finish now, however they answered.
    pub fn check_way_on(&self, dossier: &Dossier) -> Refused {
        let questioner = Questioner::new(dossier, self);
        questioner.check_open()?;
        questioner.check_can_finish()
    }
}
