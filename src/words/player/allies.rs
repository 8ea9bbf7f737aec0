//! The phrases that Allies screens and notices share: dice, uses, findings and leads.

use std::cmp::Ordering;

use itertools::Itertools;

use crate::rules::facts::{Finding, Purse};
use crate::rules::model::{AimName, Clue, How, Name, Outcome, Pool, Roll, Source, Term, Time};
use crate::rules::rulebook::AlliesNumbers;
use crate::rules::views::LeadView;
use crate::words::message::Tone;
use crate::words::text::{and, count, dots, moment, relative};

pub const OVERRULED: &str = "A storyteller has changed this result.";

/// An outcome's colour and its word.
pub fn outcome(outcome: Outcome) -> (Tone, &'static str) {
    match outcome {
        Outcome::Blocked => (Tone::Blocked, "Blocked"),
        Outcome::Failure => (Tone::Failure, "Failure"),
        Outcome::Success => (Tone::Success, "Success"),
        Outcome::Exceptional => (Tone::Exceptional, "Exceptional success"),
    }
}

fn term(term: Term) -> String {
    match term {
        Term::Trait(name) => name.to_string(),
        Term::Level => "Allies".into(),
        Term::Status => "Status".into(),
        Term::Fame => "Fame".into(),
        Term::Cap(humanity) => format!("Humanity {humanity} caps it"),
        Term::Bought => "extra uses".into(),
        Term::Defend => "Defend".into(),
        Term::Secret => "secrecy".into(),
        Term::AboveLevel => "above your level".into(),
        Term::Investigation => "difficulty".into(),
        Term::Unskilled(skill) => format!("no {skill}"),
        Term::Modifier => "storyteller".into(),
    }
}

/// `Manipulation 3 + Persuasion 2 + Allies 4 − 2 (secrecy)`.
pub fn sum(pool: &Pool) -> String {
    let mut parts = Vec::new();
    for &(reason, dice) in &pool.0 {
        let label = term(reason);
        match dice {
            0 => {}
            ..0 => parts.push(format!("− {} ({label})", -dice)),
            _ if parts.is_empty() => parts.push(format!("{label} {dice}")),
            _ => parts.push(format!("+ {label} {dice}")),
        }
    }
    parts.join(" ")
}

/// Each face with the misses struck out, and how many succeeded.
pub fn faces(roll: &Roll) -> String {
    let shown = |&face: &u8| {
        if !roll.succeeds(face) {
            format!("~~{face}~~")
        } else if face == AlliesNumbers::TOP_FACE {
            format!("**{face}**")
        } else {
            face.to_string()
        }
    };
    let faces = roll.faces.iter().map(shown).join(" ");
    format!("{faces} → {}", count(roll.successes(), "success"))
}

/// `7 dice`, or `a chance die`.
pub fn dice_count(pool: &Pool) -> String {
    match pool.dice() {
        0 => "a chance die".into(),
        dice => count(dice, "die"),
    }
}

/// `+2 dice on your next Media roll`.
pub fn modifier(dice: i32, whose: &str, sphere: Option<&Name>) -> String {
    let sign = if dice < 0 { '−' } else { '+' };
    let dice = count(dice.abs(), "die");
    match sphere {
        Some(sphere) => format!("{sign}{dice} on {whose} next {sphere} roll"),
        None => format!("{sign}{dice} on {whose} next roll"),
    }
}

/// What part of a payment came from.
pub fn source_word(source: Source) -> String {
    match source {
        Source::Combine => "gifts".into(),
        own => own.to_string(),
    }
}

/// `4 of 8 left`, naming the sources only where there is more than Standard.
pub fn purses(purses: &[Purse]) -> String {
    let balance = |purse: &Purse| format!("{} of {}", purse.left, purse.allowance);
    match purses {
        [] => "none of your own left".into(),
        [only] if only.source == Source::Standard => format!("{} left", balance(only)),
        _ => {
            let named = |purse: &Purse| format!("{} {}", balance(purse), purse.source);
            format!("{} left", purses.iter().map(named).join(", "))
        }
    }
}

/// `3 Media uses`, with what each source gave unless Standard gave it all.
pub fn paid(sphere: &Name, paid: &[(Source, u32)]) -> String {
    let total: u32 = paid.iter().map(|(_, uses)| uses).sum();
    let total = count(total, &format!("{sphere} use"));
    if let [(Source::Standard, _)] = paid {
        return total;
    }
    let parts = paid
        .iter()
        .map(|(source, uses)| format!("{uses} from {}", source_word(*source)))
        .join(", ");
    format!("{total} ({parts})")
}

/// When spent uses return, for a message that is kept, and may be read after they have.
pub fn returning_on(returns: Option<Time>) -> String {
    match returns {
        Some(at) => format!("Uses return on {}.", moment(at)),
        None => returning(None),
    }
}

/// When spent uses return.
pub fn returning(returns: Option<Time>) -> String {
    match returns {
        Some(at) => format!("Uses return {}.", relative(at)),
        None => "Uses return when a storyteller refreshes them.".into(),
    }
}

/// What was learned, or what now stands. `target` is whoever or whatever it was aimed at.
pub fn finding(finding: &Finding, sphere: &Name, target: Option<&AimName>) -> String {
    let target = target.map_or_else(String::new, AimName::to_string);
    match finding {
        Finding::Nothing => String::new(),
        Finding::Stands => "It worked, as before.".into(),
        Finding::Queued => "It worked. A storyteller will write what comes of it.".into(),
        Finding::Lead(lead) => format!(
            "Someone has Blocked this, and what you spent is lost. Tracing lead {lead} may show \
             who."
        ),
        Finding::Blocking { strength, until } => format!(
            "A Block of {strength} stands on “{target}” until {}. It binds everyone, you too.",
            moment(*until)
        ),
        Finding::Defending { dice, until } => format!(
            "+{} to every {sphere} Defense until {}.",
            count(*dice, "die"),
            moment(*until)
        ),
        Finding::Watching { until } => format!(
            "You will be told each time someone else tries it, until {}.",
            moment(*until)
        ),
        Finding::Following { until } => format!(
            "You will be told what {target} does in {sphere}, until {}.",
            moment(*until)
        ),
        Finding::Grown {
            banked,
            needed,
            level,
        } if banked >= needed => {
            format!("Growth {banked} of {needed}: ready to buy {sphere} {level}.")
        }
        Finding::Grown {
            banked,
            needed,
            level,
        } => format!("Growth {banked} of {needed} towards {sphere} {level}."),
        Finding::Declared { due } => format!(
            "Your Attack on {target}'s {sphere} is rolled on {}. You will be told the result.",
            moment(*due)
        ),
        Finding::Given { action, uses } => format!(
            "{target} now has {} of yours for “{action}”.",
            count(*uses, "use")
        ),
        Finding::Compared { theirs, own } => {
            let compared = match theirs {
                Ordering::Less => "less than",
                Ordering::Equal => "equal to",
                Ordering::Greater => "greater than",
            };
            format!("{target}'s {sphere} level is **{compared}** yours ({own}).")
        }
        Finding::Level(level) => format!("{target} holds **{sphere} {level}** {}.", dots(*level)),
        Finding::Count { level, count: 1 } => {
            format!("**1** character holds {sphere} at level {level}.")
        }
        Finding::Count { level, count } => {
            format!("**{count}** characters hold {sphere} at level {level}.")
        }
        Finding::Holders { level, names } if names.is_empty() => {
            format!("Nobody holds {sphere} at level {level}.")
        }
        Finding::Holders { level, names } => {
            format!("{sphere} at level {level} is held by **{}**.", and(names))
        }
        Finding::Strength(0) => "The Block on it has strength **0**: nothing is in the way.".into(),
        Finding::Strength(strength) => format!(
            "The Block on it has strength **{strength}**. That many extra uses get through (for \
             Growth, as `padding`)."
        ),
        Finding::Responsible(names) => format!("The trail leads to **{}**.", and(names)),
    }
}

/// `Your Defense is 5 dice: …`.
pub fn defense(pool: &Pool) -> String {
    format!("Your Defense is **{}**: {}.", dice_count(pool), sum(pool))
}

/// A lead in one line, as its holder was told it.
pub fn clue(clue: &Clue) -> String {
    let Clue { sphere, action, .. } = clue;
    let mut who = match &clue.actor {
        Some(actor) => format!("**{actor}**"),
        None => "Someone".into(),
    };
    if let Some(donors) = clue.donors.as_ref().filter(|donors| !donors.is_empty()) {
        who += &format!(", helped by **{}**,", and(donors));
    }
    let is_own = clue.giver.is_none();
    let what = match (clue.how, &clue.target) {
        (How::Block, Some(blocked)) if is_own => {
            format!("A Block in {sphere} stopped your “{blocked}”")
        }
        (How::Block, Some(blocked)) => format!("A Block in {sphere} stopped “{blocked}”"),
        (How::Attack, _) if is_own => format!("{who} attacked your {sphere}"),
        (How::Attack, Some(target)) => format!("{who} attacked {target}'s {sphere}"),
        (_, Some(target)) => format!("{who} tried “{action}” in {sphere}, aimed at {target}"),
        (_, None) => format!("{who} tried “{action}” in {sphere}"),
    };
    match &clue.giver {
        Some(giver) => format!("{what} (from {giver})"),
        None => what,
    }
}

/// A lead in one line, with whatever a Trace of it found.
pub fn lead(lead: &LeadView) -> String {
    let clue = clue(&lead.clue);
    match &lead.found {
        Some(found) => format!("{clue}: Traced to **{}**", and(&found.who)),
        None => clue,
    }
}
