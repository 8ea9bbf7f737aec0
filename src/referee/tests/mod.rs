//! Seeded random games, through the rules, the words and the database together.

mod dead_ends;
mod months;
mod previews;
mod workbench;

use std::collections::HashSet;

use workbench::Workbench;

use super::Unanswered;
use crate::intent::{Desk, Draft, Intent, Own};
use crate::referee::Response;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::model::{EntryId, Game, Row, Source, System};

fn games() -> impl Iterator<Item = (System, u64)> {
    let seeds = std::env::var("CATSPAW_SEEDS").map_or(1, |seeds| seeds.parse().unwrap());
    itertools::iproduct!([System::Allies, System::Influence], 0..seeds)
}

#[tokio::test]
async fn doing_and_undoing_leaves_the_state_as_it_was_and_so_does_undoing_the_undo() {
    let mut tables = HashSet::new();
    for (system, seed) in games() {
        let mut bench = Workbench::new(system, seed).await;
        for step in 0..250 {
            if step % 16 == 15 {
                bench.wait().await;
            }
            let command = bench.random_command().await;
            let entry = EntryId(bench.game().await.newest.0 + 1);
            let mut before = bench.undoable(entry).await;
            if !bench.submit(command.clone()).await {
                assert_eq!(
                    bench.game().await.newest.0 + 1,
                    entry.0,
                    "a refusal wrote an entry"
                );
                continue;
            }
            // A command that lets an overdue timer go off is two entries, one that changed nothing
            // has no undo, and an undo of an undo cannot itself be undone.
            let is_alone = bench.game().await.newest == entry;
            let after = bench.undoable(entry).await;
            let is_undo = matches!(command.needs(), Some(crate::rules::model::Need::Undo(_)));
            if !is_alone || before == after || is_undo {
                continue;
            }
            assert!(bench.undo(entry).await, "{command:?}");
            let mut undone = bench.undoable(entry).await;
            // C3: a reopened close keeps the cards that it made, and what answered them.
            if command == Task::Close.into() {
                let is_story = |row: &Row| {
                    matches!(row, Row::Request(_) | Row::Passage(_)) && row.scene().is_some()
                };
                undone.retain(|row| !is_story(row));
                before.retain(|row| !is_story(row));
            }
            assert_eq!(undone, before, "{command:?}");
            assert!(bench.undo(EntryId(entry.0 + 1)).await, "{command:?}");
            assert_eq!(bench.undoable(entry).await, after, "{command:?}");
            tables.extend(
                after
                    .iter()
                    .filter(|row| !before.contains(row))
                    .map(Row::table),
            );
        }
    }
    assert!(tables.len() >= 17, "only {tables:?} were ever changed");
}

#[tokio::test]
async fn random_games_with_random_undos_keep_the_invariants() {
    let mut done = 0;
    let mut undone = 0;
    for (system, seed) in games() {
        let mut bench = Workbench::new(system, seed + 1_000).await;
        for step in 0..400 {
            let before = bench.game().await;
            match bench.luck.number(0..=19) {
                0 => bench.wait().await,
                1..4 => {
                    let back = bench.luck.number(0..=11);
                    undone += u32::from(
                        bench
                            .undo(EntryId(before.newest.0.saturating_sub(back)))
                            .await,
                    );
                }
                4 => open_screens(&mut bench).await,
                _ => {
                    let command = bench.random_command().await;
                    done += u32::from(bench.submit(command.clone()).await);
                    if matches!(command, Command::Play { .. }) {
                        nobody_overspent(&before, &bench.game().await);
                    }
                }
            }
            if step % 4 == 0 {
                memory_is_the_database(&bench).await;
            }
        }
        every_entry_reads_as_it_was_logged(&bench).await;
    }
    assert!(
        done > 300 && undone > 30,
        "too little happened: {done} done, {undone} undone"
    );
}

/// Both ways: memory holds nothing that a write lost, and nothing that has become history.
async fn memory_is_the_database(bench: &Workbench) {
    let now = bench.referee.clock.time();
    let mut remembered = bench.game().await;
    remembered.let_expired_go(now);
    let loaded = bench.referee.store.load(bench.id, now).await.unwrap();
    assert_eq!(remembered.rows(), loaded.rows());
    assert_eq!(remembered.former_names, loaded.former_names);
}

fn without_digits(text: &str) -> String {
    text.replace(|c: char| c.is_ascii_digit(), "")
}

/// Whatever has been renamed, removed or changed since.
async fn every_entry_reads_as_it_was_logged(bench: &Workbench) {
    for (number, logged) in &bench.stories {
        let screen = Desk::Entry {
            number: *number,
            page: 0,
        }
        .into();
        let read = bench.show(&bench.visit().await, &screen).await.unwrap();
        assert_eq!(read.title, logged.title);
        // A lead or a contact that is withdrawn unread changes numbers with later ones.
        let is_renumbered = |line: &str| {
            line.starts_with("Removed: ")
                && (line.contains("'s lead ") || line.contains("'s contact "))
        };
        let opening = logged.body.lines().take(8);
        for line in opening {
            assert!(
                read.body.contains(line)
                    || (is_renumbered(line)
                        && without_digits(&read.body).contains(&without_digits(line))),
                "{line:?} is not in {:?}",
                read.body
            );
        }
    }
}

fn nobody_overspent(before: &Game, after: &Game) {
    for spend in after.spends.all() {
        let character = spend.character;
        if before.spends.get(&(character, spend.id)).is_some() {
            continue;
        }
        if let Some(gift) = spend.gift {
            let draws = after
                .spends
                .of(character)
                .filter(|other| other.gift == Some(gift));
            let given = after.gifts.get(&(character, gift)).unwrap().uses;
            assert!(draws.map(|draw| draw.uses).sum::<i32>() <= given.cast_signed());
        } else {
            let purses = before.purses(character, spend.sphere);
            let purse = purses
                .iter()
                .find(|purse| purse.source == spend.source)
                .unwrap();
            assert!(after.spent(character, spend.sphere, spend.source) <= purse.allowance);
            assert_ne!(spend.source, Source::Combine);
        }
    }
}

/// Whatever the desk leads to opens, or says why it cannot.
async fn wander_from_the_desk(bench: &mut Workbench) {
    let mut intent = Intent::from(Desk::Home);
    for _ in 0..6 {
        let screen = match bench.referee.answer(&bench.visit().await, &intent).await {
            Ok(Response::Message(screen)) => screen,
            Ok(_) | Err(Unanswered::Refused(_)) => return,
            Err(why) => panic!("{intent:?}: {why:?}"),
        };
        let looks = screen.intents().into_iter().filter(|next| {
            matches!(
                next,
                Intent::Desk(_) | Intent::Preview(_) | Intent::Form(..)
            )
        });
        let Some(next) = bench.luck.pick(looks) else {
            return;
        };
        intent = next.clone();
    }
}

/// Each screen opens, and a move that random taps lead to is accepted when it is confirmed.
async fn open_screens(bench: &mut Workbench) {
    let character = bench.anyone().await;
    for screen in [
        Own::HOME,
        Own::KNOWN,
        Own::Orders { page: 0 },
        Own::Leads { page: 0 },
    ] {
        match bench
            .show(&bench.visit().await, &screen.of(character))
            .await
        {
            Ok(_) | Err(Unanswered::Refused(_)) => {}
            Err(why) => panic!("{why:?}"),
        }
    }
    wander_from_the_desk(bench).await;
    let mut tapped = Draft::default().open(character);
    while let Ok(screen) = bench.show(&bench.visit().await, &tapped).await {
        let confirm = screen
            .intents()
            .into_iter()
            .find(|intent| matches!(intent, Intent::Spend { .. }));
        if let Some(confirm) = confirm {
            let newest = bench.game().await.newest;
            bench.show(&bench.visit().await, confirm).await.unwrap();
            assert!(bench.game().await.newest > newest, "{confirm:?}");
            return;
        }
        let choices = screen.menu.into_iter().flat_map(|menu| menu.choices);
        let Some(choice) = bench.luck.pick(choices) else {
            return;
        };
        tapped = choice.intent;
    }
}
