//! From a file to the preview of its import.

use super::{Answered, Referee, Visit};
use crate::intent::Intent;
use crate::roster::{self, Contents, Problem, Vocabulary};
use crate::rules::account::Tally;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::words::desk::import::{self, FileHolds, ImportPreview};
use crate::words::message::Message;

fn worded(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(Problem::to_string).collect()
}

impl Referee {
    pub async fn import(&self, visit: &Visit, name: &str, bytes: &[u8]) -> Answered<Message> {
        let (_, game) = self.storytelling(visit).await?;
        let context = roster::Context {
            vocabulary: Vocabulary::of(&game),
            characters: Default::default(),
            actions: Default::default(),
        };
        let source = match roster::Source::open(name, bytes, &context.vocabulary) {
            Ok(source) => source,
            Err(problem) => return Ok(import::unreadable(&worded(&[problem]))),
        };
        let reading = roster::read(&source, &context, &Default::default());
        let file = reading.remarks;
        let contents = match reading.contents {
            Ok(contents) => contents,
            Err(problems) => return Ok(import::unreadable(&worded(&problems))),
        };
        let mut replace = None;
        let (held, task) = match contents {
            Contents::Roster(roster::Roster { sheets, .. }) => (
                FileHolds::Characters(sheets.len()),
                Task::ImportRoster(sheets),
            ),
            Contents::ActionList(rows) => {
                let replacing = Task::ImportList {
                    rows: rows.clone(),
                    replace: true,
                };
                replace = Some(Intent::Preview(replacing.into()));
                (
                    FileHolds::Actions(rows.len()),
                    Task::ImportList {
                        rows,
                        replace: false,
                    },
                )
            }
        };
        let command = Command::from(task);
        let ruled = self.rehearse(visit, &command).await?;
        let preview = ImportPreview {
            account: &ruled.account,
            changes: &ruled.ruling.changes,
            names: ruled.ruling.game.names(),
            tally: Tally::of(&ruled.before, &ruled.ruling.changes),
            held,
            ignored: &file.ignored,
            warnings: &worded(&file.warnings),
        };
        Ok(import::preview(
            &preview,
            ruled.confirmation(&command),
            replace,
        ))
    }
}
