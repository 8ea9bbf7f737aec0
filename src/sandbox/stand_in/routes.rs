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

use super::errors::{Rejection, Violation};
use super::ids::Id;
use super::management::Managed;
use super::payloads::{Draft, File};
use super::server::{PIN_MESSAGES, Server};
use super::world::{bot_user, user};
use super::{Shared, faults, gateway, rates};

type Discord = State<Arc<Shared>>;
type Answer = Result<Json<Value>, Rejection>;

pub fn router(shared: Arc<Shared>) -> Router {
    let api = Router::new()
        .route("/gateway", get(gateway_address))
        .route("/gateway/bot", get(gateway_address))
        .route("/oauth2/applications/@me", get(application))
        .route("/applications/{application}/commands", put(register))
        .route(
            "/applications/{application}/guilds/{server}/commands",
            get(server_commands).put(register_in_server),
        )
        .route("/guilds/{server}/roles", post(create_role))
        .route("/guilds/{server}/channels", post(create_channel))
        .route(
            "/guilds/{server}/members/{member}/roles/{role}",
            put(give_role),
        )
        .route("/channels/{channel}/permissions/{target}", put(overwrite))
        .route("/channels/{channel}/pins/{message}", put(pin))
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
        "bot_require_code_grant": false, "owner": user(Id::OWNER, "owner"), "icon": null,
        "type": null, "flags": 0, "flags_new": "0", "redirect_uris": [], "team": null,
        "interactions_endpoint_url": null, "role_connections_verification_url": null,
        "approximate_guild_count": 1, "approximate_user_install_count": 0,
        "approximate_user_authorization_count": 0, "explicit_content_filter": 0,
        "eligible_oauth2_scopes": [],
    }))
}

async fn register(State(shared): Discord, Payload { json, .. }: Payload) -> Answer {
    let registered = shared.state().commands.register(None, &json)?;
    shared.heard.notify_waiters();
    Ok(Json(registered))
}

async fn server_commands(State(shared): Discord, Path((_, server)): Path<(u64, u64)>) -> Answer {
    let mut state = shared.state();
    state.world.joined(Id(server))?;
    Ok(Json(state.commands.describe(Id(server))))
}

async fn register_in_server(
    State(shared): Discord,
    Path((_, server)): Path<(u64, u64)>,
    Payload { json, .. }: Payload,
) -> Answer {
    shared.state().world.joined(Id(server))?;
    let registered = shared.state().commands.register(Some(Id(server)), &json)?;
    shared.heard.notify_waiters();
    Ok(Json(registered))
}

/// Changes a server, and tells the bot of it.
fn manage(shared: &Shared, server: Id, change: impl FnOnce(&mut Server) -> Managed) -> Answer {
    let mut state = shared.state();
    let (answer, event) = change(state.world.joined(server)?)?;
    if let Some(event) = event {
        state.gateway.dispatch(&event);
    }
    Ok(Json(answer))
}

async fn create_role(
    State(shared): Discord,
    Path(server): Path<u64>,
    Payload { json, .. }: Payload,
) -> Answer {
    manage(&shared, Id(server), |server| server.create_role(&json))
}

async fn create_channel(
    State(shared): Discord,
    Path(server): Path<u64>,
    Payload { json, .. }: Payload,
) -> Result<(StatusCode, Json<Value>), Rejection> {
    let made = manage(&shared, Id(server), |server| server.create_channel(&json))?;
    Ok((StatusCode::CREATED, made))
}

async fn give_role(
    State(shared): Discord,
    Path((server, member, role)): Path<(u64, u64, u64)>,
) -> Result<StatusCode, Rejection> {
    manage(&shared, Id(server), |server| {
        server.give_role(Id(member), Id(role))
    })
    .map(|_| StatusCode::NO_CONTENT)
}

async fn overwrite(
    State(shared): Discord,
    Path((channel, target)): Path<(u64, u64)>,
    Payload { json, .. }: Payload,
) -> Result<StatusCode, Rejection> {
    let server = shared
        .state()
        .world
        .channel(Id(channel))
        .ok_or_else(Rejection::unknown_channel)?
        .0
        .id;
    manage(&shared, server, |server| {
        server.overwrite(Id(channel), Id(target), &json)
    })
    .map(|_| StatusCode::NO_CONTENT)
}

async fn pin(
    State(shared): Discord,
    Path((channel, message)): Path<(u64, u64)>,
) -> Result<StatusCode, Rejection> {
    let state = shared.state();
    let (server, _) = state
        .world
        .channel(Id(channel))
        .ok_or_else(Rejection::unknown_channel)?;
    state.messages.get(Id(message))?;
    if !server.allows(Id::BOT, PIN_MESSAGES) {
        return Err(Rejection::missing_permissions());
    }
    Ok(StatusCode::NO_CONTENT)
}

async fn open_dm(State(shared): Discord, Payload { json, .. }: Payload) -> Answer {
    let member = Id::deserialize(&json["recipient_id"])?;
    let channel = member
        .member_name()
        .and(member.dm_channel())
        .ok_or_else(Rejection::no_shared_server)?;
    let user = shared.state().world.user_json(member);
    Ok(Json(
        json!({ "id": channel, "type": 1, "flags": 0, "recipients": [user] }),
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
