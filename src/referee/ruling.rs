//! From a command to a committed ruling and its reply.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::chronicle::Turn;
use super::{Answered, Referee, Unanswered, Visit};
use crate::intent::Intent;
use crate::rules;
use crate::rules::allies::plan::{Move, Verb};
use crate::rules::command::{Command, Play};
use crate::rules::desk::Task;
use crate::rules::facts::{Audience, Delivery, Kind, Notice, Refusal};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Game, Request, Row, Time};
use crate::store::commit::{Commit, Kept};
use crate::store::outbox::Lane;
use crate::store::records::Recall;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::{audit, card, story};
use crate::words::message::{Message, Post, Tone};
use crate::words::player::notice;
use crate::words::refusal;

/// A ruling, beside the game that it was made on and the storytellers' account of it.
pub(super) struct Ruled {
    pub before: Game,
    pub ruling: Ruling,
    story: Message,
}

impl Ruled {
    pub fn new(before: Game, ruling: Ruling, command: Option<&Command>) -> Self {
        Self {
            story: story::story(&before, &ruling, command),
            before,
            ruling,
        }
    }
}

fn digest(story: &Message) -> u64 {
    let mut hasher = DefaultHasher::new();
    (&story.title, &story.body).hash(&mut hasher);
    // Small enough to pass through SQLite's JSON whole.
    hasher.finish() >> 1
}

impl Referee {
    /// Fetches whatever history the command names, and rules on it.
    async fn rule(
        &self,
        id: ChronicleId,
        game: &Game,
        visit: &Visit,
        command: &Command,
        now: Time,
    ) -> Answered<Ruled> {
        let (mut before, mut command) = (game.clone(), command.clone());
        let recall = match &mut command {
            Command::Play {
                who,
                play:
                    Play::Move(Move {
                        verb: Verb::Trace { lead },
                        ..
                    }),
            } if game.is_set_up() => game
                .whose(visit.caller, who)
                .ok()
                .map(|holder| Recall::Lead(holder, *lead)),
            Command::Desk { task, .. } if visit.caller.storyteller => match task {
                Task::Lead { entry, .. } | Task::Result { entry, .. } => {
                    *entry = self.store.declaration(id, *entry).await?;
                    Some(Recall::Deed(*entry))
                }
                Task::Answer { request, .. } => Some(Recall::Request(*request)),
                Task::Undo { entry, undoing } => {
                    *undoing = self.store.undoing(id, *entry).await?.map(Box::new);
                    None
                }
                _ => None,
            },
            _ => None,
        };
        if let Some(recall) = recall {
            self.store.recall(id, &mut before, recall).await?;
        }
        let ruling = rules::rule(&before, visit.caller, &command, now, &mut self.dice.clone())?;
        Ok(Ruled::new(before, ruling, Some(&command)))
    }

    /// The real thing, not committed.
    pub(super) async fn rehearse(&self, visit: &Visit, command: &Command) -> Answered<Ruled> {
        let id = visit.chronicle.ok_or(Refusal::NoChronicle)?;
        self.rule(
            id,
            &self.game(Some(id)).await?,
            visit,
            command,
            self.clock.time(),
        )
        .await
    }

    /// What a ruling would say, and the press that makes it so.
    pub(super) fn preview(ruled: &Ruled, command: &Command) -> (Message, Intent) {
        let confirm = Intent::Confirm {
            command: command.clone(),
            shown: digest(&ruled.story),
        };
        (story::preview(ruled.story.clone()), confirm)
    }

    /// With `shown`, the command is done only if its preview still reads the same.
    pub async fn submit(
        &self,
        visit: &Visit,
        command: &Command,
        shown: Option<u64>,
    ) -> Answered<Message> {
        let id = visit.chronicle.ok_or(Refusal::NoChronicle)?;
        let (mut turn, now) = self.take_turn(id, None).await?;
        let ruled = self.rule(id, &turn.game, visit, command, now).await;
        let stale = ruled
            .as_ref()
            .is_ok_and(|it| shown.is_some_and(|shown| shown != digest(&it.story)));
        if (ruled.is_err() || stale) && self.store.has_cause(id, &visit.cause).await? {
            return Err(Unanswered::AlreadyDone);
        }
        let ruled = ruled?;
        if stale {
            let changed =
                refusal::not_done("Things have changed since that preview, so nothing was done.");
            return Ok(changed.button("Preview again", Intent::Preview(command.clone())));
        }
        let story = self
            .record(&mut turn, &ruled, Some((visit, command)))
            .await?
            .ok_or(Unanswered::AlreadyDone)?;
        let ruling = ruled.ruling;

        let answer = ruling
            .dispatches
            .iter()
            .find(|dispatch| dispatch.delivery != Delivery::Mail);
        Ok(match (answer, command) {
            (Some(dispatch), _) => addressed(&ruling.game, &dispatch.notice, dispatch.to),
            (_, Command::Setup(_)) => story::next_steps(
                Message {
                    tone: Tone::Success,
                    title: "The chronicle is set up".into(),
                    ..story
                }
                .lines(
                    visit
                        .premises
                        .guest_warning()
                        .map(|warning| format!("⚠️ {warning}")),
                ),
                &ruling.game,
            ),
            (None, Command::Desk { .. }) => Message {
                tone: Tone::Success,
                ..story
            },
            // A story is never a player's to read.
            (None, _) => Message::new(Tone::Success, "Done"),
        })
    }

    /// Commits a ruling with all its messages, and returns its story; or `None` if its cause was a repeat.
    pub(super) async fn record(
        &self,
        turn: &mut Turn,
        Ruled {
            before,
            ruling,
            story,
        }: &Ruled,
        asked: Option<(&Visit, &Command)>,
    ) -> Stored<Option<Message>> {
        let (visit, command) = asked.unzip();
        let undoes = if let Some(Command::Desk {
            task: Task::Undo { entry, .. },
            ..
        }) = command
        {
            Some(*entry)
        } else {
            None
        };
        let by = visit
            .filter(|_| ruling.kind != Kind::Erasure)
            .map(|visit| visit.person.name.as_str());
        let story = story.clone().when(by.is_some() || visit.is_none(), |it| {
            it.footer(audit::signature(ruling.game.newest, by))
        });
        let notices = mail(ruling);
        let commit = Commit {
            ruling,
            cause: visit.map(|visit| visit.cause.as_str()),
            undoes,
            title: &story.title,
            story: &story.body,
            backdrop: &story::backdrop(before, ruling),
            notices: &notices,
            posts: &posts(ruling, &story),
        };
        if !self
            .store
            .commit(turn.id, commit)
            .await
            .inspect_err(|_| turn.forget())?
        {
            return Ok(None);
        }
        turn.keep(ruling.game.clone());
        // It may have brought back a period whose records are not in memory.
        if undoes.is_some() {
            turn.forget();
        }
        for lane in notices
            .iter()
            .filter_map(|it| it.reader)
            .unique()
            .map(Lane::Person)
            .chain([Lane::Log(turn.id)])
        {
            self.wake(lane);
        }
        Ok(Some(story))
    }
}

fn addressed(game: &Game, what: &Notice, to: Audience) -> Message {
    let message = notice::notice(what, to);
    match to {
        Audience::Character(character) => message.about(&game.name(character)),
        Audience::Person(_) => message,
    }
}

/// What goes into inboxes, and out by DM.
fn mail(ruling: &Ruling) -> Vec<Kept<Message>> {
    let mut notices = Vec::new();
    for telling in ruling
        .dispatches
        .iter()
        .filter(|dispatch| dispatch.delivery != Delivery::Reply)
    {
        let (character, person, reader) = match dispatch.to {
            Audience::Character(character) => (
                Some(character),
                None,
                ruling.game.character(character).player,
            ),
            Audience::Person(person) => (None, Some(person), Some(person)),
        };
        let read = dispatch.delivery == Delivery::ReplyAndMail
            && reader.is_none_or(|it| Some(it) == ruling.caller.person);
        for message in addressed(&ruling.game, &dispatch.notice, dispatch.to).split() {
            notices.push(Kept {
                character,
                person,
                read,
                reader,
                message,
            });
        }
    }
    notices
}

/// The entry's own post, a card for each new request, and a stamp on each card that it answered or reopened.
fn posts(ruling: &Ruling, story: &Message) -> Vec<Post> {
    let requests = story::new_requests(ruling).collect_vec();
    let with_buttons = |request: &Request, message| {
        Post::Card(
            request.id,
            Message {
                buttons: card::buttons(request, None),
                ..message
            },
        )
    };
    let mut posts = match requests[..] {
        // One action is one post, with its buttons on it.
        [only] if ruling.kind != Kind::Close && ruling.kind != Kind::Override => {
            vec![with_buttons(only, story.clone())]
        }
        _ => {
            let cards = requests
                .iter()
                .map(|request| with_buttons(request, card::describe(&ruling.game, request)));
            std::iter::once(Post::Message(story.clone()))
                .chain(cards)
                .collect()
        }
    };
    posts.extend(ruling.changes.iter().filter_map(|change| {
        match (&change.before, &change.after) {
            (Some(Row::Request(was)), None) => Some(card::stamp(was.id, None)),
            (before, Some(Row::Request(is))) if before.is_some() || ruling.kind == Kind::Redo => {
                Some(card::stamp(is.id, Some(is)))
            }
            _ => None,
        }
    }));
    posts
}
