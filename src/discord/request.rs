//! Finding out who is asking and with what authority, and taking what they ask to the referee.

use crate::intent::Slot;
use std::time::{Duration, Instant};

use serenity::all::{GuildId, RoleId, UserId};

use super::buttons::{ButtonId, Holder};
use super::courier::SendError;
use super::exchange::{Exchange, Reply};
use super::{layout, setup, survey, throttle, upload};
use crate::intent::{Answers, Desk, Form, Intent, Own};
use crate::referee::{Access, Answered, Lookup, Response, Visit};
use crate::rules::desk::Setup;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{Authority, Caller, PersonId};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup::ServerState;
use crate::words::desk::hosting;
use crate::words::forms::Questions;
use crate::words::message::{Message, Tone};
use crate::words::refusal::{button_is_gone, not_done};

/// Leaves time to answer without deferring.
const MEMBER_WAIT: Duration = Duration::from_secs(1);

/// Turns what was typed into ids.
pub type ReadOptions = Box<dyn FnOnce(&Lookup) -> Refused<Intent> + Send>;

/// The same, given the member that the command names.
pub type ReadingAbout = Box<dyn FnOnce(&Lookup, PersonId) -> Refused<Intent> + Send>;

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
    /// A button or a menu entry, by its id; or a form, by its id and with its answers.
    Press(String, Option<Answers>),
    Setup(Refused<Setup>),
    File(Box<upload::Attached>),
    /// A command that is refused whoever sends it.
    Refused(Refusal),
    /// `/chronicle news`, with its channel.
    NewsChannel(u64),
}

impl Exchange<'_> {
    pub async fn visit(&self) -> Stored<Visit> {
        let chronicle = match self.server {
            Some(server) => self.host.referee.chronicle_of(server.get()).await?,
            None => None,
        };
        self.visit_to(chronicle).await
    }

    /// A press in a DM carries no roles, so it is never a storyteller's.
    async fn visit_to(&self, chronicle: Option<ChronicleId>) -> Stored<Visit> {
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
                    super::news::fault(&self.discord.cache, server, settings, channel)
                });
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
        if !may_be_privacy && self.is_suspended(&visit) {
            return Ok(Reply::bare(hosting::suspended()));
        }
        if let Some(chronicle) = visit.chronicle.filter(|_| self.server.is_some()) {
            referee
                .note_presence(&visit.person, chronicle, true)
                .await?;
        }
        let meant = match incoming {
            Incoming::Intent(intent) => Ok(intent),
            Incoming::Typed(access, read) => {
                let admitted = referee.admit(&visit, access).await;
                admitted.and_then(|call| Ok(read(&call.lookup())?))
            }
            Incoming::About {
                account,
                name,
                read,
            } => self.read_about(&visit, account, name, read).await,
            Incoming::Refused(why) => Err(why.into()),
            Incoming::Press(id, answers) => {
                match self.read_press(&mut visit, &id, answers).await? {
                    Ok(intent) => Ok(intent),
                    Err(refused) => return Ok(Reply::bare(refused)),
                }
            }
            Incoming::NewsChannel(channel) => {
                let answered = Box::pin(super::news::choose(self, &visit, channel)).await;
                return Ok(self.finished(&visit, answered, true).await);
            }
            Incoming::Setup(wanted) => {
                let answered = Box::pin(setup::set_up(self, &mut visit, wanted)).await;
                return Ok(self.finished(&visit, answered, true).await);
            }
            Incoming::File(file) => {
                let answered = Box::pin(upload::receive(self, &visit, &file)).await;
                return Ok(self.finished(&visit, answered, true).await);
            }
        };
        let intent = match meant {
            Ok(intent) => intent,
            Err(why) => return Ok(self.finished(&visit, Err(why), true).await),
        };
        // These screens speak of unread mail, or of the log, themselves.
        let reminds = !matches!(
            intent,
            Intent::Own(_, Own::Inbox { .. } | Own::Home { .. })
                | Intent::Outdated
                | Intent::Privacy(_)
                | Intent::Desk(Desk::AcceptReaders(_))
        );
        let answered = match referee.answer(&visit, &intent).await {
            Ok(Response::Form(form, questions, held)) => {
                return self.form(&visit, form, &questions, held).await;
            }
            Ok(Response::Message(message)) => Ok(message),
            Err(why) => Err(why),
        };
        Ok(self.finished(&visit, answered, reminds).await)
    }

    async fn read_about(
        &self,
        visit: &Visit,
        account: UserId,
        name: Option<String>,
        read: ReadingAbout,
    ) -> Answered<Intent> {
        let referee = &self.host.referee;
        // Only a storyteller's word makes us store someone who has never used the bot.
        let call = referee.admit(visit, Authority::Storyteller).await?;
        let other = referee.meet(account.get(), name.as_deref()).await?;
        Ok(read(&call.lookup(), other.id)?)
    }

    /// What a button or a form means, or else why it cannot be used.
    async fn read_press(
        &self,
        visit: &mut Visit,
        id: &str,
        answers: Option<Answers>,
    ) -> Stored<Result<Intent, Message>> {
        let (button, intent) = match (self.find_button(visit, id).await?, answers) {
            (Some(pressed), None) => pressed,
            (Some((button, Intent::Form(form, held))), Some(answers)) => {
                let answers = answers.with(Slot::Addressee, held.given(Slot::Addressee));
                (button, Intent::Submit(form, answers))
            }
            _ => return Ok(Err(button_is_gone())),
        };
        let is_privacy = matches!(intent, Intent::Privacy(_));
        if !is_privacy && self.is_suspended(visit) {
            return Ok(Err(hosting::suspended()));
        }
        if !is_privacy && self.has_left(visit).await? {
            return Ok(Err(not_done(
                "You are no longer in that chronicle's server.",
            )));
        }
        visit.is_press = true;
        if intent.works_once() {
            visit.cause = format!("{}:{button}", visit.person.id.0);
        }
        Ok(Ok(intent))
    }

    /// A person's own button is found only under their own name, and only in its own chronicle.
    async fn find_button(&self, visit: &mut Visit, id: &str) -> Stored<Option<(ButtonId, Intent)>> {
        let Some(button) = ButtonId::read(id) else {
            return Ok(None);
        };
        let stored = match button {
            ButtonId::Log(lasting) => return Ok(Some((button, lasting.into()))),
            ButtonId::Own(panel, index) => {
                self.host
                    .store
                    .button(visit.person.id, panel, index)
                    .await?
            }
        };
        let Some(stored) = stored else {
            return Ok(None);
        };
        if self.server.is_none() {
            *visit = self.visit_to(stored.chronicle).await?;
        } else if stored.chronicle.is_some() && stored.chronicle != visit.chronicle {
            return Ok(None);
        }
        Ok(Some((button, stored.intent)))
    }

    fn is_suspended(&self, visit: &Visit) -> bool {
        visit
            .chronicle
            .is_some_and(|id| self.host.referee.is_suspended(id))
    }

    /// A DM's buttons outlast a ban, and Discord tells a bot with no privileged intent of neither.
    /// Doubt stops no play.
    async fn has_left(&self, visit: &Visit) -> Stored<bool> {
        let Some(chronicle) = visit.chronicle.filter(|_| self.server.is_none()) else {
            return Ok(false);
        };
        let server = GuildId::new(self.host.store.server_of(chronicle).await?);
        let asking = self.discord.http.get_member(server, self.user.id);
        Ok(match tokio::time::timeout(MEMBER_WAIT, asking).await {
            Ok(Err(error)) => SendError::of(&error) == SendError::NotAMember,
            _ => false,
        })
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
    async fn finished(&self, visit: &Visit, answered: Answered<Message>, reminds: bool) -> Reply {
        let referee = &self.host.referee;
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
