//! Limits on work that takes much time or memory, so that no server takes it all, and all of them
//! together take no more than the process has.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};

use super::lock;
use crate::rules::model::Game;
use crate::store::ChronicleId;

/// How many light jobs run at once, beside the one heavy job.
const LIGHT_AT_ONCE: usize = 2;
/// A chronicle of sixty characters has under half as many live records.
const MANY_RECORDS: usize = 6_000;
/// As many entries as can be read in a moment.
const MANY_ENTRIES: u32 = 2_000;

/// How much of the process a job may need.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Load {
    /// A moment, and a few MiB.
    Light,
    /// Seconds, and up to about a hundred MiB.
    Heavy,
}

impl Load {
    /// Of work on all that is live in a chronicle.
    pub fn of_cast(game: &Game) -> Self {
        if game.size() > MANY_RECORDS {
            Self::Heavy
        } else {
            Self::Light
        }
    }

    /// Of work on its history too.
    pub fn of_history(game: &Game) -> Self {
        if game.newest.0 > MANY_ENTRIES {
            Self::Heavy
        } else {
            Self::of_cast(game)
        }
    }
}

/// The places that one task has taken.
#[derive(Default)]
struct Places {
    load: Option<Load>,
    permits: Vec<OwnedSemaphorePermit>,
}

tokio::task_local! {
    static PLACES: RefCell<Places>;
}

/// Runs one interaction or one timer. The places that it takes are kept until its end, since a
/// reply's files are in memory until they are sent.
pub async fn with_places<T>(work: impl Future<Output = T>) -> T {
    PLACES.scope(RefCell::default(), work).await
}

/// The queues that jobs wait in.
pub struct Workload {
    /// Each chronicle waits behind its own jobs first.
    askers: Mutex<HashMap<ChronicleId, Weak<Semaphore>>>,
    light: Arc<Semaphore>,
    heavy: Arc<Semaphore>,
}

impl Default for Workload {
    fn default() -> Self {
        Self {
            askers: Mutex::default(),
            light: Arc::new(Semaphore::new(LIGHT_AT_ONCE)),
            heavy: Arc::new(Semaphore::new(1)),
        }
    }
}

impl Workload {
    /// Waits behind the asker's own earlier jobs, and then for a place, so that servers take turns.
    /// No chronicle's turn may be held meanwhile: whoever has the place may be waiting for it.
    pub async fn wait_for_place(&self, asker: Option<ChronicleId>, load: Load) {
        let held = PLACES
            .try_with(|places| places.borrow().load)
            .unwrap_or(None);
        if held >= Some(load) {
            return;
        }
        let own_queue = asker
            .filter(|_| held.is_none())
            .map(|asker| self.queue_of(asker));
        let shared_queue = match load {
            Load::Light => self.light.clone(),
            Load::Heavy => self.heavy.clone(),
        };
        let mut permits = Vec::new();
        for queue in own_queue.into_iter().chain([shared_queue]) {
            permits.extend(queue.acquire_owned().await);
        }
        let keep = |places: &RefCell<Places>| {
            let mut places = places.borrow_mut();
            places.load = Some(load);
            places.permits.extend(permits);
        };
        PLACES.try_with(keep).ok();
    }

    fn queue_of(&self, asker: ChronicleId) -> Arc<Semaphore> {
        let mut askers = lock(&self.askers);
        askers.retain(|_, queue| queue.strong_count() > 0);
        let known = askers.get(&asker).and_then(Weak::upgrade);
        let queue = known.unwrap_or_else(|| Arc::new(Semaphore::new(1)));
        askers.insert(asker, Arc::downgrade(&queue));
        queue
    }
}

/// Gives this thread over to one job, so that other commands go on without it.
pub async fn on_own_thread<T>(work: impl Future<Output = T>) -> T {
    let runtime = Handle::current();
    // A runtime of one thread has no other to go on with.
    if runtime.runtime_flavor() == RuntimeFlavor::CurrentThread {
        return work.await;
    }
    tokio::task::block_in_place(|| runtime.block_on(work))
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    fn chronicle(number: u64) -> Option<ChronicleId> {
        serde_json::from_value(number.into()).unwrap()
    }

    /// Whether a job of its own could start now.
    fn could_start(workload: &Workload, asker: u64, load: Load) -> bool {
        with_places(workload.wait_for_place(chronicle(asker), load))
            .now_or_never()
            .is_some()
    }

    #[tokio::test]
    async fn one_heavy_job_runs_at_a_time_and_holds_up_no_light_one_but_its_own_servers() {
        let workload = Workload::default();
        with_places(async {
            workload.wait_for_place(chronicle(1), Load::Heavy).await;
            assert!(!could_start(&workload, 2, Load::Heavy));
            assert!(!could_start(&workload, 1, Load::Light));
            assert!(could_start(&workload, 2, Load::Light));
            // As when its chronicle's timer turns out to be due.
            assert!(
                workload
                    .wait_for_place(None, Load::Heavy)
                    .now_or_never()
                    .is_some()
            );
        })
        .await;
        assert!(could_start(&workload, 1, Load::Heavy));
    }
}
