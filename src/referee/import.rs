//! From a file to the preview of its import.

use super::ruling::Ruled;
use super::{Answered, Referee, Visit};
use crate::intent::Intent;
use crate::roster;
use crate::roster::Contents;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::ledger::Ruling;
use crate::rules::model::Row;
use crate::words::desk::import;
use crate::words::message::{Message, Weight};
use crate::words::text::count;

impl Referee {
    pub async fn import(&self, visit: &Visit, name: &str, bytes: &[u8]) -> Answered<Message> {
        let (_, game) = self.storytelling(visit).await?;
        let words = |problems: &[roster::Problem]| {
            problems.iter().map(ToString::to_string).collect::<Vec<_>>()
        };
        let file = match roster::read(name, bytes, &crate::roster::Vocabulary::of(&game)) {
            Ok(file) => file,
            Err(problems) => return Ok(import::unreadable(&words(&problems))),
        };
        let (rows, noun, task, replacing) = match file.contents {
            Contents::Roster(sheets) => {
                (sheets.len(), "character", Task::ImportRoster(sheets), None)
            }
            Contents::ActionList(rows) => {
                let replacing = Task::ImportList {
                    rows: rows.clone(),
                    replace: true,
                };
                (
                    rows.len(),
                    "action",
                    Task::ImportList {
                        rows,
                        replace: false,
                    },
                    Some(replacing),
                )
            }
        };
        let command = Command::from(task);
        let ruled = self.rehearse(visit, &command).await?;
        let (preview, confirm) = Self::preview(&ruled, &command);
        let (added, changed) = tally(&ruled.ruling);
        let tally = format!(
            "The file holds {}: {added} to add, {changed} to change, and {} as they are.",
            count(rows, noun),
            rows.saturating_sub(added + changed)
        );
        let mut warnings = words(&file.warnings);
        warnings.extend(spends_again(&ruled).then(|| import::SPENDS_AGAIN.into()));
        let preview = import::annotate(preview, &tally, &file.ignored, &warnings);
        let preview = match ruled.ruling.changes.is_empty() {
            true => Message {
                title: "Nothing to import".into(),
                footer: String::new(),
                ..preview
            },
            false => preview.weighted(Weight::Main, "Confirm", confirm),
        };
        let preview = replacing.into_iter().fold(preview, |it, task| {
            it.button("Replace the whole list…", Intent::Preview(task.into()))
        });
        Ok(preview.when(!ruled.ruling.changes.is_empty(), |it| {
            it.button("Cancel", Intent::Cancel)
        }))
    }
}

fn spends_again(ruled: &Ruled) -> bool {
    let is_old = |character| ruled.before.characters.get(character).is_some();
    ruled
        .ruling
        .changes
        .iter()
        .any(|change| matches!(change.row(), Row::Spend(spend) if is_old(&spend.character)))
}

/// How many characters or actions are new, and how many others change.
fn tally(ruling: &Ruling) -> (usize, usize) {
    let rows = |new: bool, is: fn(&Row) -> bool| {
        ruling
            .changes
            .iter()
            .filter(|it| it.before.is_none() == new && is(it.row()))
            .count()
    };
    let (characters, actions) = (
        rows(true, |it| matches!(it, Row::Character(_))),
        |it: &Row| matches!(it, Row::ListAction(_)),
    );
    (
        characters + rows(true, actions),
        ruling.characters.len() - characters + rows(false, actions),
    )
}
