//! The part of Discord's HTTP API that the bot uses.

use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{
    DefaultBodyLimit, FromRequest, Multipart, Path, Request, State, WebSocketUpgrade,
};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::middleware::{self, Next};
use axum::response::Response;
use axum::routing::{get, patch, post, put};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::commands::command_id;
use super::errors::{Rejection, Violation};
use super::ids::Id;
use super::payloads::{Draft, File};
use super::world::bot_user;
use super::{Shared, faults, gateway, rates, tree};

type Discord = State<Arc<Shared>>;
type Answer = Result<Json<Value>, Rejection>;

pub fn router(shared: Arc<Shared>) -> Router {
    let api = Router::new()
        .route("/gateway", get(gateway_address))
        .route("/gateway/bot", get(gateway_address))
        .route("/oauth2/applications/@me", get(application))
        .route("/applications/{application}/commands", put(register))
        .route("/users/@me", get(async || Json(bot_user())))
        .route("/users/@me/channels", post(open_dm))
        .route("/guilds/{server}/members/{member}", get(member))
        .route("/channels/{channel}/messages", post(create_message))
        .route(
            "/channels/{channel}/messages/{message}",
            patch(edit_message),
        )
        .route(
            "/interactions/{interaction}/{token}/callback",
            post(respond),
        )
        .route("/webhooks/{application}/{token}", post(follow_up))
        .route(
            "/webhooks/{application}/{token}/messages/{message}",
            get(read_reply).patch(edit_reply),
        );
    Router::new()
        .nest("/api/v10", api)
        .route("/socket", get(socket))
        .route("/attachments/{attachment}", get(download))
        .fallback(async || Rejection::unknown_route())
        .method_not_allowed_fallback(async || Rejection::unknown_route())
        .layer(DefaultBodyLimit::disable())
        .layer(middleware::from_fn_with_state(
            Arc::clone(&shared),
            note_violation,
        ))
        .layer(middleware::from_fn_with_state(
            Arc::clone(&shared),
            rates::enforce,
        ))
        .layer(middleware::from_fn_with_state(
            Arc::clone(&shared),
            faults::date,
        ))
        .with_state(shared)
}

async fn note_violation(State(shared): Discord, request: Request, next: Next) -> Response {
    let method = request.method().clone();
    let uri = request.uri().clone();
    let response = next.run(request).await;
    if let Some(Violation(message)) = response.extensions().get() {
        shared
            .state()
            .violations
            .push(format!("{message} ({method} {})", uri.path()));
    }
    response
}

/// A request's JSON, whether it came alone or as `payload_json` beside files.
pub struct Payload {
    pub json: Value,
    files: Vec<File>,
}

impl Payload {
    fn draft(self) -> Result<Draft, Rejection> {
        Ok(Draft::parse(self.json, self.files)?)
    }
}

impl<S: Send + Sync> FromRequest<S> for Payload {
    type Rejection = Rejection;

    async fn from_request(request: Request, state: &S) -> Result<Self, Rejection> {
        let kind = request.headers().get(CONTENT_TYPE);
        let has_files = kind.is_some_and(|kind| kind.as_bytes().starts_with(b"multipart/"));
        if !has_files {
            let Json(json) = Json::from_request(request, state)
                .await
                .map_err(unreadable)?;
            return Ok(Self {
                json,
                files: Vec::new(),
            });
        }
        let mut parts = Multipart::from_request(request, state)
            .await
            .map_err(unreadable)?;
        let mut payload = Self {
            json: Value::Null,
            files: Vec::new(),
        };
        while let Some(part) = parts.next_field().await.map_err(unreadable)? {
            let name = part.file_name().map(str::to_owned);
            let bytes = part.bytes().await.map_err(unreadable)?;
            match name {
                Some(name) => payload.files.push(File {
                    id: Id::fresh(),
                    name,
                    bytes,
                }),
                None => payload.json = serde_json::from_slice(&bytes)?,
            }
        }
        Ok(payload)
    }
}

fn unreadable(error: impl std::error::Error) -> Rejection {
    Rejection::invalid(format!("the body cannot be read: {error}"))
}

async fn socket(State(shared): Discord, upgrade: WebSocketUpgrade) -> Response {
    let hangs = shared.state().faults.hangs_handshake();
    if hangs {
        return std::future::pending().await;
    }
    upgrade.on_upgrade(|socket| gateway::serve(shared, socket))
}

async fn gateway_address(State(shared): Discord) -> Json<Value> {
    let limit = shared.state().login_limit();
    Json(json!({ "url": shared.gateway_url(), "shards": 1, "session_start_limit": limit }))
}

async fn application(State(shared): Discord) -> Json<Value> {
    let id = shared.state().faults.application.unwrap_or(Id::BOT);
    Json(json!({
        "id": id, "name": "Catspaw", "description": "", "verify_key": "", "bot_public": false,
        "bot_require_code_grant": false, "owner": { "id": Id::OWNER, "username": "owner" },
    }))
}

async fn register(State(shared): Discord, Payload { json, .. }: Payload) -> Answer {
    let commands = Vec::<tree::Node>::deserialize(&json)?;
    tree::check(&commands)?;
    let registered = commands.iter().enumerate().map(|(n, command)| {
        json!({
            "id": command_id(&command.name), "application_id": Id::BOT, "version": "1",
            "type": 1, "name": command.name, "description": command.description,
            "options": json[n].get("options").unwrap_or(&json!([])),
        })
    });
    let registered = registered.collect();
    shared.state().commands = commands;
    shared.heard.notify_waiters();
    Ok(Json(registered))
}

async fn open_dm(State(shared): Discord, Payload { json, .. }: Payload) -> Answer {
    let member = Id::deserialize(&json["recipient_id"])?;
    let channel = member
        .member_name()
        .and(member.dm_channel())
        .ok_or_else(Rejection::no_shared_server)?;
    let user = shared.state().world.user_json(member);
    Ok(Json(
        json!({ "id": channel, "type": 1, "recipients": [user] }),
    ))
}

async fn member(State(shared): Discord, Path((server, member)): Path<(u64, u64)>) -> Answer {
    shared
        .state()
        .world
        .member(Id(server), Id(member))
        .map(Json)
}

async fn create_message(
    State(shared): Discord,
    Path(channel): Path<u64>,
    payload: Payload,
) -> Answer {
    shared
        .state()
        .create_message(Id(channel), &payload.draft()?)
        .map(Json)
}

async fn edit_message(
    State(shared): Discord,
    Path((channel, message)): Path<(u64, u64)>,
    payload: Payload,
) -> Answer {
    shared
        .state()
        .edit_message(Id(channel), Id(message), &payload.draft()?)
        .map(Json)
}

async fn respond(
    State(shared): Discord,
    Path((_, token)): Path<(u64, String)>,
    Payload { json, files }: Payload,
) -> Result<StatusCode, Rejection> {
    shared.state().respond(interaction(&token)?, json, files)?;
    Ok(StatusCode::NO_CONTENT)
}

async fn follow_up(
    State(shared): Discord,
    Path((_, token)): Path<(u64, String)>,
    payload: Payload,
) -> Answer {
    shared
        .state()
        .follow_up(interaction(&token)?, &payload.draft()?)
        .map(Json)
}

/// An application, a token, and a message's id or `@original`.
type ReplyPath = Path<(u64, String, String)>;

async fn read_reply(State(shared): Discord, Path((_, token, message)): ReplyPath) -> Answer {
    shared
        .state()
        .read_reply(interaction(&token)?, message.parse().ok().map(Id))
        .map(Json)
}

async fn edit_reply(
    State(shared): Discord,
    Path((_, token, message)): ReplyPath,
    payload: Payload,
) -> Answer {
    shared
        .state()
        .edit_reply(
            interaction(&token)?,
            message.parse().ok().map(Id),
            &payload.draft()?,
        )
        .map(Json)
}

async fn download(
    State(shared): Discord,
    Path(attachment): Path<u64>,
) -> Result<Bytes, StatusCode> {
    shared
        .state()
        .uploads
        .get(&Id(attachment))
        .map(|file| file.bytes.clone())
        .ok_or(StatusCode::NOT_FOUND)
}

fn interaction(token: &str) -> Result<Id, Rejection> {
    token
        .strip_prefix("token-")
        .and_then(|id| id.parse().ok())
        .map(Id)
        .ok_or_else(Rejection::unknown_interaction)
}
