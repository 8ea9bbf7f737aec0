//! What can go wrong: on the member's side, in the bot's request, or by the bot saying nothing.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// Something that Discord's client would not let a member send.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Unsendable(pub String);

/// The bot did not do what the stand-in was waiting for.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Silence {
    #[error("the bot did not answer within Discord's 3 seconds")]
    Unanswered,
    #[error("the bot deferred its answer and never gave it")]
    Unfinished,
    #[error("Discord would have rejected the bot's answer")]
    Rejected,
    #[error("the bot is not listening to the gateway")]
    Offline,
}

/// Discord's refusal of one of the bot's requests.
#[derive(Debug)]
pub struct Rejection {
    status: StatusCode,
    code: u32,
    pub message: String,
    /// Whether the bot is at fault. A closed DM or a deleted channel is nobody's mistake.
    pub violation: bool,
}

impl Rejection {
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::violation(StatusCode::BAD_REQUEST, 50035, message)
    }

    pub fn unknown_route() -> Self {
        Self::violation(StatusCode::NOT_FOUND, 0, "the stand-in has no such route")
    }

    pub fn unknown_interaction() -> Self {
        Self::violation(
            StatusCode::NOT_FOUND,
            10062,
            "the interaction is unknown, or more than 3 seconds old",
        )
    }

    /// A late answer is not the bot's fault if the interaction reached it late.
    pub fn too_late(stalled: bool) -> Self {
        Self {
            violation: !stalled,
            ..Self::unknown_interaction()
        }
    }

    /// A second answer is to be expected only when the interaction was delivered twice.
    pub fn already_answered(redelivered: bool) -> Self {
        let rejection = Self::violation(
            StatusCode::BAD_REQUEST,
            40060,
            "the interaction was already answered",
        );
        Self {
            violation: !redelivered,
            ..rejection
        }
    }

    pub fn unknown_webhook() -> Self {
        Self::violation(
            StatusCode::NOT_FOUND,
            10015,
            "a follow-up or an edit came before the first response",
        )
    }

    pub fn expired_token() -> Self {
        Self::violation(
            StatusCode::UNAUTHORIZED,
            50027,
            "the interaction's token is more than 15 minutes old",
        )
    }

    pub fn unknown_channel() -> Self {
        Self::mishap(StatusCode::NOT_FOUND, 10003, "Unknown Channel")
    }

    pub fn unknown_server() -> Self {
        Self::mishap(StatusCode::NOT_FOUND, 10004, "Unknown Guild")
    }

    pub fn unknown_member() -> Self {
        Self::mishap(StatusCode::NOT_FOUND, 10007, "Unknown Member")
    }

    pub fn unknown_message() -> Self {
        Self::mishap(StatusCode::NOT_FOUND, 10008, "Unknown Message")
    }

    pub fn missing_access() -> Self {
        Self::mishap(StatusCode::FORBIDDEN, 50001, "Missing Access")
    }

    pub fn missing_permissions() -> Self {
        Self::mishap(StatusCode::FORBIDDEN, 50013, "Missing Permissions")
    }

    pub fn closed_dms() -> Self {
        Self::mishap(
            StatusCode::FORBIDDEN,
            50007,
            "Cannot send messages to this user",
        )
    }

    pub fn no_shared_server() -> Self {
        Self::mishap(
            StatusCode::FORBIDDEN,
            50278,
            "Cannot send messages to this user due to having no mutual guilds",
        )
    }

    fn violation(status: StatusCode, code: u32, message: impl Into<String>) -> Self {
        Self {
            status,
            code,
            message: message.into(),
            violation: true,
        }
    }

    fn mishap(status: StatusCode, code: u32, message: &str) -> Self {
        Self {
            status,
            code,
            message: message.to_owned(),
            violation: false,
        }
    }
}

impl From<serde_json::Error> for Rejection {
    fn from(error: serde_json::Error) -> Self {
        Self::invalid(format!("the body is malformed: {error}"))
    }
}

/// Left on a response, so that one layer can note every violation with its route.
#[derive(Clone)]
pub struct Violation(pub String);

impl IntoResponse for Rejection {
    fn into_response(self) -> Response {
        let mut response = (
            self.status,
            Json(json!({ "code": self.code, "message": self.message })),
        )
            .into_response();
        if self.violation {
            response.extensions_mut().insert(Violation(self.message));
        }
        response
    }
}
