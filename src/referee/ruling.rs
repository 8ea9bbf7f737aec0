//! From a command to a committed ruling and its reply.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::chronicle::Turn;
use super::{Answered, Referee, Unanswered, Visit, mail};
use crate::intent::{Draft, Intent};
use crate::rules;
use crate::rules::command::{Command, Personal};
use crate::rules::desk::{Mend, Task};
use crate::rules::facts::{Account, Delivery, Event, History, Mended, Refusal};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, EntryId, Game, Kind, Name, Row, Time};
use crate::rules::views::{Aftermath, Dossier, Quote};
use crate::store::commit::Commit;
use crate::store::outbox::Ticket;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::story::{self, Tense};
use crate::words::desk::{self, audit, calendar};
use crate::words::message::{Message, Post, Tone};
use crate::words::player::{caution, tap};
use crate::words::refusal;

/// A ruling that sends more than this is a mailing, and yields to others' live results.
const MOST_LIVE_LETTERS: usize = 8;

/// A ruling, beside the game that it was made on and the storytellers' account of it.
pub(super) struct Ruled {
    pub before: Game,
    /// The records that were fetched from history for it.
    recalled: Vec<Row>,
    pub ruling: Ruling,
    pub account: Account,
}

impl Ruled {
    pub fn new(
        before: Game,
        recalled: Vec<Row>,
        ruling: Ruling,
        command: Option<&Command>,
    ) -> Self {
        let before = before.with(&recalled);
        let account = rules::account::of(&before, &ruling, command);
        Self {
            before,
            recalled,
            ruling,
            account,
        }
    }

    pub fn story(&self, tense: Tense) -> Message {
        story::story(
            &self.account,
            &self.ruling.changes,
            self.ruling.game.names(),
            tense,
        )
    }

    /// The press that makes a preview so.
    pub fn confirmation(&self, command: &Command) -> Intent {
        Intent::Confirm {
            command: command.clone(),
            shown: self.digest(),
        }
    }

    /// Tells whether two rulings read the same.
    pub fn digest(&self) -> u64 {
        let story = self.story(Tense::Done);
        let mut hasher = DefaultHasher::new();
        (&story.title, &story.body).hash(&mut hasher);
        // Small enough to pass through SQLite's JSON whole.
        hasher.finish() >> 1
    }
}

/// Who asked for a ruling, and for what. The timer's rulings have none.
#[derive(Clone, Copy)]
pub(super) struct Asked<'a> {
    visit: &'a Visit,
    command: &'a Command,
}

/// The entries that a ruling undoes, the earliest first.
fn undone_by(ruling: &Ruling) -> Vec<EntryId> {
    let mut undone = Vec::new();
    for event in &ruling.events {
        match event {
            Event::Undid { entry, .. } => undone.push(*entry),
            Event::Mended(Mended::UndidChain(chain)) => {
                undone.extend(chain.iter().map(|(entry, _)| entry))
            }
            _ => {}
        }
    }
    undone
}

/// A ruling that is committed, and its story as the log has it.
pub(super) struct Committed {
    pub ruled: Ruled,
    story: Message,
}

impl Referee {
    /// Rules on a command, commits it, and gives its reply.
    pub async fn submit(&self, visit: &Visit, command: &Command) -> Answered<Message> {
        let committed = self.carry_out(visit, command).await?;
        let reply = committed.reply(visit, command);
        let Command::Play { actor, play } = command else {
            return Ok(reply);
        };
        let Ruled { before, ruling, .. } = &committed.ruled;
        let cautions = Dossier::of(before, visit.caller, *actor, ruling.at)?.cautions(play);
        let reply = caution::heading(reply, &cautions, *actor);
        Ok(self.with_open_moves(visit, &ruling.game, reply).await)
    }

    /// What is done is done, so failing to check its buttons must not hide the reply.
    async fn with_open_moves(&self, visit: &Visit, game: &Game, reply: Message) -> Message {
        let Some(id) = visit.chronicle else {
            return reply;
        };
        match self.prune(id, game, visit.caller, reply.clone()).await {
            Ok(pruned) => pruned.explained(game),
            Err(_) => reply,
        }
    }

    pub(super) async fn carry_out(&self, visit: &Visit, command: &Command) -> Answered<Committed> {
        let (mut turn, now) = self.turn_of(visit).await?;
        let ruled = self.rule(turn.id, &turn.game, visit, command, now).await?;
        self.commit(&mut turn, ruled, Asked { visit, command })
            .await
    }

    /// The real thing, not committed.
    pub(super) async fn rehearse(&self, visit: &Visit, command: &Command) -> Answered<Ruled> {
        let (id, game) = self.playing(visit).await?;
        self.rule(id, &game, visit, command, self.clock.time())
            .await
    }

    /// Does what was previewed, if it still reads the same.
    pub(super) async fn confirm(
        &self,
        visit: &Visit,
        command: &Command,
        shown: u64,
    ) -> Answered<Message> {
        let (mut turn, now) = self.turn_of(visit).await?;
        let ruled = self.rule(turn.id, &turn.game, visit, command, now).await?;
        if ruled.digest() != shown {
            self.check_not_repeated(visit).await?;
            let changed =
                refusal::not_done("Things have changed since that preview, so nothing was done.");
            return Ok(changed.button("Preview again", Intent::Preview(command.clone())));
        }
        let committed = self
            .commit(&mut turn, ruled, Asked { visit, command })
            .await?;
        Ok(committed.reply(visit, command))
    }

    /// Makes a tapped move if it is still what its summary showed. If not, it shows what changed.
    pub(super) async fn spend(
        &self,
        visit: &Visit,
        character: CharacterId,
        draft: &Draft,
        shown: &Quote,
    ) -> Answered<Message> {
        let (mut turn, now) = self.turn_of(visit).await?;
        let play = draft.confirmed(turn.game.system())?;
        let game = self
            .game_with(turn.id, &turn.game, play.needs(character))
            .await?;
        let dossier = Dossier::of(&game, visit.caller, character, now)?;
        if dossier.quote(&play)? != *shown {
            self.check_not_repeated(visit).await?;
            return Ok(tap::changed(&dossier, draft, shown));
        }
        let cautions = dossier.cautions(&play);
        let command = &play.by(character);
        let ruled = self.rule(turn.id, &turn.game, visit, command, now).await?;
        let committed = self
            .commit(&mut turn, ruled, Asked { visit, command })
            .await?;
        drop(turn);
        let reply = caution::heading(committed.reply(visit, command), &cautions, character);
        let reply = self
            .with_open_moves(visit, &committed.ruled.ruling.game, reply)
            .await;
        Ok(super::answer::with_way_home(reply, character))
    }

    /// Whatever stops a command, one that already went through is told as that.
    pub(super) async fn check_not_repeated(&self, visit: &Visit) -> Answered<()> {
        if let Some(id) = visit.chronicle
            && self.store.has_cause(id, &visit.cause).await?
        {
            return Err(Unanswered::AlreadyDone);
        }
        Ok(())
    }

    async fn turn_of(&self, visit: &Visit) -> Answered<(Turn, Time)> {
        let id = visit.chronicle.ok_or(Refusal::NoChronicle)?;
        Ok(self.take_turn(id, None).await?)
    }

    /// Fetches the history that the command says it needs, and rules on it.
    pub(super) async fn rule(
        &self,
        id: ChronicleId,
        game: &Game,
        visit: &Visit,
        command: &Command,
        now: Time,
    ) -> Answered<Ruled> {
        let mut command = command.clone();
        // An Attack may be named by the entry of its roll.
        if let Command::Desk {
            task:
                Task::Lead { entry, .. }
                | Task::Result { entry, .. }
                | Task::Mend(Mend::RollAgain(entry)),
            ..
        } = &mut command
        {
            *entry = self.store.declaration(id, *entry).await?;
        }
        let history = match command.needs() {
            Some(need) => Box::pin(self.store.recall(id, need)).await?,
            None => History::default(),
        };
        let mut game = game.clone();
        if let Command::Personal(Personal::Claim(_)) = command {
            game.claimants
                .insert_mut(visit.person.id, Name::new(&visit.person.name));
        }
        let ruling = rules::rule(
            &game,
            &history,
            visit.caller,
            &command,
            now,
            &mut self.dice.clone(),
        )?;
        Ok(Ruled::new(game, history.rows, ruling, Some(&command)))
    }

    async fn commit(&self, turn: &mut Turn, ruled: Ruled, asked: Asked<'_>) -> Answered<Committed> {
        if !ruled.ruling.makes_history(asked.command) {
            self.check_not_repeated(asked.visit).await?;
            self.keep_preference(turn, &ruled.ruling).await?;
            let story = ruled.story(Tense::Done);
            return Ok(Committed { ruled, story });
        }
        let story = Box::pin(self.record(turn, &ruled, Some(asked))).await?;
        Ok(Committed {
            story: story.ok_or(Unanswered::AlreadyDone)?,
            ruled,
        })
    }

    /// Stores which character a player has switched to, with no entry.
    async fn keep_preference(&self, turn: &mut Turn, ruling: &Ruling) -> Stored {
        if ruling.changes.is_empty() {
            return Ok(());
        }
        self.store
            .write_records(turn.id, &ruling.changes)
            .await
            .inspect_err(|_| turn.forget())?;
        let mut game = turn.game.clone();
        for change in &ruling.changes {
            game.insert(change.row().clone());
        }
        turn.keep(game);
        Ok(())
    }

    /// Stores a ruling with all its mail, and returns its story; or `None` if it was a repeat.
    pub(super) async fn record(
        &self,
        turn: &mut Turn,
        ruled: &Ruled,
        asked: Option<Asked<'_>>,
    ) -> Stored<Option<Message>> {
        let ruling = &ruled.ruling;
        let mut story = ruled.story(Tense::Done);
        if ruling.kind != Kind::Erasure {
            let by = asked.map(|asked| asked.visit.person.name.as_str());
            story = story.footer(audit::signature(ruling.game.newest, by));
        }
        let notices = mail::for_inboxes(ruling);
        let undoes = undone_by(ruling);
        let posts = self
            .with_story_posts(turn.id, ruling, &story, desk::posts(ruling, &story))
            .await?;
        let commit = Commit {
            ruling,
            account: &ruled.account,
            cause: asked.map(|asked| asked.visit.cause.as_str()),
            expired: asked.map(|asked| &asked.visit.expired),
            undoes: &undoes,
            notices: &notices,
            posts: &posts,
        };
        let is_new = self
            .store
            .commit(turn.id, commit)
            .await
            .inspect_err(|_| turn.forget())?;
        if !is_new {
            return Ok(None);
        }

        remember(turn, ruled, !undoes.is_empty());
        let readers = notices.iter().filter_map(|kept| kept.reader);
        let dms = readers.map(|reader| Ticket::dm(turn.id, reader));
        let tickets: Vec<_> = dms.chain([Ticket::log(turn.id)]).collect();
        let is_bulk = ruling.kind == Kind::Close || tickets.len() > MOST_LIVE_LETTERS;
        for ticket in tickets {
            self.wake(if is_bulk { ticket.bulk() } else { ticket });
        }
        // A new channel takes whatever could not be posted in the old one.
        let has_moved = ruling.game.news_channel() != ruled.before.news_channel();
        if has_moved || posts.iter().any(|post| matches!(post, Post::News(_))) {
            self.wake(Ticket::news(turn.id));
        }
        Ok(Some(story))
    }
}

/// Leaves in memory just what loading the chronicle would give.
fn remember(turn: &mut Turn, ruled: &Ruled, was_undo: bool) {
    let mut game = ruled.ruling.game.clone();
    let is_new_period =
        ruled.before.periods.last().map(|period| period.number) != Some(game.period().number);
    let was_mended = ruled
        .recalled
        .iter()
        .any(|row| matches!(row, Row::Refund(_)))
        || ruled
            .ruling
            .changes
            .iter()
            .any(|change| change.after.is_none() && matches!(change.row(), Row::Contact(_)));
    if was_undo || was_mended || is_new_period {
        // Other records are live now, so the next command loads them.
        turn.game = game;
        turn.forget();
        return;
    }
    let written = ruled
        .ruling
        .changes
        .iter()
        .filter_map(|change| change.after.as_ref());
    for row in ruled.recalled.iter().chain(written) {
        game.let_go(row);
    }
    turn.keep(game);
}

impl Committed {
    /// What its caller is answered.
    pub(super) fn reply(&self, visit: &Visit, command: &Command) -> Message {
        let ruling = &self.ruled.ruling;
        if let Some(answer) = ruling
            .dispatches
            .iter()
            .find(|dispatch| dispatch.delivery != Delivery::Mail)
        {
            return mail::worded(&answer.notice, answer.to, &ruling.game, ruling.game.newest);
        }
        let story = Message {
            tone: Tone::Success,
            ..self.story.clone()
        };
        match command {
            Command::Setup(_) => {
                let warning = visit
                    .server
                    .guest_warning()
                    .map(|warning| format!("⚠️ {warning}"));
                let set_up = Message {
                    title: "The chronicle is set up".into(),
                    ..story
                }
                .line(calendar::time_there(
                    ruling.at,
                    &ruling.game.settings().zone,
                ))
                .lines(warning);
                if ruling.game.characters.count() > 0 {
                    return set_up;
                }
                let system = ruling.game.system();
                let choices = calendar::first_choices(system, ruling.game.rulebook());
                story::next_steps(set_up, system).section("Worth deciding before play", choices)
            }
            Command::Desk { task, .. } => {
                let story = super::story::with_next_steps(story, ruling, task);
                desk::mending::next_steps(story, &Aftermath::of(task, ruling), ruling.game.names())
            }
            // A story is never a player's to read.
            Command::Play { .. } | Command::Personal(_) => Message::new(Tone::Success, "Done"),
        }
    }
}
