//! The one way through a form: opening it, reading its answers, and refusing it without losing them.

use super::{Answered, Call, Response, Unanswered};
use crate::intent::{Answers, Builder, CardAction, Draft, Form, Guide, Own, Slot, Via, Who};
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::facts::{Audience, Refusal, StoryRefusal, ensure};
use crate::rules::limits::{self, DETAILS};
use crate::rules::model::{
    Caption, CharacterId, Concern, Game, Need, PassageKind, PersonId, Request, Scene, Standing,
    Writing,
};
use crate::rules::rulebook::Outcomes;
use crate::rules::story::outcome::{Doing, check_in_play};
use crate::rules::story::{Held, Prose, Rumour, StoryTask, gazette};
use crate::store::Stored;
use crate::words::desk::news;
use crate::words::forms;
use crate::words::message::Message;
use crate::words::player::builder;
use crate::words::readers::{Player, Readers};
use crate::words::text::handle;

impl Call<'_> {
    /// `kept` is what was in its boxes before a refusal, if anything.
    pub(super) async fn open_form(&self, form: &Form, kept: &Answers) -> Answered<Response> {
        let call = self.with_subject(form).await?;
        call.check_opens(form).await?;
        let held = if kept.is_empty() {
            call.first_answers(form).await?
        } else {
            kept.clone()
        };
        let form = &match form {
            Form::Sheet { character, .. } if kept.is_empty() => Form::Sheet {
                character: *character,
                shown: held.clone(),
            },
            other => other.clone(),
        };
        let questions = forms::questions(form, self.game.system(), self.game.rulebook());
        let readers = call.readers(form).await?;
        Ok(Response::Form(
            form.clone(),
            questions.read_by(&readers),
            held.with(Slot::Addressee, readers.addressee()),
        ))
    }

    /// The same call, with the move or the card that a form is about at hand.
    async fn with_subject(&self, form: &Form) -> Answered<Self> {
        let scene = match *form {
            Form::Card(card, _) => return self.with_card(card).await,
            Form::Narrate(scene) | Form::Ask(scene) => Some(scene),
            Form::Tell { scene, .. } => scene,
            _ => None,
        };
        Ok(self.with_game(self.recall(scene.map(Need::Scene)).await?))
    }

    /// G10: found from the same facts that will send the words.
    async fn readers(&self, form: &Form) -> Answered<Readers> {
        let game = &self.game;
        let holds = game.rulebook().outcomes == Outcomes::Held;
        let (reader, about, is_held) = match form {
            Form::Question { character, concern } => {
                let (_, concern) = self.conversation(*character, concern).await?;
                return Ok(Readers::Staff(Writing::Question(concern.narrator)));
            }
            Form::Narrate(scene) | Form::Ask(scene) => {
                let doing = Doing::of(game, *scene)?;
                let was_sent = game
                    .outcome_of(*scene)
                    .is_some_and(|words| words.sent.is_some());
                (
                    doing.actor,
                    doing.caption,
                    holds && !was_sent && matches!(form, Form::Narrate(_)),
                )
            }
            Form::Card(press, _) => {
                let card = game
                    .requests
                    .get(&press.request)
                    .ok_or(Refusal::RequestGone)?;
                let reader = match card.audience() {
                    Audience::Character(reader) => reader,
                    Audience::Person(person) => {
                        return Ok(Readers::Person(self.name_of(person).await?));
                    }
                };
                let about = match (Doing::of_card(card, game.names()), card.conversation()) {
                    (Some(doing), _) => doing.caption,
                    (None, Some(talk)) => talk.concern.caption.clone(),
                    (None, None) => Caption::General,
                };
                let was_sent = card
                    .scene()
                    .and_then(|scene| game.outcome_of(scene))
                    .is_some_and(|words| words.sent.is_some());
                let is_outcome = matches!(
                    press.action,
                    CardAction::Narrate | CardAction::Begin | CardAction::Edit
                );
                (reader, about, holds && is_outcome && !was_sent)
            }
            Form::Tell {
                character, scene, ..
            } => {
                let doing = scene.map(|scene| Doing::of(game, scene)).transpose()?;
                (
                    *character,
                    doing.map_or(Caption::General, |doing| doing.caption),
                    holds,
                )
            }
            Form::Explain { readers, .. } if readers.len() == 1 => {
                (readers[0], Caption::Ruling, false)
            }
            _ => return Ok(Readers::AsUsual),
        };
        // G9: a narrator is not told who plays whom.
        let player = match game
            .characters
            .get(&reader)
            .and_then(|reader| reader.player)
        {
            _ if !self.visit.caller.is_storyteller() => Player::Unnamed,
            Some(player) => Player::Named(self.name_of(player).await?),
            None if game
                .characters
                .get(&reader)
                .is_some_and(|reader| reader.standing == Standing::OnPaper) =>
            {
                Player::OnPaper
            }
            None => Player::Nobody,
        };
        Ok(Readers::Character {
            name: game.names().character(reader),
            about,
            player,
            is_held,
        })
    }

    async fn name_of(&self, person: PersonId) -> Stored<String> {
        let found = self.store.people(&[person]).await?.pop();
        Ok(handle(found.as_ref().map(|person| person.name.as_str())))
    }

    /// Nobody is left to write what is sure to be refused.
    async fn check_opens(&self, form: &Form) -> Answered<()> {
        let whose = match form {
            Form::Card(card, via) => return self.check_card_opens(*card, *via).await,
            Form::Held(passages) => {
                return Ok(Held::These(passages.clone()).among(&self.game).map(drop)?);
            }
            Form::Narrate(scene)
            | Form::Tell {
                scene: Some(scene), ..
            } => {
                return Ok(check_in_play(&self.game, *scene)?);
            }
            Form::Change(who) => who.id(),
            Form::Details { character, .. } => Some(*character),
            Form::Question { character, concern } => {
                match self.conversation(*character, concern).await? {
                    (Audience::Character(character), _) => Some(character),
                    (Audience::Person(_), _) => return Ok(()),
                }
            }
            _ => return Ok(()),
        };
        self.game.whose(self.visit.caller, whose)?;
        Ok(())
    }

    /// What a form's boxes hold when it is first opened.
    async fn first_answers(&self, form: &Form) -> Answered<Answers> {
        Ok(match form {
            Form::Sheet {
                character: Some(character),
                ..
            } => self.sheet_in_boxes(*character)?,
            Form::HouseRule(rule) => Answers::only(self.game.rulebook().value(*rule)),
            Form::Details { draft, .. } => Answers::only(draft.details.clone().unwrap_or_default()),
            Form::Gazette(shown) => Answers::only(gazette::article(shown).text),
            Form::Narrate(scene) => self.written(self.game.clone(), *scene).await?,
            Form::Card(card, via) if starts_written(card.action, *via) => {
                match self
                    .game
                    .requests
                    .get(&card.request)
                    .and_then(Request::scene)
                {
                    Some(scene) => {
                        self.written(self.recall(Need::Scene(scene)).await?, scene)
                            .await?
                    }
                    None => Answers::default(),
                }
            }
            Form::Held(passages) => {
                let held = passages.first().and_then(|id| self.game.passages.get(id));
                Answers::only(
                    held.and_then(|words| words.text.clone())
                        .unwrap_or_default(),
                )
            }
            _ => Answers::default(),
        })
    }

    /// A move's outcome and its line as they stand or, if they were withdrawn, as a draft (C1).
    async fn written(&self, mut game: Game, scene: Scene) -> Stored<Answers> {
        if let (None, Ok(doing)) = (game.outcome_of(scene), Doing::of(&game, scene)) {
            game = game.with(&self.store.drafts_for(self.id, doing.actor).await?);
        }
        let (outcome, line) = match (game.outcome_of(scene), game.draft_for(scene)) {
            (None, Some((draft, line))) => (Some(draft), line),
            (outcome, _) => (outcome, game.clipping_of(scene)),
        };
        Ok(Answers::from_iter([
            (
                Slot::Text,
                outcome
                    .and_then(|words| words.text.clone())
                    .unwrap_or_default(),
            ),
            (
                Slot::CitySees,
                line.map(|line| line.text.clone()).unwrap_or_default(),
            ),
        ]))
    }

    /// Carries out a form that has been filled in. A refusal leads back to it, if that can help.
    pub(super) async fn submit_form(&self, form: &Form, answers: &Answers) -> Answered<Message> {
        let why = match self.carry_out_form(form, answers).await {
            Err(Unanswered::Refused(why)) => why,
            other => return other,
        };
        let mut refused = self.referee.refused(self.visit, &why).await?;
        let is_past_mending = matches!(
            why,
            Refusal::Gone | Refusal::Retired(_) | Refusal::Story(StoryRefusal::GazetteChanged)
        );
        let opens = async { self.with_subject(form).await?.check_opens(form).await };
        if !is_past_mending && opens.await.is_ok() {
            refused = forms::with_retry(refused, form, answers);
        }
        let is_unreadable = why
            .into_faults()
            .iter()
            .any(|fault| matches!(fault, Refusal::Unreadable { .. }));
        Ok(match form {
            Form::Create if is_unreadable => builder::vocabulary(refused, &self.lookup().public)
                .button("Use menus", Guide::Build(Builder::default())),
            Form::Sheet { .. } if is_unreadable => {
                builder::vocabulary(refused, &self.lookup().public)
            }
            Form::Card(_, via) => forms::with_back_to_cards(refused, *via),
            _ => refused,
        })
    }

    /// What each form's answers mean.
    async fn carry_out_form(&self, form: &Form, answers: &Answers) -> Answered<Message> {
        if let Some(promised) = answers.given(Slot::Addressee) {
            let readers = self.with_subject(form).await?.readers(form).await?;
            ensure(
                readers.addressee().is_none_or(|reader| reader == promised),
                StoryRefusal::ChangedHands.into(),
            )?;
        }
        let text = answers.text(Slot::Text).to_owned();
        let command: Command = match form.clone() {
            Form::Card(card, via) => return self.answer_card(card, via, answers).await,
            Form::Create => return self.create(answers).await,
            Form::Change(who) => {
                return self
                    .ask_to_change(self.game.whose(self.visit.caller, who.id())?, answers)
                    .await;
            }
            Form::Sheet { character, shown } => {
                return self.write_sheet(character, &shown, answers).await;
            }
            Form::Deadline => return self.screen(&self.lookup().deadline(&text, None)?).await,
            Form::HouseRule(rule) => {
                Task::HouseRule(self.lookup().setting(&rule.to_string(), &text)?).into()
            }
            Form::Narrator(person) => self.lookup().appointment(person, &text)?.into(),
            Form::Zone(_) => unreachable!("it is answered before a call is admitted"),
            Form::Details { character, draft } => {
                let details = Some(limits::required(&text, DETAILS)?);
                let next = Own::Tap(Box::new(Draft { details, ..*draft }));
                return self.own(Who::Id(character), &next).await;
            }
            Form::Question { character, concern } => {
                let (with, concern) = self.conversation(character, &concern).await?;
                let character = character.filter(|id| with == (*id).into());
                Command::Personal(Personal::Ask {
                    character,
                    concern,
                    text,
                })
            }
            Form::Ask(scene) => {
                let doing = Doing::of(&self.recall(Need::Scene(scene)).await?, scene)?;
                let entry = self.store.origin(self.id, scene).await?;
                let concern = Concern::about(doing.caption, entry.ok_or(Refusal::Gone)?);
                let character = doing.actor;
                StoryTask::Ask {
                    character,
                    concern,
                    text,
                }
                .into()
            }
            Form::Narrate(scene) => {
                let prose = prose(answers);
                StoryTask::Narrate { scene, prose }.into()
            }
            Form::Tell {
                character,
                scene,
                lead,
            } => StoryTask::Tell {
                character,
                text,
                scene,
                lead,
            }
            .into(),
            Form::Held(passages) => StoryTask::EditHeld(passages, text).into(),
            Form::Answer { sphere, action } => StoryTask::Answer {
                sphere,
                action,
                text,
            }
            .into(),
            Form::Rumour { sphere, level } => StoryTask::Rumours(vec![Rumour {
                sphere,
                level,
                text,
            }])
            .into(),
            Form::Explain { entry, readers } => StoryTask::Explain {
                entry,
                readers,
                text,
            }
            .into(),
            Form::News => {
                self.rehearse(&StoryTask::News(text.clone()).into()).await?;
                return Ok(news::preview(&limits::text(&text, limits::NEWS)?));
            }
            Form::Gazette(shown) => {
                let done = self
                    .carry_out(&StoryTask::EditGazette { shown, text }.into())
                    .await?;
                return Ok(news::next_issue(&done.ruled.ruling.game));
            }
        };
        self.submit(&command).await
    }

    /// Whose conversation a player's message joins, and what that is about. Their button knows only
    /// the entry that sent its message: a reply belongs in that conversation, and a question about
    /// an outcome belongs with its action.
    async fn conversation(
        &self,
        character: Option<CharacterId>,
        concern: &Concern,
    ) -> Stored<(Audience, Concern)> {
        let person = self.visit.person.id.into();
        let with = character.map_or(person, Audience::from);
        let Some(entry) = concern.entry else {
            return Ok((with, concern.clone()));
        };
        // G10: one that stayed with its person, when their character passed on, goes on in their name.
        for party in [person, with] {
            if let Some(ongoing) = self.store.concern_of(self.id, entry, party).await? {
                return Ok((party, ongoing));
            }
        }
        for passage in self.store.passages_sent(self.id, entry).await? {
            if with == passage.character.into()
                && passage.kind == PassageKind::Outcome
                && passage.caption == concern.caption
                && let Some(scene) = passage.scene
            {
                let entry = self.store.origin(self.id, scene).await?.or(concern.entry);
                return Ok((
                    with,
                    Concern {
                        entry,
                        ..concern.clone()
                    },
                ));
            }
        }
        Ok((with, concern.clone()))
    }
}

/// A draft may be a storyteller's, so a narrator is not shown it.
fn starts_written(action: CardAction, via: Via) -> bool {
    let is_narrators = matches!(via, Via::Assignments(_));
    let is_first = matches!(action, CardAction::Narrate | CardAction::Begin);
    action == CardAction::Edit || (is_first && !is_narrators)
}

/// An outcome, as its form gives it.
pub(super) fn prose(answers: &Answers) -> Prose {
    Prose {
        text: answers.text(Slot::Text).to_owned(),
        news: answers.given(Slot::CitySees).map(str::to_owned),
    }
}
