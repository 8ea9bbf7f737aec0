//! A28 and A31 to A33: who notices an action, and the leads that they get.

use std::collections::{BTreeMap, BTreeSet};

use super::plan::Plan;
use crate::rules::Time;
use crate::rules::facts::Notice;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, AimName, Basic, CharacterId, Clue, Deed, Effect, Game, How, Lead, Outsider, Placement,
    PromisedLead, SphereId,
};

/// How much of a deed is seen. Each step shows all that the one before does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    ThatItHappened,
    Who,
    Everything,
}

/// What one Watch or Follow makes of a deed. Between equal sights, a Follow's is the better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Sighting {
    sight: Sight,
    by_follow: bool,
}

impl Sighting {
    /// A32: an exceptional Watch names the donors too, and no Follow does.
    fn names_donors(self) -> bool {
        self.sight == Sight::Everything && !self.by_follow
    }
}

/// A31: a Watch sees who takes its action, or if that is secret only that it was taken. An
/// exceptional one sees who even then, with the target and details.
fn sight_of_watch(exceptional: bool, deed: &Deed) -> Sight {
    if exceptional {
        Sight::Everything
    } else if deed.secret {
        Sight::ThatItHappened
    } else {
        Sight::Who
    }
}

/// A28, A32: a Follow sees each action that its target takes, secret or not. An exceptional one
/// also sees the action's target and details.
fn sight_of_follow(exceptional: bool) -> Sight {
    if exceptional {
        Sight::Everything
    } else {
        Sight::Who
    }
}

fn sighting(effect: Effect, deed: &Deed) -> Option<Sighting> {
    match effect {
        Effect::Watch { act, exceptional } if act == deed.act => Some(Sighting {
            sight: sight_of_watch(exceptional, deed),
            by_follow: false,
        }),
        Effect::Follow {
            target,
            exceptional,
        } if target == deed.actor => Some(Sighting {
            sight: sight_of_follow(exceptional),
            by_follow: true,
        }),
        _ => None,
    }
}

/// A32: every attempt by someone else is reported, in one report for each watcher, with the best
/// of what their Watches and Follows give. Returns the watchers.
pub(super) fn report(ledger: &mut Ledger, deed: &Deed) -> Vec<CharacterId> {
    let mut best: BTreeMap<CharacterId, Sighting> = BTreeMap::new();
    let mut see_donors = BTreeSet::new();
    for placement in ledger.before.running(deed.sphere, ledger.clock()) {
        let watcher = placement.owner;
        if let Some(seen) = sighting(placement.effect, deed)
            && watcher != deed.actor
            && !ledger.character(watcher).is_retired()
        {
            ledger.rely(placement);
            if seen.names_donors() {
                see_donors.insert(watcher);
            }
            let best_so_far = best.entry(watcher).or_insert(seen);
            *best_so_far = seen.max(*best_so_far);
        }
    }
    for (&watcher, &seen) in &best {
        let clue = clue_from(ledger, watcher, deed, seen, see_donors.contains(&watcher));
        tell_of(ledger, watcher, deed, clue);
    }
    best.into_keys().collect()
}

/// C5: the report that a Watch or a Follow would have given at the time, unless its owner had one.
pub(super) fn report_late(ledger: &mut Ledger, placed: &Placement, deed: &Deed, at: Time) {
    let watcher = placed.owner;
    let was_reported = ledger
        .leads
        .of(watcher)
        .any(|lead| lead.deed == deed.entry && matches!(lead.clue.how, How::Watch | How::Follow));
    if let Some(seen) = sighting(placed.effect, deed)
        && watcher != deed.actor
        && !was_reported
    {
        let clue = Clue {
            at,
            ..clue_from(ledger, watcher, deed, seen, seen.names_donors())
        };
        tell_of(ledger, watcher, deed, clue);
    }
}

/// A32: a report never reveals uses, dice or outcome.
fn clue_from(
    ledger: &Ledger,
    watcher: CharacterId,
    deed: &Deed,
    seen: Sighting,
    names_donors: bool,
) -> Clue {
    let how = if seen.by_follow {
        How::Follow
    } else {
        How::Watch
    };
    let mut clue = bare_clue(ledger, how, deed.sphere, deed.act);
    if seen.sight >= Sight::Who {
        // G8: a Follow reports under the name that it was placed on.
        let names = if seen.by_follow {
            ledger.names_for(watcher)
        } else {
            ledger.names()
        };
        clue.actor = Some(names.character(deed.actor));
        clue.actor_id = Some(deed.actor);
    }
    if seen.sight == Sight::Everything {
        clue.target = ledger.names().aim(deed.act, deed.aim);
        if !deed.details.is_empty() && deed.writing().reaches(Outsider::Lookout) {
            clue.details = Some(deed.details.clone());
        }
    }
    if names_donors {
        clue.donors = Some(
            deed.donors
                .iter()
                .map(|donor| ledger.name(*donor))
                .collect(),
        );
    }
    clue
}

/// That an action was taken, and nothing more.
pub fn bare_clue(ledger: &Ledger, how: How, sphere: SphereId, act: Act) -> Clue {
    Clue {
        how,
        at: ledger.now,
        sphere: ledger.sphere_name(sphere),
        action: ledger.names().act(act),
        actor: None,
        target: None,
        details: None,
        actor_id: None,
        donors: None,
        giver: None,
        met_own_block: false,
    }
}

/// Gives a character a lead to a deed, in a notice of its own.
pub fn tell_of(ledger: &mut Ledger, holder: CharacterId, deed: &Deed, clue: Clue) {
    let number = lead_to_deed(ledger, holder, deed, clue.clone());
    ledger.tell(holder, Notice::Lead { number, clue });
}

/// A33: a lead keeps only what its holder was told, and when. Returns its number.
pub(super) fn lead_to_deed(
    ledger: &mut Ledger,
    holder: CharacterId,
    deed: &Deed,
    clue: Clue,
) -> u32 {
    for named in named_in(&clue, deed) {
        // G8: a Follow gives no new name for its target, and a shared lead only those that it holds.
        let is_followed = clue.how == How::Follow && named == deed.actor;
        if !is_followed && clue.giver.is_none() {
            ledger.reveal(holder, named);
        }
    }
    let number = next_lead_number(ledger, holder);
    ledger.put(Lead {
        holder,
        number,
        deed: deed.entry,
        sphere: deed.sphere,
        act: deed.act,
        clue,
        found: None,
        shared_with: Vec::new(),
    });
    number
}

/// G8: the characters whose names a clue to this deed gives.
pub(super) fn named_in(clue: &Clue, deed: &Deed) -> Vec<CharacterId> {
    let mut named = Vec::new();
    if clue.actor.is_some() {
        named.push(deed.actor);
    }
    if clue.donors.is_some() {
        named.extend(&deed.donors);
    }
    if clue.target.is_some() {
        named.extend(deed.target());
    }
    named
}

/// A25: whoever is Blocked gets a lead to the Block, and is not told its size or its owner.
pub(super) fn lead_to_block(ledger: &mut Ledger, blocked: &Plan, block: &Placement) -> u32 {
    let holder = blocked.actor;
    let act = Act::Basic(Basic::Block);
    let clue = Clue {
        target: Some(AimName::Action(ledger.names().act(blocked.act))),
        met_own_block: blocked.own_block > 0,
        ..bare_clue(ledger, How::Block, block.sphere, act)
    };
    let number = next_lead_number(ledger, holder);
    ledger.put(Lead {
        holder,
        number,
        deed: block.deed,
        sphere: block.sphere,
        act,
        clue,
        found: None,
        shared_with: Vec::new(),
    });
    number
}

/// A33: a lead that a storyteller grants says what was done, and not by whom. Returns its number.
pub fn grant(ledger: &mut Ledger, holder: CharacterId, promised: PromisedLead) -> u32 {
    let PromisedLead { deed, sphere, act } = promised;
    let number = next_lead_number(ledger, holder);
    let clue = bare_clue(ledger, How::Granted, sphere, act);
    ledger.put(Lead {
        holder,
        number,
        deed,
        sphere,
        act,
        clue,
        found: None,
        shared_with: Vec::new(),
    });
    number
}

/// A33: leads are numbered from 1 for each character.
fn next_lead_number(game: &Game, holder: CharacterId) -> u32 {
    game.leads
        .of(holder)
        .next_back()
        .map_or(1, |newest| newest.number + 1)
}
