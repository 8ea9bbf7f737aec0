//! Whole months, generated from every command and card button, under random house rules, with held
//! words and narrators. After each step the checks in `promises` are made.
//!
//! `CATSPAW_MONTHS=n` plays that many, and `CATSPAW_FIRST_GAME=n` starts from that seed. A game that
//! fails is shrunk, and printed a line to a step.

mod late;
mod mailboxes;
mod promises;
mod steps;
mod truth;
mod twins;

use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;
use strum::IntoEnumIterator;

use self::mailboxes::Mailboxes;
use self::truth::Truth;
use super::workbench::Workbench;
use crate::intent::CardAction;
use crate::rules::command::PersonalKind;
use crate::rules::desk::TaskKind;
use crate::rules::model::System;
use crate::rules::play::PlayKind;
use crate::rules::story::StoryKind;
use crate::rules::tests::random::Luck;
use crate::rules::tests::twins::number_in;

/// Of both systems together.
const MONTHS: u64 = 200;
const MONTHS_IN_A_GAME: u64 = 4;
const STEPS_IN_A_MONTH: u64 = 18;
/// Played only for as long as some rare command has not yet gone through.
const SPARE_GAMES: u64 = 100;
/// Of the games that fail in one system.
const MOST_REPORTED: usize = 4;

/// What is done is drawn from the seed and the game as it then stands, so that a step still means
/// something when others have been taken out.
#[derive(Clone, Copy)]
enum Step {
    Act(u64),
    EndMonth(u64),
}

/// One game in play.
struct Table {
    bench: Workbench,
    truth: Truth,
    mail: Mailboxes,
    /// Each thing that went through, in words.
    script: Vec<String>,
    /// The kinds of command and button that did.
    covered: BTreeSet<String>,
}

/// What a game came to.
struct Played {
    script: Vec<String>,
    covered: BTreeSet<String>,
    broken: Option<String>,
}

async fn play(system: System, seed: u64, steps: &[Step]) -> Played {
    let mut table = Table::new(system, seed).await;
    let playing = async {
        match (seed % 5, system) {
            (1, System::Allies) => {
                table.post_a_lookout().await;
                table
                    .work_up_to(
                        &[&["Play::Move"; 8][..], &["CardAction::ActFor"]].concat(),
                        seed,
                    )
                    .await
            }
            (1, System::Influence) => table.post_a_lookout().await,
            (2, _) => {
                table
                    .work_up_to(
                        &["Play::OffList", "CardAction::Offer", "Play::DropOffer"],
                        seed,
                    )
                    .await
            }
            (3, System::Allies) => {
                table
                    .work_up_to(&[&["Play::Move"; 8][..], &["Task::Lift"]].concat(), seed)
                    .await
            }
            (3, System::Influence) => {
                table
                    .work_up_to(
                        &[&["Play::Order"; 4][..], &["Task::Resolve"]].concat(),
                        seed,
                    )
                    .await
            }
            _ => {}
        }
        for step in steps {
            match *step {
                Step::Act(seed) => table.act(seed).await,
                Step::EndMonth(seed) => table.end_month(seed).await,
            }
        }
    };
    let broken = failure_of(playing).await;
    Played {
        script: table.script,
        covered: table.covered,
        broken,
    }
}

/// Takes out ever smaller runs of steps, for as long as the game still breaks.
async fn shrink(
    mut steps: Vec<Step>,
    mut failed: Played,
    play: impl AsyncFn(&[Step]) -> Played,
) -> Played {
    let mut run = steps.len() / 2;
    while run > 0 {
        let mut end = steps.len();
        while end > 0 {
            let start = end.saturating_sub(run);
            let fewer = [&steps[..start], &steps[end..]].concat();
            let played = play(&fewer).await;
            if played.broken.is_some() {
                (steps, failed) = (fewer, played);
            }
            end = start;
        }
        run /= 2;
    }
    failed
}

/// The words of the first check that fails.
async fn failure_of(playing: impl Future<Output = ()>) -> Option<String> {
    let panic = AssertUnwindSafe(playing).catch_unwind().await.err()?;
    Some(
        panic
            .downcast::<String>()
            .map_or("a panic".into(), |words| *words),
    )
}

fn steps_of(seed: u64) -> Vec<Step> {
    let mut luck = Luck::new(seed);
    let mut steps = Vec::new();
    for _ in 0..MONTHS_IN_A_GAME {
        steps.extend((0..STEPS_IN_A_MONTH).map(|_| Step::Act(luck.seed())));
        steps.push(Step::EndMonth(luck.seed()));
    }
    steps
}

/// Plays one system's games, and returns what went through.
async fn play_games(
    play: impl AsyncFn(System, u64, &[Step]) -> Played,
    system: System,
    seeds: Range<u64>,
) -> BTreeSet<String> {
    let mut covered = BTreeSet::new();
    let mut reports = Vec::new();
    for seed in seeds {
        let played = play(system, seed, &steps_of(seed)).await;
        covered.extend(played.covered.clone());
        if played.broken.is_some() {
            let Played { script, broken, .. } = shrink(steps_of(seed), played, async |steps| {
                play(system, seed, steps).await
            })
            .await;
            reports.push(format!(
                "{system} game {seed} breaks a promise:\n{}\n=> {}\n",
                script.join("\n"),
                broken.unwrap()
            ));
        }
        if reports.len() == MOST_REPORTED {
            break;
        }
    }
    assert!(reports.is_empty(), "{}", reports.join("\n"));
    covered
}

fn play_both_systems(
    play: impl AsyncFn(System, u64, &[Step]) -> Played + Copy + Send + 'static,
    seeds: Range<u64>,
) -> BTreeSet<String> {
    let in_its_own_thread = |system| {
        let seeds = seeds.clone();
        std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build();
            runtime
                .unwrap()
                .block_on(Box::pin(play_games(play, system, seeds)))
        })
    };
    let threads = [System::Allies, System::Influence].map(in_its_own_thread);
    let played = threads.map(std::thread::JoinHandle::join);
    BTreeSet::from_iter(
        played
            .into_iter()
            .flat_map(|covered| covered.expect("a game broke")),
    )
}

#[test]
fn generated_months_keep_every_promise() {
    let number = |name, usual| number_in(name).unwrap_or(usual);
    let first = number("CATSPAW_FIRST_GAME", 0);
    let end = first + number("CATSPAW_MONTHS", MONTHS).div_ceil(2 * MONTHS_IN_A_GAME);

    let mut wanted = BTreeSet::from(["a late order", "a Follow"].map(String::from));
    wanted.extend(TaskKind::iter().map(|kind| format!("Task::{kind:?}")));
    wanted.extend(StoryKind::iter().map(|kind| format!("StoryTask::{kind:?}")));
    wanted.extend(PlayKind::iter().map(|kind| format!("Play::{kind:?}")));
    wanted.extend(PersonalKind::iter().map(|kind| format!("Personal::{kind:?}")));
    wanted.extend(CardAction::iter().map(|action| format!("CardAction::{action:?}")));
    wanted = &wanted - &play_both_systems(play, first..end);
    for seed in end..end + SPARE_GAMES {
        if !wanted.is_empty() {
            println!("Game {seed} is played for {wanted:?}");
            wanted = &wanted - &play_both_systems(play, seed..seed + 1);
        }
    }
    assert!(wanted.is_empty(), "these never went through: {wanted:?}");
}
