//! What the referee does with nobody asking.

use std::panic::AssertUnwindSafe;

use futures_util::FutureExt;

use super::chronicle::Turn;
use super::ruling::Ruled;
use super::workload::{on_own_thread, with_places};
use super::{Referee, lock};
use crate::rules::model::{DAY, Game, Time};
use crate::rules::timer;
use crate::rules::views::stalled;
use crate::store::timers::TimerStart;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::hosting;

/// How long a chronicle is kept after its server removes the bot.
const GRACE: i64 = 30 * DAY;

impl Referee {
    /// Brings every chronicle up to the clock. One that fails does not hold up the rest.
    pub async fn keep_time(&self) -> Stored {
        if self.clock.error().is_some() {
            return Ok(());
        }
        for (id, _) in self.store.due(self.clock.time()).await? {
            // A panic has written its own line in the log.
            let taken = AssertUnwindSafe(self.take_turn(id, None)).catch_unwind();
            if let Ok(Err(error)) = with_places(taken).await {
                tracing::error!("a timer failed, and will be tried again: {error}");
            }
        }
        self.catch_up_restored().await?;
        self.send_gathered(self.clock.time()).await
    }

    /// The same, for a clock that was moved by hand: each thing happens at its own time, as if
    /// nobody had been away.
    pub async fn live_through(&self, until: Time) -> Stored {
        self.catch_up_restored().await?;
        self.send_gathered(until).await?;
        while let Some((id, due)) = self.store.due(until).await?.into_iter().next() {
            self.take_turn(id, Some(due)).await?;
        }
        Ok(())
    }

    /// Whether something is due in a chronicle, and may happen.
    pub(super) fn is_behind(&self, id: ChronicleId, game: &Game, now: Time) -> bool {
        game.next_due().is_some_and(|due| due <= now)
            && self.clock.error().is_none()
            && !self.is_suspended(id)
    }

    /// Makes all that is due happen. What fails twice is set aside, and play goes on without it.
    pub(super) async fn catch_up(&self, turn: &mut Turn, now: Time) -> Stored {
        while self.is_behind(turn.id, &turn.game, now) {
            match self.store.start_timer(turn.id).await? {
                TimerStart::Run => {}
                TimerStart::Report => return self.report_timer(turn.id).await,
                TimerStart::SetAside => break,
            }
            match on_own_thread(AssertUnwindSafe(self.ring(turn, now)).catch_unwind()).await {
                Ok(Ok(())) => return self.store.reset_timer(turn.id).await,
                Ok(Err(error)) => tracing::error!("a timer failed: {error}"),
                // A panic has written its own line in the log.
                Err(_panic) => turn.forget(),
            }
            self.store.timer_failed(turn.id).await?;
            turn.keep(self.store.load(turn.id, now).await?);
        }
        Ok(())
    }

    async fn ring(&self, turn: &mut Turn, now: Time) -> Stored {
        self.settle_restore(turn, now).await?;
        while let Some(ruling) = timer::ring(&turn.game, now, &mut self.dice.clone()) {
            let ruled = Ruled::new(turn.game.clone(), Vec::new(), ruling, None);
            self.record(turn, &ruled, None).await?;
        }
        Ok(())
    }

    /// If the chronicle has just been restored, brings it up to now, and tells its storytellers.
    async fn settle_restore(&self, turn: &mut Turn, now: Time) -> Stored {
        let Some(restoration) = self.store.restoration(turn.id).await? else {
            return Ok(());
        };
        let newest = self.store.newest_restored(turn.id).await?;
        let mut dice = self.dice.clone();
        while let Some(ruling) = timer::ring_restored(&turn.game, now, &restoration, &mut dice) {
            let ruled = Ruled::new(turn.game.clone(), Vec::new(), ruling, None);
            self.record(turn, &ruled, None).await?;
        }
        let has_stalled = !stalled(&turn.game, now).is_empty();
        self.announce(turn.id, hosting::restored(newest, has_stalled))
            .await?;
        self.store.has_caught_up(turn.id).await
    }

    /// The same for each restored chronicle in which nothing was due.
    async fn catch_up_restored(&self) -> Stored {
        for id in self.store.restored_chronicles().await? {
            let (mut turn, now) = with_places(self.take_turn(id, None)).await?;
            // One that is still behind has a timer that was set aside.
            if !self.is_behind(id, &turn.game, now) {
                self.settle_restore(&mut turn, now).await?;
            }
        }
        Ok(())
    }

    async fn report_timer(&self, id: ChronicleId) -> Stored {
        let server = self.store.server_of(id).await?;
        tracing::error!(
            "a timer keeps failing, and was set aside; `catspaw resume {server}` tries it again"
        );
        self.announce(id, hosting::timer_set_aside()).await?;
        self.store.timer_was_reported(id).await
    }

    /// Whether the host has suspended a chronicle.
    pub fn is_suspended(&self, id: ChronicleId) -> bool {
        lock(&self.suspended).contains(&id)
    }

    /// Learns which chronicles the host has suspended.
    pub async fn note_suspensions(&self) -> Stored {
        let suspended = self.store.suspended().await?;
        let were_suspended = std::mem::replace(&mut *lock(&self.suspended), suspended.clone());
        if !were_suspended.is_subset(&suspended) {
            for ticket in self.store.lanes().await? {
                self.wake(ticket);
            }
        }
        Ok(())
    }

    /// Does what the host has ordered from the command line, and finishes any erasure.
    pub async fn obey_host(&self) -> Stored {
        self.note_suspensions().await?;
        self.shed_records();
        self.finish_erasures().await?;
        for id in self.store.condemned().await? {
            self.forget(id).await;
            self.store.erase_chronicle(id).await?;
            self.forget(id).await;
            lock(&self.people).clear();
            tracing::info!("erased a chronicle");
        }
        self.store.scrub_if_owed().await
    }

    /// Orders the erasure of chronicles whose grace has run out.
    pub async fn condemn_abandoned(&self) -> Stored {
        if self.clock.error().is_some() {
            return Ok(());
        }
        for id in self.store.abandoned_by(self.clock.time() + -GRACE).await? {
            self.store.condemn(id).await?;
        }
        Ok(())
    }

    /// The hourly housekeeping.
    pub async fn tidy(&self) -> Stored {
        self.forget_all().await;
        self.store.expire_panels(self.clock.time()).await?;
        self.store.expire_uploads(self.clock.time()).await?;
        self.store.retry_harmless_timers().await?;
        self.condemn_abandoned().await
    }
}
