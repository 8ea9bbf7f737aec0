//! A32 and A33: who notices an action, and the leads that they get.

use std::collections::BTreeMap;

use crate::rules::facts::Notice;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, Basic, CharacterId, Clue, Deed, Effect, EntryId, How, Lead, Placement, SphereId,
};

/// How much of a deed is seen. Each step shows all that the one before does.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Sight {
    ThatItHappened,
    Who,
    Everything,
}

fn sight(effect: Effect, deed: &Deed) -> Option<(Sight, bool)> {
    let ordinary = |exceptional, sight| {
        if exceptional {
            Sight::Everything
        } else {
            sight
        }
    };
    match effect {
        Effect::Watch { act, exceptional } if act == deed.act => Some((
            ordinary(
                exceptional,
                if deed.secret {
                    Sight::ThatItHappened
                } else {
                    Sight::Who
                },
            ),
            false,
        )),
        Effect::Follow {
            target,
            exceptional,
        } if target == deed.actor => Some((ordinary(exceptional, Sight::Who), true)),
        _ => None,
    }
}

/// Sends each watcher one report, with the best of what their Watches and Follows give, and says who they were.
pub(super) fn report(ledger: &mut Ledger, deed: &Deed) -> Vec<CharacterId> {
    let mut best = BTreeMap::new();
    for placement in ledger
        .before
        .running(deed.sphere, ledger.clock())
        .filter(|each| each.owner != deed.actor)
    {
        if let Some(seen) = sight(placement.effect, deed)
            .filter(|_| !ledger.character(placement.owner).is_retired())
        {
            ledger.rely(placement);
            let so_far = best.entry(placement.owner).or_insert(seen);
            *so_far = seen.max(*so_far);
        }
    }
    for (&watcher, &(sight, followed)) in &best {
        let clue = Clue {
            actor: (sight >= Sight::Who).then(|| ledger.name(deed.actor)),
            target: ledger
                .aim_name(deed.act, deed.aim)
                .filter(|_| sight == Sight::Everything),
            details: Some(deed.details.clone())
                .filter(|details| sight == Sight::Everything && !details.is_empty()),
            ..bare_clue(
                ledger,
                if followed { How::Follow } else { How::Watch },
                deed.sphere,
                deed.act,
            )
        };
        tell_of(ledger, watcher, deed, clue);
    }
    best.into_keys().collect()
}

/// That an action was taken, and nothing more.
pub fn bare_clue(ledger: &Ledger, how: How, sphere: SphereId, act: Act) -> Clue {
    let (sphere, action) = (ledger.sphere_name(sphere), ledger.act_name(act));
    Clue {
        how,
        at: ledger.now,
        sphere,
        action,
        actor: None,
        target: None,
        details: None,
    }
}

pub fn tell_of(ledger: &mut Ledger, holder: CharacterId, deed: &Deed, clue: Clue) {
    let number = add_lead(
        ledger,
        holder,
        (deed.entry, deed.sphere, deed.act),
        clue.clone(),
    );
    ledger.tell(holder, Notice::Lead { number, clue });
}

pub(super) fn lead_to_block(
    ledger: &mut Ledger,
    holder: CharacterId,
    block: &Placement,
    blocked: Act,
) -> u32 {
    let act = Act::Basic(Basic::Block);
    let clue = Clue {
        target: Some(ledger.act_name(blocked)),
        ..bare_clue(ledger, How::Block, block.sphere, act)
    };
    add_lead(ledger, holder, (block.deed, block.sphere, act), clue)
}

pub(super) fn add_lead(
    ledger: &mut Ledger,
    holder: CharacterId,
    (deed, sphere, act): (EntryId, SphereId, Act),
    clue: Clue,
) -> u32 {
    let number = ledger
        .leads
        .of(holder)
        .next_back()
        .map_or(1, |newest| newest.number + 1);
    ledger.put(Lead {
        holder,
        number,
        deed,
        sphere,
        act,
        clue,
    });
    number
}
