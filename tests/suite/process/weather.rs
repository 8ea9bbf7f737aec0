//! Discord on a bad day: a layer over the stand-in that spoils chosen requests.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use axum::Json;
use axum::body::{Body, to_bytes};
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::harness::{Venue, until};
use super::stand_in::Rate;

#[derive(Clone, Copy, Debug)]
pub enum Fault {
    /// Answers with this status and JSON code, having done nothing.
    Refuse(u16, u32),
    /// A 429 that says how many seconds to wait.
    RetryAfter(f64),
    /// The same, for the whole bot.
    GlobalRetryAfter(f64),
    /// A proxy's page of HTML, with nothing done.
    BadGateway,
    /// Does the work, and then answers 500.
    FailAfter,
    /// Does the work, and answers with what serenity cannot parse.
    Garble,
    /// Does the work, and never answers.
    HangAfter,
    /// Does nothing, and never answers.
    Hang,
    /// Lets the request through, so that a test can wait for it.
    Pass,
}

pub const RATE_LIMITED: Fault = Fault::RetryAfter(0.1);

/// The faults still to come, each for the next request whose path or body holds its words. `*`
/// parts them.
#[derive(Clone, Default)]
pub struct Weather(Arc<Mutex<VecDeque<(String, Fault)>>>);

impl Weather {
    /// A venue that bots reach by TLS, with rate limits that are Discord's but for a shorter
    /// window.
    pub async fn venue() -> (Venue, Self) {
        let weather = Self::default();
        let layer = from_fn_with_state(weather.clone(), spoil);
        let mut venue = Venue::wrapped(|router| router.layer(layer)).await;
        let window = Duration::from_millis(400);
        venue.discord.limit_rates(Rate {
            window,
            ..Rate::CHANNEL
        });
        venue.use_tls().await;
        (venue, weather)
    }

    /// How many faults have yet to meet their request.
    pub fn left(&self) -> usize {
        self.0.lock().unwrap().len()
    }

    pub fn forecast(&self, words: &str, faults: impl IntoIterator<Item = Fault>) {
        self.0
            .lock()
            .unwrap()
            .extend(faults.into_iter().map(|fault| (words.to_owned(), fault)));
    }

    pub fn clear(&self) {
        self.0.lock().unwrap().clear();
    }

    /// Waits until every fault has met its request.
    pub async fn passed(&self) {
        until("the requests that were to fail", async || {
            self.0.lock().unwrap().is_empty().then_some(())
        })
        .await;
    }

    fn take(&self, request: &str) -> Option<Fault> {
        let mut coming = self.0.lock().unwrap();
        let at = coming
            .iter()
            .position(|(words, _)| words.split('*').all(|part| request.contains(part)))?;
        coming.remove(at).map(|(_, fault)| fault)
    }
}

async fn spoil(State(weather): State<Weather>, request: Request, next: Next) -> Response {
    let (head, body) = request.into_parts();
    let Ok(body) = to_bytes(body, usize::MAX).await else {
        return StatusCode::BAD_REQUEST.into_response();
    };
    let fault = weather.take(&format!("{} {}", head.uri, String::from_utf8_lossy(&body)));
    let work = next.run(Request::from_parts(head, Body::from(body)));
    let error = |status, code: u32| {
        let body = json!({ "code": code, "message": "Not now", "retry_after": 0.1 });
        (StatusCode::from_u16(status).unwrap(), Json(body)).into_response()
    };
    match fault.unwrap_or(Fault::Pass) {
        Fault::Pass => work.await,
        Fault::Refuse(status, code) => error(status, code),
        Fault::RetryAfter(wait) => {
            ([("retry-after", wait.to_string())], error(429, 0)).into_response()
        }
        Fault::GlobalRetryAfter(wait) => {
            let headers = [
                ("retry-after", wait.to_string()),
                ("x-ratelimit-global", "true".into()),
            ];
            (headers, error(429, 0)).into_response()
        }
        Fault::BadGateway => (StatusCode::BAD_GATEWAY, "<html>Bad Gateway</html>").into_response(),
        Fault::FailAfter => {
            work.await;
            error(500, 0)
        }
        Fault::Garble => {
            work.await;
            Json(json!({ "id": [] })).into_response()
        }
        Fault::HangAfter => {
            work.await;
            std::future::pending().await
        }
        Fault::Hang => std::future::pending().await,
    }
}
