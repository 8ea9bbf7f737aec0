//! A26, A27, A29 and A30: what the investigations that answer at once find out.

use super::block::Barrier;
use super::plan::Plan;
use crate::rules::facts::Finding;
use crate::rules::model::{Act, CharacterId, Deed, Game, GameTime, Name};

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
pub(super) fn check_type(game: &Game, deed: &Deed, level: u32) -> Finding {
    let holders = game.holders(game.home(deed.sphere), level);
    if !deed.is_exceptional() {
        return Finding::Count {
            level,
            count: holders.count(),
        };
    }
    let mut names: Vec<Name> = holders.map(|holder| game.name(holder)).collect();
    names.sort();
    Finding::Holders { level, names }
}

/// A29: Read Block gives the strength of the Block on an action, perhaps 0. The Block stays.
pub(super) fn read_block(game: &Game, deed: &Deed, act: Act, clock: GameTime) -> Finding {
    Finding::Strength(game.barrier(deed.sphere, act, clock).strength)
}

/// A30: a Trace finds who was responsible.
pub(super) fn trace(game: &Game, deed: &Deed) -> Finding {
    match unmasked_by(game, deed) {
        Some(traced) => Finding::Responsible(responsible(game, traced)),
        None => Finding::Nothing,
    }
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
pub(super) fn responsible(game: &Game, deed: &Deed) -> Vec<Name> {
    let mut names = vec![game.name(deed.actor)];
    names.extend(deed.donors.iter().map(|donor| game.name(*donor)));
    names
}
