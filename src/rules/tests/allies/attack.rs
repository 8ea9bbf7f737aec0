//! A18 to A23: Attack and Defend.

use jiff::civil::date;

use super::*;
use crate::rules::facts::Defended;
use crate::rules::model::Named;
use crate::rules::rulebook::AttackLimit;

impl Scene {
    /// The Attack and the Defense of the window that has just ended.
    fn rolls(&self) -> (Roll, Option<Roll>) {
        let Some(Event::Clashed {
            attack: Some(attack),
            defense,
            ..
        }) = self.events().last()
        else {
            panic!("no Attack was rolled: {:?}", self.events());
        };
        (attack.clone(), defense.clone())
    }

    fn defense_dice(&self) -> i32 {
        self.rolls().1.unwrap().pool.total()
    }

    /// What a defender was told last.
    fn defended(&mut self, defender: CharacterId) -> Defended {
        match self.read(defender).pop() {
            Some(Notice::Defended(defended)) => *defended,
            other => panic!("{other:?}"),
        }
    }

    fn brace(&mut self, defender: CharacterId, count: u32) -> Refused {
        let uses = Uses::new(count).unwrap();
        self.table.play(
            defender,
            Play::Brace {
                source: None,
                sphere: self.media,
                uses,
            },
        )
    }
}

#[test]
fn a18_each_use_of_defend_gives_two_dice_and_placements_add() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, Verb::Defend, uses(1));
    scene.take(bob, Verb::Defend, uses(2));
    scene.fight(ann, bob, [0, 0]);
    assert_eq!(scene.defense_dice(), 3 + 6);
}

#[test]
fn a18_a_defend_is_not_used_up_and_lasts_thirty_days() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    let ends = scene.now + 30 * DAY;
    scene.take(bob, Verb::Defend, uses(1));
    scene.fight(ann, bob, [0, 0]);
    scene.wait_until(ends + -1);
    scene.take(ann, attack(bob), uses(1));
    scene.wait(1);
    scene.take(cleo, attack(bob), uses(1));
    let standing: Vec<u32> = scene
        .game
        .attacks
        .all()
        .map(|open| open.defend_dice)
        .collect();
    assert_eq!(standing, [2, 0]);
}

#[test]
fn a18_a_defend_guards_only_its_owner() {
    let (mut scene, ann, bob) = scene();
    scene.take(ann, Verb::Defend, uses(2));
    scene.fight(ann, bob, [0, 0]);
    assert_eq!(scene.defense_dice(), 3);
}

#[test]
fn a19_an_attack_costs_one_use_and_has_no_acting_level() {
    let (mut scene, ann, bob) = scene();
    scene.take(ann, attack(bob), uses(3));
    scene.end_window([0, 0]);
    assert_eq!(scene.rolls().0.pool.total(), 2 + 1 + 2);
}

#[test]
fn a19_an_attack_takes_the_best_attribute_and_the_best_of_the_types_skills() {
    let (mut scene, ann, bob) = scene();
    scene.media = scene.sphere("Health");
    scene.has(ann, Measure::Level, 1);
    scene.score(ann, Trait::Presence, 4);
    scene.score(ann, Trait::Medicine, 1);
    scene.score(ann, Trait::Science, 3);
    scene.fight(ann, bob, [0, 0]);
    assert_eq!(
        scene.rolls().0.pool.0,
        [
            (Term::Trait(Trait::Presence), 4),
            (Term::Trait(Trait::Science), 3)
        ]
    );
}

#[test]
fn a19_an_attack_is_never_above_the_acting_level() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 0);
    scene.give(ann, cleo, ATTACK, 1);
    scene.take(cleo, attack(bob), from(Source::Combine, 1));
    scene.end_window([0, 0]);
    assert_eq!(scene.rolls().0.pool.total(), 3);
}

#[test]
fn a20_one_attack_a_week_from_its_declaration_won_or_lost() {
    for successes in [[1, 0], [0, 1]] {
        let (mut scene, ann, bob) = scene();
        let ends = scene.now + WEEK;
        scene.fight(ann, bob, successes);
        scene.wait_until(ends + -1);
        assert_eq!(
            scene.refused_as(ann, attack(bob), uses(1)),
            RefusalKind::AttackedThisWeek
        );
        scene.wait(1);
        scene.take(ann, attack(bob), uses(1));
    }
}

#[test]
fn a20_the_week_is_one_attackers_on_one_characters_one_type() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    let street = scene.sphere("Street");
    scene.hold(ann, street, 1);
    scene.fight(ann, bob, [1, 0]);
    scene.fight(ann, cleo, [0, 0]);
    scene.fight(cleo, bob, [1, 0]);
    assert_eq!(scene.dots(bob), 1);
    assert!(scene.act(ann, street, attack(bob), uses(1)).is_ok());
}

#[test]
fn a20_per_target_a_second_attackers_attack_is_charged_and_void() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.house_rule(Setting::AttackLimit(AttackLimit::PerTarget));
    scene.fight(ann, bob, [0, 0]);
    scene.read(bob);
    scene.fight(cleo, bob, [3, 0]);
    assert_eq!(scene.left(cleo), [1]);
    assert_eq!(scene.dots(bob), 3);
    assert_eq!(scene.read(bob), []);
}

#[test]
fn a20_a_void_attack_starts_only_its_own_attackers_week() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.house_rule(Setting::AttackLimit(AttackLimit::PerTarget));
    scene.take(ann, attack(bob), uses(1));
    scene.wait(5 * DAY);
    scene.take(cleo, attack(bob), uses(1));
    scene.wait(2 * DAY);
    assert_eq!(
        scene.refused_as(cleo, attack(bob), uses(1)),
        RefusalKind::AttackedThisWeek
    );
    scene.fight(ann, bob, [1, 0]);
    assert_eq!(scene.dots(bob), 2);
}

#[test]
fn a21_the_defense_is_free() {
    let (mut scene, ann, bob) = scene();
    scene.fight(ann, bob, [0, 0]);
    assert_eq!(scene.left(bob), [6]);
}

#[test]
fn a21_a_defend_placed_after_the_declaration_does_not_count() {
    let (mut scene, ann, bob) = scene();
    scene.take(ann, attack(bob), uses(1));
    scene.take(bob, Verb::Defend, uses(2));
    scene.end_window([0, 0]);
    assert_eq!(scene.defense_dice(), 3);
}

#[test]
fn a21_a_brace_spends_on_each_defense_as_many_standard_uses_as_there_are() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.has(bob, Measure::Domain, 5);
    scene.brace(bob, 4).unwrap();
    scene.fight(ann, bob, [0, 0]);
    assert_eq!(scene.defense_dice(), 3 + 4);
    scene.fight(cleo, bob, [0, 0]);
    assert_eq!(scene.defense_dice(), 3 + 2);
    assert_eq!(scene.left(bob), [0, 5]);
}

#[test]
fn a21_a_brace_can_be_changed_within_the_window() {
    let (mut scene, ann, bob) = scene();
    scene.brace(bob, 4).unwrap();
    scene.take(ann, attack(bob), uses(1));
    scene.brace(bob, 0).unwrap();
    scene.end_window([0, 0]);
    assert_eq!(scene.defense_dice(), 3);
}

#[test]
fn a21_bracing_is_not_an_action_and_needs_something_to_defend() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(ann, Verb::Follow { target: bob });
    scene.brace(bob, 2).unwrap();
    assert_eq!(scene.left(bob), [6]);
    assert_eq!(scene.read(ann), []);
    let cleo = scene.join("Cleo", 0);
    assert!(matches!(
        scene.brace(cleo, 1),
        Err(Refusal::NothingToBrace(_))
    ));
}

#[test]
fn a21_the_target_is_told_at_once_and_the_rolls_wait_for_the_window() {
    let (mut scene, ann, bob) = scene();
    assert_eq!(scene.take(ann, attack(bob), uses(1)).outcome, None);
    assert!(matches!(scene.read(bob)[..], [Notice::UnderAttack { .. }]));
    scene.script(&[8]);
    scene.wait(24 * HOUR - 1);
    assert_eq!(scene.dots(bob), 3);
    scene.wait(1);
    assert_eq!(scene.dots(bob), 2);
}

#[test]
fn a21_with_no_window_an_attack_resolves_at_once() {
    let (mut scene, ann, bob) = scene();
    scene.house_rule(Setting::DefenseWindow(0));
    assert_eq!(
        scene.succeed(ann, attack(bob)).outcome,
        Some(Outcome::Success)
    );
    assert!(matches!(scene.read(bob)[..], [Notice::Defended(_)]));
}

#[test]
fn a21_attacks_due_together_resolve_in_the_order_declared() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.take(bob, attack(cleo), uses(1));
    scene.take(ann, attack(cleo), uses(1));
    for faces in [[8], [2], [8]] {
        scene.script(&faces);
    }
    scene.wait(DAY);
    assert!(matches!(
        scene.read(bob)[..],
        [Notice::AttackEnded { won: true, .. }]
    ));
    assert!(matches!(
        scene.read(ann)[..],
        [Notice::AttackEnded { won: false, .. }]
    ));
}

#[test]
fn a21_an_attack_due_with_a_refresh_resolves_after_it() {
    let (mut scene, ann, bob) = scene();
    scene.brace(bob, 2).unwrap();
    scene.wait_until(midnight(date(2027, 3, 31)));
    scene.fight(ann, bob, [0, 0]);
    assert_eq!(scene.left(bob), [4]);
}

#[test]
fn a22_the_attack_needs_more_successes_and_a_tie_goes_to_the_defender() {
    for (successes, dots) in [([2, 1], 2), ([2, 2], 3), ([0, 0], 3), ([1, 2], 3)] {
        let (mut scene, ann, bob) = scene();
        scene.fight(ann, bob, successes);
        assert_eq!(scene.dots(bob), dots, "{successes:?}");
        assert_eq!(scene.dots(ann), 3);
    }
}

#[test]
fn a22_a_defender_who_loses_drops_the_types_growth_too() {
    let (mut scene, ann, bob) = scene();
    scene.has(bob, Measure::Growth, 2);
    scene.fight(ann, bob, [1, 0]);
    assert_eq!(scene.banked(bob), 0);
}

#[test]
fn a22_at_zero_a_defender_cannot_buy_in_for_two_weeks() {
    let (mut scene, ann, _) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.fight(ann, cleo, [1, 0]);
    scene.wait(2 * WEEK - 1);
    assert!(matches!(scene.buy(cleo), Err(Refusal::LockedOut { .. })));
    scene.wait(1);
    assert_eq!(scene.buy(cleo), Ok(()));
}

#[test]
fn a22_without_standard_dots_only_the_attack_is_rolled_and_the_target_is_told_nothing() {
    let (mut scene, ann, _) = scene();
    let cleo = scene.join("Cleo", 0);
    scene.has(cleo, Measure::Ascendant, 3);
    scene.fight(ann, cleo, [3, 0]);
    assert_eq!(scene.rolls().1, None);
    assert!(matches!(
        scene.read(ann)[..],
        [Notice::AttackEnded { won: false, .. }]
    ));
    assert_eq!(scene.read(cleo), []);
}

#[test]
fn a22_the_dots_must_be_there_at_the_declaration_and_at_the_roll() {
    for (declared, rolled) in [(0, 1), (1, 0)] {
        let (mut scene, ann, _) = scene();
        let cleo = scene.join("Cleo", declared);
        scene.take(ann, attack(cleo), uses(1));
        scene.has(cleo, Measure::Level, rolled);
        scene.end_window([3, 0]);
        assert!(matches!(
            scene.read(ann)[..],
            [Notice::AttackEnded { won: false, .. }]
        ));
    }
}

#[test]
fn a22_the_attacker_learns_nothing_of_an_exceptional_success() {
    let (mut scene, ann, bob) = scene();
    scene.house_rule(Setting::DefenseWindow(0));
    assert_eq!(
        scene.excel(ann, attack(bob)).outcome,
        Some(Outcome::Success)
    );
    assert_eq!(scene.dots(bob), 2);
}

#[test]
fn a22_a_target_who_was_told_learns_the_result_and_gets_a_lead() {
    let (mut scene, ann, bob) = scene();
    scene.fight(ann, bob, [1, 0]);
    assert!(matches!(
        scene.defended(bob),
        Defended {
            lost: true,
            level: 2,
            lead: 1,
            ..
        }
    ));
    assert_eq!(scene.clues(bob)[0].actor, None);
}

#[test]
fn a23_a_defend_and_an_exceptional_defense_unmask_even_a_secret_attack_that_won() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, Verb::Defend, uses(1));
    scene.take(ann, attack(bob), secretly(1));
    scene.end_window([6, 5]);
    let defended = scene.defended(bob);
    assert!(defended.lost);
    assert_eq!(
        defended.attackers,
        [Named {
            id: ann,
            name: Name::new("Ann")
        }]
    );
}

#[test]
fn a23_neither_a_defend_nor_an_exceptional_defense_is_enough_alone() {
    let (mut scene, ann, bob) = scene();
    scene.fight(ann, bob, [0, 5]);
    assert_eq!(scene.defended(bob).attackers, []);
    scene.take(ann, Verb::Defend, uses(1));
    scene.fight(bob, ann, [0, 4]);
    assert_eq!(scene.defended(ann).attackers, []);
}
