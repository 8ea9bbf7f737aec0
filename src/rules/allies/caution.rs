//! What a player is warned of before an Allies move. Only their own sheet, their own effects and
//! what they have been told are read here.

use super::plan::Plan;
use super::pool::PoolFactors;
use crate::rules::facts::Caution;
use crate::rules::model::{Aim, Brace, DAY, Effect, Game, MoveKind, Pool, Source, Time};
use crate::rules::rulebook::Blocks;

impl Game {
    /// Each reason why a planned action may disappoint, the gravest first.
    pub fn cautions_for_move(&self, plan: &Plan, now: Time) -> Vec<Caution> {
        let mut cautions = match plan.act.kind() {
            MoveKind::Defend => self.about_defend(plan, now),
            MoveKind::Growth => self.about_growth(plan),
            MoveKind::Block => Vec::from_iter(self.block_adds_nothing(plan, now)),
            MoveKind::Watch | MoveKind::Follow => Vec::from_iter(self.already_running(plan, now)),
            MoveKind::Trace => Vec::from_iter(self.little_to_trace(plan)),
            MoveKind::Combine => Vec::from_iter(self.gift_lapses_soon(now)),
            _ => Vec::new(),
        };
        cautions.extend(self.block_in_the_way(plan, now));
        if plan.act.is_rolled() && plan.short_of_own_block() == 0 {
            cautions.extend(self.bought_dice_capped(plan));
            cautions.extend(self.higher_source(plan));
        }
        cautions.extend(self.gift_unused(plan));
        cautions.extend(self.weakens_defense(plan, now));
        if plan.secret && !plan.details.is_empty() {
            cautions.push(Caution::DetailsReadable);
        }
        cautions
    }

    /// A21: a brace is worth only the uses that are there to spend, and the dice that count.
    pub fn cautions_for_brace(&self, brace: &Brace, now: Time) -> Vec<Caution> {
        let unbraced = Brace {
            uses: 0,
            ..brace.clone()
        };
        let ready = self.readiness_with(brace, now);
        let mut cautions = Vec::new();
        if ready.spent < brace.uses {
            cautions.push(Caution::BraceShort {
                braced: brace.uses,
                left: ready.spent,
                instead: (ready.on_hand > ready.spent).then_some(Source::Combine),
            });
        }
        let without = self.readiness_with(&unbraced, now).pool;
        cautions.extend(capped(ready.spent, &without, &ready.pool));
        cautions
    }

    /// A21, A22: a Defend helps only Standard dots, and only against later Attacks.
    fn about_defend(&self, plan: &Plan, now: Time) -> Vec<Caution> {
        let &Plan { actor, sphere, .. } = plan;
        if self.level(actor, self.home(sphere)) == 0 {
            return vec![Caution::NothingToDefend(self.sphere_name(sphere))];
        }
        let mut cautions = Vec::new();
        if self.attack_on(actor, sphere).is_some() {
            cautions.push(Caution::DefendTooLate(sphere));
        }
        let standing = self.defend_dice(actor, sphere, now);
        let added = plan.uses * self.rulebook().allies.defend_dice;
        let defense = |dice| self.pool(actor, sphere, PoolFactors::of_defense(0, dice));
        cautions.extend(capped(
            added,
            &defense(standing),
            &defense(standing + added),
        ));
        cautions
    }

    /// A17, A22: Growth is for buying a level, and is lost with a Defense.
    fn about_growth(&self, plan: &Plan) -> Vec<Caution> {
        let mut cautions = Vec::from_iter(self.no_room_to_rise(plan.actor, self.home(plan.sphere)));
        if self.attack_on(plan.actor, plan.sphere).is_some() {
            cautions.push(Caution::GrowthAtStake);
        }
        cautions
    }

    /// A25: by house rule only the highest Block counts.
    fn block_adds_nothing(&self, plan: &Plan, now: Time) -> Option<Caution> {
        let Aim::Action(blocked) = plan.aim else {
            return None;
        };
        let standing = self.own_block(plan.actor, plan.sphere, blocked, self.game_time(now));
        (self.rulebook().blocks == Blocks::Highest && standing > 0)
            .then_some(Caution::DoesNotAdd { standing })
    }

    /// A32: each watcher gets one report, with the best of what they have.
    fn already_running(&self, plan: &Plan, now: Time) -> Option<Caution> {
        let mut running = Vec::new();
        for placement in self.running(plan.sphere, self.game_time(now)) {
            let (aim, kind, exceptional) = match placement.effect {
                Effect::Watch { act, exceptional } => {
                    (Aim::Action(act), MoveKind::Watch, exceptional)
                }
                Effect::Follow {
                    target,
                    exceptional,
                } => (Aim::Character(target), MoveKind::Follow, exceptional),
                _ => continue,
            };
            if placement.owner == plan.actor && aim == plan.aim && kind == plan.act.kind() {
                running.push((placement.ends, exceptional));
            }
        }
        let (ends, exceptional) = running.into_iter().max()?;
        Some(Caution::AlreadyRunning {
            kind: plan.act.kind(),
            until: self.real_time(ends, now),
            exceptional,
        })
    }

    /// A30: a Trace finds only who was responsible.
    fn little_to_trace(&self, plan: &Plan) -> Option<Caution> {
        let clue = &self.leads.get(&(plan.actor, plan.lead?))?.clue;
        if clue.met_own_block {
            return Some(Caution::LeadToOwnBlock);
        }
        Some(Caution::LeadNamesActor {
            actor: clue.actor.clone()?,
            donors_too: clue.donors.is_some(),
        })
    }

    /// A6: what is not drawn lapses with the period.
    fn gift_lapses_soon(&self, now: Time) -> Option<Caution> {
        let lapses = self.period().returns()?;
        (lapses <= now + DAY).then_some(Caution::LapsesSoon(lapses))
    }

    /// A25: uses pay the Block first, whoever placed it.
    fn block_in_the_way(&self, plan: &Plan, now: Time) -> Option<Caution> {
        let kind = plan.act.kind();
        let known = self.known_block(plan.actor, plan.sphere, plan.act, self.game_time(now));
        if let Some(known) = known
            && known.strength > plan.spare()
            && plan.short_of_own_block() == 0
        {
            return Some(Caution::KnownBlock {
                strength: known.strength,
                exact: known.exact,
                at: known.at,
                short: known.strength - plan.spare(),
                kind,
            });
        }
        (plan.own_block > 0).then(|| Caution::OwnBlock {
            strength: plan.own_block,
            short: plan.short_of_own_block(),
            kind,
        })
    }

    fn bought_dice_capped(&self, plan: &Plan) -> Option<Caution> {
        let unbought = self.pool(plan.actor, plan.sphere, plan.circumstances(self, 0, 0));
        capped(
            plan.spare() - plan.own_block,
            &unbought,
            &plan.own_side(self),
        )
    }

    /// A4, A10: Standard pays by default, even where another source has the level for the action.
    fn higher_source(&self, plan: &Plan) -> Option<Caution> {
        if plan.act.kind() == MoveKind::Attack
            || plan.secret
            || plan.cost <= plan.payment.acting_level
        {
            return None;
        }
        let mut purses = self.purses(plan.actor, plan.sphere).into_iter();
        let better = purses.find(|purse| purse.level >= plan.cost && purse.left >= plan.uses)?;
        Some(Caution::HigherSource {
            source: better.source,
            penalty: plan.cost,
        })
    }

    /// A5: only `source:combine` draws on gifts.
    fn gift_unused(&self, plan: &Plan) -> Option<Caution> {
        let left: u32 = self
            .gifts_left(plan.actor)
            .filter(|(gift, _)| gift.sphere == plan.sphere && gift.act == plan.act)
            .map(|(_, left)| left)
            .sum();
        (left > 0 && plan.payment.source != Source::Combine).then_some(Caution::GiftUnused { left })
    }

    /// A21: a brace reserves nothing, so spending can leave a Defense without its uses.
    fn weakens_defense(&self, plan: &Plan, now: Time) -> Option<Caution> {
        let &Plan { actor, sphere, .. } = plan;
        let attack = self.attack_on(actor, sphere);
        if attack.is_some_and(|attack| self.refreshes_by(self.rolled_at(attack, now))) {
            return None;
        }
        let before = self.purses(actor, sphere);
        let after = plan.payment.leaves(&before);
        if let Some(brace) = self.braces.get(&(actor, sphere)) {
            let left = brace.spends(&after);
            return (left < brace.spends(&before)).then_some(Caution::BraceShort {
                braced: brace.uses,
                left,
                instead: None,
            });
        }
        let empties = before != after && after.iter().all(|purse| purse.left == 0);
        (attack.is_some() && empties).then_some(Caution::NothingLeftToBrace)
    }
}

/// A10: the dice that are paid for and, under the strict house rule, never reach the pool.
fn capped(paid_for: u32, without: &Pool, with: &Pool) -> Option<Caution> {
    let gained = with.total().abs_diff(without.total());
    (gained < paid_for).then(|| Caution::DiceCapped(paid_for - gained))
}
