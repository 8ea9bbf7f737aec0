//! Two storytellers who ask for the same thing at once meant it once. One who asks twice means it.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::Task;
use crate::rules::facts::SettingRefusal;
use crate::rules::model::{HOUR, RecentTask};
use crate::rules::story::StoryTask;
use crate::rules::{Ledger, Refused};

/// For how many seconds a task is taken to be the one that another has just done. `None` is a task
/// that does no more the second time, or is refused then anyway.
fn window(task: &Task) -> Option<i64> {
    match task {
        Task::Refresh
        | Task::Skip
        | Task::Extend { .. }
        | Task::RollAgain(_)
        | Task::Place(_)
        | Task::Modifier { .. }
        | Task::Aid { .. }
        | Task::Contact { .. }
        | Task::Lead { .. } => Some(60),
        // Each reads a preview first.
        Task::Story(StoryTask::Rumours(_)) => Some(HOUR),
        _ => None,
    }
}

fn digest(task: &Task) -> u32 {
    // Either moves the calendar on.
    let task = if *task == Task::Skip {
        &Task::Refresh
    } else {
        task
    };
    let mut hasher = DefaultHasher::new();
    format!("{task:?}").hash(&mut hasher);
    hasher.finish() as u32
}

pub(super) fn check_and_note(ledger: &mut Ledger, task: &Task) -> Refused {
    let is_undo = matches!(task, Task::Undo { .. } | Task::UndoChain(_));
    let window = window(task);
    if window.is_none() && !is_undo {
        return Ok(());
    }
    // After an undo, doing a thing again may be just what is meant.
    for recent in ledger.before.recent_tasks.all() {
        if is_undo || recent.until <= ledger.now {
            ledger.remove(recent.clone());
        }
    }
    let (Some(window), Some(person)) = (window, ledger.caller.person) else {
        return Ok(());
    };
    let digest = digest(task);
    if let Some(recent) = ledger.recent_tasks.get(&digest)
        && recent.person != person
    {
        return Err(SettingRefusal::JustDone(recent.person).into());
    }
    ledger.put(RecentTask {
        digest,
        person,
        until: ledger.now + window,
    });
    Ok(())
}
