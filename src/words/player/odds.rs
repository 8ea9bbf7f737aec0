//! The exact chances of a roll, from the player's own sheet alone (A12).

use super::home::page_of;
use super::{allies, caution};
use crate::rules::allies::odds::{Odds, against_its_match};
use crate::rules::allies::plan::Effort;
use crate::rules::facts::Refused;
use crate::rules::model::{Act, Level, MoveKind, Pool, SphereId};
use crate::rules::rulebook::AlliesNumbers;
use crate::rules::views::{Dossier, MoveView};
use crate::words::message::Message;
use crate::words::text::count;

/// `/odds`.
pub fn odds(
    dossier: &Dossier,
    sphere: SphereId,
    act: Act,
    effort: Effort,
    level: Option<Level>,
) -> Refused<Message> {
    let numbers = &dossier.public.rulebook().allies;
    let odds = dossier.odds(sphere, act, effort, level)?;
    let planned = &odds.planned;
    let mut message = page_of(dossier, format!("Odds: {}", planned.action))
        .lines(caution::lines(&odds.cautions))
        .paragraph(chances(planned, &odds.pool, numbers));
    if planned.short > 0 {
        let enough = count(planned.uses + planned.short, "use");
        message = message.paragraph([format!(
            "With {enough}: {}",
            brief(planned, &odds.pool, numbers)
        )]);
    } else {
        let one_more = brief(planned, &odds.with_one_more_use, numbers);
        message = message.paragraph([format!("One more use: {one_more}")]);
    }
    if let Some(pool) = &odds.with_other_secrecy
        && planned.short == 0
    {
        let manner = if planned.secret { "Openly" } else { "Secretly" };
        message = message.line(format!("{manner}: {}", brief(planned, pool, numbers)));
    }
    Ok(message.paragraph([format!(
        "It would cost {}; you have {}.",
        count(planned.uses, &format!("{} use", planned.sphere)),
        allies::purses(&planned.purses)
    )]))
}

/// The chances of a move's pool, how the pool is made up, and what it leaves out.
pub fn chances(planned: &MoveView, pool: &Pool, numbers: &AlliesNumbers) -> Vec<String> {
    if planned.short > 0 {
        return vec!["Success **0%**: it is Blocked before any roll.".into()];
    }
    let caveat = match planned.kind {
        MoveKind::Attack => {
            "To win, you need more successes than their Defense, whose size you cannot know."
        }
        MoveKind::Trace => {
            "That is at best: a Trace loses a die for each use behind what it traces, which you \
             cannot know."
        }
        MoveKind::CheckType if planned.aim.is_none() => {
            "That is before the level that you check comes off, a die for each. Give `level` to \
             count it."
        }
        _ => "That assumes that no Block of anyone else's is in the way.",
    };
    let headline = if planned.kind == MoveKind::Attack {
        format!(
            "Against a Defense of as many dice, it wins **{}**",
            percent(against_its_match(pool.dice(), numbers))
        )
    } else {
        let odds = Odds::of(pool.dice(), numbers);
        format!(
            "Success **{}**, exceptional **{}**",
            percent(odds.success),
            percent(odds.exceptional)
        )
    };
    vec![
        headline,
        format!("With {}: {}", allies::dice_count(pool), allies::sum(pool)),
        caveat.into(),
    ]
}

fn brief(planned: &MoveView, pool: &Pool, numbers: &AlliesNumbers) -> String {
    // An Attack's chances turn on the Defense.
    if planned.kind == MoveKind::Attack {
        return allies::dice_count(pool);
    }
    let odds = Odds::of(pool.dice(), numbers);
    format!(
        "{}, {} (exceptional {})",
        allies::dice_count(pool),
        percent(odds.success),
        percent(odds.exceptional)
    )
}

/// Never rounded to a certainty that is not there.
fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..0.05 => "under 0.1%".into(),
        99.95.. => "over 99.9%".into(),
        chance => format!("{chance:.1}%"),
    }
}
