//! Answering an intent. Every command, button and form is authorised here.

use super::workload::Load;
use super::{Answered, Lookup, Referee, Unanswered, Visit, format1};
use crate::intent::{CardPress, Desk, Guide, Intent, Own, Pile, Press, Privacy, Tray};
use crate::rules::access::authorise;
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::facts::{Refusal, RefusalKind, Refused, ensure};
use crate::rules::model::{Authority, Caller, CharacterId, Game, Kind, Need, System};
use crate::rules::views::{Public, Queue};
use crate::store::ChronicleId;
use crate::words::desk::story::{self, Tense};
use crate::words::desk::{mending, orders, queue};
use crate::words::help::{self, rulebook};
use crate::words::message::{Message, Tone, Weight};
use crate::words::player::builder;
use crate::words::player::forms::{self, Questions};
use crate::words::refusal;

/// What an interaction is answered with.
pub enum Response {
    Message(Message),
    Form(Questions),
}

/// A press replaces the screen that it came from, so its reply leads back.
pub(super) fn with_way_home(reply: Message, character: CharacterId) -> Message {
    reply.button("Home", Own::HOME.of(character))
}

/// Only its kind is logged, which holds no secret.
pub(super) fn note_refusal(why: &Refusal) {
    tracing::debug!(target: "catspaw::refusal", "refused: {:?}", RefusalKind::from(why));
}

/// How much of the process an intent may need, if that is more than any command does.
pub fn load_of(intent: &Intent, game: &Game, caller: Caller) -> Option<Load> {
    match intent {
        Intent::Privacy(Privacy::Copy) => Some(Load::of_history(game)),
        _ if !caller.is_storyteller() => None,
        Intent::Import(..) => Some(Load::Heavy),
        Intent::Desk(
            Desk::Casebook(_) | Desk::Reports | Desk::Digest { .. } | Desk::ExportAudit(_),
        ) => Some(Load::of_history(game)),
        Intent::Preview(_)
        | Intent::Confirm { .. }
        | Intent::Desk(
            Desk::Board { .. } | Desk::Checkup | Desk::ExportRoster | Desk::ExportChanges,
        ) => Some(Load::of_cast(game)),
        // One entry can be a whole close.
        Intent::Desk(Desk::Audit { .. } | Desk::Entry { .. }) => {
            Some(Load::of_cast(game)).filter(|load| *load == Load::Heavy)
        }
        _ => None,
    }
}

impl Referee {
    /// Turns a typed command's names into ids, if its caller may use it in this chronicle.
    pub async fn read(
        &self,
        visit: &Visit,
        authority: Authority,
        system: Option<System>,
        read: impl FnOnce(&Lookup) -> Refused<Intent>,
    ) -> Answered<Intent> {
        let (_, game) = self.playing(visit).await?;
        authorise(visit.caller, authority)?;
        if let Some(system) = system {
            let is_for_desk = authority == Authority::Storyteller;
            ensure(
                !is_for_desk || system == game.system(),
                Refusal::OtherDesk(game.system()),
            )?;
            game.plays(system)?;
        }
        Ok(read(&Lookup::new(&game, visit.caller, self.clock.time()))?)
    }

    /// What a stored button means today.
    pub async fn upgrade(&self, visit: &Visit, stored: Intent) -> Answered<Intent> {
        let Intent::Format1(old) = &stored else {
            return Ok(stored);
        };
        let game = self.game(visit.chronicle).await?;
        Ok(format1::upgrade(
            old,
            &Lookup::new(&game, visit.caller, self.clock.time()),
        )?)
    }

    /// `typed` holds a form's answers, once it has been filled in.
    pub async fn attend(
        &self,
        visit: &Visit,
        intent: &Intent,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let message = match (intent, typed) {
            (Intent::Form(form), None) => {
                return Ok(Response::Form(self.open_form(visit, form).await?));
            }
            (Intent::Form(form), Some(typed)) => self.take_form(visit, form, typed).await?,
            (Intent::Team(intent), _) => return Box::pin(self.team(visit, intent, typed)).await,
            (Intent::Story(intent), _) => return Box::pin(self.story(visit, intent, typed)).await,
            (Intent::Card(card, _), _) if matches!(card.press, Press::Entry | Press::Edit) => {
                return self.press_story_card(visit, *card, typed).await;
            }
            (Intent::Card(press, pile), _) => {
                return self.press_card(visit, *press, *pile, typed).await;
            }
            _ => self.answer(visit, intent).await?,
        };
        Ok(Response::Message(message))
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
            Err(Unanswered::Refused(why)) => {
                self.check_not_repeated(visit).await.and(Err(why.into()))
            }
            other => other,
        };
        if let Err(Unanswered::Store(error)) = &answered {
            tracing::error!("a command failed: {error}");
            return refusal::fault();
        }
        let game = self.glance(visit.chronicle).await.unwrap_or_default();
        let message = match answered {
            Ok(message) => message,
            Err(Unanswered::Refused(why)) => {
                note_refusal(&why);
                let rulebook = game.house_rules.last().copied().unwrap_or_default();
                refusal::not_done(refusal::titled(&why, &rulebook, story::title))
            }
            Err(_) => refusal::already_done(),
        };
        let mut message = self.name_people(message).await;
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

    /// The chronicle, if there is one.
    pub(super) async fn playing(&self, visit: &Visit) -> Answered<(ChronicleId, Game)> {
        let game = self.game(visit.chronicle).await?;
        match visit.chronicle {
            Some(id) if game.is_set_up() => Ok((id, game)),
            _ => Err(Refusal::NoChronicle.into()),
        }
    }

    /// The chronicle, for one of its storytellers.
    pub async fn storytelling(&self, visit: &Visit) -> Answered<(ChronicleId, Game)> {
        let chronicle = self.playing(visit).await?;
        authorise(visit.caller, Authority::Storyteller)?;
        Ok(chronicle)
    }

    pub(super) async fn answer(&self, visit: &Visit, intent: &Intent) -> Answered<Message> {
        if intent.authority() != Authority::Anyone {
            self.playing(visit).await?;
            authorise(visit.caller, intent.authority())?;
        }
        match intent {
            Intent::Do(command) => self.submit(visit, command).await,
            Intent::Spend {
                character,
                draft,
                shown,
            } => self.spend(visit, *character, draft, shown).await,
            Intent::Preview(command) => self.preview(visit, command).await,
            Intent::Confirm { command, shown } => self.confirm(visit, command, *shown).await,
            Intent::Own(who, screen) => {
                let message = Box::pin(self.own(visit, *who, screen)).await?;
                // A question offers only the answers that can be finished.
                if matches!(screen, Own::Tap(_)) {
                    return Ok(message);
                }
                let (id, game) = self.playing(visit).await?;
                Ok(self.prune(id, &game, visit.caller, message).await?.message)
            }
            Intent::Desk(screen) => Box::pin(self.desk(visit, screen)).await,
            Intent::Guide(guide) => self.guide(visit, guide).await,
            Intent::Import(importing, step) => {
                Box::pin(self.import_step(visit, importing, step)).await
            }
            Intent::Privacy(wish) => Box::pin(self.privacy(visit, *wish)).await,
            Intent::Cancel => {
                Ok(Message::new(Tone::Plain, "Cancelled").line("Nothing was changed."))
            }
            Intent::Team(_)
            | Intent::Story(_)
            | Intent::Form(_)
            | Intent::Card(..)
            | Intent::Format1(_) => {
                unreachable!("`attend` and `upgrade` take these, and no form leads to one")
            }
        }
    }

    /// Answers a button. One that plays a move leads back to the character's home.
    pub async fn press(
        &self,
        visit: &Visit,
        intent: &Intent,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        match (self.attend(visit, intent, typed).await?, intent) {
            (Response::Message(reply), Intent::Do(Command::Play { actor, .. })) => {
                Ok(Response::Message(with_way_home(reply, *actor)))
            }
            (Response::Message(_), Intent::Do(Command::Personal(Personal::Switch(character)))) => {
                Ok(Response::Message(
                    self.answer(visit, &Own::HOME.of(*character)).await?,
                ))
            }
            (response, _) => Ok(response),
        }
    }

    async fn preview(&self, visit: &Visit, command: &Command) -> Answered<Message> {
        let ruled = match self.rehearse(visit, command).await {
            Err(Unanswered::Refused(why @ Refusal::StoodOn(_))) => {
                note_refusal(&why);
                return Ok(mending::stood_on(&why, command));
            }
            other => other?,
        };
        let mut story = ruled.story(Tense::Preview);
        if ruled.ruling.kind == Kind::Close {
            let turnout = orders::tally(&ruled.before.turnout(), ruled.before.system());
            story.body = format!("{turnout}\n{}", story.body);
        }
        Ok(story
            .weighted(Weight::Danger, "Confirm", ruled.confirmation(command))
            .button("Cancel", Intent::Cancel))
    }

    async fn guide(&self, visit: &Visit, guide: &Guide) -> Answered<Message> {
        let game = self.game(visit.chronicle).await?;
        let public = Public::of(&game, visit.caller, self.clock.time());
        let system = public.is_set_up().then(|| public.system());
        Ok(match guide {
            Guide::Help { command: None } => help::start(&public),
            Guide::Help {
                command: Some(typed),
            } => help::command(&self.manual, typed)?,
            Guide::Commands { storytellers, page } => {
                help::commands(&self.manual, system, *storytellers, *page)
            }
            _ if system.is_none() => return Err(Refusal::NoChronicle.into()),
            Guide::Rules(topic) => rulebook::rules(&public, *topic),
            Guide::Build(picked) => builder::screen(&public, picked),
            Guide::Claim { page } => help::claim(&public, *page),
            Guide::List { sphere, page } => rulebook::list(&public, *sphere, *page)?,
        })
    }

    /// In `/st queue`, the next card of the `pile` follows.
    async fn press_card(
        &self,
        visit: &Visit,
        card: CardPress,
        mut pile: Option<Tray>,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let (id, game) = self.storytelling(visit).await?;
        let game = self
            .game_with(id, &game, Some(Need::Request(card.request)))
            .await?;
        let request = game.requests.get(&card.request);
        ensure(
            request.is_none_or(|request| request.made == card.made),
            Refusal::RequestGone,
        )?;
        if card.press == Press::Begin {
            let outcomes = Tray::from(Pile::Outcomes);
            // No form opens on a card that its writer has not read.
            if typed.is_none() && game.open_request(card.request).is_err() {
                let rest = Queue::of(&game, outcomes, None);
                return Ok(Response::Message(self.show_queue(id, &game, &rest).await?));
            }
            pile = Some(Queue::at(&game, outcomes, card.request).tray);
        }
        if let (Some(questions), None) = (forms::card_questions(card.press), typed) {
            game.open_request(card.request)?;
            return Ok(Response::Form(questions));
        }

        let typed = typed.unwrap_or_default();
        let refused = |why| {
            note_refusal(&why);
            Ok(Response::Message(forms::card_refused(
                &why,
                typed,
                game.rulebook(),
            )))
        };
        let lookup = Lookup::new(&game, visit.caller, self.clock.time());
        let command = match lookup.card_answer(card.request, card.press, typed) {
            Ok(answer) => Command::from(Task::Answer {
                request: card.request,
                answer,
            }),
            Err(why) => return refused(why),
        };
        let done = match self.carry_out(visit, &command).await {
            Err(Unanswered::Refused(why)) => {
                self.check_not_repeated(visit).await?;
                return refused(why);
            }
            other => other?,
        };

        let reply = done.reply(visit, &command);
        let Some(pile) = pile else {
            return Ok(Response::Message(reply));
        };
        let game = &done.ruled.ruling.game;
        let mut queue = Queue::of(game, pile, Some(card.request));
        if queue
            .card
            .as_ref()
            .is_some_and(|next| game.is_aside(&next.request))
        {
            queue = Queue::of(game, pile, None);
        }
        let is_work = queue
            .card
            .as_ref()
            .is_some_and(|next| !game.is_aside(&next.request));
        let next = queue::after(&done.ruled.account, &queue, game.names());
        let Some(mut next) = next.filter(|_| is_work) else {
            return Ok(Response::Message(
                reply.paragraph(["That was the last of them."]),
            ));
        };
        // What was just written can still be edited, or told to another.
        if matches!(card.press, Press::Narrate | Press::Begin) {
            next.buttons.extend(reply.buttons);
        }
        let next = self.with_entry_of_open_card(id, game, &queue, next).await?;
        Ok(Response::Message(next))
    }
}
