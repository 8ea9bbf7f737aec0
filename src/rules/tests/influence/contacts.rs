//! I13 to I15: contacts, and the Traces and Attacks that follow from them.

use std::collections::BTreeSet;

use super::scene;
use crate::rules::facts::{Numbered, OrderFinding, Refusal};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Name, Quarry};
use crate::rules::rulebook::{AttackLosses, Setting};

#[test]
fn i13_each_noticed_attempt_makes_a_new_contact_numbered_from_one_per_character() {
    let mut scene = scene([4, 4, 4]);
    scene.watch(scene.ada, 1);
    scene.watch(scene.cleo, 1);
    scene.attempt(scene.bram, 0, 0);
    scene.attempt(scene.bram, 0, 0);
    scene.close();
    for watcher in [scene.ada, scene.cleo] {
        let contacts = scene.report(watcher).contacts;
        let numbers: Vec<_> = contacts.iter().map(|contact| contact.number).collect();
        assert_eq!(numbers, [1, 2]);
        assert!(contacts.iter().all(|contact| contact.name.is_none()));
    }
}

#[test]
fn i13_contacts_do_not_expire() {
    let mut scene = scene([1, 1, 0]);
    let contact = scene.contact(scene.ada, scene.bram, false);
    for _ in 0..24 {
        scene.close();
    }
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Trace { contact }, 1),
        Ok(())
    );
}

#[test]
fn i13_the_order_of_one_closes_contacts_says_nothing_of_their_owners() {
    let mut scene = scene([4, 4, 4]);
    for _ in 0..12 {
        scene.watch(scene.ada, 1);
        scene.attempt(scene.bram, 0, 0);
        scene.attempt(scene.cleo, 0, 0);
        scene.close();
    }
    let first_of_each_month: BTreeSet<_> = scene.met(scene.ada).into_iter().step_by(2).collect();
    assert_eq!(
        first_of_each_month,
        BTreeSet::from([scene.bram, scene.cleo])
    );
}

#[test]
fn i13_a_blocked_attempt_meets_each_block_that_would_have_stopped_it_alone() {
    let mut scene = scene([4, 4, 4]);
    let dov = scene.rival("Dov", 4);
    scene.block(scene.bram, 4);
    scene.block(scene.cleo, 3);
    scene.block(dov, 2);
    scene.attempt(scene.ada, 2, 0);
    scene.close();
    assert_eq!(
        BTreeSet::from_iter(scene.met(scene.ada)),
        BTreeSet::from([scene.bram, scene.cleo])
    );
    assert_eq!(scene.met(scene.bram), [scene.ada]);
    assert_eq!(scene.met(scene.cleo), [scene.ada]);
    assert_eq!(scene.met(dov), []);
}

#[test]
fn i13_an_attack_meets_each_guard_that_alone_would_have_stopped_it() {
    let mut scene = scene([4, 2, 2]);
    let dov = scene.rival("Dov", 2);
    scene.guard(scene.cleo, scene.bram, 3);
    scene.guard(dov, scene.bram, 2);
    scene.attack(scene.ada, scene.bram, 5);
    scene.close();
    assert_eq!(scene.met(scene.ada), [scene.bram, scene.cleo]);
    assert_eq!(scene.met(scene.cleo), [scene.ada]);
    assert_eq!(scene.met(dov), []);
}

#[test]
fn i13_an_attack_that_does_not_exceed_the_level_meets_no_guard() {
    let mut scene = scene([4, 5, 2]);
    scene.guard(scene.cleo, scene.bram, 3);
    scene.attack(scene.ada, scene.bram, 5);
    scene.close();
    assert_eq!(scene.met(scene.cleo), []);
}

#[test]
fn i13_nobody_gets_a_contact_with_themselves() {
    let mut scene = scene([4, 0, 0]);
    scene.block(scene.ada, 1);
    scene.watch(scene.ada, 1);
    scene.attempt(scene.ada, 0, 0);
    scene.close();
    assert_eq!(scene.met(scene.ada), []);
}

#[test]
fn i13_a_contact_is_pursued_by_the_influence_that_made_it_where_it_was_made() {
    let mut scene = scene([4, 4, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    let venue = Some(chicago);
    let watch = scene.filing(OrderVerb::Watch(Quarry::Endeavor(scene.body)), 1);
    scene.file(scene.ada, Filing { venue, ..watch }).unwrap();
    scene
        .file(
            scene.bram,
            Filing {
                venue,
                ..scene.endeavor(0, 0)
            },
        )
        .unwrap();
    scene.close();

    let place = scene.table.game.home(scene.table.sphere("Media"));
    let trace = scene.filing(OrderVerb::Trace { contact: 1 }, 3);
    scene.file(scene.ada, Filing { place, ..trace }).unwrap();
    let order = scene.table.game.find_order(scene.ada, 1).unwrap();
    assert_eq!(order.place(), scene.health);
    assert_eq!(order.venue, chicago);
    assert_eq!(order.price, 6);
}

#[test]
fn i13_every_guard_on_the_victim_applies_wherever_the_contact_was_made() {
    let mut scene = scene([6, 4, 0]);
    let venue = Some(scene.table.city("Chicago", "North America"));
    let watch = scene.filing(OrderVerb::Watch(Quarry::Endeavor(scene.body)), 1);
    scene.file(scene.ada, Filing { venue, ..watch }).unwrap();
    scene
        .file(
            scene.bram,
            Filing {
                venue,
                ..scene.endeavor(0, 0)
            },
        )
        .unwrap();
    scene.close();
    scene
        .order(scene.ada, OrderVerb::Trace { contact: 1 }, 1)
        .unwrap();
    scene.close();

    scene.guard(scene.bram, scene.bram, 1);
    scene
        .order(scene.ada, OrderVerb::Attack { contact: 1 }, 5)
        .unwrap();
    scene.close();
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Failure]);
}

#[test]
fn i14_a_trace_needs_a_contact_from_an_earlier_month() {
    let mut scene = scene([4, 4, 0]);
    let trace = OrderVerb::Trace { contact: 1 };
    scene.watch(scene.ada, 1);
    scene.attempt(scene.bram, 0, 0);
    let too_soon = scene.order(scene.ada, trace.clone(), 1);
    assert_eq!(
        too_soon,
        Err(Refusal::NoSuch {
            noun: Numbered::Contact,
            number: 1
        })
    );
    scene.close();
    assert_eq!(scene.order(scene.ada, trace, 1), Ok(()));
}

#[test]
fn i14_a_trace_that_exceeds_the_standing_conceal_puts_a_name_to_the_contact() {
    for (effect, finding) in [
        (3, OrderFinding::Failure),
        (4, OrderFinding::Named(Name::new("Bram"))),
    ] {
        let mut scene = scene([4, 4, 0]);
        let contact = scene.contact(scene.ada, scene.bram, false);
        scene.order(scene.bram, OrderVerb::Conceal, 3).unwrap();
        scene
            .order(scene.ada, OrderVerb::Trace { contact }, effect)
            .unwrap();
        scene.close();
        assert_eq!(scene.findings(scene.ada), [finding]);
    }
}

#[test]
fn i14_neither_last_months_conceal_nor_that_on_an_endeavor_counts() {
    let mut scene = scene([4, 4, 0]);
    let contact = scene.contact(scene.ada, scene.bram, false);
    scene.order(scene.bram, OrderVerb::Conceal, 8).unwrap();
    scene.close();
    scene.attempt(scene.bram, 0, 4);
    scene
        .order(scene.ada, OrderVerb::Trace { contact }, 1)
        .unwrap();
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Named(Name::new("Bram"))]
    );
}

#[test]
fn i15_an_attack_needs_an_effect_of_at_least_four() {
    let mut scene = scene([4, 1, 0]);
    let contact = scene.contact(scene.ada, scene.bram, true);
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Attack { contact }, 3),
        Err(Refusal::WeakAttack)
    );
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Attack { contact }, 4),
        Ok(())
    );
}

#[test]
fn i15_an_attack_needs_a_contact_that_was_traced_in_an_earlier_month() {
    let mut scene = scene([4, 1, 0]);
    let contact = scene.contact(scene.ada, scene.bram, false);
    scene
        .order(scene.ada, OrderVerb::Trace { contact }, 1)
        .unwrap();
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Attack { contact }, 4),
        Err(Refusal::CannotAttack)
    );
    scene.close();
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Attack { contact }, 4),
        Ok(())
    );
}

#[test]
fn i15_an_attack_must_exceed_the_victims_level_plus_their_guard() {
    for (effect, level) in [(5, 3), (6, 2)] {
        let mut scene = scene([4, 3, 0]);
        scene.guard(scene.bram, scene.bram, 2);
        scene.attack(scene.ada, scene.bram, effect);
        scene.close();
        assert_eq!(scene.level(scene.bram), level);
    }
}

#[test]
fn i15_against_level_zero_it_fails_and_makes_no_contact() {
    let mut scene = scene([4, 0, 4]);
    scene.guard(scene.cleo, scene.bram, 8);
    scene.attack(scene.ada, scene.bram, 4);
    scene.close();
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Failure]);
    assert_eq!(scene.met(scene.bram), []);
    assert_eq!(scene.met(scene.cleo), []);
}

#[test]
fn i15_each_attacker_takes_one_level_or_by_house_rule_all_take_one() {
    for (losses, level) in [(AttackLosses::Each, 1), (AttackLosses::One, 2)] {
        let mut scene = scene([4, 3, 4]);
        scene.table.house_rule(Setting::AttackLosses(losses));
        scene.attack(scene.ada, scene.bram, 4);
        scene.attack(scene.ada, scene.bram, 4);
        scene.attack(scene.cleo, scene.bram, 4);
        scene.close();
        assert_eq!(scene.level(scene.bram), level);
    }
}

#[test]
fn i15_banked_growth_is_untouched() {
    let mut scene = scene([4, 3, 0]);
    scene.bank(scene.bram, 5);
    scene.attack(scene.ada, scene.bram, 4);
    scene.close();
    assert_eq!(scene.level(scene.bram), 2);
    assert_eq!(scene.banked(scene.bram), 5);
}

#[test]
fn i15_the_victim_gets_a_contact_from_each_attack_to_attack_but_not_trace() {
    let mut scene = scene([5, 4, 0]);
    scene.attack(scene.ada, scene.bram, 4);
    scene.attack(scene.ada, scene.bram, 5);
    scene.close();
    assert_eq!(scene.met(scene.bram), [scene.ada, scene.ada]);
    let traced = scene.order(scene.bram, OrderVerb::Trace { contact: 1 }, 1);
    assert_eq!(traced, Err(Refusal::CannotTrace { named: false }));
    assert_eq!(
        scene.order(scene.bram, OrderVerb::Attack { contact: 1 }, 4),
        Ok(())
    );
}
