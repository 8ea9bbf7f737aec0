//! A13 to A17: limits, Growth and buying.

use super::*;
use crate::rules::command::Personal;
use crate::rules::model::{Field, Sheet, System};

/// Asks for a new character with these Standard levels, one to a Type.
fn create(levels: &[u32]) -> Refused {
    let mut table = Table::allies();
    let city = table.game.settings().home;
    let mut sheet = Sheet {
        name: "Cleo".into(),
        ..Sheet::default()
    };
    for (sphere, level) in table.game.spheres_in_play().iter().zip(levels) {
        let field = Field::Held {
            sphere: sphere.id,
            city,
            measure: Measure::Level,
        };
        sheet.values.push((field, Some(*level)));
    }
    let person = table.newcomer();
    table.personal(person, Personal::Create(sheet))
}

#[test]
fn a13_a_new_character_has_at_most_three_types_at_level_one() {
    assert_eq!(create(&[1, 1, 1]), Ok(()));
    assert_eq!(
        create(&[1, 1, 1, 1]),
        Err(Refusal::CreationLimit(System::Allies))
    );
    assert_eq!(create(&[2]), Err(Refusal::CreationLimit(System::Allies)));
}

#[test]
fn a14_the_levels_seat_any_number_then_four_three_two_and_one() {
    let game = Table::allies().game;
    assert_eq!(
        [1, 2, 3, 4, 5].map(|level| game.seats(level)),
        [None, Some(4), Some(3), Some(2), Some(1)]
    );
}

#[test]
fn a14_seats_count_that_exact_level_npcs_included() {
    let (mut scene, ann, bob) = scene();
    let prince = scene.npc("Prince");
    scene.has(prince, Measure::Level, 5);
    scene.has(bob, Measure::Level, 4);
    for (buyer, growth) in [(ann, 4), (bob, 5)] {
        scene.has(buyer, Measure::Growth, growth);
        scene.buy(buyer).unwrap();
    }
    assert_eq!(scene.answer(Answer::Approve), Ok(()));
    assert!(matches!(
        scene.answer(Answer::Approve),
        Err(Refusal::LevelFull { level: 5, .. })
    ));
}

#[test]
fn a14_a_character_knocked_down_into_a_full_level_overfills_it() {
    let (mut scene, ann, _) = scene();
    scene.join("Cleo", 3);
    let dov = scene.join("Dov", 4);
    scene.fight(ann, dov, [1, 0]);
    assert_eq!(
        scene.game.holders(scene.game.home(scene.media), 3).count(),
        4
    );
}

#[test]
fn a15_each_dot_of_resolve_allows_five_standard_dots_in_all() {
    let (mut scene, ann, _) = scene();
    let street = scene.sphere("Street");
    scene.hold(ann, street, 2);
    scene.has(ann, Measure::Growth, 4);
    assert_eq!(
        scene.buy(ann),
        Err(Refusal::OverCap {
            system: System::Allies,
            cap: 5
        })
    );
    scene.score(ann, Trait::Resolve, 2);
    assert_eq!(scene.buy(ann), Ok(()));
}

#[test]
fn a15_other_sources_do_not_count() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Ascendant, 5);
    scene.has(ann, Measure::Growth, 4);
    assert_eq!(scene.buy(ann), Ok(()));
}

#[test]
fn a16_growth_banks_uses_up_to_the_next_levels_number() {
    let (mut scene, ann, _) = scene();
    let grown = scene.take(ann, grow(0), uses(3)).finding;
    assert_eq!(
        grown,
        Finding::Grown {
            level: 4,
            banked: 3,
            needed: 4
        }
    );
    assert!(matches!(
        scene.refusal(ann, grow(0), uses(2)),
        Refusal::TooMuchGrowth { room: 1, .. }
    ));
}

#[test]
fn a16_growth_needs_standard_one_to_four() {
    let (mut scene, _, _) = scene();
    for (name, dots) in [("Cleo", 0), ("Dov", 5)] {
        let grower = scene.join(name, dots);
        scene.has(grower, Measure::Domain, 2);
        assert_eq!(
            scene.refused_as(grower, grow(0), uses(1)),
            RefusalKind::CannotGrow
        );
    }
}

#[test]
fn a16_padding_is_lost_even_with_no_block() {
    let (mut scene, ann, _) = scene();
    scene.take(ann, grow(3), uses(1));
    assert_eq!(scene.left(ann), [2]);
    assert_eq!(scene.banked(ann), 1);
}

#[test]
fn a16_padding_less_than_the_block_loses_everything() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, GROWTH, 2);
    assert_eq!(
        scene.take(ann, grow(1), uses(4)).outcome,
        Some(Outcome::Blocked)
    );
    assert_eq!(scene.left(ann), [1]);
    assert_eq!(scene.banked(ann), 0);
}

#[test]
fn a16_padding_equal_to_the_block_gets_through() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, GROWTH, 2);
    scene.take(ann, grow(2), uses(4));
    assert_eq!(scene.banked(ann), 4);
}

#[test]
fn a17_buying_needs_growth_equal_to_the_new_level() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Growth, 3);
    assert!(matches!(
        scene.buy(ann),
        Err(Refusal::NeedsGrowth {
            banked: 3,
            needed: 4,
            ..
        })
    ));
}

#[test]
fn a17_approval_gives_the_level_and_empties_the_growth() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Growth, 4);
    scene.buy(ann).unwrap();
    assert_eq!(scene.dots(ann), 3);
    scene.answer(Answer::Approve).unwrap();
    assert_eq!(scene.dots(ann), 4);
    assert_eq!(scene.banked(ann), 0);
}

#[test]
fn a17_a_request_for_a_full_level_stays_in_the_queue_and_cannot_be_made_twice() {
    let (mut scene, _, _) = scene();
    scene.join("Cleo", 3);
    let dov = scene.join("Dov", 2);
    scene.has(dov, Measure::Growth, 3);
    scene.buy(dov).unwrap();
    assert!(matches!(
        scene.answer(Answer::Approve),
        Err(Refusal::LevelFull { .. })
    ));
    assert_eq!(scene.game.queue().count(), 1);
    assert_eq!(scene.buy(dov), Err(Refusal::AlreadyAsked));
}

#[test]
fn a17_the_first_dot_needs_no_growth_and_there_is_one_purchase_a_period() {
    let (mut scene, _, _) = scene();
    let cleo = scene.join("Cleo", 0);
    scene.buy(cleo).unwrap();
    scene.answer(Answer::Approve).unwrap();
    scene.take(cleo, grow(0), uses(2));
    assert!(matches!(
        scene.buy(cleo),
        Err(Refusal::BoughtThisPeriod { .. })
    ));
    scene.arrange(Task::Refresh);
    assert_eq!(scene.buy(cleo), Ok(()));
}

#[test]
fn a17_nothing_is_bought_above_the_top_level() {
    let (mut scene, _, _) = scene();
    let cleo = scene.join("Cleo", 5);
    assert!(matches!(
        scene.buy(cleo),
        Err(Refusal::TopLevel { most: 5, .. })
    ));
}

#[test]
fn a17_buying_is_not_an_action() {
    let (mut scene, ann, bob) = scene();
    scene.succeed(bob, Verb::Follow { target: ann });
    scene.has(ann, Measure::Growth, 4);
    scene.buy(ann).unwrap();
    assert_eq!(scene.left(ann), [6]);
    assert_eq!(scene.read(bob), []);
}
