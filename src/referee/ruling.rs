//! From a command to a committed ruling and its reply.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::chronicle::Turn;
use super::{Answered, Call, Referee, Unanswered, Visit, mail};
use crate::intent::{Draft, Own};
use crate::rules;
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::facts::{Account, Caution, History, Refusal, StoryRefusal};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, Game, Kind, Name, Row, Time};
use crate::rules::play::Play;
use crate::rules::story::StoryTask;
use crate::rules::views::{Dossier, Quote};
use crate::store::Stored;
use crate::store::commit::Commit;
use crate::store::outbox::Ticket;
use crate::words::desk::account::{self, Tense};
use crate::words::desk::{agenda, audit, next_steps, reopening, setup};
use crate::words::message::{Message, Post, Tone};
use crate::words::player::{caution, tap};

/// A ruling that sends more than this is a mailing, and yields to others' live results.
const MOST_LIVE_LETTERS: usize = 8;

/// A ruling, beside the game that it was made on and the storytellers' account of it.
pub(super) struct Ruled {
    pub before: Game,
    /// The records that were fetched from history for it.
    recalled: Vec<Row>,
    pub ruling: Ruling,
    pub account: Account,
    /// The digests of the rows of a sheet that it settles.
    pub sheet_rows: Vec<i64>,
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
            sheet_rows: Vec::new(),
        }
    }

    pub fn describe(&self, tense: Tense) -> Message {
        account::describe(
            &self.account,
            &self.ruling.changes,
            self.ruling.game.names(),
            tense,
        )
    }

    /// Tells whether two rulings read the same.
    pub fn digest(&self) -> u64 {
        let post = self.describe(Tense::Done);
        let mut hasher = DefaultHasher::new();
        (&post.title, &post.body).hash(&mut hasher);
        // Small enough to pass through SQLite's JSON whole.
        hasher.finish() >> 1
    }
}

/// G11: what becomes of a move that its player's own knowledge shows to be wasted.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Waste {
    Stop,
    /// They have been warned.
    Allow,
}

/// A ruling that is committed, and its post in the log.
pub(super) struct Committed {
    pub ruled: Ruled,
    post: Message,
}

impl Call<'_> {
    /// Rules on a command, commits it, and gives its reply.
    pub async fn submit(&self, command: &Command) -> Answered<Message> {
        if let Command::Play { actor, play } = command {
            return self.play(*actor, play, Waste::Stop).await;
        }
        let done = self.carry_out(command).await?;
        Ok(self
            .with_printed(done.reply(self.visit, command), &done.ruled.ruling.changes)
            .await)
    }

    pub(super) async fn carry_out(&self, command: &Command) -> Answered<Committed> {
        let (mut turn, now) = self.referee.take_turn(self.id, None).await?;
        let ruled = self.rule_on(&turn.game, command, now).await?;
        self.commit(&mut turn, ruled, command).await
    }

    pub(super) async fn play(
        &self,
        actor: CharacterId,
        play: &Play,
        waste: Waste,
    ) -> Answered<Message> {
        let (turn, now) = self.referee.take_turn(self.id, None).await?;
        self.play_in(turn, now, actor, play, waste).await
    }

    /// A move's reply leads with what its player should have known, and offers no dead end.
    async fn play_in(
        &self,
        mut turn: Turn,
        now: Time,
        actor: CharacterId,
        play: &Play,
        waste: Waste,
    ) -> Answered<Message> {
        let caller = self.visit.caller;
        let command = &play.clone().by(actor);
        let ruled = self.rule_on(&turn.game, command, now).await?;
        let dossier = Dossier::of(&ruled.before, caller, actor, now)?;
        if waste == Waste::Stop
            && let Some(question) = where_it_lands(&dossier, play)
        {
            self.referee.check_not_repeated(self.visit).await?;
            let pruned = self
                .referee
                .prune(self.id, &ruled.before, caller, question)
                .await?;
            return Ok(pruned.explained(&ruled.before));
        }
        let cautions = dossier.cautions(play);
        if waste == Waste::Stop && cautions.iter().any(Caution::is_waste) {
            self.referee.check_not_repeated(self.visit).await?;
            return Ok(caution::stop(&cautions, actor, play));
        }
        let committed = self.commit(&mut turn, ruled, command).await?;
        drop(turn);

        let game = &committed.ruled.ruling.game;
        let reply = caution::heading(committed.reply(self.visit, command), &cautions, actor);
        // What is done is done, so failing to check its buttons must not hide the reply.
        let reply = match self
            .referee
            .prune(self.id, game, caller, reply.clone())
            .await
        {
            Ok(pruned) => pruned.explained(game),
            Err(_) => reply,
        };
        // A press replaces the screen that it came from, so its reply leads back.
        Ok(reply.when(self.visit.is_press, |reply| {
            reply.button("Home", Own::HOME.of(actor))
        }))
    }

    /// C3: reopens the last close at once, since that discards nothing and tells nobody.
    pub(super) async fn late_order(&self, period: u32) -> Answered<Message> {
        let in_play = self.game.period().number;
        if period == in_play {
            return Ok(reopening::already_open(&self.game));
        }
        let close = self
            .store
            .closed_by(self.id, period)
            .await?
            .filter(|_| period + 1 == in_play);
        let close = close.ok_or(Refusal::from(StoryRefusal::NotTheLastClose))?;
        let undo = Task::UndoChain(close).into();
        let reopened = self.carry_out(&undo).await?;
        Ok(Message {
            title: reopening::title(&reopened.ruled.ruling.game),
            ..reopened.reply(self.visit, &undo)
        })
    }

    /// Makes a tapped move if it is still what its summary showed. If not, it shows what changed.
    pub(super) async fn spend(
        &self,
        character: CharacterId,
        draft: &Draft,
        shown: &Quote,
    ) -> Answered<Message> {
        let (turn, now) = self.referee.take_turn(self.id, None).await?;
        let play = draft.confirmed(turn.game.system())?;
        let game = self
            .with_game(turn.game.clone())
            .recall(play.needs(character))
            .await?;
        let dossier = Dossier::of(&game, self.visit.caller, character, now)?;
        if dossier.quote(&play)? != *shown {
            self.referee.check_not_repeated(self.visit).await?;
            return Ok(tap::changed(&dossier, draft, shown));
        }
        self.play_in(turn, now, character, &play, Waste::Allow)
            .await
    }

    /// Fetches the history that the command says it needs, and rules on it.
    pub(super) async fn rule_on(
        &self,
        game: &Game,
        command: &Command,
        now: Time,
    ) -> Answered<Ruled> {
        let mut command = command.clone();
        // An Attack may be named by the entry of its roll.
        if let Command::Desk {
            task:
                Task::Lead { entry, .. }
                | Task::Result { entry, .. }
                | Task::RollAgain(entry)
                | Task::Story(StoryTask::Tell {
                    lead: Some(entry), ..
                }),
            ..
        } = &mut command
        {
            *entry = self.store.declaration(self.id, *entry).await?;
        }
        let history = match command.needs() {
            Some(need) => Box::pin(self.store.recall(self.id, need)).await?,
            None => History::default(),
        };
        let person = &self.visit.person;
        let mut game = game.clone();
        if let Command::Personal(Personal::Claim(_)) = command {
            game.claimants
                .insert_mut(person.id, Name::new(&person.name));
        }
        let mut dice = self.referee.dice.clone();
        let ruling = rules::rule(&game, &history, self.visit.caller, &command, now, &mut dice)?;
        Ok(Ruled::new(game, history.rows, ruling, Some(&command)))
    }

    pub(super) async fn commit(
        &self,
        turn: &mut Turn,
        ruled: Ruled,
        command: &Command,
    ) -> Answered<Committed> {
        if !ruled.ruling.makes_history(command) {
            self.referee.check_not_repeated(self.visit).await?;
            self.referee.keep_preference(turn, &ruled.ruling).await?;
            let post = ruled.describe(Tense::Done);
            return Ok(Committed { ruled, post });
        }
        let post = Box::pin(self.referee.record(turn, &ruled, Some(self.visit))).await?;
        Ok(Committed {
            post: post.ok_or(Unanswered::AlreadyDone)?,
            ruled,
        })
    }
}

impl Referee {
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

    /// Stores a ruling with all its mail, and returns its post; or `None` if it was a repeat.
    /// The timer has no visit.
    pub(super) async fn record(
        &self,
        turn: &mut Turn,
        ruled: &Ruled,
        visit: Option<&Visit>,
    ) -> Stored<Option<Message>> {
        let ruling = &ruled.ruling;
        let mut post = ruled.describe(Tense::Done);
        if ruling.kind != Kind::Erasure {
            let by = visit.map(|visit| visit.person.name.as_str());
            post = post.footer(audit::signature(ruling.game.newest, by));
        }
        let notices = mail::for_inboxes(ruling);

        let posts = self.posts_of(turn.id, ruled, &post).await?;
        let commit = Commit {
            ruling,
            account: &ruled.account,
            cause: visit.map(|visit| visit.cause.as_str()),
            expired: visit.map(|visit| &visit.expired),
            offers_opened: &mail::offers_opened(&ruled.before, ruling),
            notices: &notices,
            posts: &posts,
            sheet_rows: &ruled.sheet_rows,
            gathering: mail::gathering(&ruled.before, ruling),
        };
        let committed = self.store.commit(turn.id, commit).await;
        let Some(edited) = committed.inspect_err(|_| turn.forget())? else {
            return Ok(None);
        };
        remember(turn, ruled);

        let readers = notices.iter().filter_map(|kept| kept.reader);
        let dms = readers
            .chain(edited)
            .map(|reader| Ticket::dm(turn.id, reader));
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
        Ok(Some(post))
    }
}

/// I6: the question for a visitor whose endeavor does not say where it takes effect.
fn where_it_lands(dossier: &Dossier, play: &Play) -> Option<Message> {
    let public = dossier.public;
    let from = play.clone().unplaced_endeavor()?.place;
    if !dossier.is_visiting(from) {
        return None;
    }
    let mut landings = Vec::new();
    for city in [public.home_city(), from.city] {
        let mut placed = play.clone();
        placed.unplaced_endeavor()?.venue = Some(city);
        let name = public.city(city).ok()?.name.clone();
        landings.push((
            name,
            public.reach(from.city, city).rate,
            placed.by(dossier.character()),
        ));
    }
    Some(caution::ask_where(&public.place_name(from), landings))
}

/// Leaves in memory just what loading the chronicle would give.
fn remember(turn: &mut Turn, ruled: &Ruled) {
    let was_undo = !ruled.ruling.retractions.entries.is_empty();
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
        .chain(&ruled.ruling.off_record)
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
        let changes_orders = ruling
            .changes
            .iter()
            .any(|change| matches!(change.row(), Row::Order(_)));
        let is_late_order = changes_orders
            && ruling.game.recess().is_some()
            && ruling.game.recess() == self.ruled.before.recess();
        self.answer(visit, command)
            .when(is_late_order && visit.caller.is_storyteller(), |reply| {
                reopening::with_close_again(reply, &ruling.game)
            })
    }

    fn answer(&self, visit: &Visit, command: &Command) -> Message {
        let ruling = &self.ruled.ruling;
        if let Some(answer) = ruling
            .dispatches
            .iter()
            .find(|dispatch| dispatch.delivery.is_reply())
        {
            return mail::worded(&answer.notice, answer.to, &ruling.game, ruling.game.newest);
        }
        let post = Message {
            tone: Tone::Success,
            entry: (!self.ruled.account.told.is_empty()).then_some(ruling.game.newest),
            ..self.post.clone()
        };
        match command {
            Command::Setup(_) => setup::done(post, ruling, &visit.server),
            Command::Desk { task, .. } => next_steps::after_task(post, ruling, task)
                .when(visit.is_press, agenda::with_way_back),
            // The log's post is never a player's to read.
            Command::Play { .. } | Command::Personal(_) => Message::new(Tone::Success, "Done"),
        }
    }
}
