//! A24 and A25: Blocks.

use super::*;
use crate::rules::facts::Shown;
use crate::rules::rulebook::Blocks;

impl Scene {
    /// Whether an attempt at the level 1 action, with so many uses, is Blocked.
    fn is_blocked(&mut self, actor: CharacterId, count: u32) -> bool {
        self.take(actor, self.attempt(1), uses(count)).outcome == Some(Outcome::Blocked)
    }
}

#[test]
fn a24_a_block_is_not_rolled_and_its_strength_is_its_uses() {
    let (mut scene, _, bob) = scene();
    let placed = scene.block(bob, GROWTH, 4);
    assert_eq!(placed.shown, Shown::Nothing);
    assert_eq!(
        placed.finding,
        Finding::Blocking {
            strength: 4,
            until: scene.now + 2 * WEEK
        }
    );
}

#[test]
fn a24_a_block_stops_one_action_of_one_type() {
    let (mut scene, ann, bob) = scene();
    let street = scene.sphere("Street");
    scene.hold(ann, street, 1);
    scene.block(bob, GROWTH, 4);
    assert!(!scene.is_blocked(ann, 1));
    assert_eq!(
        scene.act(ann, street, grow(0), uses(1)).unwrap().outcome,
        Some(Outcome::Success)
    );
}

#[test]
fn a24_a_block_is_never_secret() {
    let (mut scene, _, bob) = scene();
    assert_eq!(
        scene.refusal(bob, Verb::Block { action: GROWTH }, secretly(1)),
        Refusal::CannotBeSecret
    );
}

#[test]
fn a24_a_block_lasts_two_weeks() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, scene.listed(1), 1);
    scene.wait(2 * WEEK - 1);
    assert!(scene.is_blocked(ann, 1));
    scene.wait(1);
    assert!(!scene.is_blocked(ann, 1));
}

#[test]
fn a24_a_block_needs_an_acting_level_of_the_actions_level() {
    let (mut scene, _, bob) = scene();
    scene.has(bob, Measure::Domain, 4);
    let block = Verb::Block {
        action: scene.listed(4),
    };
    let refusal = scene.refusal(bob, block.clone(), uses(1));
    assert!(matches!(
        refusal,
        Refusal::LevelTooLow {
            needed: 4,
            held: 3,
            instead: Some(Source::Domain),
            ..
        }
    ));
    scene.take(bob, block, from(Source::Domain, 1));
}

#[test]
fn a24_attack_block_combine_and_defend_cannot_be_blocked() {
    let (mut scene, _, bob) = scene();
    for action in [Basic::Attack, Basic::Block, Basic::Combine, Basic::Defend].map(Act::Basic) {
        assert_eq!(
            scene.refused_as(bob, Verb::Block { action }, uses(1)),
            RefusalKind::Unblockable
        );
    }
}

#[test]
fn a25_a_block_binds_its_owner() {
    let (mut scene, _, bob) = scene();
    scene.block(bob, scene.listed(1), 1);
    assert!(scene.is_blocked(bob, 1));
}

#[test]
fn a25_uses_pay_the_block_then_the_cost_and_only_then_buy_dice() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, scene.listed(2), 3);
    assert_eq!(scene.dice(ann, scene.attempt(2), uses(6)), 7 + 1);
}

#[test]
fn a25_too_few_uses_are_all_lost_with_no_roll() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, scene.listed(2), 3);
    let blocked = scene.take(ann, scene.attempt(2), uses(4));
    assert_eq!(blocked.outcome, Some(Outcome::Blocked));
    assert!(matches!(scene.events(), [Event::Acted { roll: None, .. }]));
    assert_eq!(scene.left(ann), [2]);
}

/// What Ann is told of an attempt with 3 uses, against a Block of this strength or none.
fn told_against(strength: u32) -> Acted {
    let (mut scene, ann, bob) = scene();
    if strength > 0 {
        scene.block(bob, scene.listed(1), strength);
    }
    scene.script(&[8]);
    scene.take(ann, scene.attempt(1), uses(3))
}

#[test]
fn a25_a_blocked_player_is_not_told_the_size() {
    assert_eq!(told_against(3), told_against(6));
    assert_eq!(told_against(3).finding, Finding::Lead(1));
}

#[test]
fn a25_a_player_who_gets_through_is_not_told_of_the_block() {
    assert_eq!(told_against(2), told_against(0));
}

#[test]
fn a25_the_lead_is_to_the_largest_block_and_the_earliest_among_equals() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 3);
    for (owner, strength) in [(bob, 1), (cleo, 2), (bob, 2)] {
        scene.block(owner, GROWTH, strength);
    }
    scene.take(ann, grow(0), uses(1));
    let found = scene.succeed(ann, Verb::Trace { lead: 1 }).finding;
    assert_eq!(found, Finding::Responsible(names(&["Cleo"])));
}

#[test]
fn a25_a_block_is_never_worn_down() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, scene.listed(1), 1);
    assert!(scene.is_blocked(ann, 1));
    assert!(!scene.is_blocked(ann, 2));
    assert!(scene.is_blocked(ann, 1));
}

#[test]
fn a25_blocks_add_up() {
    let (mut scene, ann, bob) = scene();
    scene.block(bob, scene.listed(1), 1);
    scene.block(bob, scene.listed(1), 2);
    assert!(scene.is_blocked(ann, 3));
}

#[test]
fn a25_by_house_rule_only_the_highest_block_counts() {
    let (mut scene, ann, bob) = scene();
    scene.house_rule(Setting::Blocks(Blocks::Highest));
    scene.block(bob, scene.listed(1), 1);
    scene.block(bob, scene.listed(1), 2);
    assert!(scene.is_blocked(ann, 2));
    assert!(!scene.is_blocked(ann, 3));
}
