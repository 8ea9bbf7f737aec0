//! What must be so after every step of a month.

mod corrections;
mod results;
mod spending;

use std::collections::BTreeMap;

use self::corrections::is_correction;
use super::super::memory_is_the_database;
use super::Table;
use super::truth::words_in;
use crate::referee::tests::{Desk, Intent};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::Change;
use crate::rules::model::{Game, Matter, Request, Row};
use crate::rules::story::StoryTask;
use crate::rules::tests::random::Luck;
use crate::rules::views::Pile;

impl Table {
    /// `done` is what has just gone through, if anything has.
    pub async fn check(&mut self, done: Option<&Intent>) {
        if self.bench.game().await.newest.0 as usize == self.truth.entries.len() {
            return;
        }
        let told_of = self
            .truth
            .claims
            .values()
            .flatten()
            .map(|claim| claim.scene);
        let stood = BTreeMap::from_iter(told_of.map(|scene| (scene, self.truth.stands(scene))));
        let reports = self.reports_held();
        let entries = self.truth.catch_up(&self.bench).await;
        let new_dms = self.mail.deliver(&mut self.bench).await;
        let game = self.bench.game().await;

        self.nothing_claims_a_result_that_no_longer_stands(&game);
        let entry = self.truth.entries.last().unwrap();
        let own_dms = self
            .mail
            .dms
            .iter()
            .rev()
            .take(new_dms)
            .filter(|dm| dm.entry == entry.number);
        let own_dms = Vec::from_iter(own_dms);
        if entries == 1 && is_correction(entry) {
            self.a_correction_tells_only_those_it_touches(entry, &own_dms, &reports);
            self.a_correction_takes_only_what_stood_on_it(entry, &stood);
            memory_is_the_database(&self.bench).await;
        }
        self.everything_is_spent_once();
        self.every_success_has_one_card_or_outcome(&game);
        if let Some(intent) = done {
            self.what_was_written_can_be_found(intent, entries, &game);
        }
        let periods = self.truth.periods();
        assert!(
            periods.iter().copied().eq(1..=game.period().number),
            "the periods are {periods:?}"
        );
    }

    /// The journal is never rewritten, so what is in it now can always be found.
    fn what_was_written_can_be_found(&self, intent: &Intent, entries: usize, game: &Game) {
        let written = format!("{intent:?}");
        // What is off the list is attempted in the words that it was given its level for.
        let took_an_offer = |change: &Change| {
            matches!(
                change.row(),
                Row::Request(Request {
                    matter: Matter::Offer { .. },
                    ..
                })
            )
        };
        let new = Vec::from_iter(self.truth.entries.iter().rev().take(entries));
        if new
            .iter()
            .flat_map(|entry| entry.changes())
            .any(took_an_offer)
            || words_in(&written).next().is_none()
        {
            return;
        }
        let kept = format!("{new:?} {:?}", Vec::from_iter(game.clippings.all()));
        let is_own_edit = matches!(
            intent,
            Intent::Do(Command::Desk {
                task: Task::Story(StoryTask::EditGazette { .. }),
                ..
            })
        );
        // An edit of the gazette leaves out whatever its writer chose to.
        let typed = if is_own_edit {
            written.rsplit("text:").next().unwrap()
        } else {
            &written
        };
        for word in words_in(typed) {
            assert!(kept.contains(word), "{word} is nowhere");
        }
    }

    pub async fn a_restart_shows_the_same(&self, luck: &mut Luck) {
        let bench = &self.bench;
        memory_is_the_database(bench).await;
        let character = luck.pick(bench.game().await.characters.all()).unwrap().id;
        let screens = [
            Desk::file_of(character).into(),
            Desk::Calendar.into(),
            Desk::City.into(),
            Desk::Cards(Pile::Everything.into()).into(),
            Desk::Gazette.into(),
        ];
        let visit = bench.visit().await;
        let mut shown = Vec::new();
        for screen in &screens {
            shown.push(bench.show(&visit, screen).await.unwrap());
        }
        bench.referee.forget_all().await;
        for (screen, before) in screens.iter().zip(shown) {
            assert_eq!(bench.show(&visit, screen).await.unwrap(), before);
        }
    }
}
