//! What a live bot does every so often.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use jiff::tz::TimeZone;
use serenity::all::Http;
use tokio::sync::watch;
use tokio::time::{sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::Bot;
use crate::config::Config;
use crate::discord::gateway::Admission;
use crate::discord::{Host, api};
use crate::store::{Stored, backup};

const TICK: Duration = Duration::from_secs(5);
const MINUTE: Duration = Duration::from_secs(60);
const HOUR: Duration = Duration::from_secs(3_600);

/// What the chores share.
struct Chores {
    host: Arc<Host>,
    http: Arc<Http>,
    config: Config,
    admission: watch::Receiver<Admission>,
    stopping: CancellationToken,
    clock_was_wrong: AtomicBool,
}

impl Bot {
    pub(super) fn start_chores(&self, config: Config) {
        let chores = Arc::new(Chores {
            host: self.host.clone(),
            http: self.http.clone(),
            config,
            admission: self.admission.clone(),
            stopping: self.stopping.clone(),
            clock_was_wrong: false.into(),
        });
        self.every(TICK, &chores, Chores::keep_time);
        self.every(TICK, &chores, Chores::obey_host);
        self.every(MINUTE, &chores, Chores::sweep);
        self.every(HOUR, &chores, Chores::back_up);
        self.every(HOUR, &chores, Chores::tidy);
    }

    /// Does a chore now and after each pause. Neither a fault nor a panic ends the round.
    fn every<Work>(&self, pause: Duration, chores: &Arc<Chores>, chore: fn(Arc<Chores>) -> Work)
    where
        Work: Future<Output = Stored> + Send + 'static,
    {
        let chores = chores.clone();
        let tracker = self.chores.clone();
        let round = async move {
            loop {
                if let Ok(Err(error)) = tracker.spawn(chore(chores.clone())).await {
                    tracing::error!("a chore failed, and will be tried again: {error}");
                }
                sleep(pause).await;
            }
        };
        tokio::spawn(self.stopping.clone().run_until_cancelled_owned(round));
    }
}

impl Chores {
    async fn keep_time(self: Arc<Self>) -> Stored {
        let referee = &self.host.referee;
        let is_due = !self.host.store.due(referee.clock.time()).await?.is_empty();
        if is_due || referee.clock.needs_checking() {
            // If Discord does not answer, its last answer is carried forward.
            timeout(TICK, api::ask_the_time(&self.http, &referee.clock))
                .await
                .ok();
        }
        self.log_clock();
        referee.keep_time().await
    }

    fn log_clock(&self) {
        let error = self.host.referee.clock.error();
        let was_wrong = self
            .clock_was_wrong
            .swap(error.is_some(), Ordering::Relaxed);
        match error {
            Some(error) if !was_wrong => tracing::warn!(
                "timers are waiting, because this machine's clock is {} s {} Discord's; set it",
                error.abs().as_secs(),
                if error.is_positive() {
                    "ahead of"
                } else {
                    "behind"
                }
            ),
            None if was_wrong => {
                tracing::info!("this machine's clock agrees with Discord's again, so timers go on")
            }
            _ => {}
        }
    }

    async fn obey_host(self: Arc<Self>) -> Stored {
        self.host.store.check_files()?;
        self.host.referee.obey_host().await
    }

    async fn sweep(self: Arc<Self>) -> Stored {
        api::forget_idle_buckets(&self.http).await;
        self.host.courier.sweep().await
    }

    async fn back_up(self: Arc<Self>) -> Stored {
        let Config {
            database,
            daily_backups,
            ..
        } = &self.config;
        if *daily_backups == 0 {
            return Ok(());
        }
        self.host.store.check_files()?;
        let today = self.host.referee.clock.time().date(&TimeZone::UTC);
        let folder = self.config.backup_folder();
        if let Err(error) = backup::daily(database, &folder, today, *daily_backups).await {
            tracing::error!("the daily backup failed: {error}");
        }
        Ok(())
    }

    /// Nothing is erased until Discord has listed the servers: one may have taken the bot back
    /// while it was down.
    async fn tidy(self: Arc<Self>) -> Stored {
        let mut admission = self.admission.clone();
        let listed = admission.wait_for(|admission| *admission == Admission::Admitted);
        let was_listed = matches!(self.stopping.run_until_cancelled(listed).await, Some(Ok(_)));
        if was_listed {
            self.host.referee.tidy().await?;
        }
        Ok(())
    }
}
