//! Answering an intent. Every command, button and form comes through here, and is authorised here or in the rules.

use super::{Answered, Referee, Unanswered, Visit};
use crate::intent::{CardPress, Guide, Intent, Own};
use crate::rules::command::{Command, Who};
use crate::rules::desk::Task;
use crate::rules::facts::{Mail, Refusal, ensure};
use crate::rules::model::Game;
use crate::store::inbox::Inbox;
use crate::store::records::Recall;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::card;
use crate::words::desk::card::Pile;
use crate::words::help::rulebook;
use crate::words::message::{Message, Tone, Weight};
use crate::words::player::forms::{Form, Questions};
use crate::words::player::{forms, inbox};
use crate::words::{help, refusal};

pub enum Response {
    Message(Message),
    Form(Questions),
}

impl Referee {
    /// `typed` holds a form's answers, once it has been filled in.
    pub async fn attend(
        &self,
        visit: &Visit,
        intent: &Intent,
        typed: Option<&[String]>,
    ) -> Response {
        let answered = match (intent, typed) {
            (Intent::Form(form), None) => self.open_form(visit, form).await.map(Response::Form),
            (Intent::Form(form), Some(typed)) => self
                .take_form(visit, form, typed)
                .await
                .map(Response::Message),
            (&Intent::Card(press, pile), _) => self.press_card(visit, press, pile, typed).await,
            _ => self.answer(visit, intent).await.map(Response::Message),
        };
        let reminds = !matches!(
            intent,
            Intent::Own(_, Own::Inbox { .. } | Own::Home { .. }) | Intent::Privacy(_)
        );
        match answered {
            Ok(Response::Form(questions)) => Response::Form(questions),
            Ok(Response::Message(message)) => {
                Response::Message(self.finish(visit, Ok(message), reminds).await)
            }
            Err(trouble) => Response::Message(self.finish(visit, Err(trouble), reminds).await),
        }
    }

    /// The reply as it is sent. What is added here is a courtesy: failing to add it must not hide what was done.
    pub async fn finish(
        &self,
        visit: &Visit,
        answered: Answered<Message>,
        reminds: bool,
    ) -> Message {
        let message = match answered {
            Ok(message) => message,
            Err(Unanswered::Refused(why)) => refusal::not_done(refusal::words(&why)),
            Err(Unanswered::AlreadyDone) => refusal::already_done(),
            Err(Unanswered::StoreError(fault)) => {
                tracing::error!("a command failed: {fault}");
                return refusal::fault();
            }
        };
        let game = self.glance(visit.chronicle).await.unwrap_or_default();
        let unread = if reminds {
            self.reminders(visit, &game).await.unwrap_or_default()
        } else {
            Vec::new()
        };
        let warning = visit
            .premises
            .log
            .filter(|_| visit.caller.storyteller && reminds)
            .map(|fault| fault.warning());
        let message = self.name_people(message).await;
        let message = if game.is_set_up() {
            message.fitted(&game.zone())
        } else {
            message
        };
        message.paragraph(warning.into_iter().chain(unread))
    }

    /// Of unread mail, for those whom DMs do not reach.
    async fn reminders(&self, visit: &Visit, game: &Game) -> Stored<Vec<String>> {
        let unreached = visit.person.dm_closed || visit.person.mail == Mail::Off;
        let Some(chronicle) = visit.chronicle.filter(|_| unreached) else {
            return Ok(Vec::new());
        };
        let active = game.whose(visit.caller, &Who::Active).ok();
        let own = self
            .store
            .unread(super::player::inbox_of(chronicle, game, visit, active))
            .await?;
        let mut others = Vec::new();
        for other in game
            .played_by(visit.caller.person)
            .filter(|it| Some(it.id) != active)
        {
            let unread = self
                .store
                .unread(Inbox {
                    chronicle,
                    character: Some(other.id),
                    person: None,
                })
                .await?;
            others.extend((unread > 0).then_some(&other.name));
        }
        Ok(inbox::reminders(own, &others))
    }

    /// The chronicle, if there is one.
    pub(super) async fn playing(&self, visit: &Visit) -> Answered<(ChronicleId, Game)> {
        let game = self.game(visit.chronicle).await?;
        Ok((
            visit
                .chronicle
                .filter(|_| game.is_set_up())
                .ok_or(Refusal::NoChronicle)?,
            game,
        ))
    }

    /// The chronicle, for one of its storytellers.
    pub async fn storytelling(&self, visit: &Visit) -> Answered<(ChronicleId, Game)> {
        let chronicle = self.playing(visit).await?;
        ensure(visit.caller.storyteller, Refusal::StorytellersOnly)?;
        Ok(chronicle)
    }

    async fn answer(&self, visit: &Visit, intent: &Intent) -> Answered<Message> {
        match intent {
            // A press replaces the screen that it came from, so its reply leads back.
            Intent::Do(
                command @ Command::Play {
                    who: Who::Id(character),
                    ..
                },
            ) => Ok(self
                .submit(visit, command, None)
                .await?
                .button("Home", Own::HOME.of(*character))),
            Intent::Do(command) => self.submit(visit, command, None).await,
            Intent::Confirm { command, shown } => self.submit(visit, command, Some(*shown)).await,
            Intent::Preview(command) => {
                self.storytelling(visit).await?;
                let (preview, confirm) =
                    Self::preview(&self.rehearse(visit, command).await?, command);
                Ok(preview
                    .weighted(Weight::Danger, "Confirm", confirm)
                    .button("Cancel", Intent::Cancel))
            }
            Intent::Own(who, screen) => self.own(visit, who, screen).await,
            Intent::Desk(screen) => self.desk(visit, screen).await,
            Intent::Guide(guide) => self.guide(visit, guide).await,
            Intent::Privacy(wish) => self.privacy(visit, *wish).await,
            Intent::Cancel => {
                Ok(Message::new(Tone::Plain, "Cancelled").line("Nothing was changed."))
            }
            Intent::Form(_) | Intent::Card(..) => {
                unreachable!("`attend` takes these, and no form leads to one")
            }
        }
    }

    async fn guide(&self, visit: &Visit, guide: &Guide) -> Answered<Message> {
        Ok(match guide {
            Guide::Help { command: None } => {
                help::start(&self.game(visit.chronicle).await?, visit.caller)
            }
            Guide::Help {
                command: Some(typed),
            } => help::command(&self.manual, typed)?,
            Guide::Commands { storytellers, page } => help::commands(
                &self.manual,
                &self.glance(visit.chronicle).await?,
                *storytellers,
                *page,
            ),
            Guide::Rules(topic) => {
                let game = self.playing(visit).await?.1;
                rulebook::rules(
                    &game,
                    topic
                        .as_deref()
                        .map(|typed| rulebook::find_topic(&game, typed))
                        .transpose()?,
                )
            }
            Guide::Claim { page } => {
                help::claim(&self.playing(visit).await?.1, visit.caller, *page)
            }
            Guide::List { sphere, page } => {
                rulebook::list(&self.playing(visit).await?.1, sphere.as_deref(), *page)?
            }
        })
    }

    async fn open_form(&self, visit: &Visit, form: &Form) -> Answered<Questions> {
        let game = self.glance(visit.chronicle).await?;
        ensure(game.is_set_up(), Refusal::NoChronicle)?;
        if let Some(who) = form.who() {
            game.whose(visit.caller, &who)?;
        }
        Ok(form.questions(game.system()))
    }

    async fn take_form(&self, visit: &Visit, form: &Form, typed: &[String]) -> Answered<Message> {
        let answered = match form.answered(&self.playing(visit).await?.1, typed) {
            Ok(intent) => self.answer(visit, &intent).await,
            Err(why) => Err(why.into()),
        };
        match answered {
            Err(Unanswered::Refused(why)) => Ok(form.refused(&why, typed)),
            other => other,
        }
    }

    async fn press_card(
        &self,
        visit: &Visit,
        CardPress {
            request,
            made,
            press,
        }: CardPress,
        pile: Option<Pile>,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let (id, mut game) = self.storytelling(visit).await?;
        ensure(
            game.requests.get(&request).is_none_or(|it| it.made == made),
            Refusal::RequestGone,
        )?;
        if let (Some(questions), None) = (forms::card_questions(press), typed) {
            self.store
                .recall(id, &mut game, Recall::Request(request))
                .await?;
            game.open_request(request)?;
            return Ok(Response::Form(questions));
        }
        let typed = typed.unwrap_or_default();
        let task = Task::Answer {
            request,
            answer: forms::card_answer(press, typed)?,
        };
        let done = match self.submit(visit, &task.into(), None).await {
            Err(Unanswered::Refused(why)) => {
                return Ok(Response::Message(forms::card_refused(&why, typed)));
            }
            other => other?,
        };
        let game = self.glance(Some(id)).await.unwrap_or_default();
        Ok(Response::Message(
            match pile.and_then(|pile| card::queue(&game, pile, Some(request))) {
                Some(next) => card::after(&done, next),
                None => done.when(pile.is_some(), |it| {
                    it.paragraph(["That was the last of them."])
                }),
            },
        ))
    }
}
