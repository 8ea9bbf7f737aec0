//! The desk, with the errands that the game itself knows nothing of.

use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Call, Referee};
use crate::intent::Desk;
use crate::roster::ChangedInPlay;
use crate::roster::merge::{self, Earlier};
use crate::rules::model::{Game, Origin, System, Time};
use crate::rules::rulebook::Outcomes;
use crate::rules::views::Agenda;
use crate::store::errands::Errand;
use crate::store::outbox::Ticket;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::agenda::{self, Errands};
use crate::words::desk::play_changes;
use crate::words::message::{Message, Post};

impl Call<'_> {
    /// `/desk`.
    pub(super) async fn desk_home(&self) -> Stored<Message> {
        self.pin_desk().await;
        let desk = self
            .referee
            .desk_of(self.id, &self.game, &Agenda::of(&self.game, self.now))
            .await?;
        Ok(desk.when(self.visit.server.warning().is_some(), |desk| {
            desk.button("Check", Desk::Checkup)
        }))
    }

    /// Pins the desk in the log, unless that has been done. A failure is mended by the next call.
    pub async fn pin_desk(&self) {
        let pinning = async {
            let log = self.referee.glance(Some(self.id)).await?.settings().log;
            if self.store.last_errand(self.id, Errand::PinTheDesk).await? != Some(log) {
                self.store
                    .pin_desk(self.id, log, &Post::Pinned(agenda::pinned()))
                    .await?;
                self.referee.wake(Ticket::log(self.id));
            }
            Stored::Ok(())
        };
        if let Err(error) = pinning.await {
            tracing::warn!("the desk could not be pinned: {error}");
        }
    }

    /// Adds the button for a storyteller who changes Grapevine by hand, if any level waits.
    pub(super) fn with_copied(&self, screen: Message) -> Message {
        let levels = levels_for_grapevine(&self.game);
        screen.when(!levels.is_empty(), |screen| {
            play_changes::with_copied(screen, digest(&levels))
        })
    }

    /// Levels that have changed since they were `shown` are still on the desk afterwards.
    pub(super) async fn levels_copied(&self, shown: u64) -> Stored<Message> {
        self.store
            .note_errand(self.id, Errand::TakeLevelsBack, shown)
            .await?;
        self.desk_home().await
    }

    /// Takes an errand off the desk. Its file is worth having even if that fails.
    pub(super) async fn note_done(&self, errand: Errand) {
        let done = match errand {
            Errand::PinTheDesk => self.game.settings().log,
            Errand::PrintSlips => self.game.period().number.into(),
            Errand::TakeLevelsBack => digest(&levels_for_grapevine(&self.game)),
        };
        if let Err(error) = self.store.note_errand(self.id, errand, done).await {
            tracing::warn!("an errand could not be noted: {error}");
        }
    }
}

impl Referee {
    /// The desk as it is posted before a deadline.
    pub(super) async fn briefing(
        &self,
        id: ChronicleId,
        game: &Game,
        now: Time,
    ) -> Stored<Message> {
        let agenda = Agenda::of(game, now);
        Ok(agenda::briefing(
            self.desk_of(id, game, &agenda).await?,
            &agenda,
        ))
    }

    async fn desk_of(&self, id: ChronicleId, game: &Game, agenda: &Agenda) -> Stored<Message> {
        let period = u64::from(agenda.period.number);
        let printed = self.store.last_errand(id, Errand::PrintSlips).await?;
        // They are offered after the first close, and from then on only to a game that has a use for them.
        let is_first_close = period == 2 && agenda.system == System::Influence;
        let hands_them_out =
            printed.is_some() || agenda.on_paper > 0 || game.rulebook().outcomes == Outcomes::Held;
        let levels = levels_for_grapevine(game);
        let taken_back = self.store.last_errand(id, Errand::TakeLevelsBack).await?;
        let errands = Errands {
            has_slips: period > printed.unwrap_or(1) && (hands_them_out || is_first_close),
            levels: if taken_back == Some(digest(&levels)) {
                0
            } else {
                levels.len()
            },
        };
        Ok(agenda::desk(agenda, &errands, game.names()))
    }
}

/// None, in a chronicle whose sheets are not kept there.
pub(super) fn levels_for_grapevine(game: &Game) -> Vec<ChangedInPlay> {
    if game
        .imports
        .all()
        .all(|record| record.origin != Origin::Grapevine)
    {
        return Vec::new();
    }
    merge::level_changes(game, &Earlier::default())
}

fn digest(levels: &[ChangedInPlay]) -> u64 {
    let mut hasher = DefaultHasher::new();
    for level in levels {
        (&level.character, level.field, level.now).hash(&mut hasher);
    }
    hasher.finish()
}
