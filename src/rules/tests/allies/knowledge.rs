//! G8, A32 and A33: what a character keeps of what they find out.

use super::*;
use crate::rules::model::Standing;

fn hidden(scene: &mut Scene) -> CharacterId {
    let shade = scene.npc("Shade");
    scene.has(shade, Measure::Level, 4);
    scene.stand(shade, Standing::Hidden);
    shade
}

fn can_aim(scene: &Scene, actor: CharacterId, target: CharacterId) -> bool {
    scene
        .game
        .check_other(scene.caller(actor), actor, target)
        .is_ok()
}

#[test]
fn g8_each_way_of_learning_a_hidden_name_earns_it_for_that_character_alone() {
    let ways: [fn(&mut Scene, CharacterId, CharacterId); 5] = [
        |scene, ann, shade| {
            scene.fight(shade, ann, [0, 0]);
            assert!(!can_aim(scene, ann, shade));
            scene.succeed(ann, Verb::Trace { lead: 1 });
        },
        |scene, ann, shade| {
            scene.succeed(ann, Verb::Watch { action: DEFEND });
            scene.take(shade, Verb::Defend, uses(1));
        },
        |scene, ann, shade| {
            scene.take(ann, Verb::Defend, uses(1));
            scene.fight(shade, ann, [0, 5]);
        },
        |scene, ann, _| drop(scene.excel(ann, check_type(4))),
        |scene, ann, shade| drop(scene.give(shade, ann, DEFEND, 1)),
    ];
    for learn in ways {
        let (mut scene, ann, bob) = scene();
        let shade = hidden(&mut scene);
        learn(&mut scene, ann, shade);
        assert!(can_aim(&scene, ann, shade));
        assert!(!can_aim(&scene, bob, shade));
        scene.stand(shade, Standing::Retired);
        assert!(!can_aim(&scene, ann, shade));
    }
}

#[test]
fn a32_an_exceptional_watch_names_the_donors_and_nothing_else_does() {
    let (mut scene, ann, bob) = scene();
    let [cleo, dan, eve] = ["Cleo", "Dan", "Eve"].map(|name| scene.join(name, 3));
    scene.excel(cleo, Verb::Watch { action: DEFEND });
    scene.succeed(dan, Verb::Watch { action: DEFEND });
    scene.excel(eve, Verb::Follow { target: bob });
    scene.give(ann, bob, DEFEND, 2);
    scene.take(bob, Verb::Defend, from(Source::Combine, 3));
    assert_eq!(scene.clues(cleo)[0].donors, Some(names(&["Ann"])));
    assert_eq!(scene.clues(dan)[0].donors, None);
    assert_eq!(scene.clues(eve)[0].donors, None);
}

#[test]
fn a33_a_second_trace_is_refused_only_once_the_first_has_found_someone() {
    let (mut scene, ann, bob) = scene();
    scene.take(bob, scene.attempt(1), secretly(1));
    scene.grant_lead(ann);
    let trace = Verb::Trace { lead: 1 };
    scene.succeed(ann, trace.clone());
    scene.excel(ann, trace.clone());
    assert_eq!(
        scene.refusal(ann, trace, uses(1)),
        Refusal::AlreadyTraced(names(&["Bob"]))
    );
}

#[test]
fn a33_a_shared_lead_says_what_it_first_said_and_who_gave_it_once() {
    let (mut scene, ann, bob) = scene();
    let shade = hidden(&mut scene);
    scene.fight(shade, ann, [0, 0]);
    scene.succeed(ann, Verb::Trace { lead: 1 });
    let left = scene.left(ann);
    let share = Play::Share { lead: 1, to: bob };
    scene.play(ann, share.clone()).unwrap();

    let as_told = Clue {
        giver: Some(Name::new("Ann")),
        ..scene.clues(ann)[0].clone()
    };
    assert_eq!(scene.clues(bob), [as_told]);
    assert_eq!(scene.left(ann), left);
    assert!(!can_aim(&scene, bob, shade));
    assert_eq!(
        scene.play(ann, share),
        Err(Refusal::AlreadyShared(Name::new("Bob")))
    );
    let found = scene.succeed(bob, Verb::Trace { lead: 1 }).finding;
    assert_eq!(found, Finding::Responsible(names(&["Shade"])));
}

#[test]
fn a33_a_name_in_a_shared_lead_is_earned_and_never_by_the_same_player() {
    let (mut scene, ann, bob) = scene();
    let shade = hidden(&mut scene);
    let player = scene.game.character(ann).player;
    let twin = scene.add("Twin", player);
    scene.succeed(ann, Verb::Watch { action: DEFEND });
    scene.take(shade, Verb::Defend, uses(1));
    assert_eq!(
        scene.play(ann, Play::Share { lead: 1, to: twin }),
        Err(Refusal::SamePlayer)
    );
    assert!(!can_aim(&scene, twin, shade));
    scene.play(ann, Play::Share { lead: 1, to: bob }).unwrap();
    assert!(can_aim(&scene, bob, shade));
}

#[test]
fn a21_a_brace_spends_from_the_source_that_it_names() {
    for (source, left) in [(Source::Domain, [6, 0]), (Source::Combine, [5, 0])] {
        let (mut scene, ann, bob) = scene();
        scene.has(bob, Measure::Domain, 2);
        let brace = Play::Brace {
            sphere: scene.media,
            uses: Uses::new(3).unwrap(),
            source: Some(source),
        };
        scene.play(bob, brace).unwrap();
        scene.fight(ann, bob, [0, 0]);
        assert_eq!(scene.left(bob), left);
    }
}
