//! A record of the bot's requests and their answers, to be checked against Discord's own description of its API.

use std::fs::File;
use std::io::Write;
use std::sync::Arc;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{DefaultBodyLimit, FromRequest, Request, State};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::Response;
use serde_json::json;

use super::routes::Payload;

/// Writes each request to the API as a line of JSON: `method`, `path`, `body` without its files,
/// and the answer's `status` and JSON.
pub fn record(router: Router, file: File) -> Router {
    router
        .layer(middleware::from_fn_with_state(Arc::new(file), write))
        .layer(DefaultBodyLimit::disable())
}

async fn write(
    State(file): State<Arc<File>>,
    request: Request,
    next: Next,
) -> Result<Response, StatusCode> {
    if !request.uri().path().starts_with("/api/") {
        return Ok(next.run(request).await);
    }
    let (head, body) = request.into_parts();
    let bytes = to_bytes(body, usize::MAX)
        .await
        .map_err(|_| StatusCode::BAD_REQUEST)?;
    let copy = Request::from_parts(head.clone(), Body::from(bytes.clone()));
    let body = Payload::from_request(copy, &())
        .await
        .ok()
        .map(|payload| payload.json);
    let (method, uri) = (head.method.clone(), head.uri.clone());
    let (head, answer) = next
        .run(Request::from_parts(head, Body::from(bytes)))
        .await
        .into_parts();
    let answer = to_bytes(answer, usize::MAX)
        .await
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    let line = json!({
        "method": method.as_str(), "path": uri.path(), "body": body, "status": head.status.as_u16(),
        "answer": serde_json::from_slice::<serde_json::Value>(&answer).ok(),
    });
    // One write for each line, so that several sandboxes can append to the same file.
    (&*file)
        .write_all(format!("{line}\n").as_bytes())
        .map_err(|_| StatusCode::INTERNAL_SERVER_ERROR)?;
    Ok(Response::from_parts(head, Body::from(answer)))
}
