//! What the referee does with nobody asking.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

use super::Referee;
use crate::rules::model::{DAY, Time};
use crate::store::Stored;

/// How long a chronicle is kept after its server removes the bot.
const GRACE: i64 = 30 * DAY;

impl Referee {
    /// Brings every chronicle up to the clock. One that fails does not hold up the rest.
    pub async fn keep_time(&self) -> Stored {
        for (id, _) in self.store.due(self.clock.time()).await? {
            // A panic has written its own line in the log.
            if let Ok(Err(fault)) = AssertUnwindSafe(self.take_turn(id, None))
                .catch_unwind()
                .await
            {
                tracing::error!("a timer failed, and will be tried again: {fault}");
            }
        }
        Ok(())
    }

    /// The same, for a clock that was moved by hand: each thing happens at its own time, as if nobody had been away.
    pub async fn live_through(&self, until: Time) -> Stored {
        while let Some((id, due)) = self.store.due(until).await?.into_iter().next() {
            self.take_turn(id, Some(due)).await?;
        }
        Ok(())
    }

    /// Erases chronicles whose grace has run out.
    pub async fn erase_abandoned(&self) -> Stored {
        for id in self.store.abandoned_by(self.clock.time() + -GRACE).await? {
            self.store.erase_chronicle(id).await?;
            self.forget_all().await;
            tracing::info!("erased a chronicle whose server removed the bot");
        }
        Ok(())
    }

    pub async fn tidy(&self) -> Stored {
        self.forget_all().await;
        self.store.expire_panels(self.clock.time()).await?;
        self.erase_abandoned().await
    }
}
