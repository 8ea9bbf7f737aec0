//! A21 to A23: the two rolls at the end of an Attack's window, and what the loser loses.

use super::pool::PoolFactors;
use super::{brace, investigation, seconds_in, witness};
use crate::rules::facts::{Change, CorrectionNotice, Defended, Event, Notice};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    AimName, Attack, Bar, CharacterId, Clue, Deed, How, Lead, Limit, Measure, Named, Outcome, Roll,
    SphereId, Time,
};
use crate::rules::rulebook::AlliesNumbers;

/// How an Attack was decided.
#[derive(Default)]
struct Decision {
    attack: Option<Roll>,
    defense: Option<Roll>,
    /// The extra uses that the Defense spent.
    braced: u32,
    won: bool,
}

/// What a defender lost besides the dot.
#[derive(Default)]
pub(super) struct Loss {
    pub growth: u32,
    pub locked_until: Option<Time>,
}

/// Decides an Attack, by the dice or by a storyteller's `verdict`, and says whether it won.
pub(super) fn fight(ledger: &mut Ledger, attack: &Attack, verdict: Option<bool>) -> bool {
    ledger.concerns(attack.target());
    let clash = match verdict {
        Some(won) => Decision {
            won: won && has_dots_at_stake(ledger, attack),
            ..Decision::default()
        },
        None => {
            let rolled = roll_both(ledger, attack);
            Decision {
                won: rolled.won && !attack.called_off,
                ..rolled
            }
        }
    };

    let mut loss = Loss::default();
    if clash.won {
        loss = knock_down(ledger, attack.target(), attack.deed.sphere);
    }
    let deed = Deed {
        outcome: Some(outcome(clash.won)),
        growth_lost: loss.growth,
        ..attack.deed.clone()
    };
    ledger.remove(attack.clone());
    // The declaration's record may have left memory, so the journal is given both sides.
    ledger.apply(Change {
        before: Some(attack.deed.clone().into()),
        after: Some(deed.clone().into()),
    });

    if attack.told {
        tell_defender(ledger, attack, &clash, &loss);
    }
    ledger.note(Event::Clashed {
        deed,
        attack: clash.attack,
        defense: clash.defense,
        void: attack.void,
        won: clash.won,
    });
    clash.won
}

/// A22: only Standard dots can be attacked, and they must be there both at the declaration and at
/// the roll.
fn has_dots_at_stake(ledger: &Ledger, attack: &Attack) -> bool {
    attack.told && ledger.level(attack.target(), ledger.home(attack.deed.sphere)) > 0
}

/// A21, A22: both rolls are made, the Attack first. With nothing to defend, only the Attack is
/// rolled, and it fails.
fn roll_both(ledger: &mut Ledger, attack: &Attack) -> Decision {
    let deed = &attack.deed;
    let bought = deed.uses - AlliesNumbers::BASIC_COST;
    let attack_roll = ledger.roll(
        deed.actor,
        deed.sphere,
        PoolFactors::of_attack(bought, deed.secret),
    );
    if !has_dots_at_stake(ledger, attack) {
        return Decision {
            attack: Some(attack_roll),
            ..Decision::default()
        };
    }
    let braced = brace::spend(ledger, attack.target(), deed.sphere);
    let defense_roll = ledger.roll(
        attack.target(),
        deed.sphere,
        PoolFactors::of_defense(braced, attack.defend_dice),
    );
    Decision {
        won: attack_wins(&attack_roll, &defense_roll),
        attack: Some(attack_roll),
        defense: Some(defense_roll),
        braced,
    }
}

/// A22: the Attack needs more successes than the Defense. A tie goes to the defender.
pub(super) fn attack_wins(attack: &Roll, defense: &Roll) -> bool {
    attack.successes() > defense.successes()
}

/// A22: an Attack is only ever a Success or a Failure.
pub(super) fn outcome(won: bool) -> Outcome {
    if won {
        Outcome::Success
    } else {
        Outcome::Failure
    }
}

/// A22: a defender who loses drops one Standard dot and that Type's Growth, and at 0 cannot buy
/// into the Type for a time.
pub(super) fn knock_down(ledger: &mut Ledger, defender: CharacterId, sphere: SphereId) -> Loss {
    let place = ledger.home(sphere);
    let level = ledger.level(defender, place) - 1;
    let growth = ledger.held(defender, place, Measure::Growth);
    ledger.hold(defender, place, Measure::Level, level);
    ledger.hold(defender, place, Measure::Growth, 0);
    if level > 0 || ledger.rulebook().allies.lockout_days == 0 {
        return Loss {
            growth,
            locked_until: None,
        };
    }
    let wait = seconds_in(ledger.rulebook().allies.lockout_days);
    let id = ledger.new_id();
    ledger.put(Limit {
        character: defender,
        id,
        sphere,
        bar: Bar::LockOut,
        ends: ledger.clock() + wait,
    });
    Loss {
        growth,
        locked_until: Some(ledger.now + wait),
    }
}

/// A23: a defender who had a Defend in place at the declaration, and rolls an exceptional success,
/// learns who was responsible: even if the Attack was secret, and even if it won.
fn unmasked(
    ledger: &mut Ledger,
    deed: &Deed,
    defend_dice: u32,
    defense: Option<&Roll>,
) -> Vec<Named<CharacterId>> {
    match deed.target() {
        Some(defender)
            if defend_dice > 0 && defense.map(Roll::outcome) == Some(Outcome::Exceptional) =>
        {
            investigation::responsible(ledger, defender, deed)
        }
        _ => Vec::new(),
    }
}

fn naming(mut clue: Clue, attackers: &[Named<CharacterId>]) -> Clue {
    if let [attacker, donors @ ..] = attackers {
        clue.actor = Some(attacker.name.clone());
        clue.actor_id = Some(attacker.id);
        clue.donors = Some(donors.iter().map(|donor| donor.name.clone()).collect());
    }
    clue
}

/// C5: a Defense that is rolled again is shown to its defender, and earns what the first would have.
pub(super) fn tell_of_new_defense(ledger: &mut Ledger, deed: &Deed, defend_dice: u32, roll: &Roll) {
    let Some(defender) = deed.target() else {
        return;
    };
    let attackers = unmasked(ledger, deed, defend_dice, Some(roll));
    for lead in ledger.before.leads.of(defender) {
        if lead.deed == deed.entry && lead.clue.how == How::Attack && !lead.is_solved() {
            ledger.put(Lead {
                clue: naming(lead.clue.clone(), &attackers),
                ..lead.clone()
            });
        }
    }
    let notice = CorrectionNotice::DefenseRolledAgain {
        sphere: ledger.sphere_name(deed.sphere),
        roll: roll.clone(),
        attackers: attackers
            .into_iter()
            .map(|attacker| attacker.name)
            .collect(),
    };
    ledger.tell(defender, Notice::Mended(notice));
}

/// A22: a target who was told of the Attack learns the result, and gets a lead.
fn tell_defender(ledger: &mut Ledger, attack: &Attack, clash: &Decision, loss: &Loss) {
    let deed = &attack.deed;
    let defender = attack.target();
    let attackers = unmasked(ledger, deed, attack.defend_dice, clash.defense.as_ref());
    let clue = Clue {
        target: Some(AimName::Character(ledger.name(defender))),
        ..witness::bare_clue(ledger, How::Attack, deed.sphere, deed.act)
    };
    let lead = witness::lead_to_deed(ledger, defender, deed, naming(clue, &attackers));
    let defended = Defended {
        sphere: ledger.sphere_name(deed.sphere),
        roll: clash.defense.clone(),
        braced: clash.braced,
        lost: clash.won,
        level: ledger.level(defender, ledger.home(deed.sphere)),
        growth_lost: loss.growth,
        locked_until: loss.locked_until,
        lead,
        attackers,
        sphere_id: deed.sphere,
    };
    ledger.tell(defender, Notice::Defended(Box::new(defended)));
}
