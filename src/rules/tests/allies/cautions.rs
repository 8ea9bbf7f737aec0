//! What a player is warned of, and that it is so.

use super::*;
use crate::rules::allies::plan::Move;
use crate::rules::facts::Caution;
use crate::rules::model::MoveKind;
use crate::rules::rulebook::{Blocks, Humanity};
use crate::rules::views::Dossier;

fn dossier(scene: &Scene, character: CharacterId) -> Dossier<'_> {
    Dossier::of(&scene.game, scene.caller(character), character, scene.now).unwrap()
}

fn cautions(scene: &Scene, actor: CharacterId, verb: Verb, effort: Effort) -> Vec<Caution> {
    let play = Play::Move(Move {
        sphere: scene.media,
        verb,
        effort,
    });
    dossier(scene, actor).accepts(&play).unwrap();
    dossier(scene, actor).cautions(&play)
}

#[test]
fn a12_the_odds_count_your_own_block_and_nobody_elses() {
    let (mut scene, ann, bob) = scene();
    let action = scene.listed(1);
    scene.block(ann, action, 2);
    let odds = |actor, spent| {
        dossier(&scene, actor)
            .odds(scene.media, action, uses(spent), None)
            .unwrap()
    };
    assert_eq!(odds(ann, 1).planned.short, 2);
    assert_eq!(odds(ann, 4).pool.total(), 7 + 1);
    assert_eq!(odds(bob, 4).pool.total(), 7 + 3);
    assert_eq!(odds(bob, 1).cautions, []);
    assert_eq!(scene.dice(ann, scene.attempt(1), uses(4)), 7 + 1);
}

#[test]
fn a_block_that_was_met_is_remembered_until_it_is_passed_or_must_have_ended() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, GROWTH, 2);
    assert_eq!(cautions(&scene, ann, grow(0), uses(1)), []);
    let retry = scene.take(ann, grow(0), uses(1)).retry.unwrap();
    assert_eq!((retry.uses, retry.padding), (1, 1));
    assert!(matches!(
        cautions(&scene, ann, grow(0), uses(1))[..],
        [Caution::KnownBlock {
            strength: 1,
            exact: false,
            ..
        }]
    ));
    scene.succeed(ann, Verb::ReadBlock { action: GROWTH });
    assert!(matches!(
        cautions(&scene, ann, grow(1), uses(1))[..],
        [Caution::KnownBlock {
            strength: 2,
            exact: true,
            short: 1,
            ..
        }]
    ));
    assert_eq!(cautions(&scene, ann, grow(2), uses(1)), []);
    scene.wait(2 * WEEK);
    assert_eq!(cautions(&scene, ann, grow(0), uses(1)), []);
}

#[test]
fn under_attack_a_defend_is_too_late_growth_is_at_stake_and_the_last_use_is_missed() {
    let (mut scene, ann, bob) = scene();
    assert_eq!(cautions(&scene, bob, Verb::Defend, uses(6)), []);
    scene.take(ann, attack(bob), uses(1));
    assert_eq!(
        cautions(&scene, bob, Verb::Defend, uses(6)),
        [
            Caution::DefendTooLate(scene.media),
            Caution::NothingLeftToBrace
        ]
    );
    assert_eq!(
        cautions(&scene, bob, grow(0), uses(1)),
        [Caution::GrowthAtStake]
    );
}

#[test]
fn dice_that_strict_humanity_cuts_off_are_warned_of() {
    let (mut scene, ann, _) = scene();
    scene.score(ann, Trait::Humanity, 8);
    assert_eq!(cautions(&scene, ann, scene.attempt(1), uses(4)), []);
    scene.house_rule(Setting::Humanity(Humanity::Strict));
    assert_eq!(
        cautions(&scene, ann, scene.attempt(1), uses(4)),
        [Caution::DiceCapped(2)]
    );
    assert_eq!(
        cautions(&scene, ann, Verb::Defend, uses(3)),
        [Caution::DiceCapped(1)]
    );
}

#[test]
fn what_adds_nothing_to_what_is_running_is_warned_of() {
    let (mut scene, ann, bob) = scene();
    let follow = Verb::Follow { target: bob };
    scene.succeed(ann, follow.clone());
    assert!(matches!(
        cautions(&scene, ann, follow, uses(1))[..],
        [Caution::AlreadyRunning {
            kind: MoveKind::Follow,
            exceptional: false,
            ..
        }]
    ));
    let block = Verb::Block { action: GROWTH };
    scene.block(ann, GROWTH, 2);
    assert_eq!(cautions(&scene, ann, block.clone(), uses(1)), []);
    scene.house_rule(Setting::Blocks(Blocks::Highest));
    assert_eq!(
        cautions(&scene, ann, block.clone(), uses(1)),
        [Caution::DoesNotAdd { standing: 2 }]
    );
    assert_eq!(cautions(&scene, bob, block, uses(1)), []);
}

#[test]
fn a_better_way_to_pay_is_pointed_out() {
    let (mut scene, ann, bob) = scene();
    scene.has(ann, Measure::Domain, 4);
    scene.give(bob, ann, scene.listed(4), 2);
    assert_eq!(
        cautions(&scene, ann, scene.attempt(4), uses(4)),
        [
            Caution::HigherSource {
                source: Source::Domain,
                penalty: 4
            },
            Caution::GiftUnused { left: 2 }
        ]
    );
    assert_eq!(
        cautions(&scene, ann, scene.attempt(4), from(Source::Combine, 4)),
        []
    );
}

#[test]
fn a_defend_with_no_dots_and_growth_with_no_room_are_warned_of() {
    let (mut scene, ann, _) = scene();
    let cleo = scene.join("Cleo", 0);
    scene.has(cleo, Measure::Domain, 2);
    assert_eq!(
        cautions(&scene, cleo, Verb::Defend, uses(1)),
        [Caution::NothingToDefend(Name::new("Media"))]
    );
    scene.score(ann, Trait::Resolve, 1);
    let street = scene.sphere("Street");
    scene.hold(ann, street, 2);
    assert_eq!(
        cautions(&scene, ann, grow(0), uses(1)),
        [Caution::AtCap { cap: 5 }]
    );
}
