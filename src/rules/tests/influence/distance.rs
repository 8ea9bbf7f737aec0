//! I6: acting in another city.

use super::{Scene, scene};
use crate::rules::facts::{OrderFinding, Refusal, Refused};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{CharacterId, CityId, Measure};

impl Scene {
    fn block_in(&mut self, owner: CharacterId, city: CityId, effect: u32) -> Refused {
        let block = self.filing(
            OrderVerb::Block {
                endeavor: self.body,
            },
            effect,
        );
        self.file(
            owner,
            Filing {
                venue: Some(city),
                ..block
            },
        )
    }

    fn attempt_in(&mut self, owner: CharacterId, city: CityId) {
        self.file(
            owner,
            Filing {
                venue: Some(city),
                ..self.endeavor(0, 0)
            },
        )
        .unwrap();
    }
}

#[test]
fn i6_the_price_is_the_effect_at_home_twice_in_another_city_and_four_times_abroad() {
    let mut scene = scene([6, 6, 6]);
    let chicago = scene.table.city("Chicago", "North America");
    let paris = scene.table.city("Paris", "Europe");
    scene.block(scene.ada, 3);
    scene.block_in(scene.bram, chicago, 3).unwrap();
    scene.block_in(scene.cleo, paris, 3).unwrap();
    let spent = [scene.ada, scene.bram, scene.cleo].map(|owner| 12 - scene.budget(owner).left);
    assert_eq!(spent, [3, 6, 12]);
}

#[test]
fn i6_the_effect_is_at_most_ten_in_another_city_and_five_abroad() {
    for (continent, most) in [("North America", 10), ("Europe", 5)] {
        let mut scene = scene([10, 0, 0]);
        let city = scene.table.city("Paris", continent);
        let effect = most + 1;
        assert_eq!(
            scene.block_in(scene.ada, city, effect),
            Err(Refusal::TooFar { most, effect })
        );
        assert_eq!(scene.block_in(scene.ada, city, most), Ok(()));
    }
}

#[test]
fn i6_at_home_means_the_acting_influences_own_city() {
    let mut scene = scene([0, 0, 0]);
    let paris = scene.table.city("Paris", "Europe");
    let place = scene.health_in(paris);
    scene.table.set_in(scene.ada, place, Measure::Level, 4);
    scene
        .file(
            scene.ada,
            Filing {
                place,
                ..scene.endeavor(0, 0)
            },
        )
        .unwrap();
    assert_eq!(scene.table.game.budget(scene.ada, place).left, 4);
}

#[test]
fn i6_only_the_blocks_of_the_city_where_it_takes_effect_apply() {
    let mut scene = scene([8, 4, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    scene.block_in(scene.bram, chicago, 1).unwrap();
    scene.attempt(scene.ada, 0, 0);
    scene.attempt_in(scene.ada, chicago);
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Success, OrderFinding::Blocked]
    );
}

#[test]
fn i6_only_the_watches_of_the_city_where_it_takes_effect_apply() {
    let mut scene = scene([4, 4, 4]);
    let chicago = scene.table.city("Chicago", "North America");
    scene.watch(scene.bram, 1);
    scene.attempt_in(scene.ada, chicago);
    scene.attempt(scene.cleo, 0, 0);
    scene.close();
    assert_eq!(scene.met(scene.bram), [scene.cleo]);
}

#[test]
fn i6_grow_and_standing_conceal_are_always_at_home() {
    for verb in [OrderVerb::Grow, OrderVerb::Conceal] {
        let mut scene = scene([4, 0, 0]);
        let venue = Some(scene.table.city("Chicago", "North America"));
        scene
            .file(
                scene.ada,
                Filing {
                    venue,
                    ..scene.filing(verb, 2)
                },
            )
            .unwrap();
        let order = scene.table.game.find_order(scene.ada, 1).unwrap();
        assert_eq!(order.venue, scene.health.city);
        assert_eq!(order.price, 2);
    }
}
