//! I9 to I12: endeavors, Blocks, Guards and Watches.

use jiff::civil::date;

use super::scene;
use crate::rules::desk::Task;
use crate::rules::facts::{OrderFinding, Refusal};
use crate::rules::influence::filing::OrderVerb;
use crate::rules::model::{DAY, Quarry};
use crate::rules::tests::table::FIRST_DAY;

#[test]
fn i9_an_endeavors_level_is_the_least_influence_that_can_attempt_it() {
    let mut scene = scene([3, 4, 0]);
    let too_low = scene.file(scene.ada, scene.endeavor(0, 0));
    assert!(matches!(
        too_low,
        Err(Refusal::LevelTooLow {
            needed: 4,
            held: 3,
            ..
        })
    ));
    assert_eq!(scene.file(scene.bram, scene.endeavor(0, 0)), Ok(()));
}

#[test]
fn i9_its_effect_is_its_level_plus_boost_plus_conceal() {
    let mut scene = scene([5, 0, 0]);
    scene.attempt(scene.ada, 2, 1);
    assert_eq!(scene.budget(scene.ada).left, 10 - (4 + 2 + 1));
}

#[test]
fn i10_a_block_needs_the_endeavors_level() {
    let mut scene = scene([3, 0, 0]);
    let blocked = scene.order(
        scene.ada,
        OrderVerb::Block {
            endeavor: scene.body,
        },
        1,
    );
    assert!(matches!(
        blocked,
        Err(Refusal::LevelTooLow {
            needed: 4,
            held: 3,
            ..
        })
    ));
}

#[test]
fn i10_a_block_names_one_endeavor() {
    let mut scene = scene([4, 4, 0]);
    let endeavor = scene.table.action(scene.health.sphere, 3);
    scene
        .order(scene.bram, OrderVerb::Block { endeavor }, 8)
        .unwrap();
    scene.attempt(scene.ada, 0, 0);
    scene.close();
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Success]);
}

#[test]
fn i10_an_attempt_succeeds_if_its_boost_is_at_least_the_block() {
    let mut scene = scene([7, 4, 0]);
    scene.block(scene.bram, 3);
    scene.attempt(scene.ada, 2, 0);
    scene.attempt(scene.ada, 3, 0);
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Blocked, OrderFinding::Success]
    );
}

#[test]
fn i10_a_blocked_attempts_actions_are_lost() {
    let mut scene = scene([4, 4, 0]);
    scene.block(scene.bram, 3);
    scene.attempt(scene.ada, 0, 0);
    scene.table.arrange(Task::Resolve {
        character: scene.ada,
        order: 1,
        succeeds: None,
    });
    assert_eq!(scene.budget(scene.ada).left, 4);
    assert_eq!(scene.table.game.queue().count(), 0);
}

#[test]
fn i10_blocks_do_not_add() {
    let mut scene = scene([4, 4, 4]);
    scene.block(scene.bram, 2);
    scene.block(scene.cleo, 3);
    scene.attempt(scene.ada, 3, 0);
    scene.close();
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Success]);
}

#[test]
fn i10_a_block_binds_its_owner() {
    let mut scene = scene([4, 0, 0]);
    scene.block(scene.ada, 1);
    scene.attempt(scene.ada, 0, 0);
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Stood, OrderFinding::Blocked]
    );
}

#[test]
fn i10_only_list_endeavors_can_be_blocked_or_watched() {
    let mut scene = scene([4, 0, 0]);
    let endeavor = scene.body;
    scene.table.arrange(Task::RemoveAction {
        sphere: scene.health.sphere,
        action: endeavor,
    });
    for verb in [
        OrderVerb::Block { endeavor },
        OrderVerb::Watch(Quarry::Endeavor(endeavor)),
    ] {
        assert_eq!(scene.order(scene.ada, verb, 1), Err(Refusal::Gone));
    }
}

#[test]
fn i11_a_guard_protects_your_own_influence_by_default_and_from_every_attack() {
    let mut scene = scene([2, 4, 4]);
    scene
        .order(scene.ada, OrderVerb::Guard { target: None }, 3)
        .unwrap();
    scene.attack(scene.bram, scene.ada, 5);
    scene.attack(scene.cleo, scene.ada, 5);
    scene.close();
    assert_eq!(scene.level(scene.ada), 2);
}

#[test]
fn i11_a_guard_protects_only_the_character_that_it_names() {
    let mut scene = scene([2, 5, 2]);
    scene.guard(scene.ada, scene.cleo, 4);
    scene.attack(scene.bram, scene.ada, 4);
    scene.attack(scene.bram, scene.cleo, 4);
    scene.close();
    assert_eq!(
        scene.findings(scene.bram),
        [OrderFinding::Success, OrderFinding::Failure]
    );
}

#[test]
fn i11_a_guard_lasts_only_that_month() {
    let mut scene = scene([2, 4, 0]);
    scene.guard(scene.ada, scene.ada, 4);
    scene.close();
    scene.attack(scene.bram, scene.ada, 4);
    scene.close();
    assert_eq!(scene.level(scene.ada), 1);
}

#[test]
fn i11_the_highest_guard_counts() {
    let mut scene = scene([2, 6, 2]);
    scene.guard(scene.ada, scene.ada, 2);
    scene.guard(scene.cleo, scene.ada, 3);
    scene.attack(scene.bram, scene.ada, 5);
    scene.attack(scene.bram, scene.ada, 6);
    scene.close();
    assert_eq!(
        scene.findings(scene.bram),
        [OrderFinding::Failure, OrderFinding::Success]
    );
}

#[test]
fn i11_guarding_another_is_accepted_whatever_they_hold() {
    let mut scene = scene([2, 0, 0]);
    let guard = OrderVerb::Guard {
        target: Some(scene.bram),
    };
    assert_eq!(scene.order(scene.ada, guard, 2), Ok(()));
}

#[test]
fn i12_a_watch_needs_the_endeavors_level() {
    let mut scene = scene([3, 0, 0]);
    let watched = scene.order(scene.ada, OrderVerb::Watch(Quarry::Endeavor(scene.body)), 1);
    assert!(matches!(
        watched,
        Err(Refusal::LevelTooLow {
            needed: 4,
            held: 3,
            ..
        })
    ));
}

#[test]
fn i12_a_watch_learns_how_many_and_when_but_never_who() {
    let mut scene = scene([4, 4, 4]);
    scene.attempt(scene.bram, 0, 0);
    scene.table.wait(2 * DAY);
    scene.watch(scene.ada, 1);
    scene.attempt(scene.cleo, 0, 0);
    scene.close();
    let report = scene.report(scene.ada);
    assert_eq!(
        report.orders[0].1,
        OrderFinding::Seen(vec![FIRST_DAY, date(2027, 3, 5)])
    );
    let names: Vec<_> = report
        .contacts
        .into_iter()
        .map(|contact| contact.name)
        .collect();
    assert_eq!(names, [None, None]);
}

#[test]
fn i12_a_watch_notices_a_blocked_attempt() {
    let mut scene = scene([4, 4, 4]);
    scene.watch(scene.ada, 1);
    scene.block(scene.cleo, 5);
    scene.attempt(scene.bram, 0, 0);
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Seen(vec![FIRST_DAY])]
    );
}

#[test]
fn i12_a_watch_notices_only_conceal_that_is_less_than_it() {
    let mut scene = scene([4, 4, 4]);
    scene.watch(scene.ada, 3);
    scene.attempt(scene.bram, 0, 2);
    scene.attempt(scene.cleo, 0, 3);
    scene.close();
    assert_eq!(scene.met(scene.ada), [scene.bram]);
}

#[test]
fn i12_a_watch_does_not_notice_its_owner() {
    let mut scene = scene([4, 0, 0]);
    scene.watch(scene.ada, 3);
    scene.attempt(scene.ada, 0, 0);
    scene.close();
    assert_eq!(scene.findings(scene.ada)[0], OrderFinding::Seen(Vec::new()));
}

#[test]
fn i12_a_concealed_attempt_leaves_no_sign() {
    let [quiet, concealed] = [false, true].map(|attempted| {
        let mut scene = scene([4, 4, 0]);
        scene.watch(scene.ada, 3);
        if attempted {
            scene.attempt(scene.bram, 0, 3);
        }
        scene.close();
        scene.table.read(scene.ada)
    });
    assert_eq!(quiet, concealed);
}
