//! The life of an interaction once it is sent: one first response within 3 seconds, then follow-ups
//! and edits.

use std::time::Duration;

use serde_json::Value;
use tokio::sync::watch;
use tokio::time::{Instant, timeout};

use super::errors::{Rejection, Silence};
use super::gateway::Event;
use super::ids::Id;
use super::interactions::{Interaction, Kind, OpenForm, Origin};
use super::messages::{Audience, Content, Shown};
use super::payloads::{Choice, Draft, File, Form};
use super::{StandIn, State, limits};

const FIRST_RESPONSE: Duration = Duration::from_secs(3);
const TOKEN_LIFE: Duration = Duration::from_secs(15 * 60);
/// How long a member waits for a deferred answer.
const PATIENCE: Duration = Duration::from_secs(120);

const REPLY: u64 = 4;
const DEFER_REPLY: u64 = 5;
const DEFER_UPDATE: u64 = 6;
const UPDATE: u64 = 7;
const SUGGEST: u64 = 8;
const FORM: u64 = 9;

pub struct Exchange {
    origin: Origin,
    sent: Instant,
    redelivered: bool,
    /// It was sent while the gateway was stalled.
    stalled: bool,
    acknowledged: bool,
    /// The message that `@original` means.
    original: Option<Id>,
    progress: watch::Sender<Progress>,
}

#[derive(Clone)]
enum Progress {
    Waiting,
    Deferred,
    Rejected,
    Answered(Box<Shown>),
}

impl StandIn {
    /// Sends an interaction and returns the answer, which after a defer is the first edit or
    /// follow-up.
    ///
    /// Any number may be under way at once. Sending one again redelivers it with the same id.
    pub async fn send(&self, interaction: &Interaction) -> Result<Shown, Silence> {
        let mut progress = self.shared.state().deliver(interaction);
        let responded = progress.wait_for(|now| !matches!(now, Progress::Waiting));
        let in_time = timeout(FIRST_RESPONSE, responded).await.is_ok();
        if in_time {
            let finished = progress.wait_for(|now| !matches!(now, Progress::Deferred));
            timeout(PATIENCE, finished).await.ok();
        }
        let last = progress.borrow().clone();
        match last {
            Progress::Answered(shown) => Ok(*shown),
            Progress::Rejected => Err(Silence::Rejected),
            Progress::Deferred if in_time => Err(Silence::Unfinished),
            Progress::Deferred | Progress::Waiting => Err(Silence::Unanswered),
        }
    }
}

impl State {
    fn deliver(&mut self, interaction: &Interaction) -> watch::Receiver<Progress> {
        self.gateway
            .dispatch(&Event::new("INTERACTION_CREATE", interaction.json.clone()));
        let again = |exchange: &mut Exchange| {
            exchange.redelivered = true;
            exchange.sent = Instant::now();
        };
        let exchange = self
            .exchanges
            .entry(interaction.id)
            .and_modify(again)
            .or_insert_with(|| Exchange {
                origin: interaction.origin,
                sent: Instant::now(),
                redelivered: false,
                stalled: self.gateway.is_stalled(),
                acknowledged: false,
                original: None,
                progress: watch::Sender::new(Progress::Waiting),
            });
        exchange.progress.subscribe()
    }

    /// Takes the first response to an interaction.
    pub fn respond(
        &mut self,
        id: Id,
        mut response: Value,
        files: Vec<File>,
    ) -> Result<(), Rejection> {
        let exchange = self
            .exchanges
            .get(&id)
            .ok_or_else(Rejection::unknown_interaction)?;
        if exchange.acknowledged {
            return Err(Rejection::already_answered(exchange.redelivered));
        }
        if exchange.sent.elapsed() > FIRST_RESPONSE {
            return Err(Rejection::too_late(exchange.stalled));
        }
        let kind = response["type"].as_u64().unwrap_or_default();
        let data = response
            .get_mut("data")
            .map(Value::take)
            .unwrap_or_default();
        let (original, shown) = self
            .first_response(exchange.origin, kind, data, files)
            .inspect_err(|_| {
                self.advance(id, Progress::Rejected);
            })?;
        if let Some(exchange) = self.exchanges.get_mut(&id) {
            exchange.acknowledged = true;
            exchange.original = original;
        }
        let progress = match shown {
            Some(shown) => Progress::Answered(Box::new(shown)),
            None => Progress::Deferred,
        };
        self.advance(id, progress);
        Ok(())
    }

    /// Returns the message that `@original` now means, and what was shown.
    fn first_response(
        &mut self,
        origin: Origin,
        response: u64,
        mut data: Value,
        files: Vec<File>,
    ) -> Result<(Option<Id>, Option<Shown>), Rejection> {
        let private = |content| Shown {
            audience: self.reply_audience(origin, true),
            content,
            edited: false,
        };
        match (response, origin.kind, origin.message) {
            (SUGGEST, Kind::Autocomplete { textual }, _) => {
                let choices = data.get_mut("choices").map(Value::take).unwrap_or_default();
                let choices: Vec<Choice> = serde_json::from_value(choices)?;
                limits::choices(&choices, textual)?;
                Ok((None, Some(private(Content::Suggestions(choices)))))
            }
            (REPLY | DEFER_REPLY, Kind::Command | Kind::Press | Kind::Submit, _) => {
                let draft = Draft::parse(data, files)?;
                let id = self.reserve_reply(origin, &draft);
                if response == DEFER_REPLY {
                    return Ok((Some(id), None));
                }
                Ok((Some(id), Some(self.messages.write(id, &draft)?)))
            }
            (DEFER_UPDATE, _, Some(pressed)) => Ok((Some(pressed), None)),
            (UPDATE, _, Some(pressed)) => {
                let draft = Draft::parse(data, files)?;
                if draft.is_blank() {
                    self.messages.refresh(pressed);
                    return Ok((Some(pressed), None));
                }
                let shown = self.messages.write(pressed, &draft)?;
                Ok((Some(pressed), Some(shown)))
            }
            (FORM, Kind::Command | Kind::Press, _) => {
                let form: Form = serde_json::from_value(data)?;
                limits::form(&form)?;
                let shown = private(Content::Form(form.clone()));
                self.messages.show(shown.clone());
                self.forms.insert(origin.member, OpenForm { form, origin });
                Ok((origin.message, Some(shown)))
            }
            _ => Err(Rejection::invalid(format!(
                "a response of type {response} cannot answer this interaction"
            ))),
        }
    }

    pub fn follow_up(&mut self, id: Id, draft: &Draft) -> Result<Value, Rejection> {
        let &Exchange {
            origin, original, ..
        } = self.webhook(id)?;
        // The first follow-up fills in a deferred reply, and so keeps its visibility whatever its
        // own flag.
        let deferred = original.filter(|id| {
            self.messages
                .get(*id)
                .is_ok_and(|message| message.versions.is_empty())
        });
        let message = deferred.unwrap_or_else(|| self.reserve_reply(origin, draft));
        self.write_through(id, message, draft)
    }

    pub fn edit_reply(
        &mut self,
        id: Id,
        message: Option<Id>,
        draft: &Draft,
    ) -> Result<Value, Rejection> {
        let original = self.webhook(id)?.original;
        self.write_through(
            id,
            message
                .or(original)
                .ok_or_else(Rejection::unknown_message)?,
            draft,
        )
    }

    pub fn read_reply(&self, id: Id, message: Option<Id>) -> Result<Value, Rejection> {
        let message = message
            .or(self.webhook(id)?.original)
            .ok_or_else(Rejection::unknown_message)?;
        Ok(self.messages.get(message)?.json())
    }

    fn webhook(&self, id: Id) -> Result<&Exchange, Rejection> {
        let exchange = self
            .exchanges
            .get(&id)
            .filter(|exchange| exchange.acknowledged)
            .ok_or_else(Rejection::unknown_webhook)?;
        if exchange.sent.elapsed() > TOKEN_LIFE {
            Err(Rejection::expired_token())
        } else {
            Ok(exchange)
        }
    }

    fn write_through(&mut self, id: Id, message: Id, draft: &Draft) -> Result<Value, Rejection> {
        if draft.is_blank() && !self.messages.get(message)?.versions.is_empty() {
            self.messages.refresh(message);
            return Ok(self.messages.get(message)?.json());
        }
        let shown = self
            .messages
            .write(message, draft)
            .inspect_err(|_| self.advance(id, Progress::Rejected))?;
        self.advance(id, Progress::Answered(Box::new(shown)));
        Ok(self.messages.get(message)?.json())
    }

    /// Tells whoever is waiting. The first answer stands.
    fn advance(&self, id: Id, next: Progress) {
        let Some(exchange) = self.exchanges.get(&id) else {
            return;
        };
        if !matches!(*exchange.progress.borrow(), Progress::Answered(_)) {
            exchange.progress.send_replace(next);
        }
    }

    fn reserve_reply(&mut self, origin: Origin, draft: &Draft) -> Id {
        let audience = self.reply_audience(origin, draft.is_ephemeral());
        self.messages.reserve(
            origin.channel,
            audience,
            draft.is_ephemeral().then_some(origin.member),
        )
    }

    fn reply_audience(&self, origin: Origin, ephemeral: bool) -> Audience {
        let member = self.world.name_of(origin.member).unwrap_or_default();
        Audience::Reply {
            member,
            public: !ephemeral && origin.channel.dm_member().is_none(),
        }
    }
}
