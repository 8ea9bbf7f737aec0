//! What holds under any rulebook, over seeded random games of both systems.

use std::collections::BTreeMap;

use super::random::{Hand, Luck, SeededDice, chronicle, plays, rulebook};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::History;
use crate::rules::model::{DAY, Game, Measure, Row, System, Time};
use crate::rules::{rule, timer};

const GAMES: u64 = 24;
const STEPS: u32 = 60;

/// Plays a game of players' commands and passing days, and shows each state to `check`.
fn play(seed: u64, mut check: impl FnMut(&Game, Time)) {
    let system = if seed.is_multiple_of(2) {
        System::Allies
    } else {
        System::Influence
    };
    let mut luck = Luck::new(seed);
    let mut dice = SeededDice::new(seed);
    let mut game = chronicle::found(&mut luck, system);
    let sheets = chronicle::CAST.map(|(name, _)| chronicle::sheet(&mut luck, &game, name));
    let import = chronicle::import(&game, sheets);
    chronicle::arrange(&mut game, import);

    let mut now = chronicle::START;
    for _ in 0..STEPS {
        now = now + i64::from(luck.number(0..=1)) * DAY;
        while let Some(ruling) = timer::ring(&game, now, &mut dice) {
            game = ruling.game;
        }
        let character = luck.pick(game.characters.all()).unwrap().id;
        let hand = Hand::of(&game, character, now);
        let (caller, command) = if game.is_locked(now) {
            (Hand::storyteller(), Task::Close.into())
        } else {
            (hand.caller(), plays::command(&mut luck, &hand))
        };
        if let Ok(ruling) = rule(&game, &History::default(), caller, &command, now, &mut dice) {
            game = ruling.game;
        }
        check(&game, now);
    }
}

#[test]
fn a2_i4_nobody_spends_more_than_the_rulebook_gives() {
    let mut spent = 0;
    for seed in 0..GAMES {
        // An Attack may take a dot whose uses are spent already.
        let mut highest = BTreeMap::new();
        play(seed, |game, _| {
            let numbers = game.rulebook();
            for held in game
                .holdings
                .all()
                .filter(|held| held.measure == Measure::Level)
            {
                let level = highest
                    .entry((held.character, held.place()))
                    .or_insert(held.value);
                *level = held.value.max(*level);
                if game.system() == System::Allies {
                    let uses = game.held(held.character, held.place(), Measure::LevelSpent);
                    assert!(
                        uses <= *level * numbers.allies.uses_per_dot[0],
                        "seed {seed}"
                    );
                    spent += uses;
                } else {
                    let orders = game
                        .orders_of(held.character)
                        .filter(|order| order.place() == held.place());
                    let actions: u32 = orders.map(|order| order.own()).sum();
                    let kept = game.kept_actions(held.character, held.place());
                    assert!(
                        actions <= numbers.influence.actions_at(held.value) + kept,
                        "seed {seed}"
                    );
                    spent += actions;
                }
            }
        });
    }
    assert!(spent > 1_000, "the games were too quiet to show anything");
}

#[test]
fn a_change_of_rules_takes_no_level_and_moves_no_effects_end() {
    for seed in 0..GAMES {
        let mut luck = Luck::new(!seed);
        let mut last = None;
        play(seed, |game, now| last = Some((game.clone(), now)));
        let (game, now) = last.unwrap();
        let change = Command::from(Task::ImportRules(rulebook::settings(
            &mut luck,
            game.system(),
        )));
        let mut dice = SeededDice::new(seed);
        let ruling = rule(
            &game,
            &History::default(),
            Hand::storyteller(),
            &change,
            now,
            &mut dice,
        )
        .unwrap();
        assert!(!ruling.changes.is_empty(), "seed {seed}");
        for change in &ruling.changes {
            assert!(
                matches!(change.row(), Row::Rulebook(_) | Row::Period(_)),
                "seed {seed}"
            );
        }
    }
}
