//! Every message that the bot has sent, and who was shown it.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use itertools::Itertools;
use serde_json::{Value, json};

use super::errors::Rejection;
use super::ids::Id;
use super::payloads::{Body, Choice, Draft, EPHEMERAL, Form, plain};
use super::world::bot_user;
use super::{State, limits};

/// Discord promises only "a few minutes".
const NONCE_LIFE: Duration = Duration::from_secs(120);

/// Something that appeared on somebody's screen.
#[derive(Clone, Debug)]
pub struct Shown {
    pub audience: Audience,
    pub content: Content,
    pub edited: bool,
}

/// The order of the variants is the order in which things are shown.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Audience {
    Reply {
        member: String,
        public: bool,
    },
    Dm {
        member: String,
    },
    Channel {
        server: String,
        name: String,
        public: bool,
    },
}

#[derive(Clone, Debug)]
pub enum Content {
    Message(Body),
    Form(Form),
    Suggestions(Vec<Choice>),
}

pub struct Message {
    pub id: Id,
    pub channel: Id,
    /// The one member who sees it, if it is ephemeral.
    pub only_for: Option<Id>,
    /// Oldest first. A deferred reply has none yet.
    pub versions: Vec<Body>,
    /// The menu entry that each member has picked since the message was last updated.
    pub picked: HashMap<Id, Value>,
    audience: Audience,
    batch: u64,
}

#[derive(Default)]
pub struct Messages {
    all: HashMap<Id, Message>,
    nonces: HashMap<String, (Id, Instant)>,
    unread: Vec<Shown>,
    batch: u64,
}

impl Message {
    pub fn json(&self) -> Value {
        let blank = Body::default();
        let body = self.versions.last().unwrap_or(&blank);
        let attachments = body.files.iter().map(|file| {
            let url = format!("attachment://{}", file.name);
            file.json(&url)
        });
        let flags = self.only_for.map_or(0, |_| EPHEMERAL);
        json!({
            "id": self.id, "channel_id": self.channel, "author": bot_user(), "type": 0,
            "timestamp": jiff::Timestamp::now().to_string(), "flags": flags,
            "content": body.content, "embeds": body.embeds_json(), "components": body.rows_json(),
            "edited_timestamp": null,
            "attachments": attachments.collect_vec(), "tts": false, "pinned": false,
            "mention_everyone": false, "mentions": [], "mention_roles": [],
        })
    }
}

impl Messages {
    pub fn get(&self, id: Id) -> Result<&Message, Rejection> {
        self.all.get(&id).ok_or_else(Rejection::unknown_message)
    }

    /// In the reverse of the order in which they were shown, which no race between requests can
    /// change.
    pub fn newest_first(&self) -> impl Iterator<Item = &Message> {
        self.all
            .values()
            .sorted_by_key(|message| (message.batch, &message.audience, message.id))
            .rev()
    }

    /// Makes a message with nothing in it yet.
    pub fn reserve(&mut self, channel: Id, audience: Audience, only_for: Option<Id>) -> Id {
        let id = Id::fresh();
        self.all.insert(
            id,
            Message {
                id,
                channel,
                only_for,
                versions: Vec::new(),
                picked: HashMap::new(),
                audience,
                batch: self.batch,
            },
        );
        id
    }

    /// Gives a message its first version, or its next.
    pub fn write(&mut self, id: Id, draft: &Draft) -> Result<Shown, Rejection> {
        let message = self
            .all
            .get_mut(&id)
            .ok_or_else(Rejection::unknown_message)?;
        let body = draft.over(message.versions.last().unwrap_or(&Body::default()));
        limits::message(draft, &body)?;
        let edited = !message.versions.is_empty();
        message.versions.push(body.clone());
        message.picked.clear();
        let shown = Shown {
            audience: message.audience.clone(),
            content: Content::Message(body),
            edited,
        };
        self.show(shown.clone());
        Ok(shown)
    }

    /// An update that changes nothing still clears the message's menu.
    pub fn refresh(&mut self, id: Id) {
        if let Some(message) = self.all.get_mut(&id) {
            message.picked.clear();
        }
    }

    /// Says whether the client sends the pick, which it does not if the entry is still picked.
    pub fn pick(&mut self, id: Id, member: Id, values: &Value) -> bool {
        let message = self.all.get_mut(&id);
        message.is_some_and(|message| {
            message.picked.insert(member, values.clone()).as_ref() != Some(values)
        })
    }

    pub fn show(&mut self, shown: Shown) {
        self.unread.push(shown);
    }

    pub fn take_shown(&mut self) -> Vec<Shown> {
        self.batch += 1;
        self.unread
            .drain(..)
            .sorted_by(|a, b| a.audience.cmp(&b.audience))
            .collect()
    }
}

impl State {
    pub fn create_message(&mut self, channel: Id, draft: &Draft) -> Result<Value, Rejection> {
        let audience = self.world.audience(channel)?;
        if let Some(member) = channel.dm_member() {
            self.world.accepts_dms(member)?;
        }
        let nonce = draft.nonce.as_ref().map(plain);
        if draft.enforce_nonce == Some(true)
            && let Some((first, sent)) = nonce
                .as_ref()
                .and_then(|nonce| self.messages.nonces.get(nonce))
            && sent.elapsed() < NONCE_LIFE
        {
            return Ok(self.messages.get(*first)?.json());
        }
        let id = self.messages.reserve(channel, audience, None);
        self.messages.write(id, draft)?;
        if let Some(nonce) = nonce {
            self.messages.nonces.insert(nonce, (id, Instant::now()));
        }
        Ok(self.messages.get(id)?.json())
    }

    pub fn edit_message(&mut self, channel: Id, id: Id, draft: &Draft) -> Result<Value, Rejection> {
        let audience = self.world.audience(channel)?;
        // An ephemeral message is reached only through its interaction.
        let message = self
            .messages
            .all
            .get_mut(&id)
            .filter(|message| message.channel == channel && message.only_for.is_none());
        // The channel may have been made public since the message was sent.
        message.ok_or_else(Rejection::unknown_message)?.audience = audience;
        self.messages.write(id, draft)?;
        Ok(self.messages.get(id)?.json())
    }
}
