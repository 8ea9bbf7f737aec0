//! Answering one interaction: always privately, in one round trip unless the work runs long.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use serenity::all::{
    ActionRowComponent, Builder, CommandInteraction, ComponentInteraction,
    ComponentInteractionDataKind, Context, CreateActionRow, CreateAllowedMentions,
    CreateInteractionResponse, CreateInteractionResponseMessage, CreateModal, EditAttachments,
    EditInteractionResponse, GuildId, Http, InteractionId, Member, MessageFlags, ModalInteraction,
    User,
};
use tokio::sync::oneshot;

use super::courier::SendError;
use super::request::Incoming;
use super::{Host, layout};
use crate::words::message::{Message, Tone};
use crate::words::refusal;

/// Discord allows three seconds, and the deferral has to get there too.
const PATIENCE: Duration = Duration::from_millis(1_800);

/// Files of more bytes than this follow a deferral, as a home connection may need seconds to send them.
const HEAVY: usize = 128 << 10;

/// Who asked, and where the answer goes.
pub struct Exchange<'a> {
    pub discord: &'a Context,
    pub host: &'a Host,
    pub id: InteractionId,
    token: &'a str,
    pub server: Option<GuildId>,
    pub user: &'a User,
    pub member: Option<&'a Member>,
    /// It came from one of our private replies, which the answer can replace.
    in_place: bool,
}

pub enum Reply {
    Message(Message, Vec<CreateActionRow>),
    /// With a message that opens it, since a form cannot follow a deferral.
    Form(CreateModal, Message, Vec<CreateActionRow>),
}

impl Reply {
    /// A message with no buttons.
    pub fn bare(message: Message) -> Self {
        Self::Message(message, Vec::new())
    }

    fn is_heavy(&self) -> bool {
        matches!(self, Self::Message(it, _) if it.files.iter().map(|file| file.bytes.len()).sum::<usize>() > HEAVY)
    }
}

fn is_private(message: &serenity::all::Message) -> bool {
    message
        .flags
        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

impl<'a> Exchange<'a> {
    pub fn of_command(discord: &'a Context, host: &'a Host, it: &'a CommandInteraction) -> Self {
        let (id, token, server, user, member) = (
            it.id,
            &it.token,
            it.guild_id,
            &it.user,
            it.member.as_deref(),
        );
        Self {
            discord,
            host,
            id,
            token,
            server,
            user,
            member,
            in_place: false,
        }
    }

    pub async fn press(discord: &'a Context, host: &'a Host, it: &'a ComponentInteraction) {
        let (id, token, server, user, member) =
            (it.id, &it.token, it.guild_id, &it.user, it.member.as_ref());
        let pressed = match &it.data.kind {
            ComponentInteractionDataKind::StringSelect { values } => {
                values.first().cloned().unwrap_or_default()
            }
            _ => it.data.custom_id.clone(),
        };
        let exchange = Self {
            discord,
            host,
            id,
            token,
            server,
            user,
            member,
            in_place: is_private(&it.message),
        };
        exchange
            .handle(Incoming::Press {
                id: pressed,
                typed: None,
            })
            .await;
    }

    pub async fn submit(discord: &'a Context, host: &'a Host, it: &'a ModalInteraction) {
        let (id, token, server, user, member) =
            (it.id, &it.token, it.guild_id, &it.user, it.member.as_ref());
        let typed = it
            .data
            .components
            .iter()
            .flat_map(|row| &row.components)
            .filter_map(|part| match part {
                ActionRowComponent::InputText(input) => {
                    Some(input.value.clone().unwrap_or_default())
                }
                _ => None,
            });
        let incoming = Incoming::Press {
            id: it.data.custom_id.clone(),
            typed: Some(typed.collect()),
        };
        let in_place = it.message.as_deref().is_some_and(is_private);
        Self {
            discord,
            host,
            id,
            token,
            server,
            user,
            member,
            in_place,
        }
        .handle(incoming)
        .await;
    }

    pub async fn handle(&self, incoming: Incoming) {
        let (finished, waiting) = oneshot::channel::<()>();
        let deferral = tokio::spawn(defer_unless(
            waiting,
            self.discord.http.clone(),
            self.id,
            self.token.to_owned(),
        ));
        let answer = AssertUnwindSafe(self.reply_to(incoming))
            .catch_unwind()
            .await;
        let answer = match answer {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => {
                tracing::error!("a command failed: {error}");
                Reply::bare(refusal::fault())
            }
            Err(_panic) => Reply::bare(refusal::mishap()),
        };
        drop(finished);
        if !deferral.await.unwrap_or(false) {
            if !answer.is_heavy() {
                return self.respond(answer).await;
            }
            defer(&self.discord.http, self.id, self.token).await;
        }
        let (Reply::Message(message, rows) | Reply::Form(_, message, rows)) = answer;
        let files = layout::files(&message)
            .into_iter()
            .fold(EditAttachments::new(), EditAttachments::add);
        let edit = EditInteractionResponse::new()
            .embed(layout::embed(&message))
            .components(rows)
            .attachments(files);
        let edit = edit.allowed_mentions(CreateAllowedMentions::new());
        persist(|| edit.clone().execute(self.discord, self.token)).await;
    }

    /// Suggestions cannot be deferred, and meeting a newcomer is a write. If that has to wait, they are offered none.
    pub async fn can_suggest(&self) -> bool {
        let meeting = self
            .host
            .referee
            .meet(self.user.id.get(), Some(&self.user.name));
        let in_time = tokio::time::timeout(PATIENCE, meeting).await.is_ok();
        if !in_time {
            let none = CreateInteractionResponse::Autocomplete(Default::default());
            persist(|| none.clone().execute(self.discord, (self.id, self.token))).await;
        }
        in_time
    }

    pub async fn respond(&self, answer: Reply) {
        let response = match answer {
            Reply::Form(form, ..) => CreateInteractionResponse::Modal(form),
            Reply::Message(message, rows) => {
                let reply = CreateInteractionResponseMessage::new()
                    .embed(layout::embed(&message))
                    .components(rows);
                let reply = reply
                    .files(layout::files(&message))
                    .allowed_mentions(CreateAllowedMentions::new());
                // A refusal or a file leaves the screen that it came from as it was.
                match self.in_place && message.tone != Tone::Refused && message.files.is_empty() {
                    true => CreateInteractionResponse::UpdateMessage(reply),
                    false => CreateInteractionResponse::Message(reply.ephemeral(true)),
                }
            }
        };
        persist(|| {
            response
                .clone()
                .execute(self.discord, (self.id, self.token))
        })
        .await;
    }
}

/// Says whether it deferred. It is a task of its own, so that work which never yields cannot hold it up.
async fn defer_unless(
    finished: oneshot::Receiver<()>,
    http: Arc<Http>,
    id: InteractionId,
    token: String,
) -> bool {
    let is_late = tokio::time::timeout(PATIENCE, finished).await.is_err();
    if is_late {
        defer(&http, id, &token).await;
    }
    is_late
}

async fn defer(http: &Http, id: InteractionId, token: &str) {
    let defer =
        CreateInteractionResponse::Defer(CreateInteractionResponseMessage::new().ephemeral(true));
    persist(|| defer.clone().execute(http, (id, token))).await;
}

/// serenity never retries a 5xx. A repeat is safe, as Discord takes only one answer.
async fn persist<T, Sending: Future<Output = serenity::Result<T>>>(send: impl Fn() -> Sending) {
    for pause in [100, 300, 900, 0] {
        match send().await.map_err(|error| SendError::of(&error)) {
            Ok(_) | Err(SendError::AlreadyAnswered) => return,
            Err(SendError::Passing(_)) if pause > 0 => {
                tokio::time::sleep(Duration::from_millis(pause)).await
            }
            Err(failure) => return tracing::warn!("a reply could not be sent: {failure:?}"),
        }
    }
}
