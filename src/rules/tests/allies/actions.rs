//! A8 to A10 and A12: costs, names, pools, and who sees the dice.

use super::*;
use crate::rules::facts::{Shown, Withheld};
use crate::rules::model::{ActionId, Probe};
use crate::rules::rulebook::Humanity;

#[test]
fn a8_uses_default_to_the_cost_which_is_the_level() {
    let (mut scene, ann, bob) = scene();
    scene.take(ann, scene.attempt(4), Effort::default());
    assert_eq!(scene.left(ann), [2]);
    scene.take(bob, check_type(1), Effort::default());
    assert_eq!(scene.left(bob), [4]);
    scene.take(bob, Verb::Follow { target: ann }, Effort::default());
    scene.take(bob, Verb::Defend, Effort::default());
    assert_eq!(scene.left(bob), [2]);
}

#[test]
fn a8_fewer_uses_than_the_cost_or_more_than_are_left_is_refused() {
    let (mut scene, ann, _) = scene();
    assert_eq!(
        scene.refusal(ann, scene.attempt(4), uses(3)),
        Refusal::TooFewUses { cost: 4 }
    );
    assert_eq!(
        scene.refused_as(ann, scene.attempt(4), uses(7)),
        RefusalKind::NotEnoughUses
    );
}

#[test]
fn a8_uses_are_spent_whatever_the_result() {
    let (mut scene, ann, _) = scene();
    assert_eq!(
        scene.take(ann, scene.attempt(1), uses(4)).outcome,
        Some(Outcome::Failure)
    );
    assert_eq!(scene.left(ann), [2]);
}

#[test]
fn a9_a_type_has_its_list_eight_moves_and_three_probes_of_each() {
    let (scene, _, _) = scene();
    let acts = scene.game.acts(scene.media);
    assert_eq!(acts.len(), (scene.game.list(scene.media).len() + 8) * 4);
    assert!(acts.contains(&Probe::Trace.of(scene.listed(4))));
}

#[test]
fn a9_a_bare_probe_is_too_vague() {
    let (mut scene, ann, bob) = scene();
    for action in Probe::ALL.map(Act::Nameless) {
        for verb in [
            Verb::Block { action },
            Verb::Watch { action },
            Verb::ReadBlock { action },
            Verb::Combine { to: bob, action },
        ] {
            assert_eq!(scene.refused_as(ann, verb, uses(1)), RefusalKind::TooVague);
        }
    }
}

#[test]
fn a9_an_action_of_another_type_or_of_none_cannot_be_named() {
    let (mut scene, ann, _) = scene();
    let foreign = scene.action(scene.sphere("Street"), 1);
    for id in [foreign, ActionId(u32::MAX)] {
        let action = Act::Basic(Basic::List(id));
        let attempt = Verb::Use {
            action: id,
            details: DETAILS.into(),
        };
        for verb in [
            attempt,
            Verb::Block { action },
            Verb::Watch {
                action: Probe::Trace.of(action),
            },
        ] {
            assert_eq!(scene.refusal(ann, verb, uses(1)), Refusal::Gone);
        }
    }
}

#[test]
fn a9_a_probe_of_a_probe_is_legal_and_escapes_blocks() {
    let (mut scene, ann, bob) = scene();
    let watching_growth = Probe::Watch.of(GROWTH);
    scene.block(bob, watching_growth, 5);
    let direct = scene.take(ann, Verb::Watch { action: GROWTH }, uses(1));
    assert_eq!(direct.outcome, Some(Outcome::Blocked));
    let removed = scene.succeed(
        ann,
        Verb::Watch {
            action: watching_growth,
        },
    );
    assert_eq!(removed.outcome, Some(Outcome::Success));
}

#[test]
fn a9_odds_are_given_only_for_what_is_rolled() {
    let (scene, ann, _) = scene();
    let plan = |act| {
        scene
            .game
            .plan_roll(ann, scene.media, act, uses(9), None, scene.now)
    };
    assert_eq!(
        plan(Act::Nameless(Probe::Trace))
            .unwrap()
            .own_side(&scene.game)
            .total(),
        7 + 8
    );
    assert!(matches!(plan(GROWTH), Err(Refusal::NotRolled(_))));
}

#[test]
fn a10_the_pool_is_manipulation_persuasion_the_acting_level_and_status() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Status, 4);
    assert_eq!(scene.dice(ann, scene.attempt(1), uses(1)), 2 + 2 + 3 + 4);
}

#[test]
fn a10_each_use_beyond_the_cost_buys_a_die() {
    let (mut scene, ann, _) = scene();
    assert_eq!(scene.dice(ann, scene.attempt(2), uses(5)), 7 + 3);
}

#[test]
fn a10_humanity_caps_the_sum_and_by_house_rule_the_bought_dice_or_nothing() {
    for (rule, dice) in [
        (Humanity::Cap, 4 + 2),
        (Humanity::Strict, 4),
        (Humanity::Off, 7 + 2),
    ] {
        let (mut scene, ann, _) = scene();
        scene.score(ann, Trait::Humanity, 4);
        if rule != Humanity::Cap {
            scene.house_rule(Setting::Humanity(rule));
        }
        assert_eq!(scene.dice(ann, scene.attempt(1), uses(3)), dice, "{rule:?}");
    }
}

#[test]
fn a10_penalties_come_off_after_the_cap() {
    let (mut scene, ann, _) = scene();
    scene.score(ann, Trait::Humanity, 4);
    assert_eq!(scene.dice(ann, scene.attempt(1), secretly(1)), 4 - 2);
}

/// The dice that Ann would Attack with in another Type.
fn attack_dice(scene: &mut Scene, ann: CharacterId, sphere: &str) -> i32 {
    let sphere = scene.sphere(sphere);
    scene.hold(ann, sphere, 1);
    let plan = scene
        .game
        .plan_roll(ann, sphere, ATTACK, uses(1), None, scene.now)
        .unwrap();
    plan.own_side(&scene.game).total()
}

#[test]
fn a10_humanity_caps_only_persuasion_and_socialize() {
    let (mut scene, ann, _) = scene();
    scene.score(ann, Trait::Humanity, 1);
    scene.score(ann, Trait::Streetwise, 1);
    assert_eq!(attack_dice(&mut scene, ann, "Atlanta Society"), 1);
    assert_eq!(attack_dice(&mut scene, ann, "Street"), 3);
}

#[test]
fn a10_an_action_above_the_acting_level_loses_its_whole_level() {
    let (mut scene, ann, bob) = scene();
    assert_eq!(scene.dice(ann, scene.attempt(3), uses(3)), 7);
    assert_eq!(scene.dice(bob, scene.attempt(4), uses(4)), 7 - 4);
}

#[test]
fn a10_no_dots_cost_three_in_a_mental_skill_and_one_in_any_other() {
    let (mut scene, ann, _) = scene();
    for mental in ["Bureaucratic", "Church", "Computers", "Health", "Occult"] {
        assert_eq!(attack_dice(&mut scene, ann, mental), 2 - 3, "{mental}");
    }
    assert_eq!(attack_dice(&mut scene, ann, "Street"), 2 - 1);
}

#[test]
fn a12_the_dice_are_shown_for_a_roll_at_exactly_the_cost() {
    let (mut scene, ann, _) = scene();
    assert!(matches!(
        scene.take(ann, scene.attempt(2), uses(2)).shown,
        Shown::Dice(_)
    ));
}

#[test]
fn a12_extra_uses_show_the_same_side_of_the_sum_block_or_no_block() {
    let (mut scene, ann, bob) = scene();
    let unblocked = scene.take(ann, scene.attempt(1), uses(3)).shown;
    assert!(matches!(
        unblocked,
        Shown::OwnSide {
            why: Withheld::ExtraUses,
            ..
        }
    ));
    scene.block(bob, scene.listed(1), 2);
    assert_eq!(scene.take(ann, scene.attempt(1), uses(3)).shown, unblocked);
}

#[test]
fn a12_the_dice_of_an_attack_and_of_a_trace_are_withheld() {
    let (mut scene, ann, bob) = scene();
    let shown = scene.take(ann, attack(bob), uses(1)).shown;
    assert!(matches!(
        shown,
        Shown::OwnSide {
            why: Withheld::Attack,
            ..
        }
    ));
    scene.end_window([0, 0]);
    let shown = scene.take(bob, Verb::Trace { lead: 1 }, uses(1)).shown;
    assert!(matches!(shown, Shown::OwnSide { why: Withheld::Trace, pool } if pool.total() == 7));
}

#[test]
fn a12_a_defense_is_shown_to_its_defender() {
    let (mut scene, ann, bob) = scene();
    scene.fight(ann, bob, [0, 2]);
    assert!(matches!(scene.read(bob).last(), Some(Notice::Defended(told)) if told.roll.is_some()));
}

#[test]
fn a12_odds_assume_no_block() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, scene.listed(1), 2);
    let plan = scene
        .game
        .plan_roll(ann, scene.media, scene.listed(1), uses(3), None, scene.now)
        .unwrap();
    assert_eq!(plan.own_side(&scene.game).total(), 7 + 2);
}
