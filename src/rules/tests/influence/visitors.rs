//! I1, I5, I7, I13 and G8: other cities, late purchases and hidden rivals.

use super::*;
use crate::rules::desk::Answer;
use crate::rules::model::Standing;

#[test]
fn i1_a_category_held_in_one_city_acts_from_that_city() {
    let mut scene = scene([0, 1, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    for visitor in [scene.ada, scene.bram] {
        scene
            .table
            .set_in(visitor, scene.health_in(chicago), Measure::Level, 3);
    }
    let usual = |character| scene.table.game.usual_city(character, scene.health.sphere);
    assert_eq!(usual(scene.ada), chicago);
    assert_eq!(usual(scene.bram), scene.health.city);
    assert_eq!(usual(scene.cleo), scene.health.city);
}

#[test]
fn i7_a_gift_to_another_city_costs_that_citys_price_and_lands_there() {
    let mut scene = scene([0, 4, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    let abroad = scene.health_in(chicago);
    scene.table.set_in(scene.ada, abroad, Measure::Level, 5);
    let gift = Filing {
        place: abroad,
        venue: Some(scene.health.city),
        ..scene.filing(OrderVerb::Combine { to: scene.bram }, 4)
    };
    scene.file(scene.ada, gift).unwrap();
    assert_eq!(scene.table.game.budget(scene.ada, abroad).left, 10 - 8);
    assert_eq!(scene.budget(scene.bram).aid_left, 2);
}

#[test]
fn i5_a_level_bought_after_the_lock_takes_no_part_in_the_close() {
    // Attacked at 4 she falls to 3, and Growth is priced at level 4. The new level is then added.
    for (is_attacked, banked, level) in [(true, 0, 4), (false, 0, 5), (false, 16, 6)] {
        let mut scene = scene([4, 5, 0]);
        if is_attacked {
            scene.attack(scene.bram, scene.ada, 5);
        }
        if banked > 0 {
            scene.bank(scene.ada, banked);
        }
        let lock = scene.table.game.period().ends.unwrap();
        scene.table.wait_until(lock + 1);
        scene
            .table
            .play(
                scene.ada,
                Play::BuyInfluence {
                    place: scene.health,
                },
            )
            .unwrap();
        scene.table.answer(Answer::Approve).unwrap();
        assert_eq!(scene.budget(scene.ada).level, 4);
        scene.close();
        assert_eq!(scene.budget(scene.ada).level, level);
    }
}

#[test]
fn g8_a_trace_earns_a_hidden_name_to_guard_or_give_to() {
    let mut scene = scene([4, 4, 0]);
    let shade = scene.rival("Shade", 3);
    scene.table.stand(shade, Standing::Hidden);
    let guard = OrderVerb::Guard {
        target: Some(shade),
    };
    let contact = scene.contact(scene.ada, shade, false);
    scene
        .order(scene.ada, OrderVerb::Trace { contact }, 1)
        .unwrap();
    assert!(scene.order(scene.ada, guard.clone(), 1).is_err());
    scene.close();
    scene.order(scene.ada, guard.clone(), 1).unwrap();
    assert!(scene.order(scene.bram, guard, 1).is_err());
}
