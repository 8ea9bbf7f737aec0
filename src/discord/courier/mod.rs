//! Emptying the outbox. Each lane is sent in order by a task of its own, so that no closed DM holds
//! up another. Each request waits at a turnstile, which shares Discord's patience fairly.

mod deliver;
mod dm;
mod failure;
mod log;
mod turnstile;

use std::collections::HashMap;
use std::collections::hash_map::Entry;
use std::panic::AssertUnwindSafe;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use deliver::Progress;
pub use failure::{SendError, sent};
use futures_util::FutureExt;
use serenity::all::{Cache, Http};
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use turnstile::{Pace, Turnstile};

use super::api::GlobalLimit;
use super::closed_tracker;
use super::registry::Registry;
use crate::referee::{Referee, lock};
use crate::store::outbox::{Lane, Ticket, Urgency};
use crate::store::people::Person;
use crate::store::{ChronicleId, Store, Stored};
use crate::words::desk::checkup::LogAlarm;

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);
/// How long a lane keeps its turn while the database takes in what other lanes have sent.
const FILING: Duration = Duration::from_millis(100);

/// Who sees to it that mail keeps within Discord's rates.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pacing {
    /// The courier, with 46 of the 50 requests that Discord allows in a second.
    Direct,
    /// A proxy does. It knows nothing of the limit on opening DMs.
    Proxied,
    /// Nobody needs to.
    Rehearsal,
}

impl Pacing {
    fn messages(self, per_second: u32) -> Pace {
        let interval = match self {
            Self::Direct => Duration::from_secs(1) / per_second,
            Self::Proxied | Self::Rehearsal => Duration::ZERO,
        };
        // Few enough at once that a month's reports leave the database free for commands.
        Pace {
            interval,
            at_once: 6,
            lease: Duration::from_millis(200),
        }
    }

    fn openings(self) -> Pace {
        let interval = match self {
            Self::Direct | Self::Proxied => Duration::from_millis(250),
            Self::Rehearsal => Duration::ZERO,
        };
        Pace {
            interval,
            at_once: 1,
            lease: Duration::from_secs(1),
        }
    }

    /// The pause before the commands of each server of a login are looked at.
    pub(super) fn between_arrivals(self) -> Duration {
        match self {
            Self::Direct => Duration::from_millis(250),
            Self::Proxied | Self::Rehearsal => Duration::ZERO,
        }
    }

    /// How long a post waits to learn whether the DMs that it speaks of arrived.
    fn wait_for_dms(self) -> Duration {
        match self {
            Self::Direct | Self::Proxied => Duration::from_millis(750),
            Self::Rehearsal => Duration::from_secs(10),
        }
    }
}

/// Sends what is in the outbox.
pub struct Courier {
    referee: Arc<Referee>,
    store: Arc<Store>,
    http: Arc<Http>,
    global_limit: GlobalLimit,
    cache: Arc<Cache>,
    registry: Arc<Registry>,
    pacing: Pacing,
    lanes: Mutex<HashMap<Lane, ActiveLane>>,
    posts: Turnstile,
    dms: Turnstile,
    /// For opening a DM with someone for the first time.
    openings: Turnstile,
    tasks: TaskTracker,
    /// Counts the messages that have gone, and that the outbox has yet to be told of.
    unfiled: TaskTracker,
    stopping: CancellationToken,
    /// What each chronicle's storytellers were last told is wrong with their log.
    alarms: Mutex<HashMap<ChronicleId, LogAlarm>>,
}

/// A lane that a task is sending.
struct ActiveLane {
    ticket: Ticket,
    /// Whether it has been woken since it last looked in the outbox.
    woken: bool,
}

/// What to do with a lane after one try.
enum Next {
    Letter,
    /// It is empty, or waits for something that will wake it.
    Rest,
    Retry,
    /// There is no channel yet for this person's DMs.
    Open(Person),
}

impl Courier {
    /// It sends nothing until it is started.
    pub fn new(
        referee: Arc<Referee>,
        store: Arc<Store>,
        http: Arc<Http>,
        global_limit: GlobalLimit,
        cache: Arc<Cache>,
        registry: Arc<Registry>,
        pacing: Pacing,
    ) -> Arc<Self> {
        Arc::new(Self {
            referee,
            store,
            http,
            global_limit,
            cache,
            registry,
            pacing,
            lanes: Mutex::default(),
            posts: Turnstile::new(pacing.messages(14)),
            dms: Turnstile::new(pacing.messages(28)),
            openings: Turnstile::new(pacing.openings()),
            tasks: closed_tracker(),
            unfiled: closed_tracker(),
            stopping: CancellationToken::new(),
            alarms: Mutex::default(),
        })
    }

    pub fn start(self: &Arc<Self>) {
        let courier = self.clone();
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(async move {
            let limit = &courier.global_limit;
            tokio::join!(
                courier.posts.run(limit),
                courier.dms.run(limit),
                courier.openings.run(limit)
            );
        }));
    }

    /// Sees to it that a lane is being sent.
    pub fn wake(self: &Arc<Self>, ticket: Ticket) {
        match lock(&self.lanes).entry(ticket.lane) {
            Entry::Occupied(active) => {
                let active = active.into_mut();
                active.woken = true;
                if ticket.urgency == Urgency::Live && active.ticket != ticket {
                    active.ticket = ticket;
                    for turnstile in [&self.posts, &self.dms, &self.openings] {
                        turnstile.promote(ticket);
                    }
                }
            }
            Entry::Vacant(idle) => {
                idle.insert(ActiveLane {
                    ticket,
                    woken: true,
                });
                self.tasks.spawn(self.clone().send_lane(ticket.lane));
            }
        }
    }

    /// Wakes every lane that has anything in it.
    pub async fn sweep(self: &Arc<Self>) -> Stored {
        for ticket in self.store.lanes().await? {
            self.wake(ticket);
        }
        Ok(())
    }

    /// Whether Discord is holding back the whole bot's DMs.
    pub fn is_held_back(&self) -> bool {
        self.dms.is_cooling_down() || self.openings.is_cooling_down()
    }

    /// Returns when no lane is being sent.
    pub async fn idle(&self) {
        self.tasks.wait().await;
    }

    /// Lets whatever is on the wire finish, so that it is not sent twice. The rest waits for the
    /// next start.
    pub async fn stop(&self) {
        self.stopping.cancel();
        self.idle().await;
    }

    /// Even a panic frees the lane for the next sweep.
    async fn send_lane(self: Arc<Self>, lane: Lane) {
        if AssertUnwindSafe(self.drain(lane))
            .catch_unwind()
            .await
            .is_err()
        {
            lock(&self.lanes).remove(&lane);
        }
    }

    /// Returns `None` if it was stopped first.
    async fn drain(&self, lane: Lane) -> Option<()> {
        let mut wait = FIRST_WAIT;
        let mut progress = Progress::new();
        let mut unopened = None;
        loop {
            let turnstile = match lane {
                Lane::Log(_) | Lane::News(_) => &self.posts,
                Lane::Person(_) if unopened.is_some() => &self.openings,
                Lane::Person(_) => &self.dms,
            };
            let ticket = lock(&self.lanes).get(&lane)?.ticket;
            let pass = self
                .stopping
                .run_until_cancelled(turnstile.wait(ticket))
                .await??;
            // A stop would send again whatever has gone unfiled, so no more is added to that.
            if !progress.owes_receipt() && timeout(FILING, self.unfiled.wait()).await.is_err() {
                drop(pass);
                self.stopping
                    .run_until_cancelled(self.unfiled.wait())
                    .await?;
                continue;
            }
            lock(&self.lanes).get_mut(&lane)?.woken = false;
            // Boxed, so that the thousands of lanes that may be waiting are each small.
            let tried = match unopened.take() {
                Some(person) => self.open_dm(person, &mut progress).boxed().await,
                None => self.try_next(lane, &mut progress).boxed().await,
            };
            drop(pass);
            match tried.inspect_err(|error| tracing::error!("the outbox failed: {error}")) {
                Ok(Next::Letter) if progress.is_between_letters() => wait = FIRST_WAIT,
                Ok(Next::Letter) => {}
                Ok(Next::Open(person)) => unopened = Some(person),
                Ok(Next::Rest) if self.retire(lane) => return Some(()),
                Ok(Next::Rest) => {}
                Ok(Next::Retry) | Err(_) => {
                    let jittered = wait.mul_f64(rand::random_range(1.0..1.25));
                    self.stopping
                        .run_until_cancelled(tokio::time::sleep(jittered))
                        .await?;
                    wait = (wait * 2).min(LONGEST_WAIT);
                }
            }
        }
    }

    /// Ends a lane's task, unless the lane was woken while it was being looked at.
    fn retire(&self, lane: Lane) -> bool {
        let mut lanes = lock(&self.lanes);
        if lanes.get(&lane).is_some_and(|active| active.woken) {
            return false;
        }
        lanes.remove(&lane);
        true
    }
}
