//! From a file, through its preview and the storyteller's choices, to its import.

use tokio::time::timeout;

use super::orders::Checked;
use super::ruling::Ruled;
use super::{Answered, Lookup, Referee, Visit};
use crate::intent::{ImportStep, Importing};
use crate::roster::merge::{self, Earlier};
use crate::roster::{
    self, Choices, Contents, Context, Deadline, Missing, PaperOrder, Remarks, Source, Vocabulary,
};
use crate::rules::account::Tally;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::desk::team::TeamTask;
use crate::rules::model::{CityId, DAY, Game, Origin};
use crate::rules::story::StoryTask;
use crate::store::files::Explained;
use crate::store::{ChronicleId, Stored};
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

impl Referee {
    /// Reads a file, keeps it, and previews its import.
    pub async fn import(&self, visit: &Visit, sent: Sent<'_>) -> Answered<Message> {
        let (id, game) = self.storytelling(visit).await?;
        let mut choices = Choices {
            city: self.city_of(visit, &game, &sent)?,
            ..Choices::default()
        };
        let deadline = Deadline::after(Deadline::ALLOWED);
        let source = match Source::open(sent.name, sent.bytes, &Vocabulary::of(&game), deadline) {
            Ok(source) => source,
            Err(problem) => return Ok(import::unreadable(&[problem])),
        };
        if let Some(explained) = self.store.explained_columns(id).await?
            && explained.headings == source.headings()
        {
            choices.headings = explained.meanings;
        }
        let expires = self.clock.time() + KEPT_FOR;
        let importing = Importing {
            upload: self.store.keep_upload(id, &source, expires).await?,
            choices,
            preferences: Default::default(),
            replaces: false,
        };
        self.preview_import(visit, &source, &importing).await
    }

    pub(super) fn city_of(
        &self,
        visit: &Visit,
        game: &Game,
        sent: &Sent,
    ) -> Answered<Option<CityId>> {
        let lookup = Lookup::new(game, visit.caller, self.clock.time());
        Ok(sent.city.map(|city| lookup.city(city)).transpose()?)
    }

    /// Answers a button of an import.
    pub(super) async fn import_step(
        &self,
        visit: &Visit,
        importing: &Importing,
        step: &ImportStep,
    ) -> Answered<Message> {
        let (id, game) = self.storytelling(visit).await?;
        let Some(source) = self.store.upload(id, importing.upload).await? else {
            self.check_not_repeated(visit).await?;
            return Ok(import::gone());
        };
        match step {
            ImportStep::Preview => self.preview_import(visit, &source, importing).await,
            ImportStep::Column { heading, page } => {
                let meanings = roster::meanings(&Vocabulary::of(&game));
                Ok(import_choices::column(importing, heading, &meanings, *page))
            }
            ImportStep::Clashes { page } => {
                Ok(match self.propose(visit, &source, importing).await? {
                    Ok(proposal) => {
                        import_choices::clashes(importing, proposal.held.clashes(), &game, *page)
                    }
                    Err(stopped) => *stopped,
                })
            }
            ImportStep::Add(missing) => {
                let Missing { spheres, cities } = missing.clone();
                self.carry_out(visit, &Task::AddPlaces { spheres, cities }.into())
                    .await?;
                let preview = self.preview_import(visit, &source, importing).await?;
                Ok(import_choices::added(preview, missing, game.system()))
            }
            ImportStep::Confirm { shown } => {
                self.confirm_import(visit, &source, importing, *shown).await
            }
            ImportStep::Cancel => {
                self.store.drop_upload(id, importing.upload).await?;
                Ok(import::cancelled())
            }
        }
    }

    async fn preview_import(
        &self,
        visit: &Visit,
        source: &Source,
        importing: &Importing,
    ) -> Answered<Message> {
        let Proposal {
            held,
            remarks,
            ruled,
            ..
        } = match self.propose(visit, source, importing).await? {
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
        visit: &Visit,
        source: &Source,
        importing: &Importing,
        shown: u64,
    ) -> Answered<Message> {
        let (id, game) = self.storytelling(visit).await?;
        let proposal = match self.propose(visit, source, importing).await? {
            Ok(proposal) if proposal.ruled.digest() == shown => proposal,
            _ => {
                self.check_not_repeated(visit).await?;
                return Ok(import::changed(importing));
            }
        };
        // Confirm rules again, and two rulings of a whole roster need not be in memory together.
        drop(proposal.ruled);
        let reply = self.confirm(visit, &proposal.command, shown).await?;
        if self.game(Some(id)).await?.newest == game.newest {
            return Ok(reply);
        }
        // The import is done, and a failure to tidy up must not hide that.
        if let Err(error) = self
            .after_import(id, source, importing, &proposal.held)
            .await
        {
            tracing::warn!("an imported file could not be let go: {error}");
        }
        Ok(reply)
    }

    async fn after_import(
        &self,
        id: ChronicleId,
        source: &Source,
        importing: &Importing,
        held: &FileHolds,
    ) -> Stored {
        if !importing.choices.headings.is_empty() {
            let explained = Explained {
                headings: source.headings().to_vec(),
                meanings: importing.choices.headings.clone(),
            };
            self.store.note_columns(id, &explained).await?;
        }
        if matches!(held, FileHolds::Roster(roster) if roster.origin == Origin::Export) {
            self.store.note_export(id, None).await?;
        }
        self.store.drop_upload(id, importing.upload).await
    }

    /// Reads the file with the choices made so far, and rules on its import without committing.
    async fn propose(
        &self,
        visit: &Visit,
        source: &Source,
        importing: &Importing,
    ) -> Answered<Proposed> {
        let (id, game) = self.storytelling(visit).await?;
        let deadline = Deadline::after(Deadline::ALLOWED);
        let roster::Reading { contents, remarks } =
            roster::read(source, &Context::of(&game), &importing.choices, deadline);
        let contents = match contents {
            Ok(contents) => contents,
            Err(problems) => {
                let stopped = import::stopped(&problems, &remarks, importing, game.system());
                return Ok(Err(Box::new(stopped)));
            }
        };
        // Each kind of sheet becomes its task here.
        let (held, task) = match contents {
            Contents::Roster(roster) => {
                let mut summary = RosterSummary::of(&roster);
                let earlier = self.earlier_files(id, &game).await?;
                let merged = merge::merge(roster, &game, &earlier, &importing.preferences);
                summary.add_merged(&merged);
                let task = Task::ImportCast {
                    origin: merged.origin,
                    arrivals: merged.arrivals,
                };
                (FileHolds::Roster(summary), task)
            }
            Contents::Outcomes(outcomes) => (
                FileHolds::Outcomes(outcomes.len()),
                Task::Team(TeamTask::AnswerMany(outcomes)),
            ),
            Contents::Orders(rows) => match self.check_in_time(visit, &rows).await? {
                Ok(orders) => (
                    FileHolds::Orders(orders.len()),
                    Task::Team(TeamTask::FileOrders(orders)),
                ),
                Err(problems) => {
                    let stopped = import::stopped(&problems, &remarks, importing, game.system());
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
        let ruled = self.rehearse(visit, &command).await?;
        Ok(Ok(Proposal {
            command,
            held,
            remarks,
            ruled,
        }))
    }

    /// Each order may fetch history. Nothing is written, so the check can be dropped part way.
    async fn check_in_time(&self, visit: &Visit, rows: &[PaperOrder]) -> Answered<Checked> {
        let checking = timeout(Deadline::ALLOWED, self.check_paper(visit, rows));
        checking.await.unwrap_or(Ok(Err(vec![Deadline::missed()])))
    }

    /// What is known of earlier files, beside the game's own records of them.
    pub(super) async fn earlier_files(&self, id: ChronicleId, game: &Game) -> Stored<Earlier> {
        let mut earlier = Earlier {
            exported: self.store.exported(id).await?,
            ..Earlier::default()
        };
        for entry in self.store.format1_imports(id).await? {
            let changes = self.store.changes(id, entry).await?;
            merge::recall_import(&mut earlier.unrecorded, &changes, game);
        }
        Ok(earlier)
    }
}
