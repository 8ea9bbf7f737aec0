//! The storytellers' screens.

use itertools::Itertools;

use super::{Answered, Referee, Visit};
use crate::intent::Desk;
use crate::rules::model::Game;
use crate::rules::views::{BoardView, Queue};
use crate::store::Stored;
use crate::store::people::Person;
use crate::words::desk::city;
use crate::words::message::Message;

impl Referee {
    pub(super) async fn desk(&self, visit: &Visit, screen: &Desk) -> Answered<Message> {
        let (id, game) = self.storytelling(visit).await?;
        let now = self.clock.time();
        Ok(match screen {
            Desk::Queue { tray, after } => {
                self.show_queue(id, &game, &Queue::of(&game, *tray, *after))
                    .await?
            }
            Desk::ExportQueue => super::export::queue(&game),
            Desk::Audit { filter, trail } => self.audit(id, &game, filter.clone(), trail).await?,
            Desk::Entry { number, page } => self.entry(id, &game, *number, *page).await?,
            Desk::ExportAudit(filter) => self.export_audit(id, &game, filter.clone()).await?,
            Desk::ExportRoster => self.export_roster(id, &game).await?,
            Desk::ExportChanges => self.export_changes(id, &game).await?,
            Desk::ExportGrapevine => crate::words::desk::way_back::needs_file(game.system()),
            Desk::ExportTemplate => super::export::template(&game),
            Desk::ExportRules => super::export::house_rules(&game),
            Desk::ExportList => super::export::action_list(&game),
            Desk::Board { sphere } => {
                if let Some(sphere) = sphere {
                    game.check_sphere(*sphere)?;
                }
                city::board(&BoardView::of(&game, *sphere, now))
            }
            Desk::Digest { sphere, since } => self.digest(id, &game, *sphere, *since).await?,
            Desk::Casebook(from) => self.casebook(id, &game, *from).await?,
            Desk::Reports => self.reports(id, &game, visit).await?,
            Desk::Checkup => self.checkup(id, &game, visit).await?,
            Desk::AcceptReaders(shown) => self.accept_readers(id, visit, shown).await?,
            Desk::RetryTimer => self.retry_timer(id).await?,
        })
    }

    /// Everyone who plays a character.
    pub(super) async fn players(&self, game: &Game) -> Stored<Vec<Person>> {
        let players = game
            .characters
            .all()
            .filter_map(|character| character.player)
            .collect_vec();
        self.store.people(&players).await
    }
}
