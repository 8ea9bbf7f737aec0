//! The shared queue: a storyteller's ways through it, and a narrator's own cards (G9).

use super::answer::note_refusal;
use super::{Answered, Referee, Response, Unanswered, Visit};
use crate::intent::{AssignedPress, NarratorChore, TeamIntent};
use crate::rules::access::authorise;
use crate::rules::command::Command;
use crate::rules::desk::team::TeamTask;
use crate::rules::desk::{Answer, Task};
use crate::rules::facts::{Refusal, ensure};
use crate::rules::model::{Game, Need, RequestId};
use crate::rules::story::Prose;
use crate::rules::views::{self, Assignment, Narrowing, Pile, Queue, Tray};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::{queue, team};
use crate::words::message::Message;
use crate::words::player::{forms, narrator};

impl Referee {
    /// `typed` holds a form's answers, once it has been filled in.
    pub(super) async fn team(
        &self,
        visit: &Visit,
        intent: &TeamIntent,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let (id, game) = self.playing(visit).await?;
        authorise(visit.caller, intent.authority())?;
        let screen = match *intent {
            TeamIntent::Open(tray) if visit.caller.is_storyteller() => {
                self.show_queue(id, &game, &Queue::of(&game, tray, None))
                    .await?
            }
            TeamIntent::Open(Tray {
                pile: Pile::Everything | Pile::Outcomes,
                narrowing,
                ..
            }) => assignments(visit, &game, narrowing, None),
            TeamIntent::Open(_) => return Err(Refusal::StorytellersOnly.into()),
            TeamIntent::Jump(tray, card) => {
                self.show_queue(id, &game, &Queue::at(&game, tray, card))
                    .await?
            }
            TeamIntent::Orders(page) => self.turnout(id, &game, page).await?,
            TeamIntent::List(tray, page) => {
                queue::list(&Queue::of(&game, tray, None), page, game.names())
            }
            TeamIntent::Take(tray, card, takes) => {
                let task = if takes {
                    TeamTask::Take(card)
                } else {
                    TeamTask::PutBack(card)
                };
                let game = self.carry_out(visit, &task.into()).await?.ruled.ruling.game;
                self.show_queue(id, &game, &Queue::at(&game, tray, card))
                    .await?
            }
            TeamIntent::SendBack(tray, card) => {
                return self.send_back(visit, tray, card, typed).await;
            }
            TeamIntent::Assignments(narrowing, card) => assignments(visit, &game, narrowing, card),
            TeamIntent::Assigned(narrowing, press) => {
                let game = self
                    .game_with(id, &game, Some(Need::Request(press.request)))
                    .await?;
                return self
                    .press_assigned(visit, &game, narrowing, press, typed)
                    .await;
            }
        };
        Ok(Response::Message(screen))
    }

    pub(super) async fn show_queue(
        &self,
        id: ChronicleId,
        game: &Game,
        open: &Queue,
    ) -> Stored<Message> {
        let screen = queue::queue(open, &views::stalled(game, self.clock.time()), game.names());
        self.with_entry_of_open_card(id, game, open, screen).await
    }

    async fn send_back(
        &self,
        visit: &Visit,
        tray: Tray,
        request: RequestId,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let (_, game) = self.storytelling(visit).await?;
        let scene = game
            .open_request(request)?
            .scene()
            .ok_or(Refusal::WrongAnswer)?;
        let Some(typed) = typed else {
            return Ok(Response::Form(team::send_back()));
        };
        let command = Command::from(TeamTask::SendBack {
            request,
            scene,
            reason: typed.concat(),
        });
        let done = self.carry_out(visit, &command).await?;
        let game = &done.ruled.ruling.game;
        let rest = Queue::of(game, tray, Some(request));
        let next = queue::after(&done.ruled.account, &rest, game.names());
        Ok(Response::Message(
            next.unwrap_or_else(|| done.reply(visit, &command)),
        ))
    }

    /// The reply is made from their assignments, and never from the entry.
    async fn press_assigned(
        &self,
        visit: &Visit,
        game: &Game,
        narrowing: Narrowing,
        press: AssignedPress,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let card = game.requests.get(&press.request);
        ensure(
            card.is_none_or(|card| card.made == press.made),
            Refusal::RequestGone,
        )?;
        let form = match press.chore {
            NarratorChore::Narrate => Some(forms::narration()),
            NarratorChore::Ask => Some(forms::say("Ask")),
            NarratorChore::Edit => {
                let outcome = card.and_then(|card| game.outcome_of(card.scene()?));
                let written = outcome.and_then(|outcome| outcome.text.clone());
                Some(narrator::edit(written.as_slice()))
            }
            NarratorChore::Routine | NarratorChore::Take | NarratorChore::PutBack => None,
        };
        let command = command_of(press, typed.unwrap_or_default());
        if let (Some(form), None) = (form, typed) {
            // A form opens only for someone whose words would be taken.
            return match self.rehearse(visit, &command).await {
                Ok(_) | Err(Unanswered::Refused(Refusal::Blank)) => Ok(Response::Form(form)),
                Err(why) => Err(why),
            };
        }
        let done = match self.carry_out(visit, &command).await {
            Err(Unanswered::Refused(why)) => {
                self.check_not_repeated(visit).await?;
                note_refusal(&why);
                let refused = forms::card_refused(&why, typed.unwrap_or_default(), game.rulebook());
                let cards = TeamIntent::Assignments(narrowing, None);
                return Ok(Response::Message(refused.button("Open my cards", cards)));
            }
            other => other?,
        };
        let stays = matches!(press.chore, NarratorChore::Take | NarratorChore::PutBack);
        let open = stays.then_some(press.request);
        let next = assignments(visit, &done.ruled.ruling.game, narrowing, open);
        Ok(Response::Message(narrator::after(press, narrowing, next)))
    }
}

fn assignments(
    visit: &Visit,
    game: &Game,
    narrowing: Narrowing,
    open: Option<RequestId>,
) -> Message {
    let cards = Assignment::all(game, visit.person.id, narrowing);
    let position = cards.iter().position(|card| Some(card.request) == open);
    narrator::desk(&cards, position.unwrap_or(0), narrowing)
}

fn command_of(press: AssignedPress, typed: &[String]) -> Command {
    let request = press.request;
    let prose = Prose {
        text: typed.first().cloned().unwrap_or_default(),
        news: typed.get(1).cloned(),
    };
    let answer = match press.chore {
        NarratorChore::Take => return TeamTask::Take(request).into(),
        NarratorChore::PutBack => return TeamTask::PutBack(request).into(),
        NarratorChore::Narrate => Answer::NarrateWithNews(prose),
        NarratorChore::Edit => Answer::Edit(prose),
        NarratorChore::Ask => Answer::Say(prose.text),
        NarratorChore::Routine => Answer::Routine,
    };
    Task::Answer { request, answer }.into()
}
