//! Cards: the queue, a narrator's own (G9), and every button on one.

use super::forms::prose;
use super::{Answered, Call, Response, Unanswered};
use crate::intent::{Answers, CardAction, CardPress, Form, Own, Slot, Via};
use crate::rules::command::Command;
use crate::rules::desk::{Answer, Task};
use crate::rules::facts::{Refusal, Refused, StoryRefusal, ensure};
use crate::rules::model::{Need, Request, RequestId};
use crate::rules::views::{self, Assignment, Narrowing, Pile, Queue, Tray};
use crate::store::Stored;
use crate::words::desk::{agenda, queue, release};
use crate::words::forms;
use crate::words::message::Message;
use crate::words::player::narrator;

impl Call<'_> {
    /// `/st queue`.
    pub(super) async fn cards(&self, tray: Tray) -> Answered<Message> {
        if self.visit.caller.is_storyteller() {
            return Ok(self.queue(&Queue::of(&self.game, tray, None)).await?);
        }
        ensure(
            matches!(tray.pile, Pile::Everything | Pile::Outcomes),
            Refusal::StorytellersOnly,
        )?;
        Ok(self.assignments(tray.narrowing, None))
    }

    pub(super) async fn queue(&self, open: &Queue) -> Stored<Message> {
        let stalled = views::stalled(&self.game, self.now);
        let screen = queue::queue(open, &stalled, self.game.names());
        self.finish_card(
            open,
            release::with_count(screen, self.game.held_passages().count()),
        )
        .await
    }

    /// Finishes an open card: a question has the start of its entry, and nobody takes a card twice.
    async fn finish_card(&self, open: &Queue, mut screen: Message) -> Stored<Message> {
        let Some(card) = &open.card else {
            return Ok(screen);
        };
        if card.taker == Some(self.visit.person.id) {
            let take = CardAction::Take.on(card.request.card_key(), Via::Queue(open.tray));
            screen.buttons.retain(|button| button.intent != take);
        }
        self.referee
            .with_entry(self.id, &self.game, &card.request, screen)
            .await
    }

    pub(super) fn assignments(&self, narrowing: Narrowing, open: Option<RequestId>) -> Message {
        let cards = Assignment::all(&self.game, self.visit.person.id, narrowing);
        let position = cards.iter().position(|card| Some(card.request) == open);
        narrator::desk(&cards, position.unwrap_or(0), narrowing)
    }

    /// Opens a button's form or, if it has none, does what it says.
    pub(super) async fn press_card(&self, card: CardPress, mut via: Via) -> Answered<Response> {
        if card.action == CardAction::Entry {
            return Ok(Response::Message(self.entry_of_card(card).await?));
        }
        if card.action == CardAction::ActFor {
            ensure(
                self.visit.caller.is_storyteller(),
                Refusal::StorytellersOnly,
            )?;
            let npc = self
                .with_card(card)
                .await?
                .game
                .open_request(card.request)?
                .character;
            return Ok(Response::Message(self.own(npc.into(), &Own::HOME).await?));
        }
        if card.action == CardAction::Begin {
            let outcomes = Tray::from(Pile::Outcomes);
            // No form opens on a card that its writer has not read.
            if self.game.open_request(card.request).is_err() {
                return Ok(Response::Message(self.cards(outcomes).await?));
            }
            via = Via::Queue(Queue::at(&self.game, outcomes, card.request).tray);
        }
        if forms::of_card(card.action, via).is_some() {
            return self
                .open_form(&Form::Card(card, via), &Answers::default())
                .await;
        }
        Ok(Response::Message(
            match self.answer_card(card, via, &Answers::default()).await {
                Err(Unanswered::Refused(why)) => {
                    forms::with_back_to_cards(self.referee.refused(self.visit, &why).await?, via)
                }
                other => other?,
            },
        ))
    }

    async fn entry_of_card(&self, card: CardPress) -> Answered<Message> {
        let call = self.with_card(card).await?;
        let conversation = call
            .game
            .requests
            .get(&card.request)
            .and_then(Request::conversation);
        let conversation = conversation.ok_or(Refusal::from(StoryRefusal::TalkEnded))?;
        let number = self
            .referee
            .entry_of(self.id, &conversation.concern)
            .await?;
        self.entry(number.ok_or(Refusal::Gone)?, 0).await
    }

    /// The same call, with the card's request at hand even if it has been answered.
    pub(super) async fn with_card(&self, card: CardPress) -> Answered<Self> {
        let game = self.recall(Need::Request(card.request)).await?;
        let request = game.requests.get(&card.request);
        ensure(
            request.is_none_or(|request| request.made == card.made),
            Refusal::RequestGone,
        )?;
        Ok(self.with_game(game))
    }

    /// Its card must be at hand.
    pub(super) async fn check_card_opens(&self, card: CardPress, via: Via) -> Answered<()> {
        if card.action != CardAction::Edit && !matches!(via, Via::Assignments(_)) {
            self.game.card_in_play(card.request)?;
            return Ok(());
        }
        // Only the rules know who may read what was written, and which cards a narrator has. They
        // settle that before any text is looked at.
        match self
            .rehearse(&self.command_of(card, &Answers::default())?)
            .await
        {
            Ok(_) | Err(Unanswered::Refused(Refusal::Blank)) => Ok(()),
            Err(why) => Err(why),
        }
    }

    /// What each button asks of the rules.
    pub(super) fn command_of(&self, card: CardPress, answers: &Answers) -> Refused<Command> {
        let request = card.request;
        let reason = answers.text(Slot::Why).to_owned();
        let answer = match card.action {
            CardAction::Approve => Answer::Approve,
            CardAction::Decline => Answer::Decline(reason),
            CardAction::Narrate | CardAction::Begin => Answer::Narrate(prose(answers)),
            CardAction::Edit => Answer::Edit(prose(answers)),
            CardAction::Routine => Answer::Routine,
            CardAction::Ask | CardAction::Reply => Answer::Say(answers.text(Slot::Text).to_owned()),
            CardAction::Done => Answer::Done,
            CardAction::Offer => {
                let (level, name) = (answers.text(Slot::Level), answers.text(Slot::Name));
                Answer::Offer(self.lookup().offered(request, level, name)?)
            }
            CardAction::Take => return Ok(Task::Take(request).into()),
            CardAction::PutBack => return Ok(Task::PutBack(request).into()),
            CardAction::SendBack => {
                let scene = self
                    .game
                    .open_request(request)?
                    .scene()
                    .ok_or(Refusal::WrongAnswer)?;
                return Ok(Task::SendBack {
                    request,
                    scene,
                    reason,
                }
                .into());
            }
            CardAction::Entry | CardAction::ActFor => return Err(Refusal::WrongAnswer),
        };
        Ok(Task::Answer { request, answer }.into())
    }

    /// Does what a button says, and shows what comes next wherever it was pressed.
    pub(super) async fn answer_card(
        &self,
        card: CardPress,
        via: Via,
        answers: &Answers,
    ) -> Answered<Message> {
        let command = self.with_card(card).await?.command_of(card, answers)?;
        let done = match self.carry_out(&command).await {
            Err(Unanswered::Refused(why)) if why.is_of_a_limit() => {
                return Ok(queue::with_break(
                    self.referee.refused(self.visit, &why).await?,
                    card.request,
                ));
            }
            done => done?,
        };
        let after = self.with_game(done.ruled.ruling.game.clone());
        let stays = matches!(card.action, CardAction::Take | CardAction::PutBack);
        let tray = match via {
            Via::Alone => return Ok(done.reply(self.visit, &command)),
            // Made from their assignments, and never from the entry.
            Via::Assignments(narrowing) => {
                let next = after.assignments(narrowing, stays.then_some(card.request));
                return Ok(narrator::after(
                    card,
                    narrowing,
                    self.game.rulebook().outcomes,
                    next,
                ));
            }
            Via::Queue(tray) => tray,
        };
        if stays {
            let open = Queue::at(&after.game, tray, card.request);
            return Ok(agenda::with_way_back(after.queue(&open).await?));
        }

        let reply = done.reply(self.visit, &command);
        let rest = after.work_after(tray, card.request);
        let next = rest
            .as_ref()
            .and_then(|rest| queue::after(&done.ruled.account, rest, after.game.names()));
        let (Some(rest), Some(mut next)) = (rest, next) else {
            return Ok(queue::last_of_them(reply));
        };
        // What was just written can still be edited, or told to another.
        if matches!(card.action, CardAction::Narrate | CardAction::Begin) {
            next.buttons.extend(reply.buttons);
        }
        Ok(after.finish_card(&rest, next).await?)
    }

    /// The queue, open at the next card that is not set aside, if there is one.
    fn work_after(&self, tray: Tray, answered: RequestId) -> Option<Queue> {
        let is_work = |queue: &Queue| {
            queue
                .card
                .as_ref()
                .is_some_and(|next| !self.game.is_aside(&next.request))
        };
        [Some(answered), None]
            .into_iter()
            .map(|after| Queue::of(&self.game, tray, after))
            .find(is_work)
    }
}
