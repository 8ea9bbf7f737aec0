//! From a file, through its preview and the storyteller's choices, to its import.

use itertools::Itertools;
use tokio::time::timeout;

use super::{Answered, Call, Unanswered};
use crate::intent::{ImportStep, Importing};
use crate::roster::merge::{self, Earlier};
use crate::roster::{
    self, Choices, Contents, FileReader, Findings, Missing, RowBatch, SheetKind, SheetRow,
    TimeLimit, Upload, Vocabulary,
};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::model::{CityId, DAY, EntryId, Origin, fold};
use crate::rules::story::StoryTask;
use crate::store::Stored;
use crate::store::files::Explained;
use crate::words::desk::import::{self, FileHolds, FileRead, Rehearsal, RosterSummary};
use crate::words::desk::{import_choices, import_questions};
use crate::words::message::Message;

/// How long a file is kept for its preview's buttons.
const KEPT_FOR: i64 = 7 * DAY;
/// Each order is ruled on after those above it, and each rumour is tried on every character.
const MOST_NEW_ROWS: usize = 1_000;

/// A file that a storyteller has attached to a command.
pub struct Sent<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// The city that it is of, as typed.
    pub city: Option<&'a str>,
}

/// What importing a file would ask for.
struct Proposal {
    command: Command,
    held: FileHolds,
    /// The digests of the rows that it would settle.
    sheet_rows: Vec<i64>,
}

/// A file's screen and, if that is a preview, its proposal with the digest of its ruling.
struct Previewed {
    screen: Message,
    proposal: Option<(Proposal, u64)>,
}

impl Call<'_> {
    /// Reads a file, keeps it, and previews its import.
    pub async fn import(&self, sent: Sent<'_>) -> Answered<Message> {
        let city = self.city_of(&sent)?;
        let reader = FileReader::new(&self.game, Choices::default());
        let source = match Upload::open(sent.name, sent.bytes, &reader) {
            Ok(source) => source,
            Err(problem) => return Ok(import::unreadable(&problem)),
        };
        let explained = self.store.explained(self.id, &source.headings).await?;
        let importing = Importing {
            upload: self
                .store
                .keep_upload(self.id, &source, self.now + KEPT_FOR)
                .await?,
            choices: Choices {
                kind: explained.kind,
                headings: explained.meanings,
                city,
                ..Choices::default()
            },
            ..Importing::default()
        };
        Ok(self.preview_import(source, &importing).await?.screen)
    }

    pub(super) fn city_of(&self, sent: &Sent) -> Answered<Option<CityId>> {
        let lookup = self.lookup();
        Ok(sent.city.map(|city| lookup.city(city)).transpose()?)
    }

    /// Answers a button of an import.
    pub(super) async fn import_step(
        &self,
        importing: &Importing,
        step: &ImportStep,
    ) -> Answered<Message> {
        let Some(source) = self.store.upload(self.id, importing.upload).await? else {
            self.referee.check_not_repeated(self.visit).await?;
            return Ok(import::gone());
        };
        match step {
            ImportStep::Preview => {
                // The columns are remembered at once, for a file that must be mended and sent again.
                self.remember(&source.headings, importing, None).await?;
                Ok(self.preview_import(source, importing).await?.screen)
            }
            ImportStep::Column(kind, heading) => {
                let meanings = kind.meanings(&Vocabulary::of(&self.game));
                Ok(import_choices::column(importing, heading, &meanings))
            }
            ImportStep::OneByOne => {
                let (_, findings, _) = self.read_file(source, importing).await?;
                Ok(import_questions::one_by_one(importing, &findings))
            }
            ImportStep::Add(missing) => {
                let Missing { spheres, cities } = missing.clone();
                let added = self
                    .carry_out(&Task::AddPlaces { spheres, cities }.into())
                    .await?;
                let after = self.with_game(added.ruled.ruling.game);
                let preview = after.preview_import(source, importing).await?.screen;
                Ok(import_choices::added(preview, missing, self.game.system()))
            }
            ImportStep::Confirm { .. } => self.confirm_import(source, importing, step).await,
            ImportStep::Cancel => {
                self.store.drop_upload(self.id, importing.upload).await?;
                Ok(import::cancelled())
            }
        }
    }

    /// Imports the file if its preview would still have this very Confirm.
    async fn confirm_import(
        &self,
        source: Upload,
        importing: &Importing,
        confirm: &ImportStep,
    ) -> Answered<Message> {
        let headings = source.headings.clone();
        let Previewed { screen, proposal } = self.preview_import(source, importing).await?;
        let is_as_shown = screen.intents().contains(&&importing.step(confirm.clone()));
        drop(screen);
        let Some((proposal, digest)) = proposal.filter(|_| is_as_shown) else {
            self.referee.check_not_repeated(self.visit).await?;
            return Ok(import::changed(importing));
        };
        let reply = self
            .confirm(&proposal.command, digest, proposal.sheet_rows)
            .await?;
        if self.referee.game(Some(self.id)).await?.newest == self.game.newest {
            return Ok(reply);
        }
        // The import is done, and a failure to tidy up must not hide that.
        if let Err(error) = self
            .after_import(&headings, importing, &proposal.held)
            .await
        {
            tracing::warn!("an imported file could not be let go: {error}");
        }
        Ok(reply)
    }

    async fn after_import(
        &self,
        headings: &[String],
        importing: &Importing,
        held: &FileHolds,
    ) -> Stored {
        // Rumours may have an action list's headings, and must never be made public out of habit.
        let kind = importing
            .choices
            .kind
            .filter(|kind| *kind != SheetKind::ActionList);
        self.remember(headings, importing, kind).await?;
        if matches!(held, FileHolds::Roster(roster) if roster.origin == Origin::Export) {
            self.store.note_export_is_back(self.id).await?;
        }
        self.store.drop_upload(self.id, importing.upload).await
    }

    /// Keeps what was said of a file for the next with its headings. Its kind is kept only once it
    /// has been `confirmed`.
    async fn remember(
        &self,
        headings: &[String],
        importing: &Importing,
        confirmed: Option<SheetKind>,
    ) -> Stored {
        let known = self.store.explained(self.id, headings).await?;
        let explained = Explained {
            headings: headings.to_vec(),
            meanings: importing.choices.headings.clone(),
            kind: confirmed.or(known.kind),
        };
        if (&explained.meanings, explained.kind) != (&known.meanings, known.kind) {
            self.store.note_explained(self.id, explained).await?;
        }
        Ok(())
    }

    /// Reads the file with the choices made so far.
    async fn read_file(
        &self,
        source: Upload,
        importing: &Importing,
    ) -> Answered<(Option<SheetKind>, Findings, Option<Proposal>)> {
        let exported = self.store.exported(self.id).await?.unwrap_or_default();
        let mut reader = FileReader::new(&self.game, importing.choices.clone());
        reader
            .notes
            .extend(exported.into_values().filter_map(|sheet| sheet.notes));
        let mut read = reader.read(source);
        let proposal = match read.contents {
            Some(contents) => Some(
                self.propose(contents, importing, &mut read.findings)
                    .await?,
            ),
            None => None,
        };
        Ok((read.kind, read.findings, proposal))
    }

    /// Rules on the file's import without committing.
    async fn preview_import(&self, source: Upload, importing: &Importing) -> Answered<Previewed> {
        let is_spreadsheet = !source.headings.is_empty();
        let (kind, findings, proposal) = self.read_file(source, importing).await?;
        let file = FileRead {
            importing,
            kind,
            is_spreadsheet,
            findings: &findings,
            game: &self.game,
        };
        let unready = |screen| {
            Ok(Previewed {
                screen,
                proposal: None,
            })
        };
        let proposal = match (
            file.obstacle(proposal.as_ref().map_or(0, |it| it.held.rows())),
            proposal,
        ) {
            (Some(obstacle), _) => return unready(obstacle),
            (None, Some(proposal)) if proposal.held.rows() > 0 => proposal,
            (None, _) => return unready(file.nothing_new()),
        };
        let ruled = match self.rehearse(&proposal.command).await {
            Err(Unanswered::Refused(why)) => {
                let refused = self.referee.refused(self.visit, &why).await?;
                return unready(file.with_choices(refused.paragraph(file.taken_for())));
            }
            ruled => ruled?,
        };
        let digest = ruled.digest();
        let rehearsal = Rehearsal {
            before: &ruled.before,
            ruling: &ruled.ruling,
            account: &ruled.account,
            digest,
        };
        Ok(Previewed {
            screen: file.preview(&proposal.held, &rehearsal),
            proposal: Some((proposal, digest)),
        })
    }

    /// Each kind of sheet becomes its task here.
    async fn propose(
        &self,
        contents: Contents,
        importing: &Importing,
        findings: &mut Findings,
    ) -> Answered<Proposal> {
        let mut sheet_rows = Vec::new();
        let (held, task) = match contents {
            Contents::Roster(roster) => {
                let earlier = Earlier {
                    superseded: self.store.superseded(self.id).await?,
                    played: self.store.played_holdings(self.id).await?,
                    ..self.earlier_files().await?
                };
                let mut summary = RosterSummary::of(&roster);
                let (origin, arrivals) = merge::merge(roster, &self.game, &earlier, findings);
                summary.origin = origin;
                (
                    FileHolds::Roster(summary),
                    Task::ImportCast { origin, arrivals },
                )
            }
            Contents::ActionList(rows) => {
                let replace = importing.replaces;
                let edits = self.store.edits(self.id, self.game.system()).await?;
                let rows = rows
                    .into_iter()
                    .filter_map(|row| edits.action(row, &self.game, findings));
                // A file may have an action under both its old name and its new one.
                let rows = rows
                    .unique_by(|row| (row.sphere, fold(&row.name)))
                    .collect_vec();
                (
                    FileHolds::Actions(rows.len()),
                    Task::ImportList { rows, replace },
                )
            }
            Contents::HouseRules(mut settings) => {
                let edits = self.store.edits(self.id, self.game.system()).await?;
                for setting in &mut settings {
                    *setting = edits.rule(*setting, &self.game, findings);
                }
                (
                    FileHolds::HouseRules(settings.len()),
                    Task::ImportRules(settings),
                )
            }
            Contents::Outcomes(outcomes) => (
                FileHolds::Outcomes(outcomes.len()),
                Task::AnswerMany(outcomes),
            ),
            Contents::Rumours(records) => {
                let (batch, seen) = self.batch_of(records).await?;
                let mut rows = batch.sift(&seen, &self.cycle().await?, findings);
                findings.check(roster::at_most(rows.len(), MOST_NEW_ROWS, "new rumours"));
                let vocabulary = Vocabulary::of(&self.game);
                let mut rumours = Vec::new();
                rows.retain(|row| {
                    let read = findings.accept(row.record, roster::rumour(row.record, &vocabulary));
                    read.map(|rumour| rumours.push(rumour)).is_some()
                });
                sheet_rows = batch.settled(&rows, findings);
                (
                    FileHolds::Rumours(rumours.clone()),
                    Task::Story(StoryTask::Rumours(rumours)),
                )
            }
            Contents::Orders(records) => {
                let (batch, seen) = self.batch_of(records).await?;
                let mut rows = batch.sift(&seen, &self.cycle().await?, findings);
                if findings
                    .check(roster::at_most(rows.len(), MOST_NEW_ROWS, "new orders"))
                    .is_none()
                {
                    rows.clear();
                }
                // Each order may fetch history. Nothing is written, so the check can be dropped part way.
                let checked = timeout(TimeLimit::ALLOWED, self.check_paper(&rows, findings)).await;
                let paper = findings
                    .check(checked.map_err(|_| TimeLimit::missed()))
                    .transpose()?
                    .unwrap_or_default();
                sheet_rows = batch.settled(&paper.rows, findings);
                (
                    FileHolds::Orders(paper.cautions),
                    Task::FileOrders(paper.orders),
                )
            }
        };
        Ok(Proposal {
            command: task.into(),
            held,
            sheet_rows,
        })
    }

    async fn cycle(&self) -> Stored<roster::Cycle> {
        let began = self.store.period_began(self.id).await?;
        let (entry, began) = began.unwrap_or((EntryId(0), self.game.settings().founded));
        let mut passed_on = Vec::new();
        for (name, first) in Vocabulary::of(&self.game).names_passed_on() {
            let mut former = self.game.former_names.iter();
            if former.any(|((_, until), old)| *until > entry && old.is_same(name)) {
                passed_on.push((name.clone(), roster::renamings(&[(name, first)])));
            }
        }
        let zone = self.game.zone();
        Ok(roster::Cycle {
            number: self.game.period().number,
            // A form's clock may be in a zone that is a day ahead.
            days: began.date(&zone)..=(self.now + DAY).date(&zone),
            passed_on,
        })
    }

    /// A sheet's rows, and what is known of them. One with a timestamp is noted as shown, so that
    /// a later cycle does not take it for new.
    async fn batch_of(&self, records: Vec<SheetRow>) -> Stored<(RowBatch, roster::SeenRows)> {
        let batch = RowBatch::of(records);
        let seen = self.store.seen_rows(self.id, &batch.digests()).await?;
        let period = self.game.period().number;
        self.store
            .note_shown_rows(self.id, &batch.stamped(), period)
            .await?;
        Ok((batch, seen))
    }

    /// What is known of earlier files, beside the game's own records of them.
    pub(super) async fn earlier_files(&self) -> Stored<Earlier> {
        let mut earlier = Earlier {
            exported: self.store.exported(self.id).await?,
            ..Earlier::default()
        };
        for entry in self.store.unrecorded_imports(self.id).await? {
            let changes = self.store.changes(self.id, entry).await?;
            merge::recall_import(&mut earlier.unrecorded, &changes, &self.game);
        }
        Ok(earlier)
    }
}
