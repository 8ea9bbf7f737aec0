//! The one way through a form: opening it, reading its answers, and refusing it without losing them.

use super::lookup::BoxOf;
use super::lookup::typed::unquoted;
use super::{Answered, Call, Response, Unanswered};
use crate::intent::{Answers, CardAction, Draft, Form, Own, Slot, Via, Who};
use crate::rules::command::{Command, Personal, Play};
use crate::rules::facts::{Audience, Refusal, Refused, StoryRefusal};
use crate::rules::limits::{self, DETAILS};
use crate::rules::model::{
    Caption, CharacterId, Concern, Need, PassageKind, Request, Scene, Sheet, nearest,
};
use crate::rules::rulebook::Outcomes;
use crate::rules::story::outcome::{Doing, check_in_play};
use crate::rules::story::{Held, Prose, Rumour, StoryTask, gazette};
use crate::rules::views::Public;
use crate::store::Stored;
use crate::words::desk::news;
use crate::words::forms;
use crate::words::forms::Readers;
use crate::words::message::Message;
use crate::words::player::builder;

impl Call<'_> {
    /// `kept` is what was in its boxes before a refusal, if anything.
    pub(super) async fn open_form(&self, form: &Form, kept: &Answers) -> Answered<Response> {
        self.check_opens(form).await?;
        let held = if kept.is_empty() {
            self.first_answers(form).await?
        } else {
            kept.clone()
        };
        let questions = forms::questions(form, self.game.system(), self.game.rulebook());
        Ok(Response::Form(
            form.clone(),
            questions.read_by(&self.readers(form).await?),
            held,
        ))
    }

    /// G10: found from the same facts that will send the words.
    async fn readers(&self, form: &Form) -> Answered<Readers> {
        let holds = self.game.rulebook().outcomes == Outcomes::Held;
        let (reader, about, is_held) = match form {
            Form::Question { character, concern } => {
                let with = self.asker(*character, concern).await?;
                let concern = self.root_of(concern.clone(), with).await?;
                return Ok(concern
                    .narrator
                    .map_or(Readers::AsUsual, |_| Readers::Narrator));
            }
            Form::Narrate(scene) | Form::Ask(scene) => {
                let game = self.recall(Need::Scene(*scene)).await?;
                let doing = Doing::of(&game, *scene)?;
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
                let game = self.recall(Need::Request(press.request)).await?;
                let card = game
                    .requests
                    .get(&press.request)
                    .ok_or(Refusal::RequestGone)?;
                let reader = match card.audience() {
                    Audience::Character(reader) => reader,
                    Audience::Person(person) => {
                        let found = self.store.people(&[person]).await?.pop();
                        return Ok(
                            found.map_or(Readers::AsUsual, |person| Readers::Person(person.name))
                        );
                    }
                };
                let about = Doing::of_card(card, game.names())
                    .map_or(Caption::General, |doing| doing.caption);
                (
                    reader,
                    about,
                    holds && matches!(press.action, CardAction::Narrate | CardAction::Begin),
                )
            }
            Form::Tell { character, .. } => (*character, Caption::General, holds),
            Form::Explain { readers, .. } if readers.len() == 1 => {
                (readers[0], Caption::Ruling, false)
            }
            _ => return Ok(Readers::AsUsual),
        };
        let name = self.game.names().character(reader);
        Ok(Readers::Character {
            name,
            about,
            is_held,
        })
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
                return Ok(check_in_play(
                    &self.recall(Need::Scene(*scene)).await?,
                    *scene,
                )?);
            }
            Form::Change(who) => who.id(),
            Form::Details { character, .. } => Some(*character),
            Form::Question { character, concern } => match self.asker(*character, concern).await? {
                Audience::Character(character) => Some(character),
                Audience::Person(_) => return Ok(()),
            },
            _ => return Ok(()),
        };
        self.game.whose(self.visit.caller, whose)?;
        Ok(())
    }

    /// What a form's boxes hold when it is first opened.
    async fn first_answers(&self, form: &Form) -> Stored<Answers> {
        Ok(match form {
            Form::Details { draft, .. } => Answers::only(draft.details.clone().unwrap_or_default()),
            Form::Gazette(shown) => Answers::only(gazette::article(shown).text),
            Form::Narrate(scene) => self.written(*scene).await?,
            Form::Card(card, via) if starts_written(card.action, *via) => {
                let game = self.recall(Need::Request(card.request)).await?;
                match game.requests.get(&card.request).and_then(Request::scene) {
                    Some(scene) => self.written(scene).await?,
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
    async fn written(&self, scene: Scene) -> Stored<Answers> {
        let mut game = self.recall(Need::Scene(scene)).await?;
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
        if !is_past_mending && self.check_opens(form).await.is_ok() {
            refused = forms::with_retry(refused, form, answers);
        }
        Ok(match (form, why) {
            (Form::Create, Refusal::Unreadable { .. }) => {
                builder::vocabulary(refused, &self.lookup().public)
            }
            (Form::Card(_, via), _) => forms::with_back_to_cards(refused, *via),
            _ => refused,
        })
    }

    /// What each form's answers mean.
    async fn carry_out_form(&self, form: &Form, answers: &Answers) -> Answered<Message> {
        let text = answers.text(Slot::Text).to_owned();
        let command: Command = match form.clone() {
            Form::Card(card, via) => return self.answer_card(card, via, answers).await,
            Form::Create => Command::Personal(Personal::Create(self.new_sheet(answers)?)),
            Form::Change(who) => {
                let sheet = Sheet {
                    values: self.lookup().values(&text, BoxOf::Fields)?,
                    ..Sheet::default()
                };
                let why = answers.text(Slot::Why).to_owned();
                Play::ChangeSheet { sheet, why }.by(self.game.whose(self.visit.caller, who.id())?)
            }
            Form::Details { character, draft } => {
                let details = Some(limits::required(&text, DETAILS)?);
                let next = Own::Tap(Box::new(Draft { details, ..*draft }));
                return self.own(Who::Id(character), &next).await;
            }
            Form::Question { character, concern } => {
                let with = self.asker(character, &concern).await?;
                let character = character.filter(|id| with == (*id).into());
                let concern = self.root_of(concern, with).await?;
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

    fn new_sheet(&self, answers: &Answers) -> Refused<Sheet> {
        let lookup = self.lookup();
        let mut values = Vec::new();
        for slot in [Slot::Traits, Slot::Skills] {
            values.extend(lookup.values(answers.text(slot), BoxOf::Fields)?);
        }
        let held = lookup.values(answers.text(Slot::Holdings), BoxOf::Holdings);
        values.extend(held.map_err(|why| nearest_sphere(why, &lookup.public))?);
        Ok(Sheet {
            name: unquoted(answers.text(Slot::Name)).to_owned(),
            values,
            ..Sheet::default()
        })
    }

    /// G10: a conversation that stayed with its person, when their character passed on, goes on in
    /// their own name.
    async fn asker(&self, character: Option<CharacterId>, concern: &Concern) -> Stored<Audience> {
        let person = self.visit.person.id.into();
        if let Some(entry) = concern.entry
            && self
                .store
                .concern_of(self.id, entry, person)
                .await?
                .is_some()
        {
            return Ok(person);
        }
        Ok(character.map_or(person, Audience::from))
    }

    /// A player's button knows only the entry that sent its message. A reply to a storyteller
    /// belongs in that conversation, and a question about an outcome belongs with its action.
    async fn root_of(&self, concern: Concern, with: Audience) -> Stored<Concern> {
        let Some(entry) = concern.entry else {
            return Ok(concern);
        };
        if let Some(ongoing) = self.store.concern_of(self.id, entry, with).await? {
            return Ok(ongoing);
        }
        for passage in self.store.passages_sent(self.id, entry).await? {
            if with == passage.character.into()
                && passage.kind == PassageKind::Outcome
                && passage.caption == concern.caption
                && let Some(scene) = passage.scene
            {
                let entry = self.store.origin(self.id, scene).await?.or(concern.entry);
                return Ok(Concern { entry, ..concern });
            }
        }
        Ok(concern)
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

/// In the box for what a character holds, a near miss is a sphere and never a Skill.
fn nearest_sphere(why: Refusal, public: &Public) -> Refusal {
    match why {
        Refusal::Unreadable { typed, .. } if !typed.as_str().contains('(') => {
            let heading = typed
                .as_str()
                .trim_end_matches(|c: char| !c.is_alphabetic());
            let spheres = public.spheres().into_iter().map(|sphere| &sphere.name);
            Refusal::Unreadable {
                nearest: nearest(heading, spheres),
                typed,
            }
        }
        other => other,
    }
}
