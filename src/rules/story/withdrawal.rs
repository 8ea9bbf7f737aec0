//! C1: words follow their result. Whatever rule changes a move, this takes its story along.

use crate::rules::allies::action::as_read;
use crate::rules::facts::{Correction, Event, Notice, SentPassage};
use crate::rules::model::{
    Kind, LineFate, Order, OrderState, Outcome, Passage, PassageKind, Row, Verdict,
};
use crate::rules::story::outcome::Doing;
use crate::rules::story::{Clipping, Scene};
use crate::rules::{Game, Ledger};
/// Withdraws the story of each move that this ruling has undone, voided or turned round.
pub(super) fn follow_results(ledger: &mut Ledger) {
    let mut turned = Vec::new();
    let mut restated = Vec::new();
    let mut unjudged = Vec::new();
    for change in ledger.changes() {
        let Some(scene) = change.row().scene() else {
            continue;
        };
        match (&change.before, &change.after) {
            (Some(Row::Deed(was)), Some(Row::Deed(is))) => {
                // A33: what counts is how its actor was told that it went.
                let [was, is] = [was, is].map(|deed| as_read(ledger, deed));
                if was.is_some() && was.map(Outcome::succeeded) != is.map(Outcome::succeeded) {
                    turned.push(scene);
                } else if was != is && was.is_some_and(|was| !was.succeeded()) {
                    restated.push(scene);
                }
            }
            (Some(Row::Order(was)), Some(Row::Order(is))) if has_turned(ledger, was, is) => {
                turned.push(scene)
            }
            (Some(Row::Order(was)), Some(Row::Order(is))) if is_back_unjudged(ledger, was, is) => {
                unjudged.push(scene)
            }
            (Some(gone @ (Row::Deed(_) | Row::Order(_))), None) if !ledger.has_carried(gone) => {
                turned.push(scene)
            }
            (_, Some(Row::Request(card))) if card.verdict == Some(Verdict::Declined) => {
                turned.push(scene)
            }
            _ => {}
        }
    }
    turned.sort();
    turned.dedup();
    for &scene in &turned {
        withdraw(ledger, scene);
    }
    for scene in unjudged {
        withdraw_rows(ledger, scene, ledger.story_of(scene));
    }
    // An undo takes back what its own entries told.
    if !matches!(ledger.kind(), Kind::Undo | Kind::Redo) {
        ledger.retractions.results = [turned, restated].concat();
    }
}

/// An endeavor's first result, ahead of the close, replaces none. After the close it replaces that.
fn has_turned(ledger: &Ledger, was: &Order, is: &Order) -> bool {
    let is_first_result = was.state == OrderState::Sealed
        && is.ruled().is_some()
        && is.period == ledger.before.period().number;
    let is_approval = is.state == OrderState::Given || was.state == OrderState::Given;
    was.state != is.state && was.state != OrderState::Withdrawn && !is_first_result && !is_approval
}

/// C3: an order whose withdrawal is undone may have missed a close, and then has no result to tell of.
fn is_back_unjudged(ledger: &Ledger, was: &Order, is: &Order) -> bool {
    let is_back = was.state == OrderState::Withdrawn && is.state == OrderState::Sealed;
    is_back && ledger.set_aside().is_some() && !ledger.is_set_aside(Some(is.scene()))
}

/// The move's waiting card lapses, its held words are never released, and its sent words no longer
/// show as true. What this ruling itself has written or put back is of the new result, if there is one.
pub fn withdraw(ledger: &mut Ledger, scene: Scene) {
    let was = ledger.before.story_of(scene);
    let is_gone = ledger.changes().any(|change| {
        change.after.is_none()
            && matches!(change.row(), Row::Order(order) if order.scene() == scene)
    });
    let mut story = ledger.story_of(scene);
    story.retain(|row| is_gone || was.contains(row));
    withdraw_rows(ledger, scene, story);
}

fn withdraw_rows(ledger: &mut Ledger, scene: Scene, story: Vec<Row>) {
    let is_by_player = ledger.caller.person.is_some() && !ledger.caller.is_storyteller();
    let is_own =
        |words: &Passage| matches!(scene, Scene::Order(key) if key.character == words.character);
    for row in story {
        match row {
            Row::Request(card) if card.verdict.is_none() => ledger.settle(&card, Verdict::Lapsed),
            Row::Clipping(line) => withdraw_line(ledger, line),
            // G2: taking back what a witness was told would show them a rival's own change of mind.
            Row::Passage(words)
                if is_by_player
                    && !is_own(&words)
                    && words.kind == PassageKind::Aside
                    && words.sent.is_some() => {}
            Row::Passage(words) if words.kind != PassageKind::Withdrawn => {
                // The actor is told the new result. Anyone else would go on believing the old.
                let is_in_play = ledger.characters.get(&words.character).is_some();
                if words.kind == PassageKind::Aside && words.sent.is_some() && is_in_play {
                    let told = Notice::Narrated(SentPassage::from(&words));
                    ledger.tell(words.character, Notice::TakenBack(vec![told]));
                }
                keep_as_draft(ledger, words);
            }
            _ => {}
        }
    }
}

pub fn keep_as_draft(ledger: &mut Ledger, words: Passage) {
    ledger.put(Passage {
        kind: PassageKind::Withdrawn,
        held: false,
        awaited: None,
        lead: None,
        ..words
    });
}

/// A line that is already published stays, and the storyteller is told so.
pub fn withdraw_line(ledger: &mut Ledger, line: Clipping) {
    match line.fate {
        None => ledger.put(Clipping {
            fate: Some(LineFate::Withdrawn),
            ..line
        }),
        Some(LineFate::Withdrawn) => {}
        Some(fate) => ledger.note_once(Event::Mended(Correction::LineStays(fate, line.text))),
    }
}

impl Game {
    /// What was withdrawn of this move, or of the same one that was undone and made again. It must
    /// have been recalled.
    pub fn draft_for(&self, scene: Scene) -> Option<(&Passage, Option<&Clipping>)> {
        let doing = Doing::of(self, scene).ok()?;
        let is_draft = |words: &&Passage| {
            let is_alike = words.character == doing.actor && words.details == doing.details;
            words.kind == PassageKind::Withdrawn
                && words.text.is_some()
                && is_alike
                && words.caption == doing.caption
        };
        let words = self.passages.all().rfind(is_draft)?;
        let line = self
            .clippings
            .all()
            .rfind(|line| line.scene == words.scene && line.fate == Some(LineFate::Withdrawn));
        Some((words, line))
    }
}
