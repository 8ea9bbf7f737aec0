//! Limits on work that takes much time or memory, so that no server takes it all.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, Weak};

use tokio::sync::{Mutex as AsyncMutex, OwnedMutexGuard};

use crate::referee::lock;

#[derive(Default)]
pub struct LongJobs {
    /// By the id of the server or the account that asks.
    queues: Mutex<HashMap<u64, Weak<AsyncMutex<()>>>>,
}

impl LongJobs {
    /// Waits until this server's or account's earlier jobs are done.
    pub async fn turn_of(&self, asker: u64) -> OwnedMutexGuard<()> {
        self.queue_of(asker).lock_owned().await
    }

    fn queue_of(&self, asker: u64) -> Arc<AsyncMutex<()>> {
        let mut queues = lock(&self.queues);
        queues.retain(|_, queue| queue.strong_count() > 0);
        let queue = queues
            .get(&asker)
            .and_then(Weak::upgrade)
            .unwrap_or_default();
        queues.insert(asker, Arc::downgrade(&queue));
        queue
    }
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;

    use super::*;

    #[tokio::test]
    async fn a_server_waits_only_for_its_own_jobs() {
        let jobs = LongJobs::default();
        let first = jobs.turn_of(1).await;
        assert!(jobs.turn_of(1).now_or_never().is_none());
        assert!(jobs.turn_of(2).now_or_never().is_some());
        drop(first);
        assert!(jobs.turn_of(1).now_or_never().is_some());
    }
}
