//! A26 to A31: the six investigations.

use std::cmp::Ordering;

use super::*;
use crate::rules::model::{ActName, AimName, MoveKind, Probe};

#[test]
fn a26_to_a31_every_investigation_can_be_blocked() {
    let (mut scene, ann, bob) = scene();
    scene.has(ann, Measure::Level, 4);
    scene.take(bob, grow(0), uses(1));
    scene.grant_lead(ann);
    scene.arrange(Task::Refresh);
    for (verb, act) in [
        (
            Verb::CheckHold { target: bob },
            Act::Basic(Basic::CheckHold),
        ),
        (check_type(1), Act::Basic(Basic::CheckType)),
        (Verb::Follow { target: bob }, Act::Basic(Basic::Follow)),
        (
            Verb::ReadBlock { action: GROWTH },
            Probe::ReadBlock.of(GROWTH),
        ),
        (Verb::Trace { lead: 1 }, Probe::Trace.of(GROWTH)),
        (Verb::Watch { action: GROWTH }, Probe::Watch.of(GROWTH)),
    ] {
        scene.block(bob, act, 1);
        assert_eq!(
            scene.succeed(ann, verb).outcome,
            Some(Outcome::Blocked),
            "{act:?}"
        );
    }
}

#[test]
fn a26_a28_a29_check_hold_follow_and_read_block_have_no_penalty() {
    let (mut scene, ann, bob) = scene();
    let action = scene.listed(4);
    for verb in [
        Verb::CheckHold { target: bob },
        Verb::Follow { target: bob },
        Verb::ReadBlock { action },
    ] {
        assert_eq!(scene.dice(ann, verb, uses(1)), 7);
    }
}

#[test]
fn a26_check_hold_compares_their_standard_level_with_your_acting_level() {
    let (mut scene, ann, bob) = scene();
    scene.has(bob, Measure::Ascendant, 5);
    for (own, theirs) in [
        (2, Ordering::Greater),
        (3, Ordering::Equal),
        (4, Ordering::Less),
    ] {
        scene.has(ann, Measure::Domain, own);
        scene.script(&[8]);
        let checked = scene.take(
            ann,
            Verb::CheckHold { target: bob },
            from(Source::Domain, 1),
        );
        assert_eq!(checked.finding, Finding::Compared { theirs, own });
    }
}

#[test]
fn a26_an_exceptional_check_hold_gives_the_level_and_a_failure_nothing() {
    let (mut scene, ann, bob) = scene();
    let check = Verb::CheckHold { target: bob };
    assert_eq!(scene.excel(ann, check.clone()).finding, Finding::Level(3));
    assert_eq!(scene.take(ann, check, uses(1)).finding, Finding::Nothing);
}

#[test]
fn a27_check_type_loses_the_level_checked_which_is_one_to_five() {
    let (mut scene, ann, _) = scene();
    assert_eq!(scene.dice(ann, check_type(5), uses(2)), 7 - 5);
    assert_eq!(
        scene.refused_as(ann, check_type(6), uses(2)),
        RefusalKind::OutOfRange
    );
}

#[test]
fn a27_check_type_counts_exactly_that_level_yourself_included() {
    let (mut scene, ann, _) = scene();
    scene.join("Cleo", 4);
    assert_eq!(
        scene.succeed(ann, check_type(3)).finding,
        Finding::Count { level: 3, count: 2 }
    );
}

#[test]
fn a27_an_exceptional_check_type_gives_their_names() {
    let (mut scene, ann, _) = scene();
    scene.join("Abe", 3);
    let names = names(&["Abe", "Ann", "Bob"]);
    assert_eq!(
        scene.excel(ann, check_type(3)).finding,
        Finding::Holders { level: 3, names }
    );
}

#[test]
fn a28_a_follow_names_each_action_and_no_more() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.take(bob, attack(ann), uses(1));
    let clue = &scene.clues(ann)[0];
    assert_eq!(clue.action, ActName::Own(MoveKind::Attack));
    assert_eq!((&clue.target, &clue.details), (&None, &None));
}

#[test]
fn a28_an_exceptional_follow_gives_the_target_and_details() {
    let (mut scene, ann, bob) = scene();
    scene.excel(ann, Verb::Follow { target: bob });
    scene.take(bob, attack(ann), uses(1));
    let clue = &scene.clues(ann)[0];
    assert_eq!(clue.target, Some(AimName::Character(Name::new("Ann"))));
    assert_eq!(clue.details.as_deref(), Some(DETAILS));
}

#[test]
fn a28_a_follow_sees_only_its_target_in_its_type() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    let street = scene.sphere("Street");
    scene.hold(bob, street, 1);
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.take(cleo, Verb::Defend, uses(1));
    scene.act(bob, street, Verb::Defend, uses(1)).unwrap();
    assert_eq!(scene.clues(ann), []);
}

#[test]
fn a28_a31_a_follow_and_a_watch_last_a_week() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.succeed(cleo, Verb::Watch { action: DEFEND });
    scene.wait(WEEK - 1);
    scene.take(bob, Verb::Defend, uses(1));
    scene.wait(1);
    scene.take(bob, Verb::Defend, uses(1));
    assert_eq!(scene.clues(ann).len(), 1);
    assert_eq!(scene.clues(cleo).len(), 1);
}

#[test]
fn a29_read_block_gives_the_strength_perhaps_zero_and_the_block_stays() {
    let (mut scene, ann, bob) = scene();
    let read = Verb::ReadBlock { action: GROWTH };
    assert_eq!(
        scene.succeed(ann, read.clone()).finding,
        Finding::Strength(0)
    );
    scene.block(bob, GROWTH, 4);
    assert_eq!(
        scene.succeed(ann, read.clone()).finding,
        Finding::Strength(4)
    );
    assert_eq!(scene.excel(ann, read).finding, Finding::Strength(4));
}

#[test]
fn a30_a_trace_loses_every_use_committed_padding_too_less_any_block_and_not_below_zero() {
    for (block, penalty) in [(0, 5), (2, 3), (6, 0)] {
        let (mut scene, ann, bob) = scene();
        if block > 0 {
            let cleo = scene.join("Cleo", 3);
            scene.block(cleo, GROWTH, block);
        }
        scene.take(bob, grow(3), uses(2));
        scene.grant_lead(ann);
        assert_eq!(
            scene.dice(ann, Verb::Trace { lead: 1 }, uses(1)),
            7 - penalty
        );
    }
}

#[test]
fn a30_a_trace_finds_who_was_responsible() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, scene.attempt(1), uses(1));
    scene.grant_lead(ann);
    let found = scene.succeed(ann, Verb::Trace { lead: 1 }).finding;
    assert_eq!(found, Finding::Responsible(names(&["Bob"])));
}

#[test]
fn a30_only_an_exceptional_trace_finds_who_acted_in_secret() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, scene.attempt(1), secretly(1));
    scene.grant_lead(ann);
    assert_eq!(
        scene.succeed(ann, Verb::Trace { lead: 1 }).finding,
        Finding::Nothing
    );
    let found = scene.excel(ann, Verb::Trace { lead: 1 }).finding;
    assert_eq!(found, Finding::Responsible(names(&["Bob"])));
}

#[test]
fn a31_a_watch_loses_the_watched_actions_level() {
    let (mut scene, ann, _) = scene();
    assert_eq!(
        scene.dice(
            ann,
            Verb::Watch {
                action: scene.listed(4)
            },
            uses(1)
        ),
        7 - 4
    );
}

#[test]
fn a31_a_watch_sees_who_or_if_secret_only_that_it_happened() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(
        ann,
        Verb::Watch {
            action: scene.listed(1),
        },
    );
    scene.take(bob, scene.attempt(1), uses(1));
    scene.take(bob, scene.attempt(1), secretly(1));
    scene.take(bob, scene.attempt(2), uses(2));
    let seen: Vec<_> = scene
        .clues(ann)
        .into_iter()
        .map(|clue| (clue.actor, clue.details))
        .collect();
    assert_eq!(seen, [(Some(Name::new("Bob")), None), (None, None)]);
}

#[test]
fn a31_an_exceptional_watch_sees_who_even_in_secret_with_target_and_details() {
    let (mut scene, ann, bob) = scene();
    scene.excel(ann, Verb::Watch { action: ATTACK });
    scene.take(bob, attack(ann), secretly(1));
    let clue = &scene.clues(ann)[0];
    assert_eq!(clue.actor, Some(Name::new("Bob")));
    assert_eq!(clue.target, Some(AimName::Character(Name::new("Ann"))));
    assert_eq!(clue.details.as_deref(), Some(DETAILS));
}
