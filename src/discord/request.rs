//! Finding out who is asking and with what authority, and taking what they ask to the referee.

use std::time::{Duration, Instant};

use serenity::all::{Attachment, GuildId, RoleId, UserId};

use super::buttons::{ButtonId, Holder};
use super::courier::SendError;
use super::exchange::{Answer, Exchange};
use super::{layout, setup, survey, throttle, upload};
use crate::intent::Intent;
use crate::referee::{Response, Visit};
use crate::rules::command::{Caller, Command};
use crate::rules::desk::setup::Setup;
use crate::rules::facts::Refusal;
use crate::rules::model::PersonId;
use crate::store::{ChronicleId, Stored};
use crate::words::message::{Message, Tone};
use crate::words::refusal;
use crate::words::refusal::not_done;

/// Leaves time to answer without deferring.
const MEMBER_WAIT: Duration = Duration::from_secs(1);

pub enum Incoming {
    Intent(Intent),
    /// A button or a menu entry or, with what was `typed`, a form.
    Press {
        id: String,
        typed: Option<Vec<String>>,
    },
    Setup(Setup),
    Import(Attachment),
    /// A storyteller's command that names another member, who may be new to us.
    About {
        account: UserId,
        name: Option<String>,
        command: Box<dyn FnOnce(PersonId) -> Command + Send>,
    },
    /// A storyteller's command that could not be built.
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

    /// A press in a DM carries no roles, so it is never a storyteller's.
    async fn visit_to(&self, chronicle: Option<ChronicleId>) -> Stored<Visit> {
        let referee = &self.host.referee;
        let person = referee
            .meet(self.user.id.get(), Some(&self.user.name))
            .await?;
        let game = referee.glance(chronicle).await?;
        let settings = game.settings.get(&());
        let premises = self
            .server
            .zip(settings)
            .and_then(|(server, it)| survey::survey(&self.discord.cache, server, it.role, it.log));
        let premises = premises.unwrap_or_default();
        let manager = self
            .member
            .and_then(|it| it.permissions)
            .is_some_and(|it| it.manage_guild() || it.administrator());
        let has_role = self
            .member
            .zip(settings)
            .is_some_and(|(member, it)| member.roles.contains(&RoleId::new(it.role)));
        let caller = Caller {
            person: Some(person.id),
            storyteller: has_role || (manager && premises.role_gone),
            manager,
        };
        Ok(Visit {
            chronicle,
            person,
            caller,
            cause: format!("i:{}", self.id),
            premises,
        })
    }
}

pub async fn run(exchange: &Exchange<'_>, errand: Incoming) -> Answer {
    attempt(exchange, errand).await.unwrap_or_else(|fault| {
        tracing::error!("a command failed: {fault}");
        Answer::Message(refusal::fault(), Vec::new())
    })
}

async fn attempt(exchange: &Exchange<'_>, errand: Incoming) -> Stored<Answer> {
    let referee = &exchange.host.referee;
    let mut visit = exchange.visit().await?;
    if !visit.caller.storyteller
        && !exchange
            .host
            .throttle
            .allows(visit.person.account, Instant::now())
    {
        let words = format!(
            "That is more than {} commands in a minute. Wait a moment, and try again.",
            throttle::PER_MINUTE
        );
        return Ok(Answer::Message(not_done(words), Vec::new()));
    }
    let answered = match errand {
        Incoming::Intent(intent) => return attend(exchange, &visit, &intent, None, None).await,
        Incoming::Press { id, typed } => match resolve(exchange, &mut visit, &id).await? {
            Some((_, intent))
                if !matches!(intent, Intent::Privacy(_)) && has_left(exchange, &visit).await? =>
            {
                return Ok(Answer::Message(
                    not_done("You are no longer in that chronicle's server."),
                    Vec::new(),
                ));
            }
            Some((button, intent)) => {
                return attend(exchange, &visit, &intent, typed.as_deref(), Some(button)).await;
            }
            None => Ok(not_done(
                "That button no longer works. Start again from `/me`.",
            )),
        },
        Incoming::Setup(wanted) => setup::set_up(exchange, &mut visit, wanted).await,
        Incoming::Import(file) => at_length(upload::import(exchange, &visit, &file)),
        Incoming::Refused(why) => referee.storytelling(&visit).await.and(Err(why.into())),
        Incoming::About {
            account,
            name,
            command,
        } => match referee.storytelling(&visit).await {
            Ok(_) => {
                let other = referee.meet(account.get(), name.as_deref()).await?;
                return attend(exchange, &visit, &command(other.id).into(), None, None).await;
            }
            Err(trouble) => Err(trouble),
        },
    };
    Ok(with_buttons(
        exchange,
        &visit,
        referee.finish(&visit, answered, true).await,
    )
    .await)
}

/// What a button means. One of a person's own is found only under their own name, and only in its own chronicle.
async fn resolve(
    exchange: &Exchange<'_>,
    visit: &mut Visit,
    id: &str,
) -> Stored<Option<(ButtonId, Intent)>> {
    let (button, panel, index) = match ButtonId::read(id) {
        None => return Ok(None),
        Some(card @ ButtonId::Card(press)) => return Ok(Some((card, Intent::Card(press, None)))),
        Some(own @ ButtonId::Own(panel, index)) => (own, panel, index),
    };
    let Some((chronicle, intent)) = exchange
        .host
        .referee
        .store
        .intent::<Intent>(visit.person.id, panel, index)
        .await?
    else {
        return Ok(None);
    };
    match exchange.server {
        None => *visit = exchange.visit_to(chronicle).await?,
        Some(_) if chronicle.is_some() && chronicle != visit.chronicle => return Ok(None),
        Some(_) => {}
    }
    if intent.works_once() {
        visit.cause = format!("{}:{button}", visit.person.id.0);
    }
    Ok(Some((button, intent)))
}

/// A DM's buttons outlast a ban, and Discord tells a bot with no privileged intent of neither. Doubt stops no play.
async fn has_left(exchange: &Exchange<'_>, visit: &Visit) -> Stored<bool> {
    let Some(chronicle) = visit.chronicle.filter(|_| exchange.server.is_none()) else {
        return Ok(false);
    };
    let server = GuildId::new(exchange.host.referee.store.server_of(chronicle).await?);
    let asked = tokio::time::timeout(
        MEMBER_WAIT,
        exchange.discord.http.get_member(server, exchange.user.id),
    )
    .await;
    Ok(matches!(asked, Ok(Err(error)) if SendError::of(&error) == SendError::NotAMember))
}

/// Gives this thread over to work on a whole chronicle, so that other commands, and its own deferral, go on without it.
fn at_length<T>(work: impl Future<Output = T>) -> T {
    tokio::task::block_in_place(|| tokio::runtime::Handle::current().block_on(work))
}

fn holder(visit: &Visit) -> Holder {
    Holder {
        person: visit.person.id,
        chronicle: visit.chronicle,
        in_dm: false,
    }
}

async fn attend(
    exchange: &Exchange<'_>,
    visit: &Visit,
    intent: &Intent,
    typed: Option<&[String]>,
    button: Option<ButtonId>,
) -> Stored<Answer> {
    let referee = &exchange.host.referee;
    let attending = referee.attend(visit, intent, typed);
    match if visit.caller.storyteller && intent.may_take_long() {
        at_length(attending)
    } else {
        attending.await
    } {
        Response::Message(message) => Ok(with_buttons(exchange, visit, message).await),
        Response::Form(questions) => {
            let id = match button {
                Some(id) => id,
                None => ButtonId::Own(holder(visit).keep(referee, &[intent]).await?, 0),
            };
            let opener = Message::new(Tone::Plain, questions.title)
                .main_button("Open the form", intent.clone());
            let rows = layout::rows(&opener.buttons, None, |_| id);
            Ok(Answer::Form(layout::form(&questions, id), opener, rows))
        }
    }
}

/// What was done is said even if its buttons cannot be kept.
async fn with_buttons(exchange: &Exchange<'_>, visit: &Visit, message: Message) -> Answer {
    match holder(visit).rows(&exchange.host.referee, &message).await {
        Ok(rows) => Answer::Message(message, rows),
        Err(fault) => {
            tracing::error!("buttons could not be kept: {fault}");
            Answer::Message(
                message.paragraph(["The buttons are missing this time. Try again in a minute."]),
                Vec::new(),
            )
        }
    }
}
