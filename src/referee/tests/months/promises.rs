//! What must be so after every step of a month.

use std::collections::{BTreeMap, BTreeSet};

use super::super::memory_is_the_database;
use super::Table;
use super::mailboxes::Dm;
use super::truth::{Stands, words_in};
use crate::referee::tests::{Desk, Intent, Own};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{
    Audience, Change, Correction, Entry, EntryBody, Headline, Informed, Label, Notice,
    OrderFinding, QueueHeadline, Step, StoryHeadline,
};
use crate::rules::model::{
    Act, Basic, Character, CharacterId, Deed, EntryId, Game, Gift, Kind, ListAction, Matter,
    MoveKind, OrderAim, OrderKey, OrderState, Outcome, PassageKind, Request, Row, Scene, SetAside,
    Verdict, mark,
};
use crate::rules::story::{StoryTask, gazette};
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
            .0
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

    fn nothing_claims_a_result_that_no_longer_stands(&self, game: &Game) {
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
        for dm in &self.mail.0 {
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
                let worked = report.orders.iter().filter(|(_, finding)| {
                    matches!(finding, OrderFinding::Success | OrderFinding::Named(_))
                });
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

    /// What each standing report says of its cycle.
    fn reports_held(&self) -> BTreeSet<String> {
        self.mail.0.iter().filter_map(gist_of_report).collect()
    }

    fn a_correction_tells_only_those_it_touches(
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

    fn a_correction_takes_only_what_stood_on_it(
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
                assert!(
                    is_told || order.standing || self.truth.recast.contains(&order.character),
                    "{order:?} is lost, and nobody told"
                );
            }
        }
    }

    fn everything_is_spent_once(&self) {
        let truth = &self.truth;
        let period = truth.period();
        for row in truth.table("orders") {
            let Row::Order(order) = row else { continue };
            assert!(
                order.period <= period,
                "{order:?} is in a cycle that is not open"
            );
            let was_judged = truth.verdicts.contains_key(&order.order_key());
            assert!(
                order.period == period || was_judged || order.state == OrderState::Withdrawn,
                "{order:?} was never judged"
            );
        }
        let mut refunded = BTreeMap::<EntryId, u32>::new();
        for row in truth.table("refunds") {
            if let Row::Refund(refund) = row {
                *refunded.entry(refund.entry).or_default() += refund.uses;
            }
        }
        let mut drawn = BTreeMap::<String, i32>::new();
        for entry in truth.entries.iter().filter(|entry| entry.kind.is_move()) {
            let is_undone = !truth.rows.contains_key(&Scene::Deed(entry.number).mark());
            let is_deed = entry
                .steps()
                .iter()
                .any(|step| matches!(step, Step::Acted(_)));
            let mut still_spent = 0;
            let mut paid = 0;
            for change in entry.changes().iter().filter(|_| is_deed) {
                let Some(row @ Row::Spend(spend)) = &change.after else {
                    continue;
                };
                let is_there = truth.rows.contains_key(&row.mark());
                assert!(!(is_undone && is_there), "{spend:?} outlived its action");
                assert!(
                    is_undone || is_there || spend.gift.is_some(),
                    "{spend:?} is gone, and its action stands"
                );
                paid += spend.uses;
                still_spent += if is_there { spend.uses } else { 0 };
                if let Some(gift) = spend.gift.filter(|_| is_there) {
                    *drawn
                        .entry(mark::<Gift>(&(spend.character, gift)))
                        .or_default() += spend.uses;
                }
            }
            let back = refunded
                .get(&entry.number)
                .copied()
                .unwrap_or(0)
                .cast_signed();
            assert!(
                !is_deed || back <= if is_undone { paid } else { still_spent },
                "entry {} paid {paid}, and {back} came back",
                entry.number.0
            );
        }
        for (gift, drawn) in drawn {
            assert!(
                matches!(truth.rows.get(&gift), Some(Row::Gift(gift)) if drawn <= gift.uses.cast_signed()),
                "{gift} is overdrawn"
            );
        }
        self.send_back_carries_nothing_over(truth.entries.last().unwrap());
    }

    fn send_back_carries_nothing_over(&self, entry: &Entry) {
        let mut cost = None;
        let mut back = 0;
        for row in entry
            .changes()
            .iter()
            .filter_map(|change| change.after.as_ref())
            .filter(|_| entry.stands())
        {
            match row {
                Row::Request(card) if card.verdict == Some(Verdict::Declined) => {
                    if let Some(Row::ListAction(action)) = card
                        .matter
                        .action()
                        .and_then(|id| self.truth.rows.get(&mark::<ListAction>(&id)))
                    {
                        cost = Some(action.level);
                    }
                }
                Row::Refund(refund) => {
                    let spent_earlier = |change: &Change| matches!(change.row(), Row::Spend(spend) if spend.period < refund.period);
                    if self
                        .truth
                        .entry(refund.entry)
                        .changes()
                        .iter()
                        .any(spent_earlier)
                    {
                        back += refund.uses;
                    }
                }
                _ => {}
            }
        }
        assert!(
            cost.is_none_or(|cost| back <= cost),
            "{back} uses were carried over"
        );
    }

    /// C3: what is set aside is out of play, and is judged after the close.
    fn every_success_has_one_card_or_outcome(&self, game: &Game) {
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
            Own::Everything.of(character),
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

fn is_correction(entry: &Entry) -> bool {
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
