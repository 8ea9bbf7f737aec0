//! Allies results, in words.

use std::cmp::Ordering;

use itertools::Itertools;

use super::tap::{Draft, Tap};
use crate::rules::allies::pool::{Pool, Term};
use crate::rules::allies::uses::{Purse, Source};
use crate::rules::command::Play;
use crate::rules::facts::{Acted, Cost, Defended, Finding, Kind, Outcome, Shown, Withheld};
use crate::rules::model::{CharacterId, Clue, How, Name, Roll, Time};
use crate::words::message::{Message, Tone};
use crate::words::text::{and, count, dots, moment, quote, relative};

pub const OVERRULED: &str = "A storyteller has changed this result.";

pub fn outcome(outcome: Outcome) -> (Tone, &'static str) {
    match outcome {
        Outcome::Blocked => (Tone::Blocked, "Blocked"),
        Outcome::Failure => (Tone::Failure, "Failure"),
        Outcome::Success => (Tone::Success, "Success"),
        Outcome::Exceptional => (Tone::Exceptional, "Exceptional success"),
    }
}

/// `Manipulation 3 + Persuasion 2 + Allies 4 − 2 (secrecy)`.
pub fn sum(pool: &Pool) -> String {
    let terms = pool
        .0
        .iter()
        .filter(|(_, dice)| *dice != 0)
        .enumerate()
        .map(|(at, (term, dice))| {
            let label = match term {
                Term::Trait(name) => name.to_string(),
                Term::Level => "Allies".into(),
                Term::Status => "Status".into(),
                Term::Cap(humanity) => format!("Humanity {humanity} caps it"),
                Term::Bought => "extra uses".into(),
                Term::Defend => "Defend".into(),
                Term::Secret => "secrecy".into(),
                Term::AboveLevel => "above your level".into(),
                Term::Investigation => "difficulty".into(),
                Term::Unskilled(skill) => format!("no {skill}"),
                Term::Modifier => "storyteller".into(),
            };
            if *dice < 0 {
                format!("− {} ({label})", -dice)
            } else {
                format!("{}{label} {dice}", if at > 0 { "+ " } else { "" })
            }
        });
    terms.format(" ").to_string()
}

pub fn faces(roll: &Roll) -> String {
    let face = |face: &u8| match (roll.succeeds(*face), face) {
        (true, 10) => "**10**".into(),
        (true, _) => face.to_string(),
        (false, _) => format!("~~{face}~~"),
    };
    format!(
        "{} → {}",
        roll.faces.iter().map(face).join(" "),
        count(roll.successes(), "success")
    )
}

pub fn dice_count(pool: &Pool) -> String {
    if pool.dice() == 0 {
        "a chance die".into()
    } else {
        count(pool.dice(), "die")
    }
}

fn own_roll(roll: &Roll) -> String {
    format!(
        "Rolled {}: {}\n{}",
        dice_count(&roll.pool),
        faces(roll),
        sum(&roll.pool)
    )
}

fn shown(shown: &Shown) -> String {
    match shown {
        Shown::Nothing => String::new(),
        Shown::Dice(roll) => own_roll(roll),
        Shown::OwnSide { pool, why } => {
            let why = match why {
                Withheld::ExtraUses => {
                    "A roll with extra uses always stays hidden, as its dice could give away other people's moves."
                }
                Withheld::Trace => {
                    "You lose a die for each use behind what you traced. You cannot know how many, so the roll stays \
                     hidden."
                }
                Withheld::Attack => "An Attack's dice stay hidden.",
            };
            format!("Your side: {} = {}. {why}", sum(pool), pool.total())
        }
    }
}

/// `+2 dice on your next Media roll`.
pub fn modifier(dice: i32, whose: &str, sphere: Option<&Name>) -> String {
    let sphere = sphere.map_or_else(String::new, |sphere| format!("{sphere} "));
    format!(
        "{}{} on {whose} next {sphere}roll",
        if dice < 0 { '−' } else { '+' },
        count(dice.abs(), "die")
    )
}

pub fn source_word(source: Source) -> String {
    if source == Source::Combine {
        "gifts".into()
    } else {
        source.to_string()
    }
}

/// `4 of 8 left`, naming the sources only where there is more than Standard.
pub fn purses(purses: &[Purse]) -> String {
    let named = purses.iter().any(|purse| purse.source != Source::Standard);
    let one = |it: &Purse| {
        format!(
            "{} of {}{}",
            it.left,
            it.allowance,
            if named {
                format!(" {}", it.source)
            } else {
                String::new()
            }
        )
    };
    if purses.is_empty() {
        "none of your own left".into()
    } else {
        format!("{} left", purses.iter().map(one).join(", "))
    }
}

pub fn paid(sphere: &Name, paid: &[(Source, u32)]) -> String {
    let uses = count(
        paid.iter().map(|(_, uses)| uses).sum::<u32>(),
        &format!("{sphere} use"),
    );
    match paid {
        [(Source::Standard, _)] => uses,
        _ => format!(
            "{uses} ({})",
            paid.iter()
                .map(|(from, uses)| format!("{uses} from {}", source_word(*from)))
                .join(", ")
        ),
    }
}

pub fn returning(returns: Option<Time>) -> String {
    returns.map_or(
        "Uses return when a storyteller refreshes them.".into(),
        |at| format!("Uses return {}.", relative(at)),
    )
}

fn cost(sphere: &Name, cost: &Cost) -> String {
    format!(
        "Spent {}; {}. {}",
        paid(sphere, &cost.paid),
        purses(&cost.purses),
        returning(cost.returns)
    )
}

/// What was learned, or what now stands. `target` is whoever or whatever it was aimed at.
pub fn finding(finding: &Finding, sphere: &Name, target: Option<&Name>) -> String {
    let target = target.map_or_else(String::new, Name::to_string);
    match finding {
        Finding::Nothing => String::new(),
        Finding::Stands => "It worked, as before.".into(),
        Finding::Queued => "It worked. A storyteller will write what comes of it.".into(),
        Finding::Lead(lead) => {
            format!(
                "Someone has Blocked this, and what you spent is lost. Tracing lead {lead} may show who."
            )
        }
        Finding::Blocking { strength, until } => {
            format!(
                "A Block of {strength} stands on “{target}” until {}. It binds everyone, you too.",
                moment(*until)
            )
        }
        Finding::Defending { dice, until } => {
            format!(
                "+{dice} dice to every {sphere} Defense until {}.",
                moment(*until)
            )
        }
        Finding::Watching { until } => {
            format!(
                "You will be told each time someone else tries it, until {}.",
                moment(*until)
            )
        }
        Finding::Following { until } => {
            format!(
                "You will be told what {target} does in {sphere}, until {}.",
                moment(*until)
            )
        }
        Finding::Grown { banked, needed } if banked >= needed => {
            format!("Growth {banked} of {needed}: ready to buy {sphere} {needed}.")
        }
        Finding::Grown { banked, needed } => {
            format!("Growth {banked} of {needed} towards {sphere} {needed}.")
        }
        Finding::Declared { due } => {
            format!(
                "Your Attack on {target}'s {sphere} is rolled {}. You will be told the result.",
                relative(*due)
            )
        }
        Finding::Given { action, uses } => format!(
            "{target} now has {} of yours for “{action}”.",
            count(*uses, "use")
        ),
        Finding::Compared { theirs, own } => {
            let word = match theirs {
                Ordering::Less => "less than",
                Ordering::Equal => "equal to",
                Ordering::Greater => "greater than",
            };
            format!("{target}'s {sphere} level is **{word}** yours ({own}).")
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
        Finding::Strength(strength) => {
            format!(
                "The Block on it has strength **{strength}**. That many extra uses get through (for Growth, as \
                 `padding`)."
            )
        }
        Finding::Responsible(names) => format!("The trail leads to **{}**.", and(names)),
    }
}

fn trace_button(message: Message, to: CharacterId, lead: u32) -> Message {
    message.main_button(
        "Trace",
        Draft {
            number: Some(lead),
            ..Draft::of(Tap::Trace)
        }
        .open(to),
    )
}

pub fn acted(acted: &Acted, to: CharacterId) -> Message {
    let Acted {
        sphere,
        action,
        target,
        ..
    } = acted;
    let (tone, word) = acted.outcome.map_or((Tone::Plain, "Declared"), outcome);
    let learned = match (&acted.finding, acted.outcome, &acted.shown, target) {
        (
            Finding::Nothing,
            Some(result),
            Shown::OwnSide {
                why: Withheld::Attack,
                ..
            },
            Some(target),
        ) => attack_result(sphere, target, result.succeeded()),
        (Finding::Nothing, ..) => match acted.kind {
            Kind::Watch | Kind::Follow => {
                format!("No {} is in place. You can try again.", acted.kind)
            }
            Kind::Trace => {
                "The trail went cold. You can try this lead again; each extra use adds a die."
                    .into()
            }
            _ => "Nothing came of it.".into(),
        },
        (blocked @ Finding::Lead(_), ..) => {
            let extra = if acted.kind == Kind::Growth {
                "`padding`"
            } else {
                "extra uses"
            };
            format!(
                "{}\nTo get through, add {extra} equal to the Block. Read Block measures it.",
                finding(blocked, sphere, None)
            )
        }
        (found, ..) => finding(found, sphere, target.as_ref()),
    };
    let aimed = target
        .as_ref()
        .map_or_else(String::new, |target| format!(" ({target})"));
    let message = Message::new(tone, format!("{word}: {action}{aimed}"))
        .line(if acted.cost.is_none() { OVERRULED } else { "" })
        .line(learned)
        .line(quote(&acted.details))
        .paragraph([shown(&acted.shown)])
        .paragraph(acted.cost.iter().map(|it| cost(sphere, it)))
        .footer(format!(
            "{}{}",
            sphere.as_str(),
            if acted.secret {
                " · done secretly"
            } else {
                ""
            }
        ));
    match acted.finding {
        Finding::Lead(lead) => trace_button(message, to, lead),
        Finding::Grown { banked, needed } if banked >= needed => message.main_button(
            "Buy",
            Play::BuyAllies {
                sphere: sphere.as_str().into(),
            }
            .by(to),
        ),
        _ => message,
    }
}

/// A lead in one line, as its holder was told it.
pub fn clue(clue: &Clue) -> String {
    let Clue { sphere, action, .. } = clue;
    let who = clue
        .actor
        .as_ref()
        .map_or("Someone".into(), |actor| format!("**{actor}**"));
    match (clue.how, &clue.target) {
        (How::Block, Some(blocked)) => format!("A {sphere} Block stopped your “{blocked}”"),
        (How::Attack, _) => format!("{who} attacked your {sphere}"),
        (_, Some(target)) => format!("{who} tried “{action}” in {sphere}, aimed at {target}"),
        (_, None) => format!("{who} tried “{action}” in {sphere}"),
    }
}

pub fn lead(number: u32, found: &Clue, to: CharacterId) -> Message {
    let heading = match found.how {
        How::Watch => "Watch report",
        How::Follow => "Follow report",
        _ => "Word reaches you",
    };
    let message = Message::new(Tone::Alert, format!("{heading}: {}", found.action))
        .line(format!("{}.", clue(found)))
        .line(quote(found.details.as_deref().unwrap_or_default()))
        .line(match found.actor {
            Some(_) => format!(
                "This is lead {number}. A Trace would show only whether anyone helped them."
            ),
            None => format!("This is lead {number}. A Trace may show who was behind it."),
        });
    trace_button(message, to, number)
}

pub fn under_attack(sphere: &Name, due: Time, braced: u32, to: CharacterId) -> Message {
    let ready = match braced {
        0 => "Your Defense is rolled for free. **Brace** to add a die for each use that you spend on it.".into(),
        _ => format!("You are braced to spend {} on your Defense, for a die each.", count(braced, "use")),
    };
    Message::new(Tone::Alert, format!("Your {sphere} is under attack"))
        .line(format!(
            "Someone is moving against your {sphere} Allies. It is decided {}, and a dot is at stake.",
            relative(due)
        ))
        .line(ready)
        .main_button("Brace", Draft { sphere: Some(sphere.as_str().into()), ..Draft::of(Tap::Brace) }.open(to))
}

fn attack_result(sphere: &Name, target: &Name, won: bool) -> String {
    if won {
        format!("{target} loses a dot of {sphere}.")
    } else {
        format!("Your Attack on {target}'s {sphere} came to nothing.")
    }
}

pub fn attack_ended(sphere: &Name, target: &Name, won: bool) -> Message {
    let (tone, word) = outcome(if won {
        Outcome::Success
    } else {
        Outcome::Failure
    });
    Message::new(tone, format!("{word}: Attack ({target})"))
        .line(attack_result(sphere, target, won))
        .footer(sphere.as_str())
}

pub fn defended(defended: &Defended, to: CharacterId) -> Message {
    let Defended {
        sphere,
        level,
        lead,
        ..
    } = defended;
    let (tone, word) = outcome(match &defended.roll {
        _ if defended.lost => Outcome::Failure,
        Some(roll) => roll.outcome().max(Outcome::Success),
        None => Outcome::Success,
    });
    let growth = if defended.growth_lost > 0 {
        " and your Growth"
    } else {
        ""
    };
    let result = match defended.lost {
        true => format!(
            "The Attack got through. You lose a dot{growth}: {sphere} is now {level} {}.",
            dots(*level)
        ),
        false if *level == 0 => "The Attack found nothing left to take.".into(),
        false => format!(
            "The Attack failed. {sphere} stays at {level} {}.",
            dots(*level)
        ),
    };
    let who = match &defended.attackers[..] {
        [] => format!("Tracing lead {lead} may show who attacked you."),
        names => format!(
            "Your Defend caught them out: it was **{}**. This is lead {lead}.",
            and(names)
        ),
    };
    let message = Message::new(tone, format!("{word}: Defense of {sphere}"))
        .line(result)
        .lines(
            defended
                .locked_until
                .map(|until| format!("You can buy back in {}.", relative(until))),
        )
        .line(who)
        .paragraph(defended.roll.iter().map(own_roll))
        .when(defended.braced > 0, |it| {
            it.line(format!("Bracing spent {}.", count(defended.braced, "use")))
        });
    message.when(defended.attackers.is_empty(), |it| {
        trace_button(it, to, *lead)
    })
}
