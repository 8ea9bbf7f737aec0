//! A1 to A7: Types, sources, gifts and secrecy.

use jiff::civil::date;

use super::*;
use crate::rules::rulebook::Refresh;

fn paid(acted: Acted) -> Vec<(Source, u32)> {
    acted.cost.unwrap().paid
}

#[test]
fn a1_there_are_twelve_types_each_with_its_skills() {
    use Trait::*;
    let table = Table::allies();
    let expected: [(&str, &[Trait]); 12] = [
        ("Atlanta Society", &[Socialize]),
        ("Bureaucratic", &[Politics]),
        ("Church", &[Academics]),
        ("Computers", &[Computers]),
        ("Financial", &[Academics, Politics]),
        ("Health", &[Medicine, Science]),
        ("Law & Enforcement", &[Politics, Streetwise]),
        ("Media", &[Socialize]),
        ("Occult", &[Occult]),
        ("Street", &[Streetwise]),
        ("Transportation", &[Politics, Streetwise]),
        ("University", &[Academics]),
    ];
    let types = table.game.spheres_in_play();
    let found: Vec<_> = types
        .iter()
        .map(|sphere| (sphere.name.as_str(), &sphere.skills[..]))
        .collect();
    assert_eq!(found, expected);
}

#[test]
fn a1_a_renamed_type_keeps_its_holders() {
    let (mut scene, ann, _) = scene();
    let sphere = scene.media;
    scene.arrange(Task::Rename {
        sphere,
        action: None,
        name: "Press".into(),
    });
    assert_eq!(scene.level(ann, scene.sphere("Press")), 3);
}

#[test]
fn a2_standard_and_ascendant_give_two_uses_a_level_and_the_others_one() {
    let (mut scene, ann, _) = scene();
    for measure in [Measure::Ascendant, Measure::Domain, Measure::Retainer] {
        scene.has(ann, measure, 2);
    }
    assert_eq!(scene.left(ann), [6, 4, 2, 2]);
}

#[test]
fn a2_uses_left_follow_the_current_level_and_never_go_below_zero() {
    let (mut scene, ann, _) = scene();
    scene.take(ann, Verb::Defend, uses(5));
    scene.has(ann, Measure::Level, 4);
    assert_eq!(scene.left(ann), [3]);
    scene.has(ann, Measure::Level, 1);
    assert_eq!(scene.left(ann), [0]);
}

#[test]
fn a2_uses_never_cross_types() {
    let (mut scene, ann, _) = scene();
    let street = scene.sphere("Street");
    let refusal = scene.act(ann, street, Verb::Defend, uses(1)).unwrap_err();
    assert_eq!(RefusalKind::from(refusal), RefusalKind::NoSource);
}

#[test]
fn a3_uses_return_on_the_first_of_the_month_and_nothing_carries_over() {
    let (mut scene, ann, _) = scene();
    scene.take(ann, Verb::Defend, uses(2));
    scene.wait_until(midnight(date(2027, 4, 1)) + -1);
    assert_eq!(scene.left(ann), [4]);
    scene.wait(1);
    assert_eq!(scene.left(ann), [6]);
}

#[test]
fn a3_a_week_ends_on_monday_and_a_fortnight_counts_from_the_week_of_setup() {
    for (refresh, day) in [(Refresh::WEEKLY, 8), (Refresh::FORTNIGHTLY, 15)] {
        let (mut scene, _, _) = scene();
        scene.house_rule(Setting::Refresh(refresh));
        assert_eq!(
            scene.game.period().returns(),
            Some(midnight(date(2027, 3, day)))
        );
    }
}

#[test]
fn a3_a_manual_period_ends_only_when_a_storyteller_ends_it() {
    let (mut scene, ann, _) = scene();
    scene.house_rule(Setting::Refresh(Refresh::Manual));
    scene.take(ann, Verb::Defend, uses(2));
    scene.wait(100 * DAY);
    assert_eq!(scene.left(ann), [4]);
    scene.arrange(Task::Refresh);
    assert_eq!(scene.left(ann), [6]);
}

#[test]
fn a4_standard_pays_by_default_even_beside_a_higher_source() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Ascendant, 5);
    assert_eq!(
        paid(scene.take(ann, Verb::Defend, uses(1))),
        [(Source::Standard, 1)]
    );
}

#[test]
fn a4_without_standard_the_highest_pays_and_ties_go_in_order() {
    let (mut scene, _, _) = scene();
    let cleo = scene.join("Cleo", 0);
    scene.has(cleo, Measure::Ascendant, 1);
    scene.has(cleo, Measure::Domain, 2);
    scene.has(cleo, Measure::Retainer, 2);
    assert_eq!(
        paid(scene.take(cleo, Verb::Defend, uses(1))),
        [(Source::Domain, 1)]
    );
    scene.has(cleo, Measure::Ascendant, 2);
    assert_eq!(
        paid(scene.take(cleo, Verb::Defend, uses(1))),
        [(Source::Ascendant, 1)]
    );
}

#[test]
fn a4_the_paying_source_gives_the_acting_level() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Domain, 5);
    let roll = scene.roll(ann, scene.attempt(1), from(Source::Domain, 1));
    assert_eq!(term(&roll, Term::Level), 5);
}

#[test]
fn a4_one_source_alone_pays() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Domain, 5);
    let refusal = scene.refusal(ann, Verb::Defend, uses(7));
    assert!(matches!(
        refusal,
        Refusal::NotEnoughUses {
            left: 6,
            could_combine: true,
            ..
        }
    ));
}

#[test]
fn a5_combine_draws_one_from_the_highest_then_gifts_then_standard_last() {
    use Source::*;
    let (mut scene, ann, bob) = scene();
    for measure in [Measure::Ascendant, Measure::Domain, Measure::Retainer] {
        scene.has(ann, measure, 1);
    }
    scene.give(bob, ann, DEFEND, 2);
    let payment = scene
        .game
        .payment(ann, scene.media, DEFEND, Some(Combine), 9)
        .unwrap();
    let draws: Vec<_> = payment
        .draws
        .iter()
        .map(|draw| (draw.source, draw.uses))
        .collect();
    assert_eq!(
        draws,
        [
            (Standard, 1),
            (Combine, 2),
            (Retainer, 1),
            (Domain, 1),
            (Ascendant, 2),
            (Standard, 2)
        ]
    );
}

#[test]
fn a5_the_acting_level_is_that_of_the_highest_source_with_a_use_left() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Domain, 4);
    let roll = scene.roll(ann, scene.attempt(1), from(Source::Combine, 4));
    assert_eq!(term(&roll, Term::Level), 4);
    let roll = scene.roll(ann, scene.attempt(1), from(Source::Combine, 1));
    assert_eq!(term(&roll, Term::Level), 3);
}

#[test]
fn a5_gifts_alone_pay_oldest_first_at_acting_level_zero() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 0);
    scene.give(bob, cleo, DEFEND, 2);
    scene.give(ann, cleo, DEFEND, 2);
    let payment = scene
        .game
        .payment(cleo, scene.media, DEFEND, Some(Source::Combine), 2)
        .unwrap();
    assert_eq!(payment.acting_level, 0);
    assert_eq!(payment.donors(), [bob]);
}

#[test]
fn a6_a_gift_is_one_for_one_and_its_recipient_is_told() {
    let (mut scene, ann, bob) = scene();
    assert_eq!(
        scene.give(bob, ann, DEFEND, 2).outcome,
        Some(Outcome::Success)
    );
    assert_eq!(scene.left(bob), [4]);
    assert!(matches!(
        scene.read(ann)[..],
        [Notice::Gifted { uses: 2, .. }]
    ));
    assert_eq!(
        scene.refused_as(ann, Verb::Defend, from(Source::Combine, 9)),
        RefusalKind::NotEnoughUses
    );
    scene.take(ann, Verb::Defend, from(Source::Combine, 8));
}

#[test]
fn a6_a_gift_pays_only_for_the_action_that_it_names() {
    let (mut scene, ann, bob) = scene();
    scene.give(bob, ann, GROWTH, 2);
    assert_eq!(
        paid(scene.take(ann, Verb::Defend, from(Source::Combine, 3))),
        [(Source::Standard, 3)]
    );
}

#[test]
fn a6_a_gift_comes_from_one_source_and_cannot_be_given_on() {
    let (mut scene, ann, bob) = scene();
    let gift = |action| Verb::Combine { to: ann, action };
    assert_eq!(
        scene.refusal(bob, gift(DEFEND), from(Source::Combine, 1)),
        Refusal::GiftOfGifts
    );
    assert_eq!(
        scene.refusal(bob, gift(Act::Basic(Basic::Combine)), uses(1)),
        Refusal::GiftForCombine
    );
}

#[test]
fn a6_what_is_not_drawn_lapses_with_the_period() {
    let (mut scene, ann, bob) = scene();
    scene.give(bob, ann, DEFEND, 3);
    scene.take(ann, Verb::Defend, from(Source::Combine, 2));
    assert_eq!(scene.game.gifts_left(ann).next().unwrap().1, 2);
    scene.arrange(Task::Refresh);
    assert_eq!(scene.game.gifts_left(ann).count(), 0);
}

#[test]
fn a6_a_gift_brings_no_level() {
    let (mut scene, _, bob) = scene();
    let cleo = scene.join("Cleo", 1);
    scene.give(bob, cleo, scene.listed(1), 3);
    let roll = scene.roll(cleo, scene.attempt(1), from(Source::Combine, 4));
    assert_eq!(term(&roll, Term::Level), 1);
}

#[test]
fn a6_only_donors_whose_uses_were_drawn_are_responsible() {
    let (mut scene, ann, bob) = scene();
    let cleo = scene.join("Cleo", 3);
    scene.give(bob, ann, DEFEND, 1);
    scene.give(cleo, ann, DEFEND, 1);
    scene.take(ann, Verb::Defend, from(Source::Combine, 2));
    scene.grant_lead(cleo);
    let found = scene.succeed(cleo, Verb::Trace { lead: 1 }).finding;
    assert_eq!(found, Finding::Responsible(names(&["Ann", "Bob"])));
}

#[test]
fn a7_secrecy_costs_two_dice() {
    let (mut scene, ann, _) = scene();
    assert_eq!(scene.dice(ann, scene.attempt(1), secretly(1)), 7 - 2);
}

#[test]
fn a7_only_a_rolled_action_paid_from_standard_alone_can_be_secret() {
    let (mut scene, ann, _) = scene();
    scene.has(ann, Measure::Domain, 3);
    assert_eq!(
        scene.refusal(ann, Verb::Defend, secretly(1)),
        Refusal::CannotBeSecret
    );
    for source in [Source::Domain, Source::Combine] {
        let effort = Effort {
            secret: true,
            ..from(source, 1)
        };
        assert_eq!(
            scene.refusal(ann, scene.attempt(1), effort),
            Refusal::CannotBeSecret
        );
    }
}
