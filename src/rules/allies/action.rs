//! G1: check, charge, then look. Every Allies action takes this one path.

use super::block::Barrier;
use super::plan::{Move, Plan, Verb};
use super::{attack, effect, investigation, witness};
use crate::rules::allies::moment::Moment;
use crate::rules::facts::{Acted, Cost, Event, Finding, Notice, Refusal, Refused, Retry, Shown};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, Aim, Basic, CharacterId, Deed, Game, MoveKind, Named, Outcome, Pool, Roll, Source,
};

/// What came of an action that was paid for.
struct Tried {
    /// `None` while an Attack's window is open.
    outcome: Option<Outcome>,
    roll: Option<Roll>,
    finding: Finding,
}

/// G1: the move is checked against what its player knows, then charged, and only then meets what
/// others have hidden.
pub fn take(ledger: &mut Ledger, actor: CharacterId, chosen: &Move) -> Refused {
    let plan = ledger.plan(ledger.caller, actor, chosen, ledger.now)?;
    let traced_weight = follow_lead(ledger, actor, &chosen.verb)?;
    // Worked out before the roll uses up any modifier.
    let own_side = plan.own_side(ledger);

    let cost = charge(ledger, &plan);

    let barrier = ledger.barrier(plan.sphere, plan.act, ledger.clock());
    for block in &barrier.blocks {
        ledger.rely(block);
    }
    let mut deed = deed_of(ledger, &plan, &barrier);
    let Tried {
        outcome,
        roll,
        mut finding,
    } = attempt(ledger, &plan, &deed, &barrier, traced_weight);
    deed.outcome = outcome;
    ledger.put(deed.clone());
    ledger.note(Event::Acted {
        deed: deed.clone(),
        draws: plan.payment.draws.clone(),
        blocks: barrier.blocks,
        block: barrier.strength,
        roll: roll.clone(),
        finding: finding.clone(),
    });

    if let Some(outcome) = attack::resolve_if_due(ledger, deed.entry) {
        deed.outcome = Some(outcome);
        finding = Finding::Nothing;
    }
    let shown = dice_shown(&plan, &deed, own_side, roll);
    let mut account = account_of(ledger, &deed, finding, shown, Some(cost));
    if deed.outcome == Some(Outcome::Blocked) {
        account.retry = Some(retry(ledger, &plan, &deed));
    }
    ledger.reply(actor, Notice::Acted(Box::new(account)));
    Ok(())
}

/// A Blocked action again, with as many more uses as its actor now knows that it needs.
fn retry(ledger: &Ledger, plan: &Plan, deed: &Deed) -> Retry {
    let block = ledger.known_strength(plan, ledger.clock());
    let mut again = Retry {
        act: plan.act,
        target: deed.target(),
        level: None,
        lead: plan.lead,
        uses: plan.cost + block,
        padding: 0,
        source: Some(plan.payment.source).filter(|source| *source != Source::Standard),
    };
    if plan.act.kind() == MoveKind::Growth {
        again.uses = plan.uses;
        again.padding = block;
    }
    if let Aim::Level(level) = plan.aim {
        again.level = Some(level);
    }
    again
}

/// A30: the weight of the action that a Trace's lead leads to. Any other move follows no lead.
fn follow_lead(ledger: &mut Ledger, actor: CharacterId, verb: &Verb) -> Refused<u32> {
    let Verb::Trace { lead } = *verb else {
        return Ok(0);
    };
    let game = ledger.before;
    let lead = game.own_lead(actor, lead)?;
    let traced = game.deeds.get(&lead.deed).ok_or(Refusal::Gone)?;
    ledger.rely(lead);
    Ok(traced.weight)
}

/// A8: uses are spent whatever the result.
fn charge(ledger: &mut Ledger, plan: &Plan) -> Cost {
    ledger.file_under(plan.act.kind());
    ledger.within(plan.sphere);
    for draw in &plan.payment.draws {
        ledger.spend(plan.actor, plan.sphere, draw);
    }
    if let Act::Basic(Basic::List(action)) = plan.act {
        ledger.take_up_offer(plan.actor, action);
    }
    Cost {
        paid: plan.payment.by_source(),
        purses: ledger.purses(plan.actor, plan.sphere),
        returns: ledger.period().returns(),
    }
}

/// The record of an action, before anything has come of it.
fn deed_of(ledger: &mut Ledger, plan: &Plan, barrier: &Barrier) -> Deed {
    let deed = Deed {
        entry: ledger.entry(),
        actor: plan.actor,
        donors: plan.payment.donors(),
        sphere: plan.sphere,
        act: plan.act,
        aim: plan.aim,
        details: plan.details.clone(),
        secret: plan.secret,
        acting_level: plan.payment.acting_level,
        uses: plan.uses,
        weight: investigation::weight(plan, barrier),
        outcome: None,
        growth_lost: 0,
        lead: plan.lead,
    };
    if let Some(target) = deed.target() {
        ledger.concerns(target);
        ledger.rely_on_name(plan.actor, target);
    }
    for donor in &deed.donors {
        ledger.concerns(*donor);
    }
    deed
}

/// Watchers see the attempt, whatever comes of it (A32). Then it is Blocked (A25), or declared if
/// it is an Attack (A21), or rolled; and what is not rolled simply succeeds.
fn attempt(
    ledger: &mut Ledger,
    plan: &Plan,
    deed: &Deed,
    barrier: &Barrier,
    traced_weight: u32,
) -> Tried {
    let watchers = witness::report(ledger, deed);

    let left_over = barrier.uses_left_over(plan);
    ledger.learn_from_attempt(plan, deed, left_over.is_none());
    let Some(bought) = left_over else {
        let largest = &barrier.blocks[0];
        let lead = witness::lead_to_block(ledger, plan, largest);
        return Tried {
            outcome: Some(Outcome::Blocked),
            roll: None,
            finding: Finding::Lead(lead),
        };
    };
    if plan.act.kind() == MoveKind::Attack {
        return Tried {
            outcome: None,
            roll: None,
            finding: attack::declare(ledger, deed),
        };
    }

    let mut roll = None;
    if plan.act.is_rolled() {
        let circumstances = plan.circumstances(ledger, bought, traced_weight);
        roll = Some(ledger.roll(plan.actor, plan.sphere, circumstances));
    }
    let outcome = Some(roll.as_ref().map_or(Outcome::Success, Roll::outcome));
    let done = Deed {
        outcome,
        ..deed.clone()
    };
    let finding = effect::apply(
        ledger,
        &done,
        &Moment::present(ledger),
        roll.clone(),
        Some(watchers),
    );
    Tried {
        outcome,
        roll,
        finding,
    }
}

/// A12: a player sees the dice whenever the pool follows from what they already know, and
/// otherwise only their own side of the sum.
fn dice_shown(plan: &Plan, deed: &Deed, own_side: Pool, roll: Option<Roll>) -> Shown {
    if !plan.act.is_rolled() || deed.outcome == Some(Outcome::Blocked) {
        return Shown::Nothing;
    }
    match plan.withheld() {
        Some(why) => Shown::OwnSide {
            pool: own_side,
            why,
        },
        None => roll.map_or(Shown::Nothing, Shown::Dice),
    }
}

/// A33: an ordinary success in Tracing a secret action reads exactly as a failure.
pub fn as_read(game: &Game, deed: &Deed) -> Option<Outcome> {
    let is_trace = deed.traces().is_some();
    if is_trace && deed.succeeded() && investigation::unmasked_by(game, deed).is_none() {
        return Some(Outcome::Failure);
    }
    deed.outcome
}

/// The actor's own account of a deed.
pub fn acted(
    game: &Game,
    deed: &Deed,
    finding: Finding,
    shown: Shown,
    cost: Option<Cost>,
) -> Notice {
    Notice::Acted(Box::new(account_of(game, deed, finding, shown, cost)))
}

fn account_of(
    game: &Game,
    deed: &Deed,
    finding: Finding,
    shown: Shown,
    cost: Option<Cost>,
) -> Acted {
    let names = game.names_for(deed.actor);
    let mut suspects = Vec::new();
    if let Finding::Responsible(_) = finding
        && let Some(lead) = deed
            .lead
            .and_then(|number| game.leads.get(&(deed.actor, number)))
        && let Some(found) = &lead.found
    {
        suspects.extend(
            found
                .who
                .iter()
                .filter(|culprit| culprit.id != deed.actor)
                .cloned(),
        );
    }
    Acted {
        kind: deed.act.kind(),
        sphere: Named {
            id: deed.sphere,
            name: names.sphere(deed.sphere),
        },
        action: names.act(deed.act),
        target: names.aim(deed.act, deed.aim),
        details: deed.details.clone(),
        secret: deed.secret,
        outcome: as_read(game, deed),
        finding,
        shown,
        cost,
        suspects,
        retry: None,
    }
}
