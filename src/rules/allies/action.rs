//! G1: check, charge, then look. Every Allies action takes this one path.

use itertools::Itertools;

use super::plan::{Move, Plan};
use super::{attack, effect, witness};
use crate::rules::facts::{Acted, Cost, Event, Finding, Kind, Notice, Outcome, Refused, Shown};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, Aim, CharacterId, Deed, Effect, Game, GameTime, Placement, Roll, SphereId,
};
use crate::rules::rulebook::Blocks;

impl Game {
    /// G3: an effect is over at its exact end.
    pub fn running(&self, sphere: SphereId, clock: GameTime) -> impl Iterator<Item = &Placement> {
        self.placements
            .of(sphere)
            .filter(move |placement| placement.ends > clock)
    }

    /// A25: the Blocks on an action, largest first and then oldest, and what it takes to get through them.
    pub(super) fn blocks_on(
        &self,
        sphere: SphereId,
        wanted: Act,
        clock: GameTime,
    ) -> (Vec<Placement>, u32) {
        let blocks = self
            .running(sphere, clock)
            .filter_map(|placement| match placement.effect {
                Effect::Block { act, strength } if act == wanted => {
                    Some((placement.clone(), strength))
                }
                _ => None,
            });
        let (blocks, strengths): (Vec<_>, Vec<u32>) = blocks
            .sorted_by_key(|(_, it)| std::cmp::Reverse(*it))
            .unzip();
        let strength = match self.house_rules().blocks {
            Blocks::Sum => strengths.iter().sum(),
            Blocks::Highest => strengths.first().copied().unwrap_or(0),
        };
        (blocks, strength)
    }
}

/// Uses pay off a Block first, then the action's cost; only what is left buys dice. Growth pays it in padding (A16).
fn past_block(plan: &Plan, block: u32) -> Option<u32> {
    match plan.act.kind() {
        Kind::Growth => plan.padding.checked_sub(block),
        _ => plan.uses.checked_sub(block + plan.cost),
    }
}

pub fn take(ledger: &mut Ledger, actor: CharacterId, chosen: &Move) -> Refused {
    let plan = ledger.plan(ledger.caller, actor, chosen, ledger.now)?;
    let own_side = plan.own_side(ledger);
    let cost = charge(ledger, &plan);

    let (blocks, block) = ledger.blocks_on(plan.sphere, plan.act, ledger.clock());
    blocks.iter().for_each(|met| ledger.rely(met));
    let mut deed = deed_of(ledger, &plan, block);
    let noticed = witness::report(ledger, &deed);
    let (roll, mut finding) = match past_block(&plan, block) {
        None => {
            deed.outcome = Some(Outcome::Blocked);
            (
                None,
                Finding::Lead(witness::lead_to_block(ledger, actor, &blocks[0], plan.act)),
            )
        }
        Some(_) if plan.act.kind() == Kind::Attack => (None, attack::declare(ledger, &deed)),
        Some(bought) => {
            let roll = plan.act.is_rolled().then(|| roll(ledger, &plan, bought));
            deed.outcome = Some(roll.as_ref().map_or(Outcome::Success, Roll::outcome));
            (
                roll.clone(),
                effect::apply(ledger, &deed, roll, Some(noticed)),
            )
        }
    };
    ledger.put(deed.clone());
    let draws = plan.payment.draws.clone();
    ledger.note(Event::Acted {
        deed: deed.clone(),
        draws,
        blocks,
        block,
        roll: roll.clone(),
        finding: finding.clone(),
    });

    if let Some(outcome) = attack::resolve_if_due(ledger, deed.entry) {
        (deed.outcome, finding) = (Some(outcome), Finding::Nothing);
    }
    let shown = match (plan.withheld(), roll) {
        _ if !plan.act.is_rolled() || deed.outcome == Some(Outcome::Blocked) => Shown::Nothing,
        (Some(why), _) => Shown::OwnSide {
            pool: own_side,
            why,
        },
        (None, roll) => roll.map_or(Shown::Nothing, Shown::Dice),
    };
    ledger.reply(actor, acted(ledger, &deed, finding, shown, Some(cost)));
    Ok(())
}

fn charge(ledger: &mut Ledger, plan: &Plan) -> Cost {
    ledger.kind = plan.act.kind();
    ledger.within(plan.sphere);
    for draw in &plan.payment.draws {
        ledger.spend(plan.actor, plan.sphere, draw);
    }
    if let (Kind::Action, Some(action)) = (plan.act.kind(), plan.act.list_action()) {
        ledger.take_up_offer(plan.actor, action);
    }
    Cost {
        paid: plan.payment.by_source(),
        purses: ledger.purses(plan.actor, plan.sphere),
        returns: ledger.period().returns(),
    }
}

fn deed_of(ledger: &mut Ledger, plan: &Plan, block: u32) -> Deed {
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
        weight: (plan.uses + plan.padding).saturating_sub(block),
        outcome: None,
        growth_lost: 0,
    };
    deed.target()
        .into_iter()
        .chain(deed.donors.clone())
        .for_each(|other| ledger.concerns(other));
    let lead = ledger
        .before
        .leads
        .of(plan.actor)
        .find(|lead| plan.aim == Aim::Deed(lead.deed));
    lead.into_iter().for_each(|lead| ledger.rely(lead));
    deed
}

fn roll(ledger: &mut Ledger, plan: &Plan, bought: u32) -> Roll {
    let traced = if let Aim::Deed(entry) = plan.aim {
        effect::traced(ledger, entry).weight
    } else {
        0
    };
    ledger.roll(
        plan.actor,
        plan.sphere,
        plan.circumstances(ledger, bought, traced),
    )
}

/// A33: an ordinary success in Tracing a secret action reads exactly as a failure.
pub fn as_read(game: &Game, deed: &Deed) -> Option<Outcome> {
    let secret = deed
        .traces()
        .is_some_and(|entry| effect::traced(game, entry).secret);
    deed.outcome.map(|outcome| {
        if secret && outcome == Outcome::Success {
            Outcome::Failure
        } else {
            outcome
        }
    })
}

/// The actor's own account of a deed.
pub fn acted(
    game: &Game,
    deed: &Deed,
    finding: Finding,
    shown: Shown,
    cost: Option<Cost>,
) -> Notice {
    Notice::Acted(Box::new(Acted {
        sphere: game.sphere_name(deed.sphere),
        action: game.act_name(deed.act),
        target: game.aim_name(deed.act, deed.aim),
        details: deed.details.clone(),
        secret: deed.secret,
        kind: deed.act.kind(),
        outcome: as_read(game, deed),
        finding,
        shown,
        cost,
    }))
}
