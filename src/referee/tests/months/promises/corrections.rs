//! A correction reaches only those whose own facts it changes.

use std::collections::{BTreeMap, BTreeSet};

use super::super::Table;
use super::super::mailboxes::Dm;
use super::super::truth::Stands;
use crate::rules::facts::{
    Audience, Correction, Entry, EntryBody, Headline, Informed, Label, Notice, QueueHeadline, Step,
    StoryHeadline,
};
use crate::rules::model::{Character, Deed, Kind, MoveKind, Row, Scene, SetAside, mark};

impl Table {
    /// What each standing report says of its cycle.
    pub(super) fn reports_held(&self) -> BTreeSet<String> {
        self.mail.dms.iter().filter_map(gist_of_report).collect()
    }

    pub(super) fn a_correction_tells_only_those_it_touches(
        &self,
        entry: &Entry,
        dms: &[&Dm],
        reports: &BTreeSet<String>,
    ) {
        let mut touched = BTreeSet::new();
        for change in entry.changes() {
            touched.extend(
                change
                    .before
                    .iter()
                    .chain(&change.after)
                    .flat_map(Row::characters),
            );
        }
        for step in entry.steps() {
            match step {
                Step::Undid(told) => touched.extend(told.iter().map(|told| told.character)),
                Step::Mended(Correction::RolledAgain {
                    defense: Some(_), ..
                }) => return,
                _ => {}
            }
        }
        let is_only_reopening = matches!(&entry.headline, Headline::Undid { of, .. } if matches!(**of, Headline::Closed(_)));
        for dm in dms {
            let Audience::Character(reader) = dm.to else {
                continue;
            };
            assert!(!is_only_reopening, "a reopening sent:\n{}", dm.text);
            match gist_of_report(dm) {
                Some(gist) => assert!(
                    !reports.contains(&gist) || self.truth.recast.contains(&reader),
                    "the same report was sent again:\n{}",
                    dm.text
                ),
                None => assert!(
                    touched.contains(&reader),
                    "someone whom it does not touch was sent:\n{}",
                    dm.text
                ),
            }
        }
    }

    pub(super) fn a_correction_takes_only_what_stood_on_it(
        &self,
        entry: &Entry,
        stood: &BTreeMap<Scene, Stands>,
    ) {
        let undone = match entry.headline {
            Headline::Undid { entry, .. } => Some(self.truth.entry(entry)),
            _ => None,
        };
        let is_about_words = undone.is_some_and(|undone| {
            matches!(
                undone.kind,
                Kind::Story | Kind::Decision | Kind::Undo | Kind::Character | Kind::Import
            )
        });
        let mut deeds_gone = Vec::new();
        for change in entry.changes() {
            match (&change.before, &change.after) {
                (Some(was @ (Row::Passage(_) | Row::Clipping(_))), _) if !is_about_words => {
                    // A move's own result may have been changed twice, and both be undone together.
                    let changes = undone.iter().flat_map(|undone| undone.changes());
                    let own = Vec::from_iter(changes.filter_map(|change| change.row().scene()));
                    if let Some(scene) = was.scene().filter(|scene| !own.contains(scene))
                        && let Some(stood @ Stands::Worked(_)) = stood.get(&scene)
                    {
                        assert_ne!(
                            *stood,
                            self.truth.stands(scene),
                            "its result stands, and yet it lost {was:?}"
                        );
                    }
                }
                (Some(Row::Deed(deed)), None) => deeds_gone.push(deed),
                (Some(Row::SetAside(aside)), None) if entry.kind == Kind::Close => {
                    self.later_orders_are_back(entry, aside)
                }
                _ => {}
            }
        }
        // Only what was done with its reports can stand on a Watch or a Follow.
        let is = |deed: &&Deed, kinds: &[MoveKind]| kinds.contains(&deed.act.kind());
        let is_lookout =
            undone.is_some_and(|undone| matches!(undone.kind, Kind::Watch | Kind::Follow));
        let used_a_report = entry
            .changes()
            .iter()
            .any(|change| matches!(change.row(), Row::EarnedName(_)))
            || deeds_gone.iter().any(|deed| is(deed, &[MoveKind::Trace]));
        assert!(
            !is_lookout || used_a_report || deeds_gone.len() <= 1,
            "it also took {deeds_gone:?}"
        );
    }

    fn later_orders_are_back(&self, close: &Entry, aside: &SetAside) {
        let EntryBody::Facts { account, .. } = &close.body else {
            unreachable!()
        };
        for record in &aside.records {
            if let Row::Order(order) = record
                && self.truth.rows.get(&record.mark()) != Some(record)
            {
                let is_told = account.told.contains(&Informed::Character(order.character));
                // The storyteller who closes reads of it, and an NPC has no other player.
                let is_unplayed = matches!(&self.truth.rows[&mark::<Character>(&order.character)], Row::Character(owner) if owner.player.is_none());
                let is_listed = close.steps().iter().any(|step| matches!(step, Step::Mended(Correction::ClosedAgain(differences)) if differences.voided.iter().any(|void| void.scene() == order.scene())));
                assert!(
                    is_told
                        || (is_unplayed && is_listed)
                        || order.standing
                        || self.truth.recast.contains(&order.character),
                    "{order:?} is lost, and nobody told"
                );
            }
        }
    }
}

pub(super) fn is_correction(entry: &Entry) -> bool {
    let is_mending = |step: &Step| matches!(step, Step::Mended(_));
    let changes_a_result = matches!(
        entry.headline,
        Headline::Amended {
            label: Label::ResultChanged | Label::GivenBack,
            ..
        }
    );
    let is_sent_back = matches!(&entry.headline, Headline::Story(StoryHeadline::Team(team)) if matches!(**team, QueueHeadline::SentBack(_)));
    matches!(entry.kind, Kind::Undo | Kind::Redo)
        || entry.steps().iter().any(is_mending)
        || changes_a_result
        || is_sent_back
}

fn gist_of_report(dm: &Dm) -> Option<String> {
    let Some(Notice::Report(report)) = &dm.notice else {
        return None;
    };

    let contacts = Vec::from_iter(
        report
            .contacts
            .iter()
            .map(|contact| (contact.number, contact.meeting)),
    );
    Some(format!(
        "{:?}",
        (
            dm.to,
            report.period,
            &report.orders,
            contacts,
            &report.levels
        )
    ))
}
