//! What an action does when it succeeds, and how that is taken back.

use super::{investigation, seconds_in, witness};
use crate::rules::allies::moment::Moment;
use crate::rules::facts::{EffectName, EffectView, Finding, Notice};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, ActionId, Aim, Basic, CharacterId, Days, Deed, Effect, Game, GameTime, Gift, Matter,
    Measure, MoveKind, Named, Names, Outsider, Placement, Roll, SphereId, Time,
};
use crate::rules::rulebook::{AlliesNumbers, Rulebook};

/// Carries out a deed that succeeded. The `roll`, and who `noticed`, are for a storyteller's card.
pub fn apply(
    ledger: &mut Ledger,
    deed: &Deed,
    moment: &Moment,
    roll: Option<Roll>,
    noticed: Option<Vec<CharacterId>>,
) -> Finding {
    if !deed.succeeded() {
        return Finding::Nothing;
    }
    if let Act::Basic(Basic::List(action)) = deed.act {
        return queue_outcome(ledger, deed, action, roll, noticed);
    }
    match (deed.act.kind(), deed.aim) {
        (MoveKind::Growth, _) => bank_growth(ledger, deed),
        (MoveKind::Defend, _) => defend(ledger, deed),
        (MoveKind::Block, Aim::Action(act)) => block(ledger, deed, act),
        (MoveKind::Watch, Aim::Action(act)) => watch(ledger, deed, act, moment),
        (MoveKind::Follow, Aim::Character(target)) => follow(ledger, deed, target, moment),
        (MoveKind::Combine, Aim::Gift(recipient, act)) => give(ledger, deed, recipient, act),
        (MoveKind::CheckHold, Aim::Character(target)) => {
            investigation::check_hold(&moment.game, deed, target)
        }
        (MoveKind::CheckType, Aim::Level(level)) => {
            investigation::check_type(ledger, deed, level, moment)
        }
        (MoveKind::ReadBlock, Aim::Action(act)) => {
            investigation::read_block(ledger, deed, act, moment)
        }
        (MoveKind::Trace, _) => investigation::trace(ledger, deed),
        _ => Finding::Nothing,
    }
}

/// G5: a list action that succeeds waits in the storytellers' queue for its written outcome.
fn queue_outcome(
    ledger: &mut Ledger,
    deed: &Deed,
    action: ActionId,
    roll: Option<Roll>,
    noticed: Option<Vec<CharacterId>>,
) -> Finding {
    if ledger.character(deed.actor).is_npc() {
        return Finding::Nothing;
    }
    let matter = Matter::Outcome {
        place: ledger.home(deed.sphere),
        action,
        details: deed.details.clone(),
        deed: Some(deed.entry),
        order: None,
        roll,
        noticed,
        overt: deed.writing().reaches(Outsider::Narrator),
    };
    ledger.enqueue(Some(deed.actor), None, matter);
    Finding::Queued
}

/// A16: Growth banks its uses. Its padding is lost.
fn bank_growth(ledger: &mut Ledger, deed: &Deed) -> Finding {
    let place = ledger.home(deed.sphere);
    let banked = ledger.held(deed.actor, place, Measure::Growth) + deed.uses;
    ledger.hold(deed.actor, place, Measure::Growth, banked);
    let needed = ledger
        .growth_needed(deed.actor, deed.sphere)
        .unwrap_or(banked);
    let level = ledger.level(deed.actor, place) + 1;
    Finding::Grown {
        level,
        banked,
        needed,
    }
}

/// A18: each use of Defend gives dice to every Defense of the Type, while it runs.
fn defend(ledger: &mut Ledger, deed: &Deed) -> Finding {
    let until = set_running(ledger, deed, Effect::Defend { uses: deed.uses }, None);
    let dice = deed.uses * ledger.rulebook().allies.defend_dice;
    Finding::Defending { dice, until }
}

/// A24: a Block's strength is its uses.
fn block(ledger: &mut Ledger, deed: &Deed, act: Act) -> Finding {
    let strength = deed.uses;
    let until = set_running(ledger, deed, Effect::Block { act, strength }, None);
    Finding::Blocking { strength, until }
}

/// A31, A32: a Watch is rolled once, when it is placed, and keeps that grade of success.
fn watch(ledger: &mut Ledger, deed: &Deed, act: Act, moment: &Moment) -> Finding {
    let exceptional = deed.is_exceptional();
    let until = keep_lookout(ledger, deed, Effect::Watch { act, exceptional }, moment);
    Finding::Watching { until }
}

/// A28, A32: a Follow is rolled once, when it is placed, and keeps that grade of success.
fn follow(ledger: &mut Ledger, deed: &Deed, target: CharacterId, moment: &Moment) -> Finding {
    let exceptional = deed.is_exceptional();
    let until = keep_lookout(
        ledger,
        deed,
        Effect::Follow {
            target,
            exceptional,
        },
        moment,
    );
    Finding::Following { until }
}

/// C5: a Watch or a Follow runs from its own moment, and reports whatever it has missed since.
fn keep_lookout(ledger: &mut Ledger, deed: &Deed, effect: Effect, moment: &Moment) -> Time {
    let ends = moment.clock() + seconds_in(usual_days(effect, &ledger.rulebook().allies));
    let placed = Placement {
        sphere: deed.sphere,
        deed: deed.entry,
        owner: deed.actor,
        effect,
        ends,
    };
    let until = ledger.real_time(ends, ledger.now);
    for (at, _, missed) in moment.later.iter().filter(|(_, clock, _)| *clock < ends) {
        witness::report_late(ledger, &placed, missed, *at);
    }
    ledger.put(placed);
    until
}

/// A6: uses are given one for one, for one named action in the Type, until the period ends. The
/// recipient is told.
fn give(ledger: &mut Ledger, deed: &Deed, recipient: CharacterId, act: Act) -> Finding {
    let id = ledger.new_id();
    let period = ledger.period();
    let uses = deed.uses;
    ledger.put(Gift {
        recipient,
        id,
        period: period.number,
        donor: deed.actor,
        sphere: deed.sphere,
        act,
        uses,
    });

    let donor = ledger.reveal(recipient, deed.actor).name;
    let names = ledger.names();
    let action = names.act(act);
    let notice = Notice::Gifted {
        donor,
        act,
        sphere: Named {
            id: deed.sphere,
            name: names.sphere(deed.sphere),
        },
        action: action.clone(),
        uses,
        lapses: period.returns(),
    };
    ledger.tell(recipient, notice);
    Finding::Given { action, uses }
}

/// Starts an effect, for its usual time unless `days` are given, and says when it ends.
pub fn set_running(ledger: &mut Ledger, deed: &Deed, effect: Effect, days: Option<Days>) -> Time {
    let usual = usual_days(effect, &ledger.rulebook().allies);
    let lasts = seconds_in(days.map_or(usual, Days::get));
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

/// A18, A24, A28, A31: how long each effect lasts.
fn usual_days(effect: Effect, numbers: &AlliesNumbers) -> u32 {
    match effect {
        Effect::Block { .. } => numbers.block_days,
        Effect::Defend { .. } => numbers.defend_days,
        Effect::Watch { .. } => numbers.watch_days,
        Effect::Follow { .. } => numbers.follow_days,
    }
}

/// Turns one grade of success into the other. Nothing is done a second time.
pub fn regrade(ledger: &mut Ledger, deed: &Deed, moment: &Moment) -> Finding {
    let mut running = ledger.before.running(deed.sphere, ledger.clock());
    if let Some(placement) = running.find(|placement| placement.deed == deed.entry) {
        let mut regraded = placement.clone();
        if let Effect::Watch { exceptional, .. } | Effect::Follow { exceptional, .. } =
            &mut regraded.effect
        {
            *exceptional = deed.is_exceptional();
        }
        ledger.put(regraded);
    }
    match deed.act.kind() {
        MoveKind::CheckHold | MoveKind::CheckType | MoveKind::Trace => {
            apply(ledger, deed, moment, None, None)
        }
        _ => Finding::Stands,
    }
}

/// Takes away what a success left standing. What was learned cannot be taken away.
pub fn retract(ledger: &mut Ledger, deed: &Deed) {
    if let Some(placement) = ledger.before.placements.get(&(deed.sphere, deed.entry.0)) {
        ledger.remove(placement.clone());
    }
    if deed.act.kind() == MoveKind::Growth && deed.succeeded() {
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

impl Game {
    /// G3: the effects that run in a Type, oldest first. An effect is over at its exact end.
    pub fn running(&self, sphere: SphereId, clock: GameTime) -> impl Iterator<Item = &Placement> {
        self.placements
            .of(sphere)
            .filter(move |placement| placement.ends > clock)
    }

    /// A running effect, as its owner knows it.
    pub fn effect_name(&self, owner: CharacterId, sphere: SphereId, effect: Effect) -> EffectName {
        self.names_for(owner)
            .effect(sphere, effect, self.rulebook())
    }
}

impl Names<'_> {
    /// A running effect of one Type, under these names.
    pub fn effect(self, sphere: SphereId, effect: Effect, rulebook: &Rulebook) -> EffectName {
        EffectName {
            sphere: self.sphere(sphere),
            effect: EffectView::of(effect, self, &rulebook.allies),
        }
    }
}

impl EffectView {
    /// An effect, under these names.
    pub fn of(effect: Effect, names: Names, numbers: &AlliesNumbers) -> Self {
        match effect {
            Effect::Block { act, strength } => Self::Block {
                act: names.act(act),
                strength,
            },
            Effect::Defend { uses } => Self::Defend {
                dice: uses * numbers.defend_dice,
            },
            Effect::Watch { act, exceptional } => Self::Watch {
                act: names.act(act),
                exceptional,
            },
            Effect::Follow {
                target,
                exceptional,
            } => Self::Follow {
                target: names.character(target),
                exceptional,
            },
        }
    }
}
