//! Answering one interaction: always privately, in one round trip unless the work runs long, and
//! not at all if Discord has already told its sender that it failed.

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use jiff::Timestamp;
use jiff::tz::TimeZone;
use serenity::all::{
    ActionRowComponent, CommandInteraction, ComponentInteraction, ComponentInteractionDataKind,
    Context, CreateActionRow, CreateAllowedMentions, CreateInteractionResponse,
    CreateInteractionResponseMessage, CreateModal, GuildId, InteractionId, Member, MessageFlags,
    ModalInteraction, User,
};
use tokio::sync::oneshot;
use tokio_util::sync::CancellationToken;

use super::courier::SendError;
use super::presses::Given;
use super::request::Incoming;
use super::responder::Responder;
use super::{Host, layout};
use crate::intent::Answers;
use crate::referee::workload::with_places;
use crate::words::desk::hosting;
use crate::words::message::{Message, Tone};
use crate::words::{forms, refusal};

/// Discord allows three seconds, and the deferral has to get there too.
const PATIENCE: Duration = Duration::from_millis(1_800);

/// An interaction that is older than this when it arrives may have run out of time.
const FRESH: Duration = Duration::from_secs(1);

/// Files of more bytes than this follow a deferral, as a home connection may need seconds to send
/// them.
const HEAVY: usize = 128 << 10;

/// Who asked, and where the answer goes.
pub struct Exchange<'a> {
    pub discord: &'a Context,
    pub host: &'a Host,
    pub id: InteractionId,
    pub server: Option<GuildId>,
    pub user: &'a User,
    pub member: Option<&'a Member>,
    /// Cancelled once it is known that Discord has failed the interaction.
    pub expired: CancellationToken,
    responder: Arc<Responder>,
    /// It came from one of our private replies, which the answer can replace.
    in_place: bool,
    /// All that was in the form that it is, if it is one.
    typed: Vec<&'a str>,
}

/// What an interaction is answered with.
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
        let Self::Message(message, _) = self else {
            return false;
        };
        message
            .files
            .iter()
            .map(|file| file.bytes.len())
            .sum::<usize>()
            > HEAVY
    }
}

fn is_private(message: &serenity::all::Message) -> bool {
    message
        .flags
        .is_some_and(|flags| flags.contains(MessageFlags::EPHEMERAL))
}

impl<'a> Exchange<'a> {
    fn new(
        discord: &'a Context,
        host: &'a Host,
        id: InteractionId,
        token: &str,
        user: &'a User,
        is_pick: bool,
    ) -> Self {
        let responder = Responder {
            http: host.api.for_one_reply(host.application),
            id,
            token: token.to_owned(),
            is_pick,
        };
        Self {
            discord,
            host,
            id,
            server: None,
            user,
            member: None,
            expired: CancellationToken::new(),
            responder: Arc::new(responder),
            in_place: false,
            typed: Vec::new(),
        }
    }

    pub fn of_command(
        discord: &'a Context,
        host: &'a Host,
        command: &'a CommandInteraction,
    ) -> Self {
        Self {
            server: command.guild_id,
            member: command.member.as_deref(),
            ..Self::new(
                discord,
                host,
                command.id,
                &command.token,
                &command.user,
                false,
            )
        }
    }

    /// Answers a button or a menu.
    pub async fn press(discord: &'a Context, host: &'a Host, press: &'a ComponentInteraction) {
        use ComponentInteractionDataKind::{ChannelSelect, RoleSelect, StringSelect, UserSelect};
        let own_id = &press.data.custom_id;
        let (id, picked) = match &press.data.kind {
            StringSelect { values } => (values.first().unwrap_or(own_id), None),
            UserSelect { values } => (own_id, values.first().map(|id| id.get())),
            RoleSelect { values } => (own_id, values.first().map(|id| id.get())),
            ChannelSelect { values } => (own_id, values.first().map(|id| id.get())),
            _ => (own_id, None),
        };
        let is_pick = id != own_id || picked.is_some();
        let exchange = Self {
            server: press.guild_id,
            member: press.member.as_ref(),
            in_place: is_private(&press.message),
            ..Self::new(discord, host, press.id, &press.token, &press.user, is_pick)
        };
        with_places(exchange.handle(Incoming::Press(
            id.clone(),
            picked.map_or(Given::Nothing, Given::Picked),
        )))
        .await;
    }

    /// Answers a form that has been filled in.
    pub async fn submit(discord: &'a Context, host: &'a Host, form: &'a ModalInteraction) {
        let mut typed = Vec::new();
        let mut answers = Vec::new();
        for part in form.data.components.iter().flat_map(|row| &row.components) {
            if let ActionRowComponent::InputText(input) = part {
                let text = input.value.as_deref().unwrap_or_default();
                typed.push(text);
                answers.extend(input.custom_id.parse().map(|slot| (slot, text.to_owned())));
            }
        }
        let exchange = Self {
            server: form.guild_id,
            member: form.member.as_ref(),
            typed,
            in_place: form.message.as_deref().is_some_and(is_private),
            ..Self::new(discord, host, form.id, &form.token, &form.user, false)
        };
        let id = form.data.custom_id.clone();
        with_places(exchange.handle(Incoming::Press(
            id,
            Given::Answers(Answers::from_iter(answers)),
        )))
        .await;
    }

    /// Does what was asked, and answers before Discord gives up.
    pub async fn handle(&self, incoming: Incoming) {
        let clock = &self.host.referee.clock;
        let arrival = clock.arrival(made_at(self.id));
        let Some(age) = arrival.age().filter(|age| *age <= FRESH) else {
            // Only Discord knows whether it is too late, so it is asked before anything is done.
            if self.responder.defer().await.is_ok() {
                clock.was_in_time(arrival);
                self.complete(self.work_out(incoming).await).await;
            }
            return;
        };
        clock.was_in_time(arrival);

        let (finished, waiting) = oneshot::channel::<()>();
        let deferral = defer_unless(
            waiting,
            PATIENCE - age,
            self.responder.clone(),
            self.expired.clone(),
        );
        // A task of its own, so that work which never yields cannot hold it up.
        let deferral = tokio::spawn(deferral);
        let reply = self.work_out(incoming).await;
        drop(finished);
        if deferral.await.unwrap_or(false) {
            self.complete(reply).await;
        } else if reply.is_heavy() || self.leaves_menu_picked(&reply) {
            self.responder.defer().await.ok();
            self.complete(reply).await;
        } else {
            self.respond(reply).await;
        }
    }

    async fn work_out(&self, incoming: Incoming) -> Reply {
        let reply = match AssertUnwindSafe(self.reply_to(incoming))
            .catch_unwind()
            .boxed()
            .await
        {
            Ok(Ok(reply)) => reply,
            Ok(Err(error)) => {
                tracing::error!("a command failed: {error}");
                Reply::bare(refusal::fault())
            }
            Err(_panic) => Reply::bare(refusal::mishap()),
        };
        // Whatever refused a form, and however early, its words are given back.
        match reply {
            Reply::Message(refused, rows)
                if refused.tone == Tone::Refused && !self.typed.is_empty() =>
            {
                let refused = forms::with_words_back(refused, self.typed.iter().copied());
                Reply::Message(refused.fitted(&TimeZone::UTC), rows)
            }
            other => other,
        }
    }

    /// A deferred reply that Discord will not take must not be left thinking for ever.
    async fn complete(&self, reply: Reply) {
        if self.expired.is_cancelled() {
            return;
        }
        let (Reply::Message(message, rows) | Reply::Form(_, message, rows)) = reply;
        if self
            .responder
            .complete(self.render(&message), rows)
            .await
            .is_err()
        {
            let instead = self.render(&hosting::reply_refused(&message));
            self.responder.complete(instead, Vec::new()).await.ok();
        }
    }

    /// Suggestions cannot be deferred, and meeting a newcomer is a write. If that has to wait, they
    /// are offered none.
    pub async fn can_suggest(&self) -> bool {
        let meeting = self
            .host
            .referee
            .meet(self.user.id.get(), Some(&self.user.name));
        let in_time = tokio::time::timeout(PATIENCE, meeting).await.is_ok();
        if !in_time {
            let none = CreateInteractionResponse::Autocomplete(Default::default());
            self.responder.respond(none).await.ok();
        }
        in_time
    }

    /// Answers an interaction that has not been deferred.
    pub async fn respond(&self, reply: Reply) {
        let (message, rows) = match reply {
            Reply::Message(message, rows) => (message, rows),
            Reply::Form(form, ..) => {
                self.responder.open(form).await.ok();
                return;
            }
        };
        let sent = self
            .responder
            .respond(self.first_response(&message, rows))
            .await;
        if let Err(SendError::Rejected(_)) = sent {
            let instead = self.first_response(&hosting::reply_refused(&message), Vec::new());
            self.responder.respond(instead).await.ok();
        }
    }

    fn first_response(
        &self,
        message: &Message,
        rows: Vec<CreateActionRow>,
    ) -> CreateInteractionResponse {
        let rendered = self.render(message);
        let reply = CreateInteractionResponseMessage::new()
            .content(rendered.content)
            .embed(rendered.embed)
            .components(rows)
            .files(rendered.files)
            .allowed_mentions(CreateAllowedMentions::new());
        if self.replaces_screen(message) {
            CreateInteractionResponse::UpdateMessage(reply)
        } else {
            CreateInteractionResponse::Message(reply.ephemeral(true))
        }
    }

    /// A refusal or a file leaves the screen that it came from as it was.
    fn replaces_screen(&self, message: &Message) -> bool {
        self.in_place && message.tone != Tone::Refused && message.files.is_empty()
    }

    /// Whether answering with a new message would leave an entry that cannot be picked again.
    fn leaves_menu_picked(&self, reply: &Reply) -> bool {
        self.responder.is_pick
            && matches!(reply, Reply::Message(message, _) if !self.replaces_screen(message))
    }

    fn render(&self, message: &Message) -> layout::Rendered {
        layout::render(message, &self.host.registry.ids(self.server))
    }
}

/// An id starts with the milliseconds since 2015 at which Discord made it.
fn made_at(id: InteractionId) -> Timestamp {
    const DISCORD_EPOCH: Timestamp = Timestamp::constant(1_420_070_400, 0);
    DISCORD_EPOCH + Duration::from_millis(id.get() >> 22)
}

/// Defers if the work is not finished in time, and says whether it had to.
async fn defer_unless(
    finished: oneshot::Receiver<()>,
    patience: Duration,
    responder: Arc<Responder>,
    expired: CancellationToken,
) -> bool {
    if tokio::time::timeout(patience, finished).await.is_ok() {
        return false;
    }
    if responder.defer().await == Err(SendError::Expired) {
        expired.cancel();
    }
    true
}
