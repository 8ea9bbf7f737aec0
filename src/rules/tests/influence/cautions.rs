//! What a player is warned of before an order.

use super::*;
use crate::rules::facts::Caution;
use crate::rules::model::Name;
use crate::rules::views::Dossier;

fn cautions(scene: &Scene, owner: CharacterId, filing: Filing) -> Vec<Caution> {
    let table = &scene.table;
    let dossier = Dossier::of(&table.game, table.caller(owner), owner, table.now).unwrap();
    let play = Play::Order(filing);
    dossier.accepts(&play).unwrap();
    dossier.cautions(&play)
}

#[test]
fn your_own_block_is_warned_of_whichever_is_filed_first_and_nobody_elses() {
    let mut scene = scene([5, 5, 5]);
    scene.block(scene.ada, 2);
    scene.attempt(scene.bram, 1, 0);
    assert_eq!(
        cautions(&scene, scene.ada, scene.endeavor(1, 0)),
        [Caution::BoostBelowOwnBlock { strength: 2 }]
    );
    assert_eq!(cautions(&scene, scene.ada, scene.endeavor(2, 0)), []);
    assert_eq!(cautions(&scene, scene.cleo, scene.endeavor(0, 0)), []);
    let block = |effect| {
        scene.filing(
            OrderVerb::Block {
                endeavor: scene.body,
            },
            effect,
        )
    };
    assert_eq!(cautions(&scene, scene.bram, block(1)), []);
    assert_eq!(
        cautions(&scene, scene.bram, block(2)),
        [Caution::BlocksOwnEndeavor(Name::new("Acquire a body"))]
    );
    assert_eq!(
        cautions(&scene, scene.bram, scene.filing(OrderVerb::Conceal, 1)),
        [Caution::ConcealHidesNoEndeavor]
    );
}

#[test]
fn a_second_attack_is_warned_of_only_where_both_contacts_have_the_same_name() {
    let mut scene = scene([5, 2, 2]);
    scene.attack(scene.bram, scene.ada, 4);
    scene.close();
    scene.attack(scene.ada, scene.bram, 4);
    let [again, other] =
        [scene.bram, scene.cleo].map(|victim| scene.contact(scene.ada, victim, true));
    let attack = |contact| {
        cautions(
            &scene,
            scene.ada,
            scene.filing(OrderVerb::Attack { contact }, 4),
        )
    };
    assert_eq!(attack(again), [Caution::SecondAttack(Name::new("Bram"))]);
    assert_eq!(attack(other), []);
    // Contact 1 is Bram too, and Ada does not know it.
    assert_eq!(attack(1), []);
}

#[test]
fn growth_that_is_paid_for_and_a_guard_over_nothing_are_warned_of() {
    let mut scene = scene([4, 4, 0]);
    scene.bank(scene.ada, 16);
    let grow = scene.filing(OrderVerb::Grow, 8);
    assert_eq!(
        cautions(&scene, scene.ada, grow.clone()),
        [Caution::GrowthCovered(Name::new("Health"))]
    );
    assert_eq!(cautions(&scene, scene.bram, grow), []);
    let chicago = scene.table.city("Chicago", "North America");
    let guard = Filing {
        venue: Some(chicago),
        ..scene.filing(OrderVerb::Guard { target: None }, 1)
    };
    assert_eq!(
        cautions(&scene, scene.ada, guard),
        [Caution::NothingToGuard(Name::new("Health (Chicago)"))]
    );
}
