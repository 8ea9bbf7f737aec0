//! Notices of Allies moves: the reader's own, and those that reach them.

use super::{alert, plain};
use crate::intent::{Draft, Tap};
use crate::rules::facts::{Acted, Cost, Defended, Finding, Readiness, Retry, Shown, Withheld};
use crate::rules::model::{
    Act, ActName, CharacterId, Clue, How, MoveKind, Name, Named, Outcome, Roll, Source, SphereId,
    Time,
};
use crate::rules::play::Play;
use crate::words::message::{Message, Tone};
use crate::words::player::allies::{
    OVERRULED, clue, defense, dice_count, faces, finding, outcome, paid, purses, returning_on, sum,
};
use crate::words::text::{and, count, dots, moment, quote};

fn with_trace_button(message: Message, lead: u32, to: CharacterId) -> Message {
    message.main_button("Trace", Draft::pursuing(Tap::Trace, lead).open(to))
}

/// How many of those who were named get buttons of their own.
const SUSPECTS: usize = 2;

/// Attack and Follow, for those who were found to be behind something.
fn with_pursuit(
    mut message: Message,
    sphere: SphereId,
    suspects: &[Named<CharacterId>],
    to: CharacterId,
) -> Message {
    for suspect in suspects
        .iter()
        .filter(|suspect| suspect.id != to)
        .take(SUSPECTS)
    {
        for (word, tap) in [("Attack", Tap::Attack), ("Follow", Tap::Follow)] {
            let label = match suspects {
                [_] => word.to_owned(),
                _ => format!("{word} {}", suspect.plain()),
            };
            message = message.button(label, Draft::against(tap, sphere, suspect.id).open(to));
        }
    }
    message
}

/// The ways past a Block: measuring it, or the same action with more uses and the same details.
fn with_ways_past(mut message: Message, acted: &Acted, retry: Retry, to: CharacterId) -> Message {
    let read = Draft {
        action: Some(retry.act),
        ..Draft::within(Tap::ReadBlock, acted.sphere.id)
    };
    message = message.button("Read Block", read.open(to));
    let again = Draft {
        details: Some(acted.details.clone()).filter(|details| !details.is_empty()),
        secret: acted.secret,
        ..Draft::retrying(acted.sphere.id, retry)
    };
    message.button("Try again with more", again.open(to))
}

fn result(acted: &Acted) -> Message {
    let (tone, word) = acted.outcome.map_or((Tone::Plain, "Declared"), outcome);
    let title = match &acted.target {
        Some(target) => format!("{word}: {} ({target})", acted.action),
        None => format!("{word}: {}", acted.action),
    };
    Message::new(tone, title).lines(acted.cost.is_none().then_some(OVERRULED))
}

/// For paper, without the dice, or what was left to spend that day.
pub fn acted_in_brief(acted: &Acted) -> Message {
    let is_news = !matches!(acted.finding, Finding::Queued);
    let found = is_news.then(|| learned(acted));
    result(acted)
        .lines(found.as_ref().and_then(|found| found.lines().next()))
        .line(quote(&acted.details))
}

/// The outcome, then what was learned, the dice, and what it cost.
pub fn acted(acted: &Acted, to: CharacterId) -> Message {
    let mut footer = acted.sphere.plain();
    if acted.secret {
        footer += " · done secretly";
    }
    let message = result(acted)
        .line(learned(acted))
        .line(quote(&acted.details))
        .paragraph(dice(&acted.shown))
        .paragraph(
            acted
                .cost
                .as_ref()
                .map(|cost| spent(&acted.sphere.name, cost)),
        )
        .footer(footer);
    match acted.finding {
        Finding::Lead(lead) => {
            let message = with_trace_button(message, lead, to);
            match acted.retry {
                Some(retry) => with_ways_past(message, acted, retry, to),
                None => message,
            }
        }
        Finding::Responsible(_) => with_pursuit(message, acted.sphere.id, &acted.suspects, to),
        Finding::Grown { banked, needed, .. } if banked >= needed => message.main_button(
            "Buy",
            Play::BuyAllies {
                sphere: acted.sphere.id,
            }
            .by(to),
        ),
        _ => message,
    }
}

fn learned(acted: &Acted) -> String {
    let found = finding(&acted.finding, &acted.sphere.name, acted.target.as_ref());
    match acted.finding {
        Finding::Nothing => nothing_found(acted),
        Finding::Lead(_) => {
            let extra = if acted.kind == MoveKind::Growth {
                "`padding`"
            } else {
                "extra uses"
            };
            format!(
                "{found}\nTo get through, add {extra} equal to the Block. Read Block measures it."
            )
        }
        _ => found,
    }
}

fn nothing_found(acted: &Acted) -> String {
    if let Shown::OwnSide {
        why: Withheld::Attack,
        ..
    } = acted.shown
        && let Some(result) = acted.outcome
        && let Some(target) = &acted.target
    {
        return attack_result(&acted.sphere.name, target, result.succeeded());
    }
    match acted.kind {
        MoveKind::Watch | MoveKind::Follow => {
            format!("No {} is in place. You can try again.", acted.kind)
        }
        MoveKind::Trace => {
            "The trail went cold. You can try this lead again; each extra use adds a die.".into()
        }
        // An NPC's success waits for no outcome.
        MoveKind::Action if acted.outcome.is_some_and(|outcome| outcome.succeeded()) => {
            "It worked.".into()
        }
        _ => "Nothing came of it.".into(),
    }
}

pub(super) fn own_roll(roll: &Roll) -> String {
    format!(
        "Rolled {}: {}\n{}",
        dice_count(&roll.pool),
        faces(roll),
        sum(&roll.pool)
    )
}

fn dice(shown: &Shown) -> Option<String> {
    match shown {
        Shown::Nothing => None,
        Shown::Dice(roll) => Some(own_roll(roll)),
        Shown::OwnSide { pool, why } => Some(format!(
            "Your side: {} = {}. {}",
            sum(pool),
            pool.total(),
            why_hidden(*why)
        )),
    }
}

fn why_hidden(why: Withheld) -> &'static str {
    match why {
        Withheld::ExtraUses => {
            "A roll with extra uses always stays hidden, as its dice could give away other \
             people's moves."
        }
        Withheld::Trace => {
            "You lose a die for each use behind what you traced. You cannot know how many, so the \
             roll stays hidden."
        }
        Withheld::Attack => "An Attack's dice stay hidden.",
    }
}

fn spent(sphere: &Name, cost: &Cost) -> String {
    format!(
        "Spent {}; {}. {}",
        paid(sphere, &cost.paid),
        purses(&cost.purses),
        returning_on(cost.returns)
    )
}

/// For paper.
pub fn lead_in_brief(number: u32, found: &Clue) -> Message {
    alert(format!("Lead {number}: {}", clue(found))).lines(found.details.as_deref().map(quote))
}

pub fn lead(number: u32, found: &Clue, to: CharacterId) -> Message {
    let heading = match (&found.giver, found.how) {
        (Some(giver), _) => format!("A lead from {giver}"),
        (None, How::Watch) => "Watch report".into(),
        (None, How::Follow) => "Follow report".into(),
        (None, _) => "Word reaches you".into(),
    };
    let trace = match found.actor {
        Some(_) if found.donors.is_some() => "A Trace would show no more.",
        Some(_) => "A Trace would show only whether anyone helped them.",
        None => "A Trace may show who was behind it.",
    };
    let message = alert(format!("{heading}: {}", found.action))
        .line(format!("{}.", clue(found)))
        .lines(found.details.as_deref().map(quote))
        .line(format!("This is lead {number}. {trace}"));
    with_trace_button(message, number, to)
}

/// What bracing adds, or could add, counting only the uses that will be there.
fn bracing(braced: u32, readiness: &Readiness) -> String {
    let &Readiness { spent, on_hand, .. } = readiness;
    if on_hand == 0 {
        return "It is rolled for free. You have no uses left to add to it.".into();
    }
    if braced == 0 {
        return format!(
            "It is rolled for free. **Brace** to add a die for each use that you spend on it; \
             you will have {on_hand}."
        );
    }
    if spent < braced {
        return format!(
            "That counts {spent} of the {} that you braced, as no more are left there.",
            count(braced, "use")
        );
    }
    format!(
        "You are braced to spend {} on your Defense, and that is counted.",
        count(braced, "use")
    )
}

pub fn under_attack(
    sphere: &Named<SphereId>,
    due: Time,
    braced: u32,
    readiness: &Readiness,
    to: CharacterId,
) -> Message {
    let brace = Draft::within(Tap::Brace, sphere.id).open(to);
    alert(format!("Your {sphere} is under attack"))
        .line(format!(
            "Someone is moving against your {sphere} Allies. It is decided on {}, and a dot is \
             at stake.",
            moment(due)
        ))
        .line(defense(&readiness.pool))
        .line(bracing(braced, readiness))
        .line("A new Defend would not help against this Attack.")
        .when(readiness.on_hand > 0, |warning| {
            warning.main_button("Brace", brace)
        })
}

fn attack_result(sphere: &Name, target: &impl std::fmt::Display, won: bool) -> String {
    if won {
        format!("{target} loses a dot of {sphere}.")
    } else {
        format!("Your Attack on {target}'s {sphere} came to nothing.")
    }
}

pub fn attack_ended(sphere: &Name, target: &Name, won: bool, overruled: bool) -> Message {
    let result = if won {
        Outcome::Success
    } else {
        Outcome::Failure
    };
    let (tone, word) = outcome(result);
    Message::new(tone, format!("{word}: Attack ({target})"))
        .line(attack_result(sphere, target, won))
        .lines(overruled.then_some(OVERRULED))
        .footer(sphere.as_str())
}

pub fn defended(defended: &Defended, to: CharacterId) -> Message {
    let Defended {
        sphere,
        lead,
        attackers,
        ..
    } = defended;
    let grade = match &defended.roll {
        _ if defended.lost => Outcome::Failure,
        Some(roll) => roll.outcome().max(Outcome::Success),
        None => Outcome::Success,
    };
    let (tone, word) = outcome(grade);
    let lockout = defended
        .locked_until
        .map(|until| format!("You can buy back in after {}.", moment(until)));
    let who = if attackers.is_empty() {
        format!("Tracing lead {lead} may show who attacked you.")
    } else {
        let names = and(attackers);
        format!("Your Defend caught them out: it was **{names}**. This is lead {lead}.")
    };
    let mut message = Message::new(tone, format!("{word}: Defense of {sphere}"))
        .line(defense_result(defended))
        .lines(lockout)
        .line(who)
        .paragraph(defended.roll.as_ref().map(own_roll));
    if defended.braced > 0 {
        message = message.line(format!("Bracing spent {}.", count(defended.braced, "use")));
    }
    if attackers.is_empty() {
        message = with_trace_button(message, *lead, to);
    }
    with_pursuit(message, defended.sphere_id, attackers, to)
}

fn defense_result(defended: &Defended) -> String {
    let Defended { sphere, level, .. } = defended;
    let dots = dots(*level);
    if defended.lost {
        let loss = if defended.growth_lost > 0 {
            "a dot and your Growth"
        } else {
            "a dot"
        };
        format!("The Attack got through. You lose {loss}: {sphere} is now {level} {dots}.")
    } else if *level == 0 {
        "The Attack found nothing left to take.".into()
    } else {
        format!("The Attack failed. {sphere} stays at {level} {dots}.")
    }
}

pub fn gifted(
    donor: &Name,
    sphere: &Named<SphereId>,
    action: &ActName,
    act: Act,
    uses: u32,
    lapses: Option<Time>,
    to: CharacterId,
) -> Message {
    let uses = count(uses, &format!("{sphere} use"));
    let lapses = lapses.map_or("when uses next return".into(), |at| {
        format!("on {}", moment(at))
    });
    let from_the_gift = Draft {
        source: Some(Source::Combine),
        ..Draft::taking(sphere.id, act)
    };
    alert(format!("A gift from {donor}"))
        .line(format!("{donor} gives you {uses} for “{action}”."))
        .line("To spend it, make that move from `/home`, or add `source:combine` to its command.")
        .line(format!("It lapses {lapses}."))
        .main_button("Make a move", from_the_gift.open(to))
}

pub fn shared(lead: u32, to: &Name) -> Message {
    plain(format!("Lead {lead} passed to {to}"))
        .line("They have what it first said, and your name. Nothing was spent.")
}

pub fn braced(sphere: &Name, uses: u32, source: Source, left: u32) -> Message {
    if uses == 0 {
        return plain(format!("No longer braced in {sphere}"))
            .line("Your Defenses there spend nothing.");
    }
    let uses = match source {
        Source::Combine => format!("{} from any of your sources", count(uses, "use")),
        own => count(uses, &format!("{own} use")),
    };
    plain(format!("Braced in {sphere}")).line(format!(
        "Each Defense will spend up to {}, for a die each, until you change this. Nothing is \
         spent yet; you have {left} left.",
        uses
    ))
}
