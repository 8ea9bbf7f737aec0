//! The story's forms, and the screens that lead to them.

mod beside;
mod scenes;

pub(super) use beside::with_next_steps;

use super::{Answered, Referee, Response, Unanswered, Visit};
use crate::intent::{Intent, StoryForm, StoryIntent};
use crate::rules::access::authorise;
use crate::rules::command::{Command, Personal};
use crate::rules::facts::{Audience, Refusal};
use crate::rules::limits;
use crate::rules::model::{CharacterId, Concern, Game, Named, Need, PassageKind, Scene};
use crate::rules::story::outcome::Doing;
use crate::rules::story::{Prose, Rumour, StoryTask, gazette};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::{news, quill};
use crate::words::message::Message;
use crate::words::refusal;

/// A request about the story, in a chronicle whose caller may make it.
#[derive(Clone, Copy)]
struct Sitting<'a> {
    referee: &'a Referee,
    visit: &'a Visit,
    id: ChronicleId,
    game: &'a Game,
}

/// What the Narrate form's boxes hold for a scene that was recalled.
fn written(game: &Game, scene: Scene) -> Vec<String> {
    let outcome = game
        .outcome_of(scene)
        .and_then(|outcome| outcome.text.clone());
    let news = game.clipping_of(scene).map(|seen| seen.text.clone());
    vec![outcome.unwrap_or_default(), news.unwrap_or_default()]
}

impl Referee {
    /// `typed` holds a form's answers, once it has been filled in.
    pub(super) async fn story(
        &self,
        visit: &Visit,
        intent: &StoryIntent,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let (id, game) = self.playing(visit).await?;
        authorise(visit.caller, intent.authority())?;
        let sitting = Sitting {
            referee: self,
            visit,
            id,
            game: &game,
        };
        sitting.attend(intent, typed).await
    }
}

impl Sitting<'_> {
    async fn attend(self, intent: &StoryIntent, typed: Option<&[String]>) -> Answered<Response> {
        let message = match intent {
            StoryIntent::Write { form, typed: kept } => return self.form(form, kept, typed).await,
            StoryIntent::Send { form, text } => self.take(form, std::slice::from_ref(text)).await?,
            StoryIntent::Choose {
                entry,
                purpose,
                page,
            } => match &self.scenes_in(*entry).await?[..] {
                [only] => return self.form(&purpose.form(only.scene), &[], typed).await,
                several => quill::choose_order(*entry, *purpose, several, *page),
            },
            StoryIntent::AlsoTell { scene, page } => {
                quill::also_tell(*scene, &self.listeners(*scene).await?, *page)
            }
            StoryIntent::OfferLead { character, deed } => {
                quill::offer_lead(&self.named(*character), *deed)
            }
            StoryIntent::Explain {
                entry,
                readers,
                page,
            } => {
                let mut readers: Vec<_> = readers.iter().map(|id| self.named(*id)).collect();
                readers.sort_by(|first, second| first.name.cmp(&second.name));
                quill::choose_reader(*entry, &readers, *page)
            }
            StoryIntent::Gazette => next_issue(self.game),
        };
        Ok(Response::Message(message))
    }

    fn named(self, id: CharacterId) -> Named<CharacterId> {
        let name = self.game.names().character(id);
        Named { id, name }
    }

    async fn recall(self, scene: Scene) -> Stored<Game> {
        let need = Some(Need::Scene(scene));
        self.referee.game_with(self.id, self.game, need).await
    }

    /// Opens a form or, once it is `typed`, carries it out.
    async fn form(
        self,
        form: &StoryForm,
        kept: &[String],
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        if let Some(typed) = typed {
            return Ok(Response::Message(self.take(form, typed).await?));
        }
        if let StoryForm::Question {
            character: Some(character),
            ..
        } = form
        {
            self.game.whose(self.visit.caller, Some(*character))?;
        }
        let filled = match form {
            _ if !kept.is_empty() => kept.to_vec(),
            StoryForm::Narrate(scene) => written(&self.recall(*scene).await?, *scene),
            StoryForm::Gazette(shown) => vec![gazette::article(shown).text],
            _ => Vec::new(),
        };
        Ok(Response::Form(quill::questions(form, &filled)))
    }

    /// A refusal leads back to what was typed.
    async fn take(self, form: &StoryForm, typed: &[String]) -> Answered<Message> {
        match self.carry_out(form, typed).await {
            Err(Unanswered::Refused(why)) => {
                self.referee.check_not_repeated(self.visit).await?;
                super::answer::note_refusal(&why);
                let again = StoryIntent::Write {
                    form: form.clone(),
                    typed: typed.to_vec(),
                };
                let words = refusal::words(&why, self.game.rulebook());
                Ok(refusal::not_done(words).main_button("Back to the form", Intent::from(again)))
            }
            other => other,
        }
    }

    async fn carry_out(self, form: &StoryForm, typed: &[String]) -> Answered<Message> {
        let text = typed.first().cloned().unwrap_or_default();
        let command = self.command(form, text.clone(), typed.get(1)).await?;
        match form {
            StoryForm::News => {
                self.referee.rehearse(self.visit, &command).await?;
                Ok(news::preview(&limits::text(&text, limits::NEWS)?))
            }
            StoryForm::Gazette(_) => {
                let done = self.referee.carry_out(self.visit, &command).await?;
                Ok(next_issue(&done.ruled.ruling.game))
            }
            _ => self.referee.submit(self.visit, &command).await,
        }
    }

    async fn command(
        self,
        form: &StoryForm,
        text: String,
        news: Option<&String>,
    ) -> Answered<Command> {
        let task = match form.clone() {
            StoryForm::Question { character, concern } => {
                let person = self.visit.person.id;
                let with = character.map_or(person.into(), Audience::from);
                return Ok(Command::Personal(Personal::Ask {
                    character,
                    concern: self.root_of(concern, with).await?,
                    text,
                }));
            }
            StoryForm::Ask(scene) => {
                let doing = Doing::of(&self.recall(scene).await?, scene)?;
                let entry = self.referee.store.origin(self.id, scene).await?;
                StoryTask::Ask {
                    character: doing.actor,
                    concern: Concern::about(doing.caption, entry.ok_or(Refusal::Gone)?),
                    text,
                }
            }
            StoryForm::Narrate(scene) => StoryTask::Narrate {
                scene,
                prose: Prose {
                    text,
                    news: news.cloned(),
                },
            },
            StoryForm::Tell {
                character,
                scene,
                mut lead,
            } => {
                // An Attack may be named by the entry of its roll.
                if let Some(entry) = &mut lead {
                    *entry = self.referee.store.declaration(self.id, *entry).await?;
                }
                StoryTask::Tell {
                    character,
                    text,
                    scene,
                    lead,
                }
            }
            StoryForm::Answer { sphere, action } => StoryTask::Answer {
                sphere,
                action,
                text,
            },
            StoryForm::Rumour { sphere, level } => StoryTask::Rumours(vec![Rumour {
                sphere,
                level,
                text,
            }]),
            StoryForm::Explain { entry, readers } => StoryTask::Explain {
                entry,
                readers,
                text,
            },
            StoryForm::News => StoryTask::News(text),
            StoryForm::Gazette(shown) => StoryTask::EditGazette { shown, text },
        };
        Ok(task.into())
    }

    /// A player's button knows only the entry that sent its message. A reply to a storyteller
    /// belongs in that conversation, and a question about an outcome belongs with its action.
    async fn root_of(self, concern: Concern, with: Audience) -> Stored<Concern> {
        let store = &self.referee.store;
        let Some(entry) = concern.entry else {
            return Ok(concern);
        };
        if let Some(ongoing) = store.concern_of(self.id, entry, with).await? {
            return Ok(ongoing);
        }
        for passage in store.passages_sent(self.id, entry).await? {
            if with == passage.character.into()
                && passage.kind == PassageKind::Outcome
                && passage.caption == concern.caption
                && let Some(scene) = passage.scene
            {
                let entry = store.origin(self.id, scene).await?.or(concern.entry);
                return Ok(Concern { entry, ..concern });
            }
        }
        Ok(concern)
    }
}

fn next_issue(game: &Game) -> Message {
    news::next_issue(gazette::next_issue(game), game.clippings.count())
}
