//! I16 and I17: Grow, and the steps of the close.

use super::{Scene, scene};
use crate::rules::facts::{Event, Notice, OrderFinding, Refusal, Rise};
use crate::rules::influence::filing::OrderVerb;
use crate::rules::model::{CharacterId, Fate, Measure, Trait};

impl Scene {
    /// What the storytellers are told of each Influence that the last close could have moved.
    fn fates(&self) -> Vec<(CharacterId, Fate)> {
        let [Event::Closed(reckoning)] = self.table.events() else {
            panic!("that was no close")
        };
        reckoning
            .movements
            .iter()
            .map(|movement| (movement.character, movement.fate))
            .collect()
    }

    fn levels(&self) -> [u32; 3] {
        [self.ada, self.bram, self.cleo].map(|character| self.level(character))
    }
}

#[test]
fn i16_grow_banks_actions_from_month_to_month() {
    let mut scene = scene([4, 0, 0]);
    for _ in 0..2 {
        scene.order(scene.ada, OrderVerb::Grow, 5).unwrap();
        scene.close();
    }
    assert_eq!(scene.banked(scene.ada), 10);
}

#[test]
fn i16_level_ten_cannot_grow() {
    let mut scene = scene([10, 9, 0]);
    assert!(matches!(
        scene.order(scene.ada, OrderVerb::Grow, 1),
        Err(Refusal::CannotGrow { level: 10, .. })
    ));
    assert_eq!(scene.order(scene.bram, OrderVerb::Grow, 1), Ok(()));
}

#[test]
fn i16_the_next_level_costs_the_level_squared_or_six_if_that_is_more() {
    for level in 1..=9 {
        let price = (level * level).max(6);
        let mut scene = scene([level, level, 0]);
        scene.bank(scene.ada, price);
        scene.bank(scene.bram, price - 1);
        scene.close();
        assert_eq!(scene.levels(), [level + 1, level, 0]);
    }
}

#[test]
fn i16_one_level_a_month_and_the_surplus_stays_banked() {
    let mut scene = scene([3, 0, 0]);
    scene.bank(scene.ada, 40);
    scene.close();
    assert_eq!(scene.level(scene.ada), 4);
    assert_eq!(scene.banked(scene.ada), 40 - 9);
}

#[test]
fn i17_step_1_uses_the_levels_held_before_the_close() {
    let mut scene = scene([4, 4, 4]);
    scene.attack(scene.ada, scene.bram, 5);
    scene.attack(scene.cleo, scene.bram, 4);
    scene.attempt(scene.bram, 0, 0);
    scene.close();
    assert_eq!(scene.findings(scene.cleo), [OrderFinding::Failure]);
    assert_eq!(scene.findings(scene.bram), [OrderFinding::Success]);
    assert_eq!(scene.level(scene.bram), 3);
}

#[test]
fn i17_step_2_banks_this_months_grow_before_asking_who_qualifies() {
    let mut scene = scene([3, 0, 0]);
    scene.bank(scene.ada, 3);
    scene.order(scene.ada, OrderVerb::Grow, 6).unwrap();
    scene.close();
    assert_eq!(scene.level(scene.ada), 4);
}

#[test]
fn i17_step_2_qualifies_only_levels_one_to_nine() {
    let mut scene = scene([0, 10, 0]);
    scene.bank(scene.ada, 200);
    scene.bank(scene.bram, 200);
    scene.close();
    assert_eq!(scene.levels(), [0, 10, 0]);
}

#[test]
fn i17_step_3_losses_stop_at_zero() {
    let mut scene = scene([1, 4, 4]);
    scene.attack(scene.bram, scene.ada, 4);
    scene.attack(scene.cleo, scene.ada, 4);
    scene.close();
    assert_eq!(scene.level(scene.ada), 0);
}

#[test]
fn i17_step_3_one_who_lost_and_qualifies_pays_and_gets_a_level_back_whatever_the_seats() {
    let mut scene = scene([9, 9, 9]);
    scene.bank(scene.ada, 82);
    scene.attack(scene.bram, scene.ada, 10);
    scene.close();
    assert_eq!(scene.levels(), [9, 9, 9]);
    assert_eq!(scene.banked(scene.ada), 1);
}

#[test]
fn i17_step_4_rises_from_level_ten_downwards_so_a_seat_just_left_is_free() {
    let mut scene = scene([8, 9, 9]);
    scene.bank(scene.ada, 64);
    scene.bank(scene.bram, 81);
    scene.close();
    assert_eq!(scene.levels(), [9, 10, 9]);
}

#[test]
fn i17_step_4_counts_a_seat_that_a_loss_has_just_freed() {
    let mut scene = scene([9, 10, 0]);
    scene.bank(scene.ada, 81);
    scene.attack(scene.ada, scene.bram, 11);
    scene.close();
    assert_eq!(scene.levels(), [10, 9, 0]);
}

#[test]
fn i17_step_4_goes_by_category_and_then_city_while_the_traits_leave_room() {
    let mut scene = scene([1, 0, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    let church = scene.table.game.home(scene.table.sphere("Church"));
    let places = [church, scene.health_in(chicago), scene.health];
    for place in places {
        scene.table.set_in(scene.ada, place, Measure::Level, 1);
        scene.table.set_in(scene.ada, place, Measure::Growth, 6);
    }
    for (traits, levels) in [(4, [2, 1, 1]), (5, [2, 2, 1])] {
        scene.table.score(scene.ada, Trait::Social, traits);
        scene.close();
        assert_eq!(
            places.map(|place| scene.table.game.level(scene.ada, place)),
            levels
        );
    }
}

#[test]
fn i17_step_4_too_few_seats_go_to_the_largest_banks_that_the_traits_allow() {
    let mut scene = scene([9, 9, 9]);
    scene.bank(scene.ada, 81);
    scene.bank(scene.bram, 82);
    scene.bank(scene.cleo, 90);
    scene.table.score(scene.cleo, Trait::Social, 9);
    scene.close();
    assert_eq!(scene.levels(), [9, 10, 9]);
}

#[test]
fn i17_step_4_equal_banks_leave_the_last_seat_empty_and_the_storytellers_are_told() {
    let mut scene = scene([9, 9, 0]);
    scene.bank(scene.ada, 81);
    scene.bank(scene.bram, 81);
    scene.close();
    assert_eq!(scene.levels(), [9, 9, 0]);
    assert_eq!(
        scene.fates(),
        [(scene.ada, Fate::Tied), (scene.bram, Fate::Tied)]
    );
}

#[test]
fn i17_step_4_whoever_does_not_rise_keeps_the_bank_and_qualifies_again() {
    let mut scene = scene([9, 10, 0]);
    scene.bank(scene.ada, 81);
    scene.close();
    assert_eq!(scene.report(scene.ada).levels[0].rise, Rise::NoRoom);
    assert_eq!(scene.banked(scene.ada), 81);
    scene.table.hold(scene.bram, scene.health.sphere, 0);
    scene.close();
    assert_eq!(scene.level(scene.ada), 10);
}

#[test]
fn i17_step_5_every_character_gets_one_report_eventful_or_not() {
    let mut scene = scene([4, 1, 0]);
    scene.attack(scene.ada, scene.bram, 4);
    scene.table.read(scene.ada);
    scene.close();
    for character in [scene.ada, scene.bram, scene.cleo] {
        assert!(matches!(
            scene.table.read(character)[..],
            [Notice::Report(_)]
        ));
    }
}

#[test]
fn i17_step_5_a_report_says_what_worked_and_never_by_how_much() {
    let [narrowly, widely] = [2, 8].map(|block| {
        let mut scene = scene([4, 4, 0]);
        scene.block(scene.bram, block);
        scene.attempt(scene.ada, 1, 0);
        scene.close();
        scene.report(scene.ada)
    });
    assert_eq!(narrowly.orders[0].1, OrderFinding::Blocked);
    assert_eq!(narrowly, widely);
}
