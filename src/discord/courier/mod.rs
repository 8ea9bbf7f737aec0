//! Emptying the outbox. Each lane is sent in order by a task of its own, so that no closed DM holds up another.

mod deliver;
mod failure;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use failure::SendError;
use serenity::all::{Cache, Http};
use tokio::sync::{Semaphore, watch};

use super::Activity;
use crate::referee::{Referee, lock};
use crate::store::outbox::Lane;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::checkup::LogFault;

const FIRST_WAIT: Duration = Duration::from_millis(500);
const LONGEST_WAIT: Duration = Duration::from_secs(60);

pub struct Courier {
    referee: Arc<Referee>,
    http: Arc<Http>,
    cache: Arc<Cache>,
    /// The lanes being sent, and whether each has been rung again since it last looked.
    lanes: Mutex<HashMap<Lane, bool>>,
    pub busy: Activity,
    stopping: watch::Sender<bool>,
    /// Few enough that a month's reports leave the database and the network free for commands.
    hands: Semaphore,
    /// Held for this long by each opening of a DM, as Discord refuses those that come too fast.
    opening: tokio::sync::Mutex<Duration>,
    /// What each chronicle's storytellers were last told is wrong with their log.
    alarms: Mutex<HashMap<ChronicleId, LogFault>>,
}

/// What to do with a lane after one try.
enum Next {
    Letter,
    /// It is empty, or waits for something that will ring it again.
    Rest,
    Retry,
}

impl Courier {
    pub fn new(
        referee: Arc<Referee>,
        http: Arc<Http>,
        cache: Arc<Cache>,
        dm_pace: Duration,
    ) -> Arc<Self> {
        let (lanes, busy, stopping, alarms) = Default::default();
        Arc::new(Self {
            referee,
            http,
            cache,
            lanes,
            busy,
            stopping,
            hands: Semaphore::new(8),
            opening: dm_pace.into(),
            alarms,
        })
    }

    pub fn wake(self: &Arc<Self>, lane: Lane) {
        if *self.stopping.borrow() || lock(&self.lanes).insert(lane, true).is_some() {
            return;
        }
        let (courier, working) = (self.clone(), self.busy.begin());
        tokio::spawn(async move {
            // In a task of its own, so that even a panic frees the lane for the next sweep.
            let sending = courier.clone();
            if tokio::spawn(async move { sending.drain(lane).await })
                .await
                .is_err()
            {
                lock(&courier.lanes).remove(&lane);
            }
            drop(working);
        });
    }

    /// Wakes every lane that has anything in it.
    pub async fn sweep(self: &Arc<Self>) -> Stored {
        self.referee
            .store
            .lanes()
            .await?
            .into_iter()
            .for_each(|lane| self.wake(lane));
        Ok(())
    }

    /// Lets whatever is on the wire finish, so that it is not sent twice. The rest waits for the next start.
    pub async fn stop(&self) {
        self.stopping.send_replace(true);
        self.busy.idle().await;
    }

    async fn drain(&self, lane: Lane) {
        let (mut wait, mut progress) = (FIRST_WAIT, deliver::Progress::default());
        while !*self.stopping.borrow() {
            lock(&self.lanes).insert(lane, false);
            match self
                .try_next(lane, &mut progress)
                .await
                .inspect_err(|fault| tracing::error!("the outbox failed: {fault}"))
            {
                Ok(Next::Letter) => wait = FIRST_WAIT,
                Ok(Next::Rest) => {
                    let mut lanes = lock(&self.lanes);
                    if lanes.get(&lane) == Some(&false) {
                        lanes.remove(&lane);
                        return;
                    }
                }
                Ok(Next::Retry) | Err(_) => {
                    let mut stopping = self.stopping.subscribe();
                    let jittered = wait.mul_f64(rand::random_range(1.0..1.25));
                    tokio::time::timeout(jittered, stopping.wait_for(|stop| *stop))
                        .await
                        .ok();
                    wait = (wait * 2).min(LONGEST_WAIT);
                }
            }
        }
    }
}
