//! A26, A27, A29 and A30: what the investigations that answer at once find out.

use super::block::{Barrier, Gauged};
use super::plan::Plan;
use crate::rules::allies::moment::Moment;
use crate::rules::facts::Finding;
use crate::rules::ledger::Ledger;
use crate::rules::model::{Act, CharacterId, Deed, Found, Game, Lead, Name, Named};

/// A26: Check Hold compares the target's Standard level with your acting level. An exceptional
/// success gives their exact level.
pub(super) fn check_hold(game: &Game, deed: &Deed, target: CharacterId) -> Finding {
    let level = game.level(target, game.home(deed.sphere));
    if deed.is_exceptional() {
        return Finding::Level(level);
    }
    Finding::Compared {
        theirs: level.cmp(&deed.acting_level),
        own: deed.acting_level,
    }
}

/// A27: Check Type counts those who hold exactly that Standard level, yourself included. An
/// exceptional success gives their names.
pub(super) fn check_type(ledger: &mut Ledger, deed: &Deed, level: u32, moment: &Moment) -> Finding {
    let game = &moment.game;
    let holders = game.holders(game.home(deed.sphere), level);
    if !deed.is_exceptional() {
        return Finding::Count {
            level,
            count: holders.count(),
        };
    }
    let mut names: Vec<Name> = holders
        .map(|holder| ledger.reveal(deed.actor, holder).name)
        .collect();
    names.sort();
    Finding::Holders { level, names }
}

/// A29: Read Block gives the strength of the Block on an action, perhaps 0. The Block stays.
pub(super) fn read_block(ledger: &mut Ledger, deed: &Deed, act: Act, moment: &Moment) -> Finding {
    let strength = moment
        .game
        .barrier(deed.sphere, act, moment.clock())
        .strength;
    ledger.learn_of_block(deed, act, Gauged::Exactly(strength), moment);
    Finding::Strength(strength)
}

/// A30: a Trace finds who was responsible. A33: its lead keeps what was found.
pub(super) fn trace(ledger: &mut Ledger, deed: &Deed) -> Finding {
    let game = ledger.before;
    let Some(traced) = unmasked_by(game, deed) else {
        return Finding::Nothing;
    };
    let who = responsible(ledger, deed.actor, traced);
    let names = who.iter().map(|culprit| culprit.name.clone()).collect();
    if let Some(number) = deed.lead
        && let Some(lead) = game.leads.get(&(deed.actor, number))
        && lead.found.is_none()
    {
        ledger.put(Lead {
            found: Some(Found {
                at: ledger.now,
                who,
            }),
            ..lead.clone()
        });
    }
    Finding::Responsible(names)
}

/// A30: the action that a successful Trace gets to the bottom of. A secret one takes an
/// exceptional success.
pub(super) fn unmasked_by<'a>(game: &'a Game, trace: &Deed) -> Option<&'a Deed> {
    let traced = game.deeds.get(&trace.traces()?)?;
    if traced.secret && !trace.is_exceptional() {
        return None;
    }
    Some(traced)
}

/// A30: a Trace is penalised by every use committed to the traced action, padding too, less any
/// Block that it met, and not below 0.
pub(super) fn weight(plan: &Plan, barrier: &Barrier) -> u32 {
    (plan.uses + plan.padding).saturating_sub(barrier.strength)
}

/// A6: donors whose uses were drawn are responsible for an action, along with its actor.
pub(super) fn responsible(
    ledger: &mut Ledger,
    told: CharacterId,
    deed: &Deed,
) -> Vec<Named<CharacterId>> {
    let everyone = std::iter::once(&deed.actor).chain(&deed.donors);
    everyone
        .map(|culprit| ledger.reveal(told, *culprit))
        .collect()
}
