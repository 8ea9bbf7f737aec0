//! From an intent to its reply. Every command, button and form comes through `Referee::answer`.

use super::workload::{Load, on_own_thread};
use super::{Answered, Call, Referee, Unanswered, Visit, lookup};
use crate::intent::{Answers, Desk, Form, Guide, Intent, Own, Privacy, ServerJob, Slot, Who};
use crate::referee::ruling::Waste;
use crate::rules::access::authorise;
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::facts::{Refusal, RefusalKind};
use crate::rules::model::{Caller, Concern, Game};
use crate::rules::views::Public;
use crate::words::desk::{account, agenda};
use crate::words::forms::Questions;
use crate::words::help::{self, rulebook};
use crate::words::message::Message;
use crate::words::player::builder;
use crate::words::{forms, refusal};

/// What an interaction is answered with.
pub enum Response {
    Message(Message),
    /// A form, what it asks, and what its boxes hold to begin with.
    Form(Form, Questions, Answers),
    /// It has been authorised, and is Discord's side to do.
    Server(ServerJob),
}

/// How much of the process an intent may need, if that is more than any command does.
fn load_of(intent: &Intent, game: &Game, caller: Caller) -> Option<Load> {
    match intent {
        Intent::Privacy(Privacy::Copy) => Some(Load::of_history(game)),
        _ if !caller.is_storyteller() => None,
        Intent::Import(..) => Some(Load::Heavy),
        Intent::Desk(
            Desk::Casebook(_) | Desk::Slips { .. } | Desk::Digest { .. } | Desk::ExportAudit(_),
        ) => Some(Load::of_history(game)),
        Intent::Preview(_)
        | Intent::Confirm { .. }
        | Intent::LateOrder(_)
        | Intent::Close(_)
        | Intent::Desk(
            Desk::Board { .. }
            | Desk::CloseOf { .. }
            | Desk::Checkup
            | Desk::ExportRoster
            | Desk::ExportChanges,
        ) => Some(Load::of_cast(game)),
        // One entry can be a whole close.
        Intent::Desk(
            Desk::Audit { .. } | Desk::Entry { .. } | Desk::Move { .. } | Desk::Character { .. },
        ) => Some(Load::of_cast(game)).filter(|load| *load == Load::Heavy),
        _ => None,
    }
}

/// A storyteller who acts for a character has nobody to ask.
fn asks_for_another(intent: &Intent, game: &Game, visit: &Visit) -> bool {
    let Intent::Form(
        Form::Question {
            character: Some(asker),
            ..
        },
        _,
    ) = intent
    else {
        return false;
    };
    let player = game.characters.get(asker).and_then(|asker| asker.player);
    visit.caller.is_storyteller() && player != Some(visit.person.id)
}

impl Referee {
    /// Does what is asked, in its turn if that may take long.
    pub async fn answer(&self, visit: &Visit, intent: &Intent) -> Answered<Response> {
        let answering = Box::pin(async {
            // These need no chronicle, or leave it to their screen.
            Ok(Response::Message(match intent {
                Intent::Guide(guide) => self.guide(visit, guide).await?.drawn_by(guide.clone()),
                Intent::Privacy(wish) => Box::pin(self.privacy(visit, *wish)).await?,
                Intent::Cancel => {
                    refusal::cancelled().when(visit.caller.is_storyteller(), agenda::with_way_back)
                }
                Intent::Server(_)
                | Intent::Form(Form::Zone(_), _)
                | Intent::Submit(Form::Zone(_), _) => {
                    return self.for_server(visit, intent).await;
                }
                Intent::More { screen, page } => {
                    match Box::pin(self.answer(visit, screen)).await? {
                        Response::Message(screen) => screen.with_menu_page(*page),
                        form => return Ok(form),
                    }
                }
                _ => {
                    return self
                        .admit(visit, intent.authority())
                        .await?
                        .dispatch(intent)
                        .await;
                }
            }))
        });
        match load_of(intent, &self.glance(visit.chronicle).await?, visit.caller) {
            Some(load) => self.long_job(visit, load, answering).await,
            None => answering.await,
        }
    }

    /// Set-up comes before there is a chronicle to be admitted to.
    async fn for_server(&self, visit: &Visit, intent: &Intent) -> Answered<Response> {
        authorise(visit.caller, intent.authority())?;
        Ok(match intent {
            Intent::Form(form, kept) => Response::Form(form.clone(), forms::zone(), kept.clone()),
            Intent::Submit(form @ Form::Zone(draft), answers) => {
                match lookup::zone(answers.text(Slot::Text)) {
                    Ok(zone) => Response::Server(ServerJob::SetUp(Box::new(draft.in_zone(&zone)))),
                    Err(why) => Response::Message(forms::with_retry(
                        self.refused(visit, &why).await?,
                        form,
                        answers,
                    )),
                }
            }
            Intent::Server(job) => Response::Server(job.clone()),
            _ => unreachable!("only these are sent here"),
        })
    }

    /// Does long work in its turn, on a thread of its own.
    pub async fn long_job<T>(&self, visit: &Visit, load: Load, work: impl Future<Output = T>) -> T {
        self.workload.wait_for_place(visit.chronicle, load).await;
        on_own_thread(work).await
    }

    async fn guide(&self, visit: &Visit, guide: &Guide) -> Answered<Message> {
        let game = self.game(visit.chronicle).await?;
        let public = Public::of(&game, visit.caller, self.clock.time());
        let system = public.is_set_up().then(|| public.system());
        Ok(match guide {
            Guide::Help { command: None } if visit.is_in_dm && system.is_none() => help::in_dm(),
            Guide::Help { command: None } => help::start(&public),
            Guide::Help {
                command: Some(typed),
            } => help::command(self.manual.of(&game), typed)?,
            Guide::Commands { storytellers } => {
                help::commands(self.manual.of(&game), system, *storytellers, visit.is_in_dm)
            }
            _ if system.is_none() => return Err(Refusal::NoChronicle.into()),
            Guide::Rules(topic) => rulebook::rules(&public, *topic),
            Guide::Build(picked) => builder::screen(&public, picked),
            Guide::Claim => help::claim(&public),
            Guide::List { sphere, page } => rulebook::list(&public, *sphere, *page)?,
        })
    }

    /// A refusal in words. Whatever stops a command, one that already went through is told as that.
    pub(super) async fn refused(&self, visit: &Visit, why: &Refusal) -> Answered<Message> {
        self.check_not_repeated(visit).await?;
        // Only its kind is logged, which holds no secret.
        tracing::debug!(target: "catspaw::refusal", "refused: {:?}", RefusalKind::from(why));
        let game = self.glance(visit.chronicle).await.unwrap_or_default();
        let rulebook = game.house_rules.last().copied().unwrap_or_default();
        let refused = refusal::not_done(refusal::titled(why, &rulebook, account::title));
        Ok(agenda::with_remedy(refused, why, visit.caller))
    }

    pub(super) async fn check_not_repeated(&self, visit: &Visit) -> Answered<()> {
        if let Some(id) = visit.chronicle
            && self.store.has_cause(id, &visit.cause).await?
        {
            return Err(Unanswered::AlreadyDone);
        }
        Ok(())
    }

    /// The reply as it is sent. `reminds` adds word of unread mail and of a log that is held. What
    /// is added here is a courtesy: failing to add it must not hide what was done.
    pub async fn finish(
        &self,
        visit: &Visit,
        answered: Answered<Message>,
        reminds: bool,
    ) -> Message {
        let answered = match answered {
            Err(Unanswered::Refused(why)) => self.refused(visit, &why).await,
            other => other,
        };
        let message = match answered {
            Ok(message) => message,
            Err(Unanswered::Store(error)) => {
                tracing::error!("a command failed: {error}");
                return refusal::fault();
            }
            Err(_) => refusal::already_done(),
        };
        let game = self.glance(visit.chronicle).await.unwrap_or_default();
        let mut message = self.name_people(message.with_menu_page(0)).await;
        message
            .buttons
            .retain(|button| !asks_for_another(&button.intent, &game, visit));
        if game.is_set_up() {
            message = message.fitted(&game.zone());
        }
        if !reminds {
            return message;
        }
        let mut reminders = Vec::new();
        if visit.caller.is_storyteller() {
            reminders.extend(visit.server.warning());
        }
        reminders.extend(self.mail_reminders(visit, &game).await.unwrap_or_default());
        message.paragraph(reminders)
    }
}

impl Call<'_> {
    /// The reply to an intent that opens no form.
    pub(super) async fn screen(&self, intent: &Intent) -> Answered<Message> {
        match Box::pin(self.dispatch(intent)).await? {
            Response::Message(screen) => Ok(screen),
            Response::Form(..) | Response::Server(_) => Err(Refusal::Gone.into()),
        }
    }

    async fn dispatch(&self, intent: &Intent) -> Answered<Response> {
        let message = match intent {
            Intent::Anyway(actor, play) => self.play(*actor, play, Waste::Allow).await?,
            Intent::Do(command @ Command::Personal(Personal::Switch(to)))
                if self.visit.is_press =>
            {
                let switched = self.with_game(self.carry_out(command).await?.ruled.ruling.game);
                switched.own(Who::Id(*to), &Own::HOME).await?
            }
            Intent::Do(command) => self.submit(command).await?,
            Intent::Preview(command) => self.preview(command).await?,
            Intent::Confirm { command, shown } => self.confirm(command, *shown, Vec::new()).await?,
            Intent::Spend {
                character,
                draft,
                shown,
            } => self.spend(*character, draft, shown).await?,

            Intent::Own(who, screen) => self.own(*who, screen).await?,
            Intent::Desk(screen) => {
                let shown = Box::pin(self.desk(screen)).await?.drawn_by(screen.clone());
                shown.when(
                    self.visit.caller.is_storyteller()
                        && !matches!(screen, Desk::Home | Desk::LevelsCopied(_)),
                    agenda::with_way_back,
                )
            }
            Intent::Ask(who, text) => {
                let character = match self.game.whose(self.visit.caller, who.id()) {
                    Err(Refusal::NoCharacter { .. }) => None,
                    found => Some(found?),
                };
                let form = Form::Question {
                    character,
                    concern: Concern::GENERAL,
                };
                return Box::pin(self.dispatch(&form.with(text.clone()))).await;
            }
            // Discord's side makes these into others, unless nothing was picked.
            Intent::Pick(_) | Intent::Within(..) => return Err(Refusal::Gone.into()),
            Intent::Import(importing, step) => Box::pin(self.import_step(importing, step))
                .await?
                .drawn_by(intent.clone()),
            Intent::Close(period) if *period == self.game.period().number => {
                self.preview(&Task::Close.into()).await?
            }
            Intent::Close(_) => agenda::another_month(&self.game),
            Intent::LateOrder(period) => Box::pin(self.late_order(*period)).await?,
            Intent::Outdated => refusal::outdated(self.own(Who::Active, &Own::HOME).await?),

            Intent::Form(form, kept) => return self.open_form(form, kept).await,
            Intent::Submit(form, answers) => Box::pin(self.submit_form(form, answers)).await?,
            Intent::Card(card, via) => return Box::pin(self.press_card(*card, *via)).await,
            &Intent::ChooseScene { entry, purpose } => {
                return Box::pin(self.choose_scene(entry, purpose)).await;
            }
            Intent::Guide(_)
            | Intent::Privacy(_)
            | Intent::Cancel
            | Intent::More { .. }
            | Intent::Server(_) => {
                unreachable!("these are answered before a call is admitted")
            }
        };
        Ok(Response::Message(message))
    }
}
