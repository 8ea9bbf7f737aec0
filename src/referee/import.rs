//! From a file, through its preview and the storyteller's choices, to its import.

use tokio::time::timeout;

use super::orders::Checked;
use super::ruling::Ruled;
use super::{Answered, Call};
use crate::intent::{ImportStep, Importing};
use crate::roster::merge::{self, Earlier};
use crate::roster::{
    self, Choices, Contents, Destination, Missing, PaperOrder, Remarks, TimeLimit, Upload,
    Vocabulary,
};
use crate::rules::account::Tally;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::model::{CityId, DAY, Origin};
use crate::rules::story::StoryTask;
use crate::store::Stored;
use crate::store::files::Explained;
use crate::words::desk::import::{self, FileHolds, ImportPreview, RosterSummary};
use crate::words::desk::import_choices;
use crate::words::message::Message;

/// How long a file is kept for its preview's buttons.
const KEPT_FOR: i64 = 7 * DAY;

/// A file that a storyteller has attached to a command.
pub struct Sent<'a> {
    pub name: &'a str,
    pub bytes: &'a [u8],
    /// The city that it is of, as typed.
    pub city: Option<&'a str>,
}

/// What importing a file would do.
struct Proposal {
    command: Command,
    held: FileHolds,
    remarks: Remarks,
    ruled: Ruled,
}

/// A file that cannot be imported yet is answered with why.
type Proposed = Result<Proposal, Box<Message>>;

impl Call<'_> {
    /// Reads a file, keeps it, and previews its import.
    pub async fn import(&self, sent: Sent<'_>) -> Answered<Message> {
        let mut choices = Choices {
            city: self.city_of(&sent)?,
            ..Choices::default()
        };
        let deadline = TimeLimit::after(TimeLimit::ALLOWED);
        let source =
            match Upload::open(sent.name, sent.bytes, &Vocabulary::of(&self.game), deadline) {
                Ok(source) => source,
                Err(problem) => return Ok(import::unreadable(&[problem])),
            };
        if let Some(explained) = self.store.explained_columns(self.id).await?
            && explained.headings == source.headings()
        {
            choices.headings = explained.meanings;
        }
        let expires = self.now + KEPT_FOR;
        let importing = Importing {
            upload: self.store.keep_upload(self.id, &source, expires).await?,
            choices,
            preferences: Default::default(),
            replaces: false,
        };
        self.preview_import(&source, &importing).await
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
            ImportStep::Preview => self.preview_import(&source, importing).await,
            ImportStep::Column(heading) => {
                let meanings = roster::meanings(&Vocabulary::of(&self.game));
                Ok(import_choices::column(importing, heading, &meanings))
            }
            ImportStep::Clashes => Ok(match self.propose(&source, importing).await? {
                Ok(proposal) => {
                    import_choices::clashes(importing, proposal.held.clashes(), &self.game)
                }
                Err(stopped) => *stopped,
            }),
            ImportStep::Add(missing) => {
                let Missing { spheres, cities } = missing.clone();
                let added = self
                    .carry_out(&Task::AddPlaces { spheres, cities }.into())
                    .await?;
                let preview = self
                    .with_game(added.ruled.ruling.game)
                    .preview_import(&source, importing)
                    .await?;
                Ok(import_choices::added(preview, missing, self.game.system()))
            }
            ImportStep::Confirm { shown } => self.confirm_import(&source, importing, *shown).await,
            ImportStep::Cancel => {
                self.store.drop_upload(self.id, importing.upload).await?;
                Ok(import::cancelled())
            }
        }
    }

    async fn preview_import(&self, source: &Upload, importing: &Importing) -> Answered<Message> {
        let Proposal {
            held,
            remarks,
            ruled,
            ..
        } = match self.propose(source, importing).await? {
            Ok(proposal) => proposal,
            Err(stopped) => return Ok(*stopped),
        };
        Ok(import::preview(&ImportPreview {
            importing,
            shown: ruled.digest(),
            account: &ruled.account,
            changes: &ruled.ruling.changes,
            after: &ruled.ruling.game,
            tally: Tally::of(&ruled.before, &ruled.ruling.changes),
            held: &held,
            remarks: &remarks,
        }))
    }

    async fn confirm_import(
        &self,
        source: &Upload,
        importing: &Importing,
        shown: u64,
    ) -> Answered<Message> {
        let proposal = match self.propose(source, importing).await? {
            Ok(proposal) if proposal.ruled.digest() == shown => proposal,
            _ => {
                self.referee.check_not_repeated(self.visit).await?;
                return Ok(import::changed(importing));
            }
        };
        // Confirm rules again, and two rulings of a whole roster need not be in memory together.
        drop(proposal.ruled);
        let reply = self.confirm(&proposal.command, shown).await?;
        if self.referee.game(Some(self.id)).await?.newest == self.game.newest {
            return Ok(reply);
        }
        // The import is done, and a failure to tidy up must not hide that.
        if let Err(error) = self.after_import(source, importing, &proposal.held).await {
            tracing::warn!("an imported file could not be let go: {error}");
        }
        Ok(reply)
    }

    async fn after_import(
        &self,
        source: &Upload,
        importing: &Importing,
        held: &FileHolds,
    ) -> Stored {
        if !importing.choices.headings.is_empty() {
            let explained = Explained {
                headings: source.headings().to_vec(),
                meanings: importing.choices.headings.clone(),
            };
            self.store.note_columns(self.id, &explained).await?;
        }
        if matches!(held, FileHolds::Roster(roster) if roster.origin == Origin::Export) {
            self.store.note_export(self.id, None).await?;
        }
        self.store.drop_upload(self.id, importing.upload).await
    }

    /// Reads the file with the choices made so far, and rules on its import without committing.
    async fn propose(&self, source: &Upload, importing: &Importing) -> Answered<Proposed> {
        let deadline = TimeLimit::after(TimeLimit::ALLOWED);
        let roster::Reading { contents, remarks } = roster::read(
            source,
            &Destination::of(&self.game),
            &importing.choices,
            deadline,
        );
        let contents = match contents {
            Ok(contents) => contents,
            Err(problems) => {
                let stopped = import::stopped(&problems, &remarks, importing, self.game.system());
                return Ok(Err(Box::new(stopped)));
            }
        };
        // Each kind of sheet becomes its task here.
        let (held, task) = match contents {
            Contents::Roster(roster) => {
                let mut summary = RosterSummary::of(&roster);
                let earlier = self.earlier_files().await?;
                let merged = merge::merge(roster, &self.game, &earlier, &importing.preferences);
                summary.add_merged(&merged);
                let task = Task::ImportCast {
                    origin: merged.origin,
                    arrivals: merged.arrivals,
                };
                (FileHolds::Roster(summary), task)
            }
            Contents::Outcomes(outcomes) => (
                FileHolds::Outcomes(outcomes.len()),
                Task::AnswerMany(outcomes),
            ),
            Contents::Orders(rows) => match self.check_in_time(&rows).await? {
                Ok(orders) => (FileHolds::Orders(orders.len()), Task::FileOrders(orders)),
                Err(problems) => {
                    let stopped =
                        import::stopped(&problems, &remarks, importing, self.game.system());
                    return Ok(Err(Box::new(stopped)));
                }
            },
            Contents::Rumours(rumours) => (
                FileHolds::Rumours(rumours.len()),
                Task::Story(StoryTask::Rumours(rumours)),
            ),
            Contents::HouseRules(settings) => (
                FileHolds::HouseRules(settings.len()),
                Task::ImportRules(settings),
            ),
            Contents::ActionList(rows) => {
                let held = FileHolds::Actions(rows.len());
                let replace = importing.replaces;
                (held, Task::ImportList { rows, replace })
            }
        };
        let command = Command::from(task);
        let ruled = self.rehearse(&command).await?;
        Ok(Ok(Proposal {
            command,
            held,
            remarks,
            ruled,
        }))
    }

    /// Each order may fetch history. Nothing is written, so the check can be dropped part way.
    async fn check_in_time(&self, rows: &[PaperOrder]) -> Answered<Checked> {
        let checking = timeout(TimeLimit::ALLOWED, self.check_paper(rows));
        checking.await.unwrap_or(Ok(Err(vec![TimeLimit::missed()])))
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
