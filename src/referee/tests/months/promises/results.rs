//! No words claim a result that no longer stands, and every success gets its own.

use std::collections::BTreeMap;

use super::super::Table;
use super::super::mailboxes::Dm;
use super::super::truth::{Stands, words_in};
use crate::rules::facts::{Audience, Change, Notice};
use crate::rules::model::{
    Act, Basic, Character, CharacterId, Game, OrderAim, OrderKey, Outcome, PassageKind, Row, Scene,
    mark,
};
use crate::rules::story::gazette;

impl Table {
    pub(super) fn nothing_claims_a_result_that_no_longer_stands(&self, game: &Game) {
        let truth = &self.truth;
        let check = |text: &str, reader, place| {
            for word in words_in(text) {
                assert!(
                    !truth.belies(word, reader),
                    "{place} has {word}: {:?}",
                    truth.claims[word]
                );
            }
        };
        for line in gazette::next_issue(game) {
            check(&line.text, None, "the gazette");
        }
        for words in game.held_passages() {
            check(
                words.text.as_deref().unwrap_or_default(),
                Some(words.character),
                "what is held",
            );
        }
        for dm in &self.mail.dms {
            // Someone who has given a character up is sent nothing more about them.
            let Audience::Character(reader) = dm.to else {
                continue;
            };
            if truth.recast.contains(&reader) {
                continue;
            }
            check(&dm.text, Some(reader), "a DM");
            for scene in self.successes_in(dm, reader) {
                assert_eq!(
                    truth.stands(scene),
                    Stands::Worked(true),
                    "a DM still says:\n{}",
                    dm.text
                );
            }
        }
    }

    /// The moves that a DM says have worked. A report is let be while its close is reopened (C3).
    fn successes_in(&self, dm: &Dm, character: CharacterId) -> Vec<Scene> {
        match &dm.notice {
            Some(Notice::Acted(acted)) if acted.outcome.is_some_and(Outcome::succeeded) => {
                let deeds = self.truth.entry(dm.entry).changes().iter().map(Change::row);
                deeds
                    .filter(|row| matches!(row, Row::Deed(_)))
                    .filter_map(Row::scene)
                    .collect()
            }
            Some(Notice::Report(report)) if report.period < self.truth.period() => {
                let worked = report
                    .orders
                    .iter()
                    .filter(|(_, finding)| finding.is_success());
                worked
                    .map(|(order, _)| {
                        Scene::Order(OrderKey {
                            character,
                            period: report.period,
                            number: order.number,
                        })
                    })
                    .collect()
            }
            _ => Vec::new(),
        }
    }

    /// C3: what is set aside is out of play, and is judged after the close.
    pub(super) fn every_success_has_one_card_or_outcome(&self, game: &Game) {
        let truth = &self.truth;
        let mut cards = BTreeMap::<Scene, u32>::new();
        let mut outcomes = BTreeMap::<Scene, u32>::new();
        for row in truth.table("requests").chain(truth.table("passages")) {
            match (row, row.scene()) {
                (Row::Request(card), Some(scene))
                    if card.verdict.is_none() && !game.has_set_aside(card) =>
                {
                    *cards.entry(scene).or_default() += 1
                }
                (Row::Passage(words), Some(scene)) if words.kind == PassageKind::Outcome => {
                    *outcomes.entry(scene).or_default() += 1
                }
                _ => {}
            }
        }
        for (scene, open) in &cards {
            assert_eq!(
                (*open, truth.stands(*scene)),
                (1, Stands::Worked(true)),
                "cards wait for {scene:?}"
            );
        }
        assert!(
            outcomes.values().all(|written| *written == 1),
            "{outcomes:?}"
        );
        for row in truth.table("deeds").chain(truth.table("orders")) {
            let actor = match row {
                Row::Deed(deed) if matches!(deed.act, Act::Basic(Basic::List(_))) => deed.actor,
                Row::Order(order) if matches!(order.aim, OrderAim::Act { .. }) => order.character,
                _ => continue,
            };
            let scene = row.scene().unwrap();
            let is_played = !truth.recast.contains(&actor)
                && matches!(&truth.rows[&mark::<Character>(&actor)], Row::Character(actor) if !actor.is_npc());
            let is_owed = is_played
                && !game.is_set_aside(Some(scene))
                && truth.stands(scene) == Stands::Worked(true);
            assert!(
                !is_owed || cards.contains_key(&scene) || outcomes.contains_key(&scene),
                "{row:?} has no card and no outcome"
            );
        }
    }
}
