//! I13, and the limit on waiting outcomes: a close stays small however many meet.

use itertools::Itertools;

use super::*;
use crate::rules::facts::{Counted, Refusal};
use crate::rules::limits::OPEN_REQUESTS;
use crate::rules::tests::table::FIRST_DAY;

fn crowd(scene: &mut Scene) -> Vec<CharacterId> {
    (0..40)
        .map(|number| scene.rival(&format!("Rival {number}"), 4))
        .collect()
}

#[test]
fn i13_one_order_gives_at_most_25_contacts_and_a_watchs_count_stays_true() {
    let mut scene = scene([4, 4, 4]);
    let rivals = crowd(&mut scene);
    scene.watch(scene.ada, 1);
    scene.watch(scene.bram, 1);
    scene.block(scene.cleo, 1);
    for &rival in &rivals {
        scene.attempt(rival, 0, 0);
    }
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Crowd(vec![(FIRST_DAY, 40)])]
    );
    let met = [scene.ada, scene.bram, scene.cleo]
        .map(|holder| scene.met(holder).into_iter().sorted().dedup().collect_vec());
    for drawn in &met {
        assert_eq!(drawn.len(), 25);
        assert_ne!(drawn[..], rivals[..25]);
    }
    assert!(met.iter().all_unique());
    assert!(rivals.iter().all(|rival| scene.met(*rival) == [scene.cleo]));
}

#[test]
fn i13_an_attempt_or_an_attack_that_a_crowd_stops_meets_25_of_them() {
    let mut scene = scene([4, 4, 4]);
    let rivals = crowd(&mut scene);
    scene.attempt(scene.ada, 0, 0);
    scene.attack(scene.bram, scene.cleo, 5);
    for &rival in &rivals {
        scene.block(rival, 1);
        scene.guard(rival, scene.cleo, 1);
    }
    scene.close();
    assert_eq!(scene.met(scene.ada).len(), 25);
    assert_eq!(scene.met(scene.bram).len(), 1 + 25);
    assert!(rivals.iter().all(|rival| scene.met(*rival).len() == 2));
}

#[test]
fn endeavors_are_refused_once_their_outcomes_would_pass_the_limit() {
    let mut scene = scene([10, 0, 0]);
    let errand = OrderVerb::Act {
        endeavor: scene.table.action(scene.health.sphere, 1),
        details: "Again".into(),
        boost: Actions::NONE,
    };
    let refusal = 'months: loop {
        for _ in 0..15 {
            if let Err(why) = scene.order(scene.ada, errand.clone(), 0) {
                break 'months why;
            }
        }
        scene.close();
        assert!(scene.table.game.queue().count() <= OPEN_REQUESTS);
    };
    assert_eq!(
        refusal,
        Refusal::TooMany {
            of: Counted::OpenRequests,
            most: OPEN_REQUESTS
        }
    );
    scene.close();
    assert_eq!(scene.table.game.queue().count(), OPEN_REQUESTS);
    assert!(scene.table.play(scene.ada, Play::RepeatOrders).is_err());
}

#[test]
fn a_backlog_of_words_stops_its_own_character_and_nobody_else() {
    let mut scene = scene([10, 10, 0]);
    let endeavor = scene.table.action(scene.health.sphere, 1);
    let errand = OrderVerb::Act {
        endeavor,
        details: "🦇".repeat(1_000),
        boost: Actions::NONE,
    };
    let mut filed = 0;
    let refusal = loop {
        if let Err(why) = scene.order(scene.ada, errand.clone(), 0) {
            break why;
        }
        filed += 1;
        scene
            .table
            .play(scene.ada, Play::Withdraw { order: filed })
            .unwrap();
    };
    let (of, most) = (Counted::BacklogKib, 256);
    assert_eq!((filed, refusal), (61, Refusal::TooMany { of, most }));
    let other = scene.table.player("Zed");
    scene.table.hold(other, scene.health.sphere, 1);
    scene.order(other, errand.clone(), 0).unwrap();
    scene.close();
    scene.order(scene.ada, errand, 0).unwrap();
}
