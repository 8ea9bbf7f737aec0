//! A32 and A33: reports and leads.

use super::*;
use crate::rules::facts::Numbered;
use crate::rules::model::How;

#[test]
fn a32_a_watch_is_rolled_once_and_one_that_failed_reports_nothing() {
    let (mut scene, ann, bob) = scene();
    let placed = scene.take(ann, Verb::Watch { action: DEFEND }, uses(1));
    assert_eq!(placed.outcome, Some(Outcome::Failure));
    scene.script(&[8]);
    scene.take(bob, Verb::Defend, uses(1));
    assert_eq!(scene.read(ann), []);
}

#[test]
fn a32_success_failure_and_a_block_are_reported_alike_whatever_the_uses() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(
        ann,
        Verb::Watch {
            action: scene.listed(1),
        },
    );
    scene.succeed(bob, scene.attempt(1));
    scene.take(bob, scene.attempt(1), uses(3));
    scene.block(ann, scene.listed(1), 1);
    scene.take(bob, scene.attempt(1), uses(1));
    let clues = scene.clues(ann);
    assert_eq!(clues, vec![clues[0].clone(); 3]);
}

#[test]
fn a32_earlier_attempts_and_your_own_are_not_reported() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, Verb::Defend, uses(1));
    scene.succeed(ann, Verb::Watch { action: DEFEND });
    scene.take(ann, Verb::Defend, uses(1));
    assert_eq!(scene.clues(ann), []);
}

#[test]
fn a32_an_attack_is_reported_when_it_is_declared_and_not_again() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.succeed(cleo, Verb::Watch { action: ATTACK });
    scene.take(ann, attack(bob), uses(1));
    assert!(matches!(
        scene.read(cleo)[..],
        [Notice::Lead { number: 1, .. }]
    ));
    scene.end_window([1, 0]);
    assert_eq!(scene.read(cleo), []);
}

#[test]
fn a32_each_watcher_gets_one_report_with_the_best_that_they_have() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(
        ann,
        Verb::Watch {
            action: scene.listed(1),
        },
    );
    scene.excel(
        ann,
        Verb::Watch {
            action: scene.listed(1),
        },
    );
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.take(bob, scene.attempt(1), secretly(1));
    assert!(matches!(
        scene.clues(ann)[..],
        [Clue {
            details: Some(_),
            ..
        }]
    ));
}

#[test]
fn a32_a_follow_reports_secret_actions_too() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.take(bob, scene.attempt(1), secretly(1));
    assert_eq!(scene.clues(ann)[0].actor, Some(Name::new("Bob")));
}

#[test]
fn a33_a_trace_needs_a_lead_of_your_own() {
    let (mut scene, ann, bob) = scene();
    scene.take(ann, Verb::Defend, uses(1));
    scene.grant_lead(bob);
    let refusal = scene.refusal(ann, Verb::Trace { lead: 1 }, uses(1));
    assert_eq!(
        refusal,
        Refusal::NoSuch {
            noun: Numbered::Lead,
            number: 1
        }
    );
}

#[test]
fn a33_leads_come_from_watches_follows_attacks_blocks_and_storytellers() {
    let (mut scene, ann, bob) = scene();
    scene.fight(bob, ann, [0, 0]);
    scene.succeed(ann, Verb::Watch { action: DEFEND });
    scene.take(bob, Verb::Defend, uses(1));
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.block(bob, GROWTH, 1);
    scene.grant_lead(ann);
    scene.take(ann, grow(0), uses(1));
    let sources: Vec<How> = scene.clues(ann).iter().map(|clue| clue.how).collect();
    assert_eq!(
        sources,
        [
            How::Attack,
            How::Watch,
            How::Follow,
            How::Granted,
            How::Block
        ]
    );
}

#[test]
fn a33_leads_are_numbered_from_one_for_each_character() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, GROWTH, 1);
    for (grower, number) in [(ann, 1), (ann, 2), (bob, 1)] {
        assert_eq!(
            scene.take(grower, grow(0), uses(1)).finding,
            Finding::Lead(number)
        );
    }
}

#[test]
fn a33_a_lead_shows_only_what_was_told_and_when_and_does_not_expire() {
    let (mut scene, ann, bob) = scene();
    let told = scene.now;
    scene.block(bob, GROWTH, 1);
    scene.take(ann, grow(0), uses(1));
    scene.wait(400 * DAY);
    assert!(matches!(scene.clues(ann)[..], [Clue { actor: None, at, .. }] if at == told));
    let found = scene.succeed(ann, Verb::Trace { lead: 1 }).finding;
    assert_eq!(found, Finding::Responsible(names(&["Bob"])));
}

#[test]
fn a33_an_ordinary_success_on_a_secret_action_reads_exactly_as_a_failure() {
    let traced = |face| {
        let (mut scene, ann, bob) = scene();
        scene.take(bob, scene.attempt(1), secretly(1));
        scene.grant_lead(ann);
        scene.script(&[face]);
        scene.take(ann, Verb::Trace { lead: 1 }, uses(1))
    };
    assert_eq!(traced(8), traced(2));
}

#[test]
fn a33_a_trace_reverses_nothing() {
    let (mut scene, ann, bob) = scene();
    scene.fight(bob, ann, [1, 0]);
    assert_eq!(
        scene.excel(ann, Verb::Trace { lead: 1 }).outcome,
        Some(Outcome::Exceptional)
    );
    assert_eq!(scene.dots(ann), 2);
}

#[test]
fn a33_a_lead_whose_action_was_not_recalled_is_refused() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, Verb::Defend, uses(1));
    scene.grant_lead(ann);
    scene.game.deeds = Default::default();
    assert_eq!(
        scene.refusal(ann, Verb::Trace { lead: 1 }, uses(1)),
        Refusal::Gone
    );
}
