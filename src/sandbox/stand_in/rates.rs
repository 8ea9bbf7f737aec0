//! Discord's rate limits, with their headers. None is enforced until a test asks for them.

use std::collections::HashMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::Json;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use serde_json::json;

use super::{Shared, StandIn};

/// So many requests in each window of time.
#[derive(Clone, Copy, Debug)]
pub struct Rate {
    pub requests: u32,
    pub window: Duration,
}

impl Rate {
    /// What Discord allows a whole bot, interactions aside.
    const GLOBAL: Self = Self {
        requests: 50,
        window: Duration::from_secs(1),
    };
    /// What Discord is seen to allow in one channel.
    pub const CHANNEL: Self = Self {
        requests: 5,
        window: Duration::from_secs(5),
    };
}

#[derive(Default)]
pub struct Rates {
    per_channel: Option<Rate>,
    /// By route. The global limit has the empty one.
    windows: HashMap<String, Window>,
    refusals: u32,
}

#[derive(Clone, Copy)]
struct Window {
    rate: Rate,
    ends: Instant,
    requests: u32,
}

impl Window {
    fn is_overrun(&self) -> bool {
        self.requests > self.rate.requests
    }

    fn seconds_left(&self) -> f64 {
        self.ends
            .saturating_duration_since(Instant::now())
            .as_secs_f64()
    }

    fn describe(&self, response: &mut Response) {
        let remaining = self.rate.requests.saturating_sub(self.requests);
        // Rounded up, so that whoever waits that long finds the window over.
        let reset_after = format!("{:.3}", self.seconds_left() + 0.001);
        let reset_after = HeaderValue::try_from(reset_after).expect("a number is ASCII");
        let headers = response.headers_mut();
        headers.insert("x-ratelimit-limit", self.rate.requests.into());
        headers.insert("x-ratelimit-remaining", remaining.into());
        headers.insert("x-ratelimit-reset-after", reset_after);
    }

    fn refusal(&self, global: bool) -> Response {
        let wait = self.seconds_left();
        let body = json!({ "message": "Slow down", "retry_after": wait, "global": global });
        let mut response = (StatusCode::TOO_MANY_REQUESTS, Json(body)).into_response();
        let headers = response.headers_mut();
        headers.insert("retry-after", (wait.ceil() as u64).into());
        if global {
            headers.insert("x-ratelimit-global", HeaderValue::from_static("true"));
        } else {
            self.describe(&mut response);
        }
        response
    }
}

impl Rates {
    fn count(&mut self, route: &str, rate: Rate) -> Window {
        let now = Instant::now();
        let fresh = Window {
            rate,
            ends: now + rate.window,
            requests: 0,
        };
        let window = self.windows.entry(route.to_owned()).or_insert(fresh);
        if window.ends <= now {
            *window = fresh;
        }
        window.requests += 1;
        *window
    }

    /// Counts a request. Returns its channel's window, if it has one, or else its refusal.
    fn admit(&mut self, path: &str) -> Result<Option<Window>, Box<Response>> {
        let (Some(per_channel), Some(route)) = (self.per_channel, path.strip_prefix("/api/v10/"))
        else {
            return Ok(None);
        };
        if route.starts_with("interactions/") || route.starts_with("webhooks/") {
            return Ok(None);
        }
        let global = self.count("", Rate::GLOBAL);
        if global.is_overrun() {
            self.refusals += 1;
            return Err(Box::new(global.refusal(true)));
        }
        if !route.starts_with("channels/") {
            return Ok(None);
        }
        let window = self.count(route, per_channel);
        if window.is_overrun() {
            self.refusals += 1;
            return Err(Box::new(window.refusal(false)));
        }
        Ok(Some(window))
    }
}

impl StandIn {
    /// Enforces Discord's global limit from now on, and this one in each channel.
    pub fn limit_rates(&self, per_channel: Rate) {
        self.shared.state().rates.per_channel = Some(per_channel);
    }

    /// How many requests have been refused for coming too fast.
    pub fn rate_refusals(&self) -> u32 {
        self.shared.state().rates.refusals
    }
}

pub async fn enforce(State(shared): State<Arc<Shared>>, request: Request, next: Next) -> Response {
    let admitted = shared.state().rates.admit(request.uri().path());
    let window = match admitted {
        Ok(window) => window,
        Err(refusal) => return *refusal,
    };
    let mut response = next.run(request).await;
    if let Some(window) = window {
        window.describe(&mut response);
    }
    response
}
