//! A19 to A22: declaring an Attack, and a storyteller's word on the result.

use super::{clash, seconds_in};
use crate::rules::facts::{Finding, Notice, Override, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Attack, Bar, CharacterId, Deed, Effect, EntryId, Game, HOUR, Kind, Limit, Matter, Measure,
    Named, Outcome, SphereId, Time,
};
use crate::rules::rulebook::{AlliesNumbers, AttackLimit};

impl Game {
    /// The waits that still hold a character back.
    pub fn limits_on(&self, character: CharacterId, now: Time) -> impl Iterator<Item = &Limit> {
        let clock = self.game_time(now);
        self.limits
            .of(character)
            .filter(move |limit| limit.ends > clock)
    }

    /// A20: one Attack a week on one character's one Type. Only the attacker's own week can
    /// refuse them, since anyone else's is a secret.
    pub(super) fn may_attack(
        &self,
        attacker: CharacterId,
        target: CharacterId,
        sphere: SphereId,
        now: Time,
    ) -> Refused {
        for limit in self.limits_on(attacker, now) {
            if let Bar::Week {
                target: attacked, ..
            } = limit.bar
                && attacked == target
                && limit.sphere == sphere
            {
                return Err(Refusal::AttackedThisWeek {
                    target: self.names_for(attacker).character(target),
                    sphere: self.sphere_name(sphere),
                    until: self.real_time(limit.ends, now),
                });
            }
        }
        Ok(())
    }
}

/// A21: the defense window opens. A target with Standard dots in the Type is told at once that it
/// is under attack, and not by whom.
pub(super) fn declare(ledger: &mut Ledger, deed: &Deed) -> Finding {
    let sphere = deed.sphere;
    let target = target_of(deed);
    let void = is_void(ledger, target, sphere);
    start_week(ledger, deed, void);

    let window = i64::from(ledger.rulebook().defense_window) * HOUR;
    let told = !void && ledger.level(target, ledger.home(sphere)) > 0;
    let defend_dice = standing_defend_dice(ledger, target, sphere);
    ledger.put(Attack {
        called_off: false,
        entry: deed.entry,
        deed: deed.clone(),
        due: Some(ledger.clock() + window),
        told,
        void,
        defend_dice,
    });

    let due = ledger.now + window;
    if told && window > 0 {
        let warning = Notice::UnderAttack {
            sphere: Named {
                id: sphere,
                name: ledger.sphere_name(sphere),
            },
            due,
            braced: ledger.braced(target, sphere),
            readiness: ledger.readiness(target, sphere, defend_dice, due),
        };
        ledger.tell(target, warning);
        // G5: nobody reads an NPC's inbox, so the storytellers get a card.
        if ledger.character(target).is_npc() {
            let attack = deed.entry;
            ledger.enqueue(Some(target), None, Matter::UnderAttack { sphere, attack });
        }
    }
    Finding::Declared { due }
}

/// A20: under the `per-target` house rule, an Attack within a week of someone else's that counted
/// is void.
fn is_void(ledger: &mut Ledger, target: CharacterId, sphere: SphereId) -> bool {
    if ledger.rulebook().attack_limit == AttackLimit::PerAttacker {
        return false;
    }
    let counted = Bar::Week {
        target,
        counted: true,
    };
    for limit in ledger.before.limits.all() {
        if limit.sphere == sphere && limit.bar == counted && limit.ends > ledger.clock() {
            ledger.rely(limit);
            return true;
        }
    }
    false
}

/// A20: the week is counted from the declaration, won or lost. A void Attack starts only its own
/// attacker's week.
fn start_week(ledger: &mut Ledger, deed: &Deed, void: bool) {
    let id = ledger.new_id();
    ledger.put(Limit {
        character: deed.actor,
        id,
        sphere: deed.sphere,
        bar: Bar::Week {
            target: target_of(deed),
            counted: !void,
        },
        ends: ledger.clock() + seconds_in(ledger.rulebook().allies.attack_days),
    });
}

/// A21: the Defend dice that stand at the declaration.
fn standing_defend_dice(ledger: &mut Ledger, defender: CharacterId, sphere: SphereId) -> u32 {
    for placement in ledger.before.running(sphere, ledger.clock()) {
        if matches!(placement.effect, Effect::Defend { .. }) && placement.owner == defender {
            ledger.rely(placement);
        }
    }
    ledger.defend_dice(defender, sphere, ledger.now)
}

/// A21: with no defense window, an Attack is over in the entry that declares it.
pub(super) fn resolve_if_due(ledger: &mut Ledger, entry: EntryId) -> Option<Outcome> {
    let attack = ledger.attacks.get(&entry)?.clone();
    if attack.due != Some(ledger.clock()) {
        return None;
    }
    let won = clash::fight(ledger, &attack, None);
    Some(clash::outcome(won))
}

/// Ends the window. With a `verdict`, a storyteller's word stands for the rolls.
pub fn resolve(ledger: &mut Ledger, attack: &Attack, verdict: Option<bool>) {
    ledger.file_under(Kind::Attack);
    ledger.concerns_in(attack.deed.actor, attack.deed.sphere);
    let won = clash::fight(ledger, attack, verdict);
    let card = Matter::UnderAttack {
        sphere: attack.deed.sphere,
        attack: attack.entry,
    };
    ledger.lapse(|request| request.matter == card);
    // A22: the attacker learns only Success or Failure, and always when the window ends.
    let result = Notice::AttackEnded {
        sphere: ledger.sphere_name(attack.deed.sphere),
        target: ledger
            .names_for(attack.deed.actor)
            .character(attack.target()),
        won,
        overruled: false,
    };
    ledger.tell(attack.deed.actor, result);
}

/// A storyteller turns round an Attack that is over.
pub fn reverse(ledger: &mut Ledger, deed: &Deed, won: bool) -> Refused {
    let target = target_of(deed);
    let outcome = Some(clash::outcome(won));
    ensure(deed.outcome != outcome, Refusal::NothingToChange)?;

    let mut loss = clash::Loss::default();
    if won {
        let has_a_dot = ledger.level(target, ledger.home(deed.sphere)) > 0;
        ensure(has_a_dot, Refusal::NothingToChange)?;
        loss = clash::knock_down(ledger, target, deed.sphere);
    } else {
        give_back(ledger, deed);
    }
    ledger.put(Deed {
        outcome,
        growth_lost: loss.growth,
        ..deed.clone()
    });

    let sphere = ledger.sphere_name(deed.sphere);
    let result = Notice::AttackEnded {
        sphere: sphere.clone(),
        target: ledger.names_for(deed.actor).character(target),
        won,
        overruled: true,
    };
    ledger.tell(deed.actor, result);
    let reversed = Override::Reversed {
        sphere,
        lost: won,
        locked_until: loss.locked_until,
    };
    ledger.tell(target, Notice::Overridden(reversed));
    Ok(())
}

/// Returns the dot and the Growth that an Attack took, and ends the lock-out.
fn give_back(ledger: &mut Ledger, deed: &Deed) {
    let target = target_of(deed);
    let place = ledger.home(deed.sphere);
    let level = (ledger.level(target, place) + 1).min(AlliesNumbers::TOP_LEVEL);
    let growth = ledger
        .held(target, place, Measure::Growth)
        .max(deed.growth_lost);
    ledger.hold(target, place, Measure::Level, level);
    ledger.hold(target, place, Measure::Growth, growth);
    for limit in ledger.before.limits.of(target) {
        if limit.sphere == deed.sphere && limit.bar == Bar::LockOut {
            ledger.remove(limit.clone());
        }
    }
}

fn target_of(deed: &Deed) -> CharacterId {
    deed.target().expect("an Attack has a target")
}
