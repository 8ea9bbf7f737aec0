//! A19 to A23: declaring an Attack, bracing, and the two rolls when the window ends.

use super::pool::Circumstances;
use super::uses::{Draw, Source};
use super::{effect, witness};
use crate::rules::facts::{
    Defended, Event, Finding, Kind, Notice, Outcome, Override, Refusal, Refused, ensure,
};
use crate::rules::ledger::{Change, Ledger};
use crate::rules::model::{
    Attack, Bar, Brace, CharacterId, Clue, Deed, Effect, EntryId, Game, HOUR, How, Limit, Measure,
    Roll, SphereId, Time, WEEK,
};
use crate::rules::rulebook::AttackLimit;

const LOCK_OUT: i64 = 2 * WEEK;

impl Game {
    pub fn limits_on(&self, character: CharacterId, now: Time) -> impl Iterator<Item = &Limit> {
        let clock = self.game_time(now);
        self.limits
            .of(character)
            .filter(move |limit| limit.ends > clock)
    }

    /// A20. Only the attacker's own week can refuse them: anyone else's is a secret.
    pub(super) fn may_attack(
        &self,
        attacker: CharacterId,
        target: CharacterId,
        sphere: SphereId,
        now: Time,
    ) -> Refused {
        let same = |it: &&Limit| {
            it.sphere == sphere && matches!(it.bar, Bar::Week { target: on, .. } if on == target)
        };
        self.limits_on(attacker, now)
            .find(same)
            .map_or(Ok(()), |week| {
                let until = self.real_time(week.ends, now);
                Err(Refusal::AttackedThisWeek {
                    target: self.name(target),
                    sphere: self.sphere_name(sphere),
                    until,
                })
            })
    }

    pub fn braced(&self, character: CharacterId, sphere: SphereId) -> u32 {
        self.braces
            .get(&(character, sphere))
            .map_or(0, |brace| brace.uses)
    }
}

impl Attack {
    pub fn target(&self) -> CharacterId {
        target_of(&self.deed)
    }
}

fn target_of(deed: &Deed) -> CharacterId {
    deed.target().expect("an Attack has a target")
}

pub fn brace(ledger: &mut Ledger, character: CharacterId, sphere: &str, uses: u32) -> Refused {
    let sphere = ledger.find_sphere(sphere)?;
    let name = ledger.sphere_name(sphere);
    ensure(
        uses == 0 || ledger.level(character, ledger.home(sphere)) > 0,
        Refusal::NothingToBrace(name.clone()),
    )?;
    let brace = Brace {
        character,
        sphere,
        uses,
    };
    if uses == 0 {
        ledger.remove(brace)
    } else {
        ledger.put(brace)
    }
    ledger.kind = Kind::Defend;
    ledger.within(sphere);
    ledger.acknowledge(
        character,
        Notice::Braced {
            sphere: name,
            uses,
            left: ledger.standard_left(character, sphere),
        },
    );
    Ok(())
}

pub(super) fn declare(ledger: &mut Ledger, deed: &Deed) -> Finding {
    let (game, clock, sphere, target) =
        (ledger.before, ledger.clock(), deed.sphere, target_of(deed));
    let counted = |it: &&Limit| {
        it.sphere == sphere
            && it.ends > clock
            && it.bar
                == Bar::Week {
                    target,
                    counted: true,
                }
    };
    let per_target = game.house_rules().attack_limit == AttackLimit::PerTarget;
    let earlier = per_target
        .then(|| game.limits.all().find(counted))
        .flatten();
    earlier.into_iter().for_each(|week| ledger.rely(week));
    let void = earlier.is_some();
    let id = ledger.new_id();
    ledger.put(Limit {
        character: deed.actor,
        id,
        sphere,
        bar: Bar::Week {
            target,
            counted: !void,
        },
        ends: clock + WEEK,
    });

    let mut defend_dice = 0;
    for placement in game
        .running(sphere, clock)
        .filter(|placement| placement.owner == target)
    {
        if let Effect::Defend { uses } = placement.effect {
            ledger.rely(placement);
            defend_dice += 2 * uses;
        }
    }
    let window = i64::from(game.house_rules().defense_window) * HOUR;
    let told = !void && game.level(target, game.home(sphere)) > 0;
    ledger.put(Attack {
        entry: deed.entry,
        deed: deed.clone(),
        due: Some(clock + window),
        told,
        void,
        defend_dice,
    });
    let due = ledger.now + window;
    if told && window > 0 {
        let braced = game.braced(target, sphere);
        ledger.tell(
            target,
            Notice::UnderAttack {
                sphere: game.sphere_name(sphere),
                due,
                braced,
            },
        );
    }
    Finding::Declared { due }
}

/// With no defense window, an Attack is over in the entry that declares it.
pub(super) fn resolve_if_due(ledger: &mut Ledger, entry: EntryId) -> Option<Outcome> {
    let attack = ledger
        .attacks
        .get(&entry)
        .filter(|attack| attack.due == Some(ledger.clock()))?
        .clone();
    Some(outcome(fight(ledger, &attack, None)))
}

/// Ends the window. With a `verdict`, a storyteller's word stands for the rolls.
pub fn resolve(ledger: &mut Ledger, attack: &Attack, verdict: Option<bool>) {
    ledger.kind = Kind::Attack;
    ledger.concerns_in(attack.deed.actor, attack.deed.sphere);
    let won = fight(ledger, attack, verdict);
    tell_attacker(ledger, &attack.deed, won, false);
}

fn outcome(won: bool) -> Outcome {
    if won {
        Outcome::Success
    } else {
        Outcome::Failure
    }
}

fn tell_attacker(ledger: &mut Ledger, deed: &Deed, won: bool, overruled: bool) {
    let (sphere, target) = (
        ledger.sphere_name(deed.sphere),
        ledger.name(target_of(deed)),
    );
    ledger.tell(
        deed.actor,
        Notice::AttackEnded {
            sphere,
            target,
            won,
            overruled,
        },
    );
}

fn fight(ledger: &mut Ledger, attack: &Attack, verdict: Option<bool>) -> bool {
    let (deed, sphere, target) = (&attack.deed, attack.deed.sphere, attack.target());
    let place = ledger.home(sphere);
    let contested = Circumstances {
        contested: true,
        ..Circumstances::default()
    };
    let holds = attack.told && ledger.level(target, place) > 0;
    ledger.concerns(target);

    let strike = Circumstances {
        bought: deed.uses - 1,
        secret: deed.secret,
        ..contested
    };
    let strike = verdict
        .is_none()
        .then(|| ledger.roll(deed.actor, sphere, strike));
    let defends = holds && verdict.is_none();
    let braced = if defends {
        ledger
            .braced(target, sphere)
            .min(ledger.standard_left(target, sphere))
    } else {
        0
    };
    if braced > 0 {
        ledger.spend(
            target,
            sphere,
            &Draw {
                source: Source::Standard,
                uses: braced,
                gift: None,
            },
        );
    }
    let parry = Circumstances {
        bought: braced,
        defend: attack.defend_dice,
        ..contested
    };
    let parry = defends.then(|| ledger.roll(target, sphere, parry));
    let successes = |roll: &Option<Roll>| roll.as_ref().map(Roll::successes);
    let won = holds && verdict.unwrap_or(successes(&strike) > successes(&parry));

    let growth_lost = if won {
        knock_down(ledger, target, sphere)
    } else {
        0
    };
    let deed = Deed {
        outcome: Some(outcome(won)),
        growth_lost,
        ..deed.clone()
    };
    ledger.remove(attack.clone());
    // The declaration's record may have left memory, so the journal is given both sides.
    ledger.apply(Change {
        before: Some(attack.deed.clone().into()),
        after: Some(deed.clone().into()),
    });

    if attack.told {
        let unmasked = attack.defend_dice > 0
            && parry
                .as_ref()
                .is_some_and(|it| it.outcome() == Outcome::Exceptional);
        let attackers = if unmasked {
            effect::responsible(ledger, &deed)
        } else {
            Vec::new()
        };
        let clue = Clue {
            actor: attackers.first().cloned(),
            target: Some(ledger.name(target)),
            ..witness::bare_clue(ledger, How::Attack, sphere, deed.act)
        };
        let lead = witness::add_lead(ledger, target, (deed.entry, sphere, deed.act), clue);
        let level = ledger.level(target, place);
        let defended = Defended {
            sphere: ledger.sphere_name(sphere),
            roll: parry.clone(),
            braced,
            lost: won,
            level,
            growth_lost,
            locked_until: (won && level == 0).then_some(ledger.now + LOCK_OUT),
            lead,
            attackers,
        };
        ledger.tell(target, Notice::Defended(Box::new(defended)));
    }
    ledger.note(Event::Clashed {
        deed,
        attack: strike,
        defense: parry,
        void: attack.void,
        won,
    });
    won
}

/// A22: takes a dot and the Growth, and says how much Growth that was.
fn knock_down(ledger: &mut Ledger, target: CharacterId, sphere: SphereId) -> u32 {
    let place = ledger.home(sphere);
    let (level, growth) = (
        ledger.level(target, place),
        ledger.held(target, place, Measure::Growth),
    );
    ledger.hold(target, place, Measure::Level, level - 1);
    ledger.hold(target, place, Measure::Growth, 0);
    if level == 1 {
        let (id, ends) = (ledger.new_id(), ledger.clock() + LOCK_OUT);
        ledger.put(Limit {
            character: target,
            id,
            sphere,
            bar: Bar::LockOut,
            ends,
        });
    }
    growth
}

/// A storyteller turns round an Attack that is over.
pub fn reverse(ledger: &mut Ledger, deed: &Deed, won: bool) -> Refused {
    let (sphere, target, place) = (deed.sphere, target_of(deed), ledger.home(deed.sphere));
    let level = ledger.level(target, place);
    ensure(
        deed.outcome != Some(outcome(won)) && (level > 0 || !won),
        Refusal::NothingToChange,
    )?;
    let mut growth_lost = 0;
    if won {
        growth_lost = knock_down(ledger, target, sphere);
    } else {
        ledger.hold(target, place, Measure::Level, (level + 1).min(5));
        ledger.hold(
            target,
            place,
            Measure::Growth,
            ledger
                .held(target, place, Measure::Growth)
                .max(deed.growth_lost),
        );
        for limit in ledger
            .before
            .limits
            .of(target)
            .filter(|it| it.sphere == sphere && it.bar == Bar::LockOut)
        {
            ledger.remove(limit.clone());
        }
    }
    ledger.put(Deed {
        outcome: Some(outcome(won)),
        growth_lost,
        ..deed.clone()
    });
    tell_attacker(ledger, deed, won, true);
    let locked_until = (won && level == 1).then_some(ledger.now + LOCK_OUT);
    ledger.tell(
        target,
        Notice::Overridden(Override::Reversed {
            sphere: ledger.sphere_name(sphere),
            lost: won,
            locked_until,
        }),
    );
    Ok(())
}
