//! An Allies action for the storytellers, dice and all.

use itertools::Itertools;

use crate::rules::facts::{Attempt, Clash, Finding, Payer};
use crate::rules::model::{Deed, MoveKind, Names, Outcome, Roll};
use crate::words::player::allies;
use crate::words::text::{count, quote, relative, some_of};

/// The pool as a sum, and then its faces.
pub fn roll(roll: &Roll) -> String {
    let mut words = format!(
        "Pool {} = {}\n{}",
        roll.pool.dice(),
        allies::sum(&roll.pool),
        allies::faces(roll)
    );
    if roll.is_dramatic_failure() {
        words += ". **Dramatic failure!**";
    }
    words
}

/// What was tried, what it cost, what stood in its way and what came of it.
pub fn attempt(deed: &Deed, attempt: &Attempt, names: Names) -> Vec<String> {
    let mut lines = vec![quote(&deed.details), payment(deed, attempt, names)];
    lines.extend(block_met(attempt, names));
    lines.extend(attempt.roll.as_ref().map(roll));
    lines.extend(learned(deed, &attempt.finding, names));
    lines
}

pub fn block_met(attempt: &Attempt, names: Names) -> Option<String> {
    let blockers = attempt
        .blockers
        .iter()
        .map(|(owner, entry)| format!("{} (entry {})", names.character(*owner), entry.0));
    (attempt.block > 0).then(|| {
        format!(
            "Met a Block of {}, by {}",
            attempt.block,
            some_of(blockers, 8)
        )
    })
}

pub fn payment(deed: &Deed, attempt: &Attempt, names: Names) -> String {
    let total: u32 = attempt.paid.iter().map(|(_, uses)| uses).sum();
    let shares = attempt.paid.iter().map(|(payer, uses)| match payer {
        Payer::Own(source) => format!("{uses} {source}"),
        Payer::Donor(donor) => format!("{uses} given by {}", names.character(*donor)),
    });
    let secretly = if deed.secret { ", **secretly**" } else { "" };
    format!(
        "{} ({}) at level {}{secretly}",
        count(total, "use"),
        shares.format(", "),
        deed.acting_level
    )
}

/// What its actor was told, where that is more than the outcome.
pub fn learned(deed: &Deed, finding: &Finding, names: Names) -> Option<String> {
    let traced = deed.act.kind() == MoveKind::Trace && deed.outcome == Some(Outcome::Success);
    match finding {
        Finding::Nothing if traced => {
            Some("What they traced was secret, so they read this as a failure.".into())
        }
        Finding::Nothing | Finding::Queued | Finding::Lead(_) => None,
        Finding::Declared { due } => Some(format!("The defense window ends {}", relative(*due))),
        _ => {
            let aim = names.aim(deed.act, deed.aim);
            let read = allies::finding(finding, &names.sphere(deed.sphere), aim.as_ref());
            Some(format!("They read: {read}"))
        }
    }
}

/// An Attack's two rolls, and its result.
pub fn clash(clash: &Clash) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(attack) = &clash.attack {
        lines.push(format!("Attack: {}", roll(attack)));
    }
    if let Some(defense) = &clash.defense {
        lines.push(format!("Defense: {}", roll(defense)));
    }
    if clash.attack.is_none() {
        lines.push("Decided without dice.".into());
    }
    let result = if clash.won {
        "The target loses a dot, and any Growth."
    } else if clash.void {
        "Void: someone else's Attack had already counted."
    } else if clash.attack.is_some() && clash.defense.is_none() {
        "The target held nothing to attack."
    } else {
        "The target holds."
    };
    lines.push(format!("{result} Declared in entry {}.", clash.declared.0));
    lines
}
