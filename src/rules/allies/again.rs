//! Rolling an action again, after its sheet has been corrected.

use super::clash;
use super::plan::Plan;
use super::pool::PoolFactors;
use super::uses::Payment;
use crate::rules::allies::moment::Moment;
use crate::rules::facts::{Change, Past, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Deed, Game, MoveKind, Outcome, Roll, Row, Source, Spend};
use crate::rules::rulebook::AlliesNumbers;

/// New dice, and what they come to.
pub struct Again {
    pub roll: Roll,
    pub defense: Option<Roll>,
    pub outcome: Outcome,
}

/// A10: the pool is built anew from the sheet, with the dice that the same uses bought. C5: an
/// action that was Blocked is rolled as if it had met no Block.
pub fn roll(ledger: &mut Ledger, deed: &Deed, past: &Past) -> Refused<Again> {
    ensure(
        deed.act.is_rolled() && deed.outcome.is_some(),
        Refusal::NoRollToRepeat,
    )?;
    if deed.act.kind() == MoveKind::Attack {
        return attack(ledger, deed, past);
    }
    let cost = ledger.act_level(deed.act);
    // Its weight is its uses, less whatever paid off a Block.
    let was_blocked = past.changes.iter().any(|change| matches!(change.row(), Row::Deed(first) if first.outcome == Some(Outcome::Blocked)));
    let bought = if was_blocked { deed.uses } else { deed.weight }.saturating_sub(cost);
    let traced = deed.traces().and_then(|entry| ledger.deeds.get(&entry));
    let traced_weight = traced.map_or(0, |traced| traced.weight);
    let circumstances =
        plan_of(ledger, deed, past, cost).circumstances(ledger, bought, traced_weight);
    let roll = ledger.roll_as_then(deed.actor, deed.sphere, circumstances, &past.changes);
    Ok(Again {
        outcome: roll.outcome(),
        roll,
        defense: None,
    })
}

fn spends(changes: &[Change]) -> impl Iterator<Item = &Spend> {
    changes.iter().filter_map(|change| match &change.after {
        Some(Row::Spend(spend)) => Some(spend),
        _ => None,
    })
}

/// A4, A5: the source that paid first gives the acting level, at the level that it now has.
fn plan_of(game: &Game, deed: &Deed, past: &Past, cost: u32) -> Plan {
    let source = spends(&past.changes)
        .next()
        .map_or(Source::Combine, |spend| spend.source);
    let purses = game.purses(deed.actor, deed.sphere);
    let purse = purses.iter().find(|purse| purse.source == source);
    let acting_level = purse.map_or(deed.acting_level, |purse| purse.level);
    Plan {
        actor: deed.actor,
        sphere: deed.sphere,
        act: deed.act,
        aim: deed.aim,
        details: String::new(),
        secret: deed.secret,
        cost,
        uses: deed.uses,
        padding: 0,
        lead: deed.lead,
        own_block: 0,
        payment: Payment {
            source,
            acting_level,
            draws: Vec::new(),
        },
    }
}

/// A21: both sides roll again, with the Defend dice and the braced uses that they had.
fn attack(ledger: &mut Ledger, deed: &Deed, past: &Past) -> Refused<Again> {
    let target = deed.target().ok_or(Refusal::NoRollToRepeat)?;
    let declared = past.clash.iter().find_map(|change| match &change.before {
        Some(Row::Attack(attack)) => Some(attack),
        _ => None,
    });
    // With no defense window, the Attack was never left open and so has no record.
    let (was_defended, defend_dice) = match declared {
        Some(attack) => (attack.told, attack.defend_dice),
        None => {
            let was_told = past
                .clash
                .iter()
                .any(|change| matches!(change.row(), Row::Lead(lead) if lead.holder == target));
            let then = Moment::of(ledger, deed, &past.then);
            (
                was_told,
                then.game.defend_dice(target, deed.sphere, then.at),
            )
        }
    };
    ensure(was_defended, Refusal::NoRollToRepeat)?;
    let braced = spends(&past.clash).filter(|spend| spend.character == target);
    let braced = braced.map(|spend| spend.uses.unsigned_abs()).sum();

    let bought = deed.uses - AlliesNumbers::BASIC_COST;
    let roll = ledger.roll_as_then(
        deed.actor,
        deed.sphere,
        PoolFactors::of_attack(bought, deed.secret),
        &past.clash,
    );
    let defense = ledger.roll_as_then(
        target,
        deed.sphere,
        PoolFactors::of_defense(braced, defend_dice),
        &past.clash,
    );
    clash::tell_of_new_defense(ledger, deed, defend_dice, &defense);
    let outcome = clash::outcome(clash::attack_wins(&roll, &defense));
    Ok(Again {
        roll,
        defense: Some(defense),
        outcome,
    })
}
