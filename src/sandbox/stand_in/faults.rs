//! What a test can make go wrong with logging in, and with the time.

use std::sync::Arc;

use axum::extract::{self, Request};
use axum::http::HeaderValue;
use axum::http::header::DATE;
use axum::middleware::Next;
use axum::response::Response;
use jiff::{SignedDuration, Timestamp};
use serde_json::{Value, json};

use super::ids::Id;
use super::{Shared, StandIn, State};

const LOGINS_A_DAY: u64 = 1000;
const DAY_IN_MILLISECONDS: u64 = 86_400_000;

#[derive(Default)]
pub struct Faults {
    handshakes_to_hang: u32,
    logins_to_refuse: u32,
    /// Logins that were made today before the stand-in started.
    earlier_logins: u64,
    /// How far Discord's clock is ahead of this machine's.
    pub clock_lead: SignedDuration,
    /// How far the date on its responses is ahead of its own clock.
    date_lead: SignedDuration,
    /// Whose token the bot has, if not its usual application's.
    pub application: Option<Id>,
    pub withholds_servers: bool,
}

impl Faults {
    pub fn hangs_handshake(&mut self) -> bool {
        take_one(&mut self.handshakes_to_hang)
    }

    pub fn refuses_login(&mut self) -> bool {
        take_one(&mut self.logins_to_refuse)
    }
}

fn take_one(count: &mut u32) -> bool {
    let had_one = *count > 0;
    *count = count.saturating_sub(1);
    had_one
}

impl State {
    /// Discord's `session_start_limit`.
    pub fn login_limit(&self) -> Value {
        let used = self.faults.earlier_logins + self.gateway.logins();
        json!({
            "total": LOGINS_A_DAY, "remaining": LOGINS_A_DAY.saturating_sub(used),
            "reset_after": DAY_IN_MILLISECONDS, "max_concurrency": 1,
        })
    }
}

impl StandIn {
    /// So many coming connections to the gateway are accepted, and never answered.
    pub fn hang_handshakes(&self, count: u32) {
        self.shared.state().faults.handshakes_to_hang = count;
    }

    /// So many coming logins are answered with Invalid Session.
    pub fn refuse_logins(&self, count: u32) {
        self.shared.state().faults.logins_to_refuse = count;
    }

    /// Counts so many more logins against today's limit.
    pub fn use_logins(&self, count: u64) {
        self.shared.state().faults.earlier_logins += count;
    }

    /// How often the bot has logged in, or tried to.
    pub fn logins(&self) -> u64 {
        self.shared.state().gateway.logins()
    }

    /// Puts Discord's clock ahead of this machine's, which is how a host's wrong clock looks.
    pub fn lead_clock_by(&self, lead: SignedDuration) {
        self.shared.state().faults.clock_lead = lead;
    }

    /// Puts the date on responses ahead of the one in ids, as a proxy with a wrong clock does.
    pub fn lead_date_by(&self, lead: SignedDuration) {
        self.shared.state().faults.date_lead = lead;
    }

    /// Describes no server after a login, which is how one that serenity cannot parse looks.
    pub fn withhold_servers(&self) {
        self.shared.state().faults.withholds_servers = true;
    }

    /// From now on the bot's token is that of another application.
    pub fn change_application(&self, name: &str) {
        self.shared.state().faults.application = Some(Id::named(name));
    }
}

/// Dates each response by Discord's clock.
pub async fn date(
    extract::State(shared): extract::State<Arc<Shared>>,
    request: Request,
    next: Next,
) -> Response {
    let mut response = next.run(request).await;
    let now = {
        let faults = &shared.state().faults;
        Timestamp::now() + faults.clock_lead + faults.date_lead
    };
    let date = now.strftime("%a, %d %b %Y %H:%M:%S GMT").to_string();
    let date = HeaderValue::try_from(date).expect("a date is ASCII");
    response.headers_mut().insert(DATE, date);
    response
}
