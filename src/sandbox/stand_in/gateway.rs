//! The websocket: one shard, with sessions that can be dropped and resumed.

use std::collections::VecDeque;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket};
use itertools::Itertools;
use serde_json::{Value, json};
use tokio::sync::mpsc::{self, UnboundedSender};
use tokio::time::timeout;

use super::errors::Silence;
use super::ids::Id;
use super::world::bot_user;
use super::{Shared, StandIn, State};

const DISPATCH: u64 = 0;
const HEARTBEAT: u64 = 1;
const IDENTIFY: u64 = 2;
const RESUME: u64 = 6;
const INVALID_SESSION: u64 = 9;
const HELLO: u64 = 10;
const HEARTBEAT_ACK: u64 = 11;

/// Members, presences and message content.
const PRIVILEGED_INTENTS: u64 = 1 << 1 | 1 << 8 | 1 << 15;

/// Long enough for serenity, which waits five seconds before it identifies again.
const PATIENCE: Duration = Duration::from_secs(30);

type Link = UnboundedSender<Message>;

pub struct Event {
    name: &'static str,
    data: Value,
}

impl Event {
    pub fn new(name: &'static str, data: Value) -> Self {
        Self { name, data }
    }
}

#[derive(Default)]
pub struct Gateway {
    session: Option<Session>,
    heartbeats: u64,
    /// What is being kept from the bot, while the connection is stalled.
    held: Option<Vec<Message>>,
    logins: u64,
}

struct Session {
    id: String,
    link: Option<Link>,
    sequence: u64,
    /// Events that no heartbeat has acknowledged yet, kept for a resume.
    backlog: VecDeque<(u64, Message)>,
}

impl Gateway {
    /// With no session the event is lost, as it is on Discord.
    pub fn dispatch(&mut self, event: &Event) {
        let Some(session) = &mut self.session else {
            return;
        };
        session.sequence += 1;
        let json =
            json!({ "op": DISPATCH, "s": session.sequence, "t": event.name, "d": event.data });
        let message = Message::text(json.to_string());
        session
            .backlog
            .push_back((session.sequence, message.clone()));
        self.send(message);
    }

    fn link(&self) -> Option<&Link> {
        self.session
            .as_ref()?
            .link
            .as_ref()
            .filter(|link| !link.is_closed())
    }

    fn send(&mut self, message: Message) {
        if let Some(held) = &mut self.held {
            held.push(message);
        } else if let Some(link) = self.link() {
            send(link, message);
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.held.is_some()
    }

    pub fn logins(&self) -> u64 {
        self.logins
    }

    /// The number of the newest event.
    fn sequence(&self) -> u64 {
        self.session.as_ref().map_or(0, |session| session.sequence)
    }

    /// Whether a heartbeat has acknowledged every event up to this one.
    fn has_read(&self, sequence: u64) -> bool {
        let Some(session) = &self.session else {
            return false;
        };
        session
            .backlog
            .front()
            .is_none_or(|(oldest, _)| *oldest > sequence)
    }

    fn session_on(&mut self, link: &Link) -> Option<&mut Session> {
        self.session.as_mut().filter(|session| {
            session
                .link
                .as_ref()
                .is_some_and(|own| own.same_channel(link))
        })
    }

    fn heartbeat(&mut self, link: &Link, seen: u64) {
        if self.is_stalled() {
            return;
        }
        if let Some(session) = self.session_on(link) {
            session.backlog.retain(|(sequence, _)| *sequence > seen);
            self.heartbeats += 1;
        }
        send(link, frame(HEARTBEAT_ACK, &Value::Null));
    }

    fn resume(&mut self, link: &Link, request: &Value) {
        let Some(session) = self
            .session
            .as_mut()
            .filter(|session| request["session_id"] == session.id)
        else {
            return send(link, frame(INVALID_SESSION, &json!(false)));
        };
        session.link = Some(link.clone());
        let seen = request["seq"].as_u64().unwrap_or_default();
        for (_, missed) in session
            .backlog
            .iter()
            .filter(|(sequence, _)| *sequence > seen)
        {
            send(link, missed.clone());
        }
        self.dispatch(&Event::new("RESUMED", json!({})));
    }
}

impl State {
    fn identify(&mut self, link: &Link, request: &Value, url: &str) {
        if request["intents"].as_u64().unwrap_or_default() & PRIVILEGED_INTENTS != 0 {
            self.violations
                .push("the bot asked for a privileged intent".into());
            return send(link, close(4014));
        }
        self.gateway.logins += 1;
        if self.faults.refuses_login() {
            return send(link, frame(INVALID_SESSION, &json!(false)));
        }
        // A stall belongs to the connection that this one replaces.
        self.gateway.held = None;
        let id = Id::fresh().to_string();
        let servers = self
            .world
            .servers_with_bot()
            .map(|server| json!({ "id": server.id, "unavailable": true }))
            .collect_vec();
        let ready = json!({
            "v": 10, "user": bot_user(), "session_id": id, "resume_gateway_url": url,
            "shard": [0, 1], "application": { "id": Id::BOT, "flags": 0 }, "guilds": servers,
        });
        self.gateway.session = Some(Session {
            id,
            link: Some(link.clone()),
            sequence: 0,
            backlog: VecDeque::new(),
        });
        self.gateway.dispatch(&Event::new("READY", ready));
        if self.faults.withholds_servers {
            return;
        }
        for server in self.world.servers_with_bot() {
            self.gateway.dispatch(&server.arrival());
        }
    }
}

impl Shared {
    pub fn gateway_url(&self) -> String {
        format!("ws://{}/socket", self.address)
    }

    fn receive(&self, link: &Link, text: &str) {
        let Ok(json) = serde_json::from_str::<Value>(text) else {
            return send(link, close(4002));
        };
        let mut state = self.state();
        match json["op"].as_u64() {
            Some(HEARTBEAT) => state
                .gateway
                .heartbeat(link, json["d"].as_u64().unwrap_or_default()),
            Some(IDENTIFY) => state.identify(link, &json["d"], &self.gateway_url()),
            Some(RESUME) => state.gateway.resume(link, &json["d"]),
            _ => {}
        }
        self.heard.notify_waiters();
    }

    pub(super) async fn until(&self, holds: impl Fn(&State) -> bool) {
        loop {
            let heard = self.heard.notified();
            if holds(&self.state()) {
                return;
            }
            heard.await;
        }
    }
}

pub async fn serve(shared: Arc<Shared>, mut socket: WebSocket) {
    let (link, mut outgoing) = mpsc::unbounded_channel();
    send(
        &link,
        frame(HELLO, &json!({ "heartbeat_interval": 41_250 })),
    );
    loop {
        tokio::select! {
            Some(message) = outgoing.recv() => drop(socket.send(message).await),
            // Reading on after a close frame is what sends the answer to it.
            incoming = socket.recv() => match incoming {
                Some(Ok(Message::Text(text))) => shared.receive(&link, &text),
                Some(Ok(_)) => {}
                Some(Err(_)) | None => return,
            },
        }
    }
}

impl StandIn {
    /// Waits until the bot is connected, has registered its commands and has read every event so
    /// far.
    pub async fn catch_up(&self) -> Result<(), Silence> {
        // The first heartbeat shows that the events were read. The second gives the tasks that
        // were spawned for them time to start.
        let exchange = async {
            self.heartbeat().await;
            self.heartbeat().await;
            if !self.shared.state().faults.withholds_servers {
                self.await_commands().await;
            }
        };
        timeout(PATIENCE, exchange)
            .await
            .map_err(|_| Silence::Offline)
    }

    async fn heartbeat(&self) {
        loop {
            self.shared
                .until(|state| state.commands.has(None) && state.gateway.link().is_some())
                .await;
            let before = self.shared.state().gateway.heartbeats;
            let sent = self.shared.state().gateway.sequence();
            self.request_heartbeat();
            let answered =
                |state: &State| state.gateway.heartbeats > before && state.gateway.has_read(sent);
            // The request is lost if the connection was about to close.
            if timeout(Duration::from_millis(500), self.shared.until(answered))
                .await
                .is_ok()
            {
                return;
            }
        }
    }

    /// Asks for a heartbeat, which also wakes a shard that is waiting to read.
    pub fn request_heartbeat(&self) {
        self.shared
            .state()
            .gateway
            .send(frame(HEARTBEAT, &Value::Null));
    }

    /// Closes the connection. If it is resumable, the bot gets what it missed; if not, it must
    /// identify again.
    pub fn drop_gateway(&self, resumable: bool) {
        self.close_gateway(4000);
        if !resumable {
            self.shared.state().gateway.session = None;
        }
    }

    /// Closes the connection with one of Discord's close codes.
    pub fn close_gateway(&self, code: u16) {
        let gateway = &mut self.shared.state().gateway;
        gateway.send(close(code));
        if let Some(session) = &mut gateway.session {
            session.link = None;
        }
    }

    /// Leaves the connection open, and sends nothing over it.
    pub fn stall_gateway(&self) {
        self.shared.state().gateway.held.get_or_insert_default();
    }

    /// Ends a stall, sending all that it held back.
    pub fn release_gateway(&self) {
        let gateway = &mut self.shared.state().gateway;
        for message in gateway.held.take().unwrap_or_default() {
            gateway.send(message);
        }
    }
}

/// A closed link is not an error: the backlog keeps what matters.
fn send(link: &Link, message: Message) {
    drop(link.send(message));
}

fn frame(op: u64, data: &Value) -> Message {
    Message::text(json!({ "op": op, "d": data }).to_string())
}

fn close(code: u16) -> Message {
    Message::Close(Some(CloseFrame {
        code,
        reason: "".into(),
    }))
}
