//! Finding out who is asking and with what authority, and taking what they ask to the referee.

use std::time::Instant;

use serenity::all::{RoleId, UserId};

use super::buttons::{ButtonId, Holder};
use super::exchange::{Exchange, Reply};
use super::presses::Given;
use super::{layout, news, setup, survey, throttle, upload};
use crate::intent::{Answers, Desk, Form, Intent, Own, ServerJob, SetupDraft, Who};
use crate::referee::{Access, Answered, Lookup, Response, Visit};
use crate::rules::access::authorise;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{Authority, Caller, PersonId};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup::ServerState;
use crate::words::forms::Questions;
use crate::words::message::{Message, Tone};
use crate::words::refusal::not_done;

/// Turns what was typed into ids.
pub type ReadOptions = Box<dyn FnOnce(&Lookup) -> Refused<Intent> + Send>;

/// The same, given the member that the command names.
pub type ReadingAbout = Box<dyn FnOnce(&Lookup, PersonId) -> Refused<Intent> + Send>;

/// A command for one of the caller's characters, which also works in a DM.
pub struct OwnScreen {
    pub character: Option<String>,
    pub meant: Box<dyn Fn(Who) -> Intent + Send + Sync>,
}

impl OwnScreen {
    pub fn read(&self, lookup: &Lookup) -> Refused<Intent> {
        Ok((self.meant)(lookup.who(self.character.clone())?))
    }
}

/// What an interaction asks for.
pub enum Incoming {
    /// A command that needs no chronicle, and names nothing.
    Intent(Intent),
    /// A command, with what it declares of who may use it and in which system.
    Typed(Access, ReadOptions),
    /// A storyteller's command that names another member, who may be new to us.
    About {
        account: UserId,
        name: Option<String>,
        read: ReadingAbout,
    },
    Own(OwnScreen),
    /// It needs no chronicle, and what is wrong with it is said only to one who may send it.
    Setup(Refused<SetupDraft>),
    /// A button, a menu entry or a form, by its id.
    Press(String, Given),
    File(Box<upload::Attached>),
    /// A command that is refused whoever sends it.
    Refused(Refusal),
}

impl Exchange<'_> {
    pub async fn visit(&self) -> Stored<Visit> {
        let chronicle = match self.server {
            Some(server) => self.host.referee.chronicle_of(server.get()).await?,
            None => None,
        };
        self.visit_to(chronicle).await
    }

    /// Nothing from a DM carries roles, so it is never a storyteller's.
    pub(super) async fn visit_to(&self, chronicle: Option<ChronicleId>) -> Stored<Visit> {
        let referee = &self.host.referee;
        let person = referee
            .meet(self.user.id.get(), Some(&self.user.name))
            .await?;
        let game = referee.glance(chronicle).await?;

        let mut caller = Caller::member(person.id);
        let permissions = self
            .member
            .and_then(|member| member.permissions)
            .unwrap_or_default();
        if permissions.manage_guild() || permissions.administrator() {
            caller = caller.with(Authority::Manager);
        }
        if game.narrators.get(&person.id).is_some() {
            caller = caller.with(Authority::Narrator);
        }
        let mut state = ServerState::default();
        if let (Some(server), Some(member), Some(settings)) =
            (self.server, self.member, game.settings.last())
        {
            state = survey::survey(&self.discord.cache, server, settings.role, settings.log)
                .unwrap_or_else(ServerState::unseen);
            let stands_in = state.role_gone && caller.has(Authority::Manager);
            if stands_in || member.roles.contains(&RoleId::new(settings.role)) {
                caller = caller.with(Authority::Storyteller);
                state.news = game.news_channel().and_then(|channel| {
                    news::fault(&self.discord.cache, server, settings, channel)
                });
                state.commands_are_shown =
                    survey::shows_commands(&self.discord.cache, server, settings.role);
                state.dms_held_back = self.host.courier.is_held_back();
                state.caller_shut_out = state.role_shut_out
                    && !survey::can_read(&self.discord.cache, server, settings.log, member);
                if let Some(chronicle) = chronicle {
                    referee.vet_readers(chronicle, &mut state).await?;
                }
            }
        }
        Ok(Visit {
            chronicle,
            person,
            caller,
            cause: format!("i:{}", self.id),
            server: state,
            expired: self.expired.clone(),
            is_press: false,
            is_in_dm: self.server.is_none(),
        })
    }

    /// Works out the reply to an interaction.
    pub(super) async fn reply_to(&self, incoming: Incoming) -> Stored<Reply> {
        let referee = &self.host.referee;
        let mut visit = self.visit().await?;
        if !visit.caller.is_storyteller()
            && !self
                .host
                .throttle
                .allows(visit.person.account, Instant::now())
        {
            let most = throttle::PER_MINUTE;
            let words = format!(
                "That is more than {most} commands in a minute. Wait a moment, and try again."
            );
            return Ok(Reply::bare(not_done(words)));
        }
        // What a button means is not known yet.
        let may_be_privacy = matches!(
            incoming,
            Incoming::Intent(Intent::Privacy(_)) | Incoming::Press(..)
        );
        if !may_be_privacy && let Some(closed) = self.closed_to(&visit).await? {
            return Ok(Reply::bare(closed));
        }
        if let Some(chronicle) = visit.chronicle.filter(|_| self.server.is_some()) {
            referee
                .note_presence(&visit.person, chronicle, true)
                .await?;
        }
        let may_remind = matches!(incoming, Incoming::File(_));
        let intent = match self.read(&mut visit, incoming).await {
            Ok(Ok(intent)) => intent,
            Ok(Err(instead)) => return Ok(self.finished(&visit, Ok(instead), may_remind).await),
            Err(why) => return Ok(self.finished(&visit, Err(why), true).await),
        };
        // These screens speak of unread mail, or of the log, themselves.
        let reminds = !matches!(
            intent,
            Intent::Own(_, Own::Inbox { .. } | Own::Home { .. })
                | Intent::Outdated
                | Intent::Privacy(_)
                | Intent::Desk(Desk::AcceptReaders(_) | Desk::Checkup)
        );
        let answered = match referee.answer(&visit, &intent).await {
            Ok(Response::Form(form, questions, held)) => {
                return self.form(&visit, form, &questions, held).await;
            }
            Ok(Response::Message(message)) => Ok(message),
            Ok(Response::Server(job)) => Box::pin(self.do_job(&mut visit, &job)).await,
            Err(why) => Err(why),
        };
        // An undo can change the system or the role, and a house rule the book.
        let may_be_stale = matches!(
            intent,
            Intent::Confirm { .. }
                | Intent::Import(..)
                | Intent::Do(Command::Desk {
                    task: Task::HouseRule(_),
                    ..
                })
        );
        if let Some(server) = self
            .server
            .filter(|server| may_be_stale || !self.host.registry.knows(*server))
        {
            self.host.registry.refresh_soon(server);
        }
        Ok(self.finished(&visit, answered, reminds).await)
    }

    /// What is asked of the referee, or else the reply that takes its place.
    async fn read(
        &self,
        visit: &mut Visit,
        incoming: Incoming,
    ) -> Answered<Result<Intent, Message>> {
        let referee = &self.host.referee;
        let intent = match incoming {
            Incoming::Intent(intent) => intent,
            Incoming::Typed(access, read) => read(&referee.admit(visit, access).await?.lookup())?,
            Incoming::Own(screen) if visit.is_in_dm => {
                return Box::pin(self.read_in_dm(visit, &screen)).await;
            }
            Incoming::Own(screen) => {
                screen.read(&referee.admit(visit, Authority::Anyone).await?.lookup())?
            }
            Incoming::About {
                account,
                name,
                read,
            } => {
                let call = referee.admit(visit, Authority::Storyteller).await?;
                let other = call.meet(account.get(), name.as_deref()).await?;
                read(&call.lookup(), other)?
            }
            Incoming::Press(id, given) => {
                return Box::pin(self.read_press(visit, &id, given)).await;
            }
            Incoming::File(file) => {
                return Ok(Err(Box::pin(upload::receive(self, visit, &file)).await?));
            }
            Incoming::Setup(draft) => {
                authorise(visit.caller, Authority::Manager)?;
                draft?.into()
            }
            Incoming::Refused(why) => return Err(why.into()),
        };
        Ok(Ok(intent))
    }

    async fn do_job(&self, visit: &mut Visit, job: &ServerJob) -> Answered<Message> {
        match job {
            ServerJob::SetUp(draft) => setup::set_up(self, visit, draft).await,
            ServerJob::News(channel) => news::choose(self, visit, *channel).await,
            ServerJob::Panel(channel) => news::post_panel(self, visit, *channel).await,
        }
    }

    /// A form has a stored button of its own, by which its answers find it again.
    async fn form(
        &self,
        visit: &Visit,
        form: Form,
        questions: &Questions,
        held: Answers,
    ) -> Stored<Reply> {
        let now = self.host.referee.clock.time();
        let opens = form.holding(held.clone());
        let id = ButtonId::Own(
            holder(visit).keep(&self.host.store, now, &[&opens]).await?,
            0,
        );
        let opener =
            Message::new(Tone::Plain, questions.title.clone()).main_button("Open the form", opens);
        let rows = layout::rows(&opener.buttons, None, |_| id);
        Ok(Reply::Form(
            layout::form(questions, &held, id),
            opener,
            rows,
        ))
    }

    /// What was done is said even if its buttons cannot be kept.
    async fn finished(
        &self,
        visit: &Visit,
        mut answered: Answered<Message>,
        reminds: bool,
    ) -> Reply {
        let referee = &self.host.referee;
        if let Ok(reply) = &mut answered
            && let Err(error) = self.own_up_to_absences(visit, reply).await
        {
            tracing::warn!("a reply may name as told someone who has left: {error}");
        }
        let message = referee.finish(visit, answered, reminds).await;
        match holder(visit)
            .rows(&self.host.store, referee.clock.time(), &message)
            .await
        {
            Ok(rows) => Reply::Message(message, rows),
            Err(error) => {
                tracing::error!("buttons could not be kept: {error}");
                Reply::bare(
                    message
                        .paragraph(["The buttons are missing this time. Try again in a minute."]),
                )
            }
        }
    }
}

fn holder(visit: &Visit) -> Holder {
    Holder {
        person: visit.person.id,
        chronicle: visit.chronicle,
        in_dm: false,
    }
}
