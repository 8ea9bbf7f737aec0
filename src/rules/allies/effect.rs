//! What an action does when it succeeds (A6, A16, A18, A24, A26 to A31), and how that is taken back.

use itertools::Itertools;

use crate::rules::facts::{Finding, Kind, Notice, Outcome};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, Aim, Basic, CharacterId, DAY, Deed, Effect, EntryId, Game, Gift, Matter, Measure, Name,
    Placement, Roll, SphereId, Time, WEEK,
};

pub fn apply(
    ledger: &mut Ledger,
    deed: &Deed,
    roll: Option<Roll>,
    noticed: Option<Vec<CharacterId>>,
) -> Finding {
    if !deed.outcome.is_some_and(Outcome::succeeded) {
        return Finding::Nothing;
    }
    let exceptional = deed.outcome == Some(Outcome::Exceptional);
    let place = ledger.home(deed.sphere);
    if let Act::Basic(Basic::List(action)) = deed.act {
        let matter = Matter::Outcome {
            place,
            action,
            details: deed.details.clone(),
            deed: Some(deed.entry),
            roll,
            noticed,
        };
        ledger.enqueue(Some(deed.actor), None, matter);
        return Finding::Queued;
    }
    match (deed.act.kind(), deed.aim) {
        (Kind::Growth, _) => {
            let banked = ledger.held(deed.actor, place, Measure::Growth) + deed.uses;
            ledger.hold(deed.actor, place, Measure::Growth, banked);
            Finding::Grown {
                banked,
                needed: ledger
                    .growth_needed(deed.actor, deed.sphere)
                    .unwrap_or(banked),
            }
        }
        (Kind::Defend, _) => {
            let until = set_running(ledger, deed, Effect::Defend { uses: deed.uses }, None);
            Finding::Defending {
                dice: 2 * deed.uses,
                until,
            }
        }
        (Kind::Block, Aim::Action(act)) => {
            let until = set_running(
                ledger,
                deed,
                Effect::Block {
                    act,
                    strength: deed.uses,
                },
                None,
            );
            Finding::Blocking {
                strength: deed.uses,
                until,
            }
        }
        (Kind::Watch, Aim::Action(act)) => Finding::Watching {
            until: set_running(ledger, deed, Effect::Watch { act, exceptional }, None),
        },
        (Kind::Follow, Aim::Character(target)) => Finding::Following {
            until: set_running(
                ledger,
                deed,
                Effect::Follow {
                    target,
                    exceptional,
                },
                None,
            ),
        },
        (Kind::Combine, Aim::Gift(recipient, act)) => give(ledger, deed, recipient, act),
        (Kind::CheckHold, Aim::Character(target)) if exceptional => {
            Finding::Level(ledger.level(target, place))
        }
        (Kind::CheckHold, Aim::Character(target)) => Finding::Compared {
            theirs: ledger.level(target, place).cmp(&deed.acting_level),
            own: deed.acting_level,
        },
        (Kind::CheckType, Aim::Level(level)) if exceptional => Finding::Holders {
            level,
            names: ledger
                .holders(place, level)
                .map(|it| ledger.name(it))
                .sorted()
                .collect(),
        },
        (Kind::CheckType, Aim::Level(level)) => Finding::Count {
            level,
            count: ledger.holders(place, level).count(),
        },
        (Kind::ReadBlock, Aim::Action(act)) => {
            Finding::Strength(ledger.blocks_on(deed.sphere, act, ledger.clock()).1)
        }
        (Kind::Trace, Aim::Deed(entry)) => match traced(ledger, entry) {
            traced if traced.secret && !exceptional => Finding::Nothing,
            traced => Finding::Responsible(responsible(ledger, traced)),
        },
        _ => Finding::Nothing,
    }
}

/// Turns one grade of success into the other. Nothing is done a second time.
pub fn regrade(ledger: &mut Ledger, deed: &Deed) -> Finding {
    let (exceptional, clock) = (deed.outcome == Some(Outcome::Exceptional), ledger.clock());
    if let Some(placement) = ledger
        .before
        .running(deed.sphere, clock)
        .find(|it| it.deed == deed.entry)
    {
        let effect = match placement.effect {
            Effect::Watch { act, .. } => Effect::Watch { act, exceptional },
            Effect::Follow { target, .. } => Effect::Follow {
                target,
                exceptional,
            },
            other => other,
        };
        ledger.put(Placement {
            effect,
            ..placement.clone()
        });
    }
    match deed.act.kind() {
        Kind::CheckHold | Kind::CheckType | Kind::Trace => apply(ledger, deed, None, None),
        _ => Finding::Stands,
    }
}

/// Takes away what a success left standing. What was learned cannot be taken away.
pub fn retract(ledger: &mut Ledger, deed: &Deed) {
    if let Some(placement) = ledger.before.placements.get(&(deed.sphere, deed.entry.0)) {
        ledger.remove(placement.clone());
    }
    ledger.lapse(|request| matches!(request.matter, Matter::Outcome { deed: Some(entry), .. } if entry == deed.entry));
    if deed.act.kind() == Kind::Growth && deed.outcome.is_some_and(Outcome::succeeded) {
        let place = ledger.home(deed.sphere);
        let banked = ledger.held(deed.actor, place, Measure::Growth);
        ledger.hold(
            deed.actor,
            place,
            Measure::Growth,
            banked.saturating_sub(deed.uses),
        );
    }
}

/// Starts an effect for its usual time, or for `seconds`, and says when it ends.
pub fn set_running(ledger: &mut Ledger, deed: &Deed, effect: Effect, seconds: Option<i64>) -> Time {
    let lasts = seconds.unwrap_or(match effect {
        Effect::Block { .. } => 2 * WEEK,
        Effect::Defend { .. } => 30 * DAY,
        Effect::Watch { .. } | Effect::Follow { .. } => WEEK,
    });
    let ends = ledger.clock() + lasts;
    ledger.put(Placement {
        sphere: deed.sphere,
        deed: deed.entry,
        owner: deed.actor,
        effect,
        ends,
    });
    ledger.now + lasts
}

fn give(ledger: &mut Ledger, deed: &Deed, recipient: CharacterId, act: Act) -> Finding {
    let (id, period, uses, action) = (
        ledger.new_id(),
        ledger.period(),
        deed.uses,
        ledger.act_name(act),
    );
    ledger.put(Gift {
        recipient,
        id,
        period: period.number,
        donor: deed.actor,
        sphere: deed.sphere,
        act,
        uses,
    });
    let (donor, sphere) = (ledger.name(deed.actor), ledger.sphere_name(deed.sphere));
    ledger.tell(
        recipient,
        Notice::Gifted {
            donor,
            sphere,
            action: action.clone(),
            uses,
            lapses: period.returns(),
        },
    );
    Finding::Given { action, uses }
}

pub(super) fn traced(game: &Game, entry: EntryId) -> &Deed {
    game.deeds
        .get(&entry)
        .expect("the referee recalls a lead's deed with the lead")
}

/// A6: donors whose uses were drawn are responsible along with the actor.
pub(super) fn responsible(game: &Game, deed: &Deed) -> Vec<Name> {
    std::iter::once(&deed.actor)
        .chain(&deed.donors)
        .map(|each| game.name(*each))
        .collect()
}

impl Game {
    /// What an action is aimed at, where its name does not already say.
    pub fn aim_name(&self, act: Act, aim: Aim) -> Option<Name> {
        match (act, aim) {
            (Act::Probe(..), _) | (_, Aim::Nothing | Aim::Deed(_)) => None,
            (_, Aim::Character(target) | Aim::Gift(target, _)) => Some(self.name(target)),
            (_, Aim::Action(aimed_at)) => Some(self.act_name(aimed_at)),
            (_, Aim::Level(level)) => Some(Name::new(&format!("level {level}"))),
        }
    }

    /// A running effect, as its owner knows it.
    pub fn effect_name(&self, sphere: SphereId, effect: Effect) -> Name {
        Name::new(&format!(
            "{} {}",
            self.sphere_name(sphere).as_str(),
            self.effect_words(effect)
        ))
    }

    pub fn effect_words(&self, effect: Effect) -> String {
        let keen = |exceptional| if exceptional { " (exceptional)" } else { "" };
        match effect {
            Effect::Block { act, strength } => {
                format!("Block of {strength} on {}", self.act_name(act).as_str())
            }
            Effect::Defend { uses } => format!("Defend of +{} dice", 2 * uses),
            Effect::Watch { act, exceptional } => {
                format!(
                    "Watch{} on {}",
                    keen(exceptional),
                    self.act_name(act).as_str()
                )
            }
            Effect::Follow {
                target,
                exceptional,
            } => {
                format!(
                    "Follow{} on {}",
                    keen(exceptional),
                    self.name(target).as_str()
                )
            }
        }
    }
}
