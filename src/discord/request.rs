//! Finding out who is asking and with what authority, and taking what they ask to the referee.

use std::time::{Duration, Instant};

use serenity::all::{GuildId, RoleId, UserId};

use super::buttons::{ButtonId, Holder};
use super::courier::SendError;
use super::exchange::{Exchange, Reply};
use super::{layout, setup, survey, throttle, upload};
use crate::intent::{Desk, Intent, Own};
use crate::referee::workload::{Load, on_own_thread};
use crate::referee::{Answered, Lookup, Response, Visit, load_of};
use crate::rules::desk::Setup;
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{Authority, Caller, PersonId, System};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup::ServerState;
use crate::words::desk::hosting;
use crate::words::message::{Message, Tone};
use crate::words::refusal::not_done;

/// Leaves time to answer without deferring.
const MEMBER_WAIT: Duration = Duration::from_secs(1);

/// Turns what was typed into ids.
pub type Reading = Box<dyn FnOnce(&Lookup) -> Refused<Intent> + Send>;

/// The same, given the member that the command names.
pub type ReadingAbout = Box<dyn FnOnce(&Lookup, PersonId) -> Refused<Intent> + Send>;

/// What an interaction asks for.
pub enum Incoming {
    /// A command that needs no chronicle, and names nothing.
    Intent(Intent),
    /// A command, with what it declares of who may use it and in which system.
    Typed {
        authority: Authority,
        system: Option<System>,
        read: Reading,
    },
    /// A storyteller's command that names another member, who may be new to us.
    About {
        account: UserId,
        name: Option<String>,
        read: ReadingAbout,
    },
    /// A button or a menu entry or, with what was `typed`, a form.
    Press {
        id: String,
        typed: Option<Vec<String>>,
    },
    Setup(Refused<Setup>),
    File(Box<upload::Upload>),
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
            Incoming::Intent(Intent::Privacy(_)) | Incoming::Press { .. }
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
            Incoming::Typed {
                authority,
                system,
                read,
            } => referee.read(&visit, authority, system, read).await,
            Incoming::About {
                account,
                name,
                read,
            } => self.read_about(&visit, account, name, read).await,
            Incoming::Refused(why) => Err(why.into()),
            Incoming::Press { id, typed } => {
                return self.pressed(visit, &id, typed.as_deref()).await;
            }
            Incoming::NewsChannel(channel) => {
                let answered = super::news::choose(self, &visit, channel).await;
                return Ok(self.finished(&visit, answered, true).await);
            }
            Incoming::Setup(wanted) => {
                let answered = setup::set_up(self, &mut visit, wanted).await;
                return Ok(self.finished(&visit, answered, true).await);
            }
            Incoming::File(file) => {
                let answered = self.receive(&visit, &file).await;
                return Ok(self.finished(&visit, answered, true).await);
            }
        };
        match meant {
            Ok(intent) => self.attend(&visit, &intent, None).await,
            Err(why) => Ok(self.finished(&visit, Err(why), true).await),
        }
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
        referee.storytelling(visit).await?;
        let other = referee.meet(account.get(), name.as_deref()).await?;
        referee
            .read(visit, Authority::Storyteller, None, |lookup| {
                read(lookup, other.id)
            })
            .await
    }

    async fn pressed(&self, mut visit: Visit, id: &str, typed: Option<&[String]>) -> Stored<Reply> {
        let Some((button, stored)) = self.find_button(&mut visit, id).await? else {
            let gone = not_done("That button no longer works. Start again from `/me`.");
            return Ok(self.finished(&visit, Ok(gone), true).await);
        };
        let intent = match self.host.referee.upgrade(&visit, stored).await {
            Ok(intent) => intent,
            Err(why) => return Ok(self.finished(&visit, Err(why), true).await),
        };
        let is_privacy = matches!(intent, Intent::Privacy(_));
        if !is_privacy && self.is_suspended(&visit) {
            return Ok(Reply::bare(hosting::suspended()));
        }
        if !is_privacy && self.has_left(&visit).await? {
            return Ok(Reply::bare(not_done(
                "You are no longer in that chronicle's server.",
            )));
        }
        if intent.works_once() {
            visit.cause = format!("{}:{button}", visit.person.id.0);
        }
        self.attend(&visit, &intent, Some(Pressed { button, typed }))
            .await
    }

    /// A person's own button is found only under their own name, and only in its own chronicle.
    async fn find_button(&self, visit: &mut Visit, id: &str) -> Stored<Option<(ButtonId, Intent)>> {
        let Some(button) = ButtonId::read(id) else {
            return Ok(None);
        };
        let stored = match button {
            ButtonId::Card(press) => return Ok(Some((button, Intent::Card(press, None)))),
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

    async fn receive(&self, visit: &Visit, file: &upload::Upload) -> Answered<Message> {
        self.host.referee.storytelling(visit).await?;
        self.long_job(Load::Heavy, Box::pin(upload::receive(self, visit, file)))
            .await
    }

    /// Does long work in its turn, on a thread of its own.
    async fn long_job<T>(&self, load: Load, work: impl Future<Output = T>) -> T {
        let asker = self.server.map_or(self.user.id.get(), GuildId::get);
        self.host
            .referee
            .workload
            .wait_for_place(Some(asker), load)
            .await;
        on_own_thread(work).await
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

    async fn attend(
        &self,
        visit: &Visit,
        intent: &Intent,
        pressed: Option<Pressed<'_>>,
    ) -> Stored<Reply> {
        let referee = &self.host.referee;
        let attending = async {
            match pressed {
                Some(pressed) => referee.press(visit, intent, pressed.typed).await,
                None => referee.attend(visit, intent, None).await,
            }
        };
        let attending = Box::pin(attending);
        let game = referee.glance(visit.chronicle).await?;
        let response = match load_of(intent, &game, visit.caller) {
            Some(load) => self.long_job(load, attending).await,
            None => attending.await,
        };

        // These screens speak of unread mail, or of the log, themselves.
        let reminds = !matches!(
            intent,
            Intent::Own(_, Own::Inbox { .. } | Own::Home { .. })
                | Intent::Privacy(_)
                | Intent::Desk(Desk::AcceptReaders(_))
        );
        let questions = match response {
            Ok(Response::Form(questions)) => questions,
            Ok(Response::Message(message)) => {
                return Ok(self.finished(visit, Ok(message), reminds).await);
            }
            Err(why) => return Ok(self.finished(visit, Err(why), reminds).await),
        };
        let id = match pressed {
            Some(pressed) => pressed.button,
            None => ButtonId::Own(
                holder(visit)
                    .keep(&self.host.store, referee.clock.time(), &[intent])
                    .await?,
                0,
            ),
        };
        let opener =
            Message::new(Tone::Plain, questions.title).main_button("Open the form", intent.clone());
        let rows = layout::rows(&opener.buttons, None, |_| id);
        Ok(Reply::Form(layout::form(&questions, id), opener, rows))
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

/// The button that an intent came from and, if that opened a form, what was typed in it.
#[derive(Clone, Copy)]
struct Pressed<'a> {
    button: ButtonId,
    typed: Option<&'a [String]>,
}

fn holder(visit: &Visit) -> Holder {
    Holder {
        person: visit.person.id,
        chronicle: visit.chronicle,
        in_dm: false,
    }
}
